/* ROCm's libraries use a few everyday names in their headers, where CUDA's do not. Lines around the include
 * keep the project's meanings of those names away. */
#include "rules/translation.h"

static void surround(Translation *translation, const Directive *include, Str before, Str after) {
    const Source *source = translation->source;
    size_t start = token(source, include->hash)->offset;
    Str ending = line_ending_near(source->text, start);
    if (!is_line_end(source->text.data[include->end - 1]))
        after = str_format(translation->arena, "\n%s", after.data);
    edit_bytes(translation, start, start, str_replace(translation->arena, before, str("\n"), ending),
               RULE_ADDED_INCLUDE);
    edit_bytes(translation, include->end, include->end,
               str_replace(translation->arena, after, str("\n"), ending), RULE_ADDED_INCLUDE);
}

static bool is_macro(Translation *translation, Str name) {
    return source_definition(translation->source, name) ||
           view_reach(translation->view, project_files(&translation->view->project->macros, name))->count;
}

static bool brings_in_detail(Translation *translation) {
    FOR_EACH (File *const, file, view_reach(translation->view, &translation->view->project->with_usings))
        FOR_EACH (const Using, using, &(*file)->usings)
            if (!using->alias.length && !using->member.length &&
                str_in(using->target, translation->tables->traits[TRAIT_HAS_DETAIL]))
                return true;
    return false;
}

void shield_header(Translation *translation, const Directive *include, const NameRow *header) {
    Arena *arena = translation->arena;
    const char *const *traits = translation->tables->traits;
    if (translation->options->profile || translation->options->is_lone_file ||
        str_in(header->library->name, "runtime driver"))
        return;
    for (Str names = str(traits[TRAIT_LIBRARY_VARIABLE]), name; (name = str_cut_word(&names)).length;)
        if (is_macro(translation, name))
            surround(translation, include,
                     str_format(arena, "#pragma push_macro(\"%.*s\")\n#undef %.*s\n", STR_ARG(name),
                                STR_ARG(name)),
                     str_format(arena, "#pragma pop_macro(\"%.*s\")\n", STR_ARG(name)));
    if (str_in(header->hip, traits[TRAIT_DECLARES_DETAIL]) && brings_in_detail(translation))
        surround(translation, include, str("#define detail chipify_rand_detail\n"), str("#undef detail\n"));
}

/* ROCm's headers use a few everyday names where CUDA's do not. Lines around the include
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

/* Another of the project's files may be read before this place. */
static bool follows_other_file(const File *own, uint32_t offset) {
    FOR_EACH (const Include, include, &own->includes)
        if (include->target && include->offset < offset)
            return true;
    return own->includers.count > 0;
}

static bool may_be_macro(Translation *translation, const Directive *include, Str name) {
    const Source *source = translation->source;
    const File *own = translation->view->file;
    const Indexes *definitions = source_definitions(source, name);
    if (definitions && &source->directives.items[definitions->items[0]] < include)
        return true;
    FOR_EACH (File *const, file,
              view_reach(translation->view, project_files(&translation->view->project->macros, name)))
        if (*file != own && follows_other_file(own, token(source, include->operand)->offset))
            return true;
    return false;
}

static bool brings_in_detail(Translation *translation) {
    FOR_EACH (File *const, file, view_reach(translation->view, &translation->view->project->with_usings))
        FOR_EACH (const Using, using, &(*file)->usings)
            if (!using->alias.length && !using->member.length &&
                str_in(using->target, translation->tables->traits[TRAIT_HAS_DETAIL]))
                return true;
    return false;
}

static void hide_macros(Translation *translation, const Directive *include, Trait trait) {
    Arena *arena = translation->arena;
    for (Str names = str(translation->tables->traits[trait]), name; (name = str_cut_word(&names)).length;)
        if (may_be_macro(translation, include, name))
            surround(translation, include,
                     str_format(arena, "#pragma push_macro(\"%.*s\")\n#undef %.*s\n", STR_ARG(name),
                                STR_ARG(name)),
                     str_format(arena, "#pragma pop_macro(\"%.*s\")\n", STR_ARG(name)));
}

void shield_header(Translation *translation, const Directive *include, const NameRow *header) {
    if (translation->options->profile || translation->options->is_lone_file)
        return;
    if (translation->view->file->in_host_unit)
        hide_macros(translation, include, TRAIT_RUNTIME_VARIABLE);
    if (str_in(header->library->name, "runtime driver"))
        return;
    hide_macros(translation, include, TRAIT_LIBRARY_VARIABLE);
    if (str_in(header->hip, translation->tables->traits[TRAIT_DECLARES_DETAIL]) &&
        brings_in_detail(translation))
        surround(translation, include, str("#define detail chipify_rand_detail\n"), str("#undef detail\n"));
}

/* ROCm's headers use a few everyday names where CUDA's do not. Lines around the include
 * keep the project's meanings of those names away. */
#include "rules/translation.h"

static void surround(Translation *translation, const Directive *first, const Directive *last, Str before,
                     Str after) {
    const Source *source = translation->source;
    size_t start = token(source, first->hash)->offset;
    Str ending = line_ending_near(source->text, start);
    if (!is_line_end(source->text.data[last->end - 1]))
        after = str_format(translation->arena, "\n%s", after.data);
    edit_bytes(translation, start, start, str_replace(translation->arena, before, str("\n"), ending),
               RULE_ADDED_INCLUDE);
    edit_bytes(translation, last->end, last->end, str_replace(translation->arena, after, str("\n"), ending),
               RULE_ADDED_INCLUDE);
}

/* Another of the project's files may be read before this place. */
static bool follows_other_file(const File *own, uint32_t offset) {
    FOR_EACH (const Include, include, &own->includes)
        if (include->target && include->offset < offset)
            return true;
    return own->includers.count > 0;
}

static bool may_be_source_macro(Translation *translation, const Directive *include, Str name) {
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

/* Does a using-declaration name it, or a using-directive one of the namespaces that hold it? */
static bool is_brought_in(Translation *translation, const char *name, Trait holders) {
    FOR_EACH (File *const, file, view_reach(translation->view, &translation->view->project->with_usings))
        FOR_EACH (const Using, using, &(*file)->usings)
            if (using->member.length
                    ? str_is(using->member, name)
                    : !using->alias.length && str_in(using->target, translation->tables->traits[holders]))
                return true;
    return false;
}

/* The directive before or after it, if no code stands between them. */
static const Directive *adjacent(const Source *source, const Directive *directive, int side) {
    At at = side < 0 ? directive->hash - 1 : directive->last + 1;
    return at < source->tokens.count && token(source, at)->directive ? token_directive(source, at) : NULL;
}

static Str push_lines(Arena *arena, Str macro) {
    return str_format(arena, "#pragma push_macro(\"%.*s\")\n#undef %.*s\n", STR_ARG(macro), STR_ARG(macro));
}

static Str pop_line(Arena *arena, Str macro) {
    return str_format(arena, "#pragma pop_macro(\"%.*s\")\n", STR_ARG(macro));
}

Str shield_added_runtime(Translation *translation, Str lines) {
    Arena *arena = translation->arena;
    Str names = str(translation->options->profile ? "" : translation->tables->traits[TRAIT_RUNTIME_VARIABLE]);
    for (Str name; (name = str_cut_word(&names)).length;)
        if (map_get(&translation->view->project->build_macros, name))
            lines = str_format(arena, "%s%.*s%s", push_lines(arena, name).data, STR_ARG(lines),
                               pop_line(arena, name).data);
    return lines;
}

static void hide_macros(Translation *translation, const Directive *first, const Directive *last,
                        Trait trait) {
    Arena *arena = translation->arena;
    /* An earlier translation has done it, around a header whose name stays. */
    const Directive *next = adjacent(translation->source, last, 1);
    if (next && span_has(translation->source, (Span){next->hash, next->last}, "pop_macro"))
        return;
    bool follows_sources = trait != TRAIT_RUNTIME_VARIABLE || translation->view->file->in_host_unit;
    for (Str names = str(translation->tables->traits[trait]), name; (name = str_cut_word(&names)).length;)
        if (map_get(&translation->view->project->build_macros, name) ||
            (follows_sources && may_be_source_macro(translation, first, name)))
            surround(translation, first, last, push_lines(arena, name), pop_line(arena, name));
}

static bool includes_library(const Translation *translation, const Directive *directive,
                             const Library *library) {
    const NameRow *header =
        directive && directive->kind == DIRECTIVE_INCLUDE && directive->operand
            ? tables_header(translation->tables, literal_content(translation->source, directive->operand))
            : NULL;
    return header && header->library == library && header->target != TARGET_MISSING &&
           header->target != TARGET_NOT_NEEDED;
}

/* Includes of one library that follow each other share their lines. */
static void hide_from_library(Translation *translation, const Directive *first, const Library *library) {
    const Directive *last = first;
    if (includes_library(translation, adjacent(translation->source, first, -1), library))
        return;
    while (includes_library(translation, adjacent(translation->source, last, 1), library))
        last = adjacent(translation->source, last, 1);
    hide_macros(translation, first, last, TRAIT_LIBRARY_VARIABLE);
    if (str_in(library->name, translation->tables->traits[TRAIT_HIP_COMPILER_ONLY]))
        hide_macros(translation, first, last, TRAIT_ROCPRIM_VARIABLE);
    if (str_is(library->name, "cub"))
        hide_macros(translation, first, last, TRAIT_HIPCUB_VARIABLE);
}

/* hipRAND's headers declare and use a global half, and cuRAND's do not. They also read the header for it,
 * which a later include then passes over. */
static void hide_half(Translation *translation, const Directive *include) {
    bool needs_half = set_has(translation->view->file->unit_libraries,
                              tables_library(translation->tables, str("half"))->id);
    surround(translation, include, include, str("#define half __half\n"),
             str(needs_half ? "#undef half\ntypedef __half half;\n" : "#undef half\n"));
}

void shield_header(Translation *translation, const Directive *include, const NameRow *header) {
    if (translation->options->profile || translation->options->is_lone_file)
        return;
    if (translation->view->file->in_host_unit ||
        (translation->view->file->is_cu && str_is(header->hip, HIP_RUNTIME_HEADER)))
        hide_macros(translation, include, include, TRAIT_RUNTIME_VARIABLE);
    if (str_in(header->library->name, "runtime driver"))
        return;
    hide_from_library(translation, include, header->library);
    if (str_in(header->hip, translation->tables->traits[TRAIT_DECLARES_DETAIL]) &&
        is_brought_in(translation, "detail", TRAIT_HAS_DETAIL))
        surround(translation, include, include, str("#define detail chipify_rand_detail\n"),
                 str("#undef detail\n"));
    if (str_is(header->library->name, "curand") && is_brought_in(translation, "half", TRAIT_HAS_HALF))
        hide_half(translation, include);
}

/* Strings are never changed, but some name things that only exist beside an NVIDIA GPU. */
#include "base/path.h"
#include "facts/folders.h"
#include "rules/translation.h"
#include "syntax/expressions.h"

/* #define KERNELS "kernels.cu", which the rule for includes has renamed. */
static bool is_included_by_macro(const Source *source, At at) {
    const Directive *definition = token_directive(source, at);
    for (size_t i = 0; definition->kind == DIRECTIVE_DEFINE && i < source->directives.count; i++)
        if (source->directives.items[i].kind == DIRECTIVE_INCLUDE &&
            str_equal(token_text(source, source->directives.items[i].operand),
                      token_text(source, definition->operand)))
            return true;
    return false;
}

/* A bare name that is only kept may as well be a label. */
static bool may_be_opened(const Translation *translation, At at, Str path) {
    const Source *source = translation->source;
    const Library *compiler = tables_library(translation->tables, str("nvrtc"));
    return str_find_byte(path, '/') != NOT_FOUND || callee_of(source, token(source, at)->parent) ||
           set_has(translation->view->file->unit_libraries, compiler->id);
}

/* A program that opens the file at run time will not find it. A file's own name is only for messages. */
static void check_source_name(Translation *translation, At at) {
    const View *view = translation->view;
    Str path = literal_content(translation->source, at);
    Str name = str_from(path, str_find_last_byte(path, '/') + 1);
    if (str_ends(name, str(".cu")) && str_find_byte(path, ' ') == NOT_FOUND &&
        !translation->options->profile && !translation->options->keeps_names &&
        !str_is(name, path_name(view->file->location)) &&
        project_files(&view->project->by_ending, name)->count && may_be_opened(translation, at, path) &&
        !is_included_by_macro(translation->source, at))
        advise_by_key(translation, at, "string-renamed", path);
}

/* What the translated build makes keeps its name. */
static const Advice *advice_here(const Translation *translation, const StringRow *row) {
    const View *view = translation->view;
    bool is_built = row->advice == tables_advice(translation->tables, str("string-binary")) &&
                    (build_traits_over(view->project, view->file) & BUILD_CODE_OBJECTS);
    return is_built ? tables_advice(translation->tables, str("string-built")) : row->advice;
}

void rule_strings(Translation *translation) {
    const Source *source = translation->source;
    Matcher *matcher = matcher_new(translation->arena);
    for (At at = 1; at < source->tokens.count; at++) {
        if (token(source, at)->kind != TOKEN_STRING || translation->marks[at] == MARK_DONE ||
            view_is_amd_only(translation->view, at))
            continue;
        check_source_name(translation, at);
        FOR_EACH (const StringRow, row, &translation->tables->strings)
            if (matcher_run(matcher, row->pattern, literal_content(source, at)) == MATCH_YES)
                advise(translation, at, advice_here(translation, row),
                       matcher_group(matcher, 1).length ? matcher_group(matcher, 1)
                                                        : matcher_group(matcher, 0));
    }
}

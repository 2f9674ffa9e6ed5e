/* A string changes only if it names a file that is renamed. Some name what only exists beside an NVIDIA GPU.
 */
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

static bool uses_nvrtc(const Translation *translation) {
    return set_has(translation->view->file->unit_libraries,
                   tables_library(translation->tables, str("nvrtc"))->id);
}

/* A bare name that is only kept may as well be a label. */
static bool may_be_opened(const Translation *translation, At at, Str path) {
    const Source *source = translation->source;
    return str_find_byte(path, '/') != NOT_FOUND || callee_of(source, token(source, at)->parent) ||
           uses_nvrtc(translation);
}

/* A program may open the file at run time. A file's own name is only for messages. */
static void follow_source_name(Translation *translation, At at) {
    const View *view = translation->view;
    Str path = literal_content(translation->source, at);
    Str name = path_last_part(path);
    if (!str_ends(name, str(".cu")) || str_find_byte(path, ' ') != NOT_FOUND ||
        translation->options->profile || translation->options->keeps_names ||
        str_is(name, path_name(view->file->location)) ||
        !project_files(&view->project->by_ending, name)->count || !may_be_opened(translation, at, path) ||
        is_included_by_macro(translation->source, at))
        return;
    /* Without a translated build, the program may as well find the file among the CUDA sources. */
    bool follows = folder_of_all(view->project)->build_traits & BUILD_COMPILES;
    size_t end = (size_t)(path.data + path.length - translation->source->text.data);
    advise_by_key(translation, at, follows ? "string-follows" : "string-renamed", path);
    if (follows)
        edit_bytes(translation, end - strlen("cu"), end, str("hip"), RULE_INCLUDE);
}

/* What the translated build makes keeps its name, and the stand-in for NVRTC's compiler takes its options. */
static const Advice *advice_here(const Translation *translation, const StringRow *row, At at) {
    const View *view = translation->view;
    const Tables *tables = translation->tables;
    if (row->advice == tables_advice(tables, str("string-binary")) &&
        (build_traits_over(view->project, view->file) & BUILD_CODE_OBJECTS))
        return tables_advice(tables, str("string-built"));
    bool is_taken = row->advice == tables_advice(tables, str("string-option")) && uses_nvrtc(translation) &&
                    compat_if_allowed(translation, str("rtc"), at);
    return is_taken ? NULL : row->advice;
}

void rule_strings(Translation *translation) {
    const Source *source = translation->source;
    Matcher *matcher = matcher_new(translation->arena);
    for (At at = 1; at < source->tokens.count; at++) {
        if (token(source, at)->kind != TOKEN_STRING || translation->marks[at] == MARK_DONE ||
            view_is_amd_only(translation->view, at))
            continue;
        follow_source_name(translation, at);
        FOR_EACH (const StringRow, row, &translation->tables->strings)
            if (matcher_run(matcher, row->pattern, literal_content(source, at)) == MATCH_YES)
                advise(translation, at, advice_here(translation, row, at),
                       matcher_group(matcher, 1).length ? matcher_group(matcher, 1)
                                                        : matcher_group(matcher, 0));
    }
}

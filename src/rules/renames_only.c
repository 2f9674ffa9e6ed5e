/* For a project that has been ported by hand, and only counts on having CUDA's names replaced. Such code
 * means every use of a name, so no facts are needed, and nothing but names may change. */
#include "base/encoding.h"
#include "rules/translation.h"

static bool names_runtime(const Translation *translation, const Directive *directive) {
    const Source *source = translation->source;
    if (directive->kind != DIRECTIVE_INCLUDE || token(source, directive->operand)->kind != TOKEN_HEADER)
        return false;
    Str name = literal_content(source, directive->operand);
    const NameRow *row =
        rows_choose(tables_header(translation->tables, name), &translation->view->project->filter);
    return str_in(row ? row->hip : name, translation->tables->traits[TRAIT_RUNTIME_HEADER]);
}

/* Comments count too: such a project was tested with tools that cannot tell, and may rely on the header. */
static bool mentions_kernels(const Source *source) {
    for (Str signs = str(source->tables->traits[TRAIT_KERNEL_SIGN]); signs.length;)
        if (str_find(source->text, str_cut(&signs, ' ')) != NOT_FOUND)
            return true;
    return false;
}

static bool has_launch(const Source *source) {
    for (At at = 1; at < source->tokens.count; at++)
        if (is_punctuator(source, at, SHIFT_LEFT) && is_punctuator(source, token_next(source, at), '<') &&
            !token_is(source, token_previous(source, at), "operator"))
            return true;
    return false;
}

static void add_runtime(Translation *translation) {
    const Source *source = translation->source;
    FOR_EACH (const Directive, directive, &source->directives)
        if (names_runtime(translation, directive))
            return;
    if (!mentions_kernels(source) && !has_launch(source))
        return;
    size_t start = encoding_mark_length(source->text);
    edit_bytes(translation, start, start,
               str_format(translation->arena, "#include <" HIP_RUNTIME_HEADER ">%s",
                          line_ending_near(source->text, start).data),
               RULE_ADDED_INCLUDE);
}

/* Tries the name with its qualifier first. */
static const NameRow *row_for(const Translation *translation, At at, At *first) {
    const Source *source = translation->source;
    const Word *word = token(source, at)->word;
    At colons = token_previous(source, at);
    *first = token_previous(source, colons);
    if (word->in_scope && is_punctuator(source, colons, COLONS) && is_word(source, *first) &&
        translation->marks[*first] != MARK_DONE) {
        Str name = str_format(translation->arena, "%.*s::%.*s", STR_ARG(token_text(source, *first)),
                              STR_ARG(word->text));
        const Word *qualified = tables_word(translation->tables, name);
        if (qualified && qualified->rows)
            return rows_choose(qualified->rows, &translation->view->project->filter);
    }
    *first = at;
    return rows_choose(word->rows, &translation->view->project->filter);
}

static bool is_declared_here(Translation *translation, Map *answers, Str name) {
    bool *is_declared = map_get(answers, name);
    if (is_declared)
        return *is_declared;
    is_declared = MAP_OBTAIN(translation->arena, answers, name, bool);
    Declaration declaration;
    FOR_EACH (const At, at, &translation->words)
        *is_declared = *is_declared || (str_equal(token_text(translation->source, *at), name) &&
                                        declaration_at(translation->source, *at, &declaration));
    return *is_declared;
}

static void rename_word(Translation *translation, Map *declared, At at) {
    const Source *source = translation->source;
    At first = at;
    const NameRow *row = row_for(translation, at, &first);
    if (!row || (row->kind == KIND_NAMESPACE && !is_punctuator(source, token_next(source, at), COLONS)))
        return;
    if (row->target == TARGET_MISSING && !is_declared_here(translation, declared, token_text(source, at)))
        advise_on_row(translation, at, row, row->cuda);
    if (view_is_live(translation->view, at))
        set_add(&translation->result.libraries, row->library->id);
    row = row_or_tag(translation, at, row);
    if (row->target == TARGET_RENAMED)
        replace_span(translation, (Span){first, at}, row->hip, RULE_NAME);
}

/* The project's own switches decide which branches a build for AMD compiles, and they are not known. */
static void soften_conditional_warnings(Translation *translation) {
    const Source *source = translation->source;
    FOR_EACH (Diagnostic, diagnostic, &translation->result.diagnostics) {
        size_t next;
        BISECT(next, source->directives.count, source->directives.items[next].end > diagnostic->offset);
        if (!branch_is_unconditional(source, source->directives.items[next - 1].branch))
            diagnostic->level = LEVEL_NOTE;
    }
}

/* Backward, so that a qualified name is met before its scope. */
void rule_renames_only(Translation *translation) {
    Map declared = {0};
    for (size_t i = translation->words.count; i > 0; i--)
        if (translation->marks[translation->words.items[i - 1]] != MARK_DONE)
            rename_word(translation, &declared, translation->words.items[i - 1]);
    add_runtime(translation);
    soften_conditional_warnings(translation);
}

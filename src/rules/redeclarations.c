/* A project may declare what nvcc has built in, for the sake of an editor or of host code. HIP's headers
 * declare it in other ways, so the project's line is kept from the HIP compiler. */
#include "rules/translation.h"
#include "syntax/declarations.h"
#include "syntax/expressions.h"

/* The macro that is set wherever the declaration would clash, or NULL. */
static const char *clashes_under(Translation *translation, At name, Span statement) {
    const Source *source = translation->source;
    if (is_punctuator(source, name + 1, '('))
        return span_has(source, statement, "__device__") &&
                       token(source, name + 1)->partner + 1 == statement.last &&
                       !token_is(source, statement.first, "template") && is_cuda_name(translation, name)
                   ? "__HIP__"
                   : NULL;
    bool only_declares = statement.last == name + 1 && token_is(source, statement.first, "extern");
    if (!token_is(source, name, "warpSize"))
        return only_declares ? "__HIP__" : NULL;
    /* CUDA leaves it without a definition, which host code has to give. Its stand-in serves any compiler. */
    if (only_declares || (statement.last == name + 3 && token_is(source, name + 2, "32")))
        return "__HIP_PLATFORM_AMD__";
    advise_by_key(translation, name, "rejected", str("a definition of 'warpSize'"));
    return NULL;
}

static bool is_built_in(const Translation *translation, At name) {
    const NameRow *row = word_usual_row(token(translation->source, name)->word);
    Str text = token_text(translation->source, name);
    return str_is(text, "warpSize") ||
           (row && !row->terms.from_user && (row->kind == KIND_BUILTIN || str_starts(text, str("__"))));
}

static bool is_hidden(const Source *source, At at, const char *macro) {
    uint32_t arm = token_branch(source, at);
    return arm && token_is(source, branch_condition(source, arm)->operand, macro);
}

void rule_redeclarations(Translation *translation) {
    const Source *source = translation->source;
    if (!translation->view->file->in_cu)
        return;
    FOR_EACH (const At, at, &translation->words) {
        Declaration declaration;
        At parent = token(source, *at)->parent;
        if ((parent && token(source, parent)->scope != SCOPE_LINKAGE) || token(source, *at)->directive ||
            !is_built_in(translation, *at) || !view_is_live(translation->view, *at) ||
            view_is_amd_only(translation->view, *at) || !declaration_at(source, *at, &declaration) ||
            declaration.body)
            continue;
        Span statement = {statement_start(source, *at), statement_end(source, *at)};
        bool is_alone = statement.last && !span_has(source, (Span){statement.first, *at}, ",") &&
                        token_branch(source, statement.first) == token_branch(source, statement.last);
        const char *macro = is_alone ? clashes_under(translation, *at, statement) : NULL;
        if (macro && !is_hidden(source, *at, macro))
            hide_span(translation, statement, macro);
    }
}

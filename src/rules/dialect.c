/* Spellings that nvcc accepts and clang does not, where the tokens alone show it. The parse finds the rest.
 */
#include "rules/translation.h"
#include "syntax/expressions.h"

/* Device code has some of the C library's functions only under their global names. */
static void unqualify(Translation *translation, At name) {
    const Source *source = translation->source;
    At qualifier = qualifier_of(source, name);
    if (token_is(source, qualifier, "std") && qualified_start(source, name) == qualifier &&
        view_space(translation->view, name) != RUNS_ON_HOST)
        replace_token(translation, qualifier, str(""), RULE_DIALECT);
}

/* C++17 has no such keyword, but for a variable that names its register with asm. */
static void drop_register(Translation *translation, At keyword) {
    const Source *source = translation->source;
    Span rest = {keyword, expression_end(source, keyword)};
    if (!is_word(source, token_next(source, keyword)) || span_has(source, rest, "asm") ||
        span_has(source, rest, "__asm__") || span_has(source, rest, "__asm"))
        return;
    size_t end = token_end(source, keyword);
    edit_bytes(translation, token(source, keyword)->offset, end + is_blank(source->text.data[end]), str(""),
               RULE_DIALECT);
}

/* clang reads the name in "%"PRIu64, or in extern "C"__global__, as the literal's suffix. */
static void part_string_from_name(Translation *translation, At at) {
    const Source *source = translation->source;
    Str text = token_text(source, at);
    size_t offset = token(source, at)->offset + strlen("\"C\"");
    if (token_next(source, at) == at + 1 && is_word(source, at + 1) &&
        token(source, at + 1)->offset == token_end(source, at))
        insert_after(translation, at, str(" "), RULE_DIALECT);
    else if (token_is(source, at - 1, "extern") && str_starts(text, str("\"C\"_")) &&
             !token(source, at)->spliced)
        edit_bytes(translation, offset, offset, str(" "), RULE_DIALECT);
}

/* In HIP 7 it is an object, which becomes an int only where one is asked for. */
static void make_number(Translation *translation, At name) {
    const Source *source = translation->source;
    At before = token_previous(source, name);
    if (token_in(source, before, "( , ? : = { return") &&
        token_in(source, token_next(source, name), ") , : ; }") &&
        !token_is(source, token_previous(source, before), "int") && !token(source, name)->directive &&
        !view_filter(translation->view, name).warp32 && !translation->options->is_lone_file &&
        is_cuda_name(translation, name))
        wrap_span(translation, (Span){name, name}, str("int("), str(")"), RULE_DIALECT);
}

static void quote_pragma(Translation *translation, At keyword) {
    Arena *arena = translation->arena;
    const Directive *definition = token_directive(translation->source, keyword);
    Str text = span_text(translation->source, (Span){keyword + 1, definition->last});
    if (str_find_byte(text, '\n') == NOT_FOUND)
        text = str_replace(arena, text, str("\\"), str("\\\\"));
    replace_span(
        translation, (Span){definition->body, definition->last},
        str_format(arena, "_Pragma(\"%.*s\")", STR_ARG(str_replace(arena, text, str("\""), str("\\\"")))),
        RULE_DIALECT);
}

typedef void Rewriter(Translation *translation, At at);

static Rewriter *rewriter_for(const Translation *translation, At at) {
    const Source *source = translation->source;
    if (token(source, at)->kind == TOKEN_STRING)
        return part_string_from_name;
    if (!is_word(source, at))
        return NULL;
    if (at == token_directive(source, at)->body + 1 && defines_pragma(source, token_directive(source, at)))
        return quote_pragma;
    if (token_is(source, at, "register"))
        return drop_register;
    if (token(source, at)->word && has_trait(translation, at, TRAIT_NUMBER_OBJECT))
        return make_number;
    return is_punctuator(source, at - 1, COLONS) && has_trait(translation, at, TRAIT_GLOBAL_ON_DEVICE)
               ? unqualify
               : NULL;
}

void rule_dialect(Translation *translation) {
    const View *view = translation->view;
    for (At at = 1; view->file->in_cu && at < translation->source->tokens.count; at++) {
        Rewriter *rewrite = translation->marks[at] == MARK_DONE ? NULL : rewriter_for(translation, at);
        if (rewrite && view_is_live(view, at) && !view_is_amd_only(view, at))
            rewrite(translation, at);
    }
}

/* A comparison of two pairs of 16-bit floats holds in CUDA if it holds for both halves. Some of HIP's
 * operators ask something else. */
#include "facts/lookup.h"
#include "rules/translation.h"
#include "syntax/expressions.h"

/* The last word of the declared type, if the operand is a variable or one of its elements; else empty. */
static Str element_type(View *view, Span operand) {
    const Source *source = view->source;
    size_t subscripts = 0;
    for (; is_punctuator(source, operand.last, ']'); operand.last = token_before(source, operand.last))
        subscripts++;
    Found found = is_word(source, operand.last) && operand.first == operand.last
                      ? lookup_name(view, source, operand.last)
                      : (Found){0};
    if (!found.source || found.declaration.what != DECLARES_VARIABLE)
        return str("");
    size_t levels = declaration_pointers(found.source, &found.declaration);
    At type = found.declaration.type.last;
    while (is_type_qualifier(found.source, type))
        type = token_previous(found.source, type);
    return levels == subscripts + is_punctuator(source, token_previous(source, operand.first), '*')
               ? token_text(found.source, type)
               : str("");
}

static void check_comparison(Translation *translation, At sign) {
    const Source *source = translation->source;
    const char *types =
        translation->tables->traits[token_in(source, sign, "< >") ? TRAIT_MISORDERED_PAIR : TRAIT_PAIR];
    At before = token_previous(source, sign);
    At after = token_next(source, sign);
    after = is_punctuator(source, after, '*') ? token_next(source, after) : after;
    if (str_in(element_type(translation->view, (Span){postfix_start(source, before), before}), types) ||
        str_in(element_type(translation->view, (Span){after, postfix_end(source, after)}), types))
        advise_by_key(translation, sign, "pair-comparison", token_text(source, sign));
}

void rule_comparisons(Translation *translation) {
    const Source *source = translation->source;
    bool has_pairs = false;
    FOR_EACH (const At, at, &translation->words)
        has_pairs = has_pairs || (has_trait(translation, *at, TRAIT_PAIR) && is_cuda_name(translation, *at));
    for (At at = 1; has_pairs && at < source->tokens.count; at++)
        if (token(source, at)->punctuator && token_in(source, at, "!= < > <= >=") &&
            !view_is_amd_only(translation->view, at))
            check_comparison(translation, at);
}

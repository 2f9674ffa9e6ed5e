/* CUdeviceptr and its like are integers, and what they become are pointers. Adding bytes to an address needs
 * a cast; other arithmetic, a person. */
#include "facts/carriers.h"
#include "facts/types.h"
#include "rules/translation.h"
#include "syntax/expressions.h"

static bool ends_operand(const Source *source, At at) {
    return token(source, at)->kind == TOKEN_NUMBER || token_in(source, at, ") ]") ||
           (is_word(source, at) && !precedes_expression(source, at));
}

/* A name with its members, subscripts and any '*' before it; or, from a type's name, a cast with its operand.
 */
static Span operand_at(const Source *source, At name) {
    if (token(source, name - 1)->partner == name + 1 && is_punctuator(source, name - 1, '(') &&
        !callee_of(source, name - 1) && postfix_end(source, name + 2))
        return (Span){name - 1, postfix_end(source, name + 2)};
    At first = postfix_start(source, name);
    if (is_punctuator(source, name - 1, '<') && str_ends(token_text(source, name - 2), str("_cast")))
        first = name - 2;
    Span operand = {first, postfix_end(source, first)};
    At before = token_previous(source, first);
    if (is_punctuator(source, before, '(') &&
        token(source, before)->partner == token_next(source, operand.last) &&
        is_punctuator(source, token_previous(source, before), '*')) {
        operand = (Span){before, token(source, before)->partner};
        before = token_previous(source, before);
    }
    if (is_punctuator(source, before, '*') && !ends_operand(source, token_previous(source, before)))
        operand.first = before;
    return operand.last >= name ? operand : (Span){0, 0};
}

static bool is_integer(Translation *translation, Span operand) {
    Type type = operand.first && token(translation->source, operand.first)->kind != TOKEN_NUMBER
                    ? types_of(translation->view, operand)
                    : (Type){0};
    return type.base == TYPE_INTEGER && type.pointers == 0;
}

/* p += n becomes p = (char *)p + (n), if p can be written twice. */
static bool expand_assignment(Translation *translation, Span operand, At sign) {
    const Source *source = translation->source;
    for (At at = operand.first; at <= operand.last; at++)
        if (token_in(source, at, "( ++ -- =") || token(source, at)->word)
            return false;
    Span amount = {token_next(source, sign), expression_end(source, token_next(source, sign))};
    replace_token(translation, sign,
                  str_format(translation->arena, "= (char *)%.*s %c", STR_ARG(span_text(source, operand)),
                             token_text(source, sign).data[0]),
                  RULE_TYPE);
    if (amount.first != amount.last)
        wrap_span(translation, amount, str("("), str(")"), RULE_TYPE);
    return true;
}

static bool mixes_with_integer(Translation *translation, Span operand, At before, At after) {
    const Source *source = translation->source;
    if (is_punctuator(source, after, '='))
        return is_integer(translation, (Span){token_next(source, after),
                                              expression_end(source, token_next(source, after))});
    At target = token_previous(source, before);
    return is_punctuator(source, before, '=') && expression_end(source, operand.first) == operand.last &&
           is_integer(translation, (Span){postfix_start(source, target), target});
}

static void translate_operand(Translation *translation, Span operand, Str type) {
    const Source *source = translation->source;
    At before = token_previous(source, operand.first);
    At after = token_next(source, operand.last);
    At cast = callee_of(source, before);
    bool is_added = token_in(source, after, "+ -") || token_in(source, before, "+ -");
    bool is_masked =
        token_in(source, after, "% & | ^ / * >> &= |= ++ --") || token_in(source, before, "++ -- ~") ||
        (is_added &&
         is_punctuator(source, token(source, before)->parent ? token(source, operand.first)->parent : before,
                       '(') &&
         !callee_of(source, token(source, operand.first)->parent) &&
         token_in(source, token_after(source, token(source, operand.first)->parent), "% & | / >>"));
    bool is_converted = token_is(source, cast, "static_cast") && token(source, before)->partner == after;
    bool is_cast_already =
        is_punctuator(source, before, ')') && !token_in(source, token_before(source, before), "if while for");
    if (is_cast_already ||
        (!is_added && !is_masked && !is_converted && !token_in(source, after, "+= -= =") &&
         !is_punctuator(source, before, '=')) ||
        !types_match(translation->view, operand, type))
        return;
    /* Only an address has bytes to add. */
    is_masked |= !str_in(type, translation->tables->traits[TRAIT_ADDRESS]) &&
                 (is_added || token_in(source, after, "+= -="));
    if (is_converted)
        replace_token(translation, cast, str("reinterpret_cast"), RULE_TYPE);
    else if (is_added && !is_masked)
        wrap_span(translation, operand, str("(char *)"), str(""), RULE_TYPE);
    else if (is_masked ||
             (token_in(source, after, "+= -=") ? !expand_assignment(translation, operand, after)
                                               : mixes_with_integer(translation, operand, before, after)))
        advise_by_key(
            translation, operand.first, "pointer-arithmetic",
            span_text(source, (Span){operand.first,
                                     operand.last - operand.first < 8 ? operand.last : operand.first}));
}

/* `is_done` marks the first tokens of the operands that have been seen. */
static void translate_use(Translation *translation, At at, Str type, bool *is_done) {
    const Source *source = translation->source;
    bool is_type = str_equal(token_text(source, at), type);
    if (at + 2 >= source->tokens.count || view_is_amd_only(translation->view, at) ||
        (is_type && !is_cuda_name(translation, at)))
        return;
    Span operand = operand_at(source, at);
    if (is_type && token_is(source, operand.first, "static_cast") && is_punctuator(source, at + 1, '>'))
        replace_token(translation, operand.first, str("reinterpret_cast"), RULE_TYPE);
    if (operand.first && !is_done[operand.first] && !(is_type && operand.first == at))
        translate_operand(translation, operand, type);
    is_done[operand.first] = true;
}

static void translate_uses(Translation *translation, Str type) {
    bool *is_done = NEW_ARRAY(translation->arena, bool, translation->source->tokens.count);
    FOR_EACH (const At, at, &translation->words)
        if (str_equal(token_text(translation->source, *at), type))
            translate_use(translation, *at, type, is_done);
    Indexes carriers = carriers_find(translation->view, type);
    FOR_EACH (const At, at, &carriers)
        translate_use(translation, *at, type, is_done);
}

void rule_handles(Translation *translation) {
    FOR_EACH (const NameRow *const, row, &translation->tables->handles)
        if (!translation->view->file->amd_only && view_names_type(translation->view, (*row)->cuda))
            translate_uses(translation, (*row)->cuda);
}

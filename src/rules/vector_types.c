/* In CUDA, float4 and its kin are plain structs. In HIP they are classes, with constructors and operators. */
#include "base/encoding.h"
#include "facts/lookup.h"
#include "rules/translation.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

static const char COMPONENTS[] = "xyzw";

/* How many components the type named at the token has; 0 if it is no vector type. */
static size_t vector_length(const Translation *translation, At at) {
    const NameRow *row = row_at(translation, at);
    if (!row || row->kind != KIND_TYPE || row->target != TARGET_SAME ||
        row->library != translation->tables->runtime || str_is(row->cuda, "dim3"))
        return 0;
    char last = row->cuda.data[row->cuda.length - 1];
    return is_digit(last) ? (size_t)(last - '0') : 0;
}

typedef struct {
    At type;
    At name;
} Operand;

typedef struct {
    At keyword;
    /* Without any '='. */
    Str operation;
    bool assigns;
    size_t length;
    Operand left;
    Operand right;
    At body;
} Operator;

static Operand read_operand(const Translation *translation, Span parameter) {
    Operand operand = {.name = parameter.last};
    for (At at = parameter.first; at && at <= parameter.last; at = token_next(translation->source, at))
        if (vector_length(translation, at) && !span_has(translation->source, parameter, "<"))
            operand.type = at;
    return operand;
}

static bool read_operator(const Translation *translation, At keyword, Operator *found) {
    const Source *source = translation->source;
    At open = keyword + 2;
    if (open >= source->tokens.count || !is_punctuator(source, open, '(') ||
        !token_in(source, keyword + 1, "+ - * / += -= *= /= %= &= |= ^= <<= >>="))
        return false;
    Spans parameters = split_list(translation->arena, source, open, token(source, open)->partner);
    At end = statement_end(source, open);
    if (parameters.count != 2 || !is_punctuator(source, end, '}') || token(source, end)->partner < open)
        return false;
    Str sign = token_text(source, keyword + 1);
    *found = (Operator){keyword,
                        sign,
                        str_ends(sign, str("=")),
                        .left = read_operand(translation, parameters.items[0]),
                        .right = read_operand(translation, parameters.items[1]),
                        .body = token(source, end)->partner};
    found->operation.length -= found->assigns;
    found->length = vector_length(translation, found->left.type ? found->left.type : found->right.type);
    return found->length > 0;
}

/* Steps over the operand's name, and its component if it is a vector. 0 if that is not what comes. */
static At take_operand(const Source *source, At at, Operand operand, char component) {
    if (!at || !str_equal(token_text(source, at), token_text(source, operand.name)))
        return 0;
    if (!operand.type || !component)
        return at + 1;
    return is_punctuator(source, at + 1, '.') && str_equal(token_text(source, at + 2), (Str){&component, 1})
               ? at + 3
               : 0;
}

/* term: left.c operation[=] right.c, as a whole argument or statement. Returns the token after it, or 0. */
static At take_term(const Source *source, At at, const Operator *definition, char component) {
    bool is_swapped = !definition->assigns && str_in(definition->operation, "+ *") &&
                      take_operand(source, at, definition->right, component);
    At sign = take_operand(source, at, is_swapped ? definition->right : definition->left, component);
    Str written = token_text(source, sign);
    written.length -= str_ends(written, str("="));
    At end =
        sign && str_equal(written, definition->operation)
            ? take_operand(source, sign + 1, is_swapped ? definition->left : definition->right, component)
            : 0;
    bool goes_elsewhere = component && is_punctuator(source, at - 1, '=') &&
                          is_punctuator(source, at - 3, '.') &&
                          !str_equal(token_text(source, at - 2), (Str){&component, 1});
    return token_in(source, at - 1, "( , { ; = return") && token_in(source, end, ", ) ; }") && !goes_elsewhere
               ? end
               : 0;
}

/* The body has one term for each component in turn, or one for the whole, and nothing else that computes. */
static bool is_componentwise(const Translation *translation, const Operator *definition) {
    const Source *source = translation->source;
    size_t done = 0;
    for (At at = definition->body + 1; at < token(source, definition->body)->partner; at++) {
        At after = done < definition->length ? take_term(source, at, definition, COMPONENTS[done]) : 0;
        At after_whole = done == 0 && !after ? take_term(source, at, definition, 0) : 0;
        if (after || after_whole) {
            done = after ? done + 1 : definition->length;
            at = after ? after : after_whole;
        } else if (token(source, at)->directive ||
                   (!is_word(source, at) && !token_in(source, at, "( ) { } , ; = .")) ||
                   (is_punctuator(source, at + 1, '(') && is_word(source, at) &&
                    !str_starts(token_text(source, at), str("make_")) && !token_is(source, at, "return"))) {
            return false;
        }
    }
    return done == definition->length;
}

/* The definition stays, for HIP's NVIDIA platform, behind a condition. */
static void leave_to_hip(Translation *translation, const Operator *definition) {
    const Source *source = translation->source;
    Span whole = {statement_start(source, definition->keyword), token(source, definition->body)->partner};
    const char *ending = line_ending_near(source->text, token(source, whole.first)->offset).data;
    size_t start = token(source, whole.first)->offset;
    size_t end = token_end(source, whole.last);
    bool starts_line = start <= encoding_mark_length(source->text) || source->text.data[start - 1] == '\n';
    bool ends_line = end == source->text.length || is_line_end(source->text.data[end]);
    wrap_span(
        translation, whole,
        str_format(translation->arena, "%s#ifndef __HIP_PLATFORM_AMD__%s", starts_line ? "" : ending, ending),
        str_format(translation->arena, "%s#endif%s", ending, ends_line ? "" : ending), RULE_TYPE);
}

static void translate_operator(Translation *translation, const Operator *definition) {
    const Source *source = translation->source;
    Span head = {statement_start(source, definition->keyword), definition->keyword};
    Str name =
        str_format(translation->arena, "operator%.*s", STR_ARG(token_text(source, definition->keyword + 1)));
    bool takes_vectors = definition->left.type && str_equal(token_text(source, definition->left.type),
                                                            token_text(source, definition->right.type));
    bool is_device_only = span_has(source, head, "__device__") && !span_has(source, head, "__host__");
    bool is_plain = is_componentwise(translation, definition);
    /* HIP's operators with a scalar are templates, which win over the project's for a scalar of another type.
     */
    bool may_lose =
        !(definition->left.type && definition->right.type) && str_in(definition->operation, "+ -") &&
        is_builtin_type(
            source,
            token_previous(source, (definition->left.type ? definition->right : definition->left).name));
    bool clashes = takes_vectors && (definition->assigns || str_in(definition->operation, "* /")) &&
                   !span_has(source, head, "template");
    if (clashes && is_plain && !token(source, definition->keyword)->directive &&
        token_branch(source, head.first) == token_branch(source, definition->body)) {
        advise_by_key(translation, definition->keyword, "vector-operator-dropped", name);
        leave_to_hip(translation, definition);
    } else if ((clashes && !is_device_only) || (may_lose && !is_plain)) {
        advise_by_key(translation, definition->keyword, "vector-operator", name);
    }
}

/* {.x = a, .y = b} becomes {a, b}, if it names all the components in their order. */
static void translate_designators(Translation *translation, At type, At brace) {
    const Source *source = translation->source;
    Spans items = split_list(translation->arena, source, brace, token(source, brace)->partner);
    items.count -= items.count && !LAST(&items).first;
    bool is_in_order = items.count == vector_length(translation, type);
    for (size_t i = 0; i < items.count && is_in_order; i++)
        is_in_order = is_punctuator(source, items.items[i].first, '.') &&
                      str_equal(token_text(source, items.items[i].first + 1), (Str){&COMPONENTS[i], 1}) &&
                      is_punctuator(source, items.items[i].first + 2, '=');
    if (!is_in_order)
        advise_by_key(translation, brace, "vector-aggregate", token_text(source, type));
    for (size_t i = 0; i < items.count && is_in_order; i++)
        edit_bytes(translation, token(source, items.items[i].first)->offset,
                   token(source, items.items[i].first + 3)->offset, str(""), RULE_TYPE);
}

static void check_use_of_type(Translation *translation, At type) {
    const Source *source = translation->source;
    At brace = token_next(source, type);
    At variable = is_word(source, brace) ? brace : 0;
    for (int steps = 0; steps < 2 && (brace == variable || token_in(source, brace, "= )")); steps++)
        brace = token_next(source, brace);
    Declaration member;
    if (is_punctuator(source, brace, '{') && is_punctuator(source, token_next(source, brace), '.') &&
        token(source, brace)->partner)
        translate_designators(translation, type, brace);
    else if (has_trait(translation, type, TRAIT_REALIGNED) && declaration_at(source, variable, &member) &&
             member.reach == REACH_CLASS && member.what == DECLARES_VARIABLE)
        advise_by_key(translation, type, "vector-member", token_text(source, type));
}

/* auto [x, y] = vector; */
static void check_binding(Translation *translation, At keyword) {
    const Source *source = translation->source;
    At open = token_next(source, keyword);
    open = is_punctuator(source, open, '&') ? token_next(source, open) : open;
    At sign = is_punctuator(source, open, '[') ? token_after(source, open) : 0;
    Found found = is_punctuator(source, sign, '=')
                      ? lookup_name(translation->view, source, token_next(source, sign))
                      : (Found){0};
    if (found.source == source && vector_length(translation, found.declaration.type.last))
        advise_by_key(translation, open, "vector-aggregate", token_text(source, found.declaration.type.last));
}

void rule_vector_types(Translation *translation) {
    const Source *source = translation->source;
    bool has_vectors = false;
    FOR_EACH (const At, at, &translation->words) {
        if (vector_length(translation, *at) && file_is_cuda(translation->view->file) &&
            !view_is_amd_only(translation->view, *at) && is_cuda_name(translation, *at)) {
            has_vectors = true;
            check_use_of_type(translation, *at);
        }
    }
    for (At at = 1; has_vectors && at < source->tokens.count; at++) {
        Operator definition;
        if (token_is(source, at, "auto"))
            check_binding(translation, at);
        else if (token_is(source, at, "operator") && view_is_live(translation->view, at) &&
                 !view_is_amd_only(translation->view, at) && read_operator(translation, at, &definition))
            translate_operator(translation, &definition);
    }
}

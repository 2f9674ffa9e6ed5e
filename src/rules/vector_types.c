/* In CUDA, float4 and its kin are plain structs. In HIP they are classes, with constructors and operators. */
#include "base/encoding.h"
#include "rules/translation.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

static const char COMPONENTS[] = "xyzw";

static bool is_vector_name(const Translation *translation, At at) {
    const NameRow *row = row_at(translation, at);
    return row && row->kind == KIND_TYPE && row->target == TARGET_SAME &&
           row->library == translation->tables->runtime && !str_is(row->cuda, "dim3") &&
           is_digit(row->cuda.data[row->cuda.length - 1]);
}

typedef struct {
    At name;
    /* Of a vector; else empty and 0. */
    Str type;
    size_t length;
    bool is_number;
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
    Facts types = view_facts(translation->view, FACT_OPERAND, parameter.last);
    const Fact *type = types.count ? &LAST(&types) : &(Fact){0};
    return (Operand){parameter.last, type->text, (size_t)type->number, types.count && !type->number};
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
    found->length = found->left.length ? found->left.length : found->right.length;
    return found->length > 0;
}

/* Steps over the operand's name, and its component if it is a vector. 0 if that is not what comes. */
static At take_operand(const Source *source, At at, Operand operand, char component) {
    if (!at || !str_equal(token_text(source, at), token_text(source, operand.name)))
        return 0;
    if (!operand.length || !component)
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
    bool takes_vectors = definition->left.length && str_equal(definition->left.type, definition->right.type);
    bool is_device_only = span_has(source, head, "__device__") && !span_has(source, head, "__host__");
    bool is_plain = is_componentwise(translation, definition);
    /* HIP's operators with a scalar are templates, which win over the project's for a scalar of another type.
     */
    bool may_lose =
        (definition->left.is_number || definition->right.is_number) && str_in(definition->operation, "+ -");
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
static void translate_designators(Translation *translation, const Fact *list) {
    const Source *source = translation->source;
    At brace = token_at_offset(source, list->start);
    Spans items = split_list(translation->arena, source, brace, token(source, brace)->partner);
    items.count -= items.count && !LAST(&items).first;
    bool is_in_order = items.count == (size_t)list->number;
    for (size_t i = 0; i < items.count && is_in_order; i++)
        is_in_order = is_punctuator(source, items.items[i].first, '.') &&
                      str_equal(token_text(source, items.items[i].first + 1), (Str){&COMPONENTS[i], 1}) &&
                      is_punctuator(source, items.items[i].first + 2, '=');
    if (!is_in_order)
        advise_by_key(translation, brace, "vector-aggregate", list->text);
    for (size_t i = 0; i < items.count && is_in_order; i++)
        edit_bytes(translation, token(source, items.items[i].first)->offset,
                   token(source, items.items[i].first + 3)->offset, str(""), RULE_TYPE);
}

/* HIP's names are aliases, which can neither follow `struct` nor be declared ahead. */
static void drop_tag(Translation *translation, At keyword, At type) {
    const Source *source = translation->source;
    At next = token_next(source, type);
    bool declares_only = is_punctuator(source, next, ';') && statement_start(source, keyword) == keyword;
    if (token_in(source, next, "{ :"))
        return;
    if (declares_only)
        replace_span(translation, (Span){keyword, next}, str(""), RULE_TYPE);
    else
        edit_bytes(translation, token(source, keyword)->offset, token(source, type)->offset, str(""),
                   RULE_TYPE);
    if (declares_only || !translation->view->file->includes_runtime)
        need_header(translation, str("hip/hip_vector_types.h"), keyword);
}

void rule_vector_types(Translation *translation) {
    const Source *source = translation->source;
    View *view = translation->view;
    FOR_EACH (const At, at, &translation->words)
        if (token_in(source, *at - 1, "struct class") && is_vector_name(translation, *at) &&
            file_is_cuda(view->file) && view_is_live(view, *at) && !view_is_amd_only(view, *at) &&
            is_cuda_name(translation, *at))
            drop_tag(translation, *at - 1, *at);
    Facts lists = facts_of_kind(&view->file->meaning, FACT_DESIGNATED);
    FOR_EACH (const Fact, list, &lists)
        if (!view_is_amd_only(view, token_around(source, list->start)))
            translate_designators(translation, list);
    bool has_operators = facts_of_kind(&view->file->meaning, FACT_OPERAND).count > 0;
    for (At at = 1; has_operators && at < source->tokens.count; at++) {
        Operator definition;
        if (token_is(source, at, "operator") && view_is_live(view, at) && !view_is_amd_only(view, at) &&
            read_operator(translation, at, &definition))
            translate_operator(translation, &definition);
    }
}

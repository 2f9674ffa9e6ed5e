/* How kernels and their data are declared: launch bounds, and objects that are never constructed. */
#include "rules/translation.h"
#include "syntax/evaluate.h"
#include "syntax/expressions.h"

static bool any_limit(Translation *translation, FactKind kind, At name, int64_t low, int64_t high) {
    Facts limits = view_facts(translation->view, kind, name);
    FOR_EACH (const Fact, limit, &limits)
        if (limit->number >= low && limit->number <= high)
            return true;
    return false;
}

/* nvcc takes the attribute between a kernel's name and its parameters, and clang does not. */
static void put_name_behind(Translation *translation, At attribute, At close) {
    const Source *source = translation->source;
    Span name = {token_previous(source, attribute), token_previous(source, attribute)};
    if (!close || !is_punctuator(source, token_next(source, close), '(') || !is_word(source, name.last) ||
        token_is(source, name.last, "void") || name.last == token_directive(source, attribute)->operand)
        return;
    while (token_is(source, token_previous(source, name.first), "::") ||
           token_is(source, token_previous(source, name.first), "##"))
        name.first = token_previous(source, token_previous(source, name.first));
    insert_after(translation, close,
                 str_format(translation->arena, " %.*s", STR_ARG(span_text(source, name))), RULE_DIALECT);
    edit_bytes(translation, token(source, name.first)->offset,
               token_end(source, name.last) + (source->text.data[token_end(source, name.last)] == ' '),
               str(""), RULE_DIALECT);
}

static void translate_launch_bounds(Translation *translation, At name) {
    const Source *source = translation->source;
    At open = call_parenthesis(source, name);
    Spans bounds = split_list(translation->arena, source, open, token(source, open)->partner);
    if (bounds.count == 0 || !bounds.items[0].first || name == token_directive(source, name)->operand)
        return;
    put_name_behind(translation, name, token(source, open)->partner);
    /* Asking for one block, or one wave, asks for nothing. */
    At blocks = bounds.count > 1 ? bounds.items[1].first : 0;
    bool asks_for_blocks = view_facts(translation->view, FACT_BLOCK_LIMIT, name).count
                               ? any_limit(translation, FACT_BLOCK_LIMIT, name, 2, INT64_MAX)
                               : blocks && !str_is(span_text(source, bounds.items[1]), "1");
    const Compat *compat = compat_if_allowed(translation, str("launch_bounds"), name);
    if (compat && (asks_for_blocks || any_limit(translation, FACT_THREAD_LIMIT, name, 0, 0))) {
        replace_token(translation, name, str("CHIPIFY_LAUNCH_BOUNDS"), RULE_DIALECT);
        need_compat(translation, compat, name);
        return;
    }
    /* In HIP it is a macro, which a comma between template arguments would mislead. */
    FOR_EACH (const Span, bound, &bounds)
        if (span_has(source, *bound, ","))
            wrap_span(translation, *bound, str("("), str(")"), RULE_DIALECT);
    if (asks_for_blocks)
        advise_by_key(translation, blocks ? blocks : name, "launch-bounds", token_text(source, name));
    if (bounds.count == 3 && bounds.items[2].first) {
        advise_by_key(translation, bounds.items[2].first, "launch-bounds-cluster", token_text(source, name));
        replace_span(translation, (Span){token_previous(source, bounds.items[2].first), bounds.items[2].last},
                     str(""), RULE_DIALECT);
    }
}

static Str storage_name(Translation *translation, At name) {
    return str_format(translation->arena, "> %.*s_storage", STR_ARG(token_text(translation->source, name)));
}

static Str reference_to_storage(Translation *translation, At name) {
    Str variable = token_text(translation->source, name);
    return str_format(translation->arena, "; auto &%.*s = %.*s_storage.get()", STR_ARG(variable),
                      STR_ARG(variable));
}

static bool is_in_device_memory(const Source *source, At keyword) {
    return token_in(source, keyword, "__device__ __constant__");
}

static bool is_alignment(const Source *source, At at) {
    return (token_has_trait(source, at, TRAIT_ATTRIBUTE) || token_in(source, at, "alignas __attribute__")) &&
           call_parenthesis(source, at);
}

static At after_alignment(const Source *source, At at) {
    while (is_alignment(source, at))
        at = token_after(source, call_parenthesis(source, at));
    return at;
}

static At before_alignment(const Source *source, At last) {
    while (is_punctuator(source, last, ')') && is_alignment(source, token_before(source, last)))
        last = token_previous(source, token_before(source, last));
    return last;
}

/* In a declaration with no initializer, each '<' opens a template's arguments. */
static Spans split_declaration(Arena *arena, const Source *source, At first, At end) {
    At type_end = first;
    for (At at = first; at && at < end; at = token_after(source, at))
        if (angle_close(source, at))
            at = type_end = angle_close(source, at);
    Spans declarators = split_from(arena, source, type_end, end);
    if (declarators.count)
        declarators.items[0].first = first;
    return declarators;
}

/* Other parentheses may hold an alignment, which a template's argument would lose. */
static bool is_only_type_and_name(const Source *source, Span declarator) {
    for (At at = declarator.first; at && at <= declarator.last; at = token_after(source, at)) {
        if (is_punctuator(source, at, '=') ||
            (is_punctuator(source, at, '(') && !token_is(source, token_previous(source, at), "decltype")))
            return false;
        if (angle_close(source, at))
            at = angle_close(source, at);
    }
    return true;
}

/*     __shared__ T x[N];   becomes   __shared__ chipify_storage<T[N]> x_storage; auto &x = x_storage.get();
 */
static void store_one(Translation *translation, Span declarator, At name, At end) {
    const Source *source = translation->source;
    uint32_t start = token(source, name)->offset;
    wrap_span(translation, declarator, str("chipify_storage<"), storage_name(translation, name),
              RULE_DIALECT);
    insert_before(translation, end, reference_to_storage(translation, name), RULE_DIALECT);
    edit_bytes(translation, start - is_blank(source->text.data[start - 1]), token_end(source, name), str(""),
               RULE_DIALECT);
}

/* Any other declaration becomes a typedef of each variable's type, which the storage then names. */
static void store_each(Translation *translation, At keyword, const Spans *declarators, const Indexes *names,
                       At end) {
    const Source *source = translation->source;
    Span specifiers = {declarators->items[0].first, keyword};
    bool is_global =
        !token(source, keyword)->parent && !span_has(source, (Span){specifiers.first, end}, "static");
    for (At at = specifiers.first; at < names->items[0]; at = token_after(source, at))
        if (at == keyword || token_is(source, at, "static"))
            replace_token(translation, at, str(at == keyword ? "typedef" : ""), RULE_DIALECT);
    FOR_EACH (const At, name, names) {
        Str variable = token_text(source, *name);
        insert_after(translation, *name, str("_type"), RULE_DIALECT);
        insert_after(translation, end,
                     is_in_device_memory(source, keyword)
                         ? str_format(translation->arena, " CHIPIFY_UNCONSTRUCTED%s(%.*s, %.*s);",
                                      is_global ? "_GLOBAL" : "", STR_ARG(span_text(source, specifiers)),
                                      STR_ARG(variable))
                         : str_format(translation->arena, " __shared__ chipify_storage<%.*s_type%s%s;",
                                      STR_ARG(variable), storage_name(translation, *name).data,
                                      reference_to_storage(translation, *name).data),
                     RULE_DIALECT);
    }
}

/* No constructor runs for an object in the GPU's memories, and clang refuses one that has any. So the object
 * becomes a reference to bytes. */
static void translate_unconstructed(Translation *translation, At name, At keyword) {
    const Source *source = translation->source;
    const Compat *compat = compat_if_allowed(translation, str("storage"), name);
    At end = statement_end(source, name);
    Spans declarators = split_declaration(translation->arena, source, statement_start(source, name), end);
    Indexes names = {0};
    At type = after_alignment(source, token_next(source, keyword));
    bool is_simple = declarators.count == 1 && keyword && type < name &&
                     !is_in_device_memory(source, keyword) &&
                     !span_has(source, (Span){keyword, name}, "static");
    if (is_simple)
        declarators.items[0] = (Span){type, before_alignment(source, declarators.items[0].last)};
    bool is_plain = compat && keyword &&
                    (function_around(source, name) || is_in_device_memory(source, keyword)) &&
                    is_punctuator(source, end, ';');
    FOR_EACH (const Span, declarator, &declarators) {
        At last = declarator->last;
        while (is_punctuator(source, last, ']'))
            last = token_before(source, last);
        PUSH(translation->arena, &names, last);
        is_plain &= is_word(source, last) && is_only_type_and_name(source, *declarator);
    }
    if (!is_plain || names.count == 0) {
        advise_by_key(translation, name, "shared-constructor", token_text(source, name));
        return;
    }
    need_compat(translation, compat, keyword);
    if (is_simple)
        store_one(translation, declarators.items[0], name, end);
    else
        store_each(translation, keyword, &declarators, &names, end);
}

void rule_kernels(Translation *translation) {
    const Source *source = translation->source;
    FOR_EACH (const At, at, &translation->words)
        if (token_is(source, *at, "__launch_bounds__") && !view_is_amd_only(translation->view, *at))
            translate_launch_bounds(translation, *at);
    Facts constructed = facts_of_kind(&translation->view->file->meaning, FACT_CONSTRUCTED);
    FOR_EACH (const Fact, fact, &constructed) {
        At name = token_around(source, fact->start);
        bool is_done = fact > constructed.items && fact[-1].number == fact->number && fact->number >= 0;
        if (!is_done && !view_is_amd_only(translation->view, name))
            translate_unconstructed(translation, name,
                                    fact->number < 0 ? 0 : token_at_offset(source, (size_t)fact->number));
    }
}

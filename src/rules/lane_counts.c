/* Code for AMD alone that counts on 64 lanes, while the translated code around it keeps 32. */
#include "rules/translation.h"
#include "syntax/evaluate.h"
#include "syntax/expressions.h"

enum { NARROW = 32, WIDE = 64, SHUFFLE_ARGUMENTS = 3 };

/* What the file makes of a macro, or of a name that is declared with a value. */
typedef struct {
    /* Where it is given the value that AMD sees: the latest so far. */
    At value_at;
    Value value;
    /* Where, for AMD alone, it is given 64 or the GPU's own number of lanes. */
    Indexes wide_for_amd;
    bool is_narrow_elsewhere;
    /* As in "int t = threadIdx.x". */
    bool is_lane_index;
} Constant;

typedef struct {
    Translation *translation;
    const Source *source;
    Map constants;
    /* For each token: has it had the warning? */
    bool *is_reported;
} Counter;

static Value constant_value(void *context, At name, bool presence) {
    const Counter *counter = context;
    const Constant *constant = map_get(&counter->constants, token_text(counter->source, name));
    return constant && !presence ? constant->value : UNKNOWN_VALUE;
}

static bool is_value(Value value, int64_t number) {
    return value.known && value.number == number;
}

static Value value_of(Counter *counter, Span span) {
    return span.first ? evaluate(counter->source, span, constant_value, counter) : UNKNOWN_VALUE;
}

static void report(Counter *counter, At at) {
    if (!counter->is_reported[at])
        advise_by_key(counter->translation, at, "assumes-64", str("64"));
    counter->is_reported[at] = true;
}

/* A constant that is for AMD alone is reported once, where it is defined. */
static void report_use(Counter *counter, Span use) {
    At place = use.first;
    for (At at = use.first; at && at <= use.last; at = token_next(counter->source, at)) {
        const Constant *constant = map_get(&counter->constants, token_text(counter->source, at));
        if (constant && is_value(constant->value, WIDE) &&
            view_is_amd_only(counter->translation->view, constant->value_at))
            place = constant->value_at;
    }
    report(counter, place);
}

static bool is_own_lane_count(const Source *source, Span span) {
    while (is_punctuator(source, span.first, '(') && token(source, span.first)->partner == span.last)
        span = (Span){span.first + 1, span.last - 1};
    return token_has_trait(source, span.first, TRAIT_LANE_COUNT) &&
           (span.first == span.last || token(source, span.first + 1)->partner == span.last);
}

static void note_constant(Counter *counter, At name, Span initializer) {
    const View *view = counter->translation->view;
    Arena *arena = counter->translation->arena;
    Value value = value_of(counter, initializer);
    Constant *constant = MAP_OBTAIN(arena, &counter->constants, token_text(counter->source, name), Constant);
    if (!view_is_amd_only(view, name))
        constant->is_narrow_elsewhere |=
            is_value(value, NARROW) &&
            !branch_is_unconditional(counter->source, token_branch(counter->source, name));
    else if (is_value(value, WIDE) || is_own_lane_count(counter->source, initializer))
        PUSH(arena, &constant->wide_for_amd, initializer.first);
    if (view_is_live(view, name)) {
        constant->value = value;
        constant->value_at = initializer.first;
        constant->is_lane_index = token_has_trait(counter->source, initializer.first, TRAIT_LANE_INDEX) &&
                                  postfix_end(counter->source, initializer.first) == initializer.last;
    }
    if (constant->is_narrow_elsewhere) {
        FOR_EACH (const At, at, &constant->wide_for_amd)
            report(counter, *at);
        constant->wide_for_amd.count = 0;
    }
}

/* #define name value | type name = value | type name{value} | an enumerator */
static void look_for_constant(Counter *counter, At name) {
    const Source *source = counter->source;
    const Directive *directive = token_directive(source, name);
    At next = token_next(source, name);
    Declaration declaration;
    if (directive->kind == DIRECTIVE_DEFINE && name == directive->operand) {
        if (directive->body == name + 1)
            note_constant(counter, name, (Span){directive->body, directive->last});
    } else if (token_in(source, next, "= {") && token_next(source, next) &&
               declaration_at(source, name, &declaration)) {
        At first = token_next(source, next);
        note_constant(counter, name, (Span){first, expression_end(source, first)});
    }
}

/* The one token, or the parentheses, that starts or ends at the token. */
static Span operand_at(const Source *source, At at) {
    At partner = token(source, at)->partner;
    if (!partner)
        return (Span){at, at};
    return partner > at ? (Span){at, partner} : (Span){partner, at};
}

/* warpSize == 64 */
static void check_comparison(Counter *counter, At count) {
    const Source *source = counter->source;
    At before = token_previous(source, count);
    if (is_member_access(source, before))
        before = token_previous(source, postfix_start(source, count));
    At after = token_next(source, postfix_end(source, count));
    const char *relations = "== != >= <=";
    Span other = token_in(source, after, relations)    ? operand_at(source, token_next(source, after))
                 : token_in(source, before, relations) ? operand_at(source, token_previous(source, before))
                                                       : (Span){0, 0};
    if (is_value(value_of(counter, other), WIDE))
        report_use(counter, other);
}

static void check_width(Counter *counter, At shuffle) {
    const Source *source = counter->source;
    At open = call_parenthesis(source, shuffle);
    Spans arguments = split_list(counter->translation->arena, source, open, token(source, open)->partner);
    bool takes_mask = str_ends(token_text(source, shuffle), str("_sync"));
    if (arguments.count == (size_t)SHUFFLE_ARGUMENTS + takes_mask &&
        is_value(value_of(counter, LAST(&arguments)), WIDE))
        report_use(counter, LAST(&arguments));
}

/* threadIdx.x % 64, threadIdx.x / 64, threadIdx.x & 63 */
static void check_lane_index(Counter *counter, At index) {
    const Source *source = counter->source;
    At operation = token_next(source, postfix_end(source, index));
    if (is_punctuator(source, operation, ')') && !callee_of(source, token(source, operation)->partner))
        operation = token_next(source, operation);
    Span divisor = operand_at(source, token_next(source, operation));
    if (token_in(source, operation, "% / &") &&
        is_value(value_of(counter, divisor), WIDE - is_punctuator(source, operation, '&')))
        report_use(counter, divisor);
}

static bool holds_shuffle(const Source *source, At first) {
    At last = statement_end(source, first);
    for (At at = first; at && at <= last && at - first < WALK_LIMIT; at++)
        if (token(source, at)->word && token_has_trait(source, at, TRAIT_SHUFFLE))
            return true;
    return false;
}

/* Shuffles by offsets that start from half of 64, or that run up to it. */
static void check_loop(Counter *counter, At keyword) {
    const Source *source = counter->source;
    At open = token_next(source, keyword);
    At close = token(source, open)->partner;
    if (!close || !holds_shuffle(source, token_next(source, close)))
        return;
    for (At at = open + 1; at < close && at - open < WALK_LIMIT; at++) {
        if (!token_in(source, at, "= <"))
            continue;
        Span bound = {at + 1, expression_end(source, at + 1)};
        Value value = value_of(counter, bound);
        if (is_value(value, WIDE) || (is_punctuator(source, at, '=') && is_value(value, WIDE / 2)))
            report_use(counter, bound);
    }
}

static void check_use(Counter *counter, At at) {
    const Source *source = counter->source;
    const Constant *constant = map_get(&counter->constants, token_text(source, at));
    if (token_has_trait(source, at, TRAIT_LANE_COUNT))
        check_comparison(counter, at);
    else if (token_has_trait(source, at, TRAIT_SHUFFLE))
        check_width(counter, at);
    else if (token_has_trait(source, at, TRAIT_LANE_INDEX) || (constant && constant->is_lane_index))
        check_lane_index(counter, at);
    else if (token_is(source, at, "for"))
        check_loop(counter, at);
}

static bool has_amd_code(const View *view) {
    bool has_any = view->file->amd_only;
    for (size_t branch = 0; branch < view->source->branches.count; branch++)
        has_any |= view->branches[branch].amd_only;
    return has_any;
}

void rule_lane_counts(Translation *translation) {
    const Source *source = translation->source;
    if (!translation->view->project->filter.warp32 || !has_amd_code(translation->view))
        return;
    Counter counter = {translation, source,
                       .is_reported = NEW_ARRAY(translation->arena, bool, source->tokens.count)};
    for (At at = 1; at < source->tokens.count; at++) {
        if (!is_word(source, at))
            continue;
        look_for_constant(&counter, at);
        if (view_is_amd_only(translation->view, at))
            check_use(&counter, at);
    }
}

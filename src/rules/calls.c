/* Calls, and uses of templates, that HIP wants in another shape. The rows say how. */
#include "facts/constants.h"
#include "facts/types.h"
#include "facts/usings.h"
#include "rules/translation.h"
#include "syntax/expressions.h"

typedef struct {
    Translation *translation;
    const Word *word;
    At name;
    const Spans *arguments;
    At close;
} Call;

static Span argument_at(const Call *call, size_t position) {
    return position >= 1 && position <= call->arguments->count ? call->arguments->items[position - 1]
                                                               : (Span){0, 0};
}

static bool is_name(const Source *source, Span span, Str name) {
    return span.first && qualified_start(source, span.last) == span.first &&
           str_equal(token_text(source, span.last), name);
}

static bool test_holds(const Call *call, const CallTest *test) {
    View *view = call->translation->view;
    Span argument = argument_at(call, test->position);
    if (!argument.first)
        return false;
    bool holds = false;
    if (test->relation == '=') {
        holds = is_name(view->source, argument, test->operand);
    } else if (test->relation == ':') {
        holds = types_match(view, argument, test->operand);
    } else {
        Value value = constant_value(view, argument);
        holds = value.known &&
                COMPARE(value.number, number_value(test->operand).number) == (test->relation == '>' ? 1 : -1);
    }
    return holds != test->negated;
}

static bool tests_hold(const Call *call, const CallRow *row) {
    FOR_EACH (const CallTest, test, &row->tests)
        if (!test_holds(call, test))
            return false;
    return true;
}

/* A constant of the tables has its type already, and so has an argument that is cast or was replaced. */
static bool needs_conversion(const Call *call, const CallRow *row, Span argument) {
    Translation *translation = call->translation;
    const Source *source = translation->source;
    const NameRow *constant = argument.first == argument.last ? row_at(translation, argument.first) : NULL;
    if (!argument.first || translation->marks[argument.first] == MARK_DONE ||
        (constant && constant->kind == KIND_CONSTANT))
        return false;
    if (row->action != ACTION_CAST)
        return true;
    At open =
        is_punctuator(source, argument.first, '(') ? argument.first : token_next(source, argument.first);
    At close = open == argument.first ? token(source, open)->partner : angle_close(source, open);
    Span type = {token_next(source, open), token_previous(source, close)};
    bool is_cast = close && close < argument.last && span_has(source, type, "void") &&
                   str_count_byte(span_text(source, type), '*') == str_count_byte(row->text, '*');
    return !is_cast && !token_in(source, argument.first, "NULL nullptr") &&
           !types_match(translation->view, argument, row->text);
}

static void insert_argument(const Call *call, size_t position, Str text, Rule rule) {
    Translation *translation = call->translation;
    Span next = argument_at(call, position);
    /* In X<Y<T>> the last argument ends in the middle of the ">>". */
    size_t middle = token(translation->source, call->close)->offset + 1;
    if (is_punctuator(translation->source, call->close, SHIFT_RIGHT) &&
        angle_open(translation->source, call->close) == token_next(translation->source, call->name))
        edit_bytes(translation, middle, middle, str_format(translation->arena, ", %.*s", STR_ARG(text)),
                   rule);
    else if (next.first)
        insert_before(translation, next.first, str_format(translation->arena, "%.*s, ", STR_ARG(text)), rule);
    else if (call->arguments->count && LAST(call->arguments).last)
        insert_after(translation, LAST(call->arguments).last,
                     str_format(translation->arena, ", %.*s", STR_ARG(text)), rule);
    else
        insert_before(translation, call->close, text, rule);
}

static void drop_argument(const Call *call, size_t position) {
    Span span = argument_at(call, position);
    if (span.first && position > 1)
        span.first = token_previous(call->translation->source, span.first);
    else if (span.first && call->arguments->count > 1)
        span.last = token_next(call->translation->source, span.last);
    if (span.first)
        replace_span(call->translation, span, str(""), RULE_CALL);
}

static void check_symbol(const Call *call, const CallRow *row, Span argument) {
    Translation *translation = call->translation;
    if (argument.first != argument.last || token(translation->source, argument.first)->kind != TOKEN_STRING)
        return;
    Str name = literal_content(translation->source, argument.first);
    const Word *word = tables_word(translation->tables, name);
    if (word && word->rows && word->rows->kind == KIND_FUNCTION && word->rows->target != TARGET_SAME)
        advise(translation, argument.first, row->terms.advice, name);
}

/* Returns whether the row changed or flagged the call. */
static bool act(const Call *call, const CallRow *row) {
    Translation *translation = call->translation;
    Span argument = argument_at(call, row->position);
    Rule rule = row->terms.needs_warp32 ? RULE_LANES : RULE_CALL;
    switch (row->action) {
    case ACTION_RENAME:
        replace_token(translation, call->name, row->text, rule);
        return true;
    case ACTION_CAST:
    case ACTION_WRAP:
        if (!needs_conversion(call, row, argument))
            return false;
        wrap_span(translation, argument,
                  str_format(translation->arena, row->action == ACTION_CAST ? "(%.*s)(" : "%.*s(",
                             STR_ARG(row->text)),
                  str(")"), rule);
        return true;
    case ACTION_REPLACE:
        if (argument.first)
            replace_span(translation, argument, row->text, rule);
        return argument.first != 0;
    case ACTION_INSERT:
    case ACTION_TEMPLATE:
        insert_argument(call, row->position, row->text, rule);
        return true;
    case ACTION_DROP:
        drop_argument(call, row->position);
        return true;
    case ACTION_LOOKUP:
        check_symbol(call, row, argument);
        return false;
    default:
        return true;
    }
}

static bool count_fits(const Call *call, const CallRow *row) {
    if (row->argument_count == ANY_ARGUMENT_COUNT)
        return true;
    FOR_EACH (const Span, argument, call->arguments)
        if (token_in(call->translation->source, argument->last, "__VA_ARGS__ ..."))
            return false;
    return row->argument_count == call->arguments->count;
}

static void apply_rows(const Call *call, bool to_template) {
    Translation *translation = call->translation;
    RowFilter filter = view_filter(translation->view, call->name);
    for (const CallRow *row = call->word->calls; row; row = row->next) {
        if ((row->action == ACTION_TEMPLATE) != to_template || !row_applies(&row->terms, &filter) ||
            !count_fits(call, row) || !tests_hold(call, row) || !act(call, row))
            continue;
        need_compat(translation, row->terms.compat, call->name);
        advise(translation, call->name, row->terms.advice, call->word->text);
        FOR_EACH (const CallTest, test, &row->tests)
            if (test->relation == '=' && !test->negated && row->action == ACTION_RENAME)
                mark_span(translation, argument_at(call, test->position), MARK_QUIET);
    }
}

void calls_apply(Translation *translation, const Word *word, At name, const Spans *arguments, At close) {
    apply_rows(&(Call){translation, word, name, arguments, close}, false);
}

static void translate_call(Translation *translation, const Word *word, At name) {
    const Source *source = translation->source;
    At close = angle_close(source, token_next(source, name));
    Spans arguments = split_list(translation->arena, source, token_next(source, name), close);
    if (close)
        apply_rows(&(Call){translation, word, name, &arguments, close}, true);
    At open = call_parenthesis(source, name);
    if (!open)
        return;
    arguments = split_list(translation->arena, source, open, token(source, open)->partner);
    calls_apply(translation, word, name, &arguments, token(source, open)->partner);
}

/* A name that only a warning's row knows is a method of some library's class, unless the project has one. */
static bool is_library_method(Translation *translation, At at) {
    const Word *word = token(translation->source, at)->word;
    return !word->rows && word->calls && word->calls->action == ACTION_WARN &&
           !view_declares_member(translation->view, word->text);
}

void rule_calls(Translation *translation) {
    const Source *source = translation->source;
    FOR_EACH (const At, at, &translation->words) {
        const Word *word = token(source, *at)->word;
        const Word *qualified = word->in_scope ? usings_qualified_word(translation->view, *at) : NULL;
        Declaration declaration;
        if (qualified && qualified->calls)
            word = qualified;
        if (word->calls && translation->marks[*at] != MARK_DONE &&
            !declaration_at(source, *at, &declaration) &&
            (word->calls->terms.from_user || is_cuda_name(translation, *at) ||
             is_library_method(translation, *at)))
            translate_call(translation, word, *at);
    }
}

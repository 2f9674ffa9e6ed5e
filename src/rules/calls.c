/* Calls, and uses of templates, that HIP wants in another shape. The rows say how. */
#include "facts/file_names.h"
#include "facts/usings.h"
#include "rules/translation.h"
#include "syntax/evaluate.h"
#include "syntax/expressions.h"

typedef struct {
    Translation *translation;
    const Word *word;
    At name;
    const Spans *arguments;
    /* 0 if a macro supplies the list. */
    At close;
    /* If a macro supplies arguments: how many its uses have, and how many of the first stand for one each. */
    bool is_indirect;
    Facts counts;
    size_t plain_count;
    /* If a macro pastes the name together, where another name for it goes; else NULL. */
    Str *pasted;
} Call;

static Span argument_at(const Call *call, size_t position) {
    return position >= 1 && position <= call->arguments->count ? call->arguments->items[position - 1]
                                                               : (Span){0, 0};
}

/* What a member function is called on, unless it has been wrapped. */
static Span object_of(const Call *call, Str wrapper) {
    const Source *source = call->translation->source;
    At access = token_previous(source, call->name);
    At first = is_member_access(source, access) ? postfix_start(source, token_previous(source, access)) : 0;
    return first && !str_equal(token_text(source, first), wrapper)
               ? (Span){first, token_previous(source, access)}
               : (Span){0, 0};
}

static bool is_name(const Source *source, Span span, Str name) {
    return span.first && qualified_start(source, span.last) == span.first &&
           str_equal(token_text(source, span.last), name);
}

static bool passes(const Fact *argument, const CallTest *test) {
    Str type = test->operand;
    if (test->relation == ':')
        return fact_has_type(argument,
                             str_from(type, str_starts(type, str("const ")) ? strlen("const ") : 0));
    return argument->is_known &&
           COMPARE(argument->number, number_value(test->operand).number) == (test->relation == '>' ? 1 : -1);
}

/* In a macro or a template, it is enough that the test holds for one use. */
static bool test_holds(const Call *call, const CallTest *test) {
    const Source *source = call->translation->source;
    Span argument = argument_at(call, test->position);
    if (test->relation == '=')
        return argument.first && is_name(source, argument, test->operand) != test->negated;
    Facts arguments = view_facts(call->translation->view, FACT_ARGUMENT, call->name);
    bool is_seen = false;
    FOR_EACH (const Fact, fact, &arguments) {
        if (fact->position == test->position && passes(fact, test) != test->negated)
            return true;
        is_seen |= fact->position == test->position;
    }
    Value literal = number_value(span_text(source, argument));
    return !is_seen && argument.first &&
           passes(&(Fact){.is_known = literal.known, .number = literal.number}, test) != test->negated;
}

static bool tests_hold(const Call *call, const CallRow *row) {
    FOR_EACH (const CallTest, test, &row->tests)
        if (!test_holds(call, test))
            return false;
    return true;
}

static bool has_constant_pointer(Str type) {
    size_t star = str_find_byte(type, '*');
    return star != NOT_FOUND && str_find(str_from(type, star), str("const")) != NOT_FOUND;
}

/* A macro may have uses that the parse did not see. */
static bool converts_by_itself(const Call *call, const CallRow *row) {
    Facts arguments = view_facts(call->translation->view, FACT_ARGUMENT, call->name);
    bool takes_const = str_starts(row->text, str("const "));
    bool is_seen = false;
    FOR_EACH (const Fact, argument, &arguments) {
        bool is_const = str_starts(argument->detail, str("const "));
        if (argument->position != row->position)
            continue;
        /* An array's type does not show whether its elements are const. */
        if (!passes(argument, &(CallTest){':', .operand = row->text}) ||
            str_ends(argument->detail, str("*[]")) ||
            (has_constant_pointer(argument->detail) && !has_constant_pointer(row->text)) ||
            (is_const != takes_const && (is_const || str_count_byte(row->text, '*') > 1)))
            return false;
        is_seen = true;
    }
    return is_seen && (call->is_indirect || !token(call->translation->source, call->name)->directive);
}

/* Only the outermost pointer gains a const by itself. */
static bool converts_to(Arena *arena, Str type, Str wanted) {
    type = str_replace(arena, type, str(" "), str(""));
    wanted = str_replace(arena, wanted, str(" "), str(""));
    return str_equal(type, wanted) || (str_is(type, "void*") && str_is(wanted, "constvoid*"));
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
    bool is_cast =
        close && close < argument.last && converts_to(translation->arena, span_text(source, type), row->text);
    return !is_cast && !token_in(source, argument.first, "NULL nullptr") && !converts_by_itself(call, row);
}

static void insert_argument(const Call *call, size_t position, Str text, Rule rule) {
    Translation *translation = call->translation;
    Span next =
        call->is_indirect && position > call->plain_count ? (Span){0, 0} : argument_at(call, position);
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
    Span argument = row->action == ACTION_WRAP && row->position == 0 ? object_of(call, row->text)
                                                                     : argument_at(call, row->position);
    Rule rule = row->terms.needs_warp32 ? RULE_LANES : RULE_CALL;
    switch (row->action) {
    case ACTION_RENAME:
        if (translation->marks[call->name] == MARK_DONE)
            return false;
        if (call->pasted)
            *call->pasted = row->text;
        else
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

static size_t fitting_uses(const Call *call, const CallRow *row) {
    size_t uses = 0;
    FOR_EACH (const Fact, count, &call->counts)
        uses += row->argument_count == ANY_ARGUMENT_COUNT || row->argument_count == (size_t)count->number;
    return uses;
}

static bool count_fits(const Call *call, const CallRow *row) {
    if (row->argument_count == ANY_ARGUMENT_COUNT)
        return true;
    return call->is_indirect ? fitting_uses(call, row) > 0 : row->argument_count == call->arguments->count;
}

static bool row_fits(const Call *call, const CallRow *row, bool to_template) {
    RowFilter filter = view_filter(call->translation->view, call->name);
    return (row->action == ACTION_TEMPLATE) == to_template && row_applies(&row->terms, &filter) &&
           count_fits(call, row) && tests_hold(call, row);
}

/* Does one edit of a macro serve all of its uses? */
static bool serves_all_uses(const Call *call, const CallRow *row) {
    if (row->action == ACTION_WARN || row->action == ACTION_LOOKUP ||
        (row->action == ACTION_RENAME && row->terms.compat))
        return true;
    if (row->action == ACTION_CAST && converts_by_itself(call, row))
        return true;
    bool appends = row->action == ACTION_INSERT && row->position > row->argument_count;
    return fitting_uses(call, row) == call->counts.count &&
           (row->action == ACTION_RENAME || (call->close && (appends || row->position <= call->plain_count)));
}

/* Returns whether C++ now takes the call in CUDA's shape. */
static bool supply_overloads(const Call *call) {
    Translation *translation = call->translation;
    const Compat *compat = has_trait(translation, call->name, TRAIT_OVERLOADED)
                               ? compat_if_allowed(translation, str("overloads"), call->name)
                               : NULL;
    need_compat(translation, compat, call->name);
    return compat || has_trait(translation, call->name, TRAIT_DEFAULTED);
}

/* Returns whether the rows are to be applied in place. */
static bool prepare_indirect(const Call *call) {
    const CallRow *row = call->word->calls;
    while (row && (!row_fits(call, row, false) || serves_all_uses(call, row)))
        row = row->next;
    if (row && !supply_overloads(call))
        advise_by_key(call->translation, call->name, "call-in-macro", call->word->text);
    return !row;
}

/* A source that serves both vendors is spared the edit, unless a C compiler may read it. */
static bool leave_to_overloads(const Call *call, const CallRow *row) {
    if (!call->translation->options->keeps_names)
        return false;
    const File *file = call->translation->view->file;
    bool is_cpp = file->in_host_unit ? name_has_extension(str(file->location), ".cc .cpp .cxx") : file->in_cu;
    bool is_shape =
        row->action == ACTION_RENAME || row->action == ACTION_INSERT ||
        (row->action == ACTION_CAST && needs_conversion(call, row, argument_at(call, row->position)));
    return is_cpp && is_shape && supply_overloads(call);
}

static void apply_rows(const Call *call, bool to_template) {
    Translation *translation = call->translation;
    for (const CallRow *row = call->word->calls; row; row = row->next) {
        if (!row_fits(call, row, to_template) || leave_to_overloads(call, row) || !act(call, row))
            continue;
        need_compat(translation, row->terms.compat, call->name);
        advise(translation, call->name, row->terms.advice, call->word->text);
        FOR_EACH (const CallTest, test, &row->tests)
            if (test->relation == '=' && !test->negated && row->action == ACTION_RENAME)
                mark_span(translation, argument_at(call, test->position), MARK_QUIET);
    }
}

void calls_apply(Translation *translation, const Word *word, At name, const Spans *arguments, At close) {
    const Source *source = translation->source;
    Call call = {
        translation, word, name, arguments, close, !close, view_facts(translation->view, FACT_CALL, name),
        0,           NULL};
    while (call.plain_count < arguments->count &&
           !token_in(source, arguments->items[call.plain_count].last, "__VA_ARGS__ ..."))
        call.plain_count++;
    call.is_indirect |= call.plain_count < arguments->count;
    FOR_EACH (const Fact, count, &call.counts)
        call.is_indirect |= (size_t)count->number != arguments->count;
    if ((close || call.counts.count) && (!call.is_indirect || prepare_indirect(&call)))
        apply_rows(&call, false);
}

void calls_apply_pasted(Translation *translation, const Word *word, At name, Str *hip) {
    const Source *source = translation->source;
    At open = call_parenthesis(source, name);
    At close = token(source, open)->partner;
    Spans arguments = close ? split_list(translation->arena, source, open, close) : (Spans){0};
    if (close)
        apply_rows(&(Call){translation, word, name, &arguments, close, .pasted = hip}, false);
}

static void translate_call(Translation *translation, const Word *word, At name) {
    const Source *source = translation->source;
    At close = angle_close(source, token_next(source, name));
    Spans arguments = split_list(translation->arena, source, token_next(source, name), close);
    /* A cast stands in for CUDA's template. */
    if (close && word->calls->action == ACTION_CAST && !word->calls->terms.from_user &&
        call_parenthesis(source, name))
        replace_span(translation, (Span){token_next(source, name), close}, str(""), RULE_CALL);
    else if (close)
        apply_rows(&(Call){translation, word, name, &arguments, .close = close}, true);
    At open = call_parenthesis(source, name);
    arguments =
        open ? split_list(translation->arena, source, open, token(source, open)->partner) : (Spans){0};
    calls_apply(translation, word, name, &arguments, token(source, open)->partner);
}

/* A name that only such rows know is a method of some library's class, unless the project has one. */
static bool is_library_method(Translation *translation, At at) {
    const Word *word = token(translation->source, at)->word;
    return !word->rows && word->calls &&
           (word->calls->action == ACTION_WARN || word->calls->action == ACTION_WRAP) &&
           word->calls->position == 0 && !view_declares_member(translation->view, word->text);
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

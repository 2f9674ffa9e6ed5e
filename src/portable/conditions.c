/* A test of CUDA's macros gains one of HIP's. Defining CUDA's own for AMD would mislead other people's
 * headers. */
#include "portable/sites.h"
#include "syntax/evaluate.h"

/* What reads a source in a build for AMD: a host compiler, and the two passes of the HIP compiler. */
enum { HOST_COMPILER, HOST_PASS, DEVICE_PASS, READER_COUNT };

/* Each is defined for its own reader and for those after it. */
static const char *const MACROS[READER_COUNT] = {AMD_MACRO, "__HIPCC__", "__HIP_DEVICE_COMPILE__"};

typedef struct {
    View *view;
    const Directive *directive;
    Edits *edits;
    int reader;
    bool is_translated;
} Condition;

static const MacroRow *macro_at(const Condition *condition, At at) {
    const Word *word = token(condition->view->source, at)->word;
    return word ? word->macro : NULL;
}

static int64_t number_of(const Condition *condition, const MacroRow *macro) {
    const BranchFacts *group = &condition->view->branches[condition->directive->branch];
    return group->cap && group->capped == macro ? group->cap : macro->value;
}

static Value name_value(void *context, At name, bool presence) {
    const Condition *condition = context;
    const MacroRow *macro = macro_at(condition, name);
    if (!macro || macro->role < ROLE_COMPILER || !macro->presence.length ||
        (macro->role == ROLE_COMPILER && !str_is(macro->presence, MACROS[HOST_PASS])))
        return UNKNOWN_VALUE;
    int first_reader = macro->role == ROLE_ARCH       ? DEVICE_PASS
                       : macro->role == ROLE_COMPILER ? HOST_PASS
                                                      : HOST_COMPILER;
    if (!condition->is_translated || condition->reader < first_reader)
        return known_value(0);
    if (presence)
        return macro->role == ROLE_VERSION ? UNKNOWN_VALUE : known_value(1);
    return known_value(macro->role == ROLE_COMPILER ? 1 : number_of(condition, macro));
}

static void replace(const Condition *condition, Span span, Str text) {
    const Source *source = condition->view->source;
    edits_add(condition->view->arena, condition->edits,
              (Edit){token(source, span.first)->offset, token_end(source, span.last), text, RULE_CONDITIONAL,
                     .side = SIDE_BETWEEN});
}

/* Makes the tokens' test come out as `outcome` wherever the macro is defined. */
static void add_test(const Condition *condition, Span span, bool outcome, Str macro) {
    const Source *source = condition->view->source;
    Arena *arena = condition->view->arena;
    At keyword = condition->directive->hash + 1;
    bool is_whole = span.first == condition->directive->operand && span.last == condition->directive->last;
    Str test = span_text(source, span);
    if (!token_in(source, keyword, "if elif")) {
        bool negates = str_ends(token_text(source, keyword), str("ndef"));
        test = str_format(arena, "%sdefined(%.*s)", negates ? "!" : "", STR_ARG(test));
        replace(condition, (Span){keyword, keyword},
                str(condition->directive->kind == DIRECTIVE_IF ? "if" : "elif"));
    } else if (str_find(test, str(outcome ? "&&" : "||")) != NOT_FOUND ||
               str_find_byte(test, '?') != NOT_FOUND) {
        test = str_format(arena, "(%.*s)", STR_ARG(test));
    }
    replace(condition, span,
            str_format(arena, "%s%.*s %sdefined(%.*s)%s", is_whole ? "" : "(", STR_ARG(test),
                       outcome ? "|| " : "&& !", STR_ARG(macro), is_whole ? "" : ")"));
}

/* Where the tokens have a known value for each reader, at most one more test mends them. */
static bool settle(Condition *condition, Span span) {
    const Source *source = condition->view->source;
    bool is_whole = span.first == condition->directive->operand && span.last == condition->directive->last;
    bool outcomes[2][READER_COUNT];
    for (int i = 0; i < 2 * READER_COUNT; i++) {
        condition->is_translated = i / READER_COUNT;
        condition->reader = i % READER_COUNT;
        Value value = is_whole ? evaluate_condition(source, condition->directive, name_value, condition)
                               : evaluate(source, span, name_value, condition);
        if (!value.known)
            return false;
        outcomes[condition->is_translated][condition->reader] = value.number != 0;
    }
    int first = 0;
    while (first < READER_COUNT && outcomes[false][first] == outcomes[true][first])
        first++;
    for (int reader = first; reader < READER_COUNT; reader++)
        if (outcomes[true][reader] != outcomes[true][first])
            return false;
    if (first < READER_COUNT)
        add_test(condition, span, outcomes[true][first], str(MACROS[first]));
    return true;
}

static void rewrite_presence(Condition *condition, At name, Str translated) {
    const Source *source = condition->view->source;
    bool is_enclosed = is_punctuator(source, name - 1, '(');
    bool has_operator = token_is(source, name - 1 - is_enclosed, "defined");
    Span span = has_operator ? (Span){name - 1 - is_enclosed, name + is_enclosed} : (Span){name, name};
    bool negates = !has_operator && str_ends(token_text(source, name - 1), str("ndef"));
    /* Such code takes clang for a compiler of CUDA, which the HIP compiler is not. */
    bool is_clang = token_is(source, name, "__clang__");
    for (At at = condition->directive->operand; at <= condition->directive->last; at++)
        if (str_equal(token_text(source, at), translated))
            return;
    add_test(condition, span, is_clang == negates, is_clang ? str("__HIP__") : translated);
}

/* comparison: NAME operator NUMBER, with nothing around it that binds more tightly */
static void rewrite_value(Condition *condition, At name, Str translated) {
    const Source *source = condition->view->source;
    const Directive *directive = condition->directive;
    Arena *arena = condition->view->arena;
    const MacroRow *macro = macro_at(condition, name);
    Span comparison = {name, name + 2};
    if (comparison.last <= directive->last && token_in(source, name + 1, "< <= > >= == !=") &&
        (name == directive->operand || token_in(source, name - 1, "( && ||")) &&
        (comparison.last == directive->last || token_in(source, name + 3, ") && ||")) &&
        settle(condition, comparison))
        return;
    Str old = token_text(source, name);
    replace(
        condition, (Span){name, name},
        macro && macro->role > ROLE_COMPILER
            ? str_format(arena, "(%.*s + %lld * defined(%s))", STR_ARG(old),
                         (long long)number_of(condition, macro),
                         MACROS[macro->role == ROLE_ARCH ? DEVICE_PASS : HOST_COMPILER])
            : str_format(arena, "(defined(" AMD_MACRO ") ? %.*s : %.*s)", STR_ARG(translated), STR_ARG(old)));
}

void rewrite_condition(View *view, const Sites *sites, Edits *edits) {
    Condition condition = {view, token_directive(view->source, sites->items->span.first), .edits = edits};
    if (settle(&condition, (Span){condition.directive->operand, condition.directive->last}))
        return;
    FOR_EACH (const Site, site, sites)
        if (site->kind == SITE_CONDITION)
            (is_presence_test(view->source, site->span.first) ? rewrite_presence : rewrite_value)(
                &condition, site->span.first, site->edit->text);
}

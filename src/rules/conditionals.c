/* The macros that tell the compiler, the architecture and CUDA's version. Left alone they would read as 0,
 * and the code would change branch without a word. */
#include "rules/translation.h"
#include "syntax/evaluate.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

/* Every GPU that is still in use passes a test for an older architecture. A toolkit's major version counts in
 * thousands. */
enum { OLDEST_TELLING_ARCH = 700, VERSION_STEP = 1000 };

static bool is_condition(const Directive *directive) {
    return directive->kind == DIRECTIVE_IF || directive->kind == DIRECTIVE_ELSE;
}

/* "#if __CUDA_ARCH__" and "__CUDA_ARCH__ > 0" only ask whether it is there. */
static bool compares_with_number(const Source *source, At at) {
    At before = token_previous(source, at);
    At after = token_next(source, at);
    if (token_in(source, after, "> == !=") && token_is(source, token_next(source, after), "0"))
        return false;
    if (token_in(source, before, "< > <= >= == !=") || token_in(source, after, "< > <= >= == != * / %"))
        return true;
    if (is_punctuator(source, before, '(') && is_punctuator(source, after, ')'))
        return token_in(source, token_next(source, after), "< > <= >= == != * / %");
    return token(source, at)->directive && token_in(source, after, "+ - ,");
}

static Str value_text(Translation *translation, const MacroRow *macro, const BranchFacts *group) {
    if (!group || !group->cap || group->capped != macro)
        return macro->value_name;
    return str_format(translation->arena, "CHIPIFY_AT_%s(%.*s, %lld)",
                      group->cap < macro->value ? "MOST" : "LEAST", STR_ARG(macro->value_name),
                      (long long)group->cap);
}

/* The number that the macro is compared with, if that follows it; else 0. */
static int64_t compared_number(const Source *source, At at) {
    At sign = token_next(source, at + is_punctuator(source, token_next(source, at), ')'));
    return token_in(source, sign, "< <= == != >= >")
               ? number_value(token_text(source, token_next(source, sign))).number
               : 0;
}

static bool holds_only_hints(const Translation *translation, Span code) {
    for (At at = code.first; at <= code.last; at++) {
        bool is_string = token(translation->source, at)->kind == TOKEN_STRING;
        Str text = is_string ? literal_content(translation->source, at) : token_text(translation->source, at);
        if ((is_string || is_word(translation->source, at)) &&
            !str_in(str_trim(str_cut(&text, '.')), translation->tables->traits[TRAIT_HINT]))
            return false;
    }
    return true;
}

/* A function has code for newer GPUs and none for older ones, and no host code asks which GPU there is. Where
 * the test passes, that matters only if the function has nothing else. */
static bool may_leave_gap(const Translation *translation, At at, const MacroRow *macro) {
    const Source *source = translation->source;
    const Directive *condition = token_directive(source, at);
    const Branch *arm = &source->branches.items[condition->branch];
    At first =
        condition->kind == DIRECTIVE_IF && !arm->next_arm ? branch_span(source, condition->branch).first : 0;
    At body = first ? function_around(source, first) : 0;
    int64_t number = compared_number(source, at);
    bool is_all = body && condition->hash == body + 1 && arm->closing &&
                  source->directives.items[arm->closing].last + 1 == token(source, body)->partner;
    return body && token_in(source, token_next(source, at), "> >= ==") && !token(source, first)->directive &&
           (number > macro->value || (is_all && number >= OLDEST_TELLING_ARCH)) &&
           !translation->view->project->reads_capability &&
           !holds_only_hints(translation, branch_span(source, condition->branch));
}

static bool calls_library(const Translation *translation, Span arm) {
    for (At at = arm.first; at && at <= arm.last && at < arm.first + WALK_LIMIT; at++) {
        const NameRow *row = row_at(translation, at);
        if (row && row->kind == KIND_FUNCTION && str_starts(row->cuda, str("cu")))
            return true;
    }
    return false;
}

/* An old toolkit's way serves as well as a new one's. A person has to decide only where the version stops the
 * build, or where it picks a recent toolkit's calls of a library over older ones, as ROCm's may support only
 * those. */
static bool needs_decision(const Translation *translation, At at, const MacroRow *macro) {
    const Source *source = translation->source;
    const Directive *condition = token_directive(source, at);
    bool is_recent = compared_number(source, at) > macro->value / VERSION_STEP * VERSION_STEP &&
                     compared_number(source, at) <= macro->value;
    enum { ARMS_READ = 16 };
    size_t calling_arms = 0, arms = 0;
    for (uint32_t arm = is_condition(condition) ? source->branches.items[condition->branch].first_arm : 0;
         arm && arms < ARMS_READ; arm = source->branches.items[arm].next_arm, arms++) {
        calling_arms += calls_library(translation, branch_span(source, arm));
        if (branch_stops_build(source, arm) && translation->view->branches[arm].live &&
            compared_number(source, at) > macro->value)
            return true;
    }
    return is_recent && macro->value > VERSION_STEP && calling_arms > 1;
}

static const char *advice_key(const Translation *translation, At at, const MacroRow *macro, bool is_capped) {
    if (is_capped)
        return macro->role == ROLE_ARCH ? "capped-arch" : "capped-version";
    if (macro->role == ROLE_ARCH && may_leave_gap(translation, at, macro))
        return "skipped-arch";
    return needs_decision(translation, at, macro)
               ? macro->role == ROLE_ARCH ? "deciding-arch" : "deciding-version"
               : NULL;
}

static void translate_value(Translation *translation, At at, const MacroRow *macro,
                            const BranchFacts *group) {
    RowFilter filter = view_filter(translation->view, at);
    bool compares = compares_with_number(translation->source, at);
    if (!macro->value_name.length || !row_applies(&macro->terms, &filter)) {
        advise_by_key(translation, at, macro->role == ROLE_ARCH ? "undefined-arch" : "undefined-version",
                      macro->name);
        return;
    }
    bool is_capped = group && group->cap && group->capped == macro;
    const char *key = advice_key(translation, at, macro, is_capped);
    Advice advice = *(key ? tables_advice(translation->tables, str(key)) : macro->terms.advice);
    Str number = str_format(translation->arena, "%lld", (long long)(is_capped ? group->cap : macro->value));
    advice.message = str_replace(translation->arena, advice.message, str("{value}"), number);
    advice.level = compares ? advice.level : LEVEL_NOTE;
    advise(translation, at, &advice, macro->name);
    need_compat(translation, macro->terms.compat, at);
    replace_token(translation, at, value_text(translation, macro, group), RULE_CONDITIONAL);
}

static void translate_macro(Translation *translation, At at, const MacroRow *macro) {
    const Source *source = translation->source;
    const View *view = translation->view;
    const Directive *directive = token_directive(source, at);
    const BranchFacts *group = is_condition(directive) ? &view->branches[directive->branch] : NULL;
    if ((group && group->knows_hip) || view_is_amd_only(view, at) ||
        (macro->role == ROLE_VERSION && !is_cuda_name(translation, at)))
        return;
    if (macro->role != ROLE_COMPILER && !is_presence_test(source, at))
        translate_value(translation, at, macro, group);
    else if (macro->presence.length &&
             (view->project->filter.compat || !group || !condition_uses_value(source, directive)))
        replace_token(translation, at, macro->presence, RULE_CONDITIONAL);
    else if (!macro->presence.length)
        advise_by_key(translation, at, "undefined-version", macro->name);
}

static bool is_asked_about_clang(const Source *source, uint32_t arm) {
    for (int steps = 0; arm && steps < WALK_LIMIT; arm = source->branches.items[arm].parent, steps++)
        for (uint32_t each = source->branches.items[arm].first_arm; each && each <= arm && steps < WALK_LIMIT;
             each = source->branches.items[each].next_arm, steps++) {
            const Directive *condition = branch_condition(source, each);
            if (span_has(source, (Span){condition->hash, condition->last}, "__clang__"))
                return true;
        }
    return false;
}

static bool refuses_clang(const Source *source, const Directive *condition) {
    return token_is(source, only_name_tested(source, condition), "__clang__");
}

/* clang calls itself GCC 4.2. */
static bool refuses_old_gcc(const Source *source, const Directive *condition, Span test) {
    return span_has(source, test, "__GNUC__") &&
           (span_has(source, test, "<") || span_has(source, test, "<=")) &&
           !is_asked_about_clang(source, condition->branch);
}

/* An #error that is meant for nvcc's host compiler would stop the HIP compiler. */
static void pass_compiler_guard(Translation *translation, const Directive *condition) {
    const Source *source = translation->source;
    Span test = {condition->hash + 2, condition->last};
    if (!is_condition(condition) || !branch_stops_build(source, condition->branch))
        return;
    if (refuses_clang(source, condition))
        replace_span(translation, (Span){condition->hash + 1, condition->last},
                     str_format(translation->arena, "%s defined(__clang__) && !defined(__HIP__)",
                                condition->kind == DIRECTIVE_IF ? "if" : "elif"),
                     RULE_CONDITIONAL);
    else if (refuses_old_gcc(source, condition, test))
        wrap_span(translation, test, str("!defined(__clang__) && ("), str(")"), RULE_CONDITIONAL);
}

void rule_conditionals(Translation *translation) {
    for (size_t i = 1; translation->view->file->in_cu && i < translation->source->directives.count; i++)
        pass_compiler_guard(translation, &translation->source->directives.items[i]);
    for (At at = 1; at < translation->source->tokens.count; at++)
        if (token(translation->source, at)->directive && condition_means_nvcc(translation->source, at) &&
            !view_is_amd_only(translation->view, at) &&
            !translation->view->branches[token_directive(translation->source, at)->branch].knows_hip)
            replace_token(translation, at, str(CLANG_FOR_CUDA), RULE_CONDITIONAL);
    FOR_EACH (const At, at, &translation->words) {
        const MacroRow *macro = token(translation->source, *at)->word->macro;
        const NameRow *row = row_at(translation, *at);
        if (!macro || translation->marks[*at] == MARK_DONE || macro->role < ROLE_COMPILER ||
            (row && row->terms.from_user))
            continue;
        translate_macro(translation, *at, macro);
        mark_span(translation, (Span){*at, *at}, MARK_DONE);
    }
}

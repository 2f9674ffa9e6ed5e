/* The macros that tell the compiler, the architecture and CUDA's version. Left alone they would read as 0,
 * and the code would change branch without a word. */
#include "rules/translation.h"
#include "syntax/evaluate.h"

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
    return str_format(translation->arena, "CHIPIFY_AT_MOST(%.*s, %lld)", STR_ARG(macro->value_name),
                      (long long)group->cap);
}

/* A function has code for newer GPUs and none for older ones, and no host code asks which GPU there is. */
static bool may_leave_gap(const Translation *translation, At at) {
    const Source *source = translation->source;
    const Directive *condition = token_directive(source, at);
    At first = condition->kind == DIRECTIVE_IF && !source->branches.items[condition->branch].next_arm
                   ? branch_span(source, condition->branch).first
                   : 0;
    return first && token_in(source, token_next(source, at), "> >= ==") && !token(source, first)->directive &&
           function_around(source, first) && !translation->view->project->reads_capability;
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
    Advice advice =
        *(is_capped ? tables_advice(translation->tables,
                                    str(macro->role == ROLE_ARCH ? "capped-arch" : "capped-version"))
          : macro->role == ROLE_ARCH && may_leave_gap(translation, at)
              ? tables_advice(translation->tables, str("skipped-arch"))
              : macro->terms.advice);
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

void rule_conditionals(Translation *translation) {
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

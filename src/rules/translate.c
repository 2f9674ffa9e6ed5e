#include "rules/translate.h"

#include "rules/remarks.h"

/* A rule that knows more of a token comes before one that knows less. PTX and a repeated statement take in
 * earlier edits, and the includes are added when all needs are known. */
static void (*const RULES[])(Translation *) = {
    rule_includes,
    rule_conditionals,
    rule_launches,
    rule_pastes,
    rule_merged_names,
    rule_missing_statuses,
    rule_ignored_statuses,
    rule_hardware_faults,
    rule_kernels,
    rule_fields,
    rule_vector_types,
    rule_calls,
    rule_redeclarations,
    rule_dialect,
    rule_findings,
    rule_names,
    rule_fallbacks,
    rule_strings,
    rule_ptx,
    rule_lane_counts,
    rule_order,
    rule_finding_warnings,
    rule_added_includes,
};

static void (*const RENAMING_RULES[])(Translation *) = {rule_includes, rule_renames_only};

static void find_words(Translation *translation) {
    const Source *source = translation->source;
    for (At at = 1; at < source->tokens.count; at++) {
        DirectiveKind directive = token_directive(source, at)->kind;
        bool is_prose = directive == DIRECTIVE_MESSAGE || directive == DIRECTIVE_ENDIF;
        if (is_prose || (translation->fences.count && is_fenced(translation, token(source, at)->offset)))
            translation->marks[at] = MARK_DONE;
        else if (token(source, at)->word)
            PUSH(translation->arena, &translation->words, at);
    }
}

Translated translate(View *view, const RuleOptions *options) {
    Translation translation = {
        .arena = view->arena,
        .view = view,
        .source = view->source,
        .tables = view->project->tables,
        .options = options,
        .marks = NEW_ARRAY(view->arena, uint8_t, view->source->tokens.count),
    };
    bool renames_only = options->profile && options->profile->renames_only;
    if (renames_only)
        view->branches = branches_assess(view->arena, view->project, view->file, view->source, NULL);
    else
        view_open(view);
    remarks_find_fences(&translation);
    find_words(&translation);
    rule_profile(&translation);
    for (size_t i = 0; i < (renames_only ? COUNT_OF(RENAMING_RULES) : COUNT_OF(RULES)); i++)
        (renames_only ? RENAMING_RULES : RULES)[i](&translation);
    rule_profile_warnings(&translation);
    if (options->is_lone_file)
        rule_lone_file(&translation);
    return translation_finish(&translation);
}

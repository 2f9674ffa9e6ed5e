/* Two CUDA names that become one in HIP: case labels that repeat, and the driver's types, which HIP's runtime
 * has. */
#include "rules/translation.h"
#include "syntax/expressions.h"

/* Are they in different arms of one #if? */
static bool are_exclusive(const Source *source, At left_token, At right_token) {
    const Branch *branches = source->branches.items;
    uint32_t left = token_branch(source, left_token);
    uint32_t right = token_branch(source, right_token);
    uint32_t shared = branch_around(source, left, right);
    if (left == shared || right == shared)
        return false;
    while (branches[left].parent != shared)
        left = branches[left].parent;
    while (branches[right].parent != shared)
        right = branches[right].parent;
    return branches[left].first_arm == branches[right].first_arm;
}

typedef struct {
    At at;
    Str in_cuda;
} Earlier;

/* Returns the earlier token that has the same key in HIP but was different in CUDA, or 0. */
static At find_clash(Translation *translation, Map *seen, Str key, At at, Str in_cuda) {
    void **slot = map_slot(translation->arena, seen, key);
    const Earlier *earlier = *slot;
    if (earlier && !str_equal(earlier->in_cuda, in_cuda) &&
        !are_exclusive(translation->source, earlier->at, at))
        return earlier->at;
    *slot = NEW(translation->arena, Earlier);
    *(Earlier *)*slot = (Earlier){at, in_cuda};
    return 0;
}

/* The one statement after a label and any more labels, if it is a return. */
static Span returned_after(const Source *source, At label) {
    At first = token_next(source, token_next(source, label));
    for (int steps = 0; steps < WALK_LIMIT && token_is(source, first, "case"); steps++)
        first = token_next(source, token_next(source, token_next(source, first)));
    return token_is(source, first, "return") ? (Span){first, statement_end(source, first)} : (Span){0, 0};
}

static bool shares_statements(const Source *source, At earlier, At label) {
    At at = earlier;
    for (int steps = 0; steps < WALK_LIMIT && at && at < label &&
                        token_is(source, token_next(source, token_next(source, at)), "case");
         steps++)
        at = token_next(source, token_next(source, token_next(source, at)));
    return at == label;
}

/* Nothing is lost if both labels lead to the same code, or only to the name of the status. */
static bool is_redundant(const Source *source, At earlier, At label) {
    Span first = returned_after(source, earlier);
    Span second = returned_after(source, label);
    bool only_names = first.last == first.first + 2 && second.last == second.first + 2 &&
                      token(source, first.first + 1)->kind == TOKEN_STRING &&
                      str_equal(literal_content(source, second.first + 1), token_text(source, label));
    return shares_statements(source, earlier, label) ||
           (first.last && second.last &&
            (only_names || str_equal(span_text(source, first), span_text(source, second))));
}

static void check_label(Translation *translation, Map *seen, At label, const NameRow *row) {
    const Source *source = translation->source;
    Str value = row->same_value.length ? row->same_value : row->hip;
    At earlier =
        find_clash(translation, seen,
                   str_format(translation->arena, "%u %.*s", token(source, label)->parent, STR_ARG(value)),
                   label, row->cuda);
    if (!earlier)
        return;
    /* The earlier label must be compiled wherever this one is. */
    uint32_t branch = token_branch(source, earlier);
    if (label + 1 == token_next(source, label) &&
        branch_around(source, branch, token_branch(source, label)) == branch &&
        is_redundant(source, earlier, label)) {
        advise_by_key(translation, label, "dropped-case", value);
        replace_span(translation, (Span){token_previous(source, label), label + 1},
                     str_format(translation->arena, "/* case %.*s: */", STR_ARG(row->cuda)), RULE_TYPE);
    } else {
        advise_by_key(translation, label, "duplicate-case", value);
    }
}

/* A stand-in for a type of the driver's is harmless to nvcc, whose own header lacks it. The HIP compiler's
 * has it. */
static void hide_stand_ins(Translation *translation) {
    const Source *source = translation->source;
    const View *view = translation->view;
    FOR_EACH (const Declared, declared, &view->file->declared) {
        At name = token_at_offset(source, declared->offset);
        const NameRow *row = declared->what == DECLARES_ALIAS && declared->claim == CLAIM_NONE &&
                                     declared->live && !declared->is_copy && name
                                 ? row_at(translation, name)
                                 : NULL;
        if (row && row->target == TARGET_RENAMED && view->file->in_cu &&
            str_is(row->library->name, "driver") && !token(source, name)->directive &&
            !view_is_amd_only(view, name) && is_punctuator(source, statement_end(source, name), ';'))
            hide_span(translation, (Span){statement_start(source, name), statement_end(source, name)},
                      "__HIPCC__");
    }
}

void rule_merged_names(Translation *translation) {
    const Source *source = translation->source;
    Map seen = {0};
    hide_stand_ins(translation);
    FOR_EACH (const At, at, &translation->words) {
        const NameRow *row = row_at(translation, *at);
        if (!row || row->target != TARGET_RENAMED || token(source, *at)->directive ||
            !view_is_live(translation->view, *at))
            continue;
        if (token_is(source, token_previous(source, *at), "case") &&
            is_punctuator(source, token_next(source, *at), ':') && is_cuda_name(translation, *at))
            check_label(translation, &seen, *at, row);
    }
}

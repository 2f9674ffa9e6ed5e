/* Execution spaces that a function gets in one of the compiler's two passes alone. */
#include "semantics/spellings.h"
#include "syntax/expressions.h"

enum { MAX_MARK_TOKENS = 4 };

/* The word may come through another macro of the file. */
static bool defines_with(const Source *source, const Directive *definition, const char *word) {
    for (At at = definition->body; at && at <= definition->last; at++) {
        const Directive *inner =
            &source->directives
                 .items[is_word(source, at) ? source_definition(source, token_text(source, at)) : 0];
        bool is_mark =
            inner->body && inner->last - inner->body < MAX_MARK_TOKENS && inner->body == inner->operand + 1;
        if (token_is(source, at, word) ||
            (is_mark && span_has(source, (Span){inner->body, inner->last}, word)))
            return true;
    }
    return false;
}

/* Is it a test of the pass, and not only of the compiler? */
static bool tests_pass(const Source *source, uint32_t first_arm) {
    bool tests = false;
    const Directive *condition = branch_condition(source, first_arm);
    for (At at = condition->operand; at; at = token_next(source, at)) {
        const MacroRow *macro = token(source, at)->word ? token(source, at)->word->macro : NULL;
        bool only_narrows = macro && macro->role == ROLE_COMPILER &&
                            !span_has(source, (Span){condition->operand, condition->last}, "||");
        if (macro && macro->role != ROLE_ARCH && !only_narrows)
            return false;
        tests |= macro && macro->role == ROLE_ARCH;
    }
    return tests;
}

static void mark_for_both_passes(Arena *arena, const Source *source, const Directive *plain, Edits *repairs) {
    uint32_t start = token(source, plain->hash)->offset;
    const char *ending = line_ending_near(source->text, start).data;
    Span head = {plain->hash, plain->body ? plain->body - 1 : plain->last};
    Str body = span_text(source, (Span){plain->body, plain->last});
    add_repair(arena, repairs, start, start,
               str_format(arena, "#ifdef __HIPCC__%s%.*s%s __device__%s%.*s%s#else%s", ending,
                          STR_ARG(span_text(source, head)),
                          defines_with(source, plain, "__host__") ? "" : " __host__", body.length ? " " : "",
                          STR_ARG(body), ending, ending));
    add_repair(arena, repairs, plain->end, plain->end, str_format(arena, "#endif%s", ending));
}

/* nvcc reads kernels only in its device pass, so a macro may give functions their spaces there alone. clang
 * checks every call in both passes. */
static void repair_macros(Arena *arena, const Source *source, const BranchFacts *branches, Edits *repairs) {
    Map marking = {0};
    for (int round = 0; round < 2; round++) {
        FOR_EACH (const Directive, directive, &source->directives) {
            uint32_t first_arm = source->branches.items[directive->branch].first_arm;
            if (directive->kind != DIRECTIVE_DEFINE || !directive->operand || !first_arm ||
                !branches[directive->branch].live || !tests_pass(source, first_arm))
                continue;
            Str key =
                str_format(arena, "%u %.*s", first_arm, STR_ARG(token_text(source, directive->operand)));
            bool is_for_device = defines_with(source, directive, "__device__");
            Str group = str_format(arena, "%u", first_arm);
            if (round == 0 && is_for_device)
                map_add(arena, &marking, key);
            /* Without a mark for the host, in this macro or another, it may be one for variables. */
            if (round == 0 && defines_with(source, directive, "__host__"))
                map_add(arena, &marking, is_for_device ? str_format(arena, "%s both", key.data) : group);
            if (round == 1 && !is_for_device && map_get(&marking, key) &&
                (map_get(&marking, group) || map_get(&marking, str_format(arena, "%s both", key.data))))
                mark_for_both_passes(arena, source, directive, repairs);
        }
    }
}

/*     #ifdef __CUDA_ARCH__
 *     #ifndef MARK
 *     #define MARK __device__
 * is how a library for host and device lets its user choose the mark of its functions. */
static void repair_default_marks(Arena *arena, const Source *source, const BranchFacts *branches,
                                 Edits *repairs) {
    FOR_EACH (const Directive, directive, &source->directives) {
        const Branch *guard = &source->branches.items[directive->branch];
        const Directive *test = &source->directives.items[guard->opening];
        uint32_t outer = source->branches.items[guard->parent].first_arm;
        Str name = token_text(source, directive->operand);
        if (directive->kind != DIRECTIVE_DEFINE || !outer || !branches[directive->branch].live ||
            directive->body != directive->last || !token_is(source, directive->body, "__device__") ||
            !token_is(source, test->hash + 1, "ifndef") ||
            !str_equal(token_text(source, test->operand), name) || !tests_pass(source, outer))
            continue;
        uint32_t start = token(source, branch_condition(source, outer)->hash)->offset;
        const char *ending = line_ending_near(source->text, start).data;
        add_repair(
            arena, repairs, start, start,
            str_format(arena,
                       "#if defined(__HIPCC__) && !defined(%.*s)%s#define %.*s __host__ __device__%s#endif%s",
                       STR_ARG(name), ending, STR_ARG(name), ending, ending));
    }
}

Edits pass_marks_widen(Arena *arena, const Source *source, const Directive *definition) {
    Edits repairs = {0};
    const Branch *arm = &source->branches.items[definition->branch];
    const Branch *other = &source->branches.items[arm->next_arm ? arm->next_arm : arm->first_arm];
    if (!definition->branch || !definition->body || other == arm || !tests_pass(source, arm->first_arm) ||
        !defines_with(source, definition, "__device__") || defines_with(source, definition, "__host__"))
        return repairs;
    for (size_t i = other->opening; i < other->closing && !repairs.count; i++) {
        const Directive *plain = &source->directives.items[i];
        if (plain->kind != DIRECTIVE_DEFINE ||
            !str_equal(token_text(source, plain->operand), token_text(source, definition->operand)) ||
            (plain->body && defines_with(source, plain, "__device__")))
            continue;
        uint32_t body = token(source, definition->body)->offset;
        add_repair(arena, &repairs, body, body, str("__host__ "));
        mark_for_both_passes(arena, source, plain, &repairs);
    }
    return repairs;
}

bool pass_marks_exist(const Source *source) {
    FOR_EACH (const Directive, directive, &source->directives) {
        if (directive->kind != DIRECTIVE_DEFINE || !directive->body ||
            !defines_with(source, directive, "__device__"))
            continue;
        for (uint32_t arm = directive->branch, steps = 0; arm && steps < WALK_LIMIT;
             arm = source->branches.items[arm].parent, steps++)
            if (tests_pass(source, source->branches.items[arm].first_arm))
                return true;
    }
    return false;
}

/* Does the arm hold nothing but execution spaces, this one among them? */
static bool only_marks(const Source *source, uint32_t arm, const char *space) {
    Span code = branch_span(source, arm);
    for (At at = code.first; at && at <= code.last; at++)
        if (!token_in(source, at, "__host__ __device__"))
            return false;
    return code.first && code.first <= code.last && span_has(source, code, space);
}

static bool starts_function(const Source *source, At at) {
    for (int steps = 0; at && steps < WALK_LIMIT && !token_in(source, at, "( ; = [ { operator"); steps++)
        at = token_next(source, at);
    return token_is(source, at, "operator") ||
           (is_punctuator(source, at, '(') && !is_punctuator(source, at + 1, '*'));
}

/*     #ifdef __CUDA_ARCH__
 *     __device__
 *     #endif
 * before a function makes it one for both sides. */
static void repair_bare_marks(Arena *arena, const Source *source, const BranchFacts *branches,
                              Edits *repairs) {
    FOR_EACH (const Directive, condition, &source->directives) {
        uint32_t arm = condition->branch;
        uint32_t other = source->branches.items[arm].next_arm;
        if (condition->kind != DIRECTIVE_IF || !branches[arm].live || branches[arm].is_host_only ||
            !only_marks(source, arm, "__device__") || !tests_pass(source, arm) ||
            (other && !only_marks(source, other, "__host__")))
            continue;
        Span marks = branch_span(source, arm);
        if (!starts_function(source, token_next(source, branch_span(source, other ? other : arm).last)))
            continue;
        add_repair(arena, repairs, token(source, condition->hash)->offset, token_end(source, condition->last),
                   str(IF_HIP_OR_DEVICE));
        if (!span_has(source, marks, "__host__"))
            add_repair(arena, repairs, token(source, marks.first)->offset, token(source, marks.first)->offset,
                       str("__host__ "));
    }
}

Edits pass_marks_repair(Arena *arena, const Source *source, const BranchFacts *branches) {
    Edits repairs = {0};
    repair_macros(arena, source, branches, &repairs);
    repair_default_marks(arena, source, branches, &repairs);
    repair_bare_marks(arena, source, branches, &repairs);
    return repairs;
}

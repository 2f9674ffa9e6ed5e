/* Execution spaces, alignas and backslashes in places where nvcc reads them and some clang does not. They
 * would spoil a parse, so they are repaired before it. */
#include "base/buffer.h"
#include "semantics/texts.h"
#include "syntax/expressions.h"

static void add_repair(Arena *arena, Edits *repairs, uint32_t start, uint32_t end, Str text) {
    edits_add(arena, repairs, (Edit){start, end, text, .side = SIDE_BETWEEN});
}

static bool is_space_word(const Source *source, At at) {
    return token(source, at)->word && token_in(source, at, "__host__ __device__ __global__");
}

/* float f __device__(float x)   becomes   float __device__ f(float x) */
static void move_spaces_before_name(Arena *arena, const Source *source, At first, Edits *repairs) {
    Span spaces = {first, first};
    while (is_space_word(source, token_next(source, spaces.last)))
        spaces.last = token_next(source, spaces.last);
    At name = token_previous(source, first);
    At keyword = token_before(source, name);
    name = token_is(source, keyword, "operator") ? keyword : name;
    At open = token_next(source, spaces.last);
    if (!is_word(source, name) || is_space_word(source, name) || !is_punctuator(source, open, '(') ||
        is_punctuator(source, token_next(source, open), '*') || token(source, first)->directive ||
        is_punctuator(source, token_after(source, open), '('))
        return;
    uint32_t start = token(source, qualified_start(source, name))->offset;
    add_repair(arena, repairs, start, start, str_format(arena, "%.*s ", STR_ARG(span_text(source, spaces))));
    start = token(source, first)->offset;
    add_repair(arena, repairs, start - is_blank(source->text.data[start - 1]), token_end(source, spaces.last),
               str(""));
}

/* __shared__ alignas(16) float x   becomes   alignas(16) __shared__ float x */
static void move_alignas_to_front(Arena *arena, const Source *source, At keyword, Edits *repairs) {
    At close = token(source, token_next(source, keyword))->partner;
    At first = keyword;
    while (!token(source, first)->starts_line && is_word(source, first - 1) && keyword - first < WALK_LIMIT &&
           !token_in(source, first - 1, "struct class union enum"))
        first--;
    if (first == keyword || close < keyword || token(source, keyword)->directive ||
        token_in(source, first - 1, "struct class union enum > ::") ||
        !is_word(source, token_next(source, close)))
        return;
    uint32_t start = token(source, first)->offset;
    add_repair(arena, repairs, start, start,
               str_format(arena, "%.*s ", STR_ARG(span_text(source, (Span){keyword, close}))));
    add_repair(arena, repairs, token_end(source, keyword - 1), token_end(source, close), str(""));
}

static bool defines_with(const Source *source, const Directive *definition, const char *word) {
    return span_has(source, (Span){definition->body, definition->last}, word);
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

Edits spellings_mark_both_passes(Arena *arena, const Source *source, const Directive *definition) {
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

bool spellings_mark_one_pass(const Source *source) {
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

static void mark_functor(Arena *arena, const Source *source, At mark, Edits *repairs) {
    At at = mark;
    while (at && at < mark + WALK_LIMIT && !token_in(source, at, "( ; {"))
        at = token_next(source, at);
    if (token_is(source, token_previous(source, at), "operator"))
        add_repair(arena, repairs, token(source, mark)->offset, token_end(source, mark),
                   str("__host__ __device__"));
}

/* #define inline __device__ __forceinline__   goes round in a circle, since HIP's macro says `inline`. */
static bool is_in_own_inline(const Source *source, At at) {
    const Directive *directive = token_directive(source, at);
    return directive->kind == DIRECTIVE_DEFINE && token_is(source, directive->operand, "inline") &&
           token_is(source, at, "__forceinline__");
}

/* nvcc joins lines again after the preprocessor has removed the comment behind this backslash. */
static bool is_late_splice(const Source *source, At at) {
    return is_punctuator(source, at, '\\') && !token(source, at)->directive &&
           at + 1 < source->tokens.count && token(source, at + 1)->starts_line;
}

static bool is_main_without_type(const Source *source, At at) {
    At before = token_previous(source, at);
    return !token(source, at)->parent && !token(source, at)->directive && token_is(source, at, "main") &&
           is_punctuator(source, at + 1, '(') && (!before || token_in(source, before, "; }"));
}

/* As in  class enable_if<B, int>::type = 0,  where the name is a typedef's. */
static bool stands_for_typename(const Source *source, At at) {
    if (!(is_punctuator(source, at - 1, '<') || is_punctuator(source, at - 1, ',')) ||
        !token_in(source, at, "class struct") || !is_word(source, at + 1))
        return false;
    At open = at + 2;
    while (is_punctuator(source, open, COLONS) && is_word(source, open + 1))
        open += 2;
    At close = is_punctuator(source, open, '<') ? angle_close(source, open) : 0;
    return close && is_punctuator(source, close + 1, COLONS) && token_is(source, close + 2, "type");
}

Edits spellings_repair(Arena *arena, const Source *source, const BranchFacts *branches) {
    Edits repairs = {0};
    repair_macros(arena, source, branches, &repairs);
    repair_default_marks(arena, source, branches, &repairs);
    for (At at = 1; at < source->tokens.count; at++)
        if (is_space_word(source, at) && !is_space_word(source, at - 1))
            move_spaces_before_name(arena, source, at, &repairs);
        else if (is_in_own_inline(source, at))
            add_repair(arena, &repairs, token(source, at)->offset, token_end(source, at),
                       str("__inline__ __attribute__((always_inline))"));
        else if (is_late_splice(source, at))
            add_repair(arena, &repairs, token(source, at)->offset, token_end(source, at), str(""));
        else if (is_main_without_type(source, at))
            add_repair(arena, &repairs, token(source, at)->offset, token(source, at)->offset, str("int "));
        else if (token_is(source, at, "sizeof") && is_punctuator(source, at + 1, '(') &&
                 token(source, at + 1)->partner == at + 3 && token_is(source, at + 2, "void"))
            add_repair(arena, &repairs, token(source, at + 2)->offset, token_end(source, at + 2),
                       str("char"));
        else if (stands_for_typename(source, at))
            add_repair(arena, &repairs, token(source, at)->offset, token_end(source, at), str("typename"));
        else if (token_is(source, at, "alignas"))
            move_alignas_to_front(arena, source, at, &repairs);
        else if (token(source, at)->word && token_has_trait(source, at, TRAIT_FUNCTOR_MARK))
            mark_functor(arena, source, at, &repairs);
    return repairs;
}

/* Words in places where nvcc reads them and some clang does not. */
#include "semantics/spellings.h"

#include "syntax/expressions.h"
#include "syntax/lexer.h"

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

/* nvcc joins lines again after the preprocessor has removed the comment, or the splice, behind this
 * backslash. */
static bool is_late_splice(const Source *source, At at) {
    return is_punctuator(source, at, '\\') && !token(source, at)->directive &&
           at + 1 < source->tokens.count &&
           (token(source, at + 1)->starts_line ||
            splice_length(str_from(source->text, token_end(source, at))));
}

static bool is_main_without_type(const Source *source, At at) {
    if (token(source, at)->parent || token(source, at)->directive || !token_is(source, at, "main"))
        return false;
    At before = token_previous(source, at);
    return is_punctuator(source, at + 1, '(') && (!before || token_in(source, before, "; }"));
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
    Edits repairs = pass_marks_repair(arena, source, branches);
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

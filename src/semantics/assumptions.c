/* The parse knows neither the build's flags nor the headers that are missing. Some macros of theirs show in
 * the code. */
#include "facts/taken_names.h"
#include "semantics/texts.h"
#include "syntax/expressions.h"

/* In "class API Name {", clang would take an unknown macro for the class, and misread every later use. A
 * variable with braces for its value has no statements in them. */
static At mark_of_class(const Prelude *prelude, const Source *source, At keyword) {
    At mark = token_next(source, keyword);
    At name = token_next(source, mark);
    At next = token_next(source, name);
    if (!next || !is_word(source, mark) || !is_word(source, name) || token_is(source, name, "final") ||
        token(source, keyword)->directive || token(source, mark)->word ||
        prelude_entries(prelude, token_text(source, mark)) ||
        is_punctuator(source, token(source, keyword)->parent, '('))
        return 0;
    bool has_body = is_punctuator(source, next, '{') &&
                    (token_is(source, keyword, "class") ||
                     token_is(source, token_previous(source, token(source, next)->partner), ";"));
    return has_body || token_in(source, next, ": final") ? mark : 0;
}

/* The project's macro whose absence alone leads into the arm, or 0. */
static At switch_against(const Source *source, uint32_t arm) {
    const Branch *arms = source->branches.items;
    const Directive *first = &source->directives.items[arms[arms[arm].first_arm].opening];
    At name = 0;
    if (branch_is_unconditional(source, arm))
        return 0;
    if (arm == arms[arm].first_arm && token_is(source, first->hash + 1, "ifndef"))
        name = first->operand;
    else if (arm == arms[arms[arm].first_arm].next_arm &&
             !source->directives.items[arms[arm].opening].operand)
        name = only_name_tested(source, first);
    return name && !token(source, name)->word && token_text(source, name).data[0] != '_' ? name : 0;
}

/* Code that defines __device__ away, or a macro for it, is for a build without CUDA, so the one with it sets
 * the switch. */
static void assume_switch(Arena *arena, const Source *source, At inside, Strs *lines) {
    At name = switch_against(source, token_branch(source, inside));
    if (name)
        PUSH(arena, lines, str_format(arena, "#define %.*s 1\n", STR_ARG(token_text(source, name))));
}

/* Does the macro have no space here, and __device__ in another arm of the same #if? */
static bool drops_mark(const Source *source, const Directive *definition) {
    const Branch *arms = source->branches.items;
    Span body = {definition->body, definition->last};
    if (!definition->branch || span_has(source, body, "__device__") || span_has(source, body, "__host__") ||
        span_has(source, body, "__constant__") || span_has(source, body, "__shared__"))
        return false;
    const Indexes *others = source_definitions(source, token_text(source, definition->operand));
    for (size_t i = 0; others && i < others->count && i < WALK_LIMIT; i++) {
        const Directive *other = &source->directives.items[others->items[i]];
        uint32_t arm = other->branch;
        while (arm && arms[arm].first_arm != arms[definition->branch].first_arm)
            arm = arms[arm].parent;
        if (arm && span_has(source, (Span){other->body, other->last}, "__device__"))
            return true;
    }
    return false;
}

/* The prelude has all of the system's names, and the translation renames the project's own. */
static void free_taken_names(Arena *arena, const Prelude *prelude, const File *file, Strs *lines) {
    FOR_EACH (const Declared, declared, &file->declared)
        if (declared->collides && declared->word->taken && prelude_entries(prelude, declared->name))
            PUSH(arena, lines,
                 str_format(arena,
                            is_taken_by_macro(declared->word) ? "#undef %.*s\n" : "#define %.*s %.*s_\n",
                            STR_ARG(declared->name), STR_ARG(declared->name)));
}

Strs assumptions_of(Arena *arena, const Prelude *prelude, const File *file, const Source *source) {
    Strs lines = {0};
    free_taken_names(arena, prelude, file, &lines);
    for (At at = 1; at < source->tokens.count; at++) {
        At mark = is_word(source, at) && token_in(source, at, "class struct")
                      ? mark_of_class(prelude, source, at)
                      : 0;
        if (mark)
            PUSH(arena, &lines, str_format(arena, "#define %.*s\n", STR_ARG(token_text(source, mark))));
        if (token_has_trait(source, at, TRAIT_DEVICE_MARK) && defines_mark_away(source, at))
            assume_switch(arena, source, at, &lines);
    }
    FOR_EACH (const Directive, directive, &source->directives)
        if (directive->kind == DIRECTIVE_DEFINE && directive->operand && drops_mark(source, directive))
            assume_switch(arena, source, directive->operand, &lines);
    FOR_EACH (const Include, include, &file->includes)
        if (include->target && include->target->is_for_builds_without_cuda &&
            token_at_offset(source, include->offset))
            assume_switch(arena, source, token_at_offset(source, include->offset), &lines);
    return lines;
}

#include "syntax/structure.h"

#include "syntax/scopes.h"

/* Arms of one #if often open the same bracket. So each arm starts from the brackets that were open at the
 * #if, and after the #endif those of the first arm go on, unless that is an "#if 0". */
typedef struct {
    At open_before;
    At open_after;
    bool has_after;
} OpenGroup;

typedef struct {
    Arena *arena;
    Arena *scratch;
    Source *source;
    At open;
    uint32_t branch;
    VECTOR(OpenGroup) groups;
    /* For each opening bracket, how many are open with it. */
    uint16_t *depths;
} Builder;

static uint16_t opener_of(uint16_t punctuator) {
    switch (punctuator) {
    case ')':
        return '(';
    case ']':
        return '[';
    case '}':
        return '{';
    default:
        return 0;
    }
}

/* Gives the token its parent, and returns the bracket that is open after it. */
static At track_brackets(Builder *builder, At at, At open) {
    Source *source = builder->source;
    Token *tokens = source->tokens.items;
    uint16_t punctuator = tokens[at].punctuator;
    tokens[at].parent = open;
    if (punctuator == '(' || punctuator == '[' || punctuator == '{') {
        builder->depths[at] = builder->depths[open] + 1;
        source->is_too_deep |= builder->depths[at] > MAX_NESTING;
        return at;
    }
    uint16_t opener = opener_of(punctuator);
    if (!opener)
        return open;
    /* A brace closes whatever was left open inside it. */
    while (opener == '{' && open && tokens[open].punctuator != '{')
        open = tokens[open].parent;
    if (tokens[open].punctuator != opener)
        return open;
    tokens[at].partner = open;
    tokens[at].parent = tokens[open].parent;
    if (!tokens[open].partner)
        tokens[open].partner = at;
    return tokens[open].parent;
}

static DirectiveKind kind_named(Str name) {
    static const char *const names[] = {
        [DIRECTIVE_OTHER] = "",
        [DIRECTIVE_INCLUDE] = "include include_next import",
        [DIRECTIVE_DEFINE] = "define",
        [DIRECTIVE_PRAGMA] = "pragma",
        [DIRECTIVE_MESSAGE] = "error warning",
        [DIRECTIVE_IF] = "if ifdef ifndef",
        [DIRECTIVE_ELSE] = "else elif elifdef elifndef",
        [DIRECTIVE_ENDIF] = "endif",
    };
    for (size_t kind = 0; kind < COUNT_OF(names); kind++)
        if (str_in(name, names[kind]))
            return (DirectiveKind)kind;
    return DIRECTIVE_OTHER;
}

static At macro_body(const Source *source, const Directive *directive) {
    At name = directive->operand;
    At last_of_head = name;
    if (name < directive->last && is_punctuator(source, name + 1, '(') &&
        token(source, name + 1)->offset == token_end(source, name))
        last_of_head = token(source, name + 1)->partner;
    return last_of_head && last_of_head < directive->last ? last_of_head + 1 : 0;
}

static void open_branch(Builder *builder, uint32_t parent, uint32_t previous_arm) {
    Source *source = builder->source;
    Branch *branches = source->branches.items;
    uint32_t index = (uint32_t)source->branches.count;
    Branch branch = {.parent = parent,
                     .depth = branches[parent].depth + 1,
                     .opening = (uint32_t)source->directives.count,
                     .first_arm = index};
    source->is_too_deep |= branch.depth > MAX_NESTING;
    if (previous_arm) {
        branches[previous_arm].next_arm = index;
        branch.first_arm = branches[previous_arm].first_arm;
    }
    PUSH(builder->arena, &source->branches, branch);
    builder->branch = index;
}

static void close_branch(Builder *builder) {
    Source *source = builder->source;
    Branch *branch = &source->branches.items[builder->branch];
    const Directive *opening = &source->directives.items[branch->opening];
    OpenGroup *group = &LAST(&builder->groups);
    branch->closing = (uint32_t)source->directives.count;
    if (!group->has_after && !(opening->operand == opening->last && token_is(source, opening->operand, "0")))
        *group = (OpenGroup){group->open_before, builder->open, true};
    builder->open = group->open_before;
    builder->branch = branch->parent;
}

static void track_branches(Builder *builder, Directive *directive) {
    uint32_t current = builder->branch;
    if (directive->kind == DIRECTIVE_IF) {
        PUSH(builder->scratch, &builder->groups, (OpenGroup){builder->open, builder->open, false});
        open_branch(builder, current, 0);
    } else if ((directive->kind == DIRECTIVE_ELSE || directive->kind == DIRECTIVE_ENDIF) &&
               builder->groups.count == 0) {
        directive->kind = DIRECTIVE_OTHER;
    } else if (directive->kind == DIRECTIVE_ELSE) {
        close_branch(builder);
        open_branch(builder, builder->branch, current);
    } else if (directive->kind == DIRECTIVE_ENDIF) {
        close_branch(builder);
        builder->open = LAST(&builder->groups).open_after;
        builder->groups.count--;
    }
}

static void add_directive(Builder *builder, At hash, uint32_t end) {
    Source *source = builder->source;
    Directive directive = {.hash = hash, .last = hash, .end = end};
    At open = 0;
    while (directive.last + 1 < source->tokens.count &&
           token(source, directive.last + 1)->directive == token(source, hash)->directive)
        open = track_brackets(builder, ++directive.last, open);
    if (directive.last > hash)
        directive.kind = kind_named(token_text(source, hash + 1));
    if (directive.last > hash + 1)
        directive.operand = hash + 2;
    if (directive.kind == DIRECTIVE_DEFINE && directive.operand) {
        directive.body = macro_body(source, &directive);
        Indexes *definitions =
            MAP_OBTAIN(builder->arena, &source->macros, token_text(source, directive.operand), Indexes);
        PUSH(builder->arena, definitions, (uint32_t)source->directives.count);
    }
    track_branches(builder, &directive);
    directive.parent = builder->open;
    directive.branch = builder->branch;
    PUSH(builder->arena, &source->directives, directive);
}

/* guard: [#pragma ...] (#ifndef X | #if !defined(X)) #define X ... #endif, and nothing else in the file */
static uint32_t find_guard(const Source *source) {
    if (source->branches.count < 2 || source->branches.items[1].next_arm ||
        !source->branches.items[1].closing)
        return 0;
    const Branch *branch = &source->branches.items[1];
    const Directive *test = &source->directives.items[branch->opening];
    const Directive *definition = test + 1;
    At name = is_punctuator(source, test->last, ')') ? test->last - 1 : test->last;
    bool negated = test->operand &&
                   (token_is(source, test->hash + 1, "ifndef") || is_punctuator(source, test->operand, '!'));
    for (At at = 1; at < test->hash; at++)
        if (token_directive(source, at)->kind != DIRECTIVE_PRAGMA)
            return 0;
    return negated && definition->kind == DIRECTIVE_DEFINE &&
           str_equal(token_text(source, definition->operand), token_text(source, name)) &&
           source->directives.items[branch->closing].last + 1 == source->tokens.count;
}

void structure_build(Arena *arena, Arena *scratch, Source *source, const Indexes *directive_ends) {
    Builder builder = {.arena = arena,
                       .scratch = scratch,
                       .source = source,
                       .depths = NEW_ARRAY(scratch, uint16_t, source->tokens.count)};
    Indexes braces = {0};
    PUSH(arena, &source->directives, (Directive){0});
    PUSH(arena, &source->branches, (Branch){0});
    for (At at = 1; at < source->tokens.count; at++) {
        uint32_t directive = token(source, at)->directive;
        if (directive && directive == source->directives.count)
            add_directive(&builder, at, directive_ends->items[directive - 1]);
        else if (!directive)
            builder.open = track_brackets(&builder, at, builder.open);
        if (is_punctuator(source, at, '{'))
            PUSH(scratch, &braces, at);
    }
    if (source->is_too_deep) {
        source->tokens.count = source->directives.count = source->branches.count = 1;
        source->macros = (Map){0};
        return;
    }
    FOR_EACH (const At, brace, &braces)
        source->tokens.items[*brace].scope = (uint8_t)scope_classify(source, *brace) & 7;
    source->guard = find_guard(source);
}

/* A file as tokens, in every #if branch, with its directives and brackets worked out. */
#ifndef CHIPIFY_SYNTAX_SOURCE_H
#define CHIPIFY_SYNTAX_SOURCE_H

#include "tables/tables.h"

/* Some rules take time in proportion to the depth. clang's own limit for brackets is 256. */
enum { MAX_NESTING = 1000 };

/* A token's index. Token 0 is empty and stands for "none", so that a walk can step off either end. */
typedef uint32_t At;

/* The tokens from `first` to `last`, both included. Empty if `first` is 0. */
typedef struct {
    At first;
    At last;
} Span;

typedef VECTOR(Span) Spans;

typedef enum {
    TOKEN_NONE,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_CHARACTER,
    TOKEN_PUNCTUATOR,
    TOKEN_HEADER
} TokenKind;

/* What a pair of braces holds. The file itself counts as a namespace. */
typedef enum {
    SCOPE_NAMESPACE,
    SCOPE_LINKAGE,
    SCOPE_CLASS,
    SCOPE_ENUM,
    SCOPE_BLOCK,
    SCOPE_INITIALIZER
} ScopeKind;

/* A punctuator of one character is that character. One of three has no code of its own. */
#define PAIR(first, second) ((uint16_t)((first) | (second) << 8))
enum {
    COLONS = PAIR(':', ':'),
    ARROW = PAIR('-', '>'),
    PASTE = PAIR('#', '#'),
    AND_AND = PAIR('&', '&'),
    OR_OR = PAIR('|', '|'),
    SHIFT_LEFT = PAIR('<', '<'),
    SHIFT_RIGHT = PAIR('>', '>'),
    LONG_PUNCTUATOR = 1,
};

typedef struct {
    /* What the tables know of it, or NULL. */
    const Word *word;
    uint32_t offset;
    uint32_t length;
    /* The open bracket around it; for a bracket, also the one that matches. */
    At parent;
    At partner;
    /* An index into the source's directives; 0 in code. */
    uint32_t directive;
    uint16_t punctuator;
    uint8_t kind;
    uint8_t scope : 3;
    uint8_t starts_line : 1;
    uint8_t spliced : 1;
    /* A word that the tables do not know, but that starts like the names of a CUDA library. */
    uint8_t has_prefix : 1;
} Token;

typedef enum {
    DIRECTIVE_OTHER,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_DEFINE,
    DIRECTIVE_PRAGMA,
    DIRECTIVE_MESSAGE,
    DIRECTIVE_IF,
    DIRECTIVE_ELSE,
    DIRECTIVE_ENDIF,
} DirectiveKind;

typedef struct {
    DirectiveKind kind;
    At hash;
    /* What follows its name. A macro's body is apart from its name and parameters: no walk joins them. */
    At operand;
    At body;
    At last;
    /* The open bracket of the code around it. */
    At parent;
    /* The branch that the next token is in. */
    uint32_t branch;
    /* The offset after its line end. */
    uint32_t end;
} Directive;

/* One arm of an #if. Branch 0 is the whole file. */
typedef struct {
    uint32_t parent;
    uint32_t depth;
    /* The directives before and after it; 0 where there is none. */
    uint32_t opening;
    uint32_t closing;
    uint32_t first_arm;
    uint32_t next_arm;
} Branch;

/* A comment that speaks to chipify; `text` follows "chipify:". */
typedef struct {
    uint32_t offset;
    uint32_t length;
    Str text;
} Remark;

typedef struct {
    At at;
    Str text;
} SplicedToken;

typedef struct {
    const Tables *tables;
    Str text;
    /* Token 0 is a blank, and so is the one behind the last, so that every token has two neighbours. */
    VECTOR(Token) tokens;
    /* Directive 0 is a blank. */
    VECTOR(Directive) directives;
    VECTOR(Branch) branches;
    /* The branch of the include guard, or 0. */
    uint32_t guard;
    /* From a macro's name to the Indexes of its #define directives. */
    Map macros;
    /* Brackets or #if nest deeper than MAX_NESTING, so it has been given no tokens. */
    bool is_too_deep;
    VECTOR(Remark) remarks;
    VECTOR(SplicedToken) spliced;
} Source;

static inline const Token *token(const Source *source, At at) {
    return &source->tokens.items[at];
}

static inline const Directive *token_directive(const Source *source, At at) {
    return &source->directives.items[token(source, at)->directive];
}

static inline uint32_t token_end(const Source *source, At at) {
    return token(source, at)->offset + token(source, at)->length;
}

static inline bool is_punctuator(const Source *source, At at, uint16_t punctuator) {
    return token(source, at)->punctuator == punctuator;
}

static inline bool is_word(const Source *source, At at) {
    return token(source, at)->kind == TOKEN_WORD;
}

/* The spelling, without backslash-newlines. */
Str spliced_token_text(const Source *source, At at);

static inline Str token_text(const Source *source, At at) {
    const Token *found = token(source, at);
    return found->spliced ? spliced_token_text(source, at)
                          : (Str){source->text.data + found->offset, found->length};
}

static inline bool token_is(const Source *source, At at, const char *text) {
    return str_is(token_text(source, at), text);
}

/* Is it one of the space-separated `words`? */
static inline bool token_in(const Source *source, At at, const char *words) {
    return at && str_in(token_text(source, at), words);
}

static inline bool token_has_trait(const Source *source, At at, Trait trait) {
    return token_in(source, at, source->tables->traits[trait]);
}

/* In code these step over directives, and going back also over the earlier arms of an #if. In a directive
 * they stay inside it. */
At token_next(const Source *source, At at);
At token_previous(const Source *source, At at);
/* Likewise, but from a bracket they first go to its partner. */
At token_after(const Source *source, At at);
At token_before(const Source *source, At at);

/* The token that starts there, or 0. */
At token_at_offset(const Source *source, size_t offset);
/* The last token that starts there or before, or 0. */
At token_around(const Source *source, size_t offset);
uint32_t token_branch(const Source *source, At at);
/* The tokens of a branch, without its own directives. */
Span branch_span(const Source *source, uint32_t branch);
/* The innermost branch that holds both. */
uint32_t branch_around(const Source *source, uint32_t left, uint32_t right);
/* The #if, #elif or #else that opens the branch. */
const Directive *branch_condition(const Source *source, uint32_t branch);
/* Is the branch the file, or its include guard? */
bool branch_is_unconditional(const Source *source, uint32_t branch);

/* Is it as in "#define UNROLL #pragma unroll"? Only nvcc takes that, as it reads the preprocessor's output
 * again. */
bool defines_pragma(const Source *source, const Directive *directive);

/* The indexes of the #define directives of the name, or NULL; and the first of them, or 0. */
const Indexes *source_definitions(const Source *source, Str macro);
uint32_t source_definition(const Source *source, Str macro);

/* The bytes from the first token to the last. */
Str span_text(const Source *source, Span span);
/* The text between the quotes of a string literal, or the brackets of a header name. */
Str literal_content(const Source *source, At at);
/* Keeps it as a remark, if it is one. */
void source_add_comment(Arena *arena, Source *source, size_t offset, size_t length);

#endif

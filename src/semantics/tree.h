/* The project's part of a parse, as a tree that can be walked both ways. Instances of templates stand beside
 * the templates. */
#ifndef CHIPIFY_SEMANTICS_TREE_H
#define CHIPIFY_SEMANTICS_TREE_H

#include "semantics/parse.h"
#include "syntax/evaluate.h"

/* The execution spaces that are written on a declaration, as bits. */
enum { ON_HOST = 1, ON_DEVICE = 2, ON_GRID = 4, IN_SHARED_MEMORY = 8 };

/* A function, variable, member or class, with all its declarations. */
typedef struct Entity {
    CXCursor cursor;
    Str name;
    /* What the tables know of the name, or NULL. */
    const Word *word;
    /* The prelude declares it; and what its annotation or internal/roles.tsv says of it. */
    bool is_builtin;
    Str mark;
    unsigned spaces;
    /* Of a function, the node with the body. Of a variable, its declaration. */
    Node *definition;
    /* The nodes that name it; and the expressions that it is set to. */
    Nodes uses;
    Nodes values;
    /* For the searches to keep their place, and their answers. */
    bool has_definition;
    bool lacks_definition;
    unsigned visit;
    struct Entity *same_hash;
} Entity;

struct Node {
    CXCursor cursor;
    /* A call that clang could not resolve counts as a call too. */
    enum CXCursorKind kind;
    Node *parent;
    Node *child;
    Node *next;
    /* The innermost function or lambda around it. */
    Node *function;
    /* What it declares, names or calls, or NULL. */
    Entity *entity;
    /* Of a function or lambda. */
    unsigned spaces;
    /* Its place among the parse's nodes. */
    uint32_t order;
    bool in_instance;
    bool is_unresolved;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator
#define FOR_EACH_CHILD(item, node) for (Node *item = (node)->child; item; item = item->next)

void tree_build(Parse *parse);
/* NULL unless the cursor is a declaration. */
Entity *entity_of(Parse *parse, CXCursor declaration);
/* Of a class, through aliases and references; else NULL. */
Entity *entity_of_type(Parse *parse, CXType type);
/* The declaration whose name is there, or NULL. */
const Node *node_declared_at(Parse *parse, CXSourceLocation name);
/* The member function or function template, outside any other function, that is written there; or NULL. */
const Node *node_method_around(Parse *parse, Place place);
unsigned cursor_spaces(CXCursor declaration);
bool cursor_is_function(enum CXCursorKind kind);
/* Is it a template, or declared inside one? */
bool is_in_template(CXCursor cursor);

static inline bool has_mark(const Entity *entity, const char *mark) {
    return entity && str_is(entity->mark, mark);
}

/* Is it a function of CUDA's runtime that is translated under another name? */
bool is_runtime_entry(const Parse *parse, const Entity *callee);

/* Is it a call of a function with that mark, or an asm statement whose text has that role? */
bool node_has_role(Parse *parse, const Node *node, const char *role);

/* Without the parentheses and the implicit conversions of built-in types around it; and with them. */
Node *node_inner(const Node *node);
Node *node_outer(const Node *node);
/* An argument as it is written: without the conversion to its parameter's type. */
const Node *node_unconverted(const Node *argument);
Node *node_last_child(const Node *node);
/* Of a call. The object of an operator is its first; that of another member function is none. */
Nodes node_arguments(Parse *parse, const Node *call);
/* What a call passes for the parameter's declaration, or NULL. */
const Node *node_argument_for(Parse *parse, const Node *parameter, const Node *call);
/* The part of a call that names the function, or NULL. */
Node *node_callee(const Node *call);
ExecutionSpace node_space(const Node *node);
bool node_is_cast(const Node *node);
/* Is it a built-in <, >, <= or >=? */
bool node_is_ordering(const Node *node);
bool node_is_assignment(const Node *node);
/* Is it a built-in assignment of any kind, ++ or --? Its first child is what changes. */
bool node_changes_operand(const Node *node);
bool node_is_loop(const Node *node);
bool node_is_within(const Node *node, const Node *outer);

/* The initializer of a variable that nothing changes; else NULL. */
const Node *entity_only_value(Entity *variable);
/* Through constants, and through the variables that nothing changes. */
Value node_value(const Node *node);
/* Canonical, and without a reference. */
CXType type_bare(CXType type);
CXType node_type(const Node *node);
/* Does the type, in an instance, come from a parameter of the template? */
bool node_has_generic_type(const Node *node);
/* How many components it has; 0 if it is no vector type. */
size_t vector_length(Parse *parse, CXType type);

/* The tokens of an expression. `text` is NULL if it is put together from several macros. */
typedef struct {
    Text *text;
    Span span;
} Extent;

Extent node_extent(Parse *parse, const Node *node);
/* Of its name, or else of its first token. */
Place node_spelled(Parse *parse, const Node *node);
Place node_written(Parse *parse, const Node *node);
Place node_written_start(Parse *parse, const Node *node);
Place node_written_end(Parse *parse, const Node *node);

/* Passes on a finding at the node's place in the code; and one about all its tokens, which may be edited. */
void tell_finding(Parse *parse, const Node *node, const char *finding, Str detail);
void tell_about(Parse *parse, const Node *node, Fact fact);
void tell_finding_on(Parse *parse, const Node *node, Str finding, Str detail, bool is_generic);

#endif

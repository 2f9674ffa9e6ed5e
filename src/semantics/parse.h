/* One parse of a unit, and the way from libclang's locations back to the project's files. */
#ifndef CHIPIFY_SEMANTICS_PARSE_H
#define CHIPIFY_SEMANTICS_PARSE_H

#include "semantics/unit.h"

#include <clang-c/Index.h>

typedef struct Node Node;
typedef VECTOR(Node *) Nodes;

typedef struct {
    Arena *arena;
    Unit *unit;
    Pass pass;
    CXIndex index;
    CXTranslationUnit tree;
    Matcher *matcher;
    /* From a CXFile to its Text; and the locations of the files that were read. */
    Map texts;
    Map entered;
    /* All of the project's nodes, each before its children; and the functions among them. */
    Nodes nodes;
    Nodes functions;
    Map entities;
    Map type_names;
    /* From the location of a name to its declaration, from a name to all its Nodes, and from a Text to its
     * methods. Filled when first needed. */
    Map declarations;
    Map by_name;
    Map methods;
    /* The names of the members of the project's classes, and of those that are templates. */
    Map members;
    Map member_templates;
    /* The instances that stand for others, as a set. */
    Map signatures;
    Buffer records;
    /* A text has been edited since. */
    bool is_outdated;
    /* For each variable that a jump passes, whether that has been repaired. */
    Map jumped;
} Parse;

/* Takes one that has its arena, unit and pass. False if libclang crashed. */
bool parse_run(Parse *parse, Standard standard);
void parse_close(Parse *parse);
/* NULL for the prelude. */
Text *parse_text_of(Parse *parse, CXFile file);
/* Copies the string, and frees it. */
Str parse_string(Parse *parse, CXString string);

typedef struct {
    /* NULL outside the project's files. */
    Text *text;
    uint32_t offset;
} Place;

/* Where the token is spelled, which may be a macro's body; and where it, or the macro, stands in the code. */
Place place_spelled(Parse *parse, CXSourceLocation location);
Place place_written(Parse *parse, CXSourceLocation location);

/* The token there, or 0. */
static inline At place_token(Place place) {
    return place.text ? token_at_offset(place.text->source, place.offset) : 0;
}

static inline bool place_equal(Place left, Place right) {
    return left.text == right.text && left.offset == right.offset;
}

typedef struct {
    Text *text;
    const Directive *directive;
} Definition;

typedef VECTOR(Definition) Definitions;

/* The macro's definitions in all branches of the unit's files, up to WALK_LIMIT in each. */
Definitions parse_definitions(const Parse *parse, Str macro);

/* Passes on a fact at the place. Its `end` may be left 0. */
void parse_tell(Parse *parse, Place place, Fact fact);
/* Edits the text for the next parse; and likewise for the output. Both are false if that has been done. */
bool parse_patch(Parse *parse, Text *text, Edit edit);
bool parse_repair(Parse *parse, Text *text, Edit edit);

#endif

/* One file's tokens, seen with the facts of the project and of the parse. */
#ifndef CHIPIFY_FACTS_VIEW_H
#define CHIPIFY_FACTS_VIEW_H

#include "facts/branches.h"
#include "facts/cache.h"
#include "facts/companions.h"
#include "facts/pastes.h"

typedef struct {
    /* Set by the caller. */
    Arena *arena;
    const Project *project;
    const File *file;
    const Source *source;
    Cache *cache;

    const BranchFacts *branches;
    /* For each token: is it a name that a parameter or a local variable hides? */
    bool *is_local;
    /* Worked out when first needed. */
    Companions *companions;
} View;

void view_open(View *view);
Companions *view_companions(View *view);
/* Those of one of the project's lists that are in reach: that are this file's companions. */
const Files *view_reach(View *view, const Files *list);
/* May a build for AMD compile the token? */
bool view_is_live(const View *view, At at);
/* Is it compiled only if the user turns on an option of the build? */
bool view_is_optional(const View *view, At at);
/* Is it written for AMD alone? */
bool view_is_amd_only(const View *view, At at);
/* What the parse found at the token. */
Facts view_facts(const View *view, FactKind kind, At at);
/* Where the token runs: by the parse, or else by the head of the function around it. */
ExecutionSpace view_space(const View *view, At at);
/* Which conditional rows hold at the token. */
RowFilter view_filter(const View *view, At at);

/* The project's file that a header name means, or NULL. `beside`, if given, tells if it is relative to this
 * file. */
const File *view_included_file(const View *view, At header, bool *beside);

typedef enum { OWNER_CUDA, OWNER_PROJECT, OWNER_UNSURE } Owner;

/* Whose is the name at the token, given that CUDA has one like it? */
Owner view_owner(View *view, At at);
/* The declaration for which the name at the token has to be renamed, or NULL. */
const Declared *view_collision(View *view, At at);
/* Does the project declare it, in reach of this file, as a member of a class? */
bool view_declares_member(View *view, Str name);

/* The pastes in reach whose prefix changes. */
const PasteIndex *view_pastes(View *view);
/* Does a file in reach name the tracked type? */
bool view_names_type(View *view, Str type);

#endif

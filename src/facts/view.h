/* One file's tokens, seen with the facts of the project: whose each name is, and what type an expression has.
 */
#ifndef CHIPIFY_FACTS_VIEW_H
#define CHIPIFY_FACTS_VIEW_H

#include "facts/branches.h"
#include "facts/cache.h"
#include "facts/companions.h"
#include "facts/pastes.h"
#include "syntax/clang.h"

typedef struct {
    /* Set by the caller. A NULL `clang` turns the AST off, which leaves unknown whatever needs it. */
    Arena *arena;
    const Project *project;
    const File *file;
    const Source *source;
    Clang *clang;
    Cache *cache;

    const BranchFacts *branches;
    /* For each token: is it a name that a parameter or a local variable hides? */
    bool *is_local;
    /* These are worked out when first needed. */
    Companions *companions;
    struct SourceIndex *index;
    Map answers;
} View;

void view_open(View *view);
Companions *view_companions(View *view);
/* Those of one of the project's lists that are in reach: that are this file's companions. */
const Files *view_reach(View *view, const Files *list);
/* May a build for AMD compile the token? */
bool view_is_live(const View *view, At at);
/* Is it written for AMD alone? */
bool view_is_amd_only(const View *view, At at);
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

/* The __device__ names that are declared in reach of this file, but defined only out of it. */
const Strs *view_external_device_names(View *view);
/* The pastes in reach whose prefix changes. */
const PasteIndex *view_pastes(View *view);
/* Does a file in reach name the tracked type? */
bool view_names_type(View *view, Str type);

#endif

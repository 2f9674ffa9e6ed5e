/* Where an edit stands, and what is to become of it. Private to this folder. */
#ifndef CHIPIFY_PORTABLE_SITES_H
#define CHIPIFY_PORTABLE_SITES_H

#include "portable/portable.h"

#define AMD_MACRO "__HIP_PLATFORM_AMD__"
#define ALIASES_HEADER "aliases.h"

typedef enum {
    /* AMD does not compile it, or its flags make it needless. */
    SITE_IDLE,
    /* The added folder includes the header instead. */
    SITE_INCLUDE,
    /* Both compilers take it, and it changes nothing for nvcc. */
    SITE_SHARED,
    SITE_CONDITION,
    /* A macro, a using-declaration or a local constant may do it. Where none can, it is guarded. */
    SITE_NAME,
    SITE_SCOPED_NAME,
    SITE_WARP_SIZE,
    /* Halves of what keeps an error for cudaGetLastError. The added folder does that for all launches, and
     * for all calls of a name. */
    SITE_KEPT_LAUNCH,
    SITE_KEPT_CALL,
    /* Its lines stand twice, once for each vendor. */
    SITE_GUARDED,
} SiteKind;

typedef struct {
    const Edit *edit;
    Span span;
    SiteKind kind;
    /* For a SITE_KEPT_CALL, the name that is called. */
    At callee;
} Site;

typedef VECTOR(Site) Sites;

/* One for each of the settled edits. */
Sites sites_of(View *view, const Edits *edits);
/* The declaration that does what a SITE_SCOPED_NAME does, or empty if the edit is none. */
Str site_using(Arena *arena, const Source *source, const Site *site);
/* Adds the edits that give the condition its translated value on AMD. `sites` are those in its directive. */
void rewrite_condition(View *view, const Sites *sites, Edits *edits);

/* Whole lines that stand twice. */
typedef struct {
    Span span;
    size_t start;
    size_t end;
} Guard;

typedef VECTOR(Guard) Guards;

/* Sorted, and apart from each other. */
Guards guards_around(Arena *arena, const Source *source, const Sites *sites);
/* Adds the edits that put `for_amd` beside the guard's lines. */
void guard_write(Arena *arena, const Source *source, const Guard *guard, Str for_amd, Rule rule,
                 Edits *edits);

/* The text that a file of the added folder has in the sources, or empty. */
Str portable_earlier(const Portable *portable, Arena *arena, const char *name);

#endif

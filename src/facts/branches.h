/* Which #if branches a build for AMD compiles, once their conditions are translated. */
#ifndef CHIPIFY_FACTS_BRANCHES_H
#define CHIPIFY_FACTS_BRANCHES_H

#include "facts/project.h"
#include "facts/settings.h"

typedef struct {
    /* Some build for AMD may compile it. */
    bool live;
    /* Only the host's pass does; only the device's. */
    bool is_host_only;
    bool is_device_only;
    /* No build for NVIDIA does. */
    bool amd_only;
    /* Its #if, in any arm, tests a macro of the HIP compiler, so its author has chosen what AMD gets. */
    bool knows_hip;
    /* If not 0, its #if sees `capped` as this number, which keeps it out of code that only NVIDIA runs, or
     * away from an #error. */
    int64_t cap;
    /* The parse has yet to show whether the cap stays, so its arms are all in doubt. */
    bool may_lose_cap;
    const MacroRow *capped;
} BranchFacts;

/* For a caller that wants to know what becomes of the macros. */
typedef struct {
    /* Called, if given, just before each include of one of the project's files. */
    void (*at_include)(void *context, const File *target, const Settings *settings, uint32_t directive);
    void *context;
    Settings at_end;
} SettingsWatch;

/* One for each branch of the file's source. `watch` may be NULL. */
BranchFacts *branches_assess(Arena *arena, const Project *project, const File *file, const Source *source,
                             SettingsWatch *watch);
/* What only clang defines when it compiles CUDA, and so not when it compiles HIP. */
#define CLANG_FOR_CUDA "__CUDA__"
/* Is it the __clang__ of `defined(__CUDACC__) && !defined(__clang__)`, in an #if that has no other arm for
 * clang? */
bool condition_means_nvcc(const Source *source, At name);
/* The macro whose presence or truth is all that the condition asks, or 0. */
At only_name_tested(const Source *source, const Directive *condition);
/* Does the condition use the value of an architecture or version macro? */
bool condition_uses_value(const Source *source, const Directive *condition);

/* Does it start with an #error? */
bool branch_stops_build(const Source *source, uint32_t arm);
/* Does its #if, or one around it, test the compiler or the architecture? */
bool branch_asks_for_compiler(const Source *source, uint32_t branch);

#endif

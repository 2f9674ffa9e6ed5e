/* What a reviewer needs to know of a run. The HTML, Markdown, JSON and SARIF reports are all drawn from it.
 */
#ifndef CHIPIFY_REPORT_REVIEW_H
#define CHIPIFY_REPORT_REVIEW_H

#include "base/diagnostic.h"
#include "diff/edits.h"
#include "report/compiled.h"
#include "tables/tables.h"

/* From the best to the worst. */
typedef enum {
    VERDICT_UNCHANGED,
    VERDICT_READY,
    /* It has no warning of its own, but includes a file that has. */
    VERDICT_WAITING,
    /* It has no warning, but --verify could not compile it. */
    VERDICT_DOES_NOT_COMPILE,
    VERDICT_NEEDS_WORK,
    VERDICT_FAILED,
    VERDICT_COUNT
} Verdict;

typedef struct ReviewFile ReviewFile;
typedef VECTOR(ReviewFile *) ReviewFiles;

/* A diagnostic, with the input that it is about, or NULL. */
typedef struct {
    const Diagnostic *diagnostic;
    ReviewFile *file;
    /* Its place in the review's list. */
    size_t index;
} Site;

typedef VECTOR(Site) Sites;

struct ReviewFile {
    /* As the user would write it; and from the root of its git work tree. */
    const char *path;
    const char *repository_path;
    /* Within the output; NULL if it is left out of it. */
    const char *output;
    bool is_changed;
    bool has_failed;
    bool describes_build;
    /* It builds with CUDA, and the output has no translation of it. */
    bool is_left_for_cuda;
    /* Empty unless it has edits or diagnostics. */
    Str text;
    Edits edits;
    Set libraries;
    ReviewFiles includers;

    /* The rest is set by review_conclude(). */
    size_t index;
    Lines lines;
    Sites sites;
    /* By its diagnostics alone; and with all else that is known. */
    Verdict verdict_as_read;
    Verdict verdict;
    /* --verify compiled it, or a unit that includes it; or failed to compile it. */
    bool compiles;
    bool fails_to_compile;
    /* The files with warnings or errors that it includes, directly or not. */
    ReviewFiles awaited;
};

/* The warnings or errors that have one code and one name at fault. */
typedef struct {
    Sites sites;
    /* More than one only for a library that ROCm lacks, all of whose names are one cause. */
    size_t names;
    /* How many files hold a site, or are translated and include one that does. */
    size_t blocked;
} ReviewCause;

/* A part of ROCm, and the CUDA libraries in use that it stands in for. */
typedef struct {
    /* NULL if ROCm has nothing for them. */
    const char *rocm;
    /* "required", "optional", "manual" or "none". */
    const char *use;
    VECTOR(const Library *) cuda;
    size_t files;
} ReviewLibrary;

typedef struct {
    const char *output;
    Str text;
} AddedFile;

typedef struct {
    Arena *arena;
    const Tables *tables;
    const char *version;
    Strings sources;
    /* NULL if there is no output folder. */
    const char *output;
    ReviewFiles files;
    Sites sites;
    VECTOR(AddedFile) compat_headers;
    const Compiled *compiled;
    bool is_portable;

    /* The rest is set by review_conclude(). */
    size_t verdicts[VERDICT_COUNT];
    size_t levels[LEVEL_COUNT];
    size_t changed;
    size_t edits;
    /* The one that blocks the most files comes first. */
    VECTOR(ReviewCause) causes;
    VECTOR(ReviewLibrary) libraries;
    /* The CUDA libraries in use that a person has to port from. */
    Set untranslated;
    /* The build files that need a person. */
    ReviewFiles open_builds;
    /* The notes that name a kernel to tune. */
    Sites tuning;
    /* Something was translated, and nothing is known to be left for a person. */
    bool is_ready;
} Review;

/* Not so where it is about the file's output, or its hand fix. */
static inline bool site_is_in_input(const Site *site) {
    return site->file && strcmp(site->file->path, site->diagnostic->path) == 0;
}

void review_conclude(Review *review);

/* Each gives the whole report. */
Str review_as_html(const Review *review);
Str review_as_markdown(const Review *review);
Str review_as_json(const Review *review);
Str review_as_sarif(const Review *review);

bool names_kernel_to_tune(const Diagnostic *diagnostic);

#endif

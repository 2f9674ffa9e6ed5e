/* What a run has made of each of its inputs. The fixes give a new one; the outputs, the reports and --verify
 * only read it. */
#ifndef CHIPIFY_TREE_RESULTS_H
#define CHIPIFY_TREE_RESULTS_H

#include "diff/edits.h"
#include "facts/project.h"
#include "tree/pristine.h"
#include "tree/walk.h"

/* What the output is to hold. */
typedef struct {
    Inputs inputs;
    /* It mirrors whole folders, so an output whose source is gone goes too. */
    bool is_whole;
    /* The output folder is the source folder, as a profile allows. */
    bool is_beside_sources;
    bool only_sources;
    bool only_changed;
    /* A file that gets a new name stays under its old one too. */
    bool keeps_originals;
} Scope;

typedef struct {
    /* NULL for a compatibility header that no input has. */
    const Entry *entry;
    /* Its path in the output. */
    const char *output;
    /* NULL unless the entry is a file. */
    const File *file;
    /* If not NULL, this is written in the entry's place. */
    const Compat *header;
    /* It is the copy that a renamed file leaves under its old name. */
    bool is_original;
    /* The profile does not select it. */
    bool is_left;
    bool is_build_file;
    /* Another input has its place in the output. */
    bool is_displaced;
    /* A source lies where it would go. */
    bool meets_source;
    /* Its old output is to stay. */
    bool has_failed;
    bool is_changed;

    /* The input as it was read, and as the text that the edits refer to. Without data, it is to be copied. */
    Str bytes;
    Str text;
    /* Those of the rules and of the fix together. */
    Edits edits;
    /* A hand fix is applied, to what `rule_edits` give; and it is in another function than it was saved in.
     */
    bool has_fix;
    bool has_moved_fix;
    Edits rule_edits;
    /* Insertions into the edited text. */
    Edits line_directives;

    Set libraries;
    Diagnostics diagnostics;
} Result;

typedef struct {
    const Scope *scope;
    const Project *project;
    VECTOR(const Result *) list;
    /* These hold places in the list: for a path in the output, and for the id of each file of the inputs. */
    Map by_output;
    Sizes by_file;
    /* The paths in the output that have no source, but must stay. */
    Strings spared;
    /* The compatibility headers that each input needs. */
    const Set *compat_by_input;
} Results;

/* What the summary tells. */
typedef struct {
    size_t translated;
    size_t copied;
    size_t edits;
    size_t compat_headers;
    size_t fixes_applied;
    size_t in_baseline;
} Totals;

/* A copy in which results can be replaced. */
Results results_copy(Arena *arena, const Results *results);
/* Puts a copy of the result in its place, and returns that. */
Result *results_revise(Arena *arena, Results *results, size_t place);
/* Both give NULL if there is none. */
const Result *results_at(const Results *results, const char *output);
const Result *results_of_file(const Results *results, const File *file);
Totals results_totals(const Results *results);

/* Does it belong in the output? */
bool result_is_kept(const Scope *scope, const Result *result);
/* Does it stand for an input, and is counted and reported as one? */
bool result_is_input(const Result *result);
/* These need its text. The output before and after its fix; and as it is written. */
Original result_original(Arena *arena, const Result *result);
Str result_content(Arena *arena, const Result *result);
/* All that leads from its text to that content. */
Edits result_all_edits(Arena *arena, const Result *result);

#endif

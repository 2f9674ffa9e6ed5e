/* Spares a run all work if nothing has changed since the last one, and gives it that one's diagnostics.
 *
 * local/memo holds them under a key made of all that they depend on: the program, the settings, and the size
 * and times of each input and output. */
#ifndef CHIPIFY_TREE_MEMO_H
#define CHIPIFY_TREE_MEMO_H

#include "base/hash.h"
#include "tree/results.h"
#include "tree/state.h"

typedef struct {
    Hash settings;
    /* Of the settings with the inputs' stamps. */
    Hash inputs;
    int64_t started;
    /* An input is so new that it could change again without its times showing it. */
    bool is_unsafe;
    /* The old memo has these settings, so only stamps have changed. */
    bool is_outdated;
} Memo;

/* What a run comes to. */
typedef struct {
    Diagnostics diagnostics;
    Totals totals;
} Conclusion;

/* `started` is a stamp_now() from before the entries were listed. */
Memo memo_open(Arena *scratch, int64_t started, const Strs *settings, const Entries *entries);
/* Needs the output folder's lock. */
bool memo_recall(Memo *memo, const State *state, Arena *arena, Conclusion *conclusion);
/* `probes` are the other paths that the run has looked at. */
void memo_store(const Memo *memo, const State *state, Arena *scratch, const Strings *probes,
                const Conclusion *conclusion);

#endif

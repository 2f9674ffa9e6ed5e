/* OUT/.chipify: the manifest, and in local/ the lock, the journal, pristine outputs, temporary files and
 * backups.
 *
 * Call state_open(), then any of the others, then state_close(). Each file is recorded in the journal before
 * it is renamed into place, so a run that is killed leaves nothing that the next one would take for the
 * user's. */
#ifndef CHIPIFY_TREE_STATE_H
#define CHIPIFY_TREE_STATE_H

#include "base/diagnostic.h"
#include "tree/pristine.h"

#define LOCAL_FOLDER STATE_FOLDER "/local"

typedef struct {
    const char *root;
    Manifest known;
    Str manifest_text;
    bool has_sound_manifest;
    /* What an interrupted run left. */
    Str journal_text;
    /* Open only for writing. */
    Pristine pristine;
    bool is_locked;
    /* Another run held the lock. */
    bool has_waited;
    int lock;
    pthread_mutex_t mutex;
    /* These are set up on first use, under the mutex. */
    int journal;
    unsigned backup_number;
} State;

/* Reads the manifest and the journal. With `for_writing` it first makes the folders and waits for the lock.
 */
bool state_open(State *state, const char *root, bool for_writing, Log log);
void state_close(State *state);
/* Replaces the manifest, if it differs, and drops the journal. */
void state_commit(State *state, Records *records, Log log);
/* Records whether the outputs lie beside their sources. */
void state_mark_beside_sources(const State *state, bool is_beside, Log log);

/* What chipify wrote into a folder, if anything. A fault is left for a run into that folder to report. */
Manifest folder_manifest(Arena *arena, const char *folder);
/* Is it an output folder, other than one whose outputs lie beside their sources? */
bool folder_is_mirror(Arena *arena, const char *folder);
/* Is it the name of a version control system's folder, or of chipify's own? */
bool name_is_never_mirrored(Str name);

/* Writes a file of STATE_FOLDER through one in local/, so that a kill leaves no litter where git would see
 * it. */
int state_replace_file(const State *state, Arena *arena, const char *path, Str content);

/* A list of paths in a file of STATE_FOLDER. Reading gives false if there is no such file. Writing removes it
 * if there are none, and leaves it alone if it has them already. */
bool state_read_paths(const State *state, Arena *arena, const char *file, Strings *paths);
void state_write_paths(const State *state, const char *file, const Strings *paths, Log log);

/* These are safe for threads, and return 0 or an errno value. */
int state_announce(State *state, Arena *scratch, const Record *record);
/* Gives what is at the path a name in this run's backup folder. It keeps its own unless it `is_moved`. */
int state_back_up(State *state, Arena *scratch, const char *path, bool is_moved, const char **backup);

#endif

/* Lists what the inputs hold. It only reads. */
#ifndef CHIPIFY_TREE_WALK_H
#define CHIPIFY_TREE_WALK_H

#include "base/diagnostic.h"
#include "base/map.h"
#include "base/path.h"
#include "tables/globs.h"
#include "tree/exclusions.h"
#include "tree/stamp.h"

#include <sys/stat.h>

#define MAX_SOURCE_SIZE ((size_t)64 << 20)

typedef enum {
    ENTRY_FILE,
    ENTRY_LINK,
    ENTRY_FOLDER,
    /* Something that could not be read, so what was made of it before must stay. */
    ENTRY_UNREADABLE,
} EntryKind;

/* One of the SRC arguments. */
typedef struct {
    const char *path;
    /* Absolute, and without links: the folder that it is or lies in; and the one that the output stands for,
     * which is the same or holds it. */
    const char *folder;
    const char *root;
    bool is_folder;
} Input;

typedef VECTOR(Input) Inputs;

typedef struct {
    EntryKind kind;
    const Input *input;
    /* As the user would write it; within the root; and the two joined to an absolute path. */
    const char *path;
    const char *relative;
    const char *location;
    mode_t mode;
    size_t size;
    Stamp stamp;
    /* If it is a symbolic link: what it says. A link out of the tree is listed as what it leads to. */
    const char *link_text;
    /* For a link that stays one: what it is to say in the output, and the file that it leads to, if any. */
    const char *link_output;
    const char *link_location;
    /* It lies in a folder that a link out of the tree leads to. */
    bool is_beyond_link;
    /* The bytes, for an input that cannot be read twice. */
    const Str *held;
} Entry;

typedef VECTOR(Entry) Entries;

typedef struct {
    Log log;
    /* Needed only with `skips_generated`. */
    Arena *scratch;
    /* May be NULL. */
    Exclusions *exclusions;
    /* Absolute paths without links that are never listed: the output folder and other files of this run. */
    Strings skipped;
    /* Leave out what builds, installers and chipify have made. */
    bool skips_generated;
    /* The caller names the outputs: no link is rewritten, and a source behind one is listed as a file. */
    bool keeps_names;
    /* If there are any, only what one of the lists may match is listed. */
    VECTOR(Globs) wanted;
} Walker;

/* A zeroed one is empty. */
typedef struct {
    /* In the order of their names, each folder before what it holds. */
    Entries entries;
    /* The locations of the files that chipify wrote beside the sources, as a set. They are not listed. */
    Map earlier_outputs;
    /* The paths of what builds and installers have made. */
    Strings left_out;
} Listing;

/* False, after logging, if the path is no readable file or folder. */
bool input_open(const char *path, Log log, Input *input);
/* Adds to the listing, in the arena of the walker's log. */
void walk(const Walker *walker, const Input *input, Listing *listing);

/* Where in the output its folder's contents go. */
static inline const char *input_start(const Input *input) {
    return path_within(input->folder, input->root);
}

/* 0 or an errno value, which the second puts in words. */
int entry_read(Arena *arena, const Entry *entry, Str *bytes);
void log_read_error(Log log, const Entry *entry, int error);

#endif

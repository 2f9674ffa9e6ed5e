/* The record of what chipify wrote into an output folder. docs/usage.md has the format. */
#ifndef CHIPIFY_TREE_MANIFEST_H
#define CHIPIFY_TREE_MANIFEST_H

#include "base/map.h"
#include "tree/digest.h"

#define STATE_FOLDER ".chipify"
#define MANIFEST_PATH STATE_FOLDER "/manifest"
#define MANIFEST_HEADER "chipify-manifest 1\n"

typedef struct Record {
    const char *path;
    Digest digest;
    /* An earlier record of the same path: after a merge or a killed run, any of them may be the true one. */
    const struct Record *other;
} Record;

typedef VECTOR(Record) Records;

/* From a path to its records. A zeroed one is empty. */
typedef struct {
    Map by_path;
    Strings paths;
} Manifest;

typedef enum { MANIFEST_SOUND, MANIFEST_DAMAGED, MANIFEST_TOO_NEW } ManifestState;

/* Adds the sound lines of a manifest or a journal. */
ManifestState manifest_parse(Arena *arena, Manifest *manifest, Str text);
const Record *manifest_find(const Manifest *manifest, const char *path);
/* Did chipify write exactly this at the path? */
bool manifest_vouches(const Manifest *manifest, const char *path, const Digest *digest);
/* The record of a file with these bytes, or with them but for a change of every line's end, such as git makes
 * on a checkout; or NULL. */
const Record *manifest_find_text(const Manifest *manifest, Arena *scratch, const char *path, Str bytes);
void manifest_add(Arena *arena, Manifest *manifest, const char *path, const Digest *digest);
Str manifest_line(Arena *arena, const Record *record);
/* Sorts the records. */
Str manifest_format(Arena *arena, Records *records);

#endif

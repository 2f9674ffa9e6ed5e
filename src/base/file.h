/* Whole-file reads and writes. Functions that return int give 0 or an errno value. */
#ifndef CHIPIFY_BASE_FILE_H
#define CHIPIFY_BASE_FILE_H

#include "base/str.h"

#include <sys/types.h>

/* The content is followed by a NUL. EFBIG if there are more than `limit` bytes. */
int file_read(Arena *arena, const char *path, size_t limit, Str *content);
int file_read_descriptor(Arena *arena, int descriptor, size_t limit, Str *content);
/* For a file that chipify finds by itself: a pipe or a device there is an error, not a read without end. */
int file_read_regular(Arena *arena, const char *path, size_t limit, Str *content);
/* Like read(), but never interrupted. */
ssize_t file_read_some(int descriptor, char *bytes, size_t size);
int file_write_all(int descriptor, Str content);
/* EEXIST if anything is at the path, a link too. */
int file_create(const char *path, Str content);
/* Writes a sibling and renames it, so that `path` is never half written. Makes the folders on the way. A
 * device or a pipe is written to. */
int file_replace(Arena *arena, const char *path, Str content);
/* Removes the siblings that a killed file_replace() left. No other may be at work in the folder. */
void file_remove_leftovers(Arena *arena, const char *folder);
int file_make_folders(Arena *arena, const char *path);
/* The absolute path without links, also where its last parts do not exist yet. NULL, with errno, on failure.
 */
const char *file_real_path(Arena *arena, const char *path);
/* NULL, with errno, on failure. */
const char *file_link_target(Arena *arena, const char *path);
bool file_exists(const char *path);
/* Is one of the folders between `root` and the file a link? */
bool file_is_behind_link(Arena *arena, const char *root, const char *relative);
bool file_is_regular(const char *path);
bool file_is_folder(const char *path);
/* Do both lead to one place, whether or not anything is there? */
bool file_is_same(Arena *arena, const char *path, const char *other);
/* The git work tree around a real path; else the current folder, if that holds it; else NULL. */
const char *file_project_root(Arena *arena, const char *real);
/* Adds the names in a folder, sorted. */
int file_list(Arena *arena, const char *folder, Strings *names);
/* Adds, in order, the paths that start with `literal` and go on as the shell pattern does. */
void file_glob(Arena *arena, Str literal, Str pattern, Strings *paths);

#endif

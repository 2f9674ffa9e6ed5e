/* Paths as text: nothing here looks at the disk. The current folder is "". Results end in a NUL. */
#ifndef CHIPIFY_BASE_PATH_H
#define CHIPIFY_BASE_PATH_H

#include "base/str.h"

const char *path_join(Arena *arena, const char *folder, const char *name);
/* Removes ".", doubled and trailing slashes, and each ".." that has a name to cancel. */
const char *path_normalize(Arena *arena, Str path);
/* The two in one. */
const char *path_reached(Arena *arena, const char *folder, const char *path);
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
/* What follows the last slash. */
Str path_last_part(Str path);
/* From the name's last dot on, or empty. */
Str path_extension(Str path);
/* The rest of `path` if it is `folder` or lies in it, else NULL. */
const char *path_within(const char *path, const char *folder);
/* The way from `folder` to `path`. Both are normalized, and have the same base. */
const char *path_relative(Arena *arena, const char *folder, const char *path);
/* Is it relative, normalized and free of "..", so that it cannot leave its base? */
bool path_is_confined(Str path);

/* As one word of a shell's command. */
const char *path_for_shell(Arena *arena, const char *path);
/* Git's quoting: in double quotes with C escapes if the path needs it, else as it is. */
Str path_quote(Arena *arena, Str path);
bool path_unquote(Arena *arena, Str quoted, Str *path);
/* Is one of the space-separated `names` among its folders? */
bool path_has_folder(Str path, const char *names);

#endif

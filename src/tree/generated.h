/* What builds and package managers leave among the sources. Mirrored, an old object or program would pass for
 * the AMD build. .gitignore cannot tell these: it also lists fetched and configured sources that a build
 * needs. */
#ifndef CHIPIFY_TREE_GENERATED_H
#define CHIPIFY_TREE_GENERATED_H

#include "base/str.h"

#include <sys/types.h>

typedef enum {
    MADE_BY_HAND,
    MADE_BY_COMPILER,
    MADE_BY_BUILD,
    /* A build's folder that has CUDA sources further down, which may be the user's. */
    MADE_BY_BUILD_AROUND_CUDA,
    MADE_BY_INSTALLER,
    MADE_BY_CHIPIFY,
} Maker;

/* Each takes an absolute path. A folder that has sources directly in it is made by hand. */
Maker folder_maker(Arena *arena, const char *path);
Maker file_maker(Arena *arena, const char *path, mode_t mode);

bool name_is_library(const char *path);
/* Is it an object, a program or a library? */
bool file_is_compiled(const char *path);

#endif

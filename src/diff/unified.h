/* Patches in git's format. */
#ifndef CHIPIFY_DIFF_UNIFIED_H
#define CHIPIFY_DIFF_UNIFIED_H

#include "base/buffer.h"
#include "diff/edits.h"

#include <sys/stat.h>

enum { CONTEXT_LINES = 3 };
enum { GIT_MODE_FILE = 0100644, GIT_MODE_PROGRAM = 0100755, GIT_MODE_LINK = 0120000 };

static inline unsigned git_mode_of(mode_t mode) {
    return mode & S_IXUSR ? GIT_MODE_PROGRAM : GIT_MODE_FILE;
}

/* Each adds one file's part of a patch. An edit with no change of name or text adds nothing. */
void unified_edit(Buffer *patch, const char *old_path, const char *new_path, Str old_text,
                  const Edits *edits);
void unified_create(Buffer *patch, const char *path, unsigned mode, Str text);
void unified_delete(Buffer *patch, const char *path, unsigned mode, Str text);
/* Without git's header, and with this many lines of context. */
void unified_plain(Buffer *patch, const char *path, Str old_text, const Edits *edits, size_t context);
/* Adds only the hunks for settled edits. */
void unified_hunks(Buffer *patch, Str old_text, const Edits *edits);

#endif

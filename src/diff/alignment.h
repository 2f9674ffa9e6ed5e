/* Walks forward through settled edits, and tells which offsets of their input and their output correspond. */
#ifndef CHIPIFY_DIFF_ALIGNMENT_H
#define CHIPIFY_DIFF_ALIGNMENT_H

#include "diff/edits.h"

/* The first edit that has not been passed, and two offsets that correspond, after the one before it. */
typedef struct {
    const Edits *edits;
    size_t next;
    size_t input;
    size_t output;
} Alignment;

/* Where the next edit's text starts in the output; SIZE_MAX if there is none. */
size_t alignment_next_start(const Alignment *alignment);
/* Passes the next edit, and returns it. */
const Edit *alignment_pass(Alignment *alignment);
/* Passes the edits that end by this offset of the output. Returns the one whose text holds it, or NULL. */
const Edit *alignment_seek(Alignment *alignment, size_t offset);
/* After that, the input's offset for it; in an edit's text, where that edit starts. */
size_t alignment_origin(const Alignment *alignment, size_t offset);
/* Both in one, from the start. */
size_t edits_origin(const Edits *edits, size_t offset);

#endif

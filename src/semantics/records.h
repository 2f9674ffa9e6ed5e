/* Facts as bytes, on their way from a child process to its parent, and to later runs. */
#ifndef CHIPIFY_SEMANTICS_RECORDS_H
#define CHIPIFY_SEMANTICS_RECORDS_H

#include "base/buffer.h"
#include "facts/project.h"

/* Equal facts give equal bytes. */
void record_write(Buffer *records, const File *file, const Fact *fact);
/* Removes the first record, and returns it. Empty at the end. */
Str record_cut(Str *records);
/* Returns the file's key. The fact's texts point into the record. */
uint64_t record_read(Str record, Fact *fact);

#endif

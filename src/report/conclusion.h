/* Puts the diagnostics of all stages together, in the order of their files. */
#ifndef CHIPIFY_REPORT_CONCLUSION_H
#define CHIPIFY_REPORT_CONCLUSION_H

#include "tree/memo.h"
#include "tree/mirrored.h"

/* `general` are those about the run as a whole. Warnings and notes with an `allowed` code are dropped. */
Conclusion conclude(Arena *arena, const Diagnostics *general, const Results *results,
                    const Mirrored *mirrored, const Strs *allowed);

#endif

/* The libraries inside a project that are not translated, and count as outside the sources. One that tells
 * the HIP compiler from nvcc by itself, as Eigen does, would have both of its sides turned on. A copy of CUB,
 * Thrust or a header of the toolkit gives way to ROCm's. */
#ifndef CHIPIFY_FACTS_PORTED_H
#define CHIPIFY_FACTS_PORTED_H

#include "facts/project.h"
#include "syntax/source.h"

/* Call it before any file is read. */
void project_mark_toolkit_copies(Project *project, Arena *scratch);
/* Sets the file's `tells_compilers`, `has_toolkit_licence` and `cuda_guards`. */
void ported_gather(File *file, Arena *arena, const Source *source);
/* Call it when all files are read and linked. */
void project_leave_ported_libraries(Project *project, Arena *scratch);

#endif

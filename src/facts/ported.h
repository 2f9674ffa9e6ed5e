/* A library inside the project that tells the HIP compiler from nvcc by itself, as Eigen does. Translating it
 * would turn both of its sides on, so it is copied, and counts as one outside the sources. */
#ifndef CHIPIFY_FACTS_PORTED_H
#define CHIPIFY_FACTS_PORTED_H

#include "facts/project.h"
#include "syntax/source.h"

/* Sets the file's `tells_compilers` and `cuda_guards`. */
void ported_gather(File *file, Arena *arena, const Source *source);
/* Call it when all files are read and linked. */
void project_leave_ported_libraries(Project *project, Arena *scratch);

#endif

/* A build asks for the toolkit's version and the GPU's compute capability to choose flags, and often stops if
 * it gets no answer. These give a shell's command that answers with what translated code sees. */
#ifndef CHIPIFY_BUILD_FILES_PROBES_H
#define CHIPIFY_BUILD_FILES_PROBES_H

#include "build_files/script.h"

Str probe_answer_for_nvcc(const Script *script, const ScriptWords *words);
/* Empty unless the program, with the arguments up to `end`, asks for the capability. */
Str probe_answer_for_gpu(Script *script, Range program, size_t end);
/* For nvcc --run on a program that the file writes to print the compute capability; else empty. */
Str probe_answer_for_program(Script *script, const ScriptWords *words);
/* Where the file looks for nvidia-smi to ask what is answered here, it finds the shell that answers. */
bool probe_find_answerer(Script *script, Range program);

#endif

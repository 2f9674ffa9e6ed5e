/* The flags that nvcc gave to the host compiler alone, by the rows of mappings/build/host_flags.tsv. */
#ifndef CHIPIFY_BUILD_FILES_HOST_FLAGS_H
#define CHIPIFY_BUILD_FILES_HOST_FLAGS_H

#include "build_files/script.h"

/* NULL if the HIP compiler takes the flag as it is. */
const BuildRow *host_flag_row(const Script *script, Str flag);
/* Would the HIP compiler misread the word, if a variable passed it on without -Xcompiler? */
bool is_host_hazard(const Script *script, Str word);
/* The lines that define Make's function for such variables. */
Str host_flags_function(const Script *script);

#endif

/* Questions about this machine's environment and folders. */
#ifndef CHIPIFY_TOOLCHAIN_MACHINE_H
#define CHIPIFY_TOOLCHAIN_MACHINE_H

#include "base/str.h"

/* An environment variable; NULL if it is unset or empty. */
const char *machine_setting(const char *name);
/* Where an absolute path such as /opt/rocm is: under CHIPIFY_SYSROOT, if that is set. */
const char *machine_path(Arena *arena, const char *path);
/* What exists of a pattern within a folder, whose own name is no pattern. The highest version comes first. */
Strings machine_glob(Arena *arena, const char *folder, const char *pattern);
/* The same for each of several space-separated patterns. */
Strings machine_globs(Arena *arena, const char *folder, const char *patterns);
/* The program that a shell would run for the name, or NULL. */
const char *machine_program(Arena *arena, const char *name);
/* Is it an include folder of the CUDA toolkit? */
bool machine_has_cuda_headers(Arena *arena, const char *folder);

#endif

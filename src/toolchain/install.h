/* Finds the installs of ROCm, by looking only: nothing here runs a program. */
#ifndef CHIPIFY_TOOLCHAIN_INSTALL_H
#define CHIPIFY_TOOLCHAIN_INSTALL_H

#include "base/str.h"

typedef struct {
    /* Absolute, and without links. */
    const char *root;
    /* What led to it, such as "ROCM_PATH". */
    const char *how;
    const char *include_folder;
    Strings library_folders;
    /* Without HIP's headers, it can only run programs. */
    bool has_headers;
} Install;

typedef struct {
    /* The one to use comes first. */
    VECTOR(Install) installs;
    /* A hipcc on PATH with no ROCm around it, as where each package has a prefix of its own; or NULL. */
    const char *lone_hipcc;
    /* Sentences on the settings that name a ROCm which is not there, and on those that have no effect. */
    Strings faults;
    Strings notes;
} Search;

Search install_search(Arena *arena);
/* The one to use, or NULL. */
const Install *install_chosen(const Search *search);
/* The shared library, under that name or with a version after it; or NULL. */
const char *install_library(Arena *arena, const Install *install, const char *name);
/* Is it one of AMD's Python packages? */
bool install_is_wheel(const Install *install);
/* The HIP version that the PyTorch wheel around the install was built with; else empty. */
Str install_wheel_version(Arena *arena, const Install *install);

#endif

/* What the sources in and under a folder are, for the build files there, and the reverse. */
#ifndef CHIPIFY_FACTS_FOLDERS_H
#define CHIPIFY_FACTS_FOLDERS_H

#include "facts/project.h"

/* What build files ask for. */
typedef enum {
    BUILD_COMPILES = 1 << 0,
    /* A project may have two builds, of which only one compiles separately. */
    BUILD_RDC_IN_CMAKE = 1 << 7,
    BUILD_RDC_ELSEWHERE = 1 << 1,
    BUILD_RDC = BUILD_RDC_IN_CMAKE | BUILD_RDC_ELSEWHERE,
    BUILD_CXX20 = 1 << 2,
    BUILD_OPENMP = 1 << 3,
    /* It compiles for AMD already. */
    BUILD_HIP = 1 << 4,
    /* PyTorch's extension builder compiles, which renames PyTorch's own names. */
    BUILD_TORCH = 1 << 5,
    /* It compiles kernels into files of their own, for a program to load. */
    BUILD_CODE_OBJECTS = 1 << 6,
    BUILD_SETS_CMAKE_FLAGS = 1 << 8,
    /* CMake compiles files as CUDA whatever their names. */
    BUILD_NAMES_LANGUAGE = 1 << 9,
    /* It compiles, and names the folder above, so its sources may lie beside its own folder. */
    BUILD_REACHES_OUT = 1 << 10,
    /* It is a part of a CMake build, which mostly lies beside the sources too. */
    BUILD_IS_MODULE = 1 << 11,
} BuildTrait;

typedef struct {
    bool has_cu;
    /* Sources for a host compiler that use CUDA. */
    bool has_host_cuda;
    /* Those whose own headers are named. */
    Set libraries;
    /* Device code uses what another file defines. */
    bool needs_rdc;
    /* Code reaches memory as another type. */
    bool reinterprets;
    /* C++ sources that only the HIP compiler can compile. */
    Files hip_only;
    /* Those of the build files in and under it; and of those in it alone. */
    unsigned build_traits;
    unsigned own_build_traits;
} Folder;

void folders_note_build_file(Project *project, File *file, unsigned traits);
/* Call it when the files have been linked and parsed. */
void folders_survey(Project *project);
/* The folder that the file is in. */
const Folder *folder_of(const Project *project, const File *file);
/* The folder that holds what a build file compiles. */
const Folder *folder_built_by(const Project *project, const File *file);
const Folder *folder_of_all(const Project *project);

/* Those of the build files beside the file and above it. */
unsigned build_traits_over(const Project *project, const File *file);

#endif

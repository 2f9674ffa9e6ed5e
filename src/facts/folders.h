/* What the sources in and under a folder are, for the build files there. */
#ifndef CHIPIFY_FACTS_FOLDERS_H
#define CHIPIFY_FACTS_FOLDERS_H

#include "facts/project.h"

typedef struct {
    bool has_cu;
    /* Sources for a host compiler that use CUDA. */
    bool has_host_cuda;
    /* Those whose own headers are named. */
    Set libraries;
} Folder;

/* Call it when the files have been linked. */
void folders_survey(Project *project);
/* The folder that the file is in. */
const Folder *folder_of(const Project *project, const File *file);

#endif

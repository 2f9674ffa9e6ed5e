/* The parts of the added folder. Private to this folder. */
#ifndef CHIPIFY_PORTABLE_FOLDER_H
#define CHIPIFY_PORTABLE_FOLDER_H

#include "base/buffer.h"
#include "portable/sites.h"

typedef struct {
    const Portable *portable;
    const Project *project;
    Arena *arena;
    AddedFiles files;
    Set compat;
} Kit;

void kit_add(Kit *kit, const char *name, Str text);
/* Sorts the texts, and drops repeats. */
void strs_settle(Strs *list);

void add_alias_headers(Kit *kit);
/* Fills the flags into the script that stands for nvcc. */
Str nvcc_cases(Kit *kit, Str script);

#endif

/* Reads a compiler's flags by mappings/build/flags.tsv, for the build files and for --verify. */
#ifndef CHIPIFY_TABLES_COMPILER_FLAGS_H
#define CHIPIFY_TABLES_COMPILER_FLAGS_H

#include "base/map.h"

/* mappings/build/flags.tsv explains the columns. */
typedef struct FlagRow {
    Str value;
    Str hip;
    Str where;
    Str effects;
    Str advice;
    /* The next row with this name. */
    struct FlagRow *next;
} FlagRow;

typedef struct {
    /* From a name to its first row. */
    Map rows;
    /* The names that a value may follow directly, and those that are globs. */
    Strs joined;
    Strs patterns;
} FlagTable;

typedef struct {
    const FlagRow *row;
    Str name;
    /* A part of the word, or all of the next one. */
    Str value;
    bool has_equals;
    bool takes_next;
} FlagUse;

/* With `only_nvcc`, it lacks the flags that only other compilers have. */
FlagTable flag_table_load(Arena *arena, bool only_nvcc);
/* `next` is NULL after the last word. If no row fits, `row` is NULL; but `name` is set if the table has it.
 */
FlagUse flag_read(Arena *arena, const FlagTable *table, Str word, const Str *next);
bool flag_has_effect(const FlagRow *row, const char *effect);
/* Without the quotes around all of it, escaped or not. */
Str unquoted(Str text);

#endif

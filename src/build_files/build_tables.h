/* The tables in mappings/build/. The first cell of a row holds its keys, with spaces between them. */
#ifndef CHIPIFY_BUILD_FILES_BUILD_TABLES_H
#define CHIPIFY_BUILD_FILES_BUILD_TABLES_H

#include "tables/compiler_flags.h"
#include "tables/tables.h"

enum { BUILD_COLUMNS = 5 };
enum { HOST_FLAG_HIP = 1 };
enum { LINKED_HIP = 1, LINKED_TARGET, LINKED_PACKAGE, LINKED_ADVICE };
enum { TOOLKIT_KIND = 1, TOOLKIT_HIP, TOOLKIT_ADVICE };
enum { CMAKE_KIND = 1, CMAKE_HIP, CMAKE_PACKAGE, CMAKE_ADVICE };
enum { LINE_TEXT = 1 };

typedef struct BuildRow {
    Str cells[BUILD_COLUMNS];
    /* The next row with this key. */
    struct BuildRow *next;
} BuildRow;

/* Each Map leads from a key to its first BuildRow. */
typedef struct {
    FlagTable flags;
    Map host_flags;
    /* Its keys that end in a star. */
    Strs host_flag_globs;
    Map libraries;
    Map toolkit;
    Map cmake;
    Map lines;
} BuildTables;

BuildTables build_tables_load(Arena *arena, bool for_cmake);
/* The key's row, if its second cell is `kind`; else NULL. */
const BuildRow *build_row_of_kind(const Map *table, Str key, const char *kind);

/* What to link in its place. Where ROCm needs no library, the runtime stands in, which is linked in any case.
 */
static inline Str linked_name(const BuildRow *library) {
    return library->cells[LINKED_HIP].length ? library->cells[LINKED_HIP] : str("amdhip64");
}

/* Of a row of libraries.tsv: is the library neither replaced nor needless? */
static inline bool is_without_counterpart(const BuildRow *library) {
    return str_in(library->cells[LINKED_ADVICE], "build-library build-unlinked");
}

#endif

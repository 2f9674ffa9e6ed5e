#include "build_files/build_tables.h"

static void add_row(Arena *arena, Map *table, Str key, const Sheet *sheet) {
    BuildRow *row = NEW(arena, BuildRow);
    memcpy(row->cells, sheet->cells, sizeof row->cells);
    void **slot = map_slot(arena, table, key);
    BuildRow *last = *slot;
    while (last && last->next)
        last = last->next;
    if (last)
        last->next = row;
    else
        *slot = row;
}

static Map load(Arena *arena, const char *name, Strs *globs) {
    Map table = {0};
    for (Sheet sheet = tables_open_build_table(arena, name); sheet_next(&sheet);)
        for (Str keys = sheet.cells[0], key; (key = str_cut_word(&keys)).length;) {
            add_row(arena, &table, key, &sheet);
            if (globs && str_ends(key, str("*")))
                PUSH(arena, globs, key);
        }
    return table;
}

BuildTables build_tables_load(Arena *arena, bool for_cmake) {
    Strs globs = {0};
    Map host_flags = load(arena, "host_flags.tsv", &globs);
    return (BuildTables){
        .flags = flag_table_load(arena, true),
        .host_flags = host_flags,
        .host_flag_globs = globs,
        .libraries = load(arena, "libraries.tsv", NULL),
        .toolkit = load(arena, "toolkit.tsv", NULL),
        .cmake = for_cmake ? load(arena, "cmake.tsv", NULL) : (Map){0},
        .lines = load(arena, "lines.tsv", NULL),
    };
}

const BuildRow *build_row_of_kind(const Map *table, Str key, const char *kind) {
    const BuildRow *row = map_get(table, key);
    return row && str_is(row->cells[1], kind) ? row : NULL;
}

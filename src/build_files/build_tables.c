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

static Map load(Arena *arena, const char *name) {
    Map table = {0};
    for (Sheet sheet = tables_open_build_table(arena, name); sheet_next(&sheet);)
        for (Str keys = sheet.cells[0], key; (key = str_cut_word(&keys)).length;)
            add_row(arena, &table, key, &sheet);
    return table;
}

static Strs globs_of(Arena *arena, const char *name) {
    Strs globs = {0};
    for (Sheet sheet = tables_open_build_table(arena, name); sheet_next(&sheet);)
        for (Str keys = sheet.cells[0], key; (key = str_cut_word(&keys)).length;)
            if (str_ends(key, str("*")))
                PUSH(arena, &globs, key);
    return globs;
}

BuildTables build_tables_load(Arena *arena, bool for_cmake) {
    return (BuildTables){
        .flags = flag_table_load(arena, true),
        .host_flags = load(arena, "host_flags.tsv"),
        .host_flag_globs = globs_of(arena, "host_flags.tsv"),
        .libraries = load(arena, "libraries.tsv"),
        .toolkit = load(arena, "toolkit.tsv"),
        .cmake = for_cmake ? load(arena, "cmake.tsv") : (Map){0},
        .lines = load(arena, "lines.tsv"),
    };
}

const BuildRow *build_row_of_kind(const Map *table, Str key, const char *kind) {
    const BuildRow *row = map_get(table, key);
    return row && str_is(row->cells[1], kind) ? row : NULL;
}

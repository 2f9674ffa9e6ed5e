/* flag := NAME | NAME=VALUE | NAME VALUE | NAMEVALUE, the last only where a row is `joined` */
#include "tables/compiler_flags.h"

#include "tables/tables.h"

#include <fnmatch.h>

bool flag_has_effect(const FlagRow *row, const char *effect) {
    for (Str rest = row->effects; rest.length;)
        if (str_is(str_cut_word(&rest), effect))
            return true;
    return false;
}

static void add_row(Arena *arena, FlagTable *table, Str name, const Str *cells) {
    FlagRow **last = (FlagRow **)map_slot(arena, &table->rows, name);
    while (*last)
        last = &(*last)->next;
    *last = NEW(arena, FlagRow);
    **last = (FlagRow){cells[1], cells[2], cells[3], cells[4], cells[5], NULL};
    if (flag_has_effect(*last, "joined") && !str_starts(name, str("--")))
        PUSH(arena, &table->joined, name);
    if (flag_has_effect(*last, "pattern"))
        PUSH(arena, &table->patterns, str_copy(arena, name));
}

FlagTable flag_table_load(Arena *arena, bool only_nvcc) {
    FlagTable table = {0};
    for (Sheet sheet = tables_open_build_table(arena, "flags.tsv"); sheet_next(&sheet);)
        for (Str names = sheet.cells[0], name; (name = str_cut_word(&names)).length;)
            if (!only_nvcc || !str_is(sheet.cells[3], "other"))
                add_row(arena, &table, name, sheet.cells);
    return table;
}

Str unquoted(Str text) {
    for (;;) {
        size_t width = str_starts(text, str("\\\"")) ? 2 : 1;
        if (text.length < 2 * width || !is_one_of(text.data[width - 1], "\"'") ||
            str_find(str_from(text, width), str_slice(text, 0, width)) != text.length - 2 * width)
            return text;
        text = (Str){text.data + width, text.length - 2 * width};
    }
}

static bool matches(Arena *arena, Str globs, Str text) {
    const char *whole = str_copy(arena, text).data;
    while (globs.length)
        if (fnmatch(str_copy(arena, str_cut_word(&globs)).data, whole, 0) == 0)
            return true;
    return false;
}

/* Fills in the value for `use->row`, and says whether that row fits. */
static bool take_value(Arena *arena, Str word, const Str *next, FlagUse *use) {
    size_t start = use->name.length + use->has_equals;
    bool is_bare = start == word.length && !use->has_equals;
    use->value = (Str){word.data + start, word.length - start};
    use->takes_next = is_bare && next && use->row->value.length &&
                      (!str_starts(*next, str("-")) || flag_has_effect(use->row, "passes"));
    if (use->takes_next)
        use->value = *next;
    return use->row->value.length ? matches(arena, use->row->value, unquoted(use->value)) : is_bare;
}

static FlagUse find_name(Arena *arena, const FlagTable *table, Str word) {
    Str rest = word;
    Str name = str_cut(&rest, '=');
    const FlagRow *row = map_get(&table->rows, name);
    if (row)
        return (FlagUse){row, name, .has_equals = name.length < word.length};
    FOR_EACH (const Str, start, &table->joined)
        if (str_starts(word, *start))
            return (FlagUse){map_get(&table->rows, *start), .name = str_slice(word, 0, start->length)};
    FOR_EACH (const Str, pattern, &table->patterns)
        if (matches(arena, *pattern, word))
            return (FlagUse){map_get(&table->rows, *pattern), .name = word};
    return (FlagUse){0};
}

FlagUse flag_read(Arena *arena, const FlagTable *table, Str word, const Str *next) {
    FlagUse use = str_starts(word, str("-")) ? find_name(arena, table, word) : (FlagUse){0};
    while (use.row && !take_value(arena, word, next, &use))
        use.row = use.row->next;
    return use;
}

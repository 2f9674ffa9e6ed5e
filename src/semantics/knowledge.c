#include "semantics/knowledge.h"

static const Pattern *pattern_in(Arena *arena, Str cell, PatternExtent extent) {
    Str fault;
    return cell.length ? pattern_compile(arena, cell, extent, &fault) : NULL;
}

const Knowledge *knowledge_load(Arena *arena) {
    static const char *const actions[] = {ERROR_ACTIONS(AS_SPELLING)};
    Knowledge *knowledge = NEW(arena, Knowledge);
    for (Sheet sheet = tables_open_sheet(arena, "mappings/internal/errors.tsv"); sheet_next(&sheet);) {
        ErrorRow row = {pattern_in(arena, sheet.cells[1], PATTERN_ANYWHERE),
                        pattern_in(arena, sheet.cells[2], PATTERN_ANYWHERE), .finding = sheet.cells[3],
                        .holds_for_host_compiler = sheet.cells[4].length > 0};
        while (row.action + 1 < ERROR_ACTION_COUNT && !str_is(sheet.cells[0], actions[row.action]))
            row.action++;
        PUSH(arena, &knowledge->errors, row);
    }
    for (Sheet sheet = tables_open_sheet(arena, "mappings/internal/roles.tsv"); sheet_next(&sheet);)
        PUSH(arena, &knowledge->roles,
             (RoleRow){pattern_in(arena, sheet.cells[1], PATTERN_WHOLE), sheet.cells[0]});
    for (Sheet sheet = tables_open_sheet(arena, "mappings/internal/renumbered.tsv"); sheet_next(&sheet);)
        *MAP_OBTAIN(arena, &knowledge->renumbered, sheet.cells[0], Renumbering) =
            (Renumbering){strtoll(str_copy(arena, sheet.cells[1]).data, NULL, 10), sheet.cells[3]};
    return knowledge;
}

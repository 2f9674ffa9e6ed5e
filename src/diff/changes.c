#include "diff/changes.h"

/* Leaves out the lines at either end that come through unchanged. */
static void trim(const Lines *lines, Change *change) {
    while (change->removed > 0) {
        Str rest = change->text;
        if (!str_equal(str_cut_line(&rest), lines_text(lines, change->line)))
            break;
        *change = (Change){.line = change->line + 1, .removed = change->removed - 1, .text = rest};
    }
    while (change->removed > 0) {
        Str last = lines_text(lines, change->line + change->removed - 1);
        size_t kept = change->text.length - last.length;
        if (!str_ends(change->text, last) || (kept > 0 && change->text.data[kept - 1] != '\n'))
            break;
        change->text.length = kept;
        change->removed--;
    }
    for (Str rest = change->text; rest.length; str_cut_line(&rest))
        change->added++;
}

Changes changes_from_edits(Arena *arena, const Lines *lines, const Edits *edits) {
    Changes changes = {0};
    size_t line_count = lines_count(lines);
    for (size_t first = 0, next = 0; first < edits->count; first = next) {
        size_t line = lines_find(lines, edits->items[first].start);
        size_t end_line = line + 1;
        /* An edit that ends at a line's start may join that line to the one before, so it counts too. */
        for (; next < edits->count && lines_find(lines, edits->items[next].start) < end_line; next++)
            end_line = lines_find(lines, edits->items[next].end) + 1;
        Change change = {.line = line, .removed = (end_line < line_count ? end_line : line_count) - line};
        change.text = edits_apply_range(arena, lines->text, lines_start(lines, line),
                                        lines_start(lines, end_line), edits->items + first, next - first);
        trim(lines, &change);
        if (change.removed || change.added)
            PUSH(arena, &changes, change);
    }
    return changes;
}

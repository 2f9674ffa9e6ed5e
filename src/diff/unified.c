#include "diff/unified.h"

#include "base/path.h"
#include "diff/changes.h"

static void add_lines(Buffer *patch, char mark, Str text) {
    while (text.length) {
        Str line = str_cut_line(&text);
        buffer_add_byte(patch, mark);
        buffer_add(patch, line);
        if (!str_ends(line, str("\n")))
            buffer_put(patch, "\n\\ No newline at end of file\n");
    }
}

static void add_old_lines(Buffer *patch, char mark, const Lines *lines, size_t first, size_t end) {
    add_lines(patch, mark, str_slice(lines->text, lines_start(lines, first), lines_start(lines, end)));
}

static size_t end_of(const Change *change) {
    return change->line + change->removed;
}

/* Changes that touch are shown as one block of removed lines and one of added lines. */
static void add_hunk_body(Buffer *patch, const Lines *lines, size_t line, const Change *change,
                          const Change *end) {
    while (change < end) {
        const Change *last = change;
        while (last + 1 < end && last[1].line == end_of(last))
            last++;
        add_old_lines(patch, ' ', lines, line, change->line);
        line = end_of(last);
        add_old_lines(patch, '-', lines, change->line, line);
        for (; change <= last; change++)
            add_lines(patch, '+', change->text);
    }
}

static void add_hunks(Buffer *patch, const Lines *lines, const Changes *changes, size_t context) {
    size_t total_removed = 0;
    size_t total_added = 0;
    for (size_t first = 0, next = 0; first < changes->count; first = next) {
        const Change *change = changes->items;
        size_t start = change[first].line > context ? change[first].line - context : 0;
        size_t new_start = start + total_added - total_removed;
        do {
            total_removed += change[next].removed;
            total_added += change[next].added;
            next++;
        } while (next < changes->count && change[next].line <= end_of(&change[next - 1]) + 2 * context);
        size_t end = end_of(&change[next - 1]) + context;
        if (end > lines_count(lines))
            end = lines_count(lines);
        size_t new_count = end + total_added - total_removed - new_start;
        buffer_format(patch, "@@ -%zu,%zu +%zu,%zu @@\n", start + (end > start), end - start,
                      new_start + (new_count > 0), new_count);
        add_hunk_body(patch, lines, start, &change[first], &change[next]);
        add_old_lines(patch, ' ', lines, end_of(&change[next - 1]), end);
    }
}

void unified_hunks(Buffer *patch, Str old_text, const Edits *edits) {
    Lines lines = lines_index(patch->arena, old_text);
    Changes changes = changes_from_edits(patch->arena, &lines, edits);
    add_hunks(patch, &lines, &changes, CONTEXT_LINES);
}

static const char *label(Buffer *patch, const char *prefix, const char *path) {
    return path_quote(patch->arena, str_format(patch->arena, "%s%s", prefix, path)).data;
}

static void add_title(Buffer *patch, const char *old_path, const char *new_path) {
    buffer_format(patch, "diff --git %s %s\n", label(patch, "a/", old_path), label(patch, "b/", new_path));
}

/* A tab ends a name with a space in it, or patch(1) would read the rest as a date. */
static void add_side(Buffer *patch, const char *mark, const char *prefix, const char *path) {
    if (path)
        buffer_format(patch, "%s %s%s\n", mark, label(patch, prefix, path), strchr(path, ' ') ? "\t" : "");
    else
        buffer_format(patch, "%s /dev/null\n", mark);
}

static void add_body(Buffer *patch, const char *old_path, const char *new_path, Str hunks) {
    if (hunks.length == 0)
        return;
    add_side(patch, "---", "a/", old_path);
    add_side(patch, "+++", "b/", new_path);
    buffer_add(patch, hunks);
}

static Str hunks_for(Arena *arena, Str old_text, Edits edits) {
    Buffer hunks = {.arena = arena};
    if (edits.count)
        unified_hunks(&hunks, old_text, &edits);
    return buffer_text(&hunks);
}

void unified_edit(Buffer *patch, const char *old_path, const char *new_path, Str old_text,
                  const Edits *edits) {
    Str hunks = hunks_for(patch->arena, old_text, *edits);
    bool renamed = strcmp(old_path, new_path) != 0;
    if (!renamed && hunks.length == 0)
        return;
    add_title(patch, old_path, new_path);
    if (renamed)
        buffer_format(patch, "rename from %s\nrename to %s\n", label(patch, "", old_path),
                      label(patch, "", new_path));
    add_body(patch, old_path, new_path, hunks);
}

void unified_plain(Buffer *patch, const char *path, Str old_text, const Edits *edits, size_t context) {
    Lines lines = lines_index(patch->arena, old_text);
    Changes changes = changes_from_edits(patch->arena, &lines, edits);
    add_side(patch, "---", "a/", path);
    add_side(patch, "+++", "b/", path);
    add_hunks(patch, &lines, &changes, context);
}

void unified_create(Buffer *patch, const char *path, unsigned mode, Str text) {
    add_title(patch, path, path);
    buffer_format(patch, "new file mode %o\n", mode);
    add_body(patch, NULL, path,
             hunks_for(patch->arena, str(""), edits_replacing(patch->arena, str(""), text)));
}

void unified_delete(Buffer *patch, const char *path, unsigned mode, Str text) {
    add_title(patch, path, path);
    buffer_format(patch, "deleted file mode %o\n", mode);
    add_body(patch, path, NULL, hunks_for(patch->arena, text, edits_replacing(patch->arena, text, str(""))));
}

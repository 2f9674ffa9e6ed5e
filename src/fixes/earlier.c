/* A fix quotes lines as the release that it was made with translated them. A later one may edit such a line
 * further, or give a name a stand-in, though the source is as it was. */
#include "base/buffer.h"
#include "base/lines.h"
#include "base/map.h"
#include "fixes/patch.h"

enum { MAX_STEPS = 4096 };

/* A line of the source with its edits, all of which stay within it. */
typedef struct {
    size_t start;
    size_t end;
    const Edit *first;
    const Edit *after;
} EditedLine;

typedef VECTOR(EditedLine) EditedLines;

typedef struct {
    const Tables *tables;
    Str source;
    const EditedLine *line;
    int steps;
} Comparison;

static bool has_line_end(Str text) {
    return str_find_byte(text, '\n') != NOT_FOUND;
}

static EditedLines edited_lines(Arena *arena, Str source, const Edits *edits) {
    Lines lines = lines_index(arena, source);
    EditedLines found = {0};
    size_t spoiled_to = 0;
    FOR_EACH (const Edit, edit, edits) {
        size_t number = lines_find(&lines, edit->start);
        EditedLine line = {lines_start(&lines, number), lines_start(&lines, number + 1), edit, edit + 1};
        bool is_known = found.count && LAST(&found).start == line.start;
        if (edit->side == SIDE_LINE && edit->end == line.start)
            continue;
        if (has_line_end(edit->text) || has_line_end(str_slice(source, edit->start, edit->end))) {
            found.count -= is_known;
            spoiled_to = edit->end + 1;
        } else if (is_known) {
            LAST(&found).after = edit + 1;
        } else if (line.start >= spoiled_to) {
            PUSH(arena, &found, line);
        }
    }
    return found;
}

static Str plain_counterpart(const Tables *tables, Str name) {
    const Word *word = tables_word(tables, name);
    for (const NameRow *row = word ? word->rows : NULL; row; row = row->next)
        if (!row->terms.compat && row->target == TARGET_RENAMED)
            return row->hip;
    return name;
}

/* The start of `quoted`, if it is the name with only its prefix changed; else the name. */
static Str by_prefix(Str quoted, Str name) {
    Str stem = str_from(name, str_start_among(name, "cuda cu").length);
    return stem.length < name.length && str_starts(quoted, str("hip")) &&
                   str_starts(str_from(quoted, 3), stem)
               ? str_slice(quoted, 0, 3 + stem.length)
               : name;
}

/* Is `quoted` the rest of the line from `offset` on, with each edit made, left out, or a plain renaming? */
static bool can_give(Comparison *comparison, const Edit *edit, size_t offset, Str quoted) {
    if (edit == comparison->line->after)
        return str_equal(str_trim(str_slice(comparison->source, offset, comparison->line->end)),
                         str_trim(quoted));
    Str kept = str_slice(comparison->source, offset, edit->start);
    if (!str_starts(quoted, kept) || comparison->steps-- <= 0)
        return false;
    quoted = str_from(quoted, kept.length);
    Str written = str_slice(comparison->source, edit->start, edit->end);
    const Str forms[] = {edit->text, written, plain_counterpart(comparison->tables, written),
                         by_prefix(quoted, written)};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (str_starts(quoted, forms[i]) &&
            can_give(comparison, edit + 1, edit->end, str_from(quoted, forms[i].length)))
            return true;
    return false;
}

static Str translation_of(Arena *arena, Str source, const EditedLine *line) {
    Buffer text = {.arena = arena};
    size_t offset = line->start;
    for (const Edit *edit = line->first; edit < line->after; offset = edit++->end) {
        buffer_add(&text, str_slice(source, offset, edit->start));
        buffer_add(&text, edit->text);
    }
    buffer_add(&text, str_slice(source, offset, line->end));
    return buffer_text(&text);
}

/* The quoted line as it is translated now. It stays if lines that now differ could both have given it. */
static Str as_now(Arena *arena, const Tables *tables, Str source, const EditedLines *lines, Str quoted) {
    Str found = {0};
    FOR_EACH (const EditedLine, line, lines) {
        if (!can_give(&(Comparison){tables, source, line, MAX_STEPS}, line->first, line->start, quoted))
            continue;
        Str now = translation_of(arena, source, line);
        if (found.length && !str_equal(found, now))
            return quoted;
        found = now;
    }
    return found.length ? found : quoted;
}

Fix fix_as_of_now(Arena *arena, const Tables *tables, const Fix *fix, Str source, const Edits *edits) {
    EditedLines edited = edited_lines(arena, source, edits);
    Lines lines = lines_index(arena, edits_apply(arena, source, edits));
    Map present = {0};
    for (size_t i = 0; i < lines_count(&lines); i++)
        map_add(arena, &present, str_trim(lines_text(&lines, i)));
    Fix now = {0};
    FOR_EACH (const Hunk, hunk, fix) {
        PUSH(arena, &now, *hunk);
        LAST(&now).old = (Strs){0};
        FOR_EACH (const Str, quoted, &hunk->old)
            PUSH(arena, &LAST(&now).old,
                 map_get(&present, str_trim(*quoted)) ? *quoted
                                                      : as_now(arena, tables, source, &edited, *quoted));
    }
    return now;
}

/* A warning is known by its file, code, cause and line of source, never by the line's number. */
#include "report/baseline.h"

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/file.h"

#include <errno.h>

#define BASELINE_NAME "chipify-baseline"
#define BASELINE_HEADER BASELINE_NAME " 1\n"

enum { FIELD_PATH, FIELD_CODE, FIELD_CAUSE, FIELD_SOURCE, FIELD_COUNT };

/* White space in the source does not count, so that it may be indented and spaced anew. */
static Str key_of(Arena *arena, const Str *fields) {
    Buffer key = {.arena = arena};
    for (size_t i = 0; i < FIELD_SOURCE; i++) {
        buffer_add(&key, fields[i]);
        buffer_add_byte(&key, '\0');
    }
    for (Str rest = fields[FIELD_SOURCE], word; (word = str_cut_word(&rest)).length;)
        buffer_add(&key, word);
    return buffer_text(&key);
}

static bool refuse(const Baseline *baseline, Log log, size_t line, const char *message, const char *advice) {
    Diagnostic *error = log_add(log, LEVEL_ERROR, "bad-baseline", baseline->path, "%s", message);
    error->line = (uint32_t)line;
    error->advice = advice;
    return false;
}

static bool read_row(Baseline *baseline, Arena *arena, Str row) {
    Str fields[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++)
        if (!path_unquote(arena, str_cut(&row, '\t'), &fields[i]))
            return false;
    PUSH(arena, &baseline->keys, key_of(arena, fields));
    return row.length == 0 && fields[FIELD_CODE].length;
}

/* Of one that is to be rewritten, only the header counts. */
static bool parse(Baseline *baseline, Str text, Log log) {
    Str header = str_cut(&text, '\n');
    uint64_t version = 0;
    if (!str_is(str_cut_word(&header), BASELINE_NAME) || !str_to_number(str_trim(header), &version) ||
        !version)
        return refuse(baseline, log, 1, "this is not a baseline, whose first line is '" BASELINE_NAME " 1'",
                      "Give --baseline another name, and make the file with --write-baseline.");
    if (version > 1)
        return refuse(baseline, log, 1, "a newer chipify wrote this baseline", "Upgrade chipify.");
    for (size_t line = 2; !baseline->is_rewritten && text.length; line++) {
        Str row = str_cut(&text, '\n');
        while (row.length && is_space(row.data[row.length - 1]))
            row.length--;
        if (row.length && !read_row(baseline, log.arena, row))
            return refuse(baseline, log, line,
                          "this line is not a file, a code, a cause and a line of source, between tabs",
                          "Delete the line, or write the file again with --write-baseline.");
    }
    return true;
}

bool baseline_load(const char *path, bool is_rewritten, Log log, Baseline *baseline) {
    *baseline = (Baseline){path, is_rewritten, .text = str("")};
    if (!path)
        return true;
    int error = file_read_regular(log.arena, path, SIZE_MAX, &baseline->text);
    if (is_rewritten && (error == ENOENT || (!error && baseline->text.length == 0)))
        return true;
    if (error) {
        log_system_error(log, path, "read the baseline", error);
        LAST(log.list).advice = error == ENOENT ? "Make it with --write-baseline." : "";
        return false;
    }
    Str text;
    const char *instead = encoding_decode(log.arena, baseline->text, &text);
    if (instead)
        return refuse(baseline, log, 0, str_format(log.arena, "this is %s", instead).data,
                      "Save it as UTF-8.");
    return parse(baseline, str_from(text, encoding_mark_length(text)), log);
}

typedef struct {
    const Inputs *inputs;
    /* From the path of each input that has diagnostics to its Entry. */
    Map entries;
} Paths;

/* The path within its input, which is the same wherever the run starts. */
static const char *path_of(const Paths *paths, const char *path) {
    const Entry *entry = map_get(&paths->entries, str(path));
    if (entry)
        return path_within(entry->relative, input_start(entry->input));
    FOR_EACH (const Input, input, paths->inputs)
        if (input->is_folder && path_within(path, input->path))
            return path_within(path, input->path);
    return path;
}

static bool describe(const Paths *paths, const Diagnostic *warning, Str *fields) {
    if (warning->level != LEVEL_WARNING || diagnostic_is_passing(warning))
        return false;
    Str source = warning->excerpt;
    fields[FIELD_PATH] = str(path_of(paths, warning->path));
    fields[FIELD_CODE] = str(warning->code);
    fields[FIELD_CAUSE] = str(warning->cause);
    fields[FIELD_SOURCE] = str_trim(str_from(source, encoding_mark_length(source)));
    return true;
}

/* Most lines of source need no quotes, even with some in them. */
static Str field_text(Arena *arena, Str field) {
    bool is_plain = !str_starts(field, str("\""));
    for (size_t i = 0; i < field.length; i++)
        is_plain &= field.data[i] >= ' ' && field.data[i] <= '~';
    return is_plain ? field : path_quote(arena, field);
}

static int compare_rows(const void *left, const void *right) {
    return str_compare(*(const Str *)left, *(const Str *)right);
}

static Str accept_all(Arena *arena, const Paths *paths, const Diagnostics *diagnostics, Strs *keys) {
    Strs rows = {0};
    FOR_EACH (const Diagnostic, diagnostic, diagnostics) {
        Str fields[FIELD_COUNT];
        if (!describe(paths, diagnostic, fields))
            continue;
        PUSH(arena, keys, key_of(arena, fields));
        Buffer row = {.arena = arena};
        for (size_t i = 0; i < FIELD_COUNT; i++)
            buffer_format(&row, "%s%c", str_copy(arena, field_text(arena, fields[i])).data,
                          i == FIELD_SOURCE ? '\n' : '\t');
        PUSH(arena, &rows, buffer_text(&row));
    }
    SORT(&rows, compare_rows);
    Buffer text = {.arena = arena};
    buffer_put(&text, BASELINE_HEADER);
    FOR_EACH (const Str, row, &rows)
        buffer_add(&text, *row);
    return buffer_text(&text);
}

/* Returns the keys that it has now. A file that failed has not shown its warnings. */
static Strs rewrite(const Baseline *baseline, const Paths *paths, Arena *scratch, Log log) {
    Strs keys = {0};
    if (log_error_count(log)) {
        log_add(log, LEVEL_ERROR, "bad-baseline", baseline->path,
                "the baseline is not written, since the run had errors");
        return keys;
    }
    Str text = accept_all(scratch, paths, log.list, &keys);
    int error = str_equal(text, baseline->text) ? 0 : file_replace(scratch, baseline->path, text);
    if (error)
        log_system_error(log, baseline->path, "write the baseline", error);
    return keys;
}

size_t baseline_apply(const Baseline *baseline, const Results *results, Arena *scratch, Log log) {
    if (!baseline->path)
        return 0;
    Paths paths = {.inputs = &results->scope->inputs};
    FOR_EACH (const Result *const, result, &results->list)
        if ((*result)->entry && (*result)->diagnostics.count)
            map_put(scratch, &paths.entries, str((*result)->entry->path), (void *)(*result)->entry);
    Strs keys = baseline->is_rewritten ? rewrite(baseline, &paths, scratch, log) : baseline->keys;
    Map counts = {0};
    size_t accepted = 0;
    FOR_EACH (const Str, key, &keys)
        ++*MAP_OBTAIN(scratch, &counts, *key, size_t);
    FOR_EACH (Diagnostic, diagnostic, log.list) {
        Str fields[FIELD_COUNT];
        size_t *count =
            describe(&paths, diagnostic, fields) ? map_get(&counts, key_of(scratch, fields)) : NULL;
        if (count && *count) {
            --*count;
            diagnostic->level = LEVEL_NOTE;
            diagnostic->is_shown = false;
            accepted++;
        }
    }
    return accepted;
}

/* A warning is known by its file, code, cause and line of source, never by the line's number. */
#include "run/baseline.h"

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"

#include <errno.h>

#define BASELINE_NAME "chipify-baseline"
#define BASELINE_HEADER BASELINE_NAME " 1\n"

/* These tell of the output folder, not of the sources. */
static const char PASSING_CODES[] = "stale-output backed-up manifest unsaved-edit";

enum { FIELD_PATH, FIELD_CODE, FIELD_CAUSE, FIELD_SOURCE, FIELD_COUNT };

typedef struct Baseline {
    /* From a key to how many such warnings are still accepted. */
    Map counts;
    Str text;
} Baseline;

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

static void accept(ChipifyRun *run, const Str *fields) {
    void **count = map_slot(&run->arena, &run->baseline->counts, key_of(&run->arena, fields));
    if (!*count)
        *count = NEW(&run->arena, size_t);
    ++*(size_t *)*count;
}

static bool refuse(ChipifyRun *run, size_t line, const char *message, const char *advice) {
    Diagnostic *error =
        log_add(run_log(run), LEVEL_ERROR, "bad-baseline", run->options.baseline, "%s", message);
    error->line = (uint32_t)line;
    error->advice = advice;
    return false;
}

static bool read_row(ChipifyRun *run, Str row) {
    Str fields[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++)
        if (!path_unquote(&run->scratch, str_cut(&row, '\t'), &fields[i]))
            return false;
    accept(run, fields);
    return row.length == 0 && fields[FIELD_CODE].length;
}

/* With `only_header`, asks no more than whether this is a baseline that may be replaced. */
static bool parse(ChipifyRun *run, Str text, bool only_header) {
    Str header = str_cut(&text, '\n');
    uint64_t version = 0;
    if (!str_is(str_cut_word(&header), BASELINE_NAME) || !str_to_number(str_trim(header), &version) ||
        !version)
        return refuse(run, 1, "this is not a baseline, whose first line is '" BASELINE_NAME " 1'",
                      "Give --baseline another name, and make the file with --write-baseline.");
    if (version > 1)
        return refuse(run, 1, "a newer chipify wrote this baseline", "Upgrade chipify.");
    for (size_t line = 2; !only_header && text.length; line++) {
        Str row = str_cut(&text, '\n');
        while (row.length && is_space(row.data[row.length - 1]))
            row.length--;
        if (row.length && !read_row(run, row))
            return refuse(run, line,
                          "this line is not a file, a code, a cause and a line of source, between tabs",
                          "Delete the line, or write the file again with --write-baseline.");
    }
    return true;
}

bool baseline_load(ChipifyRun *run) {
    const Options *options = &run->options;
    if (!options->baseline)
        return true;
    Baseline *baseline = run->baseline = NEW(&run->arena, Baseline);
    int error = file_read_regular(&run->arena, options->baseline, SIZE_MAX, &baseline->text);
    if (options->write_baseline && (error == ENOENT || (!error && baseline->text.length == 0)))
        return true;
    if (error) {
        log_system_error(run_log(run), options->baseline, "read the baseline", error);
        LAST(&run->diagnostics).advice = error == ENOENT ? "Make it with --write-baseline." : "";
        return false;
    }
    Str text;
    if (!encoding_decode(&run->arena, baseline->text, &text))
        text = baseline->text;
    return parse(run, str_from(text, encoding_mark_length(text)), options->write_baseline);
}

/* The path within its input, which is the same wherever the run starts. */
static const char *path_of(ChipifyRun *run, const Map *jobs, const char *path) {
    const Job *job = map_get(jobs, str(path));
    if (job)
        return job->entry.relative;
    FOR_EACH (const Input, input, &run->inputs)
        if (input->is_folder && path_within(path, input->path))
            return path_within(path, input->path);
    return path;
}

static bool describe(ChipifyRun *run, const Map *jobs, const Diagnostic *warning, Str *fields) {
    if (warning->level != LEVEL_WARNING || str_in(str(warning->code), PASSING_CODES))
        return false;
    Str source = warning->excerpt;
    fields[FIELD_PATH] = str(path_of(run, jobs, warning->path));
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

static Str accept_all(ChipifyRun *run, const Map *jobs, const Diagnostics *diagnostics) {
    Arena *arena = &run->scratch;
    Strs rows = {0};
    FOR_EACH (const Diagnostic, diagnostic, diagnostics) {
        Str fields[FIELD_COUNT];
        if (!describe(run, jobs, diagnostic, fields))
            continue;
        accept(run, fields);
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

/* A file that failed has not shown its warnings. */
static void write_baseline(ChipifyRun *run, const Map *jobs, Diagnostics *diagnostics) {
    const char *path = run->options.baseline;
    Log log = {&run->arena, diagnostics};
    if (diagnostics_count(diagnostics, LEVEL_ERROR)) {
        log_add(log, LEVEL_ERROR, "bad-baseline", path,
                "the baseline is not written, since the run had errors");
        return;
    }
    Str text = accept_all(run, jobs, diagnostics);
    int error = str_equal(text, run->baseline->text) ? 0 : file_replace(&run->scratch, path, text);
    if (error)
        log_system_error(log, path, "write the baseline", error);
}

void baseline_apply(ChipifyRun *run, Diagnostics *diagnostics) {
    if (!run->baseline)
        return;
    Map jobs = {0};
    FOR_EACH (Job *, job, &run->jobs)
        if ((*job)->entry.input && (*job)->diagnostics.count)
            map_put(&run->scratch, &jobs, str((*job)->entry.path), *job);
    if (run->options.write_baseline)
        write_baseline(run, &jobs, diagnostics);
    FOR_EACH (Diagnostic, diagnostic, diagnostics) {
        Str fields[FIELD_COUNT];
        size_t *count = describe(run, &jobs, diagnostic, fields)
                            ? map_get(&run->baseline->counts, key_of(&run->scratch, fields))
                            : NULL;
        if (count && *count) {
            --*count;
            diagnostic->level = LEVEL_NOTE;
            run->totals.in_baseline++;
        }
    }
}

Str baseline_text(const ChipifyRun *run) {
    return run->baseline ? run->baseline->text : str("");
}

/* The JSON report. docs/review.md describes it; within a version, keys are only ever added. */
#include "report/json_values.h"
#include "report/unicode.h"
#include "report/wording.h"

enum { FORMAT_VERSION = 1 };

/* Bytes that a string cannot hold are also given exactly, under a second key. */
static void set_exact(Arena *arena, json_t *object, const char *key, Str bytes) {
    json_t *text = value_text(arena, bytes);
    bool is_exact = json_string_length(text) == bytes.length;
    value_set(arena, object, key, text);
    if (is_exact)
        return;
    Buffer hex = {.arena = arena};
    for (size_t i = 0; i < bytes.length; i++)
        buffer_format(&hex, "%02x", (unsigned char)bytes.data[i]);
    value_set(arena, object, str_format(arena, "%s_hex", key).data, value_text(arena, buffer_text(&hex)));
}

static void set_path(Arena *arena, json_t *object, const char *key, const char *path) {
    if (path && *path)
        set_exact(arena, object, key, str(path));
    else
        value_set(arena, object, key, json_null());
}

static json_t *edit_value(Arena *arena, const ReviewFile *file, const Edit *edit) {
    const RuleWording *rule = rule_wording(edit->rule);
    json_t *value = value_pack(
        arena, "{sssbsIsIsI}", "rule", rule->name, "heuristic", rule->trust == TRUST_HEURISTIC, "line",
        as_number(lines_find(&file->lines, edit->start) + 1), "column",
        as_number(line_before(&file->lines, edit->start).length + 1), "offset", as_number(edit->start));
    set_exact(arena, value, "old", str_slice(file->text, edit->start, edit->end));
    set_exact(arena, value, "new", edit->text);
    return value;
}

static json_t *file_value(Arena *arena, const ReviewFile *file) {
    json_t *value = value_pack(arena, "{}");
    set_path(arena, value, "input", file->path);
    set_path(arena, value, "output", file->output);
    value_set(arena, value, "changed", json_boolean(file->is_changed));
    value_set(arena, value, "status", value_string(arena, verdict_word(file->verdict_as_read)));
    value_set(arena, value, "compiles",
              file->compiles || file->fails_to_compile ? json_boolean(file->compiles) : json_null());
    json_t *edits = value_add_array(arena, value, "edits");
    FOR_EACH (const Edit, edit, &file->edits)
        value_append(arena, edits, edit_value(arena, file, edit));
    return value;
}

static json_t *position(uint32_t number) {
    return number ? json_integer(number) : json_null();
}

static json_t *diagnostic_value(Arena *arena, const Diagnostic *diagnostic) {
    json_t *value =
        value_pack(arena, "{ssss}", "level", LEVEL_WORDS[diagnostic->level], "code", diagnostic->code);
    set_path(arena, value, "file", diagnostic->path);
    value_set(arena, value, "line", position(diagnostic->line));
    value_set(arena, value, "column", position(diagnostic->column));
    value_set(arena, value, "cause", value_string(arena, diagnostic->cause));
    value_set(arena, value, "message", value_string(arena, diagnostic->message));
    value_set(arena, value, "advice", value_string(arena, diagnostic->advice));
    return value;
}

static json_t *library_value(Arena *arena, const ReviewLibrary *library) {
    json_t *value = value_pack(arena, "{ss?sssI}", "rocm", library->rocm, "use", library->use, "files",
                               as_number(library->files));
    json_t *names = value_add_array(arena, value, "cuda");
    FOR_EACH (const Library *const, cuda, &library->cuda)
        value_append(arena, names, value_text(arena, (*cuda)->name));
    return value;
}

static json_t *totals_value(const Review *review) {
    Arena *arena = review->arena;
    json_t *statuses = value_pack(arena, "{}");
    size_t counts[VERDICT_COUNT] = {0};
    FOR_EACH (ReviewFile *const, file, &review->files)
        counts[(*file)->verdict_as_read]++;
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (verdict != VERDICT_DOES_NOT_COMPILE)
            value_set(arena, statuses, verdict_word(verdict), json_integer(as_number(counts[verdict])));
    return value_pack(arena, "{sIsIsIsIsIsIso}", "files", as_number(review->files.count), "changed",
                      as_number(review->changed), "edits", as_number(review->edits), "errors",
                      as_number(review->levels[LEVEL_ERROR]), "warnings",
                      as_number(review->levels[LEVEL_WARNING]), "notes",
                      as_number(review->levels[LEVEL_NOTE]), "status", statuses);
}

static json_t *verdict_value(const Review *review) {
    Arena *arena = review->arena;
    const Compiled *compiled = review->compiled;
    json_t *value =
        value_pack(arena, "{sbsssssIsI}", "ready", review->is_ready, "checked",
                   compiled->units ? "compiled" : "read", "headline", review_headline(review), "units",
                   as_number(compiled->units), "failed_units", as_number(compiled->failures));
    json_t *list = value_add_array(arena, value, "gpus");
    FOR_EACH (const Str, gpu, &compiled->gpus)
        value_append(arena, list, value_text(arena, *gpu));
    list = value_add_array(arena, value, "open_build_files");
    FOR_EACH (ReviewFile *const, file, &review->open_builds)
        value_append(arena, list, value_string(arena, (*file)->path));
    return value;
}

static json_t *kernel_value(Arena *arena, const Diagnostic *note) {
    json_t *value = value_pack(arena, "{so}", "kernel", value_string(arena, note->cause));
    set_path(arena, value, "file", note->path);
    value_set(arena, value, "line", position(note->line));
    value_set(arena, value, "advice", value_string(arena, note->advice));
    return value;
}

Str review_as_json(const Review *review) {
    Arena *arena = review->arena;
    json_t *root = value_pack(arena, "{sssiss}", "format", "chipify-report", "version", FORMAT_VERSION,
                              "chipify", review->version);
    set_path(arena, root, "output", review->output);
    value_set(arena, root, "verdict", verdict_value(review));
    value_set(arena, root, "totals", totals_value(review));
    json_t *list = value_add_array(arena, root, "libraries");
    FOR_EACH (const ReviewLibrary, library, &review->libraries)
        value_append(arena, list, library_value(arena, library));
    list = value_add_array(arena, root, "compat_headers");
    FOR_EACH (const AddedFile, header, &review->compat_headers)
        value_append(arena, list, value_string(arena, header->output));
    list = value_add_array(arena, root, "tuning");
    FOR_EACH (const Site, site, &review->tuning)
        value_append(arena, list, kernel_value(arena, site->diagnostic));
    list = value_add_array(arena, root, "files");
    FOR_EACH (ReviewFile *const, file, &review->files)
        value_append(arena, list, file_value(arena, *file));
    list = value_add_array(arena, root, "diagnostics");
    FOR_EACH (const Site, site, &review->sites)
        value_append(arena, list, diagnostic_value(arena, site->diagnostic));
    return value_dump(arena, root, JSON_INDENT(1));
}

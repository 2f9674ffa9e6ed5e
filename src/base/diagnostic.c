#include "base/diagnostic.h"

#include "base/encoding.h"

#include <errno.h>

enum { EXCERPT_BEFORE = 100, EXCERPT_AFTER = 120 };

const char *const LEVEL_WORDS[LEVEL_COUNT] = {"note", "warning", "error"};

Diagnostic *log_add(Log log, Level level, const char *code, const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str message = str_vformat(log.arena, format, arguments);
    va_end(arguments);
    Diagnostic diagnostic = {
        .level = level,
        .code = code,
        .path = str_copy(log.arena, str(path)).data,
        .message = message.data,
        .advice = "",
        .cause = message.data,
    };
    PUSH(log.arena, log.list, diagnostic);
    return &LAST(log.list);
}

void log_system_error(Log log, const char *path, const char *action, int error) {
    log_add(log, LEVEL_ERROR, "io", path, "cannot %s: %s", action, strerror(error));
}

void log_lost_output(Log log, FILE *stream) {
    if (stream && (fflush(stream) != 0 || ferror(stream)))
        log_system_error(log, "", "write the output", errno ? errno : EIO);
}

void diagnostic_locate(Arena *arena, Diagnostic *diagnostic, const Lines *lines) {
    size_t offset = diagnostic->offset;
    size_t line = lines_find(lines, offset);
    size_t start = lines_start(lines, line);
    size_t end = lines_start(lines, line + 1);
    if (line == 0 && offset > 0)
        start = encoding_mark_length(str_slice(lines->text, 0, offset));
    diagnostic->line = (uint32_t)line + 1;
    diagnostic->column = (uint32_t)(offset - start) + 1;
    while (end > offset && is_line_end(lines->text.data[end - 1]))
        end--;
    if (offset - start > EXCERPT_BEFORE)
        start = offset - EXCERPT_BEFORE;
    if (end - offset > EXCERPT_AFTER)
        end = offset + EXCERPT_AFTER;
    diagnostic->excerpt = str_copy(arena, str_slice(lines->text, start, end));
    diagnostic->excerpt_offset = (uint32_t)(offset - start);
}

size_t diagnostics_count(const Diagnostics *list, Level level) {
    size_t count = 0;
    FOR_EACH (const Diagnostic, diagnostic, list)
        count += diagnostic->level == level;
    return count;
}

static int compare_diagnostics(const void *left_diagnostic, const void *right_diagnostic) {
    const Diagnostic *left = left_diagnostic;
    const Diagnostic *right = right_diagnostic;
    return left->offset != right->offset ? COMPARE(left->offset, right->offset)
                                         : strcmp(left->message, right->message);
}

void diagnostics_settle(Diagnostics *list) {
    SORT(list, compare_diagnostics);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (kept == 0 || compare_diagnostics(&list->items[kept - 1], &list->items[i]) != 0)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

bool diagnostic_is_passing(const Diagnostic *diagnostic) {
    return str_in(str(diagnostic->code), "stale-output backed-up manifest unsaved-edit fix-dropped");
}

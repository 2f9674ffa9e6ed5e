#include "base/lines.h"

Lines lines_index(Arena *arena, Str text) {
    Lines lines = {.text = text};
    PUSH(arena, &lines.starts, 0);
    for (size_t start = 0, length; (length = str_find_byte(str_from(text, start), '\n')) != NOT_FOUND;) {
        start += length + 1;
        PUSH(arena, &lines.starts, (uint32_t)start);
    }
    return lines;
}

size_t lines_find(const Lines *lines, size_t offset) {
    size_t next;
    BISECT(next, lines->starts.count, lines->starts.items[next] > offset);
    return next ? next - 1 : 0;
}

size_t lines_count(const Lines *lines) {
    return lines->starts.count - (LAST(&lines->starts) == lines->text.length);
}

size_t lines_start(const Lines *lines, size_t line) {
    return line < lines->starts.count ? lines->starts.items[line] : lines->text.length;
}

Str lines_text(const Lines *lines, size_t line) {
    return str_slice(lines->text, lines_start(lines, line), lines_start(lines, line + 1));
}

Str line_ending_near(Str text, size_t offset) {
    size_t ahead = str_find_byte(str_from(text, offset), '\n');
    size_t feed = ahead != NOT_FOUND ? offset + ahead : str_find_last_byte(text, '\n');
    if (feed == NOT_FOUND)
        return str(str_find_byte(text, '\r') == NOT_FOUND ? "\n" : "\r");
    return str(feed > 0 && text.data[feed - 1] == '\r' ? "\r\n" : "\n");
}

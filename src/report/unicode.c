#include "report/unicode.h"

#include "base/buffer.h"
#include "base/encoding.h"

/* 0 for a byte that has to be replaced. */
static size_t character_length(Str bytes, size_t at) {
    unsigned char first = (unsigned char)bytes.data[at];
    return first < 0x80 ? first != 0 : encoding_utf8_length(str_from(bytes, at));
}

Str unicode_text(Arena *arena, Str bytes) {
    Buffer text = {.arena = arena};
    size_t copied = 0;
    for (size_t at = 0, length; at < bytes.length; at += length ? length : 1) {
        length = character_length(bytes, at);
        if (length)
            continue;
        buffer_add(&text, str_slice(bytes, copied, at));
        buffer_put(&text, "\xef\xbf\xbd");
        copied = at + 1;
    }
    if (copied == 0)
        return str_from(bytes, 0);
    buffer_add(&text, str_from(bytes, copied));
    return buffer_text(&text);
}

static size_t utf16_units(Str bytes) {
    size_t units = 0;
    for (size_t at = 0, length; at < bytes.length; at += length ? length : 1) {
        length = character_length(bytes, at);
        units += length == 4 ? 2 : 1;
    }
    return units;
}

Str line_before(const Lines *lines, size_t offset) {
    size_t start = lines_start(lines, lines_find(lines, offset));
    Str before = str_slice(lines->text, start, offset);
    return start == 0 ? str_from(before, encoding_mark_length(before)) : before;
}

static Position measure(Ruler *ruler, const Lines *lines, size_t offset) {
    offset = offset < lines->text.length ? offset : lines->text.length;
    Position position = {lines_find(lines, offset) + 1, 1};
    Str uncounted = line_before(lines, offset);
    if (ruler->lines == lines && ruler->offset <= offset && ruler->offset > offset - uncounted.length) {
        position.column = ruler->position.column;
        uncounted = str_slice(lines->text, ruler->offset, offset);
    }
    position.column += utf16_units(uncounted);
    *ruler = (Ruler){lines, offset, position};
    return position;
}

Region unicode_region(Ruler *ruler, const Lines *lines, size_t offset, size_t length) {
    Position start = measure(ruler, lines, offset);
    Ruler from_start = *ruler;
    return (Region){start, measure(&from_start, lines, offset + length)};
}

Str uri_escape(Arena *arena, Str path) {
    Buffer uri = {.arena = arena};
    for (size_t i = 0; i < path.length; i++) {
        char byte = path.data[i];
        if (is_word_byte(byte) || str_find_byte(str("/-.~"), byte) != NOT_FOUND)
            buffer_add_byte(&uri, byte);
        else
            buffer_format(&uri, "%%%02X", (unsigned char)byte);
    }
    return buffer_text(&uri);
}

#include "base/buffer.h"

void buffer_reserve(Buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra + 1;
    if (buffer->data && needed <= buffer->capacity)
        return;
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : 64;
    if (capacity < needed)
        capacity = needed;
    buffer->data = arena_grow(buffer->arena, buffer->data, buffer->capacity, capacity);
    buffer->capacity = capacity;
}

void buffer_add(Buffer *buffer, Str text) {
    if (text.length == 0)
        return;
    buffer_reserve(buffer, text.length);
    memcpy(buffer->data + buffer->length, text.data, text.length);
    buffer->length += text.length;
}

void buffer_add_byte(Buffer *buffer, char byte) {
    buffer_reserve(buffer, 1);
    buffer->data[buffer->length++] = byte;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str text = str_vformat(buffer->arena, format, arguments);
    va_end(arguments);
    buffer_add(buffer, text);
}

Str buffer_text(Buffer *buffer) {
    buffer_reserve(buffer, 0);
    buffer->data[buffer->length] = '\0';
    return (Str){buffer->data, buffer->length};
}

Str str_replace(Arena *arena, Str text, Str old, Str replacement) {
    Buffer result = {.arena = arena};
    for (size_t at; (at = str_find(text, old)) != NOT_FOUND; text = str_from(text, at + old.length)) {
        buffer_add(&result, str_slice(text, 0, at));
        buffer_add(&result, replacement);
    }
    buffer_add(&result, text);
    return buffer_text(&result);
}

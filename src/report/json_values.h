/* jansson, for callers that use an arena: running out of memory leaves through the arena's guard. Each
 * function takes over the values that it is given, except the container. */
#ifndef CHIPIFY_REPORT_JSON_VALUES_H
#define CHIPIFY_REPORT_JSON_VALUES_H

#include "base/buffer.h"

#include <jansson.h>

/* Like json_pack(). Sizes go in as "I", through as_number(). */
json_t *value_pack(Arena *arena, const char *format, ...);
/* Any bytes, as unicode_text() shows them. */
json_t *value_text(Arena *arena, Str bytes);
/* null for NULL. */
json_t *value_string(Arena *arena, const char *bytes);
void value_append(Arena *arena, json_t *array, json_t *value);
void value_set(Arena *arena, json_t *object, const char *key, json_t *value);
/* Sets the key to a new array, which the object owns, and returns that. */
json_t *value_add_array(Arena *arena, json_t *object, const char *key);
Str value_dump(Arena *arena, json_t *value, size_t flags);

static inline json_int_t as_number(size_t number) {
    return (json_int_t)number;
}

#endif

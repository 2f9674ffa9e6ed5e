/* Text is bytes in any encoding that extends ASCII. Only UTF-16 and UTF-32 have to be converted. */
#ifndef CHIPIFY_BASE_ENCODING_H
#define CHIPIFY_BASE_ENCODING_H

#include "base/str.h"

/* "UTF-16" or "UTF-32" if the bytes start with its byte-order mark, else NULL. */
const char *encoding_by_mark(Str bytes);
/* Makes UTF-8 of those two, and gives other bytes as they are. Returns NULL, or what the bytes are instead of
 * text, in words that can follow "this is". */
const char *encoding_decode(Arena *arena, Str bytes, Str *text);
/* 3 if the text starts with UTF-8's byte-order mark, else 0. */
size_t encoding_mark_length(Str text);
/* The length of the valid multi-byte UTF-8 character that starts the text, or 0. */
size_t encoding_utf8_length(Str text);

#endif

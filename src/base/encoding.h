/* Text is bytes in any encoding that extends ASCII. Only UTF-16 has to be converted. */
#ifndef CHIPIFY_BASE_ENCODING_H
#define CHIPIFY_BASE_ENCODING_H

#include "base/str.h"

typedef enum { ENCODING_BYTES, ENCODING_UTF16LE, ENCODING_UTF16BE, ENCODING_UTF32 } Encoding;

Encoding encoding_detect(Str bytes);
/* Drops the byte-order mark. False for UTF-32, and if the bytes are not valid UTF-16. */
bool encoding_to_utf8(Arena *arena, Str bytes, Encoding encoding, Str *text);
/* Likewise for the encoding that the bytes seem to have. */
bool encoding_decode(Arena *arena, Str bytes, Str *text);
/* 3 if the text starts with UTF-8's byte-order mark, else 0. */
size_t encoding_mark_length(Str text);
/* The length of the valid multi-byte UTF-8 character that starts the text, or 0. */
size_t encoding_utf8_length(Str text);

#endif

#include "base/encoding.h"

#include <iconv.h>

enum { SAMPLE_SIZE = 512 };

/* Source code is mostly ASCII, so in UTF-16 most high bytes are zero and hardly any low byte is. */
static Encoding detect_without_mark(Str bytes) {
    size_t length = bytes.length < SAMPLE_SIZE ? bytes.length : SAMPLE_SIZE;
    if (bytes.length % 2 != 0 || str_find_byte(str_slice(bytes, 0, length), '\0') == NOT_FOUND)
        return ENCODING_BYTES;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < length; i++)
        zeros[i % 2] += bytes.data[i] == '\0';
    if (zeros[1] > length / 8 + 1 && zeros[0] <= zeros[1] / 8)
        return ENCODING_UTF16LE;
    if (zeros[0] > length / 8 + 1 && zeros[1] <= zeros[0] / 8)
        return ENCODING_UTF16BE;
    return ENCODING_BYTES;
}

Encoding encoding_detect(Str bytes) {
    if (str_starts(bytes, (Str){"\xff\xfe\0\0", 4}) || str_starts(bytes, (Str){"\0\0\xfe\xff", 4}))
        return ENCODING_UTF32;
    if (str_starts(bytes, str("\xff\xfe")))
        return ENCODING_UTF16LE;
    if (str_starts(bytes, str("\xfe\xff")))
        return ENCODING_UTF16BE;
    return encoding_mark_length(bytes) ? ENCODING_BYTES : detect_without_mark(bytes);
}

bool encoding_to_utf8(Arena *arena, Str bytes, Encoding encoding, Str *text) {
    if (encoding == ENCODING_BYTES)
        *text = bytes;
    if (encoding == ENCODING_BYTES || encoding == ENCODING_UTF32)
        return encoding == ENCODING_BYTES;
    size_t room = bytes.length / 2 * 3;
    char *converted = NEW_ARRAY(arena, char, room + 1);
    iconv_t converter = iconv_open("UTF-8", encoding == ENCODING_UTF16LE ? "UTF-16LE" : "UTF-16BE");
    if ((intptr_t)converter == -1)
        return false;
    char *input = (char *)bytes.data;
    char *output = converted;
    bool valid = iconv(converter, &input, &bytes.length, &output, &room) != (size_t)-1;
    iconv_close(converter);
    Str all = {converted, (size_t)(output - converted)};
    *text = str_from(all, encoding_mark_length(all));
    return valid;
}

bool encoding_decode(Arena *arena, Str bytes, Str *text) {
    return encoding_to_utf8(arena, bytes, encoding_detect(bytes), text);
}

size_t encoding_mark_length(Str text) {
    return str_starts(text, str("\xef\xbb\xbf")) ? 3 : 0;
}

size_t encoding_utf8_length(Str text) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    if (text.length < 2 || bytes[0] < 0xc2 || bytes[0] > 0xf4)
        return 0;
    size_t length = 2 + (size_t)(bytes[0] >= 0xe0) + (size_t)(bytes[0] >= 0xf0);
    if (text.length < length)
        return 0;
    for (size_t i = 1; i < length; i++)
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
    bool overlong = (bytes[0] == 0xe0 && bytes[1] < 0xa0) || (bytes[0] == 0xf0 && bytes[1] < 0x90);
    bool out_of_range = (bytes[0] == 0xed && bytes[1] > 0x9f) || (bytes[0] == 0xf4 && bytes[1] > 0x8f);
    return overlong || out_of_range ? 0 : length;
}

#include "base/encoding.h"

#include <iconv.h>

const char *encoding_by_mark(Str bytes) {
    if (str_starts(bytes, (Str){"\xff\xfe\0\0", 4}) || str_starts(bytes, (Str){"\0\0\xfe\xff", 4}))
        return "UTF-32";
    return str_starts(bytes, str("\xff\xfe")) || str_starts(bytes, str("\xfe\xff")) ? "UTF-16" : NULL;
}

const char *encoding_decode(Arena *arena, Str bytes, Str *text) {
    const char *encoding = encoding_by_mark(bytes);
    *text = bytes;
    if (!encoding)
        return bytes.length > 1 && (!bytes.data[0] || !bytes.data[1])
                   ? "binary data, or UTF-16 without a byte-order mark"
                   : NULL;
    size_t room = bytes.length / 2 * 3;
    char *converted = NEW_ARRAY(arena, char, room + 1);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return str_format(arena, "%s, which the system cannot convert", encoding).data;
    char *input = (char *)bytes.data;
    char *output = converted;
    bool is_valid = iconv(converter, &input, &bytes.length, &output, &room) != (size_t)-1;
    iconv_close(converter);
    *text = (Str){converted, (size_t)(output - converted)};
    return is_valid ? NULL : str_format(arena, "damaged %s", encoding).data;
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

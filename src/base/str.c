#include "base/str.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

int str_compare(Str left, Str right) {
    size_t shared = left.length < right.length ? left.length : right.length;
    int order = shared ? memcmp(left.data, right.data, shared) : 0;
    return order ? order : COMPARE(left.length, right.length);
}

bool str_equal_ignoring_case(Str left, Str right) {
    return left.length == right.length &&
           (left.length == 0 || strncasecmp(left.data, right.data, left.length) == 0);
}

bool str_in(Str word, const char *words) {
    if (word.length == 0 || word.data[0] == '\0')
        return false;
    for (const char *start = words; (start = strchr(start, word.data[0])); start++) {
        size_t same = 0;
        while (same < word.length && start[same] == word.data[same] && start[same] && start[same] != ' ')
            same++;
        if (same == word.length && (!start[same] || start[same] == ' ') &&
            (start == words || start[-1] == ' '))
            return true;
    }
    return false;
}

Str str_start_among(Str text, const char *starts) {
    for (Str rest = str(starts), start; (start = str_cut_word(&rest)).length;)
        if (str_starts(text, start))
            return start;
    return str("");
}

bool strs_contain(const Strs *list, Str text) {
    FOR_EACH (const Str, item, list)
        if (str_equal(*item, text))
            return true;
    return false;
}

size_t str_find(Str text, Str needle) {
    const char *found = text.length ? memmem(text.data, text.length, needle.data, needle.length) : NULL;
    return found ? (size_t)(found - text.data) : NOT_FOUND;
}

size_t str_find_byte(Str text, char byte) {
    const char *found = text.length ? memchr(text.data, byte, text.length) : NULL;
    return found ? (size_t)(found - text.data) : NOT_FOUND;
}

size_t str_find_last_byte(Str text, char byte) {
    for (size_t i = text.length; i > 0; i--)
        if (text.data[i - 1] == byte)
            return i - 1;
    return NOT_FOUND;
}

size_t str_count_byte(Str text, char byte) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += text.data[i] == byte;
    return count;
}

Str str_trim(Str text) {
    size_t start = 0;
    size_t end = text.length;
    while (start < end && is_space(text.data[start]))
        start++;
    while (end > start && is_space(text.data[end - 1]))
        end--;
    return str_slice(text, start, end);
}

Str str_cut(Str *rest, char separator) {
    size_t at = str_find_byte(*rest, separator);
    Str head = at == NOT_FOUND ? *rest : str_slice(*rest, 0, at);
    *rest = str_from(*rest, at == NOT_FOUND ? rest->length : at + 1);
    return head;
}

Str str_cut_word(Str *rest) {
    Str text = str_trim(*rest);
    size_t end = 0;
    while (end < text.length && !is_space(text.data[end]))
        end++;
    *rest = str_from(text, end);
    return str_slice(text, 0, end);
}

Str str_cut_line(Str *rest) {
    size_t feed = str_find_byte(*rest, '\n');
    Str line = str_slice(*rest, 0, feed == NOT_FOUND ? rest->length : feed + 1);
    *rest = str_from(*rest, line.length);
    return line;
}

void str_split_list(Arena *arena, Str text, Strs *items) {
    Str rest = str_replace(arena, str_replace(arena, text, str(","), str(" ")), str(";"), str(" "));
    for (Str item; (item = str_cut_word(&rest)).length;)
        PUSH(arena, items, str_copy(arena, item));
}

bool str_to_number(Str text, uint64_t *number) {
    if (text.length == 0 || text.length > 18)
        return false;
    uint64_t value = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!is_digit(text.data[i]))
            return false;
        value = value * 10 + (uint64_t)(text.data[i] - '0');
    }
    *number = value;
    return true;
}

static int folded(char c) {
    return c == '_' ? '-' : tolower((unsigned char)c);
}

/* Levenshtein's distance, a row at a time. */
static size_t edit_distance(Arena *arena, Str left, Str right) {
    size_t *row = NEW_ARRAY(arena, size_t, right.length + 1);
    for (size_t j = 0; j <= right.length; j++)
        row[j] = j;
    for (size_t i = 0; i < left.length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= right.length; j++) {
            size_t replacing = diagonal + (folded(left.data[i]) != folded(right.data[j - 1]));
            size_t skipping = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replacing < skipping ? replacing : skipping;
        }
    }
    return row[right.length];
}

Str str_nearest(Arena *arena, Str text, const Strs *choices) {
    Str nearest = str("");
    size_t least = text.length / 3 + 2;
    FOR_EACH (const Str, choice, choices) {
        bool is_shortened = text.length >= 3 && str_starts(*choice, text);
        size_t distance = edit_distance(arena, text, *choice);
        if ((is_shortened || str_starts(text, *choice)) && distance > 2)
            distance = 2;
        if (distance < least) {
            least = distance;
            nearest = *choice;
        }
    }
    return nearest;
}

Str str_copy(Arena *arena, Str text) {
    char *copy = arena_grow(arena, NULL, 0, text.length + 1);
    if (text.length)
        memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    return (Str){copy, text.length};
}

Str str_vformat(Arena *arena, const char *format, va_list arguments) {
    char small[256];
    va_list first_try;
    va_copy(first_try, arguments);
    int length = vsnprintf(small, sizeof small, format, first_try);
    va_end(first_try);
    if (length < 0)
        arena_exhausted(arena);
    if ((size_t)length < sizeof small)
        return str_copy(arena, (Str){small, (size_t)length});
    char *text = arena_grow(arena, NULL, 0, (size_t)length + 1);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return (Str){text, (size_t)length};
}

Str str_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str text = str_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

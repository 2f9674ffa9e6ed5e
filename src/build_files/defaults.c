/* Which macros a build defines only if the user turns an option on. Whatever is not plainly so counts as on.
 */
#include "build_files/build_files.h"

typedef struct {
    Arena *scratch;
    /* From a variable to the one value that the file gives it, which is empty if it has several. */
    Map values;
    size_t depth;
    /* The depth of the arm that is off, or 0. */
    size_t off_at;
} Reading;

static Strs words_of(Arena *arena, Str line) {
    Strs words = {0};
    for (size_t at = 0, start = 0; at <= line.length; at++) {
        if (at < line.length && is_word_byte(line.data[at]))
            continue;
        if (at > start)
            PUSH(arena, &words, str_slice(line, start, at));
        start = at + 1;
    }
    return words;
}

static void note_value(Reading *reading, Str name, Str value) {
    void **slot = map_slot(reading->scratch, &reading->values, name);
    bool is_first = *slot == NULL;
    *MAP_OBTAIN(reading->scratch, &reading->values, name, Str) = is_first ? value : str("");
}

/* ifeq ($(NAME),value)   or   if(NAME) */
static bool is_off(const Reading *reading, const Strs *words) {
    const Str *value = words->count > 1 ? map_get(&reading->values, words->items[1]) : NULL;
    if (!value || !value->length)
        return false;
    if (str_is(words->items[0], "ifeq"))
        return words->count == 3 && !str_equal(*value, words->items[2]);
    return words->count == 2 && str_equal_ignoring_case(words->items[0], str("if")) &&
           str_equal_ignoring_case(*value, str("off"));
}

static void follow_line(Reading *reading, Str line, const Strs *words) {
    char verb[8] = "";
    for (size_t i = 0; i < words->items[0].length && words->items[0].length < sizeof verb; i++)
        verb[i] = (char)(words->items[0].data[i] | 0x20);
    if (str_in(str(verb), "if ifeq ifneq ifdef ifndef")) {
        reading->depth++;
        reading->off_at = !reading->off_at && is_off(reading, words) ? reading->depth : reading->off_at;
    } else if (str_in(str(verb), "else elseif endif")) {
        reading->off_at = reading->off_at == reading->depth ? 0 : reading->off_at;
        reading->depth -= reading->depth && str_is(str(verb), "endif");
    } else if (words->count > 1 && str_in(str(verb), "option set")) {
        note_value(reading, words->items[1],
                   str_is(str(verb), "option") && str_ends(line, str(")")) ? LAST(words) : str(""));
    } else if (str_find_byte(line, '=') != NOT_FOUND) {
        note_value(reading, words->items[0],
                   words->count == 2 && str_find_byte(line, '$') == NOT_FOUND ? words->items[1] : str(""));
    }
}

/* The first round finds the flags in arms that are off. The second strikes out a name that stands anywhere
 * else. */
static void read_text(Arena *arena, Arena *scratch, Str text, bool is_second_round, Map *left_off) {
    Reading reading = {.scratch = scratch};
    while (text.length) {
        Str line = str_cut_line(&text);
        line = str_trim(str_cut(&line, '#'));
        Strs words = words_of(scratch, line);
        if (words.count)
            follow_line(&reading, line, &words);
        /* The option itself may have the macro's name. */
        const Str *value = words.count ? map_get(&reading.values, words.items[0]) : NULL;
        bool only_tests = words.count && (str_equal_ignoring_case(words.items[0], str("option")) ||
                                          str_equal_ignoring_case(words.items[0], str("if")) ||
                                          str_is(words.items[0], "ifeq") ||
                                          (value && value->length && str_find_byte(line, '-') == NOT_FOUND));
        FOR_EACH (const Str, word, &words) {
            bool is_flag = word->data > line.data && word->data[-1] == '-' && word->data[0] == 'D';
            Str name = str_from(*word, is_flag);
            if (!is_second_round && is_flag && reading.off_at)
                map_add(arena, left_off, str_copy(arena, name));
            else if (is_second_round && !reading.off_at && !only_tests && map_get(left_off, name))
                map_put(arena, left_off, name, NULL);
        }
    }
}

Map build_files_leave_off(Arena *arena, Arena *scratch, const Strs *texts) {
    Map left_off = {0};
    FOR_EACH (const Str, text, texts)
        if (str_find(*text, str("-D")) != NOT_FOUND)
            read_text(arena, scratch, *text, false, &left_off);
    for (size_t i = 0; left_off.nodes && i < texts->count; i++)
        read_text(arena, scratch, texts->items[i], true, &left_off);
    return left_off;
}

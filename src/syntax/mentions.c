#include "syntax/mentions.h"

#include "syntax/lexer.h"

/* A longer body is code, not the value of a switch. */
enum { MAX_BODY_WORDS = 8 };

typedef struct {
    Arena *arena;
    Mentions found;
    size_t directives;
    size_t open_conditions;
    /* The depth of the include guard: 1, or 0 if there is none. */
    size_t guards;
} Scan;

/* The length of the line that starts the text, with its continuations. */
static size_t line_length(Str text) {
    size_t length = 0;
    while (length < text.length && !is_line_end(text.data[length])) {
        size_t splice = text.data[length] == '\\' ? splice_length(str_from(text, length)) : 0;
        length += splice ? splice : 1;
    }
    return length;
}

static Str cut_word(Str *line) {
    size_t start = 0;
    while (start < line->length && !is_word_byte(line->data[start]))
        start++;
    size_t end = start;
    while (end < line->length && is_word_byte(line->data[end]))
        end++;
    Str word = str_slice(*line, start, end);
    *line = str_from(*line, end);
    return word;
}

static void add_read(Scan *scan, Str line, size_t most) {
    for (Str word; most > 0 && (word = cut_word(&line)).length; most--)
        if (!is_digit(word.data[0]) && !str_is(word, "defined"))
            PUSH(scan->arena, &scan->found.read, str_copy(scan->arena, word));
}

static void add_set(Scan *scan, Str line) {
    Str name = cut_word(&line);
    Mentions *found = &scan->found;
    if (scan->directives == 1 && found->read.count && str_equal(found->read.items[0], name))
        scan->guards = scan->open_conditions;
    PUSH(scan->arena, &found->set, str_copy(scan->arena, name));
    if (!str_starts(line, str("(")))
        add_read(scan, line, MAX_BODY_WORDS);
}

static void scan_directive(Scan *scan, Str line) {
    Str name = cut_word(&line);
    if (str_in(name, "if ifdef ifndef elif elifdef elifndef")) {
        scan->open_conditions += name.data[0] == 'i';
        add_read(scan, line, SIZE_MAX);
    } else if (str_in(name, "define undef")) {
        add_set(scan, line);
    } else if (str_is(name, "endif") && scan->open_conditions) {
        if (--scan->open_conditions == 0)
            scan->guards = 0;
    } else if (str_is(name, "include")) {
        scan->found.has_conditional_include |= scan->open_conditions > scan->guards;
    } else {
        return;
    }
    scan->directives++;
}

Mentions mentions_find(Arena *arena, Str text) {
    Scan scan = {.arena = arena};
    for (size_t hash; (hash = str_find_byte(text, '#')) != NOT_FOUND;) {
        text = str_from(text, hash + 1);
        size_t length = line_length(text);
        scan_directive(&scan, str_slice(text, 0, length));
        text = str_from(text, length);
    }
    return scan.found;
}

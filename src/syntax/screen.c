#include "syntax/screen.h"

#include "base/path.h"
#include "syntax/lexer.h"

typedef struct {
    const Tables *tables;
    Arena *arena;
    Matcher *matcher;
    Str text;
    Screening result;
    long open_braces;
    /* The groups of #if that have been opened, and how many are open without the include guard. */
    size_t groups;
    size_t open_groups;
} Screen;

static size_t skip_spaces(Str text, size_t at) {
    while (at < text.length && is_space(text.data[at]))
        at++;
    return at;
}

static bool follows(Str text, size_t at, const char *next) {
    return str_starts(str_from(text, skip_spaces(text, at)), str(next));
}

static bool matches_any(Screen *screen, const NameRows *rows, Str word) {
    if (rows->count && !screen->matcher)
        screen->matcher = matcher_new(screen->arena);
    FOR_EACH (const NameRow *const, row, rows)
        if (matcher_run(screen->matcher, (*row)->pattern, word) != MATCH_NO)
            return true;
    return false;
}

/* #include MACRO */
static bool is_computed_include(Str text, size_t end) {
    size_t name = skip_spaces(text, end);
    return str_ends(str_slice(text, 0, end), str("#include")) && name < text.length &&
           is_word_byte(text.data[name]);
}

static Interest include_interest(Screen *screen, size_t end) {
    Str text = screen->text;
    size_t open = skip_spaces(text, follows(text, end, "(") ? skip_spaces(text, end) + 1 : end);
    if (open == text.length || (text.data[open] != '<' && text.data[open] != '"'))
        return follows(text, end, "/*") || follows(text, end, "\\") || is_computed_include(text, end)
                   ? INTEREST_ALWAYS
                   : INTEREST_NONE;
    size_t close = open + 1;
    while (close < text.length && !strchr(">\"\r\n", text.data[close]))
        close++;
    SeenInclude include = {str_slice(text, open + 1, close), text.data[open] == '<', (uint32_t)open,
                           screen->open_groups > 0};
    PUSH(screen->arena, &screen->result.includes, include);
    if (tables_header(screen->tables, include.name) ||
        str_in(include.name, screen->tables->traits[TRAIT_SAMPLES_STAND_IN]))
        return INTEREST_ALWAYS;
    if (path_has_folder(include.name, screen->tables->traits[TRAIT_FORMATTING_LIBRARY]) ||
        path_has_folder(include.name, screen->tables->traits[TRAIT_ONLY_FOR_NVCC]) ||
        str_in(path_last_part(include.name), screen->tables->traits[TRAIT_JSON_HEADER]))
        return INTEREST_IN_CUDA;
    /* What is included inside braces leaves its own includes to this file. */
    return screen->open_braces > 0 ? INTEREST_IN_CUDA : INTEREST_NONE;
}

static Interest word_interest(Screen *screen, size_t start, size_t end) {
    Str text = screen->text;
    Str spelling = {text.data + start, end - start};
    const Word *word = tables_word(screen->tables, spelling);
    if (word && (word->hints_at_string || (word->opens_scope && follows(text, end, "::"))))
        return INTEREST_ALWAYS;
    if (word && word->interest == INTEREST_ALWAYS)
        return INTEREST_ALWAYS;
    if (spelling.length == 2 && start > 0 && text.data[start - 1] == '.' &&
        str_equal_ignoring_case(spelling, str("cu")))
        return follows(text, end, "\"") || follows(text, end, ">") ? INTEREST_ALWAYS : INTEREST_NONE;
    if (str_is(spelling, "include") || str_is(spelling, "__has_include") || str_is(spelling, "include_next"))
        return include_interest(screen, end);
    size_t splice = end < text.length && text.data[end] == '\\' ? splice_length(str_from(text, end)) : 0;
    if (splice && end + splice < text.length && is_word_byte(text.data[end + splice]))
        return INTEREST_ALWAYS;
    if ((follows(text, end, "##") && matches_any(screen, &screen->tables->pastes, spelling)) ||
        matches_any(screen, &screen->tables->patterns, spelling))
        return INTEREST_ALWAYS;
    if (word)
        return word->in_scope && start > 0 && text.data[start - 1] == ':' ? INTEREST_IN_CUDA : word->interest;
    return tables_prefix(screen->tables, spelling) ? INTEREST_IN_CUDA : INTEREST_NONE;
}

static void count_groups(Screen *screen, size_t after_hash) {
    if (follows(screen->text, after_hash, "if"))
        screen->open_groups += screen->groups++ > 0 || !follows(screen->text, after_hash, "ifndef");
    else if (screen->open_groups && follows(screen->text, after_hash, "endif"))
        screen->open_groups--;
}

Screening screen(const Tables *tables, Arena *arena, Str text) {
    Screen screen = {.tables = tables, .arena = arena, .text = text};
    for (size_t at = 0; at < text.length && screen.result.interest != INTEREST_ALWAYS;) {
        size_t start = at++;
        Interest interest = INTEREST_NONE;
        if (is_word_byte(text.data[start])) {
            while (at < text.length && is_word_byte(text.data[at]))
                at++;
            interest = word_interest(&screen, start, at);
        } else if (text.data[start] == '<' && at < text.length && text.data[at] == '<' &&
                   follows(text, at + 1, "<")) {
            interest = INTEREST_ALWAYS;
        } else if (text.data[start] == '#') {
            count_groups(&screen, at);
        } else {
            screen.open_braces += (text.data[start] == '{') - (text.data[start] == '}');
        }
        if (interest > screen.result.interest)
            screen.result.interest = interest;
    }
    return screen.result;
}

bool text_has_word(Str text, Str word) {
    if (word.length == 0)
        return true;
    for (size_t from = 0, at; (at = str_find(str_from(text, from), word)) != NOT_FOUND; from += at + 1) {
        size_t start = from + at;
        size_t end = start + word.length;
        if ((start == 0 || !is_word_byte(text.data[start - 1])) &&
            (end == text.length || !is_word_byte(text.data[end])))
            return true;
    }
    return false;
}

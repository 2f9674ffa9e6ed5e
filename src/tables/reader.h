/* What the loader and the readers of each type of row share. Private to this folder. */
#ifndef CHIPIFY_TABLES_READER_H
#define CHIPIFY_TABLES_READER_H

#include "tables/sheet.h"
#include "tables/tables.h"

#define COLUMNS(X)                                                                                           \
    X(COLUMN_CUDA, "cuda")                                                                                   \
    X(COLUMN_HIP, "hip")                                                                                     \
    X(COLUMN_KIND, "kind")                                                                                   \
    X(COLUMN_ROCM, "rocm")                                                                                   \
    X(COLUMN_FLAG, "flag")                                                                                   \
    X(COLUMN_UNTIL, "until")                                                                                 \
    X(COLUMN_LIBRARY, "library")                                                                             \
    X(COLUMN_WHEN, "when")                                                                                   \
    X(COLUMN_COMPAT, "compat")                                                                               \
    X(COLUMN_ADVICE, "advice")                                                                               \
    X(COLUMN_ARGS, "args")                                                                                   \
    X(COLUMN_TEST, "test")                                                                                   \
    X(COLUMN_ACTION, "action")                                                                               \
    X(COLUMN_POSITION, "position")                                                                           \
    X(COLUMN_TEXT, "text")                                                                                   \
    X(COLUMN_PTX, "ptx")                                                                                     \
    X(COLUMN_OPERANDS, "operands")                                                                           \
    X(COLUMN_FUNCTION, "function")                                                                           \
    X(COLUMN_KEY, "key")                                                                                     \
    X(COLUMN_CODE, "code")                                                                                   \
    X(COLUMN_LEVEL, "level")                                                                                 \
    X(COLUMN_MESSAGE, "message")                                                                             \
    X(COLUMN_EXPLANATION, "explanation")                                                                     \
    X(COLUMN_TITLE, "title")                                                                                 \
    X(COLUMN_IMPLIES, "implies")                                                                             \
    X(COLUMN_HEADER, "header")                                                                               \
    X(COLUMN_STRING, "string")                                                                               \
    X(COLUMN_WORDS, "words")                                                                                 \
    X(COLUMN_MACRO, "macro")                                                                                 \
    X(COLUMN_ROLE, "role")                                                                                   \
    X(COLUMN_PRESENCE, "presence")                                                                           \
    X(COLUMN_VALUE, "value")                                                                                 \
    X(COLUMN_COMMENT, "comment")

typedef enum { COLUMNS(AS_ENUMERATOR) COLUMN_COUNT } Column;

extern const char *const COLUMN_NAMES[COLUMN_COUNT];

typedef struct {
    Tables *tables;
    Log log;
    const char *file;
    bool from_user;
    Sheet sheet;
    /* For each column, 1 more than its place in a row, or 0 if the table lacks it. */
    size_t places[COLUMN_COUNT];
    size_t width;
    const Library *default_library;
} Reader;

Str reader_cell(const Reader *reader, Column column);
/* Logs an error at the current row, and returns false. */
bool reader_fault(Reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);
/* Each of these returns false, or NULL, after logging a fault. */
bool reader_choice(Reader *reader, Column column, const char *const *spellings, size_t count, size_t *choice);
bool reader_number(Reader *reader, Column column, size_t *number);
bool reader_terms(Reader *reader, RowTerms *terms);
Pattern *reader_pattern(Reader *reader, Column column, PatternExtent extent);
/* The word, added if it is new, with at least this interest. */
Word *tables_add_word(Tables *tables, Str text, Interest interest);
/* Likewise for a name that may be qualified. Its parts become words too. */
Word *reader_name(Reader *reader, Str name, Interest interest);
bool is_qualified_name(Str text);
Target target_of(Str cuda, Str hip);

/* Each reads the current row into the tables, or logs a fault and returns false. */
bool read_code_row(Reader *reader);
bool read_advice_row(Reader *reader);
bool read_library_row(Reader *reader);
bool read_name_row(Reader *reader);
bool read_call_row(Reader *reader);
bool read_ptx_row(Reader *reader);
bool read_string_row(Reader *reader);
bool read_macro_row(Reader *reader);

void load_compat_headers(Tables *tables);

#endif

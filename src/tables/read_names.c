/* Rows of the names table. */
#include "base/path.h"
#include "tables/reader.h"

#include "base/path.h"

static bool is_identifier(Str text) {
    for (size_t i = 0; i < text.length; i++)
        if (!is_word_byte(text.data[i]))
            return false;
    return text.length > 0 && !is_digit(text.data[0]);
}

bool is_qualified_name(Str text) {
    for (size_t at; (at = str_find(text, str("::"))) != NOT_FOUND; text = str_from(text, at + 2))
        if (!is_identifier(str_slice(text, 0, at)))
            return false;
    return is_identifier(text);
}

static bool read_kind(Reader *reader, NameRow *row) {
    static const char *const spellings[] = {NAME_KINDS(AS_SPELLING)};
    size_t kind = KIND_NAME;
    if (reader_cell(reader, COLUMN_KIND).length) {
        if (!reader_choice(reader, COLUMN_KIND, spellings, KIND_COUNT, &kind))
            return false;
    } else if (str_in(path_extension(row->cuda), ".h .hh .hpp .hxx .cuh .inl") ||
               str_find_byte(row->cuda, '/') != NOT_FOUND) {
        kind = KIND_HEADER;
    }
    row->kind = (NameKind)kind;
    return true;
}

static int rank(const NameRow *row) {
    const RowTerms *terms = &row->terms;
    return 8 * terms->from_user + 4 * (terms->needs_warp32 || terms->needs_host_compiler) +
           2 * (terms->compat != NULL) + (terms->needs_library != NULL);
}

/* Of two rows with one rank, the later wins. Within one of the user's files, that is a mistake. */
static bool link_row(Reader *reader, NameRow **list, NameRow *row) {
    while (*list && rank(*list) > rank(row))
        list = &(*list)->next;
    const NameRow *rival = *list;
    if (rival && reader->from_user && rival->terms.file == reader->file && rank(rival) == rank(row) &&
        rival->terms.needs_library == row->terms.needs_library && str_equal(rival->cuda, row->cuda) &&
        !str_equal(rival->hip, row->hip))
        return reader_fault(reader, "line %u maps '%.*s' to something else", rival->terms.line,
                            STR_ARG(row->cuda));
    row->next = *list;
    *list = row;
    return true;
}

static bool add_header(Reader *reader, NameRow *row) {
    Tables *tables = reader->tables;
    for (size_t i = 0; i < row->hip.length; i++)
        if (strchr("<>\"", row->hip.data[i]))
            return reader_fault(reader, "write the header %.*s without quotes or angle brackets",
                                STR_ARG(row->hip));
    void **slot = map_slot(tables->arena, &tables->headers, row->cuda);
    NameRow *rows = *slot;
    if (!link_row(reader, &rows, row))
        return false;
    *slot = rows;
    if (row->target == TARGET_NOT_NEEDED && row->terms.compat)
        set_add(&tables->compat_of_headers, row->terms.compat->id);
    if (str_find_byte(row->cuda, '*') != NOT_FOUND)
        PUSH(tables->arena, &tables->header_globs, rows);
    return true;
}

static bool add_pattern(Reader *reader, NameRow *row) {
    Tables *tables = reader->tables;
    row->pattern = reader_pattern(reader, COLUMN_CUDA, PATTERN_WHOLE);
    if (!row->pattern)
        return false;
    if (!pattern_has_groups(row->pattern, row->hip))
        return reader_fault(reader, "'%.*s' uses a group that the pattern does not have", STR_ARG(row->hip));
    NameRows *list = row->kind == KIND_PASTE ? &tables->pastes : &tables->patterns;
    PUSH(tables->arena, list, row);
    return true;
}

static bool add_field(Reader *reader, NameRow *row) {
    size_t dot = str_find_last_byte(row->cuda, '.');
    Str type = row->cuda;
    type = str_cut(&type, '.');
    if (dot == NOT_FOUND || !is_qualified_name(type) || !is_identifier(str_from(row->cuda, dot + 1)))
        return reader_fault(reader, "write a field as Type.member, not '%.*s'", STR_ARG(row->cuda));
    Str member = str_from(row->cuda, dot + 1);
    size_t hip_dot = str_find_last_byte(row->hip, '.');
    if (hip_dot != NOT_FOUND)
        row->hip = str_from(row->hip, hip_dot + 1);
    row->target = target_of(member, row->hip);
    tables_add_word(reader->tables, type, INTEREST_IN_CUDA)->tracked_type = true;
    return link_row(reader, &tables_add_word(reader->tables, member, INTEREST_IN_CUDA)->fields, row);
}

/* As hipFree, HIP_R_32F and __hip_bfloat16 have; and ihipStream_t, the tag behind a handle. */
static bool has_hip_prefix(Str name) {
    name = str_from(name, str_starts(name, str("__")) ? 2 : str_starts(name, str("i")));
    return name.length > 3 && str_equal_ignoring_case(str_slice(name, 0, 3), str("hip"));
}

/* Rows for calls add up, but those that shape a call for a hip* library must not apply to a name that has
 * left it. The roc tables' own have been read by now, and come last. */
static void drop_hip_calls(Word *word) {
    while (word->calls && !path_within(word->calls->terms.file, ROC_TABLES))
        word->calls = word->calls->next;
}

static void note_missing_status(Tables *tables, NameRow *row) {
    for (Str pairs = str(tables->traits[TRAIT_STATUS_TYPE]), type; (type = str_cut_word(&pairs)).length;) {
        if (str_starts(row->cuda, str_cut(&type, '='))) {
            row->status_type = type;
            row->missing_status = ++tables->missing_statuses;
        }
    }
}

static bool add_name(Reader *reader, NameRow *row) {
    if (!is_qualified_name(row->cuda))
        return reader_fault(reader, "'%.*s' is not a name; a regular expression needs the kind pattern",
                            STR_ARG(row->cuda));
    if (row->kind == KIND_PREFIX) {
        const uint8_t *start = (const uint8_t *)row->cuda.data;
        if (row->cuda.length < 2)
            return reader_fault(reader, "a prefix needs at least two letters");
        reader->tables->prefix_filter[start[0]][start[1] / 8] |= (uint8_t)(1U << (start[1] % 8));
        PUSH(reader->tables->arena, &reader->tables->prefixes, row);
        return true;
    }
    if (row->kind == KIND_HANDLE) {
        tables_add_word(reader->tables, row->cuda, INTEREST_IN_CUDA)->tracked_type = true;
        PUSH(reader->tables->arena, &reader->tables->handles, row);
        return true;
    }
    if (row->kind == KIND_TAG) {
        tables_add_word(reader->tables, row->cuda, INTEREST_ALWAYS)->tag = row;
        tables_add_word(reader->tables, row->hip, INTEREST_IN_CUDA)->is_hip_target = true;
        return true;
    }
    if (row->kind == KIND_HOME) {
        reader_name(reader, row->cuda, INTEREST_IN_CUDA)->home = row;
        return true;
    }
    if (row->kind == KIND_RESERVED) {
        tables_add_word(reader->tables, row->cuda, INTEREST_IN_CUDA)->reserved = row;
        return true;
    }
    if (row->kind == KIND_CONSTANT && row->target == TARGET_MISSING)
        note_missing_status(reader->tables, row);
    bool quiet = (row->target == TARGET_SAME && row->kind != KIND_BUILTIN) || row->terms.needs_library ||
                 row->terms.needs_host_compiler || row->terms.needs_kept_errors;
    if (row->target == TARGET_RENAMED && !reader->from_user && !row->terms.compat && has_hip_prefix(row->hip))
        tables_add_word(reader->tables, row->hip, INTEREST_IN_CUDA)->is_hip_target = true;
    Word *word = reader_name(reader, row->cuda, quiet ? INTEREST_IN_CUDA : INTEREST_ALWAYS);
    word->has_device_rows |= row->terms.needs_device_code || row->terms.needs_device_side;
    if (!reader->from_user && path_within(reader->file, ROC_TABLES))
        drop_hip_calls(word);
    return link_row(reader, &word->rows, row);
}

bool read_name_row(Reader *reader) {
    NameRow *row = NEW(reader->tables->arena, NameRow);
    Str library = reader_cell(reader, COLUMN_LIBRARY);
    Str advice = reader_cell(reader, COLUMN_ADVICE);
    row->cuda = reader_cell(reader, COLUMN_CUDA);
    row->hip = reader_cell(reader, COLUMN_HIP);
    row->rocm = reader_cell(reader, COLUMN_ROCM);
    row->target = target_of(row->cuda, row->hip);
    row->library = library.length ? tables_library(reader->tables, library) : reader->default_library;
    if (str_starts(advice, str("=")))
        row->same_value = str_from(advice, 1);
    if (row->cuda.length == 0 || row->hip.length == 0)
        return reader_fault(reader,
                            "a row needs a CUDA name and what it becomes, or - if there is no counterpart");
    if (str_find_byte(row->hip, '\n') != NOT_FOUND)
        return reader_fault(reader, "what '%.*s' becomes has a line break in it", STR_ARG(row->cuda));
    if (!row->library)
        return reader_fault(reader, "there is no library '%.*s'", STR_ARG(library));
    if (!read_kind(reader, row) || !reader_terms(reader, &row->terms))
        return false;
    if (row->kind == KIND_HEADER)
        return add_header(reader, row);
    if (row->target == TARGET_NOT_NEEDED)
        return reader_fault(reader, "only a header can become (none)");
    if (row->kind == KIND_PATTERN || row->kind == KIND_PASTE)
        return add_pattern(reader, row);
    return row->kind == KIND_FIELD ? add_field(reader, row) : add_name(reader, row);
}

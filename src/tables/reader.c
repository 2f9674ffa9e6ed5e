#include "tables/reader.h"

#include "base/buffer.h"

const char *const COLUMN_NAMES[COLUMN_COUNT] = {COLUMNS(AS_SPELLING)};

Str reader_cell(const Reader *reader, Column column) {
    return reader->places[column] ? reader->sheet.cells[reader->places[column] - 1] : str("");
}

bool reader_fault(Reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str message = str_vformat(reader->log.arena, format, arguments);
    va_end(arguments);
    log_add(reader->log, LEVEL_ERROR, "bad-map", reader->file, "%s", message.data)->line = reader->sheet.line;
    return false;
}

bool reader_choice(Reader *reader, Column column, const char *const *spellings, size_t count,
                   size_t *choice) {
    Str cell = reader_cell(reader, column);
    for (*choice = 0; *choice < count; ++*choice)
        if (str_equal_ignoring_case(cell, str(spellings[*choice])))
            return true;
    Buffer known = {.arena = reader->log.arena};
    for (size_t i = 0; i < count; i++)
        buffer_format(&known, "%s%s", i ? ", " : "", spellings[i]);
    return reader_fault(reader, "the %s '%.*s' is none of %s", COLUMN_NAMES[column], STR_ARG(cell),
                        buffer_text(&known).data);
}

bool reader_number(Reader *reader, Column column, size_t *number) {
    Str cell = reader_cell(reader, column);
    uint64_t value = *number;
    if (cell.length && !str_to_number(cell, &value))
        return reader_fault(reader, "'%.*s' in the column %s is not a number", STR_ARG(cell),
                            COLUMN_NAMES[column]);
    *number = value;
    return true;
}

static bool read_advice(Reader *reader, RowTerms *terms) {
    Str key = reader_cell(reader, COLUMN_ADVICE);
    if (key.length == 0 || key.data[0] == '=')
        return true;
    terms->advice = tables_advice(reader->tables, key);
    if (terms->advice)
        return true;
    if (!reader->from_user)
        return reader_fault(reader, "no advice has the key '%.*s'", STR_ARG(key));
    bool missing = str_is(reader_cell(reader, COLUMN_HIP), "-");
    Advice *advice = NEW(reader->tables->arena, Advice);
    *advice = *tables_advice(reader->tables, str(missing ? "user-missing" : "user-differs"));
    advice->text = key;
    terms->advice = advice;
    return true;
}

bool reader_terms(Reader *reader, RowTerms *terms) {
    static const char CONDITIONS[] =
        "warp32 device-code device-side host-compiler kept-errors managed-memory "
        "filtered-volume mipmap-options per-thread no-compat no-shared-limit";
    Str when = reader_cell(reader, COLUMN_WHEN);
    Str compat = reader_cell(reader, COLUMN_COMPAT);
    *terms = (RowTerms){.from_user = reader->from_user, .file = reader->file, .line = reader->sheet.line};
    terms->needs_warp32 = str_is(when, "warp32");
    terms->needs_device_code = str_is(when, "device-code");
    terms->needs_device_side = str_is(when, "device-side");
    terms->needs_host_compiler = str_is(when, "host-compiler");
    terms->needs_kept_errors = str_is(when, "kept-errors");
    terms->needs_no_compat = str_is(when, "no-compat");
    terms->needs_managed_memory = str_is(when, "managed-memory");
    terms->needs_no_shared_limit = str_is(when, "no-shared-limit");
    terms->needs_filtered_volume = str_is(when, "filtered-volume");
    terms->needs_mipmap_options = str_is(when, "mipmap-options");
    terms->needs_per_thread = str_is(when, "per-thread");
    if (when.length && !str_in(when, CONDITIONS)) {
        terms->needs_library = tables_library(reader->tables, when);
        if (!terms->needs_library)
            return reader_fault(reader, "'%.*s' in the column when is no library, and none of: %s",
                                STR_ARG(when), CONDITIONS);
    }
    if (compat.length) {
        terms->compat = tables_compat(reader->tables, compat);
        if (!terms->compat)
            return reader_fault(reader, "there is no compatibility header '%.*s'", STR_ARG(compat));
    }
    return read_advice(reader, terms);
}

Pattern *reader_pattern(Reader *reader, Column column, PatternExtent extent) {
    Str text = reader_cell(reader, column);
    Str fault = {0};
    Pattern *pattern = pattern_compile(reader->tables->arena, text, extent, &fault);
    if (!pattern)
        reader_fault(reader, "'%.*s' is not a valid pattern: %s", STR_ARG(text), fault.data);
    return pattern;
}

Word *tables_add_word(Tables *tables, Str text, Interest interest) {
    void **slot = map_slot(tables->arena, &tables->words, text);
    Word *word = *slot;
    if (!word) {
        *slot = word = NEW(tables->arena, Word);
        word->text = text;
        uint32_t bit = map_hash(text) % WORD_FILTER_BITS;
        tables->word_filter[bit / 8] |= (uint8_t)(1U << (bit % 8));
    }
    if (word->interest < interest)
        word->interest = interest;
    return word;
}

Word *reader_name(Reader *reader, Str name, Interest interest) {
    size_t colon = str_find_last_byte(name, ':');
    if (colon != NOT_FOUND && colon > 0) {
        reader_name(reader, str_slice(name, 0, colon - 1), INTEREST_IN_CUDA)->opens_scope = true;
        tables_add_word(reader->tables, str_from(name, colon + 1), INTEREST_NONE)->in_scope = true;
    }
    return tables_add_word(reader->tables, name, interest);
}

Target target_of(Str cuda, Str hip) {
    if (str_is(hip, "-"))
        return TARGET_MISSING;
    if (str_is(hip, "(none)"))
        return TARGET_NOT_NEEDED;
    return str_equal(cuda, hip) ? TARGET_SAME : TARGET_RENAMED;
}

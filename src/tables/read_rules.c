/* Rows of every table but that of names. */
#include "tables/reader.h"

bool read_code_row(Reader *reader) {
    Arena *arena = reader->tables->arena;
    Code code = {str_copy(arena, reader_cell(reader, COLUMN_CODE)), reader_cell(reader, COLUMN_EXPLANATION)};
    PUSH(arena, &reader->tables->codes, code);
    return true;
}

bool read_advice_row(Reader *reader) {
    Str name = reader_cell(reader, COLUMN_CODE);
    const Code *code = tables_code(reader->tables, name);
    size_t level = 0;
    if (!code)
        return reader_fault(reader, "there is no warning code '%.*s'", STR_ARG(name));
    if (!reader_choice(reader, COLUMN_LEVEL, LEVEL_WORDS, LEVEL_WARNING + 1, &level))
        return false;
    Advice *advice = NEW(reader->tables->arena, Advice);
    *advice = (Advice){code->name.data,
                       (Level)level,
                       reader_cell(reader, COLUMN_MESSAGE),
                       reader_cell(reader, COLUMN_ADVICE),
                       rocm_release(reader_cell(reader, COLUMN_UNTIL)),
                       reader_cell(reader, COLUMN_FLAG)};
    map_put(reader->tables->arena, &reader->tables->advice, reader_cell(reader, COLUMN_KEY), advice);
    return true;
}

bool read_library_row(Reader *reader) {
    Tables *tables = reader->tables;
    RowTerms terms;
    if (tables->libraries.count == SET_CAPACITY)
        return reader_fault(reader, "there are more than %d libraries", SET_CAPACITY);
    if (!reader_terms(reader, &terms))
        return false;
    Library *library = NEW(tables->arena, Library);
    *library = (Library){
        .id = tables->libraries.count,
        .name = reader_cell(reader, COLUMN_LIBRARY),
        .title = reader_cell(reader, COLUMN_TITLE),
        .implied_names = reader_cell(reader, COLUMN_IMPLIES),
        .header = reader_cell(reader, COLUMN_HEADER),
        .advice = terms.advice,
    };
    set_add(&library->provides, library->id);
    PUSH(tables->arena, &tables->libraries, library);
    return true;
}

static bool read_test(Reader *reader, Str cell, CallTest *test) {
    test->negated = cell.data[0] == '!';
    Str rest = str_from(cell, test->negated);
    size_t digits = 0;
    while (digits < rest.length && is_digit(rest.data[digits]))
        digits++;
    uint64_t number = 0;
    if (!str_to_number(str_slice(rest, 0, digits), &number) || number == 0 || digits + 1 >= rest.length ||
        str_find_byte(str("=:<>"), rest.data[digits]) == NOT_FOUND)
        return reader_fault(reader, "write a test as 2=NAME, 2:TYPE or 2>NUMBER, not '%.*s'", STR_ARG(cell));
    test->position = number;
    test->relation = rest.data[digits];
    test->operand = str_from(rest, digits + 1);
    if ((test->relation == '<' || test->relation == '>') && !str_to_number(test->operand, &number))
        return reader_fault(reader, "the test '%.*s' needs a number", STR_ARG(cell));
    Str type = test->operand;
    if (test->relation == ':' && str_find(type, str("void")) == NOT_FOUND)
        tables_add_word(reader->tables, str_cut(&type, '*'), INTEREST_IN_CUDA)->tracked_type = true;
    return true;
}

static bool read_tests(Reader *reader, CallRow *row) {
    for (Str cell = reader_cell(reader, COLUMN_TEST); cell.length;) {
        CallTest test = {0};
        if (!read_test(reader, str_trim(str_cut(&cell, '&')), &test))
            return false;
        PUSH(reader->tables->arena, &row->tests, test);
    }
    return true;
}

bool read_call_row(Reader *reader) {
    static const char *const actions[] = {CALL_ACTIONS(AS_SPELLING)};
    CallRow *row = NEW(reader->tables->arena, CallRow);
    size_t action = 0;
    row->argument_count = ANY_ARGUMENT_COUNT;
    row->text = reader_cell(reader, COLUMN_TEXT);
    if (!reader_choice(reader, COLUMN_ACTION, actions, ACTION_COUNT, &action) ||
        !reader_number(reader, COLUMN_ARGS, &row->argument_count) ||
        !reader_number(reader, COLUMN_POSITION, &row->position) || !read_tests(reader, row) ||
        !reader_terms(reader, &row->terms))
        return false;
    row->action = (CallAction)action;
    bool only_warns = action == ACTION_WARN || action == ACTION_LOOKUP;
    if (row->position == 0 && !(action == ACTION_WRAP && reader_cell(reader, COLUMN_POSITION).length) &&
        action != ACTION_WARN && action != ACTION_RENAME && action != ACTION_TEMPLATE)
        return reader_fault(reader, "the action %s needs a position", actions[action]);
    if (only_warns ? !row->terms.advice : row->text.length == 0 && action != ACTION_DROP)
        return reader_fault(reader, "the action %s needs %s", actions[action],
                            only_warns ? "advice" : "a text");
    Interest interest = reader->from_user ? INTEREST_ALWAYS : INTEREST_IN_CUDA;
    CallRow **last = &reader_name(reader, reader_cell(reader, COLUMN_CUDA), interest)->calls;
    while (*last)
        last = &(*last)->next;
    *last = row;
    return true;
}

bool read_ptx_row(Reader *reader) {
    Tables *tables = reader->tables;
    PtxRow row = {
        .opcode = reader_cell(reader, COLUMN_PTX),
        .pattern = reader_pattern(reader, COLUMN_PTX, PATTERN_WHOLE),
        .operands = reader_cell(reader, COLUMN_OPERANDS),
        .function = reader_cell(reader, COLUMN_FUNCTION),
    };
    row.target = target_of(str(""), row.function);
    if (!row.pattern || !reader_terms(reader, &row.terms))
        return false;
    if (row.function.length == 0 || !pattern_has_groups(row.pattern, row.function))
        return reader_fault(reader, "the row needs a function, with only groups that the pattern has");
    PUSH(tables->arena, &tables->ptx, row);
    return true;
}

bool read_string_row(Reader *reader) {
    Pattern *pattern = reader_pattern(reader, COLUMN_STRING, PATTERN_ANYWHERE);
    Str words = reader_cell(reader, COLUMN_WORDS);
    RowTerms terms;
    if (!pattern || !reader_terms(reader, &terms))
        return false;
    if (!terms.advice || words.length == 0)
        return reader_fault(reader, "the row needs words and advice");
    for (Str word; (word = str_cut_word(&words)).length;)
        tables_add_word(reader->tables, word, INTEREST_NONE)->hints_at_string = true;
    PUSH(reader->tables->arena, &reader->tables->strings, (StringRow){pattern, terms.advice});
    return true;
}

bool read_macro_row(Reader *reader) {
    static const char *const roles[] = {MACRO_ROLES(AS_SPELLING)};
    MacroRow *row = NEW(reader->tables->arena, MacroRow);
    size_t role = 0;
    size_t value = 1;
    if (!reader_choice(reader, COLUMN_ROLE, roles, ROLE_COUNT, &role) ||
        !reader_number(reader, COLUMN_VALUE, &value) || !reader_terms(reader, &row->terms))
        return false;
    row->name = reader_cell(reader, COLUMN_MACRO);
    row->role = (MacroRole)role;
    row->presence = reader_cell(reader, COLUMN_PRESENCE);
    row->value_name = reader_cell(reader, COLUMN_HIP);
    row->value = (int64_t)value;
    bool translated = row->presence.length || row->value_name.length || row->terms.advice;
    tables_add_word(reader->tables, row->name, translated ? INTEREST_ALWAYS : INTEREST_IN_CUDA)->macro = row;
    return true;
}

/* Loads the built-in tables and the user's maps. A table's header row tells which reader takes its rows. */
#include "tables/embedded.h"
#include "tables/reader.h"

#include "base/encoding.h"
#include "base/path.h"

enum { MAP_VERSION = 1 };

static const char BUILD_TABLES[] = "mappings/build";

typedef struct {
    Column telltale;
    bool (*read_row)(Reader *reader);
} TableType;

/* Each type's rows refer only to types before it. */
static const TableType TABLE_TYPES[] = {
    {COLUMN_EXPLANATION, read_code_row}, {COLUMN_KEY, read_advice_row}, {COLUMN_TITLE, read_library_row},
    {COLUMN_ACTION, read_call_row},      {COLUMN_PTX, read_ptx_row},    {COLUMN_STRING, read_string_row},
    {COLUMN_ROLE, read_macro_row},       {COLUMN_HIP, read_name_row},
};

static bool is_any_of(Str cell, const char *spellings) {
    for (Str rest = str(spellings); rest.length;)
        if (str_equal_ignoring_case(cell, str_cut(&rest, ',')))
            return true;
    return false;
}

static Column column_named(Str cell) {
    if (is_any_of(cell, "cuda name,cuda_name,from,old,source,original"))
        return COLUMN_CUDA;
    if (is_any_of(cell, "hip name,hip_name,to,new,target,replacement"))
        return COLUMN_HIP;
    if (is_any_of(cell, "comments,note,notes,remark,remarks,description"))
        return COLUMN_COMMENT;
    size_t column = 0;
    while (column < COLUMN_COUNT && !str_equal_ignoring_case(cell, str(COLUMN_NAMES[column])))
        column++;
    return (Column)column;
}

static bool is_header_row(const Sheet *sheet) {
    size_t known = 0;
    for (size_t i = 0; i < sheet->count; i++)
        known += column_named(sheet->cells[i]) != COLUMN_COUNT;
    return known >= 2 && 2 * known >= sheet->count;
}

static bool read_header_row(Reader *reader) {
    reader->width = reader->sheet.count;
    for (size_t i = 0; i < reader->sheet.count; i++) {
        Str cell = reader->sheet.cells[i];
        Column column = column_named(cell);
        if (cell.length == 0)
            continue;
        if (column == COLUMN_COUNT)
            return reader_fault(reader, "no table has a column '%.*s'; call it comment to have it ignored",
                                STR_ARG(cell));
        if (reader->places[column] && column != COLUMN_COMMENT)
            return reader_fault(reader, "there are two columns '%.*s'", STR_ARG(cell));
        reader->places[column] = i + 1;
    }
    return true;
}

/* Reads the header row, if there is one. NULL if there are no rows to read. */
static const TableType *open_table(Reader *reader) {
    Sheet start = reader->sheet;
    if (!sheet_next(&reader->sheet))
        return NULL;
    if (reader->sheet.version != MAP_VERSION) {
        reader_fault(reader, "the map is not of format %d; it may need a newer chipify", MAP_VERSION);
        return NULL;
    }
    if (!is_header_row(&reader->sheet)) {
        reader->sheet = start;
        reader->places[COLUMN_CUDA] = 1;
        reader->places[COLUMN_HIP] = 2;
        reader->places[COLUMN_KIND] = reader->width = 3;
    } else if (!read_header_row(reader)) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(TABLE_TYPES); i++)
        if (reader->places[TABLE_TYPES[i].telltale])
            return &TABLE_TYPES[i];
    reader_fault(reader, "the header row needs the columns cuda and hip");
    return NULL;
}

static void read_rows(Reader *reader, const TableType *type) {
    while (sheet_next(&reader->sheet)) {
        if (reader->sheet.fault)
            reader_fault(reader, "%s", reader->sheet.fault);
        else if (reader->sheet.count > reader->width)
            reader_fault(reader, "the row has %zu cells, but the table has %zu columns", reader->sheet.count,
                         reader->width);
        else
            type->read_row(reader);
    }
}

static void link_libraries(Tables *tables) {
    for (bool grew = true; grew;) {
        grew = false;
        FOR_EACH (Library *, library, &tables->libraries) {
            for (Str names = (*library)->implied_names, name; (name = str_cut_word(&names)).length;) {
                const Library *implied = tables_library(tables, name);
                grew |= implied && set_merge(&(*library)->provides, implied->provides);
            }
        }
    }
    tables->runtime = tables_library(tables, str("runtime"));
}

static Str stem_of(const char *path) {
    Str name = str(path_name(path));
    return str_cut(&name, '.');
}

static bool is_read_on_demand(const char *path) {
    return path_within(path, BUILD_TABLES) || path_within(path, ROC_TABLES) ||
           path_within(path, "mappings/profiles") || path_within(path, "mappings/internal");
}

void tables_add_folder(Tables *tables, const char *folder, Log log) {
    Arena *arena = tables->arena;
    typedef struct {
        Reader reader;
        const TableType *type;
    } OpenTable;
    VECTOR(OpenTable) opened = {0};
    for (const EmbeddedFile *file = embedded_mappings; file->name; file++) {
        if (!path_within(file->name, folder) || is_read_on_demand(file->name) != is_read_on_demand(folder))
            continue;
        OpenTable table = {.reader = {.tables = tables, .log = log, .file = file->name}};
        table.reader.sheet = sheet_open_tsv(arena, (Str){file->data, file->length});
        table.type = open_table(&table.reader);
        PUSH(arena, &opened, table);
    }
    for (const TableType *type = TABLE_TYPES; type < TABLE_TYPES + COUNT_OF(TABLE_TYPES); type++) {
        FOR_EACH (OpenTable, table, &opened) {
            if (table->type != type)
                continue;
            table->reader.default_library = tables_library(tables, stem_of(table->reader.file));
            read_rows(&table->reader, type);
        }
        if (type->read_row == read_library_row)
            link_libraries(tables);
    }
}

Sheet tables_open_sheet(Arena *arena, const char *path) {
    const EmbeddedFile *file = embedded_mappings;
    while (file->name && strcmp(file->name, path) != 0)
        file++;
    Sheet sheet = sheet_open_tsv(arena, file->name ? (Str){file->data, file->length} : str(""));
    sheet_next(&sheet);
    return sheet;
}

/* Several rows of one trait add up. */
static void load_traits(Tables *tables, const char *path) {
    static const char *const spellings[] = {TRAITS(AS_SPELLING)};
    for (Sheet sheet = tables_open_sheet(tables->arena, path); sheet_next(&sheet);) {
        for (size_t trait = 0; trait < TRAIT_COUNT; trait++) {
            const char *earlier = tables->traits[trait];
            if (str_is(sheet.cells[0], spellings[trait]))
                tables->traits[trait] = str_format(tables->arena, "%s%s%.*s", earlier ? earlier : "",
                                                   earlier ? " " : "", STR_ARG(sheet.cells[1]))
                                            .data;
        }
    }
}

static void load_findings(Tables *tables, const char *path) {
    for (Sheet sheet = tables_open_sheet(tables->arena, path); sheet_next(&sheet);)
        *MAP_OBTAIN(tables->arena, &tables->findings, sheet.cells[0], FindingRow) =
            (FindingRow){sheet.cells[1], sheet.cells[2], sheet.cells[3],
                         sheet.cells[4], sheet.cells[5], str_is(sheet.cells[6], "rdc")};
}

static void load_hardware_faults(Tables *tables, const char *path) {
    for (Sheet sheet = tables_open_sheet(tables->arena, path); sheet_next(&sheet);) {
        const char *cells[5];
        for (size_t i = 0; i < COUNT_OF(cells); i++)
            cells[i] = str_copy(tables->arena, sheet.cells[i]).data;
        PUSH(tables->arena, &tables->hardware_faults,
             (HardwareFault){cells[0], cells[1], cells[2], cells[3], cells[4]});
    }
}

static void load_taken_names(Tables *tables, const char *path) {
    for (Sheet sheet = tables_open_sheet(tables->arena, path); sheet_next(&sheet);) {
        TakenName *taken = NEW(tables->arena, TakenName);
        *taken = (TakenName){sheet.cells[1], tables_library(tables, sheet.cells[2]),
                             tables_library(tables, sheet.cells[3])};
        for (Str names = sheet.cells[0], name; (name = str_cut_word(&names)).length;)
            tables_add_word(tables, name, INTEREST_IN_CUDA)->taken = taken;
    }
}

Tables *tables_load(Arena *arena, Log log) {
    Tables *tables = NEW(arena, Tables);
    tables->arena = arena;
    tables->rocm = NEWEST_ROCM;
    load_traits(tables, "mappings/internal/traits.tsv");
    load_traits(tables, "mappings/internal/assembly.tsv");
    load_compat_headers(tables);
    load_findings(tables, "mappings/internal/findings.tsv");
    load_findings(tables, "mappings/internal/number_findings.tsv");
    load_hardware_faults(tables, "mappings/internal/hardware_faults.tsv");
    tables_add_folder(tables, "mappings", log);
    load_taken_names(tables, "mappings/internal/taken_names.tsv");
    return tables;
}

Sheet tables_open_build_table(Arena *arena, const char *name) {
    return tables_open_sheet(arena, path_join(arena, BUILD_TABLES, name));
}

void tables_add_map(Tables *tables, const char *path, Str bytes, Log log) {
    Str text;
    const char *instead = encoding_decode(tables->arena, bytes, &text);
    if (instead || str_find_byte(text, '\0') != NOT_FOUND) {
        log_add(log, LEVEL_ERROR, "bad-map", path, "this is %s; save the map as CSV or tab-separated text",
                instead ? instead : "not a text file");
        return;
    }
    PUSH(tables->arena, &tables->added_texts, bytes);
    Reader reader = {.tables = tables, .log = log, .file = path, .from_user = true};
    reader.sheet = sheet_open_any(tables->arena, text);
    reader.default_library = tables_library(tables, str("user"));
    const TableType *type = open_table(&reader);
    if (type)
        read_rows(&reader, type);
    link_libraries(tables);
}

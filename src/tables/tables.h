/* Everything chipify knows about CUDA and HIP. Read-only, and so safe for threads, once loaded. */
#ifndef CHIPIFY_TABLES_TABLES_H
#define CHIPIFY_TABLES_TABLES_H

#include "base/map.h"
#include "tables/rows.h"
#include "tables/sheet.h"

#define COMPAT_FOLDER "chipify_compat"
/* Only chipify-perl's -roc reads these. */
#define ROC_TABLES "mappings/roc"

enum { WORD_FILTER_BITS = 1 << 19 };

typedef struct {
    Arena *arena;
    Map words;
    /* One bit for each word's hash, since nearly every look-up misses. */
    uint8_t word_filter[WORD_FILTER_BITS / 8];
    Map headers;
    NameRows header_globs;
    NameRows prefixes;
    /* One bit for each pair of bytes that a prefix starts with. */
    uint8_t prefix_filter[UINT8_MAX + 1][(UINT8_MAX + 1) / 8];
    NameRows patterns;
    NameRows pastes;
    NameRows handles;
    unsigned missing_statuses;
    VECTOR(PtxRow) ptx;
    VECTOR(StringRow) strings;
    /* For each, the space-separated words that have it. */
    const char *traits[TRAIT_COUNT];
    /* The maps and profiles that have been read. */
    Strs added_texts;
    Map advice;
    /* From a name to its FindingRow. */
    Map findings;
    VECTOR(Code) codes;
    VECTOR(Library *) libraries;
    VECTOR(Compat) compats;
    Map compats_by_stem;
    /* Those that take the place of a toolkit header. */
    Set compat_of_headers;
    /* What nvcc supplies to every .cu file. */
    const Library *runtime;
    /* Does every build for AMD define the macros whose role is amd-switch? */
    bool amd_switches_are_set;
    VECTOR(HardwareFault) hardware_faults;
    /* The release that warnings are for. */
    unsigned rocm;
} Tables;

typedef enum {
    USES_LINEAR_FILTER = 1,
    USES_VOLUME_ARRAY = 2,
    USES_VOLUME_FETCH = 4,
    USES_MIPMAP_OPTIONS = 8,
} TextureUse;

/* Only fetches that are translated too can take a stand-in's handle. */
static inline bool filters_volumes(unsigned textures) {
    return (textures & USES_LINEAR_FILTER) && (textures & USES_VOLUME_FETCH);
}

/* Which conditional rows hold at some place. */
typedef struct {
    bool compat;
    bool warp32;
    bool device_code;
    /* The device compiles it, whether or not the host does too. */
    bool device_side;
    bool host_compiler;
    bool kept_errors;
    bool managed_memory;
    /* TextureUses, as bits. */
    unsigned textures;
    bool per_thread;
    bool shared_limit;
    Set libraries;
} RowFilter;

enum { RELEASE_STEP = 100, OLDEST_ROCM = 6 * RELEASE_STEP + 4, NEWEST_ROCM = 7 * RELEASE_STEP + 2 };

/* 604 for "6.4" and for "6.4.3"; 0 for what is no version. */
unsigned rocm_release(Str text);

/* Both log an error for each bad row. The tables live in the arena. */
Tables *tables_load(Arena *arena, Log log);
void tables_add_map(Tables *tables, const char *path, Str bytes, Log log);

/* Adds a folder of built-in tables that only some runs need. Its rows win over earlier ones of their rank. */
void tables_add_folder(Tables *tables, const char *folder, Log log);
/* A built-in table that has a reader of its own, by its path. The sheet is at the header row. */
Sheet tables_open_sheet(Arena *arena, const char *path);
/* The tables in mappings/build/ are read only by the runs that need them. The sheet is at the header row. */
Sheet tables_open_build_table(Arena *arena, const char *name);

/* Each of these gives NULL if there is none. */
const Word *tables_word(const Tables *tables, Str text);
const NameRow *tables_header(const Tables *tables, Str path);
const NameRow *tables_prefix(const Tables *tables, Str name);
const Advice *tables_advice(const Tables *tables, Str key);
const Code *tables_code(const Tables *tables, Str name);
const Library *tables_library(const Tables *tables, Str name);
const Compat *tables_compat(const Tables *tables, Str name);

bool row_applies(const RowTerms *terms, const RowFilter *filter);
/* Is a project's own declaration of it renamed, where HIP has it too? */
bool word_may_collide(const Word *word);
/* Does the row leave its name as it is, and only add a compatibility header? */
bool row_is_supplement(const NameRow *row);
/* The word's first row but for those of special places, such as device code. Both may be NULL. */
const NameRow *word_usual_row(const Word *word);
/* The row that wins among `rows` and those after it. */
const NameRow *rows_choose(const NameRow *rows, const RowFilter *filter);
const char *name_kind_spelling(NameKind kind);

/* The compatibility header that a line of one includes, or NULL. */
const Compat *tables_compat_included(const Tables *tables, Str line);
static inline bool compat_is_program(const Compat *compat) {
    return str_starts(compat->text, str("#!"));
}
/* Where in its folder the compatibility header of this file name is, or NULL. It may have been elsewhere. */
const char *compat_name_now(Str name);

#endif

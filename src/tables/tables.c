#include "tables/tables.h"

const Word *tables_word(const Tables *tables, Str text) {
    uint32_t hash = map_hash(text);
    uint32_t bit = hash % WORD_FILTER_BITS;
    if (!(tables->word_filter[bit / 8] & (1U << (bit % 8))))
        return NULL;
    return map_get_hashed(&tables->words, text, hash);
}

static bool header_matches(Str glob, Str path) {
    if (glob.data[0] != '*' && !str_starts(path, str_slice(glob, 0, 1)))
        return false;
    Str head = str_cut(&glob, '*');
    return str_starts(path, head) && str_ends(str_from(path, head.length), glob);
}

/* What follows the toolkit's folder in a path such as /usr/local/cuda-12/include/cuda.h. */
static Str within_toolkit(Str path) {
    size_t at = str_starts(path, str("/")) ? str_find(path, str("/include/")) : NOT_FOUND;
    return at != NOT_FOUND && str_find(str_slice(path, 0, at), str("/cuda")) != NOT_FOUND
               ? str_from(path, at + strlen("/include/"))
               : path;
}

const NameRow *tables_header(const Tables *tables, Str path) {
    const NameRow *best = map_get(&tables->headers, within_toolkit(path));
    if (best)
        return best;
    FOR_EACH (const NameRow *const, row, &tables->header_globs)
        if (header_matches((*row)->cuda, path) && (!best || (*row)->cuda.length >= best->cuda.length))
            best = *row;
    return best;
}

const NameRow *tables_prefix(const Tables *tables, Str name) {
    const uint8_t *start = (const uint8_t *)name.data;
    if (name.length < 2 || !(tables->prefix_filter[start[0]][start[1] / 8] & (1U << (start[1] % 8))))
        return NULL;
    FOR_EACH (const NameRow *const, row, &tables->prefixes) {
        Str prefix = (*row)->cuda;
        /* A prefix ends where a word does: "npp" does not start "nppoly". */
        if (name.length > prefix.length && name.data[0] == prefix.data[0] && str_starts(name, prefix) &&
            (str_ends(prefix, str("_")) || name.data[prefix.length] < 'a'))
            return *row;
    }
    return NULL;
}

const Advice *tables_advice(const Tables *tables, Str key) {
    return map_get(&tables->advice, key);
}

const Code *tables_code(const Tables *tables, Str name) {
    FOR_EACH (const Code, code, &tables->codes)
        if (str_equal(code->name, name))
            return code;
    return NULL;
}

const Library *tables_library(const Tables *tables, Str name) {
    FOR_EACH (Library *const, library, &tables->libraries)
        if (str_equal((*library)->name, name))
            return *library;
    return NULL;
}

bool row_applies(const RowTerms *terms, const RowFilter *filter) {
    return (!terms->compat || filter->compat) && (!terms->needs_no_compat || !filter->compat) &&
           (!terms->needs_warp32 || filter->warp32) && (!terms->needs_device_code || filter->device_code) &&
           (!terms->needs_device_side || filter->device_side) &&
           (!terms->needs_kept_errors || filter->kept_errors) &&
           (!terms->needs_managed_memory || filter->managed_memory) &&
           (!terms->needs_filtered_volume || filters_volumes(filter->textures)) &&
           (!terms->needs_mipmap_options || (filter->textures & USES_MIPMAP_OPTIONS)) &&
           (!terms->needs_no_shared_limit || !filter->shared_limit) &&
           (!terms->needs_per_thread || filter->per_thread) &&
           (!terms->needs_host_compiler || filter->host_compiler) &&
           (!terms->needs_library || set_has(filter->libraries, terms->needs_library->id));
}

unsigned rocm_release(Str text) {
    uint64_t parts[3] = {0};
    for (size_t i = 0; i < COUNT_OF(parts) && (i == 0 || text.length); i++)
        if (!str_to_number(str_cut(&text, '.'), &parts[i]) || parts[i] >= RELEASE_STEP)
            return 0;
    return text.length ? 0 : (unsigned)(parts[0] * RELEASE_STEP + parts[1]);
}

bool word_may_collide(const Word *word) {
    return word->is_hip_target || word->reserved || word->taken;
}

bool row_is_supplement(const NameRow *row) {
    return row->target == TARGET_SAME && row->terms.compat;
}

const NameRow *word_usual_row(const Word *word) {
    const NameRow *row = word ? word->rows : NULL;
    while (row &&
           (row->terms.needs_device_code || row->terms.needs_device_side || row->terms.needs_kept_errors))
        row = row->next;
    return row;
}

const NameRow *rows_choose(const NameRow *rows, const RowFilter *filter) {
    while (rows && !row_applies(&rows->terms, filter))
        rows = rows->next;
    return rows;
}

const char *name_kind_spelling(NameKind kind) {
    static const char *const spellings[] = {NAME_KINDS(AS_SPELLING)};
    return spellings[kind];
}

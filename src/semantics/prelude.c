#include "semantics/prelude.h"

#include "tables/embedded.h"

typedef struct {
    Str text;
    /* NULL if every unit may have it. */
    const Library *library;
} Entry;

struct Prelude {
    VECTOR(Entry) entries;
    /* From a name to its Indexes. */
    Map by_name;
    Map headers;
    Map namespaces;
};

static void add_entry(Arena *arena, Prelude *prelude, Str names, Entry entry) {
    for (Str name; (name = str_cut_word(&names)).length;) {
        Indexes *entries = MAP_OBTAIN(arena, &prelude->by_name, name, Indexes);
        PUSH(arena, entries, (uint32_t)prelude->entries.count);
    }
    PUSH(arena, &prelude->entries, entry);
}

static void note_namespaces(Arena *arena, Prelude *prelude, Str line) {
    for (size_t at; (at = str_find(line, str("namespace "))) != NOT_FOUND;) {
        line = str_from(line, at + strlen("namespace "));
        size_t length = 0;
        while (length < line.length && is_word_byte(line.data[length]))
            length++;
        map_add(arena, &prelude->namespaces, str_slice(line, 0, length));
    }
}

static void read_file(Arena *arena, const Tables *tables, Prelude *prelude, Str rest) {
    const Library *library = NULL;
    while (rest.length) {
        Str line = str_cut_line(&rest);
        if (line.data[0] != '@') {
            note_namespaces(arena, prelude, line);
            continue;
        }
        Str keyword = str_cut_word(&line);
        size_t end = str_starts(rest, str("@")) ? 0 : str_find(rest, str("\n@"));
        if (str_is(keyword, "@library"))
            library = tables_library(tables, str_cut_word(&line));
        else if (str_is(keyword, "@"))
            add_entry(arena, prelude, line,
                      (Entry){end == NOT_FOUND ? rest : str_slice(rest, 0, end), library});
        for (Str name; str_is(keyword, "@headers") && (name = str_cut_word(&line)).length;)
            map_add(arena, &prelude->headers, name);
    }
}

const Prelude *prelude_load(Arena *arena, const Tables *tables) {
    Prelude *prelude = NEW(arena, Prelude);
    for (const EmbeddedFile *file = embedded_prelude; file->name; file++)
        read_file(arena, tables, prelude, (Str){file->data, file->length});
    FOR_EACH (const NameRow *const, handle, &tables->handles)
        if (!prelude_entries(prelude, (*handle)->cuda))
            add_entry(
                arena, prelude, (*handle)->cuda,
                (Entry){.text = str_format(arena, "CHIPIFY_HANDLE(%.*s, \"address\", unsigned long long)",
                                           STR_ARG((*handle)->cuda))});
    return prelude;
}

bool prelude_has_header(const Prelude *prelude, Str name) {
    return map_get(&prelude->headers, name) != NULL;
}

const Indexes *prelude_entries(const Prelude *prelude, Str word) {
    return map_get(&prelude->by_name, word);
}

bool prelude_has_namespace(const Prelude *prelude, Str word) {
    return word.length && map_get(&prelude->namespaces, word);
}

bool prelude_is_standard(const Prelude *prelude, uint32_t entry) {
    return !prelude->entries.items[entry].library;
}

bool prelude_sketches(const Prelude *prelude, Str word) {
    const Indexes *entries = prelude_entries(prelude, word);
    for (size_t i = 0; entries && i < entries->count; i++) {
        Str text = prelude->entries.items[entries->items[i]].text;
        if (str_find_byte(text, '{') != NOT_FOUND || str_find(text, str("CHIPIFY_")) != NOT_FOUND)
            return true;
    }
    return false;
}

/* An entry needs earlier ones only. */
static void choose_needed(const Prelude *prelude, size_t entry, bool *is_chosen) {
    Str text = prelude->entries.items[entry].text;
    for (size_t at = 0; at < text.length; at++) {
        size_t start = at;
        while (at < text.length && is_word_byte(text.data[at]))
            at++;
        const Indexes *needed = at > start ? prelude_entries(prelude, str_slice(text, start, at)) : NULL;
        for (size_t i = 0; needed && i < needed->count && needed->items[i] < entry; i++)
            is_chosen[needed->items[i]] = true;
        char closing = str_starts(str_from(text, at), str("//"))   ? '\n'
                       : str_starts(str_from(text, at), str("\"")) ? '"'
                                                                   : '\0';
        size_t rest = closing ? str_find_byte(str_from(text, at + 1), closing) : NOT_FOUND;
        at = !closing ? at : rest == NOT_FOUND ? text.length : at + 1 + rest;
    }
}

void prelude_write(const Prelude *prelude, const Indexes *wanted, Set libraries, Buffer *text) {
    bool *is_chosen = NEW_ARRAY(text->arena, bool, prelude->entries.count);
    FOR_EACH (const uint32_t, entry, prelude_entries(prelude, str("*")))
        is_chosen[*entry] = true;
    FOR_EACH (const uint32_t, entry, wanted) {
        const Library *library = prelude->entries.items[*entry].library;
        is_chosen[*entry] |= !library || set_has(libraries, library->id);
    }
    for (size_t entry = prelude->entries.count; entry > 0; entry--)
        if (is_chosen[entry - 1])
            choose_needed(prelude, entry - 1, is_chosen);
    for (size_t entry = 0; entry < prelude->entries.count; entry++) {
        if (is_chosen[entry]) {
            buffer_add(text, prelude->entries.items[entry].text);
            buffer_add_byte(text, '\n');
        }
    }
    buffer_put(text, "CHIPIFY_HOST_BEGIN\n");
}

#include "translate/texts.h"

#include "base/encoding.h"
#include "syntax/lexer.h"

void thread_end_file(Thread *thread) {
    arena_release(&thread->worker->scratch);
    cache_trim(&thread->cache);
}

static Diagnostic *fail(Thread *thread, Reading *reading, const char *code, Str message) {
    reading->has_failed = true;
    return log_add(reading_log(thread, reading), LEVEL_ERROR, code, reading->entry->path, "%s", message.data);
}

bool reading_bytes(Thread *thread, Reading *reading, Arena *arena, Str *bytes) {
    int error = entry_read(arena, reading->entry, bytes);
    if (error)
        log_read_error(reading_log(thread, reading), reading->entry, error);
    reading->has_failed |= error != 0;
    return !error;
}

bool reading_decode(Thread *thread, Reading *reading, Arena *arena, Str bytes, Str *text) {
    const char *instead = encoding_decode(arena, bytes, text);
    reading->encoding = encoding_by_mark(bytes);
    if (instead)
        fail(thread, reading, "encoding", str_format(arena, "this is %s, so it is not translated", instead))
            ->advice = "Save it as UTF-8, or leave it out with --exclude.";
    return !instead;
}

/* The facts hold for the text that they came from, and for no other. */
static bool is_as_screened(const File *file, Str text) {
    return !file->screened || hash_equal(hash_of(text), file->hash);
}

bool reading_text(Thread *thread, Reading *reading, Arena *arena, Str *text) {
    Str bytes;
    if (!reading_bytes(thread, reading, arena, &bytes) ||
        !reading_decode(thread, reading, arena, bytes, text))
        return false;
    if (!is_as_screened(reading->file, *text))
        fail(thread, reading, "io", str("it was changed while chipify was reading it"))->advice =
            "Run chipify again.";
    return !reading->has_failed;
}

bool readings_load(Thread *thread, const Readings *readings, const Strs *texts) {
    if (readings->count == 0 || clang_load(thread->clang, &thread->worker->batch, texts->items, texts->count))
        return true;
    FOR_EACH (Reading *const, reading, readings)
        fail(thread, *reading, "libclang", str("libclang failed to read this file"));
    return false;
}

const Source *reading_lex(Thread *thread, Reading *reading, Arena *arena, Str text, size_t index) {
    Arena *scratch = &thread->worker->scratch;
    const Source *source =
        lex_loaded(thread->clang, thread->translator->project.tables, arena, scratch, text, index);
    if (source->is_too_deep)
        fail(thread, reading, "too-large",
             str_format(scratch, "brackets and #if may nest at most %d deep", MAX_NESTING))
            ->advice = "Look for a bracket that is never closed, or leave the file out with --exclude.";
    return source;
}

typedef struct {
    /* Without data if it cannot be read. */
    Str text;
    const Source *source;
} Loaded;

/* Another thread may be at work on that file, so this only reads what the first pass left of it. */
const Source *thread_load(void *context, const File *file, Str word) {
    Thread *thread = context;
    Arena *arena = &thread->cache.arena;
    const Reading *reading = thread->translator->readings.items[file->id];
    if (!file->screened || !file->is_source)
        return NULL;
    if (reading->source)
        return text_has_word(reading->source->text, word) ? reading->source : NULL;
    void **slot = map_slot(arena, &thread->cache.loaded, str(file->location));
    Loaded *loaded = *slot;
    Str bytes;
    if (!loaded) {
        *slot = loaded = NEW(arena, Loaded);
        if (entry_read(arena, reading->entry, &bytes) != 0 || encoding_decode(arena, bytes, &loaded->text) ||
            !is_as_screened(file, loaded->text))
            loaded->text = (Str){0};
    }
    if (!loaded->text.data || !text_has_word(loaded->text, word))
        return NULL;
    if (!loaded->source)
        loaded->source =
            lex_text(thread->clang, thread->translator->project.tables, arena, arena, loaded->text);
    return loaded->source;
}

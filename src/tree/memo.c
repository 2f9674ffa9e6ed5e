/* body: Head, each probed path, each diagnostic with its texts */
#include "tree/memo.h"

#include "base/file.h"
#include "base/path.h"
#include "tree/cache_file.h"

static const char NAME[] = "memo";

typedef struct {
    Hash settings;
    Hash key;
    int64_t stored;
    size_t probe_count;
    Totals totals;
} Head;

static void put_string(Buffer *out, const char *text) {
    put_text(out, str(text ? text : ""));
}

static bool take_string(Str *rest, const char **string) {
    Str text = {0};
    bool is_sound = take_text(rest, &text);
    *string = text.data;
    return is_sound;
}

Memo memo_open(Arena *scratch, int64_t started, const Strs *settings, const Entries *entries) {
    Buffer bytes = {.arena = scratch};
    FOR_EACH (const Str, setting, settings)
        put_text(&bytes, *setting);
    Memo memo = {hash_of(buffer_text(&bytes)), .started = started};
    FOR_EACH (const Entry, entry, entries) {
        buffer_add(&bytes, BYTES_OF(entry->kind));
        put_string(&bytes, entry->path);
        put_string(&bytes, entry->location);
        put_string(&bytes, entry->link_text);
        put_string(&bytes, entry->link_output);
        put_string(&bytes, entry->link_location);
        if (entry->kind == ENTRY_FILE)
            buffer_add(&bytes, BYTES_OF(entry->stamp));
        memo.is_unsafe |= entry->held || entry->kind == ENTRY_UNREADABLE ||
                          (entry->kind == ENTRY_FILE && stamp_is_too_new(&entry->stamp, started));
    }
    memo.inputs = hash_of(buffer_text(&bytes));
    return memo;
}

typedef struct {
    const Memo *memo;
    const State *state;
    const Strings *probes;
    const Manifest *manifest;
    Str manifest_text;
    /* When the old memo was written; 0 for a new one. */
    int64_t stored;
} KeyParts;

/* The last outputs were written in the same tick as the memo, so their times prove nothing. */
static Stamp output_stamp(Arena *arena, const KeyParts *parts, const Record *record, char *block) {
    const char *path = path_join(arena, parts->state->root, record->path);
    Stamp stamp = stamp_of_path(path, false);
    Digest digest;
    if (record->digest.holds == HOLDS_FOLDER)
        return (Stamp){.inode = stamp.inode, .mode = stamp.mode};
    bool is_doubtful = parts->stored && record->digest.holds == HOLDS_FILE && S_ISREG(stamp.mode) &&
                       stamp_is_too_new(&stamp, parts->stored);
    return !is_doubtful ||
                   (digest_file(path, -1, block, &digest) == 0 && digest_equal(&digest, &record->digest))
               ? stamp
               : (Stamp){0};
}

/* False if a probed file is too new to go by. */
static bool make_key(Arena *arena, const KeyParts *parts, Hash *key) {
    Buffer bytes = {.arena = arena};
    char *block = arena_grow(arena, NULL, 0, COPY_BLOCK_SIZE);
    buffer_add(&bytes, BYTES_OF(parts->memo->inputs));
    put_text(&bytes, parts->manifest_text);
    FOR_EACH (const char *const, path, parts->probes) {
        Stamp stamp = stamp_of_path(*path, true);
        if (stamp_is_too_new(&stamp, parts->memo->started))
            return false;
        buffer_add(&bytes, BYTES_OF(stamp));
    }
    FOR_EACH (const char *const, path, &parts->manifest->paths) {
        Stamp stamp = output_stamp(arena, parts, manifest_find(parts->manifest, *path), block);
        buffer_add(&bytes, BYTES_OF(stamp));
    }
    *key = hash_of(buffer_text(&bytes));
    return true;
}

static bool take_diagnostic(Str *rest, Diagnostic *diagnostic) {
    return take_bytes(rest, diagnostic, sizeof *diagnostic) && take_string(rest, &diagnostic->code) &&
           take_string(rest, &diagnostic->path) && take_string(rest, &diagnostic->message) &&
           take_string(rest, &diagnostic->advice) && take_string(rest, &diagnostic->cause) &&
           take_text(rest, &diagnostic->excerpt);
}

static void put_diagnostic(Buffer *out, const Diagnostic *diagnostic) {
    buffer_add(out, BYTES_OF(*diagnostic));
    put_string(out, diagnostic->code);
    put_string(out, diagnostic->path);
    put_string(out, diagnostic->message);
    put_string(out, diagnostic->advice);
    put_string(out, diagnostic->cause);
    put_text(out, diagnostic->excerpt);
}

bool memo_recall(Memo *memo, const State *state, Arena *arena, Conclusion *conclusion) {
    Str rest;
    Head head;
    if (!cache_file_read(state->root, arena, NAME, &rest) || !take_bytes(&rest, &head, sizeof head))
        return false;
    memo->is_outdated = hash_equal(head.settings, memo->settings);
    /* After a wait for the lock, the stamps from the walk may be out of date. */
    if (memo->is_unsafe || state->has_waited || state->journal_text.length)
        return false;
    Strings probes = {0};
    for (const char *path; probes.count < head.probe_count && take_string(&rest, &path);)
        PUSH(arena, &probes, path);
    Hash key;
    if (!make_key(arena, &(KeyParts){memo, state, &probes, &state->known, state->manifest_text, head.stored},
                  &key) ||
        !hash_equal(key, head.key))
        return false;
    *conclusion = (Conclusion){.totals = head.totals};
    for (Diagnostic diagnostic; take_diagnostic(&rest, &diagnostic);)
        PUSH(arena, &conclusion->diagnostics, diagnostic);
    return true;
}

void memo_store(const Memo *memo, const State *state, Arena *scratch, const Strings *probes,
                const Conclusion *conclusion) {
    Manifest manifest = {0};
    KeyParts parts = {memo, state, probes, .manifest = &manifest};
    if (memo->is_unsafe || diagnostics_count(&conclusion->diagnostics, LEVEL_ERROR) ||
        file_read_regular(scratch, path_join(scratch, state->root, MANIFEST_PATH), SIZE_MAX,
                          &parts.manifest_text) != 0)
        return;
    manifest_parse(scratch, &manifest, parts.manifest_text);
    Head head = {memo->settings, .stored = stamp_now(), .probe_count = probes->count,
                 .totals = conclusion->totals};
    if (!make_key(scratch, &parts, &head.key))
        return;
    Buffer body = {.arena = scratch};
    buffer_add(&body, BYTES_OF(head));
    FOR_EACH (const char *const, path, probes)
        put_string(&body, *path);
    FOR_EACH (const Diagnostic, diagnostic, &conclusion->diagnostics)
        if (!diagnostic_is_passing(diagnostic))
            put_diagnostic(&body, diagnostic);
    cache_file_write(state, scratch, NAME, buffer_text(&body));
}

#include "tree/manifest.h"

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/path.h"

const Record *manifest_find(const Manifest *manifest, const char *path) {
    return map_get(&manifest->by_path, str(path));
}

static const Record *find_digest(const Manifest *manifest, const char *path, Digest digest) {
    const Record *record = manifest_find(manifest, path);
    while (record && !digest_equal(&record->digest, &digest))
        record = record->other;
    return record;
}

bool manifest_vouches(const Manifest *manifest, const char *path, const Digest *digest) {
    return find_digest(manifest, path, *digest) != NULL;
}

const Record *manifest_find_text(const Manifest *manifest, Arena *scratch, const char *path, Str bytes) {
    const Record *record = find_digest(manifest, path, digest_of(HOLDS_FILE, bytes));
    if (record || !manifest_find(manifest, path) || str_find_byte(bytes, '\0') != NOT_FOUND)
        return record;
    Str converted = str_replace(scratch, bytes, str("\r\n"), str("\n"));
    if (converted.length == bytes.length)
        converted = str_replace(scratch, bytes, str("\n"), str("\r\n"));
    return find_digest(manifest, path, digest_of(HOLDS_FILE, converted));
}

void manifest_add(Arena *arena, Manifest *manifest, const char *path, const Digest *digest) {
    if (manifest_vouches(manifest, path, digest))
        return;
    Record *record = NEW(arena, Record);
    *record = (Record){path, *digest, manifest_find(manifest, path)};
    if (!record->other)
        PUSH(arena, &manifest->paths, path);
    map_put(arena, &manifest->by_path, str(path), record);
}

/* line: (f | l | d) ' ' hash ' ' path */
static bool parse_line(Arena *arena, Manifest *manifest, Str line) {
    Str holds = str_cut(&line, ' ');
    Str hash = str_cut(&line, ' ');
    Str path;
    Digest digest;
    if (!str_in(holds, "f l d") || !digest_parse((Holds)holds.data[0], hash, &digest) ||
        !path_unquote(arena, line, &path) || !path_is_confined(path) || path_within(path.data, STATE_FOLDER))
        return false;
    manifest_add(arena, manifest, path.data, &digest);
    return true;
}

ManifestState manifest_parse(Arena *arena, Manifest *manifest, Str text) {
    const Str header = str_trim(str(MANIFEST_HEADER));
    const Str name = str("chipify-manifest ");
    bool has_header = false;
    bool is_sound = true;
    text = str_from(text, encoding_mark_length(text));
    while (text.length) {
        Str line = str_cut(&text, '\n');
        line.length -= str_ends(line, str("\r"));
        uint64_t version = 0;
        if (str_equal(line, header))
            has_header = true;
        else if (str_starts(line, name) && str_to_number(str_from(line, name.length), &version) &&
                 version > 1)
            return MANIFEST_TOO_NEW;
        else if (line.length)
            is_sound &= parse_line(arena, manifest, line);
    }
    return has_header && is_sound ? MANIFEST_SOUND : MANIFEST_DAMAGED;
}

Str manifest_line(Arena *arena, const Record *record) {
    return str_format(arena, "%c %s %s\n", (char)record->digest.holds, record->digest.hash,
                      path_quote(arena, str(record->path)).data);
}

static int compare_records(const void *left_record, const void *right_record) {
    const Record *left = left_record;
    const Record *right = right_record;
    int order = strcmp(left->path, right->path);
    return order ? order : strcmp(left->digest.hash, right->digest.hash);
}

Str manifest_format(Arena *arena, Records *records) {
    Buffer text = {.arena = arena};
    SORT(records, compare_records);
    buffer_put(&text, MANIFEST_HEADER);
    FOR_EACH (const Record, record, records)
        buffer_add(&text, manifest_line(arena, record));
    return buffer_text(&text);
}

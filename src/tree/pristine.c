/* file:   FILE_HEADER entry...
 * entry:  kind ' ' key ' ' hash ' ' length ' ' split newline, then `length` bytes
 *
 * The key is a hash of the output's path and digest, and `hash` one of the kind, the split and the bytes. The
 * bytes are the plain text up to `split`, and for KIND_FIXED the fixed text after it. A seal has no bytes;
 * its `split` is the tidy size. */
#include "tree/pristine.h"

#include "base/buffer.h"
#include "base/file.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define FILE_NAME "chipify-pristine "
#define FILE_HEADER FILE_NAME "1\n"

enum { NUMBER_DIGITS = 12, HEAD_SIZE = 2 + 2 * (HASH_DIGITS + 1) + 2 * (NUMBER_DIGITS + 1) };
enum { KIND_PLAIN = 'p', KIND_FIXED = 'f', KIND_SEAL = 's', TOLERATED_WASTE = 1 << 20 };

typedef struct {
    char kind;
    Digest key;
    Digest content;
    uint64_t length;
    uint64_t split;
    size_t offset;
} Head;

static Digest key_of(Arena *arena, const Record *record) {
    return digest_of(HOLDS_FILE, str_format(arena, "%s%s", record->digest.hash, record->path));
}

static Digest checksum_of(Arena *arena, const Head *head, Str body) {
    return digest_of(HOLDS_FILE, str_format(arena, "%c %zu %s", head->kind, (size_t)head->split,
                                            digest_of(HOLDS_FILE, body).hash));
}

static bool read_head(const Pristine *store, size_t offset, Head *head) {
    char bytes[HEAD_SIZE];
    if (offset + HEAD_SIZE > store->size ||
        pread(store->descriptor, bytes, HEAD_SIZE, (off_t)offset) != HEAD_SIZE)
        return false;
    Str line = {bytes, HEAD_SIZE - 1};
    *head = (Head){.kind = bytes[0], .offset = offset + HEAD_SIZE};
    return str_in(str_cut(&line, ' '), "p f s") &&
           digest_parse(HOLDS_FILE, str_cut(&line, ' '), &head->key) &&
           digest_parse(HOLDS_FILE, str_cut(&line, ' '), &head->content) &&
           str_to_number(str_cut(&line, ' '), &head->length) && str_to_number(line, &head->split) &&
           head->length <= store->size - head->offset &&
           (head->kind == KIND_SEAL || head->split <= head->length);
}

static bool read_body(const Pristine *store, Arena *arena, const Head *head, Str *body) {
    char *bytes = arena_grow(arena, NULL, 0, head->length + 1);
    *body = (Str){bytes, head->length};
    if (pread(store->descriptor, bytes, head->length, (off_t)head->offset) != (ssize_t)head->length)
        return false;
    Digest found = checksum_of(arena, head, *body);
    return digest_equal(&found, &head->content);
}

static bool write_entry(int descriptor, const Head *head, Str body) {
    char line[2 * HEAD_SIZE];
    (void)snprintf(line, sizeof line, "%c %s %s %0*zu %0*zu\n", head->kind, head->key.hash,
                   head->content.hash, NUMBER_DIGITS, body.length, NUMBER_DIGITS, (size_t)head->split);
    struct iovec parts[] = {{line, HEAD_SIZE}, {(void *)body.data, body.length}};
    return writev(descriptor, parts, COUNT_OF(parts)) == (ssize_t)(HEAD_SIZE + body.length);
}

static void append(Pristine *store, const Head *head, Str body) {
    pthread_mutex_lock(&store->mutex);
    store->has_failed = store->has_failed || !write_entry(store->descriptor, head, body);
    store->size += store->has_failed ? 0 : HEAD_SIZE + body.length;
    store->has_grown = true;
    pthread_mutex_unlock(&store->mutex);
}

/* What follows the last sound entry was cut short by a kill, and would hide every later one. */
void pristine_index(Pristine *store, Arena *arena) {
    if (!store->is_open)
        return;
    size_t offset = strlen(FILE_HEADER);
    for (Head head; read_head(store, offset, &head); offset = head.offset + head.length) {
        Head *kept = NEW(arena, Head);
        *kept = head;
        if (head.kind == KIND_SEAL)
            store->tidy_size = head.split;
        else
            map_put(arena, &store->index, str(kept->key.hash), kept);
    }
    if (offset < store->size)
        store->has_failed |= ftruncate(store->descriptor, (off_t)offset) != 0;
    store->size = offset;
}

static int create(const char *path) {
    unlink(path);
    int descriptor = open(path, O_RDWR | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0 || file_write_all(descriptor, str(FILE_HEADER)) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

/* The file's version, or 0 if it is not one of these. */
static uint64_t open_existing(Pristine *store) {
    char bytes[32];
    struct stat status;
    store->descriptor = open(store->path, O_RDWR | O_APPEND | O_NOFOLLOW | O_CLOEXEC);
    if (store->descriptor < 0)
        return 0;
    ssize_t length =
        fstat(store->descriptor, &status) == 0 ? pread(store->descriptor, bytes, sizeof bytes, 0) : -1;
    Str start = {bytes, length > 0 ? (size_t)length : 0};
    uint64_t version = 0;
    if (str_starts(start, str(FILE_HEADER))) {
        store->size = (size_t)status.st_size;
        return 1;
    }
    close(store->descriptor);
    Str line = str_cut(&start, '\n');
    bool is_named =
        str_starts(line, str(FILE_NAME)) && str_to_number(str_from(line, strlen(FILE_NAME)), &version);
    return is_named && version > 1 ? version : 0;
}

bool pristine_open(Pristine *store, const char *path, Log log) {
    *store = (Pristine){.path = path, .size = strlen(FILE_HEADER)};
    uint64_t version = open_existing(store);
    if (version > 1) {
        log_add(log, LEVEL_ERROR, "manifest", path, "a newer chipify wrote this file")->advice =
            "Upgrade chipify, or remove the file.";
        return false;
    }
    if (version == 0 && (store->descriptor = create(path)) < 0)
        return true;
    store->is_open = true;
    pthread_mutex_init(&store->mutex, NULL);
    return true;
}

void pristine_close(Pristine *store) {
    if (!store->is_open)
        return;
    close(store->descriptor);
    pthread_mutex_destroy(&store->mutex);
    store->is_open = false;
}

bool pristine_find(const Pristine *store, Arena *arena, const Record *record, Original *original) {
    Digest key = key_of(arena, record);
    const Head *head = map_get(&store->index, str(key.hash));
    Str body;
    if (!head || !read_body(store, arena, head, &body))
        return false;
    original->plain = str_slice(body, 0, head->split);
    original->fixed = head->kind == KIND_FIXED ? str_from(body, head->split) : original->plain;
    return true;
}

bool pristine_has_fix(const Pristine *store, Arena *arena, const Record *record) {
    Digest key = key_of(arena, record);
    const Head *head = map_get(&store->index, str(key.hash));
    Original original;
    return head && head->kind == KIND_FIXED && pristine_find(store, arena, record, &original) &&
           !str_equal(original.plain, original.fixed);
}

void pristine_keep(Pristine *store, Arena *scratch, const Record *record, Original original) {
    if (!store->is_open)
        return;
    Head head = {KIND_PLAIN, key_of(scratch, record), .split = original.plain.length};
    Str body = original.plain;
    if (original.fixed.data != body.data || original.fixed.length != body.length) {
        Buffer both = {.arena = scratch};
        buffer_add(&both, original.plain);
        buffer_add(&both, original.fixed);
        body = buffer_text(&both);
        head.kind = KIND_FIXED;
    }
    head.content = checksum_of(scratch, &head, body);
    const Head *old = map_get(&store->index, str(head.key.hash));
    if (!old || old->kind != head.kind || old->split != head.split ||
        !digest_equal(&old->content, &head.content))
        append(store, &head, body);
}

/* Copies the entries that the manifest still needs into a new file. */
static void tidy(Pristine *store, Arena *arena, const Records *records) {
    pristine_index(store, arena);
    const char *path = str_format(arena, "%s-new", store->path).data;
    int descriptor = create(path);
    if (descriptor < 0)
        return;
    Arena bytes = {.guard = arena->guard};
    size_t size = strlen(FILE_HEADER);
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < records->count; i++, arena_release(&bytes)) {
        Digest key = key_of(&bytes, &records->items[i]);
        const Head *head = map_get(&store->index, str(key.hash));
        Str body;
        if (!head || !read_body(store, &bytes, head, &body))
            continue;
        is_sound = write_entry(descriptor, head, body);
        size += HEAD_SIZE + body.length;
    }
    if (!is_sound || rename(path, store->path) != 0) {
        close(descriptor);
        unlink(path);
        return;
    }
    close(store->descriptor);
    store->descriptor = descriptor;
    store->tidy_size = store->size = size;
}

void pristine_seal(Pristine *store, Arena *arena, const Records *records) {
    if (!store->is_open || store->has_failed || !store->has_grown)
        return;
    Head seal = {KIND_SEAL, digest_of(HOLDS_FILE, str("")), .content = digest_of(HOLDS_FILE, str(""))};
    if (store->tidy_size == 0)
        store->tidy_size = store->size;
    if (store->size > 2 * store->tidy_size + TOLERATED_WASTE)
        tidy(store, arena, records);
    store->index = (Map){0};
    seal.split = store->tidy_size;
    append(store, &seal, str(""));
}

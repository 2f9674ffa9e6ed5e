/* file: the hash of the program, that of the body, the body */
#include "tree/cache_file.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "syntax/clang.h"
#include "tree/stamp.h"

typedef struct {
    Hash program;
    Hash body;
} Head;

/* False if the program cannot be told from another. */
static bool identify_program(Arena *arena, Hash *hash) {
    Stamp program = stamp_of_path("/proc/self/exe", true);
    Buffer bytes = {.arena = arena};
    buffer_add(&bytes, BYTES_OF(program));
    buffer_add(&bytes, clang_version(arena));
    *hash = hash_of(buffer_text(&bytes));
    return program.inode != 0;
}

bool cache_file_read(const char *folder, Arena *arena, const char *name, Str *body) {
    const char *path = path_join(arena, folder, path_join(arena, LOCAL_FOLDER, name));
    Hash program;
    Head head;
    return identify_program(arena, &program) && file_read_regular(arena, path, SIZE_MAX, body) == 0 &&
           take_bytes(body, &head, sizeof head) && hash_equal(head.program, program) &&
           hash_equal(head.body, hash_of(*body));
}

void cache_file_write(const State *state, Arena *scratch, const char *name, Str body) {
    Head head = {.body = hash_of(body)};
    if (!identify_program(scratch, &head.program))
        return;
    Buffer file = {.arena = scratch};
    buffer_add(&file, BYTES_OF(head));
    buffer_add(&file, body);
    state_replace_file(state, scratch, path_join(scratch, LOCAL_FOLDER, name), buffer_text(&file));
}

void put_text(Buffer *body, Str text) {
    buffer_add(body, BYTES_OF(text.length));
    buffer_add(body, text);
    buffer_add_byte(body, '\0');
}

bool take_bytes(Str *rest, void *value, size_t size) {
    if (rest->length < size)
        return false;
    memcpy(value, rest->data, size);
    *rest = str_from(*rest, size);
    return true;
}

bool take_text(Str *rest, Str *text) {
    if (!take_bytes(rest, &text->length, sizeof text->length) || text->length >= rest->length ||
        rest->data[text->length])
        return false;
    text->data = rest->data;
    *rest = str_from(*rest, text->length + 1);
    return true;
}

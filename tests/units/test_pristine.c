#include "unit.h"

#include "base/file.h"
#include "base/path.h"
#include "tree/pristine.h"

#include <unistd.h>

static bool find_in(Arena *arena, const char *path, const Record *record, Original *found) {
    Diagnostics faults = {0};
    Pristine store;
    pristine_open(&store, path, (Log){arena, &faults});
    pristine_index(&store, arena);
    bool is_found = pristine_find(&store, arena, record, found);
    pristine_close(&store);
    return is_found;
}

static void no_damaged_byte_gives_a_wrong_original(void **state) {
    char folder[] = "/tmp/chipify-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    const char *path = path_join(*state, folder, "pristine");
    const Record record = {"x", digest_of(HOLDS_FILE, str("fixed")), NULL};
    Diagnostics faults = {0};
    Pristine store;
    assert_true(pristine_open(&store, path, (Log){*state, &faults}));
    pristine_keep(&store, *state, &record, (Original){str("plain"), str("fixed")});
    pristine_close(&store);
    Str sound;
    Original found;
    assert_int_equal(file_read(*state, path, SIZE_MAX, &sound), 0);
    assert_true(find_in(*state, path, &record, &found));
    for (size_t at = 0; at < sound.length; at++) {
        for (const char *byte = "p2"; *byte; byte++) {
            Str damaged = str_format(*state, "%.*s%c%s", (int)at, sound.data, *byte, sound.data + at + 1);
            assert_int_equal(file_replace(*state, path, damaged), 0);
            if (find_in(*state, path, &record, &found)) {
                assert_text(*state, found.plain, "plain");
                assert_text(*state, found.fixed, "fixed");
            }
        }
    }
    unlink(path);
    rmdir(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {WITH_ARENA(no_damaged_byte_gives_a_wrong_original)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

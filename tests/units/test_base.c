#include "unit.h"

#include "base/encoding.h"
#include "base/lines.h"
#include "base/path.h"

static void paths_are_normalized_as_text(void **state) {
    assert_string_equal(path_normalize(*state, str("a//b/./c/../d/")), "a/b/d");
    assert_string_equal(path_normalize(*state, str("../a/../../b")), "../../b");
    assert_string_equal(path_normalize(*state, str("./")), "");
    assert_string_equal(path_relative(*state, "a/bc", "a/b/x.h"), "../b/x.h");
    assert_string_equal(path_relative(*state, "", "a/x.h"), "a/x.h");
}

static void a_folder_holds_no_neighbour_with_a_longer_name(void **state) {
    (void)state;
    assert_string_equal(path_within("/src/a.cu", "/src"), "a.cu");
    assert_null(path_within("/src2/a.cu", "/src"));
    assert_true(path_is_confined(str("a/..b")));
    assert_false(path_is_confined(str("a/../../b")));
    assert_false(path_is_confined(str("/etc")));
}

static void any_name_survives_quoting(void **state) {
    for (int byte = 1; byte < 256; byte++) {
        Str name = str_format(*state, "%ca%c", byte, byte);
        Str quoted = path_quote(*state, name);
        Str unquoted;
        assert_int_equal(str_find_byte(quoted, '\n'), NOT_FOUND);
        assert_true(path_unquote(*state, quoted, &unquoted));
        assert_text(*state, unquoted, name.data);
    }
}

static void utf16_becomes_utf8_unless_it_is_damaged(void **state) {
    const Str smile = {"\xff\xfe"
                       "a\0\x3d\xd8\x00\xde",
                       8};
    Str text;
    assert_string_equal(encoding_by_mark(smile), "UTF-16");
    assert_null(encoding_decode(*state, smile, &text));
    assert_text(*state, text, "a\xf0\x9f\x98\x80");
    assert_string_equal(encoding_decode(*state, str_slice(smile, 0, 6), &text), "damaged UTF-16");
    assert_null(encoding_decode(*state, (Str){"\0\0\xfe\xff\0\0\0x", 8}, &text));
    assert_text(*state, text, "x");
    assert_null(encoding_decode(*state, str("caf\xe9"), &text));
    assert_text(*state, text, "caf\xe9");
    assert_null(encoding_decode(*state, (Str){"x;\n\0", 4}, &text));
    assert_non_null(encoding_decode(*state, (Str){";\0\n\0", 4}, &text));
}

static void lines_end_in_lf(void **state) {
    Lines lines = lines_index(*state, str("a\r\n\nlast"));
    assert_int_equal(lines_count(&lines), 3);
    assert_int_equal(lines_find(&lines, 2), 0);
    assert_int_equal(lines_find(&lines, 4), 2);
    assert_text(*state, lines_text(&lines, 0), "a\r\n");
    assert_text(*state, line_ending_near(lines.text, 0), "\r\n");
}

static void take_too_much(void *arena) {
    arena_alloc(arena, SIZE_MAX / 2, 4);
}

static void running_out_of_memory_returns_to_the_guard(void **state) {
    Memory *memory = *state;
    assert_false(call_guarded(&memory->guard, take_too_much, &memory->arena));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_ARENA(paths_are_normalized_as_text),
        WITH_ARENA(a_folder_holds_no_neighbour_with_a_longer_name),
        WITH_ARENA(any_name_survives_quoting),
        WITH_ARENA(utf16_becomes_utf8_unless_it_is_damaged),
        WITH_ARENA(lines_end_in_lf),
        WITH_ARENA(running_out_of_memory_returns_to_the_guard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

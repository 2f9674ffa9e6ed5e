#include "unit.h"

#include "chipify.h"

static void diagnostics_can_be_read_without_streams(void **state) {
    (void)state;
    ChipifyRun *run = chipify_new();
    chipify_add_source(run, FIXTURES "/ptx/src/manual.cu");
    assert_int_equal(chipify_set_option(run, "Werror", NULL), CHIPIFY_DONE);
    assert_int_equal(chipify_run(run), CHIPIFY_FINDINGS);
    unsigned line = 0;
    unsigned column = 0;
    assert_int_equal(chipify_diagnostic_count(run), 1);
    assert_int_equal(chipify_diagnostic_level(run, 0), CHIPIFY_WARNING);
    assert_string_equal(chipify_diagnostic_code(run, 0), "inline-ptx");
    assert_string_equal(chipify_diagnostic_place(run, 0, &line, &column), FIXTURES "/ptx/src/manual.cu");
    assert_int_equal(line, 3);
    assert_int_equal(column, 5);
    assert_null(chipify_diagnostic_message(run, 1));
    assert_int_equal(chipify_run(run), CHIPIFY_TROUBLE);
    chipify_free(run);
}

static void a_bad_option_fails_the_run(void **state) {
    (void)state;
    ChipifyRun *run = chipify_new();
    chipify_add_source(run, FIXTURES "/ptx/src/manual.cu");
    assert_int_equal(chipify_set_option(run, "warp", "64"), CHIPIFY_TROUBLE);
    assert_int_equal(chipify_run(run), CHIPIFY_TROUBLE);
    assert_string_equal(chipify_diagnostic_code(run, 0), "usage");
    chipify_free(run);
    chipify_free(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(diagnostics_can_be_read_without_streams),
        cmocka_unit_test(a_bad_option_fails_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

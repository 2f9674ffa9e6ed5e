/* What the unit tests share: cmocka, and an arena for each test. */
#ifndef CHIPIFY_TESTS_UNIT_H
#define CHIPIFY_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/str.h"

typedef struct {
    Arena arena;
    MemoryGuard guard;
} Memory;

static inline int open_arena(void **state) {
    Memory *memory = *state = test_calloc(1, sizeof *memory);
    memory->arena.guard = &memory->guard;
    return 0;
}

static inline int close_arena(void **state) {
    arena_release(*state);
    test_free(*state);
    return 0;
}

/* A test whose *state is an Arena. */
#define WITH_ARENA(test) cmocka_unit_test_setup_teardown(test, open_arena, close_arena)
#define assert_text(arena, text, expected) assert_string_equal(str_copy(arena, text).data, expected)

#endif

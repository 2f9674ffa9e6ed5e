#include "unit.h"

#include "base/buffer.h"
#include "syntax/declarations.h"
#include "syntax/evaluate.h"
#include "syntax/lexer.h"
#include "syntax/screen.h"

static const Tables *load_tables(Arena *arena) {
    Diagnostics faults = {0};
    const Tables *tables = tables_load(arena, (Log){arena, &faults});
    assert_int_equal(faults.count, 0);
    return tables;
}

static const Source *lex(Arena *arena, const Tables *tables, const Str *texts, size_t count) {
    Source *sources = NEW_ARRAY(arena, Source, count);
    Clang *clang = clang_new();
    assert_true(clang_load(clang, arena, texts, count));
    for (size_t i = 0; i < count; i++)
        sources[i] = *lex_loaded(clang, tables, arena, arena, texts[i], i);
    clang_delete(clang);
    return sources;
}

static const char *spelled(Arena *arena, const Source *source) {
    Buffer text = {.arena = arena};
    for (At at = 1; at < source->tokens.count; at++)
        buffer_format(&text, "%.*s|", STR_ARG(token_text(source, at)));
    return buffer_text(&text).data;
}

/* Each text leaves something open that could run into the next, or that libclang must not parse. */
static void tokens_are_the_same_in_a_batch_and_alone(void **state) {
    static const char *const cases[][2] = {
        {"a /* open", "a|"},
        {"b // spliced \\", "b|"},
        {"\xef\xbb\xbf"
         "c",
         "c|"},
        {"#include <d/*e.h>\nf */", "#|include|<d/*e.h>|f|*|/|"},
        {"#error don't\ng", "#|error|don|'t|g|"},
        {"h R\"x(never closed", "h|R\"x(never closed|"},
        {"\")1~\" i )x\"", "\")1~\"|i|)|x|\"|"},
        {"#pragma clang __debug crash\ni", "#|pragma|clang|__debug|crash|i|"},
        {"#include <l//m.h> n\n#include <o/*.h>\n#include <p's.h> \"*/\" q",
         "#|include|<l//m.h>|n|#|include|<o/*.h>|#|include|<p's.h>|\"*/\"|q|"},
        {"", ""},
        {"cuda\\\r\nFree 1'000 <::j", "cudaFree|1'000|<|::|j|"},
        {"#endif\nk", "#|endif|k|"},
    };
    const Tables *tables = load_tables(*state);
    Str texts[COUNT_OF(cases)];
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        texts[i] = str(cases[i][0]);
    const Source *batch = lex(*state, tables, texts, COUNT_OF(cases));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(spelled(*state, &batch[i]), cases[i][1]);
        assert_string_equal(spelled(*state, lex(*state, tables, &texts[i], 1)), cases[i][1]);
    }
}

static void the_screen_passes_over_plain_code(void **state) {
    const Tables *tables = load_tables(*state);
    assert_int_equal(screen(tables, *state, str("#include <stdio.h>\nint barracuda = 1 << 2;")).interest,
                     INTEREST_NONE);
    static const char *const wanted[] = {"cudaFree(p);",      "k<< <1, 1>> >();",
                                         "#include \"k.CU\"", "#  include <cublas_v2.h>",
                                         "cuda ## x",         "cuda\\\nFree"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_int_equal(screen(tables, *state, str(wanted[i])).interest, INTEREST_ALWAYS);
}

static Value only_one_is_known(void *source, At name, bool presence) {
    return token_is(source, name, "ONE")                  ? known_value(1)
           : presence && token_is(source, name, "ABSENT") ? known_value(0)
                                                          : UNKNOWN_VALUE;
}

static void conditions_have_three_values(void **state) {
    static const struct {
        const char *text;
        Value value;
    } cases[] = {
        {"#if 2 + 3 * 4 - (0x10 >> ONE)", {true, 6}},
        {"#if OTHER || ONE", {true, 1}},
        {"#if OTHER && defined ABSENT", {true, 0}},
        {"#if OTHER && ONE", {false, 0}},
        {"#ifndef ABSENT", {true, 1}},
        {"#if ONE ? 7 : OTHER", {true, 7}},
        {"#if 1 / 0", {false, 0}},
        {"#if (1", {false, 0}},
    };
    const Tables *tables = load_tables(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Source *source = lex(*state, tables, &(Str){cases[i].text, strlen(cases[i].text)}, 1);
        Value value =
            evaluate_condition(source, &source->directives.items[1], only_one_is_known, (void *)source);
        assert_int_equal(value.known, cases[i].value.known);
        assert_int_equal(value.known ? value.number : 0, cases[i].value.number);
    }
}

static void declarations_are_told_from_uses(void **state) {
    Str text = str(
        "#define yes1(yes2) no1\n"
        "namespace yes3 { enum { yes4 = no2 }; typedef int (*yes5)(int); }\n"
        "template <class yes6> no3<no4> *yes7(no5 &yes8) { int yes9 = no6 * no7, yes10; return no8(no9); }");
    const Source *source = lex(*state, load_tables(*state), &text, 1);
    size_t declared = 0;
    for (At at = 1; at < source->tokens.count; at++) {
        Declaration declaration;
        bool declares = is_word(source, at) && declaration_at(source, at, &declaration);
        if (declares != str_starts(token_text(source, at), str("yes")))
            fail_msg("%.*s", STR_ARG(token_text(source, at)));
        declared += declares;
    }
    assert_int_equal(declared, 10);
}

static void a_blank_follows_the_last_token(void **state) {
    Arena *arena = *state;
    Str text = str("#define LAST");
    const Source *source = lex(arena, load_tables(arena), &text, 1);
    assert_true(source->tokens.capacity > source->tokens.count);
    assert_int_equal(token_text(source, (At)source->tokens.count).length, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_ARENA(tokens_are_the_same_in_a_batch_and_alone), WITH_ARENA(a_blank_follows_the_last_token),
        WITH_ARENA(the_screen_passes_over_plain_code),        WITH_ARENA(conditions_have_three_values),
        WITH_ARENA(declarations_are_told_from_uses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

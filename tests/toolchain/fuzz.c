/* Feeds the toolchain's parsers with seeded mutations of sound input. It is worth most under the sanitizers.
 */
#include "base/buffer.h"
#include "toolchain/database.h"
#include "toolchain/flags.h"
#include "toolchain/gpus.h"
#include "toolchain/libraries.h"
#include "toolchain/messages.h"

#include <stdio.h>

enum { ROUNDS = 10000 };

static const char MESSAGES[] = "In file included from /a.hip:1:\n/b.h:2:3: fatal error: x\n"
                               "/a.hip:4:5: note: in y\nlld: error: z\nerror: w";
static const char COMMAND[] = "nvcc -DA=1,B -D 'f(1\\,2)' -I\"a b\" -isystem=c -Xcompiler=-O2,-pthread "
                              "-x cu -std c++17 -rdc=true -o \\\n x";
static const char DATABASE[] = "[{\"directory\": \"/\", \"file\": \"a\", \"command\": \"a 'b'\"}, "
                               "{\"directory\": \"\", \"file\": \"\", \"arguments\": [\"c\"]}]";
static const char DEFINITIONS[] = "#define A 6\n# define B 4 // c\ngfx_target_version 90010\n";
static const char *const SEEDS[] = {MESSAGES, COMMAND, DATABASE, DEFINITIONS, "gfx90a:xnack-:sramecc+"};

typedef struct {
    MemoryGuard guard;
    Arena arena;
    uint64_t state;
    size_t faults;
    /* How much the parsers accepted, so that a fuzzer that reaches nothing fails. */
    size_t errors, flags, entries, versions, gpus;
} Fuzzer;

static size_t below(Fuzzer *fuzzer, size_t limit) {
    fuzzer->state = fuzzer->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(fuzzer->state >> 33) % limit;
}

static Str mutated(Fuzzer *fuzzer) {
    Str text = str(SEEDS[below(fuzzer, COUNT_OF(SEEDS))]);
    for (size_t changes = below(fuzzer, 5); changes > 0; changes--) {
        Buffer next = {.arena = &fuzzer->arena};
        size_t cut = below(fuzzer, text.length + 1);
        size_t from = below(fuzzer, text.length + 1);
        buffer_add(&next, str_slice(text, 0, cut));
        if (below(fuzzer, 2))
            buffer_add_byte(&next,
                            below(fuzzer, 2) ? (char)below(fuzzer, 256) : "\"'\\:, \n9"[below(fuzzer, 9)]);
        buffer_add(&next, str_from(text, below(fuzzer, 2) ? from : cut));
        text = buffer_text(&next);
    }
    return text;
}

static void expect(Fuzzer *fuzzer, bool holds, const char *what, Str text) {
    if (!holds && fuzzer->faults++ < 10)
        (void)fprintf(stderr, "not so that %s, for: %.*s\n", what, STR_ARG(text));
}

static Strings same_path(void *arena, const char *path) {
    Strings paths = {0};
    PUSH(arena, &paths, path);
    return paths;
}

static void try_flags(Fuzzer *fuzzer, Str text) {
    Arena *arena = &fuzzer->arena;
    Strings words = {0};
    Strings again = {0};
    Buffer quoted = {.arena = arena};
    if (!words_split(arena, text, &words))
        return;
    FOR_EACH (const char *, word, &words)
        buffer_format(&quoted, "'%s' ", str_replace(arena, str(*word), str("'"), str("'\\''")).data);
    bool is_same = words_split(arena, buffer_text(&quoted), &again) && again.count == words.count;
    for (size_t i = 0; is_same && i < words.count; i++)
        is_same = strcmp(words.items[i], again.items[i]) == 0;
    expect(fuzzer, is_same, "quoted words split into themselves", text);
    /* No file of flags is to be read. */
    if (str_find_byte(text, '@') != NOT_FOUND)
        return;
    FlagReader reader = {
        arena, flag_table_load(arena, false), same_path, arena, "/", below(fuzzer, 2), below(fuzzer, 2)};
    Flags flags = {0};
    flags_read(&reader, &words, &flags);
    expect(fuzzer, reader.keeps_all || !flags.arguments.count || flags.arguments.items[0][0] == '-',
           "only flags carry over", text);
    fuzzer->flags += !reader.keeps_all && flags.arguments.count;
}

static void try_text(Fuzzer *fuzzer, Str text) {
    Arena *arena = &fuzzer->arena;
    CompilerErrors errors = messages_parse(arena, text);
    expect(fuzzer, errors.count <= str_count_byte(text, '\n') + 1, "a line has one error at most", text);
    fuzzer->errors += errors.count;
    Diagnostics faults = {0};
    Database database = {0};
    bool is_sound = database_parse(text, "/compile_commands.json", (Log){arena, &faults}, &database);
    expect(fuzzer, faults.count == !is_sound, "a refusal has one reason", text);
    fuzzer->entries += database.count;
    Str version = version_in_header(arena, text, str(below(fuzzer, 2) ? "A B" : "A"));
    expect(fuzzer, strspn(version.data, "0123456789.") == version.length, "a version is numbers", text);
    fuzzer->versions += version.length > 0;
    Str gpu = gpu_in_properties(arena, text);
    expect(fuzzer, !gpu.length || gpu_is_well_formed(gpu), "an installed GPU is well formed", text);
    bool is_gpu = gpu_is_well_formed(text);
    for (size_t i = 0; is_gpu && i < text.length; i++)
        expect(fuzzer, is_word_byte(text.data[i]) || str_find_byte(str(":+-"), text.data[i]) != NOT_FOUND,
               "a GPU's name is safe in a shell", text);
    fuzzer->gpus += is_gpu;
    try_flags(fuzzer, text);
}

static void fuzz(void *context) {
    Fuzzer *fuzzer = context;
    for (size_t round = 0; round < ROUNDS; round++) {
        /* In a block of its exact size, so that a read past its end is seen. */
        Str text = mutated(fuzzer);
        char *exact = malloc(text.length ? text.length : 1);
        if (!exact)
            arena_exhausted(&fuzzer->arena);
        memcpy(exact, text.data, text.length);
        try_text(fuzzer, (Str){exact, text.length});
        free(exact);
        arena_release(&fuzzer->arena);
    }
}

int main(void) {
    Fuzzer fuzzer = {.state = 1};
    fuzzer.arena.guard = &fuzzer.guard;
    bool has_run = call_guarded(&fuzzer.guard, fuzz, &fuzzer);
    printf("accepted: %zu errors, %zu commands, %zu entries, %zu versions, %zu GPUs\n", fuzzer.errors,
           fuzzer.flags, fuzzer.entries, fuzzer.versions, fuzzer.gpus);
    bool has_reached = fuzzer.errors && fuzzer.flags && fuzzer.entries && fuzzer.versions && fuzzer.gpus;
    return has_run && has_reached && !fuzzer.faults ? 0 : 1;
}

/* Feeds mutated samples to the readers of fixes, chipify.json, the baseline, the manifest and the pristine
 * outputs, and checks what must hold for any input. Most useful in a sanitized build.
 *
 * usage: chipify_fuzz_formats FIRST_SEED COUNT */
#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "diff/compose.h"
#include "fixes/fixes.h"
#include "options/config.h"
#include "report/baseline.h"

#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

static const char TEXT[] =
    "#include <a.h>\nint f() {\n  one();\n  two();\n}\n\nint g() {\n  one();\n  two();\n}\n";
static const char PATCH[] =
    FIX_HEADER "--- a/x\n+++ b/x\n@@ -1,5 +1,6 @@ alike 0 2 in -; f\n #include <a.h>\n+int h;\n"
               " int f() {\n-  one();\n+  three();\n   two();\n }\n@@ -7,4 +8,4 @@\n"
               " int g() {\n   one();\n   two();\n-}\n+};\n\\ No newline at end of file\n";
static const char CONFIG[] = "{\"version\": 1, \"sources\": [\"a\", \"b\"], \"output\": \"o\", \"jobs\": 2,\n"
                             " \"Werror\": true, \"allow\": \"x,y\", \"map\": [], \"warp\": \"native\"}\n";
static const char BASELINE[] =
    "chipify-baseline 1\na.cu\tcode\tcause\tf(\"x\");\n\"\\303\\251\\t\"\tcode\t\t\n";
static const char MANIFEST[] = MANIFEST_HEADER "d 99aa06d3014798d86001c324468d497f lib\n"
                                               "f 0f4c1d8be2a97c35d1e6b0a4f8937c52 \"lib/\\056\\t\"\n"
                                               "l 5be0c7a913d24f68b7a1e09c3d5f8246 lib/a b\n";
static const char *const PIECES[] = {"\n",
                                     "\r\n",
                                     "\r",
                                     " ",
                                     "\t",
                                     "-",
                                     "+",
                                     "\\",
                                     "\"",
                                     "@@",
                                     "/",
                                     "..",
                                     ",",
                                     "0",
                                     "9",
                                     "[",
                                     "{",
                                     "}\n",
                                     "null",
                                     "\xef\xbb\xbf",
                                     "\xff\xfe",
                                     "999999999999999999",
                                     "#include <b.h>\n",
                                     "  one();\n"};

typedef struct {
    Arena *arena;
    uint64_t seed;
    uint64_t state;
    /* A file in memory, for the readers that take a path. */
    int descriptor;
    const char *path;
    const char *folder;
    const char *failure;
} Trial;

#define EXPECT(trial, condition) ((trial)->failure = (condition) ? (trial)->failure : #condition)

static size_t below(Trial *trial, size_t limit) {
    trial->state = trial->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(trial->state >> 33) % limit;
}

static Str piece_for(Trial *trial, Str text) {
    size_t start = below(trial, text.length + 1);
    char byte = (char)below(trial, 256);
    switch (below(trial, 4)) {
    case 0:
        return str("");
    case 1:
        return str_copy(trial->arena, (Str){&byte, 1});
    case 2:
        return str_slice(text, start, start + below(trial, text.length - start + 1));
    default:
        return str(PIECES[below(trial, COUNT_OF(PIECES))]);
    }
}

/* The result has no byte to spare, so that the sanitizer sees a read past its end. */
static Str mutated(Trial *trial, Str text) {
    for (size_t count = below(trial, 5); count; count--) {
        uint32_t start = (uint32_t)below(trial, text.length + 1);
        size_t reach = below(trial, 8) ? below(trial, 4) : below(trial, text.length + 1);
        Edit edit = {start, (uint32_t)(start + reach < text.length ? start + reach : text.length),
                     .text = piece_for(trial, text)};
        text = edits_apply_range(trial->arena, text, 0, text.length, &edit, 1);
    }
    return (Str){memcpy(NEW_ARRAY(trial->arena, char, text.length), text.data, text.length), text.length};
}

static void put(Trial *trial, Str content) {
    EXPECT(trial, ftruncate(trial->descriptor, 0) == 0 &&
                      pwrite(trial->descriptor, content.data, content.length, 0) == (ssize_t)content.length);
}

static Edits random_edits(Trial *trial, Str text) {
    Edits edits = {0};
    for (size_t count = below(trial, 6); count; count--) {
        uint32_t start = (uint32_t)below(trial, text.length - 8);
        edits_add(trial->arena, &edits,
                  (Edit){start, start + (uint32_t)below(trial, 8),
                         str(PIECES[below(trial, COUNT_OF(PIECES))]),
                         .side = (Side)below(trial, SIDE_OPENING + 1)});
    }
    edits_settle(&edits);
    return edits;
}

static void try_patch(Trial *trial) {
    Fix fix;
    Str patch = mutated(trial, str(PATCH));
    FixFault fault = fix_parse(trial->arena, patch, &fix);
    EXPECT(trial, fault.offset <= patch.length);
    Str result;
    if (!fault.message)
        fix_apply(trial->arena, NULL, &fix, mutated(trial, str(TEXT)), &result);
}

/* Any edit to any translation is saved, found again, and merged with the translation's edits. */
static void try_saving(Trial *trial) {
    Arena *arena = trial->arena;
    Edits edits = random_edits(trial, str(TEXT));
    Str plain = edits_apply(arena, str(TEXT), &edits);
    Str edited = mutated(trial, plain);
    Str patch = fix_format(arena, NULL, "x", plain, edited);
    Fix fix = {0};
    EXPECT(trial, patch.length == 0 || !fix_parse(arena, patch, &fix).message);
    Placement placement = fix_place(arena, NULL, &fix, plain);
    EXPECT(trial, placement.conflicts.count == 0);
    if (trial->failure)
        return;
    Edits both = edits_compose(arena, &edits, plain, &placement.edits);
    edits_settle(&both);
    Str result = edits_apply(arena, str(TEXT), &both);
    EXPECT(trial, str_equal(str_from(result, encoding_mark_length(plain)),
                            str_from(edited, encoding_mark_length(edited))));
}

static void try_config(Trial *trial) {
    Diagnostics errors = {0};
    put(trial, mutated(trial, str(CONFIG)));
    bool is_sound = config_apply(&(Options){.config = trial->path}, (Log){trial->arena, &errors});
    EXPECT(trial, is_sound == (errors.count == 0));
}

static void try_baseline(Trial *trial) {
    put(trial, mutated(trial, str(BASELINE)));
    Diagnostics errors = {0};
    bool is_sound = baseline_load(trial->path, false, (Log){trial->arena, &errors}, &(Baseline){0});
    EXPECT(trial, is_sound == (errors.count == 0));
}

static void try_manifest(Trial *trial) {
    Manifest manifest = {0};
    Manifest again = {0};
    Records records = {0};
    manifest_parse(trial->arena, &manifest, mutated(trial, str(MANIFEST)));
    FOR_EACH (const char *, path, &manifest.paths) {
        const char *joined = path_normalize(trial->arena, str(path_join(trial->arena, "/out", *path)));
        EXPECT(trial, path_within(joined, "/out") && *path_within(joined, "/out"));
        PUSH(trial->arena, &records, *manifest_find(&manifest, *path));
    }
    EXPECT(trial,
           manifest_parse(trial->arena, &again, manifest_format(trial->arena, &records)) == MANIFEST_SOUND);
    FOR_EACH (const Record, record, &records)
        EXPECT(trial, manifest_vouches(&again, record->path, &record->digest));
}

/* A damaged store may lose an original, but never gives a wrong one. */
static void try_pristine(Trial *trial) {
    Arena *arena = trial->arena;
    const char *path = path_join(arena, trial->folder, "pristine");
    Record record = {"x", digest_of(HOLDS_FILE, str(PATCH)), NULL};
    Diagnostics errors = {0};
    Pristine store;
    Str bytes = str("");
    pristine_open(&store, path, (Log){arena, &errors});
    pristine_keep(&store, arena, &record, (Original){str(TEXT), str(PATCH)});
    pristine_seal(&store, arena, &(Records){&record, 1, 1});
    pristine_close(&store);
    EXPECT(trial, file_read(arena, path, SIZE_MAX, &bytes) == 0 && unlink(path) == 0);
    EXPECT(trial, file_create(path, mutated(trial, bytes)) == 0);
    Original found;
    pristine_open(&store, path, (Log){arena, &errors});
    pristine_index(&store, arena);
    if (pristine_find(&store, arena, &record, &found))
        EXPECT(trial, str_is(found.plain, TEXT) && str_is(found.fixed, PATCH));
    pristine_close(&store);
    unlink(path);
}

static void try_all(void *context) {
    static void (*const TRIES[])(Trial *) = {try_patch,    try_saving,   try_config,
                                             try_baseline, try_manifest, try_pristine};
    Trial *trial = context;
    trial->path = str_format(trial->arena, "/proc/self/fd/%d", trial->descriptor).data;
    for (size_t i = 0; i < COUNT_OF(TRIES); i++)
        TRIES[i](trial);
}

int main(int count, char **arguments) {
    uint64_t first;
    uint64_t seeds;
    char folder[] = "/tmp/chipify-fuzz-XXXXXX";
    int descriptor = memfd_create("sample", MFD_CLOEXEC);
    if (count != 3 || !str_to_number(str(arguments[1]), &first) ||
        !str_to_number(str(arguments[2]), &seeds) || descriptor < 0 || !mkdtemp(folder))
        return 2;
    size_t failures = 0;
    for (uint64_t seed = first; seed < first + seeds && failures < 10; seed++) {
        MemoryGuard guard;
        Arena arena = {.guard = &guard};
        Trial trial = {&arena, seed, seed, descriptor, .folder = folder};
        if (!call_guarded(&guard, try_all, &trial) || trial.failure) {
            printf("seed %" PRIu64 ": %s\n", seed, trial.failure ? trial.failure : "out of memory");
            failures++;
        }
        arena_release(&arena);
    }
    rmdir(folder);
    return failures != 0;
}

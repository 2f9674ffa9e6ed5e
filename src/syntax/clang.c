#include "syntax/clang.h"

#include "base/buffer.h"

#include <clang-c/Index.h>
#include <stdio.h>
#include <stdio.h>

typedef struct {
    unsigned start;
    unsigned length;
} Placement;

struct Clang {
    CXIndex index;
    CXTranslationUnit unit;
    CXFile file;
    Placement *placements;
    CXToken *tokens;
    unsigned token_count;
};

static const char BUFFER_NAME[] = "/chipify/buffer.cpp";

Clang *clang_new(void) {
    Clang *clang = calloc(1, sizeof *clang);
    if (!clang)
        return NULL;
    clang->index = clang_createIndex(0, 0);
    if (clang->index)
        return clang;
    free(clang);
    return NULL;
}

static void drop_tokens(Clang *clang) {
    if (clang->tokens)
        clang_disposeTokens(clang->unit, clang->tokens, clang->token_count);
    clang->tokens = NULL;
    clang->token_count = 0;
}

static void drop_unit(Clang *clang) {
    drop_tokens(clang);
    if (clang->unit)
        clang_disposeTranslationUnit(clang->unit);
    clang->unit = NULL;
}

void clang_delete(Clang *clang) {
    if (!clang)
        return;
    drop_unit(clang);
    clang_disposeIndex(clang->index);
    free(clang);
}

/* A bare target, and paths where nothing is, keep the driver from searching the disk for toolchains at each
 * parse, and the result from depending on them. The first `skipped` bytes are passed over as a precompiled
 * preamble would be: they can be tokenized, but are never parsed. */
static bool parse(Clang *clang, Str code, size_t skipped) {
    char skipping[64];
    (void)snprintf(skipping, sizeof skipping, "-preamble-bytes=%zu,1", skipped);
    const char *const arguments[] = {
        "-xc++",
        "-std=gnu++17",
        "--target=x86_64-none-elf",
        "-nostdinc",
        "-undef",
        "-fno-digraphs",
        "-fno-builtin",
        "-fno-spell-checking",
        "-w",
        "--cuda-path=/chipify",
        "--rocm-path=/chipify",
        "-Xclang",
        skipping,
    };
    struct CXUnsavedFile buffer = {BUFFER_NAME, code.data, code.length};
    drop_unit(clang);
    return clang_parseTranslationUnit2(clang->index, BUFFER_NAME, arguments, (int)COUNT_OF(arguments),
                                       &buffer, 1, CXTranslationUnit_SingleFileParse,
                                       &clang->unit) == CXError_Success;
}

bool clang_load(Clang *clang, Arena *scratch, const Str *texts, size_t count) {
    /* It ends a splice, a line or a comment that a text leaves open, so that none runs into the next text.
     * One also comes first, or libclang would judge the batch by a text's byte-order mark. */
    const Str separator = str("\n\n/**/\n");
    Buffer batch = {.arena = scratch};
    size_t total = separator.length;
    for (size_t i = 0; i < count; i++)
        total += texts[i].length + separator.length;
    buffer_reserve(&batch, total);
    buffer_add(&batch, separator);
    clang->placements = NEW_ARRAY(scratch, Placement, count);
    for (size_t i = 0; i < count; i++) {
        clang->placements[i] = (Placement){(unsigned)batch.length, (unsigned)texts[i].length};
        buffer_add(&batch, texts[i]);
        buffer_add(&batch, separator);
    }
    clang->file =
        parse(clang, buffer_text(&batch), batch.length) ? clang_getFile(clang->unit, BUFFER_NAME) : NULL;
    return clang->file != NULL;
}

static unsigned offset_of(CXSourceLocation location) {
    unsigned offset = 0;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

static Lexeme documented_extent(const Clang *clang, CXToken token) {
    CXSourceRange range = clang_getTokenExtent(clang->unit, token);
    unsigned start = offset_of(clang_getRangeStart(range));
    return (Lexeme){start, offset_of(clang_getRangeEnd(range)) - start};
}

/* clang_getTokenExtent() lexes the token again, which more than doubles the cost. A CXToken holds its place
 * and length in the open, but nothing promises that, so they are used only if they agree at both ends of the
 * range. */
static Lexeme stored_extent(CXToken token, unsigned base) {
    return (Lexeme){token.int_data[1] - base, token.int_data[2]};
}

static bool extents_agree(const Clang *clang, CXToken token, unsigned base) {
    Lexeme documented = documented_extent(clang, token);
    Lexeme stored = stored_extent(token, base);
    return documented.offset == stored.offset && documented.length == stored.length;
}

Lexemes clang_lex(Clang *clang, Arena *arena, size_t text, size_t from, size_t to) {
    unsigned start = clang->placements[text].start;
    unsigned end = start + clang->placements[text].length;
    CXSourceRange range =
        clang_getRange(clang_getLocationForOffset(clang->unit, clang->file, start + (unsigned)from),
                       clang_getLocationForOffset(clang->unit, clang->file, start + (unsigned)to));
    clang_tokenize(clang->unit, range, &clang->tokens, &clang->token_count);
    if (clang->token_count == 0)
        return (Lexemes){0};
    const CXToken *tokens = clang->tokens;
    unsigned base = tokens[0].int_data[1] - documented_extent(clang, tokens[0]).offset;
    bool stored =
        extents_agree(clang, tokens[0], base) && extents_agree(clang, tokens[clang->token_count - 1], base);
    Lexeme *lexemes = arena_grow(arena, NULL, 0, clang->token_count * sizeof *lexemes);
    size_t count = 0;
    for (unsigned i = 0; i < clang->token_count; i++) {
        Lexeme lexeme = stored ? stored_extent(tokens[i], base) : documented_extent(clang, tokens[i]);
        if (lexeme.offset >= start + to)
            break;
        unsigned room = end - lexeme.offset;
        lexemes[count++] = (Lexeme){lexeme.offset - start, lexeme.length < room ? lexeme.length : room};
    }
    drop_tokens(clang);
    return (Lexemes){lexemes, count, count};
}

Str clang_version(Arena *arena) {
    char text[256];
    CXString version = clang_getClangVersion();
    (void)snprintf(text, sizeof text, "%s", clang_getCString(version));
    clang_disposeString(version);
    return str_copy(arena, str(text));
}

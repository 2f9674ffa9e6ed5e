/* Reads and writes a fix's patch.
 *
 *     patch:  [FIX_HEADER] prose... hunk...
 *     hunk:   "@@ -" range " +" range " @@" [" alike" number...] [" in " label ("; " label)...] newline
 *             (mark text newline)...
 *     range:  number ["," number]
 *     mark:   " " | "-" | "+" | "\" */
#include "base/encoding.h"
#include "diff/changes.h"
#include "diff/compare.h"
#include "fixes/patch.h"
#include "diff/unified.h"

typedef struct {
    Arena *arena;
    Str patch;
    size_t offset;
    bool has_header;
} Parser;

static Str peek(const Parser *parser) {
    Str rest = str_from(parser->patch, parser->offset);
    return str_cut_line(&rest);
}

static Str take(Parser *parser) {
    Str line = peek(parser);
    parser->offset += line.length;
    return line;
}

static bool at_hunk_or_end(const Parser *parser) {
    return parser->offset == parser->patch.length || str_starts(peek(parser), str("@@"));
}

static FixFault read_opening(Parser *parser) {
    while (!at_hunk_or_end(parser)) {
        size_t offset = parser->offset;
        Str line = str_trim(take(parser));
        uint64_t version = 0;
        if (str_starts(line, str("<<<<<<<")))
            return (FixFault){offset, "a merge conflict is left in it"};
        if (str_starts(line, str("+")) && !str_starts(line, str("+++ ")))
            return (FixFault){offset, "this line belongs to no hunk"};
        if (!str_starts(line, str(FIX_NAME)))
            continue;
        if (!str_to_number(str_from(line, strlen(FIX_NAME)), &version) || version != 1)
            return (FixFault){offset, version > 1 ? "a newer chipify wrote it" : "its version is unknown"};
        parser->has_header = true;
    }
    return (FixFault){0};
}

static bool read_range(Str *header, const char *sign, uint64_t *count) {
    Str range = str_cut_word(header);
    uint64_t line;
    *count = 1;
    if (!str_starts(range, str(sign)))
        return false;
    range = str_from(range, 1);
    return str_to_number(str_cut(&range, ','), &line) && (range.length == 0 || str_to_number(range, count));
}

/* The text of the next line of a hunk. Editors strip the mark from an empty one, and the end from the last.
 */
static Str take_body_line(Parser *parser, bool is_crlf) {
    Str line = take(parser);
    line = str_from(line, !is_line_end(line.data[0]));
    if (!str_ends(line, str("\n")))
        return str_format(parser->arena, "%.*s%s", STR_ARG(line), is_crlf ? "\r\n" : "\n");
    if (str_starts(peek(parser), str("\\"))) {
        take(parser);
        line.length -= is_crlf && str_ends(line, str("\r\n")) ? 2 : 1;
    }
    return line;
}

static Block *open_block(const Parser *parser, Hunk *hunk) {
    if (hunk->blocks.count == 0 || LAST(&hunk->blocks).first + LAST(&hunk->blocks).removed != hunk->old.count)
        PUSH(parser->arena, &hunk->blocks, (Block){.first = hunk->old.count, .offset = parser->offset});
    return &LAST(&hunk->blocks);
}

static void add_body_line(Parser *parser, Hunk *hunk, char mark, bool is_crlf) {
    if (mark == '+') {
        Block *block = open_block(parser, hunk);
        PUSH(parser->arena, &block->added, take_body_line(parser, is_crlf));
        return;
    }
    if (mark == '-')
        open_block(parser, hunk)->removed++;
    PUSH(parser->arena, &hunk->old, take_body_line(parser, is_crlf));
}

/* If the hunk was edited so that the labels no longer pair with its blocks, only one that all share holds. */
static void read_functions(Hunk *hunk, Str header) {
    size_t at = str_find(header, str(" " FIX_IN " "));
    Str rest = at == NOT_FOUND ? str("") : str_trim(str_from(header, at + strlen(" " FIX_IN " ")));
    bool is_shared = str_find_byte(rest, ';') == NOT_FOUND;
    if (!is_shared && str_count_byte(rest, ';') + 1 != hunk->blocks.count)
        return;
    FOR_EACH (Block, block, &hunk->blocks) {
        Str label = is_shared ? rest : str_trim(str_cut(&rest, ';'));
        block->function = str_is(label, FIX_NO_FUNCTION) ? str("") : label;
    }
}

/* If the hunk was edited so that the numbers no longer pair with its blocks, the strictest holds for all. A
 * patch from another tool has no measures, so it must fit exactly. */
static void read_measures(const Parser *parser, Hunk *hunk, Str rest) {
    uint64_t highest = parser->has_header ? 0 : UINT64_MAX;
    size_t count = 0;
    bool has_measures = str_is(str_cut_word(&rest), FIX_ALIKE);
    for (uint64_t alike; has_measures && str_to_number(str_cut_word(&rest), &alike); count++) {
        highest = alike > highest ? alike : highest;
        if (count < hunk->blocks.count)
            hunk->blocks.items[count].alike = alike;
    }
    FOR_EACH (Block, block, &hunk->blocks)
        block->alike = count == hunk->blocks.count ? block->alike : highest;
}

static FixFault read_hunk(Parser *parser, Hunk *hunk) {
    size_t start = parser->offset;
    Str header = take(parser);
    bool is_crlf = str_ends(header, str("\r\n"));
    hunk->header_end = start + str_trim(header).length;
    uint64_t old_count;
    uint64_t new_count;
    if (!str_is(str_cut_word(&header), "@@") || !read_range(&header, "-", &old_count) ||
        !read_range(&header, "+", &new_count) || !str_is(str_cut_word(&header), "@@"))
        return (FixFault){start, "this is not a hunk's header, such as @@ -1,7 +1,8 @@"};
    size_t new_lines = 0;
    while (!at_hunk_or_end(parser)) {
        Str line = peek(parser);
        char mark = is_line_end(line.data[0]) ? ' ' : line.data[0];
        if (hunk->old.count == old_count && new_lines == new_count && str_trim(line).length == 0) {
            take(parser);
            continue;
        }
        if (mark != ' ' && mark != '-' && mark != '+')
            return (FixFault){parser->offset, str_starts(line, str("diff "))
                                                  ? "a fix may change only one file"
                                                  : "each line of a hunk must start with a space, - or +"};
        add_body_line(parser, hunk, mark, is_crlf);
        new_lines += mark != '-';
    }
    read_measures(parser, hunk, header);
    if (parser->has_header)
        read_functions(hunk, str_format(parser->arena, " %.*s", STR_ARG(header)));
    if (hunk->old.count == old_count && new_lines == new_count)
        return (FixFault){0};
    return (FixFault){start,
                      str_format(parser->arena,
                                 "this hunk has %zu old and %zu new lines, which its header does not say",
                                 hunk->old.count, new_lines)
                          .data};
}

FixFault fix_parse(Arena *arena, Str patch, Fix *fix) {
    Parser parser = {arena, patch, encoding_mark_length(patch), false};
    *fix = (Fix){0};
    FixFault fault = read_opening(&parser);
    while (!fault.message && parser.offset < patch.length) {
        PUSH(arena, fix, (Hunk){0});
        fault = read_hunk(&parser, &LAST(fix));
    }
    return fault.message || fix->count || parser.has_header ? fault : (FixFault){0, "it is not a patch"};
}

static void add_measures(Buffer *patch, const Hunk *hunk) {
    bool has_rival = false;
    FOR_EACH (const Block, block, &hunk->blocks)
        has_rival |= block->alike > 0;
    if (!has_rival)
        return;
    buffer_put(patch, " " FIX_ALIKE);
    FOR_EACH (const Block, block, &hunk->blocks)
        buffer_format(patch, " %zu", (size_t)block->alike);
}

static void add_functions(Buffer *patch, const Hunk *hunk) {
    const Block *first = hunk->blocks.items;
    bool is_shared = true;
    FOR_EACH (const Block, block, &hunk->blocks)
        is_shared &= str_equal(block->function, first->function);
    if (!first || (is_shared && !first->function.length))
        return;
    for (const Block *block = first; block < first + (is_shared ? 1 : hunk->blocks.count); block++) {
        buffer_put(patch, block == first ? " " FIX_IN " " : "; ");
        buffer_add(patch, block->function.length ? block->function : str(FIX_NO_FUNCTION));
    }
}

static Str with_measures(Arena *arena, Str patch, const Fix *fix) {
    Buffer result = {.arena = arena};
    size_t done = 0;
    FOR_EACH (const Hunk, hunk, fix) {
        buffer_add(&result, str_slice(patch, done, hunk->header_end));
        add_measures(&result, hunk);
        add_functions(&result, hunk);
        done = hunk->header_end;
    }
    buffer_add(&result, str_from(patch, done));
    return buffer_text(&result);
}

/* The context grows until each hunk fits only its own place, as it must once it is the whole text. */
Str fix_format(Arena *arena, const FixLexer *lexer, const char *path, Str pristine, Str edited) {
    pristine = str_from(pristine, encoding_mark_length(pristine));
    Edits edits = edits_between(arena, pristine, str_from(edited, encoding_mark_length(edited)));
    Outline outline = outline_of(arena, edits.count ? lexer : NULL, pristine);
    for (size_t context = CONTEXT_LINES; edits.count; context *= 2) {
        Buffer patch = {.arena = arena};
        buffer_put(&patch, FIX_HEADER);
        unified_plain(&patch, path, pristine, &edits, context);
        Fix fix;
        fix_parse(arena, buffer_text(&patch), &fix);
        if (fix_measure(arena, &outline, &fix, pristine) || context > pristine.length)
            return with_measures(arena, buffer_text(&patch), &fix);
    }
    return str("");
}

#include "fixes/warnings.h"

#include "base/buffer.h"

typedef struct {
    /* The tokens or words, each between spaces. */
    Str words;
    /* The comments that speak to chipify. */
    Str remarks;
} Wording;

static Wording wording_of_source(Arena *arena, const FixLexer *lexer, Str text) {
    const Source *source = lex_text(lexer->clang, lexer->tables, arena, arena, text);
    Buffer words = {.arena = arena};
    Buffer remarks = {.arena = arena};
    buffer_put(&words, " ");
    for (At at = 1; source && at < source->tokens.count; at++)
        buffer_format(&words, "%.*s ", STR_ARG(token_text(source, at)));
    for (size_t i = 0; source && i < source->remarks.count; i++)
        buffer_format(&remarks, "%.*s ", STR_ARG(source->remarks.items[i].text));
    return (Wording){buffer_text(&words), buffer_text(&remarks)};
}

static Wording wording_of_script(Arena *arena, Str text) {
    Buffer words = {.arena = arena};
    Buffer remarks = {.arena = arena};
    buffer_put(&words, " ");
    for (Str line; (line = str_cut_line(&text)).length;) {
        for (Str code = str_cut(&line, '#'), word; (word = str_cut_word(&code)).length;)
            if (!str_is(word, "\\"))
                buffer_format(&words, "%.*s ", STR_ARG(word));
        buffer_add(&remarks, text_has_word(line, str("chipify")) ? line : str(""));
    }
    return (Wording){buffer_text(&words), buffer_text(&remarks)};
}

static Wording wording_of(Arena *arena, const FixLexer *lexer, Str text) {
    return lexer ? wording_of_source(arena, lexer, text) : wording_of_script(arena, text);
}

/* NULL unless the fix replaces the byte. */
static const Edit *replacement_at(const Edits *edits, size_t offset) {
    size_t i;
    BISECT(i, edits->count, edits->items[i].end > offset);
    return i < edits->count && edits->items[i].start <= offset && edits->items[i].rule == RULE_FIX
               ? &edits->items[i]
               : NULL;
}

typedef struct {
    Arena *arena;
    const FixLexer *lexer;
    const Tables *tables;
    const Result *result;
    Lines lines;
    /* The last replacement that was looked at. */
    const Edit *edit;
    Wording replacement;
} Judge;

/* It stays while its line says what it said, or while a name that ROCm lacks is still there. */
static bool is_settled(Judge *judge, const Diagnostic *warning) {
    const Result *result = judge->result;
    const Edit *edit = replacement_at(&result->edits, warning->offset);
    if (warning->level == LEVEL_ERROR || warning->excerpt.length == 0 || !edit)
        return false;
    if (edit != judge->edit)
        judge->replacement = wording_of(judge->arena, judge->lexer, edit->text);
    judge->edit = edit;
    if (text_has_word(judge->replacement.remarks, str(warning->code)))
        return true;
    if (*warning->cause && str_in(str(warning->code), judge->tables->traits[TRAIT_LACKING]) &&
        text_has_word(judge->replacement.words, str(warning->cause)))
        return false;
    size_t line = lines_find(&judge->lines, warning->offset);
    Str translated = edits_apply_within(judge->arena, result->text, lines_start(&judge->lines, line),
                                        lines_start(&judge->lines, line + 1), &result->rule_edits);
    Str words = wording_of(judge->arena, judge->lexer, translated).words;
    return words.length <= 1 || str_find(judge->replacement.words, words) == NOT_FOUND;
}

void drop_settled_warnings(Arena *scratch, const FixLexer *lexer, const Tables *tables, Result *result) {
    Judge judge = {scratch, lexer, tables, result, .lines = lines_index(scratch, result->text)};
    Diagnostics *diagnostics = &result->diagnostics;
    size_t kept = 0;
    FOR_EACH (const Diagnostic, diagnostic, diagnostics)
        if (!is_settled(&judge, diagnostic))
            diagnostics->items[kept++] = *diagnostic;
    diagnostics->count = kept;
}

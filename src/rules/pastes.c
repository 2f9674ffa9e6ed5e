/* Names that macros paste together. A pattern changes the prefix; since HIP's name is not always a change of
 * prefix, each use is then looked up, and mended or warned about. */
#include "facts/pastes.h"
#include "base/buffer.h"
#include "rules/translation.h"
#include "syntax/expressions.h"

typedef struct {
    const Paste *paste;
    At macro;
    Spans arguments;
} Use;

/* Changes the one pasted argument so that the macro gives `wanted`, if some argument does. */
static bool mend_argument(Translation *translation, const Use *use, Str wanted) {
    Buffer before = {.arena = translation->arena};
    Buffer after = {.arena = translation->arena};
    const Span *argument = NULL;
    FOR_EACH (const PastePiece, piece, &use->paste->pieces) {
        if (piece->parameter != NOT_FOUND && argument)
            return false;
        if (piece->parameter != NOT_FOUND)
            argument = &use->arguments.items[piece->parameter];
        else
            buffer_add(argument ? &after : &before,
                       piece == use->paste->pieces.items ? use->paste->hip_prefix : piece->text);
    }
    if (!argument || !argument->first || use->paste->shares_parameter ||
        wanted.length <= before.length + after.length || !str_starts(wanted, buffer_text(&before)) ||
        !str_ends(wanted, buffer_text(&after)))
        return false;
    replace_token(translation, argument->first,
                  str_slice(wanted, before.length, wanted.length - after.length), RULE_PASTE);
    return true;
}

static bool spell_out(Translation *translation, const Use *use, Str wanted) {
    At open = call_parenthesis(translation->source, use->macro);
    At close = token(translation->source, open)->partner;
    if (!use->paste->is_whole_body || !open ||
        (use->arguments.count && LAST(&use->arguments).first != LAST(&use->arguments).last))
        return false;
    replace_span(translation, (Span){use->macro, close}, wanted, RULE_PASTE);
    return true;
}

static const NameRow *row_named(const Translation *translation, Str name, At at) {
    const Word *word = tables_word(translation->tables, name);
    RowFilter filter = view_filter(translation->view, at);
    return word ? rows_choose(word->rows, &filter) : NULL;
}

static void translate_use(Translation *translation, const Use *use) {
    const Paste *paste = use->paste;
    Str name = paste_result(translation->arena, paste, translation->source, &use->arguments);
    if (name.length == 0)
        return;
    const NameRow *row = row_named(translation, name, use->macro);
    Str wanted = row && row->target == TARGET_RENAMED ? row->hip : name;
    Str produced = str_format(translation->arena, "%.*s%.*s", STR_ARG(paste->hip_prefix),
                              STR_ARG(str_from(name, paste->pieces.items[0].text.length)));
    if (row) {
        advise_on_row(translation, use->macro, row, name);
        need_compat(translation, row->terms.compat, use->macro);
    }
    if (str_equal(produced, wanted) || mend_argument(translation, use, wanted) ||
        spell_out(translation, use, wanted))
        return;
    if (!row || row->target != TARGET_MISSING)
        advise_by_key(translation, use->macro, "pasted-name", wanted);
}

static void translate_prefixes(Translation *translation) {
    const Source *source = translation->source;
    FOR_EACH (Paste *const, paste, &translation->view->file->pastes) {
        At at =
            !(*paste)->forwards && paste_is_rewritten(*paste) ? token_at_offset(source, (*paste)->offset) : 0;
        if (!at || translation->marks[at] == MARK_DONE)
            continue;
        advise_by_key(translation, at, "pasted-prefix", token_text(source, at));
        replace_token(translation, at, (*paste)->hip_prefix, RULE_PASTE);
    }
}

static void translate_uses(Translation *translation) {
    const Source *source = translation->source;
    const PasteIndex *index = view_pastes(translation->view);
    for (At at = 1; index->macros.count && at < source->tokens.count; at++) {
        FOR_EACH (Paste *const, paste, pastes_named_at(index, source, at)) {
            Use use = {.paste = *paste, .macro = at};
            if (translation->marks[at] != MARK_DONE &&
                paste_use_at(translation->arena, *paste, source, at, &use.arguments))
                translate_use(translation, &use);
        }
    }
}

/* CONCAT(cuda, Malloc): the macro may be anywhere, but two words that join into a CUDA name leave little
 * doubt. */
static void translate_concatenation(Translation *translation, At macro) {
    const Source *source = translation->source;
    At head = macro + 2;
    At tail = macro + 4;
    Str name = str_format(translation->arena, "%.*s%.*s", STR_ARG(token_text(source, head)),
                          STR_ARG(token_text(source, tail)));
    const NameRow *row = row_named(translation, name, macro);
    if (!row || row->target == TARGET_SAME)
        return;
    advise_on_row(translation, macro, row, name);
    if (row->target == TARGET_MISSING)
        return;
    need_compat(translation, row->terms.compat, macro);
    size_t kept = str_ends(row->hip, token_text(source, tail)) ? token_text(source, tail).length : 0;
    size_t split = kept && kept < row->hip.length ? row->hip.length - kept : strlen("hip");
    replace_token(translation, head, str_slice(row->hip, 0, split), RULE_PASTE);
    replace_token(translation, tail, str_from(row->hip, split), RULE_PASTE);
}

static bool is_concatenation(const Source *source, At macro) {
    if (macro + 5 >= source->tokens.count || token(source, macro + 1)->partner != macro + 5 ||
        !is_punctuator(source, macro + 3, ',') || !is_word(source, macro + 2) ||
        !is_word(source, macro + 4) || macro == token_directive(source, macro)->operand)
        return false;
    Str name = token_text(source, macro);
    return looks_like_macro(source, macro) &&
           (str_find(name, str("CAT")) != NOT_FOUND || str_find(name, str("PASTE")) != NOT_FOUND ||
            str_find(name, str("JOIN")) != NOT_FOUND || str_find(name, str("GLUE")) != NOT_FOUND);
}

void rule_pastes(Translation *translation) {
    const Source *source = translation->source;
    translate_prefixes(translation);
    translate_uses(translation);
    for (At at = 1; at < source->tokens.count; at++)
        if (is_concatenation(source, at) && translation->marks[at] != MARK_DONE)
            translate_concatenation(translation, at);
}

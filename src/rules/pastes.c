/* Names that macros paste together. A pattern changes the prefix; since HIP's name is not always a change of
 * prefix, each use is then looked up, and mended or warned about. */
#include "facts/pastes.h"
#include "base/buffer.h"
#include "facts/joins.h"
#include "rules/hidden_pastes.h"
#include "syntax/expressions.h"

typedef struct {
    const Paste *paste;
    At macro;
    Spans arguments;
    /* The aliases that the file has been given, as a set. */
    Map *aliases;
} Use;

/* Changes the one pasted argument so that the macro gives `wanted`, if some argument does. */
static bool rewrite_argument(Translation *translation, const Use *use, Str wanted) {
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

/* CHECK(Malloc(&p, n)), where the macro pastes a prefix to the whole call; or API(Malloc)(&p, n). */
static void translate_call(Translation *translation, const Use *use, const Word *word, Str *wanted) {
    const Source *source = translation->source;
    size_t parameter = LAST(&use->paste->pieces).parameter;
    At name = parameter != NOT_FOUND ? use->arguments.items[parameter].first : 0;
    if (use->paste->is_whole_body && !call_parenthesis(source, name))
        name = token(source, call_parenthesis(source, use->macro))->partner;
    if (word->calls && name)
        calls_apply_pasted(translation, word, name, wanted);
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
        translate_call(translation, use, tables_word(translation->tables, name), &wanted);
    }
    if (str_equal(produced, wanted) || rewrite_argument(translation, use, wanted) ||
        spell_out(translation, use, wanted) ||
        (row && row->target == TARGET_RENAMED &&
         alias_around(translation, use->macro, produced, wanted, use->aliases)))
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

static void translate_uses(Translation *translation, Map *aliases) {
    const Source *source = translation->source;
    const PasteIndex *index = view_pastes(translation->view);
    for (At at = 1; index->macros.count && at < source->tokens.count; at++) {
        FOR_EACH (Paste *const, paste, pastes_named_at(index, source, at)) {
            Use use = {.paste = *paste, .macro = at, .aliases = aliases};
            if (translation->marks[at] != MARK_DONE &&
                paste_use_at(translation->arena, *paste, source, at, &use.arguments))
                translate_use(translation, &use);
        }
    }
}

/* The trailing pieces that HIP's name has too stay. The first takes the rest, or shares it with the last that
 * changes. */
static void respell_pieces(Translation *translation, const At *pieces, size_t count, Str name) {
    const Source *source = translation->source;
    for (; count > 1; count--) {
        Str piece = token_text(source, pieces[count - 1]);
        if (piece.length >= name.length || !str_ends(name, piece))
            break;
        mark_span(translation, (Span){pieces[count - 1], pieces[count - 1]}, MARK_DONE);
        name.length -= piece.length;
    }
    size_t split = count > 1 && name.length > strlen("hip") ? strlen("hip") : name.length;
    replace_token(translation, pieces[0], str_slice(name, 0, split), RULE_PASTE);
    for (size_t i = 1; i < count; i++)
        replace_token(translation, pieces[i], i + 1 < count ? str("") : str_from(name, split), RULE_PASTE);
}

/* The argument's token, if it has just one and that stands for itself. */
static At plain_argument(const Source *source, const Spans *arguments, size_t place) {
    Span argument = place < arguments->count ? arguments->items[place] : (Span){0, 0};
    return argument.first == argument.last && macro_parameter(source, argument.first) == NOT_FOUND
               ? argument.first
               : 0;
}

/* CONCAT(cuda, Malloc) */
static void translate_join(Translation *translation, At macro, const Spans *arguments, Join join,
                           Map *joined_names) {
    At pieces[MAX_JOINED] = {0};
    Buffer joined = {.arena = translation->arena};
    for (size_t i = 0; i < join.count; i++) {
        pieces[i] = plain_argument(translation->source, arguments, join.places[i]);
        if (!pieces[i] || translation->marks[pieces[i]] == MARK_DONE)
            return;
        buffer_add(&joined, token_text(translation->source, pieces[i]));
    }
    Str name = buffer_text(&joined);
    const NameRow *row = row_named(translation, name, macro);
    if (!row || row->target == TARGET_SAME)
        return;
    map_add(translation->arena, joined_names, name);
    advise_on_row(translation, macro, row, name);
    if (row->target == TARGET_MISSING)
        return;
    need_compat(translation, row->terms.compat, macro);
    respell_pieces(translation, pieces, join.count, row->hip);
}

static bool is_table_name(const Translation *translation, Str text) {
    const Word *word = tables_word(translation->tables, text);
    return word && word->rows && word->rows->target != TARGET_SAME;
}

/* Reading a definition may mean lexing another file, so first: do two of the leading arguments, or several in
 * a row, spell a name? */
static bool may_spell_name(const Translation *translation, const Spans *arguments) {
    const Source *source = translation->source;
    size_t count = arguments->count < 2 * MAX_JOINED ? arguments->count : 2 * MAX_JOINED;
    Buffer pair = {.arena = translation->arena};
    Buffer run = {.arena = translation->arena};
    for (size_t first = 0; first < count; first++) {
        At head = plain_argument(source, arguments, first);
        run.length = 0;
        for (size_t other = 0; is_word(source, head) && other < count; other++) {
            Str tail = token_text(source, plain_argument(source, arguments, other));
            pair.length = 0;
            buffer_add(&pair, token_text(source, head));
            buffer_add(&pair, tail);
            if (other >= first)
                buffer_add(&run, tail);
            if (tail.length && other != first &&
                (is_table_name(translation, buffer_text(&pair)) ||
                 is_table_name(translation, buffer_text(&run))))
                return true;
        }
    }
    return false;
}

static void translate_joins(Translation *translation, Map *joined_names) {
    const Source *source = translation->source;
    Map known = {0};
    for (At at = 1; at + 1 < source->tokens.count; at++) {
        if (!is_punctuator(source, at + 1, '(') || !is_word(source, at) ||
            translation->marks[at] == MARK_DONE || at == token_directive(source, at)->operand ||
            !(map_get(&translation->view->project->macros, token_text(source, at)) ||
              has_trait(translation, at, TRAIT_JOINS_ARGUMENTS)))
            continue;
        Spans arguments = split_list(translation->arena, source, at + 1, token(source, at + 1)->partner);
        if (may_spell_name(translation, &arguments))
            translate_join(translation, at, &arguments,
                           join_of_macro(translation->view, &known, token_text(source, at)), joined_names);
    }
}

void rule_pastes(Translation *translation) {
    translate_prefixes(translation);
    Map aliases = {0};
    translate_uses(translation, &aliases);
    Map joined_names = {0};
    translate_joins(translation, &joined_names);
    alias_hidden_pastes(translation, &joined_names, &aliases);
}

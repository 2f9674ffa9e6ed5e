#include "syntax/assembly_forms.h"

#include "base/buffer.h"
#include "syntax/declarations.h"
#include "syntax/expressions.h"

enum { MAX_FORMS = 64, MAX_HOLES = 16, MAX_STEPS = 1000, MAX_DEPTH = 2 * MAX_HOLES };

typedef struct {
    AsmReader *reader;
    At keyword;
    AsmHoles holes;
    AsmForms forms;
    Map keys;
    int steps;
    bool failed;
} Filler;

static void index_calls(AsmReader *reader) {
    const Source *source = reader->source;
    for (At at = 1; at < source->tokens.count; at++) {
        const Directive *directive = token_directive(source, at);
        if (!is_word(source, at) || !is_punctuator(source, token_next(source, at), '(') ||
            (directive->kind == DIRECTIVE_DEFINE && directive->operand == at) ||
            !source_definition(source, token_text(source, at)))
            continue;
        Indexes *places = MAP_OBTAIN(reader->arena, &reader->calls, token_text(source, at), Indexes);
        PUSH(reader->arena, places, at);
    }
    reader->is_indexed = true;
}

static bool is_parameter(const Source *source, Span piece) {
    return piece.first && piece.first == piece.last && macro_parameter(source, piece.first) != NOT_FOUND;
}

/* What the tokens add to a string literal. */
static Str content_of(Filler *filler, Span piece, bool is_quoted) {
    const Source *source = filler->reader->source;
    Buffer content = {.arena = filler->reader->arena};
    for (At at = piece.first; at && at <= piece.last; at++) {
        bool is_string = token(source, at)->kind == TOKEN_STRING && token_text(source, at).data[0] == '"';
        filler->failed |=
            is_quoted ? is_string || is_parameter(source, (Span){at, at}) ||
                            (at > piece.first && token_end(source, at - 1) != token(source, at)->offset)
                      : !is_string;
        buffer_add(&content, is_string ? literal_content(source, at) : token_text(source, at));
    }
    return buffer_text(&content);
}

/* What fills the hole that the token names, or else the token itself. */
static Span piece_named(const Filler *filler, const Span *pieces, At at) {
    for (size_t i = 0; i < filler->holes.count; i++)
        if (str_equal(filler->holes.items[i].key, token_text(filler->reader->source, at)))
            return pieces[i];
    return (Span){at, at};
}

/* What the body of the macro that a hole calls adds to a string literal. */
static Str content_of_call(Filler *filler, const Span *pieces, Span body, At open) {
    const Source *source = filler->reader->source;
    Spans arguments = split_list(filler->reader->arena, source, open, token(source, open)->partner);
    Buffer content = {.arena = filler->reader->arena};
    for (At at = body.first; at && at <= body.last; at++) {
        bool is_quoted = is_punctuator(source, at, '#') && at < body.last;
        at += is_quoted;
        size_t place = macro_parameter(source, at);
        filler->failed |= place >= arguments.count && is_quoted;
        Span piece = place < arguments.count ? arguments.items[place] : piece_named(filler, pieces, at);
        buffer_add(&content, content_of(filler, piece, is_quoted));
    }
    return buffer_text(&content);
}

static void add_form(Filler *filler, const Span *pieces) {
    Arena *arena = filler->reader->arena;
    Map fillings = {0};
    Buffer key = {.arena = arena};
    for (size_t i = 0; i < filler->holes.count; i++) {
        const AsmHole *hole = &filler->holes.items[i];
        Str content = hole->open ? content_of_call(filler, pieces, pieces[i], hole->open)
                                 : content_of(filler, pieces[i], hole->is_quoted);
        *MAP_OBTAIN(arena, &fillings, hole->key, Str) = content;
        buffer_format(&key, "%s%.*s", i ? " " : "", STR_ARG(content));
    }
    AsmForm form = {.key = buffer_text(&key)};
    if (filler->failed || !map_add(arena, &filler->keys, form.key))
        return;
    asm_read(arena, filler->reader->source, filler->keyword, &fillings, &form.statement);
    PUSH(arena, &filler->forms.list, form);
    filler->failed |= !form.statement.complete || filler->forms.list.count > MAX_FORMS;
}

static void fill(Filler *filler, const Span *pieces, int depth);

/* Puts the arguments of each call of the macro in the place of its parameters. */
static void fill_parameters(Filler *filler, const Span *pieces, const Directive *definition, int depth) {
    const Source *source = filler->reader->source;
    const Indexes *calls = map_get(&filler->reader->calls, token_text(source, definition->operand));
    for (size_t call = 0; calls && call < calls->count && !filler->failed; call++) {
        At open = token_next(source, calls->items[call]);
        Spans arguments = split_list(filler->reader->arena, source, open, token(source, open)->partner);
        Span filled[MAX_HOLES];
        for (size_t i = 0; i < filler->holes.count; i++) {
            size_t place = is_parameter(source, pieces[i]) && !filler->holes.items[i].open
                               ? macro_parameter(source, pieces[i].first)
                               : NOT_FOUND;
            filler->failed |= place != NOT_FOUND && place >= arguments.count;
            filled[i] = place < arguments.count ? arguments.items[place] : pieces[i];
        }
        fill(filler, filled, depth + 1);
    }
}

/* Puts each definition of the macro in the place of its name. */
static void fill_macro(Filler *filler, const Span *pieces, size_t hole, const Indexes *definitions,
                       int depth) {
    Span filled[MAX_HOLES];
    memcpy(filled, pieces, filler->holes.count * sizeof *pieces);
    FOR_EACH (const uint32_t, index, definitions) {
        const Directive *definition = &filler->reader->source->directives.items[*index];
        bool has_parameters = definition->body != definition->operand + 1;
        filler->failed |= definition->body && has_parameters != (filler->holes.items[hole].open != 0);
        filled[hole] = (Span){definition->body, definition->last};
        fill(filler, filled, depth + 1);
    }
}

static void fill(Filler *filler, const Span *pieces, int depth) {
    const Source *source = filler->reader->source;
    filler->failed |= ++filler->steps > MAX_STEPS || depth > MAX_DEPTH;
    for (size_t i = 0; i < filler->holes.count && !filler->failed; i++) {
        if (is_parameter(source, pieces[i]) && !filler->holes.items[i].open) {
            fill_parameters(filler, pieces, token_directive(source, pieces[i].first), depth);
            return;
        }
    }
    for (size_t i = 0; i < filler->holes.count && !filler->failed; i++) {
        const Indexes *definitions = pieces[i].first == pieces[i].last && !filler->holes.items[i].is_quoted
                                         ? source_definitions(source, token_text(source, pieces[i].first))
                                         : NULL;
        if (definitions) {
            fill_macro(filler, pieces, i, definitions, depth);
            return;
        }
    }
    if (!filler->failed)
        add_form(filler, pieces);
}

/* The statement's holes, and the macros that those which it calls use in turn. */
static AsmHoles all_holes(const AsmReader *reader, const AsmStatement *statement) {
    const Source *source = reader->source;
    AsmHoles holes = {0};
    FOR_EACH (const AsmHole, hole, &statement->holes) {
        PUSH(reader->arena, &holes, *hole);
        const Directive *called =
            &source->directives
                 .items[hole->open ? source_definition(source, token_text(source, hole->name)) : 0];
        for (At at = called->body; at && at <= called->last; at++)
            if (is_word(source, at) && macro_parameter(source, at) == NOT_FOUND)
                PUSH(reader->arena, &holes,
                     (AsmHole){.name = at, .key = str_copy(reader->arena, token_text(source, at))});
    }
    return holes;
}

/* No forms if some hole cannot be filled. */
static AsmForms filled_forms(AsmReader *reader, const AsmStatement *statement) {
    Filler filler = {reader, .keyword = statement->span.first};
    Span pieces[MAX_HOLES] = {{0}};
    Buffer selector = {.arena = reader->arena};
    Map seen = {0};
    bool has_parameter = false;
    AsmHoles holes = all_holes(reader, statement);
    FOR_EACH (const AsmHole, hole, &holes) {
        if (!map_add(reader->arena, &seen, hole->key))
            continue;
        if (filler.holes.count == MAX_HOLES)
            return (AsmForms){0};
        buffer_format(&selector, "%s%s", filler.holes.count ? " \" \" " : "", hole->key.data);
        pieces[filler.holes.count] = (Span){hole->name, hole->name};
        has_parameter |= is_parameter(reader->source, pieces[filler.holes.count]);
        PUSH(reader->arena, &filler.holes, *hole);
    }
    if (!reader->is_indexed)
        index_calls(reader);
    fill(&filler, pieces, 0);
    if (has_parameter || filler.forms.list.count > 1)
        filler.forms.selector = buffer_text(&selector);
    return filler.failed ? (AsmForms){0} : filler.forms;
}

bool asm_read_forms(AsmReader *reader, At keyword, const RowFilter *filter, AsmForms *forms) {
    AsmForm written = {0};
    if (!asm_read(reader->arena, reader->source, keyword, NULL, &written.statement))
        return false;
    *forms = written.statement.holes.count ? filled_forms(reader, &written.statement) : (AsmForms){0};
    if (forms->list.count == 0) {
        forms->selector = str("");
        PUSH(reader->arena, &forms->list, written);
    }
    FOR_EACH (AsmForm, form, &forms->list)
        form->steps = ptx_read(reader->arena, reader->source->tables, filter, form->statement.text);
    return true;
}

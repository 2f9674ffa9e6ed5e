#include "rules/hidden_pastes.h"

#include "facts/pastes.h"
#include "syntax/expressions.h"

/* What the macro gives once its prefix has changed, if it is one of those. */
static Str produced_name(const Translation *translation, Str name) {
    const PasteIndex *index = view_pastes(translation->view);
    FOR_EACH (const Str, macro, &index->macros)
        FOR_EACH (Paste *const, paste, (const Pastes *)map_get(&index->by_macro, *macro)) {
            Str prefix = (*paste)->pieces.items[0].text;
            if (paste_is_rewritten(*paste) && str_starts(name, prefix))
                return str_format(translation->arena, "%.*s%.*s", STR_ARG((*paste)->hip_prefix),
                                  STR_ARG(str_from(name, prefix.length)));
        }
    return name;
}

/* No directive may stand among a macro's arguments. */
static bool may_follow_directive(const Source *source, At at) {
    for (At open = token(source, at)->parent; open; open = token(source, open)->parent)
        if (is_punctuator(source, open, '('))
            return false;
    return token(source, at)->starts_line && !is_punctuator(source, at, '(') &&
           !is_punctuator(source, at, ')');
}

/* The whole lines around the use, if they are near and hold no directive. */
static Span lines_around(const Source *source, At use) {
    Span lines = {use, use};
    while (lines.first > 1 && use - lines.first < WALK_LIMIT && !token(source, lines.first)->directive &&
           !may_follow_directive(source, lines.first))
        lines.first--;
    for (; lines.last + 1 < source->tokens.count && !may_follow_directive(source, lines.last + 1);
         lines.last++)
        if (lines.last - use >= WALK_LIMIT || token(source, lines.last)->directive)
            return (Span){0, 0};
    return may_follow_directive(source, lines.first) && !token(source, lines.first)->directive ? lines
                                                                                               : (Span){0, 0};
}

static void add_line(Translation *translation, size_t offset, Str line) {
    Str text = translation->source->text;
    const char *ending = line_ending_near(text, offset).data;
    bool lacks_ending = offset == text.length && !is_line_end(text.data[offset - 1]);
    edit_bytes(translation, offset, offset,
               str_format(translation->arena, "%s%s%s", lacks_ending ? ending : "", line.data, ending),
               RULE_PASTE);
}

/* Before the blanks that the token's line starts with. The text's end, for no token. */
static size_t line_start(const Source *source, At at) {
    if (at >= source->tokens.count)
        return source->text.length;
    size_t offset = token(source, at)->offset;
    while (offset && is_blank(source->text.data[offset - 1]))
        offset--;
    return offset;
}

bool alias_around(Translation *translation, At use, Str produced, Str wanted, Map *aliases) {
    const Source *source = translation->source;
    Arena *arena = translation->arena;
    Span lines = lines_around(source, use);
    if (lines.first &&
        map_add(arena, aliases, str_format(arena, "%u %.*s", lines.first, STR_ARG(produced)))) {
        add_line(translation, line_start(source, lines.first),
                 str_format(arena, "#define %.*s %.*s", STR_ARG(produced), STR_ARG(wanted)));
        add_line(translation, line_start(source, lines.last + 1),
                 str_format(arena, "#undef %.*s", STR_ARG(produced)));
    }
    return lines.first != 0;
}

static void alias(Translation *translation, At use, const NameRow *row, Map *aliases) {
    Str produced = produced_name(translation, row->cuda);
    advise_on_row(translation, use, row, row->cuda);
    need_compat(translation, row->terms.compat, use);
    if (row->target == TARGET_MISSING)
        return;
    Str wanted = row->target == TARGET_RENAMED ? row->hip : row->cuda;
    if (!str_equal(produced, wanted) && !alias_around(translation, use, produced, wanted, aliases))
        advise_by_key(translation, use, "pasted-name", wanted);
}

void alias_hidden_pastes(Translation *translation, const Map *mended, Map *aliases) {
    View *view = translation->view;
    Facts pasted = facts_of_kind(&view->file->meaning, FACT_PASTED);
    FOR_EACH (const Fact, fact, &pasted) {
        At use = token_around(translation->source, fact->start);
        const NameRow *row = row_named(translation, fact->text, use);
        if (row && use && !map_get(mended, fact->text) &&
            !map_get(&view->project->pasted_names, fact->text) && view_is_live(view, use) &&
            !view_is_amd_only(view, use) && !is_fenced(translation, fact->start) &&
            !project_declared(view->project, fact->text)->list.count)
            alias(translation, use, row, aliases);
    }
}

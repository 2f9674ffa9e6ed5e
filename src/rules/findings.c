/* What the parse found: its repairs become edits, and its findings edits or warnings, as their rows say. */
#include "facts/folders.h"
#include "rules/translation.h"
#include "syntax/expressions.h"

static Str filled_in(const Translation *translation, Str text, const Fact *fact, At at) {
    const NameRow *row = row_named(translation, fact->detail, at);
    text = str_replace(translation->arena, text, str("{hip}"),
                       row && row->target == TARGET_RENAMED ? row->hip : fact->detail);
    return str_replace(translation->arena, str_replace(translation->arena, text, str("{}"), fact->detail),
                       str("{ }"), str(" "));
}

/* An earlier translation has put it into that call. Where the parse cannot resolve the call, it gives all of
 * it. */
static bool is_wrapped(const Source *source, Span span, Str before, Str after) {
    if (!str_start_among(before, "chipify_ CHIPIFY_").length || !str_is(after, ")"))
        return false;
    bool is_the_call =
        str_starts(span_text(source, span), before) && token(source, span.first + 1)->partner == span.last;
    return is_the_call || (str_ends(str_slice(source->text, 0, token(source, span.first)->offset), before) &&
                           is_punctuator(source, token_next(source, span.last), ')'));
}

static Span inside_block(const Source *source, Span span) {
    return token(source, span.first)->partner == span.last ? (Span){span.first + 1, span.last - 1} : span;
}

/* Returns whether the row could be applied. */
static bool edit(Translation *translation, const Fact *fact, const FindingRow *row, Span span) {
    const Source *source = translation->source;
    bool passes_through = fact->is_generic && !str_is(row->generic, "=");
    Str header = passes_through && !row->compat.length ? str("generic") : row->compat;
    Str before = passes_through ? str_format(translation->arena, "%.*s(", STR_ARG(row->generic))
                                : filled_in(translation, row->before, fact, span.first);
    Str after = passes_through ? str(")") : filled_in(translation, row->after, fact, span.first);
    const Compat *compat = header.length ? compat_if_allowed(translation, header, span.first) : NULL;
    bool wraps = before.length || after.length;
    if ((passes_through && !row->generic.length) || (header.length && !compat) ||
        (wraps && fact->end == fact->start) || (!wraps && !str_is(row->generic, "=")))
        return false;
    /* A cast binds more tightly than most operators. */
    At operand = is_punctuator(source, span.first, '*') ? token_next(source, span.first) : span.first;
    if (!after.length && str_ends(before, str(")")) && postfix_end(source, operand) != span.last) {
        before = str_format(translation->arena, "%s(", before.data);
        after = str(")");
    }
    if (str_starts(before, str("#")))
        wrap_in_lines(translation, inside_block(source, span), before, after);
    else if (wraps && !is_wrapped(source, span, before, after))
        wrap_span(translation, span, before, after, RULE_TYPE);
    else if (!wraps && !compat)
        need_runtime(translation, span.first);
    need_compat(translation, compat, span.first);
    return true;
}

/* A host compiler that reads the file may know no execution spaces, unless the declaration has one already.
 */
static Str known_spaces(Translation *translation, At at, Str spaces) {
    const Source *source = translation->source;
    bool has_own = false;
    for (At word = statement_start(source, at);
         word && word < source->tokens.count && word < at + WALK_LIMIT && !token_in(source, word, "( ; {");
         word++)
        has_own |= token_has_trait(source, word, TRAIT_DEVICE_MARK) ||
                   token_has_trait(source, word, TRAIT_HOST_MARK);
    const Compat *compat = translation->view->file->in_host_unit && !has_own
                               ? compat_if_allowed(translation, str("macros"), at)
                               : NULL;
    if (!compat) {
        need_runtime(translation, at);
        return spaces;
    }
    need_compat(translation, compat, at);
    return str_format(translation->arena, "CHIPIFY_GPU_CODE(%.*s) ", STR_ARG(str_trim(spaces)));
}

static void add_repair(Translation *translation, const Fact *repair) {
    At at = token_around(translation->source, repair->start);
    if (!view_is_live(translation->view, at) || view_is_amd_only(translation->view, at) ||
        is_fenced(translation, repair->start))
        return;
    bool adds_spaces = repair->start == repair->end &&
                       str_start_among(repair->text, "__host__ __device__ __global__").length &&
                       !token(translation->source, at)->directive;
    edits_add(translation->arena, &translation->result.edits,
              (Edit){repair->start, repair->end,
                     adds_spaces ? known_spaces(translation, at, repair->text) : repair->text, RULE_DIALECT,
                     .side = (Side)repair->number});
}

/* Of the facts that differ only in their types, the generic one comes last, and serves for all. */
static bool has_successor(const Facts *facts, const Fact *fact) {
    const Fact *next = fact + 1;
    return next < facts->items + facts->count && next->start == fact->start && next->end == fact->end &&
           str_equal(next->text, fact->text);
}

static bool applies(const Project *project, const FindingRow *row) {
    return row && (!row->is_for_rdc || folder_of_all(project)->needs_rdc ||
                   (folder_of_all(project)->build_traits & BUILD_RDC));
}

void rule_findings(Translation *translation) {
    const Source *source = translation->source;
    Facts repairs = facts_of_kind(&translation->view->file->meaning, FACT_REPAIR);
    Facts findings = facts_of_kind(&translation->view->file->meaning, FACT_FINDING);
    FOR_EACH (const Fact, repair, &repairs)
        add_repair(translation, repair);
    FOR_EACH (const Fact, fact, &findings) {
        const FindingRow *row = map_get(&translation->tables->findings, fact->text);
        Span span = {token_around(source, fact->start),
                     token_around(source, fact->end - (fact->end > fact->start))};
        if (applies(translation->view->project, row) && span.first && !has_successor(&findings, fact) &&
            view_is_live(translation->view, span.first) && !view_is_amd_only(translation->view, span.first) &&
            !edit(translation, fact, row, span) && row->advice.length)
            PUSH(translation->arena, &translation->unmended, *fact);
    }
}

/* One flag mends all the places of a file that ask for it. */
static void advise_on_finding(Translation *translation, const Fact *fact, const Advice *advice,
                              Map *asked_flags) {
    size_t count = translation->result.diagnostics.count;
    advise(translation, token_around(translation->source, fact->start), advice, fact->detail);
    Diagnostic *added =
        translation->result.diagnostics.count > count ? &LAST(&translation->result.diagnostics) : NULL;
    if (added && added->level == LEVEL_WARNING && advice->flag.length &&
        !map_add(translation->arena, asked_flags, advice->flag))
        added->level = LEVEL_NOTE;
}

/* With an empty code, it stands for any warning on the line. */
static Str warning_key(Arena *arena, size_t line, const char *code) {
    return str_format(arena, "%zu %s", line, code);
}

/* One that says the code will not compile is mostly the consequence of a warning that stands there already.
 */
void rule_finding_warnings(Translation *translation) {
    const Source *source = translation->source;
    Arena *arena = translation->arena;
    Lines lines = translation->unmended.count ? lines_index(arena, source->text) : (Lines){0};
    Map warned = {0};
    Map asked_flags = {0};
    for (size_t i = 0; translation->unmended.count && i < translation->result.diagnostics.count; i++) {
        const Diagnostic *diagnostic = &translation->result.diagnostics.items[i];
        size_t line = lines_find(&lines, diagnostic->offset);
        if (diagnostic->level == LEVEL_WARNING) {
            map_add(arena, &warned, warning_key(arena, line, diagnostic->code));
            map_add(arena, &warned, warning_key(arena, line, ""));
        }
    }
    FOR_EACH (const Fact, fact, &translation->unmended) {
        const FindingRow *row = map_get(&translation->tables->findings, fact->text);
        const Advice *advice = tables_advice(translation->tables, row->advice);
        size_t line = lines_find(&lines, fact->start);
        const char *code = str_is(fact->text, "rejected") ? "" : advice->code;
        /* A launch's chevrons may stand on the line after its kernel. */
        size_t next_line = line + str_is(fact->text, "device-launch");
        if (!map_get(&warned, warning_key(arena, line, code)) &&
            !map_get(&warned, warning_key(arena, next_line, code)))
            advise_on_finding(translation, fact, advice, &asked_flags);
    }
}

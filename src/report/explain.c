#include "report/explain.h"

#include "base/buffer.h"

enum { LINE_WIDTH = 78 };

static void add_paragraph(Buffer *out, const char *indent, Str text) {
    size_t column = 0;
    for (Str word; (word = str_cut_word(&text)).length; column += word.length + 1) {
        if (column > 0 && strlen(indent) + column + word.length > LINE_WIDTH) {
            buffer_put(out, "\n");
            column = 0;
        }
        buffer_format(out, "%s%.*s", column ? " " : indent, STR_ARG(word));
    }
    buffer_put(out, "\n");
}

static void add_advice(Buffer *out, const Advice *advice, Str name, int64_t value) {
    if (!advice)
        return;
    Str text = str_format(out->arena, "%s [%s]: %.*s. %.*s", advice->level == LEVEL_NOTE ? "Note" : "Warning",
                          advice->code, STR_ARG(advice->message), STR_ARG(advice->text));
    text = str_replace(out->arena, text, str("{value}"), str_format(out->arena, "%lld", (long long)value));
    add_paragraph(out, "    ", str_replace(out->arena, text, str("{}"), name));
}

static void add_terms(Buffer *out, const RowTerms *terms) {
    if (terms->needs_warp32)
        buffer_put(out, ", with --warp 32");
    if (terms->needs_device_code || terms->needs_device_side)
        buffer_put(out, ", in device code");
    if (terms->needs_library)
        buffer_format(out, ", in code that includes %.*s", STR_ARG(terms->needs_library->title));
    if (terms->compat)
        buffer_format(out, ", with chipify_compat/%s", terms->compat->name);
    buffer_format(out, " (%s:%u)\n", terms->file, terms->line);
}

static void add_row(Buffer *out, const NameRow *row, Str name, Str target) {
    static const char *const outcomes[] = {"becomes ", "stays", "has no counterpart in HIP",
                                           "is not needed in HIP"};
    buffer_format(out, "%.*s: %s of %.*s\n  %s", STR_ARG(name), name_kind_spelling(row->kind),
                  STR_ARG(row->library->title),
                  row->kind == KIND_FIELD && row->terms.compat ? "is read through " : outcomes[row->target]);
    if (row->target == TARGET_RENAMED)
        buffer_add(out, target);
    if (row->rocm.length)
        buffer_format(out, ", from ROCm %.*s on", STR_ARG(row->rocm));
    add_terms(out, &row->terms);
    add_advice(out,
               row->terms.advice || row->target != TARGET_MISSING ? row->terms.advice : row->library->advice,
               name, 0);
}

static void add_calls(Buffer *out, const Word *word) {
    static const char *const actions[] = {CALL_ACTIONS(AS_SPELLING)};
    for (const CallRow *row = word->calls; row; row = row->next) {
        buffer_format(out, "  in a call of %.*s", STR_ARG(word->text));
        if (row->argument_count != ANY_ARGUMENT_COUNT)
            buffer_format(out, " with %zu arguments", row->argument_count);
        FOR_EACH (const CallTest, test, &row->tests)
            buffer_format(out, " if %s%zu%c%.*s", test->negated ? "!" : "", test->position, test->relation,
                          STR_ARG(test->operand));
        buffer_format(out, ": %s", actions[row->action]);
        if (row->position)
            buffer_format(out, " argument %zu", row->position);
        if (row->text.length)
            buffer_format(out, " '%.*s'", STR_ARG(row->text));
        add_terms(out, &row->terms);
        add_advice(out, row->terms.advice, word->text, 0);
    }
}

static void add_macro(Buffer *out, const MacroRow *macro) {
    buffer_format(out, "%.*s: a macro that code tests\n  ", STR_ARG(macro->name));
    if (macro->presence.length)
        buffer_format(out, "a test of its presence becomes one of %.*s", STR_ARG(macro->presence));
    else
        buffer_put(out, "stays");
    if (macro->value_name.length)
        buffer_format(out, "; its value becomes %.*s", STR_ARG(macro->value_name));
    add_terms(out, &macro->terms);
    add_advice(out, macro->terms.advice, macro->name, macro->value);
}

static void add_word(Buffer *out, const Tables *tables, Str subject) {
    size_t dot = str_find_last_byte(subject, '.');
    const Word *word = tables_word(tables, dot == NOT_FOUND ? subject : str_from(subject, dot + 1));
    if (!word)
        return;
    for (const NameRow *row = word->fields; row; row = row->next)
        if (dot == NOT_FOUND || str_equal(row->cuda, subject))
            add_row(out, row, row->cuda, row->hip);
    if (dot != NOT_FOUND)
        return;
    const NameRow *usual = word_usual_row(word);
    for (const NameRow *row = usual; row; row = row->next)
        add_row(out, row, subject, row->hip);
    for (const NameRow *row = word->rows; row != usual; row = row->next)
        add_row(out, row, subject, row->hip);
    add_calls(out, word);
    if (word->macro)
        add_macro(out, word->macro);
    if (out->length == 0 && word_may_collide(word))
        buffer_format(
            out,
            "%.*s: a name that HIP's headers have\n  stays; a project's own name that collides with it is renamed\n",
            STR_ARG(subject));
}

static void add_ptx(Buffer *out, const Tables *tables, Matcher *matcher, Str subject) {
    FOR_EACH (const PtxRow, row, &tables->ptx) {
        /* The last row matches anything. */
        if (row == &LAST(&tables->ptx) || matcher_run(matcher, row->pattern, subject) != MATCH_YES)
            continue;
        buffer_format(out, "%.*s: inline PTX\n  %s", STR_ARG(subject),
                      row->target == TARGET_MISSING ? "is not translated" : "is translated");
        add_terms(out, &row->terms);
        add_advice(out, row->terms.advice, subject, 0);
        return;
    }
}

static Str explain(const Tables *tables, Arena *arena, Str subject) {
    Buffer out = {.arena = arena};
    Matcher *matcher = matcher_new(arena);
    const Code *code = tables_code(tables, subject);
    if (code) {
        buffer_format(&out, "[%.*s]\n", STR_ARG(subject));
        add_paragraph(&out, "  ", code->explanation);
    }
    FOR_EACH (const NameRow *const, row, &tables->patterns)
        if (matcher_run(matcher, (*row)->pattern, subject) == MATCH_YES)
            add_row(&out, *row, subject, matcher_expand(matcher, arena, (*row)->hip));
    for (const NameRow *row = tables_header(tables, subject); row; row = row->next)
        add_row(&out, row, subject, row->hip);
    add_word(&out, tables, subject);
    if (out.length == 0 && tables_prefix(tables, subject))
        add_row(&out, tables_prefix(tables, subject), subject, subject);
    if (out.length == 0)
        add_ptx(&out, tables, matcher, subject);
    return buffer_text(&out);
}

void explain_print(const Tables *tables, const char *subject, FILE *out, Log log) {
    Str text = explain(tables, log.arena, str(subject));
    if (text.length == 0)
        log_add(log, LEVEL_ERROR, "usage", "", "'%s' is neither a warning code nor a name in the tables",
                subject)
            ->advice = "A name that is the same in CUDA and in HIP needs no row, and is left as it is.";
    else if (out)
        (void)fputs(text.data, out);
    log_lost_output(log, out);
}

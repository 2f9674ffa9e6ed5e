#include "rules/remarks.h"

void remarks_find_fences(Translation *translation) {
    FOR_EACH (const Remark, remark, &translation->source->remarks) {
        Str rest = remark->text;
        bool is_off = translation->fences.count % 2 == 1;
        if (str_is(str_cut_word(&rest), is_off ? "on" : "off"))
            PUSH(translation->arena, &translation->fences, remark->offset + remark->length);
    }
}

static Str allowance(Arena *arena, size_t line, Str code) {
    return str_format(arena, "%zu %.*s", line, STR_ARG(code));
}

static void report_unknown_code(Translation *translation, const Remark *remark, Str code) {
    Log log = {translation->arena, &translation->result.diagnostics};
    Diagnostic *diagnostic =
        log_add(log, LEVEL_WARNING, "bad-remark", "", "there is no warning code '%.*s'", STR_ARG(code));
    diagnostic->advice = "Write the code that stands in brackets after the warning.";
    diagnostic->offset = remark->offset;
    diagnostic->length = remark->length;
}

/* A remark on a line of its own speaks for the next line. Whatever follows its codes is the reason. */
static void read_allowances(Translation *translation, const Remark *remark, const Lines *lines,
                            Map *allowed) {
    Arena *arena = translation->arena;
    Str rest = str_replace(arena, remark->text, str(","), str(" "));
    if (!str_is(str_cut_word(&rest), "allow"))
        return;
    size_t line = lines_find(lines, remark->offset);
    bool stands_alone =
        str_trim(str_slice(lines->text, lines_start(lines, line), remark->offset)).length == 0;
    size_t next_line = lines_find(lines, remark->offset + remark->length - 1) + 1;
    Str code = str_cut_word(&rest);
    if (!tables_code(translation->tables, code))
        report_unknown_code(translation, remark, code);
    for (; tables_code(translation->tables, code); code = str_cut_word(&rest)) {
        map_add(arena, allowed, allowance(arena, line, code));
        if (stands_alone)
            map_add(arena, allowed, allowance(arena, next_line, code));
    }
}

/* A remark for the line of an opening parenthesis speaks for what stands directly in it. */
static bool is_allowed(Translation *translation, const Map *allowed, const Lines *lines,
                       const Diagnostic *diagnostic) {
    const Source *source = translation->source;
    At at = source->tokens.count ? token_at_offset(source, diagnostic->offset) : 0;
    At open = at && is_punctuator(source, token(source, at)->parent, '(') ? token(source, at)->parent : 0;
    return map_get(allowed, allowance(translation->arena, lines_find(lines, diagnostic->offset),
                                      str(diagnostic->code))) ||
           (open &&
            map_get(allowed, allowance(translation->arena, lines_find(lines, token(source, open)->offset),
                                       str(diagnostic->code))));
}

void remarks_drop_allowed(Translation *translation) {
    if (translation->source->remarks.count == 0)
        return;
    Lines lines = lines_index(translation->arena, translation->source->text);
    Map allowed = {0};
    FOR_EACH (const Remark, remark, &translation->source->remarks)
        read_allowances(translation, remark, &lines, &allowed);
    Diagnostics *diagnostics = &translation->result.diagnostics;
    size_t kept = 0;
    FOR_EACH (const Diagnostic, diagnostic, diagnostics)
        if (!is_allowed(translation, &allowed, &lines, diagnostic))
            diagnostics->items[kept++] = *diagnostic;
    diagnostics->count = kept;
}

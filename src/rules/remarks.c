#include "rules/remarks.h"

static void report(Translation *translation, const Remark *remark, Str message, const char *advice) {
    Log log = {translation->arena, &translation->result.diagnostics};
    Diagnostic *diagnostic = log_add(log, LEVEL_WARNING, "bad-remark", "", "%.*s", STR_ARG(message));
    diagnostic->advice = advice;
    diagnostic->offset = remark->offset;
    diagnostic->length = remark->length;
}

/* Letter case does not count, nor does punctuation after the word. */
static bool says(const Remark *remark, const char *word) {
    size_t length = 0;
    while (length < remark->text.length && is_word_byte(remark->text.data[length]))
        length++;
    return str_equal_ignoring_case(str_slice(remark->text, 0, length), str(word));
}

void remarks_find_fences(Translation *translation) {
    static const char ADVICE[] =
        "Write 'chipify: on' in a comment where the translation is to go on, or at the file's end.";
    const Source *source = translation->source;
    const Remark *open = NULL;
    FOR_EACH (const Remark, remark, &source->remarks) {
        if (open && says(remark, "off"))
            report(translation, open, str("this 'off' has no 'on' before the next 'off'"), ADVICE);
        if (!says(remark, open ? "on" : "off"))
            continue;
        PUSH(translation->arena, &translation->fences, remark->offset + remark->length);
        open = open ? NULL : remark;
    }
    if (open && str_trim(str_from(source->text, open->offset + open->length)).length)
        report(translation, open, str("this 'off' has no 'on', so the rest of the file is not translated"),
               ADVICE);
}

static Str allowance(Arena *arena, size_t line, Str code) {
    return str_format(arena, "%zu %.*s", line, STR_ARG(code));
}

/* A remark on a line of its own speaks for the next line. Whatever follows its codes is the reason. */
static void read_allowances(Translation *translation, const Remark *remark, const Lines *lines,
                            Map *allowed) {
    Arena *arena = translation->arena;
    Str rest = str_replace(arena, remark->text, str(","), str(" "));
    if (!says(remark, "allow"))
        return;
    str_cut_word(&rest);
    size_t line = lines_find(lines, remark->offset);
    bool stands_alone =
        str_trim(str_slice(lines->text, lines_start(lines, line), remark->offset)).length == 0;
    size_t next_line = lines_find(lines, remark->offset + remark->length - 1) + 1;
    Str code = str_cut_word(&rest);
    if (!tables_code(translation->tables, code))
        report(translation, remark, str_format(arena, "there is no warning code '%.*s'", STR_ARG(code)),
               "Write the code that stands in brackets after the warning.");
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

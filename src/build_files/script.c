#include "build_files/script.h"

#include "base/buffer.h"
#include "rules/remarks.h"

Str lower_case(Arena *arena, Str text) {
    char *lower = NEW_ARRAY(arena, char, text.length + 1);
    for (size_t i = 0; i < text.length; i++)
        lower[i] = (char)(text.data[i] >= 'A' && text.data[i] <= 'Z' ? text.data[i] | 0x20 : text.data[i]);
    return (Str){lower, text.length};
}

bool has_any(Str text, const char *parts) {
    for (Str rest = str(parts); rest.length;)
        if (str_find(text, str_cut(&rest, ' ')) != NOT_FOUND)
            return true;
    return false;
}

size_t identifier_end(const Script *script, size_t start, size_t limit) {
    while (start < limit && is_word_byte(byte_at(script, start)))
        start++;
    return start;
}

Range without_quotes(const Script *script, Range range) {
    size_t quotes = (range.end - range.start - unquoted(text_at(script, range)).length) / 2;
    return (Range){range.start + quotes, range.end - quotes};
}

void script_add_comment(Script *script, Range comment) {
    source_add_comment(script->arena, &script->source, comment.start, comment.end - comment.start);
}

void script_read_remarks(Script *script) {
    remarks_find_fences(&script->translation);
    for (size_t i = 0; i < script->code.count && !script->names_cuda; i++) {
        Str code = lower_case(script->arena, text_at(script, script->code.items[i]));
        script->names_cuda = has_any(code, "cuda nvcc .cu sm_");
    }
}

void script_edit(Script *script, Range range, Str text) {
    if (!str_equal(text, text_at(script, range)))
        edit_bytes(&script->translation, range.start, range.end, text, RULE_BUILD);
}

void script_insert(Script *script, size_t offset, Str text) {
    script_edit(script, (Range){offset, offset}, text);
}

void script_edit_name(Script *script, Range range, Str text, Rule rule) {
    if (!is_fenced(&script->translation, range.start) && !str_equal(text, text_at(script, range)))
        edits_add(script->arena, &script->name_edits,
                  (Edit){(uint32_t)range.start, (uint32_t)range.end, text, rule, .side = SIDE_BETWEEN});
}

void script_settle_names(Script *script) {
    edits_settle(&script->name_edits);
}

Str script_renamed(const Script *script, Range range) {
    return edits_apply_within(script->arena, script->text, range.start, range.end, &script->name_edits);
}

Range script_with_gap(const Script *script, Range range) {
    size_t start = range.start;
    while (is_blank(byte_at(script, start - 1)))
        start--;
    char next = byte_at(script, range.end);
    bool stands_apart = !next || is_space(next) || is_one_of(next, ")\">");
    if (start > 0 && !is_one_of(byte_at(script, start - 1), "\r\n\\") && stands_apart)
        return (Range){start, range.end};
    return range;
}

void script_quote(Script *script, Range argument) {
    if (!map_add(script->arena, &script->quoted, str_format(script->arena, "%zu", argument.start)))
        return;
    script_insert(script, argument.start, str("\""));
    script_insert(script, argument.end, str("\""));
}

/* CMake drops repeated options from a list, which would tear a flag from its value. */
static Str as_list(Arena *arena, Str flags) {
    if (has_any(flags, "-X -isystem -include") || has_text(flags, "-x "))
        return str_format(arena, "SHELL:%.*s", STR_ARG(flags));
    return str_replace(arena, flags, str(" "), str(";"));
}

/* A word is an element of a list. The argument of append() becomes a list of its own where it is not one
 * flag. */
static void replace_element(Script *script, const ScriptWord *word, Str text) {
    char quote = byte_at(script, word->at.start - 1);
    Str flags = str_replace(script->arena, text, str(" "), str_format(script->arena, "%c, %c", quote, quote));
    if (word->holds_place && (!text.length || has_text(text, " "))) {
        script_edit(script, (Range){word->unquoted.start, word->whole.start}, str("extend(["));
        script_insert(script, word->unquoted.end, str("]"));
    }
    script_edit(script, text.length ? word->at : word->whole, flags);
}

void script_replace_word(Script *script, const ScriptWord *word, Str text) {
    if (word->joining == JOIN_STRINGS) {
        replace_element(script, word, text);
        return;
    }
    if (text.length == 0 && word->holds_place) {
        script_edit(script, word->at, str("\"\""));
        return;
    }
    if (text.length == 0) {
        Range removed = word->whole.end ? word->whole : word->at;
        bool is_in_list = script->language == LANGUAGE_CMAKE && byte_at(script, removed.start - 1) == ';';
        script_edit(script,
                    is_in_list ? (Range){removed.start - 1, removed.end} : script_with_gap(script, removed),
                    text);
        return;
    }
    if (has_text(text, " ") && word->unquoted.end)
        script_quote(script, word->unquoted);
    if (has_text(text, " ") && word->joining == JOIN_LIST)
        text = as_list(script->arena, text);
    if (word->joining == JOIN_ARGUMENTS)
        text = str_replace(script->arena, text, str(" "), str("\" \""));
    script_edit(script, word->at, text);
}

Str script_lines(const Script *script, const char *key, Str filling) {
    Buffer lines = {.arena = script->arena};
    for (const BuildRow *row = map_get(&script->tables.lines, str(key)); row; row = row->next) {
        Str line = str_replace(script->arena, row->cells[LINE_TEXT], str("{indent}"), str("    "));
        buffer_add(&lines, str_replace(script->arena, line, str("{}"), filling));
        buffer_add_byte(&lines, '\n');
    }
    return buffer_text(&lines);
}

Str script_reference(const Script *script, const char *name) {
    return str_format(script->arena, script->language == LANGUAGE_MAKE ? "$(%s)" : "${%s}", name);
}

bool script_lacks_rdc(const Script *script) {
    unsigned own = script->language == LANGUAGE_CMAKE ? BUILD_RDC_IN_CMAKE : BUILD_RDC_ELSEWHERE;
    return script->folder->needs_rdc && !(script->folder->build_traits & own);
}

void script_advise(Script *script, Range range, Str key) {
    const Advice *advice = key.length ? tables_advice(script->project->tables, key) : NULL;
    Str rest = text_at(script, range);
    Str name = str_trim(str_cut(&rest, '\n'));
    if (advice && !is_fenced(&script->translation, range.start))
        advise_on_bytes(&script->translation, range.start, name.length, advice, name);
}

static bool needs_cxx17(Script *script) {
    FOR_EACH (Library *const, library, &script->project->tables->libraries)
        if (set_has(script->folder->libraries, (*library)->id) &&
            build_row_of_kind(&script->tables.toolkit, (*library)->name, "c++17"))
            return true;
    return false;
}

static const char BEFORE_CXX14[] = "98 03 0x 11";

/* Does the file set the variable, and always to such a standard? */
static bool holds_old_standard(const Script *script, Str variable) {
    bool is_set = false;
    for (Str rest = variable.length ? script->text : str(""), line; (line = str_cut_line(&rest)).length;) {
        Str value = str_cut(&line, '#');
        Str name = str_trim(str_cut(&value, '='));
        name.length -= name.length && is_one_of(name.data[name.length - 1], ":?");
        if (!str_equal(str_trim(name), variable))
            continue;
        value = str_trim(value);
        if (!str_in(str_from(value, has_text(value, "++") ? str_find(value, str("++")) + 2 : 0),
                    BEFORE_CXX14))
            return false;
        is_set = true;
    }
    return is_set;
}

/* The compatibility headers need C++14, and ROCm's counterparts of CUB and Thrust C++17. */
const char *script_raised_standard(Script *script, Str year) {
    bool is_variable = has_prefix(year, "$") && !(script->folder->build_traits & BUILD_CXX20);
    if (needs_cxx17(script))
        return is_variable || str_in(year, "98 03 0x 11 1y 14") ? "17" : NULL;
    return str_in(year, BEFORE_CXX14) || holds_old_standard(script, leading_variable(year)) ? "14" : NULL;
}

Str script_mpi_flags(const Script *script, Str compiler) {
    return str_trim(
        script_lines(script, script->language == LANGUAGE_MAKE ? "make-mpi" : "shell-mpi", compiler));
}

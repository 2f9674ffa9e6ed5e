/* x.cu becomes x.hip wherever a build file names it: alone, in a pattern rule, a glob or a regular
 * expression. */
#include "base/path.h"
#include "build_files/script.h"
#include "facts/file_names.h"

enum { LONGEST_PATH = 4096, LONGEST_CHOICE = 64 };

static bool is_path_byte(char byte) {
    return is_word_byte(byte) || is_one_of(byte, "./+-") || (unsigned char)byte >= 0x80;
}

static bool is_cu_at(const Script *script, size_t at) {
    return (byte_at(script, at) | 0x20) == 'c' && (byte_at(script, at + 1) | 0x20) == 'u' &&
           !is_word_byte(byte_at(script, at + 2));
}

/* x.cu.o is named after x.cu, while x.cu.cc and x.cu.txt are files that keep their names. */
static bool is_renamed_with_source(const Script *script, size_t end) {
    if (byte_at(script, end) != '.' || !is_word_byte(byte_at(script, end + 1)))
        return byte_at(script, end) != '/';
    Range extension = {end + 1, identifier_end(script, end + 1, script->text.length)};
    return str_in(text_at(script, extension), "o obj lo d dep deps ptx cubin fatbin") ||
           name_is_template_suffix(text_at(script, (Range){end, extension.end}));
}

/* A file that the inputs do not hold keeps its name. Only a literal path tells that. */
static bool is_outside_inputs(const Script *script, Range path) {
    Str text = text_at(script, path);
    const char *name = path_name(script->file->location);
    bool is_entry = str_in(str(name), "Makefile makefile GNUmakefile CMakeLists.txt");
    char before = byte_at(script, path.start - 1);
    if (!is_entry || !has_prefix(text, "../") || !(is_space(before) || is_one_of(before, "=(\"")))
        return false;
    Arena *arena = script->arena;
    const char *folder = path_folder(arena, script->file->location);
    const char *location = path_reached(arena, folder, str_copy(arena, text).data);
    const File *file = map_get(&script->project->by_location, str(location));
    bool is_inside = script->project->roots.count == 0 || (file && file->output);
    FOR_EACH (const char *const, root, &script->project->roots)
        is_inside |= path_within(location, *root) != NULL;
    return !is_inside;
}

/* The name of the call whose arguments hold the place, or Make's function. */
static Str call_around(const Script *script, size_t at) {
    size_t depth = 1;
    for (size_t steps = 0; at > 0 && depth && steps < LONGEST_PATH; steps++) {
        at--;
        depth += byte_at(script, at) == ')';
        depth -= byte_at(script, at) == '(';
    }
    Range rest = {at + 1, script->text.length};
    while (is_space(byte_at(script, rest.start)))
        rest.start++;
    return text_at(script,
                   (Range){rest.start, depth ? rest.start : identifier_end(script, rest.start, rest.end)});
}

static bool is_prerequisite(const Script *script, Range word) {
    size_t start = word.start;
    while (start && byte_at(script, start - 1) != '\n' && word.start - start < LONGEST_PATH)
        start--;
    Str before = text_at(script, (Range){start, word.start});
    return script->language == LANGUAGE_MAKE && !has_prefix(before, "\t") && has_text(before, ":") &&
           !has_any(before, "= ;") && str_count_byte(before, '(') == str_count_byte(before, ')');
}

/* A glob such as *.c* no longer finds the kernels. Where a list of globs is taken, one for .hip joins it. */
static void add_hip_glob(Script *script, Range extension) {
    Range glob = extension;
    while (glob.start && !is_space(byte_at(script, glob.start - 1)) &&
           byte_at(script, glob.start - 1) != '"' && extension.start - glob.start < LONGEST_PATH)
        glob.start--;
    bool is_quoted = byte_at(script, glob.start - 1) == '"' && byte_at(script, glob.end) == '"';
    bool ends_word = is_quoted || (byte_at(script, glob.start - 1) != '"' &&
                                   (is_space(byte_at(script, glob.end)) || byte_at(script, glob.end) == ')'));
    bool is_needed = ends_word && !is_quoted && is_prerequisite(script, glob);
    if (!is_needed &&
        (!ends_word || !str_in(call_around(script, glob.start), "wildcard GLOB GLOB_RECURSE"))) {
        script_advise(script, (Range){extension.start - 1, extension.end}, str("build-pattern"));
        return;
    }
    Str added = str_format(script->arena,
                           is_needed   ? " $(wildcard %.*s.hip)"
                           : is_quoted ? "\" \"%.*s.hip"
                                       : " %.*s.hip",
                           STR_ARG(text_at(script, (Range){glob.start, extension.start})));
    if (!str_starts(str_from(script->text, glob.end), added))
        script_edit_name(script, extension,
                         str_format(script->arena, "%.*s%s", STR_ARG(text_at(script, extension)), added.data),
                         RULE_PATTERN);
}

static void rename_extension(Script *script, size_t dot) {
    Range path = {dot, dot + strlen(".cu")};
    while (is_path_byte(byte_at(script, path.start - 1)) && dot - path.start < LONGEST_PATH)
        path.start--;
    bool is_pattern = path.start == dot && is_one_of(byte_at(script, dot - 1), "%*\\");
    if (byte_at(script, path.end) == '*' && is_pattern)
        add_hip_glob(script, (Range){dot, path.end + 1});
    else if (is_one_of(byte_at(script, path.end), "?[") && is_pattern)
        script_advise(script, (Range){dot - 1, path.end + 1}, str("build-pattern"));
    else if (is_outside_inputs(script, path))
        script_advise(script, path, str("build-outside"));
    else if (is_renamed_with_source(script, path.end))
        script_edit_name(script, (Range){dot + 1, path.end}, str("hip"),
                         is_pattern ? RULE_PATTERN : RULE_BUILD);
}

/* .{cu,cpp}, .(cu|cpp) and .\(cu\|cpp\) */
static void rename_in_choice(Script *script, size_t open, size_t limit) {
    size_t at = open;
    do {
        if (is_cu_at(script, at + 1) && at + 3 < limit && is_one_of(byte_at(script, at + 3), ",|)}\\"))
            script_edit_name(script, (Range){at + 1, at + 3}, str("hip"), RULE_PATTERN);
        at = identifier_end(script, at + 1, limit);
        while (at < limit && is_one_of(byte_at(script, at), "\\+"))
            at++;
    } while (at < limit && at - open < LONGEST_CHOICE && is_one_of(byte_at(script, at), ",|"));
}

/* What follows the dot in a regular expression. A group at its end gives no other group a new number. */
static void rename_in_expression(Script *script, size_t at, size_t limit) {
    Str rest = text_at(script, (Range){at, limit});
    if (has_prefix(rest, "cuh?$") && script->language == LANGUAGE_CMAKE)
        script_edit_name(script, (Range){at, at + strlen("cuh?")}, str("(hip|cuh)"), RULE_PATTERN);
    else if (has_prefix(rest, "("))
        rename_in_choice(script, at, limit);
    else if (has_prefix(rest, "cu") && is_cu_at(script, at))
        script_edit_name(script, (Range){at, at + strlen("cu")}, str("hip"), RULE_PATTERN);
}

/* Such a name is often made by adding to the source's. */
static bool is_object_extension(const Script *script, size_t dot) {
    return script->language == LANGUAGE_MAKE &&
           str_in(text_at(script, (Range){dot, identifier_end(script, dot + 1, script->text.length)}),
                  ".cuo .cu_o");
}

/* .c[cu] */
static bool lists_u(Str extension) {
    size_t close = str_find_byte(extension, ']');
    return close < LONGEST_CHOICE && str_find_byte(str_slice(extension, 0, close), 'u') != NOT_FOUND;
}

/* Without its dot: *cu, %cu, $(S:cu=o), $(S:o=cu), $(subst cu,o,$(S)), or "cu$" as a regular expression. */
static bool is_bare_extension(const Script *script, size_t at) {
    char before = byte_at(script, at - 1), after = byte_at(script, at + strlen("cu"));
    if (!has_prefix(str_from(script->text, at), "cu") || is_word_byte(before) || is_word_byte(after))
        return false;
    if (is_one_of(before, "*%"))
        return is_space(after) || is_one_of(after, ")},=:\"'") ||
               (after == '.' && is_word_byte(byte_at(script, at + strlen("cu."))) &&
                is_renamed_with_source(script, at + strlen("cu")));
    if (script->language != LANGUAGE_MAKE)
        return before == '"' && after == '$' && byte_at(script, at + strlen("cu$")) == '"';
    size_t start = at - 1;
    while (before == '=' && is_word_byte(byte_at(script, start - 1)) && at - start < LONGEST_CHOICE)
        start--;
    return (before == ':' && after == '=') ||
           (before == '=' && is_one_of(after, ")}") && byte_at(script, start - 1) == ':') ||
           (is_one_of(before, " ,") && after == ',' && str_is(call_around(script, at), "subst"));
}

void rename_sources(Script *script, Range code) {
    for (size_t at = code.start; at < code.end; at++) {
        if (script->text.data[at] == 'c' && is_bare_extension(script, at))
            script_edit_name(script, (Range){at, at + strlen("cu")}, str("hip"), RULE_PATTERN);
        if (script->text.data[at] != '.')
            continue;
        Str rest = text_at(script, (Range){at, code.end});
        if (rest.length >= strlen(".cu") && is_cu_at(script, at + 1))
            rename_extension(script, at);
        else if (is_object_extension(script, at))
            script_edit_name(script, (Range){at + 1, at + strlen(".cu")}, str("hip"), RULE_PATTERN);
        else if (has_prefix(rest, ".{") || has_prefix(rest, ".("))
            rename_in_choice(script, at + 1, code.end);
        else if (has_prefix(rest, ".\\("))
            rename_in_choice(script, at + 2, code.end);
        else if (has_prefix(rest, ".c[") && byte_at(script, at - 1) == '*' && lists_u(rest))
            add_hip_glob(script, (Range){at, at + str_find_byte(rest, ']') + 1});
        else if (has_prefix(rest, ".]") && byte_at(script, at - 1) == '[')
            rename_in_expression(script, at + strlen(".]"), code.end);
        else if (has_prefix(rest, ".cuh?$") && script->language == LANGUAGE_CMAKE)
            rename_in_expression(script, at + 1, code.end);
        else if (has_prefix(rest, ".cuh?"))
            script_advise(script, (Range){at, at + strlen(".cuh?")}, str("build-pattern"));
        else if (has_prefix(rest, ".c*") && byte_at(script, at - 1) == '*' &&
                 !is_word_byte(byte_at(script, at + 3)) && script->folder->has_cu)
            add_hip_glob(script, (Range){at, at + strlen(".c*")});
    }
}

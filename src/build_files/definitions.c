/* The names that a project's build files define for each other, and for the sources. */
#include "build_files/build_files.h"
#include "build_files/script.h"

static void add_macros(Arena *arena, Str text, Map *macros) {
    bool lists_macros = false;
    for (size_t at = 0, start = 0; at <= text.length; at++) {
        if (at < text.length && is_word_byte(text.data[at]))
            continue;
        Str word = str_slice(text, start, at);
        bool is_flag = start && text.data[start - 1] == '-' && has_prefix(word, "D");
        if (word.length && (is_flag || lists_macros))
            map_add(arena, macros, str_copy(arena, str_from(word, is_flag)));
        lists_macros = (lists_macros || has_suffix(word, "compile_definitions")) && at < text.length &&
                       text.data[at] != ')';
        start = at + 1;
    }
}

static void add_libraries(Arena *arena, Str text, Str lower, Map *libraries) {
    for (size_t at; (at = str_find(lower, str("add_library"))) != NOT_FOUND;) {
        at += strlen("add_library");
        lower = str_from(lower, at);
        text = str_from(text, at);
        Str rest = str_trim(text);
        if (!has_prefix(rest, "("))
            continue;
        rest = str_from(rest, 1);
        rest = str_cut(&rest, ')');
        Str name = str_cut_word(&rest);
        /* An imported one by a bare name is mostly the toolkit's own. */
        if (has_text(name, "::") || !has_text(rest, "IMPORTED"))
            map_add(arena, libraries, str_copy(arena, name));
    }
}

void build_file_note_names(Arena *arena, Arena *scratch, Str text, Project *project) {
    add_macros(arena, text, &project->build_macros);
    add_libraries(arena, text, lower_case(scratch, text), &project->build_libraries);
}

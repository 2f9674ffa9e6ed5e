/* The names that a project's build files define for each other, and for the sources. */
#include "build_files/build_files.h"
#include "build_files/cmake_syntax.h"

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

static void add_libraries(Arena *arena, Arena *scratch, Str text, Map *libraries) {
    Script *script = NEW(scratch, Script);
    *script = (Script){.arena = scratch, .text = text, .source.text = text};
    CmakeCommands commands = cmake_parse(script);
    FOR_EACH (const CmakeCommand, command, &commands) {
        Str name = cmake_argument(script, command, 0);
        /* An imported one by a bare name is mostly the toolkit's own. */
        if (str_in(command->verb, "add_library cuda_add_library") &&
            (has_text(name, "::") || !str_is(cmake_argument(script, command, 2), "IMPORTED")))
            map_add(arena, libraries, str_copy(arena, name));
    }
}

void build_file_note_names(Arena *arena, Arena *scratch, Str text, Project *project) {
    add_macros(arena, text, &project->build_macros);
    if (has_text(lower_case(scratch, text), "add_library"))
        add_libraries(arena, scratch, text, &project->build_libraries);
}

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

static void add_library(Arena *arena, const Script *script, const CmakeCommand *command, Project *project) {
    Str name = cmake_argument(script, command, 0);
    /* An imported one by a bare name is mostly the toolkit's own. */
    if (has_text(name, "::") || !str_is(cmake_argument(script, command, 2), "IMPORTED"))
        map_add(arena, &project->build_libraries, str_copy(arena, name));
}

/* CMake's own variables hold the flags of other compilers too. */
static void add_references(Arena *arena, Str text, Map *variables) {
    for (size_t at; (at = str_find(text, str("${"))) != NOT_FOUND; text = str_from(text, at + 1)) {
        Str name = leading_variable(str_from(text, at));
        if (name.length && !has_prefix(name, "CMAKE_") && !has_prefix(name, "ARG"))
            map_add(arena, variables, str_copy(arena, name));
    }
}

static bool sets_cuda_flags(const Script *script, const CmakeCommand *command) {
    return str_is(cmake_argument(script, command, cmake_assigned_index(script, command)), "CMAKE_CUDA_FLAGS");
}

/* What follows -Xcompiler may be for the host's compiler. */
static void add_nvcc_variables(Arena *arena, const Script *script, const CmakeCommand *command,
                               Project *project) {
    bool is_string = sets_cuda_flags(script, command);
    FOR_EACH (const CmakeArgument, argument, &command->arguments) {
        Str text = text_at(script, argument->inside);
        bool is_option =
            has_suffix(command->verb, "compile_options") && has_text(text, "$<COMPILE_LANGUAGE:CUDA>:");
        if (has_text(text, "ompiler"))
            return;
        if (!is_string && !is_option)
            continue;
        add_references(arena, text, &project->nvcc_variables);
        if (is_string)
            add_references(arena, text, &project->flag_strings);
    }
}

static void add_cmake_names(Arena *arena, Arena *scratch, Str text, Project *project) {
    Script *script = NEW(scratch, Script);
    *script = (Script){.arena = scratch, .text = text, .source.text = text};
    CmakeCommands commands = cmake_parse(script);
    Str function = str("");
    FOR_EACH (const CmakeCommand, command, &commands) {
        if (str_in(command->verb, "add_library cuda_add_library"))
            add_library(arena, script, command, project);
        else if (str_in(command->verb, "function macro"))
            function = lower_case(arena, cmake_argument(script, command, 0));
        else if (str_in(command->verb, "endfunction endmacro"))
            function = str("");
        add_nvcc_variables(arena, script, command, project);
        bool makes_string = sets_cuda_flags(script, command);
        if (function.length && (makes_string || has_suffix(command->verb, "compile_options")))
            map_add(arena, &project->flag_commands, function);
        if (function.length && makes_string)
            map_add(arena, &project->flag_strings, function);
    }
}

void build_file_note_names(Arena *arena, Arena *scratch, const char *path, Str text, Project *project) {
    add_macros(arena, text, &project->build_macros);
    if (build_file_is_cmake(path))
        add_cmake_names(arena, scratch, text, project);
}

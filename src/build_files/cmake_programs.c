/* The small programs that a CMake file holds as text. They get HIP's names and headers, and no other rule. */
#include "build_files/cmake_rules.h"
#include "facts/file_names.h"

static size_t header_end(const Script *script, size_t start, size_t limit) {
    while (start < limit && (is_word_byte(byte_at(script, start)) || is_one_of(byte_at(script, start), "./")))
        start++;
    return start;
}

static void rename_in_text(Script *script, Range text) {
    for (size_t at = text.start; at < text.end; at++) {
        Range name = {at, identifier_end(script, at, text.end)};
        if (byte_at(script, at - 1) == '\\' || name.end == at)
            continue;
        Range header = {at,
                        is_one_of(byte_at(script, at - 1), "<\"") ? header_end(script, at, text.end) : at};
        if (has_any(text_at(script, header), ".h .cuh")) {
            rename_header(script, header);
            name = header;
        } else if (byte_at(script, at - 1) != '{' || byte_at(script, at - 2) != '$') {
            rename_name(script, name);
        }
        at = name.end;
    }
}

/* The index of the first argument that holds a program, or NOT_FOUND. */
static size_t program_index(const Script *script, const CmakeCommand *command) {
    if (has_prefix(command->verb, "check_") && has_any(command->verb, "source_compiles source_runs"))
        return has_prefix(command->verb, "check_source_");
    return str_is(command->verb, "file") && str_in(cmake_argument(script, command, 0), "WRITE APPEND") &&
                   name_is_source(cmake_argument(script, command, 1))
               ? 2
               : NOT_FOUND;
}

void cmake_rename_in_program(Script *script, const CmakeCommand *command) {
    size_t first = program_index(script, command);
    size_t end = str_is(command->verb, "file") ? command->arguments.count : first + 1;
    for (size_t i = first; i < end && i < command->arguments.count; i++)
        rename_in_text(script, command->arguments.items[i].inside);
}

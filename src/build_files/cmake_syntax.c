/* file     := (command | comment | any other byte)...
 * command  := NAME '(' (argument | comment | '(' | ')')... ')'
 * argument := bracket | '"' ... '"' | unquoted
 * comment  := '#' (bracket | the rest of the line)
 * bracket  := '[' '='... '[' ... ']' '='... ']'
 */
#include "build_files/cmake_syntax.h"

static size_t skip_blanks(const Script *script, size_t at) {
    while (is_blank(byte_at(script, at)))
        at++;
    return at;
}

/* False if no bracket opens at `at`. One that is never closed takes the rest. */
static bool read_bracket(const Script *script, size_t at, CmakeArgument *bracket) {
    size_t open = at + 1;
    if (byte_at(script, at) != '[')
        return false;
    while (byte_at(script, open) == '=')
        open++;
    if (byte_at(script, open) != '[')
        return false;
    Str closer = str_format(script->arena, "]%.*s]", STR_ARG(text_at(script, (Range){at + 1, open})));
    size_t length = str_find(str_from(script->text, open + 1), closer);
    size_t end = length == NOT_FOUND ? script->text.length : open + 1 + length;
    *bracket = (CmakeArgument){{at, length == NOT_FOUND ? end : end + closer.length}, {open + 1, end}};
    return true;
}

static size_t rest_of_line(const Script *script, size_t at) {
    while (byte_at(script, at) && byte_at(script, at) != '\n')
        at++;
    return at - (byte_at(script, at - 1) == '\r');
}

static size_t read_comment(Script *script, size_t at) {
    CmakeArgument bracket;
    if (read_bracket(script, at + 1, &bracket))
        return bracket.whole.end;
    size_t end = rest_of_line(script, at);
    script_add_comment(script, (Range){at, end});
    return end;
}

static size_t step(const Script *script, size_t at) {
    return at + (byte_at(script, at) == '\\' && byte_at(script, at + 1) ? 2 : 1);
}

static size_t closing_quote(const Script *script, size_t open) {
    size_t at = open + 1;
    while (byte_at(script, at) && byte_at(script, at) != '"')
        at = step(script, at);
    return at;
}

static CmakeArgument read_argument(const Script *script, size_t start) {
    CmakeArgument argument;
    if (read_bracket(script, start, &argument))
        return argument;
    size_t at = start;
    for (char byte; (byte = byte_at(script, at)) && !is_space(byte) && !is_one_of(byte, "()#");) {
        size_t close = byte == '"' ? closing_quote(script, at) : 0;
        size_t end = close ? close + (byte_at(script, close) == '"') : step(script, at);
        if (close && at == start)
            return (CmakeArgument){{start, end}, {start + 1, close}};
        at = end;
    }
    return (CmakeArgument){{start, at}, {start, at}};
}

/* Sets the command's end, which stays 0 if it is never closed. */
static void read_arguments(Script *script, size_t open, CmakeCommand *command) {
    size_t depth = 0;
    for (size_t at = open; at < script->text.length;) {
        char byte = byte_at(script, at);
        if (byte == '#') {
            at = read_comment(script, at);
        } else if (is_space(byte) || is_one_of(byte, "()")) {
            at++;
            depth += byte == '(';
            if (byte == ')' && --depth == 0) {
                command->end = at;
                return;
            }
        } else {
            PUSH(script->arena, &command->arguments, read_argument(script, at));
            at = LAST(&command->arguments).whole.end;
        }
    }
}

static void add_command(Script *script, CmakeCommands *commands, CmakeCommand command) {
    size_t after = skip_blanks(script, command.end);
    bool has_comment = byte_at(script, after) == '#' && byte_at(script, after + 1) != '[';
    command.line_end = has_comment ? rest_of_line(script, after) : command.end;
    command.verb = lower_case(script->arena, text_at(script, command.name));
    PUSH(script->arena, commands, command);
    if (str_is(command.verb, "message"))
        return;
    FOR_EACH (const CmakeArgument, argument, &command.arguments)
        PUSH(script->arena, &script->code, argument->inside);
}

CmakeCommands cmake_parse(Script *script) {
    CmakeCommands commands = {0};
    for (size_t at = 0; at < script->text.length;) {
        CmakeCommand command = {.name = {at, identifier_end(script, at, script->text.length)}};
        size_t open = command.name.end > at ? skip_blanks(script, command.name.end) : at;
        if (open == at || byte_at(script, open) != '(') {
            at = open > at ? open : byte_at(script, at) == '#' ? read_comment(script, at) : at + 1;
            continue;
        }
        read_arguments(script, open, &command);
        if (!command.end)
            break;
        add_command(script, &commands, command);
        at = command.end;
    }
    return commands;
}

size_t cmake_assigned_index(const Script *script, const CmakeCommand *command) {
    if (str_in(
            command->verb,
            "set unset option find_library find_path find_program get_filename_component cuda_find_library_local_first"))
        return 0;
    bool extends = str_in(cmake_argument(script, command, 0), "APPEND PREPEND CONCAT INSERT REMOVE_ITEM");
    return str_in(command->verb, "list string") && extends ? 1 : NOT_FOUND;
}

/* A build that demands a newer toolkit than translated code sees would stop, though it may use nothing that
 * ROCm lacks. */
#include "build_files/cmake_rules.h"

enum { COMMANDS_READ = 64 };

typedef struct {
    bool if_true;
    bool if_false;
} Stops;

static Stops stops_after(const Script *script, const CmakeCommand *test, const CmakeCommand *end) {
    Stops stops = {0};
    bool is_else = false;
    size_t depth = 0;
    for (const CmakeCommand *command = test + 1; command < end && command < test + COMMANDS_READ; command++) {
        if (depth == 0 && str_in(command->verb, "endif elseif"))
            break;
        depth += str_is(command->verb, "if");
        depth -= str_is(command->verb, "endif");
        is_else |= depth == 0 && str_is(command->verb, "else");
        if (depth == 0 && str_is(command->verb, "message") &&
            str_in(cmake_argument(script, command, 0), "FATAL_ERROR SEND_ERROR"))
            *(is_else ? &stops.if_false : &stops.if_true) = true;
    }
    return stops;
}

static bool may_be_newer(Str bound) {
    uint64_t major = 0;
    return !str_to_number(str_cut(&bound, '.'), &major) || major > 11;
}

static void pass_guard(Script *script, const CmakeCommand *test, size_t index, Stops stops) {
    Str text = cmake_argument(script, test, index);
    Str name = leading_variable(text).length ? leading_variable(text) : text;
    Str relation = cmake_argument(script, test, index + 1);
    bool is_negated = index && str_is(cmake_argument(script, test, index - 1), "NOT");
    if (!build_row_of_kind(&script->tables.cmake, name, "version") || !has_any(relation, "LESS GREATER") ||
        map_get(&script->own_variables, name) || !may_be_newer(cmake_argument(script, test, index + 2)))
        return;
    if (has_text(relation, "LESS") != is_negated ? stops.if_true : stops.if_false) {
        script_advise(script, test->arguments.items[index].inside, str("build-version-guard"));
        script_edit(script, test->arguments.items[index].inside, str("99"));
    }
}

/* The project's own package for the compiler checks the version. clang's is above any of CUDA's. */
static void pass_package_version(Script *script, const CmakeCommand *command) {
    for (size_t i = 1; i < command->arguments.count; i++) {
        if (!str_is(cmake_argument(script, command, i - 1), "VERSION_VAR") ||
            !build_row_of_kind(&script->tables.cmake, cmake_argument(script, command, i), "version"))
            continue;
        script_advise(script, command->arguments.items[i].inside, str("build-version-guard"));
        script_edit(script, command->arguments.items[i].inside, str("CMAKE_HIP_COMPILER_VERSION"));
    }
}

void cmake_pass_version_guards(Script *script, const CmakeCommands *commands) {
    FOR_EACH (const CmakeCommand, test, commands) {
        if (str_is(test->verb, "find_package_handle_standard_args"))
            pass_package_version(script, test);
        if (!str_in(test->verb, "if elseif") ||
            !has_text(text_at(script, (Range){test->name.end, test->end}), "_VERSION"))
            continue;
        Stops stops = stops_after(script, test, commands->items + commands->count);
        for (size_t i = 0; i < test->arguments.count; i++)
            pass_guard(script, test, i, stops);
    }
}

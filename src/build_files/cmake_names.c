/* CMake's names for CUDA: variables, properties, the language, and the targets of libraries. */
#include "build_files/cmake_rules.h"
#include "build_files/probes.h"

typedef struct {
    Script *script;
    const CmakeCommand *command;
    const Map *own_targets;
    CmakeNeeds needs;
} Renamer;

static void need_package(Renamer *renamer, Str package) {
    if (package.length && !str_is(renamer->command->verb, "message") &&
        !strs_contain(&renamer->needs.packages, package))
        PUSH(renamer->script->arena, &renamer->needs.packages, package);
}

static void replace(Renamer *renamer, Range range, Str text, Str package) {
    if (is_fenced(&renamer->script->translation, range.start))
        return;
    script_edit_name(renamer->script, range, text, RULE_BUILD);
    need_package(renamer, package);
}

static void advise_outside_messages(const Renamer *renamer, Range range, Str key) {
    if (!str_is(renamer->command->verb, "message"))
        script_advise(renamer->script, range, key);
}

static bool is_condition(const CmakeCommand *command) {
    return str_in(command->verb, "if elseif while else endif endwhile");
}

static bool is_referred_to(const Script *script, Range name) {
    return has_suffix(str_slice(script->text, 0, name.start), "${") && byte_at(script, name.end) == '}';
}

/* A variable of FindCUDA whose place is taken by its value. */
static void replace_by_value(Renamer *renamer, Range name, Str value, Str package) {
    /* The trial project does not know the targets of this one. */
    if (has_prefix(renamer->command->verb, "try_") && str_is(value, "hip::host"))
        value = str("${hip_LIB_INSTALL_DIR}/libamdhip64.so");
    if (is_referred_to(renamer->script, name))
        replace(renamer, (Range){name.start - strlen("${"), name.end + 1}, value, package);
    else if (is_condition(renamer->command))
        replace(renamer, name, package.length ? str("hip_FOUND") : value, str(""));
}

/* $<NAME> gives a value, and $<NAME:a,b> tests it. */
static void replace_expression(Renamer *renamer, Range name, Str value) {
    Script *script = renamer->script;
    Range whole = {name.start - strlen("$<"), name.end};
    while (byte_at(script, whole.end) && !is_one_of(byte_at(script, whole.end), "> \n"))
        whole.end++;
    if (!has_suffix(str_slice(script->text, 0, name.start), "$<") || byte_at(script, whole.end++) != '>')
        return;
    bool holds = has_text(text_at(script, whole), str_copy(script->arena, value).data);
    replace(renamer, whole, byte_at(script, name.end) == '>' ? value : str(holds ? "1" : "0"), str(""));
}

/* A command that takes a path apart cannot use a target. cmake_path() wants the path in a variable. */
static void give_library_file(Renamer *renamer, Range name, Str library) {
    Script *script = renamer->script;
    Str path = str_format(script->arena, "${hip_LIB_INSTALL_DIR}/lib%.*s.so", STR_ARG(library));
    size_t start = renamer->command->name.start;
    if (is_referred_to(script, name))
        replace_by_value(renamer, name, path, str("hip"));
    else if (str_is(cmake_argument(script, renamer->command, 0), "GET"))
        replace(renamer, (Range){start, start},
                str_format(script->arena, "set(%.*s \"%s\")%s", STR_ARG(text_at(script, name)), path.data,
                           line_ending_near(script->text, start).data),
                str("hip"));
}

/* CUDA_cublas_LIBRARY and CUDA_CUBLAS_LIBRARIES. */
static void rename_library_variable(Renamer *renamer, Range name) {
    Script *script = renamer->script;
    Str text = text_at(script, name);
    size_t last = str_find_last_byte(text, '_');
    if (!has_prefix(text, "CUDA_") || last < strlen("CUDA_") ||
        !str_in(str_from(text, last), "_LIBRARY _LIBRARIES"))
        return;
    Str library = str_slice(text, strlen("CUDA_"), last);
    const BuildRow *row = map_get(&script->tables.libraries, library);
    row = row ? row : map_get(&script->tables.libraries, lower_case(script->arena, library));
    if (!row || map_get(&script->own_variables, text))
        return;
    advise_outside_messages(renamer, name, row->cells[LINKED_ADVICE]);
    if (str_in(renamer->command->verb, "get_filename_component cmake_path"))
        give_library_file(renamer, name, linked_name(row));
    else
        replace_by_value(renamer, name, row->cells[LINKED_TARGET], row->cells[LINKED_PACKAGE]);
}

/* What CMake finds out is read from HIP's variable. The project's own setting of it stays, and does nothing.
 */
static void rename_by_row(Renamer *renamer, Range name, const BuildRow *row, bool is_assigned) {
    Script *script = renamer->script;
    Str kind = row->cells[CMAKE_KIND];
    bool is_own = map_get(&script->own_variables, text_at(script, name)) != NULL;
    bool is_read = is_referred_to(script, name) || is_condition(renamer->command);
    bool is_environment = has_suffix(str_slice(script->text, 0, name.start), "ENV{");
    if (is_environment || str_in(kind, "command package") || (str_is(kind, "value") && (is_own || !is_read)))
        return;
    advise_outside_messages(renamer, name, row->cells[CMAKE_ADVICE]);
    renamer->needs.reads_module |= str_in(kind, "supplied version") && is_read &&
                                   !(is_own && str_is(kind, "version")) &&
                                   !is_fenced(&script->translation, name.start);
    if (str_is(kind, "expression"))
        replace_expression(renamer, name, row->cells[CMAKE_HIP]);
    else if (str_is(kind, "value"))
        replace_by_value(renamer, name, row->cells[CMAKE_HIP], row->cells[CMAKE_PACKAGE]);
    else if (str_is(kind, "name") || (str_is(kind, "result") && !is_assigned && !is_own))
        replace(renamer, name, row->cells[CMAKE_HIP],
                is_condition(renamer->command) ? str("") : row->cells[CMAKE_PACKAGE]);
}

/* hip::host has no file and no folders, and only leads to the runtime's target. */
static bool asks_for_file(const Renamer *renamer, Range target) {
    const Script *script = renamer->script;
    Str before = str_slice(script->text, 0, target.start);
    return has_suffix(before, "_FILE:") || has_suffix(before, "_FILE_DIR:") ||
           has_suffix(before, "_FILE_NAME:") ||
           (str_is(renamer->command->verb, "get_target_property") &&
            has_any(cmake_argument(script, renamer->command, 2), "LOCATION INCLUDE_DIRECTORIES"));
}

static void rename_target(Renamer *renamer, Range name, size_t limit) {
    Script *script = renamer->script;
    Range target = {name.start, identifier_end(script, name.end + strlen("::"), limit)};
    const BuildRow *row =
        map_get(&script->tables.libraries, text_at(script, (Range){name.end + strlen("::"), target.end}));
    if (map_get(renamer->own_targets, text_at(script, target)) ||
        (!row && map_get(&script->project->build_libraries, text_at(script, target))))
        return;
    /* ROCm has one target for the static and the shared library. */
    Str rest = text_at(script, (Range){target.end, limit});
    if (row && has_text(lower_case(script->arena, leading_variable(rest)), "static"))
        target.end += reference_length(rest);
    if (byte_at(script, target.end) == '$' || target.end == name.end + strlen("::")) {
        script_advise(script, target, str("build-computed-target"));
        return;
    }
    script_advise(script, target, row ? row->cells[LINKED_ADVICE] : str("build-library"));
    Str hip = row ? row->cells[LINKED_TARGET] : str("hip::host");
    replace(renamer, target,
            str_is(hip, "hip::host") && asks_for_file(renamer, target) ? str("hip::amdhip64") : hip,
            row ? row->cells[LINKED_PACKAGE] : str("hip"));
}

/* $<COMPILE_LANGUAGE:CXX,CUDA> and $<COMPILE_LANG_AND_ID:CUDA,NVIDIA>. A branch for Clang as CUDA's compiler
 * stays, and is never taken. */
static void rename_in_language_test(Renamer *renamer, Range test, size_t limit) {
    Script *script = renamer->script;
    bool has_id = has_suffix(text_at(script, test), "_ID");
    if (has_id && has_prefix(text_at(script, (Range){test.end, limit}), ":CUDA,NVIDIA"))
        replace(renamer, (Range){test.end + 1, test.end + strlen(":CUDA,NVIDIA")}, str("HIP,Clang"), str(""));
    for (size_t at = test.end;
         !has_id && at < limit && byte_at(script, at) == (at == test.end ? ':' : ',');) {
        Range language = {at + 1, identifier_end(script, at + 1, limit)};
        if (str_is(text_at(script, language), "CUDA"))
            replace(renamer, language, str("HIP"), str(""));
        at = language.end;
    }
}

/* As in My-CUDA::core and My::CUDA::core, but not in $<1:CUDA::cudart>. */
static bool continues_target(const Script *script, size_t at) {
    Str before = str_slice(script->text, 0, at);
    return has_suffix(before, "::") || (at && is_one_of(byte_at(script, at - 1), "-.+"));
}

static void rename_identifier(Renamer *renamer, Range name, size_t limit, bool is_assigned) {
    Script *script = renamer->script;
    Str text = text_at(script, name);
    const BuildRow *row = map_get(&script->tables.cmake, text);
    if (str_is(text, "CUDA") && has_prefix(text_at(script, (Range){name.end, limit}), "::") &&
        !continues_target(script, name.start))
        rename_target(renamer, name, limit);
    else if (str_in(text, "COMPILE_LANGUAGE LINK_LANGUAGE COMPILE_LANG_AND_ID LINK_LANG_AND_ID"))
        rename_in_language_test(renamer, name, limit);
    else if (row)
        rename_by_row(renamer, name, row, is_assigned);
    else if (has_prefix(text, "CMAKE_CUDA_"))
        replace(renamer, (Range){name.start, name.start + strlen("CMAKE_CUDA")}, str("CMAKE_HIP"), str(""));
    else
        rename_library_variable(renamer, name);
}

static void rename_identifiers(Renamer *renamer, Range code, bool is_assigned) {
    Script *script = renamer->script;
    bool is_message = str_is(renamer->command->verb, "message");
    for (size_t at = code.start; at < code.end; at++) {
        Range name = {at, identifier_end(script, at, code.end)};
        if (name.end > at && is_one_of(byte_at(script, at), "CLc") &&
            (!is_message || is_referred_to(script, name)))
            rename_identifier(renamer, name, code.end, is_assigned);
        at = name.end;
    }
}

/* As after  get_property(NAME GLOBAL PROPERTY ENABLED_LANGUAGES) */
static bool holds_languages(const Script *script, Str name) {
    size_t at = str_find(script->text, str_format(script->arena, "(%.*s ", STR_ARG(name)));
    Str rest = at == NOT_FOUND ? str("") : str_from(script->text, at);
    return has_text(str_cut(&rest, ')'), "ENABLED_LANGUAGES");
}

static bool is_used_as(const Script *script, const char *form, Str variable) {
    return variable.length &&
           has_text(script->text, str_replace(script->arena, str(form), str("{}"),
                                              str_format(script->arena, "${%.*s}", STR_ARG(variable)))
                                      .data);
}

/* The variable that the argument is given to, or is compared with; else empty. */
static Str variable_beside(const Script *script, const CmakeCommand *command, size_t index) {
    size_t assigned = cmake_receiving_index(script, command);
    if (assigned < index)
        return cmake_argument(script, command, assigned);
    if (str_is(cmake_argument(script, command, index + 1), "IN_LIST"))
        return cmake_argument(script, command, index + 2);
    Str compared = index > 1 && str_is(cmake_argument(script, command, index - 1), "STREQUAL")
                       ? cmake_argument(script, command, index - 2)
                       : str("");
    compared = leading_variable(compared).length ? leading_variable(compared) : compared;
    /* A value from elsewhere may still be CUDA. */
    return map_get(&script->cuda_lists, compared) ? compared : str("");
}

static bool is_language_place(const Renamer *renamer, size_t index) {
    const Script *script = renamer->script;
    const CmakeCommand *command = renamer->command;
    Str before = index ? cmake_argument(script, command, index - 1) : str("");
    if (str_is(command->verb, "project"))
        return index > 0 && !str_in(before, "DESCRIPTION");
    if (str_in(command->verb, "enable_language check_language check_compiler_flag check_linker_flag "
                              "check_source_compiles check_source_runs"))
        return true;
    if (str_is(command->verb, "list") && index == 2 && str_is(cmake_argument(script, command, 0), "FIND"))
        return holds_languages(script, before) || has_any(before, "LANG lang");
    if (index > 1 && str_is(before, "MATCHES")) {
        Str tested = cmake_argument(script, command, index - 2);
        return holds_languages(script, leading_variable(tested).length ? leading_variable(tested) : tested);
    }
    Str variable = variable_beside(script, command, index);
    return str_in(before, "LANGUAGE LINKER_LANGUAGE") || has_any(variable, "LANG lang") ||
           map_get(&script->language_variables, variable) || is_used_as(script, "CMAKE_{}_", variable) ||
           (str_is(cmake_argument(script, command, index + 1), "IN_LIST") &&
            holds_languages(script, variable));
}

/* An argument may be a list, with semicolons. */
static bool rename_language(Renamer *renamer, size_t index) {
    Range at = renamer->command->arguments.items[index].inside;
    for (Str rest = text_at(renamer->script, at); rest.length; at.start = at.end - rest.length) {
        if (str_is(str_cut(&rest, ';'), "CUDA") && is_language_place(renamer, index)) {
            replace(renamer, (Range){at.start, at.start + strlen("CUDA")}, str("HIP"), str(""));
            return true;
        }
    }
    return false;
}

static bool is_extension_place(const Script *script, const CmakeCommand *command, size_t index) {
    return has_any(cmake_argument(script, command, 0), "EXT SUFFIX ext suffix") ||
           is_used_as(script, ".{}", variable_beside(script, command, index));
}

/* A library that is named with no -l. */
static void rename_bare_library(Renamer *renamer, size_t index, Range at) {
    Script *script = renamer->script;
    const CmakeCommand *command = renamer->command;
    Str text = text_at(script, at);
    const BuildRow *row = map_get(&script->tables.libraries, text);
    if (!row || map_get(renamer->own_targets, text) || map_get(&script->project->build_libraries, text) ||
        str_is(text, "toolkit"))
        return;
    size_t assigned = cmake_assigned_index(script, command);
    bool is_listed = assigned < index && has_any(cmake_argument(script, command, assigned), "LIB lib") &&
                     str_in(command->verb, "set list") && !str_is(text, "cuda");
    bool is_linked = str_is(command->verb, "link_libraries") ||
                     (has_prefix(command->verb, "cuda_find_library_local_first") && index == 1) ||
                     (str_is(command->verb, "target_link_libraries") && index > 0);
    bool is_sought = index == 0 ? str_is(command->verb, "check_library_exists")
                                : !is_linked && has_text(command->verb, "find_lib") &&
                                      !str_is(cmake_argument(script, command, index - 1), "PATH_SUFFIXES");
    if (is_sought && is_without_counterpart(row))
        script_advise(script, at, str("build-library-file"));
    if (is_listed || is_linked)
        script_advise(script, at, row->cells[LINKED_ADVICE]);
    if (is_listed || is_linked)
        replace(renamer, at, row->cells[LINKED_TARGET], row->cells[LINKED_PACKAGE]);
    else if (is_sought && !is_without_counterpart(row))
        replace(renamer, at, linked_name(row), str(""));
}

/* An argument may be a list, with semicolons. */
static void rename_bare_libraries(Renamer *renamer, size_t index) {
    Range at = renamer->command->arguments.items[index].inside;
    for (Str rest = text_at(renamer->script, at); rest.length; at.start = at.end - rest.length) {
        size_t length = str_cut(&rest, ';').length;
        rename_bare_library(renamer, index, (Range){at.start, at.start + length});
    }
}

/* list(TRANSFORM flags PREPEND "-Xcompiler=") */
static bool is_prefix_for_host_flags(const Script *script, const CmakeCommand *command, size_t index) {
    Str text = cmake_argument(script, command, index);
    Str flag = str_trim(has_prefix(text, "SHELL:") ? str_from(text, strlen("SHELL:")) : text);
    return index == 3 && str_is(cmake_argument(script, command, 0), "TRANSFORM") &&
           str_is(cmake_argument(script, command, 2), "PREPEND") &&
           str_in(str_cut(&flag, '='), "-Xcompiler --compiler-options") && !flag.length;
}

/* if(DEFINED ENV{CUDA_HOME}), whose value becomes ROCm's folder. */
static bool asks_for_toolkit_in_environment(const Script *script, const CmakeCommand *command, size_t index) {
    Str text = cmake_argument(script, command, index);
    return index > 0 && str_is(cmake_argument(script, command, index - 1), "DEFINED") &&
           has_prefix(text, "ENV{") && has_suffix(text, "}") &&
           is_toolkit_variable(script, str_slice(text, strlen("ENV{"), text.length - 1));
}

/* The folders that a search names for one of CUDA's files need not hold ROCm's. */
static bool keeps_search_from_rocm(const Script *script, const CmakeCommand *command, size_t index) {
    if (!str_in(command->verb, "find_library find_path") ||
        !str_is(cmake_argument(script, command, index), "NO_DEFAULT_PATH") ||
        has_text(script_renamed(script, (Range){command->name.end, command->end}), "HIP_ROCM_ROOT"))
        return false;
    size_t first = 1 + str_is(cmake_argument(script, command, 1), "NAMES");
    Range sought = command->arguments.items[first < index ? first : index].inside;
    return !str_equal(script_renamed(script, sought), text_at(script, sought));
}

/* An argument of check_symbol_exists() and its like. The last names the result. */
static void rename_checked(Renamer *renamer, size_t index) {
    Range at = renamer->command->arguments.items[index].inside;
    if (index + 1 == renamer->command->arguments.count)
        return;
    rename_name(renamer->script, at);
    rename_header(renamer->script, at);
    rename_bare_libraries(renamer, index);
}

static void rename_argument(Renamer *renamer, size_t index) {
    Script *script = renamer->script;
    const CmakeCommand *command = renamer->command;
    Range at = command->arguments.items[index].inside;
    Str text = text_at(script, at);
    bool is_run = index > 0 && str_is(cmake_argument(script, command, index - 1), "COMMAND");
    bool is_sought = index > 0 && str_is(command->verb, "find_program");
    if (rename_language(renamer, index))
        return;
    if (is_nvcc(text) && (is_run || is_sought || has_text(text, "/")))
        rename_nvcc(script, at);
    else if (is_prefix_for_host_flags(script, command, index))
        replace(renamer, command->arguments.items[index].whole, str("\"\""), str(""));
    else if (asks_for_toolkit_in_environment(script, command, index))
        replace(renamer, at, str("HIP_ROCM_ROOT"), str(""));
    else if (keeps_search_from_rocm(script, command, index))
        replace(renamer, at, str(""), str(""));
    else if (is_sought && !probe_find_answerer(script, at))
        advise_on_program(script, at);
    else if (str_is(text, "cu") && index > 0 && is_extension_place(script, command, index))
        script_edit_name(script, at, str("hip"), RULE_PATTERN);
    else if (str_in(command->verb, "find_path find_file") || has_prefix(command->verb, "check_include_file"))
        rename_header(script, at);
    else if (has_prefix(command->verb, "check_") && has_suffix(command->verb, "_exists"))
        rename_checked(renamer, index);
    else if (has_suffix(command->verb, "compile_definitions"))
        rename_in_definition(script, at);
    else
        rename_bare_libraries(renamer, index);
}

CmakeNeeds cmake_rename(Script *script, const CmakeCommand *command, const Map *own_targets) {
    Renamer renamer = {script, command, own_targets, .needs = {{0}, false}};
    size_t assigned = cmake_assigned_index(script, command);
    for (size_t i = 0; i < command->arguments.count; i++) {
        rename_argument(&renamer, i);
        rename_identifiers(&renamer, command->arguments.items[i].inside, i == assigned);
    }
    return renamer.needs;
}

/* Translates a CMake file: the commands that need more than a new name are here. */
#include "base/buffer.h"
#include "base/path.h"
#include "build_files/cmake_rules.h"
#include "build_files/host_flags.h"

/* Among the packages, it says that find_package() knows where ROCm is. */
#define ROCM_PREFIX "CMAKE_PREFIX_PATH"

typedef struct {
    Script *script;
    CmakeCommands commands;
    Map own_targets;
    /* The packages that are sure to have been found, and how many those were as each open block began. */
    Strs packages;
    Indexes blocks;
    /* The outermost command whose block is open, or the one at hand. */
    const CmakeCommand *outermost;
    /* The first that enables the language, or else the first of all. */
    const CmakeCommand *enabling;
    Set modules;
    bool has_early_flags;
    bool has_platform_macro;
} CmakeFile;

static Str indentation(const Script *script, const CmakeCommand *command) {
    size_t start = command->name.start;
    while (is_blank(byte_at(script, start - 1)))
        start--;
    return text_at(script, (Range){start, command->name.start});
}

static Str line_break(const Script *script, const CmakeCommand *command) {
    return str_format(script->arena, "%.*s%.*s", STR_ARG(line_ending_near(script->text, command->end)),
                      STR_ARG(indentation(script, command)));
}

static void add_after(Script *script, const CmakeCommand *command, Str lines) {
    if (is_fenced(&script->translation, command->name.start))
        return;
    Str text = str_format(script->arena, "\n%.*s", STR_ARG(str_trim(lines)));
    script_insert(script, command->line_end,
                  str_replace(script->arena, text, str("\n"), line_break(script, command)));
}

void cmake_add_before(Script *script, const CmakeCommand *command, Str lines) {
    script_insert(script, command->name.start,
                  str_replace(script->arena, lines, str("\n"), line_break(script, command)));
}

/* Outside all blocks, where CMake knows which file it is reading. A file that is copied elsewhere takes the
 * module's text along. */
static void include_module(CmakeFile *file, const char *name) {
    Script *script = file->script;
    const Compat *module = tables_compat(script->project->tables, str(name));
    const char *output = script->file->output;
    bool moves = script->is_alone || has_suffix(str(output), ".in") ||
                 has_any(lower_case(script->arena, str(path_name(output))), "config.cmake");
    if (set_has(file->modules, module->id) || has_text(script->text, module->name))
        return;
    set_add(&file->modules, module->id);
    if (moves) {
        script_insert(script, file->outermost->name.start, module->text);
        return;
    }
    const char *path = path_relative(script->arena, path_folder(script->arena, output),
                                     path_join(script->arena, COMPAT_FOLDER, module->name));
    cmake_add_before(script, file->outermost, script_lines(script, "module", str(path)));
    set_add(&script->translation.result.compat, module->id);
}

/* A name that CMake cannot hold in a list is in no target. */
static Str hip_only_lines(Script *script) {
    Str own = str(script->file->output);
    Buffer lines = {.arena = script->arena};
    FOR_EACH (File *const, source, &script->folder->hip_only) {
        const char *path =
            path_relative(script->arena, path_folder(script->arena, own.data), (*source)->output);
        if (!strpbrk(path, ";]\r\n"))
            buffer_add(&lines, script_lines(script, "hip-only", str(path)));
    }
    return buffer_text(&lines);
}

/* A file that is read before this one, or that it includes, may have set some. */
static bool may_inherit_flags(const Script *script, const CmakeCommand *enabling) {
    return !str_is(enabling->verb, "project") && !has_text(script->text, "CMAKE_CUDA_FLAGS") &&
           (folder_of_all(script->project)->build_traits & BUILD_SETS_CMAKE_FLAGS);
}

static void set_up_hip(CmakeFile *file, const CmakeCommand *command, const char *key) {
    Script *script = file->script;
    Str needs = str_format(
        script->arena, "%s%s%s%s", script->folder->build_traits & BUILD_OPENMP ? " OPENMP" : "",
        script->folder->build_traits & BUILD_NAMES_LANGUAGE ? " RUNTIME" : "",
        script_lacks_rdc(script) ? " RDC" : "", script_raised_standard(script, str("14")) ? " CXX17" : "");
    if (is_fenced(&script->translation, command->name.start))
        return;
    include_module(file, "hip_language");
    PUSH(script->arena, &file->packages, str(ROCM_PREFIX));
    if (command == file->enabling && (file->has_early_flags || may_inherit_flags(script, command)))
        cmake_add_before(script, command, script_lines(script, "flags-early", str("")));
    add_after(script, command, script_lines(script, key, str_trim(needs)));
    Str hip_only = script->is_alone ? str("") : hip_only_lines(script);
    if (hip_only.length)
        add_after(script, command, hip_only);
    file->has_platform_macro |= file->blocks.count == 0;
}

static void define_platform(CmakeFile *file, const CmakeCommand *command) {
    if (!file->has_platform_macro)
        add_after(file->script, command, script_lines(file->script, "platform", str("")));
    file->has_platform_macro |= file->blocks.count == 0;
}

static void find_packages_before(CmakeFile *file, const CmakeCommand *command, const Strs *packages) {
    Script *script = file->script;
    bool is_test = str_in(command->verb, "if elseif while");
    FOR_EACH (const Str, package, packages) {
        if (strs_contain(&file->packages, *package) || str_in(command->verb, "elseif else endif"))
            continue;
        if (!is_test)
            PUSH(script->arena, &file->packages, *package);
        cmake_add_before(script, command,
                         str_format(script->arena, "find_package(%.*s %s)\n", STR_ARG(*package),
                                    is_test ? "QUIET" : "REQUIRED"));
    }
}

/* The root counts as a package here, so that it is looked for only once in a block. */
static void find_root_before(CmakeFile *file, const CmakeCommand *command) {
    Script *script = file->script;
    const Str root = str("HIP_ROCM_ROOT");
    Range all = {command->name.end, command->end};
    if (!has_text(script_renamed(script, all), root.data) || has_text(text_at(script, all), root.data) ||
        str_in(command->verb, "elseif else endif"))
        return;
    if (!strs_contain(&file->packages, root)) {
        PUSH(script->arena, &file->packages, root);
        cmake_add_before(script, command, script_lines(script, "cmake-root", str("")));
    }
    if (has_suffix(command->verb, "include_directories"))
        define_platform(file, command);
}

static void follow_blocks(CmakeFile *file, Str verb) {
    bool closes = str_in(verb, "endif endforeach endwhile endfunction endmacro endblock");
    if ((closes || str_in(verb, "else elseif")) && file->blocks.count) {
        file->packages.count = LAST(&file->blocks);
        file->blocks.count -= closes;
    } else if (str_in(verb, "if foreach while function macro block")) {
        PUSH(file->script->arena, &file->blocks, (uint32_t)file->packages.count);
    }
}

static size_t find_argument(const Script *script, const CmakeCommand *command, const char *words,
                            size_t from) {
    while (from < command->arguments.count && !str_in(cmake_argument(script, command, from), words))
        from++;
    return from;
}

static bool has_argument(const Script *script, const CmakeCommand *command, const char *words, size_t from) {
    return find_argument(script, command, words, from) < command->arguments.count;
}

static void note_cuda_list(CmakeFile *file, const CmakeCommand *command) {
    Script *script = file->script;
    size_t assigned = cmake_receiving_index(script, command);
    for (size_t i = 0; i < command->arguments.count; i++)
        for (Str rest = i > assigned ? cmake_argument(script, command, i) : str(""); rest.length;)
            if (str_is(str_cut(&rest, ';'), "CUDA"))
                map_add(script->arena, &script->cuda_lists, cmake_argument(script, command, assigned));
}

/* Of project() or enable_language(): the variable that may give it CUDA; else empty. */
static Str enabled_cuda_list(const CmakeFile *file, const CmakeCommand *command) {
    for (size_t i = str_is(command->verb, "project"); i < command->arguments.count; i++) {
        Str variable = leading_variable(cmake_argument(file->script, command, i));
        if (variable.length && map_get(&file->script->cuda_lists, variable))
            return variable;
    }
    return str("");
}

static void enable_language(CmakeFile *file, const CmakeCommand *command) {
    Script *script = file->script;
    Range all = {command->name.end, command->end};
    Str renamed = script_renamed(script, all);
    size_t first = str_is(command->verb, "project");
    if (has_argument(script, command, "CUDA", first) && has_text(renamed, "HIP"))
        set_up_hip(file, command, "language");
    else if (enabled_cuda_list(file, command).length)
        set_up_hip(file, command, "listed-language");
}

static void use_find_cuda(CmakeFile *file, const CmakeCommand *command) {
    set_up_hip(file, command, "find-cuda");
    include_module(file, "find_cuda");
}

/* include(FindCUDA), and the parts of it that can be included alone. */
static void include_find_cuda(CmakeFile *file, const CmakeCommand *command) {
    Script *script = file->script;
    Str name = cmake_argument(script, command, 0);
    if (is_fenced(&script->translation, command->name.start) ||
        !(str_in(name, "FindCUDA FindCUDAToolkit") || has_prefix(name, "FindCUDA/")))
        return;
    script_edit(script, (Range){command->name.start, command->end}, str("find_package(hip)"));
    if (str_is(name, "FindCUDAToolkit"))
        define_platform(file, command);
    else
        use_find_cuda(file, command);
}

/* FindCUDAToolkit's own function, which makes a target. Each use of that target names ROCm's. */
static void drop_toolkit_import(Script *script, const CmakeCommand *command) {
    script_edit(script, (Range){command->name.start, command->end}, str(""));
}

/* The version and the components are CUDA's, so only the words that say how to search stay. */
static void find_toolkit(CmakeFile *file, const CmakeCommand *command) {
    Script *script = file->script;
    const BuildRow *row =
        build_row_of_kind(&script->tables.cmake, cmake_argument(script, command, 0), "package");
    if (!row || is_fenced(&script->translation, command->name.start))
        return;
    const CmakeArgument *arguments = command->arguments.items;
    Str package = cmake_argument(script, command, 0);
    if (!row->cells[CMAKE_PACKAGE].length ||
        !map_get(&script->project->by_ending, str_format(script->arena, "Find%.*s.cmake", STR_ARG(package))))
        script_advise(script, arguments->inside, row->cells[CMAKE_ADVICE]);
    if (row->cells[CMAKE_HIP].length == 0)
        return;
    if (!strs_contain(&file->packages, str(ROCM_PREFIX)) && !script->is_alone &&
        str_is(command->verb, "find_package"))
        include_module(file, "find_rocm");
    script_edit(script, arguments->inside, row->cells[CMAKE_HIP]);
    for (size_t i = 1; i < command->arguments.count; i++)
        if (!str_in(cmake_argument(script, command, i), "REQUIRED QUIET GLOBAL"))
            script_edit(script, script_with_gap(script, arguments[i].whole), str(""));
    if (!strs_contain(&file->packages, row->cells[CMAKE_HIP]))
        PUSH(script->arena, &file->packages, row->cells[CMAKE_HIP]);
    if (!has_prefix(package, "CUDA")) {
        include_module(file, "find_cccl");
        add_after(script, command, script_lines(script, "find-cccl", str("")));
    }
    if (str_is(command->verb, "find_dependency"))
        return;
    if (str_is(package, "CUDA"))
        use_find_cuda(file, command);
    else
        define_platform(file, command);
}

static void advise_on_command(Script *script, const CmakeCommand *command) {
    const BuildRow *row = build_row_of_kind(&script->tables.cmake, command->verb, "command");
    if (row)
        script_advise(script, command->name, row->cells[CMAKE_ADVICE]);
}

static Str targets_before(const Script *script, const CmakeCommand *command) {
    Buffer targets = {.arena = script->arena};
    size_t end = find_argument(script, command, "PROPERTY PROPERTIES APPEND", 0);
    for (size_t i = str_is(command->verb, "set_property"); i < end; i++)
        buffer_format(&targets, " %.*s", STR_ARG(script_renamed(script, command->arguments.items[i].whole)));
    return str_trim(buffer_text(&targets));
}

/* CMake has no such property for HIP, so the flags are added by hand. They do no harm where a variable would
 * have turned the property off. */
static void compile_separably(CmakeFile *file, const CmakeCommand *command) {
    Script *script = file->script;
    size_t index =
        find_argument(script, command, "CUDA_SEPARABLE_COMPILATION CMAKE_CUDA_SEPARABLE_COMPILATION", 0);
    if (index + 1 >= command->arguments.count ||
        str_in(lower_case(script->arena, cmake_argument(script, command, index + 1)), "off false no 0 n"))
        return;
    bool is_for_targets = str_is(command->verb, "set_target_properties") ||
                          str_is(cmake_argument(script, command, 0), "TARGET");
    if (is_for_targets)
        add_after(script, command, script_lines(script, "rdc-target", targets_before(script, command)));
    else if (index == 0)
        add_after(script, command, script_lines(script, "rdc-folder", str("")));
}

/* aux_source_directory() knows .cu files, but not .hip files. */
static void collect_hip_sources(Script *script, const CmakeCommand *command) {
    if (command->arguments.count != 2 || !script->folder->has_cu ||
        has_text(script->text, "GLOB HIP_AUX_SOURCES"))
        return;
    add_after(script, command,
              str_format(script->arena,
                         "file(GLOB HIP_AUX_SOURCES \"%.*s/*.hip\")\nlist(APPEND %.*s ${HIP_AUX_SOURCES})",
                         STR_ARG(script_renamed(script, command->arguments.items[0].inside)),
                         STR_ARG(script_renamed(script, command->arguments.items[1].whole))));
}

/* A toolchain's flags for HIP say where ROCm is, so unlike those for CUDA they cannot be dropped. A value
 * that is set before the language is enabled hides them too. */
static void keep_toolchain_flags(CmakeFile *file, const CmakeCommand *command) {
    Script *script = file->script;
    if (!str_is(command->verb, "set") || !str_is(cmake_argument(script, command, 0), "CMAKE_CUDA_FLAGS") ||
        has_argument(script, command, "PARENT_SCOPE", 1))
        return;
    bool is_cached = has_argument(script, command, "CACHE", 1);
    if (is_cached && (command < file->enabling || !has_argument(script, command, "FORCE", 1)))
        return;
    if (is_cached)
        add_after(script, command, script_lines(script, "flags-forced", str("")));
    if (command < file->enabling)
        file->has_early_flags = true;
    else if (!has_text(text_at(script, (Range){command->name.end, command->end}), "${CMAKE_CUDA_FLAGS}"))
        add_after(script, command, script_lines(script, "flags-replaced", str("")));
    else if (command->arguments.count > 2 && !is_cached)
        add_after(script, command, script_lines(script, "flags-joined", str("")));
}

static void join_listed_flags(CmakeFile *file, const CmakeCommand *command) {
    Script *script = file->script;
    if (str_in(cmake_argument(script, command, 0), "APPEND PREPEND") &&
        str_is(cmake_argument(script, command, 1), "CMAKE_CUDA_FLAGS") && file->enabling &&
        command > file->enabling)
        add_after(script, command, script_lines(script, "flags-joined", str("")));
}

/* A standard that HIP takes over from C++ is raised by chipify_set_up_hip(). */
static void raise_standard(Script *script, const CmakeCommand *command) {
    size_t index = find_argument(script, command, "CMAKE_CUDA_STANDARD CUDA_STANDARD", 0);
    const char *raised = script_raised_standard(script, cmake_argument(script, command, index + 1));
    if (!raised)
        return;
    const CmakeArgument *name = &command->arguments.items[index];
    script_advise(script, name->inside, str("build-standard"));
    script_edit(script, name[1].inside, str(raised));
}

static void translate_setting(CmakeFile *file, const CmakeCommand *command) {
    keep_toolchain_flags(file, command);
    compile_separably(file, command);
    raise_standard(file->script, command);
}

static void define_platform_for_trial(Script *script, const CmakeCommand *command) {
    Range all = {command->name.end, command->end};
    if (has_text(script_renamed(script, all), "hip_INCLUDE_DIRS") &&
        !has_text(text_at(script, all), PLATFORM_MACRO))
        script_insert(script, LAST(&command->arguments).whole.end,
                      str(" COMPILE_DEFINITIONS -D" PLATFORM_MACRO));
}

/* A check is a project of its own, and without the macro no header of HIP's compiles. */
static void define_platform_for_check(Script *script, const CmakeCommand *command) {
    Range all = {command->name.end, command->end};
    if (has_text(script_renamed(script, all), "hip") && !has_text(text_at(script, all), "hip"))
        cmake_add_before(script, command, script_lines(script, "check-platform", str("")));
}

/* add_definitions() reaches every language, and nvcc kept such flags from device code. */
static void part_definitions(CmakeFile *file, const CmakeCommand *command) {
    Script *script = file->script;
    FOR_EACH (const CmakeArgument, argument, &command->arguments) {
        for (Str rest = script_renamed(script, argument->inside), word;
             (word = str_cut_word(&rest)).length;) {
            bool is_listed = !has_any(word, "-Werror -fopenmp") && host_flag_row(script, word);
            if (has_prefix(word, "-X"))
                return;
            if ((is_listed || (has_prefix(word, "${") && !has_prefix(word, "${OpenMP_"))) &&
                !is_fenced(&script->translation, command->name.start)) {
                include_module(file, "hip_language");
                script_edit(script, command->name, str("chipify_add_definitions"));
                return;
            }
        }
    }
}

static void translate_command(CmakeFile *file, const CmakeCommand *command) {
    if (str_in(command->verb, "project enable_language"))
        enable_language(file, command);
    else if (str_in(command->verb, "find_package find_dependency"))
        find_toolkit(file, command);
    else if (str_in(command->verb, "set set_property set_target_properties"))
        translate_setting(file, command);
    else if (str_is(command->verb, "list"))
        join_listed_flags(file, command);
    else if (str_in(command->verb, "try_run try_compile"))
        define_platform_for_trial(file->script, command);
    else if (has_prefix(command->verb, "check_") && !map_get(&file->own_targets, command->verb))
        define_platform_for_check(file->script, command);
    else if (str_is(command->verb, "include"))
        include_find_cuda(file, command);
    else if (str_is(command->verb, "_cudatoolkit_find_and_add_import_lib"))
        drop_toolkit_import(file->script, command);
    else if (str_is(command->verb, "add_definitions") && file->script->folder->has_cu)
        part_definitions(file, command);
    else if (str_is(command->verb, "aux_source_directory"))
        collect_hip_sources(file->script, command);
    else if (!map_get(&file->own_targets, command->verb))
        advise_on_command(file->script, command);
}

/* What the file defines is its own, unless it only tells CMake where CUDA is. */
static void note_definition(CmakeFile *file, const CmakeCommand *command) {
    Script *script = file->script;
    Str name = cmake_argument(script, command, 0);
    Str value = cmake_argument(script, command, 1);
    if (str_in(command->verb, "add_library cuda_add_library"))
        map_add(script->arena, &file->own_targets, name);
    else if (str_in(command->verb, "function macro"))
        map_add(script->arena, &file->own_targets, lower_case(script->arena, name));
    else if (cmake_assigned_index(script, command) != 0 || str_is(command->verb, "find_path") ||
             str_in(name, "CMAKE_CUDA_COMPILER CUDA_TOOLKIT_ROOT_DIR CUDAToolkit_ROOT"))
        return;
    else if (toolkit_root_length(value))
        map_add(script->arena, &script->toolkit_variables, name);
    else
        map_add(script->arena, &script->own_variables, name);
}

void translate_cmake(Script *script) {
    CmakeFile file = {script, .commands = cmake_parse(script),
                      .has_platform_macro = has_text(script->text, PLATFORM_MACRO)};
    script_read_remarks(script);
    CmakeNeeds *needs = NEW_ARRAY(script->arena, CmakeNeeds, file.commands.count + 1);
    FOR_EACH (const CmakeCommand, command, &file.commands) {
        note_definition(&file, command);
        note_cuda_list(&file, command);
        if (!str_in(command->verb, "project enable_language"))
            continue;
        Str list = enabled_cuda_list(&file, command);
        if (list.length)
            map_add(script->arena, &script->language_variables, list);
        if (!file.enabling &&
            (list.length || has_argument(script, command, "CUDA", str_is(command->verb, "project"))))
            file.enabling = command;
    }
    file.enabling = file.enabling ? file.enabling : file.commands.items;
    for (size_t i = 0; i < file.commands.count; i++)
        needs[i] = cmake_rename(script, &file.commands.items[i], &file.own_targets);
    FOR_EACH (const CmakeCommand, command, &file.commands)
        cmake_rename_in_program(script, command);
    FOR_EACH (const Range, code, &script->code) {
        rename_sources(script, *code);
        rename_toolkit(script, *code);
    }
    script_settle_names(script);
    cmake_translate_flags(script, &file.commands);
    cmake_pass_version_guards(script, &file.commands);
    for (size_t i = 0; i < file.commands.count; i++) {
        file.outermost = file.blocks.count ? file.outermost : &file.commands.items[i];
        if (needs[i].reads_module)
            include_module(&file, "hip_language");
        find_packages_before(&file, &file.commands.items[i], &needs[i].packages);
        find_root_before(&file, &file.commands.items[i]);
        follow_blocks(&file, file.commands.items[i].verb);
        translate_command(&file, &file.commands.items[i]);
    }
}

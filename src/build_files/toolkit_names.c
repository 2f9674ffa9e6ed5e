/* The names of the CUDA toolkit's folders, programs, libraries and macros. */
#include "base/path.h"
#include "base/buffer.h"
#include "build_files/script.h"

enum { LONGEST_NAME = 128 };

/* A build file includes no header, so it is taken to see every library and no compatibility header. */
static const RowFilter FILTER_OF_BUILDS = {.libraries = {{UINT64_MAX, UINT64_MAX, UINT64_MAX}}};

static bool is_name_byte(char byte) {
    return is_word_byte(byte) || is_one_of(byte, "-+.");
}

Str leading_variable(Str text) {
    size_t start = has_prefix(text, "$ENV{") ? strlen("$ENV{") : strlen("$(");
    size_t bare = 1;
    while (has_prefix(text, "$") && !has_prefix(text, "$ENV{") && bare < text.length &&
           is_word_byte(text.data[bare]))
        bare++;
    if (bare > 1 && !is_digit(text.data[1]))
        return str_slice(text, 1, bare);
    if (!has_prefix(text, "$(") && !has_prefix(text, "${") && !has_prefix(text, "$ENV{"))
        return str("");
    size_t end = start;
    while (end < text.length && is_name_byte(text.data[end]))
        end++;
    return end < text.length && is_one_of(text.data[end], ")}") ? str_slice(text, start, end) : str("");
}

size_t reference_length(Str text) {
    Str name = leading_variable(text);
    return name.length ? (size_t)(name.data - text.data) + name.length + (name.data > text.data + 1) : 0;
}

/* Removes from `rest`, and returns, the "/name" that starts it. The name may hold variables. */
static Str cut_folder(Str *rest) {
    size_t end = has_prefix(*rest, "/") ? 1 : 0;
    while (end && end < rest->length && end < LONGEST_NAME) {
        size_t reference = reference_length(str_from(*rest, end));
        if (!reference && !is_name_byte(rest->data[end]))
            break;
        end += reference ? reference : 1;
    }
    Str folder = str_slice(*rest, 0, end);
    *rest = str_from(*rest, end);
    return folder;
}

static bool is_version(Str text) {
    return text.length && (is_digit(text.data[0]) || text.data[0] == '$');
}

static bool is_release(Str text) {
    size_t length = 0;
    while (length < text.length && (is_digit(text.data[length]) || text.data[length] == '.'))
        length++;
    return length && length == text.length;
}

static size_t home_length(Str text) {
    return str_start_among(text, "$(HOME)/ ${HOME}/ $ENV{HOME}/ $HOME/ ~/").length ? str_find_byte(text, '/')
                                                                                   : 0;
}

/* Outside the usual places, a folder named cuda is the toolkit only if a release or nvcc follows. An address
 * on the web is none. */
size_t toolkit_root_length(Str text) {
    enum { USUAL_DEPTH = 3, SDK_DEPTH = 6 };
    bool is_usual = has_prefix(text, "/usr/l") || has_prefix(text, "/opt/");
    bool is_sdk = has_prefix(text, "/opt/nvidia/hpc_sdk/");
    Str rest = str_from(text, home_length(text));
    for (size_t depth = 0; depth < SDK_DEPTH && has_prefix(rest, "/") && !has_prefix(text, "//"); depth++) {
        Str folder = cut_folder(&rest);
        Str suffix = has_prefix(folder, "/cuda-") ? str_from(folder, strlen("/cuda-")) : str("");
        if (!is_version(suffix) && !str_is(folder, "/cuda") && !(is_sdk && str_is(folder, "/math_libs")))
            continue;
        Str after = rest;
        Str version = cut_folder(&after);
        bool has_version = version.length > 1 && is_digit(version.data[1]);
        if (is_sdk || (is_usual && depth < USUAL_DEPTH) || is_release(suffix) ||
            (has_version && is_release(str_from(version, 1)) && has_text(version, ".")) ||
            has_prefix(rest, "/bin/nvcc"))
            return text.length - (has_version ? after : rest).length;
    }
    return 0;
}

bool is_toolkit_variable(const Script *script, Str name) {
    return map_get(&script->toolkit_variables, name) ||
           (build_row_of_kind(&script->tables.toolkit, name, "root") &&
            !map_get(&script->own_variables, name));
}

void note_toolkit_variables(Script *script) {
    for (size_t at = 0; at < script->text.length; at++) {
        if (script->text.data[at] != '$')
            continue;
        Str rest = str_from(script->text, at);
        Str name = leading_variable(rest);
        if (has_any(name, "cuda CUDA Cuda") &&
            has_prefix(str_from(rest, reference_length(rest)), "/bin/nvcc"))
            map_add(script->arena, &script->toolkit_variables, name);
    }
}

void rename_header(Script *script, Range name) {
    const Project *project = script->project;
    const NameRow *rows = tables_header(project->tables, text_at(script, name));
    RowFilter filter = FILTER_OF_BUILDS;
    filter.compat = project->filter.compat;
    const NameRow *row = rows ? rows_choose(rows, &filter) : NULL;
    bool beside = false;
    /* For a header whose include goes, the runtime's stands in, so that a search for it succeeds. */
    if (row && (row->target == TARGET_RENAMED || row->target == TARGET_NOT_NEEDED) &&
        !project_resolve(project, script->arena, script->file, text_at(script, name), false, &beside))
        script_edit_name(script, name, row->target == TARGET_RENAMED ? row->hip : str(HIP_RUNTIME_HEADER),
                         RULE_BUILD);
}

/* `at` is the end of a folder of headers. */
static void rename_header_below(Script *script, size_t at, size_t limit) {
    Str rest = text_at(script, (Range){at, limit});
    size_t end = at;
    for (Str folder; end - at < LONGEST_NAME && (folder = cut_folder(&rest)).length;)
        end += folder.length;
    if (end > at + 1)
        rename_header(script, (Range){at + 1, end});
}

/* In a row, * stands for a variable. */
static const BuildRow *folder_row(const Script *script, Range folder) {
    Buffer shape = {.arena = script->arena};
    for (Str rest = text_at(script, folder); rest.length;) {
        size_t reference = reference_length(rest);
        buffer_add(&shape, reference ? str("*") : str_slice(rest, 0, 1));
        rest = str_from(rest, reference ? reference : 1);
    }
    return build_row_of_kind(&script->tables.toolkit, buffer_text(&shape), "folder");
}

/* -L$(CUDA_HOME)/$(LIBDIR), whose variable says lib64. */
static bool rename_chosen_library_folder(Script *script, size_t at, size_t limit) {
    size_t word = at;
    while (word && at - word < LONGEST_NAME && !is_one_of(byte_at(script, word - 1), " \t\n\"'="))
        word--;
    Str rest = text_at(script, (Range){at, limit});
    Str folder = cut_folder(&rest);
    if (!has_prefix(text_at(script, (Range){word, at}), "-L") || !has_prefix(folder, "/$") ||
        !has_text(lower_case(script->arena, folder), "lib") || has_prefix(rest, "/"))
        return false;
    script_edit_name(script, (Range){at, at + folder.length}, str("/lib"), RULE_BUILD);
    return true;
}

/* The folders under the root, from `at` on. A row names one folder or two. */
static void rename_folders(Script *script, size_t at, size_t limit) {
    if (rename_chosen_library_folder(script, at, limit))
        return;
    for (;;) {
        Str rest = text_at(script, (Range){at, limit});
        size_t length = cut_folder(&rest).length;
        size_t both = length + cut_folder(&rest).length;
        if (folder_row(script, (Range){at, at + both}))
            length = both;
        Range folder = {at, at + length};
        const BuildRow *row = folder_row(script, folder);
        if (str_is(text_at(script, folder), "/include"))
            rename_header_below(script, folder.end, limit);
        if (row && str_is(row->cells[TOOLKIT_HIP], "-"))
            script_advise(script, folder, row->cells[TOOLKIT_ADVICE]);
        else if (row)
            script_edit_name(script, folder, row->cells[TOOLKIT_HIP], RULE_BUILD);
        else if (!str_in(text_at(script, folder), "/ /lib"))
            return;
        at = folder.end;
    }
}

static void rename_root_path(Script *script, size_t at, size_t limit) {
    size_t length = toolkit_root_length(text_at(script, (Range){at, limit}));
    char before = byte_at(script, at - 1);
    bool follows_flag = is_one_of(before, "IL") && byte_at(script, at - 2) == '-';
    bool follows_isystem = has_suffix(str_slice(script->text, 0, at), "-isystem");
    if (!length ||
        ((is_word_byte(before) || is_one_of(before, ")}./~$")) && !follows_flag && !follows_isystem))
        return;
    /* Some systems link the GCC that suits nvcc into the toolkit. ROCm has none, and takes the system's. */
    Str below = text_at(script, (Range){at + length, limit});
    if (has_prefix(below, "/bin/gcc") || has_prefix(below, "/bin/g++")) {
        script_edit_name(script, (Range){at, at + length + strlen("/bin/")}, str(""), RULE_BUILD);
        return;
    }
    script_edit_name(
        script, (Range){at, at + length},
        script->language == LANGUAGE_PYTHON
            ? str("/opt/rocm")
            : script_reference(script, script->language == LANGUAGE_CMAKE ? "HIP_ROCM_ROOT" : "ROCM_PATH"),
        RULE_BUILD);
    rename_folders(script, at + length, limit);
}

/* $(CUDA_HOME)lib64 counts on a slash at the end of the variable, which ROCm's lacks. */
static void add_slash(Script *script, size_t at, size_t limit) {
    Range name = {at, identifier_end(script, at, limit)};
    Str folder = text_at(script, name);
    if (str_in(folder, "bin include lib lib64"))
        script_edit_name(script, name,
                         has_prefix(folder, "lib") ? str("/lib")
                                                   : str_format(script->arena, "/%.*s", STR_ARG(folder)),
                         RULE_BUILD);
}

static void rename_reference(Script *script, size_t at, size_t limit) {
    Str name = leading_variable(text_at(script, (Range){at, limit}));
    if (name.length == 0)
        return;
    size_t end = at + reference_length(text_at(script, (Range){at, limit}));
    bool is_set_elsewhere = has_text(name, "CUDA") && !map_get(&script->own_variables, name);
    if (script->language == LANGUAGE_CMAKE && byte_at(script, at + 1) == 'E' &&
        is_toolkit_variable(script, name))
        script_edit_name(script, (Range){at, end}, str("${HIP_ROCM_ROOT}"), RULE_BUILD);
    if (is_toolkit_variable(script, name) && end < limit && is_word_byte(byte_at(script, end)))
        add_slash(script, end, limit);
    else if (is_toolkit_variable(script, name) ||
             (is_set_elsewhere && has_prefix(text_at(script, (Range){end, limit}), "/lib")))
        rename_folders(script, end, limit);
    else if (is_set_elsewhere && rename_chosen_library_folder(script, end, limit))
        return;
    else if (has_text(name, "INC") && !map_get(&script->own_variables, name))
        rename_header_below(script, end, limit);
}

static size_t library_name_end(const Script *script, size_t start, size_t limit) {
    size_t end = identifier_end(script, start, limit);
    return end < limit && byte_at(script, end) == '-' ? identifier_end(script, end + 1, limit) : end;
}

/* -lNAME. A list such as -la,b is left to the rule for flags. */
static void rename_library_flag(Script *script, size_t at, size_t limit) {
    Range name = {at + strlen("-l"), library_name_end(script, at + strlen("-l"), limit)};
    const BuildRow *row = map_get(&script->tables.libraries, text_at(script, name));
    if (!row || is_name_byte(byte_at(script, at - 1)) || is_one_of(byte_at(script, name.end), "./-+"))
        return;
    Range flag = {at, name.end};
    script_advise(script, flag, row->cells[LINKED_ADVICE]);
    if (row->cells[LINKED_HIP].length)
        script_edit_name(script, name, row->cells[LINKED_HIP], RULE_BUILD);
    else if (is_blank(byte_at(script, at - 1)) && !is_one_of(byte_at(script, name.end), ",$"))
        script_edit_name(script, script_with_gap(script, flag), str(""), RULE_BUILD);
    else /* A word must stay here, and the runtime is linked in any case. */
        script_edit_name(script, name, str("amdhip64"), RULE_BUILD);
}

/* libNAME.so and libNAME.a. ROCm's libraries are shared. */
static void rename_library_file(Script *script, size_t at, size_t limit) {
    Range name = {at + strlen("lib"), library_name_end(script, at + strlen("lib"), limit)};
    const BuildRow *row = map_get(&script->tables.libraries, text_at(script, name));
    Range file = {at, name.end};
    while (row && file.end < limit && byte_at(script, file.end) == '.')
        file.end = identifier_end(script, file.end + 1, limit);
    Str extension = text_at(script, (Range){name.end, file.end});
    bool is_own = str_is(text_at(script, name), "cuda") && str_is(extension, ".a");
    Str after = text_at(script, (Range){file.end, limit});
    bool has_variable_suffix = extension.length < 2 && has_any(leading_variable(after), "SUFFIX EXT");
    if (!row || is_own ||
        !(str_in(extension, ".a .so") || has_prefix(extension, ".so.") || has_variable_suffix))
        return;
    file.end += has_variable_suffix ? reference_length(after) : 0;
    if (is_without_counterpart(row)) {
        script_advise(script, file, str("build-library-file"));
        return;
    }
    Str hip = linked_name(row);
    script_edit_name(script, file, str_format(script->arena, "lib%.*s.so", STR_ARG(hip)), RULE_BUILD);
}

void rename_name(Script *script, Range name) {
    const Project *project = script->project;
    const Word *word = name.end > name.start ? tables_word(project->tables, text_at(script, name)) : NULL;
    const NameRow *row = word && word->rows ? rows_choose(word->rows, &FILTER_OF_BUILDS) : NULL;
    if (row && row->target == TARGET_RENAMED &&
        project_declared(project, text_at(script, name))->list.count == 0)
        script_edit_name(script, name, row->hip, RULE_BUILD);
}

void rename_in_definition(Script *script, Range definition) {
    Range macro = {definition.start, identifier_end(script, definition.start, definition.end)};
    if (script->folder->has_cu && byte_at(script, macro.end) == '=' &&
        str_in(text_at(script, macro), script->project->tables->traits[TRAIT_LIBRARY_VARIABLE]))
        script_advise(script, macro, str("build-early-macro"));
    for (size_t at = definition.start; at < definition.end; at++) {
        Range name = {at, identifier_end(script, at, definition.end)};
        rename_name(script, name);
        at = name.end;
        if (byte_at(script, at) != '=')
            return;
    }
}

static void rename_variable(Script *script, Range name) {
    const BuildRow *setting = build_row_of_kind(&script->tables.toolkit, text_at(script, name), "setting");
    if (setting)
        script_edit_name(script, name, setting->cells[TOOLKIT_HIP], RULE_BUILD);
    const BuildRow *row = build_row_of_kind(&script->tables.toolkit, text_at(script, name), "root");
    if (row && script->language != LANGUAGE_CMAKE && script->language != LANGUAGE_PYTHON &&
        is_toolkit_variable(script, text_at(script, name)) &&
        !has_suffix(str_slice(script->text, 0, name.start), "-D"))
        script_edit_name(script, name, row->cells[TOOLKIT_HIP], RULE_BUILD);
}

void rename_toolkit(Script *script, Range code) {
    for (size_t at = code.start; at < code.end; at++) {
        Str rest = text_at(script, (Range){at, code.end});
        bool starts_name = !is_word_byte(byte_at(script, at - 1));
        if (rest.data[0] == '/' || home_length(rest))
            rename_root_path(script, at, code.end);
        else if (rest.data[0] == '$')
            rename_reference(script, at, code.end);
        else if (has_prefix(rest, "-l"))
            rename_library_flag(script, at, code.end);
        else if (starts_name && (has_prefix(rest, "-D") || has_prefix(rest, "-U")))
            rename_in_definition(script, (Range){at + strlen("-D"), code.end});
        else if (starts_name && has_prefix(rest, "lib"))
            rename_library_file(script, at, code.end);
        else if (starts_name && str_start_among(rest, "CUDA_ NVCC_").length)
            rename_variable(script, (Range){at, identifier_end(script, at, code.end)});
    }
}

/* A variable for the folder may hold its last slash. */
static Str name_after_folder(Str word) {
    Str name = path_last_part(word);
    return str_from(name, reference_length(name));
}

bool is_nvcc(Str word) {
    Str name = name_after_folder(word);
    Str folder = str_slice(word, 0, word.length - name.length);
    return str_in(name, "nvcc nvcc.exe") && !has_prefix(word, "-") &&
           (folder.length == 0 || has_suffix(folder, "bin/") ||
            (has_prefix(folder, "$") && has_any(folder, "BIN CUDA NVCC")));
}

void rename_nvcc(Script *script, Range word) {
    Str text = text_at(script, word);
    size_t name = word.end - name_after_folder(text).length;
    /* Any other folder that held nvcc is unlikely to hold hipcc. /bin/nvcc is the end of a path. */
    bool is_elsewhere =
        (has_prefix(text, "/") || has_prefix(str_from(text, reference_length(text)), "/cuda")) &&
        !toolkit_root_length(text) && !str_is(text, "/bin/nvcc");
    script_edit_name(script, (Range){is_elsewhere ? word.start : name, name + strlen("nvcc")}, str("hipcc"),
                     RULE_BUILD);
}

void advise_on_program(Script *script, Range word) {
    Str name = path_last_part(text_at(script, word));
    const BuildRow *row = build_row_of_kind(&script->tables.toolkit, name, "program");
    if (row)
        script_advise(script, (Range){word.end - name.length, word.end}, row->cells[TOOLKIT_ADVICE]);
}

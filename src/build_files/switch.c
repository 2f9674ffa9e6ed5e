#include "build_files/switch.h"

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/path.h"
#include "build_files/build_files.h"
#include "build_files/cmake_syntax.h"
#include "build_files/make_syntax.h"
#include "build_files/python_syntax.h"

/* The way from the file to one in the added folder. */
static Str way_to(const Script *script, const char *name) {
    Arena *arena = script->arena;
    return str(path_relative(arena, path_folder(arena, script->file->output),
                             path_join(arena, COMPAT_FOLDER, name)));
}

static void add_lines(Script *script, size_t offset, Str lines) {
    script_insert(script, offset,
                  str_replace(script->arena, lines, str("\n"), line_ending_near(script->text, offset)));
}

static size_t line_start(const Script *script, size_t offset) {
    while (offset > encoding_mark_length(script->text) && !is_line_end(byte_at(script, offset - 1)))
        offset--;
    return offset;
}

/* The comment right above a line stays with it. */
static size_t above_comments(const Script *script, size_t offset) {
    offset = line_start(script, offset);
    size_t top = offset;
    while (top > encoding_mark_length(script->text) &&
           byte_at(script, line_start(script, top - 1 - (byte_at(script, top - 2) == '\r'))) == '#')
        top = line_start(script, top - 1 - (byte_at(script, top - 2) == '\r'));
    return top > encoding_mark_length(script->text) &&
                   !has_any(text_at(script, (Range){top, offset}), "]] ]=")
               ? top
               : offset;
}

static bool has_cuda_below(const Script *script) {
    return script->folder->has_cu || script->folder->has_host_cuda;
}

static bool has_cmake_above(const Script *script) {
    const char *folder = path_folder(script->arena, script->file->location);
    for (bool is_own = strcmp(path_name(script->file->location), "CMakeLists.txt") == 0; strlen(folder) > 1;
         folder = path_folder(script->arena, folder), is_own = false) {
        const File *file =
            map_get(&script->project->by_location, str(path_join(script->arena, folder, "CMakeLists.txt")));
        if (!is_own && file && file->output)
            return true;
    }
    return false;
}

static bool lists_languages(const Script *script, const CmakeCommand *command) {
    size_t assigned = cmake_assigned_index(script, command);
    return str_in(command->verb, "project enable_language") ||
           (assigned != NOT_FOUND &&
            has_text(lower_case(script->arena, cmake_argument(script, command, assigned)), "lang"));
}

/* The switch comes before the first project(), in a file at the top or one that may be built alone. */
static bool switch_cmake(Script *script) {
    CmakeCommands commands = cmake_parse(script);
    script_read_remarks(script);
    const CmakeCommand *outermost = NULL, *first = NULL;
    bool has_project = false, names_language = false;
    int depth = 0;
    FOR_EACH (const CmakeCommand, command, &commands) {
        outermost = depth == 0 ? command : outermost;
        depth += str_in(command->verb, "if foreach while function macro block") -
                 (depth > 0 && has_prefix(command->verb, "end"));
        has_project |= str_is(command->verb, "project");
        for (size_t i = str_is(command->verb, "project");
             i < command->arguments.count && lists_languages(script, command); i++) {
            if (str_is(cmake_argument(script, command, i), "CUDA")) {
                script_edit(script, command->arguments.items[i].inside, str("${GPU_LANGUAGE}"));
                names_language = true;
            }
        }
        first = !first && (has_project || names_language) ? outermost : first;
    }
    bool is_top = !has_cmake_above(script);
    if (has_text(script->text, COMPAT_FOLDER "/hip.cmake"))
        return true;
    if (!first ||
        !(names_language ? has_project || is_top : is_top && (has_cuda_below(script) || script->names_cuda)))
        return names_language;
    add_lines(script, above_comments(script, first->name.start),
              script_lines(script, "cmake-switch", way_to(script, "hip.cmake")));
    return true;
}

/* A variable that holds the toolkit's root is set to the added folder, and a whole path to nvcc leads there.
 */
static Str redirect_toolkit(Script *script, const MakePhrases *phrases) {
    Buffer overrides = {.arena = script->arena};
    Map seen = {0};
    FOR_EACH (const MakePhrase, phrase, phrases) {
        Str owner = text_at(script, phrase->owner);
        FOR_EACH (const ScriptWord, word, &phrase->words) {
            Range bare = without_quotes(script, word->at);
            Str path = text_at(script, bare);
            size_t root = toolkit_root_length(path);
            if (root && is_nvcc(path) && !has_suffix(text_at(script, (Range){0, bare.start}), "$(HIP_NVCC),"))
                script_edit(script, bare, str_format(script->arena, "$(or $(HIP_NVCC),%.*s)", STR_ARG(path)));
            else if (root && path.length <= root + 1 && phrase->words.count == 1 && owner.length &&
                     !has_text(owner, "$") && !build_row_of_kind(&script->tables.toolkit, owner, "root") &&
                     map_add(script->arena, &seen, owner))
                buffer_format(&overrides, "override %.*s := $(HIP_TOOLKIT)%.*s\n", STR_ARG(owner),
                              STR_ARG(str_from(path, root)));
        }
    }
    return buffer_text(&overrides);
}

/* Only a file that make starts from knows the way to the added folder. */
static bool switch_makefile(Script *script) {
    MakePhrases phrases = make_parse(script);
    script_read_remarks(script);
    Str overrides = redirect_toolkit(script, &phrases);
    Str name = lower_case(script->arena, str(path_name(script->file->location)));
    bool is_start = (has_prefix(name, "makefile") || str_is(name, "gnumakefile")) &&
                    !has_any(name, ".am .in .common .config .def .rules") &&
                    (has_any(lower_case(script->arena, script->text), "nvcc -lcuda") ||
                     (has_cuda_below(script) && has_text(script->text, "include ")));
    if (has_text(script->text, "ifeq ($(USE_HIP),1)") || (!is_start && !overrides.length))
        return is_start;
    Str rest = str_from(script->text, encoding_mark_length(script->text));
    size_t offset = script->text.length - rest.length;
    for (Str line; has_prefix(line = str_cut_line(&rest), "#") || (line.length && !str_trim(line).length);)
        offset = has_prefix(line, "#") ? offset : script->text.length - rest.length;
    Str body = str_format(
        script->arena, "%s%.*s",
        is_start ? str_format(script->arena, "include %s\n", way_to(script, "hip.mk").data).data : "",
        STR_ARG(overrides));
    add_lines(script, offset, script_lines(script, "make-switch", str_trim(body)));
    return true;
}

/* Before the first import, since PyTorch and setuptools read the environment as they are imported. */
static bool switch_python(Script *script) {
    PythonTokens tokens = python_read(script);
    script_read_remarks(script);
    for (size_t i = 1; i + 1 < tokens.count && !has_text(script->text, COMPAT_FOLDER "/hip.py"); i++) {
        Range word = tokens.items[i].whole;
        if (line_start(script, word.start) == word.start && str_in(text_at(script, word), "import from") &&
            !str_is(text_at(script, tokens.items[i + 1].whole), "__future__")) {
            Str lines = script_lines(script, "python-switch", way_to(script, "hip.py"));
            Str rest = str_from(script->text, word.start), others = lines;
            /* The switch needs os, which is often the first import. */
            if (str_equal(str_trim(str_cut_line(&rest)), str_trim(str_cut_line(&others))) && rest.length)
                add_lines(script, script->text.length - rest.length, others);
            else
                add_lines(script, word.start, lines);
            break;
        }
    }
    return true;
}

static void find_libraries(const Script *script, BuildNeeds *needs, Arena *lasting) {
    FOR_EACH (const Range, code, &script->code) {
        for (size_t at = code->start; at < code->end; at++) {
            size_t end = identifier_end(script, at, code->end);
            end = has_suffix(text_at(script, (Range){at, end}), "nvidia") && byte_at(script, end) == '-'
                      ? identifier_end(script, end + 1, code->end)
                      : end;
            Str word = text_at(script, (Range){at, end});
            if (byte_at(script, at - 1) == '-' && has_prefix(word, "l"))
                word = str_from(word, 1);
            else if (has_prefix(word, "CUDA_") && has_text(word, "_LIBRAR"))
                word = lower_case(script->arena,
                                  str_slice(word, strlen("CUDA"), str_find(word, str("_LIBRAR"))));
            word = str_from(word, has_prefix(word, "_"));
            if (word.length && map_get(&script->tables.libraries, word) &&
                !strs_contain(&needs->libraries, word))
                PUSH(lasting, &needs->libraries, str_copy(lasting, word));
            at = end;
        }
    }
}

Edits build_file_add_switch(Arena *arena, const BuildFile *input, BuildNeeds *needs, Arena *lasting) {
    const char *name = path_name(input->file->location);
    bool is_python = strcmp(name, "setup.py") == 0 && script_builds(name, input->text);
    if ((!is_python && !build_file_is_named(name)) || str_find_byte(input->text, '\0') != NOT_FOUND ||
        is_cuda_module(input->file) || has_any(lower_case(arena, str(name)), "config.cmake cmake.in"))
        return (Edits){0};
    Script *script = script_open(arena, input, is_python ? LANGUAGE_PYTHON : build_file_language(name));
    if ((script->language == LANGUAGE_CMAKE ? switch_cmake
         : is_python                        ? switch_python
                                            : switch_makefile)(script))
        needs->languages |= 1U << script->language;
    find_libraries(script, needs, lasting);
    return script_close(script, input).edits;
}

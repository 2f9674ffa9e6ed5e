/* Shell scripts and Python programs that build the sources are translated. In other scripts, only the names
 * of sources change. The files of other build systems, and code in other languages, are copied as they are,
 * with a warning if they name a source that is renamed, or call CUDA. */
#include "base/buffer.h"
#include "base/path.h"
#include "build_files/build_files.h"
#include "build_files/python_syntax.h"
#include "build_files/script.h"
#include "facts/file_names.h"
#include "rules/remarks.h"

#include <sys/stat.h>

static const char BUILD_NAMES[] =
    "meson.build BUILD BUCK SConstruct SConscript wscript setup.py setup.cfg pyproject.toml "
    "MANIFEST.in configure.ac configure.in build.rs xmake.lua premake4.lua premake5.lua build.ninja";
static const char PRESET_NAMES[] = "CMakePresets.json CMakeUserPresets.json";
static const char BUILD_EXTENSIONS[] = ".bazel .bzl .gn .gni .gyp .pro .pri .vcxproj .m4";
static const char SHELL_EXTENSIONS[] = ".sh .bash .zsh .sbatch .slurm";
static const char SCRIPT_EXTENSIONS[] = ".csh .bat .cmd .ps1 .py .pl";
static const char WINDOWS_EXTENSIONS[] = ".vcxproj .bat .cmd .ps1";
static const char CODE_EXTENSIONS[] = ".def .x .xmacro .tbl .i .template .tmpl .jinja .j2 .pyx .pxd .mm .cuf";

static const char NO_CODE_EXTENSIONS[] =
    ".bak .old .orig .rej .patch .diff .txt .md .rst .html .xml .log .json .d .o .prehip";

static bool is_build_script(Str name) {
    return str_in(name, BUILD_NAMES) || name_has_extension(name, BUILD_EXTENSIONS);
}

/* x.cpp.variant may become a source under its shorter name. */
static bool may_hold_code(Str name) {
    Str shorter = str_slice(name, 0, name.length - path_extension(name).length);
    return name_has_extension(name, CODE_EXTENSIONS) ||
           (name_is_source(shorter) && !name_has_extension(name, NO_CODE_EXTENSIONS));
}

bool script_is_named(const char *path, mode_t mode) {
    Str name = str(path_name(path));
    return is_build_script(name) || str_in(name, PRESET_NAMES) ||
           name_has_extension(name, SHELL_EXTENSIONS) || name_has_extension(name, SCRIPT_EXTENSIONS) ||
           may_hold_code(name) || (mode & S_IXUSR && path_extension(name).length == 0);
}

typedef struct {
    const Project *project;
    const File *file;
    Source source;
    Translation translation;
    /* It compiles, so a pattern for .cu files is meant to find the kernels. */
    bool builds;
    /* Where its patterns may find sources. One that runs nvcc may be started from any folder. */
    const Folder *reach;
} Checker;

static bool is_name_byte(char byte) {
    return is_word_byte(byte) || is_one_of(byte, ".+-") || (unsigned char)byte >= 0x80;
}

/* Returns whether the place is outside all fences. */
static bool warn(Checker *checker, Str cause, const char *key) {
    size_t offset = (size_t)(cause.data - checker->source.text.data);
    if (is_fenced(&checker->translation, offset))
        return false;
    /* A build for Windows only stands beside the one that is translated. */
    if (name_has_extension(str(path_name(checker->file->location)), WINDOWS_EXTENSIONS) &&
        (folder_of_all(checker->project)->build_traits & BUILD_COMPILES))
        key = "script-for-windows";
    advise_on_bytes(&checker->translation, offset, cause.length,
                    tables_advice(checker->project->tables, str(key)), cause);
    return true;
}

/* Takes the next word that ends in .cu off the text. Empty if there is none. */
static Str cut_cu_name(Str *text) {
    for (size_t at; (at = str_find(*text, str(".cu"))) != NOT_FOUND;) {
        size_t start = at, end = at;
        while (start && is_name_byte(text->data[start - 1]))
            start--;
        while (end < text->length && is_name_byte(text->data[end]))
            end++;
        Str name = str_slice(*text, start, end);
        *text = str_from(*text, end);
        if (str_ends(name, str(".cu")))
            return name;
    }
    return str("");
}

/* A script that only reads or lists a source follows it to its new name. One that compiles or writes it needs
 * a person, once. Returns whether it does. */
static bool check_source_names(Checker *checker, Str code) {
    bool needs_person = checker->builds || has_any(code, "'w \"w write >");
    for (Str name; (name = cut_cu_name(&code)).length;) {
        if (!project_files(&checker->project->by_ending, name)->count &&
            !(checker->builds && name.data[0] == '.' && checker->reach->has_cu))
            continue;
        if (needs_person && warn(checker, name, "script-source"))
            return true;
        size_t end = (size_t)(name.data - checker->source.text.data) + name.length;
        if (!needs_person)
            edit_bytes(&checker->translation, end - strlen("cu"), end, str("hip"), RULE_BUILD);
    }
    return false;
}

/* A build that finds its sources elsewhere still names its compiler. Returns whether the code does. */
static bool check_compiler(Checker *checker, Str code) {
    size_t at = str_find(code, str("nvcc"));
    size_t end = at + strlen("nvcc");
    return at != NOT_FOUND && !has_prefix(str_trim(code), "dnl") &&
           (!at || !is_name_byte(code.data[at - 1])) &&
           (end == code.length || !is_name_byte(code.data[end])) &&
           warn(checker, str_slice(code, at, end), "script-compiler");
}

/* Returns whether it has one. */
static bool check_calls(Checker *checker, Str code) {
    for (size_t end = 0; end < code.length; end++) {
        size_t start = end;
        while (end < code.length && is_word_byte(code.data[end]))
            end++;
        const Word *word =
            end > start ? tables_word(checker->project->tables, str_slice(code, start, end)) : NULL;
        const NameRow *row = word_usual_row(word);
        if (row && row->kind == KIND_FUNCTION && row->target == TARGET_RENAMED && !row->terms.compat &&
            has_prefix(str_trim(str_from(code, end)), "(")) {
            warn(checker, str_slice(code, start, end), "script-call");
            return true;
        }
    }
    return false;
}

/* What stands before the comment, if that follows a blank or starts the line. */
static Str code_of(Str line, bool is_code) {
    size_t at = str_find(line, str(is_code ? "//" : "#"));
    return at == NOT_FOUND || (at > 0 && !is_blank(line.data[at - 1])) ? line : str_slice(line, 0, at);
}

/* A long string that starts the file or a block is prose. Any other may be a command. */
static Str without_docstrings(Arena *arena, Str text) {
    Script *script = NEW(arena, Script);
    script->arena = arena;
    script->text = script->source.text = text;
    PythonTokens tokens = python_read(script);
    Buffer code = {.arena = arena};
    for (size_t i = 1; i < tokens.count; i++) {
        const PythonToken *string = &tokens.items[i];
        Str gap = text_at(script, (Range){string[-1].whole.end, string->whole.start});
        if (string->kind != PYTHON_STRING || string->whole.end <= string->inside.end + 1 ||
            !(i == 1 || (str_is(text_at(script, string[-1].whole), ":") && has_text(gap, "\n"))))
            continue;
        buffer_add(&code, str_slice(text, code.length, string->inside.start));
        while (code.length < string->inside.end)
            buffer_add_byte(&code, ' ');
    }
    buffer_add(&code, str_from(text, code.length));
    return buffer_text(&code);
}

static bool is_shell_script(Str name, Str text) {
    Str first = str_trim(str_cut(&text, '\n'));
    return name_has_extension(name, SHELL_EXTENSIONS) ||
           (!path_extension(name).length && has_prefix(first, "#!") &&
            (has_any(first, "/sh bash zsh") || has_suffix(first, " sh")));
}

bool script_builds(const char *path, Str text) {
    Str name = str(path_name(path));
    if (name_has_extension(name, ".py"))
        return (str_is(name, "setup.py") || has_text(text, "cpp_extension")) &&
               has_any(text, ".cu nvcc CUDAExtension");
    return is_shell_script(name, text) && has_any(text, "nvcc NVCC -DCMAKE_CUDA_FLAGS -DCMAKE_CUDA_STANDARD");
}

static bool names_source(const Project *project, Str text) {
    for (Str name; (name = cut_cu_name(&text)).length;)
        if (project_files(&project->by_ending, name)->count)
            return true;
    return false;
}

Translated script_check(Arena *arena, const BuildFile *input) {
    const Project *project = input->project;
    const File *file = input->file;
    Str text = input->text;
    Str name = str(path_name(file->location));
    bool is_code = may_hold_code(name);
    if (str_find_byte(text, '\0') != NOT_FOUND)
        return (Translated){0};
    if (str_in(name, PRESET_NAMES)) {
        Script *script = script_open(arena, input, LANGUAGE_CMAKE);
        translate_presets(script);
        return script_close(script, input);
    }
    /* A manifest's lines are words, as a shell's are. */
    if (script_builds(file->location, text) || str_is(name, "MANIFEST.in") ||
        (is_shell_script(name, text) && names_source(project, text)))
        return script_translate(arena, input,
                                name_has_extension(name, ".py") ? LANGUAGE_PYTHON : LANGUAGE_SHELL);
    if (!has_any(text, is_code ? "cu" : ".cu nvcc"))
        return (Translated){0};
    Checker *checker = NEW(arena, Checker);
    *checker =
        (Checker){project,
                  file,
                  .source.text = build_file_lines(arena, text),
                  .translation = {.arena = arena, .source = &checker->source, .tables = project->tables},
                  .builds = is_build_script(name) ||
                            has_any(text, "nvcc NVCC cpp_extension nvrtc cupy pycuda RawModule SourceModule"),
                  .reach = has_text(text, "nvcc") ? folder_of_all(project) : folder_of(project, file)};
    if (name_has_extension(name, ".py"))
        checker->source.text = without_docstrings(arena, checker->source.text);
    text = checker->source.text;
    for (Str rest = text, line; (line = str_cut_line(&rest)).length;) {
        size_t length = code_of(line, is_code).length;
        source_add_comment(arena, &checker->source, (size_t)(line.data - text.data) + length,
                           line.length - length - (length < line.length && has_suffix(line, "\n")));
    }
    remarks_find_fences(&checker->translation);
    for (Str rest = text, line; (line = str_cut_line(&rest)).length;)
        if ((is_code ? check_calls : check_source_names)(checker, code_of(line, is_code)) ||
            (is_build_script(name) && check_compiler(checker, code_of(line, is_code))))
            break;
    return translation_finish(&checker->translation);
}

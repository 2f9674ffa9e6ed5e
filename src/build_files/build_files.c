#include "build_files/build_files.h"

#include "base/path.h"
#include "facts/file_names.h"
#include "build_files/make_families.h"
#include "build_files/script.h"

/* A file with none of these, in lower case, is not parsed. */
static const char SCREEN[] =
    "cuda nvcc .cu .]cu sm_ compute_ cublas cufft curand cusparse cusolver cudnn cutensor cupti cufile "
    "culibos nccl (cub thrust cccl -lnv -lnpp nvidia nvrtc nvtoolsext nvprof cuobjdump -xcompiler -xptxas "
    "-gencode -ccbin -lineinfo -rdc fast_math fast-math -ofast -fmad -maxrregcount default-stream "
    "relaxed-constexpr extended-lambda aux_source_directory *.c*";

static bool is_cmake_name(Str name) {
    return name_has_extension(name, ".cmake") || str_equal_ignoring_case(name, str("CMakeLists.txt")) ||
           str_equal_ignoring_case(name, str("CMakeLists.txt.in"));
}

static bool is_makefile_name(Str name) {
    if (name_has_extension(name, ".mk .mak .make .makefile"))
        return true;
    if (name_is_source(name)
            ? !name_has_extension(name, ".inc")
            : name_has_extension(name, ".md .rst .txt .html .pdf .py .pl .sh .bat .cmd .ps1 .js .go "
                                       ".rs .rb .lua .vim .json .yml .yaml .toml .xml .exe .log "
                                       ".patch .diff .orig .rej .bak .gz .1"))
        return false;
    size_t length = 0;
    while (length < name.length && !is_one_of(name.data[length], "._-"))
        length++;
    Str stem = str_slice(name, 0, length);
    /* Makefile11 and MakefileGPU, but no word such as makefiles. */
    Str variant = str_from(stem, stem.length < strlen("makefile") ? stem.length : strlen("makefile"));
    bool is_variant =
        variant.length && length == name.length && !(variant.data[0] >= 'a' && variant.data[0] <= 'z');
    return str_equal_ignoring_case(str_slice(stem, 0, stem.length - is_variant * variant.length),
                                   str("makefile")) ||
           str_is(stem, "GNUmakefile") || str_equal_ignoring_case(stem, str("makedefs")) ||
           (str_equal_ignoring_case(stem, str("make")) && has_prefix(str_from(name, length), "."));
}

bool build_file_is_named(const char *path) {
    Str name = str(path_name(path));
    return is_cmake_name(name) || is_makefile_name(name);
}

/* A project's copy of CMake's modules for CUDA is no longer called. */
bool is_cuda_module(const File *file) {
    return file->output && has_any(str(file->output), "FindCUDA.cmake FindCUDAToolkit.cmake FindCUDA/");
}

Str build_file_lines(Arena *arena, Str text) {
    bool has_lone_returns = str_find_byte(text, '\n') == NOT_FOUND && str_find_byte(text, '\r') != NOT_FOUND;
    return has_lone_returns ? str_replace(arena, text, str("\r"), str("\n")) : text;
}

bool build_file_is_cmake(const char *path) {
    return is_cmake_name(str(path_name(path)));
}

BuildLanguage build_file_language(const char *path) {
    return build_file_is_cmake(path) ? LANGUAGE_CMAKE : LANGUAGE_MAKE;
}

Script *script_open(Arena *arena, const BuildFile *input, BuildLanguage language) {
    const Project *project = input->project;
    Str text = input->text;
    Script *script = NEW(arena, Script);
    script->arena = arena;
    script->project = project;
    script->file = input->file;
    script->is_alone = input->is_alone;
    /* A module may be included from any folder. */
    bool is_module = language == LANGUAGE_CMAKE && has_suffix(str(input->file->location), ".cmake");
    script->folder = is_module ? folder_of_all(project) : folder_built_by(project, input->file);
    script->text = script->source.text = build_file_lines(arena, text);
    script->language = language;
    script->uses_libtool = has_any(lower_case(arena, text), "libtool _la_");
    script->tables = build_tables_load(arena, language == LANGUAGE_CMAKE);
    script->translation = (Translation){.arena = arena, .source = &script->source, .tables = project->tables};
    note_toolkit_variables(script);
    return script;
}

Translated script_close(Script *script, const BuildFile *input) {
    Arena *arena = script->arena;
    FOR_EACH (const Edit, edit, &script->name_edits)
        edits_add(arena, &script->translation.result.edits, *edit);
    Translated translated = translation_finish(&script->translation);
    for (size_t i = 0; script->text.data != input->text.data && i < translated.edits.count; i++)
        translated.edits.items[i].text =
            str_replace(arena, translated.edits.items[i].text, str("\n"), str("\r"));
    return translated;
}

Translated script_translate(Arena *arena, const BuildFile *input, BuildLanguage language) {
    Script *script = script_open(arena, input, language);
    (language == LANGUAGE_CMAKE    ? translate_cmake
     : language == LANGUAGE_PYTHON ? translate_python
                                   : translate_makefile)(script);
    return script_close(script, input);
}

Translated build_file_translate(Arena *arena, const BuildFile *input) {
    Str family = make_family_of(arena, input->project, input->file).text;
    bool may_set_flags = input->project->nvcc_variables.nodes && build_file_is_cmake(input->file->location);
    if ((!may_set_flags && !has_any(lower_case(arena, family.length ? family : input->text), SCREEN)) ||
        is_cuda_module(input->file) || str_find_byte(input->text, '\0') != NOT_FOUND)
        return (Translated){0};
    return script_translate(arena, input, build_file_language(input->file->location));
}

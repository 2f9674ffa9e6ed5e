#include "build_files/build_files.h"

#include "base/path.h"
#include "facts/file_names.h"
#include "build_files/script.h"

/* A file with none of these, in lower case, is not parsed. */
static const char SCREEN[] =
    "cuda nvcc .cu sm_ compute_ cublas cufft curand cusparse cusolver cudnn cutensor cupti cufile culibos nccl "
    "-lnv -lnpp nvidia nvrtc nvtoolsext nvprof cuobjdump -xcompiler -xptxas -gencode -ccbin -lineinfo -rdc "
    "fast_math -fmad -maxrregcount default-stream relaxed-constexpr extended-lambda aux_source_directory *.c*";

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
    return str_equal_ignoring_case(stem, str("makefile")) || str_is(stem, "GNUmakefile") ||
           str_equal_ignoring_case(stem, str("makedefs")) ||
           (str_equal_ignoring_case(stem, str("make")) && has_prefix(str_from(name, length), "."));
}

bool build_file_is_named(const char *path) {
    Str name = str(path_name(path));
    return is_cmake_name(name) || is_makefile_name(name);
}

/* A project's copy of CMake's modules for CUDA is no longer called. */
static bool is_cuda_module(const File *file) {
    return file->output && has_any(str(file->output), "FindCUDA.cmake FindCUDAToolkit.cmake FindCUDA/");
}

Str build_file_lines(Arena *arena, Str text) {
    bool has_lone_returns = str_find_byte(text, '\n') == NOT_FOUND && str_find_byte(text, '\r') != NOT_FOUND;
    return has_lone_returns ? str_replace(arena, text, str("\r"), str("\n")) : text;
}

Translated build_file_translate(Arena *arena, const Project *project, const File *file, Str text) {
    Str lower = lower_case(arena, text);
    if (!has_any(lower, SCREEN) || is_cuda_module(file) || str_find_byte(text, '\0') != NOT_FOUND)
        return (Translated){0};
    Script *script = NEW(arena, Script);
    script->arena = arena;
    script->project = project;
    script->file = file;
    script->folder = folder_of(project, file);
    script->text = script->source.text = build_file_lines(arena, text);
    script->is_cmake = is_cmake_name(str(path_name(file->location)));
    script->uses_libtool = has_text(lower, "libtool") || has_text(lower, "_la_");
    script->tables = build_tables_load(arena, script->is_cmake);
    script->translation = (Translation){.arena = arena, .source = &script->source, .tables = project->tables};
    if (script->is_cmake)
        translate_cmake(script);
    else
        translate_makefile(script);
    FOR_EACH (const Edit, edit, &script->name_edits)
        edits_add(arena, &script->translation.result.edits, *edit);
    Translated translated = translation_finish(&script->translation);
    for (size_t i = 0; script->text.data != text.data && i < translated.edits.count; i++)
        translated.edits.items[i].text =
            str_replace(arena, translated.edits.items[i].text, str("\n"), str("\r"));
    return translated;
}

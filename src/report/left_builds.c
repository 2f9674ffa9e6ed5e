#include "report/left_builds.h"

#include "base/file.h"
#include "base/path.h"
#include "build_files/build_files.h"
#include "facts/file_names.h"

static bool mentions_cuda(Str text) {
    while (text.length) {
        Str line = str_trim(str_cut_line(&text));
        for (size_t i = 0; !str_starts(line, str("#")) && i + strlen("cuda") <= line.length; i++) {
            Str word = str_slice(line, i, i + strlen("cuda"));
            if (str_equal_ignoring_case(word, str("cuda")) || str_equal_ignoring_case(word, str("nvcc")))
                return true;
        }
    }
    return false;
}

static bool is_of_other_build_system(const char *path) {
    Str name = str(path_name(path));
    return str_in(name, "meson.build BUILD SConstruct SConscript configure.ac xmake.lua premake5.lua") ||
           name_has_extension(name, ".bazel .bzl .vcxproj .pro");
}

bool result_describes_build(const Result *result) {
    const char *path = result->entry->relative;
    return result->is_build_file || is_of_other_build_system(path) ||
           (build_file_is_named(path) && !name_is_source(str(path)));
}

bool build_is_left_for_cuda(Arena *scratch, const Options *options, const Results *results,
                            const Result *result) {
    const Entry *entry = result->entry;
    /* A profile serves a build that knows ROCm, and runs the translator itself. */
    if (options->profile || entry->kind != ENTRY_FILE || result->header)
        return false;
    if (result->is_changed)
        return result->is_build_file && !result_is_kept(results->scope, result);
    bool is_build = result_describes_build(result);
    bool may_be_left = options->no_build_files ? is_build || script_is_named(entry->relative, entry->mode)
                                               : is_of_other_build_system(entry->relative);
    Str text;
    if (!may_be_left || file_read_regular(scratch, entry->location, MAX_SCRIPT_SIZE, &text) != 0)
        return false;
    return is_build ? mentions_cuda(text) : script_builds(entry->relative, text);
}

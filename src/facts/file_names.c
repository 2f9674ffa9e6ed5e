#include "facts/file_names.h"

#include "base/path.h"

static bool is_among(Str extension, const char *extensions) {
    for (Str rest = str(extensions); rest.length;)
        if (str_equal_ignoring_case(extension, str_cut(&rest, ' ')))
            return true;
    return false;
}

bool name_is_template_suffix(Str extension) {
    return is_among(extension, ".in .cuda .gpu .nvidia");
}

#define HEADER_EXTENSIONS ".cuh .h .hh .hpp .hxx .h++"

static Str without_extension(Str path) {
    return str_slice(path, 0, path.length - path_extension(path).length);
}

/* x.h.cmake is a header for CMake to fill in, but x.cpp.cmake is often a script about a library x.cpp. */
static Str without_template_suffix(Str path) {
    path = name_is_template_suffix(path_extension(path)) ? without_extension(path) : path;
    bool is_for_cmake = is_among(path_extension(path), ".cmake .cmakein") &&
                        is_among(path_extension(without_extension(path)), HEADER_EXTENSIONS);
    return is_for_cmake ? without_extension(path) : path;
}

bool name_has_extension(Str path, const char *extensions) {
    return is_among(path_extension(without_template_suffix(path)), extensions);
}

#define HOST_EXTENSIONS ".c .cc .cp .cpp .cxx .c++"

/* macOS keeps the metadata of x.cu in ._x.cu. */
bool name_is_source(Str path) {
    return !str_starts(path_last_part(path), str("._")) &&
           name_has_extension(path, ".cu .hip " HOST_EXTENSIONS " " HEADER_EXTENSIONS
                                    " .inl .inc .ipp .ixx .cppm .tcc .tpp .txx");
}

bool name_is_host_source(Str path) {
    return name_has_extension(path, HOST_EXTENSIONS);
}

Str name_translated(Arena *arena, Str path) {
    if (!name_has_extension(path, ".cu"))
        return path;
    size_t end = without_template_suffix(path).length;
    return str_format(arena, "%.*s.hip%.*s", STR_ARG(str_slice(path, 0, end - strlen(".cu"))),
                      STR_ARG(str_from(path, end)));
}

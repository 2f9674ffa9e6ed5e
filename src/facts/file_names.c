#include "facts/file_names.h"

#include "base/path.h"

static Str without_template_suffix(Str path) {
    Str extension = path_extension(path);
    return str_equal_ignoring_case(extension, str(".in")) ? str_slice(path, 0, path.length - extension.length)
                                                          : path;
}

bool name_has_extension(Str path, const char *extensions) {
    Str extension = path_extension(without_template_suffix(path));
    for (Str rest = str(extensions); rest.length;)
        if (str_equal_ignoring_case(extension, str_cut(&rest, ' ')))
            return true;
    return false;
}

bool name_is_source(Str path) {
    return name_has_extension(path, ".cu .cuh .hip .c .cc .cpp .cxx .h .hh .hpp .hxx .inl .inc .ipp .tpp");
}

bool name_is_host_source(Str path) {
    return name_has_extension(path, ".c .cc .cpp .cxx .c++");
}

Str name_translated(Arena *arena, Str path) {
    if (!name_has_extension(path, ".cu"))
        return path;
    size_t end = without_template_suffix(path).length;
    return str_format(arena, "%.*s.hip%.*s", STR_ARG(str_slice(path, 0, end - strlen(".cu"))),
                      STR_ARG(str_from(path, end)));
}

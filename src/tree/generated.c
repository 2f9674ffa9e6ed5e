#include "tree/generated.h"

#include "base/file.h"
#include "base/path.h"
#include "facts/file_names.h"
#include "tree/state.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char INSTALLED_FOLDERS[] = "site-packages dist-packages node_modules";
static const char INSTALLER_MARKS[] = "pyvenv.cfg conda-meta";
static const char BUILD_MARKS[] = "CMakeCache.txt meson-private CACHEDIR.TAG";
static const char MARKS_IN_CMAKEFILES[] = "cmake.check_cache CMakeDirectoryInformation.cmake progress.marks";
static const char CMAKES_FILES[] =
    "CMakeCache.txt cmake_install.cmake CTestTestfile.cmake .ninja_deps .ninja_log";
static const char OBJECTS[] = ".o .obj .lo .cubin .fatbin .gch .pch";

enum { START_SIZE = 256, MAX_SEARCH_DEPTH = 32 };

static bool has_name_in(const Strings *names, const char *marks) {
    FOR_EACH (const char *const, name, names)
        if (str_in(str(*name), marks))
            return true;
    return false;
}

static bool has_name_like(const Strings *names, const char *extensions) {
    FOR_EACH (const char *const, name, names)
        if (str_in(path_extension(str(*name)), extensions))
            return true;
    return false;
}

/* By its name and what it holds, as if there were no sources in it. */
static Maker apparent_maker(Arena *arena, const char *path, const Strings *names) {
    Str name = str(path_name(path));
    if (str_in(name, INSTALLED_FOLDERS) || has_name_in(names, INSTALLER_MARKS) ||
        has_name_like(names, ".dist-info"))
        return MADE_BY_INSTALLER;
    if (has_name_in(names, STATE_FOLDER) && folder_is_mirror(arena, path))
        return MADE_BY_CHIPIFY;
    bool is_cmakes =
        str_is(name, "CMakeFiles")
            ? has_name_in(names, MARKS_IN_CMAKEFILES) || has_name_like(names, ".dir") ||
                  !has_name_like(names, ".cmake .in .txt")
            : str_is(name, "_deps") && file_exists(path_reached(arena, path, "../CMakeCache.txt"));
    bool is_pythons = str_is(name, "__pycache__") || str_starts(name, str("temp.linux-")) ||
                      str_starts(name, str("lib.linux-"));
    return is_cmakes || is_pythons           ? MADE_BY_COMPILER
           : has_name_in(names, BUILD_MARKS) ? MADE_BY_BUILD
                                             : MADE_BY_HAND;
}

/* Is there a .cu file in or below `relative` that is no tool's? */
static bool holds_cuda(Arena *arena, const char *root, const char *relative, const Manifest *written,
                       int depth) {
    const char *path = path_join(arena, root, relative);
    Strings names = {0};
    if (depth > MAX_SEARCH_DEPTH || (depth && file_link_target(arena, path)) ||
        file_list(arena, path, &names) != 0 || (depth && apparent_maker(arena, path, &names) != MADE_BY_HAND))
        return false;
    FOR_EACH (const char *const, name, &names) {
        const char *inner = path_join(arena, relative, *name);
        const Record *record = manifest_find(written, inner);
        if (name_is_never_mirrored(str(*name)) || (record && record->digest.holds != HOLDS_FOLDER))
            continue;
        if (name_has_extension(str(*name), ".cu") || holds_cuda(arena, root, inner, written, depth + 1))
            return true;
    }
    return false;
}

Maker folder_maker(Arena *arena, const char *path) {
    Strings names = {0};
    /* The CMake functions put their outputs there, some with no manifest. */
    if (strcmp(path_name(path), "chipify-hip") == 0)
        return MADE_BY_CHIPIFY;
    Maker maker = file_list(arena, path, &names) == 0 ? apparent_maker(arena, path, &names) : MADE_BY_HAND;
    if (maker == MADE_BY_CHIPIFY) {
        Manifest written = folder_manifest(arena, path);
        return holds_cuda(arena, path, "", &written, 0) ? MADE_BY_HAND : maker;
    }
    if (maker == MADE_BY_HAND || has_name_like(&names, ".cu") || has_name_in(&names, "CMakeLists.txt"))
        return MADE_BY_HAND;
    if (maker == MADE_BY_BUILD && holds_cuda(arena, path, "", &(Manifest){0}, 0))
        return MADE_BY_BUILD_AROUND_CUDA;
    return maker == MADE_BY_COMPILER ? MADE_BY_BUILD : maker;
}

/* Empty if it cannot be read. */
static Str start_of(const char *path, char *bytes) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t length = descriptor < 0 ? 0 : file_read_some(descriptor, bytes, START_SIZE);
    if (descriptor >= 0)
        close(descriptor);
    return (Str){bytes, length > 0 ? (size_t)length : 0};
}

/* ELF, an archive, LLVM's bitcode, NVIDIA's fat binary, and the precompiled headers of gcc and clang. */
static bool starts_as_compiled(Str start) {
    return start.length >= 8 &&
           (str_in(str_slice(start, 0, 4), "\177ELF BC\xc0\xde \x50\xed\x55\xba gpch CPCH") ||
            str_in(str_slice(start, 0, 8), "!<arch>\n !<thin>\n"));
}

bool file_is_compiled(const char *path) {
    char bytes[START_SIZE];
    return starts_as_compiled(start_of(path, bytes));
}

bool name_is_library(const char *path) {
    Str name = str(path_name(path));
    return str_in(path_extension(name), ".a .so") || str_find(name, str(".so.")) != NOT_FOUND;
}

static bool needs_nvidia(const char *path) {
    struct stat status;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    size_t size = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
    close(descriptor);
    if (bytes == MAP_FAILED)
        return false;
    bool needs = str_find((Str){bytes, size}, str("__cudaRegisterFatBinary")) != NOT_FOUND ||
                 str_find((Str){bytes, size}, str("libcudart.so")) != NOT_FOUND;
    munmap(bytes, size);
    return needs;
}

/* Any other library may have come with the sources, and serves an AMD build as well. */
static bool is_built_library(Arena *arena, const char *path) {
    Strings beside = {0};
    file_list(arena, path_folder(arena, path), &beside);
    return has_name_like(&beside, ".o .lo") || needs_nvidia(path);
}

/* "main.o: main.cu ..." */
static bool lists_dependencies(Str start) {
    Str line = str_cut_line(&start);
    Str targets = str_cut(&line, ':');
    return line.length && str_in(path_extension(str_cut_word(&targets)), ".o .obj .lo .d");
}

Maker file_maker(Arena *arena, const char *path, mode_t mode) {
    char bytes[START_SIZE];
    Str name = str(path_name(path));
    Str extension = path_extension(name);
    if (str_in(name, CMAKES_FILES))
        return MADE_BY_BUILD;
    if (str_in(name, "Makefile build.ninja"))
        return str_starts(start_of(path, bytes), str("# CMAKE generated file")) ? MADE_BY_BUILD
                                                                                : MADE_BY_HAND;
    if (str_is(extension, ".d"))
        return lists_dependencies(start_of(path, bytes)) ? MADE_BY_COMPILER : MADE_BY_HAND;
    if (str_is(extension, ".ptx"))
        return str_find(start_of(path, bytes), str("Generated by NVIDIA")) != NOT_FOUND ? MADE_BY_COMPILER
                                                                                        : MADE_BY_HAND;
    bool is_library = name_is_library(path);
    bool may_be_compiled =
        is_library || str_in(extension, OBJECTS) || (mode & S_IXUSR && !name_is_source(name));
    return may_be_compiled && file_is_compiled(path) && (!is_library || is_built_library(arena, path))
               ? MADE_BY_COMPILER
               : MADE_BY_HAND;
}

#include "toolchain/install.h"

#include "base/file.h"
#include "base/path.h"
#include "toolchain/machine.h"

enum { MAX_VERSION_FILE = 1 << 16 };

/* AMD's Python packages keep the math libraries in a package beside the core. */
static const char LIBRARY_FOLDERS[] = "lib lib64 lib/*-linux-gnu";
static const char PACKAGE_LIBRARY_FOLDERS[] = "_rocm_sdk_libraries*/lib";
static const char SITE_FOLDERS[] = "lib/python3*/site-packages lib64/python3*/site-packages "
                                   "lib/python3*/dist-packages local/lib/python3*/dist-packages";

typedef struct {
    Arena *arena;
    Search search;
} Finder;

const char *install_library(Arena *arena, const Install *install, const char *name) {
    FOR_EACH (const char *const, folder, &install->library_folders) {
        Strings paths = machine_globs(arena, *folder, str_format(arena, "%s %s.*", name, name).data);
        FOR_EACH (const char *, path, &paths)
            if (file_is_regular(*path))
                return *path;
    }
    return NULL;
}

/* Adds the folder if it holds HIP, and says whether it does. */
static bool consider(Finder *finder, const char *folder, const char *how) {
    Arena *arena = finder->arena;
    const char *root = file_is_folder(folder) ? file_real_path(arena, folder) : NULL;
    if (!root)
        return false;
    FOR_EACH (const Install, known, &finder->search.installs)
        if (strcmp(known->root, root) == 0)
            return true;
    Install install = {root, how, path_join(arena, root, "include"),
                       .library_folders = machine_globs(arena, root, LIBRARY_FOLDERS)};
    if (install_is_wheel(&install)) {
        Strings beside = machine_glob(arena, path_folder(arena, root), PACKAGE_LIBRARY_FOLDERS);
        FOR_EACH (const char *, path, &beside)
            PUSH(arena, &install.library_folders, *path);
    }
    install.has_headers = file_is_regular(path_join(arena, install.include_folder, "hip/hip_runtime.h"));
    if (!install.has_headers && !install_library(arena, &install, "libamdhip64.so"))
        return false;
    PUSH(arena, &finder->search.installs, install);
    return true;
}

/* Before ROCm 6, HIP had a folder of its own within ROCm's. */
static bool consider_hip_folder(Finder *finder, const char *folder, const char *how) {
    folder = path_normalize(finder->arena, str(folder));
    return (strcmp(path_name(folder), "hip") == 0 &&
            consider(finder, path_folder(finder->arena, folder), how)) ||
           consider(finder, *folder ? folder : ".", how);
}

static void search_settings(Finder *finder) {
    static const char *const NAMES[] = {"ROCM_PATH", "ROCM_HOME", "HIP_PATH"};
    Arena *arena = finder->arena;
    Search *search = &finder->search;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const char *value = getenv(NAMES[i]);
        if (value && !*value)
            PUSH(arena, &search->notes, str_format(arena, "%s is ignored: it is empty", NAMES[i]).data);
        else if (value && !consider_hip_folder(finder, value, NAMES[i]))
            PUSH(arena, &search->faults,
                 str_format(arena, "%s is %s, which %s", NAMES[i], value,
                            file_is_folder(value) ? "holds neither HIP's headers nor its library"
                            : file_exists(value)  ? "is not a folder"
                                                  : "does not exist")
                     .data);
    }
}

static const char *prefix_of(Arena *arena, const char *program) {
    return path_folder(arena, path_folder(arena, program));
}

static void search_path(Finder *finder) {
    Arena *arena = finder->arena;
    const char *hipcc = machine_program(arena, "hipcc");
    const char *real = hipcc ? file_real_path(arena, hipcc) : NULL;
    if (real && !consider_hip_folder(finder, prefix_of(arena, real), "hipcc on PATH") &&
        !consider(finder, prefix_of(arena, hipcc), "hipcc on PATH"))
        finder->search.lone_hipcc = hipcc;
}

static void search_system(Finder *finder) {
    Arena *arena = finder->arena;
    Strings folders = machine_globs(arena, machine_path(arena, "/opt"), "rocm rocm/core rocm/core-* rocm-*");
    FOR_EACH (const char *, folder, &folders)
        consider(finder, *folder, "AMD's usual folder");
    consider(finder, machine_path(arena, "/usr"), "the distribution's packages");
}

static void search_site(Finder *finder, const char *site, const char *which) {
    Arena *arena = finder->arena;
    const char *how = str_format(arena, "the Python packages of %s", which).data;
    if (!consider(finder, path_join(arena, site, "_rocm_sdk_devel"), how))
        consider(finder, path_join(arena, site, "_rocm_sdk_core"), how);
    consider(finder, path_join(arena, site, "torch"),
             str_format(arena, "the PyTorch wheel of %s", which).data);
}

static void search_prefix(Finder *finder, const char *prefix, const char *which) {
    Strings sites = prefix ? machine_globs(finder->arena, prefix, SITE_FOLDERS) : (Strings){0};
    FOR_EACH (const char *, site, &sites)
        search_site(finder, *site, which);
}

static void search_python(Finder *finder) {
    Arena *arena = finder->arena;
    const char *conda = machine_setting("CONDA_PREFIX");
    const char *folders = machine_setting("PYTHONPATH");
    const char *python = machine_program(arena, "python3");
    const char *home = machine_setting("HOME");
    search_prefix(finder, machine_setting("VIRTUAL_ENV"), "VIRTUAL_ENV");
    if (conda)
        consider(finder, conda, "the conda environment CONDA_PREFIX");
    search_prefix(finder, conda, "CONDA_PREFIX");
    for (Str rest = str(folders ? folders : ""); rest.length;)
        search_site(finder, str_copy(arena, str_cut(&rest, ':')).data, "PYTHONPATH");
    search_prefix(finder, home ? path_join(arena, home, ".local") : NULL, "this user");
    search_prefix(finder, python ? prefix_of(arena, python) : NULL, "python3 on PATH");
}

/* One that can build wins over one that can only run. */
static void put_best_first(Search *search) {
    FOR_EACH (Install, install, &search->installs) {
        if (!install->has_headers)
            continue;
        Install best = *install;
        for (Install *place = install; place > search->installs.items; place--)
            *place = place[-1];
        search->installs.items[0] = best;
        return;
    }
}

Search install_search(Arena *arena) {
    Finder finder = {.arena = arena};
    search_settings(&finder);
    bool is_named = finder.search.installs.count > 0;
    search_path(&finder);
    search_system(&finder);
    search_python(&finder);
    if (!is_named)
        put_best_first(&finder.search);
    return finder.search;
}

const Install *install_chosen(const Search *search) {
    return search->installs.count ? search->installs.items : NULL;
}

/* torch/version.py has the line: hip = '6.2.41133', with or without a type. */
bool install_is_wheel(const Install *install) {
    return str_starts(str(path_name(install->root)), str("_rocm_sdk_"));
}

Str install_wheel_version(Arena *arena, const Install *install) {
    Str text = {0};
    if (file_read(arena, path_join(arena, install->root, "version.py"), MAX_VERSION_FILE, &text) != 0)
        return str("");
    while (text.length) {
        Str line = str_cut(&text, '\n');
        Str target = str_cut(&line, '=');
        Str value = str_trim(line);
        if (str_is(str_trim(str_cut(&target, ':')), "hip") && value.length > 2 && is_digit(value.data[1]))
            return str_slice(value, 1, value.length - 1);
    }
    return str("");
}

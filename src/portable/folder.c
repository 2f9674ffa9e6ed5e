/* The added folder looks like a CUDA toolkit, so that a build's own commands serve for AMD too. */
#include "portable/folder.h"

#include "base/path.h"
#include "tables/embedded.h"

void kit_add(Kit *kit, const char *name, Str text) {
    Compat *file = NEW(kit->arena, Compat);
    *file = (Compat){NOT_FOUND, name, .text = text};
    PUSH(kit->arena, &kit->files, file);
}

static int compare_texts(const void *left, const void *right) {
    return str_compare(*(const Str *)left, *(const Str *)right);
}

void strs_settle(Strs *list) {
    SORT(list, compare_texts);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (kept == 0 || !str_equal(list->items[kept - 1], list->items[i]))
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static BuildNeeds all_build_needs(const Kit *kit) {
    BuildNeeds all = {0};
    for (size_t id = 0; id < kit->project->files.count; id++) {
        const BuildNeeds *needs = &kit->portable->needs[id].build;
        all.languages |= needs->languages;
        FOR_EACH (const Str, library, &needs->libraries)
            PUSH(kit->arena, &all.libraries, *library);
    }
    PUSH(kit->arena, &all.libraries, str("cudart"));
    strs_settle(&all.libraries);
    return all;
}

static Str lines_of(Kit *kit, const BuildTables *tables, const char *key) {
    Buffer lines = {.arena = kit->arena};
    for (const BuildRow *row = map_get(&tables->lines, str(key)); row; row = row->next)
        buffer_format(&lines, "%.*s\n", STR_ARG(row->cells[LINE_TEXT]));
    return str_trim(buffer_text(&lines));
}

/* Returns the pairs of a CUDA library and ROCm's, for CMake. A linker takes a script in the place of a
 * library. */
static Str add_libraries(Kit *kit, const BuildTables *tables, const Strs *names) {
    Buffer pairs = {.arena = kit->arena};
    FOR_EACH (const Str, name, names) {
        const BuildRow *row = map_get(&tables->libraries, *name);
        Str hip = row->cells[LINKED_HIP].length ? row->cells[LINKED_HIP] : str("amdhip64");
        buffer_format(&pairs, " %.*s=%.*s", STR_ARG(*name), STR_ARG(hip));
        kit_add(kit, str_format(kit->arena, "lib64/lib%.*s.so", STR_ARG(*name)).data,
                str_format(kit->arena,
                           "/* The linker reads this text, and takes ROCm's library. */\nINPUT(-l%.*s)\n",
                           STR_ARG(hip)));
    }
    return str_trim(buffer_text(&pairs));
}

static Str hip_only_sources(Kit *kit, const Folder *all) {
    Buffer lines = {.arena = kit->arena};
    FOR_EACH (File *const, file, &all->hip_only)
        if ((*file)->output && !strpbrk((*file)->output, ";[]"))
            buffer_format(&lines, " [[../%s]]", (*file)->output);
    return buffer_text(&lines);
}

static const char *standard_of(const Kit *kit, const BuildTables *tables, const Folder *all) {
    FOR_EACH (Library *const, library, &kit->project->tables->libraries)
        if (set_has(all->libraries, (*library)->id) &&
            build_row_of_kind(&tables->toolkit, (*library)->name, "c++17"))
            return "17";
    return "14";
}

static bool is_wanted(const char *name, unsigned languages) {
    static const char *const names[] = {
        [LANGUAGE_MAKE] = "hip.mk", [LANGUAGE_CMAKE] = "hip.cmake", [LANGUAGE_PYTHON] = "hip.py"};
    for (unsigned language = 0; language < COUNT_OF(names); language++)
        if (names[language] && strcmp(name, names[language]) == 0)
            return languages >> language & 1;
    return !path_within(name, "cmake") || languages >> LANGUAGE_CMAKE & 1;
}

static void add_build_files(Kit *kit) {
    Arena *arena = kit->arena;
    BuildTables tables = build_tables_load(arena, false);
    BuildNeeds needs = all_build_needs(kit);
    const Folder *all = folder_of_all(kit->project);
    const Str fillings[][2] = {
        {str("@LIBRARIES@"), add_libraries(kit, &tables, &needs.libraries)},
        {str("@HIP_ONLY@"), hip_only_sources(kit, all)},
        {str("@STANDARD@"), str(standard_of(kit, &tables, all))},
        {str("@RDC@"), str(all->needs_rdc || (all->build_traits & BUILD_RDC) ? "RDC" : "")},
        {str("@OPENMP@"), str(all->build_traits & BUILD_OPENMP ? "OPENMP" : "")},
        {str("#@MAKE_ROOT@"), lines_of(kit, &tables, "make-root")},
        {str("#@MAKE_OPENMP@"), all->build_traits & BUILD_OPENMP ? lines_of(kit, &tables, "make-openmp")
                                                                 : str("HIP_OPENMP_LIBRARY =")},
        {str("@VERSION@"), lines_of(kit, &tables, "answer-version")},
    };
    for (const EmbeddedFile *file = embedded_portable; file->name; file++) {
        const char *name = path_within(file->name, "portable");
        Str text = {file->data, file->length};
        for (size_t i = 0; i < COUNT_OF(fillings); i++)
            text = str_replace(arena, text, fillings[i][0], fillings[i][1]);
        if (is_wanted(name, needs.languages))
            kit_add(kit, name, path_within(name, "bin") ? nvcc_cases(kit, text) : text);
    }
    if (needs.languages >> LANGUAGE_CMAKE & 1) {
        set_add(&kit->compat, tables_compat(kit->project->tables, str("hip_language"))->id);
        set_add(&kit->compat, tables_compat(kit->project->tables, str("find_cuda"))->id);
    }
    kit_add(kit, ".gitignore", str("# These are sources, whatever their names.\n!*\n"));
    kit_add(kit, ".gitattributes", str("* eol=lf linguist-generated\n"));
}

AddedFiles portable_folder(const Portable *portable, Arena *lasting, Set *compat) {
    Kit kit = {portable, portable->project, .arena = lasting};
    bool has_work = false;
    FOR_EACH (File *const, file, &portable->project->files)
        has_work |= (*file)->output && !portable_leaves(portable->project, *file) &&
                    ((*file)->is_cu || portable->needs[(*file)->id].toolkit_headers.count);
    if (has_work) {
        add_alias_headers(&kit);
        add_build_files(&kit);
    }
    *compat = kit.compat;
    return kit.files;
}

/* The compatibility headers. Each is known by its stem, whatever folder it is in. */
#include "base/buffer.h"
#include "base/path.h"
#include "tables/embedded.h"
#include "tables/reader.h"

static Str stem_of(Str path) {
    Str name = path_last_part(path);
    return str_slice(name, 0, name.length - path_extension(name).length);
}

static const char *name_of(const EmbeddedFile *file) {
    const char *within = path_within(file->name, "include/" COMPAT_FOLDER);
    return within ? within : path_name(file->name);
}

const char *compat_name_now(Str name) {
    for (const EmbeddedFile *file = embedded_compat_headers; file->name; file++)
        if (str_is(name, path_name(file->name)))
            return name_of(file);
    return NULL;
}

const Compat *tables_compat(const Tables *tables, Str name) {
    return map_get(&tables->compats_by_stem, stem_of(name));
}

const Compat *tables_compat_included(const Tables *tables, Str line) {
    const Str directive = str("#include \"");
    if (!str_starts(line, directive))
        return NULL;
    Str rest = str_from(line, directive.length);
    return tables_compat(tables, str_cut(&rest, '"'));
}

static Set close_over_includes(Tables *tables, Compat *compat) {
    if (!set_is_empty(compat->closure))
        return compat->closure;
    set_add(&compat->closure, compat->id);
    for (Str rest = compat->text; rest.length;) {
        const Compat *included = tables_compat_included(tables, str_cut(&rest, '\n'));
        if (included)
            set_merge(&compat->closure, close_over_includes(tables, &tables->compats.items[included->id]));
    }
    return compat->closure;
}

#define OLD_CXX_BRANCH                                                                                       \
    "#elif defined(__cplusplus) && defined(__GNUC__) && __cplusplus < 201402L && __GNUC__ >= 12\n"

/* CUDA's headers are the system's, so a project's -Werror has never had to pass them. */
static Str without_warnings(const Tables *tables, const EmbeddedFile *file) {
    Str text = {file->data, file->length};
    size_t guard = str_find(text, str("#ifndef CHIPIFY_COMPAT_"));
    if (guard == NOT_FOUND || str_in(str(path_name(file->name)), tables->traits[TRAIT_SETS_WARNING]))
        return text;
    static const char BEFORE[] =
        "#ifdef __clang__\n#pragma clang diagnostic push\n#pragma clang diagnostic ignored \"-Weverything\"\n" OLD_CXX_BRANCH
        "#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wc++14-extensions\"\n#endif\n";
    static const char AFTER[] = "#ifdef __clang__\n#pragma clang diagnostic pop\n" OLD_CXX_BRANCH
                                "#pragma GCC diagnostic pop\n#endif\n";
    return str_format(tables->arena, "%.*s%s%.*s%s", STR_ARG(str_slice(text, 0, guard)), BEFORE,
                      STR_ARG(str_from(text, guard)), AFTER);
}

static Str host_flag_rows(Arena *arena) {
    Buffer rows = {.arena = arena};
    for (Sheet sheet = tables_open_build_table(arena, "host_flags.tsv"); sheet_next(&sheet);)
        buffer_format(&rows, "  \"%.*s\\t%.*s\"\n", STR_ARG(sheet.cells[0]), STR_ARG(sheet.cells[1]));
    return buffer_text(&rows);
}

/* A CMake module is one text with its parts, since a build file may have to carry it along. */
static Str with_parts(const Tables *tables, Str module) {
    const Str opening = str("include(\"${CMAKE_CURRENT_LIST_DIR}/");
    Buffer whole = {.arena = tables->arena};
    while (module.length) {
        Str line = str_cut(&module, '\n');
        if (str_starts(line, opening))
            buffer_add(&whole, with_parts(tables, tables_compat(tables, line)->text));
        else if (str_is(line, "  #@HOST_FLAGS@"))
            buffer_add(&whole, host_flag_rows(tables->arena));
        else
            buffer_format(&whole, "%.*s\n", STR_ARG(line));
    }
    return buffer_text(&whole);
}

void load_compat_headers(Tables *tables) {
    for (const EmbeddedFile *file = embedded_compat_headers;
         file->name && tables->compats.count < SET_CAPACITY; file++)
        PUSH(tables->arena, &tables->compats,
             (Compat){
                 .id = tables->compats.count, .name = name_of(file), .text = without_warnings(tables, file)});
    FOR_EACH (Compat, compat, &tables->compats)
        map_put(tables->arena, &tables->compats_by_stem, stem_of(str(compat->name)), compat);
    FOR_EACH (Compat, compat, &tables->compats)
        if (str_ends(str(compat->name), str(".cmake")))
            compat->text = with_parts(tables, compat->text);
    FOR_EACH (Compat, compat, &tables->compats)
        close_over_includes(tables, compat);
}

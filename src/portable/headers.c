/* The header of aliases, and the headers under CUDA's names that lead to it. */
#include "base/path.h"
#include "portable/folder.h"

#define WRITTEN "Written by chipify --portable; run that again to update it."

typedef struct {
    Str name;
    const NameRow *row;
    Strs includes;
} StandIn;

typedef struct {
    Kit *kit;
    VECTOR(StandIn) stand_ins;
    /* What aliases.h includes for the HIP compiler alone, and for every compiler. */
    Strs for_hip;
    Strs for_all;
    Strs usings[2];
    Strs names;
    Map kept_calls;
} Headers;

/* Other people's headers may ask for these. */
static const char ALWAYS[] = "cuda.h cuda_runtime.h cuda_runtime_api.h";

static void add_stand_ins(Headers *headers) {
    Kit *kit = headers->kit;
    Strs names = {0};
    str_split_list(kit->arena, str(ALWAYS), &names);
    for (size_t id = 0; id < kit->project->files.count; id++)
        FOR_EACH (const Str, name, &kit->portable->needs[id].toolkit_headers)
            PUSH(kit->arena, &names, *name);
    strs_settle(&names);
    RowFilter filter = kit->project->filter;
    filter.libraries = folder_of_all(kit->project)->libraries;
    FOR_EACH (const Str, name, &names) {
        const NameRow *row = rows_choose(tables_header(kit->project->tables, *name), &filter);
        if (row && row->target != TARGET_MISSING && !str_starts(*name, str("hip")))
            PUSH(kit->arena, &headers->stand_ins, (StandIn){*name, .row = row});
    }
}

/* A library may be optional, so what needs it comes only with its own header, or with one that implies it. */
static bool belongs_with(const Kit *kit, Str include, const NameRow *row) {
    const Tables *tables = kit->project->tables;
    if (include.data[0] != '<')
        return !str_starts(row->hip, str("hip/")) &&
               str_find(tables_compat(tables, include)->text,
                        str_format(kit->arena, "<%.*s>", STR_ARG(row->hip))) != NOT_FOUND;
    FOR_EACH (Library *const, library, &tables->libraries) {
        const NameRow *own = (*library)->header.length ? tables_header(tables, (*library)->header) : NULL;
        if (own && *library != tables->runtime && set_has(row->library->provides, (*library)->id) &&
            str_equal(own->hip, str_slice(include, 1, include.length - 1)))
            return true;
    }
    return false;
}

/* The using-declarations of aliases.h name what the stand-ins for libcu++ declare. */
static bool serves_usings(const Compat *compat) {
    return compat && (str_find(compat->text, str("namespace chipify_std")) != NOT_FOUND ||
                      str_find(compat->text, str("namespace chipify_cuda")) != NOT_FOUND);
}

/* `named` has the libraries whose headers the user of the include names. HIP's own headers are never
 * optional, so they wait for no other stand-in. */
static void place_include(Headers *headers, Str include, Set named, bool is_for_host) {
    Kit *kit = headers->kit;
    const Compat *compat = include.data[0] == '<' ? NULL : tables_compat(kit->project->tables, include);
    bool is_placed = str_is(include, "<" HIP_RUNTIME_HEADER ">");
    FOR_EACH (StandIn, stand_in, &headers->stand_ins) {
        if (compat && stand_in->row->terms.compat == compat) {
            is_placed = true;
        } else if (belongs_with(kit, include, stand_in->row) &&
                   (!str_starts(include, str("<hip/")) || set_has(named, stand_in->row->library->id))) {
            PUSH(kit->arena, &stand_in->includes, include);
            is_placed = true;
        }
    }
    if (!is_placed || serves_usings(compat))
        PUSH(kit->arena, is_for_host ? &headers->for_all : &headers->for_hip, include);
}

/* What guarded lines need is not found again, so nothing that an earlier run included is dropped. */
static void keep_includes(Headers *headers, const char *name) {
    bool is_for_host = false;
    for (Str rest = portable_earlier(headers->kit->portable, headers->kit->arena, name); rest.length;) {
        Str line = str_trim(str_cut_line(&rest));
        const Compat *compat = tables_compat_included(headers->kit->project->tables, line);
        is_for_host |= str_is(line, "#else");
        if (str_starts(line, str("#define ")) && str_find_byte(line, '(') != NOT_FOUND)
            map_add(headers->kit->arena, &headers->kept_calls,
                    str_slice(line, strlen("#define "), str_find_byte(line, '(')));
        else if (compat)
            place_include(headers, str(compat->name), (Set){0}, is_for_host);
        else if (str_starts(line, str("#include <")) && str_find(line, str("hip_runtime")) == NOT_FOUND &&
                 strcmp(name, ALIASES_HEADER) == 0)
            place_include(headers, str_from(line, strlen("#include ")), (Set){0}, is_for_host);
    }
}

static void gather(Headers *headers) {
    Kit *kit = headers->kit;
    FOR_EACH (File *const, file, &kit->project->files) {
        const PortableNeeds *needs = &kit->portable->needs[(*file)->id];
        FOR_EACH (const Str, include, &needs->includes)
            place_include(headers, *include, (*file)->unit_named_libraries, (*file)->in_host_unit);
        FOR_EACH (const Str, using, &needs->usings)
            PUSH(kit->arena, &headers->usings[(*file)->in_host_unit], *using);
        FOR_EACH (const Str, name, &needs->aliases)
            PUSH(kit->arena, &headers->names, *name);
        FOR_EACH (const Str, name, &needs->kept_calls)
            map_add(kit->arena, &headers->kept_calls, *name);
    }
    keep_includes(headers, ALIASES_HEADER);
    if (headers->kept_calls.nodes)
        place_include(headers, str("last_error.h"), (Set){0}, true);
    FOR_EACH (const StandIn, stand_in, &headers->stand_ins)
        keep_includes(headers, str_format(kit->arena, "include/%.*s", STR_ARG(stand_in->name)).data);
    strs_settle(&headers->names);
}

static bool is_included_by(const Kit *kit, const Compat *compat, const Strs *list) {
    FOR_EACH (const Str, include, list) {
        const Compat *other = include->data[0] == '<' ? NULL : tables_compat(kit->project->tables, *include);
        if (other && other != compat && set_has(other->closure, compat->id))
            return true;
    }
    return false;
}

static void write_includes(Kit *kit, Buffer *text, Strs *list, const Strs *later, const char *way_up) {
    strs_settle(list);
    FOR_EACH (const Str, include, list) {
        const Compat *compat = include->data[0] == '<' ? NULL : tables_compat(kit->project->tables, *include);
        if (compat)
            set_merge(&kit->compat, compat->closure);
        if (strs_contain(later, *include) || (compat && is_included_by(kit, compat, list)))
            continue;
        if (compat)
            buffer_format(text, "#include \"%s%s\"\n", way_up, compat->name);
        else
            buffer_format(text, "#include %.*s\n", STR_ARG(*include));
    }
}

static void write_usings(Buffer *text, Strs *usings, const char *macro) {
    strs_settle(usings);
    if (!usings->count)
        return;
    buffer_format(text, "\n#ifdef %s\n", macro);
    FOR_EACH (const Str, using, usings)
        buffer_format(text, "%.*s\n", STR_ARG(*using));
    buffer_put(text, "#endif\n");
}

/* Other people's headers declare these handles again, by the tags that CUDA gives them. */
static void write_tags(const Headers *headers, Buffer *text) {
    const Tables *tables = headers->kit->project->tables;
    for (Str rest = str(tables->traits[TRAIT_HANDLE_TAG]), pair; (pair = str_cut_word(&rest)).length;) {
        Str handle = str_cut(&pair, '=');
        if (strs_contain(&headers->names, handle) && !map_get(&headers->kit->portable->aliases, pair))
            buffer_format(text, "#define %.*s %.*s\n", STR_ARG(pair),
                          STR_ARG(tables_word(tables, pair)->rows->hip));
    }
}

static void write_aliases(Headers *headers) {
    Kit *kit = headers->kit;
    Buffer text = {.arena = kit->arena}, off = text, on = text;
    buffer_put(&text, "/* The CUDA names that this project uses, for builds with HIP. " WRITTEN " */\n"
                      "#ifndef CHIPIFY_ALIASES_H\n#define CHIPIFY_ALIASES_H\n\n"
                      "#ifndef " AMD_MACRO "\n#define " AMD_MACRO " 1\n#endif\n\n"
                      "#ifdef __HIPCC__\n#include <" HIP_RUNTIME_HEADER ">\n");
    write_includes(kit, &text, &headers->for_hip, &headers->for_all, "");
    buffer_put(&text, "#else\n#include <hip/hip_runtime_api.h>\n#endif\n");
    write_includes(kit, &text, &headers->for_all, &(Strs){0}, "");
    write_usings(&text, &headers->usings[false], "__HIPCC__");
    write_usings(&text, &headers->usings[true], "__cplusplus");
    buffer_put(&text, "\n");
    FOR_EACH (const Str, name, &headers->names) {
        const Alias *alias = map_get(&kit->portable->aliases, *name);
        if (name->data[0] == '_')
            buffer_format(&text, "#undef %s\n", name->data);
        if (map_get(&headers->kept_calls, *name) && !alias->is_value)
            buffer_format(&text, "#define %s(...) chipify_keep_error(%s(__VA_ARGS__))\n", name->data,
                          alias->target.data);
        else
            buffer_format(&text, "#define %s %.*s\n", name->data,
                          STR_ARG(alias->earlier_target.length ? alias->earlier_target : alias->target));
        if (alias->is_shielded) {
            buffer_format(&off, "#pragma push_macro(\"%s\")\n#undef %s\n", name->data, name->data);
            buffer_format(&on, "#pragma pop_macro(\"%s\")\n", name->data);
        }
    }
    write_tags(headers, &text);
    kit_add(kit, ALIASES_HEADER, str_format(kit->arena, "%s\n#endif\n", buffer_text(&text).data));
    kit_add(kit, "detail/aliases_off.h",
            str_format(kit->arena,
                       "/* ROCm's headers are read without the aliases that could change them. */\n%s",
                       buffer_text(&off).data));
    kit_add(kit, "detail/aliases_on.h",
            str_format(kit->arena, "/* Undoes aliases_off.h. */\n%s", buffer_text(&on).data));
}

static void write_stand_in(Kit *kit, StandIn *stand_in) {
    const NameRow *row = stand_in->row;
    Buffer way_up = {.arena = kit->arena}, text = way_up;
    for (size_t i = 0; i <= str_count_byte(stand_in->name, '/'); i++)
        buffer_put(&way_up, "../");
    const char *up = buffer_text(&way_up).data;
    buffer_format(&text,
                  "/* Stands for CUDA's header of this name. " WRITTEN " */\n"
                  "#include \"%s" ALIASES_HEADER "\"\n#include \"%sdetail/aliases_off.h\"\n",
                  up, up);
    Strs first = {0};
    if (row->terms.compat)
        PUSH(kit->arena, &first, str(row->terms.compat->name));
    write_includes(kit, &text, &first, &(Strs){0}, up);
    if (row->target == TARGET_SAME || str_equal(row->hip, stand_in->name))
        buffer_format(&text, "#include_next <%s>\n", stand_in->name.data);
    else if (row->target == TARGET_RENAMED)
        buffer_format(&text, "#include <%.*s>\n", STR_ARG(row->hip));
    write_includes(kit, &text, &stand_in->includes, &first, up);
    buffer_format(&text, "#include \"%sdetail/aliases_on.h\"\n", up);
    kit_add(kit, path_join(kit->arena, "include", stand_in->name.data), buffer_text(&text));
}

void add_alias_headers(Kit *kit) {
    Headers headers = {.kit = kit};
    add_stand_ins(&headers);
    gather(&headers);
    write_aliases(&headers);
    FOR_EACH (StandIn, stand_in, &headers.stand_ins)
        write_stand_in(kit, stand_in);
}

/* Writes the table of nvcc's flags as the cases of a shell script. */
#include "portable/folder.h"

typedef struct {
    Kit *kit;
    Buffer cases;
    Strs valued;
    Strs passing;
} Writer;

/* A value that starts with $ is a variable of the build file, which is expanded by now. */
static Str patterns_of(Arena *arena, Str names, const FlagRow *row) {
    Buffer patterns = {.arena = arena};
    for (Str name; (name = str_cut_word(&names)).length;) {
        for (Str globs = row->value.length ? row->value : str("-"), glob;
             (glob = str_cut_word(&globs)).length;)
            if (glob.data[0] != '$')
                buffer_format(&patterns, "%s%.*s=%.*s", patterns.length ? " | " : "", STR_ARG(name),
                              STR_ARG(row->value.length ? glob : str("")));
    }
    return buffer_text(&patterns);
}

static Str action_of(Arena *arena, const FlagRow *row) {
    if (flag_has_effect(row, "version"))
        return str(str_is(row->hip, "-") ? "echo sm_80; exit" : "version; exit");
    if (flag_has_effect(row, "device-link"))
        return str("device_link=1");
    if (flag_has_effect(row, "host"))
        return str("host_flags");
    if (flag_has_effect(row, "standard"))
        return str("standard");
    if (flag_has_effect(row, "rdc"))
        return str(flag_has_effect(row, "compiles") ? "compile_rdc=1; add -c" : "compile_rdc=1");
    if (str_in(row->hip, "= -"))
        return str("keep");
    Str flags = str_replace(arena, row->hip, str("{}"), str("\"$value\""));
    if (flag_has_effect(row, "list") && !flag_has_effect(row, "macro"))
        return str_format(arena, "each '%.*s'", STR_ARG(str_replace(arena, row->hip, str("{}"), str(""))));
    return flags.length
               ? str_format(arena, "%sadd %.*s", flag_has_effect(row, "language") ? "language=given; " : "",
                            STR_ARG(flags))
               : flags;
}

static void add_row(Writer *writer, Str names, const FlagRow *row) {
    Arena *arena = writer->kit->arena;
    Str patterns = patterns_of(arena, names, row);
    Strs *takers = flag_has_effect(row, "passes") ? &writer->passing : &writer->valued;
    for (Str name; row->value.length && (name = str_cut_word(&names)).length;) {
        PUSH(arena, takers, name);
        if (flag_has_effect(row, "joined") && !row->hip.length)
            patterns = str_format(arena, "%s | %.*s[0-9]*=", patterns.data, STR_ARG(name));
    }
    if (patterns.length)
        buffer_format(&writer->cases, "  %s) %.*s ;;\n", patterns.data, STR_ARG(action_of(arena, row)));
}

static Str as_pattern(Arena *arena, Strs *names) {
    Buffer pattern = {.arena = arena};
    strs_settle(names);
    FOR_EACH (const Str, name, names)
        buffer_format(&pattern, "%s%.*s", pattern.length ? " | " : "", STR_ARG(*name));
    return buffer_text(&pattern);
}

static Str host_cases(Arena *arena) {
    Buffer cases = {.arena = arena};
    for (Sheet sheet = tables_open_build_table(arena, "host_flags.tsv"); sheet_next(&sheet);) {
        Strs names = {0};
        for (Str name; (name = str_cut_word(&sheet.cells[0])).length;) {
            PUSH(arena, &names, name);
            if (!str_is(name, "-Werror"))
                PUSH(arena, &names, str_format(arena, "%.*s=*", STR_ARG(name)));
        }
        Str flags = str_replace(arena, sheet.cells[HOST_FLAG_HIP], str("{}"), str("\"$item\""));
        buffer_format(&cases, "    %s) %s%.*s ;;\n", as_pattern(arena, &names).data,
                      flags.length ? "add " : "", STR_ARG(flags));
    }
    return buffer_text(&cases);
}

Str nvcc_cases(Kit *kit, Str script) {
    Arena *arena = kit->arena;
    Writer writer = {kit, .cases.arena = arena};
    for (Sheet sheet = tables_open_build_table(arena, "flags.tsv"); sheet_next(&sheet);) {
        const Str *cells = sheet.cells;
        if (!str_is(cells[3], "other"))
            add_row(&writer, cells[0], &(FlagRow){cells[1], cells[2], cells[3], cells[4], cells[5], NULL});
    }
    script = str_replace(arena, script, str("  #@FLAGS@\n"), buffer_text(&writer.cases));
    script = str_replace(arena, script, str("    #@HOST_FLAGS@\n"), host_cases(arena));
    script = str_replace(arena, script, str("@PASSING@"), as_pattern(arena, &writer.passing));
    return str_replace(arena, script, str("@VALUED@"), as_pattern(arena, &writer.valued));
}

#include "build_files/host_flags.h"

#include "base/buffer.h"

const BuildRow *host_flag_row(const Script *script, Str flag) {
    if (has_prefix(flag, "${OpenMP_") && has_suffix(flag, "_FLAGS}"))
        flag = str("-fopenmp");
    if (!has_prefix(flag, "-") || has_prefix(flag, "-Werror="))
        return NULL;
    FOR_EACH (const Str, glob, &script->tables.host_flag_globs)
        if (str_starts(flag, str_slice(*glob, 0, glob->length - 1)))
            return map_get(&script->tables.host_flags, *glob);
    return map_get(&script->tables.host_flags, str_cut(&flag, '='));
}

/* A Makefile's function mends every row. Elsewhere, only what changes results is worth a warning. */
bool is_host_hazard(const Script *script, Str word) {
    const BuildRow *row = host_flag_row(script, word);
    return (row &&
            (script->language == LANGUAGE_MAKE || has_text(row->cells[HOST_FLAG_HIP], "-Xarch_host"))) ||
           (has_prefix(word, "-") && has_text(word, ",-") && !has_prefix(word, "-Wl,") &&
            !has_prefix(word, "-X"));
}

Str host_flags_function(const Script *script) {
    Buffer confined = {.arena = script->arena};
    Buffer dropped = {.arena = script->arena};
    Str openmp = host_flag_row(script, str("-fopenmp"))->cells[HOST_FLAG_HIP];
    for (Sheet sheet = tables_open_build_table(script->arena, "host_flags.tsv"); sheet_next(&sheet);) {
        Str hip = sheet.cells[HOST_FLAG_HIP];
        for (Str flags = sheet.cells[0], flag; (flag = str_cut_word(&flags)).length;)
            if (!hip.length || has_text(hip, "-Xarch_host"))
                buffer_format(hip.length ? &confined : &dropped, " %.*s%s",
                              (int)flag.length - has_suffix(flag, "*"), flag.data,
                              str_is(flag, "-Werror") ? "" : "%");
    }
    return str_format(script->arena, "%.*s%.*s%.*s",
                      STR_ARG(script_lines(script, "make-host-only", buffer_text(&confined))),
                      STR_ARG(script_lines(script, "make-host-never", buffer_text(&dropped))),
                      STR_ARG(script_lines(script, "make-host-flags", str_from(openmp, strlen("{}")))));
}

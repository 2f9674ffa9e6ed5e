#include "options/rulebook.h"

#include "base/file.h"

enum { MAX_MAP_SIZE = 64 << 20 };

static bool load_profile(const Options *options, Tables *tables, Log log, Rulebook *rulebook) {
    Strings folders = {0};
    FOR_EACH (const char *const, source, &options->sources)
        PUSH(log.arena, &folders, *source);
    FOR_EACH (const char *const, folder, &options->include_folders)
        PUSH(log.arena, &folders, *folder);
    const Profile *profile = rulebook->profile = profile_load(tables, options->profile, &folders, log);
    if (!profile)
        return false;
    bool has_compat = !profile->no_compat && !profile->renames_only;
    bool is_warp_given = option_is_in(options->given, "warp");
    tables->amd_switches_are_set = profile->sets_amd_switches;
    rulebook->filter.compat &= has_compat;
    rulebook->filter.warp32 &= has_compat && (is_warp_given || !profile->native_warp);
    return has_compat || !is_warp_given || options->warp == WARP_NATIVE ||
           REFUSE_USAGE(log, "--warp 32 needs the compatibility headers, which this profile does not use");
}

/* A major release alone stands for its last known minor one. */
static bool choose_rocm(const char *version, Tables *tables, Log log) {
    tables->rocm = strcmp(version, "6") == 0   ? OLDEST_ROCM
                   : strcmp(version, "7") == 0 ? NEWEST_ROCM
                                               : rocm_release(str(version));
    if (!tables->rocm)
        return REFUSE_USAGE(log, "--rocm takes a version such as 6.4 or 7.2, not '%s'", version);
    return tables->rocm >= OLDEST_ROCM ||
           REFUSE_USAGE(log, "--rocm %s: the output needs ROCm 6.4 or newer", version);
}

bool rulebook_load(const Options *options, Log log, Rulebook *rulebook) {
    size_t errors = log_error_count(log);
    Tables *tables = tables_load(log.arena, log);
    *rulebook = (Rulebook){tables, .filter = {.compat = !options->no_compat,
                                              .warp32 = !options->no_compat && options->warp == WARP_32}};
    if (options->rocm && !choose_rocm(options->rocm, tables, log))
        return false;
    if (options->lone_file.to_roc)
        tables_add_folder(tables, ROC_TABLES, log);
    if (!options->profile && (options->selections.count || options->out_of_place_only))
        return REFUSE_USAGE(log, "--select and --out-of-place-only need a --profile");
    if (options->profile && !load_profile(options, tables, log, rulebook))
        return false;
    FOR_EACH (const char *const, path, &options->maps) {
        Str bytes;
        int error = file_read(log.arena, *path, MAX_MAP_SIZE, &bytes);
        if (error)
            log_system_error(log, *path, "read the map", error);
        else
            tables_add_map(tables, *path, bytes, log);
    }
    FOR_EACH (const Str, code, &options->allowed)
        if (!tables_code(tables, *code))
            log_add(log, LEVEL_ERROR, "usage", "", "--allow: there is no warning code '%.*s'",
                    STR_ARG(*code));
    return log_error_count(log) == errors;
}

/* Loads the profile, and adds what the options say of it. */
#include "base/path.h"
#include "run/run.h"

static Strings folders_to_detect_in(ChipifyRun *run) {
    Strings folders = {0};
    FOR_EACH (const char *, source, &run->options.sources)
        PUSH(&run->arena, &folders, *source);
    FOR_EACH (const char *, folder, &run->options.include_folders)
        PUSH(&run->arena, &folders, *folder);
    return folders;
}

bool run_load_profile(ChipifyRun *run) {
    Options *options = &run->options;
    if (!options->profile)
        return (!options->selections.count && !options->out_of_place_only) ||
               REFUSE_USAGE(run_log(run), "--select and --out-of-place-only need a --profile");
    Strings folders = folders_to_detect_in(run);
    Profile *profile = run->profile = profile_load(run->tables, options->profile, &folders, run_log(run));
    if (!profile)
        return false;
    options->no_compat |= profile->no_compat || profile->renames_only;
    run->tables->amd_switches_are_set = profile->sets_amd_switches;
    options->no_build_files |= profile->no_build_files;
    options->native_warp |= profile->native_warp && !options_has(options, "warp");
    if ((profile->no_compat || profile->renames_only) && options_has(options, "warp") &&
        !options->native_warp)
        return REFUSE_USAGE(run_log(run),
                            "--warp 32 needs the compatibility headers, which this profile does not use");
    return true;
}

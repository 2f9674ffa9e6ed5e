/* Which sources an output folder mirrors, so that a slip in naming them does not empty it. */
#include "base/file.h"
#include "base/path.h"
#include "rules/translated.h"
#include "tree/mirroring.h"

/* The way from the output to each folder. It differs between checkouts, so it is not committed. */
#define SOURCES_PATH LOCAL_FOLDER "/sources"

static bool is_among(const Inputs *inputs, const char *real) {
    FOR_EACH (const Input, input, inputs)
        if (input->is_folder && strcmp(input->folder, real) == 0)
            return true;
    return false;
}

/* One that no longer exists was moved. */
static const char *find_missing_source(Arena *arena, const char *output, const Strings *recorded,
                                       const Inputs *inputs) {
    FOR_EACH (const char *const, way, recorded) {
        const char *real = file_real_path(arena, path_reached(arena, output, *way));
        if (real && file_is_folder(real) && !is_among(inputs, real))
            return real;
    }
    return NULL;
}

static size_t count_files(const State *state, Arena *arena, const Strings *paths) {
    size_t count = 0;
    FOR_EACH (const char *const, path, paths)
        count += manifest_find(&state->known, *path)->digest.holds != HOLDS_FOLDER &&
                 !path_within(*path, COMPAT_FOLDER) && file_exists(path_join(arena, state->root, *path));
    return count;
}

bool mirror_check_sources(const Mirroring *mirroring, const Strings *stale, Log log) {
    const MirrorOptions *options = mirroring->options;
    const State *state = mirroring->output.state;
    const char *output = file_real_path(log.arena, state->root);
    size_t count = count_files(state, log.arena, stale);
    if (!count || !output || options->only_checks || options->force || options->may_switch_sources)
        return true;
    Strings recorded = {0};
    bool is_known = state_read_paths(state, log.arena, SOURCES_PATH, &recorded);
    const char *missing =
        find_missing_source(log.arena, output, &recorded, &mirroring->results->scope->inputs);
    if (is_known ? !missing : count < 2 || 2 * count <= count_files(state, log.arena, &state->known.paths))
        return true;
    const char *current = file_real_path(log.arena, "");
    const char *shown = missing && current ? path_relative(log.arena, current, missing) : missing;
    log_add(log, LEVEL_ERROR, "other-sources", state->root,
            "this folder %s %s, and this run would remove %zu of its files",
            missing ? "mirrors" : "seems to mirror",
            !missing ? "other sources"
            : *shown ? shown
                     : ".",
            count)
        ->advice =
        "Name the same sources as before, or give -o another folder. If the change is meant, add --switch-sources.";
    return false;
}

void mirror_record_sources(const Mirroring *mirroring, Log log) {
    const Scope *scope = mirroring->results->scope;
    const char *output = file_real_path(log.arena, mirroring->output.state->root);
    Strings ways = {0};
    FOR_EACH (const Input, input, &scope->inputs)
        if (output && input->is_folder)
            PUSH(log.arena, &ways,
                 str_format(log.arena, "./%s", path_relative(log.arena, output, input->folder)).data);
    if (scope->is_whole)
        state_write_paths(mirroring->output.state, SOURCES_PATH, &ways, log);
}

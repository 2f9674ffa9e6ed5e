#include "plan/guards.h"

#include "base/file.h"
#include "facts/file_names.h"
#include "tree/state.h"

void refuse_clash(Log log, const char *path, const char *rival, const char *output) {
    log_add(log, LEVEL_ERROR, "same-output", path, "this and %s would both become %s", rival, output)
        ->advice = "Rename one of them, or leave one out with --exclude.";
}

void refuse_to_replace_source(Log log, const char *path) {
    log_add(log, LEVEL_ERROR, "output-is-source", path, "its translation would replace it")->advice =
        "chipify never changes sources. Give -o another folder, apply the patch from --diff, or translate only "
        "the files that get new names with --out-of-place-only.";
}

static bool refuse(Log log, const char *code, const char *path, const char *message, const char *advice) {
    log_add(log, LEVEL_ERROR, code, path, "%s", message)->advice = advice;
    return false;
}

static bool check_output_folder(const Plan *plan, Log log) {
    const char *path = plan->options->output;
    if (file_exists(plan->real_output) && !file_is_folder(plan->real_output))
        return refuse(log, "usage", path, "the output must be a folder, but this is a file", "");
    /* In a mirror, all files are on record as ours, and would be removed as outputs without a source. */
    if (plan->scope.is_beside_sources)
        return !folder_is_mirror(log.arena, plan->real_output) ||
               refuse(log, "output-is-source", path,
                      "this folder is the output of another, so its files cannot be sources too",
                      "Give -o another folder, or remove " STATE_FOLDER " from this one.");
    FOR_EACH (const char *const, root, &plan->roots)
        if (strcmp(*root, plan->real_output) == 0)
            return refuse(
                log, "output-is-source", path, "the output folder is the source folder",
                "chipify never changes sources. To translate in place, apply its patch: chipify SRC --diff | git apply");
    return true;
}

/* A slip of the hand must not replace a source, or any other file, with a patch. */
static bool check_patch_file(const char *path, Log log) {
    Str old = {0};
    bool is_other = !name_has_extension(str(path), ".patch .diff") && file_is_regular(path) &&
                    file_read(log.arena, path, SIZE_MAX, &old) == 0 && old.length &&
                    !str_starts(old, str("diff --git "));
    return !is_other || refuse(log, "blocked-output", path, "not replaced, since it is not a patch",
                               "Give --patch another name.");
}

static bool check_fixes_folder(const Plan *plan, Log log) {
    const char *real = file_real_path(log.arena, plan->options->fixes);
    bool holds_more = real && plan->real_output && path_within(plan->real_output, real);
    FOR_EACH (const char *const, root, &plan->roots)
        holds_more |= real && path_within(*root, real);
    return !holds_more ||
           refuse(log, "usage", plan->options->fixes,
                  "the fixes need a folder of their own, without the sources or the output in it", "");
}

bool guard_own_paths(const Plan *plan, Log log) {
    const Options *options = plan->options;
    return (!options->output || check_output_folder(plan, log)) &&
           (!options->patch || check_patch_file(options->patch, log)) &&
           (!options->fixes || check_fixes_folder(plan, log));
}

static Map sources_in_output(const Plan *plan, Arena *scratch) {
    Map sources = {0};
    FOR_EACH (const Entry, entry, &plan->listing.entries) {
        const char *real =
            entry->link_text || entry->is_beyond_link ? file_real_path(scratch, entry->path) : NULL;
        if (path_within(entry->location, plan->real_output))
            map_add(scratch, &sources, str(entry->location));
        if (real && path_within(real, plan->real_output))
            map_add(scratch, &sources, str(real));
    }
    return sources;
}

bool guard_sources(const Plan *plan, Arena *scratch, Log log) {
    if (!plan->real_output || plan->scope.is_beside_sources)
        return true;
    Map sources = sources_in_output(plan, scratch);
    bool is_safe = true;
    for (size_t i = 0; sources.nodes && i < plan->items.count; i++) {
        const Planned *item = &plan->items.items[i];
        const char *destination = path_join(scratch, plan->real_output, item->output);
        bool hits = map_get(&sources, str(destination)) != NULL;
        FOR_EACH (const char *const, root, &plan->roots)
            hits |= path_within(*root, plan->real_output) && path_within(destination, *root);
        if (hits)
            log_add(log, LEVEL_ERROR, "output-is-source", item->entry->path,
                    "its output, %s, would lie among the sources",
                    path_join(scratch, plan->options->output, item->output))
                ->advice = "Choose another output folder.";
        is_safe &= !hits;
    }
    return is_safe;
}

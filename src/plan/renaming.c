#include "plan/renaming.h"

#include "base/file.h"
#include "plan/guards.h"

typedef struct {
    Plan *plan;
    Arena *scratch;
    Log log;
    Strings *probes;
    /* From a path in the output to its item. */
    Map by_output;
} Renamer;

static bool has_moved(const Planned *item) {
    return item->file != NOT_FOUND && item->output && strcmp(item->output, item->entry->relative) != 0;
}

static bool is_generated(const Renamer *renamer, const char *path) {
    Str text;
    return file_is_regular(path) && file_read(renamer->scratch, path, MAX_SOURCE_SIZE, &text) == 0 &&
           profile_sees_generated(renamer->plan->profile, renamer->scratch, text);
}

static bool is_excluded(const Renamer *renamer, const Planned *item) {
    const Input *input = item->entry->input;
    ExcludedPaths excluded =
        exclusions_for(renamer->scratch, &renamer->plan->exclusions, input->root, input->folder);
    return exclusions_match(&excluded, item->output);
}

/* The walk may have passed over what lies at the output's path in the sources, so the disk is asked. */
static void claim_place(Renamer *renamer, Planned *item) {
    const Plan *plan = renamer->plan;
    const Entry *entry = item->entry;
    bool is_beside = plan->scope.is_beside_sources;
    Planned **place = (Planned **)map_slot(renamer->scratch, &renamer->by_output, str(item->output));
    Planned *rival = *place;
    const char *twin = path_join(renamer->log.arena, entry->input->root, item->output);
    PUSH(renamer->log.arena, renamer->probes, twin);
    bool is_taken = (rival || (entry->input->is_folder && plan->is_partly_listed) || is_beside) &&
                    file_exists(twin) && !map_get(&plan->listing.earlier_outputs, str(twin)) &&
                    !is_generated(renamer, twin);
    bool is_rival_a_copy =
        rival && rival->file != NOT_FOUND && rival->entry->input == entry->input && !has_moved(rival);
    if (rival && !is_rival_a_copy)
        refuse_clash(renamer->log, entry->path, rival->entry->path, item->output);
    else if (is_taken && !is_beside && !is_excluded(renamer, item))
        refuse_clash(renamer->log, entry->path, rival ? rival->entry->path : twin, item->output);
    else if (rival)
        rival->output = NULL;
    item->meets_source = is_taken && is_beside;
    *place = item;
}

static void check_folders(const Renamer *renamer, const Planned *item) {
    for (const char *folder = path_folder(renamer->scratch, item->output); *folder;
         folder = path_folder(renamer->scratch, folder)) {
        const Planned *rival = map_get(&renamer->by_output, str(folder));
        if (rival && (rival->entry->kind != ENTRY_FOLDER ||
                      (renamer->plan->scope.is_beside_sources && rival->entry->link_text)))
            log_add(renamer->log, LEVEL_ERROR, "same-output", item->entry->path,
                    "its output, %s, needs a folder where %s is", item->output, rival->entry->path);
    }
}

static void copy_items(const Plan *plan, const NewName *names, Arena *arena, Plan *renamed) {
    const Scope *scope = &plan->scope;
    bool keeps_originals = scope->is_beside_sources || (scope->keeps_originals && !scope->only_changed &&
                                                        !options_print_file(plan->options));
    renamed->items.items = NULL;
    renamed->items.count = renamed->items.capacity = 0;
    FOR_EACH (const Planned, old, &plan->items) {
        Planned item = *old;
        if (item.file != NOT_FOUND) {
            item.output = names[item.file].output;
            item.is_left = names[item.file].is_left;
            item.meets_source = scope->is_beside_sources;
        }
        PUSH(arena, &renamed->items, item);
    }
    for (size_t i = 0, count = renamed->items.count; keeps_originals && i < count; i++) {
        const Entry *entry = renamed->items.items[i].entry;
        if (has_moved(&renamed->items.items[i]))
            PUSH(arena, &renamed->items,
                 (Planned){entry, entry->relative, NOT_FOUND, .is_left = true, .is_original = true});
    }
}

bool plan_rename(const Plan *plan, const NewName *names, Arena *scratch, Log log, Strings *probes,
                 Plan *renamed) {
    size_t errors = log_error_count(log);
    Renamer renamer = {renamed, scratch, log, probes, {0}};
    *renamed = *plan;
    copy_items(plan, names, log.arena, renamed);
    FOR_EACH (Planned, item, &renamed->items)
        if (!has_moved(item) && !item->displaced_by)
            map_put(scratch, &renamer.by_output, str(item->output), item);
    FOR_EACH (Planned, item, &renamed->items)
        if (has_moved(item) && !item->displaced_by)
            claim_place(&renamer, item);
    FOR_EACH (const Planned, item, &renamed->items)
        if (has_moved(item))
            check_folders(&renamer, item);
    size_t kept = 0;
    FOR_EACH (const Planned, item, &renamed->items)
        if (item->output)
            renamed->items.items[kept++] = *item;
    renamed->items.count = kept;
    return guard_sources(renamed, scratch, log) && log_error_count(log) == errors;
}

bool plan_spares_source(const Plan *plan, const Result *result, Str content, Arena *scratch, Log log) {
    const char *path = path_join(scratch, plan->options->output, result->output);
    Str existing;
    if (strcmp(result->output, result->entry->relative) == 0)
        refuse_to_replace_source(log, result->entry->path);
    else if (file_is_regular(path) && file_read(scratch, path, content.length, &existing) == 0 &&
             str_equal(existing, content))
        return true;
    else
        log_add(log, LEVEL_ERROR, "output-is-source", result->entry->path,
                "its translation would replace %s, which chipify did not write", path)
            ->advice = "Rename or remove one of them, or give -o another folder.";
    return false;
}

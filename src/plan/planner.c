#include "plan/planner.h"

#include "build_files/build_files.h"
#include "facts/file_names.h"
#include "plan/guards.h"
#include "plan/inputs.h"
#include "plan/makefile_parts.h"
#include "plan/selection.h"

static Treatment treatment_of(const Plan *plan, Arena *scratch, const Entry *entry) {
    const Options *options = plan->options;
    bool is_source = name_is_source(str(entry->relative));
    bool copies_build_files = options->no_build_files || (plan->profile && plan->profile->no_build_files);
    Str folder = str(path_folder(scratch, entry->location));
    if (str_ends(folder, str("/" COMPAT_FOLDER)) ||
        str_find(str_format(scratch, "/%s", entry->relative), str("/" COMPAT_FOLDER "/")) != NOT_FOUND)
        return TREAT_AS_OWN_HEADER;
    if ((!is_source || name_has_extension(str(entry->relative), ".inc")) &&
        build_file_is_named(entry->relative))
        return copies_build_files ? TREAT_AS_COPY : TREAT_AS_BUILD_FILE;
    if (is_source || (!entry->input->is_folder && options_print_file(options)))
        return TREAT_AS_SOURCE;
    return !copies_build_files && script_is_named(entry->relative, entry->mode) ? TREAT_AS_SCRIPT
                                                                                : TREAT_AS_COPY;
}

/* x.cu gives way to the x.hip beside it, and the other files are done. Where two inputs meet, the command is
 * at fault, unless it only looks. */
static bool settle_clash(const Plan *plan, Planned *item, Planned *rival, Log log) {
    bool are_siblings = item->entry->input == rival->entry->input && item->entry->kind != ENTRY_FOLDER &&
                        rival->entry->kind != ENTRY_FOLDER;
    if (!are_siblings && !options_only_look(plan->options)) {
        refuse_clash(log, item->entry->path, rival->entry->path, item->output);
        return false;
    }
    if (are_siblings && strcmp(item->entry->relative, item->output) == 0)
        rival->displaced_by = item->entry->path;
    else
        item->displaced_by = rival->entry->path;
    return true;
}

static bool add_items(Plan *plan, Arena *scratch, Log log) {
    size_t capacity = plan->listing.entries.count;
    Map by_output = {0};
    size_t files = 0;
    bool fit_together = true;
    plan->items.items = NEW_ARRAY(log.arena, Planned, plan->items.capacity = capacity);
    FOR_EACH (const Entry, entry, &plan->listing.entries) {
        bool is_renamed = !plan->profile && !plan->options->portable && entry->kind != ENTRY_FOLDER &&
                          (entry->kind != ENTRY_LINK || entry->link_location);
        Planned item = {entry,
                        is_renamed ? name_translated(log.arena, str(entry->relative)).data : entry->relative,
                        .file = NOT_FOUND};
        void **slot = map_slot(scratch, &by_output, str(item.output));
        Planned *rival = *slot;
        if (rival && (strcmp(rival->entry->location, entry->location) == 0 ||
                      (rival->entry->kind == ENTRY_FOLDER && entry->kind == ENTRY_FOLDER)))
            continue;
        if (rival && *item.output)
            fit_together &= settle_clash(plan, &item, rival, log);
        if (entry->kind == ENTRY_FILE) {
            item.file = files++;
            item.treatment = treatment_of(plan, scratch, entry);
        }
        PUSH(log.arena, &plan->items, item);
        *slot = item.displaced_by ? rival : &LAST(&plan->items);
    }
    makefile_parts_find(plan, scratch);
    return fit_together;
}

bool plan_make(const Options *options, const Profile *profile, Arena *scratch, Log log, Plan *plan) {
    *plan = (Plan){{.only_sources = options->sources_only, .only_changed = options->changed_only},
                   options,
                   .profile = profile};
    if (!inputs_open(plan, log))
        return false;
    plan->scope.is_whole = plan->roots.count > 0;
    if (profile)
        selection_prepare(plan, log.arena);
    return guard_own_paths(plan, log) && inputs_list(plan, scratch, log) && add_items(plan, scratch, log) &&
           (!profile || selection_apply(plan, scratch, log)) && guard_sources(plan, scratch, log);
}

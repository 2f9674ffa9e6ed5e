#include "plan/selection.h"

#include "base/file.h"
#include "facts/file_names.h"
#include "plan/guards.h"

/* A path may also be given whole, if it is in an input. */
static Glob read_selection(const Plan *plan, Arena *arena, const char *text) {
    bool negated = *text == '!';
    const char *path = path_normalize(arena, str(text + negated));
    const char *folder = *path == '/' ? file_real_path(arena, path_folder(arena, path)) : NULL;
    FOR_EACH (const char *const, root, &plan->roots)
        if (folder && path_within(folder, *root))
            path = path_join(arena, path_within(folder, *root), path_name(path));
    return glob_read(arena, str_format(arena, "%s%s", negated ? "!" : "", path));
}

void selection_prepare(Plan *plan, Arena *arena) {
    const Profile *profile = plan->profile;
    Scope *scope = &plan->scope;
    FOR_EACH (const Glob, glob, &profile->selected)
        PUSH(arena, &plan->selected, *glob);
    FOR_EACH (const char *const, text, &plan->options->selections)
        PUSH(arena, &plan->selected, read_selection(plan, arena, *text));
    /* Other runs may have put the outputs of other files there. */
    if (globs_are_all_negated(&profile->selected) && !globs_are_all_negated(&plan->selected))
        scope->is_whole = false;
    scope->is_beside_sources = plan->real_output != NULL;
    FOR_EACH (const Input, input, &scope->inputs)
        scope->is_beside_sources = scope->is_beside_sources && strcmp(input->root, plan->real_output) == 0;
    scope->only_changed |= scope->is_beside_sources;
    scope->keeps_originals = profile->keeps_originals;
    plan->is_partly_listed = profile->renames_only && scope->only_changed && plan->selected.count;
}

/* Those of --select. */
static Globs typed_selections(const Plan *plan) {
    size_t count = plan->options->selections.count;
    return count ? (Globs){plan->selected.items + plan->selected.count - count, count, count} : (Globs){0};
}

static bool is_named_outright(const Plan *plan, const Entry *entry) {
    Globs typed = typed_selections(plan);
    FOR_EACH (const Glob, glob, &typed)
        if (!glob->negated && strcmp(glob->text, entry->relative) == 0)
            return true;
    return !entry->input->is_folder;
}

Str selection_new_name(const Plan *plan, Arena *scratch, const Planned *item) {
    const char *path = item->entry->relative;
    return plan->profile->renames.count ? profile_rename(plan->profile, scratch, path)
                                        : name_translated(scratch, str(path));
}

static bool keeps_name(const Plan *plan, Arena *scratch, const Planned *item) {
    return str_is(selection_new_name(plan, scratch, item), item->entry->relative);
}

static bool is_ignored(const Plan *plan, const Planned *item) {
    return item->treatment == TREAT_AS_OWN_HEADER ||
           globs_match(&plan->profile->ignored, item->entry->relative);
}

static bool must_stay_untouched(const Plan *plan, Arena *scratch, const Planned *item) {
    return plan->options->out_of_place_only && keeps_name(plan, scratch, item);
}

bool selection_admits(const Plan *plan, Arena *scratch, const Planned *item) {
    return !is_ignored(plan, item) && !must_stay_untouched(plan, scratch, item);
}

static void select_file(const Plan *plan, Arena *scratch, Planned *item) {
    const char *path = item->entry->relative;
    bool is_text = globs_match(&plan->profile->texts, path);
    bool is_listed = is_text || (item->treatment == TREAT_AS_SOURCE &&
                                 (plan->selected.count == 0 || globs_match(&plan->selected, path)));
    item->is_left = !(is_named_outright(plan, item->entry) || (is_listed && !is_ignored(plan, item))) ||
                    must_stay_untouched(plan, scratch, item);
    bool stays = item->treatment == TREAT_AS_OWN_HEADER ||
                 (item->treatment == TREAT_AS_BUILD_FILE && !plan->scope.is_beside_sources);
    if (is_text && !item->is_left)
        item->treatment = TREAT_AS_TEXT;
    else if (!stays)
        item->treatment = item->is_left ? TREAT_AS_COPY : TREAT_AS_SOURCE;
    if (!item->is_left || !plan->profile->renames_only)
        item->sections = profile_sections(plan->profile, path);
}

static void warn_of_idle_selections(const Plan *plan, Log log) {
    Globs typed = typed_selections(plan);
    FOR_EACH (const Glob, glob, &typed) {
        bool is_used = glob->negated;
        for (size_t i = 0; !is_used && i < plan->items.count; i++)
            is_used = plan->items.items[i].file != NOT_FOUND &&
                      glob_matches(glob, plan->items.items[i].entry->relative);
        if (!is_used)
            log_add(log, LEVEL_WARNING, "skipped-file", "", "--select %s matches no file of the sources",
                    plan->options->selections.items[glob - typed.items]);
    }
}

bool selection_apply(Plan *plan, Arena *scratch, Log log) {
    const Planned *in_place = NULL;
    FOR_EACH (Planned, item, &plan->items) {
        if (item->file == NOT_FOUND)
            continue;
        select_file(plan, scratch, item);
        if (plan->scope.is_beside_sources && !in_place && !item->is_left && keeps_name(plan, scratch, item))
            in_place = item;
    }
    warn_of_idle_selections(plan, log);
    if (in_place)
        refuse_to_replace_source(log, in_place->entry->path);
    return !in_place;
}

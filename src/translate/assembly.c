#include "translate/assembly.h"

#include "plan/guards.h"

static void add_result(Arena *arena, Results *results, const Result *result) {
    if (!result->is_displaced)
        *MAP_OBTAIN(arena, &results->by_output, str(result->output), size_t) = results->list.count;
    if (result->file)
        results->by_file.items[result->file->id] = results->list.count;
    PUSH(arena, &results->list, result);
}

/* Where nothing is written, nothing is lost, and the report tells of both files. */
static void tell_displaced(const Plan *plan, const Planned *item, Log log) {
    refuse_clash(log, item->entry->path, item->displaced_by, item->output);
    LAST(log.list).level = options_only_look(plan->options) ? LEVEL_WARNING : LEVEL_ERROR;
}

static Result *result_of(const Translator *translator, const Planned *item,
                         const Translations *translations) {
    const Entry *entry = item->entry;
    Result *result = NEW(translator->log.arena, Result);
    *result = (Result){entry,
                       item->output,
                       .is_original = item->is_original,
                       .is_left = item->is_left,
                       .is_build_file = item->treatment == TREAT_AS_BUILD_FILE,
                       .is_displaced = item->displaced_by != NULL,
                       .meets_source = item->meets_source,
                       .has_failed = entry->kind == ENTRY_UNREADABLE};
    result->is_changed = strcmp(entry->relative, item->output) != 0 ||
                         (entry->kind == ENTRY_LINK && strcmp(entry->link_text, entry->link_output) != 0);
    if (item->file != NOT_FOUND) {
        const Reading *reading = translator->readings.items[item->file];
        const FileTranslation *translation = &translations->items[item->file];
        result->file = reading->file;
        result->has_failed = reading->has_failed;
        result->diagnostics = reading->diagnostics;
        result->bytes = translation->bytes;
        result->text = translation->text;
        result->edits = translation->edits;
        result->libraries = translation->libraries;
        result->is_changed |= result->edits.count || result->bytes.data != result->text.data;
    }
    if (result->is_displaced) {
        tell_displaced(translator->plan, item, (Log){translator->log.arena, &result->diagnostics});
        result->has_failed |= !options_only_look(translator->plan->options);
    }
    result->is_changed &= !result->has_failed;
    return result;
}

/* A header takes the place of the one that an earlier translation left in the input. */
static void add_header(Arena *arena, Results *results, const Compat *compat) {
    const char *path = path_join(arena, COMPAT_FOLDER, compat->name);
    const size_t *place = map_get(&results->by_output, str(path));
    Result *result = place ? results_revise(arena, results, *place) : NEW(arena, Result);
    *result =
        (Result){result->entry, path, result->file, compat, .bytes = compat->text, .text = compat->text};
    if (!place)
        add_result(arena, results, result);
}

Results results_assemble(const Translator *translator, const Plan *plan, const Translations *translations) {
    Arena *arena = translator->log.arena;
    const Scope *scope = &translator->plan->scope;
    Set *by_input = NEW_ARRAY(arena, Set, scope->inputs.count);
    Set needed = {0};
    Results results = {scope, &translator->project, .compat_by_input = by_input};
    while (results.by_file.count < translations->count)
        PUSH(arena, &results.by_file, NOT_FOUND);
    FOR_EACH (const Planned, item, &plan->items) {
        add_result(arena, &results, result_of(translator, item, translations));
        if (item->file == NOT_FOUND || (item->displaced_by && LAST(&results.list)->has_failed))
            continue;
        set_merge(&by_input[item->entry->input - scope->inputs.items],
                  translations->items[item->file].compat);
        set_merge(&needed, translations->items[item->file].compat);
    }
    AddedFiles added =
        plan->options->portable ? portable_folder(&translator->portable, arena, by_input) : (AddedFiles){0};
    set_merge(&needed, *by_input);
    FOR_EACH (const Compat, compat, &translator->project.tables->compats)
        if (set_has(needed, compat->id) && !options_print_file(plan->options))
            add_header(arena, &results, compat);
    FOR_EACH (const Compat *, file, &added)
        add_header(arena, &results, *file);
    return results;
}

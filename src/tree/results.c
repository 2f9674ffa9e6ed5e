#include "tree/results.h"

#include "diff/compose.h"
#include "facts/file_names.h"

Results results_copy(Arena *arena, const Results *results) {
    Results copy = *results;
    copy.list.items = NULL;
    copy.list.count = copy.list.capacity = 0;
    FOR_EACH (const Result *const, result, &results->list)
        PUSH(arena, &copy.list, *result);
    return copy;
}

Result *results_revise(Arena *arena, Results *results, size_t place) {
    const Result *old = results->list.items[place];
    Result *result = NEW(arena, Result);
    *result = *old;
    result->diagnostics = (Diagnostics){0};
    FOR_EACH (const Diagnostic, diagnostic, &old->diagnostics)
        PUSH(arena, &result->diagnostics, *diagnostic);
    results->list.items[place] = result;
    return result;
}

const Result *results_at(const Results *results, const char *output) {
    const size_t *place = map_get(&results->by_output, str(output));
    return place ? results->list.items[*place] : NULL;
}

const Result *results_of_file(const Results *results, const File *file) {
    size_t place = file && file->id < results->by_file.count ? results->by_file.items[file->id] : NOT_FOUND;
    return place == NOT_FOUND ? NULL : results->list.items[place];
}

Totals results_totals(const Results *results) {
    Totals totals = {0};
    FOR_EACH (const Result *const, item, &results->list) {
        const Result *result = *item;
        totals.compat_headers += result->header != NULL;
        totals.fixes_applied += result->has_fix;
        if (!result_is_input(result) || result->has_failed)
            continue;
        totals.translated += result->is_changed;
        totals.copied += !result->is_changed;
        totals.edits += result->header ? 0 : result->edits.count;
    }
    return totals;
}

bool result_is_kept(const Scope *scope, const Result *result) {
    if (result->has_failed || result->is_displaced)
        return false;
    if (result->header)
        return true;
    if (result->entry->kind == ENTRY_FOLDER)
        return !scope->only_sources && !scope->only_changed;
    bool is_source = result->file ? result->file->is_source || result->file->is_verbatim
                                  : !result->entry->link_location || name_is_source(str(result->output));
    return (is_source || !scope->only_sources) && (result->is_changed || !scope->only_changed);
}

bool result_is_input(const Result *result) {
    return result->entry && result->entry->kind != ENTRY_FOLDER && !result->is_original;
}

Original result_original(Arena *arena, const Result *result) {
    Str fixed = edits_apply(arena, result->text, &result->edits);
    return (Original){result->has_fix ? edits_apply(arena, result->text, &result->rule_edits) : fixed, fixed};
}

Str result_content(Arena *arena, const Result *result) {
    Str edited = edits_apply(arena, result->text, &result->edits);
    return result->line_directives.count ? edits_apply(arena, edited, &result->line_directives) : edited;
}

Edits result_all_edits(Arena *arena, const Result *result) {
    if (result->line_directives.count == 0)
        return result->edits;
    return edits_compose(arena, &result->edits, edits_apply(arena, result->text, &result->edits),
                         &result->line_directives);
}

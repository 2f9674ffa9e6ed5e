#include "report/patch.h"

#include "base/file.h"
#include "diff/unified.h"
#include "rules/translated.h"

static void add_file(Buffer *patch, const char *old_path, const char *new_path, const Result *result,
                     const Edits *edits) {
    const Entry *entry = result->entry;
    if (!entry->link_text) {
        unified_edit(patch, old_path, new_path, result->bytes, edits);
    } else if (edits->count || strcmp(old_path, new_path) != 0) {
        unified_delete(patch, old_path, GIT_MODE_LINK, str(entry->link_text));
        unified_create(patch, new_path, git_mode_of(entry->mode),
                       edits_apply(patch->arena, result->bytes, edits));
    }
}

static void add_result(Buffer *patch, const char *prefix, const Scope *scope, const Result *result, Log log) {
    Arena *arena = patch->arena;
    const Entry *entry = result->entry;
    const char *old_path = path_join(arena, prefix, entry->relative);
    const char *new_path = path_join(arena, prefix, result->output);
    if (entry->is_beyond_link) {
        log_add(log, LEVEL_WARNING, "skipped-file", entry->path,
                "a patch cannot change a file behind a linked folder, so it leaves this one out");
    } else if (entry->kind == ENTRY_LINK) {
        unified_delete(patch, old_path, GIT_MODE_LINK, str(entry->link_text));
        unified_create(patch, new_path, GIT_MODE_LINK, str(entry->link_output));
    } else if (scope->keeps_originals && strcmp(old_path, new_path) != 0) {
        unified_create(patch, new_path, git_mode_of(entry->mode), result_content(arena, result));
    } else {
        Edits edits = result->bytes.data == result->text.data
                          ? result_all_edits(arena, result)
                          : edits_replacing(arena, result->bytes, result_content(arena, result));
        add_file(patch, old_path, new_path, result, &edits);
    }
}

/* Adds a compatibility header, or brings the one that the input has up to date. */
static void add_header(Buffer *patch, const char *path, const char *location, const Result *header) {
    Str old, text = result_content(patch->arena, header);
    if (file_read(patch->arena, location, UINT32_MAX, &old) != 0) {
        unified_create(patch, path, git_mode_of(compat_is_program(header->header) ? S_IXUSR : 0), text);
        return;
    }
    Edits edits = edits_replacing(patch->arena, old, text);
    unified_edit(patch, path, path, old, &edits);
}

/* Each input gets the headers that its own files include, beside them. */
static void add_headers(Buffer *patch, const Strings *prefixes, const Results *results) {
    Arena *arena = patch->arena;
    const Inputs *inputs = &results->scope->inputs;
    Map added = {0};
    for (size_t i = 0; i < prefixes->count; i++) {
        FOR_EACH (const Result *const, result, &results->list) {
            const Compat *compat = (*result)->header;
            const char *location = compat ? path_join(arena, inputs->items[i].root, (*result)->output) : NULL;
            if (compat && (compat->id == NOT_FOUND || set_has(results->compat_by_input[i], compat->id)) &&
                map_add(arena, &added, str(location)))
                add_header(patch, path_join(arena, prefixes->items[i], (*result)->output), location, *result);
        }
    }
}

/* git apply passes over what is outside the current folder, without a word. Returns the way from the patch's
 * base to the input's root. */
static const char *find_prefix(const Input *input, Map *told, Log log) {
    const char *base = file_project_root(log.arena, input->root);
    const char *current = file_real_path(log.arena, "");
    const char *place = base ? base : input->root;
    bool is_in_reach = base && current && path_within(current, base) && path_within(input->root, current);
    if (!is_in_reach && map_add(log.arena, told, str(place))) {
        const char *way =
            current ? path_normalize(log.arena, str(path_relative(log.arena, current, place))) : place;
        Diagnostic *note =
            log_add(log, LEVEL_NOTE, "patch-base", input->path,
                    "the patch does not apply in the current folder, so apply it in %s", place);
        note->advice = str_format(log.arena, "For git, that is: git -C %s apply",
                                  path_for_shell(log.arena, *way ? way : "."))
                           .data;
        note->is_shown = true;
    }
    return path_within(input->root, place);
}

bool patch_deliver(const Results *results, const char *path, FILE *out, Arena *scratch, Log log) {
    const Inputs *inputs = &results->scope->inputs;
    Strings prefixes = {0};
    Map told = {0};
    Buffer patch = {.arena = scratch};
    FOR_EACH (const Input, input, inputs)
        PUSH(scratch, &prefixes, find_prefix(input, &told, log));
    FOR_EACH (const Result *const, item, &results->list) {
        const Result *result = *item;
        if (prefixes.items && result_is_input(result) && !result->header && !result->has_failed &&
            (result->is_changed || result->line_directives.count))
            add_result(&patch, prefixes.items[result->entry->input - inputs->items], results->scope, result,
                       log);
    }
    add_headers(&patch, &prefixes, results);
    Str text = buffer_text(&patch);
    int error = path ? file_replace(scratch, path, text) : 0;
    if (error)
        log_system_error(log, path, "write it", error);
    if (!path && out)
        (void)fwrite(text.data, 1, text.length, out);
    return text.length > 0;
}

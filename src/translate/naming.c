/* With a profile: adds what the selected files include, and finds out which files get new names. */
#include "facts/file_names.h"
#include "plan/selection.h"
#include "translate/state.h"
#include "tree/state.h"

static void add_included(Translator *translator) {
    Arena *scratch = &translator->scratch;
    Readings found = {0};
    FOR_EACH (Reading *const, reading, &translator->readings)
        if ((*reading)->item && !(*reading)->is_left)
            PUSH(scratch, &found, *reading);
    for (size_t i = 0; i < found.count; i++) {
        FOR_EACH (const Include, include, &found.items[i]->file->includes) {
            Reading *header = include->target ? translator->readings.items[include->target->id] : NULL;
            if (!header || !header->item || !header->is_left || header->is_generated ||
                !include_is_followed(&translator->project, include->name, include->angled, include->target) ||
                !selection_admits(translator->plan, scratch, header->item))
                continue;
            header->is_left = false;
            PUSH(scratch, &found, header);
        }
    }
}

static bool has_moved(const File *file) {
    return file->output && strcmp(file->output, file->input) != 0;
}

static void move(Translator *translator, const Reading *reading) {
    File *file = reading->file;
    file->output = str_copy(translator->log.arena,
                            selection_new_name(translator->plan, &translator->scratch, reading->item))
                       .data;
    file->needs_tokens = file->is_source;
}

static bool includes_moved(const File *file) {
    FOR_EACH (const Include, include, &file->includes)
        if (include->target && has_moved(include->target))
            return true;
    return false;
}

/* A file changes when one that it includes gets a new name, so this goes round until no more do. */
static void move_changed(Translator *translator, const Readings *staying) {
    for (bool any = true; any;) {
        Readings tried = {0};
        FOR_EACH (Reading *const, reading, staying) {
            File *file = (*reading)->file;
            file->needs_tokens |= includes_moved(file);
            if (!has_moved(file) && file->is_source && file->needs_tokens &&
                translator->plan->profile->renames_if_changed && !(*reading)->has_failed)
                PUSH(&translator->scratch, &tried, *reading);
        }
        try_translating(translator, &tried);
        any = false;
        FOR_EACH (Reading *const, reading, &tried) {
            if ((*reading)->would_change)
                move(translator, *reading);
            any |= has_moved((*reading)->file);
        }
    }
}

static bool may_stay(Translator *translator, const Planned *item, Str name) {
    Arena *arena = &translator->scratch;
    const char *path = item->entry->relative;
    return str_is(name, path) ||
           (translator->plan->profile->renames_if_changed && item->treatment != TREAT_AS_TEXT &&
            str_equal(path_extension(name), path_extension(str(path))) &&
            strcmp(path_folder(arena, str_copy(arena, name).data), path_folder(arena, path)) == 0);
}

static bool is_fit_for_output(Str name) {
    if (!path_is_confined(name))
        return false;
    while (name.length)
        if (name_is_never_mirrored(str_cut(&name, '/')))
            return false;
    return true;
}

bool choose_names(Translator *translator) {
    const Profile *profile = translator->plan->profile;
    Readings staying = {0};
    bool are_fit = true;
    add_included(translator);
    FOR_EACH (Reading *const, item, &translator->readings) {
        Reading *reading = *item;
        File *file = reading->file;
        if (!reading->item)
            continue;
        file->needs_tokens =
            !reading->is_left && file->is_source && (file->needs_tokens || profile->renames_only);
        file->is_source |= !file->is_verbatim && name_is_source(str(file->output));
        if (reading->is_left)
            continue;
        Str name = selection_new_name(translator->plan, &translator->scratch, reading->item);
        are_fit &= is_fit_for_output(name);
        if (!is_fit_for_output(name))
            log_add(translator->log, LEVEL_ERROR, "bad-profile", reading->entry->path,
                    "the profile renames this to '%.*s', which is no path for a file in the output",
                    STR_ARG(name));
        else if (may_stay(translator, reading->item, name))
            PUSH(&translator->scratch, &staying, reading);
        else
            move(translator, reading);
    }
    if (!profile->renames_only)
        move_changed(translator, &staying);
    return are_fit;
}

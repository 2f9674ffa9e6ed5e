/* Turns the edits in the output folder into fixes. */
#include "base/buffer.h"
#include "base/encoding.h"
#include "base/file.h"
#include "diff/changes.h"
#include "diff/compare.h"
#include "facts/file_names.h"
#include "fixes/fixes.h"
#include "tree/generated.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    const Fixer *fixer;
    Arena *arena;
    State *state;
    SavedFixes *counts;
    /* NULL if no source gives it; and what it would be now. */
    const Result *result;
    const FixLexer *lexer;
    bool has_content;
    Str content;
    /* The output as it is now, and its path as the user would write it. */
    Record record;
    const char *path;
    const FixFile *fix;
    /* What it was made from, and its text without what is not the user's doing. */
    Original original;
    Str edited;
} Saving;

static void refuse(const Saving *saving, const char *reason, const char *advice) {
    log_add(saving->fixer->log, LEVEL_ERROR, "unsaved-edit", saving->path, "this edit is not saved, since %s",
            reason)
        ->advice = advice;
}

/* Drops each #line directive that the text before chipify added its own does not have. */
static Str without_directives(Arena *arena, Str text, Str fixed) {
    Map own = {0};
    for (Str rest = str_from(fixed, encoding_mark_length(fixed)), line; (line = str_cut_line(&rest)).length;)
        if (str_starts(line, str("#line ")))
            map_add(arena, &own, str_trim(line));
    Buffer kept = {.arena = arena};
    buffer_add(&kept, str_slice(text, 0, encoding_mark_length(text)));
    for (Str rest = str_from(text, kept.length), line; (line = str_cut_line(&rest)).length;)
        if (!str_starts(line, str("#line ")) || map_get(&own, str_trim(line)))
            buffer_add(&kept, line);
    return buffer_text(&kept);
}

/* "\n" or "\r\n" if every line that ends does so, else NULL. */
static const char *uniform_ending(Arena *arena, Str text) {
    size_t feeds = str_count_byte(text, '\n');
    size_t pairs = text.length - str_replace(arena, text, str("\r\n"), str("\n")).length;
    if (feeds == 0)
        return NULL;
    return pairs == 0 ? "\n" : pairs == feeds ? "\r\n" : NULL;
}

/* An editor or a checkout that converts every line end has made no edit. */
static Str as_edited(Arena *arena, Str bytes, const Record *written, Str fixed) {
    Digest digest = digest_of(HOLDS_FILE, fixed);
    if (!digest_equal(&digest, &written->digest))
        bytes = without_directives(arena, bytes, fixed);
    const char *had = uniform_ending(arena, fixed);
    const char *has = uniform_ending(arena, bytes);
    return had && has && strcmp(had, has) != 0 ? str_replace(arena, bytes, str(has), str(had)) : bytes;
}

static size_t distance(Arena *arena, Str from, Str to) {
    Edits edits = edits_between(arena, from, to);
    size_t bytes = 0;
    FOR_EACH (const Edit, edit, &edits)
        bytes += edit->end - edit->start + edit->text.length;
    return bytes;
}

/* What the sources still give needs no store, which is how a fresh clone gets it. A committed output may be
 * older than its fix. */
static bool original_of(const Saving *saving, const Record *record, Original *original) {
    const Manifest *known = &saving->state->known;
    const Result *result = saving->result;
    if (saving->has_content) {
        *original = result->text.data ? result_original(saving->arena, result)
                                      : (Original){saving->content, saving->content};
        if (manifest_find_text(known, saving->arena, record->path, saving->content) == record)
            return true;
        original->fixed = original->plain;
        if (manifest_find_text(known, saving->arena, record->path, original->plain) == record)
            return true;
    }
    return pristine_find(&saving->state->pristine, saving->arena, record, original);
}

/* After a kill, a merge or a conflict, a path has several records. The user edited the nearest. */
static bool find_original(Saving *saving, Str bytes) {
    size_t nearest = SIZE_MAX;
    for (const Record *record = manifest_find(&saving->state->known, saving->record.path); record;
         record = record->other) {
        Original original;
        if (!original_of(saving, record, &original))
            continue;
        Str edited = as_edited(saving->arena, bytes, record, original.fixed);
        size_t found = distance(saving->arena, original.fixed, edited);
        if (found < nearest) {
            nearest = found;
            saving->original = original;
            saving->edited = edited;
        }
    }
    return nearest != SIZE_MAX;
}

/* Makes the hand edit again, on `base`. */
static bool redo_edit(const Saving *saving, Original *base) {
    Fix edit;
    Str patch =
        fix_format(saving->arena, saving->lexer, saving->record.path, saving->original.fixed, saving->edited);
    return patch.length == 0 || (!fix_parse(saving->arena, patch, &edit).message &&
                                 fix_apply(saving->arena, saving->lexer, &edit, base->fixed, &base->fixed));
}

/* The texts that the new fix lies between. If the patch has changed since the output was written, as by a
 * pull, the new one must hold that change too. */
static bool choose_texts(const Saving *saving, Original *texts) {
    *texts = (Original){saving->original.plain, saving->edited};
    Original old = saving->original;
    bool fits_old =
        saving->fix && fix_apply(saving->arena, saving->lexer, &saving->fix->fix, old.plain, &old.fixed);
    if (!saving->fix ||
        (fits_old && (str_equal(old.fixed, saving->original.fixed) || str_equal(old.fixed, saving->edited))))
        return true;
    if (saving->result && saving->result->has_fix) {
        *texts = result_original(saving->arena, saving->result);
        if (redo_edit(saving, texts))
            return true;
    }
    *texts = old;
    return fits_old && redo_edit(saving, texts);
}

static int remove_patch(Arena *arena, const char *folder, const char *relative) {
    if (unlink(path_join(arena, folder, relative)) != 0)
        return errno;
    do
        relative = path_folder(arena, relative);
    while (*relative && rmdir(path_join(arena, folder, relative)) == 0);
    return 0;
}

static bool store_patch(const Saving *saving, Str patch) {
    const char *folder = saving->fixer->fixes->folder;
    const char *relative = str_format(saving->arena, "%s" FIX_EXTENSION, saving->record.path).data;
    bool moves = saving->fix && strcmp(saving->fix->relative, relative) != 0;
    if (saving->fix ? !moves && str_equal(patch, saving->fix->text) : patch.length == 0)
        return true;
    const char *path = path_join(saving->arena, folder, relative);
    if (file_is_behind_link(saving->arena, folder, relative) || (!saving->fix && file_exists(path))) {
        refuse(saving, str_format(saving->arena, "a link or another file is in the way of %s", path).data,
               "");
        return false;
    }
    file_remove_leftovers(saving->arena, path_folder(saving->arena, path));
    int error = patch.length ? file_replace(saving->arena, path, patch) : 0;
    if (!error && saving->fix && (moves || !patch.length))
        error = remove_patch(saving->arena, folder, saving->fix->relative);
    if (error)
        log_system_error(saving->fixer->log, path, "write the fix", error);
    saving->counts->saved += !error && patch.length;
    saving->counts->removed += !error && !patch.length;
    return !error;
}

/* The file is about to be replaced, so the patch has to prove that it holds the edit. */
static bool reproduces(const Saving *saving, Str patch, Original texts) {
    Arena *arena = saving->arena;
    Fix fix;
    Str result;
    return patch.length == 0 || (!fix_parse(arena, patch, &fix).message &&
                                 fix_apply(arena, saving->lexer, &fix, texts.plain, &result) &&
                                 str_equal(str_from(result, encoding_mark_length(result)),
                                           str_from(texts.fixed, encoding_mark_length(texts.fixed))));
}

static void save(Saving *saving) {
    Original texts;
    if ((saving->fix && saving->fix->is_broken) || !choose_texts(saving, &texts)) {
        refuse(saving, "its patch has changed too, and the two cannot be merged",
               "Put the edit into the patch by hand, and run with --force, which keeps a backup.");
        return;
    }
    Str patch = fix_format(saving->arena, saving->lexer, saving->record.path, texts.plain, texts.fixed);
    if (!reproduces(saving, patch, texts)) {
        refuse(saving, "no patch gives exactly these bytes", "Make the edit in the source instead.");
        return;
    }
    if (!store_patch(saving, patch))
        return;
    pristine_keep(&saving->state->pristine, saving->arena, &saving->record,
                  (Original){saving->original.plain, saving->edited});
    int error = state_announce(saving->state, saving->arena, &saving->record);
    if (error)
        log_system_error(saving->fixer->log, saving->path, "record that it is saved", error);
    else
        manifest_add(saving->fixer->log.arena, &saving->state->known, saving->record.path,
                     &saving->record.digest);
}

/* The patch is to name the function that the fix is in now. */
static void confirm_move(const Saving *saving) {
    Original texts = result_original(saving->arena, saving->result);
    Str patch = fix_format(saving->arena, saving->lexer, saving->record.path, texts.plain, texts.fixed);
    if (reproduces(saving, patch, texts))
        store_patch(saving, patch);
}

/* An output that is as it was written still needs saving if its fix is not in this folder. */
static bool needs_saving(const Saving *saving, Str bytes) {
    const Record *record =
        manifest_find_text(&saving->state->known, saving->arena, saving->record.path, bytes);
    if (saving->has_content && str_equal(saving->content, bytes))
        return false;
    if (!record)
        return !file_is_compiled(saving->path);
    return !saving->fix && pristine_has_fix(&saving->state->pristine, saving->arena, record);
}

/* A result whose fix is in conflict still has the translation. */
static void find_content(Saving *saving) {
    const Result *result = saving->result;
    if (result && result->text.data)
        saving->content = result_content(saving->arena, result);
    saving->has_content =
        result && (result->text.data || (result->entry->kind == ENTRY_FILE && !result->has_failed &&
                                         entry_read(saving->arena, result->entry, &saving->content) == 0));
}

static bool is_binary(const Saving *saving) {
    return saving->has_content && !saving->lexer && !saving->fix &&
           str_find_byte(saving->content, '\0') != NOT_FOUND;
}

static void consider(Saving *saving) {
    const char *root = saving->state->root;
    struct stat status;
    Str bytes;
    /* What is no file, or cannot be read, is left to the mirror, which keeps it. */
    if (file_is_behind_link(saving->arena, root, saving->record.path) || lstat(saving->path, &status) != 0 ||
        !S_ISREG(status.st_mode) || file_read(saving->arena, saving->path, MAX_SOURCE_SIZE, &bytes) != 0)
        return;
    saving->record.digest = digest_of(HOLDS_FILE, bytes);
    find_content(saving);
    if (!needs_saving(saving, bytes)) {
        if (saving->result && saving->result->has_moved_fix)
            confirm_move(saving);
    } else if (!is_binary(saving) && find_original(saving, bytes)) {
        save(saving);
    } else {
        refuse(
            saving, "the output that it was made in is not stored, and the sources no longer give it",
            "Go back to the sources and options that this output was made from, and save then. Binary files "
            "cannot have fixes.");
    }
}

static void warn_of_new_files(const Fixer *fixer, const Results *results, const State *state) {
    Log unheard = {fixer->log.arena, &(Diagnostics){0}};
    Input input;
    Listing listing = {0};
    if (input_open(state->root, unheard, &input))
        walk(&(Walker){unheard, fixer->scratch, .skips_generated = true}, &input, &listing);
    FOR_EACH (const Entry, entry, &listing.entries)
        if (entry->kind == ENTRY_FILE && !entry->is_beyond_link && name_is_source(str(entry->relative)) &&
            !manifest_find(&state->known, entry->relative) && !results_at(results, entry->relative) &&
            !map_get(&results->project->by_location, str(entry->location)))
            log_add(fixer->log, LEVEL_WARNING, "unsaved-edit", entry->path,
                    "this file is not saved, since chipify did not write it")
                ->advice = "Move it among the sources, from where it is mirrored.";
}

SavedFixes fixes_save(const Fixer *fixer, const Results *results, State *state) {
    SavedFixes counts = {0};
    pristine_index(&state->pristine, fixer->log.arena);
    FOR_EACH (const char *const, path, &state->known.paths) {
        const Result *result = results_at(results, *path);
        consider(&(Saving){fixer, fixer->scratch, state, &counts, result, lexer_for(fixer, result),
                           .record.path = *path, .path = path_join(fixer->scratch, state->root, *path),
                           .fix = map_get(&fixer->fixes->by_output, str(*path))});
        arena_release(fixer->scratch);
    }
    if (!results->scope->is_beside_sources)
        warn_of_new_files(fixer, results, state);
    int error = file_make_folders(fixer->scratch, fixer->fixes->folder);
    if (error)
        log_system_error(fixer->log, fixer->fixes->folder, "make the folder", error);
    return counts;
}

#include "tree/state.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define JOURNAL_PATH LOCAL_FOLDER "/journal"
#define BESIDE_MARK STATE_FOLDER "/beside-sources"

/* A link here would send our writes elsewhere. */
static int make_real_folder(const char *path) {
    struct stat status;
    if (mkdir(path, 0777) == 0)
        return 0;
    if (errno != EEXIST || lstat(path, &status) != 0)
        return errno;
    return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
}

static int take_lock(State *state, Arena *arena) {
    state->lock = open(path_join(arena, state->root, LOCAL_FOLDER "/lock"),
                       O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (state->lock < 0)
        return errno;
    state->is_locked = true;
    state->journal = -1;
    pthread_mutex_init(&state->mutex, NULL);
    state->has_waited = flock(state->lock, LOCK_EX | LOCK_NB) != 0;
    while (state->has_waited && flock(state->lock, LOCK_EX) != 0)
        if (errno != EINTR)
            return errno;
    return 0;
}

int state_replace_file(const State *state, Arena *arena, const char *path, Str content) {
    const char *temporary = path_join(arena, state->root, LOCAL_FOLDER "/new-state");
    unlink(temporary);
    int error = file_create(temporary, content);
    return !error && rename(temporary, path_join(arena, state->root, path)) != 0 ? errno : error;
}

static bool prepare_for_writing(State *state, Log log) {
    Arena *arena = log.arena;
    const char *step = state->root;
    int error = file_make_folders(arena, step);
    if (!error)
        error = make_real_folder(step = path_join(arena, state->root, STATE_FOLDER));
    if (!error)
        error = make_real_folder(step = path_join(arena, state->root, LOCAL_FOLDER));
    if (!error)
        error = take_lock(state, arena);
    if (!error && file_link_target(arena, path_join(arena, state->root, JOURNAL_PATH)))
        unlink(path_join(arena, state->root, JOURNAL_PATH));
    if (!error && !file_exists(path_join(arena, step, ".gitignore")))
        error = state_replace_file(state, arena, LOCAL_FOLDER "/.gitignore", str("*\n"));
    if (error)
        log_system_error(log, step, "set up the output folder", error);
    return !error;
}

static bool read_records(State *state, const char *relative, Str *text, Log log) {
    const char *path = path_join(log.arena, state->root, relative);
    int error = file_read_regular(log.arena, path, SIZE_MAX, text);
    if (error == ENOENT || error == ENOTDIR)
        return true;
    if (error) {
        log_system_error(log, path, "read it", error);
        return false;
    }
    ManifestState result = manifest_parse(log.arena, &state->known, *text);
    if (result == MANIFEST_TOO_NEW)
        log_add(log, LEVEL_ERROR, "manifest", path, "a newer chipify wrote this folder")->advice =
            "Upgrade chipify, or use another output folder.";
    state->has_sound_manifest |= result == MANIFEST_SOUND && strcmp(relative, MANIFEST_PATH) == 0;
    /* A kill may cut the journal's last line short. */
    if (result == MANIFEST_DAMAGED && strcmp(relative, MANIFEST_PATH) == 0)
        log_add(log, LEVEL_WARNING, "manifest", path,
                "the manifest is damaged, so only its sound lines are used");
    return result != MANIFEST_TOO_NEW;
}

bool state_open(State *state, const char *root, bool for_writing, Log log) {
    *state = (State){.root = root};
    return (!for_writing || prepare_for_writing(state, log)) &&
           read_records(state, MANIFEST_PATH, &state->manifest_text, log) &&
           read_records(state, JOURNAL_PATH, &state->journal_text, log) &&
           (!for_writing ||
            pristine_open(&state->pristine, path_join(log.arena, root, LOCAL_FOLDER "/pristine"), log));
}

void state_close(State *state) {
    if (!state->is_locked)
        return;
    pristine_close(&state->pristine);
    if (state->journal >= 0)
        close(state->journal);
    close(state->lock);
    pthread_mutex_destroy(&state->mutex);
    state->is_locked = false;
}

void state_commit(State *state, Records *records, Log log) {
    Str text = manifest_format(log.arena, records);
    int error =
        str_equal(text, state->manifest_text) ? 0 : state_replace_file(state, log.arena, MANIFEST_PATH, text);
    if (error) {
        log_system_error(log, path_join(log.arena, state->root, MANIFEST_PATH), "write it", error);
        return;
    }
    unlink(path_join(log.arena, state->root, JOURNAL_PATH));
    pristine_seal(&state->pristine, log.arena, records);
}

void state_mark_beside_sources(const State *state, bool is_beside, Log log) {
    const char *path = path_join(log.arena, state->root, BESIDE_MARK);
    if (is_beside == file_exists(path))
        return;
    int error = is_beside      ? state_replace_file(state, log.arena, BESIDE_MARK,
                                                    str("The files that the manifest lacks are sources.\n"))
                : unlink(path) ? errno
                               : 0;
    if (error)
        log_system_error(log, path, is_beside ? "write it" : "remove it", error);
}

Manifest folder_manifest(Arena *arena, const char *folder) {
    State state;
    state_open(&state, folder, false, (Log){arena, &(Diagnostics){0}});
    return state.known;
}

bool folder_is_mirror(Arena *arena, const char *folder) {
    return file_exists(path_join(arena, folder, MANIFEST_PATH)) &&
           !file_exists(path_join(arena, folder, BESIDE_MARK));
}

bool name_is_never_mirrored(Str name) {
    return str_in(name, ".git .hg .svn .bzr .jj CVS _darcs " STATE_FOLDER);
}

bool state_read_paths(const State *state, Arena *arena, const char *file, Strings *paths) {
    Str text;
    if (file_read_regular(arena, path_join(arena, state->root, file), SIZE_MAX, &text) != 0)
        return false;
    for (Str path; text.length;) {
        Str line = str_cut(&text, '\n');
        line.length -= str_ends(line, str("\r"));
        if (line.length && path_unquote(arena, line, &path))
            PUSH(arena, paths, path.data);
    }
    return true;
}

static Str paths_text(Arena *arena, const Strings *paths) {
    Buffer text = {.arena = arena};
    FOR_EACH (const char *const, path, paths)
        buffer_format(&text, "%s\n", path_quote(arena, str(*path)).data);
    return buffer_text(&text);
}

void state_write_paths(const State *state, const char *file, const Strings *paths, Log log) {
    const char *path = path_join(log.arena, state->root, file);
    Strings old = {0};
    state_read_paths(state, log.arena, file, &old);
    Str text = paths_text(log.arena, paths);
    if (str_equal(text, paths_text(log.arena, &old)))
        return;
    int error = paths->count ? state_replace_file(state, log.arena, file, text) : unlink(path) ? errno : 0;
    if (error)
        log_system_error(log, path, "write it", error);
}

int state_announce(State *state, Arena *scratch, const Record *record) {
    const char *path = path_join(scratch, state->root, JOURNAL_PATH);
    /* The line before may have been cut short. */
    Str line = str_format(scratch, "\n%s", manifest_line(scratch, record).data);
    int error = 0;
    pthread_mutex_lock(&state->mutex);
    if (state->journal < 0) {
        state->journal = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666);
        error = state->journal < 0 ? errno : file_write_all(state->journal, str("\n" MANIFEST_HEADER));
    }
    if (!error)
        error = file_write_all(state->journal, line);
    pthread_mutex_unlock(&state->mutex);
    return error;
}

/* Each run that needs one takes a folder that is new, so no backup replaces another. */
static int choose_backup_folder(State *state, char *folder, size_t size) {
    int error = EEXIST;
    pthread_mutex_lock(&state->mutex);
    for (unsigned number = state->backup_number ? state->backup_number : 1; error == EEXIST; number++) {
        (void)snprintf(folder, size, "%s/" LOCAL_FOLDER "/backup-%u", state->root, number);
        error = state->backup_number || mkdir(folder, 0777) == 0 ? 0 : errno;
        if (!error)
            state->backup_number = number;
    }
    pthread_mutex_unlock(&state->mutex);
    return error;
}

int state_back_up(State *state, Arena *scratch, const char *path, bool is_moved, const char **backup) {
    size_t size = strlen(state->root) + 64;
    char *folder = NEW_ARRAY(scratch, char, size);
    int error = choose_backup_folder(state, folder, size);
    *backup = path_join(scratch, path_normalize(scratch, str(folder)), path);
    const char *destination = path_join(scratch, folder, path);
    if (!error)
        error = file_make_folders(scratch, path_folder(scratch, destination));
    const char *origin = path_join(scratch, state->root, path);
    if (error || (is_moved ? rename : link)(origin, destination) == 0)
        return error;
    if (is_moved)
        return errno;
    /* Not every file system has hard links. */
    Str bytes;
    error = file_read_regular(scratch, origin, SIZE_MAX, &bytes);
    return error ? error : file_create(destination, bytes);
}

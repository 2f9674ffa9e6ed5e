#include "tree/output.h"

#include "base/file.h"
#include "base/path.h"
#include "tree/generated.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_COMPARED_TEXT = 64 << 20 };

/* What is at a path now. */
typedef struct {
    const char *relative;
    const char *path;
    bool exists;
    mode_t mode;
    Digest digest;
    /* The record of it, if it is as chipify wrote it. */
    const Digest *vouched;
} Existing;

static Outcome fail(const Writer *writer, const char *path, const char *action, int error) {
    log_system_error(writer->log, path, action, error);
    return OUTCOME_FAILED;
}

static Outcome report_stale(const Writer *writer, const Existing *existing, const char *how) {
    log_add(writer->log, LEVEL_WARNING, "stale-output", existing->path, "%s", how);
    return OUTCOME_CHANGED;
}

static int read_existing(const Writer *writer, const char *relative, Existing *existing) {
    struct stat status;
    *existing = (Existing){.relative = relative,
                           .path = path_join(writer->scratch, writer->output->state->root, relative)};
    if (lstat(existing->path, &status) != 0)
        return errno == ENOENT || errno == ENOTDIR ? 0 : errno;
    existing->exists = true;
    existing->mode = status.st_mode & 0777;
    if (S_ISREG(status.st_mode))
        return digest_file(existing->path, -1, writer->block, &existing->digest);
    const char *text = S_ISLNK(status.st_mode) ? file_link_target(writer->scratch, existing->path) : NULL;
    if (text)
        existing->digest = digest_of(HOLDS_LINK, str(text));
    else
        existing->digest = digest_of(S_ISDIR(status.st_mode) ? HOLDS_FOLDER : HOLDS_OTHER, str(""));
    return 0;
}

static int inspect(const Writer *writer, const char *relative, Existing *existing) {
    const Manifest *known = &writer->output->state->known;
    int error = read_existing(writer, relative, existing);
    Str bytes;
    if (error || !existing->exists || !manifest_find(known, relative))
        return error;
    if (manifest_vouches(known, relative, &existing->digest)) {
        existing->vouched = &existing->digest;
    } else if (existing->digest.holds == HOLDS_FILE &&
               file_read(writer->scratch, existing->path, MAX_COMPARED_TEXT, &bytes) == 0) {
        const Record *record = manifest_find_text(known, writer->scratch, relative, bytes);
        existing->vouched = record ? &record->digest : NULL;
    }
    return 0;
}

/* A build in the output folder has made it anew, which is no edit to keep or to undo. */
static bool is_rebuilt(const Writer *writer, const Existing *existing) {
    return !existing->vouched && existing->digest.holds == HOLDS_FILE && !writer->output->force &&
           manifest_find(&writer->output->state->known, existing->relative) &&
           file_is_compiled(existing->path);
}

/* Is it ours to replace or remove? If not, with `force` it is moved to a backup. */
static bool may_displace(const Writer *writer, Existing *existing, const char *action) {
    State *state = writer->output->state;
    if (existing->vouched && (existing->digest.holds != HOLDS_FOLDER || rmdir(existing->path) == 0))
        return true;
    if (!writer->output->force) {
        bool is_edited = manifest_find(&state->known, existing->relative) != NULL;
        log_add(writer->log, LEVEL_ERROR, "blocked-output", existing->path, "not %s, since %s", action,
                is_edited ? "it was changed after chipify wrote it" : "chipify did not write it")
            ->advice =
            is_edited
                ? "Keep the change with --save-fixes DIR, or drop it with --force, which keeps a backup."
                : "Move it away, or use --force, which keeps a backup.";
        return false;
    }
    const char *backup = NULL;
    int error = state_back_up(state, writer->scratch, existing->relative, true, &backup);
    if (error)
        fail(writer, existing->path, "back it up", error);
    else
        log_add(writer->log, LEVEL_WARNING, "backed-up", existing->path,
                "%s by force; what was here is now %s", action, backup);
    return !error;
}

static int write_temporary(const Writer *writer, const Item *item, const char *temporary, Digest *digest) {
    if (item->holds == HOLDS_LINK)
        return symlink(item->content.data, temporary) == 0 ? 0 : errno;
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return errno;
    int error = item->copy_of ? digest_file(item->copy_of, descriptor, writer->block, digest)
                              : file_write_all(descriptor, item->content);
    if (!error && fchmod(descriptor, item->mode) != 0 && errno != EPERM)
        error = errno;
    /* Older than any source, a library is made anew wherever the build has a rule for it. */
    const struct timespec year_2000[] = {{946684800, 0}, {946684800, 0}};
    if (!error && name_is_library(item->path) && file_is_compiled(temporary))
        (void)futimens(descriptor, year_2000);
    return close(descriptor) != 0 && !error ? errno : error;
}

static int make_folder(const Writer *writer, const char *relative) {
    State *state = writer->output->state;
    Record record = {relative, digest_of(HOLDS_FOLDER, str("")), NULL};
    int error = state_announce(state, writer->scratch, &record);
    return !error && mkdir(path_join(writer->scratch, state->root, relative), 0777) != 0 ? errno : error;
}

static Outcome install(const Writer *writer, const Item *item, Existing *existing, Digest *digest) {
    State *state = writer->output->state;
    const char *temporary =
        str_format(writer->scratch, "%s/" LOCAL_FOLDER "/new-%zu", state->root, writer->thread).data;
    int error = write_temporary(writer, item, temporary, digest);
    if (error == EEXIST && unlink(temporary) == 0)
        error = write_temporary(writer, item, temporary, digest);
    bool is_allowed = !error && (!existing->exists || may_displace(writer, existing, "replaced"));
    if (is_allowed)
        error = state_announce(state, writer->scratch, &(Record){item->path, *digest, NULL});
    if (is_allowed && !error && rename(temporary, existing->path) == 0)
        return OUTCOME_CHANGED;
    if (is_allowed && !error)
        error = errno;
    unlink(temporary);
    if (error && item->copy_of && access(item->copy_of, R_OK) != 0)
        return fail(writer, item->copy_of, "read it", error);
    return error ? fail(writer, existing->path, "write it", error) : OUTCOME_FAILED;
}

static Outcome install_folder(const Writer *writer, Existing *existing) {
    if (existing->exists && !may_displace(writer, existing, "replaced by a folder"))
        return OUTCOME_FAILED;
    if (existing->exists)
        unlink(existing->path);
    int error = make_folder(writer, existing->relative);
    return error ? fail(writer, existing->path, "make the folder", error) : OUTCOME_CHANGED;
}

/* Of a mode, git keeps only whether the owner may run the file, so a check asks no more. */
static Outcome match_mode(const Writer *writer, const Item *item, const Existing *existing) {
    bool differs_for_git = ((existing->mode ^ item->mode) & S_IXUSR) != 0;
    if (item->holds != HOLDS_FILE || existing->mode == item->mode)
        return OUTCOME_SAME;
    if (writer->output->only_checks)
        return differs_for_git ? report_stale(writer, existing, "its mode is not that of its source")
                               : OUTCOME_SAME;
    if (chmod(existing->path, item->mode) != 0)
        return differs_for_git ? fail(writer, existing->path, "set its mode", errno) : OUTCOME_SAME;
    return OUTCOME_CHANGED;
}

static Outcome put(const Writer *writer, const Item *item, Digest *digest) {
    Existing existing;
    int error = inspect(writer, item->path, &existing);
    if (error)
        return fail(writer, existing.path, "read it", error);
    if (!item->copy_of)
        *digest = digest_of(item->holds, item->content);
    else if (existing.exists && (error = digest_file(item->copy_of, -1, writer->block, digest)))
        return fail(writer, item->copy_of, "read it", error);
    bool is_equal = existing.exists && digest_equal(&existing.digest, digest);
    if (is_equal && item->holds != HOLDS_FOLDER && !manifest_find(&writer->output->state->known, item->path))
        return OUTCOME_FOUND;
    /* Line ends that a checkout has converted stay so, and the manifest stays as it was committed. */
    if (is_equal || (existing.vouched && digest_equal(existing.vouched, digest))) {
        *digest = existing.vouched ? *existing.vouched : *digest;
        return match_mode(writer, item, &existing);
    }
    /* Git does not keep empty folders, and the files of others are reported one by one. */
    if (existing.exists ? is_rebuilt(writer, &existing)
                        : writer->output->only_checks && item->holds == HOLDS_FOLDER)
        return OUTCOME_SAME;
    if (writer->output->only_checks)
        return report_stale(writer, &existing,
                            existing.exists ? "it is not what a run would write" : "it is missing");
    return item->holds == HOLDS_FOLDER ? install_folder(writer, &existing)
                                       : install(writer, item, &existing, digest);
}

Outcome output_put(const Writer *writer, const Item *item, Digest *digest) {
    Output *output = writer->output;
    const char *folder = path_folder(writer->scratch, item->path);
    /* Why the folder is not ready has been reported. */
    if (*folder && !map_get(&output->ready_folders, str(folder)))
        return OUTCOME_FAILED;
    Outcome outcome = put(writer, item, digest);
    if (item->holds == HOLDS_FOLDER &&
        (outcome == OUTCOME_SAME || (outcome == OUTCOME_CHANGED && !output->only_checks)))
        map_add(writer->log.arena, &output->ready_folders, str(item->path));
    return outcome;
}

Outcome output_remove(const Writer *writer, const char *path) {
    Existing existing = {0};
    bool is_elsewhere = file_is_behind_link(writer->scratch, writer->output->state->root, path);
    int error = is_elsewhere ? 0 : inspect(writer, path, &existing);
    if (error)
        return fail(writer, existing.path, "read it", error);
    if (!existing.exists || is_rebuilt(writer, &existing))
        return OUTCOME_NONE;
    if (existing.digest.holds == HOLDS_FOLDER) {
        if (!writer->output->only_checks && existing.vouched)
            rmdir(existing.path);
        return OUTCOME_NONE;
    }
    if (writer->output->only_checks)
        return report_stale(writer, &existing, "its source is gone, so a run would remove it");
    if (!may_displace(writer, &existing, "removed"))
        return OUTCOME_FAILED;
    return unlink(existing.path) == 0 || errno == ENOENT ? OUTCOME_CHANGED
                                                         : fail(writer, existing.path, "remove it", errno);
}

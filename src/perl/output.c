#include "perl/output.h"

#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool holds(Arena *arena, const char *path, Str content) {
    Str found;
    return file_is_regular(path) && file_read(arena, path, content.length, &found) == 0 &&
           str_equal(found, content);
}

/* Unlike file_replace(), this is for a file of the user's own: it has that file's permissions from the start,
 * and is on the disk before it takes the name. */
static int replace_durably(Arena *arena, const char *path, const struct stat *model, Str content) {
    char *sibling = (char *)path_join(arena, path_folder(arena, path), ".chipify-XXXXXX");
    int descriptor = mkostemp(sibling, O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    /* Only root may give a file away, and anyone else has no need to. */
    int error =
        geteuid() == 0 && fchown(descriptor, model->st_uid, model->st_gid) != 0 && errno != EPERM ? errno : 0;
    if (!error)
        error = file_write_all(descriptor, content);
    if (!error && (fchmod(descriptor, model->st_mode & ACCESSPERMS) != 0 || fsync(descriptor) != 0))
        error = errno;
    if (close(descriptor) != 0 && !error)
        error = errno;
    if (!error && rename(sibling, path) != 0)
        error = errno;
    if (error)
        unlink(sibling);
    return error;
}

static bool is_older(const struct stat *left, const struct stat *right) {
    return left->st_mtim.tv_sec != right->st_mtim.tv_sec ? left->st_mtim.tv_sec < right->st_mtim.tv_sec
                                                         : left->st_mtim.tv_nsec < right->st_mtim.tv_nsec;
}

/* An output that is right keeps its time, unless make would then take it for stale at every build. */
void perl_write_output(const char *input, const char *output, const LoneFile *file, Log log) {
    struct stat source;
    struct stat old;
    bool replaces_file = stat(output, &old) == 0 && S_ISREG(old.st_mode) && stat(input, &source) == 0;
    if (replaces_file && source.st_dev == old.st_dev && source.st_ino == old.st_ino) {
        log_add(log, LEVEL_ERROR, "output-is-source", output, "-o names the input")->advice =
            "To replace a file and keep a backup, give -inplace.";
        return;
    }
    if (replaces_file && !is_older(&old, &source) && holds(log.arena, output, file->output))
        return;
    const char *real = replaces_file ? file_real_path(log.arena, output) : NULL;
    int error = real ? replace_durably(log.arena, real, &old, file->output)
                     : file_replace(log.arena, output, file->output);
    if (error)
        log_system_error(log, output, "write it", error);
}

/* Returns whether the file's bytes are safe, or need not be since they stay. */
static bool back_up(const char *path, const struct stat *status, const LoneFile *file, Log log) {
    const char *backup = str_format(log.arena, "%s.prehip", path).data;
    for (size_t number = 1; file_exists(backup); number++) {
        struct stat kind;
        bool is_link = lstat(backup, &kind) != 0 || S_ISLNK(kind.st_mode);
        if (str_equal(file->bytes, file->output) || (!is_link && holds(log.arena, backup, file->bytes)))
            return true;
        backup = str_format(log.arena, "%s.prehip.%zu", path, number).data;
    }
    int error = replace_durably(log.arena, backup, status, file->bytes);
    if (error)
        log_system_error(log, backup, "write the backup", error);
    return !error;
}

static void replace_source(const char *path, const LoneFile *file, Log log) {
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        log_add(log, LEVEL_ERROR, "blocked-output", path, "-inplace replaces only plain files")->advice =
            "For a link, give the file that it leads to.";
    } else if (!holds(log.arena, path, file->bytes)) {
        if (!holds(log.arena, path, file->output))
            log_add(log, LEVEL_ERROR, "blocked-output", path, "it changed while it was being translated")
                ->advice = "It is left as it is. Run the command again.";
    } else if (back_up(path, &status, file, log) && !str_equal(file->bytes, file->output)) {
        int error = replace_durably(log.arena, path, &status, file->output);
        if (error)
            log_system_error(log, path, "replace it", error);
    }
}

/* The lock is on the folder, since the file is replaced. Where the file system has no locks, two runs at once
 * can only write the same bytes twice. */
void perl_write_in_place(const char *path, const LoneFile *file, Log log) {
    const char *folder = path_folder(log.arena, path);
    int lock = open(*folder ? folder : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0)
        (void)flock(lock, LOCK_EX);
    replace_source(path, file, log);
    if (lock >= 0)
        close(lock);
}

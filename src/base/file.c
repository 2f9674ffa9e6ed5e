#include "base/file.h"

#include "base/buffer.h"
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

ssize_t file_read_some(int descriptor, char *bytes, size_t size) {
    ssize_t count;
    do
        count = read(descriptor, bytes, size);
    while (count < 0 && errno == EINTR);
    return count;
}

int file_read_descriptor(Arena *arena, int descriptor, size_t limit, Str *content) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if ((size_t)status.st_size > limit)
        return EFBIG;
    Buffer buffer = {.arena = arena};
    buffer_reserve(&buffer, (size_t)status.st_size + 1);
    for (;;) {
        buffer_reserve(&buffer, 1);
        ssize_t count =
            file_read_some(descriptor, buffer.data + buffer.length, buffer.capacity - buffer.length - 1);
        if (count < 0)
            return errno;
        if (count == 0)
            break;
        buffer.length += (size_t)count;
        if (buffer.length > limit)
            return EFBIG;
    }
    *content = buffer_text(&buffer);
    return 0;
}

int file_read(Arena *arena, const char *path, size_t limit, Str *content) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    int error = file_read_descriptor(arena, descriptor, limit, content);
    close(descriptor);
    return error;
}

int file_read_regular(Arena *arena, const char *path, size_t limit, Str *content) {
    struct stat status;
    if (stat(path, &status) != 0)
        return errno;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
    return file_read(arena, path, limit, content);
}

int file_write_all(int descriptor, Str content) {
    while (content.length) {
        ssize_t count = write(descriptor, content.data, content.length);
        if (count < 0 && errno != EINTR)
            return errno;
        if (count > 0)
            content = str_from(content, (size_t)count);
    }
    return 0;
}

static int write_to(const char *path, int flags, Str content) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
    if (descriptor < 0)
        return errno;
    int error = file_write_all(descriptor, content);
    return close(descriptor) != 0 && !error ? errno : error;
}

int file_create(const char *path, Str content) {
    return write_to(path, O_CREAT | O_EXCL, content);
}

static const char *temporary_path(Arena *arena, const char *folder, unsigned number) {
    return path_join(arena, folder, str_format(arena, ".chipify-new-%u", number).data);
}

void file_remove_leftovers(Arena *arena, const char *folder) {
    for (unsigned number = 0; unlink(temporary_path(arena, folder, number)) == 0;)
        number++;
}

int file_replace(Arena *arena, const char *path, Str content) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return write_to(path, 0, content);
    const char *folder = path_folder(arena, path);
    const char *sibling = NULL;
    int error = file_make_folders(arena, folder);
    if (error)
        return error;
    error = EEXIST;
    for (unsigned number = 0; error == EEXIST; number++) {
        sibling = temporary_path(arena, folder, number);
        error = file_create(sibling, content);
    }
    if (!error && rename(sibling, path) != 0)
        error = errno;
    if (error)
        unlink(sibling);
    return error;
}

int file_make_folders(Arena *arena, const char *path) {
    if (*path == '\0' || mkdir(path, 0777) == 0 || errno == EEXIST)
        return 0;
    if (errno != ENOENT)
        return errno;
    int error = file_make_folders(arena, path_folder(arena, path));
    if (!error && mkdir(path, 0777) != 0 && errno != EEXIST)
        error = errno;
    return error;
}

const char *file_real_path(Arena *arena, const char *path) {
    char real[PATH_MAX];
    if (realpath(*path ? path : ".", real))
        return str_copy(arena, str(real)).data;
    if (errno != ENOENT || *path == '\0')
        return NULL;
    const char *folder = file_real_path(arena, path_folder(arena, path));
    if (!folder)
        return NULL;
    /* A ".." may lead from the missing part back to one that exists, and is a link. */
    const char *joined = path_reached(arena, folder, path_name(path));
    return realpath(joined, real) ? str_copy(arena, str(real)).data : joined;
}

const char *file_link_target(Arena *arena, const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : str_copy(arena, (Str){target, (size_t)length}).data;
}

bool file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool file_is_behind_link(Arena *arena, const char *root, const char *relative) {
    struct stat status;
    for (const char *folder = path_folder(arena, relative); *folder; folder = path_folder(arena, folder))
        if (lstat(path_join(arena, root, folder), &status) == 0 && S_ISLNK(status.st_mode))
            return true;
    return false;
}

bool file_is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_is_same(Arena *arena, const char *path, const char *other) {
    const char *real = file_real_path(arena, path);
    const char *other_real = file_real_path(arena, other);
    return real && other_real && strcmp(real, other_real) == 0;
}

void file_glob(Arena *arena, Str literal, Str pattern, Strings *paths) {
    Buffer whole = {.arena = arena};
    for (size_t i = 0; i < literal.length; i++)
        buffer_format(&whole, "%s%c", is_one_of(literal.data[i], "*?[\\") ? "\\" : "", literal.data[i]);
    buffer_add(&whole, pattern);
    glob_t found = {0};
    if (glob(buffer_text(&whole).data, 0, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            PUSH(arena, paths, str_copy(arena, str(found.gl_pathv[i])).data);
    globfree(&found);
}

const char *file_project_root(Arena *arena, const char *real) {
    for (const char *folder = real;; folder = path_folder(arena, folder)) {
        if (file_exists(path_join(arena, folder, ".git")))
            return folder;
        if (strcmp(folder, "/") == 0)
            break;
    }
    const char *current = file_real_path(arena, ".");
    return current && path_within(real, current) ? current : NULL;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

int file_list(Arena *arena, const char *folder, Strings *names) {
    DIR *stream = opendir(folder);
    if (!stream)
        return errno;
    errno = 0;
    for (const struct dirent *item; (item = readdir(stream)); errno = 0)
        if (!str_in(str(item->d_name), ". .."))
            PUSH(arena, names, str_copy(arena, str(item->d_name)).data);
    int error = errno;
    closedir(stream);
    SORT(names, compare_names);
    return error;
}

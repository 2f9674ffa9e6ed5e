/* Preloaded into the program, this makes its calls to the file system fail.
 *
 *     FAULT=kill  FAULT_AT=n    kills it at the nth call that changes something; a write is left half done
 *     FAULT=full  FAULT_AT=n    from that call on, nothing more fits on the disk
 *     FAULT=once  FAULT_AT=n    that call alone fails
 *     FAULT=crash               libclang crashes, and takes the program with it
 *     FAULT=parse               libclang catches a crash of its parser, and says so
 *     FAULT=unit                likewise, but only where it parses a unit, and not where it lexes
 *     FAULT_UNREADABLE=text     a path that ends in the text cannot be opened, even by root
 *
 * The nth call prints "fault injected". */
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

/* Units are parsed in its children. */
static pid_t program;

__attribute__((constructor)) static void note_program(void) {
    program = getpid();
}

static bool is_fault(const char *kind) {
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, kind) == 0;
}

static bool is_due(bool takes_room) {
    static atomic_long calls;
    const char *at = getenv("FAULT_AT");
    if (!at)
        return false;
    long past = ++calls - strtol(at, NULL, 10);
    if (past == 0)
        (void)fputs("fault injected\n", stderr);
    return is_fault("full") ? past >= 0 && takes_room : past == 0;
}

static int fail(void) {
    if (is_fault("kill"))
        (void)raise(SIGKILL);
    errno = is_fault("full") ? ENOSPC : EIO;
    return -1;
}

static bool is_unreadable(const char *path) {
    const char *end = getenv("FAULT_UNREADABLE");
    if (!end || strlen(path) < strlen(end) || strcmp(path + strlen(path) - strlen(end), end) != 0)
        return false;
    errno = EACCES;
    return true;
}

int clang_parseTranslationUnit2(void *index, const char *name, const char *const *arguments, int count,
                                void *buffers, unsigned buffer_count, unsigned options, void **unit) {
    enum { CRASHED = 2 };
    if (is_fault("crash"))
        (void)raise(SIGSEGV);
    return is_fault("parse") || (is_fault("unit") && getpid() != program)
               ? CRASHED
               : REAL(clang_parseTranslationUnit2)(index, name, arguments, count, buffers, buffer_count,
                                                   options, unit);
}

ssize_t write(int descriptor, const void *bytes, size_t size) {
    if (descriptor <= STDERR_FILENO || !is_due(true))
        return REAL(write)(descriptor, bytes, size);
    REAL(write)(descriptor, bytes, size / 2);
    return fail();
}

ssize_t writev(int descriptor, const struct iovec *parts, int count) {
    if (descriptor <= STDERR_FILENO || !is_due(true))
        return REAL(writev)(descriptor, parts, count);
    REAL(write)(descriptor, parts[0].iov_base, parts[0].iov_len);
    return fail();
}

int open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    if (is_unreadable(path))
        return -1;
    return flags & O_EXCL && is_due(true) ? fail() : REAL(open)(path, flags, mode);
}

int access(const char *path, int mode) {
    return is_unreadable(path) ? -1 : REAL(access)(path, mode);
}

DIR *opendir(const char *path) {
    return is_unreadable(path) ? NULL : REAL(opendir)(path);
}

int mkdir(const char *path, mode_t mode) {
    return REAL(access)(path, F_OK) != 0 && is_due(true) ? fail() : REAL(mkdir)(path, mode);
}

int symlink(const char *target, const char *path) {
    return is_due(true) ? fail() : REAL(symlink)(target, path);
}

int rename(const char *old_path, const char *new_path) {
    return is_due(false) ? fail() : REAL(rename)(old_path, new_path);
}

int unlink(const char *path) {
    return is_due(false) ? fail() : REAL(unlink)(path);
}

int rmdir(const char *path) {
    return is_due(false) ? fail() : REAL(rmdir)(path);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

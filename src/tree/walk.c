#include "tree/walk.h"

#include "base/file.h"
#include "base/path.h"
#include "facts/file_names.h"
#include "tree/state.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <unistd.h>

#define BESIDE_MARK STATE_FOLDER "/beside-sources"

/* The folders being listed, innermost first, so that a link cannot lead round in a circle. */
typedef struct Ancestor {
    const char *real;
    const struct Ancestor *outer;
} Ancestor;

typedef struct {
    Walker *walker;
    Arena *arena;
    const Input *input;
    Entries *entries;
} Walk;

bool input_open(const Walker *walker, const char *path, Input *input) {
    struct stat status;
    if (stat(path, &status) != 0) {
        log_system_error(walker->log, path, "read it", errno);
        return false;
    }
    *input = (Input){.path = path, .is_folder = S_ISDIR(status.st_mode)};
    input->root = file_real_path(walker->arena, input->is_folder ? path : path_folder(walker->arena, path));
    if (!input->root)
        log_system_error(walker->log, path, "find its folder", errno);
    return input->root != NULL;
}

/* A glob without a slash also matches a name at any depth. */
bool walker_excludes(const Walker *walker, const char *relative) {
    FOR_EACH (const char *const, glob, &walker->excludes)
        if (fnmatch(*glob, relative, 0) == 0 ||
            (!strchr(*glob, '/') && fnmatch(*glob, path_name(relative), 0) == 0))
            return true;
    return false;
}

bool name_is_never_mirrored(Str name) {
    return str_in(name, ".git .hg .svn .bzr .jj CVS _darcs " STATE_FOLDER);
}

bool folder_is_mirror(Arena *arena, const char *folder) {
    return file_exists(path_join(arena, folder, MANIFEST_PATH)) &&
           !file_exists(path_join(arena, folder, BESIDE_MARK));
}

void mark_beside_sources(Arena *arena, const char *folder, bool is_beside, Log log) {
    const char *path = path_join(arena, folder, BESIDE_MARK);
    if (is_beside == file_exists(path))
        return;
    int error = is_beside ? file_replace(arena, path, str("The files that the manifest lacks are sources.\n"))
                : unlink(path) ? errno
                               : 0;
    if (error)
        log_system_error(log, path, is_beside ? "write it" : "remove it", error);
}

static void note_earlier_outputs(const Walk *walk, const char *folder) {
    State state;
    Diagnostics reported_on_writing = {0};
    if (!file_exists(path_join(walk->arena, folder, BESIDE_MARK)))
        return;
    state_open(&state, folder, false, (Log){walk->arena, &reported_on_writing});
    FOR_EACH (const char *, path, &state.known.paths)
        if (manifest_find(&state.known, *path)->digest.holds == HOLDS_FILE)
            map_add(walk->arena, &walk->walker->earlier_outputs, str(path_join(walk->arena, folder, *path)));
}

static bool is_skipped(const Walk *walk, const char *relative, const char *real, bool is_folder) {
    if (name_is_never_mirrored(str(path_name(relative))) || walker_excludes(walk->walker, relative) ||
        map_get(&walk->walker->earlier_outputs, str(real)))
        return true;
    FOR_EACH (const char *const, skipped, &walk->walker->skipped)
        if (strcmp(*skipped, real) == 0)
            return true;
    return is_folder && (file_exists(path_join(walk->arena, real, "CMakeCache.txt")) ||
                         folder_is_mirror(walk->arena, real));
}

/* Will the output have what lies at this path within the root? */
static bool is_mirrored(const Walk *walk, const char *relative, bool is_folder) {
    for (; *relative; relative = path_folder(walk->arena, relative), is_folder = true)
        if (is_skipped(walk, relative, path_join(walk->arena, walk->input->root, relative), is_folder))
            return false;
    return true;
}

/* A source's includes start from where it is reached, so it can only be shared with one of its kind and
 * depth. */
static bool can_share_translation(const char *link, const char *target) {
    bool same_kind = name_is_source(str(link)) == name_is_source(str(target)) &&
                     name_has_extension(str(link), ".cu") == name_has_extension(str(target), ".cu");
    return same_kind &&
           (!name_is_source(str(link)) || str_count_byte(str(link), '/') == str_count_byte(str(target), '/'));
}

static bool keep_as_link(const Walk *walk, Entry *entry, const char *real, bool is_folder) {
    const char *inside = walk->input->is_folder ? path_within(real, walk->input->root) : NULL;
    bool keeps_names = walk->walker->keeps_names;
    bool can_share = keeps_names ? !name_is_source(str(entry->relative))
                                 : can_share_translation(entry->relative, inside ? inside : "");
    if (!inside || !is_mirrored(walk, inside, is_folder) || (!is_folder && !can_share))
        return false;
    const char *folder = path_folder(walk->arena, entry->relative);
    const char *written = path_reached(walk->arena, folder, entry->link_text);
    const char *text =
        strcmp(written, inside) == 0 ? entry->link_text : path_relative(walk->arena, folder, inside);
    entry->kind = ENTRY_LINK;
    entry->link_output =
        is_folder || keeps_names ? (*text ? text : ".") : name_translated(walk->arena, str(text)).data;
    entry->link_location = is_folder ? NULL : real;
    return true;
}

static void add_unreadable(const Walk *walk, Entry entry, int error) {
    log_system_error(walk->walker->log, entry.path, "read it", error);
    entry.kind = ENTRY_UNREADABLE;
    PUSH(walk->arena, walk->entries, entry);
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static int list_names(Arena *arena, const char *path, Strings *names) {
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    errno = 0;
    for (const struct dirent *item; (item = readdir(folder)); errno = 0)
        if (!str_in(str(item->d_name), ". .."))
            PUSH(arena, names, str_copy(arena, str(item->d_name)).data);
    int error = errno;
    closedir(folder);
    SORT(names, compare_names);
    return error;
}

static void visit(const Walk *walk, Entry entry, const char *real, const Ancestor *ancestors);

static void visit_folder(const Walk *walk, Entry folder, const Ancestor *ancestors) {
    Strings names = {0};
    int error = list_names(walk->arena, folder.path, &names);
    if (error) {
        add_unreadable(walk, folder, error);
        return;
    }
    folder.kind = ENTRY_FOLDER;
    if (*folder.relative)
        PUSH(walk->arena, walk->entries, folder);
    const Walker *walker = walk->walker;
    FOR_EACH (const char *, name, &names)
        if (strcmp(*name, STATE_FOLDER) == 0)
            note_earlier_outputs(walk, ancestors->real);
    FOR_EACH (const char *, name, &names) {
        const char *relative = path_join(walk->arena, folder.relative, *name);
        if (walker->is_wanted && !walker->is_wanted(walker->context, relative))
            continue;
        Entry entry = {
            .input = walk->input,
            .path = strcmp(folder.path, ".") == 0 ? *name : path_join(walk->arena, folder.path, *name),
            .relative = relative,
            .location = path_join(walk->arena, folder.location, *name),
            .is_beyond_link = folder.is_beyond_link || folder.link_text,
        };
        visit(walk, entry,
              entry.is_beyond_link ? path_join(walk->arena, ancestors->real, *name) : entry.location,
              ancestors);
    }
}

static bool leads_to_ancestor(const char *real, const Ancestor *ancestors) {
    for (; ancestors; ancestors = ancestors->outer)
        if (path_within(ancestors->real, real))
            return true;
    return false;
}

/* Returns where to go on, with `status` that of the target; or NULL if the link has been dealt with. */
static const char *follow_link(const Walk *walk, Entry *entry, struct stat *status,
                               const Ancestor *ancestors) {
    entry->link_text = file_link_target(walk->arena, entry->path);
    if (!entry->link_text) {
        add_unreadable(walk, *entry, errno);
        return NULL;
    }
    const char *real = stat(entry->path, status) == 0 ? file_real_path(walk->arena, entry->path) : NULL;
    if (!real) {
        entry->kind = ENTRY_LINK;
        entry->link_output = entry->link_text;
        if (name_has_extension(str(entry->relative), ".cu .cuh"))
            log_add(walk->walker->log, LEVEL_WARNING, "skipped-file", entry->path,
                    "this link leads nowhere, so it is copied as it is");
    }
    if (!real || keep_as_link(walk, entry, real, S_ISDIR(status->st_mode))) {
        PUSH(walk->arena, walk->entries, *entry);
        return NULL;
    }
    if (!leads_to_ancestor(real, ancestors))
        return real;
    log_add(walk->walker->log, LEVEL_WARNING, "skipped-file", entry->path,
            "this link leads to a folder that holds it, so it is left out");
    return NULL;
}

static void visit(const Walk *walk, Entry entry, const char *real, const Ancestor *ancestors) {
    struct stat status;
    if (lstat(entry.path, &status) != 0) {
        add_unreadable(walk, entry, errno);
        return;
    }
    if (ancestors && is_skipped(walk, entry.relative, real, S_ISDIR(status.st_mode)))
        return;
    if (S_ISLNK(status.st_mode)) {
        real = follow_link(walk, &entry, &status, ancestors);
        if (!real || (ancestors && is_skipped(walk, entry.relative, real, S_ISDIR(status.st_mode))))
            return;
    }
    entry.mode = status.st_mode & 0777;
    entry.size = (size_t)status.st_size;
    entry.stamp = stamp_of(&status);
    if (S_ISDIR(status.st_mode))
        visit_folder(walk, entry, &(Ancestor){real, ancestors});
    else if (S_ISREG(status.st_mode) || (!ancestors && S_ISFIFO(status.st_mode)))
        PUSH(walk->arena, walk->entries, entry);
    else
        log_add(walk->walker->log, LEVEL_WARNING, "skipped-file", entry.path,
                "this is neither a file nor a folder, so it is left out");
}

void walk(Walker *walker, const Input *input, Entries *entries) {
    Walk walk = {walker, walker->arena, input, entries};
    Entry entry = {
        .input = input, .path = input->path, .relative = input->is_folder ? "" : path_name(input->path)};
    entry.location = path_join(walk.arena, input->root, entry.relative);
    if (input->is_folder)
        visit_folder(&walk, entry, &(Ancestor){input->root, NULL});
    else
        visit(&walk, entry, entry.location, NULL);
    if (!input->is_folder && walker->keeps_names)
        note_earlier_outputs(&walk, input->root);
}

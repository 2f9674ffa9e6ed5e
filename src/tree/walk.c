#include "tree/walk.h"

#include "base/file.h"
#include "base/path.h"
#include "facts/file_names.h"
#include "tree/generated.h"
#include "tree/state.h"

#include <errno.h>

enum { MAX_SCRATCH_SIZE = 1 << 20 };

/* The folders being listed, innermost first, so that a link cannot lead round in a circle. */
typedef struct Ancestor {
    const char *real;
    const struct Ancestor *outer;
} Ancestor;

typedef struct {
    const Walker *walker;
    Arena *arena;
    const Input *input;
    ExcludedPaths excluded;
    Listing *listing;
} Walk;

bool input_open(const char *path, Log log, Input *input) {
    struct stat status;
    if (stat(path, &status) != 0) {
        log_system_error(log, path, "read it", errno);
        return false;
    }
    *input = (Input){.path = path, .is_folder = S_ISDIR(status.st_mode)};
    input->root = input->folder =
        file_real_path(log.arena, input->is_folder ? path : path_folder(log.arena, path));
    if (!input->root)
        log_system_error(log, path, "find its folder", errno);
    return input->root != NULL;
}

int entry_read(Arena *arena, const Entry *entry, Str *bytes) {
    if (!entry->held)
        return file_read(arena, entry->path, MAX_SOURCE_SIZE, bytes);
    *bytes = *entry->held;
    return 0;
}

void log_read_error(Log log, const Entry *entry, int error) {
    if (error == EFBIG)
        log_add(log, LEVEL_ERROR, "too-large", entry->path, "a source file may have at most %zu MiB",
                MAX_SOURCE_SIZE >> 20)
            ->advice = "Split it, or leave it out with --exclude.";
    else
        log_system_error(log, entry->path, "read it", error);
}

/* A mirror that is the input itself is there to be translated again. */
static void note_earlier_outputs(const Walk *walk, const char *folder) {
    if (folder_is_mirror(walk->arena, folder) && strcmp(folder, walk->input->folder) == 0)
        return;
    Manifest written = folder_manifest(walk->arena, folder);
    FOR_EACH (const char *, path, &written.paths)
        if (manifest_find(&written, *path)->digest.holds == HOLDS_FILE)
            map_add(walk->arena, &walk->listing->earlier_outputs, str(path_join(walk->arena, folder, *path)));
}

static bool is_skipped(const Walk *walk, const char *relative, const char *real) {
    if (exclusions_match(&walk->excluded, relative) || name_is_never_mirrored(str(path_name(relative))) ||
        map_get(&walk->listing->earlier_outputs, str(real)))
        return true;
    FOR_EACH (const char *const, skipped, &walk->walker->skipped)
        if (strcmp(*skipped, real) == 0)
            return true;
    return false;
}

static Maker maker_of(const Walk *walk, const char *real, mode_t mode) {
    if (!walk->walker->skips_generated)
        return MADE_BY_HAND;
    Arena *scratch = walk->walker->scratch;
    Maker maker = S_ISDIR(mode)   ? folder_maker(scratch, real)
                  : S_ISREG(mode) ? file_maker(scratch, real, mode)
                                  : MADE_BY_HAND;
    if (scratch->size > MAX_SCRATCH_SIZE)
        arena_release(scratch);
    return maker;
}

static void leave_out(const Walk *walk, const char *path, Maker maker) {
    static const char *const REASONS[] = {
        [MADE_BY_COMPILER] = "a compiler made this, so it is left out",
        [MADE_BY_BUILD] = "a build made this, so it is left out",
        [MADE_BY_BUILD_AROUND_CUDA] = "this is a build's folder, so the .cu files below it are left out",
        [MADE_BY_INSTALLER] = "this holds installed packages, so it is left out",
    };
    if (maker == MADE_BY_CHIPIFY)
        return;
    bool is_doubtful = maker == MADE_BY_BUILD_AROUND_CUDA;
    log_add(walk->walker->log, is_doubtful ? LEVEL_WARNING : LEVEL_NOTE, "skipped-file", path, "%s",
            REASONS[maker])
        ->advice = is_doubtful
                       ? "If they are your sources, remove the build's files; if not, give it to --exclude."
                       : "To mirror a file all the same, name it after its folder among the sources.";
    PUSH(walk->arena, &walk->listing->left_out, path);
}

/* Will the output have what lies at this path within the root? */
static bool is_mirrored(const Walk *walk, const char *relative, mode_t mode) {
    for (; strcmp(relative, input_start(walk->input)) != 0;
         relative = path_folder(walk->arena, relative), mode = S_IFDIR) {
        const char *real = path_join(walk->arena, walk->input->root, relative);
        if (is_skipped(walk, relative, real) || maker_of(walk, real, mode) != MADE_BY_HAND)
            return false;
    }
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

static bool keep_as_link(const Walk *walk, Entry *entry, const char *real, mode_t mode) {
    const Input *input = walk->input;
    const char *inside =
        input->is_folder && path_within(real, input->folder) ? path_within(real, input->root) : NULL;
    bool is_folder = S_ISDIR(mode);
    bool keeps_names = walk->walker->keeps_names;
    bool can_share = keeps_names ? !name_is_source(str(entry->relative))
                                 : can_share_translation(entry->relative, inside ? inside : "");
    if (!inside || !is_mirrored(walk, inside, mode) || (!is_folder && !can_share))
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
    PUSH(walk->arena, &walk->listing->entries, entry);
}

static void visit(const Walk *walk, Entry entry, const char *real, const Ancestor *ancestors);

static bool is_wanted(const Walker *walker, const char *relative) {
    FOR_EACH (const Globs, globs, &walker->wanted)
        if (globs_may_reach(globs, relative) || globs_match(globs, relative))
            return true;
    return walker->wanted.count == 0;
}

static void visit_folder(const Walk *walk, Entry folder, const Ancestor *ancestors) {
    Strings names = {0};
    int error = file_list(walk->arena, folder.path, &names);
    if (error) {
        add_unreadable(walk, folder, error);
        return;
    }
    folder.kind = ENTRY_FOLDER;
    if (*folder.relative)
        PUSH(walk->arena, &walk->listing->entries, folder);
    const Walker *walker = walk->walker;
    FOR_EACH (const char *, name, &names)
        if (strcmp(*name, STATE_FOLDER) == 0)
            note_earlier_outputs(walk, ancestors->real);
    FOR_EACH (const char *, name, &names) {
        const char *relative = path_join(walk->arena, folder.relative, *name);
        if (!is_wanted(walker, relative))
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
    if (!real || keep_as_link(walk, entry, real, status->st_mode)) {
        PUSH(walk->arena, &walk->listing->entries, *entry);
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
    if (ancestors && is_skipped(walk, entry.relative, real))
        return;
    if (S_ISLNK(status.st_mode)) {
        real = follow_link(walk, &entry, &status, ancestors);
        if (!real || (ancestors && is_skipped(walk, entry.relative, real)))
            return;
    }
    Maker maker = ancestors ? maker_of(walk, real, status.st_mode) : MADE_BY_HAND;
    if (maker != MADE_BY_HAND) {
        leave_out(walk, entry.path, maker);
        return;
    }
    entry.mode = status.st_mode & 0777;
    entry.size = (size_t)status.st_size;
    entry.stamp = stamp_of(&status);
    if (S_ISDIR(status.st_mode))
        visit_folder(walk, entry, &(Ancestor){real, ancestors});
    else if (S_ISREG(status.st_mode) || (!ancestors && S_ISFIFO(status.st_mode)))
        PUSH(walk->arena, &walk->listing->entries, entry);
    else
        log_add(walk->walker->log, LEVEL_WARNING, "skipped-file", entry.path,
                "this is neither a file nor a folder, so it is left out");
}

void walk(const Walker *walker, const Input *input, Listing *listing) {
    Arena *arena = walker->log.arena;
    Walk walk = {walker, arena, input, .listing = listing};
    if (walker->exclusions)
        walk.excluded = exclusions_for(arena, walker->exclusions, input->root, input->folder);
    Entry entry = {.input = input, .path = input->path, .relative = input_start(input)};
    if (!input->is_folder)
        entry.relative = path_join(arena, entry.relative, path_name(input->path));
    entry.location = path_join(arena, input->root, entry.relative);
    if (input->is_folder)
        visit_folder(&walk, entry, &(Ancestor){input->folder, NULL});
    else
        visit(&walk, entry, entry.location, NULL);
    if (!input->is_folder && walker->keeps_names)
        note_earlier_outputs(&walk, input->folder);
}

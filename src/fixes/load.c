/* Reads the folder of fixes. */
#include "base/buffer.h"
#include "base/encoding.h"
#include "base/file.h"
#include "fixes/fixes.h"

#include <errno.h>

/* The output that a fix is for, which differs from its name if it was saved for a header that has moved. */
static const char *output_now(Arena *arena, const char *folder, const char *output) {
    const char *header = path_within(output, COMPAT_FOLDER);
    const char *name = header ? compat_name_now(str(header)) : NULL;
    const char *moved = name ? path_join(arena, COMPAT_FOLDER, name) : output;
    bool has_own_fix = name && file_exists(str_format(arena, "%s/%s" FIX_EXTENSION, folder, moved).data);
    return has_own_fix ? output : moved;
}

/* In a fix to a header, an include by file name alone leads to where that header is now. */
static Str with_includes_now(Arena *arena, const char *output, Str patch) {
    const Str directive = str("#include \"");
    Buffer text = {.arena = arena};
    for (Str line; (line = str_cut_line(&patch)).length;) {
        Str rest = str_starts(str_from(line, 1), directive) ? str_from(line, 1 + directive.length) : str("");
        const char *name = compat_name_now(str_cut(&rest, '"'));
        if (name)
            buffer_format(
                &text, "%c%s%s\"%.*s", line.data[0], directive.data,
                path_relative(arena, path_folder(arena, output), path_join(arena, COMPAT_FOLDER, name)),
                STR_ARG(rest));
        else
            buffer_add(&text, line);
    }
    return buffer_text(&text);
}

static bool read_fix(FixFile *file, Log log) {
    Str bytes;
    int error = file_read_regular(log.arena, file->path, 2 * MAX_SOURCE_SIZE, &bytes);
    if (error) {
        log_system_error(log, file->path, "read the fix", error);
        return false;
    }
    const char *instead = encoding_decode(log.arena, bytes, &file->text);
    if (!instead && path_within(file->output, COMPAT_FOLDER))
        file->text = with_includes_now(log.arena, file->output, file->text);
    FixFault fault = instead ? (FixFault){0, str_format(log.arena, "it is %s", instead).data}
                             : fix_parse(log.arena, file->text, &file->fix);
    if (!fault.message)
        return true;
    Lines lines = lines_index(log.arena, instead ? str("") : file->text);
    Diagnostic *told =
        log_add(log, LEVEL_ERROR, "bad-fix", file->path, "this fix cannot be read: %s", fault.message);
    told->offset = (uint32_t)fault.offset;
    diagnostic_locate(log.arena, told, &lines);
    return false;
}

static void add_fix(Fixes *fixes, const Entry *entry, Log log) {
    Str relative = str(entry->relative);
    if (entry->kind == ENTRY_FOLDER || !str_ends(relative, str(FIX_EXTENSION)))
        return;
    FixFile *file = NEW(log.arena, FixFile);
    file->path = entry->path;
    file->relative = entry->relative;
    Str named = str_copy(log.arena, str_slice(relative, 0, relative.length - strlen(FIX_EXTENSION)));
    file->output = output_now(log.arena, fixes->folder, named.data);
    file->is_broken = !read_fix(file, log);
    PUSH(log.arena, &fixes->files, file);
    map_put(log.arena, &fixes->by_output, named, file);
    map_put(log.arena, &fixes->by_output, str(file->output), file);
}

bool fixes_load(const char *folder, bool may_be_missing, Log log, Fixes *fixes) {
    *fixes = (Fixes){.folder = folder};
    if (!folder || (may_be_missing && !file_exists(folder) && errno == ENOENT))
        return true;
    size_t errors = log_error_count(log);
    Input input;
    Listing listing = {0};
    if (!input_open(folder, log, &input))
        return false;
    if (input.is_folder)
        walk(&(Walker){.log = log}, &input, &listing);
    else
        log_system_error(log, folder, "read the fixes", ENOTDIR);
    /* Without all of the fixes, outputs would lose theirs. */
    if (log_error_count(log) > errors)
        return false;
    fixes->has_folder = true;
    FOR_EACH (const Entry, entry, &listing.entries)
        add_fix(fixes, entry, log);
    return true;
}

#include "report/patch.h"

#include "base/file.h"
#include "base/path.h"

const char *patch_base(Arena *arena, const Input *input) {
    for (const char *folder = input->root;; folder = path_folder(arena, folder)) {
        if (file_exists(path_join(arena, folder, ".git")))
            return folder;
        if (strcmp(folder, "/") == 0)
            break;
    }
    const char *current = file_real_path(arena, ".");
    return current && path_within(input->root, current) ? current : NULL;
}

void patch_file(Buffer *patch, const char *prefix, const Entry *entry, const char *output, Str bytes,
                const Edits *edits) {
    const char *old_path = path_join(patch->arena, prefix, entry->relative);
    const char *new_path = path_join(patch->arena, prefix, output);
    if (!entry->link_text) {
        unified_edit(patch, old_path, new_path, bytes, edits);
    } else if (edits->count || strcmp(old_path, new_path) != 0) {
        unified_delete(patch, old_path, GIT_MODE_LINK, str(entry->link_text));
        unified_create(patch, new_path, git_mode_of(entry->mode), edits_apply(patch->arena, bytes, edits));
    }
}

void patch_link(Buffer *patch, const char *prefix, const Entry *entry, const char *output) {
    if (strcmp(entry->relative, output) == 0 && strcmp(entry->link_text, entry->link_output) == 0)
        return;
    unified_delete(patch, path_join(patch->arena, prefix, entry->relative), GIT_MODE_LINK,
                   str(entry->link_text));
    unified_create(patch, path_join(patch->arena, prefix, output), GIT_MODE_LINK, str(entry->link_output));
}

void patch_compat(Buffer *patch, const char *prefix, const Input *input, const char *output,
                  const Compat *compat) {
    const char *path = path_join(patch->arena, prefix, output);
    Str old;
    if (file_read(patch->arena, path_join(patch->arena, input->root, output), UINT32_MAX, &old) != 0) {
        unified_create(patch, path, GIT_MODE_FILE, compat->text);
        return;
    }
    Edits edits = edits_replacing(patch->arena, old, compat->text);
    unified_edit(patch, path, path, old, &edits);
}

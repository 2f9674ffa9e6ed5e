/* A caller that goes file by file names the outputs itself, so nothing is renamed that another file relies
 * on. */
#include "facts/file_names.h"
#include "rules/translation.h"

/* Returns the project's names that may be renamed: those that no other file sees. */
static Map warn_of_shared_names(Translation *translation) {
    Arena *arena = translation->arena;
    const File *file = translation->view->file;
    bool is_included = !file->is_cu && !file->is_hip && !name_is_host_source(str(file->location));
    const Advice *shared = tables_advice(translation->tables, str("header-collision"));
    Map renamed = {0};
    FOR_EACH (Diagnostic, diagnostic, &translation->result.diagnostics) {
        bool is_collision = strcmp(diagnostic->code, shared->code) == 0;
        if (is_collision && is_included) {
            diagnostic->level = shared->level;
            diagnostic->message = str_replace(arena, shared->message, str("{}"), str(diagnostic->cause)).data;
            diagnostic->advice = str_copy(arena, shared->text).data;
        } else if (is_collision) {
            map_add(arena, &renamed, str(diagnostic->cause));
        }
    }
    return renamed;
}

static bool concerns_other_files(Translation *translation, const Edit *edit, const Map *renamed) {
    Str old = str_slice(translation->source->text, edit->start, edit->end);
    if (edit->rule == RULE_COLLISION)
        return !map_get(renamed, old);
    return edit->rule == RULE_INCLUDE && str_equal(edit->text, name_translated(translation->arena, old));
}

void rule_lone_file(Translation *translation) {
    Map renamed = warn_of_shared_names(translation);
    Edits *edits = &translation->result.edits;
    size_t kept = 0;
    FOR_EACH (const Edit, edit, edits)
        if (!concerns_other_files(translation, edit, &renamed))
            edits->items[kept++] = *edit;
    edits->count = kept;
}

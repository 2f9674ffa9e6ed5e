/* Merges each fix into the edits of its result. */
#include "diff/alignment.h"
#include "diff/compose.h"
#include "fixes/fixes.h"
#include "fixes/warnings.h"
#include "rules/translated.h"

typedef struct {
    const Fixer *fixer;
    const FixFile *file;
    Result *result;
    Log log;
} Fixing;

/* The line of the input that an offset in its translation comes from. */
static size_t input_line(const Fixing *fixing, const Lines *source, size_t offset) {
    return lines_find(source, edits_origin(&fixing->result->edits, offset)) + 1;
}

static const char *describe(const Fixing *fixing, const Conflict *conflict, const Lines *source) {
    Arena *arena = fixing->fixer->scratch;
    const char *path = fixing->result->header ? fixing->result->output : fixing->result->entry->path;
    if (conflict->kind == CONFLICT_ELSEWHERE)
        return str_format(arena, "its function '%.*s' is no longer in %s", STR_ARG(conflict->block->function),
                          path)
            .data;
    if (conflict->places[0] == NOT_FOUND)
        return str_format(arena, "its lines are not in the translation of %s", path).data;
    const char *place =
        str_format(arena, "%s:%zu", path, input_line(fixing, source, conflict->places[0])).data;
    if (conflict->kind == CONFLICT_GONE)
        return str_format(arena, "the code has changed at %s", place).data;
    if (conflict->kind == CONFLICT_OVERLAP)
        return str_format(arena, "two of its changes meet at %s", place).data;
    return str_format(arena, "it is ambiguous between %s and line %zu", place,
                      input_line(fixing, source, conflict->places[1]))
        .data;
}

static void point_at(const Fixing *fixing, const Lines *patch, const Block *block, const char *advice) {
    Diagnostic *diagnostic = &LAST(fixing->log.list);
    diagnostic->advice = advice;
    diagnostic->offset = (uint32_t)block->offset;
    diagnostic_locate(fixing->log.arena, diagnostic, patch);
}

static void report(const Fixing *fixing, const Placement *placement) {
    Lines source = lines_index(fixing->fixer->scratch, fixing->result->text);
    Lines patch = lines_index(fixing->fixer->scratch, fixing->file->text);
    FOR_EACH (const Conflict, conflict, &placement->conflicts) {
        log_add(fixing->log, LEVEL_ERROR, "fix-conflict", fixing->file->path,
                "this fix no longer applies: %s", describe(fixing, conflict, &source));
        point_at(
            fixing, &patch, conflict->block,
            "The old output stays. Correct this hunk; or delete it, run with --fixes, make the edit again, and run with --save-fixes.");
    }
    for (size_t i = 0; placement->conflicts.count == 0 && i < placement->moves.count; i++) {
        const Move *move = &placement->moves.items[i];
        log_add(fixing->log, LEVEL_WARNING, "fix-moved", fixing->file->path,
                "this fix was made in '%.*s', which is gone, and is applied %s%.*s%s",
                STR_ARG(move->block->function), move->function.length ? "in '" : "outside any function",
                STR_ARG(move->function), move->function.length ? "'" : "");
        point_at(fixing, &patch, move->block,
                 "If that is right, run with --save-fixes. If not, delete this hunk.");
    }
}

/* A file that would have been copied has not been read yet. */
static bool read_text(const Fixing *fixing) {
    Result *result = fixing->result;
    int error = result->text.data ? 0 : entry_read(fixing->log.arena, result->entry, &result->bytes);
    if (error)
        log_read_error(fixing->log, result->entry, error);
    result->text = result->text.data ? result->text : result->bytes;
    return !error;
}

static bool apply(const Fixing *fixing) {
    Arena *scratch = fixing->fixer->scratch;
    Result *result = fixing->result;
    const FixLexer *lexer = lexer_for(fixing->fixer, result);
    if (!read_text(fixing) || fixing->file->is_broken)
        return false;
    Str plain = edits_apply(scratch, result->text, &result->edits);
    Placement placement = fix_place(scratch, lexer, &fixing->file->fix, plain);
    if (placement.conflicts.count) {
        Fix now = fix_as_of_now(scratch, fixing->fixer->lexer.tables, &fixing->file->fix, result->text,
                                &result->edits);
        placement = fix_place(scratch, lexer, &now, plain);
    }
    if (placement.conflicts.count == 0) {
        Edits both = edits_compose(scratch, &result->edits, plain, &placement.edits);
        result->has_fix = true;
        result->has_moved_fix = placement.moves.count > 0;
        result->is_changed |= both.count && !result->header;
        result->rule_edits = result->edits;
        result->edits = edits_copy(fixing->log.arena, &both);
        drop_settled_warnings(scratch, lexer, fixing->fixer->lexer.tables, result);
    }
    report(fixing, &placement);
    return result->has_fix;
}

/* A compatibility header is there only while some file needs it, and a run on single files sees only those.
 */
static bool is_orphan(const Results *results, const FixFile *file) {
    const Result *result = results_at(results, file->output);
    const char *compat = path_within(file->output, COMPAT_FOLDER);
    const Compat *header = compat ? tables_compat(results->project->tables, str(compat)) : NULL;
    if (result)
        return !result->file && !result->header && !result->has_failed;
    return results->scope->is_whole && !(header && strcmp(header->name, compat) == 0);
}

/* The old output may be the only copy of the fixed file. */
static void report_orphan(Results *results, const FixFile *file, Log log) {
    log_add(log, LEVEL_ERROR, "fix-conflict", file->path,
            "this fix no longer applies: no source becomes the file %s", file->output)
        ->advice =
        "If the source was moved, move the patch to its new output's path plus .patch. Else delete it.";
    PUSH(log.arena, &results->spared, file->output);
}

Results fixes_apply(const Fixer *fixer, const Results *results) {
    Arena *arena = fixer->log.arena;
    Results fixed = results_copy(arena, results);
    FOR_EACH (FixFile *const, file, &fixer->fixes->files) {
        const size_t *place = map_get(&fixed.by_output, str((*file)->output));
        if (is_orphan(results, *file)) {
            report_orphan(&fixed, *file, fixer->log);
        } else if (place && !fixed.list.items[*place]->has_failed) {
            Result *result = results_revise(arena, &fixed, *place);
            result->has_failed = !apply(&(Fixing){fixer, *file, result, {arena, &result->diagnostics}});
            result->is_changed &= !result->has_failed;
        }
        arena_release(fixer->scratch);
    }
    return fixed;
}

/* Leads the compiler's errors back from the output, through the edits, to the sources. */
#include "base/file.h"
#include "diff/alignment.h"
#include "verify/verification.h"
#include "toolchain/messages.h"

enum { MAX_QUOTED = 200 };

static const char CODE[] = "compile-error";

typedef struct {
    Lines source;
    Edits edits;
    Str output;
    /* The output on the disk is what the edits make. */
    bool is_traceable;
} Texts;

static const Texts *texts_of(Verification *verification, const Result *result) {
    Arena *arena = verification->arena;
    void **slot = map_slot(arena, &verification->texts, str(result->output));
    if (*slot)
        return *slot;
    Texts *texts = *slot = NEW(arena, Texts);
    Str source = result->text;
    if (!source.data && entry_read(arena, result->entry, &source) != 0)
        source = str("");
    texts->edits = result_all_edits(arena, result);
    texts->source = lines_index(arena, source);
    texts->is_traceable = file_read(arena, path_join(arena, verification->output, result->output), SIZE_MAX,
                                    &texts->output) == 0 &&
                          str_equal(texts->output, edits_apply(arena, texts->source.text, &texts->edits));
    return texts;
}

/* The offset of a line and a column, both from 0; or the nearest that the text has. */
static size_t offset_in(Str text, size_t line, size_t column) {
    size_t offset = 0;
    for (size_t i = 0; i < text.length && line > 0; i++) {
        if (ends_line(text, i)) {
            offset = i + 1;
            line--;
        }
    }
    for (; column > 0 && offset < text.length && !is_line_end(text.data[offset]); column--)
        offset++;
    return offset;
}

/* Within new text, it is the start of the line that stands at the same place in the old. */
static size_t trace_into_edit(Str source, const Edit *edit, size_t offset) {
    Str old = str_slice(source, edit->start, edit->end);
    while (old.length && is_line_end(old.data[old.length - 1]))
        old.length--;
    return edit->start + offset_in(old, str_count_byte(str_slice(edit->text, 0, offset), '\n'), 0);
}

/* From an offset in the output to one in the source. */
static size_t trace(Str source, const Edits *edits, size_t offset, const Edit **within) {
    Alignment alignment = {.edits = edits};
    *within = alignment_seek(&alignment, offset);
    return *within ? trace_into_edit(source, *within, offset - alignment_next_start(&alignment))
                   : alignment_origin(&alignment, offset);
}

static Str line_around(Str text, size_t offset) {
    size_t start = offset;
    size_t end = offset;
    while (start > 0 && !is_line_end(text.data[start - 1]) && offset - start < MAX_QUOTED)
        start--;
    while (end < text.length && !is_line_end(text.data[end]) && end - offset < MAX_QUOTED)
        end++;
    return str_trim(str_slice(text, start, end));
}

/* A path as the user would write it. */
static const char *shown_path(const Verification *verification, Str path) {
    const char *normal = path_normalize(verification->arena, path);
    const char *inside = path_within(normal, verification->output);
    return inside ? path_join(verification->arena, verification->options->output, inside) : normal;
}

/* Puts the diagnostic in one of the sources, if the place is in one or in its translation. */
static bool locate(Verification *verification, Place place, Diagnostic *diagnostic) {
    Arena *arena = verification->arena;
    Identity identity =
        place.line ? verify_identify(verification, str_copy(arena, place.path).data) : (Identity){0};
    const Result *result = identity.result;
    bool is_output = identity.is_output;
    if (!identity.file || identity.file->is_verbatim)
        return false;
    if (!result) {
        diagnostic->path = shown_path(verification, place.path);
        diagnostic->line = place.line;
        diagnostic->column = place.column;
        return true;
    }
    const Texts *texts = texts_of(verification, result);
    Str source = texts->source.text;
    if (is_output && !texts->is_traceable)
        return false;
    size_t offset =
        offset_in(is_output ? texts->output : source, place.line - 1, place.column ? place.column - 1 : 0);
    const Edit *within = NULL;
    diagnostic->path = result->entry->path;
    diagnostic->offset = (uint32_t)(is_output ? trace(source, &texts->edits, offset, &within) : offset);
    diagnostic_locate(arena, diagnostic, &texts->source);
    Str seen = is_output ? line_around(texts->output, offset) : str("");
    if (!is_output && result->is_changed)
        diagnostic->advice =
            "The compiler read this source, not its translation: an include path leads here.";
    else if (is_output && !str_equal(seen, line_around(source, diagnostic->offset)))
        diagnostic->advice =
            str_format(arena, "%s %s:%u: %.*s",
                       within && within->rule == RULE_FIX ? "From a hand fix, at" : "Translated, at",
                       shown_path(verification, place.path), place.line, STR_ARG(seen))
                .data;
    return true;
}

static Diagnostic diagnostic_of(Verification *verification, Level level, const Message *message) {
    const char *text = str_copy(verification->arena, message->text).data;
    return (Diagnostic){level,
                        CODE,
                        shown_path(verification, message->place.path),
                        text,
                        "",
                        text,
                        .line = message->place.line,
                        .column = message->place.column};
}

/* A note that tells how the compiler came to the error, unlike one on a candidate or a declaration. */
static bool is_step(const Message *note) {
    return str_starts(note->text, str("in ")) || str_starts(note->text, str("while ")) ||
           str_starts(note->text, str("called by ")) || str_starts(note->text, str("because "));
}

/* An error in a library's header belongs to the line that instantiates it, or else includes it. */
static void locate_cause(Verification *verification, const CompilerError *error, Diagnostic *diagnostic) {
    Str inner = str_format(verification->arena, "The error is at %s:%u:%u, which this line leads to.",
                           diagnostic->path, diagnostic->line, diagnostic->column);
    bool is_found = false;
    FOR_EACH (const Message, note, &error->notes)
        is_found = is_found || (is_step(note) && locate(verification, note->place, diagnostic));
    for (size_t i = error->includers.count; i > 0 && !is_found; i--)
        is_found = locate(verification, error->includers.items[i - 1], diagnostic);
    if (is_found)
        diagnostic->advice = inner.data;
}

static bool says(const CompilerError *error, const char *words) {
    return str_find(error->message.text, str(words)) != NOT_FOUND;
}

static Diagnostic explain_error(Verification *verification, const Compilation *unit,
                                const CompilerError *error) {
    Diagnostic diagnostic = diagnostic_of(verification, LEVEL_ERROR, &error->message);
    if (!error->message.place.line || str_starts(error->message.place.path, str("<"))) {
        /* What the driver says of the flags holds for every unit. */
        bool is_general = str_find(error->program, str("clang")) != NOT_FOUND && !says(error, "command");
        diagnostic.path = is_general ? "" : unit->result->entry->path;
        diagnostic.line = diagnostic.column = 0;
    } else if (!locate(verification, error->message.place, &diagnostic)) {
        locate_cause(verification, error, &diagnostic);
    }
    if (says(error, "undefined hidden symbol") || says(error, "undefined protected symbol"))
        diagnostic.advice = "If another file defines it, add -fgpu-rdc after --, and to the build.";
    else if (says(error, "file not found") && !*diagnostic.advice)
        diagnostic.advice =
            "Add its folder to the sources if it holds CUDA code, or else give it with -I. For a header of ROCm's, see --doctor.";
    return diagnostic;
}

static void add_error(Verification *verification, const Compilation *unit, const CompilerError *error,
                      Diagnostics *list) {
    Arena *arena = verification->arena;
    Diagnostic diagnostic = explain_error(verification, unit, error);
    Str key = str_format(arena, "%u:%u:%s:%s", diagnostic.line, diagnostic.column, diagnostic.path,
                         diagnostic.message);
    if (!map_add(arena, &verification->told, key))
        return;
    PUSH(arena, list, diagnostic);
    if (!verification->options->verbose)
        return;
    FOR_EACH (const Message, note, &error->notes) {
        Diagnostic added = diagnostic_of(verification, LEVEL_NOTE, note);
        locate(verification, note->place, &added);
        PUSH(arena, list, added);
    }
}

/* The driver's closing words on errors that have been told. */
static bool is_echo(const CompilerError *error) {
    return !error->message.place.line &&
           (says(error, "command failed with exit code") || says(error, "too many errors"));
}

static void add_breakdown(Verification *verification, const Compilation *unit, const Ending *ending,
                          Diagnostics *list) {
    Arena *arena = verification->arena;
    Str output = str_trim(ending->output);
    Diagnostic *error = log_add((Log){arena, list}, LEVEL_ERROR, "toolchain", unit->result->entry->path,
                                "%s %s", verification->compiler.path, ending_describe(arena, ending));
    if (ending->by == ENDED_BY_TIME)
        error->advice = "If the file needs longer, set CHIPIFY_COMPILE_TIMEOUT to a number of seconds.";
    else if (output.length)
        error->advice =
            str_format(arena, "Its last words: %.*s", STR_ARG(line_around(output, output.length))).data;
}

/* The likeliest cause of errors that seem to have none. */
static void add_untranslated_headers(Verification *verification, const Compilation *unit, Diagnostics *list) {
    Files files = verify_reached_files(verification, unit->result->file);
    FOR_EACH (File *, file, &files)
        if (!(*file)->output && (*file)->interest == INTEREST_ALWAYS &&
            map_add(verification->arena, &verification->told, str((*file)->location)))
            log_add((Log){verification->arena, list}, LEVEL_WARNING, CODE, (*file)->location,
                    "this header has CUDA's names in it, but was compiled untranslated")
                ->advice = "Add it, or its folder, to the sources.";
}

Diagnostics verify_explain(Verification *verification, const Compilation *unit, const Ending *ending) {
    Diagnostics list = {0};
    CompilerErrors errors = messages_parse(verification->arena, ending->output);
    FOR_EACH (const CompilerError, error, &errors)
        if (error == errors.items || !is_echo(error))
            add_error(verification, unit, error, &list);
    if (errors.count == 0 || ending->by != ENDED_BY_EXIT)
        add_breakdown(verification, unit, ending, &list);
    else
        add_untranslated_headers(verification, unit, &list);
    return list;
}

/* One directive at the top names the input. More follow wherever the compiler's count would go astray: after
 * an edit that adds or removes lines, and after an #if branch with a directive in it, which may have been
 * skipped. Their places come from the output's tokens, so none lands in a comment, a string or a continued
 * line. */
#include "rules/line_directives.h"

#include "base/buffer.h"
#include "base/encoding.h"
#include "diff/alignment.h"
#include "syntax/lexer.h"

/* A place that only moves forward, and its line as a compiler counts: a lone CR ends one too. */
typedef struct {
    Str text;
    size_t offset;
    size_t line;
} Counter;

typedef struct {
    Arena *arena;
    const Source *source;
    Counter input;
    Counter output;
    Alignment alignment;
    Edits directives;
    /* The compiler's line less the output's, unless that depends on which branch it took. */
    ptrdiff_t shift;
    bool is_unsure;
    /* How many #if groups are open, and how many of them, from the outermost, hold a directive of ours. */
    size_t depth;
    size_t marked_depth;
} Tracker;

static void insert(Tracker *tracker, size_t offset, Str directive) {
    edits_add(tracker->arena, &tracker->directives,
              (Edit){(uint32_t)offset, (uint32_t)offset, directive, RULE_LINE_DIRECTIVE, .side = SIDE_LINE});
}

static size_t line_at(Counter *counter, size_t offset) {
    for (Str text = counter->text; counter->offset < offset; counter->offset++)
        counter->line += ends_line(text, counter->offset);
    return counter->line;
}

static bool has_line_end(Str text) {
    return str_find_byte(text, '\n') != NOT_FOUND || str_find_byte(text, '\r') != NOT_FOUND;
}

static size_t line_start(Str text, size_t offset) {
    while (offset > 0 && !is_line_end(text.data[offset - 1]))
        offset--;
    return offset;
}

/* The input's line for the output's line that starts with this token; 0 if an edit wrote all of it. */
static size_t input_line(Tracker *tracker, size_t start, size_t offset) {
    Alignment *alignment = &tracker->alignment;
    const Edit *edit = alignment_seek(alignment, offset);
    if (!edit)
        return line_at(&tracker->input, alignment_origin(alignment, offset));
    if (has_line_end(str_from(edit->text, offset - alignment_next_start(alignment))))
        return 0;
    return line_at(&tracker->input, alignment_next_start(alignment) >= start ? edit->start : edit->end);
}

/* Might the line start inside a comment that ends before its first token? */
static bool may_start_in_comment(const Source *source, At at, size_t start) {
    return str_find(str_slice(source->text, start, token(source, at)->offset), str("*/")) != NOT_FOUND &&
           str_find(str_slice(source->text, token_end(source, at - 1), start), str("/*")) != NOT_FOUND;
}

static void correct_line(Tracker *tracker, At at) {
    const Source *source = tracker->source;
    size_t start = line_start(source->text, token(source, at)->offset);
    size_t line = input_line(tracker, start, token(source, at)->offset);
    ptrdiff_t shift = (ptrdiff_t)line - (ptrdiff_t)line_at(&tracker->output, start);
    if (!line || (shift == tracker->shift && !tracker->is_unsure) || may_start_in_comment(source, at, start))
        return;
    Str directive =
        str_format(tracker->arena, "#line %zu%s", line, line_ending_near(source->text, start).data);
    insert(tracker, start ? start : encoding_mark_length(source->text), directive);
    tracker->shift = shift;
    tracker->is_unsure = false;
    tracker->marked_depth = tracker->depth;
}

static void leave_branch(Tracker *tracker, bool ends_group) {
    tracker->is_unsure |= tracker->depth > 0 && tracker->depth == tracker->marked_depth;
    tracker->depth -= ends_group && tracker->depth > 0;
    if (tracker->marked_depth > tracker->depth)
        tracker->marked_depth = tracker->depth;
}

static bool is_line_directive(const Source *source, At hash) {
    At name = token(source, hash)->directive ? token_next(source, hash) : 0;
    return token_in(source, name, "line") || token(source, name)->kind == TOKEN_NUMBER;
}

/* None goes between parentheses: they may hold a macro's arguments, where a directive is undefined. */
static void correct_lines(Tracker *tracker) {
    const Source *source = tracker->source;
    At closing = 0;
    for (At at = 1; at < source->tokens.count; at++) {
        const Token *current = token(source, at);
        DirectiveKind kind = token_directive(source, at)->kind;
        if (current->starts_line && is_line_directive(source, at))
            return;
        if (current->starts_line && (kind == DIRECTIVE_ELSE || kind == DIRECTIVE_ENDIF))
            leave_branch(tracker, kind == DIRECTIVE_ENDIF);
        else if (current->starts_line && at > closing)
            correct_line(tracker, at);
        tracker->depth += current->starts_line && kind == DIRECTIVE_IF;
        if (!current->directive && is_punctuator(source, at, '(') && current->partner > closing)
            closing = current->partner;
    }
}

static void add_string_literal(Buffer *buffer, Str text) {
    buffer_add_byte(buffer, '"');
    for (size_t i = 0; i < text.length;) {
        unsigned char byte = (unsigned char)text.data[i];
        size_t length = encoding_utf8_length(str_from(text, i));
        if (length)
            buffer_add(buffer, str_slice(text, i, i + length));
        else if (byte < ' ' || byte > '~')
            buffer_format(buffer, "\\%03o", byte);
        else
            buffer_format(buffer, "%s%c", strchr("\\\"?", byte) ? "\\" : "", byte);
        i += length ? length : 1;
    }
    buffer_add_byte(buffer, '"');
}

static Str naming_directive(Arena *arena, Str output, const char *path) {
    Buffer directive = {.arena = arena};
    buffer_put(&directive, "#line 1 ");
    add_string_literal(&directive, str(path));
    buffer_add(&directive, line_ending_near(output, 0));
    return buffer_text(&directive);
}

static bool moves_lines(Str text, const Edits *edits) {
    FOR_EACH (const Edit, edit, edits)
        if (has_line_end(edit->text) || has_line_end(str_slice(text, edit->start, edit->end)))
            return true;
    return false;
}

Edits line_directives_for(Arena *arena, Clang *clang, const Tables *tables, Str text, const char *path,
                          const Edits *edits) {
    Str content = str_from(text, encoding_mark_length(text));
    if (content.length == 0 || str_starts(content, str("#line ")))
        return (Edits){0};
    Str output = edits_apply(arena, text, edits);
    const Source *source = moves_lines(text, edits) ? lex_text(clang, tables, arena, arena, output) : NULL;
    Tracker tracker = {arena, source, {text, 0, 1}, {output, 0, 1}, .alignment = {.edits = edits}};
    insert(&tracker, encoding_mark_length(output), naming_directive(arena, output, path));
    if (source)
        correct_lines(&tracker);
    return tracker.directives;
}

#include "report/terminal.h"

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/map.h"
#include "report/wording.h"

#include <unistd.h>

static const char BOLD[] = "1";
static const char CARET_COLOR[] = "1;32";
static const char *const LEVEL_COLORS[] = {"1;36", "1;35", "1;31"};

Terminal terminal_open(FILE *stream, ColorChoice color, bool shows_notes) {
    const char *kind = getenv("TERM");
    const char *no_color = getenv("NO_COLOR");
    Terminal terminal = {.stream = stream, .shows_notes = shows_notes};
    terminal.is_interactive = stream && isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
    terminal.has_color =
        color == COLOR_ALWAYS || (color == COLOR_AUTO && terminal.is_interactive && !(no_color && *no_color));
    return terminal;
}

Str printable(Arena *arena, Str text) {
    Buffer shown = {.arena = arena};
    buffer_reserve(&shown, text.length);
    while (text.length) {
        unsigned char byte = (unsigned char)text.data[0];
        size_t length = byte < 0x80 ? 1 : encoding_utf8_length(text);
        bool is_control = (byte < 0x20 && byte != '\t') || byte == 0x7f ||
                          (byte == 0xc2 && length && (unsigned char)text.data[1] < 0xa0);
        buffer_add(&shown, length && !is_control ? str_slice(text, 0, length) : str("?"));
        text = str_from(text, length ? length : 1);
    }
    return buffer_text(&shown);
}

static void add_styled(const Terminal *terminal, Buffer *out, const char *style, Str text) {
    if (terminal->has_color)
        buffer_format(out, "\033[%sm", style);
    buffer_add(out, printable(out->arena, text));
    if (terminal->has_color)
        buffer_put(out, "\033[0m");
}

static void add_excerpt(const Terminal *terminal, Buffer *out, const Diagnostic *diagnostic) {
    Arena *arena = out->arena;
    buffer_format(out, "%5u | %s\n      | ", diagnostic->line, printable(arena, diagnostic->excerpt).data);
    Str before = printable(arena, str_slice(diagnostic->excerpt, 0, diagnostic->excerpt_offset));
    for (size_t i = 0; i < before.length; i++)
        if ((before.data[i] & 0xc0) != 0x80)
            buffer_add_byte(out, before.data[i] == '\t' ? '\t' : ' ');
    Buffer caret = {.arena = arena};
    buffer_put(&caret, "^");
    while (caret.length < diagnostic->length &&
           diagnostic->excerpt_offset + caret.length < diagnostic->excerpt.length)
        buffer_put(&caret, "~");
    add_styled(terminal, out, CARET_COLOR, buffer_text(&caret));
    buffer_put(out, "\n");
}

static void add_diagnostic(const Terminal *terminal, Buffer *out, const Diagnostic *diagnostic,
                           size_t count) {
    Arena *arena = out->arena;
    Buffer place = {.arena = arena};
    buffer_format(&place, "%s:", *diagnostic->path ? diagnostic->path : "chipify");
    if (diagnostic->line)
        buffer_format(&place, "%u:", diagnostic->line);
    if (diagnostic->column)
        buffer_format(&place, "%u:", diagnostic->column);
    add_styled(terminal, out, BOLD, buffer_text(&place));
    buffer_put(out, " ");
    add_styled(terminal, out, LEVEL_COLORS[diagnostic->level],
               str_format(arena, "%s:", LEVEL_WORDS[diagnostic->level]));
    buffer_format(out, " %s", printable(arena, str(diagnostic->message)).data);
    if (count > 1)
        buffer_format(out, " (%zu times in this file)", count);
    buffer_format(out, " [%s]\n", diagnostic->code);
    if (diagnostic->excerpt.length)
        add_excerpt(terminal, out, diagnostic);
    if (*diagnostic->advice)
        buffer_format(out, "      = %s\n", printable(arena, str(diagnostic->advice)).data);
}

typedef struct {
    const Diagnostic *first;
    size_t count;
} Cause;

void terminal_diagnostics(const Terminal *terminal, Arena *scratch, const Diagnostics *diagnostics) {
    if (!terminal->stream)
        return;
    Map by_key = {0};
    VECTOR(Cause *) causes = {0};
    FOR_EACH (const Diagnostic, diagnostic, diagnostics) {
        if (diagnostic->level == LEVEL_NOTE && !terminal->shows_notes && !diagnostic->is_shown)
            continue;
        uint32_t row = diagnostic->level == LEVEL_ERROR ? diagnostic->line : 0;
        Str key = str_format(scratch, "%d %u %s %s %s", (int)diagnostic->level, row, diagnostic->code,
                             diagnostic->cause, diagnostic->path);
        Cause *cause = MAP_OBTAIN(scratch, &by_key, key, Cause);
        if (cause->count++ == 0) {
            cause->first = diagnostic;
            PUSH(scratch, &causes, cause);
        }
    }
    Buffer out = {.arena = scratch};
    FOR_EACH (Cause *, cause, &causes)
        add_diagnostic(terminal, &out, (*cause)->first, (*cause)->count);
    (void)fputs(buffer_text(&out).data, terminal->stream);
}

static void add_output_line(Buffer *out, const Summary *summary, bool has_errors) {
    Arena *arena = out->arena;
    buffer_format(out, "%s: ", printable(arena, str(summary->output)).data);
    if (summary->written + summary->removed == 0)
        buffer_put(out, has_errors ? "nothing written.\n" : "up to date.\n");
    else if (summary->only_checked)
        buffer_format(out, "%s out of date.\n", count_of(arena, summary->written + summary->removed, "file"));
    else
        buffer_format(out, "%s written, %zu removed.\n", count_of(arena, summary->written, "file"),
                      summary->removed);
}

static void add_fixes_line(Buffer *out, const Summary *summary) {
    buffer_put(out, "Hand fixes: ");
    if (summary->fixes_saved)
        buffer_format(out, "%zu saved, ", summary->fixes_saved);
    if (summary->fixes_removed)
        buffer_format(out, "%zu removed, ", summary->fixes_removed);
    buffer_format(out, "%zu applied.\n", summary->totals.fixes_applied);
}

static void add_left_out_line(Buffer *out, const Strings *paths) {
    enum { MOST_NAMED = 5 };
    buffer_put(out, "Left out, as made by a build or an installer: ");
    for (size_t i = 0; i < paths->count && i < MOST_NAMED; i++)
        buffer_format(out, "%s%s", i ? ", " : "", printable(out->arena, str(paths->items[i])).data);
    if (paths->count > MOST_NAMED)
        buffer_format(out, " and %zu more, which -v lists", paths->count - MOST_NAMED);
    buffer_put(out, ".\n");
}

static void add_places_to_tune(const Terminal *terminal, Buffer *out, const Diagnostics *diagnostics) {
    enum { MOST_NAMED = 10 };
    Arena *arena = out->arena;
    Buffer lines = {.arena = arena};
    size_t count = 0;
    FOR_EACH (const Diagnostic, note, diagnostics)
        if (names_kernel_to_tune(note) && (++count <= MOST_NAMED || terminal->shows_notes))
            buffer_format(&lines, "  %s:%u: %s\n", printable(arena, str(note->path)).data, note->line,
                          printable(arena, str(note->cause)).data);
    if (count == 0)
        return;
    buffer_format(out, "Places to tune: %s (" ROCWMMA_ADDRESS ").\n", tuning_summary(arena, count));
    buffer_add(out, buffer_text(&lines));
    if (count > MOST_NAMED && !terminal->shows_notes)
        buffer_format(out, "  and %zu more, which -v lists\n", count - MOST_NAMED);
}

static size_t files_with_warnings(const Diagnostics *diagnostics) {
    const char *last = NULL;
    size_t count = 0;
    FOR_EACH (const Diagnostic, diagnostic, diagnostics) {
        if (diagnostic->level != LEVEL_WARNING)
            continue;
        count += !last || strcmp(last, diagnostic->path) != 0;
        last = diagnostic->path;
    }
    return count;
}

void terminal_summary(const Terminal *terminal, Arena *scratch, const Summary *summary) {
    if (!terminal->stream)
        return;
    const Totals *totals = &summary->totals;
    size_t warnings = diagnostics_count(summary->diagnostics, LEVEL_WARNING);
    size_t errors = diagnostics_count(summary->diagnostics, LEVEL_ERROR);
    Buffer out = {.arena = scratch};
    if (!summary->only_checked)
        add_places_to_tune(terminal, &out, summary->diagnostics);
    buffer_format(&out, "%s translated with %s, %zu unchanged", count_of(scratch, totals->translated, "file"),
                  count_of(scratch, totals->edits, "edit"), totals->copied);
    if (totals->compat_headers)
        buffer_format(&out, ", %s added", count_of(scratch, totals->compat_headers, "compatibility header"));
    buffer_put(&out, ".\n");
    if (summary->left_out.count && summary->output)
        add_left_out_line(&out, &summary->left_out);
    if (totals->fixes_applied + summary->fixes_saved + summary->fixes_removed)
        add_fixes_line(&out, summary);
    if (summary->adopted)
        buffer_format(&out, "%s taken over as found, with a copy in the output's .chipify/local/.\n",
                      count_of(scratch, summary->adopted, "file"));
    if (summary->output)
        add_output_line(&out, summary, errors > 0);
    if (warnings && !summary->only_checked)
        buffer_format(&out, "%s in %s; 'chipify --explain CODE' tells more.\n",
                      count_of(scratch, warnings, "warning"),
                      count_of(scratch, files_with_warnings(summary->diagnostics), "file"));
    if (totals->in_baseline)
        buffer_format(&out, "%s in the baseline.\n", count_of(scratch, totals->in_baseline, "known warning"));
    if (errors)
        buffer_format(&out, "%s; the other files are done.\n", count_of(scratch, errors, "error"));
    (void)fputs(buffer_text(&out).data, terminal->stream);
}

/* Lines that stand twice: translated under a test for AMD, and as they were under its #else. */
#include "base/buffer.h"
#include "base/encoding.h"
#include "portable/sites.h"
#include "syntax/expressions.h"

/* To repeat this many lines is no longer than to start another guard. */
enum { MAX_GAP_LINES = 2 };
/* Of a longer statement, only the lines that change are repeated. */
enum { MAX_STATEMENT_LINES = 4 };

static bool has_directive(const Source *source, Span span) {
    size_t next;
    BISECT(next, source->directives.count, source->directives.items[next].hash >= span.first);
    return next < source->directives.count && source->directives.items[next].hash <= span.last;
}

static Span widened(const Source *source, Span span, Span wider) {
    wider = (Span){wider.first < span.first ? wider.first : span.first,
                   wider.last > span.last ? wider.last : span.last};
    return wider.first && wider.last - wider.first < WALK_LIMIT && !has_directive(source, wider) ? wider
                                                                                                 : span;
}

/* A directive among a macro's arguments is not portable, and one in any brackets is hard to read. */
static Span outside_brackets(const Source *source, Span span, At inner) {
    for (At open = token(source, inner)->parent;
         is_punctuator(source, open, '(') || is_punctuator(source, open, '[');
         open = token(source, open)->parent)
        span = widened(source, span, (Span){open, token(source, open)->partner});
    return span;
}

static Span whole_lines(const Source *source, Span span) {
    while (span.first > 1 && !token(source, span.first)->starts_line)
        span.first--;
    while (span.last + 1 < source->tokens.count && !token(source, span.last + 1)->starts_line)
        span.last++;
    return span;
}

static Span lines_of(const Source *source, const Site *site) {
    const Directive *directive = token_directive(source, site->span.first);
    if (token(source, site->span.first)->directive)
        return (Span){directive->hash, directive->last};
    Span span =
        outside_brackets(source, outside_brackets(source, site->span, site->span.first), site->span.last);
    At end = statement_end(source, span.last);
    At start = statement_start(source, span.first);
    if (is_punctuator(source, end, ';') &&
        !token_in(source, start, "if else for while do switch case default") && start &&
        str_count_byte(span_text(source, (Span){start, end}), '\n') < MAX_STATEMENT_LINES)
        span = widened(source, span, (Span){start, end});
    return whole_lines(source, span);
}

/* A comment that comes from the line before, or goes on into the next, stays outside. */
static Guard guard_of(const Source *source, Span span) {
    Str text = source->text;
    size_t start = token(source, span.first)->offset;
    while (start > 0 && is_blank(text.data[start - 1]))
        start--;
    size_t end = token_end(source, span.last);
    Str rest = str_from(text, end);
    Str line = str_cut_line(&rest);
    size_t comment = str_find(line, str("/*"));
    bool goes_on = (comment != NOT_FOUND && str_find(str_from(line, comment), str("*/")) == NOT_FOUND) ||
                   str_ends(str_trim(line), str("\\"));
    return (Guard){span, start, goes_on ? end : end + line.length};
}

static int compare_spans(const void *left, const void *right) {
    return COMPARE(((const Span *)left)->first, ((const Span *)right)->first);
}

static bool joins(const Source *source, const Guard *guard, Span next) {
    if (next.first <= guard->span.last)
        return true;
    Str gap = str_slice(source->text, token_end(source, guard->span.last), token(source, next.first)->offset);
    return str_count_byte(gap, '\n') <= MAX_GAP_LINES + 1 &&
           (next.first == guard->span.last + 1 ||
            !has_directive(source, (Span){guard->span.last + 1, next.first - 1}));
}

Guards guards_around(Arena *arena, const Source *source, const Sites *sites) {
    Spans spans = {0};
    FOR_EACH (const Site, site, sites)
        if (site->kind == SITE_GUARDED && (!spans.count || site->span.last > LAST(&spans).last))
            PUSH(arena, &spans, lines_of(source, site));
    SORT(&spans, compare_spans);
    Guards guards = {0};
    FOR_EACH (const Span, span, &spans) {
        if (!guards.count || !joins(source, &LAST(&guards), *span))
            PUSH(arena, &guards, guard_of(source, *span));
        else if (span->last > LAST(&guards).span.last)
            LAST(&guards) = guard_of(source, (Span){LAST(&guards).span.first, span->last});
    }
    return guards;
}

static const char *missing_end(Str text, const char *ending) {
    return !text.length || is_line_end(text.data[text.length - 1]) ? "" : ending;
}

void guard_write(Arena *arena, const Source *source, const Guard *guard, Str for_amd, Rule rule,
                 Edits *edits) {
    const char *ending = line_ending_near(source->text, guard->start).data;
    Str before = str_slice(source->text, encoding_mark_length(source->text), guard->start);
    Str original = str_slice(source->text, guard->start, guard->end);
    bool is_added = str_starts(for_amd, original) && !*missing_end(original, ending);
    uint32_t start = (uint32_t)(is_added ? guard->end : guard->start);
    for_amd = is_added ? str_from(for_amd, original.length) : for_amd;
    Str opening = str_trim(for_amd).length ? str_format(arena, "#ifdef " AMD_MACRO "%s%.*s%s%s%s", ending,
                                                        STR_ARG(for_amd), missing_end(for_amd, ending),
                                                        is_added ? "" : "#else", is_added ? "" : ending)
                                           : str_format(arena, "#ifndef " AMD_MACRO "%s", ending);
    edits_add(arena, edits,
              (Edit){start, start,
                     str_format(arena, "%s%s", is_added ? "" : missing_end(before, ending), opening.data),
                     rule, .side = is_added ? SIDE_LINE : SIDE_OPENING});
    edits_add(arena, edits,
              (Edit){(uint32_t)guard->end, (uint32_t)guard->end,
                     str_format(arena, "%s#endif%s", missing_end(original, ending), ending), rule,
                     .side = SIDE_LINE});
}

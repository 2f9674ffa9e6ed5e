/* launch: kernel <<< configuration >>> (arguments)
 * HIP compiles launches as they are, but unlike nvcc not with spaces between the chevrons, with a template's
 * '>' joined to them, or with a part of the configuration in bare braces. */
#include "rules/launch_macro.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

typedef struct {
    Span span;
    size_t count;
} Chevrons;

static Chevrons chevrons_at(const Source *source, At first, char chevron) {
    Chevrons run = {{first, first}, 0};
    for (At at = first;
         is_punctuator(source, at, (uint16_t)chevron) || is_punctuator(source, at, PAIR(chevron, chevron));
         at = token_next(source, at)) {
        run.span.last = at;
        run.count += token_text(source, at).length;
    }
    return run;
}

/* Whatever stood between the chevrons, other than spaces, moves behind them. */
static void close_up(Translation *translation, Chevrons run, char chevron) {
    const Source *source = translation->source;
    Str written = span_text(source, run.span);
    size_t blanks = str_count_byte(written, ' ') + str_count_byte(written, '\t');
    Str joined = str(chevron == '<' ? "<<<" : ">>>");
    if (str_ends(written, joined) && !str_ends(written, str(">>>>")))
        return;
    if (run.count > 3)
        joined = str_format(translation->arena, "%.*s>>>", (int)(run.count - 3) * 2, "> > > > > > > > ");
    if (written.length == run.count + blanks) {
        replace_span(translation, run.span, joined, RULE_LAUNCH);
        return;
    }
    for (At at = run.span.first; at && at <= run.span.last; at = token_next(source, at))
        replace_token(translation, at, at == run.span.first ? joined : str(""), RULE_LAUNCH);
}

static Chevrons find_closing(const Source *source, At opening) {
    At parent = token(source, opening)->parent;
    for (At at = token_next(source, opening); at && token(source, at)->parent == parent;
         at = token_after(source, at)) {
        if (is_punctuator(source, at, ';') || chevrons_at(source, at, '<').count >= 3)
            break;
        Chevrons run = chevrons_at(source, at, '>');
        At next = token_next(source, run.span.last);
        if (run.count >= 3 && run.count <= 11 &&
            (is_punctuator(source, next, '(') || token(source, next)->kind != TOKEN_PUNCTUATOR ||
             token(source, at)->directive))
            return run;
        at = run.span.last;
    }
    return (Chevrons){{0, 0}, 0};
}

static void name_braced_types(Translation *translation, const Spans *configuration) {
    static const char *const TYPES[] = {"dim3", "dim3", "size_t", "hipStream_t"};
    for (size_t i = 0; i < configuration->count && i < COUNT_OF(TYPES); i++) {
        At first = configuration->items[i].first;
        if (!is_punctuator(translation->source, first, '{'))
            continue;
        wrap_span(translation, configuration->items[i], str(TYPES[i]), str(""), RULE_LAUNCH);
        mark_span(translation, (Span){first, first}, MARK_QUIET);
    }
}

static void translate_launch(Translation *translation, Chevrons opening, const Map *lists) {
    const Source *source = translation->source;
    Chevrons closing = opening.count == 3 ? find_closing(source, opening.span.last) : (Chevrons){{0, 0}, 0};
    Spans configuration = split_list(translation->arena, source, opening.span.last, closing.span.first);
    if (configuration.count == 0) {
        advise_by_key(translation, opening.span.first, "malformed-launch", str("<<<"));
        return;
    }
    if (view_space(translation->view, opening.span.first) == RUNS_ON_DEVICE) {
        advise_by_key(translation, opening.span.first, "device-launch", str("<<<"));
        /* Its stream goes with it. */
        mark_span(translation, LAST(&configuration), MARK_QUIET);
    }
    if (!token(source, opening.span.first)->directive)
        need_runtime(translation, opening.span.first);
    const Word *rows = tables_word(translation->tables, str("<<<"));
    if (rows)
        calls_apply(translation, rows, opening.span.first, &configuration, closing.span.first);
    Launch launch = {opening.span, configuration, closing.span};
    bool by_macro = translation->options->launches_by_macro;
    if (!by_macro || closing.count != 3 || !launch_macro_write(translation, &launch, lists)) {
        if (by_macro)
            advise_by_key(translation, opening.span.first, "launch-kept", str("<<<"));
        close_up(translation, opening, '<');
        close_up(translation, closing, '>');
    }
    name_braced_types(translation, &configuration);
}

void rule_launches(Translation *translation) {
    const Source *source = translation->source;
    Map lists = translation->options->launches_by_macro ? launch_macro_find_lists(translation) : (Map){0};
    for (At at = 1; at < source->tokens.count; at++) {
        Chevrons run = chevrons_at(source, at, '<');
        bool is_launch = run.count >= 3 && translation->marks[at] != MARK_DONE;
        if (is_launch && !token_is(source, token_previous(source, at), "operator"))
            translate_launch(translation, run, &lists);
        /* clang would take the start of operator<<<T> for a launch. */
        else if (is_launch && translation->view->file->in_cu &&
                 token(source, at + 1)->offset == token_end(source, at))
            insert_after(translation, at, str(" "), RULE_DIALECT);
        at = run.span.last;
    }
}

#include "syntax/source.h"

static int compare_spliced(const void *at, const void *spliced) {
    return COMPARE(*(const At *)at, ((const SplicedToken *)spliced)->at);
}

Str spliced_token_text(const Source *source, At at) {
    const SplicedToken *spliced =
        bsearch(&at, source->spliced.items, source->spliced.count, sizeof *spliced, compare_spliced);
    return spliced->text;
}

At token_next(const Source *source, At at) {
    if (at == 0)
        return 0;
    if (token(source, at)->directive) {
        const Directive *directive = token_directive(source, at);
        return at == directive->last || at + 1 == directive->body ? 0 : at + 1;
    }
    at++;
    while (at < source->tokens.count && token(source, at)->directive)
        at = token_directive(source, at)->last + 1;
    return at < source->tokens.count ? at : 0;
}

At token_previous(const Source *source, At at) {
    if (at == 0)
        return 0;
    if (token(source, at)->directive) {
        const Directive *directive = token_directive(source, at);
        return at == directive->hash || at == directive->operand || at == directive->body ? 0 : at - 1;
    }
    at--;
    while (token(source, at)->directive) {
        const Directive *directive = token_directive(source, at);
        const Branch *branches = source->branches.items;
        if (directive->kind == DIRECTIVE_ELSE)
            directive = &source->directives.items[branches[branches[directive->branch].first_arm].opening];
        at = directive->hash - 1;
    }
    return at;
}

At token_after(const Source *source, At at) {
    At partner = token(source, at)->partner;
    return token_next(source, partner > at ? partner : at);
}

At token_before(const Source *source, At at) {
    At partner = token(source, at)->partner;
    return token_previous(source, partner && partner < at ? partner : at);
}

At token_at_offset(const Source *source, size_t offset) {
    size_t at;
    BISECT(at, source->tokens.count, at > 0 && source->tokens.items[at].offset >= offset);
    return at < source->tokens.count && source->tokens.items[at].offset == offset ? (At)at : 0;
}

At token_around(const Source *source, size_t offset) {
    size_t after;
    BISECT(after, source->tokens.count, after > 0 && source->tokens.items[after].offset > offset);
    return (At)after - 1;
}

uint32_t token_branch(const Source *source, At at) {
    size_t next;
    BISECT(next, source->directives.count, source->directives.items[next].hash > at);
    const Directive *last = &source->directives.items[next - 1];
    bool in_condition =
        token(source, at)->directive && (last->kind == DIRECTIVE_IF || last->kind == DIRECTIVE_ELSE);
    return in_condition ? source->branches.items[last->branch].parent : last->branch;
}

Span branch_span(const Source *source, uint32_t branch) {
    const Branch *found = &source->branches.items[branch];
    At first = source->directives.items[found->opening].last + 1;
    At end = found->closing ? source->directives.items[found->closing].hash : (At)source->tokens.count;
    return first < end ? (Span){first, end - 1} : (Span){0, 0};
}

uint32_t branch_around(const Source *source, uint32_t left, uint32_t right) {
    const Branch *branches = source->branches.items;
    while (left != right) {
        if (branches[left].depth > branches[right].depth)
            left = branches[left].parent;
        else
            right = branches[right].parent;
    }
    return left;
}

const Directive *branch_condition(const Source *source, uint32_t branch) {
    return &source->directives.items[source->branches.items[branch].opening];
}

bool branch_is_unconditional(const Source *source, uint32_t branch) {
    return branch == 0 || branch == source->guard;
}

const Indexes *source_definitions(const Source *source, Str macro) {
    return map_get(&source->macros, macro);
}

uint32_t source_definition(const Source *source, Str macro) {
    const Indexes *definitions = source_definitions(source, macro);
    return definitions ? definitions->items[0] : 0;
}

Str span_text(const Source *source, Span span) {
    return span.first
               ? str_slice(source->text, token(source, span.first)->offset, token_end(source, span.last))
               : str("");
}

Str literal_content(const Source *source, At at) {
    Str text = token_text(source, at);
    size_t open = token(source, at)->kind == TOKEN_HEADER ? 0 : str_find_byte(text, '"');
    size_t close = token(source, at)->kind == TOKEN_HEADER ? text.length - 1 : str_find_last_byte(text, '"');
    if (open != NOT_FOUND && open > 0 && text.data[open - 1] == 'R') {
        open = str_find_byte(text, '(');
        close = str_find_last_byte(text, ')');
    }
    return open < close && close != NOT_FOUND ? str_slice(text, open + 1, close) : str("");
}

/* What follows the mark, which may have any letter case and blanks before its colon. A comment that says no
 * more than "chipify on" needs no colon. */
static bool find_remark(Str text, Str *remark) {
    const Str mark = str("chipify");
    for (size_t at = 0; at + mark.length < text.length; at++) {
        if ((text.data[at] | 0x20) != 'c' ||
            !str_equal_ignoring_case(str_slice(text, at, at + mark.length), mark))
            continue;
        Str rest = str_trim(str_from(text, at + mark.length));
        bool has_colon = str_starts(rest, str(":"));
        *remark = str_trim(str_from(rest, has_colon || str_starts(rest, str("-"))));
        bool is_switch =
            str_equal_ignoring_case(*remark, str("on")) || str_equal_ignoring_case(*remark, str("off"));
        if (has_colon || (is_switch && str_trim(str_slice(text, 0, at)).length <= strlen("//")))
            return true;
    }
    return false;
}

void source_add_comment(Arena *arena, Source *source, size_t offset, size_t length) {
    Str text = str_slice(source->text, offset, offset + length);
    text.length -= str_ends(text, str("*/")) ? strlen("*/") : 0;
    Remark remark = {(uint32_t)offset, (uint32_t)length, .text = {0}};
    if (find_remark(text, &remark.text))
        PUSH(arena, &source->remarks, remark);
}

bool defines_pragma(const Source *source, const Directive *directive) {
    return directive->kind == DIRECTIVE_DEFINE && directive->body == directive->operand + 1 &&
           is_punctuator(source, directive->body, '#') && directive->body + 1 < directive->last &&
           token_is(source, directive->body + 1, "pragma");
}

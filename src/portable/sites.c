#include "portable/sites.h"

#include "base/buffer.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

/* An insertion belongs to the token that it hugs. */
static Span span_of(const Source *source, const Edit *edit) {
    At last_token = (At)source->tokens.count - 1;
    At first = token_around(source, edit->start - (edit->side == SIDE_CLOSING && edit->start));
    bool is_past = !first || edit->start >= token_end(source, first) + (edit->start == edit->end);
    first += is_past && first < last_token;
    At last = edit->end > edit->start ? token_around(source, edit->end - 1) : first;
    return (Span){first, last > first ? last : first};
}

static Str without_spaces(Arena *arena, Str text) {
    Buffer dense = {.arena = arena};
    while (text.length)
        buffer_add(&dense, str_cut_word(&text));
    return buffer_text(&dense);
}

static bool is_identifier(Str text) {
    for (size_t i = 0; i < text.length; i++)
        if (!is_word_byte(text.data[i]))
            return false;
    return text.length > 0;
}

static bool is_shared(Arena *arena, const Source *source, const Edit *edit) {
    Str old = str_slice(source->text, edit->start, edit->end);
    Str text = str_trim(edit->text);
    if (str_equal(without_spaces(arena, old), without_spaces(arena, text)) || str_starts(text, str("#")))
        return true;
    return edit->rule == RULE_DIALECT &&
           (str_is(str_trim(old), "register") || str_starts(text, str("_Pragma(")) ||
            (!old.length && str_in(text, "typename template this->")));
}

Str site_using(Arena *arena, const Source *source, const Site *site) {
    Str text = site->edit->text;
    Str name = token_text(source, site->span.last);
    bool is_standard = str_starts(text, str("chipify_std::"));
    if (str_is(text, "std") && str_is(span_text(source, site->span), "cuda::std"))
        return str("namespace cuda { namespace std { using namespace ::std; } }");
    /* Under "using namespace cuda::std", the standard library's name would be found too. */
    if (is_standard && site->span.first < site->span.last &&
        str_equal(str_from(text, strlen("chipify_std::")), name))
        return str_format(arena, "namespace cuda { namespace std { using ::%.*s; } }", STR_ARG(text));
    if (str_starts(text, str("chipify_cuda::")) && str_equal(str_from(text, strlen("chipify_cuda::")), name))
        return str_format(arena, "namespace cuda { using ::%.*s; }", STR_ARG(text));
    return str("");
}

static bool is_plain_name(const Source *source, const Site *site) {
    At at = site->span.first;
    const Edit *edit = site->edit;
    const Word *word = token(source, at)->word;
    bool is_renamed = edit->rule == RULE_NAME || edit->rule == RULE_COMPAT || edit->rule == RULE_LANES;
    return is_word(source, at) && edit->start == token(source, at)->offset &&
           edit->end == token_end(source, at) && is_identifier(edit->text) &&
           (at != token_directive(source, at)->operand || token_in(source, at - 1, "if elif")) &&
           (edit->rule == RULE_PATTERN || edit->rule == RULE_COLLISION ||
            (is_renamed && word && word->rows && !qualifier_of(source, at)));
}

/* One of Thrust's, say, that a file has only by way of another. Those of the C library come with the aliases.
 */
static bool is_library_header(Str line) {
    return str_find_byte(line, '/') != NOT_FOUND && str_find(line, str("<hip")) == NOT_FOUND &&
           str_find(line, str(COMPAT_FOLDER)) == NOT_FOUND;
}

static SiteKind kind_of(View *view, const Site *site) {
    const Source *source = view->source;
    const Edit *edit = site->edit;
    At at = site->span.first;
    DirectiveKind directive = token_directive(source, at)->kind;
    bool is_include = edit->rule == RULE_ADDED_INCLUDE || edit->rule == RULE_INCLUDE;
    if (!view_is_live(view, at) ||
        (edit->rule == RULE_DIALECT && str_starts(edit->text, str(IGNORED_STATUS))))
        return SITE_IDLE;
    if (edit->rule == RULE_ADDED_INCLUDE && is_library_header(edit->text))
        return SITE_SHARED;
    if (is_include)
        return SITE_INCLUDE;
    if (is_shared(view->arena, source, edit))
        return SITE_SHARED;
    if (directive == DIRECTIVE_IF || directive == DIRECTIVE_ELSE)
        return edit->rule != RULE_CONDITIONAL && !is_presence_test(source, at) && is_plain_name(source, site)
                   ? SITE_NAME
                   : SITE_CONDITION;
    if (token_is(source, at, "warpSize") && edit->rule == RULE_LANES && is_identifier(edit->text))
        return SITE_WARP_SIZE;
    if (site_using(view->arena, source, site).length)
        return SITE_SCOPED_NAME;
    return is_plain_name(source, site) ? SITE_NAME : SITE_GUARDED;
}

/* The two halves of a wrapper enclose the same bytes. */
static void find_kept_errors(const View *view, Sites *sites) {
    const FindingRow *launch = map_get(&view->source->tables->findings, str("kept-launch"));
    const FindingRow *call = map_get(&view->source->tables->findings, str("kept-call"));
    VECTOR(Site *) open = {0};
    FOR_EACH (Site, site, sites) {
        if (site->edit->side == SIDE_OPENING && site->edit->enclosed)
            PUSH(view->arena, &open, site);
        while (open.count && LAST(&open)->edit->start + LAST(&open)->edit->enclosed < site->edit->start)
            open.count--;
        if (site->edit->side != SIDE_CLOSING || !open.count ||
            LAST(&open)->edit->enclosed != site->edit->enclosed)
            continue;
        Site *opening = open.items[--open.count];
        opening->callee = site->callee = opening->span.first;
        if (site->kind == SITE_GUARDED && str_equal(site->edit->text, launch->after))
            opening->kind = site->kind = SITE_KEPT_LAUNCH;
        else if (site->kind == SITE_GUARDED && str_equal(opening->edit->text, call->before))
            opening->kind = site->kind = SITE_KEPT_CALL;
    }
}

Sites sites_of(View *view, const Edits *edits) {
    Sites sites = {0};
    size_t hidden_until = 0;
    FOR_EACH (const Edit, edit, edits) {
        Site site = {edit, .span = span_of(view->source, edit)};
        site.kind = kind_of(view, &site);
        if (site.kind == SITE_SHARED && str_starts(str_trim(edit->text), str("#ifndef " AMD_MACRO)))
            hidden_until = edit->start + edit->enclosed;
        else if (edit->start < hidden_until ||
                 (edit->start == hidden_until && site.kind == SITE_GUARDED && hidden_until))
            site.kind = SITE_IDLE;
        PUSH(view->arena, &sites, site);
    }
    find_kept_errors(view, &sites);
    return sites;
}

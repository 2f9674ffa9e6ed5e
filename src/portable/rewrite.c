/* Turns a source's edits into those that both vendors can compile, and notes what the folder has to supply.
 */
#include "base/path.h"
#include "portable/sites.h"
#include "syntax/scopes.h"

#define KEPT_LAUNCHES "kept_launches.h"

typedef struct {
    const Portable *portable;
    View *view;
    const Source *source;
    Arena *lasting;
    PortableNeeds *needs;
    Map noted;
    Edits edits;
} Rewriter;

static void note(Rewriter *rewriter, Strs *list, Str item) {
    if (map_add(rewriter->view->arena, &rewriter->noted,
                str_format(rewriter->view->arena, "%p %.*s", (void *)list, STR_ARG(item))))
        PUSH(rewriter->lasting, list, str_copy(rewriter->lasting, item));
}

static bool is_in_condition(const Source *source, const Site *site) {
    DirectiveKind kind = token_directive(source, site->span.first)->kind;
    return kind == DIRECTIVE_IF || kind == DIRECTIVE_ELSE;
}

static bool has_alias(const Rewriter *rewriter, const Site *site) {
    const Alias *alias =
        map_get(&rewriter->portable->aliases, token_text(rewriter->source, site->span.first));
    return alias && str_equal(alias->target, site->edit->text);
}

/* A site that the name's alias does not serve is guarded, and then has the wrapper too. */
static bool can_keep_error(const Rewriter *rewriter, const Site *site) {
    const Alias *alias = map_get(&rewriter->portable->aliases, token_text(rewriter->source, site->callee));
    return alias && alias->target.length && !alias->is_value && !alias->is_shielded;
}

/* The function's brace, if a line can follow it; else 0. */
static At open_body(const Source *source, At at) {
    At body = token(source, at)->directive ? 0 : function_around(source, at);
    Str rest = body ? str_from(source->text, token_end(source, body)) : str("");
    Str line = str_trim(str_cut_line(&rest));
    return body && token(source, body + 1)->starts_line && (!line.length || str_starts(line, str("//")))
               ? body
               : 0;
}

/* A macro for warpSize would take the member of that name too, so a local constant hides HIP's. */
static void declare_warp_size(Rewriter *rewriter, At body) {
    const Source *source = rewriter->source;
    Arena *arena = rewriter->view->arena;
    if (!map_add(arena, &rewriter->noted, str_format(arena, "%u", body)))
        return;
    Str rest = str_from(source->text, token_end(source, body));
    uint32_t offset = token_end(source, body) + (uint32_t)str_cut_line(&rest).length;
    At first = token_next(source, body);
    size_t indent = token(source, first)->offset;
    while (is_blank(source->text.data[indent - 1]))
        indent--;
    const char *ending = line_ending_near(source->text, offset).data;
    edits_add(
        arena, &rewriter->edits,
        (Edit){offset, offset,
               str_format(arena, "#ifdef " AMD_MACRO "%s%.*sconstexpr int warpSize = 32;%s#endif%s", ending,
                          STR_ARG(str_slice(source->text, indent, token(source, first)->offset)), ending,
                          ending),
               RULE_LANES, .side = SIDE_CLOSING});
}

static void note_include(Rewriter *rewriter, const Site *site) {
    Str line = str_trim(site->edit->text);
    const Compat *compat = tables_compat_included(rewriter->source->tables, line);
    if (compat)
        note(rewriter, &rewriter->needs->includes, str(compat->name));
    else if (site->edit->rule == RULE_ADDED_INCLUDE && str_ends(line, str(">")))
        note(rewriter, &rewriter->needs->includes, str_from(line, str_find_byte(line, '<')));
}

/* A string may be the name that a macro gives to an include. */
static void note_toolkit_headers(Rewriter *rewriter) {
    const Source *source = rewriter->source;
    FOR_EACH (const Directive, directive, &source->directives) {
        for (At at = directive->operand; at && at <= directive->last; at++) {
            bool is_name =
                token(source, at)->kind == TOKEN_HEADER ||
                (token(source, at)->kind == TOKEN_STRING && at == directive->body && at == directive->last);
            Str name = is_name ? literal_content(source, at) : str("");
            if (name.length && tables_header(source->tables, name) && path_is_confined(name) &&
                view_is_live(rewriter->view, at) && !view_included_file(rewriter->view, at, NULL))
                note(rewriter, &rewriter->needs->toolkit_headers, name);
        }
    }
}

static void add_shared(Rewriter *rewriter, const Edit *edit) {
    Str header = edit->text;
    str_cut(&header, '<');
    edits_add(rewriter->view->arena, &rewriter->edits, *edit);
    if (edit->rule == RULE_ADDED_INCLUDE)
        note(rewriter, &rewriter->needs->toolkit_headers, str_cut(&header, '>'));
}

/* Returns the site after those of the guard. Directives that both vendors share stay outside it. */
static const Site *write_guard(Rewriter *rewriter, const Guard *guard, const Site *site, const Site *end) {
    Arena *arena = rewriter->view->arena;
    Edits inside = {0};
    Rule rule = RULE_COUNT;
    for (; site < end && site->span.first <= guard->span.last; site++) {
        if (site->kind == SITE_INCLUDE)
            note_include(rewriter, site);
        else if (site->kind == SITE_SHARED && str_starts(str_trim(site->edit->text), str("#")))
            add_shared(rewriter, site->edit);
        else if (site->kind == SITE_KEPT_LAUNCH)
            note(rewriter, &rewriter->needs->includes, str(KEPT_LAUNCHES));
        else if (site->kind != SITE_IDLE)
            PUSH(arena, &inside, *site->edit);
        rule = rule == RULE_COUNT && site->kind == SITE_GUARDED ? site->edit->rule : rule;
    }
    Guard whole = *guard;
    FOR_EACH (const Edit, edit, &inside) {
        whole.start = edit->start < whole.start ? edit->start : whole.start;
        whole.end = edit->end > whole.end ? edit->end : whole.end;
    }
    guard_write(
        arena, rewriter->source, &whole,
        edits_apply_range(arena, rewriter->source->text, whole.start, whole.end, inside.items, inside.count),
        rule, &rewriter->edits);
    return site;
}

/* Returns the next site to write. */
static const Site *write_site(Rewriter *rewriter, const Site *site, const Site *end) {
    const Source *source = rewriter->source;
    Arena *arena = rewriter->view->arena;
    size_t count = 1;
    if (site->kind == SITE_CONDITION) {
        for (;
             site + count < end && site[count].span.first <= token_directive(source, site->span.first)->last;
             count++)
            if (site[count].kind == SITE_NAME)
                note(rewriter, &rewriter->needs->aliases, token_text(source, site[count].span.first));
        rewrite_condition(rewriter->view, &(Sites){(Site *)site, count, count}, &rewriter->edits);
    } else if (site->kind == SITE_INCLUDE) {
        note_include(rewriter, site);
    } else if (site->kind == SITE_SHARED) {
        add_shared(rewriter, site->edit);
    } else if (site->kind == SITE_KEPT_LAUNCH) {
        note(rewriter, &rewriter->needs->includes, str(KEPT_LAUNCHES));
    } else if (site->kind == SITE_KEPT_CALL) {
        note(rewriter, &rewriter->needs->kept_calls, token_text(source, site->callee));
    } else if (site->kind == SITE_NAME) {
        note(rewriter, &rewriter->needs->aliases, token_text(source, site->span.first));
    } else if (site->kind == SITE_SCOPED_NAME) {
        note(rewriter, &rewriter->needs->usings, site_using(arena, source, site));
    } else if (site->kind == SITE_WARP_SIZE) {
        declare_warp_size(rewriter, open_body(source, site->span.first));
    }
    return site + count;
}

Edits portable_rewrite(const Portable *portable, View *view, const Edits *edits, Arena *lasting) {
    Rewriter rewriter = {portable, view, view->source, lasting, .needs = &portable->needs[view->file->id]};
    Sites sites = sites_of(view, edits);
    FOR_EACH (Site, site, &sites)
        if (site->kind == SITE_NAME && !has_alias(&rewriter, site) && is_in_condition(view->source, site))
            site->kind = SITE_CONDITION;
        else if ((site->kind == SITE_NAME && !has_alias(&rewriter, site)) ||
                 (site->kind == SITE_KEPT_CALL && !can_keep_error(&rewriter, site)) ||
                 (site->kind == SITE_WARP_SIZE && !open_body(view->source, site->span.first)))
            site->kind = SITE_GUARDED;
    Guards guards = guards_around(view->arena, view->source, &sites);
    note_toolkit_headers(&rewriter);
    size_t next_guard = 0;
    for (const Site *site = sites.items, *end = sites.count ? site + sites.count : site; site != end;)
        site = next_guard < guards.count && site->span.first >= guards.items[next_guard].span.first
                   ? write_guard(&rewriter, &guards.items[next_guard++], site, end)
                   : write_site(&rewriter, site, end);
    edits_settle(&rewriter.edits);
    return rewriter.edits;
}

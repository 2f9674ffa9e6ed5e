/* Which names can be macros. One can if no use that AMD compiles has to keep it, so none is ever captured. */
#include "base/file.h"
#include "base/path.h"
#include "portable/sites.h"

enum { MAX_EARLIER_SIZE = 16 << 20 };

Portable portable_open(Arena *lasting, const Project *project, const char *root) {
    return (Portable){project, root, .needs = NEW_ARRAY(lasting, PortableNeeds, project->files.count)};
}

Str portable_earlier(const Portable *portable, Arena *arena, const char *name) {
    Str text;
    const char *path = path_join(arena, portable->root, path_join(arena, COMPAT_FOLDER, name));
    return file_read_regular(arena, path, MAX_EARLIER_SIZE, &text) == 0 ? text : str("");
}

bool portable_leaves(const Project *project, const File *file) {
    return project->is_mostly_ported || (build_traits_over(project, file) & BUILD_HIP);
}

static void add_candidate(const Portable *portable, View *view, Map *seen, Alias alias, Arena *lasting) {
    if (!map_add(view->arena, seen,
                 str_format(view->arena, "%.*s %.*s %d", STR_ARG(alias.name), STR_ARG(alias.target),
                            alias.is_value)))
        return;
    alias.name = str_copy(lasting, alias.name);
    alias.target = str_copy(lasting, alias.target);
    PUSH(lasting, &portable->needs[view->file->id].candidates, alias);
}

/* A host source reads the aliases only through a toolkit header. A name of HIP's may be another alias's
 * target. */
static Alias candidate_at(const View *view, const Site *site) {
    const Token *name = token(view->source, site->span.first);
    Alias alias = {token_text(view->source, site->span.first), .target = site->edit->text};
    if (site->edit->rule == RULE_COLLISION && (view->file->in_host_unit || name->word->is_hip_target))
        alias.target = str("");
    alias.is_value = !is_punctuator(view->source, token_next(view->source, site->span.first), '(');
    alias.is_shielded = site->edit->rule != RULE_NAME || name->word->rows->kind == KIND_NAMESPACE ||
                        alias.name.data[0] == '_';
    return alias;
}

void portable_survey(const Portable *portable, View *view, const Edits *edits, Arena *lasting) {
    const Source *source = view->source;
    const File *file = view->file;
    Sites sites = sites_of(view, edits);
    bool *is_replaced = NEW_ARRAY(view->arena, bool, source->tokens.count);
    Map seen = {0};
    FOR_EACH (const Site, site, &sites) {
        for (At at = site->span.first; site->edit->end > site->edit->start && at <= site->span.last; at++)
            is_replaced[at] = true;
        if (site->kind == SITE_NAME)
            add_candidate(portable, view, &seen, candidate_at(view, site), lasting);
    }
    for (At at = 1; (file->in_cu || !set_is_empty(file->unit_libraries)) && at < source->tokens.count; at++) {
        DirectiveKind directive = token_directive(source, at)->kind;
        if (token(source, at)->word && !is_replaced[at] && view_is_live(view, at) &&
            directive != DIRECTIVE_MESSAGE && directive != DIRECTIVE_ENDIF)
            add_candidate(portable, view, &seen, (Alias){.name = token_text(source, at)}, lasting);
    }
}

/* The lines that are guarded by now may be what once chose a stand-in, so that choice stays. */
static void keep_stand_ins(Portable *portable, Arena *lasting) {
    for (Str rest = portable_earlier(portable, lasting, ALIASES_HEADER); rest.length;) {
        Str line = str_cut_line(&rest);
        Alias *alias =
            str_is(str_cut_word(&line), "#define") ? map_get(&portable->aliases, str_cut_word(&line)) : NULL;
        Str target = str_cut_word(&line);
        if (alias && alias->target.length && str_starts(target, str("chipify_")) &&
            !str_starts(alias->target, str("chipify_")))
            *alias = (Alias){alias->name, alias->target, true, true, target};
    }
}

void portable_choose_aliases(Portable *portable, Arena *lasting) {
    for (size_t id = 0; id < portable->project->files.count; id++) {
        FOR_EACH (const Alias, candidate, &portable->needs[id].candidates) {
            Alias *alias = MAP_OBTAIN(lasting, &portable->aliases, candidate->name, Alias);
            if (!alias->name.length || !candidate->target.length)
                *alias = *candidate;
            alias->is_value |= candidate->is_value;
        }
    }
    keep_stand_ins(portable, lasting);
}

/* Names and namespaces: by row, by pattern and by prefix; and the project's names that HIP has taken. */
#include "facts/usings.h"
#include "rules/translation.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

static Rule rule_of(const NameRow *row) {
    if (row->terms.needs_warp32)
        return RULE_LANES;
    return row->terms.compat ? RULE_COMPAT : RULE_NAME;
}

static void note_use(Translation *translation, At at, const NameRow *row, Str name) {
    advise_on_row(translation, at, row, name);
    need_compat(translation, row->terms.compat, at);
    need_library(translation, row->library, at);
}

static bool stands_for_namespace(const Source *source, At at) {
    At before = token_previous(source, qualified_start(source, at));
    const Directive *directive = token_directive(source, at);
    bool is_macro_body = directive->kind == DIRECTIVE_DEFINE && directive->last == at &&
                         directive->body == qualified_start(source, at);
    return is_macro_body || is_punctuator(source, token_next(source, at), COLONS) ||
           token_is(source, before, "namespace") ||
           (is_punctuator(source, before, '=') &&
            token_is(source, token_previous(source, token_previous(source, before)), "namespace"));
}

/* Headers that only add overloads serve the project's calls too, whoever declared the name. */
static void add_supplements(Translation *translation, At at) {
    const Source *source = translation->source;
    RowFilter filter = view_filter(translation->view, at);
    for (const NameRow *row = token(source, at)->word->rows; row; row = row->next) {
        if (!row_is_supplement(row) || !row_applies(&row->terms, &filter) ||
            !file_is_cuda(translation->view->file))
            continue;
        bool is_call = call_parenthesis(source, at) &&
                       !is_member_access(source, token_previous(source, at)) && !qualifier_of(source, at) &&
                       at != token_directive(source, at)->operand;
        if ((row->kind != KIND_FUNCTION || is_call) && view_is_live(translation->view, at))
            need_compat(translation, row->terms.compat, at);
    }
}

static bool is_host_call_on_device(const Translation *translation, At at, const NameRow *row) {
    return row->kind == KIND_FUNCTION && row->library == translation->tables->runtime &&
           str_starts(row->hip, str("hip")) && view_space(translation->view, at) == RUNS_ON_DEVICE;
}

/* The #undef of a macro that makes CUDA's name stand for HIP's. */
static bool ends_alias(const Translation *translation, At at) {
    const Source *source = translation->source;
    if (!token(source, at)->directive || !token_is(source, at - 1, "undef"))
        return false;
    FOR_EACH (const Declared, declared, &translation->view->file->declared)
        if (declared->is_alias && str_equal(declared->name, token_text(source, at)))
            return true;
    return false;
}

static bool becomes_builtin(const Translation *translation, const NameRow *row) {
    const Word *word = row->target == TARGET_RENAMED ? tables_word(translation->tables, row->hip) : NULL;
    return row->kind == KIND_BUILTIN || (word && word->rows && word->rows->kind == KIND_BUILTIN);
}

static void translate_plain(Translation *translation, At at, const NameRow *row) {
    const Source *source = translation->source;
    if (row_is_supplement(row) || ends_alias(translation, at) ||
        (row->kind == KIND_NAMESPACE && !stands_for_namespace(source, at)))
        return;
    if (row->target == TARGET_SAME && row->kind != KIND_BUILTIN && !row->terms.advice && !row->rocm.length &&
        row->library == translation->tables->runtime)
        return;
    Owner owner = row->terms.from_user ? OWNER_CUDA : view_owner(translation->view, at);
    if (owner == OWNER_UNSURE)
        advise_by_key(translation, at, "unsure-owner", row->cuda);
    if (owner != OWNER_CUDA)
        return;
    if (becomes_builtin(translation, row) && !token(source, at)->directive &&
        view_is_live(translation->view, at))
        need_runtime(translation, at);
    note_use(translation, at, row, row->cuda);
    if (is_host_call_on_device(translation, at, row))
        advise_by_key(translation, at, "device-runtime", row->cuda);
    row = row_or_tag(translation, at, row);
    if (row->target == TARGET_RENAMED)
        replace_token(translation, at, row->hip, rule_of(row));
}

/* What the scope of a qualified name becomes by itself. */
static Str translated_scope(const Translation *translation, Str name, const RowFilter *filter) {
    size_t colon = str_find_last_byte(name, ':');
    if (colon == NOT_FOUND)
        return str("");
    Str scope = str_slice(name, 0, colon - 1);
    const Word *word = tables_word(translation->tables, scope);
    const NameRow *row = word ? rows_choose(word->rows, filter) : NULL;
    if (row && row->target == TARGET_RENAMED)
        return str_format(translation->arena, "%.*s::", STR_ARG(row->hip));
    size_t last = str_find_last_byte(scope, ':') + 1;
    return str_format(translation->arena, "%.*s%.*s::", STR_ARG(translated_scope(translation, scope, filter)),
                      STR_ARG(str_from(scope, last)));
}

/* A project may open the library's namespace, or have one of that name. It then owns only what it declares
 * there. */
static bool is_of_library(const Translation *translation, Span name, const NameRow *row) {
    View *view = translation->view;
    if (row->target == TARGET_MISSING && map_get(&view->project->inner_namespaces, row->cuda))
        return false;
    if (view_owner(view, name.first) == OWNER_CUDA)
        return true;
    bool is_deep = row->kind == KIND_NAMESPACE || qualifier_of(view->source, name.last) != name.first;
    return name.first != name.last && set_has(view->file->unit_libraries, row->library->id) &&
           !view_is_amd_only(view, name.last) &&
           (is_deep ||
            !project_declared(view->project, token_text(view->source, name.last))->has_scoped_claim);
}

/* namespace cuda { namespace std { ... } } is cuda::std too. The outer braces stay, around nothing else. */
static void open_renamed_namespace(Translation *translation, At inner) {
    const Source *source = translation->source;
    At open = token(source, inner)->parent;
    At close = token(source, token_next(source, inner))->partner;
    At outer = token_previous(source, open);
    if (!token_is(source, token_previous(source, inner), "namespace") || !close ||
        token_next(source, open) != inner - 1 || token_next(source, close) != token(source, open)->partner ||
        !token_is(source, token_previous(source, outer), "namespace") || token(source, outer)->parent)
        return;
    Str path = str_format(translation->arena, "%.*s::%.*s", STR_ARG(token_text(source, outer)),
                          STR_ARG(token_text(source, inner)));
    const Word *word = tables_word(translation->tables, path);
    if (word && word->rows && str_equal(word->rows->hip, token_text(source, inner)) &&
        !view_is_amd_only(translation->view, inner))
        replace_span(translation, (Span){token_previous(source, outer), outer}, str("extern \"C++\""),
                     rule_of(word->rows));
}

/* Returns whether a row for a qualified name that ends at the token applied. */
static bool translate_qualified(Translation *translation, At at) {
    const Source *source = translation->source;
    const Word *word = usings_qualified_word(translation->view, at);
    RowFilter filter = view_filter(translation->view, at);
    const NameRow *row = word ? rows_choose(word->rows, &filter) : NULL;
    At first = qualified_start(source, at);
    first += is_punctuator(source, first, COLONS);
    if (word && word->home && first != at && set_has(filter.libraries, word->home->library->id) &&
        view_is_live(translation->view, at) && !view_is_amd_only(translation->view, at))
        need_header(translation, word->home->hip, at);
    if (!row || (!row->terms.from_user && !is_of_library(translation, (Span){first, at}, row)))
        return false;
    if (first == at && !token_in(source, token_next(source, at), "( < ::") && row->kind == KIND_FUNCTION)
        return false;
    if (translate_decomposer(translation, (Span){first, at}))
        return true;
    Str scope = translated_scope(translation, row->cuda, &filter);
    note_use(translation, at, row, row->cuda);
    if (row->target == TARGET_MISSING)
        mark_span(translation, (Span){first, at}, MARK_DONE);
    else if (str_starts(row->hip, scope))
        replace_token(translation, at, str_from(row->hip, scope.length), rule_of(row));
    else if (row->target == TARGET_RENAMED)
        replace_span(translation, (Span){first, at}, row->hip, rule_of(row));
    return true;
}

static bool avoid_collision(Translation *translation, At at) {
    const Declared *declared = view_collision(translation->view, at);
    if (!declared)
        return false;
    const NameRow *reserved = declared->word->reserved;
    bool has_new_name = reserved && reserved->target == TARGET_RENAMED;
    if (has_new_name && qualifier_of(translation->source, at))
        return false;
    if (declared->file == translation->view->file &&
        declared->offset == token(translation->source, at)->offset)
        advise_by_key(translation, at, "name-collision", declared->name);
    if (reserved)
        need_compat(translation, reserved->terms.compat, at);
    /* That header passes calls on only to the overloads that come before it. */
    if (reserved && reserved->terms.compat && translation->view->project->filter.managed_memory)
        need_compat(translation, compat_if_allowed(translation, str("managed_atomics"), at), at);
    replace_token(translation, at,
                  has_new_name ? reserved->hip
                               : str_format(translation->arena, "%.*s_", STR_ARG(declared->name)),
                  RULE_COLLISION);
    return true;
}

/* The last of the user's patterns wins, as the last row does. */
static bool translate_by_pattern(Translation *translation, Matcher *matcher, At at) {
    const NameRows *patterns = &translation->tables->patterns;
    Str name = token_text(translation->source, at);
    RowFilter filter = view_filter(translation->view, at);
    for (size_t i = patterns->count; i > 0; i--) {
        const NameRow *row = patterns->items[i - 1];
        Match match = row_applies(&row->terms, &filter) ? matcher_run(matcher, row->pattern, name) : MATCH_NO;
        if (match == MATCH_GAVE_UP)
            advise_by_key(translation, at, "slow-pattern", row->cuda);
        if (match != MATCH_YES)
            continue;
        note_use(translation, at, row, name);
        if (row->target != TARGET_MISSING)
            replace_token(translation, at, matcher_expand(matcher, translation->arena, row->hip),
                          RULE_PATTERN);
        return true;
    }
    return false;
}

static void warn_by_prefix(Translation *translation, At at) {
    Str name = token_text(translation->source, at);
    const NameRow *row = tables_prefix(translation->tables, name);
    /* A name in an #if is more often one of the project's switches, such as CUDNN_CONV. */
    bool is_in_code = !token(translation->source, at)->directive ||
                      token_directive(translation->source, at)->kind == DIRECTIVE_DEFINE;
    bool is_stem =
        token_is(translation->source, token_next(translation->source, at), "##") && str_ends(name, str("_"));
    if (row && is_in_code && !is_stem && set_has(translation->view->file->unit_libraries, row->library->id) &&
        is_cuda_name(translation, at) && !view_declares_member(translation->view, name))
        note_use(translation, at, row, name);
}

/* HIP declares the C library's functions for device code, but none of its macros. */
static void add_home(Translation *translation, At at) {
    const Source *source = translation->source;
    const View *view = translation->view;
    const NameRow *home = token(source, at)->word->home;
    const Tables *tables = translation->tables;
    Str header = str_cut_word(&(Str){home->hip.data, home->hip.length});
    const Library *bringer = home->library;
    if (bringer == tables->runtime && !view->file->in_cu)
        bringer =
            str_in(header, tables->traits[TRAIT_HALF_BRINGS]) ? tables_library(tables, str("half")) : NULL;
    if (!bringer || !set_has(view->file->unit_libraries, bringer->id))
        return;
    bool is_macro = str_in(header, tables->traits[TRAIT_MACRO_HEADER]);
    bool is_host_call = !is_macro && call_parenthesis(source, at) && !qualifier_of(source, at) &&
                        !is_member_access(source, token_previous(source, at)) &&
                        (function_around(source, at) || token_directive(source, at)->body) &&
                        view_space(view, at) != RUNS_ON_DEVICE;
    if ((is_host_call || (is_macro && !project_files(&view->project->macros, home->cuda)->count)) &&
        view_is_live(view, at) && !view_is_amd_only(view, at))
        need_header(translation, home->hip, at);
}

static void translate_word(Translation *translation, Matcher *matcher, At at) {
    const Word *word = token(translation->source, at)->word;
    const NameRow *row = row_at(translation, at);
    if (matcher && !(row && row->terms.from_user) && translate_by_pattern(translation, matcher, at))
        return;
    if (!word) {
        warn_by_prefix(translation, at);
        return;
    }
    add_supplements(translation, at);
    if (word->home)
        add_home(translation, at);
    if (word_may_collide(word) && avoid_collision(translation, at))
        return;
    if (word->in_scope && is_punctuator(translation->source, token_next(translation->source, at), '{'))
        open_renamed_namespace(translation, at);
    if (!(word->in_scope && translate_qualified(translation, at)) && row)
        translate_plain(translation, at, row);
}

/* Backward, so that the longest qualified name is met first. */
void rule_names(Translation *translation) {
    const Source *source = translation->source;
    Matcher *matcher = translation->tables->patterns.count ? matcher_new(translation->arena) : NULL;
    for (At at = (At)source->tokens.count - 1; at > 0; at--) {
        if (matcher ? !is_word(source, at) : !token(source, at)->word && !token(source, at)->has_prefix)
            continue;
        bool names_directive = token(source, at)->directive && at == token_directive(source, at)->hash + 1;
        if (translation->marks[at] != MARK_DONE && !names_directive)
            translate_word(translation, matcher, at);
    }
}

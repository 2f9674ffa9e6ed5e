#include "facts/view.h"

#include "syntax/scopes.h"

/* For each word, how far the innermost local declaration so far is visible, and those around it. */
static void find_locals(View *view) {
    const Source *source = view->source;
    Map open = {0};
    view->is_local = NEW_ARRAY(view->arena, bool, source->tokens.count);
    for (At at = 1; at < source->tokens.count; at++) {
        const Word *word = token(source, at)->word;
        bool is_mark = word && word->rows && word->rows->kind == KIND_BUILTIN && word->text.data[0] == '_';
        if (word ? is_mark : !token(source, at)->has_prefix)
            continue;
        Indexes *ends = map_get(&open, token_text(source, at));
        while (ends && ends->count && LAST(ends) < at)
            ends->count--;
        Declaration declaration;
        if (declaration_at(source, at, &declaration) && declaration.reach == REACH_LOCAL &&
            !span_has(source, declaration.type, "extern")) {
            ends = MAP_OBTAIN(view->arena, &open, token_text(source, at), Indexes);
            PUSH(view->arena, ends, declaration.visible_until);
        }
        view->is_local[at] = ends && ends->count > 0;
    }
}

void view_open(View *view) {
    view->branches = branches_assess(view->arena, view->project, view->file, view->source, NULL);
    find_locals(view);
}

Companions *view_companions(View *view) {
    const File *group = view->file->group;
    if (view->companions)
        return view->companions;
    if (!group)
        return view->companions = companions_of(view->project, view->arena, view->file);
    void **shared = map_slot(&view->cache->arena, &view->cache->companions, str(group->location));
    if (!*shared)
        *shared = companions_of(view->project, &view->cache->arena, group);
    return view->companions = *shared;
}

const Files *view_reach(View *view, const Files *list) {
    bool is_plain = list->count == 0 || (list->count == 1 && list->items[0] == view->file);
    return is_plain ? list : companions_among(view_companions(view), list);
}

bool view_is_live(const View *view, At at) {
    return !view->file->dead && view->branches[token_branch(view->source, at)].live;
}

bool view_is_optional(const View *view, At at) {
    const Source *source = view->source;
    for (uint32_t arm = view->project->left_off.nodes ? token_branch(source, at) : 0; arm;
         arm = source->branches.items[arm].parent) {
        const Directive *condition = branch_condition(source, arm);
        Str name = token_text(source, condition->operand ? only_name_tested(source, condition) : 0);
        if (name.length && map_get(&view->project->left_off, name) && !map_get(&view->project->macros, name))
            return true;
    }
    return false;
}

bool view_is_amd_only(const View *view, At at) {
    return view->file->amd_only || view->branches[token_branch(view->source, at)].amd_only;
}

Facts view_facts(const View *view, FactKind kind, At at) {
    return facts_at(&view->file->meaning, kind, token(view->source, at)->offset);
}

/* A macro's body runs where the macro is used. */
ExecutionSpace view_space(const View *view, At at) {
    ExecutionSpace space = RUNS_ON_HOST;
    const Token *found = token(view->source, at);
    bool is_seen = !found->directive || view_facts(view, FACT_SPACE, at).count;
    return is_seen && facts_find_space(&view->file->meaning, found->offset, &space)
               ? space
               : execution_space(view->source, at);
}

RowFilter view_filter(const View *view, At at) {
    RowFilter filter = view->project->filter;
    filter.libraries = view->file->unit_libraries;
    filter.shared_limit = view->file->reads_shared_limit;
    const Word *word = token(view->source, at)->word;
    ExecutionSpace space = word && word->has_device_rows ? view_space(view, at) : RUNS_ON_HOST;
    filter.device_code = space == RUNS_ON_DEVICE;
    filter.device_side =
        space != RUNS_ON_HOST && !view->branches[token_branch(view->source, at)].is_host_only;
    filter.host_compiler = view->file->in_host_unit && file_is_cuda(view->file) && !view->file->is_fragment;
    if (view_is_amd_only(view, at))
        filter.compat = filter.warp32 = false;
    return filter;
}

const File *view_included_file(const View *view, At header, bool *beside) {
    bool unused = false;
    bool angled = token_text(view->source, header).data[0] == '<';
    return project_resolve(view->project, view->arena, view->file, literal_content(view->source, header),
                           angled, beside ? beside : &unused);
}

bool view_names_type(View *view, Str type) {
    return strs_contain(&view->file->types, type) ||
           view_reach(view, project_files(&view->project->types, type))->count;
}

const PasteIndex *view_pastes(View *view) {
    static const PasteIndex none = {0};
    const Files *definers = view_reach(view, &view->project->with_pastes);
    if (definers->count == 0)
        return &none;
    Companions *companions = view_companions(view);
    if (companions->pastes)
        return companions->pastes;
    companions->pastes = NEW(companions->arena, PasteIndex);
    FOR_EACH (File *const, file, definers)
        FOR_EACH (Paste *const, paste, &(*file)->pastes)
            if (paste_is_rewritten(*paste))
                pastes_index(companions->arena, companions->pastes, *paste);
    return companions->pastes;
}

/* Name lookup, as far as it takes to tell the project's names from CUDA's. Scopes are compared by their own
 * names, not their whole paths: only names that CUDA also has ever get here. */
#include "facts/taken_names.h"
#include "facts/usings.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

/* What the declarations of one name in the files in reach amount to. */
typedef struct {
    bool has_member;
    bool has_global_claim;
    /* One of those is no macro with parameters, so it holds before "::" too. */
    bool has_claim_on_scope;
    /* The first that collides, and the first such that is not local. */
    const Declared *collision;
    const Declared *lasting_collision;
    /* Those that claim it in a namespace or class: from the scope's name to a DeclaredList; and those that a
     * using brings in. */
    Map by_scope;
    DeclaredList brought_in;
} VisibleDeclarations;

static void add_visible(View *view, Arena *arena, VisibleDeclarations *visible, Declared *declared) {
    visible->has_member |= declared->reach == REACH_CLASS;
    bool claims_globally = declared->reach == REACH_GLOBAL && declared->claim == CLAIM_PROJECT;
    visible->has_global_claim |= claims_globally;
    visible->has_claim_on_scope |= claims_globally && !declared->is_macro_with_parameters;
    if (declared->collides && !visible->collision)
        visible->collision = declared;
    if (declared->collides && declared->reach != REACH_LOCAL && !visible->lasting_collision)
        visible->lasting_collision = declared;
    if (declared->claim == CLAIM_NONE || declared->reach == REACH_LOCAL || declared->reach == REACH_GLOBAL)
        return;
    DeclaredList *members = MAP_OBTAIN(arena, &visible->by_scope, declared->scope, DeclaredList);
    PUSH(arena, members, declared);
    if (usings_bring_in(view, declared->scope, declared->name))
        PUSH(arena, &visible->brought_in, declared);
}

static const VisibleDeclarations *declarations_in_reach(View *view, Str name) {
    static const VisibleDeclarations none = {0};
    const Declarations *all = project_declared(view->project, name);
    if (all->list.count == 0)
        return &none;
    Companions *companions = view_companions(view);
    VisibleDeclarations *visible = map_get(&companions->visible, name);
    if (visible)
        return visible;
    visible =
        MAP_OBTAIN(companions->arena, &companions->visible, all->list.items[0]->name, VisibleDeclarations);
    const Files *files = view_reach(view, &all->files);
    FOR_EACH (File *const, file, files) {
        size_t i;
        BISECT(i, all->list.count, all->list.items[i]->file->id >= (*file)->id);
        for (; i < all->list.count && all->list.items[i]->file == *file; i++)
            add_visible(view, companions->arena, visible, all->list.items[i]);
    }
    return visible;
}

/* NULL unless the token declares its name. */
static const Declared *declared_at(const View *view, At at) {
    const File *file = view->file;
    uint32_t offset = token(view->source, at)->offset;
    size_t i;
    BISECT(i, file->declared.count, file->declared.items[i].offset >= offset);
    return i < file->declared.count && file->declared.items[i].offset == offset ? &file->declared.items[i]
                                                                                : NULL;
}

bool view_declares_member(View *view, Str name) {
    return declarations_in_reach(view, name)->has_member;
}

/* CUDA's functions are nobody's members, but a macro may have declared a member from a list of their names.
 */
static Owner member_owner(View *view, Str name) {
    bool is_listed = view_reach(view, project_files(&view->project->listed, name))->count > 0;
    return is_listed && !view_declares_member(view, name) ? OWNER_CUDA : OWNER_PROJECT;
}

static Owner qualified_owner(View *view, At qualifier, Str name) {
    const Word *word = token(view->source, qualifier)->word;
    if (word && word->rows && word->rows->kind == KIND_TYPE)
        return view_owner(view, qualifier);
    return project_declared(view->project, name)->has_scoped_claim ? OWNER_PROJECT : OWNER_CUDA;
}

static bool is_declared_yet(const View *view, At at, const Declared *declared) {
    return declared->file != view->file || declared->offset <= token(view->source, at)->offset ||
           (declared->reach == REACH_CLASS && function_around(view->source, at));
}

static const Declared *first_declared(const View *view, At at, const DeclaredList *list) {
    for (size_t i = 0; list && i < list->count && i < WALK_LIMIT; i++)
        if (is_declared_yet(view, at, list->items[i]))
            return list->items[i];
    return NULL;
}

/* A function in a namespace does not hide CUDA's from a call that its arguments or a using-directive lead
 * there. */
static Owner owner_beside(View *view, At at, const Declared *declared, bool encloses) {
    const NameRow *row = declared->word ? declared->word->rows : NULL;
    bool may_be_overload = declared->what == DECLARES_FUNCTION && declared->reach == REACH_NAMESPACE && row &&
                           row->target == TARGET_RENAMED &&
                           set_has(view->file->unit_libraries, row->library->id) &&
                           call_parenthesis(view->source, at) && function_around(view->source, at);
    Facts callees = view_facts(view, FACT_CALLEE, at);
    if (!may_be_overload || (encloses && callees.count == 0))
        return OWNER_PROJECT;
    if (callees.count != 1)
        return OWNER_UNSURE;
    return callees.items[0].number ? OWNER_PROJECT : OWNER_CUDA;
}

static Owner unqualified_owner(View *view, At at, bool global_only) {
    const VisibleDeclarations *visible = declarations_in_reach(view, token_text(view->source, at));
    const Declared *here = declared_at(view, at);
    bool is_scope = is_punctuator(view->source, token_next(view->source, at), COLONS);
    if ((is_scope ? visible->has_claim_on_scope : visible->has_global_claim) ||
        (here && here->claim != CLAIM_NONE && here->reach != REACH_LOCAL))
        return OWNER_PROJECT;
    if (global_only || !visible->by_scope.nodes)
        return OWNER_CUDA;
    Strs scopes = {0};
    scopes_in_reach(view->arena, view->source, at, &scopes);
    FOR_EACH (const Str, scope, &scopes) {
        const Declared *enclosing = first_declared(view, at, map_get(&visible->by_scope, *scope));
        if (enclosing)
            return owner_beside(view, at, enclosing, true);
    }
    const Declared *brought_in = first_declared(view, at, &visible->brought_in);
    return brought_in ? owner_beside(view, at, brought_in, false) : OWNER_CUDA;
}

Owner view_owner(View *view, At at) {
    const Source *source = view->source;
    Str name = token_text(source, at);
    At before = token_previous(source, at);
    if (token_is(source, before, "template"))
        before = token_previous(source, before);
    if (is_member_access(source, before) && !is_punctuator(source, token_next(source, at), COLONS))
        return member_owner(view, name);
    bool is_qualified = is_punctuator(source, before, COLONS);
    if (is_qualified && qualifier_of(source, at))
        return qualified_owner(view, qualifier_of(source, at), name);
    /* What stands before "::" is never a variable. */
    if (!is_qualified && view->is_local[at] && !is_punctuator(source, token_next(source, at), COLONS))
        return OWNER_PROJECT;
    return unqualified_owner(view, at, is_qualified);
}

/* Where the parse did not look, the classes around the token and their direct bases tell. */
static bool names_member(View *view, At at, const VisibleDeclarations *visible) {
    const Source *source = view->source;
    const Declared *here = declared_at(view, at);
    if (is_member_access(source, token_previous(source, at)) || (here && here->reach == REACH_CLASS) ||
        view_facts(view, FACT_MEMBER, at).count)
        return true;
    Strs scopes = {0};
    if (qualifier_of(source, at))
        PUSH(view->arena, &scopes, token_text(source, qualifier_of(source, at)));
    else if (visible->has_member && !view->is_local[at] && qualified_start(source, at) == at &&
             (function_around(source, at) || call_parenthesis(source, at)))
        scopes_in_reach(view->arena, source, at, &scopes);
    FOR_EACH (const Str, scope, &scopes) {
        const DeclaredList *members = map_get(&visible->by_scope, *scope);
        if (members)
            return members->items[0]->reach == REACH_CLASS;
    }
    return false;
}

const Declared *view_collision(View *view, At at) {
    const VisibleDeclarations *visible = declarations_in_reach(view, token_text(view->source, at));
    const Declared *collision = view->is_local[at] ? visible->collision : visible->lasting_collision;
    return collision && !view_is_amd_only(view, at) &&
                   (is_taken_by_macro(collision->word) || !names_member(view, at, visible))
               ? collision
               : NULL;
}

/* Decides which declarations make a name the project's.
 *
 * Where CUDA's header is included, a global declaration of one of its names can only repeat it, overload it
 * or be a fallback for builds without it. Renaming that declaration along with every use keeps the meaning in
 * all three. */
#include "facts/cache.h"
#include "facts/companions.h"
#include "facts/pastes.h"
#include "facts/taken_names.h"

static bool is_for_amd(const Declared *declared) {
    return declared->amd_only || declared->file->amd_only || declared->names_hip;
}

/* A function or a variable may share its name with a struct or an enumeration, such as cudaError. */
static bool hides_tag(const Project *project, const Declared *declared) {
    return (declared->what == DECLARES_FUNCTION || declared->what == DECLARES_VARIABLE) &&
           str_in(declared->name, project->tables->traits[TRAIT_BARE_TAG]);
}

static Claim claim_of(const Project *project, const Declared *declared) {
    if (!declared->live || declared->file->dead)
        return CLAIM_NONE;
    if (declared->reach != REACH_GLOBAL || !declared->word || !declared->word->rows)
        return CLAIM_PROJECT;
    if (is_for_amd(declared))
        return declared->is_alias ? CLAIM_ALIAS : CLAIM_PROJECT;
    if (hides_tag(project, declared))
        return CLAIM_PROJECT;
    if (declared->is_copy)
        return CLAIM_NONE;
    RowFilter filter = project->filter;
    filter.libraries = declared->file->unit_libraries;
    const NameRow *row = rows_choose(declared->word->rows, &filter);
    /* Renamed, a stub would define the compatibility header's function again. */
    if (declared->is_stub && row && row->target == TARGET_RENAMED && row->terms.compat &&
        set_has(filter.libraries, row->library->id))
        return CLAIM_ALIAS;
    return row && row->target == TARGET_RENAMED && set_has(filter.libraries, row->library->id)
               ? CLAIM_NONE
               : CLAIM_PROJECT;
}

static bool collides(const Project *project, const Declared *declared) {
    const Word *word = declared->word;
    if (!word || !declared->live || declared->amd_only || declared->file->amd_only || declared->file->dead ||
        !file_is_cuda(declared->file) || declared->is_alias)
        return false;
    if (word->taken)
        return collides_with_taken_name(declared);
    if (declared->reach == REACH_CLASS)
        return false;
    /* In code that is HIP already, it repeats or overloads HIP's name on purpose. */
    if (word->is_hip_target)
        return declared->file->unit_has_cuda_names && !file_is_translated(declared->file) &&
               !declared->names_hip && !(declared->what == DECLARES_CLASS && declared->is_copy);
    return word->reserved && declared->reach == REACH_GLOBAL && declared->what != DECLARES_MACRO &&
           row_applies(&word->reserved->terms, &project->filter);
}

static void add_file(Project *project, Files *files, File *file) {
    if (files->count == 0 || LAST(files) != file)
        PUSH(project->arena, files, file);
}

static void note_stub(const Project *project, File *file, const Declared *declared) {
    const NameRow *row = declared->word ? declared->word->rows : NULL;
    if (row && row_is_supplement(row) && declared->reach == REACH_GLOBAL && declared->live && !file->dead &&
        set_has(project->tables->compat_of_headers, row->terms.compat->id))
        set_add(&file->stubbed_compat, row->terms.compat->id);
}

/* Returns whether any of its names collides. */
static bool settle_claims(Project *project, File *file) {
    bool any_collides = false;
    FOR_EACH (Declared, declared, &file->declared) {
        declared->claim = claim_of(project, declared);
        declared->collides = collides(project, declared);
        any_collides |= declared->collides;
        note_stub(project, file, declared);
        Declarations *all = MAP_OBTAIN(project->arena, &project->declared, declared->name, Declarations);
        add_file(project, &all->files, file);
        PUSH(project->arena, &all->list, declared);
        if (declared->claim != CLAIM_PROJECT || declared->reach == REACH_LOCAL)
            continue;
        if (declared->reach != REACH_GLOBAL)
            all->has_scoped_claim = true;
        else if (!is_for_amd(declared))
            set_add(&all->global_claims, declared->what);
    }
    return any_collides;
}

/* Plain C++ that uses a name which is about to be renamed has to be read too. */
static void read_companions(Project *project, Cache *cache, const File *file) {
    const Companions *companions = companions_of(project, &cache->arena, file);
    FOR_EACH (File *, other, &companions->files)
        (*other)->needs_tokens |= (*other)->interest != INTEREST_NONE;
    cache_trim(cache);
}

/* extern "C" int cuInit(int); is no copy if the project goes on to define it. */
static void follow_definitions(const Project *project, File *file) {
    FOR_EACH (Declared, declared, &file->declared) {
        if (!declared->is_copy || declared->claim != CLAIM_NONE || !declared->live || !declared->word->rows ||
            set_has(file->unit_libraries, declared->word->rows->library->id))
            continue;
        if (declared->what != DECLARES_ALIAS &&
            set_has(project_declared(project, declared->name)->global_claims, declared->what))
            declared->claim = CLAIM_PROJECT;
    }
}

static void index_names(Project *project, Map *index, const Strs *names, File *file) {
    FOR_EACH (const Str, name, names)
        add_file(project, MAP_OBTAIN(project->arena, index, *name, Files), file);
}

static void index_file(Project *project, File *file) {
    FOR_EACH (const Listed, listed, &file->listed)
        if (listed->callee.length == 0 || map_get(&project->macros, listed->callee))
            add_file(project, MAP_OBTAIN(project->arena, &project->listed, listed->word, Files), file);
    if (!set_is_empty(file->stubbed_compat))
        add_file(project, &project->with_stubs, file);
    index_names(project, &project->types, &file->types, file);
    set_merge(&project->spelled_libraries, file->spelled_libraries);
    project->compares_arch |= file->compares_arch;
    project->filter.managed_memory |= file->has_managed_memory;
    project->filter.textures |= file->textures;
    project->filter.per_thread |= file->has_stream_per_thread;
    FOR_EACH (const Str, name, &file->status_functions)
        map_add(project->arena, &project->status_functions, *name);
    FOR_EACH (const Str, name, &file->call_takers)
        map_add(project->arena, &project->call_takers, *name);
    FOR_EACH (const Str, name, &file->inner_namespaces)
        map_add(project->arena, &project->inner_namespaces, *name);
    if (file->usings.count)
        add_file(project, &project->with_usings, file);
    if (file->pastes.count)
        add_file(project, &project->with_pastes, file);
}

void project_settle(Project *project, Arena *scratch, Cache *cache) {
    companions_find_groups(project, scratch);
    bool *is_read = NEW_ARRAY(scratch, bool, project->files.count);
    FOR_EACH (File *, file, &project->files) {
        index_names(project, &project->macros, &(*file)->mentions.set, *file);
        if (settle_claims(project, *file) && !is_read[group_of(*file)->id]) {
            is_read[group_of(*file)->id] = true;
            read_companions(project, cache, *file);
        }
    }
    pastes_survey(project, scratch, cache);
    FOR_EACH (File *, file, &project->files) {
        follow_definitions(project, *file);
        index_file(project, *file);
    }
}

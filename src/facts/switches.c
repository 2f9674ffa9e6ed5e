/* Carries the project's own switches for AMD or NVIDIA from headers to the files that include them. Each file
 * is looked at once, after those that it includes, and is lexed only if a switch can matter to it. */
#include "facts/branches.h"
#include "facts/cache.h"

/* A header hands on this many, the latest, which keeps the time linear. Any other is unknown. */
enum { MAX_SWITCHES = 200 };

typedef struct {
    const File *first;
    bool are_several;
} Readers;

typedef struct {
    Project *project;
    Arena *scratch;
    Cache *cache;
    /* From a macro's name to its Readers. */
    Map readers;
    /* The names that have turned out to go by the platform in some file. */
    Map names;
    /* For each file's id. */
    const Switches **left_by;
} Follower;

static void index_readers(Follower *follower) {
    FOR_EACH (File *const, file, &follower->project->files) {
        FOR_EACH (const Str, name, &(*file)->mentions.read) {
            Readers *readers = MAP_OBTAIN(follower->scratch, &follower->readers, *name, Readers);
            readers->are_several |= readers->first && readers->first != *file;
            readers->first = readers->first ? readers->first : *file;
        }
    }
}

static bool is_read_elsewhere(const Follower *follower, const File *file, Str name) {
    const Readers *readers = map_get(&follower->readers, name);
    return readers && (readers->are_several || readers->first != file);
}

static bool has_switch(const Follower *follower, const Strs *names) {
    FOR_EACH (const Str, name, names)
        if (map_get(&follower->names, *name))
            return true;
    return false;
}

/* Its includers choose it by the platform, so whatever it sets is a switch. */
static bool is_for_one_platform(const File *file) {
    return file->dead || file->amd_only;
}

static bool may_set_switch(const Follower *follower, const File *file) {
    bool sets_for_others = false;
    FOR_EACH (const Str, name, &file->mentions.set)
        sets_for_others |= is_read_elsewhere(follower, file, *name);
    bool asks_platform = is_for_one_platform(file) || has_switch(follower, &file->mentions.set);
    FOR_EACH (const Str, name, &file->mentions.read) {
        const Word *word = tables_word(follower->project->tables, *name);
        asks_platform |= (word && word->macro) || str_is(*name, "__has_include");
    }
    return sets_for_others && asks_platform && file->includers.count;
}

static bool needs_assessing(const Follower *follower, const File *file, bool inherits) {
    const Mentions *mentions = &file->mentions;
    return may_set_switch(follower, file) || (inherits && has_switch(follower, &mentions->read)) ||
           (inherits && file->includers.count && mentions->has_conditional_include);
}

static void revise_facts(File *file, const Source *source, const BranchFacts *branches) {
    FOR_EACH (Include, include, &file->includes) {
        At header = token_at_offset(source, include->offset);
        const BranchFacts *branch = &branches[header ? token_branch(source, header) : 0];
        include->live = branch->live;
        include->amd_only = branch->amd_only;
    }
    FOR_EACH (Declared, declared, &file->declared) {
        const BranchFacts *branch =
            &branches[token_branch(source, token_at_offset(source, declared->offset))];
        declared->live = branch->live;
        declared->amd_only = branch->amd_only;
    }
}

static const Switches *keep_switches(Follower *follower, const File *file, const Settings *settings) {
    Arena *arena = follower->project->arena;
    VECTOR(const Setting *) kept = {0};
    for (size_t i = settings->in_order.count; i > 0 && kept.count < MAX_SWITCHES; i--) {
        const Setting *setting = settings->in_order.items[i - 1];
        bool is_switch = setting->goes_by_platform || is_for_one_platform(file) ||
                         map_get(&follower->names, setting->name);
        if (is_switch && is_read_elsewhere(follower, file, setting->name))
            PUSH(&follower->cache->arena, &kept, setting);
    }
    if (kept.count == 0)
        return NULL;
    Setting *items = NEW_ARRAY(arena, Setting, kept.count);
    for (size_t i = 0; i < kept.count; i++) {
        items[i] = *kept.items[kept.count - 1 - i];
        const char *name = map_get(&follower->names, items[i].name);
        if (!name) {
            char *copy = (char *)str_copy(arena, items[i].name).data;
            map_put(follower->scratch, &follower->names, str(copy), copy);
            name = copy;
        }
        items[i].name.data = name;
    }
    Switches *switches = NEW(arena, Switches);
    *switches = (Switches){items, kept.count};
    return switches;
}

static void follow_in(Follower *follower, File *file) {
    Cache *cache = follower->cache;
    const Switches *inherited = NULL;
    bool inherits_several = false;
    FOR_EACH (Include, include, &file->includes) {
        include->switches = include->target ? follower->left_by[include->target->id] : NULL;
        inherits_several |= inherited && include->switches && include->switches != inherited;
        inherited = inherited ? inherited : include->switches;
    }
    const Source *source =
        needs_assessing(follower, file, inherited) ? cache->load(cache->context, file, str("")) : NULL;
    Settings settings = {0};
    if (source) {
        revise_facts(file, source,
                     branches_assess(&cache->arena, follower->project, file, source, &settings));
    } else if (inherits_several && file->includers.count) {
        const Passage always[WORLD_COUNT] = {{TAKEN_ALWAYS, 0}, {TAKEN_ALWAYS, 0}, {TAKEN_ALWAYS, 0}};
        FOR_EACH (const Include, include, &file->includes)
            if (include->switches)
                settings_import(&cache->arena, &settings, include->switches, always);
    }
    if (file->includers.count)
        follower->left_by[file->id] =
            source || inherits_several ? keep_switches(follower, file, &settings) : inherited;
    cache_trim(cache);
}

typedef struct {
    File *file;
    size_t next_include;
} Visit;

void project_follow_switches(Project *project, Arena *scratch, Cache *cache) {
    Follower follower = {project, scratch, cache,
                         .left_by = NEW_ARRAY(scratch, const Switches *, project->files.count)};
    bool *is_met = NEW_ARRAY(scratch, bool, project->files.count);
    VECTOR(Visit) path = {0};
    index_readers(&follower);
    FOR_EACH (File *const, start, &project->files) {
        for (File *next = *start; next || path.count;) {
            if (next && !is_met[next->id]) {
                is_met[next->id] = true;
                PUSH(scratch, &path, (Visit){next, 0});
            }
            Visit *visit = path.count ? &LAST(&path) : NULL;
            next = NULL;
            if (visit && visit->next_include < visit->file->includes.count)
                next = visit->file->includes.items[visit->next_include++].target;
            else if (visit)
                follow_in(&follower, path.items[--path.count].file);
        }
    }
    if (follower.names.nodes)
        project_link(project, scratch);
}

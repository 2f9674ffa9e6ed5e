/* Carries the project's own switches for AMD or NVIDIA along the includes: first from each header to its
 * includers, then to the headers that count on their includers for one. A file is lexed only if a switch can
 * matter to it. */
#include "facts/branches.h"
#include "facts/cache.h"

/* A header hands on this many, the latest, which keeps the time linear. Any other is unknown. */
enum { MAX_SWITCHES = 200 };

typedef struct {
    const File *first;
    bool are_several;
} Readers;

typedef struct {
    const Switches *left;
    /* It reads an awaited switch, or includes a file that does. */
    bool awaits;
    /* What holds at the includes of it that have been looked at. */
    Switches *given;
    size_t givers;
} Handover;

typedef struct {
    Project *project;
    Arena *scratch;
    Cache *cache;
    /* From a macro's name to its Readers. */
    Map readers;
    /* The names that have turned out to go by the platform in some file. */
    Map names;
    /* Those of them that some header reads, but neither sets nor includes: at most MAX_SWITCHES. */
    Strs awaited;
    Map is_awaited;
    /* For each file's id. */
    Handover *handovers;
} Follower;

static void index_readers(Follower *follower) {
    FOR_EACH (File *const, file, &follower->project->files) {
        FOR_EACH (const Str, name, &(*file)->mentions.read) {
            Readers *readers = MAP_OBTAIN(follower->scratch, &follower->readers, *name, Readers);
            if (readers->first)
                readers->are_several |= readers->first->id != (*file)->id;
            else
                readers->first = *file;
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
    return sets_for_others && asks_platform;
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

/* Notes the name as a switch's, and gives a copy that outlasts the file's text. */
static Str lasting_name(Follower *follower, Str name) {
    Str *kept = map_get(&follower->names, name);
    if (kept)
        return *kept;
    Str copy = str_copy(follower->project->arena, name);
    return *MAP_OBTAIN(follower->scratch, &follower->names, copy, Str) = copy;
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
        items[i].name = lasting_name(follower, items[i].name);
    }
    Switches *switches = NEW(arena, Switches);
    *switches = (Switches){items, kept.count};
    return switches;
}

static void hand_up(Follower *follower, File *file) {
    Cache *cache = follower->cache;
    const Switches *inherited = NULL;
    bool inherits_several = false;
    FOR_EACH (Include, include, &file->includes) {
        include->switches = include->target ? follower->handovers[include->target->id].left : NULL;
        inherits_several |= inherited && include->switches && include->switches != inherited;
        inherited = inherited ? inherited : include->switches;
    }
    const Source *source =
        needs_assessing(follower, file, inherited) ? cache->load(cache->context, file, str("")) : NULL;
    SettingsWatch watch = {0};
    if (source) {
        revise_facts(file, source, branches_assess(&cache->arena, follower->project, file, source, &watch));
    } else if (inherits_several && file->includers.count) {
        const Passage always[WORLD_COUNT] = {{TAKEN_ALWAYS, 0}, {TAKEN_ALWAYS, 0}, {TAKEN_ALWAYS, 0}};
        FOR_EACH (const Include, include, &file->includes)
            if (include->switches)
                settings_import(&cache->arena, &watch.at_end, include->switches, always);
    }
    bool is_changed = source || inherits_several;
    follower->handovers[file->id].left =
        is_changed ? keep_switches(follower, file, &watch.at_end) : inherited;
    cache_trim(cache);
}

static Map names_at_hand(Arena *arena, const File *file) {
    Map names = {0};
    FOR_EACH (const Str, name, &file->mentions.set)
        map_add(arena, &names, *name);
    FOR_EACH (const Include, include, &file->includes)
        for (size_t i = 0; include->switches && i < include->switches->count; i++)
            map_add(arena, &names, include->switches->items[i].name);
    return names;
}

static void find_awaited(Follower *follower, const File *file) {
    bool *awaits = &follower->handovers[file->id].awaits;
    if (file->includers.count == 0 || file->is_cu)
        return;
    FOR_EACH (const Include, include, &file->includes)
        *awaits |= include->target && follower->handovers[include->target->id].awaits;
    if (!has_switch(follower, &file->mentions.read))
        return;
    Map at_hand = names_at_hand(&follower->cache->arena, file);
    FOR_EACH (const Str, name, &file->mentions.read) {
        if (!map_get(&follower->names, *name) || map_get(&at_hand, *name))
            continue;
        *awaits = true;
        if (follower->awaited.count < MAX_SWITCHES &&
            map_add(follower->scratch, &follower->is_awaited, *name))
            PUSH(follower->scratch, &follower->awaited, *name);
    }
    cache_trim(follower->cache);
}

static Switches *awaited_among(const Follower *follower, const Settings *settings, uint32_t directive) {
    Arena *arena = follower->project->arena;
    VECTOR(Setting) found = {0};
    FOR_EACH (const Str, name, &follower->awaited) {
        const Setting *setting = map_get(&settings->by_name, *name);
        if (!setting || !setting->goes_by_platform)
            continue;
        PUSH(arena, &found, setting_seen_at(setting, directive));
        LAST(&found).name = *name;
    }
    Switches *switches = NEW(arena, Switches);
    *switches = (Switches){found.items, found.count};
    return switches;
}

static void give(void *context, const File *target, const Settings *settings, uint32_t directive) {
    const Follower *follower = context;
    Handover *handover = &follower->handovers[target->id];
    if (!handover->awaits)
        return;
    if (handover->givers++ == 0)
        handover->given = awaited_among(follower, settings, directive);
    FOR_EACH (Setting, setting, handover->given)
        setting_widen(setting, map_get(&settings->by_name, setting->name), directive);
}

/* An includer that gives nothing, or comes later because the includes go round, leaves all unknown. */
static void hand_down(Follower *follower, File *file) {
    Cache *cache = follower->cache;
    const Handover *handover = &follower->handovers[file->id];
    if (handover->givers && handover->givers == file->includers.count && handover->given->count)
        file->given_switches = handover->given;
    bool is_awaited = false;
    bool has_any = handover->left;
    FOR_EACH (const Include, include, &file->includes) {
        is_awaited |= include->target && follower->handovers[include->target->id].awaits;
        has_any |= include->switches != NULL;
    }
    const Source *source =
        file->given_switches || (is_awaited && has_any) ? cache->load(cache->context, file, str("")) : NULL;
    SettingsWatch watch = {.at_include = give, .context = follower};
    if (source)
        revise_facts(file, source, branches_assess(&cache->arena, follower->project, file, source, &watch));
    cache_trim(cache);
}

typedef struct {
    File *file;
    size_t next_include;
} Visit;

/* Each file comes after those that it includes, unless they include it too. */
static Files headers_first(const Project *project, Arena *scratch) {
    bool *is_met = NEW_ARRAY(scratch, bool, project->files.count);
    VECTOR(Visit) path = {0};
    Files order = {0};
    FOR_EACH (File *const, start, &project->files) {
        if (!is_met[(*start)->id])
            PUSH(scratch, &path, (Visit){*start, 0});
        while (path.count) {
            Visit *visit = &LAST(&path);
            is_met[visit->file->id] = true;
            if (visit->next_include == visit->file->includes.count) {
                PUSH(scratch, &order, visit->file);
                path.count--;
                continue;
            }
            File *header = visit->file->includes.items[visit->next_include++].target;
            if (header && !is_met[header->id])
                PUSH(scratch, &path, (Visit){header, 0});
        }
    }
    return order;
}

void project_follow_switches(Project *project, Arena *scratch, Cache *cache) {
    Follower follower = {project, scratch, cache,
                         .handovers = NEW_ARRAY(scratch, Handover, project->files.count)};
    Files order = headers_first(project, scratch);
    index_readers(&follower);
    FOR_EACH (File *const, file, &order)
        hand_up(&follower, *file);
    if (!follower.names.nodes)
        return;
    FOR_EACH (File *const, file, &order)
        find_awaited(&follower, *file);
    for (size_t i = order.count; i > 0; i--)
        hand_down(&follower, order.items[i - 1]);
    project_link(project, scratch);
}

#include "facts/settings.h"

static bool values_agree(Value left, Value right) {
    return left.known == right.known && (!left.known || left.number == right.number);
}

static MacroState either(MacroState left, MacroState right) {
    return (MacroState){left.defined == right.defined ? left.defined : TAKEN_MAYBE,
                        values_agree(left.value, right.value) ? left.value : UNKNOWN_VALUE};
}

static Setting *obtain(Arena *arena, Settings *settings, Str name) {
    void **slot = map_slot(arena, &settings->by_name, name);
    if (*slot)
        return *slot;
    Setting *setting = *slot = NEW(arena, Setting);
    setting->name = name;
    for (World world = 0; world < WORLD_COUNT; world++)
        setting->worlds[world].lasting = (MacroState){TAKEN_NEVER, known_value(0)};
    PUSH(arena, &settings->in_order, setting);
    return setting;
}

static void change(WorldSetting *setting, Passage passage, MacroState state, bool is_default) {
    if (passage.taken == TAKEN_NEVER)
        return;
    setting->is_default = is_default && (setting->is_default || !setting->is_touched);
    setting->is_touched = true;
    setting->doubt_ends = passage.doubt_ends;
    setting->changed = state;
    setting->lasting = passage.taken == TAKEN_ALWAYS ? state : either(setting->lasting, state);
}

static bool passages_differ(const Passage *passages) {
    for (World world = 0; world < WORLD_NVIDIA; world++)
        if (passages[world].taken != passages[WORLD_NVIDIA].taken ||
            passages[world].doubt_ends != passages[WORLD_NVIDIA].doubt_ends)
            return true;
    return false;
}

void settings_change(Arena *arena, Settings *settings, Str name, const Passage *passages,
                     const MacroState *states, bool is_default) {
    Setting *setting = obtain(arena, settings, name);
    setting->goes_by_platform |= passages_differ(passages);
    for (World world = 0; world < WORLD_COUNT; world++) {
        setting->goes_by_platform |= !values_agree(states[world].value, states[WORLD_NVIDIA].value);
        change(&setting->worlds[world], passages[world], states[world], is_default);
    }
}

void settings_note_value_name(Settings *settings, Str name, const Passage *passages) {
    Setting *setting = map_get(&settings->by_name, name);
    if (setting)
        setting->goes_by_platform |= passages_differ(passages);
}

void settings_import(Arena *arena, Settings *settings, const Switches *switches, const Passage *passages) {
    FOR_EACH (const Setting, imported, switches) {
        Setting *setting = obtain(arena, settings, imported->name);
        setting->goes_by_platform |= imported->goes_by_platform || passages_differ(passages);
        for (World world = 0; world < WORLD_COUNT; world++) {
            const WorldSetting *theirs = &imported->worlds[world];
            WorldSetting *ours = &setting->worlds[world];
            if (!theirs->is_touched || (theirs->is_default && ours->lasting.defined == TAKEN_ALWAYS))
                continue;
            bool may_leave_ours = theirs->lasting.defined == TAKEN_MAYBE ||
                                  (theirs->is_default && ours->lasting.defined == TAKEN_MAYBE);
            change(ours, passages[world],
                   may_leave_ours ? either(ours->lasting, theirs->lasting) : theirs->lasting,
                   theirs->is_default);
        }
    }
}

static const MacroState *state_at(const WorldSetting *setting, uint32_t directive) {
    return directive < setting->doubt_ends ? &setting->changed : &setting->lasting;
}

Setting setting_seen_at(const Setting *setting, uint32_t directive) {
    Setting seen = *setting;
    for (World world = 0; world < WORLD_COUNT; world++)
        seen.worlds[world].lasting = *state_at(&setting->worlds[world], directive);
    return seen;
}

void setting_widen(Setting *setting, const Setting *other, uint32_t directive) {
    setting->goes_by_platform &= other && other->goes_by_platform;
    for (World world = 0; other && world < WORLD_COUNT; world++) {
        WorldSetting *own = &setting->worlds[world];
        own->is_touched |= other->worlds[world].is_touched;
        own->lasting = either(own->lasting, *state_at(&other->worlds[world], directive));
    }
}

const MacroState *settings_state(const Settings *settings, Str name, World world, uint32_t directive) {
    const Setting *setting = map_get(&settings->by_name, name);
    if (!setting || !setting->goes_by_platform)
        return NULL;
    return state_at(&setting->worlds[world], directive);
}

bool settings_touch(const Settings *settings, Str name, World world) {
    const Setting *setting = map_get(&settings->by_name, name);
    return setting && setting->worlds[world].is_touched;
}

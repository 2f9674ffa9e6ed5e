/* What directives have made of each macro, in each of the builds that are told apart. */
#ifndef CHIPIFY_FACTS_SETTINGS_H
#define CHIPIFY_FACTS_SETTINGS_H

#include "syntax/evaluate.h"

typedef enum { WORLD_AMD_HOST, WORLD_AMD_DEVICE, WORLD_NVIDIA, WORLD_COUNT } World;

typedef enum { TAKEN_NEVER, TAKEN_MAYBE, TAKEN_ALWAYS } Taken;

/* Whether one world compiles a branch. */
typedef struct {
    Taken taken;
    /* If it only may: the #elif, #else or #endif that ends the innermost arm which is in doubt. */
    uint32_t doubt_ends;
} Passage;

typedef struct {
    Taken defined;
    /* As an #if sees it, and so 0 where it is not defined. */
    Value value;
} MacroState;

typedef struct {
    bool is_touched;
    /* It was set under a test that it is not defined yet, so it gives way to an includer's. */
    bool is_default;
    /* Before this directive, whoever compiles the code has passed the last change, and sees `changed`. */
    uint32_t doubt_ends;
    MacroState changed;
    MacroState lasting;
} WorldSetting;

typedef struct {
    Str name;
    /* The worlds treat it differently. Any other macro may be the user's to set. */
    bool goes_by_platform;
    WorldSetting worlds[WORLD_COUNT];
} Setting;

/* The settings that one file hands to another, across an #include. */
typedef struct Switches {
    Setting *items;
    size_t count;
} Switches;

/* A zeroed one is empty. */
typedef struct {
    Map by_name;
    VECTOR(Setting *) in_order;
} Settings;

/* For a #define or an #undef. `passages` and `states` have one item for each world. */
void settings_change(Arena *arena, Settings *settings, Str name, const Passage *passages,
                     const MacroState *states, bool is_default);
/* For "#define BACKEND ROCM_BACKEND": in an arm for one platform, that names a value of a switch. */
void settings_note_value_name(Settings *settings, Str name, const Passage *passages);
/* For an #include. */
void settings_import(Arena *arena, Settings *settings, const Switches *switches, const Passage *passages);
/* The macro's state at a directive; NULL unless it goes by the platform. */
const MacroState *settings_state(const Settings *settings, Str name, World world, uint32_t directive);
/* The setting as a file sees it that is included at the directive. */
Setting setting_seen_at(const Setting *setting, uint32_t directive);
/* Makes it hold for one more includer too. `other` is NULL if that one does not set it. */
void setting_widen(Setting *setting, const Setting *other, uint32_t directive);
/* Has a directive that the world may compile changed it? */
bool settings_touch(const Settings *settings, Str name, World world);

#endif

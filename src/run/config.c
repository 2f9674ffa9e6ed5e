#include "run/config.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "report/patch.h"

#include <jansson.h>

#define CONFIG_NAME "chipify.json"

enum { MAX_CONFIG_SIZE = 1 << 20 };

/* Options by what a file does with them. What a single run is to do is for the command line alone. */
static const char COMMAND_LINE_ONLY[] =
    "diff check list-outputs explain doctor save-fixes write-baseline force "
    "stdin-filename config no-config";
static const char PATHS[] = "sources output patch report compile-commands fixes baseline map include";
static const char WRITTEN_PATHS[] = "output patch report baseline";
static const char ADDED_TO[] = "map include exclude select allow compiler-flag";
static const char FOR_THE_TREE[] = "output patch report fixes verify";
static const char FOR_WRITING_RUNS[] = "patch report verify";
static const char FOR_VERIFYING[] = "compile-commands compiler-flag";

typedef struct {
    const char *key;
    bool is_on;
    /* Empty for a switch. */
    Strings values;
} Setting;

typedef struct {
    Options *options;
    Log log;
    /* These are as the user would write them. */
    const char *path;
    const char *folder;
    json_t *root;
    VECTOR(Setting) settings;
    bool is_sound;
} Config;

#define REFUSE(config, ...)                                                                                  \
    (log_add((config)->log, LEVEL_ERROR, "bad-config", (config)->path, __VA_ARGS__), false)

/* The nearest one above the first source, or above the current folder. */
static const char *find(const Options *options, Arena *arena) {
    const char *start = options->sources.count ? options->sources.items[0] : "";
    if (strcmp(start, "-") == 0)
        start = options->stdin_filename ? options->stdin_filename : "";
    const char *current = file_real_path(arena, "");
    const char *folder = file_real_path(arena, file_is_regular(start) ? path_folder(arena, start) : start);
    for (; folder && current; folder = strcmp(folder, "/") == 0 ? NULL : path_folder(arena, folder)) {
        const char *path = path_join(arena, folder, CONFIG_NAME);
        if (file_exists(path))
            return path_relative(arena, current, path);
    }
    return NULL;
}

static bool refuse_key(Config *config, const char *key) {
    Arena *arena = config->log.arena;
    Strs keys = {0};
    PUSH(arena, &keys, str("version"));
    PUSH(arena, &keys, str("sources"));
    for (size_t i = 0; option_name(i); i++)
        if (!str_in(str(option_name(i)), COMMAND_LINE_ONLY))
            PUSH(arena, &keys, str(option_name(i)));
    Str bare = str(key + strspn(key, "-"));
    Str nearest = str_nearest(arena, bare, &keys);
    if (nearest.length)
        return REFUSE(config, "there is no key \"%s\"; did you mean \"%s\"?", key, nearest.data);
    return REFUSE(config, "there is no key \"%s\"; the keys are the long options of 'chipify --help'", key);
}

static bool add_value(Config *config, Setting *setting, const json_t *value) {
    Arena *arena = config->log.arena;
    Str text = json_is_string(value)   ? str_copy(arena, str(json_string_value(value)))
               : json_is_number(value) ? str_format(arena, "%.17g", json_number_value(value))
                                       : str("");
    if (text.length == 0)
        return REFUSE(config, "\"%s\" takes %s", setting->key,
                      option_kind(setting->key) == TAKES_ONE ? "one string or number"
                                                             : "a string or a list of strings");
    const char *joined = path_join(arena, config->folder, text.data);
    bool is_path =
        str_in(str(setting->key), PATHS) || (strcmp(setting->key, "profile") == 0 && file_is_regular(joined));
    PUSH(arena, &setting->values, !is_path ? text.data : strcmp(joined, "-") == 0 ? "./-" : joined);
    return true;
}

static bool read_setting(Config *config, const char *key, const json_t *value) {
    OptionKind kind = strcmp(key, "sources") == 0 ? TAKES_MANY : option_kind(key);
    if (kind == NO_SUCH_OPTION)
        return refuse_key(config, key);
    if (str_in(str(key), COMMAND_LINE_ONLY))
        return REFUSE(config, "\"%s\" is for the command line only", key);
    if (kind == TAKES_NOTHING && !json_is_boolean(value))
        return REFUSE(config, "\"%s\" takes true or false", key);
    Setting setting = {str_copy(config->log.arena, str(key)).data, .is_on = json_is_true(value)};
    bool is_list = kind == TAKES_MANY && json_is_array(value);
    size_t count = kind == TAKES_NOTHING ? 0 : is_list ? json_array_size(value) : 1;
    for (size_t i = 0; i < count; i++)
        if (!add_value(config, &setting, is_list ? json_array_get(value, i) : value))
            return false;
    PUSH(config->log.arena, &config->settings, setting);
    return true;
}

static bool check_version(Config *config) {
    const json_t *version = json_object_get(config->root, "version");
    if (json_number_value(version) > 1)
        return REFUSE(config, "this file is for a newer chipify; this one reads \"version\": 1");
    return !version || json_number_value(version) == 1 || REFUSE(config, "\"version\" takes the number 1");
}

static void read_settings(void *context) {
    Config *config = context;
    if (!json_is_object(config->root))
        config->is_sound = REFUSE(config, "this must be a JSON object, such as {\"version\": 1}");
    else
        config->is_sound = check_version(config);
    const char *key;
    const json_t *value;
    if (config->is_sound)
        json_object_foreach(config->root, key, value) {
            if (strcmp(key, "version") != 0)
                config->is_sound &= read_setting(config, key, value);
        }
}

static bool parse(Config *config, Str text) {
    Arena *arena = config->log.arena;
    json_error_t error;
    config->root = json_loadb(text.data, text.length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (!config->root) {
        Diagnostic *diagnostic =
            log_add(config->log, LEVEL_ERROR, "bad-config", config->path, "this is not JSON: %s", error.text);
        Lines lines = lines_index(arena, text);
        diagnostic->offset = error.position > 0 ? (uint32_t)error.position - 1 : 0;
        diagnostic_locate(arena, diagnostic, &lines);
        return false;
    }
    /* jansson's values are not in the arena, so they must be freed even if it runs out. */
    MemoryGuard own;
    MemoryGuard *outer = arena->guard;
    arena->guard = &own;
    bool had_memory = call_guarded(&own, read_settings, config);
    arena->guard = outer;
    json_decref(config->root);
    if (!had_memory)
        arena_exhausted(arena);
    return config->is_sound;
}

static bool load(Config *config) {
    Arena *arena = config->log.arena;
    Str bytes;
    Str text;
    int error = (config->options->config ? file_read : file_read_regular)(arena, config->path,
                                                                          MAX_CONFIG_SIZE, &bytes);
    if (error) {
        log_system_error(config->log, config->path, "read it", error);
        return false;
    }
    if (!encoding_decode(arena, bytes, &text))
        return REFUSE(config, "this is neither UTF-8 nor UTF-16");
    return parse(config, str_from(text, encoding_mark_length(text)));
}

static const Setting *setting_of(const Config *config, const char *key) {
    FOR_EACH (const Setting, setting, &config->settings)
        if (strcmp(setting->key, key) == 0)
            return setting;
    return NULL;
}

static bool are_all_among(Arena *arena, const Strings *paths, const Strings *others) {
    Strs known = {0};
    FOR_EACH (const char *const, other, others) {
        const char *real = file_real_path(arena, *other);
        PUSH(arena, &known, str(real ? real : ""));
    }
    FOR_EACH (const char *const, path, paths) {
        const char *real = file_real_path(arena, *path);
        if (!real || !strs_contain(&known, str(real)))
            return false;
    }
    return true;
}

/* Is the run on the tree that the file is about? A run on a part of it would empty the output of the rest. */
static bool is_on_the_tree(const Config *config) {
    const Strings *given = &config->options->sources;
    const Setting *sources = setting_of(config, "sources");
    if (given->count == 0)
        return true;
    if (sources)
        return are_all_among(config->log.arena, given, &sources->values) &&
               are_all_among(config->log.arena, &sources->values, given);
    struct stat status;
    return stat(given->items[0], &status) == 0 && S_ISDIR(status.st_mode);
}

/* `given` has the options as they were before this file. */
static bool is_wanted(const Config *config, const Options *given, Str key, bool on_the_tree) {
    const Setting *verify = setting_of(config, "verify");
    bool writes = !given->diff && !given->check && !given->list_outputs && !given->doctor;
    bool verifies = given->verify || (verify && verify->is_on && writes && on_the_tree);
    if (str_is(key, "sources"))
        return given->sources.count == 0 && !given->explain;
    if (options_has(given, key.data) && !str_in(key, ADDED_TO))
        return false;
    if (str_in(key, FOR_THE_TREE) && (!on_the_tree || given->explain))
        return false;
    if (str_is(key, "output"))
        return !given->diff && !given->doctor;
    if (str_is(key, "arch"))
        return verifies || given->doctor;
    return str_in(key, FOR_WRITING_RUNS) ? writes : !str_in(key, FOR_VERIFYING) || verifies;
}

/* A file that came with someone else's tree must not make a run write just anywhere. */
static bool stays_in_project(Config *config, const char *key, const char *path) {
    Arena *arena = config->log.arena;
    Input project = {.root = file_real_path(arena, config->folder)};
    const char *base = project.root ? patch_base(arena, &project) : NULL;
    const char *real = file_real_path(arena, path);
    if (!project.root || !real || path_within(real, base ? base : project.root))
        return true;
    return REFUSE(config,
                  "\"%s\" leads out of the project, to %s; to allow that, name this file with --config", key,
                  real);
}

static bool set(Config *config, const Setting *setting) {
    Options *options = config->options;
    Str key = str(setting->key);
    bool is_written = str_in(key, WRITTEN_PATHS) && (options->write_baseline || !str_is(key, "baseline"));
    options->may_lack_fixes |= str_is(key, "fixes");
    if (str_is(key, "sources")) {
        options->sources = setting->values;
        return true;
    }
    FOR_EACH (const char *const, value, &setting->values) {
        if (is_written && !options->config && !stays_in_project(config, setting->key, *value))
            return false;
        if (!options_set(options, setting->key, *value, config->log)) {
            LAST(config->log.list).path = config->path;
            LAST(config->log.list).code = "bad-config";
            return false;
        }
    }
    return !setting->is_on || options_set(options, setting->key, NULL, config->log);
}

bool config_apply(Options *options, Log log) {
    Config config = {options, log, .path = options->config};
    if (!options->config && options->finds_config && !options->no_config)
        config.path = find(options, log.arena);
    if (!config.path || options->no_config)
        return true;
    config.folder = path_folder(log.arena, config.path);
    if (!load(&config))
        return false;
    const Options given = *options;
    bool on_the_tree = is_on_the_tree(&config);
    /* Of two maps the later wins, so the command line's go last. */
    options->maps = (Strings){0};
    FOR_EACH (const Setting, setting, &config.settings)
        if (is_wanted(&config, &given, str(setting->key), on_the_tree) && !set(&config, setting))
            return false;
    FOR_EACH (const char *const, map, &given.maps)
        PUSH(log.arena, &options->maps, *map);
    return true;
}

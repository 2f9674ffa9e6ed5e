#include "options/config.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"

#include <jansson.h>

#define CONFIG_NAME "chipify.json"

enum { MAX_CONFIG_SIZE = 1 << 20 };

/* The one key that is no option. */
static const Option SOURCES = {.name = "sources", .type = OPTION_LIST, .traits = IS_PATH};

typedef struct {
    const Option *option;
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
    for (const Option *option = OPTIONS; option->name; option++)
        if (!(option->traits & ONLY_TYPED))
            PUSH(arena, &keys, str(option->name));
    Str bare = str(key + strspn(key, "-"));
    Str nearest = str_nearest(arena, bare, &keys);
    if (nearest.length)
        return REFUSE(config, "there is no key \"%s\"; did you mean \"%s\"?", key, nearest.data);
    return REFUSE(config, "there is no key \"%s\"; the keys are the long options of 'chipify --help'", key);
}

static bool takes_many(const Option *option) {
    return option->type == OPTION_LIST || option->type == OPTION_WORDS;
}

static bool is_named(const Option *option, const char *name) {
    return strcmp(option->name, name) == 0;
}

static bool add_value(Config *config, Setting *setting, const json_t *value) {
    Arena *arena = config->log.arena;
    Str text = json_is_string(value)   ? str_copy(arena, str(json_string_value(value)))
               : json_is_number(value) ? str_format(arena, "%.17g", json_number_value(value))
                                       : str("");
    if (text.length == 0)
        return REFUSE(config, "\"%s\" takes %s", setting->option->name,
                      takes_many(setting->option) ? "a string or a list of strings" : "one string or number");
    const char *joined = path_join(arena, config->folder, text.data);
    bool is_path = setting->option->traits & IS_PATH ||
                   (is_named(setting->option, "profile") && file_is_regular(joined));
    PUSH(arena, &setting->values, !is_path ? text.data : strcmp(joined, "-") == 0 ? "./-" : joined);
    return true;
}

static bool read_setting(Config *config, const char *key, const json_t *value) {
    const Option *option = is_named(&SOURCES, key) ? &SOURCES : option_named(str(key));
    if (!option)
        return refuse_key(config, key);
    if (option->traits & ONLY_TYPED)
        return REFUSE(config, "\"%s\" is for the command line only", key);
    if (option->type == OPTION_FLAG && !json_is_boolean(value))
        return REFUSE(config, "\"%s\" takes true or false", key);
    Setting setting = {option, .is_on = json_is_true(value)};
    bool is_list = takes_many(option) && json_is_array(value);
    size_t count = option->type == OPTION_FLAG ? 0 : is_list ? json_array_size(value) : 1;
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
    const char *instead = encoding_decode(arena, bytes, &text);
    if (instead)
        return REFUSE(config, "this is %s; save it as UTF-8", instead);
    return parse(config, str_from(text, encoding_mark_length(text)));
}

static const Setting *setting_of(const Config *config, const char *key) {
    FOR_EACH (const Setting, setting, &config->settings)
        if (is_named(setting->option, key))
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
    return file_is_folder(given->items[0]);
}

/* Whatever writes into the project's output must keep the fixes in it. */
static bool writes_own_output(const Config *config, const Options *given) {
    const Setting *output = setting_of(config, "output");
    return output && given->output && file_is_same(config->log.arena, given->output, output->values.items[0]);
}

/* `given` has the options as they were before this file. */
static bool is_wanted(const Config *config, const Options *given, const Option *option, bool on_the_tree) {
    const Setting *verify = setting_of(config, "verify");
    bool writes = !given->diff && !given->check && !given->list_outputs && !given->doctor;
    bool verifies = given->verify || (verify && verify->is_on && writes && on_the_tree);
    if (option == &SOURCES)
        return given->sources.count == 0 && !given->explain;
    if (option_is_in(given->given, option->name) && !(option->traits & ADDS_UP))
        return false;
    if (option->traits & FOR_WHOLE_TREE && (!on_the_tree || given->explain))
        return is_named(option, "fixes") && writes_own_output(config, given);
    if (is_named(option, "output"))
        return !given->diff && !given->doctor;
    if (is_named(option, "arch"))
        return verifies || given->doctor;
    return option->traits & FOR_WRITING ? writes : !(option->traits & FOR_VERIFYING) || verifies;
}

/* A file that came with someone else's tree must not make a run write just anywhere. */
static bool stays_in_project(Config *config, const char *key, const char *path) {
    Arena *arena = config->log.arena;
    const char *folder = file_real_path(arena, config->folder);
    const char *base = folder ? file_project_root(arena, folder) : NULL;
    const char *real = file_real_path(arena, path);
    if (!folder || !real || path_within(real, base ? base : folder))
        return true;
    return REFUSE(config,
                  "\"%s\" leads out of the project, to %s; to allow that, name this file with --config", key,
                  real);
}

static bool set(Config *config, const Setting *setting) {
    Options *options = config->options;
    const Option *option = setting->option;
    bool is_written =
        option->traits & IS_WRITTEN || (options->write_baseline && is_named(option, "baseline"));
    if (option == &SOURCES) {
        options->sources = setting->values;
        return true;
    }
    FOR_EACH (const char *const, value, &setting->values) {
        if (is_written && !options->config && !stays_in_project(config, option->name, *value))
            return false;
        if (!options_set(options, option->name, *value, config->log)) {
            LAST(config->log.list).path = config->path;
            LAST(config->log.list).code = "bad-config";
            return false;
        }
    }
    return !setting->is_on || options_set(options, option->name, NULL, config->log);
}

bool config_apply(Options *options, Log log) {
    Config config = {options, log, .path = options->config};
    options->typed = options->given;
    options->typed_excludes = options->excludes.count;
    if (!options->config && options->finds_config && !options->no_config)
        config.path = find(options, log.arena);
    if (!config.path || options->no_config)
        return true;
    options->config_folder = config.folder = path_folder(log.arena, config.path);
    if (!load(&config))
        return false;
    const Options given = *options;
    bool on_the_tree = is_on_the_tree(&config);
    /* Of two maps the later wins, so the command line's go last. */
    options->maps = (Strings){0};
    FOR_EACH (const Setting, setting, &config.settings)
        if (is_wanted(&config, &given, setting->option, on_the_tree) && !set(&config, setting))
            return false;
    FOR_EACH (const char *const, map, &given.maps)
        PUSH(log.arena, &options->maps, *map);
    return true;
}

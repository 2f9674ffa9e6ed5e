#include "run/options.h"

#include "base/file.h"
#include "base/parallel.h"
#include "base/path.h"
#include "run/option_list.h"

#define AS_IDENTIFIER(identifier, name, letter, value, help) identifier,
#define AS_SPECIFICATION(identifier, name, letter, value, help) {name, value},

typedef enum { RUN_OPTIONS(AS_IDENTIFIER) OPTION_COUNT } Option;

static const struct {
    const char *name;
    const char *value;
} SPECIFICATIONS[] = {RUN_OPTIONS(AS_SPECIFICATION)};

static bool *flag_of(Options *options, Option option) {
    bool *const flags[OPTION_COUNT] = {
        [OPTION_DIFF] = &options->diff,
        [OPTION_CHECK] = &options->check,
        [OPTION_LIST_OUTPUTS] = &options->list_outputs,
        [OPTION_NO_COMPAT] = &options->no_compat,
        [OPTION_SOURCES_ONLY] = &options->sources_only,
        [OPTION_CHANGED_ONLY] = &options->changed_only,
        [OPTION_DOCTOR] = &options->doctor,
        [OPTION_VERIFY] = &options->verify,
        [OPTION_LINE_DIRECTIVES] = &options->line_directives,
        [OPTION_NO_BUILD_FILES] = &options->no_build_files,
        [OPTION_OUT_OF_PLACE_ONLY] = &options->out_of_place_only,
        [OPTION_FORCE] = &options->force,
        [OPTION_WERROR] = &options->warnings_fail,
        [OPTION_WRITE_BASELINE] = &options->write_baseline,
        [OPTION_NO_CONFIG] = &options->no_config,
        [OPTION_QUIET] = &options->quiet,
        [OPTION_VERBOSE] = &options->verbose,
    };
    return flags[option];
}

static const char **text_of(Options *options, Option option) {
    const char **const texts[OPTION_COUNT] = {
        [OPTION_OUTPUT] = &options->output,
        [OPTION_PATCH] = &options->patch,
        [OPTION_COMPILE_COMMANDS] = &options->compile_commands,
        [OPTION_FIXES] = &options->fixes,
        [OPTION_SAVE_FIXES] = &options->save_fixes,
        [OPTION_BASELINE] = &options->baseline,
        [OPTION_CONFIG] = &options->config,
        [OPTION_PROFILE] = &options->profile,
        [OPTION_EXPLAIN] = &options->explain,
        [OPTION_COMPAT_INCLUDE] = &options->compat_prefix,
        [OPTION_STDIN_FILENAME] = &options->stdin_filename,
    };
    return texts[option];
}

static Strings *list_of(Options *options, Option option) {
    Strings *const lists[OPTION_COUNT] = {
        [OPTION_MAP] = &options->maps,          [OPTION_INCLUDE] = &options->include_folders,
        [OPTION_REPORT] = &options->reports,    [OPTION_COMPILER_FLAG] = &options->compiler_flags,
        [OPTION_SELECT] = &options->selections, [OPTION_EXCLUDE] = &options->excludes,
    };
    return lists[option];
}

/* The place of the value among the choices that the option's help lists. */
static bool read_choice(Option option, const char *value, size_t *choice, Log log) {
    Str choices = str(SPECIFICATIONS[option].value);
    for (*choice = 0; choices.length; ++*choice)
        if (str_is(str_cut(&choices, '|'), value))
            return true;
    return REFUSE_USAGE(log, "--%s takes %s, not '%s'", SPECIFICATIONS[option].name,
                        SPECIFICATIONS[option].value, value);
}

static bool set_special(Options *options, Option option, const char *value, Log log) {
    size_t choice = 0;
    uint64_t number = 0;
    if (option == OPTION_ALLOW || option == OPTION_ARCH) {
        Strs *list = option == OPTION_ALLOW ? &options->allowed : &options->architectures;
        str_split_list(log.arena, str(value), list);
    } else if (option == OPTION_JOBS) {
        if (!str_to_number(str(value), &number) || number == 0)
            return REFUSE_USAGE(log, "--jobs takes a number from 1 up, not '%s'", value);
        options->jobs = number < MAX_THREADS ? number : MAX_THREADS;
    } else if (!read_choice(option, value, &choice, log)) {
        return false;
    } else if (option == OPTION_WARP) {
        options->native_warp = choice == 1;
    } else {
        options->color = (ColorChoice)choice;
    }
    return true;
}

static Option option_named(const char *name) {
    Option option = 0;
    while (option < OPTION_COUNT && strcmp(SPECIFICATIONS[option].name, name) != 0)
        option++;
    return option;
}

const char *option_name(size_t index) {
    return index < OPTION_COUNT ? SPECIFICATIONS[index].name : NULL;
}

OptionKind option_kind(const char *name) {
    Option option = option_named(name);
    Options any;
    if (option == OPTION_COUNT)
        return NO_SUCH_OPTION;
    if (!SPECIFICATIONS[option].value)
        return TAKES_NOTHING;
    return list_of(&any, option) || option == OPTION_ALLOW || option == OPTION_ARCH ? TAKES_MANY : TAKES_ONE;
}

bool options_has(const Options *options, const char *name) {
    return set_has(options->given, option_named(name));
}

static Strings copy_of(Arena *arena, Strings list) {
    Strings copy = {0};
    FOR_EACH (const char *, item, &list)
        PUSH(arena, &copy, *item);
    return copy;
}

Options options_copy(Arena *arena, const Options *options) {
    Options copy = *options;
    copy.sources = copy_of(arena, options->sources);
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (list_of(&copy, option))
            *list_of(&copy, option) = copy_of(arena, *list_of(&copy, option));
    copy.allowed = copy.architectures = copy.as_set = (Strs){0};
    FOR_EACH (const Str, code, &options->allowed)
        PUSH(arena, &copy.allowed, *code);
    FOR_EACH (const Str, name, &options->architectures)
        PUSH(arena, &copy.architectures, *name);
    return copy;
}

bool options_set(Options *options, const char *name, const char *value, Log log) {
    Option option = option_named(name);
    if (option == OPTION_COUNT)
        return REFUSE_USAGE(log, "there is no option --%s", name);
    if (SPECIFICATIONS[option].value ? !value || !*value : value != NULL)
        return REFUSE_USAGE(log, "--%s %s", name,
                            SPECIFICATIONS[option].value ? "needs a value" : "takes no value");
    set_add(&options->given, option);
    if (!str_in(str(name), "quiet verbose color jobs Werror no-config"))
        PUSH(log.arena, &options->as_set, str_format(log.arena, "%s %s", name, value ? value : ""));
    if (!value) {
        *flag_of(options, option) = true;
        return true;
    }
    value = option == OPTION_EXCLUDE ? path_normalize(log.arena, str(value))
                                     : str_copy(log.arena, str(value)).data;
    if (text_of(options, option))
        *text_of(options, option) = value;
    else if (list_of(options, option))
        PUSH(log.arena, list_of(options, option), value);
    else
        return set_special(options, option, value, log);
    return true;
}

bool options_print_file(const Options *options) {
    return !options->output && !options->diff && !options->patch && !options->list_outputs &&
           !options->reports.count && !options->doctor && !options->verify && !options->write_baseline;
}

static bool check_modes(const Options *options, Log log) {
    if (options->diff + options->check + options->list_outputs > 1)
        return REFUSE_USAGE(log, "give only one of --diff, --check and --list-outputs");
    if (options->patch && (options->diff || options->check || options->list_outputs))
        return REFUSE_USAGE(log, "--patch writes a file, which --diff, --check and --list-outputs never do");
    if (options->diff && options->output)
        return REFUSE_USAGE(
            log, "--diff writes nothing, so it takes no -o; for both a tree and a patch, use --patch FILE");
    if (options->check && !options->output)
        return REFUSE_USAGE(log, "--check needs the output folder: give -o DIR");
    if (options->doctor &&
        (options->output || options->diff || options->patch || options->list_outputs || options->verify))
        return REFUSE_USAGE(log, "--doctor only looks, so it takes no output and no --verify");
    if (options->verify &&
        (!options->output || options->check || options->list_outputs || options->changed_only))
        return REFUSE_USAGE(
            log,
            "--verify compiles the whole output: give -o DIR, and no --check, --list-outputs or --changed-only");
    if (!options->verify && (options->compile_commands || options->compiler_flags.count))
        return REFUSE_USAGE(log, "-p and the flags after -- are for --verify");
    if (!options->verify && !options->doctor && options->architectures.count)
        return REFUSE_USAGE(log,
                            "--arch is for --verify and --doctor; the translation is the same for every GPU");
    if (options->check && options->force)
        return REFUSE_USAGE(log, "--check writes nothing, so it takes no --force");
    return true;
}

static bool check_team_options(const Options *options, Log log) {
    bool writes_nothing = options->diff || options->check || options->list_outputs || options->doctor;
    if (options->config && options->no_config)
        return REFUSE_USAGE(log, "give only one of --config and --no-config");
    if (options->save_fixes && (!options->output || writes_nothing))
        return REFUSE_USAGE(
            log,
            "--save-fixes stores the edits in the output folder: give -o DIR, and no --check or --list-outputs");
    if (options->save_fixes && options->fixes &&
        !file_is_same(log.arena, options->save_fixes, options->fixes))
        return REFUSE_USAGE(log, "the fixes are in %s, so --save-fixes must name that folder too",
                            options->fixes);
    if (options->write_baseline && !options->baseline)
        return REFUSE_USAGE(log, "--write-baseline needs the file's name: give --baseline FILE");
    if (options->write_baseline && writes_nothing)
        return REFUSE_USAGE(
            log,
            "--write-baseline writes a file, which --diff, --check, --list-outputs and --doctor never do");
    return true;
}

bool options_check(const Options *options, Log log) {
    if (options->explain)
        return (options->sources.count == 0 && options_print_file(options)) ||
               REFUSE_USAGE(log, "--explain translates nothing, so it takes no source or output");
    if (options->sources.count == 0 && !options->doctor)
        return REFUSE_USAGE(log, "no source is given; try 'chipify src/ -o hip/', or --help");
    if (options->compat_prefix && strpbrk(options->compat_prefix, "<>\"\r\n"))
        return REFUSE_USAGE(log, "--compat-include takes a path without quotes or angle brackets");
    if (options_print_file(options) && options->sources.count > 1)
        return REFUSE_USAGE(log, "only one file can be printed; for several, give -o DIR or --diff");
    FOR_EACH (const char *const, source, &options->sources)
        if (strcmp(*source, "-") == 0 && !options_print_file(options))
            return REFUSE_USAGE(log, "standard input can only be translated to standard output");
    return check_modes(options, log) && check_team_options(options, log);
}

/* Which options go together. */
#include "base/file.h"
#include "options/options.h"

bool options_only_look(const Options *options) {
    return !options->output && !options->diff && !options->patch && !options->list_outputs;
}

bool options_print_file(const Options *options) {
    return options_only_look(options) && !options->reports.count && !options->doctor && !options->verify &&
           !options->write_baseline && !options->check;
}

static bool check_modes(const Options *options, Log log) {
    if (options->diff + options->check + options->list_outputs > 1)
        return REFUSE_USAGE(log, "give only one of --diff, --check and --list-outputs");
    if (options->patch && (options->diff || options->check || options->list_outputs))
        return REFUSE_USAGE(log, "--patch writes a file, which --diff, --check and --list-outputs never do");
    if (options->diff && options->output)
        return REFUSE_USAGE(
            log, "--diff writes nothing, so it takes no -o; for both a tree and a patch, use --patch FILE");
    if (options->check && !options->output && !options->portable)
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

static bool check_portable(const Options *options, Log log) {
    if (options->profile || options->no_compat || options->compat_prefix || options->line_directives)
        return REFUSE_USAGE(
            log, "--portable takes none of --profile, --no-compat, --compat-include and --line-directives");
    if (options->sources.count > 1 ||
        (options->sources.count && file_is_regular(options->sources.items[0])) || options_print_file(options))
        return REFUSE_USAGE(log, "--portable ports one whole folder; try 'chipify . --portable --diff'");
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
    return (!options->portable || check_portable(options, log)) && check_modes(options, log) &&
           check_team_options(options, log);
}

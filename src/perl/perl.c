#include "perl/perl.h"

#include "base/file.h"
#include "base/path.h"
#include "perl/arguments.h"
#include "perl/output.h"
#include "perl/statistics.h"
#include "report/terminal.h"

#include <sys/stat.h>

/* The release that the tables are checked against. */
#define HIP_VERSION_TEXT "6.4.0"

typedef struct {
    MemoryGuard guard;
    /* For what lasts as long as the command, and for one file. */
    Arena arena;
    Arena scratch;
    char *const *arguments;
    PerlOptions options;
    ChipifyRun *run;
    Statistics totals;
    bool failed;
} Command;

/* A link called hipify-perl serves the builds that look for that name. */
bool perl_is_named(const char *program) {
    return str_in(str(path_name(program)), "chipify-perl hipify-perl");
}

static void print_diagnostics(Command *command, const Diagnostics *diagnostics) {
    Terminal terminal = terminal_open(stderr, COLOR_AUTO, false);
    Diagnostics shown = {0};
    FOR_EACH (const Diagnostic, diagnostic, diagnostics)
        if (diagnostic->level == LEVEL_ERROR || !command->options.quiet_warnings)
            PUSH(&command->scratch, &shown, *diagnostic);
    terminal_diagnostics(&terminal, &command->scratch, &shown);
    command->failed |= diagnostics_count(diagnostics, LEVEL_ERROR) > 0;
}

static bool is_allowed(const PerlOptions *options, const Diagnostic *diagnostic) {
    if (diagnostic->level == LEVEL_ERROR)
        return false;
    FOR_EACH (const char *const, name, &options->whitelist)
        if (strcmp(*name, diagnostic->cause) == 0)
            return true;
    return options->experimental && strcmp(diagnostic->code, "newer-rocm") == 0;
}

static bool lies_in_any(Arena *arena, const char *path, const Strings *places) {
    const char *real = places->count ? file_real_path(arena, path) : NULL;
    FOR_EACH (const char *const, place, places) {
        const char *real_place = file_real_path(arena, *place);
        if (real && real_place && path_within(real, real_place))
            return true;
    }
    return false;
}

static void deliver(const PerlOptions *options, const char *path, const LoneFile *file, Log log) {
    if (options->in_place)
        perl_write_in_place(path, file, log);
    else if (options->output)
        perl_write_output(path, options->output, file, log);
    else if (!options->no_output)
        (void)fwrite(file->output.data, 1, file->output.length, stdout);
}

static void count(Command *command, const char *path, const LoneFile *file, size_t warnings) {
    Statistics own = {.arena = &command->scratch};
    statistics_add(&own, file, warnings);
    statistics_add(&command->totals, file, warnings);
    if (own.changes + own.warnings)
        statistics_print(&own, path, stderr);
}

static void translate_file(Command *command, const char *path) {
    const PerlOptions *options = &command->options;
    Diagnostics diagnostics = {0};
    Log log = {&command->scratch, &diagnostics};
    LoneFile file;
    Diagnostics found = {0};
    bool is_translated =
        perl_translate(command->run, path, options->translation, (Log){log.arena, &found}, &file);
    FOR_EACH (const Diagnostic, diagnostic, &found)
        if (!is_allowed(options, diagnostic))
            PUSH(log.arena, &diagnostics, *diagnostic);
    if (is_translated)
        deliver(options, path, &file, log);
    print_diagnostics(command, &diagnostics);
    if (is_translated && options->prints_statistics)
        count(command, path, &file, diagnostics_count(&diagnostics, LEVEL_WARNING));
}

static void take_file(Command *command, const char *path) {
    Arena *scratch = &command->scratch;
    struct stat status;
    Diagnostics refusal = {0};
    if (lies_in_any(scratch, path, &command->options.excluded_files) ||
        lies_in_any(scratch, path, &command->options.excluded_folders)) {
        (void)fprintf(stderr, "Skipping the excluded file: %s\n", path_quote(scratch, str(path)).data);
    } else if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        log_add((Log){scratch, &refusal}, LEVEL_ERROR, "usage", path, "this is a folder")->advice =
            "Name its files, or translate it whole: chipify DIR -o OUT";
        print_diagnostics(command, &refusal);
    } else if ((command->run = chipify_new())) {
        translate_file(command, path);
    } else {
        arena_exhausted(scratch);
    }
    chipify_free(command->run);
    command->run = NULL;
    arena_release(scratch);
}

static void take_files(Command *command) {
    const PerlOptions *options = &command->options;
    FOR_EACH (const char *const, path, &options->files)
        take_file(command, *path);
    if (options->prints_statistics && options->files.count > 1)
        statistics_print(&command->totals, "GLOBAL", stderr);
}

static void carry_out(void *context) {
    Command *command = context;
    Diagnostics diagnostics = {0};
    Log log = {&command->arena, &diagnostics};
    if (perl_arguments_read(command->arguments, &command->options, log)) {
        if (command->options.help)
            perl_arguments_print_help(stdout);
        else if (command->options.version)
            printf("HIP version " HIP_VERSION_TEXT "\nchipify %s\n", chipify_version());
        else
            take_files(command);
    }
    log_lost_output(log, stdout);
    print_diagnostics(command, &diagnostics);
}

ChipifyStatus perl_main(char *const *arguments) {
    Command command = {.arguments = arguments};
    command.arena.guard = command.scratch.guard = &command.guard;
    command.totals.arena = &command.arena;
    bool has_memory = call_guarded(&command.guard, carry_out, &command);
    if (!has_memory)
        (void)fputs("chipify: error: out of memory\n", stderr);
    chipify_free(command.run);
    arena_release(&command.scratch);
    arena_release(&command.arena);
    return has_memory && !command.failed ? CHIPIFY_DONE : CHIPIFY_TROUBLE;
}

/* --verify: compiles the output. What the compiler finds is printed here and not added to the run's
 * diagnostics, where an error means that the run itself went wrong. */
#include "verify/verify.h"

#include "base/file.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "toolchain/gpus.h"
#include "verify/verification.h"

#include <errno.h>

/* If nothing names a GPU: one with 64 lanes, which differs most from NVIDIA's. */
static const char DEFAULT_GPU[] = "gfx90a";

typedef struct {
    Verification *verification;
    /* For each unit: NULL until it ends. */
    Ending **endings;
    size_t ended;
    /* Units are told in their order, however they end. */
    size_t told;
    size_t compiled;
} Tally;

static bool log_faults(Log log, const char *code, const Strings *faults) {
    FOR_EACH (const char *const, fault, faults)
        log_add(log, LEVEL_ERROR, code, "", "--verify: %s", *fault);
    return faults->count == 0;
}

static bool find_compiler(Verification *verification, Search *search) {
    if (!search->faults.count)
        verification->compiler = compiler_choose(verification->arena, search);
    if (verification->compiler.fault)
        PUSH(verification->arena, &search->faults, verification->compiler.fault);
    if (log_faults(verification->log, "toolchain", &search->faults))
        return true;
    LAST(verification->log.list).advice = "'chipify --doctor' tells what is installed.";
    return false;
}

static bool choose_gpus(const Strs *asked, const Strs *in_flags, const Install *install, Log log,
                        Gpus *gpus) {
    if (asked->count && in_flags->count) {
        log_add(log, LEVEL_ERROR, "usage", "", "give the GPUs with --arch or after --, not both");
        return false;
    }
    *gpus = in_flags->count ? gpus_choose(log.arena, in_flags, "--offload-arch", install)
                            : gpus_choose(log.arena, asked, "--arch", install);
    if (!gpus->origin) {
        gpus->origin = "the default; --arch chooses others";
        PUSH(log.arena, &gpus->names, str(DEFAULT_GPU));
    }
    return log_faults(log, "usage", &gpus->faults);
}

static Command *make_commands(Verification *verification, const Strs *gpus) {
    Command *commands = NEW_ARRAY(verification->arena, Command, verification->units.count + 1);
    for (size_t i = 0; i < verification->units.count; i++) {
        const Compilation *unit = &verification->units.items[i];
        const char *path = path_join(verification->arena, verification->output, unit->result->output);
        if (compiler_command(verification->arena, &verification->compiler, gpus, &unit->flags, path,
                             &commands[i]))
            continue;
        log_add(verification->log, LEVEL_ERROR, "toolchain", unit->result->entry->path,
                "its name or a flag holds a line break, which cannot pass through %s",
                verification->compiler.path)
            ->advice = "Set HIPCXX to clang++ itself.";
        return NULL;
    }
    return commands;
}

static void show_progress(const Tally *tally, size_t done) {
    const Verification *verification = tally->verification;
    progress_show(terminal_progress(verification->terminal, verification->options->quiet), "Compiling", done,
                  verification->units.count);
}

static void take_ending(void *context, size_t index, const Ending *ending) {
    Tally *tally = context;
    Verification *verification = tally->verification;
    size_t count = verification->units.count;
    Ending *kept = tally->endings[index] = NEW(verification->arena, Ending);
    *kept = *ending;
    kept->output = ending_is_success(ending) ? str("") : str_copy(verification->arena, ending->output);
    tally->compiled += ending_is_success(ending);
    show_progress(tally, count);
    for (; tally->told < count && (kept = tally->endings[tally->told]); tally->told++) {
        if (ending_is_success(kept))
            continue;
        Diagnostics errors = verify_explain(verification, &verification->units.items[tally->told], kept);
        terminal_diagnostics(verification->terminal, verification->arena, &errors);
    }
    show_progress(tally, ++tally->ended);
}

/* Quoted if need be, so that no name can drive the terminal. */
static const char *shown(Arena *arena, const char *text) {
    return path_quote(arena, str(text)).data;
}

static void tell_start(const Verification *verification, const Gpus *gpus, const Command *commands) {
    FILE *messages = verification->terminal->stream;
    Arena *arena = verification->arena;
    if (!messages || verification->options->quiet)
        return;
    (void)fprintf(messages, "Compiling with %s for %s (from %s).\n",
                  shown(arena, verification->compiler.path), gpus_text(arena, &gpus->names), gpus->origin);
    for (size_t i = 0; verification->options->verbose && i < verification->units.count; i++) {
        FOR_EACH (const char *const, argument, &commands[i].arguments)
            (void)fprintf(messages, " %s", shown(arena, *argument));
        Strings piped = {0};
        words_split(arena, commands[i].input, &piped);
        FOR_EACH (const char *, argument, &piped)
            (void)fprintf(messages, "%s %s", argument == piped.items ? "\n   on standard input:" : "",
                          shown(arena, *argument));
        (void)fputc('\n', messages);
    }
}

static void tell_end(const Tally *tally) {
    const Verification *verification = tally->verification;
    FILE *messages = verification->terminal->stream;
    size_t count = verification->units.count;
    if (!messages)
        return;
    for (size_t i = 0; i < count; i++)
        if (!ending_is_success(tally->endings[i]))
            (void)fprintf(messages, "Does not compile: %s\n",
                          shown(verification->arena, verification->units.items[i].result->entry->path));
    if (verification->unlisted)
        (void)fprintf(messages, "Left out, since compile_commands.json has no command for them: %zu.\n",
                      verification->unlisted);
    if (count == 0)
        (void)fputs("The output has no translated unit; a header is compiled only where it is included.\n",
                    messages);
    (void)fprintf(messages, "%zu of %zu compile\n", tally->compiled, count);
}

static Compiled outcome_of(const Tally *tally, Strs gpus) {
    Verification *verification = tally->verification;
    size_t count = verification->units.count;
    Compiled compiled = {gpus, count, .failures = count - tally->compiled};
    for (size_t i = 0; i < count; i++) {
        const Result *unit = verification->units.items[i].result;
        if (!ending_is_success(tally->endings[i])) {
            map_add(verification->arena, &compiled.failing, str(unit->entry->path));
            continue;
        }
        Files files = verify_reached_files(verification, unit->file);
        FOR_EACH (File *, file, &files) {
            const Result *reached = results_of_file(verification->results, *file);
            if (reached)
                map_add(verification->arena, &compiled.passing, str(reached->entry->path));
        }
    }
    return compiled;
}

bool verify_output(const Options *options, const Results *results, const Terminal *terminal, Log log,
                   Compiled *compiled) {
    Arena *arena = log.arena;
    Verification verification = {options, results, terminal,
                                 log,     arena,   .output = file_real_path(arena, options->output)};
    if (!verification.output) {
        log_system_error(log, options->output, "use this path", errno);
        return false;
    }
    Strs in_flags = {0};
    Gpus gpus = {0};
    Search search = install_search(arena);
    if (!verify_list_units(&verification, &in_flags) || !find_compiler(&verification, &search) ||
        !choose_gpus(&options->architectures, &in_flags, install_chosen(&search), log, &gpus))
        return false;
    const Command *commands = make_commands(&verification, &gpus.names);
    if (!commands)
        return false;
    size_t count = verification.units.count;
    size_t jobs = options->jobs ? options->jobs : parallel_processors();
    Tally tally = {&verification, .endings = NEW_ARRAY(arena, Ending *, count + 1)};
    tell_start(&verification, &gpus, commands);
    show_progress(&tally, 0);
    process_run_all(arena, commands, count, jobs < MAX_THREADS ? jobs : MAX_THREADS, take_ending, &tally);
    tell_end(&tally);
    *compiled = outcome_of(&tally, gpus.names);
    return compiled->failures > 0;
}

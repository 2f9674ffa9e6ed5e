/* The public API, and the order of a run's stages. */
#include "base/file.h"
#include "base/path.h"
#include "report/explain.h"
#include "run/layout.h"
#include "run/baseline.h"
#include "run/config.h"
#include "run/fixes.h"
#include "run/memo.h"
#include "run/mirror.h"
#include "run/workers.h"

const char *chipify_version(void) {
    return CHIPIFY_VERSION_TEXT;
}

ChipifyRun *chipify_new(void) {
    ChipifyRun *run = calloc(1, sizeof *run);
    if (run) {
        run->arena = (Arena){&run->guard, .is_large = true};
        run->scratch.guard = &run->guard;
    }
    return run;
}

void chipify_free(ChipifyRun *run) {
    if (!run)
        return;
    if (run->output)
        state_close(&run->output->state);
    workers_stop(run);
    arena_release(&run->scratch);
    arena_release(&run->arena);
    free(run);
}

void chipify_set_streams(ChipifyRun *run, FILE *out, FILE *messages) {
    run->out = out;
    run->messages = messages;
}

void chipify_find_config(ChipifyRun *run) {
    run->options.finds_config = true;
}

static void open_terminal(ChipifyRun *run) {
    run->terminal = terminal_open(run->messages, run->options.color, run->options.verbose);
}

static void print_new_diagnostics(ChipifyRun *run) {
    size_t count = run->diagnostics.count - run->printed;
    open_terminal(run);
    if (count)
        terminal_diagnostics(&run->terminal, &run->scratch,
                             &(Diagnostics){run->diagnostics.items + run->printed, count, count});
    run->printed = run->diagnostics.count;
}

typedef struct {
    ChipifyRun *run;
    const char *name;
    const char *value;
    ChipifyStatus status;
} Request;

static ChipifyStatus guarded(Request *request, void (*work)(void *request)) {
    ChipifyRun *run = request->run;
    if (!run->is_out_of_memory && call_guarded(&run->guard, work, request))
        return request->status;
    run->is_out_of_memory = true;
    if (run->messages)
        (void)fputs("chipify: error: out of memory\n", run->messages);
    return CHIPIFY_TROUBLE;
}

static void set_option(void *context) {
    Request *request = context;
    ChipifyRun *run = request->run;
    if (!request->name)
        PUSH(&run->arena, &run->options.sources, str_copy(&run->arena, str(request->value)).data);
    else if (!options_set(&run->options, request->name, request->value, run_log(run)))
        request->status = CHIPIFY_TROUBLE;
    print_new_diagnostics(run);
}

ChipifyStatus chipify_set_option(ChipifyRun *run, const char *name, const char *value) {
    return guarded(&(Request){run, name ? name : "", value, CHIPIFY_DONE}, set_option);
}

ChipifyStatus chipify_add_source(ChipifyRun *run, const char *path) {
    return guarded(&(Request){run, NULL, path ? path : "", CHIPIFY_DONE}, set_option);
}

static bool has_errors(const ChipifyRun *run) {
    return run_error_count(run) > 0;
}

static bool load_tables(ChipifyRun *run) {
    const Options *options = &run->options;
    run->tables = tables_load(&run->arena, run_log(run));
    if (!run_load_profile(run))
        return false;
    FOR_EACH (const char *const, path, &options->maps) {
        Str bytes;
        int error = file_read(&run->arena, *path, MAX_SOURCE_SIZE, &bytes);
        if (error)
            log_system_error(run_log(run), *path, "read the map", error);
        else
            tables_add_map(run->tables, *path, bytes, run_log(run));
    }
    FOR_EACH (const Str, code, &options->allowed)
        if (!tables_code(run->tables, *code))
            log_add(run_log(run), LEVEL_ERROR, "usage", "", "--allow: there is no warning code '%.*s'",
                    STR_ARG(*code));
    return !has_errors(run);
}

static void start_project(ChipifyRun *run) {
    const Options *options = &run->options;
    RowFilter filter = {.compat = !options->no_compat,
                        .warp32 = !options->no_compat && !options->native_warp};
    run->project = (Project){.arena = &run->arena, .tables = run->tables, .filter = filter};
    run->rule_options =
        (RuleOptions){.inlines_compat = options_print_file(options) && !options->compat_prefix,
                      .compat_prefix = options->compat_prefix};
}

static void explain_subject(ChipifyRun *run) {
    Str text = explain(run->tables, &run->scratch, str(run->options.explain));
    if (text.length == 0)
        log_add(run_log(run), LEVEL_ERROR, "usage", "",
                "'%s' is neither a warning code nor a name in the tables", run->options.explain)
            ->advice = "A name that is the same in CUDA and in HIP needs no row, and is left as it is.";
    else if (run->out)
        (void)fputs(text.data, run->out);
}

static bool open_output(ChipifyRun *run) {
    const Options *options = &run->options;
    if (!options->output || options->list_outputs)
        return true;
    run->output = NEW(&run->arena, Output);
    *run->output = (Output){.only_checks = options->check || options->only_saves,
                            .force = options->force,
                            .defers_folders = options->sources_only || options->changed_only};
    State *state = &run->output->state;
    if (!state_open(state, options->output, !options->check, run_log(run)))
        return false;
    state->pristine.is_wary = options->only_saves;
    if (options->fixes)
        pristine_index(&state->pristine, &run->arena);
    return true;
}

static void list_outputs(ChipifyRun *run) {
    FOR_EACH (Job *, job, &run->jobs) {
        const char *path =
            (*job)->is_kept
                ? path_join(&run->scratch, run->options.output ? run->options.output : "", (*job)->output)
                : NULL;
        if (path && run->out)
            (void)fprintf(run->out, "%s\n",
                          strpbrk(path, "\r\n\"") ? path_quote(&run->scratch, str(path)).data : path);
    }
}

static bool perform(ChipifyRun *run);

typedef struct {
    ChipifyRun *run;
    ChipifyRun *caller;
    const Options *options;
    bool is_done;
} Saver;

static void perform_saving(void *context) {
    Saver *saver = context;
    ChipifyRun *run = saver->run;
    run->options = options_copy(&run->arena, saver->options);
    run->options.only_saves = true;
    saver->is_done = perform(run);
    if (saver->is_done)
        fixes_save(run, saver->caller);
    for (size_t i = 0; !saver->is_done && i < run->diagnostics.count; i++) {
        const Diagnostic *cause = &run->diagnostics.items[i];
        if (cause->level == LEVEL_ERROR)
            log_add(run_log(saver->caller), LEVEL_ERROR,
                    str_copy(&saver->caller->arena, str(cause->code)).data, cause->path, "%s",
                    cause->message);
    }
}

/* Fixes are saved by a run of their own, so that this one is no different from any run with fixes. */
static bool save_fixes(ChipifyRun *run, const Options *options) {
    Saver saver = {chipify_new(), run, options, false};
    if (!saver.run)
        arena_exhausted(&run->arena);
    run->arena.guard = &saver.run->guard;
    bool had_memory = call_guarded(&saver.run->guard, perform_saving, &saver);
    run->arena.guard = &run->guard;
    chipify_free(saver.run);
    if (!had_memory)
        arena_exhausted(&run->arena);
    return saver.is_done;
}

static bool settle_options(ChipifyRun *run) {
    Options *options = &run->options;
    if (has_errors(run) || !config_apply(options, run_log(run)) || !options_check(options, run_log(run)))
        return false;
    if (options->save_fixes)
        options->fixes = options->save_fixes;
    open_terminal(run);
    return true;
}

/* `asked` are the options before a profile added to them. */
static bool prepare(ChipifyRun *run, const Options *asked) {
    return run_check_reports(run) && run_plan(run) && fixes_check_folder(run) && baseline_load(run) &&
           (!asked->save_fixes || asked->only_saves || save_fixes(run, asked)) && fixes_load(run) &&
           open_output(run);
}

/* A run that the memo serves needs no tables, unless its options have to be checked against them. */
static bool refers_to_tables(const Options *options) {
    return options->profile || options->selections.count || options->out_of_place_only ||
           options->maps.count || options->allowed.count || options->fixes;
}

/* Returns whether it came as far as translating. The lock is taken before the sources are read, so that of
 * two runs at once the later one leaves the later state. */
static bool perform(ChipifyRun *run) {
    Options asked = options_copy(&run->arena, &run->options);
    bool tables_can_wait = memo_begin(run) && !refers_to_tables(&asked);
    if (!tables_can_wait && !load_tables(run))
        return false;
    start_project(run);
    if (run->options.explain) {
        explain_subject(run);
        return false;
    }
    if (run->options.sources.count == 0 || !prepare(run, &asked))
        return false;
    if (memo_recall(run))
        return true;
    if (tables_can_wait)
        run->project.tables = run->tables = tables_load(&run->arena, run_log(run));
    if (!workers_start(run))
        return false;
    run_read(run);
    if (!layout_name_outputs(run))
        return false;
    fixes_find_orphans(run);
    run_translate(run);
    if (run->options.check && !run->options.quiet)
        mirror_print_changes(run);
    if (run->patch_prefixes.count && !run->options.only_saves)
        run_deliver_patch(run);
    if (run->options.list_outputs)
        list_outputs(run);
    return true;
}

static ChipifyStatus status_of(const ChipifyRun *run) {
    const Totals *totals = &run->totals;
    if (has_errors(run))
        return CHIPIFY_TROUBLE;
    bool is_stale = run->options.check && totals->written + totals->removed > 0;
    return is_stale || run->has_findings || (run->options.warnings_fail && totals->counts[LEVEL_WARNING])
               ? CHIPIFY_FINDINGS
               : CHIPIFY_DONE;
}

static void execute(void *context) {
    Request *request = context;
    ChipifyRun *run = request->run;
    bool has_translated = settle_options(run) && perform(run);
    log_lost_output(run_log(run), run->out);
    if (!run->is_recalled)
        run_conclude(run);
    const Options *options = &run->options;
    if (has_translated) {
        memo_store(run);
        run_write_reports(run);
    }
    if (options->doctor && !has_errors(run)) {
        run->printed = run->diagnostics.count;
        run_doctor(run);
    }
    print_new_diagnostics(run);
    if (has_translated && !options->quiet && !options_print_file(options) && !options->list_outputs &&
        !options->doctor)
        terminal_summary(&run->terminal, &run->scratch, &run->totals);
    if (has_translated && options->verify && !has_errors(run)) {
        run_verify(run);
        print_new_diagnostics(run);
    }
    request->status = status_of(run);
}

ChipifyStatus chipify_run(ChipifyRun *run) {
    if (run->has_run)
        return CHIPIFY_TROUBLE;
    run->has_run = true;
    ChipifyStatus status = guarded(&(Request){.run = run}, execute);
    if (run->output)
        state_close(&run->output->state);
    return status;
}

size_t chipify_diagnostic_count(const ChipifyRun *run) {
    return run->diagnostics.count;
}

static const Diagnostic *diagnostic_at(const ChipifyRun *run, size_t index) {
    static const Diagnostic none = {0};
    return index < run->diagnostics.count ? &run->diagnostics.items[index] : &none;
}

ChipifyLevel chipify_diagnostic_level(const ChipifyRun *run, size_t index) {
    static const ChipifyLevel levels[] = {
        [LEVEL_NOTE] = CHIPIFY_NOTE, [LEVEL_WARNING] = CHIPIFY_WARNING, [LEVEL_ERROR] = CHIPIFY_ERROR};
    return levels[diagnostic_at(run, index)->level];
}

const char *chipify_diagnostic_code(const ChipifyRun *run, size_t index) {
    return diagnostic_at(run, index)->code;
}

const char *chipify_diagnostic_message(const ChipifyRun *run, size_t index) {
    return diagnostic_at(run, index)->message;
}

const char *chipify_diagnostic_place(const ChipifyRun *run, size_t index, unsigned *line, unsigned *column) {
    const Diagnostic *diagnostic = diagnostic_at(run, index);
    if (line)
        *line = diagnostic->line;
    if (column)
        *column = diagnostic->column;
    return diagnostic->path;
}

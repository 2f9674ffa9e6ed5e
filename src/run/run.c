/* options → plan → tokens and facts → meaning → rules → results → fixes → outputs, reports, verify */
#include "run/run.h"

#include "fixes/fixes.h"
#include "options/config.h"
#include "plan/planner.h"
#include "report/baseline.h"
#include "report/conclusion.h"
#include "report/explain.h"
#include "report/files.h"
#include "report/patch.h"
#include "report/printing.h"
#include "tree/mirror.h"
#include "tree/unit_cache.h"
#include "verify/verify.h"

/* What each stage has given so far. */
typedef struct {
    Rulebook rulebook;
    Plan plan;
    Baseline baseline;
    Fixes fixes;
    bool has_memo;
    Memo memo;
    Semantics semantics;
    SavedFixes saved;
    Mirrored mirrored;
    Totals totals;
    /* A --check of the sources themselves has found a patch to apply. */
    bool is_patch_due;
    Compiled compiled;
} Stages;

static Terminal terminal_of(const ChipifyRun *run) {
    return terminal_open(run->messages, (ColorChoice)run->options.color, run->options.verbose);
}

void run_print_new_diagnostics(ChipifyRun *run) {
    size_t count = run->diagnostics.count - run->printed;
    Terminal terminal = terminal_of(run);
    if (count)
        terminal_diagnostics(&terminal, &run->scratch,
                             &(Diagnostics){run->diagnostics.items + run->printed, count, count});
    run->printed = run->diagnostics.count;
}

static bool settle_options(Options *options, Log log) {
    return !log_error_count(log) && config_apply(options, log) && options_check(options, log) &&
           (!options->save_fixes || options_set(options, "fixes", options->save_fixes, log));
}

static bool writes_folder(const Options *options) {
    return options->output && !options->check && !options->list_outputs;
}

/* git keeps no empty folder, so the one that chipify.json names need not exist. */
static bool load_fixes(const Options *options, Log log, Fixes *fixes) {
    return fixes_load(options->fixes, options->save_fixes || !option_is_in(options->typed, "fixes"), log,
                      fixes);
}

/* The lock is taken before the sources are read, so that of two runs at once the later one leaves the later
 * state. */
static bool prepare(ChipifyRun *run, Stages *stages) {
    const Options *options = &run->options;
    Log log = run_log(run);
    return reports_check(options, log) &&
           plan_make(options, stages->rulebook.profile, &run->scratch, log, &stages->plan) &&
           baseline_load(options->baseline, options->write_baseline, log, &stages->baseline) &&
           load_fixes(options, log, &stages->fixes) &&
           (!options->output || options->list_outputs ||
            state_open(&run->state, options->output, !options->check, log));
}

/* All but the inputs that the results depend on. */
static Strs settings_of(ChipifyRun *run, const Stages *stages) {
    Arena *arena = &run->scratch;
    Strs settings = {0};
    FOR_EACH (const char *const, source, &run->options.sources)
        PUSH(arena, &settings, str(*source));
    FOR_EACH (const Str, setting, &run->options.as_set)
        PUSH(arena, &settings, *setting);
    for (size_t i = 0; stages->rulebook.tables && i < stages->rulebook.tables->added_texts.count; i++)
        PUSH(arena, &settings, stages->rulebook.tables->added_texts.items[i]);
    FOR_EACH (FixFile *const, fix, &stages->fixes.files) {
        PUSH(arena, &settings, str((*fix)->path));
        PUSH(arena, &settings, (*fix)->text);
    }
    PUSH(arena, &settings, stages->baseline.text);
    FOR_EACH (const char *const, folder, &stages->plan.include_folders)
        PUSH(arena, &settings, str(*folder));
    FOR_EACH (const Diagnostic, diagnostic, &run->diagnostics)
        PUSH(arena, &settings, str_format(arena, "%s: %s", diagnostic->path, diagnostic->message));
    return settings;
}

/* Beside the sources, the plan depends on the output of the run before. */
static bool recall(ChipifyRun *run, Stages *stages, int64_t started) {
    stages->has_memo &= !stages->plan.scope.is_beside_sources;
    if (!stages->has_memo)
        return false;
    Strs settings = settings_of(run, stages);
    Conclusion conclusion;
    stages->memo = memo_open(&run->scratch, started, &settings, &stages->plan.listing.entries);
    if (!memo_recall(&stages->memo, &run->state, &run->arena, &conclusion))
        return false;
    run->diagnostics = conclusion.diagnostics;
    stages->totals = conclusion.totals;
    return true;
}

static bool translate_all(ChipifyRun *run, Stages *stages, Results *results) {
    const Options *options = &run->options;
    Terminal terminal = terminal_of(run);
    ParsedUnits earlier = options->output ? unit_cache_read(options->output, &run->arena) : (ParsedUnits){0};
    workers_start(&run->workers, &run->arena, terminal_progress(&terminal, options->quiet), options->jobs,
                  stages->plan.items.count);
    run->translator = translator_new(&stages->plan, &stages->rulebook, &run->workers, run_log(run));
    return translator_read(run->translator, &earlier, &stages->semantics) &&
           translator_apply_rules(run->translator, results);
}

static Results with_fixes(ChipifyRun *run, const Fixer *fixer, const Results *results) {
    Results fixed = fixes_apply(fixer, results);
    return translator_finish(run->translator, &fixed);
}

/* Edits are saved against what the fixes so far give. What is wrong with those is told when they are applied
 * again. */
static bool apply_fixes(ChipifyRun *run, Stages *stages, const Results *results) {
    Fixer fixer = {&stages->fixes,
                   {translator_clang(run->translator), stages->rulebook.tables},
                   &run->scratch,
                   run_log(run)};
    if (run->options.save_fixes) {
        Fixer unheard = fixer;
        Diagnostics told_later = {0};
        unheard.log.list = &told_later;
        Results so_far = with_fixes(run, &unheard, results);
        stages->saved = fixes_save(&fixer, &so_far, &run->state);
        if (!load_fixes(&run->options, unheard.log, &stages->fixes))
            return load_fixes(&run->options, fixer.log, &stages->fixes);
    }
    run->results = with_fixes(run, &fixer, results);
    return true;
}

static void check_sources(ChipifyRun *run, Stages *stages) {
    Diagnostics unheard = {0};
    stages->is_patch_due = patch_deliver(&run->results, NULL, run->options.quiet ? NULL : run->out,
                                         &run->scratch, (Log){&run->arena, &unheard});
    if (!stages->is_patch_due)
        return;
    Diagnostic *note = log_add(run_log(run), LEVEL_NOTE, "stale-output", run->options.sources.items[0],
                               "the port to AMD is out of date");
    note->advice = "Run chipify with --portable --diff, and apply the patch.";
    note->is_shown = true;
}

static void deliver(ChipifyRun *run, Stages *stages) {
    const Options *options = &run->options;
    const Results *results = &run->results;
    MirrorOptions mirroring = {options->check, options->force, options->switch_sources,
                               stages->fixes.has_folder};
    if (options_print_file(options))
        print_translation(run->out, &run->scratch, results);
    else if (options->list_outputs)
        print_outputs(run->out, &run->scratch, results, options->output);
    else if (options->output)
        stages->mirrored = mirror_update(&run->state, results, &mirroring, &run->workers);
    if (options->check && !options->output)
        check_sources(run, stages);
    else if (options->check && !options->quiet)
        print_differences(run->out, results, &stages->mirrored);
    if ((options->diff || options->patch) && !stages->mirrored.is_refused)
        patch_deliver(results, options->patch, run->out, &run->scratch, run_log(run));
    log_lost_output(run_log(run), run->out);
}

/* A run that leaves the output as it was writes nothing, unless it has learnt something. A unit that crashed
 * is to be tried again. */
static void remember(ChipifyRun *run, const Stages *stages) {
    bool has_parsed = stages->semantics.new_count > 0;
    if (writes_folder(&run->options) && has_parsed)
        unit_cache_write(&run->state, &run->scratch, &stages->semantics.parsed);
    if (stages->has_memo && !stages->semantics.has_crashed &&
        (has_parsed || stages->mirrored.written || stages->mirrored.removed || stages->memo.is_outdated))
        memo_store(&stages->memo, &run->state, &run->scratch, &run->results.project->probed_paths,
                   &(Conclusion){run->diagnostics, stages->totals});
}

static void write_reports(ChipifyRun *run, const Stages *stages) {
    reports_write(&run->options, &run->results, &stages->mirrored, &stages->compiled, &run->scratch,
                  run_log(run));
}

/* Returns whether the sources were translated, or need not be. */
static bool perform(ChipifyRun *run, Stages *stages) {
    const Options *options = &run->options;
    Log log = run_log(run);
    int64_t started = stamp_now();
    stages->has_memo = options->output && !options_have_trait(options, NEEDS_RESULTS);
    bool tables_can_wait = stages->has_memo && !options_have_trait(options, NEEDS_TABLES);
    if (!tables_can_wait && !rulebook_load(options, log, &stages->rulebook))
        return false;
    if (options->explain)
        explain_print(stages->rulebook.tables, options->explain, run->out, log);
    if (options->sources.count == 0 || !prepare(run, stages))
        return false;
    if (recall(run, stages, started))
        return true;
    Results plain;
    if ((tables_can_wait && !rulebook_load(options, log, &stages->rulebook)) ||
        !translate_all(run, stages, &plain) || !apply_fixes(run, stages, &plain))
        return false;
    deliver(run, stages);
    Conclusion conclusion =
        conclude(&run->arena, &run->diagnostics, &run->results, &stages->mirrored, &options->allowed);
    run->diagnostics = conclusion.diagnostics;
    stages->totals = conclusion.totals;
    if (stages->mirrored.is_refused)
        return false;
    stages->totals.in_baseline = baseline_apply(&stages->baseline, &run->results, &run->scratch, log);
    remember(run, stages);
    if (!options->verify)
        write_reports(run, stages);
    return true;
}

static void summarize(ChipifyRun *run, const Stages *stages, const Terminal *terminal) {
    const Options *options = &run->options;
    if (!options->quiet && !options_print_file(options) && !options->list_outputs && !options->doctor)
        terminal_summary(terminal, &run->scratch,
                         &(Summary){stages->totals, &run->diagnostics, stages->plan.listing.left_out,
                                    stages->saved.saved, stages->saved.removed, options->output,
                                    stages->mirrored.written, stages->mirrored.removed,
                                    stages->mirrored.adopted, options->check});
}

ChipifyStatus run_stages(ChipifyRun *run) {
    const Options *options = &run->options;
    Log log = run_log(run);
    Stages *stages = NEW(&run->arena, Stages);
    bool has_translated = settle_options(&run->options, log) && perform(run, stages);
    bool has_findings =
        stages->is_patch_due || (options->check && stages->mirrored.written + stages->mirrored.removed > 0);
    Terminal terminal = terminal_of(run);
    if (options->doctor && !log_error_count(log)) {
        run->printed = run->diagnostics.count;
        has_findings |= doctor_examine(options, stages->rulebook.tables, &run->results, run->out, log);
    }
    run_print_new_diagnostics(run);
    if (has_translated)
        summarize(run, stages, &terminal);
    if (has_translated && options->verify) {
        if (!log_error_count(log))
            has_findings |= verify_output(options, &run->results, &terminal, log, &stages->compiled);
        /* The reports have waited, since they tell what compiles. */
        write_reports(run, stages);
        run_print_new_diagnostics(run);
    }
    has_findings |= options->warnings_fail && diagnostics_count(&run->diagnostics, LEVEL_WARNING);
    return log_error_count(log) ? CHIPIFY_TROUBLE : has_findings ? CHIPIFY_FINDINGS : CHIPIFY_DONE;
}

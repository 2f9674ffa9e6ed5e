/* Puts together what the jobs left: the patch, the diagnostics and the totals. */
#include "base/file.h"
#include "base/path.h"
#include "report/patch.h"
#include "run/baseline.h"
#include "run/fixes.h"

/* Each input gets the headers that its own files include, beside them. */
static void add_compat_to_patch(ChipifyRun *run, Buffer *patch) {
    Map added = {0};
    Set *needed = NEW_ARRAY(patch->arena, Set, run->inputs.count);
    FOR_EACH (Job *, job, &run->jobs)
        if ((*job)->entry.input)
            set_merge(&needed[(*job)->entry.input - run->inputs.items], (*job)->compat);
    for (size_t i = 0; i < run->inputs.count; i++) {
        const Input *input = &run->inputs.items[i];
        FOR_EACH (const Compat, compat, &run->tables->compats) {
            const char *path = path_join(patch->arena, COMPAT_FOLDER, compat->name);
            const Job *job = map_get(&run->by_output, str(path));
            Compat fixed = *compat;
            if (job && job->fix && job->fix->is_applied)
                fixed.text = job->fix->original.fixed;
            if (set_has(needed[i], compat->id) &&
                map_add(patch->arena, &added, str(path_join(patch->arena, input->root, path))))
                patch_compat(patch, run->patch_prefixes.items[i], input, path, &fixed);
        }
    }
}

void run_deliver_patch(ChipifyRun *run) {
    Buffer patch = {.arena = &run->scratch};
    FOR_EACH (Job *, job, &run->jobs)
        buffer_add(&patch, (*job)->patch);
    add_compat_to_patch(run, &patch);
    Str text = buffer_text(&patch);
    int error = run->options.patch ? file_replace(&run->scratch, run->options.patch, text) : 0;
    if (error)
        log_system_error(run_log(run), run->options.patch, "write it", error);
    if (run->options.diff && run->out)
        (void)fwrite(text.data, 1, text.length, run->out);
}

static bool is_allowed(const ChipifyRun *run, const Diagnostic *diagnostic) {
    return diagnostic->level != LEVEL_ERROR && strs_contain(&run->options.allowed, str(diagnostic->code));
}

static void count_job(Totals *totals, const Job *job) {
    if (job->entry.kind == ENTRY_FOLDER) {
        totals->written += totals->only_checked && job->outcome == OUTCOME_CHANGED;
        return;
    }
    totals->translated += job->is_changed;
    totals->copied += job->entry.input && !job->is_changed && !job->failed;
    totals->fixes_applied += job->fix && job->fix->is_applied;
    totals->edits += job->edit_count;
    totals->written += job->is_kept && job->outcome == OUTCOME_CHANGED;
    totals->removed += !job->is_kept && job->outcome == OUTCOME_CHANGED;
}

static void add_diagnostics(ChipifyRun *run, Diagnostics *all, const Diagnostics *some) {
    FOR_EACH (const Diagnostic, diagnostic, some)
        if (!is_allowed(run, diagnostic))
            PUSH(&run->arena, all, *diagnostic);
}

void run_conclude(ChipifyRun *run) {
    Totals *totals = &run->totals;
    totals->only_checked = run->options.check;
    Diagnostics all = {0};
    add_diagnostics(run, &all, &run->diagnostics);
    FOR_EACH (Job *, job, &run->jobs) {
        if (!(*job)->output)
            continue;
        count_job(totals, *job);
        add_diagnostics(run, &all, &(*job)->diagnostics);
    }
    baseline_apply(run, &all);
    run->diagnostics = all;
    const char *last_warned = NULL;
    FOR_EACH (const Diagnostic, diagnostic, &all) {
        totals->counts[diagnostic->level]++;
        if (diagnostic->level != LEVEL_WARNING)
            continue;
        totals->files_with_warnings += !last_warned || strcmp(last_warned, diagnostic->path) != 0;
        last_warned = diagnostic->path;
    }
    totals->output = run->output ? run->options.output : NULL;
}

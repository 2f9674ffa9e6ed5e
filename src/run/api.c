/* The public API. */
#include "run/run.h"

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
    state_close(&run->state);
    translator_close(run->translator);
    workers_stop(&run->workers);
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
    run_print_new_diagnostics(run);
}

ChipifyStatus chipify_set_option(ChipifyRun *run, const char *name, const char *value) {
    return guarded(&(Request){run, name ? name : "", value, CHIPIFY_DONE}, set_option);
}

ChipifyStatus chipify_add_source(ChipifyRun *run, const char *path) {
    return guarded(&(Request){run, NULL, path ? path : "", CHIPIFY_DONE}, set_option);
}

static void execute(void *context) {
    Request *request = context;
    request->status = run_stages(request->run);
}

ChipifyStatus chipify_run(ChipifyRun *run) {
    if (run->has_run)
        return CHIPIFY_TROUBLE;
    run->has_run = true;
    ChipifyStatus status = guarded(&(Request){.run = run}, execute);
    state_close(&run->state);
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

#include "perl/translation.h"

#include "run/run.h"

bool perl_translate(ChipifyRun *run, const char *path, LoneFileOptions options, Log log, LoneFile *file) {
    run->options.lone_file = options;
    run->options.lone_file.is_on = true;
    chipify_add_source(run, path);
    chipify_set_option(run, "no-compat", NULL);
    chipify_set_option(run, "no-build-files", NULL);
    chipify_set_option(run, "rocm", "6.4");
    chipify_set_option(run, "jobs", "1");
    ChipifyStatus status = chipify_run(run);
    if (run->is_out_of_memory)
        arena_exhausted(log.arena);
    FOR_EACH (const Diagnostic, diagnostic, &run->diagnostics)
        PUSH(log.arena, log.list, *diagnostic);
    if (status == CHIPIFY_TROUBLE)
        return false;
    const Result *result = run->results.list.count ? run->results.list.items[0] : NULL;
    if (!result || !result->file) {
        log_add(log, LEVEL_ERROR, "usage", path, "this is not a file");
        return false;
    }
    *file = (LoneFile){result->bytes, result->text, result->edits, result_content(log.arena, result)};
    return true;
}

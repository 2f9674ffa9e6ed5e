/* What has to wait for the fixes, since it goes by the final text. */
#include "plan/renaming.h"
#include "rules/line_directives.h"
#include "translate/texts.h"
#include "translate/translator.h"

static void add_directives(void *context, Thread *thread, const Readings *batch) {
    Results *results = context;
    Worker *worker = thread->worker;
    for (size_t i = 0; i < batch->count; i++, thread_end_file(thread)) {
        Result *result =
            results_revise(&worker->lasting, results, results->by_file.items[batch->items[i]->file->id]);
        Edits directives = line_directives_for(&worker->scratch, thread->clang, results->project->tables,
                                               result->text, result->entry->location, &result->edits);
        result->line_directives = edits_copy(&worker->lasting, &directives);
    }
}

static void add_all_directives(Translator *translator, Results *results) {
    Readings readings = {0};
    FOR_EACH (const Result *const, result, &results->list)
        if ((*result)->file && (*result)->file->is_source && (*result)->text.data && !(*result)->is_left &&
            !(*result)->has_failed)
            PUSH(&translator->scratch, &readings, translator->readings.items[(*result)->file->id]);
    translator_spread(translator, "Translating", &readings, add_directives, results);
}

static void spare_sources(Translator *translator, Results *results) {
    Arena *arena = translator->log.arena;
    for (size_t i = 0; i < results->list.count; i++) {
        const Result *result = results->list.items[i];
        if (!result->meets_source || !result_is_kept(results->scope, result))
            continue;
        Result *revised = results_revise(arena, results, i);
        revised->has_failed =
            !plan_spares_source(translator->plan, result, result_content(&translator->scratch, result),
                                &translator->scratch, (Log){arena, &revised->diagnostics});
    }
}

Results translator_finish(Translator *translator, const Results *results) {
    Results finished = results_copy(translator->log.arena, results);
    if (translator->plan->options->line_directives)
        add_all_directives(translator, &finished);
    spare_sources(translator, &finished);
    arena_release(&translator->scratch);
    return finished;
}

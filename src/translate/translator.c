/* Sets up the project and the threads, and calls the passes. */
#include "translate/translator.h"

#include "facts/folders.h"
#include "plan/renaming.h"
#include "translate/texts.h"

static void add_file(Translator *translator, const Planned *item) {
    File *file = project_add_file(&translator->project, item->entry->location, item->output);
    file->input = item->entry->relative;
    file->sections = item->sections;
    file->is_verbatim = item->treatment == TREAT_AS_OWN_HEADER;
    file->is_source = item->treatment == TREAT_AS_SOURCE;
    Reading *reading = NEW(translator->log.arena, Reading);
    *reading = (Reading){file, item, item->entry, .is_left = item->is_left};
    PUSH(translator->log.arena, &translator->readings, reading);
}

static void add_files(Translator *translator) {
    Project *project = &translator->project;
    FOR_EACH (const Planned, item, &translator->plan->items)
        if (item->file != NOT_FOUND)
            add_file(translator, item);
    /* An include that names a link means the file that it leads to. */
    FOR_EACH (const Planned, item, &translator->plan->items) {
        const Entry *entry = item->entry;
        File *target =
            entry->link_location ? map_get(&project->by_location, str(entry->link_location)) : NULL;
        if (target)
            map_put(project->arena, &project->by_location, str(entry->location), target);
    }
}

void translator_add_readings(Translator *translator) {
    Arena *arena = translator->log.arena;
    while (translator->readings.count < translator->project.files.count) {
        File *file = translator->project.files.items[translator->readings.count];
        Entry *entry = NEW(arena, Entry);
        Reading *reading = NEW(arena, Reading);
        entry->path = entry->location = file->location;
        *reading = (Reading){file, .entry = entry};
        PUSH(arena, &translator->readings, reading);
    }
}

Translator *translator_new(const Plan *plan, const Rulebook *rulebook, Workers *workers, Log log) {
    const Options *options = plan->options;
    Translator *translator = NEW(log.arena, Translator);
    *translator = (Translator){
        plan,
        workers,
        log,
        .scratch.guard = log.arena->guard,
        .project = {log.arena, rulebook->tables, rulebook->filter, plan->include_folders,
                    .roots = plan->roots},
        .rule_options = {.inlines_compat = options_print_file(options) && !options->compat_prefix,
                         .compat_prefix = options->compat_prefix,
                         .mirrors_folders = plan->scope.is_whole,
                         .is_lone_file = options->lone_file.is_on,
                         .launches_by_macro = options->lone_file.launches_by_macro,
                         .keeps_names = options->portable,
                         .profile = rulebook->profile,
                         .is_beside_sources = plan->scope.is_beside_sources},
        .threads = NEW_ARRAY(log.arena, Thread, workers->count),
    };
    add_files(translator);
    return translator;
}

void translator_close(Translator *translator) {
    for (size_t i = 0; translator && i < translator->thread_count; i++) {
        clang_delete(translator->threads[i].clang);
        arena_release(&translator->threads[i].cache.arena);
        arena_release(&translator->threads[i].kept);
    }
    if (translator)
        arena_release(&translator->scratch);
}

Clang *translator_clang(const Translator *translator) {
    return translator->threads[0].clang;
}

static bool start_threads(Translator *translator) {
    for (; translator->thread_count < translator->workers->count; translator->thread_count++) {
        Thread *thread = &translator->threads[translator->thread_count];
        Worker *worker = &translator->workers->each[translator->thread_count];
        *thread = (Thread){translator,
                           worker,
                           clang_new(),
                           {thread_load, thread, .arena.guard = &worker->guard},
                           {&worker->guard, .is_large = true}};
        if (!thread->clang) {
            log_add(translator->log, LEVEL_ERROR, "libclang", "", "libclang cannot start");
            return false;
        }
    }
    return true;
}

typedef struct {
    Translator *translator;
    const Readings *readings;
    BatchWork *work;
    void *context;
} Spread;

static void work_on_batch(void *context, Worker *worker, size_t first, size_t end) {
    const Spread *spread = context;
    spread->work(spread->context, &spread->translator->threads[worker->thread],
                 &(Readings){spread->readings->items + first, end - first, end - first});
}

void translator_spread(Translator *translator, const char *activity, const Readings *readings,
                       BatchWork *work, void *context) {
    size_t *sizes = NEW_ARRAY(&translator->scratch, size_t, readings->count);
    for (size_t i = 0; i < readings->count; i++)
        sizes[i] = readings->items[i]->entry->size;
    workers_run(translator->workers, &(Work){activity, sizes, readings->count, work_on_batch,
                                             &(Spread){translator, readings, work, context}});
}

static void warn_of_lost_unit(Arena *arena, Reading *root, JobEnd end) {
    Str reason = end == JOB_OUT_OF_TIME ? str_format(arena, "took more than %d seconds", UNIT_SECONDS)
                 : end == JOB_CRASHED
                     ? str_format(arena, "crashed, or needed more than %d MiB", UNIT_MEBIBYTES)
                     : str("could not get a process");
    log_add((Log){arena, &root->diagnostics}, LEVEL_WARNING, "unparsed", root->entry->path,
            "the parse of this unit %s, so its types are not checked", reason.data)
        ->advice = "It is translated all the same. Compile the output, and test it with care.";
}

typedef struct {
    Translator *translator;
    const ParsedUnits *earlier;
    Semantics *semantics;
} Parsing;

static void parse_units(void *context, Worker *worker) {
    const Parsing *parsing = context;
    Translator *translator = parsing->translator;
    Semantics *semantics = parsing->semantics;
    *semantics = semantics_read(&translator->project,
                                &(SemanticsOptions){&translator->threads[0].cache, translator->thread_count,
                                                    translator->rule_options.is_lone_file,
                                                    translator->workers->progress, parsing->earlier});
    for (size_t i = 0; i < semantics->roots.count; i++)
        if (semantics->parsed.units.items[i].end != JOB_DONE)
            warn_of_lost_unit(&worker->lasting, translator->readings.items[semantics->roots.items[i]->id],
                              semantics->parsed.units.items[i].end);
}

bool translator_read(Translator *translator, const ParsedUnits *earlier, Semantics *semantics) {
    const Profile *profile = translator->plan->profile;
    *semantics = (Semantics){0};
    if (!start_threads(translator))
        return false;
    if (!profile || !profile->renames_only) {
        first_pass(translator);
        workers_run_alone(translator->workers, parse_units, &(Parsing){translator, earlier, semantics});
    }
    folders_survey(&translator->project);
    return true;
}

static bool rename_outputs(Translator *translator, Plan *renamed) {
    if (!choose_names(translator))
        return false;
    NewName *names = NEW_ARRAY(&translator->scratch, NewName, translator->readings.count);
    Strings probes = {0};
    FOR_EACH (Reading *const, reading, &translator->readings)
        names[(*reading)->file->id] = (NewName){(*reading)->file->output, (*reading)->is_left};
    bool fit_together =
        plan_rename(translator->plan, names, &translator->scratch, translator->log, &probes, renamed);
    FOR_EACH (const char *const, path, &probes)
        project_probe(&translator->project, *path);
    return fit_together;
}

bool translator_apply_rules(Translator *translator, Results *results) {
    Plan renamed;
    if (translator->plan->profile && !rename_outputs(translator, &renamed))
        return false;
    *results = second_pass(translator, translator->plan->profile ? &renamed : translator->plan);
    arena_release(&translator->scratch);
    return true;
}

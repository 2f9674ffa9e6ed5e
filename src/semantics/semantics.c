/* Chooses the units, has them read, and sorts what comes back into the files. */
#include "semantics/semantics.h"

#include "facts/file_names.h"
#include "semantics/leads.h"
#include "semantics/questions.h"
#include "semantics/unit.h"

typedef struct {
    Project *project;
    const SemanticsOptions *options;
    Reader reader;
    Files roots;
    /* NULL until first needed. */
    const bool *has_lead;
    /* The records so far, as a set; and the `text` of each FACT_EXPORT. */
    Map received;
    Map exports;
    LostUnits lost;
    size_t done;
} Stage;

static bool any_has_lead(Stage *stage, const Files *files) {
    stage->has_lead = stage->has_lead ? stage->has_lead : leads_find(stage->project, stage->options->cache);
    FOR_EACH (File *const, file, files)
        if (stage->has_lead[(*file)->id])
            return true;
    return false;
}

/* A unit is the home of the files that it is the first to include. A host's unit needs a reason among those.
 */
static void add_unit(Stage *stage, File *root, Files *homed) {
    Arena *arena = stage->project->arena;
    const File **homes = stage->reader.homes;
    homed->count = 0;
    PUSH(arena, homed, root);
    homes[root->id] = root;
    for (size_t i = 0; i < homed->count; i++) {
        FOR_EACH (const Include, include, &homed->items[i]->includes) {
            if (include->target && include->live && !homes[include->target->id]) {
                homes[include->target->id] = root;
                PUSH(arena, homed, include->target);
            }
        }
    }
    if (root->is_cu || root->is_cuh || stage->options->is_sparing || any_has_lead(stage, homed))
        PUSH(arena, &stage->roots, root);
}

/* A .cu file shows a header as nvcc sees it, a host source shows some of it, and alone it may lack much. */
static int rank_as_root(const File *file) {
    if (file->includers.count)
        return file->is_cu ? 3 : 4;
    if (file->is_cu)
        return 0;
    return name_is_host_source(str(file->location)) ? 1 : 2;
}

static bool is_worth_parsing(const Stage *stage, const File *file) {
    Cache *cache = stage->options->cache;
    if (!file->output || !file->is_source || !file->screened || file->amd_only || file->is_fragment ||
        set_is_empty(file->libraries))
        return false;
    const Source *source = stage->options->is_sparing ? cache->load(cache->context, file, str("")) : NULL;
    return !source || source_has_question(stage->project, file, source);
}

static void choose_units(Stage *stage) {
    Files homed = {0};
    for (int rank = 0; rank <= 4; rank++)
        FOR_EACH (File *const, file, &stage->project->files)
            if (rank_as_root(*file) == rank && !stage->reader.homes[(*file)->id] &&
                is_worth_parsing(stage, *file))
                add_unit(stage, *file, &homed);
}

static bool run_job(void *context, size_t job, Channel *channel) {
    Stage *stage = context;
    return unit_read(&stage->reader, stage->roots.items[job], channel);
}

static void receive(void *context, Str message) {
    Stage *stage = context;
    Arena *arena = stage->project->arena;
    for (Str record; (record = record_cut(&message)).length;) {
        if (map_get(&stage->received, record))
            continue;
        record = str_copy(arena, record);
        map_add(arena, &stage->received, record);
        Fact fact;
        File *file = stage->project->files.items[record_read(record, &fact)];
        if (fact.kind == FACT_EXPORT)
            map_add(arena, &stage->exports, fact.text);
        else
            PUSH(arena, &file->meaning, fact);
    }
}

static void end_job(void *context, size_t job, JobEnd end) {
    Stage *stage = context;
    if (end != JOB_DONE)
        PUSH(stage->project->arena, &stage->lost, (LostUnit){stage->roots.items[job], end});
    stage->options->show_progress(stage->options->context, ++stage->done, stage->roots.count);
}

/* What no unit defines may come from a library, or from a header that is missing. */
static void settle_file(const Stage *stage, File *file) {
    FOR_EACH (Fact, fact, &file->meaning) {
        if (fact->kind == FACT_IMPORT && map_get(&stage->exports, fact->text)) {
            fact->kind = FACT_FINDING;
            fact->text = str_slice(fact->text, 0, str_find_byte(fact->text, ':'));
        }
        stage->project->filter.kept_errors |=
            fact->kind == FACT_FINDING && str_starts(fact->text, str("kept-"));
        file->needs_tokens |= fact->kind == FACT_FINDING || fact->kind == FACT_REPAIR ||
                              fact->kind == FACT_FORWARDER || fact->kind == FACT_OPERATOR;
    }
    facts_sort(&file->meaning);
}

LostUnits semantics_read(Project *project, const SemanticsOptions *options) {
    Arena *arena = project->arena;
    Stage stage = {project, options,
                   .reader = {.project = project,
                              .cache = options->cache,
                              .homes = NEW_ARRAY(arena, const File *, project->files.count)}};
    choose_units(&stage);
    if (stage.roots.count == 0)
        return stage.lost;
    stage.reader.prelude = prelude_load(arena, project->tables);
    stage.reader.knowledge = knowledge_load(arena);
    isolated_run(arena, &(Isolation){stage.roots.count, options->processes, UNIT_SECONDS,
                                     (size_t)UNIT_MEBIBYTES << 20, run_job, receive, end_job, &stage});
    FOR_EACH (File *const, file, &project->files)
        settle_file(&stage, *file);
    project->reads_capability = map_get(&stage.exports, str(EXPORT_READS_CAPABILITY)) != NULL;
    return stage.lost;
}

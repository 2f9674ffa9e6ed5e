/* Chooses the units, has them read, and sorts what comes back into the files. */
#include "semantics/semantics.h"

#include "facts/file_names.h"
#include "semantics/passes.h"
#include "semantics/questions.h"
#include "semantics/unit_keys.h"

typedef struct {
    Project *project;
    const SemanticsOptions *options;
    Reader reader;
    Semantics result;
    /* For each job, its place among the units. */
    Indexes jobs;
    size_t done;
    /* From a record to its place among them; from a file's key to the file. */
    Map places;
    Map files;
    /* The `text` of each FACT_EXPORT, as a set. */
    Map exports;
} Stage;

/* A unit is the home of the files that it is the first to include. */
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
    PUSH(arena, &stage->result.roots, root);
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

static bool is_unused_in_copied_library(const Stage *stage, const File *file) {
    return stage->result.roots.count && stage->result.roots.items[0]->is_cu && !file->is_cu &&
           !name_is_host_source(str(file->location)) && file->is_of_copied_library;
}

static void choose_units(Stage *stage) {
    Files homed = {0};
    for (int rank = 0; rank <= 4; rank++)
        FOR_EACH (File *const, file, &stage->project->files)
            if (rank_as_root(*file) == rank && !stage->reader.homes[(*file)->id] &&
                is_worth_parsing(stage, *file) && !is_unused_in_copied_library(stage, *file))
                add_unit(stage, *file, &homed);
}

/* Returns its place. `record` must last as long as the project, unless it `is_fleeting`. */
static uint32_t take_record(Stage *stage, Str record, bool is_fleeting) {
    Arena *arena = stage->project->arena;
    Strs *records = &stage->result.parsed.records;
    const uint32_t *known = map_get(&stage->places, record);
    if (known)
        return *known;
    PUSH(arena, records, is_fleeting ? str_copy(arena, record) : record);
    Fact fact;
    uint64_t key = record_read(LAST(records), &fact);
    File *file = map_get(&stage->files, BYTES_OF(key));
    if (fact.kind == FACT_EXPORT)
        map_add(arena, &stage->exports, fact.text);
    else
        PUSH(arena, &file->meaning, fact);
    return *MAP_OBTAIN(arena, &stage->places, LAST(records), uint32_t) = (uint32_t)records->count - 1;
}

static bool run_job(void *context, size_t job, Channel *channel) {
    Stage *stage = context;
    return unit_read(&stage->reader, stage->result.roots.items[stage->jobs.items[job]], channel);
}

static void receive(void *context, size_t job, Str message) {
    Stage *stage = context;
    ParsedUnit *unit = &stage->result.parsed.units.items[stage->jobs.items[job]];
    for (Str record; (record = record_cut(&message)).length;)
        PUSH(stage->project->arena, &unit->records, take_record(stage, record, true));
}

/* A crash may have had another cause than the unit. */
static bool is_lasting(JobEnd end) {
    return end == JOB_DONE || end == JOB_OUT_OF_TIME;
}

static int compare_indexes(const void *left, const void *right) {
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

static void end_job(void *context, size_t job, JobEnd end) {
    Stage *stage = context;
    ParsedUnit *unit = &stage->result.parsed.units.items[stage->jobs.items[job]];
    size_t kept = 0;
    SORT(&unit->records, compare_indexes);
    FOR_EACH (const uint32_t, place, &unit->records)
        if (kept == 0 || *place != unit->records.items[kept - 1])
            unit->records.items[kept++] = *place;
    unit->records.count = kept;
    unit->end = end;
    stage->result.has_crashed |= !is_lasting(end);
    if (stage->jobs.count > 1)
        progress_show(stage->options->progress, "Parsing", ++stage->done, stage->jobs.count);
}

/* Takes the units that an earlier run has parsed, and makes a job of each other one. */
static void plan_jobs(Stage *stage) {
    Arena *arena = stage->project->arena;
    const ParsedUnits *earlier = stage->options->earlier;
    const Hash *keys = unit_keys(arena, stage->project, &stage->result.roots, stage->reader.homes);
    Map by_key = {0};
    FOR_EACH (ParsedUnit, unit, &earlier->units)
        if (is_lasting(unit->end))
            map_put(arena, &by_key, BYTES_OF(unit->key), unit);
    for (uint32_t i = 0; i < stage->result.roots.count; i++) {
        const ParsedUnit *old = map_get(&by_key, BYTES_OF(keys[i]));
        ParsedUnit unit = old ? *old : (ParsedUnit){.key = keys[i]};
        unit.records.items = NEW_ARRAY(arena, uint32_t, unit.records.count);
        unit.records.capacity = unit.records.count;
        for (size_t j = 0; old && j < old->records.count; j++)
            unit.records.items[j] = take_record(stage, earlier->records.items[old->records.items[j]], false);
        PUSH(arena, &stage->result.parsed.units, unit);
        if (!old)
            PUSH(arena, &stage->jobs, i);
    }
    stage->result.new_count = stage->jobs.count;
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
                              fact->kind == FACT_FORWARDER || fact->kind == FACT_EARLY ||
                              fact->kind == FACT_LATE || fact->kind == FACT_OPERATOR;
    }
    facts_sort(&file->meaning);
}

Semantics semantics_read(Project *project, const SemanticsOptions *options) {
    Arena *arena = project->arena;
    Stage stage = {project, options,
                   .reader = {.project = project,
                              .cache = options->cache,
                              .homes = NEW_ARRAY(arena, const File *, project->files.count),
                              .is_sparing = options->is_sparing}};
    FOR_EACH (File *const, file, &project->files)
        map_put(arena, &stage.files, BYTES_OF((*file)->key), *file);
    choose_units(&stage);
    plan_jobs(&stage);
    if (stage.jobs.count) {
        stage.reader.prelude = prelude_load(arena, project->tables);
        stage.reader.knowledge = knowledge_load(arena);
        isolated_run(arena, &(Isolation){stage.jobs.count, options->processes, UNIT_SECONDS,
                                         (size_t)UNIT_MEBIBYTES << 20, run_job, receive, end_job, &stage});
    }
    FOR_EACH (File *const, file, &project->files)
        settle_file(&stage, *file);
    project->reads_capability = map_get(&stage.exports, str(EXPORT_READS_CAPABILITY)) != NULL;
    project->is_parsed = true;
    return stage.result;
}

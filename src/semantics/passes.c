/* A unit is parsed as the device's pass sees it, then as the host's if that differs, and then with the arms
 * forced that neither took. Each time it is repaired and parsed again, until no repair is left. */
#include "semantics/passes.h"

#include "base/path.h"
#include "facts/file_names.h"
#include "facts/folders.h"
#include "semantics/arms.h"
#include "semantics/checks.h"
#include "semantics/errors.h"
#include "semantics/leads.h"
#include "semantics/parts.h"
#include "semantics/pruning.h"

/* One error may hide the next. */
enum { MAX_REPAIR_ROUNDS = 6 };
/* The files of one unit are mostly those of the next. */
#define PREPARED_BYTES ((size_t)128 << 20)

static Prepared *prepared_of(Reader *reader, const File *file) {
    Cache *cache = reader->cache;
    void **slot = map_slot(&cache->arena, &reader->prepared, str(file->location));
    const Source *source = *slot ? NULL : cache->load(cache->context, file, str(""));
    if (source)
        *slot = text_prepare(&cache->arena, reader->project, reader->prelude, file, source);
    return *slot;
}

static void find_parts(Unit *unit) {
    Reader *reader = unit->reader;
    FOR_EACH (Text *const, text, &unit->texts) {
        Prepared *prepared = prepared_of(reader, (*text)->prepared->file);
        if (!prepared->whole)
            prepared->whole =
                parts_find(&reader->cache->arena, &reader->names, reader->prelude, prepared->source);
    }
}

static void add_text(Unit *unit, const File *root, const File *file) {
    void **slot = map_slot(unit->arena, &unit->by_name, text_name(unit->arena, file));
    const Prepared *prepared = *slot ? NULL : prepared_of(unit->reader, file);
    unit->lacks_text |= !*slot && !prepared && file->screened;
    if (!prepared)
        return;
    Text *text = *slot = NEW(unit->arena, Text);
    *text = (Text){prepared, prepared->source, .is_home = unit->reader->homes[file->id] == root};
    if (text->is_home) {
        text->arms = NEW_ARRAY(unit->arena, uint8_t, text->source->branches.count);
        text->forced = NEW_ARRAY(unit->arena, uint32_t, text->source->branches.count);
    }
    PUSH(unit->arena, &unit->texts, text);
    FOR_EACH (const Str, line, &prepared->assumed)
        buffer_add(&unit->assumed, *line);
}

Standard standard_of(const Project *project, const File *root) {
    return build_traits_over(project, root) & BUILD_CXX20 ? STANDARD_20 : STANDARD_17;
}

static void collect_texts(Unit *unit, const File *root) {
    add_text(unit, root, root);
    for (size_t i = 0; i < unit->texts.count; i++) {
        const Prepared *prepared = unit->texts.items[i]->prepared;
        FOR_EACH (File *const, file, &prepared->included)
            add_text(unit, root, *file);
    }
    unit->libraries = root->libraries;
    unit->standard = standard_of(unit->reader->project, root);
}

static void send_spelling_repairs(Unit *unit) {
    Buffer records = {.arena = unit->arena};
    FOR_EACH (Text *const, text, &unit->texts)
        FOR_EACH (const Edit, edit, &(*text)->prepared->repairs)
            record_write(
                &records, (*text)->prepared->file,
                &(Fact){FACT_REPAIR, edit->start, edit->end, .number = edit->side, .text = edit->text});
    channel_send(unit->channel, buffer_text(&records));
}

static void describe(Parse *parse) {
    check_names(parse);
    check_conversions(parse);
    check_vectors(parse);
    check_operators(parse);
    check_layouts(parse);
    check_waits(parse);
    check_enumerators(parse);
    check_lists(parse);
    check_template_libraries(parse);
    check_standard_calls(parse);
    check_raw_halves(parse);
    check_warps(parse);
    check_frames(parse);
    check_kernels(parse);
    check_error_reads(parse);
    check_linkage(parse);
    check_device_runtime(parse);
    check_missing_symbols(parse);
    check_aliasing(parse);
    check_shifts(parse);
    check_returns(parse);
    check_unset_variables(parse);
    check_argument_order(parse);
}

static bool read_pass(Unit *unit, Arena *scratch, Pass pass) {
    bool is_sound = true;
    bool goes_on = true;
    unit_prune(unit);
    for (int round = 1; goes_on; round++, arena_release(scratch)) {
        Parse parse = {scratch, unit, pass, .records.arena = scratch};
        if (!parse_run(&parse, unit->standard))
            return false;
        tree_build(&parse);
        if (unit_pruned_too_much(&parse)) {
            parse_close(&parse);
            unit->keeps_bodies = true;
            unit_prune(unit);
            continue;
        }
        Errors errors = errors_read(&parse);
        repair_from_tree(&parse);
        goes_on = parse.is_outdated && round < MAX_REPAIR_ROUNDS;
        if (!goes_on) {
            describe(&parse);
            is_sound = errors_report(&parse, &errors);
            arms_note_seen(&parse);
        }
        channel_send(unit->channel, buffer_text(&parse.records));
        parse_close(&parse);
    }
    return is_sound;
}

typedef struct {
    Unit unit;
    const File *root;
    Arena scratch;
    bool is_sound;
} Reading;

static void read_all_passes(void *context) {
    Reading *reading = context;
    Unit *unit = &reading->unit;
    collect_texts(unit, reading->root);
    bool needs_lead = !reading->root->is_cu && !reading->root->is_cuh && !reading->root->needs_hip_compiler &&
                      !unit->reader->is_sparing;
    reading->is_sound = !unit->lacks_text;
    if (unit->lacks_text || (needs_lead && !texts_have_lead(unit->arena, &unit->texts)))
        return;
    find_parts(unit);
    /* TensorFlow's custom is x.cu.cc for what nvcc compiles. */
    Str name = str(reading->root->location);
    bool is_plain = name_is_host_source(name) &&
                    !str_ends(str_slice(name, 0, name.length - path_extension(name).length), str(".cu")) &&
                    !unit->texts.items[0]->prepared->has_device_code && !reading->root->needs_hip_compiler;
    Pass pass = is_plain ? PASS_PLAIN : PASS_DEVICE;
    if (!is_plain) {
        set_merge(&unit->libraries, unit->reader->project->tables->runtime->provides);
        send_spelling_repairs(unit);
    }
    reading->is_sound = read_pass(unit, &reading->scratch, pass);
    bool marks_one_pass = false;
    FOR_EACH (Text *const, text, &unit->texts) {
        unit->needs_host_pass |= (*text)->is_home && (*text)->prepared->tells_passes;
        marks_one_pass |= (*text)->prepared->marks_one_pass;
    }
    if (reading->is_sound && !is_plain && (unit->needs_host_pass || marks_one_pass))
        reading->is_sound = read_pass(unit, &reading->scratch, PASS_HOST);
    unit->is_forced = true;
    for (int round = 0; reading->is_sound && round < MAX_FORCED_PARSES && arms_force_unseen(unit, pass);
         round++)
        reading->is_sound =
            read_pass(unit, &reading->scratch, pass) &&
            (is_plain || !marks_one_pass || round > 0 || read_pass(unit, &reading->scratch, PASS_HOST));
}

bool unit_read(Reader *reader, const File *root, Channel *channel) {
    MemoryGuard *guard = reader->cache->arena.guard;
    Arena arena = {.guard = guard};
    Reading reading = {{.arena = &arena, .reader = reader, .channel = channel, .assumed.arena = &arena},
                       root,
                       {.guard = guard},
                       true};
    bool had_memory = call_guarded(guard, read_all_passes, &reading);
    arena_release(&arena);
    if (reader->cache->arena.size > PREPARED_BYTES) {
        cache_trim(reader->cache);
        reader->prepared = reader->names = (Map){0};
    }
    return had_memory && reading.is_sound;
}

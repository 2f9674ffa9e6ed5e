/* One result's way into the output folder. */
#include "base/file.h"
#include "base/path.h"
#include "diff/compare.h"
#include "diff/unified.h"
#include "tree/mirroring.h"

#include <fcntl.h>
#include <unistd.h>

enum { SAMPLE_SIZE = 4096 };

static bool is_binary(Str bytes) {
    return str_find_byte(bytes, '\0') != NOT_FOUND;
}

static bool is_code(const Result *result) {
    return result->is_build_file || (result->file && result->file->is_source);
}

static bool starts_as_binary(const char *path) {
    char bytes[SAMPLE_SIZE];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    ssize_t length = file_read_some(descriptor, bytes, sizeof bytes);
    close(descriptor);
    return length > 0 && is_binary((Str){bytes, (size_t)length});
}

/* A copy gets its bytes if a hand fix could be made in it, so that they are stored for --save-fixes. Any
 * other is copied in blocks. If it cannot be read, copying will say so. */
static Item item_of(Arena *scratch, const Result *result) {
    const Entry *entry = result->entry;
    if (!result->header && entry->kind == ENTRY_LINK)
        return (Item){result->output, HOLDS_LINK, .content = str(entry->link_output)};
    Item item = {result->output, HOLDS_FILE,
                 .mode = !result->header                     ? entry->mode
                         : compat_is_program(result->header) ? 0755
                                                             : 0644};
    if (result->text.data)
        item.content = result_content(scratch, result);
    else if (entry->size > MAX_SOURCE_SIZE ||
             (entry->size > SAMPLE_SIZE && !is_code(result) && starts_as_binary(entry->path)) ||
             file_read(scratch, entry->path, MAX_SOURCE_SIZE, &item.content) != 0)
        item.copy_of = entry->path;
    return item;
}

static void keep_pristine(State *state, Arena *scratch, const Result *result, Str content, Digest digest) {
    bool is_plain = !result->has_fix && !result->line_directives.count;
    if (is_code(result) || result->has_fix || !is_binary(content))
        pristine_keep(&state->pristine, scratch, &(Record){result->output, digest, NULL},
                      is_plain ? (Original){content, content} : result_original(scratch, result));
}

/* False if there is no such file, or it is not text. */
static bool read_old(const State *state, Arena *arena, const char *output, Str *old) {
    const char *path = path_join(arena, state->root, output);
    return !file_is_behind_link(arena, state->root, output) && !file_link_target(arena, path) &&
           file_read_regular(arena, path, MAX_SOURCE_SIZE, old) == 0 && !is_binary(*old);
}

static Str describe_change(const State *state, Worker *worker, const Item *item) {
    Arena *arena = &worker->scratch;
    const char *path = path_join(arena, state->root, item->path);
    Str old;
    if (!read_old(state, arena, item->path, &old) || is_binary(item->content))
        return str("");
    Buffer patch = {.arena = arena};
    Edits edits = edits_between(arena, old, item->content);
    path = path_normalize(arena, str(path + (*path == '/')));
    unified_edit(&patch, path, path, old, &edits);
    return str_copy(&worker->lasting, buffer_text(&patch));
}

/* The output may be the last copy of its fix. False, after logging, if it must stay. */
static bool let_fix_go(const Mirroring *mirroring, const Writer *writer, const Item *item) {
    State *state = writer->output->state;
    Arena *scratch = writer->scratch;
    Str old;
    const Record *record = read_old(state, scratch, item->path, &old)
                               ? manifest_find_text(&state->known, scratch, item->path, old)
                               : NULL;
    if (!record ||
        (!item->copy_of && record == manifest_find_text(&state->known, scratch, item->path, item->content)))
        return true;
    const char *path = path_join(scratch, state->root, item->path);
    const char *backup = NULL;
    int error = state_back_up(state, scratch, item->path, false, &backup);
    if (error) {
        log_system_error(writer->log, path, "back it up", error);
        return false;
    }
    bool is_meant = mirroring->options->has_fixes;
    Diagnostic *told = log_add(writer->log, is_meant ? LEVEL_NOTE : LEVEL_WARNING, "fix-dropped", path,
                               "its hand fix is taken out, since %s; the fixed file is now %s",
                               is_meant ? "its patch is gone" : "this run has no folder of fixes", backup);
    told->advice = is_meant ? "" : "To put it back, run with --fixes DIR.";
    told->is_shown = true;
    return true;
}

void mirror_deliver(Mirroring *mirroring, Worker *worker, size_t place) {
    const Result *result = mirroring->results->list.items[place];
    Delivery *delivery = &mirroring->mirrored.deliveries[place];
    State *state = mirroring->output.state;
    Writer writer = writer_for(mirroring, worker, &delivery->diagnostics);
    Item item = item_of(&worker->scratch, result);
    bool only_checks = mirroring->options->only_checks;
    bool has_text = item.holds == HOLDS_FILE && !item.copy_of;
    Digest digest = has_text ? digest_of(HOLDS_FILE, item.content) : (Digest){0};
    if (has_text)
        keep_pristine(state, &worker->scratch, result, item.content, digest);
    bool loses_fix = !only_checks && !result->has_fix && map_get(&mirroring->had_fix, str(item.path));
    delivery->outcome = !loses_fix || let_fix_go(mirroring, &writer, &item)
                            ? output_put(&writer, &item, &delivery->digest)
                            : OUTCOME_FAILED;
    if (has_text && delivery->outcome == OUTCOME_SAME && !digest_equal(&digest, &delivery->digest))
        keep_pristine(state, &worker->scratch, result, item.content, delivery->digest);
    if (has_text && only_checks && delivery->outcome == OUTCOME_CHANGED)
        delivery->difference = describe_change(state, worker, &item);
}

static bool is_our_work(const Result *result) {
    return result->is_changed || result->header || result->line_directives.count;
}

/* Translations that are there already show that the folder is an output, whose manifest does not say so. */
static bool has_lost_manifest(const Mirroring *mirroring) {
    const State *state = mirroring->output.state;
    bool has_translation = false;
    for (size_t i = 0; i < mirroring->results->list.count; i++)
        has_translation |= mirroring->mirrored.deliveries[i].outcome == OUTCOME_FOUND &&
                           is_our_work(mirroring->results->list.items[i]);
    return has_translation && !state->has_sound_manifest;
}

/* A mere copy stays the user's. What is taken over is backed up, since it may be theirs all the same. */
void mirror_adopt(Mirroring *mirroring, Worker *worker) {
    State *state = mirroring->output.state;
    bool takes_all = mirroring->options->force || has_lost_manifest(mirroring);
    for (size_t i = 0; i < mirroring->results->list.count; i++, arena_release(&worker->scratch)) {
        const Result *result = mirroring->results->list.items[i];
        Delivery *delivery = &mirroring->mirrored.deliveries[i];
        const char *backup = NULL;
        if (delivery->outcome != OUTCOME_FOUND || !(takes_all || is_our_work(result)))
            continue;
        if (mirroring->options->only_checks) {
            delivery->outcome = OUTCOME_SAME;
        } else if (state_back_up(state, &worker->scratch, result->output, false, &backup) == 0) {
            manifest_add(&worker->lasting, &state->known, result->output, &delivery->digest);
            mirror_deliver(mirroring, worker, i);
            mirroring->mirrored.adopted++;
        }
    }
}

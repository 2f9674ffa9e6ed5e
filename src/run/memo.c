#include "run/memo.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"
#include "run/baseline.h"
#include "run/fixes.h"

#define MEMO_PATH LOCAL_FOLDER "/memo"

/* Only the very program that wrote a memo accepts it, so its structs are stored as they lie in memory. */
static const char MEMO_HEADER[] = "chipify-memo 1\n";

typedef struct Memo {
    int64_t started;
    /* Of the program and what it was told; and of that with the inputs' stamps. */
    Digest settings;
    Digest plan;
    /* The old memo has these settings, so only stamps have changed. */
    bool is_outdated;
    /* An input is so new that it could change again without its times showing it. */
    bool is_unsafe;
} Memo;

/* file: header, Digest of the rest, Head, each probed path, each diagnostic with its texts */
typedef struct {
    Digest settings;
    Digest key;
    int64_t stored;
    size_t probe_count;
    size_t diagnostic_count;
    Totals totals;
} Head;

static void put_text(Buffer *out, Str text) {
    buffer_add(out, BYTES_OF(text.length));
    buffer_add(out, text);
    buffer_add_byte(out, '\0');
}

static void put_string(Buffer *out, const char *text) {
    put_text(out, str(text ? text : ""));
}

static bool take_bytes(Str *rest, void *value, size_t size) {
    if (rest->length < size)
        return false;
    memcpy(value, rest->data, size);
    *rest = str_from(*rest, size);
    return true;
}

static bool take_text(Str *rest, Str *text) {
    if (!take_bytes(rest, &text->length, sizeof text->length) || text->length >= rest->length ||
        rest->data[text->length])
        return false;
    text->data = rest->data;
    *rest = str_from(*rest, text->length + 1);
    return true;
}

static bool take_string(Str *rest, const char **string) {
    Str text = {0};
    bool is_sound = take_text(rest, &text);
    *string = text.data;
    return is_sound;
}

bool memo_begin(ChipifyRun *run) {
    const Options *options = &run->options;
    if (!options->output || options->check || options->list_outputs || options->patch ||
        options->reports.count || options->verify || options->save_fixes || options->write_baseline ||
        options->force)
        return false;
    run->memo = NEW(&run->arena, Memo);
    run->memo->started = stamp_now();
    return true;
}

static void put_settings(ChipifyRun *run, Buffer *out) {
    Stamp program = stamp_of_path("/proc/self/exe", true);
    run->memo->is_unsafe |= !program.inode;
    buffer_add(out, BYTES_OF(program));
    FOR_EACH (const char *, source, &run->options.sources)
        put_string(out, *source);
    FOR_EACH (const Str, setting, &run->options.as_set)
        put_text(out, *setting);
    for (size_t i = 0; run->tables && i < run->tables->added_texts.count; i++)
        put_text(out, run->tables->added_texts.items[i]);
    for (size_t i = 0; run->fixes && i < run->fixes->files.count; i++) {
        put_string(out, run->fixes->files.items[i]->path);
        put_text(out, run->fixes->files.items[i]->text);
    }
    put_text(out, baseline_text(run));
    FOR_EACH (const char *, folder, &run->project.include_folders)
        put_string(out, *folder);
    FOR_EACH (const Diagnostic, diagnostic, &run->diagnostics) {
        put_string(out, diagnostic->path);
        put_string(out, diagnostic->message);
    }
}

static void put_input_stamp(Memo *memo, Buffer *out, Stamp stamp) {
    memo->is_unsafe |= stamp_is_too_new(&stamp, memo->started);
    buffer_add(out, BYTES_OF(stamp));
}

static Digest digest_of_plan(ChipifyRun *run) {
    Buffer plan = {.arena = &run->scratch};
    put_settings(run, &plan);
    run->memo->settings = digest_of(HOLDS_FILE, buffer_text(&plan));
    FOR_EACH (Job *, job, &run->jobs) {
        const Entry *entry = &(*job)->entry;
        run->memo->is_unsafe |= (*job)->held || (*job)->failed;
        buffer_add(&plan, BYTES_OF(entry->kind));
        put_string(&plan, entry->path);
        put_string(&plan, entry->location);
        put_string(&plan, entry->link_text);
        put_string(&plan, entry->link_output);
        put_string(&plan, entry->link_location);
        if (entry->kind == ENTRY_FILE)
            put_input_stamp(run->memo, &plan, entry->stamp);
    }
    return digest_of(HOLDS_FILE, buffer_text(&plan));
}

/* The last outputs were written in the same tick as the memo, so their times prove nothing. */
static bool is_as_written(ChipifyRun *run, const char *path, const Record *record) {
    Digest digest;
    char *block = arena_grow(&run->scratch, NULL, 0, COPY_BLOCK_SIZE);
    bool is_same = digest_file(path, -1, block, &digest) == 0 && digest_equal(&digest, &record->digest);
    arena_release(&run->scratch);
    return is_same;
}

/* `stored` is 0 when the key is being made for a new memo. */
static Digest key_of(ChipifyRun *run, const Strings *probes, const Manifest *manifest, Str manifest_text,
                     int64_t stored) {
    Buffer key = {.arena = &run->arena};
    put_string(&key, run->memo->plan.hash);
    put_text(&key, manifest_text);
    FOR_EACH (const char *const, path, probes)
        put_input_stamp(run->memo, &key, stamp_of_path(*path, true));
    FOR_EACH (const char *const, relative, &manifest->paths) {
        const Record *record = manifest_find(manifest, *relative);
        const char *path = path_join(&run->arena, run->options.output, *relative);
        Stamp stamp = stamp_of_path(path, false);
        if (record->digest.holds == HOLDS_FOLDER)
            stamp = (Stamp){.inode = stamp.inode, .mode = stamp.mode};
        if (stored && record->digest.holds == HOLDS_FILE && S_ISREG(stamp.mode) &&
            stamp_is_too_new(&stamp, stored) && !is_as_written(run, path, record))
            stamp = (Stamp){0};
        buffer_add(&key, BYTES_OF(stamp));
    }
    return digest_of(HOLDS_FILE, buffer_text(&key));
}

static bool take_diagnostic(Str *rest, Diagnostic *diagnostic) {
    return take_bytes(rest, diagnostic, sizeof *diagnostic) && take_string(rest, &diagnostic->code) &&
           take_string(rest, &diagnostic->path) && take_string(rest, &diagnostic->message) &&
           take_string(rest, &diagnostic->advice) && take_string(rest, &diagnostic->cause) &&
           take_text(rest, &diagnostic->excerpt);
}

static void put_diagnostic(Buffer *out, const Diagnostic *diagnostic) {
    buffer_add(out, BYTES_OF(*diagnostic));
    put_string(out, diagnostic->code);
    put_string(out, diagnostic->path);
    put_string(out, diagnostic->message);
    put_string(out, diagnostic->advice);
    put_string(out, diagnostic->cause);
    put_text(out, diagnostic->excerpt);
}

static bool open_memo(ChipifyRun *run, Str *rest, Head *head) {
    Digest stated;
    if (file_read_regular(&run->arena, path_join(&run->arena, run->options.output, MEMO_PATH), SIZE_MAX,
                          rest) != 0 ||
        !str_starts(*rest, str(MEMO_HEADER)))
        return false;
    *rest = str_from(*rest, strlen(MEMO_HEADER));
    if (!take_bytes(rest, &stated, sizeof stated))
        return false;
    Digest actual = digest_of(HOLDS_FILE, *rest);
    return memcmp(stated.hash, actual.hash, HASH_DIGITS) == 0 && take_bytes(rest, head, sizeof *head);
}

bool memo_recall(ChipifyRun *run) {
    /* Beside the sources, the plan depends on the output of the run before. */
    if (!run->memo || run->is_beside_sources) {
        run->memo = NULL;
        return false;
    }
    run->memo->plan = digest_of_plan(run);
    Str rest;
    Head head;
    if (!open_memo(run, &rest, &head))
        return false;
    run->memo->is_outdated = memcmp(head.settings.hash, run->memo->settings.hash, HASH_DIGITS) == 0;
    /* After a wait for the lock, the stamps from the walk may be out of date. */
    const State *state = &run->output->state;
    if (run->memo->is_unsafe || state->has_waited || state->journal_text.length)
        return false;
    Strings probes = {0};
    for (const char *path; probes.count < head.probe_count && take_string(&rest, &path);)
        PUSH(&run->arena, &probes, path);
    Digest key = key_of(run, &probes, &state->known, state->manifest_text, head.stored);
    if (memcmp(key.hash, head.key.hash, HASH_DIGITS) != 0)
        return false;
    run->diagnostics.count = 0;
    for (Diagnostic diagnostic;
         run->diagnostics.count < head.diagnostic_count && take_diagnostic(&rest, &diagnostic);)
        PUSH(&run->arena, &run->diagnostics, diagnostic);
    run->totals = head.totals;
    run->totals.output = run->options.output;
    run->totals.written = run->totals.removed = 0;
    run->memo = NULL;
    run->is_recalled = true;
    return true;
}

/* A run that leaves the output as it was writes nothing, unless files were touched since the last memo. */
static bool is_worth_storing(const ChipifyRun *run) {
    return run->memo && (run->totals.written || run->totals.removed || run->memo->is_outdated) &&
           !run->totals.counts[LEVEL_ERROR];
}

void memo_store(ChipifyRun *run) {
    Str text;
    Manifest manifest = {0};
    if (!is_worth_storing(run) ||
        file_read_regular(&run->arena, path_join(&run->arena, run->options.output, MANIFEST_PATH), SIZE_MAX,
                          &text) != 0)
        return;
    manifest_parse(&run->arena, &manifest, text);
    const Strings *probes = &run->project.probed_paths;
    Head head = {.settings = run->memo->settings,
                 .stored = stamp_now(),
                 .probe_count = probes->count,
                 .diagnostic_count = run->diagnostics.count,
                 .totals = run->totals};
    head.key = key_of(run, probes, &manifest, text, 0);
    if (run->memo->is_unsafe)
        return;
    Buffer body = {.arena = &run->scratch};
    buffer_add(&body, BYTES_OF(head));
    FOR_EACH (const char *const, path, probes)
        put_string(&body, *path);
    FOR_EACH (const Diagnostic, diagnostic, &run->diagnostics)
        put_diagnostic(&body, diagnostic);
    Digest digest = digest_of(HOLDS_FILE, buffer_text(&body));
    Buffer memo = {.arena = &run->scratch};
    buffer_put(&memo, MEMO_HEADER);
    buffer_add(&memo, BYTES_OF(digest));
    buffer_add(&memo, buffer_text(&body));
    state_replace_file(&run->output->state, &run->scratch, MEMO_PATH, buffer_text(&memo));
}

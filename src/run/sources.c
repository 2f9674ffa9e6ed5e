#include "run/sources.h"

#include "base/encoding.h"
#include "base/file.h"
#include "syntax/lexer.h"

#include <errno.h>

static int read_bytes(const Job *job, Arena *arena, Str *bytes) {
    if (!job->held)
        return file_read(arena, job->entry.path, MAX_SOURCE_SIZE, bytes);
    *bytes = *job->held;
    return 0;
}

bool job_read_bytes(Worker *worker, Job *job, Arena *arena, Str *bytes) {
    int error = read_bytes(job, arena, bytes);
    if (error == EFBIG)
        log_add(job_log(worker, job), LEVEL_ERROR, "too-large", job->entry.path,
                "a source file may have at most %zu MiB", MAX_SOURCE_SIZE >> 20)
            ->advice = "Split it, or leave it out with --exclude.";
    else if (error)
        log_system_error(job_log(worker, job), job->entry.path, "read it", error);
    job->failed |= error != 0;
    return !error;
}

bool job_read_text(Worker *worker, Job *job, Arena *arena, Str *text) {
    Str bytes;
    if (!job_read_bytes(worker, job, arena, &bytes))
        return false;
    Encoding encoding = encoding_detect(bytes);
    if (encoding != ENCODING_BYTES)
        job->is_utf16 = true;
    if (encoding_to_utf8(arena, bytes, encoding, text))
        return true;
    log_add(job_log(worker, job), LEVEL_ERROR, "encoding", job->entry.path,
            "this is %s, so it is not translated", encoding == ENCODING_UTF32 ? "UTF-32" : "damaged UTF-16")
        ->advice = "Save it as UTF-8.";
    job->failed = true;
    return false;
}

static void refuse_nesting(Worker *worker, Job *job) {
    log_add(job_log(worker, job), LEVEL_ERROR, "too-large", job->entry.path,
            "brackets and #if may nest at most %d deep", MAX_NESTING)
        ->advice = "Look for a bracket that is never closed, or leave the file out with --exclude.";
    job->failed = true;
}

bool jobs_load(Worker *worker, const Jobs *jobs, const Strs *texts) {
    if (jobs->count == 0 || clang_load(worker->clang, &worker->batch, texts->items, texts->count))
        return true;
    FOR_EACH (Job *, job, jobs) {
        log_add(job_log(worker, *job), LEVEL_ERROR, "libclang", (*job)->entry.path,
                "libclang failed to read this file");
        (*job)->failed = true;
    }
    return false;
}

const Source *job_lex(Worker *worker, Job *job, Arena *arena, Str text, size_t index) {
    const Source *source =
        lex_loaded(worker->clang, worker->run->tables, arena, &worker->scratch, text, index);
    if (source->is_too_deep)
        refuse_nesting(worker, job);
    return source;
}

typedef struct {
    Str text;
    const Source *source;
} Loaded;

/* Another thread may be at work on that file's job, so this only reads what the first pass left there. */
const Source *worker_load(void *context, const File *file, Str word) {
    Worker *worker = context;
    Arena *arena = &worker->cache.arena;
    const Job *job = file->job;
    if (!file->screened || !file->is_source)
        return NULL;
    if (job->source)
        return text_has_word(job->source->text, word) ? job->source : NULL;
    void **slot = map_slot(arena, &worker->cache.loaded, str(file->location));
    Loaded *loaded = *slot;
    Str bytes;
    if (!loaded) {
        *slot = loaded = NEW(arena, Loaded);
        if (read_bytes(job, arena, &bytes) != 0 || !encoding_decode(arena, bytes, &loaded->text))
            loaded->text = str("");
    }
    if (!text_has_word(loaded->text, word))
        return NULL;
    if (!loaded->source)
        loaded->source = lex_text(worker->clang, worker->run->tables, arena, arena, loaded->text);
    return loaded->source;
}

Translated job_translate(Worker *worker, const Job *job, Arena *arena, const Source *source) {
    ChipifyRun *run = worker->run;
    View view = {arena, &run->project, job->file, source, .cache = &worker->cache};
    return translate(&view, &run->rule_options);
}

static Str lasting_copy(Worker *worker, const char *text) {
    return str_copy(&worker->lasting, str(text));
}

void job_keep_diagnostics(Worker *worker, Job *job, Str text, const Diagnostics *found) {
    Lines lines = found->count ? lines_index(&worker->scratch, text) : (Lines){0};
    FOR_EACH (const Diagnostic, diagnostic, found) {
        Diagnostic kept = *diagnostic;
        kept.path = job->entry.path;
        kept.message = lasting_copy(worker, kept.message).data;
        kept.advice = lasting_copy(worker, kept.advice).data;
        kept.cause = lasting_copy(worker, kept.cause).data;
        diagnostic_locate(&worker->lasting, &kept, &lines);
        PUSH(&worker->lasting, &job->diagnostics, kept);
    }
}

void job_warn_of_conversion(Worker *worker, Job *job) {
    Diagnostic *warning = log_add(job_log(worker, job), LEVEL_WARNING, "encoding", job->entry.path,
                                  "this file is UTF-16, and its translation is UTF-8");
    warning->advice = "The HIP compiler does not read UTF-16. Save the source as UTF-8.";
    warning->line = warning->column = 1;
}

/* Screens every source, and gathers the facts of those that are of interest. What a file includes, and what
 * includes it, can make more files sources or of interest, so this goes round until nothing is new. */
#include "base/encoding.h"
#include "build_files/build_files.h"
#include "build_files/make_families.h"
#include "facts/folders.h"
#include "facts/ported.h"
#include "translate/texts.h"

/* Tokens are kept for the second pass up to this many bytes. Past that, it is lexing twice or memory that
 * grows with the tree. */
#define TOKEN_CACHE_BYTES ((size_t)56 << 20)

/* What nvcc -cuda or --keep has left behind holds the toolkit's headers, and is no source of the project's.
 */
static bool is_nvccs_output(Str text) {
    text = str_from(text, encoding_mark_length(text));
    Str line = str_cut_line(&text);
    return str_starts(line, str("# ")) && str_find(line, str(".cudafe1.")) != NOT_FOUND;
}

static void screen_file(Thread *thread, Reading *reading, Str text) {
    File *file = reading->file;
    Worker *worker = thread->worker;
    const Profile *profile = thread->translator->plan->profile;
    Screening screening = file->is_cu ? (Screening){.interest = INTEREST_ALWAYS}
                          : is_nvccs_output(text)
                              ? (Screening){0}
                              : screen(thread->translator->project.tables, &worker->scratch, text);
    file_take_screening(file, &worker->lasting, &screening);
    file->hash = hash_of(text);
    file->mentions = mentions_find(&worker->lasting, text);
    file->needs_tokens |= screening.interest == INTEREST_ALWAYS || reading->encoding ||
                          (screening.interest == INTEREST_IN_CUDA && file->is_cuh);
    if (!profile)
        return;
    reading->is_generated = profile_sees_generated(profile, &worker->scratch, text);
    reading->is_left |= reading->is_generated;
    file->needs_tokens =
        file->needs_tokens || profile_may_change(profile, file, &worker->scratch, text, &screening);
}

static void read_batch(void *context, Thread *thread, const Readings *batch) {
    const Project *project = context;
    Worker *worker = thread->worker;
    bool is_kept = thread->kept.size < TOKEN_CACHE_BYTES / thread->translator->thread_count;
    Readings lexed = {0};
    Strs texts = {0};
    for (size_t i = 0; i < batch->count; i++, thread_end_file(thread)) {
        Reading *reading = batch->items[i];
        Str text;
        bool is_read = reading_text(thread, reading, &worker->scratch, &text);
        if (is_read && !reading->file->screened)
            screen_file(thread, reading, text);
        if (is_read && reading->file->needs_tokens) {
            PUSH(&worker->batch, &lexed, reading);
            PUSH(&worker->batch, &texts, str_copy(is_kept ? &thread->kept : &worker->batch, text));
        }
    }
    if (!readings_load(thread, &lexed, &texts))
        return;
    for (size_t i = 0; i < lexed.count; i++, thread_end_file(thread)) {
        Reading *reading = lexed.items[i];
        const Source *source =
            reading_lex(thread, reading, is_kept ? &thread->kept : &worker->scratch, texts.items[i], i);
        file_gather(project, reading->file, &worker->lasting, &worker->scratch, source);
        reading->source = is_kept ? source : NULL;
    }
}

static Readings find_unread(Translator *translator) {
    Readings unread = {0};
    translator_add_readings(translator);
    FOR_EACH (Reading *const, reading, &translator->readings) {
        const File *file = (*reading)->file;
        if (file->is_source && !(*reading)->has_failed &&
            (!file->screened || (file->needs_tokens && !file->gathered)))
            PUSH(&translator->scratch, &unread, *reading);
    }
    return unread;
}

/* The rules for sources go by what the build defines and asks for. A file that cannot be read gets its error
 * in the second pass. */
static void read_build_files(Translator *translator, Worker *worker) {
    Strs texts = {0};
    Relatives makefiles = {0};
    Str text;
    FOR_EACH (const Planned, item, &translator->plan->items) {
        bool is_script = item->treatment == TREAT_AS_SCRIPT && item->entry->size <= MAX_SCRIPT_SIZE;
        bool is_translated = is_script || item->treatment == TREAT_AS_BUILD_FILE;
        if ((!is_translated &&
             !(item->treatment == TREAT_AS_COPY && build_file_is_named(item->entry->relative))) ||
            entry_read(&worker->batch, item->entry, &text) != 0 ||
            encoding_decode(&worker->batch, text, &text))
            continue;
        translator->project.filter.per_thread |= build_has_stream_per_thread(text);
        if (!is_translated)
            continue;
        text = build_file_lines(&worker->batch, text);
        folders_note_build_file(&translator->project, translator->project.files.items[item->file],
                                build_file_traits(&worker->batch, item->entry->relative, text, is_script));
        build_file_note_names(&worker->lasting, &worker->batch, item->entry->relative, text,
                              &translator->project);
        if (!is_script)
            PUSH(&worker->batch, &texts, text);
        if (!is_script && !build_file_is_cmake(item->entry->relative)) {
            PUSH(&worker->batch, &makefiles, NEW(&worker->batch, Relative));
            *LAST(&makefiles) = (Relative){.file = translator->project.files.items[item->file], .text = text};
        }
    }
    translator->project.makefiles = make_families_link(&worker->lasting, &worker->batch, &makefiles);
    translator->project.left_off = build_files_leave_off(&worker->lasting, &worker->batch, &texts);
}

static void settle(void *context, Worker *worker) {
    Translator *translator = context;
    Cache *cache = &translator->threads[0].cache;
    read_build_files(translator, worker);
    if (!translator->plan->profile)
        project_leave_ported_libraries(&translator->project, &worker->batch);
    project_follow_switches(&translator->project, &worker->batch, cache);
    project_settle(&translator->project, &worker->batch, cache);
}

void first_pass(Translator *translator) {
    project_index_names(&translator->project);
    if (!translator->plan->profile && !translator->plan->options->portable)
        project_mark_toolkit_copies(&translator->project, &translator->scratch);
    for (Readings unread = find_unread(translator); unread.count; unread = find_unread(translator)) {
        translator_spread(translator, "Reading", &unread, read_batch, &translator->project);
        project_link(&translator->project, &translator->scratch);
        arena_release(&translator->scratch);
    }
    workers_run_alone(translator->workers, settle, translator);
}

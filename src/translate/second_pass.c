/* Translates each file against the facts. */
#include "build_files/build_files.h"
#include "translate/assembly.h"
#include "translate/texts.h"

/* Takes the tokens of a source; or its text alone, if a look at that shows nothing to do. */
typedef void SourceWork(void *context, Thread *thread, Reading *reading, Str text, const Source *source);

/* Without a first pass, the screening is still to do. */
static bool needs_lexing(Thread *thread, const Reading *reading, Str text) {
    const Translator *translator = thread->translator;
    Arena *scratch = &thread->worker->scratch;
    if (reading->file->screened || reading->encoding)
        return true;
    Screening screening = screen(translator->project.tables, scratch, text);
    return screening.interest == INTEREST_ALWAYS ||
           profile_may_change(translator->plan->profile, reading->file, scratch, text, &screening);
}

static void for_each_source(void *context, Thread *thread, const Readings *sources, SourceWork *work) {
    Arena *batch = &thread->worker->batch;
    Readings unlexed = {0};
    Strs texts = {0};
    for (size_t i = 0; i < sources->count; i++, thread_end_file(thread)) {
        Reading *reading = sources->items[i];
        Str text;
        if (reading->source) {
            work(context, thread, reading, reading->source->text, reading->source);
        } else if (!reading_text(thread, reading, batch, &text)) {
            continue;
        } else if (needs_lexing(thread, reading, text)) {
            PUSH(batch, &unlexed, reading);
            PUSH(batch, &texts, text);
        } else {
            work(context, thread, reading, text, NULL);
        }
    }
    if (!readings_load(thread, &unlexed, &texts))
        return;
    VECTOR(const Source *) lexed = {0};
    for (size_t i = 0; i < unlexed.count; i++, thread_end_file(thread))
        PUSH(batch, &lexed, reading_lex(thread, unlexed.items[i], batch, texts.items[i], i));
    for (size_t i = 0; i < lexed.count; i++, thread_end_file(thread))
        work(context, thread, unlexed.items[i], texts.items[i], lexed.items[i]);
}

static Translated apply_rules(Thread *thread, const Reading *reading, const Source *source) {
    const Translator *translator = thread->translator;
    View view = {&thread->worker->scratch, &translator->project, reading->file, source,
                 .cache = &thread->cache};
    return source ? translate(&view, &translator->rule_options) : (Translated){0};
}

static void try_source(void *context, Thread *thread, Reading *reading, Str text, const Source *source) {
    (void)context;
    (void)text;
    reading->would_change = reading->encoding || apply_rules(thread, reading, source).edits.count;
}

static void try_batch(void *context, Thread *thread, const Readings *batch) {
    for_each_source(context, thread, batch, try_source);
}

void try_translating(Translator *translator, const Readings *readings) {
    translator_spread(translator, "Reading", readings, try_batch, NULL);
}

static void keep_diagnostics(Thread *thread, Reading *reading, Str text, const Diagnostics *found) {
    Arena *arena = &thread->worker->lasting;
    Lines lines = found->count ? lines_index(&thread->worker->scratch, text) : (Lines){0};
    FOR_EACH (const Diagnostic, diagnostic, found) {
        Diagnostic kept = *diagnostic;
        kept.path = reading->entry->path;
        kept.message = str_copy(arena, str(kept.message)).data;
        kept.advice = str_copy(arena, str(kept.advice)).data;
        kept.cause = str_copy(arena, str(kept.cause)).data;
        diagnostic_locate(arena, &kept, &lines);
        PUSH(arena, &reading->diagnostics, kept);
    }
}

static void warn_of_conversion(Thread *thread, Reading *reading) {
    Diagnostic *warning =
        log_add(reading_log(thread, reading), LEVEL_WARNING, "encoding", reading->entry->path,
                "this file is %s, and its translation is UTF-8", reading->encoding);
    warning->advice = "The HIP compiler and the build tools read nothing else. Save the source as UTF-8.";
    warning->line = warning->column = 1;
}

static bool keeps_every_text(const Translator *translator, const Reading *reading) {
    const Options *options = translator->plan->options;
    return reading->entry->held || options_print_file(options) ||
           (options->line_directives && reading->file->is_source);
}

/* A file of which nothing is kept is copied from the disk. */
static void keep(Translations *translations, Thread *thread, Reading *reading, Str text,
                 const Translated *translated) {
    Arena *arena = &thread->worker->lasting;
    FileTranslation *kept = &translations->items[reading->file->id];
    if (reading->encoding)
        warn_of_conversion(thread, reading);
    keep_diagnostics(thread, reading, text, &translated->diagnostics);
    kept->compat = translated->compat;
    kept->libraries = translated->libraries;
    if (!translated->edits.count && !reading->diagnostics.count &&
        !keeps_every_text(thread->translator, reading) &&
        strcmp(reading->file->input, reading->file->output) == 0)
        return;
    kept->edits = edits_copy(arena, &translated->edits);
    kept->bytes = kept->text =
        reading->source && text.data == reading->source->text.data ? text : str_copy(arena, text);
    if (reading->encoding)
        reading_bytes(thread, reading, arena, &kept->bytes);
}

static void translate_source(void *context, Thread *thread, Reading *reading, Str text,
                             const Source *source) {
    Translated translated = apply_rules(thread, reading, source);
    keep(context, thread, reading, text, &translated);
}

static void translate_other(Translations *translations, Thread *thread, Reading *reading,
                            Treatment treatment) {
    const Translator *translator = thread->translator;
    Arena *scratch = &thread->worker->scratch;
    Translated translated = {0};
    Str text;
    if (!reading_bytes(thread, reading, scratch, &text) ||
        (treatment == TREAT_AS_BUILD_FILE && !reading_decode(thread, reading, scratch, text, &text)))
        return;
    BuildFile input = {&translator->project, reading->file, text,
                       options_print_file(translator->plan->options)};
    if (treatment == TREAT_AS_TEXT)
        translated =
            translate_text(scratch, &translator->project, reading->file, text, &translator->rule_options);
    else if (treatment == TREAT_AS_BUILD_FILE)
        translated = build_file_translate(scratch, &input);
    else if (treatment == TREAT_AS_SCRIPT)
        translated = script_check(scratch, &input);
    if (treatment != TREAT_AS_BUILD_FILE)
        reading->encoding = NULL;
    keep(translations, thread, reading, text, &translated);
}

/* An include makes a source of what its name does not. */
static Treatment treatment_of(const Reading *reading) {
    Treatment planned = reading->item->treatment;
    if (planned == TREAT_AS_BUILD_FILE || planned == TREAT_AS_TEXT)
        return planned;
    if (reading->file->is_source)
        return reading->file->needs_tokens ? TREAT_AS_SOURCE : TREAT_AS_COPY;
    return planned == TREAT_AS_SCRIPT && reading->entry->size <= MAX_SCRIPT_SIZE ? planned : TREAT_AS_COPY;
}

static void translate_batch(void *context, Thread *thread, const Readings *batch) {
    Readings sources = {0};
    for (size_t i = 0; i < batch->count; i++, thread_end_file(thread)) {
        Reading *reading = batch->items[i];
        if (treatment_of(reading) == TREAT_AS_SOURCE)
            PUSH(&thread->worker->batch, &sources, reading);
        else
            translate_other(context, thread, reading, treatment_of(reading));
    }
    for_each_source(context, thread, &sources, translate_source);
}

Results second_pass(Translator *translator, const Plan *plan) {
    size_t count = translator->readings.count;
    Translations translations = {NEW_ARRAY(&translator->scratch, FileTranslation, count), count, count};
    Readings readings = {0};
    FOR_EACH (const Planned, item, &plan->items) {
        Reading *reading = item->file == NOT_FOUND ? NULL : translator->readings.items[item->file];
        if (reading && !reading->has_failed &&
            (treatment_of(reading) != TREAT_AS_COPY || keeps_every_text(translator, reading)))
            PUSH(&translator->scratch, &readings, reading);
    }
    translator_spread(translator, "Translating", &readings, translate_batch, &translations);
    return results_assemble(translator, plan, &translations);
}

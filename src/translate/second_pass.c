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

static View view_of(Thread *thread, const Reading *reading, const Source *source) {
    return (View){&thread->worker->scratch, &thread->translator->project, reading->file, source,
                  .cache = &thread->cache};
}

static Translated apply_rules(View *view, const Translator *translator) {
    return view->source ? translate(view, &translator->rule_options) : (Translated){0};
}

static void try_source(void *context, Thread *thread, Reading *reading, Str text, const Source *source) {
    (void)context;
    (void)text;
    View view = view_of(thread, reading, source);
    reading->would_change = reading->encoding || apply_rules(&view, thread->translator).edits.count;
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
    const Translator *translator = thread->translator;
    View view = view_of(thread, reading, source);
    bool is_portable = translator->plan->options->portable;
    if (is_portable && portable_leaves(&translator->project, reading->file))
        return;
    Translated translated = apply_rules(&view, translator);
    if (is_portable && source) {
        translated.edits =
            portable_rewrite(&translator->portable, &view, &translated.edits, &thread->worker->lasting);
        translated.compat = (Set){0};
    }
    keep(context, thread, reading, text, &translated);
}

static void survey_source(void *context, Thread *thread, Reading *reading, Str text, const Source *source) {
    (void)context;
    (void)text;
    View view = view_of(thread, reading, source);
    Translated translated = apply_rules(&view, thread->translator);
    if (source)
        portable_survey(&thread->translator->portable, &view, &translated.edits, &thread->worker->lasting);
}

static void survey_batch(void *context, Thread *thread, const Readings *batch) {
    for_each_source(context, thread, batch, survey_source);
}

/* Of the warnings, only those stay that are not about the new names of files. */
static Translated with_switch(Thread *thread, const BuildFile *input, const Translated *usual) {
    const Portable *portable = &thread->translator->portable;
    Arena *scratch = &thread->worker->scratch;
    Translated translated = {0};
    if (portable_leaves(input->project, input->file))
        return translated;
    translated.edits = build_file_add_switch(scratch, input, &portable->needs[input->file->id].build,
                                             &thread->worker->lasting);
    FOR_EACH (const Diagnostic, diagnostic, &usual->diagnostics)
        if (diagnostic->level == LEVEL_WARNING && strcmp(diagnostic->code, "build-script") != 0)
            PUSH(scratch, &translated.diagnostics, *diagnostic);
    return translated;
}

static void tell_of_hip_build(Thread *thread, Reading *reading) {
    const Translator *translator = thread->translator;
    if (!(reading->file->build_traits & BUILD_HIP) || !folder_of(&translator->project, reading->file)->has_cu)
        return;
    Diagnostic *note = log_add(reading_log(thread, reading), LEVEL_NOTE, "hip-build", reading->entry->path,
                               "this project has a build for AMD already");
    note->advice = translator->plan->options->portable
                       ? "It is left as it is. Use its own switch."
                       : "You may need no translation. In this one, its own switch still chooses that build.";
    note->is_shown = true;
}

static void tell_of_ported_library(Thread *thread, Reading *reading) {
    Diagnostic *note =
        log_add(reading_log(thread, reading), LEVEL_NOTE, "hip-build", reading->entry->path,
                "the library that this header is in knows the HIP compiler, so it is copied as it is");
    note->advice = "Its device code keeps the GPU's own number of lanes.";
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
    else if (reading->file->toolkit_name.length)
        translated = translate_toolkit_copy(scratch, &translator->project, reading->file, text);
    if (translator->plan->options->portable)
        translated = with_switch(thread, &input, &translated);
    tell_of_hip_build(thread, reading);
    if (reading->file->heads_ported_library)
        tell_of_ported_library(thread, reading);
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

static void note_needs(void *context, Thread *thread, Reading *reading, Str text, const Source *source) {
    (void)context;
    (void)text;
    View view = view_of(thread, reading, source);
    reading->file->left_compat = apply_rules(&view, thread->translator).left_compat;
}

static void needs_batch(void *context, Thread *thread, const Readings *batch) {
    for_each_source(context, thread, batch, note_needs);
}

/* Only its translation tells which headers a fragment leaves to its includers. */
static void find_needs_of_fragments(Translator *translator, const Readings *readings) {
    Readings fragments = {0};
    FOR_EACH (Reading *const, reading, readings)
        if ((*reading)->file->is_fragment && treatment_of(*reading) == TREAT_AS_SOURCE)
            PUSH(&translator->scratch, &fragments, *reading);
    if (!fragments.count)
        return;
    translator_spread(translator, "Reading", &fragments, needs_batch, NULL);
    project_pass_on_needs(&translator->project, &translator->scratch);
}

/* Whether a name can be an alias depends on all its uses. */
static void choose_aliases(Translator *translator, const Readings *readings) {
    Readings sources = {0};
    FOR_EACH (Reading *const, reading, readings)
        if (treatment_of(*reading) == TREAT_AS_SOURCE &&
            !portable_leaves(&translator->project, (*reading)->file))
            PUSH(&translator->scratch, &sources, *reading);
    translator->portable = portable_open(translator->log.arena, &translator->project,
                                         translator->plan->scope.inputs.items->root);
    translator_spread(translator, "Reading", &sources, survey_batch, NULL);
    portable_choose_aliases(&translator->portable, translator->log.arena);
}

Results second_pass(Translator *translator, const Plan *plan) {
    size_t count = translator->readings.count;
    Translations translations = {NEW_ARRAY(&translator->scratch, FileTranslation, count), count, count};
    Readings readings = {0};
    FOR_EACH (const Planned, item, &plan->items) {
        Reading *reading = item->file == NOT_FOUND ? NULL : translator->readings.items[item->file];
        if (reading && !reading->has_failed &&
            (treatment_of(reading) != TREAT_AS_COPY || reading->file->heads_ported_library ||
             reading->file->toolkit_name.length || keeps_every_text(translator, reading)))
            PUSH(&translator->scratch, &readings, reading);
    }
    find_needs_of_fragments(translator, &readings);
    if (plan->options->portable)
        choose_aliases(translator, &readings);
    translator_spread(translator, "Translating", &readings, translate_batch, &translations);
    return results_assemble(translator, plan, &translations);
}

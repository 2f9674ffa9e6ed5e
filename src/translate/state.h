/* What the passes share. Private to this folder. */
#ifndef CHIPIFY_TRANSLATE_STATE_H
#define CHIPIFY_TRANSLATE_STATE_H

#include "base/workers.h"
#include "plan/plan.h"
#include "portable/portable.h"
#include "rules/translate.h"
#include "syntax/clang.h"

typedef struct Translator Translator;

/* What reading one of the project's files has shown. */
typedef struct {
    File *file;
    /* NULL for a header outside the inputs. */
    const Planned *item;
    const Entry *entry;
    /* The tokens from the first pass, while the memory for them lasts. */
    const Source *source;
    /* "UTF-16" or "UTF-32" if it has to be converted. */
    const char *encoding;
    /* For a profile: it is not translated; another tool wrote it; translating it changes it. */
    bool is_left;
    bool is_generated;
    bool would_change;
    bool has_failed;
    Diagnostics diagnostics;
} Reading;

typedef VECTOR(Reading *) Readings;

/* What one thread has, beside its worker's memory. */
typedef struct {
    const Translator *translator;
    Worker *worker;
    Clang *clang;
    Cache cache;
    /* For the text and tokens that the first pass keeps for the second. */
    Arena kept;
} Thread;

struct Translator {
    const Plan *plan;
    Workers *workers;
    Log log;
    Arena scratch;
    Project project;
    RuleOptions rule_options;
    /* Only for --portable. */
    Portable portable;
    /* One for each of the project's files, by its id. */
    Readings readings;
    Thread *threads;
    size_t thread_count;
};

/* Gives the project's files that have none a reading. */
void translator_add_readings(Translator *translator);
/* Calls `work` with batches of the readings. */
typedef void BatchWork(void *context, Thread *thread, const Readings *batch);
void translator_spread(Translator *translator, const char *activity, const Readings *readings,
                       BatchWork *work, void *context);

void first_pass(Translator *translator);
/* Gives each file its path in the output, by the profile. False after logging. */
bool choose_names(Translator *translator);
/* Sets `would_change`, and keeps nothing else. */
void try_translating(Translator *translator, const Readings *readings);
Results second_pass(Translator *translator, const Plan *plan);

#endif

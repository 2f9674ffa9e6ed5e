/* The state of a run, and its stages in their order. Private to this folder. */
#ifndef CHIPIFY_RUN_RUN_H
#define CHIPIFY_RUN_RUN_H

#include "chipify.h"
#include "rules/translate.h"
#include "run/options.h"
#include "syntax/clang.h"
#include "tree/output.h"
#include "tree/walk.h"

#include <stdatomic.h>

#define MAX_SOURCE_SIZE ((size_t)64 << 20)

/* The work on one entry of the inputs, or on a header outside them. */
typedef struct {
    Entry entry;
    /* Its path in the output; NULL for a header outside the inputs. */
    const char *output;
    /* NULL unless the entry is a file. */
    File *file;
    /* The bytes, for an input that cannot be read twice. */
    const Str *held;
    bool is_build_file;
    /* For a profile: it is not translated; it is, as plain text; another tool wrote it. */
    bool is_left;
    bool is_text;
    bool is_generated;
    /* A source lies where its output would go. */
    bool meets_source;
    bool is_utf16;
    bool failed;
    /* The tokens from the first pass, while the memory for them lasts. */
    const Source *source;

    Diagnostics diagnostics;
    /* It belongs in the output. */
    bool is_kept;
    bool is_changed;
    size_t edit_count;
    /* Kept only for reports and --verify, and only if there are edits or diagnostics: the input, and its
     * edits. */
    Str text;
    Edits edits;
    /* What the hand fixes keep on it, or NULL. */
    struct JobFix *fix;
    Set compat;
    Set libraries;
    Str patch;
    Outcome outcome;
    Digest digest;
} Job;

typedef VECTOR(Job *) Jobs;

typedef struct {
    ChipifyRun *run;
    size_t thread;
    MemoryGuard guard;
    /* For what lasts as long as the run, one batch, and one file. */
    Arena lasting;
    Arena batch;
    Arena scratch;
    /* For the text and tokens that the first pass keeps for the second. */
    Arena kept;
    Clang *clang;
    char *block;
    Cache cache;
} Worker;

/* Files that are lexed together. */
typedef struct {
    Job **jobs;
    size_t count;
} Batch;

struct ChipifyRun {
    MemoryGuard guard;
    Arena arena;
    Arena scratch;
    Options options;
    FILE *out;
    FILE *messages;
    Terminal terminal;
    /* Those about the run as a whole; at its end, all. */
    Diagnostics diagnostics;
    /* How many of them have been printed. */
    size_t printed;
    bool has_run;
    /* The diagnostics and totals came from the memo. */
    bool is_recalled;
    /* --doctor or --verify found something. */
    bool has_findings;
    atomic_bool is_out_of_memory;

    Tables *tables;
    /* Each is NULL unless an option asks for it. */
    Profile *profile;
    struct Fixes *fixes;
    struct Baseline *baseline;
    struct Memo *memo;
    Project project;
    RuleOptions rule_options;
    VECTOR(Input) inputs;
    Walker walker;
    /* The output folder is the source folder, as a profile allows. */
    bool is_beside_sources;
    /* For each input, the way from the patch's base to its root. */
    Strings patch_prefixes;
    Jobs jobs;
    /* From a path in the output to its job. */
    Map by_output;
    Worker *workers;
    size_t worker_count;
    /* NULL if no folder is written or checked. */
    Output *output;
    Totals totals;
};

static inline Log run_log(ChipifyRun *run) {
    return (Log){&run->arena, &run->diagnostics};
}

static inline size_t run_error_count(const ChipifyRun *run) {
    return diagnostics_count(&run->diagnostics, LEVEL_ERROR);
}

static inline Log job_log(Worker *worker, Job *job) {
    return (Log){&worker->lasting, &job->diagnostics};
}

/* Adds the profile's maps to the tables, and its settings to the options. */
bool run_load_profile(ChipifyRun *run);
/* Lists the jobs, and refuses a run that would harm its inputs. Nothing has been written when it fails. */
bool run_plan(ChipifyRun *run);
/* The first pass: gathers the facts. */
void run_read(ChipifyRun *run);
/* Logs an error for each output that would land among the sources in the output folder. */
void run_check_outputs_miss_inputs(ChipifyRun *run);
/* Finds out whether each of the jobs is changed, and keeps nothing else. */
void run_try_translating(ChipifyRun *run, const Jobs *jobs);
/* The second pass: translates each file, and writes or prints it. */
void run_translate(ChipifyRun *run);
/* Prints or writes the patch. */
void run_deliver_patch(ChipifyRun *run);
/* Gathers the diagnostics and the totals. */
void run_conclude(ChipifyRun *run);

/* Prints the state of the ROCm install, and what the jobs, if any, need of it. */
void run_doctor(ChipifyRun *run);
/* Compiles the output. It comes after the diagnostics and the summary are printed. */
void run_verify(ChipifyRun *run);
/* Checks the reports' names and paths, before anything is written; and writes them, after run_conclude(). */
bool run_check_reports(ChipifyRun *run);
void run_write_reports(ChipifyRun *run);

Job *run_add_job(ChipifyRun *run, Entry entry, const char *output);
/* Logs that two inputs would become one output. */
void run_refuse_clash(ChipifyRun *run, const char *path, const char *rival, const char *output);

#endif

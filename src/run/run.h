/* A run, as the C API and chipify-perl hold it. No stage sees this. */
#ifndef CHIPIFY_RUN_RUN_H
#define CHIPIFY_RUN_RUN_H

#include "chipify.h"
#include "report/terminal.h"
#include "translate/translator.h"
#include "tree/state.h"

struct ChipifyRun {
    MemoryGuard guard;
    Arena arena;
    Arena scratch;
    Options options;
    FILE *out;
    FILE *messages;
    /* Those about the run as a whole; at its end, all. */
    Diagnostics diagnostics;
    /* How many of them have been printed. */
    size_t printed;
    bool has_run;
    bool is_out_of_memory;
    /* Empty unless the run came as far. */
    Results results;

    /* These hold more than the arenas' memory, so they are closed even if that runs out. */
    State state;
    Workers workers;
    Translator *translator;
};

static inline Log run_log(ChipifyRun *run) {
    return (Log){&run->arena, &run->diagnostics};
}

/* Calls the stages in order. */
ChipifyStatus run_stages(ChipifyRun *run);
void run_print_new_diagnostics(ChipifyRun *run);

#endif

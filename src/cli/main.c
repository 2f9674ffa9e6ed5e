#include "cli/arguments.h"
#include "perl/perl.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>

static ChipifyStatus carry_out(ChipifyRun *run, Asked asked) {
    if (asked == ASKED_TO_RUN)
        return chipify_run(run);
    if (asked == ASKED_FOR_HELP)
        arguments_print_help(stdout);
    if (asked == ASKED_FOR_VERSION)
        printf("chipify %s\n", chipify_version());
    return asked == ASKED_WRONGLY || fflush(stdout) != 0 ? CHIPIFY_TROUBLE : CHIPIFY_DONE;
}

/* What only a program may decide, and the library may not. */
static void set_up_process(void) {
    /* A limit on file size is then an error of one write, not the end of the process. */
    (void)signal(SIGXFSZ, SIG_IGN);
    /* Else libclang starts a thread for each parse, only to get a stack as large as ours are. */
    (void)setenv("LIBCLANG_NOTHREADS", "1", 0);
#ifdef M_TRIM_THRESHOLD
    /* The memory that one file frees serves the next, and need not be faulted in again. */
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TOP_PAD, 1 << 20);
#endif
}

int main(int count, char **arguments) {
    set_up_process();
    if (count > 0 && perl_is_named(arguments[0]))
        return (int)perl_main(arguments + 1);
    ChipifyRun *run = chipify_new();
    if (!run) {
        (void)fputs("chipify: error: out of memory\n", stderr);
        return CHIPIFY_TROUBLE;
    }
    chipify_set_streams(run, stdout, stderr);
    chipify_find_config(run);
    ChipifyStatus status = carry_out(run, arguments_read(run, arguments + (count > 0)));
    chipify_free(run);
    return (int)status;
}

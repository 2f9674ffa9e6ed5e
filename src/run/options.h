#ifndef CHIPIFY_RUN_OPTIONS_H
#define CHIPIFY_RUN_OPTIONS_H

#include "base/set.h"
#include "report/terminal.h"

typedef struct {
    Strings sources;
    const char *output;
    const char *patch;
    const char *explain;
    const char *compat_prefix;
    const char *stdin_filename;
    const char *fixes;
    const char *save_fixes;
    const char *baseline;
    const char *config;
    const char *profile;
    Strings selections;
    Strings maps;
    Strings include_folders;
    Strings excludes;
    Strings reports;
    Strings compiler_flags;
    Strs allowed;
    Strs architectures;
    const char *compile_commands;
    bool doctor;
    bool verify;
    bool line_directives;
    bool no_build_files;
    bool diff;
    bool check;
    bool list_outputs;
    bool out_of_place_only;
    bool native_warp;
    bool no_compat;
    bool sources_only;
    bool changed_only;
    bool force;
    bool warnings_fail;
    bool write_baseline;
    bool no_config;
    bool quiet;
    bool verbose;
    size_t jobs;
    ColorChoice color;
    /* Which options have been set; and the name and value of each that can change the result, in order. */
    Set given;
    Strs as_set;
    /* Without `config`, look for the nearest chipify.json. */
    bool finds_config;
    /* chipify.json names the folder of fixes, and git keeps no empty folder. */
    bool may_lack_fixes;
    /* This is the run that --save-fixes makes first, which writes no output. */
    bool only_saves;
    /* For chipify-perl: its -roc and -hip-kernel-execution-syntax, and its speed. */
    bool to_roc;
    bool launches_by_macro;
    bool parses_sparingly;
} Options;

typedef enum { NO_SUCH_OPTION, TAKES_NOTHING, TAKES_ONE, TAKES_MANY } OptionKind;

/* NULL for an index past the last. */
const char *option_name(size_t index);
OptionKind option_kind(const char *name);
bool options_has(const Options *options, const char *name);
/* A copy whose lists can grow by themselves. The texts are shared. */
Options options_copy(Arena *arena, const Options *options);

/* These return false after logging an error. The value is copied into the log's arena. */
bool options_set(Options *options, const char *name, const char *value, Log log);
/* Do the options make sense together? */
bool options_check(const Options *options, Log log);
/* Is the translation of one file to be printed? */
bool options_print_file(const Options *options);

#endif

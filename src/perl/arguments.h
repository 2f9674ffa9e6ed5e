/* hipify-perl's command line. */
#ifndef CHIPIFY_PERL_ARGUMENTS_H
#define CHIPIFY_PERL_ARGUMENTS_H

#include "perl/translation.h"

typedef struct {
    Strings files;
    const char *output;
    Strings excluded_folders;
    Strings excluded_files;
    Strings whitelist;
    LoneFileOptions translation;
    bool in_place;
    bool no_output;
    bool prints_statistics;
    bool quiet_warnings;
    bool experimental;
    bool help;
    bool version;
} PerlOptions;

/* Reads the arguments after the program's name. False after logging an error. */
bool perl_arguments_read(char *const *arguments, PerlOptions *options, Log log);
void perl_arguments_print_help(FILE *stream);

#endif

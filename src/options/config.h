/* chipify.json: a project's options. docs/customising.md has the format. */
#ifndef CHIPIFY_OPTIONS_CONFIG_H
#define CHIPIFY_OPTIONS_CONFIG_H

#include "options/options.h"

/* Reads the file that the options name or ask to be found, if any, and sets what they leave open. False after
 * logging an error. */
bool config_apply(Options *options, Log log);

#endif

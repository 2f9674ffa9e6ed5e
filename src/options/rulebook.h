/* What the options choose to translate by: the tables with the user's maps, and the profile. */
#ifndef CHIPIFY_OPTIONS_RULEBOOK_H
#define CHIPIFY_OPTIONS_RULEBOOK_H

#include "options/options.h"
#include "tables/profile.h"

typedef struct {
    const Tables *tables;
    /* NULL if there is none. */
    const Profile *profile;
    /* Which conditional rows the options and the profile allow. */
    RowFilter filter;
} Rulebook;

/* False after logging errors. It lives in the log's arena. */
bool rulebook_load(const Options *options, Log log, Rulebook *rulebook);

#endif

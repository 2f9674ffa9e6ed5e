/* --explain: what a warning code, or a name in the tables, means. */
#ifndef CHIPIFY_REPORT_EXPLAIN_H
#define CHIPIFY_REPORT_EXPLAIN_H

#include "tables/tables.h"

/* Logs an error if it is neither. `out` may be NULL. */
void explain_print(const Tables *tables, const char *subject, FILE *out, Log log);

#endif

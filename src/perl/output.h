/* Where -o and -inplace put a translation. No file is ever half written. A failure is logged. */
#ifndef CHIPIFY_PERL_OUTPUT_H
#define CHIPIFY_PERL_OUTPUT_H

#include "perl/translation.h"

void perl_write_output(const char *input, const char *output, const LoneFile *file, Log log);
/* What the file held goes to PATH.prehip first; if that holds something else, to PATH.prehip.1 and so on. */
void perl_write_in_place(const char *path, const LoneFile *file, Log log);

#endif

/* The program under its other name, chipify-perl. */
#ifndef CHIPIFY_PERL_PERL_H
#define CHIPIFY_PERL_PERL_H

#include "chipify.h"

#include <stdbool.h>

/* Is this argv[0] one of the names that ask for hipify-perl's command line? */
bool perl_is_named(const char *program);
/* Takes the arguments after the program's name. */
ChipifyStatus perl_main(char *const *arguments);

#endif

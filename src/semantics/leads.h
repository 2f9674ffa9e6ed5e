/* Most host sources of a large project only include CUDA's headers by the way. This tells those that can use
 * its types. */
#ifndef CHIPIFY_SEMANTICS_LEADS_H
#define CHIPIFY_SEMANTICS_LEADS_H

#include "facts/cache.h"

/* For each file's id: does it have a name of CUDA's, or a name that the project declares with one of its
 * types? */
const bool *leads_find(const Project *project, Cache *cache);

#endif

/* What a file's name says of it. */
#ifndef CHIPIFY_FACTS_FILE_NAMES_H
#define CHIPIFY_FACTS_FILE_NAMES_H

#include "base/str.h"

/* Does it end, in any letter case and before any ".in", in one of the space-separated extensions? */
bool name_has_extension(Str path, const char *extensions);
/* One that a build takes off, as from x.h.in when it fills that in, or from x.h.cuda when it chooses that. */
bool name_is_template_suffix(Str extension);
bool name_is_source(Str path);
bool name_is_host_source(Str path);
/* x.cu becomes x.hip, and x.cu.in x.hip.in. Any other name stays. */
Str name_translated(Arena *arena, Str path);

#endif

/* Declarations of names that HIP's headers bring in and CUDA's do not: see mappings/internal/taken_names.tsv.
 */
#ifndef CHIPIFY_FACTS_TAKEN_NAMES_H
#define CHIPIFY_FACTS_TAKEN_NAMES_H

#include "facts/project.h"

bool is_taken_by_macro(const Word *word);
/* Could it not stand beside the header's declaration, in any build that reads its file? */
bool declaration_is_at_odds(const Source *source, const Declaration *declaration);
bool collides_with_taken_name(const Declared *declared);

#endif

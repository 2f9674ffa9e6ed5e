/* Each walks the tree of one parse, and passes on the facts of its subject. */
#ifndef CHIPIFY_SEMANTICS_CHECKS_H
#define CHIPIFY_SEMANTICS_CHECKS_H

#include "semantics/tree.h"

void check_names(Parse *parse);
void check_conversions(Parse *parse);
void check_vectors(Parse *parse);
void check_operators(Parse *parse);
void check_layouts(Parse *parse);
void check_waits(Parse *parse);
void check_enumerators(Parse *parse);
void check_lists(Parse *parse);
void check_template_libraries(Parse *parse);
void check_standard_calls(Parse *parse);
/* After check_lists(), which gives each member its values. */
void check_raw_halves(Parse *parse);
void check_warps(Parse *parse);
void check_frames(Parse *parse);
void check_kernels(Parse *parse);
void check_error_reads(Parse *parse);
void check_linkage(Parse *parse);
void check_device_runtime(Parse *parse);
void check_missing_symbols(Parse *parse);
void check_aliasing(Parse *parse);
void check_shifts(Parse *parse);
void check_returns(Parse *parse);
void check_unset_variables(Parse *parse);
void check_argument_order(Parse *parse);

/* Passes on CUDA's name at the location, if no token spells it. */
void tell_if_pasted(Parse *parse, CXSourceLocation location, Str name);
/* Is it threadIdx or blockIdx? */
bool is_index(const Node *node);
/* Does the code lead to a barrier, or to a call for a whole warp? */
bool has_meeting(Parse *parse, const Node *node);
/* For a call of one of a handle's marked members. */
void check_handle(Parse *parse, const Node *call);
/* The names that the tables may know the type by, separated by spaces, each with the type's stars. */
Str type_names(Parse *parse, CXType type);

#endif

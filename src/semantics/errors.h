/* clang is the front end of the HIP compiler, so its errors in code that nvcc takes are the port's. But the
 * prelude is a sketch, and headers may be missing: an error counts only if neither can be its cause. */
#ifndef CHIPIFY_SEMANTICS_ERRORS_H
#define CHIPIFY_SEMANTICS_ERRORS_H

#include "semantics/tree.h"

typedef struct {
    Str message;
    CXSourceLocation location;
    CXDiagnostic diagnostic;
} Note;

typedef struct {
    CXDiagnostic diagnostic;
    Str message;
    CXSourceLocation location;
    Place place;
    /* An earlier error in its statement may be its cause. */
    bool follows_doubt;
    /* An earlier declaration has an error that may come from what the parse lacks. */
    bool may_lack_type;
    /* NULL if the table does not know it. */
    const ErrorRow *row;
    /* Groups 1 and 2 of the row's pattern for the message. */
    Str name;
    Str second_name;
    /* Read only if the row asks for them, or the error may be reported. */
    VECTOR(Note) notes;
    /* The first that the row's pattern matches. */
    const Note *note;
} Error;

/* What its warning names: what the row's pattern took, or else all of clang's words. */
static inline Str error_detail(const Error *error) {
    return error->row && error->name.length && !str_is(error->row->finding, "rejected") ? error->name
                                                                                        : error->message;
}

/* Forced arms may declare a thing twice. */
static inline bool error_may_come_of_forcing(const Parse *parse, const Error *error) {
    return parse->unit->is_forced && str_find(error->message, str("redefin")) != NOT_FOUND;
}

/* Sets, filled when first needed: the names of all local variables, and the bodies that nvcc may never read.
 */
typedef struct {
    Map locals;
    Map unread_bodies;
    /* From a function's name to its one namespace, as "a::b::"; else to the empty text. */
    Map namespaces;
    bool is_filled;
} Strays;

typedef struct {
    /* Those that may be reported. */
    VECTOR(Error) candidates;
    /* The declarations with an error that may come from what the parse lacks, as a set. */
    Map doubtful;
    /* One of them is not a function's body, so its consequences may be anywhere. */
    bool has_doubtful_declaration;
    Place last_doubt;
    Strays strays;
} Errors;

/* Repairs what it can. */
Errors errors_read(Parse *parse);
/* Passes on what is left, as findings. False if libclang crashed. */
bool errors_report(Parse *parse, const Errors *errors);

/* Has the declaration around the place an error that may come from what the parse lacks? */
bool errors_cast_doubt(Parse *parse, const Errors *errors, Place place);

/* Keep code from the pass in which it has wrong calls, and which makes nothing of it. */
bool hide_idle_error(Parse *parse, const Errors *errors, const Error *error);
void hide_idle_intrinsics(Parse *parse, const Errors *errors);

/* Can the undeclared name only be a local variable that is not there, or a function of a namespace? That
 * namespace becomes the error's second name. */
bool is_stray(Parse *parse, Strays *strays, Error *error);

/* Is the place in the body of a function that is no template's? */
bool is_read_by_nvcc(Parse *parse, Place place);

/* These return whether the error is dealt with. */
bool repair_error(Parse *parse, const Error *error);
/* A macro is only reported, and still casts doubt on what follows. */
bool repair_left_out(Parse *parse, const Error *error);
bool repair_template(Parse *parse, const Error *error, Place place);
bool repair_typename(Parse *parse, const Error *error, Place place);
bool repair_own_arguments(Parse *parse, Place place);
bool repair_auto_parameters(Parse *parse, Place place);
bool repair_null_handle(Parse *parse, const Error *error);
bool repair_early_variable(Parse *parse, Place place);
bool repair_generator_variable(Parse *parse, const Error *error);
bool repair_early_instance(Parse *parse, const Error *error);
bool repair_late_specialization(Parse *parse, Place place);
bool repair_late_callee(Parse *parse, const Error *error);
bool repair_member(Parse *parse, Str member, Place written, Place place);
bool repair_object_of_constant(Parse *parse, Place place);
bool repair_spaces(Parse *parse, const Error *error);
bool repair_one_pass_mark(Parse *parse, const Error *error);
bool repair_device_call(Parse *parse, const Error *error);
bool repair_colliding_constructors(Parse *parse);
bool repair_split_functions(Parse *parse, const Error *error);
bool repair_merged(Parse *parse, const Error *error);
bool repair_ambiguous(Parse *parse, const Error *error);
bool repair_shadow(Parse *parse, const Error *error);
bool repair_jump(Parse *parse, const Error *error);
bool repair_default_arguments(Parse *parse, const Error *error);
bool repair_array(Parse *parse, const Error *error);
bool repair_sized_pointer(Parse *parse, const Error *error);
/* What clang would object to only in an instance that this parse lacks, or only at the link. */
void repair_from_tree(Parse *parse);
void repair_redeclared_spaces(Parse *parse);
bool repair_required_call(Parse *parse, const Error *error);
void repair_unmatched_methods(Parse *parse);
/* These take the places of functions' names. The second gives each declaration the spaces of both. */
bool add_spaces(Parse *parse, CXSourceLocation name, unsigned spaces);
bool unite_spaces(Parse *parse, CXSourceLocation first, unsigned first_spaces, CXSourceLocation second,
                  unsigned second_spaces);
void repair_late_attributes(Parse *parse);
void repair_dangling_results(Parse *parse);

bool repair_insert(Parse *parse, Text *text, uint32_t offset, Str inserted, Side side);
bool repair_replace(Parse *parse, Text *text, Span span, Str replacement);

#endif

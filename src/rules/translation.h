/* What the rules share while they work on one file. Private to this folder. */
#ifndef CHIPIFY_RULES_TRANSLATION_H
#define CHIPIFY_RULES_TRANSLATION_H

#include "rules/translated.h"

/* A header that has to be included before `first`, in a branch that holds all its uses. */
typedef struct {
    At first;
    uint32_t branch;
} Need;

/* What earlier rules have done to a token: said all there is to say of it, or replaced it too. */
typedef enum { MARK_NONE, MARK_QUIET, MARK_DONE } Mark;

typedef struct {
    Str header;
    Need need;
} HeaderNeed;

typedef struct {
    Arena *arena;
    View *view;
    const Source *source;
    const Tables *tables;
    const RuleOptions *options;
    Translated result;
    /* A Mark for each token. */
    uint8_t *marks;
    /* The tokens that the tables know, outside fences. */
    Indexes words;
    /* The offsets at which translation is turned off and on, in turn. */
    Indexes fences;
    /* The findings that no edit has mended. */
    Facts unmended;
    Need runtime_need;
    /* Some use of it stands where no #if has asked for the compiler. */
    bool any_compiler_needs_runtime;
    Need compat_needs[SET_CAPACITY];
    Need library_needs[SET_CAPACITY];
    VECTOR(HeaderNeed) header_needs;
    /* For each branch, the compatibility headers that its own directives bring in. NULL until first needed.
     */
    struct CompatIncludes *compat_includes;
} Translation;

/* Each rule does its part for the whole file. translate.c has their order. */
void rule_includes(Translation *translation);
void rule_profile(Translation *translation);
void rule_profile_warnings(Translation *translation);
void rule_renames_only(Translation *translation);
void rule_conditionals(Translation *translation);
void rule_launches(Translation *translation);
void rule_pastes(Translation *translation);
void rule_calls(Translation *translation);
void rule_fields(Translation *translation);
void rule_merged_names(Translation *translation);
void rule_missing_statuses(Translation *translation);
void rule_ignored_statuses(Translation *translation);
void rule_hardware_faults(Translation *translation);
void rule_vector_types(Translation *translation);
void rule_findings(Translation *translation);
void rule_finding_warnings(Translation *translation);
void rule_redeclarations(Translation *translation);
void rule_dialect(Translation *translation);
void rule_kernels(Translation *translation);
void rule_names(Translation *translation);
void rule_fallbacks(Translation *translation);
void rule_order(Translation *translation);
void rule_strings(Translation *translation);
void rule_lone_file(Translation *translation);
void rule_ptx(Translation *translation);
void rule_lane_counts(Translation *translation);
void rule_added_includes(Translation *translation);

/* The text of an include of a compatibility header, or of the header itself, with a line end. */
Str compat_include_text(Translation *translation, const Compat *compat, size_t offset);
/* Does that give the header's text, in place of an include? */
bool inlines_compat(const Translation *translation);
/* Is it included already, up to the need's first token, in a branch that holds the need's? */
bool is_compat_included(Translation *translation, const Compat *compat, Need need);
void shield_header(Translation *translation, const Directive *include, const NameRow *header);
/* The lines that include the runtime, kept from the build's macros. */
Str shield_added_runtime(Translation *translation, Str lines);
/* For an include that does not lead into the project; and for one that does. */
void torch_check_header(Translation *translation, At at, Str name);
void torch_space_include(Translation *translation, At at);
/* Returns whether the qualified name is the result of a functor that splits keys for CUB. */
bool translate_decomposer(Translation *translation, Span name);
/* Applies the call rows of the word to a list of arguments. Also serves launches. */
void calls_apply(Translation *translation, const Word *word, At name, const Spans *arguments, At close);
/* Likewise where `name` is only the end of the function's name. A row that renames the function sets `hip`.
 */
void calls_apply_pasted(Translation *translation, const Word *word, At name, Str *hip);

bool is_fenced(const Translation *translation, size_t offset);
/* Is it a name of CUDA's here, in code that a rule may still change? */
bool is_cuda_name(Translation *translation, At at);
/* The row that says what the name at the token becomes, or NULL. */
const NameRow *row_at(const Translation *translation, At at);
/* Likewise for a name that is not spelled out at the token. */
const NameRow *row_named(const Translation *translation, Str name, At at);
/* The name's row for a tag, if it has one and stands after struct or enum; else `row`. */
const NameRow *row_or_tag(const Translation *translation, At at, const NameRow *row);
bool has_trait(const Translation *translation, At at, Trait trait);

void edit_bytes(Translation *translation, size_t start, size_t end, Str text, Rule rule);
/* Replaces the tokens, and marks them done. */
void replace_span(Translation *translation, Span span, Str text, Rule rule);
void replace_token(Translation *translation, At at, Str text, Rule rule);
void insert_before(Translation *translation, At at, Str text, Rule rule);
void insert_after(Translation *translation, At at, Str text, Rule rule);
void wrap_span(Translation *translation, Span span, Str before, Str after, Rule rule);
/* The same with texts that need lines of their own. In `before`, {n} parts two lines, and {indent} is the
 * first token's. */
void wrap_in_lines(Translation *translation, Span span, Str before, Str after);
/* Puts the tokens behind #ifndef. */
void hide_span(Translation *translation, Span whole, const char *macro);
void mark_span(Translation *translation, Span span, Mark mark);

void need_runtime(Translation *translation, At at);
void need_library(Translation *translation, const Library *library, At at);
void need_header(Translation *translation, Str header, At at);
/* `compat` may be NULL. */
void need_compat(Translation *translation, const Compat *compat, At at);
/* The header of this name, if the options and the place allow one; else NULL. */
const Compat *compat_if_allowed(const Translation *translation, Str name, At at);

void advise_on_bytes(Translation *translation, size_t offset, size_t length, const Advice *advice, Str name);
/* Gives advice about `name`, unless no build for AMD compiles the token. `advice` may be NULL. */
void advise(Translation *translation, At at, const Advice *advice, Str name);
/* Likewise with the advice that has this key in mappings/advice/rules.tsv. */
void advise_by_key(Translation *translation, At at, const char *key, Str name);
/* Says what a row has to say of a use of `name`: that it has no counterpart, needs a newer ROCm, or differs.
 */
void advise_on_row(Translation *translation, At at, const NameRow *row, Str name);

/* Puts the edits and diagnostics in order, once all rules are done. */
Translated translation_finish(Translation *translation);

#endif

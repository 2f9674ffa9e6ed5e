/* What a run is asked to do. */
#ifndef CHIPIFY_OPTIONS_OPTIONS_H
#define CHIPIFY_OPTIONS_OPTIONS_H

#include "base/diagnostic.h"
#include "base/set.h"
#include "options/option_list.h"

/* A LIST takes one value each time, and WORDS several. A CHOICE is its place among those of its value's name.
 */
typedef enum { OPTION_FLAG, OPTION_TEXT, OPTION_LIST, OPTION_WORDS, OPTION_NUMBER, OPTION_CHOICE } OptionType;

#define TYPE_OF_FLAG bool
#define TYPE_OF_TEXT const char *
#define TYPE_OF_LIST Strings
#define TYPE_OF_WORDS Strs
#define TYPE_OF_NUMBER size_t
#define TYPE_OF_CHOICE size_t
#define AS_MEMBER(member, type, ...) TYPE_OF_##type member;

enum { WARP_32, WARP_NATIVE };

/* For chipify-perl, whose caller goes file by file and names the outputs itself. */
typedef struct {
    bool is_on;
    /* Use rocBLAS and its kin, not the hip* libraries. */
    bool to_roc;
    /* Write launches as hipLaunchKernelGGL(). */
    bool launches_by_macro;
} LoneFileOptions;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, in the order of the help
typedef struct {
    Strings sources;
    ALL_OPTIONS(AS_MEMBER)
    LoneFileOptions lone_file;
    /* Without `config`, look for the nearest chipify.json. */
    bool finds_config;

    /* Which options have been set, and which of them before chipify.json was read. */
    Set given;
    Set typed;
    /* The name and value of each that can change the results, in order. */
    Strs as_set;
    /* The excludes after this many are chipify.json's, which lies in `config_folder`. */
    size_t typed_excludes;
    const char *config_folder;
} Options;

typedef struct {
    const char *name;
    const char *value;
    const char *help;
    size_t offset;
    OptionType type;
    unsigned traits;
    char letter;
} Option;

/* It ends in one without a name. */
extern const Option OPTIONS[];

/* NULL if there is none. */
const Option *option_named(Str name);
bool option_is_in(Set set, const char *name);
bool options_have_trait(const Options *options, OptionTrait trait);
/* The values of the options that are IS_WRITTEN or IS_OWN. */
Strings options_own_paths(Arena *arena, const Options *options);

/* These return false after logging an error. The value is copied into the log's arena. */
bool options_set(Options *options, const char *name, const char *value, Log log);
/* Do the options make sense together? */
bool options_check(const Options *options, Log log);
/* Is the translation only looked at, as for a report? */
bool options_only_look(const Options *options);
/* Is the translation of one file to be printed? */
bool options_print_file(const Options *options);

#endif

/* What is known of all the files together. It is gathered and linked in the first pass, and only read in the
 * second. */
#ifndef CHIPIFY_FACTS_PROJECT_H
#define CHIPIFY_FACTS_PROJECT_H

#include "base/hash.h"
#include "facts/meaning.h"
#include "syntax/declarations.h"
#include "syntax/mentions.h"
#include "syntax/screen.h"

typedef struct File File;

typedef struct {
    Str name;
    /* Of the name's opening quote or bracket. */
    uint32_t offset;
    bool angled;
    bool live;
    bool amd_only;
    /* It stands inside braces. */
    bool nested;
    /* No #if around it asks for a GPU's compiler. */
    bool for_any_compiler;
    /* An #if other than the include guard stands around it. */
    bool is_conditional;
    bool resolved;
    /* The project's file that it means; else the toolkit header; else both are NULL. */
    File *target;
    const NameRow *toolkit;
    /* What the target leaves of the macros that go by the platform, or NULL. */
    const struct Switches *switches;
} Include;

typedef enum {
    /* CUDA's own name declared again, overloaded or given a fallback: it is translated like any use. */
    CLAIM_NONE,
    CLAIM_PROJECT,
    /* A hand-written alias of the HIP name: the declaration stays, and uses are translated. */
    CLAIM_ALIAS,
} Claim;

/* A declaration of a name that the tables know. */
typedef struct {
    Str name;
    const Word *word;
    File *file;
    uint32_t offset;
    Declares what;
    Reach reach;
    Str scope;
    bool live;
    bool amd_only;
    bool names_hip;
    /* It only makes the name stand for its counterpart. */
    bool is_alias;
    /* It looks copied from CUDA's headers. */
    bool is_copy;
    /* A host function that is defined here with no parameters, so that it overloads nothing. */
    bool is_stub;
    bool is_macro_with_parameters;
    /* See declaration_is_at_odds(). */
    bool is_at_odds;
    Claim claim;
    bool collides;
} Declared;

typedef VECTOR(Declared *) DeclaredList;
/* In the order of their ids, unless a list says otherwise. */
typedef VECTOR(File *) Files;

/* All declarations of one name, in the order of their files. */
typedef struct {
    Files files;
    DeclaredList list;
    /* The project claims it in some namespace or class. */
    bool has_scoped_claim;
    /* The Declares as which the project claims it globally, other than for AMD alone. */
    Set global_claims;
} Declarations;

/* namespace alias = target;   using namespace target;   using target::member; */
typedef struct {
    Str alias;
    Str target;
    Str member;
} Using;

/* Either literal text or a macro's parameter. */
typedef struct {
    Str text;
    size_t parameter;
} PastePiece;

/* A macro that pastes a name together which starts like one of CUDA's. */
typedef struct Paste {
    Str macro;
    uint32_t offset;
    VECTOR(PastePiece) pieces;
    Str hip_prefix;
    /* The macro expands to the name and nothing else. */
    bool is_whole_body;
    /* A pasted parameter is also used in some other way. */
    bool shares_parameter;
    /* It only passes its argument on to a macro that pastes. */
    bool forwards;
    /* Where its uses are counted: on itself, on an earlier one just like it, or on the one that it forwards
     * to. */
    struct Paste *tally;
    size_t cuda_uses;
    size_t other_uses;
} Paste;

typedef VECTOR(Paste *) Pastes;

/* A table word that is a whole argument of a call. `callee` is empty if that is surely a macro. */
typedef struct {
    Str word;
    Str callee;
} Listed;

/* A macro whose every definition is one call, or only its argument. */
typedef struct {
    /* The name of a function that it calls. */
    Str callee;
    bool may_be_argument;
} CallMacro;

struct File {
    size_t id;
    /* Of its location. Unlike the id, it stays when other files come and go. */
    uint64_t key;
    /* Absolute and normalized. */
    const char *location;
    /* Its path within its input, or NULL. */
    const char *input;
    /* Its path in the output. NULL if it is read only to learn what it declares. */
    const char *output;
    /* The sections of the profile that hold for it. */
    Set sections;
    bool is_source;
    /* It is never translated: one of our compatibility headers, or a file of a library that knows HIP. */
    bool is_verbatim;
    bool is_cu;
    bool is_cuh;
    bool is_hip;
    /* It is in the folder of a large library that projects copy whole. */
    bool is_of_copied_library;

    bool screened;
    /* Of the text that was screened. */
    Hash hash;
    Interest interest;
    Mentions mentions;
    /* Its tokens are to be read; and they have been. */
    bool needs_tokens;
    bool gathered;
    VECTOR(Include) includes;
    /* The headers that it only asks for with __has_include. They are never resolved in place. */
    VECTOR(Include) tested_headers;
    VECTOR(Declared) declared;
    VECTOR(Using) usings;
    /* Its own, in their order, and then its macros that pass an argument on to one. */
    Pastes pastes;
    /* A macro may make these the names of members. */
    VECTOR(Listed) listed;
    /* The tracked types that it names. */
    Strs types;
    /* The compatibility headers whose names it declares itself, for builds without the toolkit's header. */
    Set stubbed_compat;

    Files includers;
    /* What all of them have made of the macros that go by the platform, where they include it; or NULL. */
    const struct Switches *given_switches;
    /* The libraries that it includes; and those that any file which includes it does. */
    Set libraries;
    Set unit_libraries;
    /* Likewise, but only those whose own headers are named. */
    Set named_libraries;
    Set unit_named_libraries;
    bool in_cu;
    /* Whatever compiles it, it includes a library that only the HIP compiler can read in ROCm. */
    bool needs_hip_compiler;
    /* A C or C++ file that nothing includes is it, or includes it. */
    bool in_host_unit;
    /* It has a name that HIP spells differently. */
    bool spells_cuda;
    /* The libraries whose names it has. */
    Set spelled_libraries;
    bool compares_arch;
    bool has_managed_memory;
    /* TextureUses, as bits. */
    unsigned textures;
    bool reads_shared_limit;
    bool has_stream_per_thread;
    /* It always defines __device__ away. */
    bool is_for_builds_without_cuda;
    /* It sets one switch for nvcc and one for the HIP compiler; and so the library that it is in has been
     * left alone. */
    bool tells_compilers;
    bool heads_ported_library;
    bool has_toolkit_licence;
    /* If it is a copy of one of the toolkit's headers, its name there, such as thrust/sort.h. */
    Str toolkit_name;
    /* It belongs to a copy of a library that no translated include leads to. */
    bool is_unused_copy;
    /* For each arm with CUDA's names, the words of the conditions around it. */
    Strs cuda_guards;
    /* If it is a build file, its BuildTrait bits. */
    unsigned build_traits;
    /* Its functions that return the runtime's status. A member's name starts with a dot. */
    Strs status_functions;
    /* The functions and macros whose first argument is a call of CUDA's. */
    Strs call_takers;
    /* The namespaces that it opens, of those that a library may have too, as "outer::inner". */
    Strs inner_namespaces;
    /* From the names of its macros to their CallMacro, for those that are one. */
    Map call_macros;
    /* It, or what it includes, has a name that HIP spells differently; and so has some unit that it is in. */
    bool has_cuda_names;
    bool unit_has_cuda_names;
    /* It includes HIP's runtime header once translated; and it, or a file that includes it, does. */
    bool includes_runtime;
    bool unit_has_runtime;
    /* Only builds for AMD, or only other builds, ever include it. */
    bool amd_only;
    bool dead;
    /* It came along with the helpers of NVIDIA's samples, and nothing of the project's own includes it. */
    bool is_spare;
    /* It is included inside braces, so it cannot include headers itself: its includers do that. */
    bool is_fragment;
    /* The compatibility headers that it, with what it includes, leaves to them. */
    Set left_compat;
    /* The file that stands for all which have the same companions, or NULL if no other is known to. */
    const File *group;

    /* What the parse found, sorted. */
    Facts meaning;
};

typedef struct {
    Arena *arena;
    const Tables *tables;
    /* What the options allow; it holds no libraries. */
    RowFilter filter;
    Strings include_folders;
    /* Where the folders that are being translated are. */
    Strings roots;
    Files files;
    /* The paths that were looked for on the disk, beyond what the walk listed. */
    Strings probed_paths;
    Map probed;
    Map by_location;
    /* From a file's name, and from the longer endings of the paths that share a name, to the Files with it,
     * sorted by location. */
    Map by_ending;
    /* From a location to its Folder. */
    Map folders;
    /* From a name to its Declarations. */
    Map declared;
    /* From a name to the Files that have it in their list of this name. */
    Map macros;
    Map listed;
    Map types;
    /* The files that have any. */
    Files with_stubs;
    Files with_usings;
    Files with_pastes;
    /* The names of the functions that return the runtime's status, as a set. */
    Map status_functions;
    /* Those of all files, as sets. */
    Map call_takers;
    Map inner_namespaces;
    /* The macros that the build files define only on request, as a set. */
    Map left_off;
    /* The macros that they may define, and the libraries that CMake files add, as sets. */
    Map build_macros;
    Map build_libraries;
    /* Of CMake, as sets: the variables that some file gives to nvcc; the project's commands that pass flags
     * on; and those of either kind whose flags end in a string, not a list. */
    Map nvcc_variables;
    Map flag_commands;
    Map flag_strings;
    /* By location, those that include or are included by another, each as a Relative. */
    Map makefiles;
    /* The names that the uses of pastes are seen to give, as a set. */
    Map pasted_names;
    /* The libraries whose names any file has. */
    Set spelled_libraries;
    /* Some code decides by the GPU's compute capability; and some by __CUDA_ARCH__. */
    bool reads_capability;
    bool compares_arch;
    bool is_parsed;
    /* Most of its .cu files have a build for AMD already. */
    bool is_mostly_ported;
} Project;

typedef struct Cache Cache;

/* Notes that the run depends on what is at the path. */
void project_probe(Project *project, const char *path);
File *project_add_file(Project *project, const char *location, const char *output);
/* Lets includes find the files by name. Call it once, when all inputs have been added. */
void project_index_names(Project *project);
/* The project's file that an include in `from` means, or NULL. `beside` tells if it was found relative to
 * `from`. */
File *project_resolve(const Project *project, Arena *scratch, const File *from, Str name, bool angled,
                      bool *beside);
/* Is it sure enough that the include means the target, to rename the two together? */
bool include_is_followed(const Project *project, Str name, bool angled, const File *target);
/* Resolves new includes, and marks the files that turn out to need reading. Call it after each round of
 * reading. */
void project_link(Project *project, Arena *scratch);
/* Carries the macros that go by the platform along the includes, and links again. Call it when all is read.
 */
void project_follow_switches(Project *project, Arena *scratch, Cache *cache);
/* Gives each fragment the `left_compat` of the files that it includes. */
void project_pass_on_needs(Project *project, Arena *scratch);
/* Decides whose each declared name is, and what each pasting macro becomes. */
void project_settle(Project *project, Arena *scratch, Cache *cache);

/* Neither is ever NULL. `index` is one of the project's maps from a name to Files. */
const Declarations *project_declared(const Project *project, Str name);
const Files *project_files(const Map *index, Str name);

#define HIP_RUNTIME_HEADER "hip/hip_runtime.h"
#define HIP_API_HEADER "hip/hip_runtime_api.h"

/* Is it CUDA code by its name, by what includes it, or by what it includes? */
bool file_is_cuda(const File *file);
bool file_is_translated(const File *file);

/* The facts of one file, into `arena`. They do not point into its text. */
void file_take_screening(File *file, Arena *arena, const Screening *screening);
void file_gather(const Project *project, File *file, Arena *arena, Arena *scratch, const Source *source);

#endif

/* The rows of the tables, as docs/customising.md describes them. */
#ifndef CHIPIFY_TABLES_ROWS_H
#define CHIPIFY_TABLES_ROWS_H

#include "base/diagnostic.h"
#include "base/set.h"
#include "tables/pattern.h"

typedef struct {
    Str name;
    Str explanation;
} Code;

typedef struct {
    const char *code;
    Level level;
    Str message;
    Str text;
    /* The first ROCm release that it is not about, or 0. */
    unsigned until;
    /* The compiler's flag that it asks for, or empty. */
    Str flag;
} Advice;

typedef struct {
    size_t id;
    Str name;
    Str title;
    Str implied_names;
    /* The CUDA header to stand in for, where only another library's header brought it in. */
    Str header;
    /* Itself, and all that its headers bring in. */
    Set provides;
    const Advice *advice;
} Library;

/* A compatibility header, or another file of their folder. */
typedef struct {
    /* NOT_FOUND for one that is written for the project at hand. */
    size_t id;
    /* Its path within the folder. */
    const char *name;
    Str text;
    /* Itself, and all that it includes. */
    Set closure;
} Compat;

/* What every row that changes code has. */
typedef struct {
    bool needs_warp32;
    bool needs_device_code;
    bool needs_device_side;
    bool needs_host_compiler;
    bool needs_kept_errors;
    bool needs_managed_memory;
    bool needs_filtered_volume;
    bool needs_mipmap_options;
    bool needs_per_thread;
    bool needs_no_shared_limit;
    bool needs_no_compat;
    const Library *needs_library;
    const Compat *compat;
    const Advice *advice;
    bool from_user;
    uint32_t line;
    const char *file;
} RowTerms;

#define NAME_KINDS(X)                                                                                        \
    X(KIND_NAME, "name")                                                                                     \
    X(KIND_FUNCTION, "function")                                                                             \
    X(KIND_TYPE, "type")                                                                                     \
    X(KIND_CONSTANT, "constant")                                                                             \
    X(KIND_MACRO, "macro")                                                                                   \
    X(KIND_NAMESPACE, "namespace")                                                                           \
    X(KIND_BUILTIN, "builtin")                                                                               \
    X(KIND_HEADER, "header")                                                                                 \
    X(KIND_FIELD, "field")                                                                                   \
    X(KIND_PREFIX, "prefix")                                                                                 \
    X(KIND_RESERVED, "reserved")                                                                             \
    X(KIND_TAG, "tag")                                                                                       \
    X(KIND_HOME, "home")                                                                                     \
    X(KIND_HANDLE, "handle")                                                                                 \
    X(KIND_PATTERN, "pattern")                                                                               \
    X(KIND_PASTE, "paste")

#define AS_ENUMERATOR(enumerator, spelling) enumerator,
#define AS_SPELLING(enumerator, spelling) spelling,

typedef enum { NAME_KINDS(AS_ENUMERATOR) KIND_COUNT } NameKind;

typedef enum { TARGET_RENAMED, TARGET_SAME, TARGET_MISSING, TARGET_NOT_NEEDED } Target;

typedef struct NameRow {
    Str cuda;
    Str hip;
    NameKind kind;
    Target target;
    Str rocm;
    /* Another HIP constant with the same value. */
    Str same_value;
    /* Of a status that HIP lacks: the type that it would have, and its place among those, from 1. */
    Str status_type;
    unsigned missing_status;
    const Library *library;
    const Pattern *pattern;
    RowTerms terms;
    /* The next row for the same word. Rows that win come first. */
    struct NameRow *next;
} NameRow;

typedef VECTOR(const NameRow *) NameRows;

#define CALL_ACTIONS(X)                                                                                      \
    X(ACTION_RENAME, "rename")                                                                               \
    X(ACTION_CAST, "cast")                                                                                   \
    X(ACTION_WRAP, "wrap")                                                                                   \
    X(ACTION_REPLACE, "replace")                                                                             \
    X(ACTION_INSERT, "insert")                                                                               \
    X(ACTION_DROP, "drop")                                                                                   \
    X(ACTION_TEMPLATE, "template")                                                                           \
    X(ACTION_LOOKUP, "lookup")                                                                               \
    X(ACTION_WARN, "warn")

typedef enum { CALL_ACTIONS(AS_ENUMERATOR) ACTION_COUNT } CallAction;

typedef struct {
    /* '=', ':', '<' or '>'. */
    char relation;
    bool negated;
    size_t position;
    Str operand;
} CallTest;

#define ANY_ARGUMENT_COUNT SIZE_MAX

typedef struct CallRow {
    size_t argument_count;
    VECTOR(CallTest) tests;
    CallAction action;
    size_t position;
    Str text;
    RowTerms terms;
    struct CallRow *next;
} CallRow;

typedef struct {
    Str opcode;
    const Pattern *pattern;
    Str operands;
    Str function;
    Target target;
    RowTerms terms;
} PtxRow;

typedef struct {
    const Pattern *pattern;
    const Advice *advice;
} StringRow;

/* mappings/internal/findings.tsv explains the columns. */
typedef struct {
    Str before;
    Str after;
    Str compat;
    Str generic;
    Str advice;
    bool is_for_rdc;
} FindingRow;

/* mappings/internal/hardware_faults.tsv explains the columns. */
typedef struct {
    const char *names;
    const char *beside;
    const char *unless_beside;
    const char *unless_in_file;
    const char *advice;
} HardwareFault;

#define MACRO_ROLES(X)                                                                                       \
    X(ROLE_AMD, "amd")                                                                                       \
    X(ROLE_AMD_DEVICE, "amd-device")                                                                         \
    X(ROLE_AMD_SWITCH, "amd-switch")                                                                         \
    X(ROLE_NVIDIA, "nvidia")                                                                                 \
    X(ROLE_COMPILER, "compiler")                                                                             \
    X(ROLE_ARCH, "arch")                                                                                     \
    X(ROLE_VERSION, "version")

typedef enum { MACRO_ROLES(AS_ENUMERATOR) ROLE_COUNT } MacroRole;

/* A macro that tells the platform, the compiler or a version. */
typedef struct {
    Str name;
    MacroRole role;
    /* What a test of its presence, and a use of its value, become; the number that the latter stands for. */
    Str presence;
    Str value_name;
    int64_t value;
    RowTerms terms;
} MacroRow;

#define TRAITS(X)                                                                                            \
    X(TRAIT_NUMBER_OBJECT, "number-object")                                                                  \
    X(TRAIT_HANDLE_TAG, "handle-tag")                                                                        \
    X(TRAIT_SHARED_LIMIT, "shared-limit")                                                                    \
    X(TRAIT_WRAPS_LIBRARY, "wraps-library")                                                                  \
    X(TRAIT_CALL_TRAIT, "call-trait")                                                                        \
    X(TRAIT_LINEAR_FILTER, "linear-filter")                                                                  \
    X(TRAIT_VOLUME_ARRAY, "volume-array")                                                                    \
    X(TRAIT_VOLUME_FETCH, "volume-fetch")                                                                    \
    X(TRAIT_MIPMAP_OPTION, "mipmap-option")                                                                  \
    X(TRAIT_MANAGED, "managed")                                                                              \
    X(TRAIT_RUNTIME_VARIABLE, "runtime-variable")                                                            \
    X(TRAIT_FUNCTOR_MARK, "functor-mark")                                                                    \
    X(TRAIT_SHARED_LIBRARY, "shared-library")                                                                \
    X(TRAIT_STATUS_TYPE, "status-type")                                                                      \
    X(TRAIT_ROCM_START, "rocm-start")                                                                        \
    X(TRAIT_SETS_WARNING, "sets-warning")                                                                    \
    X(TRAIT_STATUS, "status")                                                                                \
    X(TRAIT_SLOW_STAND_IN, "slow-stand-in")                                                                  \
    X(TRAIT_GLOBAL_ON_DEVICE, "global-on-device")                                                            \
    X(TRAIT_OVERLOADED, "overloaded")                                                                        \
    X(TRAIT_DEFAULTED, "defaulted")                                                                          \
    X(TRAIT_LACKING, "lacking")                                                                              \
    X(TRAIT_NUMBER_LIBRARY, "number-library")                                                                \
    X(TRAIT_CAPABILITY, "capability")                                                                        \
    X(TRAIT_SPECIFIER, "specifier")                                                                          \
    X(TRAIT_ATTRIBUTE, "attribute")                                                                          \
    X(TRAIT_HOST_MARK, "host-mark")                                                                          \
    X(TRAIT_DEVICE_MARK, "device-mark")                                                                      \
    X(TRAIT_KERNEL_SIGN, "kernel-sign")                                                                      \
    X(TRAIT_RUNTIME_HEADER, "runtime-header")                                                                \
    X(TRAIT_NO_RETURN, "no-return")                                                                          \
    X(TRAIT_ADVANCES, "advances")                                                                            \
    X(TRAIT_GIVES_UP, "gives-up")                                                                            \
    X(TRAIT_JOINS_ARGUMENTS, "joins-arguments")                                                              \
    X(TRAIT_LANE_COUNT, "lane-count")                                                                        \
    X(TRAIT_SHUFFLE, "shuffle")                                                                              \
    X(TRAIT_LANE_INDEX, "lane-index")                                                                        \
    X(TRAIT_AMD_MNEMONIC, "amd-mnemonic")                                                                    \
    X(TRAIT_HOST_MNEMONIC, "host-mnemonic")                                                                  \
    X(TRAIT_HOST_REGISTER, "host-register")                                                                  \
    X(TRAIT_UNTYPED_PTX, "untyped-ptx")                                                                      \
    X(TRAIT_PTX_CONSTRAINT, "ptx-constraint")                                                                \
    X(TRAIT_HIP_TEMPLATE, "hip-template")                                                                    \
    X(TRAIT_HINT, "hint")                                                                                    \
    X(TRAIT_DEVICE_PASS, "device-pass")                                                                      \
    X(TRAIT_HIP_COMPILER_ONLY, "hip-compiler-only")                                                          \
    X(TRAIT_POINTER_CONSTRAINT, "pointer-constraint")                                                        \
    X(TRAIT_ROCPRIM_VARIABLE, "rocprim-variable")                                                            \
    X(TRAIT_HIPCUB_VARIABLE, "hipcub-variable")                                                              \
    X(TRAIT_LIBRARY_VARIABLE, "library-variable")                                                            \
    X(TRAIT_HAS_HALF, "has-half")                                                                            \
    X(TRAIT_HAS_DETAIL, "has-detail")                                                                        \
    X(TRAIT_DECLARES_DETAIL, "declares-detail")                                                              \
    X(TRAIT_FORMATTING_LIBRARY, "formatting-library")                                                        \
    X(TRAIT_BARE_TAG, "bare-tag")                                                                            \
    X(TRAIT_JSON_HEADER, "json-header")                                                                      \
    X(TRAIT_ONLY_FOR_NVCC, "only-for-nvcc")                                                                  \
    X(TRAIT_MOVABLE_MODIFIER, "movable-modifier")                                                            \
    X(TRAIT_SAMPLES_STAND_IN, "samples-stand-in")                                                            \
    X(TRAIT_SAMPLES_FILE_CALL, "samples-file-call")                                                          \
    X(TRAIT_SAMPLES_PART, "samples-part")                                                                    \
    X(TRAIT_SAMPLES_HEADER, "samples-header")                                                                \
    X(TRAIT_MACRO_HEADER, "macro-header")                                                                    \
    X(TRAIT_HALF_BRINGS, "half-brings")                                                                      \
    X(TRAIT_PER_THREAD, "per-thread")                                                                        \
    X(TRAIT_NVIDIA_ONLY, "nvidia-only")                                                                      \
    X(TRAIT_HIP_COMPILER, "hip-compiler")                                                                    \
    X(TRAIT_ABSENT_LIBRARY, "absent-library")                                                                \
    X(TRAIT_FIXED_MACRO, "fixed-macro")                                                                      \
    X(TRAIT_ONLY_WORDS, "only-words")                                                                        \
    X(TRAIT_UNUSED_COPY_SIGN, "unused-copy-sign")                                                            \
    X(TRAIT_COPIED_LIBRARY, "copied-library")                                                                \
    X(TRAIT_COPY_SIGN, "copy-sign")                                                                          \
    X(TRAIT_TORCH_FOLDER, "torch-folder")                                                                    \
    X(TRAIT_STANDARD_HEADER, "standard-header")

typedef enum { TRAITS(AS_ENUMERATOR) TRAIT_COUNT } Trait;

/* How a file with a word in it is read: not at all, only as part of CUDA code, or always. */
typedef enum { INTEREST_NONE, INTEREST_IN_CUDA, INTEREST_ALWAYS } Interest;

/* mappings/internal/taken_names.tsv explains the columns. */
typedef struct {
    Str as;
    const Library *library;
    const Library *unless;
} TakenName;

/* All that the tables know of one identifier, or one qualified name. */
typedef struct {
    Str text;
    NameRow *rows;
    NameRow *fields;
    CallRow *calls;
    const MacroRow *macro;
    Interest interest;
    /* HIP declares it, and CUDA does not: as what some row maps to, or by a row of its own. */
    bool is_hip_target;
    const NameRow *reserved;
    const TakenName *taken;
    /* What it becomes after struct or enum, if that differs. */
    const NameRow *tag;
    /* The header to include for it, where HIP's other headers may not bring it in. */
    const NameRow *home;
    /* Some row of its holds only in device code. */
    bool has_device_rows;
    /* Some qualified row goes on after this, or has this as a later part. */
    bool opens_scope;
    bool in_scope;
    /* It is a type whose variables some rule must recognise. */
    bool tracked_type;
    /* A string literal with this word may match a row of the strings table. */
    bool hints_at_string;
    /* A profile's names that start with it. */
    struct Phrase *phrases;
} Word;

#endif

/* A file as libclang gets it: with the conditions that the translation gives it, with includes that lead to
 * the files which the project's graph has, and with the repairs so far. */
#ifndef CHIPIFY_SEMANTICS_TEXTS_H
#define CHIPIFY_SEMANTICS_TEXTS_H

#include "diff/edits.h"
#include "facts/branches.h"
#include "facts/project.h"
#include "semantics/prelude.h"

/* A file's name in the parse starts with this. */
#define TEXT_FOLDER "/chipify/"
/* What stands in for a header that the prelude covers, and for one that is missing. */
#define COVERED_HEADER TEXT_FOLDER "covered"
#define MISSING_HEADER TEXT_FOLDER "missing"

typedef struct Part Part;

/* What is the same in every unit. */
typedef struct {
    const File *file;
    const Source *source;
    const BranchFacts *branches;
    /* For the parse alone; and those that the output needs too. */
    Edits patches;
    Edits repairs;
    Files included;
    /* The #define lines for macros that the build, or a missing header, must give it. */
    Strs assumed;
    const Part *whole;
    /* It has a conditional that tells the host's pass from the device's; it has kernels or launches. */
    bool tells_passes;
    /* The device code of any unit that includes it may then fail in the host's pass. */
    bool marks_one_pass;
    bool has_device_code;
} Prepared;

Str text_name(Arena *arena, const File *file);
/* Leaves `whole` to the caller. */
Prepared *text_prepare(Arena *arena, const Project *project, const Prelude *prelude, const File *file,
                       const Source *source);
Strs assumptions_of(Arena *arena, const Prelude *prelude, const File *file, const Source *source);

typedef enum { ARM_UNSEEN, ARM_TRIED, ARM_SEEN } ArmState;

/* A file in one unit. */
typedef struct {
    const Prepared *prepared;
    const Source *source;
    /* This unit answers for all of its arms. */
    bool is_home;
    /* The repairs so far, and what is left out. */
    Edits edits;
    Edits pruned;
    /* An ArmState for each branch; and for each first arm, the arm that is forced, or 0. */
    uint8_t *arms;
    uint32_t *forced;
    /* The edits of the current parse, and where each starts in its text. */
    Edits applied;
    Indexes starts;
} Text;

typedef VECTOR(Text *) Texts;

/* Sets `applied` and `starts`. */
Str text_render(Arena *arena, Text *text);
/* From an offset in the rendered text to one in the file. */
uint32_t text_original_offset(const Text *text, uint32_t offset);

#endif

/* A Makefile that is being translated. */
#ifndef CHIPIFY_BUILD_FILES_MAKEFILE_H
#define CHIPIFY_BUILD_FILES_MAKEFILE_H

#include "build_files/make_variables.h"

#define ARCHIVER_VARIABLE "HIP_ARCHIVER"
#define AS_CXX_VARIABLE "HIP_AS_CXX"

enum { PREREQUISITES_READ = 64 };

typedef struct {
    Script *script;
    MakePhrases phrases;
    MakeVariables variables;
    Strs arch_variables;
    /* The words in its conditions, as a set. */
    Map compared;
    bool had_platform_macro;
    /* It shows some compiler where the toolkit's headers are, and so knows where its libraries are too. */
    bool names_toolkit_folder;
    bool links_toolkit;
    bool runs_compiler;
    bool runs_nvcc;
    bool runs_device_link;
    /* Some command has -dlink beside -c. */
    bool ignores_device_link;
    bool makes_archive;
    /* Some command runs nvcc only to compile; some command links with -fgpu-rdc if that is needed. */
    bool compiles;
    bool links_device_code;
    /* A file that is read with it asks for relocatable device code. */
    bool family_has_rdc;
    VECTOR(const MakePhrase *) device_links;
    /* Some flag for nvcc turns OpenMP on. */
    bool has_openmp;
    /* For each phrase, the value of its -odir. */
    Str *output_folders;
    /* And that of its -run-args. */
    Str *run_arguments;
} Makefile;

static inline unsigned word_holds(const Makefile *makefile, const ScriptWord *word) {
    return make_word_holds(makefile->script, &makefile->variables, word->at);
}

static inline const Holder *holder_of(const Makefile *makefile, const MakePhrase *phrase) {
    return &makefile->variables.phrases[phrase - makefile->phrases.items];
}

static inline Str *output_folder_of(const Makefile *makefile, const MakePhrase *phrase) {
    return &makefile->output_folders[phrase - makefile->phrases.items];
}

/* NULL if there is none. */
static inline const ScriptWord *program_of(const Makefile *makefile, const MakePhrase *phrase) {
    size_t index = make_program_index(makefile->script, &makefile->variables, phrase);
    return index < phrase->words.count ? &phrase->words.items[index] : NULL;
}

static inline Str arguments_of(const Script *script, const MakePhrase *command, const ScriptWord *program) {
    return text_at(script, (Range){program->at.end, LAST(&command->words).at.end});
}

/* What a host compiler needs, beside their folder, to read HIP's headers. */
Str make_header_flags(const Script *script);
bool make_compiles_c(const Script *script, const MakePhrase *command, const ScriptWord *program);
bool make_names_c_source(const Makefile *makefile, const MakePhrase *command, const ScriptWord *program);
/* Marks the languages of the command's inputs, and places its outputs. `is_c` says that it only compiles C.
 */
void make_arrange_files(Makefile *makefile, const MakePhrase *command, const ScriptWord *program, bool is_c);
/* What files a word of the command may name, as HOLDS_ bits. */
unsigned make_input_kinds(const Makefile *makefile, const MakePhrase *command, const ScriptWord *word);
/* A call that gives `then` in the builds where the program is hipcc. */
Str make_if_hipcc(const Script *script, const ScriptWord *program, Str then, Str otherwise);
/* Unless the program `is_hipcc` in all builds, make decides whether the edit counts. */
void make_part_objects(Makefile *makefile, const MakePhrase *command, const ScriptWord *program,
                       bool is_hipcc);
void make_group_libraries(Makefile *makefile, const MakePhrase *command, const ScriptWord *program);
/* clang refuses a C++ standard in a command that compiles C too. Its own standard, C++17, does instead. */
bool make_needs_no_standard(const Makefile *makefile, const MakePhrase *command);
/* Does it ask nvcc for a C++ file with the compiled kernels in it, in a way that can be followed? */
bool make_writes_cxx(const Makefile *makefile, const MakePhrase *command);
/* Does the command ask nvcc to run the program that it makes? */
bool make_runs_program(const Makefile *makefile, const MakePhrase *command);
/* Adds that run, as a command of its own. Call it once the command is complete. */
void make_add_run(const Makefile *makefile, const MakePhrase *command);
/* Call it for each command before any is completed. */
void make_note_command(Makefile *makefile, const MakePhrase *command);
/* Adds what hipcc, or a host compiler, needs and nvcc did not. Call it once the flags are translated. */
void make_complete_command(Makefile *makefile, const MakePhrase *command);
/* Call it when all commands are complete. */
void make_finish_commands(Makefile *makefile);

#endif

/* The flags that a Makefile's commands gain. */
#include "build_files/makefile.h"

enum { PREREQUISITES_READ = 64 };

static Str arguments_of(const Script *script, const MakePhrase *command, const ScriptWord *program) {
    return text_at(script, (Range){program->at.end, LAST(&command->words).at.end});
}

/* Where the toolkit is in the system's folders, a host compiler needs no flag for CUDA, but does for HIP. */
static void complete_host_command(Makefile *makefile, const MakePhrase *command, const ScriptWord *program) {
    Script *script = makefile->script;
    unsigned holds = make_word_holds(script, &makefile->variables, program->at);
    bool is_host_compiler =
        !(holds & HOLDS_HIPCC) &&
        ((holds & HOLDS_OTHER_COMPILER) || str_in(text_at(script, program->at), "$(CC) $(CXX) ${CC} ${CXX}"));
    bool compiles = (holder_of(makefile, command)->holds & (HOLDS_COMPILE_ONLY | HOLDS_SOURCE)) ||
                    has_text(arguments_of(script, command, program), "$<");
    if (!is_host_compiler || makefile->has_platform_macro || !script->names_cuda)
        return;
    if (holder_of(makefile, command)->holds & HOLDS_TOOLKIT_LIBRARY)
        script_insert(script, program->at.end, str(" -L$(ROCM_PATH)/lib"));
    if (compiles && script->folder->has_host_cuda)
        script_insert(script, program->at.end, str(" -D" PLATFORM_MACRO " -I$(ROCM_PATH)/include"));
}

static bool compiles_c(const Script *script, const MakePhrase *command, const ScriptWord *program) {
    Str arguments = arguments_of(script, command, program);
    return command->is_in_c_rule && has_any(arguments, "$< $^ $* .c") &&
           !has_any(arguments, ".cu .hip .cpp .cc .cxx");
}

/* nvcc keeps a C++ standard from C files; clang rejects it, unless a C standard follows. */
static void compile_as_c(Script *script, const MakePhrase *command, const ScriptWord *program,
                         unsigned holds) {
    script_insert(script, program->at.end, str(" -x c"));
    if (holds & HOLDS_STANDARD)
        script_insert(script, LAST(&command->words).at.end, str(" -std=gnu17"));
}

/* A variable with both is taken for objects, since those are named after sources. */
static unsigned file_kind(const Makefile *makefile, const ScriptWord *word) {
    unsigned holds = make_word_holds(makefile->script, &makefile->variables, word->at);
    return holds & HOLDS_OBJECT ? HOLDS_OBJECT : holds & HOLDS_SOURCE;
}

static unsigned input_kinds(const Makefile *makefile, const MakePhrase *command, const ScriptWord *word) {
    Str text = text_at(makefile->script, word->at);
    size_t count = str_is(text, "$<") ? 1 : str_in(text, "$^ $+") ? PREREQUISITES_READ : 0;
    unsigned kinds = file_kind(makefile, word);
    for (size_t i = 0; i < count && i < command->prerequisites.count; i++)
        kinds |= file_kind(makefile, &command->prerequisites.items[i]);
    return kinds;
}

/* hipcc writes -x hip before a source, and clang then reads every later file as source too. */
static void part_objects_from_sources(Makefile *makefile, const MakePhrase *command,
                                      const ScriptWord *program) {
    Script *script = makefile->script;
    bool follows_source = false;
    for (const ScriptWord *word = program + 1; word <= &LAST(&command->words); word++) {
        unsigned kinds =
            str_is(text_at(script, word[-1].at), "-o") ? 0 : input_kinds(makefile, command, word);
        Str text = text_at(script, word->at);
        if (kinds == (HOLDS_SOURCE | HOLDS_OBJECT)) {
            script_edit(
                script, word->at,
                str_format(script->arena,
                           "$(filter-out %%.o %%.a %%.so,%.*s) -x none $(filter %%.o %%.a %%.so,%.*s)",
                           STR_ARG(text), STR_ARG(text)));
            return;
        }
        if (kinds == HOLDS_OBJECT && follows_source) {
            script_insert(script, word->at.start, str("-x none "));
            return;
        }
        follows_source |= kinds == HOLDS_SOURCE;
    }
}

static void complete_nvcc_command(Makefile *makefile, const MakePhrase *command, const ScriptWord *program) {
    Script *script = makefile->script;
    unsigned holds = holder_of(makefile, command)->holds;
    bool links = !(holds & HOLDS_COMPILE_ONLY);
    bool is_c = !links && compiles_c(script, command, program);
    if (is_c && !(holds & HOLDS_LANGUAGE))
        compile_as_c(script, command, program, holds);
    else if (!(holds & HOLDS_ARCH) && !(is_c && has_prefix(arguments_of(script, command, program), " -x c ")))
        script_insert(script, program->at.end, str(" $(" OFFLOAD_VARIABLE ")"));
    if (links && script->rdc_flag.end && !(holds & HOLDS_RDC))
        script_insert(script, program->at.end, str(" -fgpu-rdc"));
    if (links && !(holds & HOLDS_LANGUAGE))
        part_objects_from_sources(makefile, command, program);
}

void make_complete_command(Makefile *makefile, const MakePhrase *command) {
    const ScriptWord *program = program_of(makefile, command);
    unsigned holds = holder_of(makefile, command)->holds;
    if (command->kind != PHRASE_COMMAND || command->is_probe || !program ||
        program == &LAST(&command->words) || (holds & HOLDS_VERSION))
        return;
    unsigned compiler = make_word_holds(makefile->script, &makefile->variables, program->at);
    if (!(compiler & HOLDS_NVCC)) {
        complete_host_command(makefile, command, program);
        return;
    }
    /* A variable that is nvcc only under some condition gets no flag that another compiler would reject. */
    bool is_always_nvcc = !(compiler & HOLDS_OTHER_COMPILER);
    bool links = !(holds & HOLDS_COMPILE_ONLY);
    makefile->compiles |= !links;
    makefile->links_device_code |= links && (is_always_nvcc || (holds & HOLDS_RDC));
    if (is_always_nvcc)
        complete_nvcc_command(makefile, command, program);
}

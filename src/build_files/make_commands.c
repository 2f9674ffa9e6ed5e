/* The flags that a Makefile's commands gain. */
#include "base/buffer.h"
#include "base/path.h"
#include "build_files/makefile.h"

#define ALIASING_FLAG "-fno-strict-aliasing"

static void add_flags(Script *script, const ScriptWord *program, const char *flags) {
    script_insert(script, program->at.end, str_format(script->arena, " %s", flags));
}

static bool has_rdc(const Makefile *makefile) {
    return makefile->script->rdc_flag.end || makefile->family_has_rdc || script_lacks_rdc(makefile->script);
}

static void add_openmp_library(const Makefile *makefile, const MakePhrase *command,
                               const ScriptWord *program) {
    Script *script = makefile->script;
    if (makefile->has_openmp && !has_text(arguments_of(script, command, program), OPENMP_VARIABLE))
        add_flags(script, program, script_reference(script, OPENMP_VARIABLE).data);
}

/* Only hipcc can link relocatable device code. It takes g++'s flags for a link. */
static void link_with_hipcc(Makefile *makefile, const MakePhrase *command, const ScriptWord *program,
                            unsigned compiler) {
    Script *script = makefile->script;
    Str name = text_at(script, program->at);
    if (compiler & HOLDS_MPI_COMPILER)
        script_insert(script, LAST(&command->words).at.end,
                      str_format(script->arena, " %.*s", STR_ARG(script_mpi_flags(script, name))));
    if (compiler & HOLDS_GFORTRAN)
        script_insert(script, LAST(&command->words).at.end, str(" -lgfortran"));
    script_edit(
        script, program->at,
        str_format(script->arena, "hipcc %s -fgpu-rdc", script_reference(script, OFFLOAD_VARIABLE).data));
    makefile->links_device_code = true;
}

/* Gives `text` where the command compiles a C++ file that only hipcc can, and `otherwise` where it does not.
 * In a rule for any file, that is a choice which make takes. */
static Str for_hip_only(const Makefile *makefile, const MakePhrase *command, Str text, Str otherwise) {
    Script *script = makefile->script;
    Buffer names = {.arena = script->arena};
    FOR_EACH (File *const, file, &script->folder->hip_only) {
        Str name = str(path_name((*file)->location));
        FOR_EACH (const ScriptWord, argument, &command->words)
            if (str_equal(path_last_part(text_at(script, argument->at)), name))
                return text;
        if (!strpbrk(name.data, " \t\r\n$#,()%\\"))
            buffer_format(&names, " %s", name.data);
    }
    if (!names.length || command->is_in_c_rule ||
        !(holder_of(makefile, command)->holds & HOLDS_COMPILE_ONLY) ||
        !has_text(arguments_of(script, command, program_of(makefile, command)), "$<"))
        return otherwise;
    return str_format(script->arena, "$(if $(filter%s,$(notdir $<)),%.*s%s%.*s)", buffer_text(&names).data,
                      STR_ARG(text), otherwise.length ? "," : "", STR_ARG(otherwise));
}

/* Returns whether the word has become the text, and not just a choice. */
static bool choose_for_hip_only(const Makefile *makefile, const MakePhrase *command, const ScriptWord *word,
                                const char *text) {
    Str written = text_at(makefile->script, word->at);
    Str chosen = for_hip_only(makefile, command, str(text), written);
    if (!str_is(chosen, text) && !str_equal(chosen, written))
        script_edit(makefile->script, word->at, chosen);
    return str_is(chosen, text);
}

/* The host compiler's flags keep their standard, which may be too old for what made the file hipcc's. */
static void raise_standard_for_hip_only(const Makefile *makefile, const MakePhrase *command) {
    Script *script = makefile->script;
    Str flag = for_hip_only(makefile, command, str("-std=gnu++17"), str(""));
    if (flag.length && !(script->folder->build_traits & BUILD_CXX20) &&
        has_any(script->text, "++98 ++03 ++0x ++11 ++1y ++14"))
        script_insert(script, LAST(&command->words).at.end, str_format(script->arena, " %s", flag.data));
}

/* Returns whether the command says `-x c++`, which a file that only compiles as HIP cannot follow. */
static bool translate_plain_language(const Makefile *makefile, const MakePhrase *command,
                                     const ScriptWord *program) {
    Script *script = makefile->script;
    for (const ScriptWord *word = program + 1; word < &LAST(&command->words); word++) {
        if (!str_is(text_at(script, word[-1].at), "-x") || !str_is(text_at(script, word->at), "c++"))
            continue;
        if (choose_for_hip_only(makefile, command, word, "hip"))
            script_edit(script, word->at, str("hip"));
        return true;
    }
    return false;
}

/* HIP's headers are not pedantic C, which a system's need not be. /usr/include must keep its place. */
Str make_header_flags(const Script *script) {
    bool is_strict = script->language == LANGUAGE_MAKE && has_text(script->text, "pedantic") &&
                     has_any(script->text, "-Werror pedantic-errors");
    return str(is_strict ? "-D" PLATFORM_MACRO
                           " $(filter-out -isystem/usr/include,-isystem$(ROCM_PATH)/include)"
                         : "-D" PLATFORM_MACRO);
}

static void show_headers(const Makefile *makefile, const ScriptWord *program, unsigned holds) {
    Script *script = makefile->script;
    if (!makefile->had_platform_macro && !(holds & HOLDS_PLATFORM_MACRO))
        add_flags(script, program,
                  str_format(script->arena, "%s -I%s/include", make_header_flags(script).data,
                             script_reference(script, "ROCM_PATH").data)
                      .data);
}

/* Where the toolkit is in the system's folders, a host compiler needs no flag for CUDA, but does for HIP. */
static void complete_host_command(Makefile *makefile, const MakePhrase *command, const ScriptWord *program) {
    Script *script = makefile->script;
    unsigned compiler = word_holds(makefile, program);
    unsigned holds = holder_of(makefile, command)->holds;
    bool compiles = (holds & (HOLDS_COMPILE_ONLY | HOLDS_SOURCE)) ||
                    has_any(arguments_of(script, command, program), "$< .c) .cc) .cpp) .cxx)");
    bool links_runtime = (holds & HOLDS_TOOLKIT_LIBRARY) && !stops_before_link(holds);
    const char *root = script_reference(script, "ROCM_PATH").data;
    if ((compiler & HOLDS_HIPCC) || !(compiler & HOLDS_OTHER_COMPILER) ||
        !(script->names_cuda || (holds & HOLDS_TOOLKIT_LIBRARY)))
        return;
    if (links_runtime && has_rdc(makefile) && makefile->compiles && !(holds & HOLDS_RDC))
        link_with_hipcc(makefile, command, program, compiler);
    if (links_runtime)
        add_openmp_library(makefile, command, program);
    if ((holds & HOLDS_TOOLKIT_LIBRARY) && !makefile->had_platform_macro && !makefile->names_toolkit_folder)
        add_flags(script, program, str_format(script->arena, "-L%s/lib", root).data);
    /* Code that is linked with the runtime may reach it through a header that only the build puts in place.
     */
    bool uses_cuda = script->folder->has_host_cuda || (makefile->links_toolkit && !script->folder->has_cu);
    if (compiles && uses_cuda)
        show_headers(makefile, program, holds);
}

/* Where this file links the program, device code is linked with it, and this step's object only has to exist.
 * Otherwise any compiler may link the program. The last member of clang's archive has the linked device code.
 */
static void translate_device_link(const Makefile *makefile, const MakePhrase *command, bool is_real) {
    Script *script = makefile->script;
    const ScriptWord *program = program_of(makefile, command);
    Str output = str("a_dlink.o");
    Buffer inputs = {.arena = script->arena};
    for (const ScriptWord *word = program + 1; word <= &LAST(&command->words); word++) {
        Str before = text_at(script, word[-1].at);
        Str text = script_renamed(script, word->at);
        if (str_in(before, "-o --output-file"))
            output = text;
        else if (!has_prefix(text, "-") && (has_any(text, "$ .o") || has_suffix(text, ".a")) &&
                 !(word_holds(makefile, word) & (HOLDS_NVCC_FLAG | HOLDS_DEVICE_LINK)))
            buffer_format(&inputs, " %.*s", STR_ARG(text));
    }
    Range arguments = {program[1].at.start, LAST(&command->words).at.end};
    Str steps = str_trim(script_lines(script, is_real ? "device-link" : "empty-link", output));
    script_advise(script, program->at, str(is_real ? "" : "build-empty-link"));
    script_edit(script, arguments,
                is_real ? str_format(script->arena, "%s%.*s %.*s",
                                     script_reference(script, OFFLOAD_VARIABLE).data,
                                     STR_ARG(buffer_text(&inputs)), STR_ARG(steps))
                        : steps);
}

/* A command that names only objects is a link. */
static bool lacks_aliasing_flag(const Makefile *makefile, const MakePhrase *command,
                                const ScriptWord *program) {
    Str arguments = arguments_of(makefile->script, command, program);
    return makefile->script->folder->reinterprets && !has_text(arguments, ALIASING_FLAG) &&
           ((holder_of(makefile, command)->holds & (HOLDS_COMPILE_ONLY | HOLDS_SOURCE)) ||
            has_any(arguments, "$ * .c"));
}

static void complete_nvcc_command(Makefile *makefile, const MakePhrase *command, const ScriptWord *program) {
    Script *script = makefile->script;
    unsigned holds = holder_of(makefile, command)->holds;
    bool writes_cxx = make_writes_cxx(makefile, command);
    bool links = !(holds & HOLDS_COMPILE_ONLY) && !writes_cxx;
    if (writes_cxx)
        script_insert(script, program->at.start, str("$(" AS_CXX_VARIABLE ") "));
    bool is_c = !links && make_compiles_c(script, command, program);
    if (is_c && !(holds & HOLDS_LANGUAGE))
        add_flags(script, program, "-x c");
    else if (!(holds & HOLDS_ARCH) && !(is_c && has_prefix(arguments_of(script, command, program), " -x c ")))
        add_flags(script, program, script_reference(script, OFFLOAD_VARIABLE).data);
    /* hipcc would print a bundle, with a part for each GPU. */
    if ((holds & HOLDS_DEPENDENCIES) && !is_c)
        add_flags(script, program, "--offload-host-only");
    /* hipcc gives C and plain C++ none of HIP's settings. */
    bool is_plain = translate_plain_language(makefile, command, program);
    if (script->folder->has_host_cuda &&
        (is_c || is_plain || make_names_c_source(makefile, command, program)))
        show_headers(makefile, program, holds);
    if ((links ? has_rdc(makefile) : script_lacks_rdc(script) && !is_c) && !(holds & HOLDS_RDC))
        add_flags(script, program, "-fgpu-rdc");
    if (!is_c && lacks_aliasing_flag(makefile, command, program))
        add_flags(script, program, ALIASING_FLAG);
    if (links && !(holds & HOLDS_OPENMP))
        add_openmp_library(makefile, command, program);
    bool keeps_device_code_open = (holds & HOLDS_ARCHIVE) && has_rdc(makefile);
    if (!keeps_device_code_open)
        make_arrange_files(makefile, command, program, is_c);
    else if (script->language == LANGUAGE_MAKE)
        script_insert(script, program->at.start, str("$(" ARCHIVER_VARIABLE ") "));
    else
        script_advise(script, program->at, str("build-archive"));
}

Str make_if_hipcc(const Script *script, const ScriptWord *program, Str then, Str otherwise) {
    return str_format(script->arena, "$(if $(findstring hipcc,%.*s),%.*s%s%.*s)",
                      STR_ARG(text_at(script, program->at)), STR_ARG(then), otherwise.length ? "," : "",
                      STR_ARG(otherwise));
}

/* A variable that is nvcc only under some condition gets no flag that another compiler would reject. */
static void complete_uncertain_command(Makefile *makefile, const MakePhrase *command,
                                       const ScriptWord *program) {
    Script *script = makefile->script;
    unsigned holds = holder_of(makefile, command)->holds;
    bool lacks_rdc =
        !(holds & HOLDS_RDC) && (holds & HOLDS_COMPILE_ONLY ? script_lacks_rdc(script) : has_rdc(makefile));
    Str flags =
        str_trim(str_format(script->arena, "%s%s%s%s", holds & HOLDS_ARCH ? "" : "$(" OFFLOAD_VARIABLE ")",
                            lacks_rdc ? " -fgpu-rdc" : "",
                            lacks_aliasing_flag(makefile, command, program) ? " " ALIASING_FLAG : "",
                            holds & HOLDS_DEPENDENCIES ? " --offload-host-only" : ""));
    if (!(holds & HOLDS_LANGUAGE) && make_compiles_c(script, command, program))
        flags = str("-x c");
    if (script->language == LANGUAGE_MAKE && flags.length)
        add_flags(script, program, make_if_hipcc(script, program, flags, str("")).data);
    if (script->language == LANGUAGE_MAKE && !(holds & (HOLDS_COMPILE_ONLY | HOLDS_LANGUAGE)))
        make_part_objects(makefile, command, program, false);
}

void make_note_command(Makefile *makefile, const MakePhrase *command) {
    const ScriptWord *program = program_of(makefile, command);
    makefile->links_toolkit |= (holder_of(makefile, command)->holds & HOLDS_TOOLKIT_LIBRARY) != 0;
    makefile->runs_compiler |= command->kind == PHRASE_COMMAND && !command->is_probe && program &&
                               (word_holds(makefile, program) & (HOLDS_NVCC | HOLDS_OTHER_COMPILER));
    makefile->compiles |= command->kind == PHRASE_COMMAND && program &&
                          (word_holds(makefile, program) & HOLDS_NVCC) &&
                          stops_before_link(holder_of(makefile, command)->holds);
    makefile->makes_archive |= (holder_of(makefile, command)->holds & HOLDS_ARCHIVE) != 0;
}

/* LINE = $(NVCC) -o $@ $(OBJECTS), for a recipe that only names the variable. */
static bool is_kept_command(const Makefile *makefile, const MakePhrase *phrase, const ScriptWord *compiler) {
    const Script *script = makefile->script;
    if (script->language != LANGUAGE_MAKE || !phrase->sign.end || compiler != phrase->words.items ||
        !has_text(arguments_of(script, phrase, compiler), " -o ") ||
        !(word_holds(makefile, compiler) & HOLDS_NVCC))
        return false;
    FOR_EACH (const MakePhrase, command, &makefile->phrases) {
        const ScriptWord *program = command->kind == PHRASE_COMMAND ? program_of(makefile, command) : NULL;
        if (program && program == &LAST(&command->words) &&
            str_equal(leading_variable(text_at(script, program->at)), text_at(script, phrase->owner)))
            return true;
    }
    return false;
}

void make_complete_command(Makefile *makefile, const MakePhrase *command) {
    const ScriptWord *program = program_of(makefile, command);
    unsigned holds = holder_of(makefile, command)->holds;
    if (!program || (command->kind != PHRASE_COMMAND && !is_kept_command(makefile, command, program)) ||
        command->is_probe || program == &LAST(&command->words) || (holds & HOLDS_VERSION))
        return;
    unsigned compiler = word_holds(makefile, program);
    bool is_for_host = (compiler & (HOLDS_NVCC | HOLDS_HIPCC | HOLDS_OTHER_COMPILER)) == HOLDS_OTHER_COMPILER;
    if (is_for_host)
        raise_standard_for_hip_only(makefile, command);
    if (is_for_host && choose_for_hip_only(makefile, command, program, "hipcc $(" OFFLOAD_VARIABLE ")")) {
        script_edit(makefile->script, program->at, str("hipcc"));
        compiler = HOLDS_NVCC;
    }
    bool is_always_nvcc = (compiler & HOLDS_NVCC) && !(compiler & HOLDS_OTHER_COMPILER);
    if (compiler & HOLDS_NVCC)
        makefile->links_device_code |= !stops_before_link(holds) && (is_always_nvcc || (holds & HOLDS_RDC));
    if (is_always_nvcc && is_device_link(holds))
        PUSH(makefile->script->arena, &makefile->device_links, command);
    else if (is_always_nvcc)
        complete_nvcc_command(makefile, command, program);
    else if (compiler & HOLDS_NVCC)
        complete_uncertain_command(makefile, command, program);
    if (!is_always_nvcc)
        complete_host_command(makefile, command, program);
}

/* The commands stand in a file that this one includes, which cannot tell that they link the runtime. */
static void add_openmp_beside_runtime(const Makefile *makefile) {
    Script *script = makefile->script;
    if (script->language != LANGUAGE_MAKE || makefile->runs_compiler || !script->folder->has_cu ||
        !(folder_of_all(script->project)->build_traits & BUILD_OPENMP))
        return;
    FOR_EACH (const MakePhrase, phrase, &makefile->phrases)
        FOR_EACH (const ScriptWord, word, &phrase->words)
            if (phrase->sign.end && str_in(text_at(script, word->at), "-lcudart -lcudart_static"))
                script_insert(script, word->at.end, str(" $(" OPENMP_VARIABLE ")"));
}

void make_finish_commands(Makefile *makefile) {
    Script *script = makefile->script;
    add_openmp_beside_runtime(makefile);
    bool lacks_link = script->rdc_flag.end && makefile->compiles && !makefile->links_device_code;
    FOR_EACH (const MakePhrase *const, command, &makefile->device_links)
        translate_device_link(makefile, *command, lacks_link);
    /* Who uses such an archive has to link its device code under nvcc too. */
    if (lacks_link && !makefile->device_links.count && !makefile->makes_archive)
        script_advise(script, script->rdc_flag, str("build-rdc-link"));
}

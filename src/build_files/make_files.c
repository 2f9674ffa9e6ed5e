/* The files of a command for nvcc, which tells their languages apart and places the outputs. hipcc has to be
 * told. */
#include "base/buffer.h"
#include "build_files/makefile.h"

bool make_compiles_c(const Script *script, const MakePhrase *command, const ScriptWord *program) {
    Str arguments = arguments_of(script, command, program);
    return command->is_in_c_rule && has_any(arguments, "$< $^ $* .c") &&
           !has_any(arguments, ".cu .hip .cpp .cc .cxx");
}

/* Objects are named after sources, so a variable with both holds only objects, unless it lists a source. */
static unsigned file_kind(const Makefile *makefile, const ScriptWord *word) {
    unsigned holds = word_holds(makefile, word);
    if (holds & HOLDS_OBJECT)
        return holds & HOLDS_LISTED_SOURCE ? HOLDS_OBJECT | HOLDS_SOURCE : HOLDS_OBJECT;
    return holds & (HOLDS_SOURCE | HOLDS_CXX | HOLDS_C);
}

unsigned make_input_kinds(const Makefile *makefile, const MakePhrase *command, const ScriptWord *word) {
    Str text = text_at(makefile->script, word->at);
    if (str_is(text_at(makefile->script, word[-1].at), "-o"))
        return 0;
    size_t count = str_is(text, "$<") ? 1 : str_in(text, "$^ $+ $?") ? PREREQUISITES_READ : 0;
    unsigned kinds = file_kind(makefile, word);
    for (size_t i = 0; i < count && i < command->prerequisites.count; i++)
        kinds |= file_kind(makefile, &command->prerequisites.items[i]);
    return kinds;
}

static unsigned all_input_kinds(const Makefile *makefile, const MakePhrase *command,
                                const ScriptWord *program) {
    unsigned all = 0;
    for (const ScriptWord *word = program + 1; word <= &LAST(&command->words); word++)
        all |= make_input_kinds(makefile, command, word);
    return all;
}

bool make_names_c_source(const Makefile *makefile, const MakePhrase *command, const ScriptWord *program) {
    return all_input_kinds(makefile, command, program) & HOLDS_C;
}

bool make_needs_no_standard(const Makefile *makefile, const MakePhrase *command) {
    const Script *script = makefile->script;
    const ScriptWord *program = command->kind == PHRASE_COMMAND ? program_of(makefile, command) : NULL;
    const Holder *holder = holder_of(makefile, command);
    if (!program || !holder->reaches_nvcc || !(holder->holds & HOLDS_STANDARD) ||
        (holder->holds & HOLDS_LANGUAGE) || script->language != LANGUAGE_MAKE)
        return false;
    unsigned kinds = all_input_kinds(makefile, command, program);
    return make_compiles_c(script, command, program) ||
           ((kinds & HOLDS_C) && !((kinds & HOLDS_CXX) && (script->folder->own_build_traits & BUILD_CXX20)));
}

static void filter_standards(Makefile *makefile, const MakePhrase *command) {
    Script *script = makefile->script;
    FOR_EACH (const ScriptWord, word, &command->words)
        if (word_holds(makefile, word) & HOLDS_STANDARD)
            script_edit(script, word->at,
                        str_format(script->arena, "$(filter-out -std=c++%% -std=gnu++%%,%.*s)",
                                   STR_ARG(text_at(script, word->at))));
}

/* nvcc compiles each source by its extension. After -x c, though not after its other spelling, hipcc would
 * drop the choice of GPUs for the whole command. */
static void mark_c_sources(Makefile *makefile, const MakePhrase *command, const ScriptWord *program,
                           bool has_standard) {
    Script *script = makefile->script;
    bool is_in_c = false;
    for (const ScriptWord *word = program + 1; word <= &LAST(&command->words); word++) {
        unsigned kinds = make_input_kinds(makefile, command, word);
        Str text = text_at(script, word->at);
        bool has_c = (kinds & HOLDS_C) && !(kinds & HOLDS_OBJECT);
        bool is_mixed = has_c && (kinds & HOLDS_CXX);
        if (is_mixed && (script->language != LANGUAGE_MAKE || str_is(text, "$<")))
            continue;
        if (has_c && has_standard) {
            script_advise(script, word->at, str("build-c-source"));
            return;
        }
        if (is_in_c ? kinds & HOLDS_CXX : has_c && !is_mixed)
            script_insert(script, word[-1].at.end, str(is_in_c ? " -x hip" : " --language=c"));
        if (is_mixed)
            script_edit(
                script, word->at,
                str_format(
                    script->arena,
                    "$(filter-out %%.c,%.*s) $(patsubst %%,--language=c %% --language=none,$(filter %%.c,%.*s))",
                    STR_ARG(text), STR_ARG(text)));
        is_in_c = has_c || (is_in_c && !(kinds & HOLDS_CXX));
    }
}

/* nvcc's -odir places the outputs that -o does not name, and names the target of a list of dependencies. */
static void place_outputs(const Makefile *makefile, const MakePhrase *command, const ScriptWord *program) {
    Script *script = makefile->script;
    Str folder = *output_folder_of(makefile, command);
    Buffer sources = {.arena = script->arena};
    bool names_output = false;
    bool lists_dependencies = false;
    for (const ScriptWord *word = program + 1; folder.length && word <= &LAST(&command->words); word++) {
        Str text = script_renamed(script, without_quotes(script, word->at));
        names_output |= str_in(text, "-o --output-file");
        lists_dependencies |= str_in(text, "-M -MM --generate-dependencies");
        if (str_in(text, "$< $^ $+") || (make_input_kinds(makefile, command, word) & HOLDS_SOURCE))
            buffer_format(&sources, " %.*s", STR_ARG(text));
    }
    if (folder.length && !names_output && !(holder_of(makefile, command)->holds & HOLDS_COMPILE_ONLY)) {
        script_insert(script, LAST(&command->words).at.end,
                      str_format(script->arena, " -o \"%.*s/a.out\"", STR_ARG(folder)));
        return;
    }
    if (!sources.length || (names_output && !lists_dependencies))
        return;
    const char *names = str_format(script->arena, "$(basename $(notdir%s))", buffer_text(&sources).data).data;
    script_insert(
        script, LAST(&command->words).at.end,
        lists_dependencies || str_is(buffer_text(&sources), " $<")
            ? str_format(script->arena, " %s \"%.*s/%s.o\"", lists_dependencies ? "-MT" : "-o",
                         STR_ARG(folder), names)
            : str_format(script->arena, " && mv $(addsuffix .o,%s) \"%.*s\"", names, STR_ARG(folder)));
}

static bool has_argument(const Script *script, const MakePhrase *command, const ScriptWord *program,
                         const char *spellings) {
    for (const ScriptWord *word = program; word && word <= &LAST(&command->words); word++)
        if (str_in(text_at(script, word->at), spellings))
            return true;
    return false;
}

bool make_writes_cxx(const Makefile *makefile, const MakePhrase *command) {
    const Script *script = makefile->script;
    const ScriptWord *program = command->kind == PHRASE_COMMAND ? program_of(makefile, command) : NULL;
    return script->language == LANGUAGE_MAKE && has_argument(script, command, program, "-cuda --cuda") &&
           has_argument(script, command, program, "-o") && !script_lacks_rdc(script) &&
           !(holder_of(makefile, command)->holds & HOLDS_RDC) &&
           (word_holds(makefile, program) & (HOLDS_NVCC | HOLDS_OTHER_COMPILER)) == HOLDS_NVCC;
}

bool make_runs_program(const Makefile *makefile, const MakePhrase *command) {
    const ScriptWord *program = command->kind == PHRASE_COMMAND ? program_of(makefile, command) : NULL;
    return has_argument(makefile->script, command, program, "-run --run") &&
           (word_holds(makefile, program) & HOLDS_NVCC) &&
           !stops_before_link(holder_of(makefile, command)->holds) &&
           all_input_kinds(makefile, command, program) &&
           !is_fenced(&makefile->script->translation, program->at.start);
}

/* The shell would search its PATH for a bare name. */
static Str runnable(const Script *script, Str path) {
    if (!has_any(path, "$ \" ' ~"))
        return has_text(path, "/") ? path : str_format(script->arena, "./%.*s", STR_ARG(path));
    return str_format(script->arena,
                      script->language == LANGUAGE_MAKE ? "\"$$(realpath %.*s)\"" : "\"$(realpath %.*s)\"",
                      STR_ARG(path));
}

void make_add_run(const Makefile *makefile, const MakePhrase *command) {
    Script *script = makefile->script;
    if (!make_runs_program(makefile, command))
        return;
    Str output = str("a.out");
    const ScriptWord *last = program_of(makefile, command);
    /* Redirections are meant for the program. */
    for (; last < &LAST(&command->words) && !has_text(text_at(script, last[1].at), ">") &&
           !str_is(text_at(script, last[1].at), "<");
         last++)
        if (str_in(text_at(script, last->at), "-o --output-file"))
            output = script_renamed(script, last[1].at);
    Str arguments = makefile->run_arguments[command - makefile->phrases.items];
    script_insert(
        script, last->at.end,
        str_format(script->arena, " && %.*s%s%s", STR_ARG(runnable(script, output)),
                   arguments.length ? " " : "",
                   arguments.length ? str_replace(script->arena, arguments, str(","), str(" ")).data : ""));
}

void make_arrange_files(Makefile *makefile, const MakePhrase *command, const ScriptWord *program, bool is_c) {
    unsigned holds = holder_of(makefile, command)->holds;
    bool drops_standard = make_needs_no_standard(makefile, command);
    if (drops_standard)
        filter_standards(makefile, command);
    if (!is_c && !(holds & HOLDS_LANGUAGE)) {
        mark_c_sources(makefile, command, program, (holds & HOLDS_STANDARD) && !drops_standard);
        make_part_objects(makefile, command, program, true);
    }
    place_outputs(makefile, command, program);
    make_group_libraries(makefile, command, program);
}

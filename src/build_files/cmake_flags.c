/* Finds the flags in CMake's arguments, which may be strings of flags, lists, or inside generator
 * expressions. */
#include "build_files/cmake_rules.h"
#include "build_files/flags.h"
#include "build_files/probes.h"

typedef struct {
    Script *script;
    /* The variables that later commands give to nvcc, and those that they put into a string of flags. */
    Map reaching_nvcc;
    Map in_strings;
    Map hazardous;
    /* From those that follow -Xcompiler to what parts their flags there. */
    Map for_host;
    /* The targets that are declared with a .cu file. */
    Map cuda_targets;
    /* The command gives its flags to the compiles of a target. */
    bool sets_options;
    bool sets_language_flags;
    bool runs_program;
} Flow;

typedef struct {
    Script *script;
    ScriptWords words;
    /* How many conditional generator expressions are open. They may span arguments. */
    size_t open;
    size_t choice_depth;
    Joining joining;
    bool is_positional;
} Splitter;

static size_t expression_end(const Script *script, size_t at, size_t limit) {
    char close = byte_at(script, at + 1) == '<' ? '>' : '}';
    char open = byte_at(script, at + 1);
    for (size_t depth = 0; at < limit; at++) {
        depth += byte_at(script, at) == open;
        if (byte_at(script, at) == close && --depth == 0)
            return at + 1;
    }
    return limit;
}

/* Past "$<CONDITION:" or "$<IF:CONDITION,"; `at` itself if neither starts there. */
static size_t skip_condition(Splitter *splitter, size_t at, size_t limit) {
    Str rest = text_at(splitter->script, (Range){at, limit});
    bool is_choice = has_prefix(rest, "$<IF:$<");
    if (!is_choice && !has_prefix(rest, "$<$<") && !has_prefix(rest, "$<${"))
        return at;
    size_t end = expression_end(splitter->script, at + strlen(is_choice ? "$<IF:" : "$<"), limit);
    splitter->open++;
    splitter->choice_depth = is_choice ? splitter->open : splitter->choice_depth;
    return end < limit ? end + 1 : limit;
}

static size_t word_end(const Splitter *splitter, size_t at, size_t limit) {
    const Script *script = splitter->script;
    for (bool is_quoted = false; at < limit;) {
        char byte = byte_at(script, at);
        char next = byte_at(script, at + 1);
        bool ends_choice = byte == ',' && splitter->open && splitter->open == splitter->choice_depth;
        if (!is_quoted && (is_space(byte) || byte == ';' || (byte == '>' && splitter->open) || ends_choice ||
                           (byte == '\\' && is_line_end(next))))
            break;
        is_quoted ^= byte == '"' || (byte == '\\' && next == '"');
        at = byte == '$' && is_one_of(next, "<{") ? expression_end(script, at, limit)
                                                  : at + 1 + (byte == '\\');
    }
    return at < limit ? at : limit;
}

static ScriptWord word_in(const Splitter *splitter, const CmakeArgument *argument, Range at, bool is_string) {
    bool is_whole = at.start == argument->inside.start && at.end == argument->inside.end;
    bool is_quoted = cmake_is_quoted(argument);
    ScriptWord word = {at, is_string ? JOIN_SPACES : splitter->joining, .holds_place = false};
    if (word.joining == JOIN_ARGUMENTS && !is_quoted)
        word.joining = JOIN_SPACES;
    else if (!is_quoted && !has_text(text_at(splitter->script, argument->whole), "\""))
        word.unquoted = argument->whole;
    if (is_whole && splitter->is_positional)
        word.holds_place = !is_quoted;
    else if (is_whole)
        word.whole = argument->whole;
    return word;
}

static void split_argument(Splitter *splitter, const CmakeArgument *argument) {
    Script *script = splitter->script;
    Range rest = argument->inside;
    bool has_shell = has_text(text_at(script, rest), "SHELL:");
    bool is_string = cmake_is_quoted(argument) && has_text(text_at(script, rest), " ");
    while (rest.start < rest.end) {
        /* In a list with SHELL:, spaces part the flags of some items only. */
        Str item = text_at(script, rest);
        if (has_shell && (rest.start == argument->inside.start || byte_at(script, rest.start - 1) == ';'))
            is_string = has_text(str_cut(&item, ';'), "SHELL:");
        size_t start = skip_condition(splitter, rest.start, rest.end);
        if (start == rest.start && has_prefix(text_at(script, rest), "SHELL:"))
            start += strlen("SHELL:");
        size_t end = start > rest.start ? start : word_end(splitter, start, rest.end);
        if (end > start)
            PUSH(script->arena, &splitter->words,
                 word_in(splitter, argument, (Range){start, end}, is_string));
        else if (start == rest.start && byte_at(script, end++) == '>')
            splitter->choice_depth *= splitter->open-- != splitter->choice_depth;
        rest.start = end;
    }
}

static ScriptWords split(Splitter splitter, const CmakeCommand *command, Range arguments) {
    for (size_t i = arguments.start; i < arguments.end; i++)
        split_argument(&splitter, &command->arguments.items[i]);
    return splitter.words;
}

/* One element of a list may hold several flags for the host compiler. nvcc parts them, but clang does not.
 * The flag that passes them on stands in the element before, or else, among options, starts the element. */
static void part_host_flags(Script *script, const CmakeCommand *command, const ScriptWords *words,
                            bool is_among_options) {
    const CmakeArgument *argument = command->arguments.items;
    bool follows_flag = false, is_bare = false;
    FOR_EACH (const ScriptWord, word, words) {
        while (argument->whole.end <= word->at.start)
            argument++;
        bool is_flag = flag_is_for_host(script, words, word, &is_bare);
        bool is_first = word == words->items || word[-1].at.start < argument->whole.start;
        Str text = text_at(script, argument->inside);
        if (is_first && (follows_flag || (is_flag && is_among_options)) && cmake_is_quoted(argument) &&
            has_text(text, " ") && !has_text(text, "SHELL:"))
            script_insert(script, word->at.start, str("SHELL:"));
        follows_flag = is_bare;
    }
}

/* CMake keeps the quotes of -I"folder" in the argument. nvcc hands that to a shell, and clang does not. */
static void unquote_folder(Script *script, const ScriptWord *word) {
    Str text = text_at(script, word->at);
    size_t quote = word->at.start + strlen("-I");
    if (!has_prefix(text, "-I") && !has_prefix(text, "-L"))
        return;
    if (byte_at(script, quote) == '"' && has_suffix(text, "\"")) {
        script_edit(script, (Range){word->at.start, quote + 1},
                    str_format(script->arena, "\"%.2s", text.data));
    } else if (has_prefix(str_from(text, strlen("-I")), "\\\"") && has_suffix(text, "\\\"")) {
        script_edit(script, (Range){quote, quote + 2}, str(""));
        script_edit(script, (Range){word->at.end - 2, word->at.end}, str(""));
    }
}

static void note_variables(Script *script, const ScriptWords *words, Map *variables) {
    FOR_EACH (const ScriptWord, word, words) {
        Str name = leading_variable(text_at(script, word->at));
        if (name.length)
            map_add(script->arena, variables, name);
    }
}

static void translate_words(Flow *flow, const ScriptWords *words, bool is_for_nvcc) {
    FlagOptions options = {is_for_nvcc,
                           str(""),
                           .hazardous_variables = &flow->hazardous,
                           .drops_device_link = flow->sets_options,
                           .host_variables = &flow->for_host,
                           .forwards_unknown = flow->sets_language_flags};
    flags_translate(flow->script, words, &options);
    if (!is_for_nvcc)
        return;
    note_variables(flow->script, words, &flow->reaching_nvcc);
    FOR_EACH (const ScriptWord, word, words)
        if (word->joining != JOIN_SPACES || flow->runs_program)
            unquote_folder(flow->script, word);
}

/* A project's own variable for it may be set in another file, so its name has to tell. */
static bool names_nvcc(Str word) {
    Str name = reference_length(word) == word.length ? leading_variable(word) : str("");
    size_t at = str_find(name, str("NVCC"));
    Str rest = at == NOT_FOUND ? name : str_from(name, at);
    return is_nvcc(word) || has_suffix(name, "CUDA_COMPILER") ||
           str_in(rest, "nvcc NVCC NVCC_BIN NVCC_COMPILER NVCC_EXE NVCC_EXECUTABLE NVCC_PATH NVCC_PROGRAM");
}

/* CMake gives a custom command none of the language's flags, and clang has no useful defaults for them. */
static void complete_custom_command(Script *script, const CmakeCommand *command,
                                    const CmakeArgument *program) {
    cmake_add_before(script, command, script_lines(script, "custom-command", str("")));
    script_insert(
        script, program->whole.end,
        str(" \"--offload-arch=$<JOIN:${CMAKE_HIP_ARCHITECTURES},$<COMMA>>\" ${HIP_TOOLCHAIN_FLAGS}"));
}

static void answer(Script *script, const CmakeCommand *command, Range arguments, Str shell_command) {
    Range all = {command->arguments.items[arguments.start].whole.start,
                 command->arguments.items[arguments.end - 1].whole.end};
    script_edit(script, all, str_format(script->arena, "sh -c [[%.*s]]", STR_ARG(shell_command)));
}

static void translate_nvcc_run(Flow *flow, const CmakeCommand *command, Range arguments) {
    Script *script = flow->script;
    const CmakeArgument *program = &command->arguments.items[arguments.start];
    ScriptWords words = split((Splitter){script, .joining = JOIN_ARGUMENTS}, command, arguments);
    if ((flags_survey(script, &words) & HOLDS_VERSION) && str_is(command->verb, "execute_process")) {
        answer(script, command, arguments, probe_answer_for_nvcc(script, &words));
        return;
    }
    Str reply = str_is(command->verb, "execute_process") ? probe_answer_for_program(script, &words) : str("");
    if (reply.length) {
        answer(script, command, arguments, reply);
        return;
    }
    translate_words(flow, &words, true);
    if (has_prefix(command->verb, "add_custom") &&
        !has_prefix(cmake_argument(script, command, arguments.start + 1), "--offload-arch"))
        complete_custom_command(script, command, program);
}

static void translate_runs(Flow *flow, const CmakeCommand *command) {
    static const char KEYWORDS[] =
        "COMMAND DEPENDS OUTPUT COMMENT WORKING_DIRECTORY VERBATIM BYPRODUCTS MAIN_DEPENDENCY "
        "OUTPUT_VARIABLE RESULT_VARIABLE ERROR_VARIABLE ERROR_QUIET OUTPUT_STRIP_TRAILING_WHITESPACE";
    Script *script = flow->script;
    for (size_t start = 1; start < command->arguments.count; start++) {
        if (!str_is(cmake_argument(script, command, start - 1), "COMMAND"))
            continue;
        size_t end = start + 1;
        while (end < command->arguments.count && !str_in(cmake_argument(script, command, end), KEYWORDS))
            end++;
        Range program = command->arguments.items[start].inside;
        Str reply = probe_answer_for_gpu(script, program, command->arguments.items[end - 1].whole.end);
        if (names_nvcc(text_at(script, program)))
            translate_nvcc_run(flow, command, (Range){start, end});
        else if (reply.length)
            answer(script, command, (Range){start, end}, reply);
        else
            advise_on_program(script, program);
    }
}

static void translate_assignment(Flow *flow, const CmakeCommand *command, size_t assigned) {
    Script *script = flow->script;
    Str name = cmake_argument(script, command, assigned);
    Range values = {assigned + 1, assigned + 1};
    while (values.end < command->arguments.count &&
           !str_is(cmake_argument(script, command, values.end), "CACHE"))
        values.end++;
    bool is_alone = values.end == values.start + 1 && !str_is(command->verb, "list");
    /* FindCUDA takes a string or a list. Compile options, which its variable may serve too, need the list. */
    bool is_string = str_is(command->verb, "string") || has_prefix(name, "CMAKE_") ||
                     (is_alone && has_prefix(name, "CUDA_NVCC_FLAGS")) || map_get(&flow->in_strings, name) ||
                     map_get(&script->project->flag_strings, name);
    ScriptWords words =
        split((Splitter){script, .joining = is_string ? JOIN_SPACES : JOIN_LIST, .is_positional = is_alone},
              command, values);
    if (!is_string)
        part_host_flags(script, command, &words, false);
    translate_words(flow, &words,
                    is_named_for_nvcc_flags(script->arena, name) || map_get(&flow->reaching_nvcc, name) ||
                        map_get(&script->project->nvcc_variables, name));
    if (is_string)
        note_variables(script, &words, &flow->in_strings);
}

/* The variable may have lost all its flags, and its argument must still be there. */
static void hold_property_values(Script *script, const CmakeCommand *command) {
    for (size_t i = 1; i < command->arguments.count; i++) {
        Range value = command->arguments.items[i].whole;
        if (str_in(cmake_argument(script, command, i - 1), "COMPILE_FLAGS LINK_FLAGS") &&
            reference_length(text_at(script, value)) == value.end - value.start)
            script_quote(script, value);
    }
}

static bool has_argument(const Script *script, const CmakeCommand *command, const char *text) {
    for (size_t i = 0; i < command->arguments.count; i++)
        if (str_is(cmake_argument(script, command, i), text))
            return true;
    return false;
}

static void translate_options(Flow *flow, const CmakeCommand *command) {
    Script *script = flow->script;
    Str text = text_at(script, (Range){command->name.end, command->end});
    bool is_string = has_any(text, "COMPILE_FLAGS LINK_FLAGS") || has_prefix(command->verb, "check_") ||
                     str_is(command->verb, "add_definitions") ||
                     map_get(&script->project->flag_strings, command->verb);
    bool is_positional = has_suffix(command->verb, "_properties") || has_prefix(command->verb, "check_") ||
                         map_get(&script->project->flag_commands, command->verb);
    bool is_for_cuda_target = str_is(command->verb, "target_compile_options") && !has_text(text, "LANG") &&
                              map_get(&flow->cuda_targets, cmake_argument(script, command, 0));
    /* No host compiler takes -G. */
    bool debugs_kernels = script->names_cuda && str_is(command->verb, "add_compile_options") &&
                          !has_text(text, "LANG") && has_argument(script, command, "-G");
    bool is_for_nvcc = is_for_cuda_target || debugs_kernels ||
                       has_any(text, "LANGUAGE:CUDA LANG_AND_ID:CUDA,NVIDIA") ||
                       (has_prefix(command->verb, "set_") && has_text(text, ".cu"));
    Splitter splitter = {script, .joining = is_string ? JOIN_SPACES : JOIN_LIST,
                         .is_positional = is_positional};
    ScriptWords words = split(splitter, command, (Range){0, command->arguments.count});
    if (!is_string)
        part_host_flags(script, command, &words, has_suffix(command->verb, "_options"));
    translate_words(flow, &words, is_for_nvcc);
    if (is_string)
        note_variables(script, &words, &flow->in_strings);
    if (is_positional && (is_for_nvcc || has_any(text, "CUDA NVCC")))
        hold_property_values(script, command);
}

/* What follows OPTIONS in a command of FindCUDA. */
static void translate_find_cuda_options(Flow *flow, const CmakeCommand *command) {
    Range options = {0, command->arguments.count};
    for (bool is_found = false; !is_found && options.start < options.end; options.start++)
        is_found = str_is(cmake_argument(flow->script, command, options.start), "OPTIONS");
    ScriptWords words = split((Splitter){flow->script, .joining = JOIN_SPACES}, command, options);
    translate_words(flow, &words, true);
}

/* CMake does not give a target's compile options to its link. A link of other code ignores these. */
static void link_relocatable_code(Script *script, const CmakeCommand *command) {
    bool is_for_target = str_is(command->verb, "target_compile_options");
    if (is_for_target)
        cmake_add_before(
            script, command,
            script_lines(script, "rdc-link", script_renamed(script, command->arguments.items->whole)));
    else if (!has_any(text_at(script, (Range){command->name.start, command->end}),
                      "CMAKE_CUDA_FLAGS CUDA_NVCC_FLAGS OPTIONS"))
        cmake_add_before(script, command, script_lines(script, "rdc-folder-link", str("")));
}

/* nvcc wants commas between the host compiler's flags, so projects join them. */
static void part_joined_flags(Flow *flow, const CmakeCommand *command) {
    Script *script = flow->script;
    Str way = cmake_argument(script, command, 0);
    size_t glue = str_is(command->verb, "string") && str_is(way, "JOIN") ? 1 : 2;
    const char *separator = map_get(&flow->for_host, cmake_argument(script, command, glue + 1));
    if (separator && str_in(command->verb, "string list") && str_in(way, "JOIN REPLACE") &&
        str_is(cmake_argument(script, command, glue), ","))
        script_edit(script, command->arguments.items[glue].whole,
                    str_format(script->arena, "\"%s\"", separator));
}

static void survey(Flow *flow, const CmakeCommand *command) {
    Script *script = flow->script;
    FOR_EACH (const CmakeArgument, argument, &command->arguments)
        if (has_suffix(text_at(script, argument->inside), ".cu") &&
            str_in(command->verb, "add_executable add_library target_sources"))
            map_add(script->arena, &flow->cuda_targets, cmake_argument(script, command, 0));
    size_t assigned = cmake_assigned_index(script, command);
    if (assigned >= command->arguments.count)
        return;
    ScriptWords words =
        split((Splitter){.script = script}, command, (Range){assigned + 1, command->arguments.count});
    if (flags_survey(script, &words) & HOLDS_HOST_HAZARD)
        map_add(script->arena, &flow->hazardous, cmake_argument(script, command, assigned));
}

/* From the last command to the first, so that a variable's use is known when its value is met. */
void cmake_translate_flags(Script *script, const CmakeCommands *commands) {
    Flow flow = {.script = script};
    FOR_EACH (const CmakeCommand, command, commands)
        survey(&flow, command);
    for (size_t i = commands->count; i > 0; i--) {
        const CmakeCommand *command = &commands->items[i - 1];
        size_t assigned = cmake_assigned_index(script, command);
        script->rdc_flag = (Range){0};
        flow.sets_options =
            has_any(command->verb, "_options _propert cuda_add_") ||
            str_in(cmake_argument(script, command, assigned), "CMAKE_CUDA_FLAGS CUDA_NVCC_FLAGS");
        flow.sets_language_flags = has_prefix(cmake_argument(script, command, assigned), "CMAKE_CUDA_FLAGS");
        flow.runs_program = str_in(command->verb, "add_custom_command add_custom_target execute_process");
        part_joined_flags(&flow, command);
        if (assigned < command->arguments.count && str_in(command->verb, "set list string"))
            translate_assignment(&flow, command, assigned);
        else if (flow.runs_program)
            translate_runs(&flow, command);
        else if (!has_prefix(command->verb, "cuda_") &&
                 (has_any(command->verb, "_options _propert _flag _libraries add_definitions") ||
                  map_get(&script->project->flag_commands, command->verb)))
            translate_options(&flow, command);
        else if (has_prefix(command->verb, "cuda_"))
            translate_find_cuda_options(&flow, command);
        if (script->rdc_flag.end && !has_prefix(command->verb, "add_custom"))
            link_relocatable_code(script, command);
    }
}

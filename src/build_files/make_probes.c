/* A build asks for the toolkit's version and the GPU's compute capability to choose flags, and often stops if
 * it gets no answer. */
#include "build_files/makefile.h"

static bool has_word(const Script *script, const MakePhrase *command, const char *words) {
    FOR_EACH (const ScriptWord, word, &command->words)
        if (str_in(text_at(script, word->at), words))
            return true;
    return false;
}

static void answer_for_nvcc(Script *script, const MakePhrase *command, const ScriptWord *program) {
    const char *key = has_word(script, command, "--list-gpu-code -code-ls")   ? "answer-code"
                      : has_word(script, command, "--list-gpu-arch -arch-ls") ? "answer-arch"
                                                                              : "answer-version";
    if (program < &LAST(&command->words))
        script_edit(script, program[1].at,
                    str_format(script->arena, "--version >/dev/null && %.*s",
                               STR_ARG(str_trim(script_lines(script, key, str(""))))));
}

/* What comes before the redirections. */
static Range without_redirections(const Script *script, const MakePhrase *command,
                                  const ScriptWord *program) {
    const ScriptWord *last = program;
    while (last < &LAST(&command->words) && !has_text(text_at(script, last[1].at), ">"))
        last++;
    return (Range){program->at.start, last->at.end};
}

bool make_answer_probe(Makefile *makefile, const MakePhrase *command) {
    Script *script = makefile->script;
    const ScriptWord *program = command->kind == PHRASE_COMMAND ? program_of(makefile, command) : NULL;
    if (!program)
        return false;
    Range all = without_redirections(script, command, program);
    Str text = text_at(script, all);
    Str name = program_name(text_at(script, program->at));
    unsigned compiler = make_word_holds(script, &makefile->variables, program->at);
    bool is_read =
        command->is_probe || has_prefix(str_trim(str_from(script->text, LAST(&command->words).at.end)), "|");
    if ((compiler & HOLDS_NVCC) && (holder_of(makefile, command)->holds & HOLDS_VERSION)) {
        if (is_read && !(compiler & HOLDS_OTHER_COMPILER))
            answer_for_nvcc(script, command, program);
        return is_read;
    }
    bool asks_driver =
        str_is(name, "nvidia-smi") && has_text(text, "=compute_cap") && !has_text(text, "compute_cap,");
    if (!asks_driver && !str_is(name, "__nvcc_device_query"))
        return false;
    const char *key = !asks_driver                 ? "answer-number"
                      : has_text(text, "noheader") ? "answer-capability"
                                                   : "answer-table";
    script_edit(script, all, str_trim(script_lines(script, key, str(""))));
    script_advise(script, program->at, str("build-probe"));
    return true;
}

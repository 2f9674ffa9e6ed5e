#include "build_files/probes.h"

#include "base/path.h"

static Str answer(const Script *script, const char *key) {
    return str_trim(script_lines(script, key, str("")));
}

Str probe_answer_for_nvcc(const Script *script, const ScriptWords *words) {
    FOR_EACH (const ScriptWord, word, words) {
        if (str_in(text_at(script, word->at), "--list-gpu-code -code-ls"))
            return answer(script, "answer-code");
        if (str_in(text_at(script, word->at), "--list-gpu-arch -arch-ls"))
            return answer(script, "answer-arch");
    }
    return answer(script, "answer-version");
}

static bool asks_only_for_capability(Str text) {
    return has_text(text, "query-gpu=compute_cap") && !has_text(text, "compute_cap,");
}

bool probe_find_answerer(Script *script, Range program) {
    if (!str_is(text_at(script, program), "nvidia-smi") || !asks_only_for_capability(script->text))
        return false;
    script_edit_name(script, program, str("sh"), RULE_BUILD);
    return true;
}

/* The key of ROCm's command that shows or lists the GPUs as these arguments ask; else NULL. */
static const char *counterpart_of_monitor(Str arguments) {
    Str first = str_cut_word(&arguments), second = str_cut_word(&arguments);
    if (!first.length)
        return "answer-status";
    bool lists = second.length ? str_in(first, "--query-gpu=name --query-gpu=gpu_name") &&
                                     str_in(second, "--format=csv,noheader --format=csv,noheader,nounits")
                               : str_in(first, "-L --list-gpus");
    return lists && !str_trim(arguments).length ? "answer-names" : NULL;
}

Str probe_answer_for_gpu(Script *script, Range program, size_t end) {
    Str name = path_last_part(text_at(script, program));
    Str text = text_at(script, (Range){program.end, end});
    /* What reads the status table expects NVIDIA's. */
    Str rest = str_trim(str_from(script->text, end));
    bool is_parsed = !text.length && has_prefix(rest, "|") && !has_prefix(rest, "||");
    if (str_is(name, "nvidia-smi") && script->language != LANGUAGE_CMAKE && !is_parsed &&
        counterpart_of_monitor(text)) {
        script_advise(script, program, str("build-monitor"));
        return answer(script, counterpart_of_monitor(text));
    }
    bool asks_driver =
        (str_is(name, "nvidia-smi") || has_prefix(name, "$")) && asks_only_for_capability(text);
    if (!asks_driver && !str_is(name, "__nvcc_device_query"))
        return str("");
    script_advise(script, program, str("build-probe"));
    return answer(script, !asks_driver                 ? "answer-number"
                          : has_text(text, "noheader") ? "answer-capability"
                                                       : "answer-table");
}

Str probe_answer_for_program(Script *script, const ScriptWords *words) {
    bool prints_capability =
        has_text(script->text, "cudaGetDeviceProperties") && has_text(script->text, ".minor");
    FOR_EACH (const ScriptWord, word, words) {
        if (!prints_capability || !str_in(text_at(script, word->at), "--run -run"))
            continue;
        script_advise(script, word->at, str("build-probe"));
        return answer(script, has_text(script->text, "%d.%d") ? "answer-capability" : "answer-number");
    }
    return str("");
}

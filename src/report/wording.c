#include "report/wording.h"

static const RuleWording RULES[] = {
    [RULE_NAME] = {"rename", TRUST_PLAIN, "A CUDA name gives way to its HIP counterpart."},
    [RULE_INCLUDE] = {"include", TRUST_PLAIN, "An include follows its header to the new name."},
    [RULE_ADDED_INCLUDE] = {"added-include", TRUST_PLAIN,
                            "A header that nvcc includes unasked, or a compatibility header, is included."},
    [RULE_LAUNCH] = {"launch", TRUST_WORTH_A_LOOK, "A kernel launch is respelled."},
    [RULE_CALL] = {"call", TRUST_WORTH_A_LOOK, "HIP's function takes other arguments than CUDA's."},
    [RULE_PASTE] = {"paste", TRUST_HEURISTIC,
                    "A macro pastes this name together. The edit fits the uses that could be seen."},
    [RULE_PATTERN] = {"pattern", TRUST_HEURISTIC, "A pattern matched this name; no table lists it."},
    [RULE_COLLISION] = {"collision", TRUST_WORTH_A_LOOK,
                        "The project's own name is renamed, since HIP has one like it."},
    [RULE_COMPAT] = {"compat", TRUST_WORTH_A_LOOK, "HIP lacks this, so a compatibility header supplies it."},
    [RULE_LANES] = {"lanes", TRUST_WORTH_A_LOOK, "Warps keep 32 lanes, also on a GPU that has 64."},
    [RULE_CONDITIONAL] = {"conditional", TRUST_WORTH_A_LOOK,
                          "A test of an NVIDIA macro is made to choose a branch for AMD."},
    [RULE_TYPE] = {"type", TRUST_WORTH_A_LOOK,
                   "HIP's type differs from CUDA's, and the code is fitted to it."},
    [RULE_PTX] = {"ptx", TRUST_WORTH_A_LOOK, "Inline PTX becomes C++ that does the same."},
    [RULE_DIALECT] = {"dialect", TRUST_WORTH_A_LOOK, "nvcc accepts this, and the HIP compiler does not."},
    [RULE_BUILD] = {"build", TRUST_WORTH_A_LOOK, "A build file is made to use the HIP compiler and ROCm."},
    [RULE_LINE_DIRECTIVE] = {"line-directive", TRUST_PLAIN, "Compiler errors will point at the CUDA source."},
    [RULE_FIX] = {"fix", TRUST_WORTH_A_LOOK, "A fix that was made by hand."},
};

_Static_assert(COUNT_OF(RULES) == RULE_COUNT, "each rule needs its wording");

const RuleWording *rule_wording(Rule rule) {
    return &RULES[rule];
}

const char *verdict_word(Verdict verdict) {
    static const char *const words[VERDICT_COUNT] = {"unchanged", "ready", "waiting", "needs-work", "failed"};
    return words[verdict];
}

const char *count_of(Arena *arena, size_t count, const char *noun) {
    return str_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s").data;
}

const char *review_headline(const Review *review) {
    Arena *arena = review->arena;
    size_t errors = review->levels[LEVEL_ERROR];
    size_t open = review->verdicts[VERDICT_NEEDS_WORK];
    size_t ready = review->verdicts[VERDICT_READY];
    size_t all = review->files.count - review->verdicts[VERDICT_UNCHANGED];
    if (errors || review->verdicts[VERDICT_FAILED])
        return str_format(arena, "The run is incomplete: %s", count_of(arena, errors, "error")).data;
    if (open)
        return str_format(arena, "%zu of %s need%s work", open, count_of(arena, all, "file"),
                          open == 1 ? "s" : "")
            .data;
    if (ready)
        return ready == 1 ? "The translated file is ready"
                          : str_format(arena, "All %zu translated files are ready", ready).data;
    return "Nothing needs translating";
}

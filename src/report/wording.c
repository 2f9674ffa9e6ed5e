#include "report/wording.h"

#include "toolchain/gpus.h"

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
    static const char *const words[VERDICT_COUNT] = {"unchanged",        "ready",      "waiting",
                                                     "does-not-compile", "needs-work", "failed"};
    return words[verdict];
}

const char *count_of(Arena *arena, size_t count, const char *noun) {
    return str_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s").data;
}

const char *tuning_summary(Arena *arena, size_t kernels) {
    return str_format(arena,
                      "%s the right result, but %s AMD's matrix cores idle. Where speed matters, use rocWMMA",
                      kernels == 1 ? "1 kernel gives" : str_format(arena, "%zu kernels give", kernels).data,
                      kernels == 1 ? "leaves" : "leave")
        .data;
}

/* "1 of 3 files needs work", "2 of 3 files need work". */
static const char *share_of(Arena *arena, size_t part, const char *whole, const char *singular,
                            const char *plural) {
    return str_format(arena, "%zu of %s %s", part, whole, part == 1 ? singular : plural).data;
}

static const char *ready_headline(const Review *review) {
    Arena *arena = review->arena;
    size_t ready = review->verdicts[VERDICT_READY];
    const char *claim = ready == 1 ? "The translated file is ready"
                                   : str_format(arena, "All %zu translated files are ready", ready).data;
    size_t units = review->compiled->units;
    if (units == 0)
        return str_format(arena, "%s (read, not compiled)", claim).data;
    return str_format(arena, "%s (%s compiled)", claim, count_of(arena, units, "unit")).data;
}

const char *review_headline(const Review *review) {
    Arena *arena = review->arena;
    const Compiled *compiled = review->compiled;
    size_t errors = review->levels[LEVEL_ERROR];
    size_t open = review->verdicts[VERDICT_NEEDS_WORK];
    size_t all = review->files.count - review->verdicts[VERDICT_UNCHANGED];
    if (errors || review->verdicts[VERDICT_FAILED])
        return str_format(arena, "The run is incomplete: %s", count_of(arena, errors, "error")).data;
    if (open > review->open_builds.count)
        return share_of(arena, open, count_of(arena, all, "file"), "needs work", "need work");
    if (compiled->failures)
        return share_of(arena, compiled->failures, count_of(arena, compiled->units, "unit"),
                        "does not compile", "do not compile");
    if (open)
        return str_format(arena, "%s need%s work", count_of(arena, open, "build file"), open == 1 ? "s" : "")
            .data;
    if (review->levels[LEVEL_WARNING])
        return str_format(arena, "The run has %s", count_of(arena, review->levels[LEVEL_WARNING], "warning"))
            .data;
    return review->is_ready ? ready_headline(review) : "Nothing needs translating";
}

const char *review_checks(const Review *review) {
    Arena *arena = review->arena;
    const Compiled *compiled = review->compiled;
    if (compiled->units == 0)
        return "The files were read, and nothing was compiled or run. With --verify, the output is compiled too.";
    return str_format(arena, "The files were read, and %zu of %s compiled for %s. Nothing was linked or run.",
                      compiled->units - compiled->failures, count_of(arena, compiled->units, "unit"),
                      gpus_text(arena, &compiled->gpus))
        .data;
}

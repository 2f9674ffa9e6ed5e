/* The words that the reports share. Those that JSON holds are published, and never change. */
#ifndef CHIPIFY_REPORT_WORDING_H
#define CHIPIFY_REPORT_WORDING_H

#include "report/review.h"

#define ROCWMMA_ADDRESS "https://rocm.docs.amd.com/projects/rocWMMA/"

typedef enum {
    /* A row of a table, or nothing that the compiler's output depends on. */
    TRUST_PLAIN,
    TRUST_WORTH_A_LOOK,
    /* Made without seeing the whole name as the compiler will. */
    TRUST_HEURISTIC,
} Trust;

typedef struct {
    const char *name;
    Trust trust;
    const char *meaning;
} RuleWording;

const RuleWording *rule_wording(Rule rule);
const char *verdict_word(Verdict verdict);
/* "1 file", "2 files". */
const char *count_of(Arena *arena, size_t count, const char *noun);
/* The verdict on the whole run, in one sentence of our own words. */
const char *review_headline(const Review *review);
/* How far the verdict has been checked, in whole sentences. */
const char *review_checks(const Review *review);

/* What is said of the kernels to tune. It ends with the name of rocWMMA, and no full stop. */
const char *tuning_summary(Arena *arena, size_t kernels);

#endif

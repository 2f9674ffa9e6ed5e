#include "perl/statistics.h"

static void add_change(Statistics *statistics, Str old, Str replacement) {
    Str change = str_format(statistics->arena, "%.*s => %.*s", STR_ARG(old), STR_ARG(replacement));
    void **tally = map_slot(statistics->arena, &statistics->by_change, change);
    if (!*tally) {
        *tally = NEW(statistics->arena, Tally);
        ((Tally *)*tally)->change = change;
        PUSH(statistics->arena, &statistics->tallies, *tally);
    }
    ((Tally *)*tally)->count++;
    statistics->changes++;
}

static bool is_one_name(Str text) {
    Str word = str_cut_word(&text);
    return word.length && text.length == 0;
}

/* Only names count: a cast, a launch or an added include has no old name to be listed by. */
void statistics_add(Statistics *statistics, const LoneFile *file, size_t warnings) {
    FOR_EACH (const Edit, edit, &file->edits) {
        Str old = str_slice(file->text, edit->start, edit->end);
        if (edit->rule != RULE_LAUNCH && is_one_name(old) && is_one_name(edit->text))
            add_change(statistics, old, edit->text);
    }
    statistics->lines += str_count_byte(file->text, '\n');
    statistics->warnings += warnings;
}

static int compare_tallies(const void *left, const void *right) {
    return str_compare((*(Tally *const *)left)->change, (*(Tally *const *)right)->change);
}

void statistics_print(Statistics *statistics, const char *name, FILE *stream) {
    (void)fprintf(stream,
                  "\n[HIPIFY] info: file '%s' statistics:\n"
                  "  CONVERTED refs count: %zu\n"
                  "  TOTAL lines of code: %zu\n"
                  "  WARNINGS: %zu\n"
                  "[HIPIFY] info: CONVERTED refs by names:\n",
                  name, statistics->changes, statistics->lines, statistics->warnings);
    SORT(&statistics->tallies, compare_tallies);
    FOR_EACH (Tally *const, tally, &statistics->tallies)
        (void)fprintf(stream, "  %s: %zu\n", (*tally)->change.data, (*tally)->count);
}

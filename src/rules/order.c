/* Statements that stand too early or too late for clang. Their copies take in the edits of the other rules.
 */
#include "base/encoding.h"
#include "rules/translation.h"

/* Empty if the statement is to be left alone. */
static Str translated_copy(Translation *translation, const Fact *fact, size_t settled) {
    At first = token_around(translation->source, fact->start);
    if (!view_is_live(translation->view, first) || view_is_amd_only(translation->view, first) ||
        is_fenced(translation, fact->start) || is_fenced(translation, (size_t)fact->number))
        return str("");
    return edits_apply_within(translation->arena, translation->source->text, fact->start, fact->end,
                              &(Edits){translation->result.edits.items, settled, settled});
}

static void insert(Translation *translation, uint32_t offset, Str text, Side side) {
    edits_add(translation->arena, &translation->result.edits,
              (Edit){offset, offset, text, RULE_DIALECT, .side = side});
}

void rule_order(Translation *translation) {
    Facts early = facts_of_kind(&translation->view->file->meaning, FACT_EARLY);
    Facts late = facts_of_kind(&translation->view->file->meaning, FACT_LATE);
    if (!early.count && !late.count)
        return;
    edits_settle(&translation->result.edits);
    size_t settled = translation->result.edits.count;
    const char *ending = line_ending_near(translation->source->text, 0).data;
    int64_t last_place = 0;
    FOR_EACH (const Fact, fact, &early) {
        Str copy = translated_copy(translation, fact, settled);
        if (!copy.length)
            continue;
        insert(translation, fact->start, str("extern "), SIDE_BETWEEN);
        insert(translation, (uint32_t)fact->number,
               str_format(translation->arena, "%s%.*s%s", fact->number == last_place ? "" : ending,
                          STR_ARG(copy), ending),
               SIDE_LINE);
        last_place = fact->number;
    }
    FOR_EACH (const Fact, fact, &late) {
        Str copy = translated_copy(translation, fact, settled);
        if (copy.length)
            insert(translation, (uint32_t)fact->number,
                   str_format(translation->arena, "%.*s;%s", STR_ARG(copy), ending), SIDE_LINE);
    }
}

#include "facts/meaning.h"

#include "syntax/expressions.h"

static int compare_places(const Fact *fact, FactKind kind, size_t offset) {
    return fact->kind != kind ? COMPARE(fact->kind, kind) : COMPARE(fact->start, offset);
}

/* Every member counts, so that the order does not depend on which unit was parsed first. */
static int compare_facts(const void *left_fact, const void *right_fact) {
    const Fact *left = left_fact;
    const Fact *right = right_fact;
    const int orders[] = {
        compare_places(left, right->kind, right->start), COMPARE(right->end, left->end),
        COMPARE(left->position, right->position),        str_compare(left->text, right->text),
        str_compare(left->detail, right->detail),        COMPARE(left->number, right->number),
        COMPARE(left->is_known, right->is_known),        COMPARE(left->is_generic, right->is_generic),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

void facts_sort(Facts *facts) {
    SORT(facts, compare_facts);
}

static Facts facts_within(const Facts *facts, FactKind kind, size_t first_offset, size_t last_offset) {
    size_t first;
    size_t end;
    BISECT(first, facts->count, compare_places(&facts->items[first], kind, first_offset) >= 0);
    BISECT(end, facts->count, compare_places(&facts->items[end], kind, last_offset) > 0);
    return first < end ? (Facts){facts->items + first, end - first, end - first} : (Facts){0};
}

Facts facts_of_kind(const Facts *facts, FactKind kind) {
    return facts_within(facts, kind, 0, SIZE_MAX);
}

Facts facts_at(const Facts *facts, FactKind kind, size_t offset) {
    return facts_within(facts, kind, offset, offset);
}

bool fact_has_type(const Fact *fact, Str type) {
    for (Str names = fact->text; names.length;) {
        Str name = str_cut(&names, ' ');
        if (str_equal(name, type) || (str_ends(type, str("<")) && str_starts(name, type)))
            return true;
    }
    return false;
}

bool facts_find_space(const Facts *facts, size_t offset, ExecutionSpace *space) {
    Facts found = facts_at(facts, FACT_SPACE, offset);
    Facts functions = facts_within(facts, FACT_FUNCTION, 0, offset);
    for (size_t back = 1; !found.count && back <= functions.count && back < WALK_LIMIT; back++) {
        Fact *function = &functions.items[functions.count - back];
        if (offset < function->end)
            found = facts_at(facts, FACT_FUNCTION, function->start);
    }
    FOR_EACH (const Fact, fact, &found)
        *space = fact == found.items || fact->number == *space ? (ExecutionSpace)fact->number : RUNS_ON_BOTH;
    return found.count > 0;
}

#include "report/conclusion.h"

static void add_diagnostics(Arena *arena, Diagnostics *all, const Diagnostics *some, const Strs *allowed) {
    FOR_EACH (const Diagnostic, diagnostic, some)
        if (diagnostic->level == LEVEL_ERROR || !strs_contain(allowed, str(diagnostic->code)))
            PUSH(arena, all, *diagnostic);
}

Conclusion conclude(Arena *arena, const Diagnostics *general, const Results *results,
                    const Mirrored *mirrored, const Strs *allowed) {
    Conclusion conclusion = {.totals = results_totals(results)};
    add_diagnostics(arena, &conclusion.diagnostics, general, allowed);
    for (size_t i = 0; !mirrored->is_refused && i < results->list.count; i++) {
        add_diagnostics(arena, &conclusion.diagnostics, &results->list.items[i]->diagnostics, allowed);
        if (mirrored->deliveries)
            add_diagnostics(arena, &conclusion.diagnostics, &mirrored->deliveries[i].diagnostics, allowed);
    }
    add_diagnostics(arena, &conclusion.diagnostics, &mirrored->diagnostics, allowed);
    return conclusion;
}

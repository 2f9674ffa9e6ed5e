/* Calls that mean the same on AMD, but not in every order, or not at the same speed. */
#include "facts/lookup.h"
#include "rules/translation.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

static bool is_runtime_call(const Translation *translation, At at) {
    const NameRow *row = row_at(translation, at);
    return row && row->kind == KIND_FUNCTION && row->library == translation->tables->runtime &&
           str_starts(row->cuda, str("cuda")) && call_parenthesis(translation->source, at);
}

/* In HIP 6 each call overwrites the last error. A macro or a function of the project may have read it first.
 */
static void check_late_read(Translation *translation, At read) {
    const Source *source = translation->source;
    At body = function_around(source, read);
    bool is_overwritten = false;
    for (At at = read - 1; body && at > body && read - at < WALK_LIMIT; at--) {
        Str text = token_text(source, at);
        if (has_trait(translation, at, TRAIT_READS_LAST_ERROR) || str_find(text, str("Last")) != NOT_FOUND ||
            str_find(text, str("LAST")) != NOT_FOUND)
            return;
        if (is_punctuator(source, at, SHIFT_LEFT) && is_punctuator(source, at + 1, '<')) {
            if (is_overwritten)
                advise_by_key(translation, read, "late-error-check", token_text(source, read));
            return;
        }
        is_overwritten |= is_runtime_call(translation, at);
    }
}

static bool adds_to_float(Translation *translation, At name) {
    const Source *source = translation->source;
    At target = token_next(source, call_parenthesis(source, name));
    if (is_punctuator(source, target, '&'))
        target = token_next(source, target);
    Found found = is_word(source, target) ? lookup_name(translation->view, source, target) : (Found){0};
    return found.source && found.declaration.what == DECLARES_VARIABLE &&
           token_is(found.source, found.declaration.type.last, "float");
}

void rule_call_effects(Translation *translation) {
    const Source *source = translation->source;
    FOR_EACH (const At, at, &translation->words) {
        bool is_read = has_trait(translation, *at, TRAIT_READS_LAST_ERROR);
        if ((!is_read && !has_trait(translation, *at, TRAIT_SLOW_ON_FLOATS)) ||
            token(source, *at)->directive || view_is_amd_only(translation->view, *at))
            continue;
        if (is_read)
            check_late_read(translation, *at);
        else if (adds_to_float(translation, *at))
            advise_by_key(translation, *at, "float-atomic", token_text(source, *at));
    }
}

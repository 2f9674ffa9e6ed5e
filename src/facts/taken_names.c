/* A project also uses the system's meaning of these names, and may declare one only for a build that lacks
 * it. So just a declaration that is sure to clash shows that the name is the project's. */
#include "facts/taken_names.h"

#include "syntax/expressions.h"

bool is_taken_by_macro(const Word *word) {
    return word && word->taken && str_is(word->taken->as, "macro");
}

/* The same for all spellings of one type. */
static unsigned weight_of_keyword(Str keyword) {
    enum { LONG = 1, SHORT = 4, CHAR = 8, UNSIGNED = 16, NO_INTEGER = 32 };
    return str_is(keyword, "long")         ? LONG
           : str_is(keyword, "short")      ? SHORT
           : str_is(keyword, "char")       ? CHAR
           : str_is(keyword, "unsigned")   ? UNSIGNED
           : str_in(keyword, "int signed") ? 0
                                           : NO_INTEGER;
}

/* An alias of another name may well stand for the same type. */
static bool is_other_type(const Source *source, const Declaration *alias, Str type) {
    Span words = is_punctuator(source, alias->name + 1, '=')
                     ? (Span){alias->name + 2, statement_end(source, alias->name) - 1}
                     : alias->type;
    unsigned difference = 0;
    for (At at = words.first; at && at <= words.last; at++) {
        if (token_in(source, at, "enum struct union class"))
            return true;
        if (!token_in(source, at, "typedef signed unsigned char short int long bool float double"))
            return false;
        difference += token_is(source, at, "typedef") ? 0 : weight_of_keyword(token_text(source, at));
    }
    for (Str keyword; (keyword = str_cut_word(&type)).length;)
        difference -= weight_of_keyword(keyword);
    return words.first && difference;
}

/* "#ifndef name" around a typedef always holds. */
static bool is_always_read(const Source *source, At name) {
    uint32_t arm = token_branch(source, name);
    const Directive *condition = arm ? branch_condition(source, arm) : NULL;
    if (condition && token_is(source, condition->hash + 1, "ifndef") &&
        token(source, condition->operand)->word == token(source, name)->word &&
        !is_taken_by_macro(token(source, name)->word))
        arm = source->branches.items[arm].parent;
    return branch_is_unconditional(source, arm) && !token(source, name)->directive;
}

bool declaration_is_at_odds(const Source *source, const Declaration *declaration) {
    const Word *word = token(source, declaration->name)->word;
    if (!word->taken || declaration->what == DECLARES_MACRO)
        return false;
    /* Nobody uses HIP's own meaning. */
    if (word->reserved)
        return true;
    if (!is_always_read(source, declaration->name))
        return false;
    /* "a * SIZE_MAX" looks like a declaration too. */
    if (is_taken_by_macro(word))
        return !token_in(source, declaration->name - 1, "* & &&") &&
               !span_has(source, declaration->type, "extern");
    if (declaration->reach != REACH_GLOBAL)
        return false;
    if (str_is(word->taken->as, "function"))
        return declaration->what != DECLARES_FUNCTION;
    return declaration->what != DECLARES_ALIAS || str_is(word->taken->as, "object") ||
           is_other_type(source, declaration, word->taken->as);
}

static bool is_always_included(const File *file) {
    FOR_EACH (File *const, includer, &file->includers)
        FOR_EACH (const Include, include, &(*includer)->includes)
            if (include->target == file && include->is_conditional)
                return false;
    return true;
}

bool collides_with_taken_name(const Declared *declared) {
    const TakenName *taken = declared->word->taken;
    Set libraries = declared->file->unit_libraries;
    return declared->is_at_odds &&
           (declared->word->reserved || ((!taken->library || set_has(libraries, taken->library->id)) &&
                                         !(taken->unless && set_has(libraries, taken->unless->id)) &&
                                         is_always_included(declared->file)));
}

/* A macro that the project defines only in branches which no build for AMD takes, as when its own port to HIP
 * lags behind. */
#include "semantics/errors.h"
#include "syntax/expressions.h"

static bool is_left_out(const Parse *parse, Str macro) {
    if (str_start_among(macro, parse->unit->reader->project->tables->traits[TRAIT_ROCM_START]).length)
        return false;
    Definitions definitions = parse_definitions(parse, macro);
    FOR_EACH (const Definition, definition, &definitions) {
        const Prepared *prepared = definition->text->prepared;
        if (!prepared->file->dead && prepared->branches[definition->directive->branch].live)
            return false;
    }
    return definitions.count > 0;
}

/* clang may object only to the first argument of such a macro. */
void tell_left_out_macro(Parse *parse, const Error *error) {
    At at = parse->unit->is_forced || error->follows_doubt ? 0 : place_token(error->place);
    const Source *source = error->place.text->source;
    if (!at || !str_equal(token_text(source, at), error->name))
        return;
    if (!is_left_out(parse, error->name) && is_punctuator(source, token_previous(source, at), '('))
        at = token_previous(source, token_previous(source, at));
    if (is_word(source, at) && is_left_out(parse, token_text(source, at)))
        parse_tell(parse, (Place){error->place.text, token(source, at)->offset},
                   (Fact){FACT_FINDING, .text = str("left-out-macro"), .detail = token_text(source, at)});
}

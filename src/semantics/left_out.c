/* What the project defines only in branches which no build for AMD takes: a macro, as when its own port to
 * HIP lags behind, or a function for the old GPU that it was built for. */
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
static void tell_left_out_macro(Parse *parse, const Error *error) {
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

static bool defines_function(const Source *source, Span code, Str name) {
    for (At at = code.first; at && at < code.last; at = token_after(source, at))
        if (is_punctuator(source, at + 1, '(') && str_equal(token_text(source, at), name) &&
            is_punctuator(source, token_after(source, at + 1), '{'))
            return true;
    return false;
}

/* The arm is the only one of its group with any code. */
static bool take_arm_with(Parse *parse, Text *text, const Directive *condition, Str function) {
    const Source *source = text->source;
    uint32_t other = source->branches.items[condition->branch].next_arm;
    uint32_t arm = other ? other : condition->branch;
    const Directive *middle = other ? branch_condition(source, other) : NULL;
    if ((middle && (middle->hash != condition->last + 1 || !token_is(source, middle->hash + 1, "else"))) ||
        !text->prepared->branches[arm].is_host_only ||
        !defines_function(source, branch_span(source, arm), function))
        return false;
    return repair_insert(parse, text, token(source, condition->operand)->offset,
                         str(other ? "!defined(__HIP__) && (" : "defined(__HIP__) || ("), SIDE_OPENING) &&
           repair_insert(parse, text, token_end(source, condition->last), str(")"), SIDE_CLOSING);
}

static bool repair_left_out_function(Parse *parse, const Error *error) {
    At use = parse->unit->is_forced ? 0 : place_token(error->place);
    if (!use || !is_punctuator(error->place.text->source, use + 1, '('))
        return false;
    FOR_EACH (Text *const, text, &parse->unit->texts)
        FOR_EACH (const Directive, directive, &(*text)->source->directives)
            if (directive->kind == DIRECTIVE_IF && (*text)->prepared->branches[directive->branch].capped &&
                take_arm_with(parse, *text, directive, error->name))
                return true;
    return false;
}

bool repair_left_out(Parse *parse, const Error *error) {
    tell_left_out_macro(parse, error);
    return repair_left_out_function(parse, error);
}

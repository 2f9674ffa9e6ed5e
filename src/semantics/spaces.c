/* nvcc gives a function the execution spaces of all its declarations together, and a template's to its
 * specializations. For clang, declarations whose spaces differ are different functions. */
#include "semantics/errors.h"
#include "semantics/spellings.h"
#include "syntax/declarations.h"
#include "syntax/expressions.h"

/* The start of the specifiers before a function's name, as far as they are plain and on one line. */
static At head_start(const Source *source, At name) {
    At start = qualified_start(source, name);
    for (int steps = 0; steps < WALK_LIMIT && !token(source, start)->starts_line; steps++) {
        At before = token_previous(source, start);
        At open = angle_open(source, before);
        At word = open ? token_previous(source, open) : before;
        if (token_in(source, before, "* & &&"))
            start = before;
        else if (is_word(source, word) && !token_in(source, word, "template extern friend"))
            start = qualified_start(source, word);
        else
            break;
    }
    return start;
}

bool add_spaces(Parse *parse, CXSourceLocation name, unsigned spaces) {
    Place place = place_spelled(parse, name);
    At at = place_token(place);
    Str text = str_format(parse->arena, "%s%s%s", spaces & ON_GRID ? "__global__ " : "",
                          spaces & ON_HOST ? "__host__ " : "", spaces & ON_DEVICE ? "__device__ " : "");
    if (!at || !spaces)
        return false;
    return repair_insert(parse, place.text,
                         token(place.text->source, head_start(place.text->source, at))->offset, text,
                         SIDE_BETWEEN);
}

bool unite_spaces(Parse *parse, CXSourceLocation first, unsigned first_spaces, CXSourceLocation second,
                  unsigned second_spaces) {
    unsigned all = first_spaces | second_spaces;
    if (all == ON_HOST || ((all & ON_GRID) && all != ON_GRID))
        return false;
    bool has_edited = add_spaces(parse, first, all & ~first_spaces);
    return add_spaces(parse, second, all & ~second_spaces) || has_edited;
}

/* An explicit instantiation has no node, so its own words have to tell. */
static unsigned spaces_written(Parse *parse, const Error *error) {
    const Node *function = node_declared_at(parse, error->location);
    if (function)
        return function->spaces;
    Place place = place_spelled(parse, error->location);
    At name = place_token(place);
    Span head = {name ? statement_start(place.text->source, name) : 0, name};
    const Source *source = name ? place.text->source : NULL;
    return !name ? 0
                 : (span_has(source, head, "__host__") ? ON_HOST : 0) |
                       (span_has(source, head, "__device__") ? ON_DEVICE : 0) |
                       (span_has(source, head, "__global__") ? ON_GRID : 0);
}

bool repair_spaces(Parse *parse, const Error *error) {
    const Node *earlier = node_declared_at(parse, error->note->location);
    if (!earlier || clang_isInvalidDeclaration(earlier->cursor))
        return false;
    /* What has a body and no space runs on the host, and goes on doing so. */
    unsigned for_body = earlier->spaces == 0 && clang_isCursorDefinition(earlier->cursor) ? ON_HOST : 0;
    unsigned own = spaces_written(parse, error);
    bool has_edited = own && own != ON_GRID && add_spaces(parse, error->note->location, for_body);
    return unite_spaces(parse, error->note->location, earlier->spaces | (has_edited ? for_body : 0),
                        error->location, own) ||
           has_edited;
}

static bool is_unevaluated(Place use) {
    const Source *source = use.text->source;
    At at = token_around(source, use.offset);
    for (int steps = 0; at && steps < WALK_LIMIT; steps++) {
        at = token(source, at)->parent;
        if (is_punctuator(source, at, '(') && token_in(source, at - 1, "decltype sizeof noexcept"))
            return true;
    }
    return false;
}

/* nvcc lets host code ask for the type of a call to a device function. The host compiles a template or an
 * inline function only where it is really called. */
static bool repair_unevaluated_call(Parse *parse, const Error *error, const Node *callee) {
    return (callee->kind == CXCursor_FunctionTemplate || clang_Cursor_isFunctionInlined(callee->cursor)) &&
           is_unevaluated(error->place) && add_spaces(parse, error->note->location, ON_HOST);
}

/* The same goes for a call in a concept, or in the signature of a template. clang does not say which function
 * it has passed over. */
bool repair_required_call(Parse *parse, const Error *error) {
    bool has_edited = false;
    Str name = error->name.length ? error->name : str("operator()");
    FOR_EACH (Node *const, entry, &parse->functions) {
        const Node *function = *entry;
        if (function->spaces == ON_DEVICE && !function->in_instance && function->entity &&
            str_equal(function->entity->name, name) &&
            (function->kind == CXCursor_FunctionTemplate || clang_Cursor_isFunctionInlined(function->cursor)))
            has_edited |= add_spaces(parse, clang_getCursorLocation(function->cursor), ON_HOST);
    }
    return has_edited;
}

static bool is_empty_constructor(const Node *definition) {
    return definition && definition->kind == CXCursor_Constructor && !node_last_child(definition)->child;
}

/* Under nvcc, host code that makes an object by a __device__ constructor runs its initializers, but not its
 * body. */
static bool repair_constructor(Parse *parse, const Error *error, const Node *callee) {
    return callee->entity && is_empty_constructor(callee->entity->definition) &&
           add_spaces(parse, error->note->location, ON_HOST);
}

/* One member of a class is made on the host alone, and another on the device. clang does not say which. */
bool repair_colliding_constructors(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->functions) {
        const Node *function = *entry;
        if (function->spaces == ON_DEVICE && !function->in_instance &&
            clang_CXXConstructor_isDefaultConstructor(function->cursor) &&
            function->entity->definition == function && is_empty_constructor(function))
            add_spaces(parse, clang_getCursorLocation(function->cursor), ON_HOST);
    }
    return parse->is_outdated;
}

/* With --expt-relaxed-constexpr, nvcc lets the host call any constexpr function. */
static bool repair_constexpr_call(Parse *parse, const Error *error) {
    Place place = place_spelled(parse, error->note->location);
    At name = place_token(place);
    return name &&
           span_has(place.text->source, (Span){statement_start(place.text->source, name), name},
                    "constexpr") &&
           add_spaces(parse, error->note->location, ON_HOST);
}

/* Does another arm of its #if define a macro or a function of that name? */
static bool has_twin_in_other_arm(const Source *source, At name) {
    uint32_t own = token_branch(source, name);
    for (uint32_t arm = source->branches.items[own].first_arm; arm;
         arm = source->branches.items[arm].next_arm) {
        Span code = branch_span(source, arm);
        for (At at = code.first; arm != own && at && at <= code.last; at++) {
            Declaration declaration;
            if (str_equal(token_text(source, at), token_text(source, name)) &&
                (token_is(source, at, "operator") || declaration_at(source, at, &declaration)))
                return true;
        }
    }
    return false;
}

/* The host's pass has something else in the place of this function. clang checks host code
 * in the device's pass too. Operators are mended together, since an expression shows only one error. */
static bool repair_device_pass_functions(Parse *parse, const Error *error) {
    Place callee = place_spelled(parse, error->note->location);
    At name = parse->pass == PASS_DEVICE ? place_token(callee) : 0;
    const Source *source = name ? callee.text->source : NULL;
    uint32_t arm = name ? token_branch(source, name) : 0;
    if (!arm || !has_twin_in_other_arm(source, name))
        return false;
    FOR_EACH (Node *const, function, &parse->functions) {
        CXSourceLocation location = clang_getCursorLocation((*function)->cursor);
        Place place = (*function)->spaces == ON_DEVICE ? place_spelled(parse, location) : (Place){0};
        At other = place.text == callee.text ? place_token(place) : 0;
        if (other && other != name && token_branch(source, other) == arm &&
            token_is(source, other, "operator") && has_twin_in_other_arm(source, other))
            add_spaces(parse, location, ON_HOST);
    }
    return add_spaces(parse, error->note->location, ON_HOST);
}

/* nvcc ignores the spaces on a function that is defaulted. */
static bool repair_defaulted(Parse *parse, const Error *error) {
    const Node *callee = node_declared_at(parse, error->note->location);
    return callee && callee->spaces && clang_CXXMethod_isDefaulted(callee->cursor) &&
           add_spaces(parse, error->note->location, (ON_HOST | ON_DEVICE) & ~callee->spaces);
}

static bool widen_macro(Parse *parse, Str macro) {
    bool is_done = false;
    Definitions definitions = parse_definitions(parse, macro);
    FOR_EACH (const Definition, definition, &definitions) {
        Edits repairs = pass_marks_widen(parse->arena, definition->text->source, definition->directive);
        FOR_EACH (const Edit, repair, &repairs)
            parse_repair(parse, definition->text, *repair);
        is_done |= repairs.count && parse->is_outdated;
    }
    return is_done;
}

/* The callee has a macro that gives __device__ in the device's pass alone, so it is one for both sides. */
static bool widen_mark_of_callee(Parse *parse, const Error *error) {
    Place place = place_spelled(parse, error->note->location);
    At name = place_token(place);
    for (At at = name ? statement_start(place.text->source, name) : 0; at && at < name; at++)
        if (widen_macro(parse, token_text(place.text->source, at)))
            return true;
    return false;
}

bool repair_device_call(Parse *parse, const Error *error) {
    if (widen_mark_of_callee(parse, error) || repair_defaulted(parse, error) ||
        repair_device_pass_functions(parse, error))
        return true;
    const Node *callee = node_declared_at(parse, error->note->location);
    return callee && (repair_constructor(parse, error, callee) ||
                      repair_unevaluated_call(parse, error, callee) || repair_constexpr_call(parse, error));
}

/* Is it the keyword, or a macro that has it? */
static bool gives_space(const Parse *parse, Str name, const char *keyword) {
    Definitions definitions = parse_definitions(parse, name);
    FOR_EACH (const Definition, definition, &definitions) {
        const Directive *directive = definition->directive;
        if (directive->body &&
            span_has(definition->text->source, (Span){directive->body, directive->last}, keyword))
            return true;
    }
    return str_is(name, keyword);
}

/* A macro gives the callee __device__ in the device's pass, and nothing in the host's. clang checks device
 * code in both. Where the macro cannot be mended, the callee is. */
bool repair_one_pass_mark(Parse *parse, const Error *error) {
    if (widen_mark_of_callee(parse, error) || repair_defaulted(parse, error))
        return true;
    Place place = place_spelled(parse, error->note->location);
    At name = parse->pass == PASS_HOST ? place_token(place) : 0;
    const Source *source = name ? place.text->source : NULL;
    /* A stand-in for the host's pass hides the device's function, and no device code is made in that pass. */
    const Node *callee = name ? node_declared_at(parse, error->note->location) : NULL;
    if (callee && callee->entity && prelude_entries(parse->unit->reader->prelude, callee->entity->name) &&
        place.text->prepared->branches[token_branch(source, name)].is_host_only)
        return add_spaces(parse, error->note->location, (ON_HOST | ON_DEVICE) & ~callee->spaces);
    for (At at = name ? statement_start(source, name) : 0; at && at < name; at++) {
        if (token_is(source, at, "__device__"))
            return false;
        if (!gives_space(parse, token_text(source, at), "__device__"))
            continue;
        return repair_insert(parse, place.text, token(source, at)->offset, str("__host__ __device__ "),
                             SIDE_BETWEEN);
    }
    return false;
}

/* Does the arm hold only functions, each for just that side? */
static bool serves_one_side(const Parse *parse, const Source *source, uint32_t arm, unsigned side) {
    Span code = branch_span(source, arm);
    unsigned spaces = 0;
    bool has_parameters = false;
    for (At at = code.first; at && at <= code.last;
         at = token(source, at)->partner > at ? token(source, at)->partner + 1 : at + 1) {
        if (token(source, at)->directive || token_in(source, at, "typedef using static_assert"))
            return false;
        spaces |= (gives_space(parse, token_text(source, at), "__device__") ? ON_DEVICE : 0) |
                  (gives_space(parse, token_text(source, at), "__host__") ? ON_HOST : 0);
        has_parameters |= is_punctuator(source, at, '(');
        if (!token_in(source, at, "; {") || token_is(source, at - 1, "}"))
            continue;
        if (!has_parameters || (spaces ? spaces : ON_HOST) != side)
            return false;
        spaces = has_parameters = 0;
    }
    return code.first < code.last && !has_parameters;
}

/* The side that a group's first arm is for, if it only asks whether __CUDA_ARCH__ is there; else 0. */
static unsigned side_tested(const Source *source, const Directive *condition) {
    bool is_negated = false, is_tested = false;
    for (At at = condition->hash + 1; at <= condition->last; at++) {
        is_negated ^= token_in(source, at, "! ifndef");
        is_tested |= token_is(source, at, "__CUDA_ARCH__");
        if (!token_in(source, at, "if ifdef ifndef ! defined ( ) __CUDA_ARCH__"))
            return 0;
    }
    return !is_tested ? 0 : is_negated ? ON_HOST : ON_DEVICE;
}

static bool is_split_by_side(const Parse *parse, const Source *source, const Directive *condition) {
    unsigned side = condition->kind == DIRECTIVE_IF ? side_tested(source, condition) : 0;
    uint32_t other = side ? source->branches.items[condition->branch].next_arm : 0;
    const Directive *middle = branch_condition(source, other);
    return other && token_is(source, middle->hash + 1, "else") &&
           !function_around(source, condition->last + 1) &&
           serves_one_side(parse, source, condition->branch, side) &&
           serves_one_side(parse, source, other, side ^ (ON_HOST | ON_DEVICE));
}

static bool show_both_sides(Parse *parse, Text *text, const Directive *condition) {
    static const char FOR_HOST[] = "#if defined(__HIP__) || !defined(__CUDA_ARCH__)";
    const Source *source = text->source;
    const Branch *other = &source->branches.items[source->branches.items[condition->branch].next_arm];
    const Directive *middle = &source->directives.items[other->opening];
    bool starts_on_device = side_tested(source, condition) == ON_DEVICE;
    return repair_replace(parse, text, (Span){condition->hash, condition->last},
                          str(starts_on_device ? IF_HIP_OR_DEVICE : FOR_HOST)) &&
           repair_replace(parse, text, (Span){middle->hash, middle->last},
                          str_format(parse->arena, "#endif%s%s",
                                     line_ending_near(source->text, token(source, middle->hash)->offset).data,
                                     starts_on_device ? FOR_HOST : IF_HIP_OR_DEVICE));
}

/* A function has one form for the device's pass and another for the host's. clang checks all code in both,
 * and takes the two as overloads. Their definitions may stand in other such groups. */
bool repair_split_functions(Parse *parse, const Error *error) {
    Place callee = place_spelled(parse, error->note->location);
    const Source *source = place_token(callee) ? callee.text->source : NULL;
    const Branch *arms = source ? source->branches.items : NULL;
    uint32_t arm = source ? token_branch(source, place_token(callee)) : 0;
    if (!arm ||
        !is_split_by_side(parse, source, &source->directives.items[arms[arms[arm].first_arm].opening]))
        return false;
    FOR_EACH (Text *const, text, &parse->unit->texts)
        FOR_EACH (const Directive, directive, &(*text)->source->directives)
            if (is_split_by_side(parse, (*text)->source, directive))
                show_both_sides(parse, *text, directive);
    return parse->is_outdated;
}

static bool is_plain_function(const Node *function) {
    return (function->kind == CXCursor_FunctionDecl || function->kind == CXCursor_FunctionTemplate) &&
           !function->in_instance && !function->entity->is_builtin &&
           !clang_isInvalidDeclaration(function->cursor);
}

void repair_redeclared_spaces(Parse *parse) {
    Map first_by_name = {0};
    Map is_mixed = {0};
    FOR_EACH (Node *const, function, &parse->functions) {
        void **first = is_plain_function(*function)
                           ? map_slot(parse->arena, &first_by_name, (*function)->entity->name)
                           : NULL;
        if (first && !*first)
            *first = *function;
        else if (first && ((*function)->spaces | ON_HOST) != (((Node *)*first)->spaces | ON_HOST))
            map_add(parse->arena, &is_mixed, (*function)->entity->name);
    }
    Map by_signature = {0};
    FOR_EACH (Node *const, entry, &parse->functions) {
        Node *function = *entry;
        if (!is_plain_function(function) || !map_get(&is_mixed, function->entity->name))
            continue;
        /* That of a static function tells its file too. */
        Str signature = parse_string(parse, clang_getCursorUSR(function->cursor));
        void **slot =
            map_slot(parse->arena, &by_signature, str_from(signature, str_find_byte(signature, '@') + 1));
        const Node *earlier = *slot;
        /* Two bodies are overloads, which only clang has. */
        if (earlier && earlier->entity != function->entity &&
            !(earlier->entity->definition && function->entity->definition))
            unite_spaces(parse, clang_getCursorLocation(earlier->cursor), earlier->spaces,
                         clang_getCursorLocation(function->cursor), function->spaces);
        *slot = function;
    }
}

/* A macro or an #if may give each pass its own calls. In each pass, nvcc skips the functions of the other
 * side, where those calls are wrong. clang checks them, so such code is kept from the pass that makes nothing
 * of it. Should the function be for that side after all, what takes the code's place does not compile. */
#include "semantics/errors.h"
#include "syntax/expressions.h"

enum { MAX_MACRO_DEPTH = 3 };

static bool is_for_this_pass_only(Parse *parse, CXSourceLocation location) {
    Place place = place_spelled(parse, location);
    At at = place_token(place);
    const BranchFacts *arm =
        at ? &place.text->prepared->branches[token_branch(place.text->source, at)] : NULL;
    return arm && arm->live && (parse->pass == PASS_HOST ? arm->is_host_only : arm->is_device_only);
}

static bool holds(Parse *parse, const Node *node, Text *text, Span span) {
    Place place = node_written_start(parse, node);
    return place.text == text && place.offset >= token(text->source, span.first)->offset &&
           place.offset <= token(text->source, span.last)->offset;
}

static const Node *function_with_body(Parse *parse, Text *text, At body) {
    FOR_EACH (Node *const, function, &parse->functions) {
        const Node *last = node_last_child(*function);
        if (last && last->kind == CXCursor_CompoundStmt && !(*function)->function &&
            (*function)->kind != CXCursor_LambdaExpr && holds(parse, last, text, (Span){body, body}))
            return *function;
    }
    return NULL;
}

/* Other code may need its body, for a value or for its type. */
static bool is_needed_whole(const Source *source, At body) {
    Span head = {statement_start(source, body), body};
    return span_has(source, head, "constexpr") || span_has(source, head, "consteval") ||
           (span_has(source, head, "auto") && !span_has(source, head, "->"));
}

/* In some build, though not in this parse. */
static bool may_give_space(Parse *parse, const Source *source, Span words, const char *space, int depth) {
    for (At at = words.first; at && at <= words.last; at++) {
        Str word = token_text(source, at);
        if (!is_word(source, at))
            continue;
        if (str_is(word, space) || depth > MAX_MACRO_DEPTH ||
            str_find(buffer_text(&parse->unit->assumed),
                     str_format(parse->arena, "define %.*s ", STR_ARG(word))) != NOT_FOUND)
            return true;
        Definitions definitions = parse_definitions(parse, word);
        FOR_EACH (const Definition, macro, &definitions)
            if (may_give_space(parse, macro->text->source,
                               (Span){macro->directive->body, macro->directive->last}, space, depth + 1))
                return true;
    }
    return false;
}

static bool may_be_marked(Parse *parse, CXCursor declaration, const char *space) {
    Place place = place_written(parse, clang_getCursorLocation(declaration));
    At name = place_token(place);
    return !name || may_give_space(parse, place.text->source,
                                   (Span){statement_start(place.text->source, name), name}, space, 0);
}

/* Is it for the side that this pass does not compile, whatever the build's switches are? */
static bool is_idle(Parse *parse, const Node *function) {
    bool is_host_pass = parse->pass == PASS_HOST;
    const char *space = is_host_pass ? "__host__" : "__device__";
    return node_space(function) == (is_host_pass ? RUNS_ON_DEVICE : RUNS_ON_HOST) &&
           !may_be_marked(parse, function->cursor, space) &&
           !may_be_marked(parse, clang_getCanonicalCursor(function->cursor), space);
}

static bool is_standard(Parse *parse, const Entity *entity) {
    return entity->is_builtin &&
           str_starts(parse_string(parse, clang_getCursorUSR(entity->cursor)), str("c:@N@std@"));
}

/* The device's pass has to see the host code that makes a kernel's instance or names a device variable, and
 * to count the lambdas. */
static bool matters_to_device(Parse *parse, const Node *node) {
    const Entity *entity = node->entity;
    if (node->kind == CXCursor_LambdaExpr || node->kind == CXCursor_LabelStmt)
        return true;
    if (is_for_this_pass_only(parse, clang_getCursorLocation(node->cursor)))
        return false;
    if (!entity)
        return node->kind == CXCursor_CallExpr || node->kind == CXCursor_OverloadedDeclRef;
    if (entity->cursor.kind == CXCursor_VarDecl)
        return entity->spaces && !entity->is_builtin;
    return !is_standard(parse, entity) && cursor_is_function(entity->cursor.kind) &&
           !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(entity->cursor));
}

static bool can_hide(Parse *parse, const Node *node, Text *text, Span span) {
    bool is_declared_for_later =
        node->kind == CXCursor_DeclStmt && holds(parse, node, text, (Span){span.first, span.first});
    if (is_declared_for_later || (holds(parse, node, text, span) && matters_to_device(parse, node)))
        return false;
    FOR_EACH_CHILD (part, node)
        if (!can_hide(parse, part, text, span))
            return false;
    return true;
}

static bool is_in_one_arm(const Source *source, Span span) {
    return span.last && token_branch(source, span.first) == token_branch(source, span.last);
}

/* All that the block around the token holds, or else its statement. */
static Span host_code_to_hide(Parse *parse, const Node *function, Text *text, At at) {
    const Source *source = text->source;
    At open = scope_around(source, at);
    Span block = {open, token(source, open)->partner};
    if (token(source, open)->scope != SCOPE_BLOCK)
        return (Span){0};
    if (is_in_one_arm(source, block) && can_hide(parse, function, text, block))
        return block;
    while (token(source, at)->parent != open)
        at = token(source, at)->parent;
    Span statement = {statement_start(source, at), statement_end(source, at)};
    bool stands_alone = is_in_one_arm(source, statement) && is_punctuator(source, statement.last, ';') &&
                        !token_in(source, statement.first, "else case default do while") &&
                        !token_is(source, token_next(source, statement.last), "else");
    return stands_alone && can_hide(parse, function, text, statement) ? statement : (Span){0};
}

static bool hide_around(Parse *parse, const Errors *errors, Place place, Str callee) {
    const Source *source = place.text ? place.text->source : NULL;
    At at = source ? token_around(source, place.offset) : 0;
    At body = at && !token(source, at)->directive ? function_around(source, at) : 0;
    const Node *function = body ? function_with_body(parse, place.text, body) : NULL;
    bool is_host_pass = parse->pass == PASS_HOST;
    if (!function || !is_idle(parse, function) || is_needed_whole(source, body) ||
        (!is_host_pass && errors_cast_doubt(parse, errors, place)))
        return false;
    Span span = is_host_pass ? (Span){body, token(source, body)->partner}
                             : host_code_to_hide(parse, function, place.text, at);
    if (!is_in_one_arm(source, span))
        return false;
    parse_tell(parse, (Place){place.text, token(source, span.first)->offset},
               (Fact){FACT_FINDING, .end = token_end(source, span.last),
                      .text = str(is_host_pass ? "idle-on-host" : "idle-on-device"), .detail = callee});
    return true;
}

bool hide_idle_error(Parse *parse, const Errors *errors, const Error *error) {
    bool is_chosen_by_pass = is_for_this_pass_only(parse, error->location);
    FOR_EACH (const Note, note, &error->notes)
        is_chosen_by_pass |= str_starts(note->message, str("expanded from macro")) &&
                             is_for_this_pass_only(parse, note->location);
    return is_chosen_by_pass && error->row && hide_around(parse, errors, error->place, error->name);
}

static bool is_atomic_or_barrier(const Entity *callee) {
    return str_starts(callee->mark, str("atomic")) || has_mark(callee, "barrier");
}

/* The prelude has CUDA's functions for both sides. So has HIP many for small floats, and so are most
 * stand-ins. */
static bool is_for_device_alone(const Parse *parse, const Entity *callee) {
    const Project *project = parse->unit->reader->project;
    const NameRow *row = callee->word ? rows_choose(callee->word->rows, &project->filter) : NULL;
    if (is_atomic_or_barrier(callee) || str_starts(callee->mark, str("warp-")))
        return true;
    return row && str_in(row->library->name, "device compiler") && str_starts(callee->name, str("__")) &&
           (!row->terms.compat || str_in(callee->name, project->tables->traits[TRAIT_GIVES_UP]));
}

static void hide_intrinsic(Parse *parse, const Errors *errors, const Node *call) {
    Place place = node_written(parse, call);
    if (call->function->function || !is_for_this_pass_only(parse, clang_getCursorLocation(call->cursor)) ||
        hide_around(parse, errors, place, call->entity->name))
        return;
    At body =
        place.text ? function_around(place.text->source, token_around(place.text->source, place.offset)) : 0;
    if (body && is_atomic_or_barrier(call->entity) && is_idle(parse, call->function) &&
        !is_needed_whole(place.text->source, body) && !errors_cast_doubt(parse, errors, place))
        tell_finding(parse, call, "device-call", call->entity->name);
}

void hide_idle_intrinsics(Parse *parse, const Errors *errors) {
    const char *declared_for_host = parse->unit->reader->project->tables->traits[TRAIT_DEVICE_PASS];
    if (parse->pass != PASS_DEVICE)
        return;
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *call = *entry;
        if (call->kind != CXCursor_CallExpr || !call->function || !call->entity ||
            !call->entity->is_builtin || node_space(call) != RUNS_ON_HOST)
            continue;
        if (str_in(call->entity->name, declared_for_host))
            tell_finding(parse, call, "device-pass-call", call->entity->name);
        else if (is_for_device_alone(parse, call->entity))
            hide_intrinsic(parse, errors, call);
    }
}

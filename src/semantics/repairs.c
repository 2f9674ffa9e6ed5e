/* The small repairs: a keyword or a qualifier more, or less. */
#include "semantics/checks.h"
#include "semantics/errors.h"
#include "syntax/expressions.h"

bool repair_insert(Parse *parse, Text *text, uint32_t offset, Str inserted, Side side) {
    return parse_repair(parse, text, (Edit){offset, offset, inserted, .side = side});
}

bool repair_replace(Parse *parse, Text *text, Span span, Str replacement) {
    const Source *source = text->source;
    uint32_t end = token_end(source, span.last);
    end += !replacement.length && end < source->text.length && source->text.data[end] == ' ';
    return parse_repair(parse, text,
                        (Edit){token(source, span.first)->offset, end, replacement, .side = SIDE_BETWEEN});
}

/* The error has it, or else the note that its row asks for. */
static bool apply_fix_it(Parse *parse, const Error *error) {
    CXDiagnostic offer = error->note ? error->note->diagnostic : error->diagnostic;
    if (clang_getDiagnosticNumFixIts(offer) != 1)
        return false;
    CXSourceRange range;
    Str text = parse_string(parse, clang_getDiagnosticFixIt(offer, 0, &range));
    Place start = place_spelled(parse, clang_getRangeStart(range));
    Place end = place_spelled(parse, clang_getRangeEnd(range));
    /* A range may start in a macro's definition and end at its use. */
    return start.text && start.text == end.text && start.offset <= end.offset &&
           str_find_byte(str_slice(start.text->source->text, start.offset, end.offset), '\n') == NOT_FOUND &&
           parse_repair(parse, start.text, (Edit){start.offset, end.offset, text, .side = SIDE_BETWEEN});
}

static bool drop_pragma(Parse *parse, Place place) {
    At at = place_token(place);
    const Source *source = at ? place.text->source : NULL;
    const Directive *pragma =
        !at ? NULL : token_directive(source, token(source, at)->directive ? at : at - 1);
    return pragma && pragma->kind == DIRECTIVE_PRAGMA &&
           repair_replace(parse, place.text, (Span){pragma->hash, pragma->last}, str(""));
}

/* nvcc ignores it on what is no pointer. The error stands at the keyword, or at the start of its declaration.
 */
static bool drop_restrict(Parse *parse, Place place) {
    At at = place_token(place);
    for (int steps = 0; at && steps < WALK_LIMIT && !token_in(place.text->source, at, ", ; ) *");
         steps++, at = token_after(place.text->source, at))
        if (token_in(place.text->source, at, "__restrict__ __restrict"))
            return repair_replace(parse, place.text, (Span){at, at}, str(""));
    return false;
}

/* nvcc ignores these on a parameter, and beside __shared__. */
static bool drop_space(Parse *parse, Place place) {
    At at = place_token(place);
    return at && token_in(place.text->source, at, "__device__ __constant__") &&
           repair_replace(parse, place.text, (Span){at, at}, str(""));
}

/* nvcc takes an extern __shared__ variable of known size for a plain one, apart from the dynamic memory. */
static bool drop_extern(Parse *parse, Place place) {
    At at = place_token(place);
    if (!at)
        return false;
    const Source *source = place.text->source;
    At keyword = 0;
    At last = statement_end(source, at);
    for (At word = statement_start(source, at); word && word < last; word = token_after(source, word)) {
        if (is_punctuator(source, word, ',') ||
            (is_punctuator(source, word, '[') && token(source, word)->partner == word + 1))
            return false;
        keyword = token_is(source, word, "extern") ? word : keyword;
    }
    return keyword && repair_replace(parse, place.text, (Span){keyword, keyword}, str(""));
}

/* To clang, a kernel inside extern "C" and one outside cannot give the dynamic shared memory one name. */
static bool rename_dynamic_memory(Parse *parse, const Error *error) {
    At name = place_token(error->place);
    if (!name)
        return false;
    Text *text = error->place.text;
    const Node *variable = node_declared_at(parse, error->location);
    At last = statement_end(text->source, name);
    Str other = str_format(parse->arena, "%.*s_memory", STR_ARG(error->name));
    return str_equal(token_text(text->source, name), error->name) && function_around(text->source, name) &&
           is_punctuator(text->source, last, ';') && variable && variable->entity &&
           (variable->entity->spaces & IN_SHARED_MEMORY) &&
           repair_replace(parse, text, (Span){name, name}, other) &&
           repair_insert(
               parse, text, token_end(text->source, last),
               str_format(parse->arena, " auto *const %.*s = %s;", STR_ARG(error->name), other.data),
               SIDE_CLOSING);
}

static enum CXChildVisitResult find_shared(CXCursor cursor, CXCursor parent, CXClientData location) {
    (void)parent;
    if (cursor.kind == CXCursor_CUDASharedAttr)
        *(CXSourceLocation *)location = clang_getCursorLocation(cursor);
    return CXChildVisit_Continue;
}

/* The rule for __shared__ objects edits the output. The parse only needs the variable to be valid. */
static bool unshare(Parse *parse, const Error *error) {
    /* nvcc refuses an initializer too, so this is a branch for another language. */
    At name = place_token(error->place);
    if (name && is_punctuator(error->place.text->source, token_next(error->place.text->source, name), '='))
        return true;
    const Node *variable = node_declared_at(parse, error->location);
    CXSourceLocation attribute = clang_getNullLocation();
    if (variable)
        clang_visitChildren(variable->cursor, find_shared, &attribute);
    Place keyword = place_written(parse, attribute);
    /* The error is about a constructor of the host's, which is as wrong without the keyword. */
    bool is_for_host = error->note != NULL;
    if (is_for_host && !keyword.text)
        return false;
    At at =
        keyword.text == error->place.text && keyword.offset < error->place.offset ? place_token(keyword) : 0;
    /* A macro may stand for the keyword, but not for the type too. */
    bool stands_alone = at && variable && variable->child &&
                        node_written(parse, variable->child).offset != keyword.offset &&
                        !is_punctuator(keyword.text->source, token_next(keyword.text->source, at), '(');
    parse_tell(parse, error->place,
               (Fact){FACT_CONSTRUCTED, .number = stands_alone ? (int64_t)keyword.offset : -1});
    if (stands_alone && !is_for_host)
        parse_patch(parse, keyword.text,
                    (Edit){.start = keyword.offset, .end = token_end(keyword.text->source, at)});
    return true;
}

/* The address is a void pointer in HIP, and only such a cast may drop a const. */
static bool cast_plainly(Parse *parse, Place place) {
    At keyword = place_token(place);
    At open = keyword ? token_next(place.text->source, keyword) : 0;
    At close = open ? angle_close(place.text->source, open) : 0;
    return close && repair_replace(parse, place.text, (Span){keyword, open}, str("(")) &&
           repair_replace(parse, place.text, (Span){close, close}, str(")"));
}

static bool tell_bounds(Parse *parse, const Error *error, Place place) {
    parse_tell(parse, place, (Fact){FACT_THREAD_LIMIT, .number = number_value(error->name).number});
    parse_tell(parse, place, (Fact){FACT_BLOCK_LIMIT, .number = number_value(error->second_name).number});
    return true;
}

/* A stream would take a char * for a string. */
static bool may_be_printed(Place sign) {
    const Source *source = sign.text->source;
    At at = place_token(sign);
    for (int steps = 0; steps < WALK_LIMIT && is_punctuator(source, token(source, at)->parent, '('); steps++)
        at = token(source, at)->parent;
    Span statement = {statement_start(source, at), at};
    return span_has(source, statement, "<<") || span_has(source, statement, "auto");
}

/* nvcc and GCC step a void pointer by bytes. The error's ranges are the operands that are such pointers. */
static bool count_in_bytes(Parse *parse, const Error *error, Place sign) {
    bool assigns = sign.text && token_in(sign.text->source, place_token(sign), "+= -= ++ --");
    bool is_done = false;
    const char *cast = assigns                             ? "(*(char **)&"
                       : sign.text && may_be_printed(sign) ? "(char (*)[1])("
                                                           : "(char *)(";
    for (unsigned i = 0; sign.text && i < clang_getDiagnosticNumRanges(error->diagnostic); i++) {
        CXSourceRange range = clang_getDiagnosticRange(error->diagnostic, i);
        Place start = place_spelled(parse, clang_getRangeStart(range));
        Place end = place_spelled(parse, clang_getRangeEnd(range));
        if (start.text != sign.text || end.text != sign.text || end.offset <= start.offset ||
            token(sign.text->source, place_token(sign))->directive ||
            token(start.text->source, place_token(start))->directive)
            return false;
        is_done = repair_insert(parse, start.text, start.offset, str(cast), SIDE_OPENING) &&
                  repair_insert(parse, end.text, end.offset, str(")"), SIDE_CLOSING);
    }
    return is_done;
}

static bool tell_found(Parse *parse, const Error *error) {
    if (error->follows_doubt || error_may_come_of_forcing(parse, error))
        return false;
    parse_tell(parse, error->place,
               (Fact){FACT_FINDING, .text = error->row->finding, .detail = error_detail(error)});
    return true;
}

/* Under nvcc, a std::string for a %s prints noise. */
static bool pass_characters(Parse *parse, const Error *error, Place place) {
    const Source *source = place_token(place) ? place.text->source : NULL;
    /* The error stands at a member's name. */
    At first = source ? postfix_start(source, place_token(place)) : 0;
    At last = first && !token(source, first)->directive ? postfix_end(source, first) : 0;
    bool has_format = false;
    for (At at = last ? token(source, first)->parent : 0; at && at < first; at++)
        has_format |= token(source, at)->kind == TOKEN_STRING &&
                      str_find(token_text(source, at), str("%s")) != NOT_FOUND;
    if (!has_format || !is_punctuator(source, token_previous(source, first), ',') ||
        !token_in(source, token_next(source, last), ", )"))
        return tell_found(parse, error);
    return repair_insert(parse, place.text, token_end(source, last), str(".c_str()"), SIDE_CLOSING);
}

/* A pointer to a function cannot be compared with one to void. */
static bool cast_null(Parse *parse, const Error *error, Text *text, At at, At other) {
    const Source *source = text->source;
    bool is_function = str_find(error->message, str("(*)(")) != NOT_FOUND;
    Str cast = is_function ? str_format(parse->arena, "(decltype(+%.*s))", STR_ARG(token_text(source, other)))
                           : str("(void *)");
    return token_in(source, at, "0 NULL nullptr") && (!is_function || is_word(source, other)) &&
           repair_insert(parse, text, token(source, at)->offset, cast, SIDE_BETWEEN);
}

/* clang looks for a member of `this` at once, and nvcc only in a method that is used. The sum's type is not
 * known until then. */
static bool put_off_lookup(Parse *parse, const Error *error, Text *text, At member) {
    const Source *source = text->source;
    At class = token(source, function_around(source, member))->parent;
    /* A base may be in a missing header. */
    return member > 2 && token_is(source, member - 2, "this") && token(source, class)->scope == SCOPE_CLASS &&
           !span_has(source, (Span){statement_start(source, class), class}, ":") &&
           !clang_getNumDiagnosticsInSet(clang_getChildDiagnostics(error->diagnostic)) &&
           repair_replace(parse, text, (Span){member - 2, member - 2}, str("(this + 0)"));
}

/* Likewise for the assignment to a constant member. */
static bool put_off_assignment(Parse *parse, const Error *error, Text *text, At sign) {
    const Source *source = text->source;
    At member = token_previous(source, sign);
    return str_equal(token_text(source, member), error->name) && statement_start(source, member) == member &&
           !token(source, member)->directive &&
           repair_insert(parse, text, token(source, member)->offset, str("(this + 0)->"), SIDE_OPENING);
}

/* nvcc and GCC work out strlen in a constant. clang does under another name. */
static bool call_built_in(Parse *parse, Place call) {
    At first = place_token(call);
    const Source *source = first ? call.text->source : NULL;
    At last = first ? postfix_end(source, first) : 0;
    At name = last ? callee_of(source, token(source, last)->partner) : 0;
    return name && qualified_start(source, name) == first &&
           repair_replace(parse, call.text, (Span){first, name},
                          str_format(parse->arena, "__builtin_%.*s", STR_ARG(token_text(source, name))));
}

/* Those that change one token at the error, or beside it. */
static bool repair_token(Parse *parse, const Error *error, Place place) {
    At at = place_token(place);
    switch (error->row->action) {
    case ERROR_CAST:
        return at && parse_patch(parse, place.text,
                                 (Edit){.start = place.offset,
                                        .end = token_end(place.text->source, at),
                                        .text = str("static_cast")});
    case ERROR_NO_TEMPLATE:
        at = at ? token_previous(place.text->source, at) : 0;
        return at && token_is(place.text->source, at, "template") &&
               repair_replace(parse, place.text, (Span){at, at}, str(""));
    case ERROR_STRAY:
        return error->second_name.length &&
               repair_insert(parse, place.text, place.offset, error->second_name, SIDE_BETWEEN);
    case ERROR_RETURN:
        return at && !token(place.text->source, at)->directive &&
               token_is(place.text->source, at, "return") &&
               repair_insert(parse, place.text, token_end(place.text->source, at), str(" {}"), SIDE_BETWEEN);
    case ERROR_AUTO_PARAMETER:
        return repair_auto_parameters(parse, place);
    case ERROR_FOLDED:
        return call_built_in(parse, place_spelled(parse, error->note->location));
    case ERROR_CHARACTERS:
        return pass_characters(parse, error, place);
    case ERROR_UNUSED_MEMBER:
        return at && put_off_lookup(parse, error, place.text, at);
    case ERROR_UNUSED_ASSIGNMENT:
        return at && put_off_assignment(parse, error, place.text, at);
    case ERROR_POINTER:
        return at && (cast_null(parse, error, place.text, token_next(place.text->source, at), at - 1) ||
                      cast_null(parse, error, place.text, token_previous(place.text->source, at), at + 1));
    default:
        return false;
    }
}

bool repair_error(Parse *parse, const Error *error) {
    Place place = place_spelled(parse, error->location);
    switch (error->row->action) {
    case ERROR_FIND:
        return tell_found(parse, error);
    case ERROR_MERGED:
        return repair_merged(parse, error);
    case ERROR_BOUNDS:
        return tell_bounds(parse, error, place);
    case ERROR_SHARED:
        return unshare(parse, error);
    case ERROR_PLAIN_CAST:
        return cast_plainly(parse, place);
    case ERROR_LEFT_OUT:
        return repair_left_out(parse, error);
    case ERROR_PASTED:
        tell_if_pasted(parse, error->location, error->name);
        return false;
    case ERROR_BYTES:
        return !error->follows_doubt && count_in_bytes(parse, error, place);
    case ERROR_FIX_IT:
        return !error->follows_doubt && apply_fix_it(parse, error);
    case ERROR_SPACES:
        return repair_spaces(parse, error);
    case ERROR_BOTH:
        return repair_one_pass_mark(parse, error);
    case ERROR_FOR_HOST:
        return repair_device_call(parse, error);
    case ERROR_REQUIRED:
        return repair_required_call(parse, error);
    case ERROR_COLLISION:
        return repair_colliding_constructors(parse);
    case ERROR_SPLIT:
        return repair_split_functions(parse, error);
    case ERROR_MEMBER:
        return repair_member(parse, error->name, error->place, place);
    case ERROR_TEMPLATE:
        return repair_template(parse, error, place);
    case ERROR_OWN_ARGUMENTS:
        return repair_own_arguments(parse, place);
    case ERROR_NULL_HANDLE:
        return repair_null_handle(parse, error);
    case ERROR_EARLY_VARIABLE:
        return repair_early_variable(parse, error->place) || repair_generator_variable(parse, error);
    case ERROR_LATE_CALLEE:
        return repair_late_callee(parse, error);
    case ERROR_LATE_SPECIALIZATION:
        return repair_late_specialization(parse, error->place);
    case ERROR_EARLY_INSTANCE:
        return repair_early_instance(parse, error);
    case ERROR_TYPENAME:
        return repair_typename(parse, error, place);
    case ERROR_CONSTANT:
        return repair_object_of_constant(parse, place_spelled(parse, error->note->location));
    case ERROR_JUMP:
        return repair_jump(parse, error);
    case ERROR_RESTRICT:
        return (error->row->finding.length || !error->may_lack_type) && drop_restrict(parse, place);
    case ERROR_NO_SPACE:
        return drop_space(parse, error->place);
    case ERROR_OTHER_LINKAGE:
        return rename_dynamic_memory(parse, error);
    case ERROR_NO_EXTERN:
        return drop_extern(parse, error->place);
    case ERROR_DEFAULT:
        return !error->follows_doubt && repair_default_arguments(parse, error);
    case ERROR_AMBIGUOUS:
        return repair_ambiguous(parse, error);
    case ERROR_SIZED_POINTER:
        return repair_sized_pointer(parse, error);
    case ERROR_SHADOW:
        return repair_shadow(parse, error);
    case ERROR_ARRAY:
        return repair_array(parse, error);
    case ERROR_PRAGMA:
        return drop_pragma(parse, place);
    default:
        return repair_token(parse, error, place);
    }
}

#include "facts/types.h"

#include "facts/snippet.h"
#include "syntax/expressions.h"

static Type answer(View *view, Str code) {
    if (code.length == 0 || !view->clang)
        return (Type){.base = TYPE_UNKNOWN};
    void **known = map_slot(view->arena, &view->answers, code);
    if (!*known) {
        *known = NEW(view->arena, Type);
        *(Type *)*known = clang_type_of_last_alias(view->clang, view->arena, code);
    }
    return *(Type *)*known;
}

/* The type of a variable whose declaration spells out a built-in or a CUDA type. */
static Type spelled_type(const Source *source, const Declaration *declaration) {
    Type type = {.base = TYPE_UNKNOWN};
    for (At at = declaration->type.first; at && at <= declaration->type.last; at = token_next(source, at)) {
        const Word *word = token(source, at)->word;
        if (word && word->tracked_type)
            type = (Type){.base = TYPE_RECORD, .name = word->text};
        else if (is_builtin_type(source, at) && !token_in(source, at, "auto float double"))
            type.base = token_is(source, at, "void") ? TYPE_VOID : TYPE_INTEGER;
        else if (!is_specifier(source, at) && !is_type_qualifier(source, at))
            return (Type){.base = TYPE_UNKNOWN};
    }
    for (At at = declaration->declarator; at && at < declaration->name; at = token_next(source, at))
        if (is_punctuator(source, at, '('))
            return (Type){.base = TYPE_FUNCTION, .pointers = 1};
    type.pointers = declaration_pointers(source, declaration);
    return type;
}

static Type plain_name_type(View *view, Span expression) {
    const Source *source = view->source;
    At name = angle_open(source, expression.last)
                  ? token_previous(source, angle_open(source, expression.last))
                  : expression.last;
    Found found = is_word(source, name) && qualified_start(source, name) == expression.first
                      ? lookup_name(view, source, name)
                      : (Found){0};
    if (found.source && found.declaration.what == DECLARES_FUNCTION)
        return (Type){.base = TYPE_FUNCTION};
    if (found.source && found.declaration.what == DECLARES_VARIABLE)
        return spelled_type(found.source, &found.declaration);
    return (Type){.base = TYPE_UNKNOWN};
}

Type types_of(View *view, Span expression) {
    if (!expression.first)
        return (Type){.base = TYPE_UNKNOWN};
    Type type = plain_name_type(view, expression);
    return type.base != TYPE_UNKNOWN ? type : answer(view, snippet_for_type(view, expression));
}

bool types_match(View *view, Span expression, Str wanted) {
    size_t pointers = str_count_byte(wanted, '*');
    Str name = str_trim(str_cut(&wanted, '*'));
    if (str_starts(name, str("const ")))
        name = str_from(name, strlen("const "));
    bool is_void = str_is(name, "void");
    if (!is_void && !view_names_type(view, name))
        return false;
    Type type = types_of(view, expression);
    return type.pointers == pointers &&
           (is_void ? type.base == TYPE_VOID : type.base == TYPE_RECORD && str_equal(type.name, name));
}

/* Strips each parameter's name and default, and counts those that a call must give. */
static size_t strip_parameters(const Source *source, Spans *parameters) {
    size_t required = 0;
    FOR_EACH (Span, parameter, parameters) {
        required += !span_has(source, *parameter, "=");
        for (At at = parameter->first; at && at <= parameter->last; at = token_after(source, at)) {
            Declaration declaration;
            if (is_punctuator(source, at, '=') || declaration_at(source, at, &declaration))
                parameter->last = token_previous(source, at);
        }
    }
    return required;
}

static Fit overload_fits(View *view, const Spans *arguments, const Source *source, At name) {
    At open = call_parenthesis(source, name);
    Spans parameters =
        open ? split_list(view->arena, source, open, token(source, open)->partner) : (Spans){0};
    if (!open || (parameters.count && span_has(source, LAST(&parameters), "...")))
        return FIT_UNKNOWN;
    if (parameters.count == 1 && str_is(span_text(source, parameters.items[0]), "void"))
        parameters.count = 0;
    if (arguments->count < strip_parameters(source, &parameters) || arguments->count > parameters.count)
        return FIT_NO;
    parameters.count = arguments->count;
    Type result = arguments->count ? answer(view, snippet_for_call(view, arguments, source, &parameters))
                                   : (Type){.base = TYPE_VOID};
    if (result.base == TYPE_VOID)
        return FIT_YES;
    /* The snippet's CUDA types take no 0 or nullptr, but the real ones do. */
    FOR_EACH (const Span, argument, arguments)
        if (str_in(span_text(view->source, *argument), "0 nullptr NULL"))
            return FIT_UNKNOWN;
    return result.base == TYPE_INTEGER ? FIT_NO : FIT_UNKNOWN;
}

Fit types_call_fits(View *view, At name, const Declared *function) {
    At open = call_parenthesis(view->source, name);
    Spans arguments = split_list(view->arena, view->source, open, token(view->source, open)->partner);
    const Source *source = lookup_source(view, function->file);
    At declared = source ? token_at_offset(source, function->offset) : 0;
    return declared ? overload_fits(view, &arguments, source, declared) : FIT_UNKNOWN;
}

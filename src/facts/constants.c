#include "facts/constants.h"

#include "facts/lookup.h"
#include "syntax/expressions.h"

enum { MAX_NAMES = 64 };

typedef struct {
    View *view;
    const Source *source;
    int *names_left;
} Scope;

static int64_t scalar_size(Str name) {
    static const char *const by_size[] = {"char uchar bool int8_t uint8_t",
                                          "short ushort half __half int16_t uint16_t",
                                          "int uint float half2 __half2 int32_t uint32_t",
                                          "long ulong longlong ulonglong double size_t int64_t uint64_t"};
    for (size_t i = 0; i < COUNT_OF(by_size); i++)
        if (str_in(name, by_size[i]))
            return (int64_t)1 << i;
    return 0;
}

/* The size in bytes of a built-in or vector type, such as "unsigned short" or "float4". */
static Value type_size(const Source *source, Span type) {
    int64_t size = 0;
    for (At at = type.first; at && at <= type.last; at = token_next(source, at)) {
        Str name = token_text(source, at);
        char last = name.data[name.length - 1];
        int64_t lanes = last >= '1' && last <= '4' ? last - '0' : 0;
        if (is_specifier(source, at) || is_type_qualifier(source, at) || str_in(name, "unsigned signed") ||
            (size && str_is(name, "int")))
            continue;
        size =
            scalar_size(name) ? scalar_size(name) : lanes * scalar_size(str_slice(name, 0, name.length - 1));
        if (!size)
            return UNKNOWN_VALUE;
    }
    return known_value(size ? size : 4);
}

static bool is_ever_assigned(View *view, const Source *source, const Declaration *declaration) {
    Span reach = declaration->reach == REACH_LOCAL ? (Span){declaration->name, declaration->visible_until}
                                                   : (Span){1, (At)source->tokens.count - 1};
    Indexes uses = lookup_occurrences_in(view, source, token_text(source, declaration->name), reach);
    FOR_EACH (const At, at, &uses) {
        if (*at != declaration->name &&
            (token_in(source, token_next(source, *at), "= += -= *= /= <<= >>= ++ --") ||
             token_in(source, token_previous(source, *at), "& ++ --")))
            return true;
    }
    return false;
}

static Value name_value(void *context, At name, bool presence) {
    const Scope *scope = context;
    if (token_is(scope->source, name, "sizeof") && call_parenthesis(scope->source, name))
        return type_size(scope->source, (Span){name + 2, token(scope->source, name + 1)->partner - 1});
    Found found =
        !presence && --*scope->names_left > 0 ? lookup_name(scope->view, scope->source, name) : (Found){0};
    if (!found.source)
        return UNKNOWN_VALUE;
    const Source *source = found.source;
    At sign = token_next(source, found.declaration.name);
    Span value = {token_next(source, sign), expression_end(source, token_next(source, sign))};
    if (found.declaration.what == DECLARES_MACRO)
        value = (Span){token_directive(source, found.declaration.name)->body,
                       token_directive(source, found.declaration.name)->last};
    else if (!is_punctuator(source, sign, '=') || is_punctuator(source, token(source, sign)->parent, '(') ||
             lookup_ask(scope->view, &found, is_ever_assigned))
        return UNKNOWN_VALUE;
    return evaluate(source, value, name_value, &(Scope){scope->view, source, scope->names_left});
}

Value constant_value(View *view, Span expression) {
    int names_left = MAX_NAMES;
    return evaluate(view->source, expression, name_value, &(Scope){view, view->source, &names_left});
}

#include "syntax/declarations.h"

#include "syntax/expressions.h"
#include "syntax/scopes.h"

bool is_specifier(const Source *source, At at) {
    return token_in(
               source, at,
               "static extern inline constexpr typedef virtual friend explicit mutable register thread_local "
               "typename struct class union enum __inline__ __inline") ||
           token_has_trait(source, at, TRAIT_SPECIFIER);
}

static bool is_builtin_type(const Source *source, At at) {
    return token_in(source, at, "void int unsigned long short char float double bool signed auto size_t");
}

static bool is_type_qualifier(const Source *source, At at) {
    return token_in(source, at, "const volatile __restrict__ __restrict restrict");
}

bool span_has(const Source *source, Span span, const char *word) {
    for (At at = span.first; at && at <= span.last; at = token_after(source, at))
        if (token_is(source, at, word))
            return true;
    return false;
}

size_t macro_parameter(const Source *source, At at) {
    const Directive *directive = token_directive(source, at);
    if (!directive->body || at < directive->body || !is_word(source, at))
        return NOT_FOUND;
    for (At parameter = directive->operand + 2; parameter < directive->body; parameter += 2)
        if (str_equal(token_text(source, parameter), token_text(source, at)))
            return (parameter - directive->operand - 2) / 2;
    return NOT_FOUND;
}

/* As far as one file tells. */
static bool is_known_macro(const Source *source, At at) {
    return source_definition(source, token_text(source, at)) || macro_parameter(source, at) != NOT_FOUND;
}

static bool is_pointer_operator(const Source *source, At at) {
    return is_punctuator(source, at, '*') || is_punctuator(source, at, '&') ||
           is_punctuator(source, at, AND_AND);
}

static bool is_known_type(const Source *source, At at) {
    const Word *word = token(source, at)->word;
    return is_builtin_type(source, at) ||
           (word && (word->tracked_type || (word->rows && word->rows->kind == KIND_TYPE)));
}

/* The first token of the one specifier or type name that ends at `last`, or 0. */
static At specifier_start(const Source *source, At last) {
    At open = token(source, last)->partner;
    if (is_punctuator(source, last, ')') && open)
        return token_in(source, token_previous(source, open), "decltype __typeof__ typeof")
                   ? token_previous(source, open)
                   : 0;
    if (is_punctuator(source, last, '}') && open)
        return token(source, open)->scope == SCOPE_CLASS || token(source, open)->scope == SCOPE_ENUM
                   ? scope_keyword(source, open)
                   : 0;
    if (angle_open(source, last))
        last = token_previous(source, angle_open(source, last));
    if (!is_word(source, last) || precedes_expression(source, last) ||
        token_in(source, last, "template using namespace public private protected"))
        return 0;
    return qualified_start(source, last);
}

typedef struct {
    Span span;
    bool has_type;
    /* It cannot be read as an expression. */
    bool certain;
} Specifiers;

static Specifiers specifiers_ending_at(const Source *source, At last) {
    Specifiers found = {.span.last = skip_attributes_backward(source, last)};
    size_t parts = 0;
    for (At at = found.span.last, first; parts < WALK_LIMIT && (first = specifier_start(source, at));
         parts++) {
        bool is_keyword = is_specifier(source, at) || is_type_qualifier(source, at);
        found.has_type |= !is_keyword;
        found.certain |= is_keyword || is_known_type(source, at) || parts > 0;
        found.span.first = first;
        at = skip_attributes_backward(source, token_previous(source, first));
    }
    return found;
}

/* Only a constructor or a macro is called, outside functions, with no type before it. */
static bool is_bare_macro_call(const Source *source, At name, At start) {
    bool has_no_type =
        name == start ||
        (token(source, name)->starts_line && is_punctuator(source, token_previous(source, name), ')') &&
         skip_attributes_backward(source, token_previous(source, name)) == token_previous(source, name));
    At class_name = has_no_type ? scope_name(source, scope_around(source, name)) : 0;
    return has_no_type && !str_equal(token_text(source, name), token_text(source, class_name)) &&
           !token_in(source, token_after(source, token_next(source, name)), "{ :");
}

static bool is_parameter_list(const Source *source, At open) {
    At before = token_previous(source, open);
    if (!is_punctuator(source, open, '(') || token_in(source, before, "if while switch"))
        return false;
    At after = token_after(source, open);
    if (is_punctuator(source, before, ']') || token_is(source, before, "catch"))
        return is_punctuator(source, after, '{') || is_punctuator(source, after, ARROW) ||
               is_word(source, after);
    if (function_around(source, open) || token(source, open)->directive)
        return false;
    At start = statement_start(source, open);
    return !is_punctuator(source, token(source, open)->parent, '(') &&
           !span_has(source, (Span){start, open}, "=") && !span_has(source, (Span){start, open}, ":") &&
           !token_is(source, before, "static_assert") && !is_known_macro(source, before) &&
           !is_bare_macro_call(source, before, start);
}

/* Could a declaration start at `first`? Otherwise "a * b" or "a<b> c" is an expression. */
static bool starts_declaration(const Source *source, At first) {
    At parent = token(source, first)->parent;
    At before = token_previous(source, first);
    if (is_punctuator(source, parent, '(')) {
        if (token_is(source, token_previous(source, parent), "for"))
            return before == parent;
        return (before == parent || is_punctuator(source, before, ',')) && is_parameter_list(source, parent);
    }
    if (is_punctuator(source, parent, '[') || token(source, parent)->scope == SCOPE_INITIALIZER ||
        token(source, parent)->scope == SCOPE_ENUM)
        return false;
    if (!before)
        return !token(source, first)->directive;
    return statement_start(source, first) == first ||
           token_is(source, token_previous(source, angle_open(source, before)), "template");
}

static bool may_follow_declarator(const Source *source, At at) {
    if (is_punctuator(source, at, '('))
        return !is_punctuator(source, token_next(source, at), '*');
    return token_in(source, at, "; , = [ { ) : __attribute__");
}

/* declarator: (* | & | qualifier)* name  |  (* name) (...)          Returns its first token. */
static At declarator_start(const Source *source, At name) {
    At start = name;
    At parent = token(source, name)->parent;
    for (At at = token_previous(source, name);
         is_pointer_operator(source, at) || is_type_qualifier(source, at); at = token_previous(source, at))
        if (is_pointer_operator(source, at))
            start = at;
    At before = token_previous(source, start);
    /* typedef int (CONVENTION *name)(...) */
    if (start != name && is_word(source, before) && token_previous(source, before) == parent && parent &&
        token_is(source, statement_start(source, parent), "typedef"))
        before = parent;
    bool wrapped = start != name && before == parent && is_punctuator(source, parent, '(') &&
                   token_in(source, token_after(source, parent), "( [");
    return wrapped ? declarator_start(source, parent) : start;
}

/* CUDA's function before its arguments, or its type as a parameter: the word before it is a macro from some
 * header far more often than a type. */
static bool is_used_as_cuda_does(const Source *source, const Declaration *declaration) {
    const Word *word = token(source, declaration->name)->word;
    const NameRow *row = word_usual_row(word);
    /* A second translation meets HIP's name there. */
    if (!row && word && word->is_hip_target)
        return function_around(source, declaration->name) &&
               is_punctuator(source, token_next(source, declaration->name), '(');
    if (!row || row->target != TARGET_RENAMED || row->terms.compat || row->terms.needs_library ||
        span_has(source, declaration->type, "typedef"))
        return false;
    return row->kind == KIND_FUNCTION ||
           (row->kind == KIND_TYPE && token_in(source, token_next(source, declaration->name), "( , )"));
}

static bool read_first_declarator(const Source *source, Declaration *declaration) {
    At before = token_previous(source, declaration->declarator);
    Specifiers specifiers = specifiers_ending_at(source, before);
    declaration->type = specifiers.span;
    if (!specifiers.has_type || token_in(source, specifiers.span.last, "struct class union enum typename"))
        return false;
    if (declaration->declarator != declaration->name || !is_word(source, before))
        return specifiers.certain || starts_declaration(source, specifiers.span.first);
    /* Two names in a row are a declaration, unless the first is a macro that stands before a statement or a
     * type. */
    bool is_call = is_punctuator(source, token_next(source, declaration->name), '(') &&
                   (function_around(source, declaration->name) || token(source, before)->directive);
    bool unsure = is_known_macro(source, before) || is_used_as_cuda_does(source, declaration) ||
                  token(source, declaration->name)->starts_line;
    return !(unsure && !is_known_type(source, before) &&
             (is_call || is_known_type(source, declaration->name)));
}

/* In "int a = 1, *b", b has the specifiers of a. */
static bool read_later_declarator(const Source *source, Declaration *declaration) {
    At parent = token(source, declaration->name)->parent;
    if (is_punctuator(source, parent, '(') ? !token_is(source, token_previous(source, parent), "for")
                                           : token(source, parent)->scope == SCOPE_INITIALIZER)
        return false;
    Declaration first = {0};
    for (At at = statement_start(source, declaration->declarator); at && at < declaration->declarator;
         at = token_after(source, at)) {
        At close = angle_close(source, at);
        if (close > declaration->declarator || is_punctuator(source, at, ':') ||
            (is_punctuator(source, at, SHIFT_LEFT) && is_punctuator(source, token_next(source, at), '<')))
            return false;
        if (close) {
            at = close;
        } else if (!first.name && is_word(source, at) &&
                   may_follow_declarator(source, token_next(source, at)) &&
                   !token_in(source, at, "struct class union enum") &&
                   !(is_punctuator(source, token_next(source, at), '{') &&
                     scope_keyword(source, token_next(source, at)))) {
            first = (Declaration){.name = at, .declarator = declarator_start(source, at)};
            if (!read_first_declarator(source, &first))
                return false;
        }
    }
    declaration->type = first.type;
    return first.name != 0;
}

static At function_body(const Source *source, At parameters) {
    At end = statement_end(source, parameters);
    return is_punctuator(source, end, '}') && token(source, end)->partner > parameters
               ? token(source, end)->partner
               : 0;
}

static bool read_typed(const Source *source, Declaration *declaration) {
    At name = declaration->name;
    At next = token_next(source, name);
    if (!may_follow_declarator(source, next))
        return false;
    declaration->declarator = declarator_start(source, name);
    bool is_later = is_punctuator(source, token_previous(source, declaration->declarator), ',');
    if (!(is_later ? read_later_declarator(source, declaration) : read_first_declarator(source, declaration)))
        return false;
    declaration->what = DECLARES_VARIABLE;
    if (span_has(source, declaration->type, "typedef")) {
        declaration->what = DECLARES_ALIAS;
    } else if (is_punctuator(source, next, '(') && !function_around(source, name)) {
        declaration->what = DECLARES_FUNCTION;
        declaration->body = function_body(source, next);
    }
    return true;
}

static bool read_class(const Source *source, Declaration *declaration) {
    At next = token_next(source, declaration->name);
    At before = skip_attributes_backward(source, token_previous(source, declaration->name));
    declaration->what = DECLARES_CLASS;
    if (is_punctuator(source, next, ';'))
        return token_in(source, before, "struct class union enum") &&
               !token_is(source, token_previous(source, before), "friend");
    if (!token_in(source, next, "{ : final"))
        return false;
    At brace = next;
    for (int steps = 0; brace && steps < WALK_LIMIT && !token_in(source, brace, "{ ;"); steps++)
        brace = token_after(source, brace);
    if (!is_punctuator(source, brace, '{') || token(source, brace)->scope == SCOPE_NAMESPACE ||
        scope_name(source, brace) != declaration->name)
        return false;
    declaration->body = brace;
    return true;
}

static bool read_untyped(const Source *source, Declaration *declaration) {
    At before = token_previous(source, declaration->name);
    At next = token_next(source, declaration->name);
    At parent = token(source, declaration->name)->parent;
    if (token_is(source, before, "namespace") && token_in(source, next, "{ :: =") &&
        !token_is(source, token_previous(source, before), "using"))
        declaration->what = DECLARES_NAMESPACE;
    else if (token_is(source, before, "using") && is_punctuator(source, next, '='))
        declaration->what = DECLARES_ALIAS;
    else if (is_punctuator(source, parent, '{') && token(source, parent)->scope == SCOPE_ENUM &&
             (before == parent || is_punctuator(source, before, ',')))
        declaration->what = DECLARES_ENUMERATOR;
    else
        return read_class(source, declaration);
    return true;
}

/* template <... (typename | class | type) name [= ...] ...> */
static bool read_template_parameter(const Source *source, Declaration *declaration) {
    At before = token_previous(source, declaration->name);
    if (!token_in(source, token_next(source, declaration->name), ", > =") || !is_word(source, before) ||
        token_in(source, before, "const struct"))
        return false;
    for (At at = statement_start(source, before); at && at < before; at = token_after(source, at)) {
        if (token_is(source, at, "template") && angle_close(source, token_next(source, at)) > before) {
            declaration->what = DECLARES_PLACEHOLDER;
            declaration->reach = REACH_LOCAL;
            declaration->visible_until = statement_end(source, at);
            return true;
        }
    }
    return false;
}

static void find_reach(const Source *source, Declaration *declaration) {
    At start = declaration->declarator ? declaration->declarator : declaration->name;
    At parent = token(source, start)->parent;
    At scope = scope_around(source, start);
    if (token(source, scope)->scope == SCOPE_ENUM &&
        !token_in(source, token_next(source, scope_keyword(source, scope)), "class struct"))
        scope = scope_around(source, scope);
    while (scope && token(source, scope)->scope == SCOPE_NAMESPACE && !scope_name(source, scope))
        scope = scope_around(source, scope);
    declaration->scope = scope;
    if (is_punctuator(source, parent, '(') || token(source, scope)->scope == SCOPE_BLOCK) {
        declaration->reach = REACH_LOCAL;
        declaration->visible_until = is_punctuator(source, parent, '(') ? statement_end(source, parent)
                                                                        : token(source, scope)->partner;
    } else if (scope) {
        declaration->reach = token(source, scope)->scope == SCOPE_NAMESPACE ? REACH_NAMESPACE : REACH_CLASS;
    }
}

bool declaration_at(const Source *source, At name, Declaration *declaration) {
    const Directive *directive = token_directive(source, name);
    *declaration = (Declaration){.name = name};
    if (!is_word(source, name) || (token(source, name)->directive && directive->kind != DIRECTIVE_DEFINE))
        return false;
    if (token(source, name)->directive && (!directive->body || name < directive->body)) {
        if (name > directive->operand)
            *declaration =
                (Declaration){name, DECLARES_PLACEHOLDER, REACH_LOCAL, .visible_until = directive->last};
        return name >= directive->operand && directive->operand;
    }
    /* Most uses follow a punctuator that no declarator does. */
    At before = token_previous(source, name);
    if ((!is_word(source, before) && !token_in(source, before, "* & && , > >> { } ) ]")) ||
        token_has_trait(source, name, TRAIT_ATTRIBUTE) || token_has_trait(source, name, TRAIT_SPECIFIER))
        return false;
    if (read_template_parameter(source, declaration))
        return true;
    if (!read_untyped(source, declaration) && !read_typed(source, declaration))
        return false;
    find_reach(source, declaration);
    if (declaration->reach == REACH_LOCAL && !declaration->visible_until)
        declaration->visible_until =
            token(source, name)->directive ? directive->last : (At)source->tokens.count - 1;
    return true;
}

#include "semantics/parts.h"

#include "syntax/expressions.h"

typedef struct {
    Arena *arena;
    Map *names;
    const Prelude *prelude;
    const Source *source;
    /* For each token: the part that starts there, or NULL; and whether it names one. */
    Part **starting;
    bool *is_name;
} Finder;

static Name *name_at(const Finder *finder, At at) {
    Str word = token_text(finder->source, at);
    const Word *known = token(finder->source, at)->word;
    if (known && known->reserved && is_punctuator(finder->source, token_next(finder->source, at), '<')) {
        Str as_template = str_format(finder->arena, "%.*s<", STR_ARG(word));
        word = prelude_entries(finder->prelude, as_template) ? as_template : word;
    }
    /* C++ may give a function the name of C's keyword. */
    if (str_is(word, "restrict") && is_punctuator(finder->source, token_next(finder->source, at), '('))
        word = str("restrict(");
    void **slot = map_slot(finder->arena, finder->names, word);
    if (!*slot) {
        *slot = NEW(finder->arena, Name);
        ((Name *)*slot)->entries = prelude_entries(finder->prelude, word);
    }
    return *slot;
}

/* Nothing in the braces may reach the code after them. */
static bool is_self_contained(const Source *source, At open, At close) {
    size_t next;
    BISECT(next, source->directives.count, source->directives.items[next].hash > open);
    for (; next < source->directives.count && source->directives.items[next].hash < close; next++)
        if (source->directives.items[next].kind < DIRECTIVE_PRAGMA)
            return false;
    return token_branch(source, open) == token_branch(source, close);
}

/* 0 for what may be used without its name, and for a function that every unit compiles, used or not. */
static At name_of_braces(const Source *source, At open) {
    At close = token(source, open)->partner;
    ScopeKind kind = token(source, open)->scope;
    At scope = scope_around(source, open);
    bool is_member = token(source, scope)->scope == SCOPE_CLASS;
    if (!close || token(source, open)->directive || (kind != SCOPE_CLASS && kind != SCOPE_BLOCK) ||
        token(source, scope)->scope == SCOPE_BLOCK || !is_self_contained(source, open, close))
        return 0;
    if (kind == SCOPE_CLASS)
        return is_punctuator(source, token_next(source, close), ';') ? scope_name(source, open) : 0;
    Span head = {statement_start(source, open), open};
    /* A function's try block and its handlers go together. */
    if (span_has(source, head, "try") || span_has(source, head, "catch"))
        return 0;
    At name = function_name(source, open);
    bool is_on_demand = is_member || span_has(source, head, "template") || span_has(source, head, "inline") ||
                        span_has(source, head, "static") || span_has(source, head, "__forceinline__");
    bool is_special =
        token_in(source, name, "operator begin end get") ||
        (is_member && str_equal(token_text(source, name), token_text(source, scope_name(source, scope))));
    return is_on_demand && !is_special ? name : 0;
}

/* Specifiers, types and template parameters, but no call of a macro, which may declare anything. A word on a
 * line of its own may be a macro that opens or closes a namespace. */
static bool is_plain_head(const Source *source, At first, At name) {
    if (!first || first >= name || (is_word(source, first) && token(source, first + 1)->starts_line))
        return false;
    for (At at = first; at && at < name; at = token_after(source, at))
        if (token_in(source, at, "{ typedef friend :") ||
            (is_punctuator(source, at, '(') && !token_has_trait(source, at - 1, TRAIT_ATTRIBUTE)))
            return false;
    return true;
}

/* Of the prototype or the alias from `first` to `end`, or 0. */
static At name_of_statement(const Source *source, At first, At end) {
    At alias = token_is(source, first, "using") ? token_next(source, first) : 0;
    if (alias)
        return is_punctuator(source, token_next(source, alias), '=') ? alias : 0;
    At close = token_previous(source, end);
    At name = is_punctuator(source, close, ')') ? callee_of(source, token(source, close)->partner) : 0;
    Span head = {first, name};
    return name && !span_has(source, head, "=") && !span_has(source, head, "operator") &&
                   !token_is(source, first, "template")
               ? name
               : 0;
}

static bool is_parameter_type(const Source *source, At at) {
    At next = token_next(source, at);
    return is_word(source, at) && (is_word(source, next) || token_in(source, next, "& && * < > >>")) &&
           !token_in(
               source, at,
               "auto bool char class const double enum float int long short signed struct template typename "
               "unsigned void volatile __restrict __restrict__ __int128 wchar_t char8_t char16_t char32_t");
}

/* If a header that declares one of its parameters' types is missing, nothing can call the function. */
static void find_body(const Finder *finder, At first, At name, At open) {
    const Source *source = finder->source;
    At parameters = call_parenthesis(source, name);
    Part body = {.span = {open, token(source, open)->partner}};
    for (At at = first; at && at < name; at = token_next(source, at)) {
        if (token_has_trait(source, at, TRAIT_DEVICE_MARK))
            return;
        if (is_word(source, at))
            PUSH(finder->arena, &body.specifiers, name_at(finder, at));
    }
    Span templates = {first, 0};
    for (At at = first; at && token_is(source, at, "template"); at = token_next(source, templates.last))
        templates.last = angle_close(source, token_next(source, at));
    for (At at = parameters; at && at < token(source, parameters)->partner; at = token_next(source, at))
        if (is_parameter_type(source, at) && !name_at(finder, at)->entries &&
            !span_has(source, templates, str_copy(finder->arena, token_text(source, at)).data))
            PUSH(finder->arena, &body.parameter_types, name_at(finder, at));
    if (body.parameter_types.count)
        *(finder->starting[open] = NEW(finder->arena, Part)) = body;
}

static void find_part(const Finder *finder, At at) {
    const Source *source = finder->source;
    bool is_outermost = token(source, scope_around(source, at))->scope == SCOPE_NAMESPACE;
    bool has_braces = is_punctuator(source, at, '{');
    At name = has_braces ? name_of_braces(source, at) : 0;
    if (has_braces ? !name : !is_outermost)
        return;
    Span span = {statement_start(source, has_braces ? at : token_previous(source, at)),
                 has_braces ? token(source, at)->partner : at};
    name = has_braces ? name : name_of_statement(source, span.first, at);
    bool goes_whole = name && is_outermost && is_plain_head(source, span.first, name) &&
                      is_self_contained(source, span.first, span.last);
    span.first = goes_whole ? span.first : at;
    if ((!goes_whole && !has_braces) || finder->starting[span.first])
        return;
    finder->is_name[name] = true;
    finder->starting[span.first] = NEW(finder->arena, Part);
    *finder->starting[span.first] = (Part){name_at(finder, name), .span = span};
    if (goes_whole && token(source, at)->scope == SCOPE_BLOCK)
        find_body(finder, span.first, name, at);
}

/* Too many do no harm, so every word of an alias counts. */
static void note_introduced(const Finder *finder, Part *whole, At at) {
    const Source *source = finder->source;
    const Directive *directive = token_directive(source, at);
    if (directive->kind == DIRECTIVE_DEFINE && at == directive->operand)
        PUSH(finder->arena, &whole->macros, name_at(finder, at));
    bool is_alias =
        token_is(source, at, "typedef") ||
        (token_is(source, at, "using") && !is_punctuator(source, token_next(source, at + 1), '='));
    if (!is_alias && !token_in(source, at, "class struct union enum typename using"))
        return;
    const char *ends = is_alias ? ";" : "; { : = , > >> ( ) <";
    for (At word = token_next(source, at); word && word < at + WALK_LIMIT && !token_in(source, word, ends);
         word = token_after(source, word))
        if (is_word(source, word))
            PUSH(finder->arena, &whole->types, name_at(finder, word));
}

static Meaning meaning_at(const Finder *finder, At at) {
    const Source *source = finder->source;
    At root = at;
    for (int steps = 0; steps < WALK_LIMIT && qualifier_of(source, root); steps++)
        root = qualifier_of(source, root);
    if (root == at || token(source, at)->directive || !is_word(source, root))
        return MEANS_ANY;
    return token_is(source, root, "std") ? MEANS_STANDARD
           : name_at(finder, root)->entries ||
                   prelude_has_namespace(finder->prelude, token_text(source, root))
               ? MEANS_ANY
               : MEANS_NOTHING;
}

/* A member comes with its class. */
static void note_question(const Finder *finder, Part *part, Name *name, At at) {
    if (!name->entries || is_member_access(finder->source, token_previous(finder->source, at)))
        return;
    Meaning meaning = meaning_at(finder, at);
    if (name->last_asker == part && name->last_meaning >= meaning)
        return;
    name->last_asker = part;
    name->last_meaning = (uint8_t)meaning;
    PUSH(finder->arena, &part->questions, (Question){name, meaning});
}

/* using namespace std;   namespace cg = cooperative_groups;   #define NS thrust */
static bool opens_prelude(const Finder *finder, At at) {
    const Source *source = finder->source;
    const Directive *directive = token_directive(source, at);
    At target = directive->kind == DIRECTIVE_DEFINE && directive->body && at == directive->last &&
                        qualified_start(source, at) == directive->body
                    ? at
                    : 0;
    if (token_is(source, at, "namespace"))
        target = token_is(source, at - 1, "using")                        ? at + 1
                 : is_punctuator(source, token_next(source, at + 1), '=') ? at + 3
                                                                          : 0;
    target += target && is_punctuator(source, target, COLONS);
    return target && target < source->tokens.count &&
           prelude_has_namespace(finder->prelude, token_text(source, target));
}

static void fill_part(const Finder *finder, Part *part, Span span) {
    const Source *source = finder->source;
    for (At at = span.first; at <= span.last; at++) {
        const Directive *directive = token_directive(source, at);
        Part *inner = finder->starting[at] == part ? NULL : finder->starting[at];
        Span inside = inner ? inner->span : (Span){at + 1, directive->last};
        if (directive->kind == DIRECTIVE_DEFINE && at == directive->operand) {
            inner = NEW(finder->arena, Part);
            inner->name = name_at(finder, at);
        }
        if (inner) {
            PUSH(finder->arena, &part->inner, inner);
            fill_part(finder, inner, inside);
            at = inside.last;
        } else if (is_word(source, at)) {
            Name *name = name_at(finder, at);
            /* The project may overload or specialize what the prelude has. */
            if (name->last_user != part && (!finder->is_name[at] || name->entries)) {
                name->last_user = part;
                PUSH(finder->arena, &part->words, name);
            }
            note_question(finder, part, name, at);
        }
    }
}

const Part *parts_find(Arena *arena, Map *names, const Prelude *prelude, const Source *source) {
    Finder finder = {arena,
                     names,
                     prelude,
                     source,
                     NEW_ARRAY(arena, Part *, source->tokens.count),
                     NEW_ARRAY(arena, bool, source->tokens.count)};
    for (At at = 1; at < source->tokens.count; at++)
        if ((is_punctuator(source, at, '{') || is_punctuator(source, at, ';')) &&
            !token(source, at)->directive)
            find_part(&finder, at);
    Part *whole = NEW(arena, Part);
    for (At at = 1; at + 1 < source->tokens.count && !whole->opens_prelude; at++)
        whole->opens_prelude = opens_prelude(&finder, at);
    for (At at = 1; at < source->tokens.count; at++)
        if (is_word(source, at))
            note_introduced(&finder, whole, at);
    fill_part(&finder, whole, (Span){1, (At)source->tokens.count - 1});
    return whole;
}

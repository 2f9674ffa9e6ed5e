#include "syntax/expressions.h"

static int angles_closed(const Source *source, At at) {
    return is_punctuator(source, at, '>') + 2 * is_punctuator(source, at, SHIFT_RIGHT);
}

static bool ends_template_search(const Source *source, At at) {
    uint16_t punctuator = token(source, at)->punctuator;
    return punctuator == ';' || punctuator == '{' || punctuator == '}' || punctuator == OR_OR ||
           punctuator == '?' || (punctuator == AND_AND && is_word(source, token_next(source, at)));
}

At angle_close(const Source *source, At open) {
    if (!is_punctuator(source, open, '<'))
        return 0;
    int depth = 1;
    At at = token_next(source, open);
    for (int steps = 0; at && steps < WALK_LIMIT; steps++, at = token_after(source, at)) {
        if (token(source, at)->parent != token(source, open)->parent || ends_template_search(source, at))
            return 0;
        depth += is_punctuator(source, at, '<') - angles_closed(source, at);
        if (depth <= 0)
            return at;
    }
    return 0;
}

At angle_open(const Source *source, At close) {
    int depth = angles_closed(source, close);
    At at = depth ? token_previous(source, close) : 0;
    for (int steps = 0; at && steps < WALK_LIMIT; steps++, at = token_before(source, at)) {
        if (token(source, at)->parent != token(source, close)->parent || ends_template_search(source, at))
            return 0;
        depth += angles_closed(source, at) - is_punctuator(source, at, '<');
        if (depth == 0)
            return is_word(source, token_previous(source, at)) ? at : 0;
    }
    return 0;
}

/* The last token of what starts at `at` and has no comma of its own: brackets, or template arguments. */
static At unit_end(const Source *source, At at) {
    if (token(source, at)->partner > at)
        return token(source, at)->partner;
    At close = is_word(source, token_previous(source, at)) ? angle_close(source, at) : 0;
    /* In "a < b, c > d" an operand follows the '>'. */
    TokenKind follower = token(source, token_next(source, close))->kind;
    return close && (follower == TOKEN_PUNCTUATOR || follower == TOKEN_NONE) ? close : at;
}

Spans split_list(Arena *arena, const Source *source, At open, At close) {
    return split_from(arena, source, token_next(source, open), close);
}

Spans split_from(Arena *arena, const Source *source, At first, At close) {
    Spans parts = {0};
    Span part = {0, 0};
    for (At at = first; at && at < close; at = token_next(source, at)) {
        if (is_punctuator(source, at, ',')) {
            PUSH(arena, &parts, part);
            part = (Span){0, 0};
            continue;
        }
        if (!part.first)
            part.first = at;
        part.last = at = unit_end(source, at);
    }
    if (part.first || parts.count)
        PUSH(arena, &parts, part);
    return parts;
}

At call_parenthesis(const Source *source, At name) {
    At open = token_next(source, name);
    if (is_punctuator(source, open, '<'))
        open = token_next(source, angle_close(source, open));
    return is_punctuator(source, open, '(') && token(source, open)->partner ? open : 0;
}

/* The name that ends at `last`, perhaps with template arguments; else 0. */
static At name_ending_at(const Source *source, At last) {
    if (angles_closed(source, last))
        last = token_previous(source, angle_open(source, last));
    return is_word(source, last) && !precedes_expression(source, last) ? last : 0;
}

At callee_of(const Source *source, At open) {
    return is_punctuator(source, open, '(') ? name_ending_at(source, token_previous(source, open)) : 0;
}

At qualifier_of(const Source *source, At name) {
    At colons = token_previous(source, name);
    if (!is_punctuator(source, colons, COLONS))
        return 0;
    At qualifier = name_ending_at(source, token_previous(source, colons));
    bool is_keyword = token_in(
        source, qualifier,
        "using namespace typedef typename const static inline extern struct enum constexpr public private");
    /* "T ::name" is T, and then a global name. */
    bool stands_apart =
        qualifier && token_end(source, token_previous(source, colons)) < token(source, colons)->offset &&
        token_end(source, colons) == token(source, name)->offset && !token(source, colons)->starts_line;
    return is_keyword || stands_apart ? 0 : qualifier;
}

static At pasted_start(const Source *source, At name) {
    for (int steps = 0; steps < WALK_LIMIT && is_punctuator(source, token_previous(source, name), PASTE);
         steps++)
        name = token_previous(source, token_previous(source, name));
    return name;
}

/* Only a return type stands between an arrow and a brace. */
static bool leads_to_body(const Source *source, At arrow) {
    At at = token_next(source, arrow);
    for (int steps = 0; steps < WALK_LIMIT && at && !is_punctuator(source, at, '{'); steps++) {
        if (is_punctuator(source, at, '<') && angle_close(source, at))
            at = angle_close(source, at);
        else if (!is_word(source, at) && !token_in(source, at, ":: * & &&"))
            return false;
        at = token_next(source, at);
    }
    return is_punctuator(source, at, '{');
}

/* Of the parameters in  auto Class<T>::name(...)  */
static bool follows_auto(const Source *source, At close) {
    At at = token_before(source, close);
    for (int steps = 0; steps < WALK_LIMIT && at && !token_is(source, at, "auto"); steps++) {
        bool is_in_name = is_word(source, at) || token_in(source, at, ":: )") ||
                          token_is(source, token_before(source, at), "operator");
        if (!is_in_name && !angle_open(source, at))
            return false;
        at = is_in_name ? token_before(source, at) : token_previous(source, angle_open(source, at));
    }
    return token_is(source, at, "auto");
}

bool is_member_access(const Source *source, At at) {
    if (!is_punctuator(source, at, ARROW))
        return is_punctuator(source, at, '.');
    At before = token_previous(source, at);
    if (!is_punctuator(source, before, ')'))
        return !token_in(source, before,
                         "const volatile mutable noexcept constexpr __device__ __host__ & &&");
    return !leads_to_body(source, at) && !follows_auto(source, before);
}

At qualified_start(const Source *source, At name) {
    name = pasted_start(source, name);
    At qualifier = qualifier_of(source, name);
    for (int steps = 0; qualifier && steps < WALK_LIMIT; steps++, qualifier = qualifier_of(source, name))
        name = pasted_start(source, qualifier);
    At before = token_previous(source, name);
    return is_punctuator(source, before, COLONS) ? before : name;
}

static bool is_closer(const Source *source, At at) {
    return (is_punctuator(source, at, ')') || is_punctuator(source, at, ']')) && token(source, at)->partner;
}

At postfix_start(const Source *source, At last) {
    At first = 0;
    At at = last;
    for (int steps = 0; at && steps < WALK_LIMIT; steps++) {
        At name = name_ending_at(source, at);
        if (is_closer(source, at)) {
            /* A ')' before a '(' ends a cast or a condition more often than a callee. */
            if (is_punctuator(source, at, ')') && is_punctuator(source, first, '('))
                break;
            first = token(source, at)->partner;
            at = token_previous(source, first);
        } else if (name) {
            first = qualified_start(source, name);
            At access = token_previous(source, first);
            at = is_member_access(source, access) ? token_previous(source, access) : 0;
        } else {
            break;
        }
    }
    return first;
}

At postfix_end(const Source *source, At first) {
    At last = is_punctuator(source, first, COLONS) ? token_next(source, first) : first;
    if (is_punctuator(source, last, '('))
        last = token(source, last)->partner;
    else if (!is_word(source, last))
        return 0;
    for (int steps = 0; last && steps < WALK_LIMIT; steps++) {
        At next = token_next(source, last);
        if ((is_member_access(source, next) || is_punctuator(source, next, COLONS)) &&
            is_word(source, token_next(source, next)))
            last = token_next(source, next);
        else if (!is_punctuator(source, next, '{') && next && unit_end(source, next) != next)
            last = unit_end(source, next);
        else
            break;
    }
    return last;
}

At expression_end(const Source *source, At first) {
    At last = first;
    At at = first;
    for (int steps = 0; at && steps < WALK_LIMIT; steps++, at = token_next(source, last)) {
        if (is_punctuator(source, at, ',') || is_punctuator(source, at, ';') ||
            token(source, at)->parent != token(source, first)->parent)
            break;
        last = unit_end(source, at);
    }
    return last;
}

static bool ends_statement(const Source *source, At at) {
    if (is_punctuator(source, at, '}')) {
        ScopeKind scope = token(source, token(source, at)->partner)->scope;
        return scope != SCOPE_INITIALIZER && scope != SCOPE_CLASS && scope != SCOPE_ENUM;
    }
    if (is_punctuator(source, at, ':'))
        return token_in(source, token_previous(source, at), "public private protected");
    return is_punctuator(source, at, ';');
}

At statement_start(const Source *source, At at) {
    At parent = token(source, at)->parent;
    for (int steps = 0; steps < WALK_LIMIT; steps++) {
        At before = token_previous(source, at);
        if (!before || before == parent || ends_statement(source, before))
            break;
        At partner = token(source, before)->partner;
        at = partner && partner < before ? partner : before;
    }
    return at;
}

At statement_end(const Source *source, At at) {
    for (int steps = 0; at && steps < WALK_LIMIT; steps++, at = token_after(source, at)) {
        if (is_punctuator(source, at, ';') || is_punctuator(source, at, '}'))
            return at;
        if (is_punctuator(source, at, '{') && token(source, at)->scope == SCOPE_BLOCK)
            return token(source, at)->partner;
    }
    return 0;
}

bool precedes_expression(const Source *source, At at) {
    return token_in(source, at,
                    "return else case do throw new delete goto sizeof if while for switch not and or xor "
                    "co_return co_await co_yield defined operator");
}

bool defines_mark_away(const Source *source, At name) {
    const Directive *directive = token_directive(source, name);
    return directive->kind == DIRECTIVE_DEFINE && name == directive->operand && !directive->body &&
           token_has_trait(source, name, TRAIT_SPECIFIER);
}

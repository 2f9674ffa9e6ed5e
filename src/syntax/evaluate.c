/* expression: binary [? expression : expression]
 * binary:     unary (operator unary)*, by precedence
 * unary:      (! | - | + | ~) unary | (expression) | number | defined name | defined(name) | name [(...)] */
#include "syntax/evaluate.h"

#include <errno.h>

enum { MAX_RECURSION = 100 };

typedef struct {
    const Source *source;
    At at;
    At last;
    NameValue *name_value;
    void *context;
    int nesting;
    bool malformed;
} Parser;

bool number_bits(Str literal, uint64_t *bits) {
    char digits[72];
    size_t length = 0;
    for (size_t i = 0; i < literal.length && length + 1 < sizeof digits; i++)
        if (literal.data[i] != '\'')
            digits[length++] = literal.data[i];
    digits[length] = '\0';
    bool binary = length > 2 && digits[0] == '0' && (digits[1] | 0x20) == 'b';
    char *end = NULL;
    errno = 0;
    *bits = strtoull(digits + (binary ? 2 : 0), &end, binary ? 2 : 0);
    return length && is_digit(digits[0]) && errno == 0 && strspn(end, "uUlL") == strlen(end);
}

Value number_value(Str literal) {
    uint64_t bits = 0;
    return number_bits(literal, &bits) && bits <= INT64_MAX ? known_value((int64_t)bits) : UNKNOWN_VALUE;
}

bool is_presence_test(const Source *source, At name) {
    const Directive *directive = token_directive(source, name);
    At before = token_previous(source, name);
    if (name == directive->operand)
        return token_in(source, directive->hash + 1, "ifdef ifndef elifdef elifndef");
    return token_is(source, is_punctuator(source, before, '(') ? token_previous(source, before) : before,
                    "defined");
}

static At take(Parser *parser) {
    At taken = parser->at;
    parser->at = taken == parser->last ? 0 : token_next(parser->source, taken);
    return taken;
}

static bool accept(Parser *parser, uint16_t punctuator) {
    return is_punctuator(parser->source, parser->at, punctuator) && take(parser);
}

static Value expression(Parser *parser);

static Value name(Parser *parser, At word) {
    const Source *source = parser->source;
    if (token_is(source, word, "defined")) {
        bool enclosed = accept(parser, '(');
        At operand = take(parser);
        parser->malformed |= !is_word(source, operand) || (enclosed && !accept(parser, ')'));
        return parser->name_value(parser->context, operand, true);
    }
    if (token_in(source, word, "true false"))
        return known_value(token_is(source, word, "true"));
    At close = token(source, parser->at)->partner;
    if (!is_punctuator(source, parser->at, '(') || !close || close > parser->last)
        return parser->name_value(parser->context, word, false);
    parser->at = close;
    take(parser);
    return token_in(source, word, "sizeof __has_include") ? parser->name_value(parser->context, word, false)
                                                          : UNKNOWN_VALUE;
}

static Value unary(Parser *parser) {
    At at = take(parser);
    const Token *first = token(parser->source, at);
    if (first->kind == TOKEN_NUMBER)
        return number_value(token_text(parser->source, at));
    if (first->kind == TOKEN_WORD)
        return name(parser, at);
    if (!token_in(parser->source, at, "( ! - + ~") || parser->nesting == MAX_RECURSION) {
        parser->malformed = true;
        return UNKNOWN_VALUE;
    }
    parser->nesting++;
    Value value = first->punctuator == '(' ? expression(parser) : unary(parser);
    parser->nesting--;
    if (first->punctuator == '(')
        parser->malformed |= !accept(parser, ')');
    else if (first->punctuator == '!')
        value.number = !value.number;
    else if (first->punctuator != '+')
        value.number = (int64_t)(~(uint64_t)value.number + (first->punctuator == '-'));
    return value;
}

static int precedence(const Parser *parser) {
    static const char *const levels[] = {"||",    "&&",        "|",     "^",   "&",
                                         "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    for (size_t level = 0; level < COUNT_OF(levels); level++)
        if (token_in(parser->source, parser->at, levels[level]))
            return (int)level + 1;
    return 0;
}

static Value compute(uint16_t operation, int64_t left, int64_t right) {
    uint64_t left_bits = (uint64_t)left;
    uint64_t right_bits = (uint64_t)right;
    switch (operation) {
    case '|':
        return known_value(left | right);
    case '^':
        return known_value(left ^ right);
    case '&':
        return known_value(left & right);
    case '+':
        return known_value((int64_t)(left_bits + right_bits));
    case '-':
        return known_value((int64_t)(left_bits - right_bits));
    case '*':
        return known_value((int64_t)(left_bits * right_bits));
    case '/':
        return right > 0 ? known_value(left / right) : UNKNOWN_VALUE;
    case '%':
        return right > 0 ? known_value(left % right) : UNKNOWN_VALUE;
    case SHIFT_LEFT:
        return right_bits < 64 ? known_value((int64_t)(left_bits << right_bits)) : UNKNOWN_VALUE;
    case SHIFT_RIGHT:
        return right_bits < 64 ? known_value(left >> right_bits) : UNKNOWN_VALUE;
    case '<':
        return known_value(left < right);
    case '>':
        return known_value(left > right);
    case PAIR('<', '='):
        return known_value(left <= right);
    case PAIR('>', '='):
        return known_value(left >= right);
    default:
        return known_value((left == right) == (operation == PAIR('=', '=')));
    }
}

Value value_combine(uint16_t operation, Value left, Value right) {
    if (operation != AND_AND && operation != OR_OR)
        return left.known && right.known ? compute(operation, left.number, right.number) : UNKNOWN_VALUE;
    bool decisive = operation == OR_OR;
    if ((left.known && (left.number != 0) == decisive) || (right.known && (right.number != 0) == decisive))
        return known_value(decisive);
    return left.known && right.known ? known_value(!decisive) : UNKNOWN_VALUE;
}

static Value binary(Parser *parser, int lowest) {
    Value left = unary(parser);
    for (int level; !parser->malformed && (level = precedence(parser)) >= lowest;) {
        uint16_t operation = token(parser->source, take(parser))->punctuator;
        left = value_combine(operation, left, binary(parser, level + 1));
    }
    return left;
}

static Value expression(Parser *parser) {
    Value condition = binary(parser, 1);
    if (parser->nesting == MAX_RECURSION || !accept(parser, '?'))
        return condition;
    parser->nesting++;
    Value chosen = expression(parser);
    parser->malformed |= !accept(parser, ':');
    Value other = expression(parser);
    parser->nesting--;
    if (!condition.known)
        return UNKNOWN_VALUE;
    return condition.number ? chosen : other;
}

Value evaluate(const Source *source, Span span, NameValue *name_value, void *context) {
    Parser parser = {source, span.first, span.last, name_value, context, 0, false};
    Value value = expression(&parser);
    return parser.malformed || parser.at ? UNKNOWN_VALUE : value;
}

Value evaluate_condition(const Source *source, const Directive *directive, NameValue *name_value,
                         void *context) {
    At keyword = directive->hash + 1;
    if (token_is(source, keyword, "else"))
        return known_value(1);
    if (!directive->operand)
        return UNKNOWN_VALUE;
    if (token_in(source, keyword, "if elif"))
        return evaluate(source, (Span){directive->operand, directive->last}, name_value, context);
    Value value = name_value(context, directive->operand, true);
    value.number = token_in(source, keyword, "ifndef elifndef") ? !value.number : value.number;
    return value;
}

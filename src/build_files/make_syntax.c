/* line       := TAB command... | assignment | conditional | define | rule | words     (after joining at \)
 * assignment := [export|override|private]... NAME OPERATOR words
 * rule       := words ':' (assignment | words [';' command...])
 * word       := (byte | quoted | '$(' NAME ')' | '$(' FUNCTION words [',' words]... ')')...
 */
#include "build_files/make_syntax.h"

#include "base/path.h"

#include "base/encoding.h"

enum { DEEPEST_CALL = 16 };

typedef struct {
    Script *script;
    MakePhrases phrases;
    Ranges messages;
    size_t conditionals;
    size_t depth;
    bool is_in_rule;
    bool is_in_c_rule;
    ScriptWords prerequisites;
    /* The variable that is being defined over several lines; else empty. */
    Range defined;
    /* The text is a shell's: each line is a command, and $(...) runs one. */
    bool is_shell;
    /* The variables that are given an @, as a set. */
    Map silencers;
} Parser;

static void read_words(Parser *parser, Range range, MakePhrase phrase);
static bool read_assignment(Parser *parser, Range range, MakePhrase phrase);

static char peek(const Parser *parser, size_t offset) {
    return byte_at(parser->script, offset);
}

static size_t skip_space(const Parser *parser, size_t at, size_t end) {
    while (at < end &&
           (is_space(peek(parser, at)) || (peek(parser, at) == '\\' && is_line_end(peek(parser, at + 1)))))
        at++;
    return at;
}

static bool starts_reference(const Parser *parser, size_t at, size_t end) {
    return at + 1 < end && peek(parser, at) == '$' && is_one_of(peek(parser, at + 1), "({");
}

/* Past the reference, escaped byte or plain byte at `at`. */
static size_t step(const Parser *parser, size_t at, size_t end) {
    if (!starts_reference(parser, at, end))
        return at + 1 < end && peek(parser, at) == '\\' ? at + 2 : at + 1;
    char open = peek(parser, at + 1);
    size_t depth = 0;
    for (at++; at < end; at++) {
        depth += peek(parser, at) == open;
        if (peek(parser, at) == (open == '(' ? ')' : '}') && --depth == 0)
            return at + 1;
    }
    return end;
}

/* The first of the bytes outside references, or the range's end. */
static size_t find_any(const Parser *parser, Range range, const char *bytes) {
    size_t at = range.start;
    while (at < range.end && !is_one_of(peek(parser, at), bytes))
        at = step(parser, at, range.end);
    return at;
}

/* Like step(), but past a whole `command` too, which is a part of its word. */
static size_t step_in_word(const Parser *parser, size_t at, size_t end) {
    size_t closing = peek(parser, at) == '`' ? find_any(parser, (Range){at + 1, end}, "`") : end;
    return closing < end ? closing + 1 : step(parser, at, end);
}

static size_t word_end(const Parser *parser, size_t at, size_t end, const char *stops) {
    for (char quote = 0; at < end; at = (quote == '\'' ? step : step_in_word)(parser, at, end)) {
        char byte = peek(parser, at);
        /* NAME=(a b) is one word. */
        if (parser->is_shell && !quote && byte == '(' && peek(parser, at - 1) == '=')
            quote = ')';
        else if (quote == ')' && byte == ')')
            return at + 1;
        if (!quote &&
            (is_space(byte) || (byte == '\\' && is_line_end(peek(parser, at + 1))) || is_one_of(byte, stops)))
            break;
        if (is_one_of(byte, "\"'") && (!quote || quote == byte))
            quote = quote ? '\0' : byte;
    }
    return at;
}

static size_t count_arguments(Str function) {
    if (str_in(function, "if foreach subst patsubst wordlist"))
        return 3;
    if (str_in(function, "addprefix addsuffix filter filter-out findstring join word"))
        return 2;
    return str_in(function, "call and or") ? SIZE_MAX : 1;
}

static void read_substitution(Parser *parser, Range call, MakePhrase inner) {
    inner.is_probe = inner.is_conditional = true;
    inner.kind = PHRASE_COMMAND;
    if (peek(parser, call.start) == '`')
        read_words(parser, (Range){call.start + 1, call.end - 1}, inner);
    else if (peek(parser, call.start + 1) == '(')
        read_words(parser, (Range){call.start + 2, call.end - (peek(parser, call.end - 1) == ')')}, inner);
    else if (identifier_end(parser->script, call.start + 2, call.end) + strlen(":-") < call.end) {
        /* ${NAME:-default} */
        size_t sign = identifier_end(parser->script, call.start + 2, call.end);
        inner.is_probe = false;
        inner.kind = PHRASE_VALUE;
        if (peek(parser, sign) == ':' && is_one_of(peek(parser, sign + 1), "-="))
            read_words(parser, without_quotes(parser->script, (Range){sign + 2, call.end - 1}), inner);
    }
}

static void read_call(Parser *parser, Range call, MakePhrase inner) {
    Range name = {call.start + 2, word_end(parser, call.start + 2, call.end, ":,)}")};
    Str function = text_at(parser->script, name);
    Range rest = {name.end, call.end - is_one_of(peek(parser, call.end - 1), ")}")};
    /* $(LIST:%=-flag=%) */
    if (name.end < call.end && has_prefix(text_at(parser->script, rest), ":%=-")) {
        inner.is_conditional = true;
        inner.kind = inner.kind == PHRASE_COMMAND ? PHRASE_VALUE : inner.kind;
        read_words(parser, (Range){rest.start + strlen(":%="), rest.end}, inner);
    }
    if (name.end >= call.end || !is_space(peek(parser, name.end)))
        return;
    if (str_in(function, "info warning error")) {
        PUSH(parser->script->arena, &parser->messages, call);
        return;
    }
    inner.is_conditional |= !str_in(function, "strip sort");
    inner.is_probe = str_is(function, "shell");
    inner.kind = inner.is_probe ? PHRASE_COMMAND : inner.kind == PHRASE_COMMAND ? PHRASE_VALUE : inner.kind;
    if (str_is(function, "eval") && read_assignment(parser, rest, (MakePhrase){.is_conditional = true}))
        return;
    for (size_t left = count_arguments(function); rest.start < rest.end; left--) {
        size_t end = left > 1 ? find_any(parser, rest, ",") : rest.end;
        read_words(parser, (Range){rest.start, end}, inner);
        rest.start = end + 1;
    }
}

/* The function calls in a word; and in a command, the value of NAME=VALUE. */
static void read_inside(Parser *parser, Range word, size_t index) {
    MakePhrase inner = parser->phrases.items[index];
    inner.words = (ScriptWords){0};
    inner.sign = (Range){0};
    inner.parent = index + 1;
    size_t name_end = identifier_end(parser->script, word.start, word.end);
    size_t equals = name_end + (peek(parser, name_end) == '+');
    if (inner.kind == PHRASE_COMMAND && name_end > word.start && equals < word.end &&
        peek(parser, equals) == '=') {
        MakePhrase value = {PHRASE_VALUE, .owner = {word.start, name_end}, .is_conditional = true};
        Range rest = without_quotes(parser->script, (Range){equals + 1, word.end});
        bool is_array = peek(parser, rest.start) == '(' && peek(parser, rest.end - 1) == ')';
        value.sign = parser->is_shell ? (Range){name_end, equals + 1} : value.sign;
        value.is_conditional = !parser->is_shell;
        read_words(parser, (Range){rest.start + is_array, rest.end - is_array}, value);
        return;
    }
    for (size_t at = word.start, next; at < word.end; at = next) {
        next = step_in_word(parser, at, word.end);
        if (peek(parser, at) == '`' && next > at + 1)
            read_substitution(parser, (Range){at, next}, inner);
        else if (starts_reference(parser, at, word.end))
            (parser->is_shell ? read_substitution : read_call)(parser, (Range){at, next}, inner);
    }
}

/* What a shell is to run, or a line of a recipe that is written to another Makefile; else empty. */
static Range quoted_command(const Parser *parser, const MakePhrase *phrase, const ScriptWord *word) {
    const Script *script = parser->script;
    Range inside = without_quotes(script, word->at);
    if (phrase->kind != PHRASE_COMMAND || word == phrase->words.items || inside.start == word->at.start)
        return (Range){0};
    Str program = path_last_part(text_at(script, phrase->words.items[0].at));
    if (str_in(program, "echo printf") && has_prefix(text_at(script, inside), "\\t$("))
        return (Range){inside.start + strlen("\\t"), inside.end};
    return str_in(program, "sh bash") && str_is(text_at(script, word[-1].at), "-c") ? inside : (Range){0};
}

static void add_phrase(Parser *parser, MakePhrase phrase) {
    size_t index = parser->phrases.count;
    PUSH(parser->script->arena, &parser->phrases, phrase);
    if (parser->depth == DEEPEST_CALL)
        return;
    parser->depth++;
    FOR_EACH (const ScriptWord, word, &phrase.words) {
        Range command = quoted_command(parser, &phrase, word);
        if (command.end)
            read_words(parser, command, (MakePhrase){.kind = PHRASE_COMMAND});
        else
            read_inside(parser, word->at, index);
    }
    parser->depth--;
}

/* The user may be the one to give it its @. */
static bool stands_before_nvcc(const Script *script, Str name) {
    return name.length && !has_any(name, "CUDA BIN DIR PATH") &&
           has_text(script->text, str_format(script->arena, "\t$(%.*s)$(NVCC", STR_ARG(name)).data);
}

/* Make's signs before a command, and a variable for its @, as in $(Q)nvcc. */
static size_t skip_command_prefix(const Parser *parser, Range command) {
    while (command.start < command.end && is_one_of(peek(parser, command.start), "@-+"))
        command.start++;
    Str text = text_at(parser->script, command);
    Str name = leading_variable(text);
    bool is_sign =
        map_get(&parser->silencers, name) || str_in(name, "Q AT QUIET SILENT") ||
        has_prefix(name, "QUIET_") ||
        (has_prefix(str_from(text, reference_length(text)), "$") && stands_before_nvcc(parser->script, name));
    return command.start + (is_sign && !is_space(peek(parser, command.start + reference_length(text)))
                                ? reference_length(text)
                                : 0);
}

static void read_words(Parser *parser, Range range, MakePhrase phrase) {
    const char *stops = phrase.kind == PHRASE_COMMAND     ? ";|&()"
                        : phrase.kind == PHRASE_CONDITION ? "(,)"
                                                          : "";
    for (size_t at = skip_space(parser, range.start, range.end); at < range.end;
         at = skip_space(parser, at, range.end)) {
        if (!parser->is_shell && phrase.kind == PHRASE_COMMAND && phrase.words.count == 0)
            at = skip_command_prefix(parser, (Range){at, range.end});
        size_t end = word_end(parser, at, range.end, stops);
        if (end > at) {
            PUSH(parser->script->arena, &phrase.words, (ScriptWord){.at = {at, end}});
        } else if (phrase.words.count) {
            add_phrase(parser, phrase);
            phrase.words = (ScriptWords){0};
        }
        at = end > at ? end : at + 1;
    }
    if (phrase.words.count || phrase.sign.end)
        add_phrase(parser, phrase);
}

static Range first_word(const Parser *parser, Range range, const char *stops) {
    size_t start = skip_space(parser, range.start, range.end);
    return (Range){start, word_end(parser, start, range.end, stops)};
}

static bool read_assignment(Parser *parser, Range range, MakePhrase phrase) {
    Range name = first_word(parser, range, "=:+?!");
    while (str_in(text_at(parser->script, name), "export override private"))
        name = first_word(parser, (Range){name.end, range.end}, "=:+?!");
    size_t start = skip_space(parser, name.end, range.end);
    size_t equals = start;
    while (equals < range.end && is_one_of(peek(parser, equals), ":+?!"))
        equals++;
    if (name.end == name.start || peek(parser, name.start) == '-' || equals == range.end ||
        peek(parser, equals) != '=')
        return false;
    phrase.owner = name;
    phrase.sign = (Range){start, equals + 1};
    phrase.is_probe = peek(parser, start) == '!';
    phrase.kind = phrase.is_probe ? PHRASE_COMMAND : PHRASE_VALUE;
    phrase.is_conditional |= parser->conditionals > 0 || parser->defined.end;
    Range value = {skip_space(parser, equals + 1, range.end), range.end};
    Str first = parser->is_shell ? str("") : text_at(parser->script, first_word(parser, value, ";"));
    if (str_in(first, "@ @echo @printf"))
        map_add(parser->script->arena, &parser->silencers, text_at(parser->script, name));
    /* A command may bring its own @. Two of them are a place for configure to fill in. */
    value.start += has_prefix(first, "@") && str_count_byte(first, '@') == 1;
    read_words(parser, value, phrase);
    return true;
}

static void read_commands(Parser *parser, Range range) {
    read_words(parser, range,
               (MakePhrase){PHRASE_COMMAND, .prerequisites = parser->prerequisites,
                            .is_in_c_rule = parser->is_in_c_rule});
}

static void read_rule(Parser *parser, Range line, size_t colon) {
    Range after = {colon + 1, line.end};
    read_words(parser, (Range){line.start, colon}, (MakePhrase){.kind = PHRASE_FILES});
    if (read_assignment(parser, after, (MakePhrase){.is_conditional = true}))
        return;
    after.end = find_any(parser, after, ";");
    size_t second_colon = find_any(parser, after, ":");
    size_t index = parser->phrases.count;
    Range first =
        first_word(parser, (Range){second_colon < after.end ? second_colon + 1 : after.start, after.end}, "");
    parser->is_in_rule = true;
    parser->is_in_c_rule = has_suffix(text_at(parser->script, first), ".c") ||
                           str_is(str_trim(text_at(parser->script, (Range){line.start, colon})), ".c.o");
    read_words(parser, after, (MakePhrase){.kind = PHRASE_FILES});
    parser->prerequisites =
        index < parser->phrases.count ? parser->phrases.items[index].words : (ScriptWords){0};
    if (after.end < line.end)
        read_commands(parser, (Range){after.end + 1, line.end});
}

static bool read_directive(Parser *parser, Range line) {
    Range word = first_word(parser, line, "(");
    if (str_in(text_at(parser->script, word), "export override"))
        word = first_word(parser, (Range){word.end, line.end}, "(");
    Str keyword = text_at(parser->script, word);
    Range rest = {word.end, line.end};
    if (str_in(keyword, "ifeq ifneq ifdef ifndef else")) {
        parser->conditionals += !str_is(keyword, "else");
        read_words(parser, rest, (MakePhrase){.kind = PHRASE_CONDITION});
    } else if (str_is(keyword, "endif")) {
        parser->conditionals -= parser->conditionals > 0;
    } else if (str_in(keyword, "define endef")) {
        parser->defined = str_is(keyword, "define") ? first_word(parser, rest, "=:+?") : (Range){0};
        parser->is_in_rule = parser->is_in_c_rule = false;
    } else {
        return false;
    }
    return true;
}

static void read_statement(Parser *parser, Range line) {
    if (skip_space(parser, line.start, line.end) == line.end)
        return;
    if (read_assignment(parser, line, (MakePhrase){0})) {
        parser->is_in_rule = false;
        return;
    }
    if (read_directive(parser, line))
        return;
    size_t colon = find_any(parser, line, ":\"'");
    bool holds_flags = peek(parser, first_word(parser, line, "").start) == '-';
    if (colon < line.end && peek(parser, colon) == ':')
        read_rule(parser, line, colon);
    else if (parser->defined.end)
        read_words(parser, line,
                   (MakePhrase){holds_flags ? PHRASE_VALUE : PHRASE_COMMAND, .owner = parser->defined});
    else
        read_words(parser, line, (MakePhrase){.kind = PHRASE_FILES});
}

/* The LF that ends the line, past those that a backslash escapes; or the text's end. */
static size_t line_end(const Parser *parser, size_t at) {
    bool is_escaped = false;
    for (char byte; (byte = peek(parser, at)) && (byte != '\n' || is_escaped); at++)
        if (byte != '\r' || peek(parser, at + 1) != '\n')
            is_escaped = byte == '\\' && !is_escaped;
    return at;
}

/* The shell takes # for a comment only at the start of a word. */
static size_t comment_start(const Parser *parser, Range line, bool is_recipe) {
    if (!is_recipe)
        return find_any(parser, line, "#");
    for (Range word = first_word(parser, line, ""); word.start < line.end;
         word = first_word(parser, (Range){word.end, line.end}, ""))
        if (peek(parser, word.start + (peek(parser, word.start) == '@')) == '#')
            return word.start;
    return line.end;
}

static void add_code(Parser *parser, Range code) {
    Script *script = parser->script;
    FOR_EACH (const Range, message, &parser->messages) {
        if (message->start >= code.start) {
            PUSH(script->arena, &script->code, (Range){code.start, message->start});
            code.start = message->end;
        }
    }
    parser->messages.count = 0;
    PUSH(script->arena, &script->code, code);
}

/* No comment can stand inside a continued line, so an allowance just above it is stretched over each part. */
static void stretch_remark(Script *script, Range line) {
    if (script->source.remarks.count == 0)
        return;
    Remark remark = LAST(&script->source.remarks);
    if (remark.offset + remark.length + 1 != line.start || !has_prefix(remark.text, "allow"))
        return;
    for (size_t at = line.start; at < line.end; at++) {
        remark.length = (uint32_t)(at - remark.offset);
        if (byte_at(script, at) == '\n')
            PUSH(script->arena, &script->source.remarks, remark);
    }
}

/* Where the line goes on to, if it opens an array or a here-document. The latter's text is no code. */
static size_t shell_line_end(const Parser *parser, Range *code) {
    Str text = text_at(parser->script, *code);
    Str rest = str_from(parser->script->text, code->end);
    size_t document = str_find(text, str("<<"));
    size_t array = str_find(text, str("=("));
    if (array != NOT_FOUND && !has_text(str_from(text, array), ")") && str_find_byte(rest, ')') != NOT_FOUND)
        return code->end = line_end(parser, code->end + str_find_byte(rest, ')'));
    size_t name = document == NOT_FOUND ? code->end : code->start + document + strlen("<<");
    while (name < code->end && is_one_of(peek(parser, name), "- \"'\\"))
        name++;
    Str last = text_at(parser->script, (Range){name, identifier_end(parser->script, name, code->end)});
    while (last.length && !is_digit(last.data[0]) && rest.length) {
        Str line = str_cut(&rest, '\n');
        if (str_equal(str_trim(line), last))
            return (size_t)(line.data - parser->script->text.data) + line.length;
    }
    return 0;
}

MakePhrases make_parse(Script *script) {
    Parser parser = {.script = script, .is_shell = script->language == LANGUAGE_SHELL};
    for (Range line = {encoding_mark_length(script->text), 0}; line.start < script->text.length;
         line.start = line.end + 1) {
        line.end = line_end(&parser, line.start);
        bool is_recipe = parser.is_shell || (peek(&parser, line.start) == '\t' && parser.is_in_rule);
        Range code = {line.start, comment_start(&parser, line, is_recipe)};
        stretch_remark(script, code);
        script_add_comment(script, (Range){code.end, line.end});
        size_t further = parser.is_shell ? shell_line_end(&parser, &code) : 0;
        line.end = further > line.end ? further : line.end;
        if (is_recipe)
            read_commands(&parser, code);
        else
            read_statement(&parser, code);
        add_code(&parser, code);
    }
    return parser.phrases;
}

bool make_may_expand_to(Str pattern, Str name) {
    Str start = str_slice(pattern, 0, str_find_byte(pattern, '$'));
    size_t end = pattern.length;
    while (end && !is_one_of(pattern.data[end - 1], ")}$"))
        end--;
    return (start.length || end < pattern.length) && str_starts(name, start) &&
           str_ends(name, str_from(pattern, end));
}

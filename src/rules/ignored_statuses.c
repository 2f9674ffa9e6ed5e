/* HIP makes the compiler complain of each status that code ignores, and a cast to void quiets it. */
#include "facts/file_names.h"
#include "rules/translation.h"
#include "syntax/declarations.h"
#include "syntax/expressions.h"

/* In a later arm of an #if, the token before is the one before the #if. */
static At token_compiled_before(const Source *source, At at) {
    while (!token(source, at)->directive && token_directive(source, at - 1)->kind == DIRECTIVE_ELSE) {
        const Branch *arm = &source->branches.items[token_directive(source, at - 1)->branch];
        At opening = branch_condition(source, arm->first_arm)->hash;
        if (!token(source, opening - 1)->directive)
            return opening - 1;
        at = opening - 1;
    }
    return token_previous(source, at);
}

/* Such a macro fills its line, and brings its own semicolon or braces. */
static bool ends_statement_macro(const Translation *translation, At last) {
    const Source *source = translation->source;
    At name = is_punctuator(source, last, ')') ? token_before(source, last) : last;
    return is_word(source, name) && token(source, name)->starts_line &&
           token(source, token_next(source, last))->starts_line &&
           token_in(source, token_previous(source, name), "; { }") &&
           map_get(&translation->view->project->macros, token_text(source, name));
}

static bool starts_statement(const Translation *translation, At first) {
    const Source *source = translation->source;
    At before = token_compiled_before(source, first);
    if (ends_statement_macro(translation, before))
        return true;
    if (is_punctuator(source, before, ')'))
        return token_in(source, token_previous(source, token(source, before)->partner), "if for while");
    if (!is_punctuator(source, before, ':'))
        return token_in(source, before, "; { } else do");
    At label = token_previous(source, before);
    return token_is(source, label, "default") ||
           token_is(source, token_previous(source, qualified_start(source, label)), "case");
}

/* The last statement of ({ ... }) is its value. */
static bool is_statement(const Translation *translation, At first, At semicolon) {
    const Source *source = translation->source;
    At block = token(source, first)->parent;
    bool gives_value = is_punctuator(source, token_previous(source, block), '(') &&
                       token_next(source, semicolon) == token(source, block)->partner;
    bool is_in_row = token(source, first)->directive && !block && is_punctuator(source, first - 1, ';');
    return is_punctuator(source, semicolon, ';') && (is_punctuator(source, block, '{') || is_in_row) &&
           !gives_value && (token(source, first)->directive || function_around(source, first)) &&
           starts_statement(translation, first);
}

static bool is_runtime_function(const NameRow *row) {
    return row && row->kind == KIND_FUNCTION && str_in(row->library->name, "runtime driver") &&
           (row->target == TARGET_RENAMED || row->terms.compat) && str_starts(row->cuda, str("cu"));
}

static bool is_status_member(const Translation *translation, Str name) {
    const Map *own = &translation->view->project->status_functions;
    return own->nodes && map_get(own, str_format(translation->arena, ".%.*s", STR_ARG(name)));
}

/* The function whose call is all that the parentheses after `macro` hold, or the empty text. */
static Str called_in_argument(const Source *source, At macro) {
    At open = call_parenthesis(source, macro);
    At last = open ? token_previous(source, token(source, open)->partner) : 0;
    At callee = is_punctuator(source, last, ')') ? callee_of(source, token(source, last)->partner) : 0;
    return token_text(source, callee == token_next(source, open) ? callee : 0);
}

static bool names_status_function(const Translation *translation, Str name) {
    const Word *word = tables_word(translation->tables, name);
    return (word && is_runtime_function(word->rows)) || is_status_member(translation, name) ||
           map_get(&translation->view->project->status_functions, name);
}

/* Any other macro may be no expression, as a project's stub for a function often is not. */
static bool always_calls_for_status(const Translation *translation, const Files *definers, At name) {
    const Map *macros = &translation->view->project->macros;
    Str argument = called_in_argument(translation->source, name);
    FOR_EACH (File *const, file, definers) {
        const CallMacro *macro = map_get(&(*file)->call_macros, token_text(translation->source, name));
        if (!macro ||
            !names_status_function(translation, macro->may_be_argument ? argument : macro->callee) ||
            (macro->may_be_argument && (map_get(macros, argument) || map_get(macros, macro->callee))))
            return false;
    }
    return true;
}

/* The uses of such a macro's name are renamed, and so call HIP's function. */
static bool is_only_aliased(const Project *project, Str name) {
    const DeclaredList *list = &project_declared(project, name)->list;
    for (size_t i = 0; i < list->count; i++)
        if (i == WALK_LIMIT || !list->items[i]->is_alias || list->items[i]->claim != CLAIM_ALIAS)
            return false;
    return list->count > 0;
}

static bool returns_status(Translation *translation, At name) {
    const Source *source = translation->source;
    const Project *project = translation->view->project;
    Str text = token_text(source, name);
    const Files *definers = project_files(&project->macros, text);
    At scope = qualifier_of(source, name);
    if (definers->count && !is_only_aliased(project, text))
        return definers->count < WALK_LIMIT && always_calls_for_status(translation, definers, name);
    if (is_member_access(source, token_previous(source, name)))
        return is_status_member(translation, text);
    if (is_runtime_function(row_at(translation, name)))
        return view_owner(translation->view, name) == OWNER_CUDA;
    bool is_cubs =
        scope && str_starts(token_text(source, scope), str("Device")) &&
        set_has(translation->view->file->unit_libraries, tables_library(translation->tables, str("cub"))->id);
    return is_cubs || (scope && is_status_member(translation, text)) ||
           map_get(&project->status_functions, text);
}

static void mark_ignored_status(Translation *translation, At open) {
    const Source *source = translation->source;
    At semicolon = token_next(source, token(source, open)->partner);
    At name = is_punctuator(source, semicolon, ';') ? callee_of(source, open) : 0;
    At first =
        name && returns_status(translation, name) ? postfix_start(source, token(source, open)->partner) : 0;
    if (first && is_statement(translation, first, semicolon) && view_is_live(translation->view, name) &&
        !view_is_amd_only(translation->view, name))
        wrap_span(translation, (Span){first, semicolon}, str(IGNORED_STATUS), str(""), RULE_DIALECT);
}

/* What the definitions of a macro show of all its uses. */
typedef struct {
    bool takes_expression;
    bool is_statement;
} Uses;

static bool is_only_parameter(const Source *source, const Directive *definition, At at) {
    return token(source, definition->operand + 1)->partner == definition->operand + 3 &&
           is_word(source, at) && macro_parameter(source, at) == 0;
}

static Uses uses_of(const Source *source, const Indexes *definitions) {
    Uses uses = {0};
    FOR_EACH (const uint32_t, index, definitions) {
        const Directive *definition = &source->directives.items[*index];
        uses.is_statement |= token_in(source, definition->body, "{ do if");
        for (At at = definition->body; at && at <= definition->last; at++)
            uses.takes_expression |= is_only_parameter(source, definition, at) &&
                                     token_in(source, token_previous(source, at), "( =") &&
                                     token_in(source, token_next(source, at), ") , ; != ==");
    }
    return uses;
}

/* A check that a release build turns off, as in  #define CHECK(call) call */
static void mark_ignored_arguments(Translation *translation, const Directive *definition, Uses uses) {
    const Source *source = translation->source;
    for (At at = definition->body; at && at <= definition->last; at++) {
        bool is_enclosed = is_punctuator(source, at - 1, '(') && token(source, at - 1)->partner == at + 1;
        Span argument = {at - is_enclosed, at + is_enclosed};
        At next = token_next(source, argument.last);
        bool is_body = argument.first == definition->body && (!next || is_punctuator(source, next, ';'));
        if (is_only_parameter(source, definition, at) && view_is_live(translation->view, at) &&
            !view_is_amd_only(translation->view, at) &&
            (is_body ? uses.is_statement : is_statement(translation, argument.first, next)))
            replace_span(
                translation, argument,
                str_format(translation->arena, IGNORED_STATUS "(%.*s)", STR_ARG(token_text(source, at))),
                RULE_DIALECT);
    }
}

static void mark_checks_turned_off(Translation *translation) {
    const Source *source = translation->source;
    FOR_EACH (const Directive, directive, &source->directives) {
        Str name = token_text(source, directive->operand);
        if (directive->kind != DIRECTIVE_DEFINE || !map_get(&translation->view->project->call_takers, name))
            continue;
        const Indexes *definitions = source_definitions(source, name);
        Uses uses = definitions && definitions->count < WALK_LIMIT ? uses_of(source, definitions) : (Uses){0};
        if (uses.takes_expression)
            mark_ignored_arguments(translation, directive, uses);
    }
}

void rule_ignored_statuses(Translation *translation) {
    const Source *source = translation->source;
    const RuleOptions *options = translation->options;
    /* C has no nodiscard, and where only names are to change, the compiler's warnings stay. */
    if (options->is_lone_file || options->profile || !translation->view->project->filter.compat ||
        name_has_extension(str(translation->view->file->location), ".c"))
        return;
    for (At at = 1; at < source->tokens.count; at++)
        if (is_punctuator(source, at, '(') && token(source, at)->partner)
            mark_ignored_status(translation, at);
    mark_checks_turned_off(translation);
}

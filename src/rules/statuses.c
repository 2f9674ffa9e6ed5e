/* Statuses: those that code ignores, of which HIP makes the compiler complain, and those that HIP never
 * gives. */
#include "base/hash.h"
#include "facts/file_names.h"
#include "rules/translation.h"
#include "syntax/expressions.h"

/* Above every status that a library has, and within an int. */
enum { FIRST_UNUSED_NUMBER = 0x1000000 };
/* The greatest that a constant of type hipError_t may be. HIP's own end near half of it. */
enum { LAST_RUNTIME_STATUS = 2047 };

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

/* Any other macro may be no expression, as a project's stub for a function often is not. */
static bool always_calls_for_status(const Translation *translation, const Files *definers, Str macro) {
    FOR_EACH (File *const, file, definers) {
        const Str *callee = map_get(&(*file)->call_macros, macro);
        const Word *word = callee ? tables_word(translation->tables, *callee) : NULL;
        if (!callee ||
            !((word && is_runtime_function(word->rows)) || is_status_member(translation, *callee) ||
              map_get(&translation->view->project->status_functions, *callee)))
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
        return definers->count < WALK_LIMIT && always_calls_for_status(translation, definers, text);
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

/* As in  #define NAMED(x) case x: return #x; */
static bool is_label_of_macro(const Source *source, At name) {
    At macro = callee_of(source, token(source, name)->parent);
    uint32_t definition = macro ? source_definition(source, token_text(source, macro)) : 0;
    const Directive *directive = &source->directives.items[definition];
    return definition && directive->body && token_is(source, directive->body, "case");
}

/* As a template's argument, or as the value of an enumerator. */
static bool only_stands_for_itself(const Source *source, At before, At after) {
    At open = is_punctuator(source, before, '<')  ? before
              : is_punctuator(source, after, '>') ? angle_open(source, after)
                                                  : 0;
    return (open && angle_close(source, open) && token_in(source, before, "< ,") &&
            token_in(source, after, "> >> ,")) ||
           (is_punctuator(source, before, '=') &&
            token(source, token(source, before)->parent)->scope == SCOPE_ENUM);
}

/* {{STATUS, text}, ...} */
static bool is_key_of_row(const Source *source, At before, At after) {
    return is_punctuator(source, before, '{') && is_punctuator(source, after, ',') &&
           is_punctuator(source, token(source, before)->parent, '{') &&
           token_in(source, token_previous(source, before), "{ ,");
}

/* Only the runtime's type has room for more constants. */
static bool has_room(const NameRow *row) {
    return str_is(row->status_type, "hipError_t");
}

static Str unused_value(Arena *arena, const NameRow *row, bool needs_type) {
    if (has_room(row) || needs_type)
        return str_format(arena, "(%.*s)%u", STR_ARG(row->status_type),
                          LAST_RUNTIME_STATUS + 1 - row->missing_status);
    return str_format(arena, "%#x",
                      FIRST_UNUSED_NUMBER + (unsigned)(hash_of(row->cuda).low % FIRST_UNUSED_NUMBER));
}

/* A variable cannot hold what HIP has no name for, since each line that would set it has a warning. */
static void drop_missing_constant(Translation *translation, At name, const NameRow *row) {
    const Source *source = translation->source;
    At first = qualified_start(source, name);
    At before = token_previous(source, first);
    At after = token_next(source, name);
    bool is_key = row->missing_status && is_key_of_row(source, before, after);
    if (token_is(source, before, "case") && is_punctuator(source, after, ':') && after == name + 1 &&
        first == before + 1) {
        advise_by_key(translation, name, "never-returned", row->cuda);
        replace_span(translation, (Span){before, after},
                     str_format(translation->arena, "/* case %.*s: */", STR_ARG(row->cuda)), RULE_TYPE);
    } else if (token_in(source, before, "== !=") || token_in(source, after, "== !=") ||
               is_label_of_macro(source, name) || is_key ||
               (has_room(row) && only_stands_for_itself(source, before, after))) {
        advise_by_key(translation, name, "never-returned", row->cuda);
        replace_span(translation, (Span){first, name},
                     str_format(translation->arena, "/* %.*s */ %s", STR_ARG(row->cuda),
                                unused_value(translation->arena, row, is_key).data),
                     RULE_TYPE);
    }
}

void rule_statuses(Translation *translation) {
    const Source *source = translation->source;
    const RuleOptions *options = translation->options;
    FOR_EACH (const At, at, &translation->words) {
        const NameRow *row = row_at(translation, *at);
        if (row && row->kind == KIND_CONSTANT && row->target == TARGET_MISSING && !row->terms.from_user &&
            view_is_live(translation->view, *at) && is_cuda_name(translation, *at))
            drop_missing_constant(translation, *at, row);
        /* A label that is reached less often needs nobody. */
        else if (row && row->kind == KIND_CONSTANT && row->terms.advice && !row->terms.from_user &&
                 str_is(str(row->terms.advice->code), "behaviour-differs") &&
                 token_is(source, token_previous(source, qualified_start(source, *at)), "case") &&
                 translation->marks[*at] != MARK_DONE)
            translation->marks[*at] = MARK_QUIET;
    }
    /* C has no nodiscard, and where only names are to change, the compiler's warnings stay. */
    if (options->is_lone_file || options->profile || !translation->view->project->filter.compat ||
        name_has_extension(str(translation->view->file->location), ".c"))
        return;
    for (At at = 1; at < source->tokens.count; at++)
        if (is_punctuator(source, at, '(') && token(source, at)->partner)
            mark_ignored_status(translation, at);
}

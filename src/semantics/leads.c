#include "semantics/leads.h"

#include "syntax/expressions.h"

/* An alias of an alias may stand in an earlier file. */
enum { MAX_ROUNDS = 4 };

typedef struct {
    Arena *arena;
    /* Sets: the aliases and macros for CUDA's types; and all that is declared with those. */
    Map aliases;
    Map names;
    /* There is a new alias. */
    bool has_grown;
} Leads;

/* Streams and their like are only passed around. */
static bool is_type(const Leads *leads, const Source *source, At at) {
    const Word *word = token(source, at)->word;
    const NameRow *row = word && word->rows && word->rows->kind == KIND_TYPE ? word->rows : NULL;
    return (row && (word->tracked_type || (row->target == TARGET_SAME && !row->terms.compat) ||
                    str_in(row->library->name, source->tables->traits[TRAIT_NUMBER_LIBRARY]))) ||
           map_get(&leads->aliases, token_text(source, at));
}

static void add_name(Leads *leads, Map *set, const Source *source, At name) {
    if (name && map_add(leads->arena, set, token_text(source, name)))
        leads->has_grown |= set == &leads->aliases;
}

/* Returns the last token of the declaration that has the type. */
static At add_declared(Leads *leads, const Source *source, At type) {
    const Directive *directive = token_directive(source, type);
    if (directive->kind == DIRECTIVE_DEFINE) {
        add_name(leads, &leads->aliases, source, directive->operand);
        return directive->last;
    }
    At inner = type;
    while (is_punctuator(source, token(source, inner)->parent, '('))
        inner = token(source, inner)->parent;
    At at = statement_start(source, inner);
    for (int steps = 0; at && steps < WALK_LIMIT && !token_in(source, at, "; { }");
         steps++, at = token_after(source, at)) {
        Declaration declaration;
        if (!is_word(source, at) || !declaration_at(source, at, &declaration))
            continue;
        add_name(leads, declaration.what == DECLARES_ALIAS ? &leads->aliases : &leads->names, source, at);
        /* Values in braces fill a member without naming it. */
        if (declaration.what == DECLARES_VARIABLE && declaration.reach == REACH_CLASS &&
            !span_has(source, (Span){type, at}, "*") && token(source, type)->word &&
            token(source, type)->word->rows && token(source, type)->word->rows->target == TARGET_SAME)
            add_name(leads, &leads->names, source, scope_name(source, declaration.scope));
    }
    return at > type ? at : type;
}

static bool has_lead(const Leads *leads, const Source *source) {
    for (At at = 1; at < source->tokens.count; at++) {
        const NameRow *row = word_usual_row(token(source, at)->word);
        if ((row && (row->kind == KIND_BUILTIN || (row->target != TARGET_SAME && !row->terms.compat))) ||
            (is_word(source, at) &&
             (is_type(leads, source, at) || map_get(&leads->names, token_text(source, at)))))
            return true;
    }
    return false;
}

static void add_declarations(Leads *leads, const Source *source) {
    for (At at = 1; at < source->tokens.count; at++) {
        if (token(source, at)->scope == SCOPE_BLOCK && token(source, at)->partner > at &&
            !token(source, at)->directive)
            at = token(source, at)->partner;
        else if (is_word(source, at) && is_type(leads, source, at))
            at = add_declared(leads, source, at);
    }
}

static bool any_home_has_lead(const Leads *leads, const Texts *texts) {
    FOR_EACH (Text *const, text, texts)
        if ((*text)->is_home && file_is_cuda((*text)->prepared->file) && has_lead(leads, (*text)->source))
            return true;
    return false;
}

/* The innermost headers come last among the texts. */
bool texts_have_lead(Arena *arena, const Texts *texts) {
    Leads leads = {arena, .has_grown = true};
    if (any_home_has_lead(&leads, texts))
        return true;
    for (int round = 0; round < MAX_ROUNDS && leads.has_grown; round++) {
        leads.has_grown = false;
        for (size_t i = texts->count; i > 1; i--) {
            const File *file = texts->items[i - 1]->prepared->file;
            if ((leads.aliases.nodes || file->gathered) && !file->is_of_copied_library)
                add_declarations(&leads, texts->items[i - 1]->source);
        }
    }
    return (leads.aliases.nodes || leads.names.nodes) && any_home_has_lead(&leads, texts);
}

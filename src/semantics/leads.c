#include "semantics/leads.h"

#include "syntax/expressions.h"

/* An alias of an alias may stand in an earlier file. */
enum { MAX_ROUNDS = 4 };

typedef struct {
    Arena *arena;
    /* Sets: the aliases and macros for CUDA's types; and all that is declared with those. */
    Map aliases;
    Map names;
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
    if (name && !map_get(set, token_text(source, name)))
        leads->has_grown |= map_add(leads->arena, set, str_copy(leads->arena, token_text(source, name)));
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
        const NameRow *row = token(source, at)->word ? token(source, at)->word->rows : NULL;
        if ((row && (row->kind == KIND_BUILTIN || (row->target != TARGET_SAME && !row->terms.compat))) ||
            (is_word(source, at) &&
             (is_type(leads, source, at) || map_get(&leads->names, token_text(source, at)))))
            return true;
    }
    return false;
}

static const Source *source_of(Cache *cache, const File *file) {
    cache_trim(cache);
    return file_is_cuda(file) ? cache->load(cache->context, file, str("")) : NULL;
}

const bool *leads_find(const Project *project, Cache *cache) {
    Leads leads = {project->arena, .has_grown = true};
    for (int round = 0; round < MAX_ROUNDS && leads.has_grown; round++) {
        leads.has_grown = false;
        FOR_EACH (File *const, file, &project->files) {
            const Source *source =
                (*file)->includers.count && (round > 0 || (*file)->gathered) ? source_of(cache, *file) : NULL;
            for (At at = 1; source && at < source->tokens.count; at++) {
                if (token(source, at)->scope == SCOPE_BLOCK && token(source, at)->partner > at &&
                    !token(source, at)->directive)
                    at = token(source, at)->partner;
                else if (is_word(source, at) && is_type(&leads, source, at))
                    at = add_declared(&leads, source, at);
            }
        }
    }
    bool *has = NEW_ARRAY(project->arena, bool, project->files.count);
    FOR_EACH (File *const, file, &project->files) {
        const Source *source = source_of(cache, *file);
        has[(*file)->id] = source && has_lead(&leads, source);
    }
    return has;
}

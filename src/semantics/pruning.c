#include "semantics/pruning.h"

#include "semantics/parts.h"
#include "semantics/tree.h"
#include "syntax/expressions.h"

struct Waiting {
    Text *text;
    const Part *part;
    struct Waiting *next;
    bool is_needed;
};

typedef VECTOR(Waiting *) Waitings;

static Name *in_unit(const Unit *unit, Name *name) {
    if (name->unit != unit->reader->units_read)
        *name = (Name){name->entries, name->last_user, name->last_asker, name->last_meaning,
                       .unit = unit->reader->units_read};
    return name;
}

/* Once arms are forced, the unit has answered for all the rest. */
static bool is_answered_for(const Unit *unit, const Text *text, Span span) {
    const Source *source = text->source;
    if (!text->is_home || !span.first || !unit->is_forced)
        return text->is_home && span.first;
    size_t next;
    BISECT(next, source->directives.count, source->directives.items[next].hash > span.first);
    for (next--; next < source->directives.count && source->directives.items[next].hash < span.last; next++)
        if (text->arms[source->directives.items[next].branch] != ARM_SEEN)
            return true;
    return false;
}

static Str function_key(Arena *arena, const Text *text, At name) {
    return str_format(arena, "%zu %u", text->prepared->file->id, name);
}

/* A guess, which unit_pruned_too_much() puts to the test. */
static bool lacks_type(const Unit *unit, const Part *body) {
    FOR_EACH (Name *const, word, &body->specifiers)
        if (in_unit(unit, *word)->is_macro)
            return false;
    FOR_EACH (Name *const, type, &body->parameter_types)
        if (!in_unit(unit, *type)->may_be_type && !(*type)->is_macro)
            return !unit->keeps_bodies;
    return false;
}

static Waiting *offer(Unit *unit, Text *text, const Part *part, Waitings *needed) {
    Waiting *waiting = NEW(unit->arena, Waiting);
    Name *name = part->name ? in_unit(unit, part->name) : NULL;
    *waiting = (Waiting){text, part, name ? name->waiting : NULL,
                         (name ? name->is_used : !lacks_type(unit, part)) ||
                             is_answered_for(unit, text, part->span)};
    if (waiting->is_needed)
        PUSH(unit->arena, needed, waiting);
    else if (name)
        name->waiting = waiting;
    else
        map_add(unit->arena, &unit->emptied,
                function_key(unit->arena, text, function_name(text->source, part->span.first)));
    return waiting;
}

static void use(Unit *unit, Name *name, Waitings *needed) {
    if (in_unit(unit, name)->is_used)
        return;
    name->is_used = true;
    for (Waiting *waiting = name->waiting; waiting; waiting = waiting->next) {
        waiting->is_needed = true;
        PUSH(unit->arena, needed, waiting);
    }
}

static void ask_prelude(Unit *unit, Name *name, Meaning meaning) {
    if (in_unit(unit, name)->asked >= meaning)
        return;
    name->asked = (uint8_t)meaning;
    FOR_EACH (const uint32_t, entry, name->entries)
        if (meaning == MEANS_ANY || prelude_is_standard(unit->reader->prelude, *entry))
            PUSH(unit->arena, &unit->entries, *entry);
}

/* A method stays as a declaration. With an empty body, one that is constexpr would make its class invalid. */
static const char *what_is_left(const Source *source, At first) {
    if (!is_punctuator(source, first, '{'))
        return " ";
    bool is_method = token(source, first)->scope == SCOPE_BLOCK &&
                     token(source, token(source, first)->parent)->scope == SCOPE_CLASS;
    return is_method && !span_has(source, (Span){statement_start(source, first), first}, ":") ? ";" : "{}";
}

void unit_prune(Unit *unit) {
    Waitings needed = {0};
    Waitings offered = {0};
    unit->reader->units_read++;
    unit->entries.count = 0;
    unit->emptied = (Map){0};
    bool is_open = false;
    FOR_EACH (Text *const, text, &unit->texts) {
        FOR_EACH (Name *const, type, &(*text)->prepared->whole->types)
            in_unit(unit, *type)->may_be_type = true;
        FOR_EACH (Name *const, macro, &(*text)->prepared->whole->macros)
            in_unit(unit, *macro)->is_macro = true;
        is_open |= (*text)->prepared->whole->opens_prelude;
        (*text)->pruned.count = 0;
        offer(unit, *text, (*text)->prepared->whole, &needed);
    }
    while (needed.count) {
        const Waiting *next = needed.items[--needed.count];
        FOR_EACH (Name *const, word, &next->part->words)
            use(unit, *word, &needed);
        FOR_EACH (const Question, question, &next->part->questions)
            ask_prelude(unit, question->name, is_open ? MEANS_ANY : question->meaning);
        FOR_EACH (const Part *const, part, &next->part->inner)
            PUSH(unit->arena, &offered, offer(unit, next->text, *part, &needed));
    }
    FOR_EACH (Waiting *const, entry, &offered) {
        Text *text = (*entry)->text;
        Span span = (*entry)->part->span;
        if (!(*entry)->is_needed && span.first)
            edits_add(unit->arena, &text->pruned,
                      (Edit){.start = token(text->source, span.first)->offset,
                             .end = token_end(text->source, span.last),
                             .text = str(what_is_left(text->source, span.first))});
    }
}

bool unit_pruned_too_much(Parse *parse) {
    FOR_EACH (Node *const, function, &parse->functions) {
        Place name = node_written(parse, *function);
        if (name.text && !clang_isInvalidDeclaration((*function)->cursor) &&
            map_get(&parse->unit->emptied, function_key(parse->arena, name.text, place_token(name))))
            return true;
    }
    return false;
}

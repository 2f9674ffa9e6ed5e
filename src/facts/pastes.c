#include "facts/pastes.h"

#include "base/buffer.h"
#include "facts/cache.h"
#include "facts/companions.h"
#include "syntax/expressions.h"

/* Macros that pass an argument on may do so in a circle. */
enum { MAX_FORWARDERS = 200 };
/* A file is searched for this many macros before it is lexed; for more, lexing is faster. */
enum { MAX_SEARCHED_MACROS = 16 };

/* The argument as a string of its own is for a message. Joined to another, it may name a symbol. */
static bool is_only_shown(const Source *source, At at) {
    return is_punctuator(source, at - 1, '#') && token_in(source, at - 2, ", <<") &&
           token_in(source, token_next(source, at), ", ) <<") &&
           !token_in(source, callee_of(source, token(source, at)->parent), "dlsym GetProcAddress");
}

/* A body too long to search counts as one that does. */
static bool repeats_parameter(const Source *source, At use) {
    const Directive *definition = token_directive(source, use);
    if (definition->last - definition->body > 10 * WALK_LIMIT)
        return true;
    for (At at = definition->body; at; at = token_next(source, at))
        if (at != use && str_equal(token_text(source, at), token_text(source, use)) &&
            !is_only_shown(source, at))
            return true;
    return false;
}

static Str hip_prefix_for(const Tables *tables, Matcher *matcher, Arena *arena, Str prefix) {
    for (size_t i = tables->pastes.count; i > 0; i--)
        if (matcher_run(matcher, tables->pastes.items[i - 1]->pattern, prefix) == MATCH_YES)
            return matcher_expand(matcher, arena, tables->pastes.items[i - 1]->hip);
    return str("");
}

void pastes_gather(const Tables *tables, Matcher *matcher, File *file, Arena *arena, const Source *source,
                   const Directive *definition) {
    for (At at = definition->body; at; at = token_next(source, at)) {
        if (!is_word(source, at) || !is_punctuator(source, token_next(source, at), PASTE) ||
            is_punctuator(source, token_previous(source, at), PASTE) ||
            macro_parameter(source, at) != NOT_FOUND)
            continue;
        Paste paste = {.offset = token(source, at)->offset, .is_whole_body = at == definition->body};
        paste.hip_prefix = hip_prefix_for(tables, matcher, arena, token_text(source, at));
        if (paste.hip_prefix.length == 0)
            continue;
        for (;; at += 2) {
            size_t parameter = macro_parameter(source, at);
            PUSH(arena, &paste.pieces, (PastePiece){str_copy(arena, token_text(source, at)), parameter});
            paste.shares_parameter |= parameter != NOT_FOUND && repeats_parameter(source, at);
            if (at + 2 > definition->last || !is_punctuator(source, at + 1, PASTE))
                break;
        }
        paste.is_whole_body &= at == definition->last;
        paste.macro = str_copy(arena, token_text(source, definition->operand));
        PUSH(arena, &file->pastes, NEW(arena, Paste));
        *LAST(&file->pastes) = paste;
    }
}

Paste *pastes_index(Arena *arena, PasteIndex *index, Paste *paste) {
    Buffer form = {.arena = arena};
    buffer_format(&form, "%s %d %d %p", paste->macro.data, paste->is_whole_body, paste->shares_parameter,
                  paste->forwards ? (void *)paste->tally : NULL);
    FOR_EACH (const PastePiece, piece, &paste->pieces)
        buffer_format(&form, " %zu %s", piece->parameter,
                      piece->parameter == NOT_FOUND ? piece->text.data : "");
    void **twin = map_slot(arena, &index->by_form, buffer_text(&form));
    if (*twin)
        return *twin;
    Pastes *same_named = MAP_OBTAIN(arena, &index->by_macro, paste->macro, Pastes);
    if (same_named->count == 0)
        PUSH(arena, &index->macros, paste->macro);
    PUSH(arena, same_named, paste);
    return *twin = paste;
}

const Pastes *pastes_named_at(const PasteIndex *index, const Source *source, At at) {
    static const Pastes none = {0};
    const Pastes *found = is_word(source, at) && at != token_directive(source, at)->operand
                              ? map_get(&index->by_macro, token_text(source, at))
                              : NULL;
    return found ? found : &none;
}

bool paste_use_at(Arena *arena, const Paste *paste, const Source *source, At at, Spans *arguments) {
    At open = call_parenthesis(source, at);
    *arguments = open ? split_list(arena, source, open, token(source, open)->partner) : (Spans){0};
    FOR_EACH (const PastePiece, piece, &paste->pieces)
        if (piece->parameter != NOT_FOUND && piece->parameter >= arguments->count)
            return false;
    return true;
}

static At argument_start(const Spans *arguments, size_t parameter) {
    return arguments->items && parameter < arguments->count ? arguments->items[parameter].first : 0;
}

Str paste_result(Arena *arena, const Paste *paste, const Source *source, const Spans *arguments) {
    Buffer name = {.arena = arena};
    FOR_EACH (const PastePiece, piece, &paste->pieces) {
        At first = argument_start(arguments, piece->parameter);
        if (macro_parameter(source, first) != NOT_FOUND)
            return str("");
        buffer_add(&name, piece->parameter == NOT_FOUND ? piece->text : token_text(source, first));
    }
    return buffer_text(&name);
}

bool paste_is_rewritten(const Paste *paste) {
    const Paste *tally = paste->tally;
    /* With no use to go by, a prefix as short as "cu" could be anything. */
    return tally->cuda_uses > 0 || (tally->other_uses == 0 && tally->pieces.items[0].text.length > 2);
}

static void add_forwarder(Project *project, Paste *paste, File *file, const Source *source, At use,
                          const Spans *arguments) {
    Arena *arena = project->arena;
    const Directive *definition = token_directive(source, use);
    Paste *outer = NEW(arena, Paste);
    *outer = (Paste){
        .macro = str_copy(arena, token_text(source, definition->operand)),
        .hip_prefix = paste->hip_prefix,
        .shares_parameter = paste->shares_parameter,
        .forwards = true,
        .tally = paste->tally,
    };
    FOR_EACH (const PastePiece, inner, &paste->pieces) {
        PastePiece piece = *inner;
        if (piece.parameter != NOT_FOUND) {
            At first = argument_start(arguments, piece.parameter);
            piece = (PastePiece){str_copy(arena, token_text(source, first)), macro_parameter(source, first)};
            outer->shares_parameter |= piece.parameter != NOT_FOUND && repeats_parameter(source, first);
        }
        PUSH(arena, &outer->pieces, piece);
    }
    PUSH(arena, &file->pastes, outer);
}

typedef struct {
    Project *project;
    Arena *scratch;
    Cache *cache;
    /* For each file's id, how many of its pastes have been surveyed. */
    size_t *surveyed;
    size_t forwarders;
} Survey;

static void count_uses(Survey *survey, const PasteIndex *index, File *file, const Source *source) {
    Spans arguments;
    for (At at = 1; at < source->tokens.count; at++) {
        FOR_EACH (Paste *const, paste, pastes_named_at(index, source, at)) {
            if (!paste_use_at(survey->scratch, *paste, source, at, &arguments))
                continue;
            Paste *tally = (*paste)->tally;
            Str name = paste_result(survey->scratch, *paste, source, &arguments);
            const Word *word = tables_word(survey->project->tables, name);
            file->needs_tokens = true;
            if (word)
                map_add(survey->project->arena, &survey->project->pasted_names, word->text);
            if (name.length)
                ++*(word && word->rows ? &tally->cuda_uses : &tally->other_uses);
            else if (survey->forwarders++ < MAX_FORWARDERS)
                add_forwarder(survey->project, *paste, file, source, at, &arguments);
        }
    }
}

/* The pastes that are new to one group of files. */
typedef struct {
    const File *group;
    PasteIndex index;
} PasteBatch;

typedef VECTOR(PasteBatch *) PasteBatches;

static PasteBatches new_pastes(Survey *survey) {
    PasteBatches batches = {0};
    Map by_group = {0};
    FOR_EACH (File *const, file, &survey->project->files) {
        for (size_t *done = &survey->surveyed[(*file)->id]; *done < (*file)->pastes.count; ++*done) {
            PasteBatch *batch =
                MAP_OBTAIN(survey->scratch, &by_group, str(group_of(*file)->location), PasteBatch);
            if (!batch->group)
                PUSH(survey->scratch, &batches, batch);
            batch->group = group_of(*file);
            Paste *paste = (*file)->pastes.items[*done];
            Paste *first = pastes_index(survey->scratch, &batch->index, paste);
            if (!paste->forwards)
                paste->tally = first;
        }
    }
    return batches;
}

static const Source *load_user(const Cache *cache, const File *file, const Strs *macros) {
    if (macros->count > MAX_SEARCHED_MACROS)
        return cache->load(cache->context, file, str(""));
    const Source *source = NULL;
    for (size_t i = 0; !source && i < macros->count; i++)
        source = cache->load(cache->context, file, macros->items[i]);
    return source;
}

static void survey_batch(Survey *survey, const PasteBatch *batch) {
    const Companions *companions = companions_of(survey->project, survey->scratch, batch->group);
    FOR_EACH (File *, user, &companions->files) {
        const Source *source = load_user(survey->cache, *user, &batch->index.macros);
        if (source)
            count_uses(survey, &batch->index, *user, source);
        cache_trim(survey->cache);
    }
}

void pastes_survey(Project *project, Arena *scratch, Cache *cache) {
    Survey survey = {project, scratch, cache, NEW_ARRAY(scratch, size_t, project->files.count), 0};
    for (PasteBatches batches = new_pastes(&survey); batches.count; batches = new_pastes(&survey))
        FOR_EACH (PasteBatch *const, batch, &batches)
            survey_batch(&survey, *batch);
}

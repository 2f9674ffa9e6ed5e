/* What the 32-lane layer cannot make right: threads that count on running apart, and AMD code that counts on
 * 64 lanes. */
#include "facts/lookup.h"
#include "rules/translation.h"
#include "syntax/evaluate.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

#include <strings.h>

static bool name_holds(const Source *source, At at, const char *part) {
    Str name = token_text(source, at);
    for (size_t i = 0; is_word(source, at) && i + strlen(part) <= name.length; i++)
        if (strncasecmp(name.data + i, part, strlen(part)) == 0)
            return true;
    return false;
}

static bool names_thread(const Source *source, At at) {
    return token_in(source, at, "threadIdx tid tx thread_rank") || name_holds(source, at, "lane");
}

/* Is the token under an "if" that picks one thread, as in if (threadIdx.x == 0)? */
static bool runs_on_one_thread(const Source *source, At at) {
    for (int depth = 0; at && depth < WALK_LIMIT; depth++, at = scope_around(source, at)) {
        At close = token_previous(source, at);
        At open = token(source, close)->partner;
        bool picks = false;
        bool compares = false;
        if (!is_punctuator(source, close, ')') || !token_is(source, token_previous(source, open), "if"))
            continue;
        for (At inner = open; inner < close && inner - open < WALK_LIMIT; inner++) {
            picks |= token_in(source, inner, "threadIdx tid tx thread_rank");
            compares |= token_in(source, inner, "== !");
        }
        if (picks && compares)
            return true;
    }
    return false;
}

static bool does_nothing(const Source *source, Span body) {
    for (At at = body.first; at && at <= body.last;
         at = token_after(source, at) ? (is_punctuator(source, at, '{') ? at + 1 : token_after(source, at))
                                      : 0)
        if (!token_in(source, at, "; { } ( __threadfence __threadfence_block __nanosleep continue"))
            return false;
    return body.last != 0;
}

/* A lock is taken with constants. A retry that stores a value which it computed is lock-free, and always
 * ends. */
static bool only_waits(Arena *arena, const Source *source, At open) {
    bool reads = false;
    for (At at = open + 1; at < token(source, open)->partner; at++) {
        At call = is_word(source, at) ? call_parenthesis(source, at) : 0;
        if (token_in(source, at, "++ -- += -= >>= <<=") || (call && !name_holds(source, at, "atomic")))
            return false;
        Spans arguments = split_list(arena, source, call, token(source, call)->partner);
        if (arguments.count > 1 && token(source, arguments.items[1].first)->kind != TOKEN_NUMBER &&
            !looks_like_macro(source, arguments.items[1].first))
            return false;
        reads |= is_word(source, at) && !token_in(source, at, "true false");
    }
    return reads;
}

/* A name with too many uses to look at may well be. */
static bool is_set_in(Translation *translation, At name, At body) {
    const Source *source = translation->source;
    Indexes uses = lookup_occurrences_in(translation->view, source, token_text(source, name),
                                         (Span){body, token(source, body)->partner});
    if (uses.count > WALK_LIMIT)
        return true;
    FOR_EACH (const At, use, &uses) {
        Declaration declaration;
        bool is_set =
            token_in(source, token_next(source, postfix_end(source, *use)), "= += -= |= &= ++ --") ||
            name_holds(source, callee_of(source, token(source, *use)->parent), "atomic");
        if (is_set && !declaration_at(source, *use, &declaration))
            return true;
    }
    return false;
}

/* A flag that the function never sets is another kernel's, or the host's, to set. */
static bool waits_for_own_kernel(Translation *translation, At open) {
    const Source *source = translation->source;
    At body = function_around(source, open);
    for (At at = open + 1; at < token(source, open)->partner; at++)
        if (name_holds(source, at, "atomic") ||
            (is_word(source, at) && token(source, at)->parent == open && is_set_in(translation, at, body)))
            return true;
    return false;
}

static void check_loop(Translation *translation, At keyword) {
    const Source *source = translation->source;
    At open = token_next(source, keyword);
    At before = token_previous(source, keyword);
    At first = token_after(source, open);
    Span body = {first, statement_end(source, first)};
    if (is_punctuator(source, before, '}') && token_is(source, token_before(source, before), "do")) {
        body = (Span){token(source, before)->partner, before};
        keyword = token_before(source, before);
    } else if (is_punctuator(source, before, ';') &&
               token_is(source, statement_start(source, before), "do")) {
        return;
    }
    if (is_punctuator(source, open, '(') && does_nothing(source, body) &&
        only_waits(translation->arena, source, open) && execution_space(source, keyword) == RUNS_ON_DEVICE &&
        !runs_on_one_thread(source, keyword) && waits_for_own_kernel(translation, open))
        advise_by_key(translation, token_previous(source, open), "spin-wait", str("while"));
}

static bool has_full_mask(const Source *source, At name) {
    At mask = name + 2;
    return is_punctuator(source, mask, ')') || token_in(source, mask, "~ -") ||
           name_holds(source, mask, "full") || number_value(token_text(source, mask)).number == 0xffffffff;
}

/* The first call in the arm that all of a warp's lanes, or with `barrier` all of a block's threads, must
 * reach. */
static At meeting_in(const Translation *translation, Span arm, bool barrier) {
    const Source *source = translation->source;
    for (At at = arm.first; at && at <= arm.last && at - arm.first < 4 * WALK_LIMIT; at++) {
        const Word *word = token(source, at)->word;
        if (!word || !call_parenthesis(source, at))
            continue;
        bool is_warp_call = str_is(word->text, "__syncwarp") ||
                            (str_starts(word->text, str("__")) && str_ends(word->text, str("_sync")));
        if (barrier ? str_is(word->text, "__syncthreads") : is_warp_call && has_full_mask(source, at))
            return at;
    }
    return 0;
}

static void check_arms(Translation *translation, At keyword) {
    const Source *source = translation->source;
    At open = token_next(source, keyword);
    bool splits_lanes = false;
    bool splits_threads = false;
    for (At at = open; is_punctuator(source, open, '(') && at < token(source, open)->partner; at++) {
        splits_threads |=
            names_thread(source, at) || (name_holds(source, at, "warp") && name_holds(source, at, "id"));
        splits_lanes |= name_holds(source, at, "lane") || (splits_threads && token_in(source, at, "% &"));
    }
    Span first = {token_after(source, open),
                  splits_threads ? statement_end(source, token_after(source, open)) : 0};
    At otherwise = token_next(source, first.last);
    if (!token_is(source, otherwise, "else"))
        return;
    Span second = {otherwise, statement_end(source, otherwise)};
    At call =
        splits_lanes && meeting_in(translation, first, false) ? meeting_in(translation, second, false) : 0;
    At barrier = meeting_in(translation, first, true) ? meeting_in(translation, second, true) : 0;
    if (call)
        advise_by_key(translation, call, "split-warp-call", token_text(source, call));
    if (barrier)
        advise_by_key(translation, barrier, "split-barrier", token_text(source, barrier));
}

/* WARP_SIZE = 64, warpSize == 64, a shuffle 64 wide, or a macro that hands the GPU's own size to other code.
 */
static bool counts_on_64_lanes(const Source *source, At at) {
    const Directive *directive = token_directive(source, at);
    At name = at == directive->body ? directive->operand : token_previous(source, at);
    name = token_in(source, name, "= == {") ? token_previous(source, name) : name;
    bool names_size = (name_holds(source, name, "warp") || name_holds(source, name, "wave")) &&
                      (name_holds(source, name, "size") || name_holds(source, name, "width") ||
                       name_holds(source, name, "lanes"));
    if (!token_in(source, at, "64 64u 64U"))
        return names_size && at == directive->body && token_branch(source, at) != source->guard;
    return names_size || (is_punctuator(source, token_next(source, at), ')') &&
                          name_holds(source, callee_of(source, token(source, at)->parent), "__shfl"));
}

void rule_warp_hazards(Translation *translation) {
    const Source *source = translation->source;
    const View *view = translation->view;
    for (At at = 1; at < source->tokens.count; at++) {
        if (token(source, at)->punctuator)
            continue;
        bool is_size =
            token(source, at)->kind == TOKEN_NUMBER
                ? token_in(source, at, "64 64u 64U")
                : token(source, at)->directive &&
                      token_in(source, at, "warpSize __AMDGCN_WAVEFRONT_SIZE __AMDGCN_WAVEFRONT_SIZE__");
        if (is_size && view->project->filter.warp32 && view_is_amd_only(view, at) &&
            counts_on_64_lanes(source, at))
            advise_by_key(translation, at, "assumes-64", str("64"));
        else if (token_is(source, at, "while") && !view_is_amd_only(view, at))
            check_loop(translation, at);
        else if (token_is(source, at, "if") && !view_is_amd_only(view, at))
            check_arms(translation, at);
    }
}

/* Members of CUDA's structs that HIP's lack, spell differently, or fill with something else. */
#include "facts/types.h"
#include "rules/translation.h"
#include "syntax/expressions.h"

static bool is_only_printed(const Source *source, Span use) {
    At before = token_previous(source, use.first);
    At after = token_next(source, use.last);
    if (is_punctuator(source, before, SHIFT_LEFT) && token_in(source, after, "<< ;"))
        return true;
    At open = token(source, use.first)->parent;
    if (!callee_of(source, open) || !token_in(source, before, ", (") || !token_in(source, after, ", )"))
        return false;
    At at = token_next(source, open);
    for (int steps = 0; steps < WALK_LIMIT && at && at < use.first; steps++, at = token_after(source, at))
        if (token(source, at)->kind == TOKEN_STRING)
            return true;
    return token_is(source, callee_of(source, open), "to_string");
}

static bool is_written(const Source *source, Span use) {
    At before = token_previous(source, use.first);
    return token_in(source, token_next(source, use.last), "= += -= *= /=") ||
           (is_punctuator(source, before, '&') && token_in(source, token_previous(source, before), "( , ="));
}

/* A test that only turns away GPUs which no CUDA has supported for years. */
static bool is_ancient_test(const Source *source, At member) {
    At sign = token_next(source, member);
    return token_in(source, sign, "< <= == >= >") && token_in(source, token_next(source, sign), "0 1 2 3");
}

static void wrap_read(Translation *translation, Span use, const NameRow *row) {
    const Source *source = translation->source;
    At before = token_previous(source, use.first);
    if (is_written(source, use) || str_equal(token_text(source, callee_of(source, before)), row->hip))
        return;
    wrap_span(translation, use, str_format(translation->arena, "%.*s(", STR_ARG(row->hip)), str(")"),
              RULE_LANES);
    need_compat(translation, row->terms.compat, use.first);
}

static void apply_row(Translation *translation, Span use, const NameRow *row) {
    const Source *source = translation->source;
    bool is_read = !is_only_printed(source, use) && !is_written(source, use);
    if (row->target == TARGET_SAME && is_read && has_trait(translation, use.last, TRAIT_CAPABILITY) &&
        is_ancient_test(source, use.last))
        advise_by_key(translation, use.last, "old-capability", row->cuda);
    else if (row->target != TARGET_SAME || is_read)
        advise_on_row(translation, use.last, row, row->cuda);
    if (row->target == TARGET_RENAMED && row->terms.compat)
        wrap_read(translation, use, row);
    else if (row->target == TARGET_RENAMED)
        replace_token(translation, use.last, row->hip, RULE_TYPE);
}

/* Short names such as "id" are anybody's. One like "gpuPciSubsystemID" is CUDA's unless the project declares
 * it. */
static bool is_distinctive(Str member) {
    for (size_t i = 1; i < member.length; i++)
        if (member.data[i] >= 'A' && member.data[i] <= 'Z')
            return member.length >= strlen("warpSize");
    return false;
}

static void translate_member(Translation *translation, At member) {
    const Source *source = translation->source;
    View *view = translation->view;
    At last = token_previous(source, token_previous(source, member));
    Span object = {postfix_start(source, last), last};
    RowFilter filter = view_filter(view, member);
    for (const NameRow *row = token(source, member)->word->fields; row && object.first; row = row->next) {
        Str rest = row->cuda;
        Str owner = str_cut(&rest, '.');
        if (!row_applies(&row->terms, &filter) || !view_names_type(view, owner))
            continue;
        Type type = types_of(view, object);
        bool is_cudas = type.base == TYPE_RECORD && str_equal(type.name, owner);
        bool is_likely = type.base == TYPE_UNKNOWN &&
                         (row->target == TARGET_SAME ||
                          (is_distinctive(rest) && (row->target == TARGET_MISSING || row->terms.compat)));
        if (is_likely && view_declares_member(view, rest)) {
            if (row->target != TARGET_SAME)
                advise_by_key(translation, member, "unsure-owner", rest);
        } else if (is_cudas || is_likely) {
            apply_row(translation, (Span){object.first, member}, row);
            return;
        }
    }
}

void rule_fields(Translation *translation) {
    const Source *source = translation->source;
    FOR_EACH (const At, at, &translation->words)
        if (token(source, *at)->word->fields && is_member_access(source, token_previous(source, *at)) &&
            !is_punctuator(source, token_next(source, *at), '('))
            translate_member(translation, *at);
}

/* Members of CUDA's structs that HIP's lack, spell differently, or fill with something else. */
#include "facts/file_names.h"
#include "rules/translation.h"
#include "syntax/evaluate.h"
#include "syntax/expressions.h"

/* CUDA's emulator reported 9999, which old code still tests for. No GPU comes near that. */
enum { LEAST_EMULATOR_MAJOR = 90 };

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

/* With no test of __CUDA_ARCH__ to go with it, a test for a newer GPU is about some feature. */
static bool asks_for_newer(const Translation *translation, At member) {
    const Source *source = translation->source;
    At sign = token_next(source, member);
    int64_t major = number_value(token_text(source, token_next(source, sign))).number;
    return token_is(source, member, "major") && token_in(source, sign, "== >= >") &&
           !translation->view->project->compares_arch && major < LEAST_EMULATOR_MAJOR &&
           major + is_punctuator(source, sign, '>') > 8;
}

static void wrap_read(Translation *translation, Span use, const NameRow *row) {
    const Source *source = translation->source;
    At before = token_previous(source, use.first);
    if (is_written(source, use) || str_equal(token_text(source, callee_of(source, before)), row->hip))
        return;
    wrap_span(translation, use, str_format(translation->arena, "%.*s(", STR_ARG(row->hip)), str(")"),
              row->terms.needs_warp32 ? RULE_LANES : RULE_COMPAT);
    need_compat(translation, row->terms.compat, use.first);
}

static void apply_row(Translation *translation, Span use, const NameRow *row) {
    const Source *source = translation->source;
    bool is_read = !is_only_printed(source, use) && !is_written(source, use);
    if (row->target == TARGET_SAME && is_read && has_trait(translation, use.last, TRAIT_CAPABILITY) &&
        is_ancient_test(source, use.last))
        advise_by_key(translation, use.last, "old-capability", row->cuda);
    else if (row->terms.compat && asks_for_newer(translation, use.last))
        advise_by_key(translation, use.last, "newer-capability", row->cuda);
    else if (row->target != TARGET_SAME || is_read)
        advise_on_row(translation, use.last, row, row->cuda);
    if (row->target == TARGET_RENAMED && row->terms.compat)
        wrap_read(translation, use, row);
    else if (row->target == TARGET_RENAMED)
        replace_token(translation, use.last, row->hip, RULE_TYPE);
}

static bool has_owner(const Facts *members, Str owner) {
    FOR_EACH (const Fact, member, members)
        if (fact_has_type(member, owner))
            return true;
    return false;
}

/* Is it a variable whose latest declaration spells the type? clang drops a whole expression in which a name
 * is unknown, such as a macro of the build's. */
static bool is_declared_as(const Source *source, Span object, Str type) {
    Declaration declaration;
    for (At at = object.first - 1; object.first == object.last && at && object.first - at < WALK_LIMIT; at--)
        if (str_equal(token_text(source, at), token_text(source, object.first)) &&
            declaration_at(source, at, &declaration))
            return str_equal(token_text(source, declaration.type.last), type);
    return false;
}

/* An object may come from a header that is missing. Then only a read that would compile and mislead is
 * followed up. */
static void translate_member(Translation *translation, At member) {
    const Source *source = translation->source;
    View *view = translation->view;
    At last = token_previous(source, token_previous(source, member));
    At object = postfix_start(source, last);
    RowFilter filter = view_filter(view, member);
    Facts members = view_facts(view, FACT_MEMBER, member);
    for (const NameRow *row = token(source, member)->word->fields; row; row = row->next) {
        Str rest = row->cuda;
        Str owner = str_cut(&rest, '.');
        bool is_declared =
            object && members.count == 0 && is_declared_as(source, (Span){object, last}, owner);
        bool is_sure_enough =
            is_declared || (object && (members.count || !has_trait(translation, member, TRAIT_CAPABILITY)));
        if (!row_applies(&row->terms, &filter) || (row->terms.compat && !is_sure_enough))
            continue;
        bool is_likely = members.count == 0 && (row->target == TARGET_SAME || row->terms.compat) &&
                         view_names_type(view, owner);
        bool is_unsure = is_likely ? view_declares_member(view, rest) && !is_declared
                                   : members.count > 1 && !members.items[0].text.length;
        if (!is_likely && !has_owner(&members, owner))
            continue;
        if (is_unsure && row->target == TARGET_RENAMED)
            advise_by_key(translation, member, "unsure-owner", rest);
        else if (!is_unsure || !is_likely)
            apply_row(translation, (Span){object ? object : member, member}, row);
        return;
    }
}

/* C++ takes designators only in the order of the members, but clang and C take any. */
static void name_member(Translation *translation, const Fact *value) {
    const File *file = translation->view->file;
    At at = token_at_offset(translation->source, value->start);
    const Word *word = tables_word(translation->tables, value->detail);
    bool has_counterpart = true;
    for (const NameRow *row = word ? word->fields : NULL; row; row = row->next) {
        Str rest = row->cuda;
        has_counterpart &= row->target == TARGET_SAME || !fact_has_type(value, str_cut(&rest, '.'));
    }
    if (has_counterpart && (!file->in_host_unit || name_has_extension(str(file->location), ".c")))
        insert_before(translation, at, str_format(translation->arena, ".%.*s = ", STR_ARG(value->detail)),
                      RULE_TYPE);
    else if (is_punctuator(translation->source, token_previous(translation->source, at), '{') ||
             !has_counterpart)
        advise_by_key(translation, at, "reordered-members",
                      str_cut_word(&(Str){value->text.data, value->text.length}));
}

void rule_fields(Translation *translation) {
    const Source *source = translation->source;
    FOR_EACH (const At, at, &translation->words)
        if (token(source, *at)->word->fields && is_member_access(source, token_previous(source, *at)) &&
            !is_punctuator(source, token_next(source, *at), '('))
            translate_member(translation, *at);
    Facts values = facts_of_kind(&translation->view->file->meaning, FACT_POSITIONAL);
    FOR_EACH (const Fact, value, &values)
        if (!view_is_amd_only(translation->view, token_at_offset(source, value->start)))
            name_member(translation, value);
}

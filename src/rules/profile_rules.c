/* What a profile says of names, strings and plain text. Its headers are in includes.c. */
#include "base/buffer.h"
#include "rules/translation.h"

static bool holds(const Translation *translation, size_t section) {
    return set_has(translation->view->file->sections, section);
}

/* The row that renames the word wherever it stands, or NULL. */
static const NameRow *plain_row(const Translation *translation, const Word *word) {
    const NameRow *row = word ? rows_choose(word->rows, &translation->view->project->filter) : NULL;
    return row && row->kind != KIND_NAMESPACE ? row : NULL;
}

static bool is_in_users_map(const Word *word) {
    return word && word->rows && word->rows->terms.from_user;
}

static Str with_parts(const Translation *translation, Str name) {
    FOR_EACH (const Phrase, part, &translation->options->profile->parts)
        if (name.length >= part->old.length && holds(translation, part->section) &&
            str_find(name, part->old) != NOT_FOUND)
            name = str_replace(translation->arena, name, part->old, part->new);
    return name;
}

static Str cut_part(Str *name) {
    Str part = str_cut(name, ':');
    *name = str_from(*name, name->length > 0);
    return part;
}

/* The last token of the name, if it starts at this one; else 0. */
static At name_end(const Source *source, At at, Str name) {
    while (token_text(source, at).length && str_equal(token_text(source, at), cut_part(&name))) {
        if (name.length == 0)
            return at;
        if (!is_punctuator(source, token_next(source, at), COLONS))
            break;
        at = token_next(source, token_next(source, at));
    }
    return 0;
}

/* Part by part where it can, so that what stands between them stays. */
static void replace_phrase(Translation *translation, Span span, const Phrase *phrase) {
    const Source *source = translation->source;
    Str rest = phrase->new;
    if (str_count_byte(phrase->old, ':') != str_count_byte(rest, ':')) {
        replace_span(translation, span, rest, RULE_NAME);
        return;
    }
    for (At at = span.first; rest.length; at = token_next(source, token_next(source, at)))
        replace_token(translation, at, cut_part(&rest), RULE_NAME);
}

static bool translate_phrase(Translation *translation, At at, const Word *word) {
    for (const Phrase *phrase = word->phrases; phrase; phrase = phrase->next) {
        At last = holds(translation, phrase->section) ? name_end(translation->source, at, phrase->old) : 0;
        if (last && !is_in_users_map(token(translation->source, last)->word)) {
            replace_phrase(translation, (Span){at, last}, phrase);
            return true;
        }
    }
    return false;
}

static void translate_parts(Translation *translation) {
    const Source *source = translation->source;
    for (At at = 1; at < source->tokens.count; at++) {
        if (!is_word(source, at) || translation->marks[at] == MARK_DONE)
            continue;
        const NameRow *row = plain_row(translation, token(source, at)->word);
        Str name = token_text(source, at);
        Str renamed = row && (row->target == TARGET_RENAMED || row->terms.from_user)
                          ? name
                          : with_parts(translation, name);
        if (renamed.data != name.data)
            replace_token(translation, at, renamed, RULE_PATTERN);
    }
}

static size_t word_length(Str text) {
    size_t length = 0;
    while (length < text.length && is_word_byte(text.data[length]))
        length++;
    return length;
}

/* What the name that starts the text becomes. */
static Phrase name_in_text(const Translation *translation, Str text) {
    Str name = str_slice(text, 0, word_length(text));
    const Word *word = tables_word(translation->tables, name);
    for (const Phrase *phrase = word && !is_in_users_map(word) ? word->phrases : NULL; phrase;
         phrase = phrase->next)
        if (holds(translation, phrase->section) && str_starts(text, phrase->old) &&
            word_length(str_from(text, phrase->old.length)) == 0)
            return *phrase;
    const NameRow *row = plain_row(translation, word);
    bool is_renamed = row && row->target == TARGET_RENAMED && !row->terms.compat;
    return (Phrase){name, is_renamed ? row->hip : with_parts(translation, name), 0, NULL};
}

/* The header of an include in source code that a string holds. `old` is empty if the text starts with none.
 */
static Phrase header_in_text(const Translation *translation, Str before, Str text) {
    Phrase header = {str_slice(text, 0, 0), str(""), 0, NULL};
    if (!str_ends(before, str("include <")) && !str_ends(before, str("include \"")) &&
        !str_ends(before, str("include \\\"")))
        return header;
    size_t length = 0;
    while (length < text.length && !strchr(">\"\\\r\n", text.data[length]))
        length++;
    header.old = str_slice(text, 0, length);
    const NameRow *row =
        rows_choose(tables_header(translation->tables, header.old), &translation->view->project->filter);
    if (!row || !row->terms.from_user)
        header.new = profile_header(translation->options->profile, translation->view->file->sections,
                                    translation->arena, header.old);
    if (header.new.length == 0)
        header.new = row && row->target == TARGET_RENAMED ? row->hip : header.old;
    return header;
}

static void translate_names_in(Translation *translation, size_t start, size_t end) {
    Str text = str_slice(translation->source->text, 0, end);
    for (size_t at = start; at < end;) {
        if (!is_word_byte(text.data[at])) {
            /* The letter of an escape is not the start of a name. */
            at += text.data[at] == '\\' ? 2 : 1;
            continue;
        }
        Phrase found = header_in_text(translation, str_slice(text, 0, at), str_from(text, at));
        if (found.old.length == 0)
            found = name_in_text(translation, str_from(text, at));
        if (!str_equal(found.old, found.new))
            edit_bytes(translation, at, at + found.old.length, found.new, RULE_PATTERN);
        at += found.old.length;
    }
}

static void warn_of_slowness(Translation *translation, const Rewrite *rewrite, size_t offset) {
    advise_on_bytes(translation, offset, 0, tables_advice(translation->tables, str("slow-pattern")),
                    rewrite->written);
}

/* A match becomes the rule's text; or, if that is empty, has the names in it translated. */
static void apply_rewrites(Translation *translation, Matcher *matcher, const Rewrites *rewrites,
                           Str subject) {
    size_t base = subject.length ? (size_t)(subject.data - translation->source->text.data) : 0;
    FOR_EACH (const Rewrite, rewrite, rewrites) {
        Occurrence found = {0};
        while (subject.length && holds(translation, rewrite->section) &&
               matcher_next(matcher, rewrite->pattern, subject, &found) == MATCH_YES) {
            Str text = matcher_expand(matcher, translation->arena, rewrite->text);
            if (rewrite->text.length == 0)
                translate_names_in(translation, base + found.start, base + found.end);
            else if (!str_equal(text, str_slice(subject, found.start, found.end)))
                edit_bytes(translation, base + found.start, base + found.end, text, RULE_PATTERN);
        }
        if (found.gave_up)
            warn_of_slowness(translation, rewrite, base + found.end);
    }
}

/* Between its first and last quotes. */
static Str written_content(const Source *source, At at) {
    Str written = span_text(source, (Span){at, at});
    size_t first = str_find_byte(written, '"');
    size_t last = str_find_last_byte(written, '"');
    return first < last ? str_slice(written, first + 1, last) : str("");
}

static void translate_strings(Translation *translation, Matcher *matcher) {
    const Source *source = translation->source;
    for (At at = 1; at < source->tokens.count; at++) {
        size_t before = translation->result.edits.count;
        if (token(source, at)->kind == TOKEN_STRING && translation->marks[at] != MARK_DONE)
            apply_rewrites(translation, matcher, &translation->options->profile->strings,
                           written_content(source, at));
        if (translation->result.edits.count > before)
            mark_span(translation, (Span){at, at}, MARK_QUIET);
    }
}

static bool has_parts(const Profile *profile, Set sections) {
    FOR_EACH (const Phrase, part, &profile->parts)
        if (set_has(sections, part->section))
            return true;
    return false;
}

void rule_profile(Translation *translation) {
    const Profile *profile = translation->options->profile;
    if (!profile)
        return;
    Matcher *matcher = matcher_new(translation->arena);
    apply_rewrites(translation, matcher, &profile->replacements, translation->source->text);
    FOR_EACH (const At, at, &translation->words)
        if (translation->marks[*at] != MARK_DONE)
            translate_phrase(translation, *at, token(translation->source, *at)->word);
    if (has_parts(profile, translation->view->file->sections))
        translate_parts(translation);
    if (profile->strings.count)
        translate_strings(translation, matcher);
}

static bool uses_32_lanes(const Translation *translation) {
    FOR_EACH (const Edit, edit, &translation->result.edits)
        if (edit->rule == RULE_LANES)
            return true;
    return false;
}

static void warn_of_mixed_lanes(Translation *translation, const Phrase *name) {
    const Source *source = translation->source;
    for (At at = 1; at < source->tokens.count; at++)
        if (is_word(source, at) && name_end(source, at, name->old) &&
            !view_is_amd_only(translation->view, at))
            advise_by_key(translation, at, "mixed-lanes", name->old);
}

static bool is_allowed(const Translation *translation, const Diagnostic *diagnostic) {
    FOR_EACH (const Phrase, code, &translation->options->profile->allowed)
        if (holds(translation, code->section) && str_is(code->old, diagnostic->code))
            return true;
    return false;
}

void rule_profile_warnings(Translation *translation) {
    const Profile *profile = translation->options->profile;
    if (!profile)
        return;
    FOR_EACH (const Phrase, name, &profile->lanes)
        if (holds(translation, name->section) && uses_32_lanes(translation))
            warn_of_mixed_lanes(translation, name);
    Diagnostics *diagnostics = &translation->result.diagnostics;
    size_t kept = 0;
    FOR_EACH (const Diagnostic, diagnostic, diagnostics)
        if (!is_allowed(translation, diagnostic))
            diagnostics->items[kept++] = *diagnostic;
    diagnostics->count = kept;
}

Translated translate_text(Arena *arena, const Project *project, const File *file, Str text,
                          const RuleOptions *options) {
    Source source = {.text = text};
    View view = {.arena = arena, .project = project, .file = file, .source = &source};
    Translation translation = {arena, &view, &source, project->tables, .options = options};
    Matcher *matcher = matcher_new(arena);
    apply_rewrites(&translation, matcher, &options->profile->replacements, text);
    apply_rewrites(&translation, matcher, &options->profile->strings, text);
    edits_settle(&translation.result.edits);
    return translation.result;
}

bool profile_may_change(const Profile *profile, const File *file, Arena *arena, Str text,
                        const Screening *screening) {
    FOR_EACH (const SeenInclude, include, &screening->includes)
        if (profile_header(profile, file->sections, arena, include->name).length)
            return true;
    FOR_EACH (const Rewrite, rewrite, &profile->replacements)
        if (set_has(file->sections, rewrite->section) &&
            matcher_run(matcher_new(arena), rewrite->pattern, text) != MATCH_NO)
            return true;
    return has_parts(profile, file->sections);
}

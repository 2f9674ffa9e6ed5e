#include "rules/translation.h"

#include "syntax/expressions.h"

#include "base/encoding.h"
#include "facts/folders.h"

bool is_fenced(const Translation *translation, size_t offset) {
    size_t passed;
    BISECT(passed, translation->fences.count, translation->fences.items[passed] > offset);
    return passed % 2 == 1;
}

bool is_cuda_name(Translation *translation, At at) {
    return translation->marks[at] != MARK_DONE && view_owner(translation->view, at) == OWNER_CUDA;
}

const NameRow *row_named(const Translation *translation, Str name, At at) {
    const Word *word = tables_word(translation->tables, name);
    RowFilter filter = view_filter(translation->view, at);
    return word ? rows_choose(word->rows, &filter) : NULL;
}

const NameRow *row_at(const Translation *translation, At at) {
    const Word *word = token(translation->source, at)->word;
    if (!word || !word->rows)
        return NULL;
    RowFilter filter = view_filter(translation->view, at);
    return rows_choose(word->rows, &filter);
}

const NameRow *row_or_tag(const Translation *translation, At at, const NameRow *row) {
    const Source *source = translation->source;
    const NameRow *tag = token(source, at)->word->tag;
    return tag && !row->terms.from_user &&
                   token_in(source, token_previous(source, at), "struct class union enum")
               ? tag
               : row;
}

bool has_trait(const Translation *translation, At at, Trait trait) {
    return token_in(translation->source, at, translation->tables->traits[trait]);
}

static void add_edit(Translation *translation, Edit edit) {
    edits_add(translation->arena, &translation->result.edits, edit);
}

void edit_bytes(Translation *translation, size_t start, size_t end, Str text, Rule rule) {
    if (!is_fenced(translation, start))
        add_edit(translation, (Edit){(uint32_t)start, (uint32_t)end, text, rule, .side = SIDE_BETWEEN});
}

void mark_span(Translation *translation, Span span, Mark mark) {
    for (At at = span.first; at && at <= span.last; at++)
        if (translation->marks[at] < mark)
            translation->marks[at] = (uint8_t)mark;
}

void replace_span(Translation *translation, Span span, Str text, Rule rule) {
    const Source *source = translation->source;
    if (!str_equal(text, span_text(source, span)))
        edit_bytes(translation, token(source, span.first)->offset, token_end(source, span.last), text, rule);
    mark_span(translation, span, MARK_DONE);
}

void replace_token(Translation *translation, At at, Str text, Rule rule) {
    /* A stand-in may be a macro, which no "::" can precede, and nothing hides its name. */
    const Source *source = translation->source;
    bool is_global = str_starts(text, str("chipify_")) && is_punctuator(source, at - 1, COLONS) &&
                     !qualifier_of(source, at) && !token_in(source, at - 2, "> >>");
    replace_span(translation, (Span){at - is_global, at}, text, rule);
}

void insert_before(Translation *translation, At at, Str text, Rule rule) {
    size_t offset = token(translation->source, at)->offset;
    edit_bytes(translation, offset, offset, text, rule);
}

void insert_after(Translation *translation, At at, Str text, Rule rule) {
    size_t offset = token_end(translation->source, at);
    edit_bytes(translation, offset, offset, text, rule);
}

void wrap_span(Translation *translation, Span span, Str before, Str after, Rule rule) {
    uint32_t start = token(translation->source, span.first)->offset;
    uint32_t end = token_end(translation->source, span.last);
    if (is_fenced(translation, start) || is_fenced(translation, end - 1))
        return;
    if (before.length)
        add_edit(translation, (Edit){start, start, before, rule, SIDE_OPENING, .enclosed = end - start});
    if (after.length)
        add_edit(translation, (Edit){end, end, after, rule, SIDE_CLOSING, .enclosed = end - start});
}

void wrap_in_lines(Translation *translation, Span span, Str before, Str after) {
    const Source *source = translation->source;
    Str text = source->text;
    uint32_t first = token(source, span.first)->offset;
    uint32_t start = first;
    uint32_t end = token_end(source, span.last);
    if (is_fenced(translation, start) || is_fenced(translation, end - 1))
        return;
    const char *ending = line_ending_near(text, first).data;
    while (start && is_blank(text.data[start - 1]))
        start--;
    bool starts_line = start <= encoding_mark_length(text) || text.data[start - 1] == '\n';
    bool ends_line = end == text.length || is_line_end(text.data[end]);
    start = starts_line ? start : first;
    before = str_replace(translation->arena, before, str("{indent}"), str_slice(text, start, first));
    before = str_replace(translation->arena, before, str("{n}"), str(ending));
    before = str_format(translation->arena, "%s%.*s%s", starts_line ? "" : ending, STR_ARG(before), ending);
    after = str_format(translation->arena, "%s%.*s%s", ending, STR_ARG(after), ends_line ? "" : ending);
    /* No other text that is put around these tokens may stand outside the lines. */
    add_edit(translation, (Edit){start, start, before, RULE_TYPE, SIDE_OPENING, .enclosed = end - start + 1});
    add_edit(translation, (Edit){end, end, after, RULE_TYPE, SIDE_CLOSING, .enclosed = end - start + 1});
}

void hide_span(Translation *translation, Span whole, const char *macro) {
    wrap_in_lines(translation, whole, str_format(translation->arena, "#ifndef %s", macro), str("#endif"));
}

static void add_use(Translation *translation, Need *need, At at) {
    if (is_fenced(translation, token(translation->source, at)->offset))
        return;
    uint32_t branch = token_branch(translation->source, at);
    need->branch = need->first ? branch_around(translation->source, need->branch, branch) : branch;
    if (!need->first || at < need->first)
        need->first = at;
}

void need_runtime(Translation *translation, At at) {
    add_use(translation, &translation->runtime_need, at);
    translation->any_compiler_needs_runtime =
        translation->any_compiler_needs_runtime ||
        !branch_asks_for_compiler(translation->source, token_branch(translation->source, at));
}

void need_library(Translation *translation, const Library *library, At at) {
    if (!view_is_live(translation->view, at))
        return;
    set_add(&translation->result.libraries, library->id);
    add_use(translation, &translation->library_needs[library->id], at);
}

void need_header(Translation *translation, Str header, At at) {
    size_t i = 0;
    while (i < translation->header_needs.count &&
           !str_equal(translation->header_needs.items[i].header, header))
        i++;
    if (i == translation->header_needs.count)
        PUSH(translation->arena, &translation->header_needs, (HeaderNeed){.header = header});
    add_use(translation, &translation->header_needs.items[i].need, at);
}

void need_compat(Translation *translation, const Compat *compat, At at) {
    if (compat)
        add_use(translation, &translation->compat_needs[compat->id], at);
}

const Compat *compat_if_allowed(const Translation *translation, Str name, At at) {
    return view_filter(translation->view, at).compat ? tables_compat(translation->tables, name) : NULL;
}

void advise_on_bytes(Translation *translation, size_t offset, size_t length, const Advice *advice, Str name) {
    Arena *arena = translation->arena;
    Diagnostic diagnostic = {
        .level = advice->level,
        .code = advice->code,
        .message = str_replace(arena, advice->message, str("{}"), name).data,
        .advice = str_replace(arena, advice->text, str("{}"), name).data,
        .cause = str_copy(arena, name).data,
        .offset = (uint32_t)offset,
        .length = (uint32_t)length,
    };
    PUSH(arena, &translation->result.diagnostics, diagnostic);
}

/* A translated build gains the first two flags. A build elsewhere counts if it asks for -fgpu-rdc. */
static bool is_met_by_build(const View *view, const Advice *advice) {
    unsigned wanted = str_in(advice->flag, "-fgpu-rdc -fno-strict-aliasing") ? BUILD_COMPILES
                      : str_is(advice->flag, "-std=c++20")                   ? BUILD_CXX20
                                                                             : 0;
    unsigned elsewhere =
        str_is(advice->flag, "-fgpu-rdc") ? folder_of_all(view->project)->build_traits & BUILD_RDC : 0;
    return elsewhere || (wanted && (build_traits_over(view->project, view->file) & wanted));
}

/* What stops the compiler cannot go unnoticed by one who turns the option on. */
void advise(Translation *translation, At at, const Advice *advice, Str name) {
    const Token *place = token(translation->source, at);
    if (!advice || (advice->until && translation->tables->rocm >= advice->until) ||
        translation->marks[at] == MARK_QUIET || is_fenced(translation, place->offset) ||
        !view_is_live(translation->view, at))
        return;
    advise_on_bytes(translation, place->offset, place->length, advice, name);
    if (translation->view->file->is_spare || is_met_by_build(translation->view, advice) ||
        (str_in(str(advice->code), translation->tables->traits[TRAIT_LACKING]) &&
         view_is_optional(translation->view, at)))
        LAST(&translation->result.diagnostics).level = LEVEL_NOTE;
}

void advise_by_key(Translation *translation, At at, const char *key, Str name) {
    advise(translation, at, tables_advice(translation->tables, str(key)), name);
}

void advise_on_row(Translation *translation, At at, const NameRow *row, Str name) {
    if (row->rocm.length && row->target != TARGET_MISSING) {
        Advice newer = *tables_advice(translation->tables, str("newer-rocm"));
        newer.message = str_replace(translation->arena, newer.message, str("{rocm}"), row->rocm);
        if (rocm_release(row->rocm) <= translation->tables->rocm)
            newer.level = LEVEL_NOTE;
        advise(translation, at, &newer, name);
    }
    if (row->terms.advice || row->target != TARGET_MISSING) {
        advise(translation, at, row->terms.advice, name);
    } else if (row->kind != KIND_HEADER) {
        advise(translation, at, row->library->advice, name);
    } else {
        Advice missing = *tables_advice(translation->tables, str("missing-header"));
        missing.text = row->library->advice ? row->library->advice->text : missing.text;
        advise(translation, at, &missing, name);
    }
}

/* In CUDA, float4 and its kin are plain structs. In HIP they are classes, with constructors and operators. */
#include "rules/translation.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

static const char COMPONENTS[] = "xyzw";

static bool is_vector_name(const Translation *translation, At at) {
    const NameRow *row = row_at(translation, at);
    return row && row->kind == KIND_TYPE && row->target == TARGET_SAME &&
           row->library == translation->tables->runtime && !str_is(row->cuda, "dim3") &&
           is_digit(row->cuda.data[row->cuda.length - 1]);
}

/* The definition stays, for HIP's NVIDIA platform, behind a condition. */
static void leave_to_hip(Translation *translation, const Fact *definition) {
    const Source *source = translation->source;
    At keyword = token_around(source, definition->start);
    Span whole = {statement_start(source, keyword), token_around(source, definition->end - 1)};
    if (token_branch(source, whole.first) != token_branch(source, whole.last)) {
        advise_by_key(translation, keyword, "vector-operator", definition->text);
        return;
    }
    advise_by_key(translation, keyword, "vector-operator-dropped", definition->text);
    hide_span(translation, whole, "__HIP_PLATFORM_AMD__");
}

static void add_forwarder(Translation *translation, const Fact *forwarder) {
    const Source *source = translation->source;
    At last = token_around(source, forwarder->start - 1);
    last = is_punctuator(source, token_next(source, last), ';') ? token_next(source, last) : last;
    const Compat *compat = compat_if_allowed(translation, str("vectors"), last);
    Str text = compat ? forwarder->text
                      : str_replace(translation->arena, forwarder->text, str("CHIPIFY_PREFERRED"),
                                    str("__attribute__((enable_if(true, \"\")))"));
    const char *ending = line_ending_near(source->text, token(source, last)->offset).data;
    size_t end = token_end(source, last);
    bool ends_line = end == source->text.length || is_line_end(source->text.data[end]);
    /* An earlier translation may have added it. */
    At window = last + WALK_LIMIT < source->tokens.count ? last + WALK_LIMIT : (At)source->tokens.count - 1;
    if (str_find(span_text(source, (Span){last, window}), text) != NOT_FOUND)
        return;
    insert_after(translation, last,
                 str_format(translation->arena, "%s%.*s", ends_line ? ending : " ", STR_ARG(text)),
                 RULE_TYPE);
    need_compat(translation, compat, last);
}

/* {.x = a, .y = b} becomes {a, b}, if it names all the components in their order. */
static void translate_designators(Translation *translation, const Fact *list) {
    const Source *source = translation->source;
    At brace = token_at_offset(source, list->start);
    Spans items = split_list(translation->arena, source, brace, token(source, brace)->partner);
    items.count -= items.count && !LAST(&items).first;
    bool is_in_order = items.count == (size_t)list->number;
    for (size_t i = 0; i < items.count && is_in_order; i++)
        is_in_order = is_punctuator(source, items.items[i].first, '.') &&
                      str_equal(token_text(source, items.items[i].first + 1), (Str){&COMPONENTS[i], 1}) &&
                      is_punctuator(source, items.items[i].first + 2, '=');
    if (!is_in_order)
        advise_by_key(translation, brace, "vector-aggregate", list->text);
    for (size_t i = 0; i < items.count && is_in_order; i++)
        edit_bytes(translation, token(source, items.items[i].first)->offset,
                   token(source, items.items[i].first + 3)->offset, str(""), RULE_TYPE);
}

/* HIP's names are aliases, which can neither follow `struct` nor be declared ahead. */
static void drop_tag(Translation *translation, At keyword, At type) {
    const Source *source = translation->source;
    At next = token_next(source, type);
    bool declares_only = is_punctuator(source, next, ';') && statement_start(source, keyword) == keyword;
    if (token_in(source, next, "{ :"))
        return;
    if (declares_only)
        replace_span(translation, (Span){keyword, next}, str(""), RULE_TYPE);
    else
        edit_bytes(translation, token(source, keyword)->offset, token(source, type)->offset, str(""),
                   RULE_TYPE);
    if (is_vector_name(translation, type) && (declares_only || !translation->view->file->includes_runtime))
        need_header(translation, str("hip/hip_vector_types.h"), keyword);
}

static bool becomes_void(Translation *translation, At at) {
    const NameRow *row = row_at(translation, at);
    return row && str_is(row->hip, "void");
}

void rule_vector_types(Translation *translation) {
    const Source *source = translation->source;
    View *view = translation->view;
    FOR_EACH (const At, at, &translation->words)
        if (token_in(source, *at - 1, "struct class") &&
            ((is_vector_name(translation, *at) && file_is_cuda(view->file)) ||
             becomes_void(translation, *at)) &&
            view_is_live(view, *at) && !view_is_amd_only(view, *at) && is_cuda_name(translation, *at))
            drop_tag(translation, *at - 1, *at);
    Facts lists = facts_of_kind(&view->file->meaning, FACT_DESIGNATED);
    FOR_EACH (const Fact, list, &lists)
        if (!view_is_amd_only(view, token_around(source, list->start)))
            translate_designators(translation, list);
    Facts operators = facts_of_kind(&view->file->meaning, FACT_OPERATOR);
    FOR_EACH (const Fact, definition, &operators)
        if (!view_is_amd_only(view, token_around(source, definition->start)))
            leave_to_hip(translation, definition);
    Facts forwarders = facts_of_kind(&view->file->meaning, FACT_FORWARDER);
    FOR_EACH (const Fact, forwarder, &forwarders)
        if (!view_is_amd_only(view, token_around(source, forwarder->start - 1)))
            add_forwarder(translation, forwarder);
}

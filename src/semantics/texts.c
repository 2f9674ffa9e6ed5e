#include "semantics/texts.h"

#include "semantics/spellings.h"
#include "syntax/evaluate.h"
#include "syntax/expressions.h"

#include <inttypes.h>

typedef struct {
    Arena *arena;
    const Project *project;
    const Prelude *prelude;
    const Source *source;
    Prepared *prepared;
} Preparer;

/* All have one length, which shows in the type of __FILE__. */
Str text_name(Arena *arena, const File *file) {
    return str_format(arena, TEXT_FOLDER "%020" PRIu64, file->key);
}

static void patch(Preparer *preparer, size_t start, size_t end, Str text) {
    edits_add(preparer->arena, &preparer->prepared->patches,
              (Edit){.start = (uint32_t)start, .end = (uint32_t)end, .text = text});
}

static void patch_span(Preparer *preparer, Span span, Str text) {
    patch(preparer, token(preparer->source, span.first)->offset, token_end(preparer->source, span.last),
          text);
}

static void patch_header(Preparer *preparer, At at) {
    const Source *source = preparer->source;
    const Project *project = preparer->project;
    Str name = literal_content(source, at);
    bool angled = token_text(source, at).data[0] == '<';
    bool beside = false;
    File *target = project_resolve(project, preparer->arena, preparer->prepared->file, name, angled, &beside);
    const NameRow *row = rows_choose(tables_header(project->tables, name), &project->filter);
    bool is_system = prelude_has_header(preparer->prelude, name);
    bool is_included = token_directive(source, at)->kind == DIRECTIVE_INCLUDE;
    Str path = str(is_included ? "\"" MISSING_HEADER "\"" : "\"" TEXT_FOLDER "absent\"");
    if (target && target->is_source && (!is_system || include_is_followed(project, name, angled, target))) {
        PUSH(preparer->arena, &preparer->prepared->included, target);
        path = str_format(preparer->arena, "\"%s\"", text_name(preparer->arena, target).data);
    } else if (is_system || (row && row->target != TARGET_MISSING) ||
               (target && target->toolkit_name.length)) {
        path = str("\"" COVERED_HEADER "\"");
    }
    patch_span(preparer, (Span){at, at}, path);
}

static void patch_macro(Preparer *preparer, At at, const MacroRow *macro) {
    const Source *source = preparer->source;
    const Directive *directive = token_directive(source, at);
    bool is_condition = directive->kind == DIRECTIVE_IF || directive->kind == DIRECTIVE_ELSE;
    const BranchFacts *group = is_condition ? &preparer->prepared->branches[directive->branch] : NULL;
    preparer->prepared->tells_passes |= group && (macro->role == ROLE_ARCH || macro->role == ROLE_AMD_DEVICE);
    if (macro->role < ROLE_COMPILER || !macro->presence.length || (group && group->knows_hip) ||
        (!group && at == directive->operand))
        return;
    long long value = group && group->cap && group->capped == macro ? group->cap : macro->value;
    Str text = macro->role == ROLE_VERSION ? str("__HIP_PLATFORM_AMD__") : macro->presence;
    if (macro->role != ROLE_COMPILER && !is_presence_test(source, at))
        text = str_format(preparer->arena, "(%s * %lld)",
                          macro->role == ROLE_ARCH && group ? "__HIP_DEVICE_COMPILE__" : "1",
                          row_applies(&macro->terms, &preparer->project->filter) ? value : 0);
    patch_span(preparer, (Span){at, at}, text);
}

/* The prelude's class takes the place of the project's integer. */
static bool declares_handle(const Preparer *preparer, At at) {
    Declaration declaration;
    FOR_EACH (const NameRow *const, handle, &preparer->project->tables->handles)
        if (str_equal((*handle)->cuda, token_text(preparer->source, at)))
            return ((*handle)->terms.from_user ||
                    set_has(preparer->prepared->file->unit_libraries, (*handle)->library->id)) &&
                   declaration_at(preparer->source, at, &declaration) && declaration.what == DECLARES_ALIAS;
    return false;
}

/* clang takes no attribute there. */
static bool precedes_parameters(const Source *source, At attribute) {
    At close = token(source, call_parenthesis(source, attribute))->partner;
    return close && is_punctuator(source, token_next(source, close), '(');
}

static void prepare_word(Preparer *preparer, At at) {
    const Source *source = preparer->source;
    const Word *word = token(source, at)->word;
    Str name = token_text(source, at);
    if (token(source, at)->directive && condition_means_nvcc(source, at) &&
        !preparer->prepared->branches[token_directive(source, at)->branch].knows_hip)
        patch_span(preparer, (Span){at, at}, str(CLANG_FOR_CUDA));
    if (!word)
        return;
    preparer->prepared->has_device_code |= !token(source, at)->directive && str_is(name, "__global__");
    if (defines_mark_away(source, at) || (word->tracked_type && declares_handle(preparer, at)))
        patch_span(preparer, (Span){at, at}, str_format(preparer->arena, "__chipify_%.*s", STR_ARG(name)));
    else if (word->macro)
        patch_macro(preparer, at, word->macro);
    else if (str_is(name, "__launch_bounds__") && call_parenthesis(source, at) &&
             at != token_directive(source, at)->operand && !precedes_parameters(source, at))
        patch_span(preparer, (Span){at, call_parenthesis(source, at)},
                   str("__chipify_probe(__chipify_bounds, "));
}

/* The chevrons of a launch may be spaced out. Joining those of nested templates does no harm. */
static void join_chevrons(Preparer *preparer, At at) {
    const Source *source = preparer->source;
    char chevron = token_text(source, at).data[0];
    At next = token_next(source, at);
    if (next != at + 1 || token_text(source, next).data[0] != chevron || token(source, next)->length > 2 ||
        token_is(source, at - 1, "operator") || token_in(source, next, "<= >="))
        return;
    preparer->prepared->has_device_code |= chevron == '<';
    if (token_end(source, at) < token(source, next)->offset)
        patch(preparer, token_end(source, at), token(source, next)->offset, str(""));
}

static void prepare_token(Preparer *preparer, At at) {
    const Source *source = preparer->source;
    const Token *found = token(source, at);
    const Directive *directive = token_directive(source, at);
    if (found->kind == TOKEN_HEADER)
        patch_header(preparer, at);
    else if (directive->kind == DIRECTIVE_INCLUDE && at == directive->operand)
        patch_span(preparer, (Span){at, directive->last}, str("\"" MISSING_HEADER "\""));
    else if (at == directive->body && defines_pragma(source, directive))
        patch_span(preparer, (Span){at, directive->last}, str(""));
    else if (found->kind == TOKEN_WORD)
        prepare_word(preparer, at);
    else if (found->punctuator == '<' || found->punctuator == '>' || found->punctuator == SHIFT_LEFT ||
             found->punctuator == SHIFT_RIGHT)
        join_chevrons(preparer, at);
    else if (found->kind == TOKEN_STRING && str_starts(token_text(source, at), str("\"C\"_")))
        patch(preparer, found->offset, found->offset + strlen("\"C\""), str("\"C\" "));
}

/* One that calls or names something else in the host's pass than in the device's. */
static bool has_host_macro(const Prepared *prepared) {
    const Source *source = prepared->source;
    FOR_EACH (const Directive, directive, &source->directives) {
        const BranchFacts *arm = &prepared->branches[directive->branch];
        if (directive->kind != DIRECTIVE_DEFINE || !arm->live || !arm->is_host_only)
            continue;
        for (At at = directive->body; at && at <= directive->last; at++)
            if (is_word(source, at) && macro_parameter(source, at) == NOT_FOUND &&
                !str_starts(token_text(source, at), str("__")) &&
                !token_in(source, at, "inline static const constexpr void true false"))
                return true;
    }
    return false;
}

Prepared *text_prepare(Arena *arena, const Project *project, const Prelude *prelude, const File *file,
                       const Source *source) {
    Prepared *prepared = NEW(arena, Prepared);
    *prepared = (Prepared){file, source, .branches = branches_assess(arena, project, file, source, NULL)};
    prepared->repairs = spellings_repair(arena, source, prepared->branches);
    prepared->assumed = assumptions_of(arena, prelude, file, source);
    /* A macro of the project may stand for the pass. */
    for (uint32_t arm = 1; arm < source->branches.count; arm++)
        prepared->tells_passes |= prepared->branches[arm].live && prepared->branches[arm].is_host_only;
    prepared->marks_one_pass = pass_marks_exist(source) || has_host_macro(prepared);
    Preparer preparer = {arena, project, prelude, source, prepared};
    for (At at = 1; at < source->tokens.count; at++)
        prepare_token(&preparer, at);
    return prepared;
}

static void force_arm(Arena *arena, Text *text, uint32_t first_arm) {
    const Source *source = text->source;
    uint32_t forced = text->forced[first_arm];
    for (uint32_t arm = first_arm; arm && arm <= forced; arm = source->branches.items[arm].next_arm) {
        const Directive *condition = branch_condition(source, arm);
        edits_add(
            arena, &text->applied,
            (Edit){.start = token(source, condition->hash)->offset,
                   .end = token_end(source, condition->last),
                   .text = str_format(arena, "#%s %d", arm == first_arm ? "if" : "elif", arm == forced)});
    }
}

Str text_render(Arena *arena, Text *text) {
    text->applied = (Edits){0};
    text->starts = (Indexes){0};
    const Edits *lists[] = {&text->pruned, &text->edits, &text->prepared->repairs, &text->prepared->patches};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (const Edit, edit, lists[i])
            edits_add(arena, &text->applied, *edit);
    for (uint32_t arm = 1; text->forced && arm < text->source->branches.count; arm++)
        force_arm(arena, text, arm);
    edits_settle(&text->applied);
    uint32_t growth = 0;
    FOR_EACH (const Edit, edit, &text->applied) {
        PUSH(arena, &text->starts, edit->start + growth);
        growth += (uint32_t)edit->text.length - (edit->end - edit->start);
    }
    /* Too deep a file has no tokens, so its includes would reach the disk. */
    return text->source->is_too_deep ? str("") : edits_apply(arena, text->source->text, &text->applied);
}

uint32_t text_original_offset(const Text *text, uint32_t offset) {
    size_t passed;
    BISECT(passed, text->starts.count, text->starts.items[passed] > offset);
    if (passed == 0)
        return offset;
    const Edit *edit = &text->applied.items[passed - 1];
    uint32_t into = offset - text->starts.items[passed - 1];
    return into < edit->text.length ? edit->start : edit->end + into - (uint32_t)edit->text.length;
}

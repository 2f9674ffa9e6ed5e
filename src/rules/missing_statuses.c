/* The statuses that HIP never gives. */
#include "base/hash.h"
#include "rules/translation.h"
#include "syntax/expressions.h"

/* Above every status that a library has, and within an int. */
enum { FIRST_UNUSED_NUMBER = 0x1000000 };
/* The greatest that a constant of type hipError_t may be. HIP's own end near half of it. */
enum { LAST_RUNTIME_STATUS = 2047 };

/* As in  #define NAMED(x) case x: return #x; */
static bool is_label_of_macro(const Source *source, At name) {
    At macro = callee_of(source, token(source, name)->parent);
    uint32_t definition = macro ? source_definition(source, token_text(source, macro)) : 0;
    const Directive *directive = &source->directives.items[definition];
    return definition && directive->body && token_is(source, directive->body, "case");
}

/* As a template's argument, or as the value of an enumerator. */
static bool only_stands_for_itself(const Source *source, At before, At after) {
    At open = is_punctuator(source, before, '<')  ? before
              : is_punctuator(source, after, '>') ? angle_open(source, after)
                                                  : 0;
    return (open && angle_close(source, open) && token_in(source, before, "< ,") &&
            token_in(source, after, "> >> ,")) ||
           (is_punctuator(source, before, '=') &&
            token(source, token(source, before)->parent)->scope == SCOPE_ENUM);
}

/* {{STATUS, text}, ...} */
static bool is_key_of_row(const Source *source, At before, At after) {
    return is_punctuator(source, before, '{') && is_punctuator(source, after, ',') &&
           is_punctuator(source, token(source, before)->parent, '{') &&
           token_in(source, token_previous(source, before), "{ ,");
}

/* Only the runtime's type has room for more constants. */
static bool has_room(const NameRow *row) {
    return str_is(row->status_type, "hipError_t");
}

static Str unused_value(Arena *arena, const NameRow *row, bool needs_type) {
    if (has_room(row) || needs_type)
        return str_format(arena, "(%.*s)%u", STR_ARG(row->status_type),
                          LAST_RUNTIME_STATUS + 1 - row->missing_status);
    return str_format(arena, "%#x",
                      FIRST_UNUSED_NUMBER + (unsigned)(hash_of(row->cuda).low % FIRST_UNUSED_NUMBER));
}

/* A variable cannot hold what HIP has no name for, since each line that would set it has a warning. */
static void drop_missing_constant(Translation *translation, At name, const NameRow *row) {
    const Source *source = translation->source;
    At first = qualified_start(source, name);
    At before = token_previous(source, first);
    At after = token_next(source, name);
    bool is_key = row->missing_status && is_key_of_row(source, before, after);
    if (token_is(source, before, "case") && is_punctuator(source, after, ':') && after == name + 1 &&
        first == before + 1) {
        advise_by_key(translation, name, "never-returned", row->cuda);
        replace_span(translation, (Span){before, after},
                     str_format(translation->arena, "/* case %.*s: */", STR_ARG(row->cuda)), RULE_TYPE);
    } else if (token_in(source, before, "== !=") || token_in(source, after, "== !=") ||
               is_label_of_macro(source, name) || is_key ||
               (has_room(row) && only_stands_for_itself(source, before, after))) {
        advise_by_key(translation, name, "never-returned", row->cuda);
        replace_span(translation, (Span){first, name},
                     str_format(translation->arena, "/* %.*s */ %s", STR_ARG(row->cuda),
                                unused_value(translation->arena, row, is_key).data),
                     RULE_TYPE);
    }
}

void rule_missing_statuses(Translation *translation) {
    const Source *source = translation->source;
    FOR_EACH (const At, at, &translation->words) {
        const NameRow *row = row_at(translation, *at);
        if (row && row->kind == KIND_CONSTANT && row->target == TARGET_MISSING && !row->terms.from_user &&
            view_is_live(translation->view, *at) && is_cuda_name(translation, *at))
            drop_missing_constant(translation, *at, row);
        /* A label that is reached less often needs nobody. */
        else if (row && row->kind == KIND_CONSTANT && row->terms.advice && !row->terms.from_user &&
                 str_is(str(row->terms.advice->code), "behaviour-differs") &&
                 token_is(source, token_previous(source, qualified_start(source, *at)), "case") &&
                 translation->marks[*at] != MARK_DONE)
            translation->marks[*at] = MARK_QUIET;
    }
}

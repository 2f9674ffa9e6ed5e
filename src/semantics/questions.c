#include "semantics/questions.h"

#include "syntax/expressions.h"

static bool call_goes_by_types(const Project *project, const File *file, const Word *word) {
    for (const CallRow *row = word->calls; row; row = row->next) {
        FOR_EACH (const CallTest, test, &row->tests) {
            Str type = test->operand;
            if (test->relation == ':' && row_applies(&row->terms, &project->filter) &&
                (!row->terms.advice || row->terms.advice->level != LEVEL_NOTE) &&
                (test->negated || strs_contain(&file->types, str_cut(&type, '*'))))
                return true;
        }
    }
    return false;
}

static bool member_goes_by_type(const Project *project, const File *file, const Word *word) {
    for (const NameRow *row = word->fields; row; row = row->next) {
        Str name = row->cuda;
        if (row->target != TARGET_SAME && row_applies(&row->terms, &project->filter) &&
            strs_contain(&file->types, str_cut(&name, '.')))
            return true;
    }
    return false;
}

static bool asks(const Project *project, const File *file, const Source *source, At at) {
    const Word *word = token(source, at)->word;
    const Directive *directive = token_directive(source, at);
    At before = token_previous(source, at);
    if (directive->kind == DIRECTIVE_PRAGMA)
        return token_is(source, at, "unroll") && directive->last + 1 < source->tokens.count &&
               !token_in(source, directive->last + 1, "for while do #");
    if (token_is(source, at, "operator"))
        return token_in(source, token_next(source, at), "+ - * / += -= *= /= %= &= |= ^= <<= >>=");
    if (is_punctuator(source, token_next(source, at), '<') && call_parenthesis(source, at))
        return is_member_access(source, before) ||
               (is_punctuator(source, before, COLONS) &&
                is_punctuator(source, token_previous(source, before), '>'));
    return word && (call_goes_by_types(project, file, word) || member_goes_by_type(project, file, word));
}

bool source_has_question(const Project *project, const File *file, const Source *source) {
    FOR_EACH (const NameRow *const, handle, &project->tables->handles)
        if (strs_contain(&file->types, (*handle)->cuda))
            return true;
    for (At at = 1; at < source->tokens.count; at++)
        if (is_word(source, at) && asks(project, file, source, at))
            return true;
    return false;
}

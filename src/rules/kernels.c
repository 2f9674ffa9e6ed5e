/* How kernels and their data are declared: launch bounds, shared objects, and device code in other files. */
#include "facts/constants.h"
#include "facts/lookup.h"
#include "rules/translation.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

static void check_launch_bounds(Translation *translation, At name) {
    const Source *source = translation->source;
    At open = call_parenthesis(source, name);
    Spans bounds = split_list(translation->arena, source, open, token(source, open)->partner);
    if (bounds.count < 2 || !bounds.items[1].first || name == token_directive(source, name)->operand)
        return;
    /* Asking for one block, or one wave, asks for nothing. */
    Value blocks = constant_value(translation->view, bounds.items[1]);
    if (!blocks.known || blocks.number > 1)
        advise_by_key(translation, bounds.items[1].first, "launch-bounds", token_text(source, name));
    if (bounds.count == 3 && bounds.items[2].first) {
        advise_by_key(translation, bounds.items[2].first, "launch-bounds-cluster", token_text(source, name));
        replace_span(translation, (Span){token_previous(source, bounds.items[2].first), bounds.items[2].last},
                     str(""), RULE_DIALECT);
    }
}

/* Does a default constructor, or a member's initializer, have something to do? */
static bool initializes_members(View *view, const Source *source, const Declaration *type) {
    for (At at = token_next(source, type->body); at && at < token(source, type->body)->partner;
         at = token_after(source, at)) {
        Declaration member;
        At open = str_equal(token_text(source, at), token_text(source, type->name)) &&
                          !is_punctuator(source, at - 1, '~')
                      ? call_parenthesis(source, at)
                      : 0;
        Spans parameters = split_list(view->arena, source, open, token(source, open)->partner);
        At after = token_after(source, open);
        bool is_default = open && (parameters.count == 0 || span_has(source, parameters.items[0], "=") ||
                                   str_is(span_text(source, parameters.items[0]), "void"));
        if (is_default && !token_in(source, after, "=") && token(source, after)->partner != after + 1)
            return true;
        if (token_in(source, token_next(source, at), "= {") && declaration_at(source, at, &member) &&
            member.what == DECLARES_VARIABLE && member.reach == REACH_CLASS &&
            !span_has(source, member.type, "static"))
            return true;
    }
    return false;
}

static bool has_constructor(Translation *translation, At last) {
    const Source *source = translation->source;
    At name = angle_open(source, last) ? token_previous(source, angle_open(source, last)) : last;
    if (has_trait(translation, name, TRAIT_CONSTRUCTED))
        return true;
    if (is_builtin_type(source, name) || token(source, name)->word ||
        str_ends(token_text(source, name), str("_t")) || has_trait(translation, name, TRAIT_UNCONSTRUCTED))
        return false;
    Found found = lookup_class(translation->view, source, name);
    return found.source && found.declaration.what == DECLARES_CLASS &&
           lookup_ask(translation->view, &found, initializes_members);
}

/* nvcc skips the constructor of a shared object, and clang refuses it. So the object becomes a reference to
 * bytes:
 *     __shared__ T x[N];   becomes   __shared__ chipify_storage<T[N]> x_storage; auto &x = x_storage.get();
 */
static void translate_shared(Translation *translation, At keyword) {
    const Source *source = translation->source;
    At end = statement_end(source, keyword);
    At name = token_previous(source, end);
    while (is_punctuator(source, name, ']') && token(source, name)->partner)
        name = token_before(source, name);
    Declaration object;
    if (!declaration_at(source, name, &object) || object.what != DECLARES_VARIABLE ||
        object.declarator != name || object.type.first > keyword || span_has(source, object.type, "extern") ||
        !has_constructor(translation, object.type.last))
        return;
    const Compat *compat = compat_if_allowed(translation, "storage", keyword);
    if (!compat || object.reach != REACH_LOCAL || keyword >= object.type.last ||
        token_next(source, object.type.last) != name || is_specifier(source, keyword + 1)) {
        advise_by_key(translation, keyword, "shared-constructor", token_text(source, object.type.last));
        return;
    }
    Str variable = token_text(source, name);
    need_compat(translation, compat, keyword);
    wrap_span(translation, (Span){keyword + 1, token_previous(source, end)}, str("chipify_storage<"),
              str_format(translation->arena, "> %.*s_storage; auto &%.*s = %.*s_storage.get()",
                         STR_ARG(variable), STR_ARG(variable), STR_ARG(variable)),
              RULE_DIALECT);
    edit_bytes(translation,
               token(source, name)->offset - is_blank(source->text.data[token(source, name)->offset - 1]),
               token_end(source, name), str(""), RULE_DIALECT);
}

static bool is_local(Translation *translation, At at) {
    Found found = lookup_name(translation->view, translation->source, at);
    return found.source && found.declaration.reach == REACH_LOCAL &&
           !span_has(found.source, found.declaration.type, "extern");
}

static void check_external_device_names(Translation *translation) {
    const Source *source = translation->source;
    const Strs *names = view_external_device_names(translation->view);
    FOR_EACH (const Str, name, names)
        FOR_EACH (const At, at, lookup_occurrences(translation->view, source, *name))
            if (execution_space(source, *at) != RUNS_ON_HOST &&
                !is_member_access(source, token_previous(source, *at)) && !is_local(translation, *at))
                advise_by_key(translation, *at, "external-device-name", *name);
}

void rule_kernels(Translation *translation) {
    const Source *source = translation->source;
    FOR_EACH (const At, at, &translation->words) {
        if (!token_in(source, *at, "__launch_bounds__ __shared__") ||
            view_is_amd_only(translation->view, *at))
            continue;
        if (token_is(source, *at, "__shared__"))
            translate_shared(translation, *at);
        else
            check_launch_bounds(translation, *at);
    }
    if (translation->view->file->is_cu)
        check_external_device_names(translation);
}

#include "facts/snippet.h"

#include "base/buffer.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

enum { MAX_DECLARATIONS = 60, MAX_ROUNDS = 4 };

static const char PRELUDE[] =
    "typedef unsigned long size_t, uint64_t, uintptr_t; typedef long int64_t, ptrdiff_t; typedef unsigned uint32_t;\n"
    "typedef int int32_t; typedef unsigned char uint8_t;\n"
    "template <class T> struct chipify_box { T &operator[](int) const; T &at(...) const; T &front() const;\n"
    "  T &back() const; T &value() const; T *data() const; T *get() const; T *operator->() const; T &operator*() const; };\n"
    "namespace std { using ::size_t; using ::uint64_t; using ::uintptr_t;\n"
    "template <class T> struct vector : chipify_box<T> {}; template <class T> struct deque : chipify_box<T> {};\n"
    "template <class T> struct unique_ptr : chipify_box<T> {}; template <class T> struct shared_ptr : chipify_box<T> {};\n"
    "template <class T> struct optional : chipify_box<T> {}; template <class T, size_t> struct array : chipify_box<T> {};\n"
    "template <class, class T> struct map : chipify_box<T> {}; template <class, class T> struct unordered_map : chipify_box<T> {};\n"
    "template <class A, class B> struct pair { A first; B second; }; }\n"
    "using namespace std;\n";

static const char PRELUDE_NAMES[] =
    "size_t uint64_t uintptr_t int64_t ptrdiff_t uint32_t int32_t uint8_t vector deque unique_ptr "
    "shared_ptr optional array map unordered_map pair";
static const char KEYWORDS[] =
    "decltype sizeof static_cast reinterpret_cast const_cast nullptr true false template typename class "
    "struct union enum public protected private virtual final";

typedef struct {
    View *view;
    Buffer code;
    Map declared;
    size_t count;
    Strs members;
    bool failed;
} Snippet;

static void copy(Snippet *snippet, Buffer *out, const Source *source, Span span);

static void copy_template_head(Snippet *snippet, Buffer *out, const Source *source, At first) {
    At close = token_previous(source, first);
    At keyword = token_previous(source, angle_open(source, close));
    if (token_is(source, keyword, "template"))
        copy(snippet, out, source, (Span){keyword, close});
}

static void copy_initializer(Snippet *snippet, Buffer *out, const Source *source, At name) {
    At sign = token_next(source, name);
    At first = token_next(source, sign);
    snippet->failed |= !token_in(source, sign, "= :");
    buffer_put(out, "= (");
    copy(snippet, out, source, (Span){first, expression_end(source, first)});
    buffer_put(out, is_punctuator(source, sign, ':') ? ")[0]" : ")");
}

static void copy_typed(Snippet *snippet, Buffer *out, const Source *source, const Declaration *declaration,
                       bool as_member) {
    bool deduced = span_has(source, declaration->type, "auto");
    copy_template_head(snippet, out, source, declaration->type.first);
    if (declaration->what == DECLARES_ALIAS)
        buffer_put(out, "typedef ");
    else if (!as_member && !deduced && declaration->what == DECLARES_VARIABLE)
        buffer_put(out, "extern ");
    copy(snippet, out, source, declaration->type);
    At at = declaration->declarator;
    for (; at && at <= declaration->name; at = token_next(source, at))
        buffer_format(out, "%.*s ", STR_ARG(token_text(source, at)));
    bool is_wrapped = is_punctuator(source, at, ')') && token(source, at)->partner >= declaration->declarator;
    if (is_wrapped) {
        buffer_put(out, ")");
        at = token_next(source, at);
    }
    if (is_punctuator(source, at, '(') && (is_wrapped || declaration->what != DECLARES_VARIABLE))
        buffer_put(out, as_member && !is_wrapped && declaration->what == DECLARES_FUNCTION ? "(...) const"
                                                                                           : "(...)");
    for (; is_punctuator(source, at, '['); at = token_after(source, at))
        buffer_put(out, "[1]");
    if (deduced)
        copy_initializer(snippet, out, source, declaration->name);
    buffer_put(out, ";\n");
}

static void copy_members(Snippet *snippet, Buffer *out, const Source *source, At brace) {
    buffer_put(out, "{ public: ");
    for (size_t i = 0; i < snippet->members.count; i++) {
        Indexes mentions = lookup_occurrences_in(snippet->view, source, snippet->members.items[i],
                                                 (Span){brace, token(source, brace)->partner});
        FOR_EACH (const At, at, &mentions) {
            Declaration member;
            if (declaration_at(source, *at, &member) && member.reach == REACH_CLASS &&
                member.scope == brace && member.type.first) {
                copy_typed(snippet, out, source, &member, true);
                break;
            }
        }
    }
    buffer_put(out, "} ");
}

static void copy_declaration(Snippet *snippet, Buffer *out, const Source *source,
                             const Declaration *declaration) {
    At name = declaration->name;
    if (declaration->type.first) {
        copy_typed(snippet, out, source, declaration, false);
    } else if (declaration->what == DECLARES_ALIAS) {
        At first = token_next(source, token_next(source, name));
        buffer_format(out, "using %.*s = ", STR_ARG(token_text(source, name)));
        copy(snippet, out, source, (Span){first, token_previous(source, statement_end(source, first))});
        buffer_put(out, ";\n");
    } else if (declaration->what == DECLARES_CLASS) {
        /* Declared first, for members that point back at it. */
        copy_template_head(snippet, out, source, scope_keyword(source, declaration->body));
        buffer_format(out, "struct %.*s", STR_ARG(token_text(source, name)));
        buffer_format(&snippet->code, "%s;\n", buffer_text(out).data);
        bool is_enum = token(source, declaration->body)->scope == SCOPE_ENUM;
        copy(snippet, out, source,
             (Span){is_enum ? declaration->body : token_next(source, name), declaration->body});
        buffer_put(out, ";\n");
    } else if (declaration->what == DECLARES_ENUMERATOR) {
        buffer_format(out, "enum { %.*s };\n", STR_ARG(token_text(source, name)));
    } else {
        snippet->failed |= declaration->what != DECLARES_PLACEHOLDER;
    }
}

/* CUDA's types are distinct records here, so that the answer names them. */
static void declare_cuda_type(Snippet *snippet, Str name) {
    Str text = str("struct @ { template <class T> explicit @(T); template <class T> @ operator+(T) const; "
                   "template <class T> @ operator-(T) const; size_t operator-(@) const; };\n");
    buffer_add(&snippet->code, str_replace(snippet->view->arena, text, str("@"), name));
}

static void need(Snippet *snippet, const Source *source, At at) {
    Str name = token_text(source, at);
    const Word *word = token(source, at)->word;
    if (snippet->failed || is_builtin_type(source, at) || is_type_qualifier(source, at) ||
        str_in(name, KEYWORDS) || !map_add(snippet->view->arena, &snippet->declared, name))
        return;
    if (word && (word->tracked_type || (word->rows && word->rows->kind == KIND_TYPE))) {
        declare_cuda_type(snippet, name);
        return;
    }
    Found found = lookup_name(snippet->view, source, at);
    if (!found.source || ++snippet->count > MAX_DECLARATIONS) {
        snippet->failed |= !str_in(name, PRELUDE_NAMES);
        return;
    }
    Buffer declaration = {.arena = snippet->view->arena};
    copy_declaration(snippet, &declaration, found.source, &found.declaration);
    buffer_add(&snippet->code, buffer_text(&declaration));
}

static void copy_word(Snippet *snippet, Buffer *out, const Source *source, At at) {
    Str name = token_text(source, at);
    At before = token_previous(source, at);
    At next = token_next(source, at);
    if (is_specifier(source, at) && !str_in(name, KEYWORDS))
        return;
    /* An anonymous class keeps its keyword; any other type is named without one. */
    if (str_in(name, "struct union enum") && is_word(source, next) &&
        !is_punctuator(source, token_next(source, next), '{'))
        return;
    if (is_member_access(source, before) && !token_is(source, token_previous(source, before), "this")) {
        if (!strs_contain(&snippet->members, name))
            PUSH(snippet->view->arena, &snippet->members, name);
    } else if (!is_punctuator(source, next, '{') && !token_is(source, qualifier_of(source, at), "std")) {
        need(snippet, source, at);
    }
    buffer_format(out, "%.*s ", STR_ARG(name));
}

static void copy(Snippet *snippet, Buffer *out, const Source *source, Span span) {
    for (At at = span.first; at && at <= span.last && !snippet->failed; at = token_next(source, at)) {
        At next = token_next(source, at);
        At partner = token(source, at)->partner;
        At callee = callee_of(source, at);
        if ((is_word(source, at) && is_punctuator(source, next, COLONS) &&
             qualifier_of(source, token_next(source, next))) ||
            token_is(source, at, "this")) {
            at = next;
        } else if (is_word(source, at)) {
            copy_word(snippet, out, source, at);
        } else if (partner > at && is_punctuator(source, at, '{')) {
            copy_members(snippet, out, source, at);
            at = partner;
        } else if (partner > at &&
                   (is_punctuator(source, at, '[') || (callee && !token_in(source, callee, KEYWORDS)))) {
            buffer_put(out, callee ? "() " : "[0] ");
            at = partner;
        } else if (!is_punctuator(source, at, COLONS)) {
            buffer_format(out, "%.*s ", STR_ARG(token_text(source, at)));
        }
    }
}

typedef struct {
    const Spans *arguments;
    const Source *source;
    const Spans *parameters;
} Question;

static void copy_list(Snippet *snippet, Buffer *out, const Source *source, const Spans *list) {
    FOR_EACH (const Span, item, list) {
        buffer_put(out, item == list->items ? "" : ", ");
        copy(snippet, out, source, *item);
    }
}

static void ask(Snippet *snippet, const Question *question) {
    Buffer text = {.arena = snippet->view->arena};
    if (question->parameters) {
        buffer_put(&text, "int chipify_call(...);\nvoid chipify_call(");
        copy_list(snippet, &text, question->source, question->parameters);
        buffer_put(&text, ");\n");
    }
    buffer_put(&text, question->parameters ? "using chipify_answer = decltype(chipify_call("
                                           : "using chipify_answer = decltype((");
    copy_list(snippet, &text, snippet->view->source, question->arguments);
    buffer_put(&text, "));\n");
    buffer_add(&snippet->code, buffer_text(&text));
}

/* A member may turn up after its class was copied, so this repeats until no new one does. */
static Str build(View *view, const Question *question) {
    Strs members = {0};
    for (int round = 0; round < MAX_ROUNDS; round++) {
        Snippet snippet = {.view = view, .code.arena = view->arena, .members = members};
        buffer_put(&snippet.code, PRELUDE);
        ask(&snippet, question);
        if (snippet.failed)
            break;
        if (snippet.members.count == members.count)
            return buffer_text(&snippet.code);
        members = snippet.members;
    }
    return str("");
}

Str snippet_for_type(View *view, Span expression) {
    return build(view, &(Question){.arguments = &(Spans){&expression, 1, 1}});
}

Str snippet_for_call(View *view, const Spans *arguments, const Source *source, const Spans *parameters) {
    return build(view, &(Question){arguments, source, parameters});
}

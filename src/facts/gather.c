/* Takes from one file what other files may need to know of it. */
#include "base/buffer.h"
#include "facts/ported.h"
#include "facts/branches.h"
#include "facts/pastes.h"
#include "facts/taken_names.h"
#include "syntax/evaluate.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

typedef struct {
    const Project *project;
    File *file;
    Arena *arena;
    Arena *scratch;
    const Source *source;
    const BranchFacts *branches;
    /* Those that the file has been given, as a set. */
    Map call_takers;
} Gatherer;

void file_take_screening(File *file, Arena *arena, const Screening *screening) {
    file->screened = true;
    file->interest = screening->interest;
    FOR_EACH (const SeenInclude, seen, &screening->includes)
        PUSH(arena, &file->includes,
             (Include){.name = str_copy(arena, seen->name),
                       .offset = seen->offset,
                       .angled = seen->angled,
                       .is_conditional = seen->is_conditional,
                       .live = true,
                       .for_any_compiler = true});
}

/* The header's name, or the name that the file has defined the macro in its place as; else 0. */
static At included_name(const Source *source, At operand) {
    if (!is_word(source, operand))
        return token(source, operand)->kind == TOKEN_HEADER ? operand : 0;
    const Directive *macro =
        &source->directives.items[source_definition(source, token_text(source, operand))];
    return macro->body && macro->body == macro->last &&
                   (token(source, macro->body)->kind == TOKEN_HEADER ||
                    token_text(source, macro->body).data[0] == '"')
               ? macro->body
               : 0;
}

static Include include_named(const Gatherer *gatherer, At name) {
    return (Include){.name = str_copy(gatherer->arena, literal_content(gatherer->source, name)),
                     .angled = token_text(gatherer->source, name).data[0] == '<'};
}

static void gather_include(Gatherer *gatherer, const Directive *directive) {
    const Source *source = gatherer->source;
    At name = included_name(source, directive->operand);
    if (!name)
        return;
    Include include = include_named(gatherer, name);
    include.offset = token(source, directive->operand)->offset;
    include.live = gatherer->branches[directive->branch].live;
    include.amd_only = gatherer->branches[directive->branch].amd_only;
    include.for_any_compiler = include.live && !branch_asks_for_compiler(source, directive->branch);
    include.is_conditional = !branch_is_unconditional(source, directive->branch);
    include.nested = directive->parent && token(source, directive->parent)->scope != SCOPE_LINKAGE;
    PUSH(gatherer->arena, &gatherer->file->includes, include);
}

/* Reads a::b::c up to a ';'. Empty if it is anything else. */
static Str read_qualified(Gatherer *gatherer, At at) {
    const Source *source = gatherer->source;
    Buffer name = {.arena = gatherer->scratch};
    for (; is_word(source, at) || is_punctuator(source, at, COLONS); at = token_next(source, at))
        if (name.length || is_word(source, at))
            buffer_add(&name, token_text(source, at));
    return is_punctuator(source, at, ';') ? buffer_text(&name) : str("");
}

/* namespace a::b {   or   namespace b {   inside a. */
static void gather_inner_namespace(Gatherer *gatherer, At keyword) {
    const Source *source = gatherer->source;
    bool is_joined = is_punctuator(source, token_next(source, token_next(source, keyword)), COLONS);
    At outer = is_joined ? keyword + 1 : token_previous(source, token(source, keyword)->parent);
    At inner = is_joined ? keyword + 3 : keyword + 1;
    if (inner < source->tokens.count && token(source, inner)->word && token(source, inner)->word->in_scope &&
        token_is(source, outer - (outer > 0), "namespace") && !token_is(source, keyword - 1, "using") &&
        token_in(source, token_next(source, inner), "{ ::"))
        PUSH(gatherer->arena, &gatherer->file->inner_namespaces,
             str_format(gatherer->arena, "%.*s::%.*s", STR_ARG(token_text(source, outer)),
                        STR_ARG(token_text(source, inner))));
}

static void gather_using(Gatherer *gatherer, At keyword) {
    const Source *source = gatherer->source;
    At next = token_next(source, keyword);
    Using using = {0};
    if (token_is(source, keyword, "namespace")) {
        if (!is_punctuator(source, token_next(source, next), '=')) {
            gather_inner_namespace(gatherer, keyword);
            return;
        }
        using.alias = str_copy(gatherer->arena, token_text(source, next));
        using.target = read_qualified(gatherer, token_next(source, token_next(source, next)));
    } else if (token_is(source, next, "namespace")) {
        using.target = read_qualified(gatherer, token_next(source, next));
    } else {
        Str name = read_qualified(gatherer, next);
        size_t colon = str_find_last_byte(name, ':');
        const Word *member =
            colon == NOT_FOUND ? NULL : tables_word(gatherer->project->tables, str_from(name, colon + 1));
        using.member = member ? member->text : str("");
        using.target = member ? str_slice(name, 0, colon - 1) : str("");
    }
    if (using.target.length == 0 || str_is(using.target, "std"))
        return;
    using.target = str_copy(gatherer->arena, using.target);
    PUSH(gatherer->arena, &gatherer->file->usings, using);
}

static Span whole_declaration(const Source *source, const Declaration *declaration) {
    if (declaration->what == DECLARES_MACRO) {
        const Directive *directive = token_directive(source, declaration->name);
        return (Span){directive->body, directive->last};
    }
    At last = declaration->what == DECLARES_NAMESPACE ? declaration->name
                                                      : statement_end(source, declaration->name);
    return (Span){declaration->type.first ? declaration->type.first : declaration->name, last};
}

static bool is_counterpart(const Word *cuda, const Word *hip) {
    for (const NameRow *row = cuda->rows; row; row = row->next)
        if (row->target == TARGET_RENAMED && str_equal(row->hip, hip->text))
            return true;
    return false;
}

static bool has_c_linkage(const Source *source, const Declaration *declaration) {
    At parent = token(source, declaration->name)->parent;
    return (is_punctuator(source, parent, '{') && token(source, parent)->scope == SCOPE_LINKAGE) ||
           token(source, token_previous(source, declaration->type.first))->kind == TOKEN_STRING;
}

/* A macro that hands its parameters on, cast to HIP's types or not, is no more than another name. */
static bool does_more_than_forward(const Source *source, const Declaration *declaration, At at) {
    const Directive *directive = token_directive(source, at);
    if (!is_word(source, at) || declaration->what != DECLARES_MACRO)
        return is_word(source, at);
    const Word *word = token(source, at)->word;
    bool is_cast = word && word->is_hip_target && at + 2 <= directive->last &&
                   is_punctuator(source, at - 1, '(') && is_punctuator(source, at + 1, ')') &&
                   macro_parameter(source, at + 2) != NOT_FOUND;
    return at >= directive->body && !is_cast && macro_parameter(source, at) == NOT_FOUND &&
           !token_is(source, at, "__VA_ARGS__");
}

/* Looks at the other names in a declaration, for signs that it repeats CUDA's or stands in for it. */
static void read_signs(const Source *source, const Declaration *declaration, Declared *declared) {
    const NameRow *own = word_usual_row(declared->word);
    Span span = whole_declaration(source, declaration);
    bool is_prototype = declaration->what == DECLARES_FUNCTION && !declaration->body &&
                        !span_has(source, declaration->type, "static");
    size_t words = 0;
    for (At at = span.first; at && at <= span.last && at - span.first < WALK_LIMIT; at++) {
        const Word *word = token(source, at)->word;
        words += at != declaration->name && does_more_than_forward(source, declaration, at);
        if (!word || at == declaration->name)
            continue;
        declared->names_hip |= word->is_hip_target;
        declared->is_alias |= is_counterpart(declared->word, word) || is_counterpart(word, declared->word);
        bool is_cuda_type =
            own && word->rows && word->rows->kind == KIND_TYPE && word->rows->target != TARGET_SAME;
        declared->is_copy |=
            is_cuda_type && (declaration->what == DECLARES_ALIAS ||
                             (is_prototype && at < declaration->name && word->rows->library == own->library));
    }
    declared->is_alias &= declaration->what == DECLARES_MACRO ? words == 1 || declared->word->is_hip_target
                                                              : declaration->what == DECLARES_ALIAS;
    declared->is_copy |= (declaration->what == DECLARES_CLASS && !declaration->body) ||
                         (is_prototype && has_c_linkage(source, declaration));
}

static bool matters_locally(const Word *word) {
    return word && (word->is_hip_target || is_taken_by_macro(word));
}

static void gather_declaration(Gatherer *gatherer, const Declaration *declaration) {
    const Source *source = gatherer->source;
    const Word *word = token(source, declaration->name)->word;
    const BranchFacts *branch = &gatherer->branches[token_branch(source, declaration->name)];
    if (declaration->reach == REACH_LOCAL && !matters_locally(word))
        return;
    Declared declared = {
        .name = word ? word->text : str_copy(gatherer->arena, token_text(source, declaration->name)),
        .word = word,
        .file = gatherer->file,
        .offset = token(source, declaration->name)->offset,
        .what = declaration->what,
        .reach = declaration->reach,
        .scope = str_copy(gatherer->arena, token_text(source, scope_name(source, declaration->scope))),
        .live = branch->live,
        .amd_only = branch->amd_only,
        .is_at_odds = word && declaration_is_at_odds(source, declaration),
        .is_stub = declaration->what == DECLARES_FUNCTION && declaration->body &&
                   token_in(source, token_next(source, token_next(source, declaration->name)), ") void") &&
                   execution_space(source, token_next(source, declaration->body)) == RUNS_ON_HOST,
        .is_macro_with_parameters =
            declaration->what == DECLARES_MACRO && is_punctuator(source, declaration->name + 1, '(') &&
            token(source, declaration->name + 1)->offset == token_end(source, declaration->name),
    };
    if (word)
        read_signs(source, declaration, &declared);
    if (declared.is_copy && declared.what == DECLARES_FUNCTION && has_c_linkage(source, declaration))
        declared.reach = REACH_GLOBAL;
    PUSH(gatherer->arena, &gatherer->file->declared, declared);
}

static void add_once(Gatherer *gatherer, Strs *list, Str text) {
    if (!strs_contain(list, text))
        PUSH(gatherer->arena, list, text);
}

static void gather_argument(Gatherer *gatherer, At at) {
    const Source *source = gatherer->source;
    At callee = callee_of(source, token(source, at)->parent);
    if (!callee || !token_in(source, token_previous(source, at), "( ,") ||
        !token_in(source, token_next(source, at), ") ,"))
        return;
    bool declares_member = token(source, scope_around(source, callee))->scope == SCOPE_CLASS &&
                           !is_punctuator(source, token_previous(source, callee), '=');
    bool is_macro = declares_member || macro_parameter(source, callee) != NOT_FOUND;
    PUSH(gatherer->arena, &gatherer->file->listed,
         (Listed){token(source, at)->word->text,
                  is_macro ? str("") : str_copy(gatherer->arena, token_text(source, callee))});
}

static void gather_call_taker(Gatherer *gatherer, At function) {
    const Source *source = gatherer->source;
    At open = token(source, function)->parent;
    At taker = open + 1 == function && call_parenthesis(source, function) ? callee_of(source, open) : 0;
    Str name = token_text(source, taker);
    if (taker && map_add(gatherer->scratch, &gatherer->call_takers, name))
        PUSH(gatherer->arena, &gatherer->file->call_takers, str_copy(gatherer->arena, name));
}

static void gather_status_function(Gatherer *gatherer, At type) {
    const Source *source = gatherer->source;
    At name = token_next(source, type);
    if (is_word(source, name) && is_punctuator(source, token_next(source, name), '('))
        PUSH(gatherer->arena, &gatherer->file->status_functions,
             str_format(gatherer->arena, "%s%.*s",
                        token(source, scope_around(source, name))->scope == SCOPE_CLASS ? "." : "",
                        STR_ARG(token_text(source, name))));
}

static unsigned texture_use(const Source *source, At at) {
    return token_has_trait(source, at, TRAIT_LINEAR_FILTER)   ? USES_LINEAR_FILTER
           : token_has_trait(source, at, TRAIT_VOLUME_ARRAY)  ? USES_VOLUME_ARRAY
           : token_has_trait(source, at, TRAIT_VOLUME_FETCH)  ? USES_VOLUME_FETCH
           : token_has_trait(source, at, TRAIT_MIPMAP_OPTION) ? USES_MIPMAP_OPTIONS
                                                              : 0;
}

static void gather_word(Gatherer *gatherer, At at, const Word *word) {
    File *file = gatherer->file;
    const NameRow *row = word_usual_row(word);
    file->spells_cuda |= row && row->target == TARGET_RENAMED && !row->terms.compat;
    file->compares_arch |=
        word->macro && word->macro->role == ROLE_ARCH && !is_presence_test(gatherer->source, at);
    file->reads_shared_limit |= token_has_trait(gatherer->source, at, TRAIT_SHARED_LIMIT);
    file->has_managed_memory |= token_has_trait(gatherer->source, at, TRAIT_MANAGED);
    file->textures |= texture_use(gatherer->source, at);
    file->is_for_builds_without_cuda |=
        token_has_trait(gatherer->source, at, TRAIT_DEVICE_MARK) && defines_mark_away(gatherer->source, at) &&
        branch_is_unconditional(gatherer->source, token_branch(gatherer->source, at));
    file->has_stream_per_thread |= token_has_trait(gatherer->source, at, TRAIT_PER_THREAD);
    if (word->rows && word->rows->kind == KIND_TYPE && token_has_trait(gatherer->source, at, TRAIT_STATUS))
        gather_status_function(gatherer, at);
    if (word->tracked_type)
        add_once(gatherer, &file->types, word->text);
    if (word->rows && word->rows->kind == KIND_FUNCTION) {
        gather_argument(gatherer, at);
        gather_call_taker(gatherer, at);
    }
}

/* Whatever the word declares, if anything, is local: it is in a block, or in parentheses other than those of
 * (*name)(...). */
static bool is_surely_local(const Source *source, At at) {
    At parent = token(source, at)->parent;
    if (is_punctuator(source, parent, '('))
        return !token_in(source, token_next(source, parent), "* & &&");
    return token(source, scope_around(source, at))->scope == SCOPE_BLOCK;
}

static void gather_token(Gatherer *gatherer, At at) {
    const Source *source = gatherer->source;
    const Word *word = token(source, at)->word;
    const NameRow *row = word ? word->rows
                         : token(source, at)->has_prefix
                             ? tables_prefix(source->tables, token_text(source, at))
                             : NULL;
    Declaration declaration;
    for (; row; row = word ? row->next : NULL)
        set_add(&gatherer->file->spelled_libraries, row->library->id);
    if (word)
        gather_word(gatherer, at, word);
    else if (token_is(source, at, "using") || token_is(source, at, "namespace"))
        gather_using(gatherer, at);
    bool may_be_declared =
        word ? !word->rows || word->rows->kind != KIND_BUILTIN || token(source, at)->directive
             : token(source, at)->has_prefix;
    if (may_be_declared && (matters_locally(word) || !is_surely_local(source, at)) &&
        declaration_at(source, at, &declaration))
        gather_declaration(gatherer, &declaration);
}

/* The function whose call or name is the whole body of the macro, or the parameter that is; else 0. */
static At called_by_macro(const Source *source, const Directive *definition) {
    bool is_enclosed = definition->body && token(source, definition->body)->partner == definition->last;
    At alone = definition->last - is_enclosed;
    if (alone == definition->body + is_enclosed && macro_parameter(source, alone) == 0 &&
        !is_punctuator(source, definition->body, '{'))
        return alone;
    const Word *word = token(source, definition->last)->word;
    if (word && (word->rows || word->is_hip_target) && definition->last == definition->operand + 1)
        return definition->last;
    At open = definition->body ? token(source, definition->last)->partner : 0;
    At name = open && is_punctuator(source, open, '(') ? callee_of(source, open) : 0;
    return name && qualified_start(source, name) == definition->body ? name : 0;
}

static void gather_call_macros(Gatherer *gatherer) {
    const Source *source = gatherer->source;
    Map others = {0};
    FOR_EACH (const Directive, directive, &source->directives)
        if (directive->kind == DIRECTIVE_DEFINE && !called_by_macro(source, directive))
            map_add(gatherer->scratch, &others, token_text(source, directive->operand));
    FOR_EACH (const Directive, directive, &source->directives) {
        At callee = directive->kind == DIRECTIVE_DEFINE ? called_by_macro(source, directive) : 0;
        Str name = token_text(source, directive->operand);
        if (!callee || map_get(&others, name))
            continue;
        CallMacro *macro = MAP_OBTAIN(gatherer->arena, &gatherer->file->call_macros,
                                      str_copy(gatherer->arena, name), CallMacro);
        if (macro_parameter(source, callee) != NOT_FOUND && !call_parenthesis(source, callee))
            macro->may_be_argument = true;
        else
            macro->callee = str_copy(gatherer->arena, token_text(source, callee));
    }
}

void file_gather(const Project *project, File *file, Arena *arena, Arena *scratch, const Source *source) {
    Gatherer gatherer = {project, file,   arena,
                         scratch, source, .branches = branches_assess(scratch, project, file, source, NULL)};
    Matcher *matcher = matcher_new(scratch);
    file->gathered = true;
    file->includes.count = 0;
    FOR_EACH (const Directive, directive, &source->directives) {
        if (directive->kind == DIRECTIVE_INCLUDE)
            gather_include(&gatherer, directive);
        else if (directive->kind == DIRECTIVE_DEFINE)
            pastes_gather(project->tables, matcher, file, arena, source, directive);
    }
    gather_call_macros(&gatherer);
    ported_gather(file, arena, source);
    for (At at = 1; at < source->tokens.count; at++)
        if (is_word(source, at))
            gather_token(&gatherer, at);
        else if (token(source, at)->kind == TOKEN_HEADER &&
                 token_directive(source, at)->kind != DIRECTIVE_INCLUDE)
            PUSH(arena, &file->tested_headers, include_named(&gatherer, at));
}

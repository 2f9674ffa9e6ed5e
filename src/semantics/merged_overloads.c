/* Two of CUDA's types may be one in HIP, and so two overloads may become one function, defined twice. */
#include "semantics/errors.h"
#include "syntax/expressions.h"

enum { MAX_ALIAS_DEPTH = 8 };

typedef struct {
    Parse *parse;
    int depth;
    bool is_found;
} TypeSearch;

/* Does the declaration name one of CUDA's types that gets another name, itself or through what it names? */
static enum CXChildVisitResult find_renamed_type(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    TypeSearch *search = data;
    bool is_name = cursor.kind == CXCursor_TypeRef || cursor.kind == CXCursor_DeclRefExpr;
    const Entity *named = is_name ? entity_of(search->parse, clang_getCursorReferenced(cursor)) : NULL;
    if (named && named->is_builtin && named->word && named->word->rows &&
        named->word->rows->target == TARGET_RENAMED) {
        search->is_found = true;
    } else if (named && search->depth < MAX_ALIAS_DEPTH && named->cursor.kind != CXCursor_StructDecl &&
               named->cursor.kind != CXCursor_ClassDecl) {
        search->depth++;
        clang_visitChildren(named->cursor, find_renamed_type, search);
        search->depth--;
    }
    if (search->is_found)
        return CXChildVisit_Break;
    return cursor.kind == CXCursor_CompoundStmt ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

/* From a function's name to the token before its body; else empty. */
static Span head_of(Place name) {
    At at = place_token(name);
    At last = at;
    while (last && last - at < WALK_LIMIT &&
           !token_in(name.text->source, token_next(name.text->source, last), "{ ;"))
        last = token_next(name.text->source, last);
    return (Span){last ? at : 0, last};
}

static Str head_text(Place name) {
    Span head = head_of(name);
    return head.first ? span_text(name.text->source, head) : str("");
}

/* What the token does beyond putting a status into words, by its name in HIP; else empty. */
static Str deed_at(const Parse *parse, const Source *source, At at) {
    Str text = token_text(source, at);
    const NameRow *row = word_usual_row(token(source, at)->word);
    if (!is_word(source, at) || str_in(text, source->tables->traits[TRAIT_ONLY_WORDS]))
        return str("");
    if (row && row->target == TARGET_RENAMED)
        return row->kind == KIND_TYPE ? str("") : row->hip;
    bool acts = call_parenthesis(source, at) || str_is(text, "throw") ||
                project_files(&parse->unit->reader->project->macros, text)->count;
    return acts ? text : str("");
}

/* False if the body is too long to tell. */
static bool collect_deeds(Parse *parse, Place name, Strs *deeds) {
    const Source *source = name.text->source;
    At open = token_next(source, head_of(name).last);
    At close = is_punctuator(source, open, '{') ? token(source, open)->partner : 0;
    if (!close || close - open > WALK_LIMIT)
        return false;
    for (At at = open; at < close; at++) {
        Str deed = deed_at(parse, source, at);
        if (deed.length)
            PUSH(parse->arena, deeds, deed);
    }
    return true;
}

static bool contains_all(const Strs *whole, const Strs *part) {
    FOR_EACH (const Str, item, part)
        if (!strs_contain(whole, *item))
            return false;
    return true;
}

static bool takes_status(Place name) {
    Span head = head_of(name);
    for (At at = head.first; at && at <= head.last; at++)
        if (token_has_trait(name.text->source, at, TRAIT_STATUS))
            return true;
    return false;
}

/* They test for the same statuses and make the same calls, so only their messages differ. */
static bool report_alike(Parse *parse, Place first, Place second) {
    Strs ours = {0};
    Strs theirs = {0};
    return head_of(first).first && head_of(second).first && collect_deeds(parse, first, &ours) &&
           collect_deeds(parse, second, &theirs) &&
           (takes_status(first) || strs_contain(&ours, str("hipSuccess"))) && contains_all(&ours, &theirs) &&
           contains_all(&theirs, &ours);
}

/* Of two overloads that put a status into words, or report it alike, one may give way. A template does. */
static bool let_later_yield(Parse *parse, const Error *error, const Node *earlier) {
    At name = place_token(error->place);
    const Source *source = name ? error->place.text->source : NULL;
    At start = name ? statement_start(source, name) : 0;
    if (!start || earlier->kind != CXCursor_FunctionDecl ||
        !str_starts(error->message, str("redefinition")) || token(source, start)->directive ||
        !(span_has(source, (Span){start, name}, "static") || span_has(source, (Span){start, name}, "inline")))
        return false;
    CXType function = clang_getCursorType(earlier->cursor);
    Str result =
        parse_string(parse, clang_getTypeSpelling(clang_getCanonicalType(clang_getResultType(function))));
    bool describes = clang_getNumArgTypes(function) == 1 &&
                     clang_getCanonicalType(clang_getArgType(function, 0)).kind == CXType_Enum &&
                     str_in(str_replace(parse->arena, result, str(" "), str("")), "constchar* std::string");
    bool reports = str_is(result, "void") && report_alike(parse, node_written(parse, earlier), error->place);
    return (describes || reports) && repair_insert(parse, error->place.text, token(source, start)->offset,
                                                   str("template <int = 0> "), SIDE_BETWEEN);
}

bool repair_merged(Parse *parse, const Error *error) {
    const Node *earlier = node_declared_at(parse, error->note->location);
    TypeSearch search = {parse, 0, false};
    if (earlier && earlier->kind != CXCursor_VarDecl)
        clang_visitChildren(earlier->cursor, find_renamed_type, &search);
    if (!search.is_found ||
        str_equal(head_text(error->place), head_text(place_written(parse, error->note->location))))
        return false;
    if (!let_later_yield(parse, error, earlier))
        parse_tell(parse, error->place,
                   (Fact){FACT_FINDING, .text = str("merged-overload"),
                          .detail = parse_string(parse, clang_getCursorSpelling(earlier->cursor))});
    return true;
}

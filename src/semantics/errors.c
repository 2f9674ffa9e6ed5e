#include "semantics/errors.h"

#include "syntax/declarations.h"
#include "syntax/expressions.h"

static void read_notes(Parse *parse, Error *error) {
    CXDiagnosticSet notes = clang_getChildDiagnostics(error->diagnostic);
    for (unsigned i = 0, count = error->notes.count ? 0 : clang_getNumDiagnosticsInSet(notes); i < count;
         i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        Str message = parse_string(parse, clang_getDiagnosticSpelling(note));
        if (!str_starts(message, str("in file included from")))
            PUSH(parse->arena, &error->notes, (Note){message, clang_getDiagnosticLocation(note), note});
    }
}

static bool fits(Parse *parse, Error *error, const ErrorRow *row) {
    if (matcher_run(parse->matcher, row->message, error->message) != MATCH_YES)
        return false;
    error->name = matcher_group(parse->matcher, 1);
    error->second_name = matcher_group(parse->matcher, 2);
    if (!row->note)
        return true;
    read_notes(parse, error);
    FOR_EACH (const Note, note, &error->notes) {
        if (matcher_run(parse->matcher, row->note, note->message) == MATCH_YES) {
            error->note = note;
            error->name = error->name.length ? error->name : matcher_group(parse->matcher, 1);
            return true;
        }
    }
    return false;
}

/* The outermost function around the place, or else the statement, by its first token. */
static Str declaration_key(Parse *parse, Place place, bool *is_in_body) {
    const Source *source = place.text->source;
    At at = token_around(source, place.offset);
    At body = function_around(source, at);
    *is_in_body = body != 0;
    at = body ? body : at;
    while (token(source, at)->parent && token(source, at)->parent != scope_around(source, at) &&
           token(source, token(source, at)->parent)->scope != SCOPE_LINKAGE)
        at = token(source, at)->parent;
    const size_t key[] = {place.text->prepared->file->id, statement_start(source, at)};
    return str_copy(parse->arena, BYTES_OF(key));
}

static void doubt(Parse *parse, Errors *errors, const Error *error) {
    bool is_in_body = false;
    errors->last_doubt = error->place;
    if (error->place.text)
        map_add(parse->arena, &errors->doubtful, declaration_key(parse, error->place, &is_in_body));
    errors->has_doubtful_declaration |=
        !is_in_body && (error->place.text || (error->row && error->row->action == ERROR_MISSING));
}

bool errors_cast_doubt(Parse *parse, const Errors *errors, Place place) {
    bool is_in_body;
    return place.text && map_get(&errors->doubtful, declaration_key(parse, place, &is_in_body));
}

static bool names_sketch(const Parse *parse, Str text) {
    for (Str rest = text; str_cut(&rest, '\''), rest.length;) {
        Str quoted = str_cut(&rest, '\'');
        for (size_t at = 0, start = 0; at <= quoted.length; at++) {
            if (at < quoted.length && is_word_byte(quoted.data[at]))
                continue;
            if (str_is(str_slice(quoted, start, at), "std") ||
                prelude_sketches(parse->unit->reader->prelude, str_slice(quoted, start, at)))
                return true;
            start = at + 1;
        }
    }
    return false;
}

/* The prelude defines these as HIP does. */
static bool only_expands_space(const Note *note) {
    Str rest = note->message;
    return str_is(str_cut(&rest, '\''), "expanded from macro ") &&
           str_in(str_cut(&rest, '\''), "__host__ __device__ __global__ __shared__ __constant__");
}

/* nvcc too refuses an operator that the type does not have at all, so the parse must lack it. */
static bool lacks_operator(const Error *error) {
    if (!str_starts(error->message, str("no viable overloaded")))
        return false;
    FOR_EACH (const Note, note, &error->notes)
        if (str_starts(note->message, str("candidate")))
            return false;
    return true;
}

/* An error that no row knows says something only about the project's own declarations. */
static bool may_be_our_fault(Parse *parse, const Error *error) {
    if (names_sketch(parse, error->message) || lacks_operator(error))
        return true;
    FOR_EACH (const Note, note, &error->notes)
        if (!only_expands_space(note) &&
            (!place_written(parse, note->location).text || names_sketch(parse, note->message)))
            return true;
    const Source *source = error->place.text->source;
    At at = place_token(error->place);
    /* An #error, or a condition that cannot be read, mostly asks for a macro of the build's. */
    if (token_directive(source, token_around(source, error->place.offset))->kind > DIRECTIVE_PRAGMA)
        return true;
    /* NAME(x) before a declaration is a macro that the parse lacks. */
    At open = token(source, at)->parent;
    if (is_punctuator(source, open, '(') && token_previous(source, open) == statement_start(source, open) &&
        is_word(source, token_after(source, open)) &&
        !token_in(source, token_previous(source, open), "if for while"))
        return true;
    At last = statement_end(source, at);
    /* The prelude drops C's keyword, which is a name in C++. */
    if (span_has(source, (Span){statement_start(source, at), last}, "restrict"))
        return true;
    for (At word = statement_start(source, at);
         word && word <= last && word < at + WALK_LIMIT && !is_punctuator(source, word, '{'); word++)
        if (token_in(source, token_next(source, word), ":: ( <") &&
            (token_is(source, word, "std") ||
             prelude_sketches(parse->unit->reader->prelude, token_text(source, word))))
            return true;
    return false;
}

static At statement_at(Place place) {
    return statement_start(place.text->source, token_around(place.text->source, place.offset));
}

static void take(Parse *parse, Errors *errors, Error *error) {
    Place last = errors->last_doubt;
    error->may_lack_type = errors->has_doubtful_declaration;
    error->follows_doubt = last.text && last.text == error->place.text &&
                           last.offset <= error->place.offset &&
                           statement_at(error->place) <= token_around(last.text->source, last.offset);
    FOR_EACH (const ErrorRow, row, &parse->unit->reader->knowledge->errors) {
        error->note = NULL;
        if (!fits(parse, error, row) ||
            (row->action == ERROR_SLIP && !is_read_by_nvcc(parse, error->place)) ||
            (row->action == ERROR_STRAY && (errors->has_doubtful_declaration || parse->unit->is_forced ||
                                            !is_stray(parse, &errors->strays, error))))
            continue;
        error->row = row;
        bool holds = parse->pass != PASS_PLAIN || row->holds_for_host_compiler;
        if (row->action == ERROR_IGNORE || (holds && error->place.text && repair_error(parse, error)))
            return;
        if (!holds || row->action == ERROR_DOUBT || row->action == ERROR_SLIP ||
            row->action == ERROR_MISSING || row->finding.length)
            break;
        error->row = NULL;
    }
    const ErrorRow *row = error->row;
    bool may_count = error->place.text &&
                     (row ? row->finding.length && (parse->pass != PASS_PLAIN || row->holds_for_host_compiler)
                          : parse->pass != PASS_PLAIN);
    if (may_count)
        read_notes(parse, error);
    if (may_count && (row || !may_be_our_fault(parse, error)))
        PUSH(parse->arena, &errors->candidates, *error);
    else
        doubt(parse, errors, error);
}

Errors errors_read(Parse *parse) {
    Errors errors = {0};
    unsigned count = clang_getNumDiagnostics(parse->tree);
    for (unsigned i = 0; i < count; i++) {
        Error error = {.diagnostic = clang_getDiagnostic(parse->tree, i)};
        if (clang_getDiagnosticSeverity(error.diagnostic) < CXDiagnostic_Error)
            continue;
        error.message = parse_string(parse, clang_getDiagnosticSpelling(error.diagnostic));
        error.location = clang_getDiagnosticLocation(error.diagnostic);
        error.place = place_written(parse, error.location);
        take(parse, &errors, &error);
    }
    return errors;
}

/* A constexpr variable is the host's alone, or set at run time, only when its value could not be worked out.
 */
static bool names_unknown_constant(Parse *parse, const Error *error) {
    if (str_find(error->message, str("__host__ variable")) == NOT_FOUND &&
        !(error->row && error->row->action == ERROR_EARLY_VARIABLE))
        return false;
    CXCursor variable = clang_getCursorReferenced(clang_getCursor(parse->tree, error->location));
    Place place = place_written(parse, clang_getCursorLocation(variable));
    return place.text &&
           span_has(place.text->source, (Span){statement_at(place), place_token(place)}, "constexpr");
}

static bool is_trusted(Parse *parse, const Errors *errors, const Error *error) {
    const File *root = parse->unit->texts.items[0]->prepared->file;
    if (!error->row && (errors->has_doubtful_declaration || parse->unit->is_forced || !root->is_cu))
        return false;
    if (error_may_come_of_forcing(parse, error))
        return false;
    if (error->row && error->row->holds_for_host_compiler)
        return true;
    FOR_EACH (const Note, note, &error->notes)
        if (!str_starts(note->message, str("in instantiation")) &&
            !str_starts(note->message, str("called by")) &&
            errors_cast_doubt(parse, errors, place_written(parse, note->location)))
            return false;
    return !errors_cast_doubt(parse, errors, error->place) && !names_unknown_constant(parse, error);
}

static Str place_key(Parse *parse, Place place) {
    return str_format(parse->arena, "%zu %u", place.text ? place.text->prepared->file->id : 0, place.offset);
}

/* The build may give this file the other standard. */
static bool read_other_standard(Parse *parse, Map *places) {
    Parse other = {parse->arena, parse->unit, parse->pass, .records.arena = parse->arena};
    if (!parse_run(&other, parse->unit->standard == STANDARD_17 ? STANDARD_20 : STANDARD_17))
        return false;
    for (unsigned i = 0; i < clang_getNumDiagnostics(other.tree); i++)
        map_add(parse->arena, places,
                place_key(parse, place_written(&other, clang_getDiagnosticLocation(
                                                           clang_getDiagnostic(other.tree, i)))));
    parse_close(&other);
    return true;
}

/* A lambda's type is named by its place in the parse, which tells the user nothing. */
static Str without_places(Parse *parse, Str message) {
    for (size_t at; (at = str_find(message, str(" at " TEXT_FOLDER))) != NOT_FOUND;) {
        Str rest = str_from(message, at);
        str_cut(&rest, ')');
        message = str_format(parse->arena, "%.*s)%.*s", STR_ARG(str_slice(message, 0, at)), STR_ARG(rest));
    }
    return message;
}

bool errors_report(Parse *parse, const Errors *errors) {
    Map other = {0};
    Map reported = {0};
    bool has_read_other = false;
    hide_idle_intrinsics(parse, errors);
    FOR_EACH (const Error, error, &errors->candidates) {
        if (hide_idle_error(parse, errors, error) || !is_trusted(parse, errors, error))
            continue;
        if (!error->row && !has_read_other && !read_other_standard(parse, &other))
            return false;
        has_read_other |= !error->row;
        bool is_in_body;
        /* After a syntax error, the next in the same declaration is mostly its consequence. */
        bool is_first = map_add(parse->arena, &reported, declaration_key(parse, error->place, &is_in_body));
        bool is_syntax =
            str_is(parse_string(parse, clang_getDiagnosticCategoryText(error->diagnostic)), "Parse Issue");
        if (error->row || (map_get(&other, place_key(parse, error->place)) && (is_first || !is_syntax)))
            parse_tell(parse, error->place,
                       (Fact){FACT_FINDING, .text = error->row ? error->row->finding : str("rejected"),
                              .detail = without_places(parse, error_detail(error))});
    }
    return true;
}

/* The includes that a file lacks: the runtime header that nvcc supplies unasked, and the compatibility
 * headers.
 *
 * Each goes as early as it can in the innermost #if branch that holds all its uses. There the project's
 * headers see it, the project's macros cannot harm it, and builds that skip the branch do not need it. */
#include "base/buffer.h"
#include "base/encoding.h"
#include "base/path.h"
#include "rules/translation.h"
#include "syntax/expressions.h"

static void add_inlined(Translation *translation, Buffer *text, const Compat *compat, Str ending, Set *done) {
    if (set_has(*done, compat->id))
        return;
    set_add(done, compat->id);
    Buffer own = {.arena = translation->arena};
    for (Str rest = compat->text; rest.length;) {
        Str line = str_cut(&rest, '\n');
        const Compat *included = tables_compat_included(translation->tables, line);
        if (included)
            add_inlined(translation, text, included, ending, done);
        else
            buffer_format(&own, "%.*s%.*s", STR_ARG(line), STR_ARG(ending));
    }
    buffer_add(text, buffer_text(&own));
}

/* A build fills a template such as x.cu.in in at some other place, from where no relative path leads to ours.
 */
bool inlines_compat(const Translation *translation) {
    const char *output = translation->view->file->output;
    return translation->options->inlines_compat ||
           (!translation->options->compat_prefix && output && str_ends(str(output), str(".in")));
}

static Str include_text(Translation *translation, const Compat *compat, size_t offset, Set *inlined) {
    Arena *arena = translation->arena;
    const RuleOptions *options = translation->options;
    Str ending = line_ending_near(translation->source->text, offset);
    set_merge(&translation->result.compat, compat->closure);
    if (options->compat_prefix)
        return str_format(arena, "#include <%s>%s", path_join(arena, options->compat_prefix, compat->name),
                          ending.data);
    if (!inlines_compat(translation)) {
        const char *from = path_folder(arena, translation->view->file->output);
        return str_format(arena, "#include \"%s\"%s",
                          path_relative(arena, from, path_join(arena, COMPAT_FOLDER, compat->name)),
                          ending.data);
    }
    Buffer text = {.arena = arena};
    buffer_format(&text, "// chipify: off%s", ending.data);
    add_inlined(translation, &text, compat, ending, inlined);
    buffer_format(&text, "// chipify: on%s", ending.data);
    return buffer_text(&text);
}

Str compat_include_text(Translation *translation, const Compat *compat, size_t offset) {
    return include_text(translation, compat, offset, &(Set){0});
}

/* The start of the last paragraph before `end` that no block comment spans, so that a comment stays with its
 * code. */
static size_t paragraph_start(Str text, size_t start, size_t end) {
    size_t found = start;
    bool in_comment = false;
    bool line_is_blank = true;
    for (size_t i = start; i < end; i++) {
        if (str_starts(str_from(text, i), str(in_comment ? "*/" : "/*"))) {
            in_comment = !in_comment;
            i++;
        }
        if (text.data[i] == '\n' && line_is_blank && !in_comment)
            found = i + 1;
        line_is_blank = text.data[i] == '\n' || (line_is_blank && is_space(text.data[i]));
    }
    return found;
}

/* A place before the first token of a branch. */
static size_t top_of(const Source *source, uint32_t branch) {
    if (branch)
        return branch_condition(source, branch)->end;
    size_t start = encoding_mark_length(source->text);
    if (source->tokens.count < 2)
        return start;
    const Token *first = token(source, 1);
    bool starts_line = first->offset > start && source->text.data[first->offset - 1] == '\n';
    return first->directive && starts_line ? first->offset
                                           : paragraph_start(source->text, start, first->offset);
}

typedef enum { LEAD_ENDS, LEAD_SETTING, LEAD_GUARD, LEAD_STANDARD, LEAD_TOOLKIT, LEAD_RUNTIME } Lead;

/* What a directive at the top of a file means for an include that would follow it. */
static Lead lead_of(const Translation *translation, const Directive *directive) {
    const Source *source = translation->source;
    const View *view = translation->view;
    At operand = directive->operand;
    if (directive->kind == DIRECTIVE_PRAGMA)
        return token_is(source, operand, "once") ? LEAD_GUARD : LEAD_SETTING;
    if (directive->kind == DIRECTIVE_DEFINE && source->guard &&
        directive == &source->directives.items[source->branches.items[source->guard].opening + 1])
        return LEAD_GUARD;
    if (directive->kind == DIRECTIVE_DEFINE) {
        const NameRow *row = row_at(translation, operand);
        bool is_setting =
            str_starts(token_text(source, operand), str("_")) || token_in(source, operand, "NDEBUG NOMINMAX");
        return (row ? row->kind == KIND_MACRO && !row->terms.compat : is_setting) ? LEAD_SETTING : LEAD_ENDS;
    }
    if (directive->kind != DIRECTIVE_INCLUDE || token(source, operand)->kind != TOKEN_HEADER)
        return LEAD_ENDS;
    Str name = literal_content(source, operand);
    if (view_included_file(view, operand, NULL))
        return LEAD_ENDS;
    const NameRow *row = is_fenced(translation, token(source, operand)->offset)
                             ? NULL
                             : tables_header(translation->tables, name);
    if (str_is(row ? row->hip : name, HIP_RUNTIME_HEADER))
        return LEAD_RUNTIME;
    if (row)
        return LEAD_TOOLKIT;
    bool is_standard = path_extension(name).length
                           ? str_in(name, translation->tables->traits[TRAIT_STANDARD_HEADER])
                           : str_find_byte(name, '/') == NOT_FOUND;
    return is_standard ? LEAD_STANDARD : LEAD_ENDS;
}

typedef struct {
    uint32_t branch;
    size_t for_runtime;
    size_t for_compat;
    bool has_runtime;
} Place;

/* Is its #if between brackets, or after the first words of a declaration? A bare name may be a whole macro.
 */
static bool stands_in_declaration(const Source *source, uint32_t branch) {
    const Directive *opening = branch_condition(source, source->branches.items[branch].first_arm);
    At at = opening->hash - 1;
    for (int steps = 0;
         at && steps < WALK_LIMIT && (token(source, at)->directive || !token_in(source, at, "; { }"));
         steps++, at--)
        if (!token(source, at)->directive &&
            token_in(source, at,
                     "__global__ __device__ __host__ template static inline extern void typedef ="))
            return true;
    return branch_condition(source, branch)->parent != 0;
}

static Place find_place(const Translation *translation, Need need) {
    const Source *source = translation->source;
    const Branch *branches = source->branches.items;
    Place place = {.branch = need.branch};
    while (place.branch && stands_in_declaration(source, place.branch))
        place.branch = branches[place.branch].parent;
    if (place.branch == 0 && need.first > source->directives.items[branches[source->guard].opening].last)
        place.branch = source->guard;
    place.for_runtime = place.for_compat = top_of(source, place.branch);
    bool toolkit_came_first = false;
    for (At at = branch_span(source, place.branch).first;
         at && at < need.first && token(source, at)->directive;) {
        const Directive *directive = token_directive(source, at);
        Lead lead = directive->last < need.first ? lead_of(translation, directive) : LEAD_ENDS;
        if (lead == LEAD_ENDS)
            break;
        if (lead == LEAD_GUARD && place.for_runtime == place.for_compat)
            place.for_runtime = directive->end;
        if (lead != LEAD_SETTING)
            place.for_compat = directive->end;
        toolkit_came_first |= lead == LEAD_TOOLKIT;
        place.has_runtime |= lead == LEAD_RUNTIME && !toolkit_came_first;
        at = directive->last + 1;
    }
    return place;
}

/* An added include is not part of what a fence protects, even where it has to go inside one. */
static void add_line(Translation *translation, size_t offset, Str line) {
    Str text = translation->source->text;
    if (offset == text.length && offset > 0 && !is_line_end(text.data[offset - 1]))
        line = str_format(translation->arena, "%s%s", line_ending_near(text, offset).data, line.data);
    edits_add(translation->arena, &translation->result.edits,
              (Edit){(uint32_t)offset, (uint32_t)offset, line, RULE_ADDED_INCLUDE, .side = SIDE_LINE});
}

static void add_runtime(Translation *translation) {
    const Source *source = translation->source;
    const File *file = translation->view->file;
    Need need = file->is_cu ? (Need){(At)source->tokens.count, 0} : translation->runtime_need;
    bool is_supplied = !file->is_cu && (file->unit_has_runtime || file->amd_only);
    bool is_all_fenced = source->tokens.count < 2 ||
                         (translation->fences.count == 1 && is_fenced(translation, token(source, 1)->offset));
    if (!need.first || is_supplied || file->is_fragment || is_all_fenced)
        return;
    Place place = find_place(translation, need);
    /* A host compiler that needed nothing of CUDA's may not be told where ROCm is. */
    bool is_guarded = !file->is_cu && file->in_host_unit && !translation->any_compiler_needs_runtime &&
                      !translation->options->keeps_names && !branch_asks_for_compiler(source, place.branch);
    Str lines = str(is_guarded ? "#ifdef __HIPCC__\n#include <" HIP_RUNTIME_HEADER ">\n#endif\n"
                               : "#include <" HIP_RUNTIME_HEADER ">\n");
    if (!place.has_runtime)
        add_line(translation, place.for_runtime,
                 str_replace(translation->arena, shield_added_runtime(translation, lines), str("\n"),
                             line_ending_near(source->text, place.for_runtime)));
}

static bool has_unseen_include(const File *file) {
    FOR_EACH (const Include, include, &file->includes)
        if (!include->target && !include->toolkit && str_find_byte(include->name, '/') != NOT_FOUND)
            return true;
    return false;
}

/* CUDA's headers include each other more freely than HIP's do, and so do other libraries' in a build for
 * CUDA. */
static void add_implied_libraries(Translation *translation) {
    const File *file = translation->view->file;
    FOR_EACH (Library *const, library, &translation->tables->libraries) {
        size_t id = (*library)->id;
        Need need = translation->library_needs[id];
        if (!need.first || !(*library)->header.length || set_has(file->unit_named_libraries, id) ||
            !(set_has(file->unit_libraries, id) || (file->is_cu && has_unseen_include(file))))
            continue;
        RowFilter filter = view_filter(translation->view, need.first);
        const NameRow *row = rows_choose(tables_header(translation->tables, (*library)->header), &filter);
        size_t offset = find_place(translation, need).for_compat;
        if (row && row->terms.compat)
            add_line(translation, offset, compat_include_text(translation, row->terms.compat, offset));
        if (row)
            add_line(translation, offset,
                     str_format(translation->arena, "#include <%.*s>%s", STR_ARG(row->hip),
                                line_ending_near(translation->source->text, offset).data));
    }
}

/* CUDA's headers for device types bring dim3, and some the whole runtime. HIP's do not. */
static void add_implied_runtime(Translation *translation) {
    const File *file = translation->view->file;
    const Tables *tables = translation->tables;
    Need need = translation->library_needs[tables->runtime->id];
    if (!need.first || !file->in_host_unit || file->unit_has_runtime ||
        set_has(file->unit_libraries, tables->runtime->id) || translation->runtime_need.first ||
        translation->options->profile ||
        !set_has(file->unit_libraries, tables_library(tables, str("device"))->id))
        return;
    size_t offset = find_place(translation, need).for_compat;
    add_line(translation, offset,
             str_format(translation->arena, "#include <" HIP_API_HEADER ">%s",
                        line_ending_near(translation->source->text, offset).data));
}

static bool file_includes(const File *file, Str header) {
    FOR_EACH (const Include, include, &file->includes)
        if (include->live && str_equal(include->name, header))
            return true;
    return false;
}

/* A header with several includers cannot count on what one of them includes. */
static bool unit_includes(Translation *translation, Str header) {
    const File *own = translation->view->file;
    return file_includes(own, header) ||
           (own->includers.count < 2 && companions_include(view_companions(translation->view), header));
}

static void add_declaring_headers(Translation *translation) {
    FOR_EACH (const HeaderNeed, wanted, &translation->header_needs) {
        Str other = wanted->header;
        Str header = str_cut(&other, ' ');
        if (!wanted->need.first || unit_includes(translation, header) ||
            (other.length && unit_includes(translation, other)))
            continue;
        size_t offset = find_place(translation, wanted->need).for_compat;
        add_line(translation, offset,
                 str_format(translation->arena, "#include <%.*s>%s", STR_ARG(header),
                            line_ending_near(translation->source->text, offset).data));
    }
}

static bool encloses(const Source *source, uint32_t outer, uint32_t inner) {
    return branch_around(source, outer, inner) == outer;
}

typedef struct {
    At hash;
    const Compat *compat;
    /* It comes with a toolkit header, and so only once that has been translated. */
    bool is_by_row;
} CompatInclude;

typedef struct CompatIncludes {
    VECTOR(CompatInclude) firsts;
} CompatIncludes;

/* The header that a directive brings in: by an earlier translation, or by this one's row for a toolkit
 * header. */
static const Compat *compat_brought_by(const Translation *translation, const Directive *directive,
                                       bool *is_by_row) {
    const Source *source = translation->source;
    Str name = token_text(source, directive->operand);
    if (directive->kind == DIRECTIVE_IF && str_starts(name, str("CHIPIFY_COMPAT_"))) {
        FOR_EACH (const Compat, compat, &translation->tables->compats)
            if (text_has_word(compat->text, name))
                return compat;
    }
    if (directive->kind != DIRECTIVE_INCLUDE || token(source, directive->operand)->kind != TOKEN_HEADER)
        return NULL;
    name = literal_content(source, directive->operand);
    const char *prefix = translation->options->compat_prefix;
    if (str_find(name, str(prefix ? prefix : COMPAT_FOLDER "/")) != NOT_FOUND)
        return tables_compat(translation->tables, name);
    RowFilter filter = view_filter(translation->view, directive->operand);
    const NameRow *row = rows_choose(tables_header(translation->tables, name), &filter);
    *is_by_row = true;
    return row ? row->terms.compat : NULL;
}

static void find_compat_includes(Translation *translation) {
    const Source *source = translation->source;
    translation->compat_includes = NEW_ARRAY(translation->arena, CompatIncludes, source->branches.count);
    FOR_EACH (const Directive, directive, &source->directives) {
        CompatInclude found = {.hash = directive->hash};
        found.compat = compat_brought_by(translation, directive, &found.is_by_row);
        if (!found.compat)
            continue;
        CompatIncludes *here = &translation->compat_includes[token_branch(source, directive->hash)];
        bool is_first = true;
        FOR_EACH (const CompatInclude, earlier, &here->firsts)
            is_first &= earlier->compat != found.compat || earlier->is_by_row != found.is_by_row;
        if (is_first)
            PUSH(translation->arena, &here->firsts, found);
    }
}

bool is_compat_included(Translation *translation, const Compat *wanted, Need need) {
    if (!translation->compat_includes)
        find_compat_includes(translation);
    for (uint32_t branch = need.branch;; branch = translation->source->branches.items[branch].parent) {
        FOR_EACH (const CompatInclude, found, &translation->compat_includes[branch].firsts)
            if (found->hash <= need.first && set_has(found->compat->closure, wanted->id) &&
                (!found->is_by_row || set_has(translation->result.compat, found->compat->id)))
                return true;
        if (branch == 0)
            return false;
    }
}

static bool comes_with_another(const Translation *translation, size_t id, const Place *places) {
    FOR_EACH (const Compat, other, &translation->tables->compats)
        if (other->id != id && translation->compat_needs[other->id].first && set_has(other->closure, id) &&
            places[other->id].for_compat <= places[id].for_compat &&
            encloses(translation->source, places[other->id].branch, places[id].branch))
            return true;
    return false;
}

/* A file that is included inside braces leaves its includes to the files that include it. */
static void take_over_fragment_needs(Translation *translation) {
    const Source *source = translation->source;
    const View *view = translation->view;
    FOR_EACH (const Directive, directive, &source->directives) {
        At name = directive->operand;
        if (directive->kind != DIRECTIVE_INCLUDE || token(source, name)->kind != TOKEN_HEADER ||
            view_is_amd_only(view, name))
            continue;
        const File *target = view_included_file(view, name, NULL);
        if (!target || !target->is_fragment)
            continue;
        FOR_EACH (const Compat, compat, &translation->tables->compats)
            if (set_has(target->left_compat, compat->id))
                need_compat(translation, compat, name);
    }
}

/* Where the project has stubs for builds without a toolkit header, the compatibility header comes only in
 * that one's place. Any other goes before the file's own macros of its names. */
static void avoid_stubs(Translation *translation) {
    View *view = translation->view;
    FOR_EACH (const Declared, declared, &view->file->declared) {
        if (declared->what != DECLARES_MACRO || !declared->live || !declared->word)
            continue;
        for (const NameRow *row = declared->word->rows; row; row = row->next)
            if (row_is_supplement(row) &&
                declared->offset <
                    token(translation->source, translation->compat_needs[row->terms.compat->id].first)
                        ->offset)
                need_compat(translation, row->terms.compat,
                            token_at_offset(translation->source, declared->offset));
    }
    FOR_EACH (const Compat, compat, &translation->tables->compats) {
        Need *need = &translation->compat_needs[compat->id];
        if (!need->first || !set_has(translation->tables->compat_of_headers, compat->id))
            continue;
        const Files *stubbers = view_reach(view, &view->project->with_stubs);
        for (size_t i = 0; i < stubbers->count && need->first; i++)
            if (set_has(stubbers->items[i]->stubbed_compat, compat->id))
                need->first = 0;
    }
}

static void add_compat(Translation *translation) {
    Place places[SET_CAPACITY] = {{0}};
    FOR_EACH (const Compat, compat, &translation->tables->compats) {
        Need *need = &translation->compat_needs[compat->id];
        if (need->first && is_compat_included(translation, compat, *need))
            need->first = 0;
        if (need->first)
            places[compat->id] = find_place(translation, *need);
    }
    Set inlined = {0};
    size_t previous = 0;
    FOR_EACH (const Compat, compat, &translation->tables->compats) {
        if (!translation->compat_needs[compat->id].first ||
            comes_with_another(translation, compat->id, places))
            continue;
        size_t offset = places[compat->id].for_compat;
        inlined = offset == previous ? inlined : (Set){0};
        previous = offset;
        add_line(translation, offset, include_text(translation, compat, offset, &inlined));
    }
}

void rule_added_includes(Translation *translation) {
    add_runtime(translation);
    if (translation->view->file->is_fragment) {
        FOR_EACH (const Compat, compat, &translation->tables->compats)
            if (translation->compat_needs[compat->id].first)
                set_add(&translation->result.left_compat, compat->id);
        return;
    }
    take_over_fragment_needs(translation);
    add_implied_runtime(translation);
    add_implied_libraries(translation);
    add_declaring_headers(translation);
    avoid_stubs(translation);
    add_compat(translation);
}

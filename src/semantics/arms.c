#include "semantics/arms.h"

static void note_text(Parse *parse, Text *text, CXFile file) {
    const Source *source = text->source;
    bool *is_skipped = NEW_ARRAY(parse->arena, bool, source->branches.count);
    CXSourceRangeList *skipped = clang_getSkippedRanges(parse->tree, file);
    uint32_t arm = 1;
    for (unsigned i = 0; i < skipped->count; i++) {
        uint32_t start = place_written(parse, clang_getRangeStart(skipped->ranges[i])).offset;
        uint32_t end = place_written(parse, clang_getRangeEnd(skipped->ranges[i])).offset;
        /* A range ends inside the directive that ends the skipping, and so before the arm that it opens. */
        for (; arm < source->branches.count; arm++) {
            uint32_t inside = branch_condition(source, arm)->end;
            if (inside > end)
                break;
            is_skipped[arm] = inside > start;
        }
    }
    clang_disposeSourceRangeList(skipped);
    for (arm = 0; arm < source->branches.count; arm++)
        if (!is_skipped[arm])
            text->arms[arm] = ARM_SEEN;
}

static void note_file(CXFile file, CXSourceLocation *includers, unsigned depth, CXClientData parse) {
    (void)includers, (void)depth;
    Text *text = parse_text_of(parse, file);
    if (text && text->is_home &&
        map_add(((Parse *)parse)->arena, &((Parse *)parse)->entered, str(text->prepared->file->location)))
        note_text(parse, text, file);
}

void arms_note_seen(Parse *parse) {
    clang_getInclusions(parse->tree, note_file, parse);
}

static bool includes_unseen(const Unit *unit, const Text *text, At header) {
    size_t at;
    const Edits *patches = &text->prepared->patches;
    BISECT(at, patches->count, patches->items[at].start >= token(text->source, header)->offset);
    Str quoted = patches->items[at].text;
    const Text *included = map_get(&unit->by_name, str_slice(quoted, 1, quoted.length - 1));
    return included && included->is_home && included->arms[0] != ARM_SEEN;
}

/* Only its own tokens count, not those of the arms in it. */
static bool may_hold_question(const Unit *unit, const Text *text, uint32_t arm) {
    const Source *source = text->source;
    Span span = branch_span(source, arm);
    for (At at = span.first; at && at <= span.last; at++) {
        const Directive *directive = token_directive(source, at);
        const Branch *inner = &source->branches.items[directive->branch];
        if (directive->kind == DIRECTIVE_IF || directive->kind == DIRECTIVE_ELSE)
            at = inner->closing ? source->directives.items[inner->closing].hash - 1 : span.last;
        else if (token(source, at)->kind == TOKEN_HEADER ? includes_unseen(unit, text, at)
                                                         : !token(source, at)->directive)
            return true;
    }
    return false;
}

/* Which compiler and which pass read the unit is no choice of the user's. */
static bool goes_by_compiler(const Source *source, uint32_t arm) {
    const Branch *branches = source->branches.items;
    bool tests_compiler = false;
    for (uint32_t earlier = branches[arm].first_arm; earlier && earlier <= arm;
         earlier = branches[earlier].next_arm) {
        for (At at = source->directives.items[branches[earlier].opening].operand; at;
             at = token_next(source, at)) {
            bool is_known = (token(source, at)->word && token(source, at)->word->macro) ||
                            token_in(source, at, source->tables->traits[TRAIT_FIXED_MACRO]);
            if (is_word(source, at) && !is_known && !token_is(source, at, "defined"))
                return false;
            tests_compiler |= is_known;
        }
    }
    return tests_compiler;
}

/* #if !defined(__CUDACC__) && anything */
static bool excludes_gpu_compiler(const Source *source, uint32_t arm) {
    const Directive *condition = branch_condition(source, arm);
    bool excludes = false;
    for (At at = condition->operand; at; at = token_next(source, at)) {
        if (token_in(source, at, "|| ?"))
            return false;
        At name = token_next(source, token_next(source, at));
        name = is_punctuator(source, name, '(') ? token_next(source, name) : name;
        const Word *word = token(source, name)->word;
        excludes |= is_punctuator(source, at, '!') && token_is(source, token_next(source, at), "defined") &&
                    word && word->macro && word->macro->role == ROLE_COMPILER &&
                    token(source, at)->parent == token(source, condition->operand)->parent;
    }
    return excludes;
}

/* An earlier arm wins in this pass, whatever the user defines. */
static bool is_outdone(const Text *text, uint32_t arm) {
    const Branch *branches = text->source->branches.items;
    for (uint32_t earlier = branches[arm].first_arm; earlier && earlier < arm;
         earlier = branches[earlier].next_arm)
        if (text->arms[earlier] == ARM_SEEN && goes_by_compiler(text->source, earlier))
            return true;
    return false;
}

/* `is_settled` tells for each first arm whether this round has chosen among its group. */
static bool force(Text *text, uint32_t arm, bool *is_settled) {
    const Branch *branches = text->source->branches.items;
    for (uint32_t outer = arm; outer; outer = branches[outer].parent)
        if (is_settled[branches[outer].first_arm] && text->forced[branches[outer].first_arm] != outer)
            return false;
    /* A forced include guard would let its file include itself without end. */
    for (uint32_t outer = arm; !branch_is_unconditional(text->source, outer);
         outer = branches[outer].parent) {
        is_settled[branches[outer].first_arm] = true;
        text->forced[branches[outer].first_arm] = outer;
    }
    return true;
}

static bool is_set_in_unit(const Unit *unit, Str macro) {
    const Files *setters = project_files(&unit->reader->project->macros, macro);
    FOR_EACH (File *const, file, setters)
        if (map_get(&unit->by_name, text_name(unit->arena, *file)))
            return true;
    return false;
}

/* The macros that a user would define to get the arm. Other files may go by them too. */
static void define_switches(Unit *unit, const Source *source, uint32_t arm) {
    const Directive *condition = branch_condition(source, arm);
    for (At at = token_is(source, condition->hash + 1, "ifndef") ? 0 : condition->operand;
         at && !is_punctuator(source, at, OR_OR); at = token_next(source, at)) {
        Str name = token_text(source, at);
        At after = token_next(source, at);
        if (is_punctuator(source, at, '!'))
            return;
        if (is_word(source, at) && !str_is(name, "defined") && name.data[0] != '_' &&
            !token(source, at)->word && (!after || token_in(source, after, ") && ||")) &&
            !is_set_in_unit(unit, name))
            buffer_format(&unit->switches, "#define %.*s 1\n", STR_ARG(name));
    }
}

bool arms_force_unseen(Unit *unit, Pass pass) {
    bool is_any_forced = false;
    unit->switches = (Buffer){.arena = unit->arena};
    FOR_EACH (Text *const, entry, &unit->texts) {
        Text *text = *entry;
        if (!text->is_home || text->arms[0] != ARM_SEEN || text->prepared->file->is_of_copied_library)
            continue;
        bool *is_settled = NEW_ARRAY(unit->arena, bool, text->source->branches.count);
        bool *is_shut = NEW_ARRAY(unit->arena, bool, text->source->branches.count);
        for (uint32_t arm = 1; arm < text->source->branches.count; arm++) {
            const BranchFacts *facts = &text->prepared->branches[arm];
            is_shut[arm] = is_shut[text->source->branches.items[arm].parent] ||
                           (facts->live && text->arms[arm] != ARM_SEEN &&
                            (goes_by_compiler(text->source, arm) || is_outdone(text, arm) ||
                             (pass == PASS_DEVICE && facts->is_host_only) ||
                             (pass != PASS_PLAIN && excludes_gpu_compiler(text->source, arm))));
            if (text->arms[arm] != ARM_UNSEEN)
                continue;
            bool is_wanted =
                facts->live && !facts->amd_only && !is_shut[arm] && may_hold_question(unit, text, arm);
            if (!is_wanted || force(text, arm, is_settled))
                text->arms[arm] = ARM_TRIED;
            is_any_forced |= is_wanted;
        }
        for (uint32_t arm = 1; arm < text->source->branches.count; arm++)
            if (is_settled[arm])
                define_switches(unit, text->source, text->forced[arm]);
    }
    return is_any_forced;
}

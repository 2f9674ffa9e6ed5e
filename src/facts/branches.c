#include "facts/branches.h"

#include "syntax/assembly_target.h"
#include "syntax/evaluate.h"
#include "syntax/expressions.h"

/* How far around a #define to look for the test that it is not defined yet. */
enum { MAX_DEFAULT_DEPTH = 4 };

/* What some code takes to run on AMD. */
typedef enum { TAKES_NOTHING, TAKES_SLOW_STAND_IN, TAKES_NVIDIA } Demand;

/* A macro that stands for a feature, as in "#define HAS_ASYNC_COPY" under a test of the architecture. */
typedef struct {
    size_t definitions;
    /* The most that an #ifdef of it chooses, over a real fallback. */
    Demand demand;
} Switch;

typedef struct {
    Arena *arena;
    const Tables *tables;
    const RowFilter *filter;
    const Source *source;
    BranchFacts *facts;
    const Project *project;
    AsmReader assembly;
    /* From a name to its Switch. Filled when first needed. */
    Map switches;
    Passage (*passages)[WORLD_COUNT];
    Settings settings;
    /* For each branch: the name in its condition, if it is only there to define that name where it is
     * missing. */
    At *defaulted;
    /* The state of the condition being evaluated. */
    World world;
    const BranchFacts *group;
    bool left_alone;
} Assessor;

static const MacroRow *macro_at(const Source *source, At at) {
    const Word *word = token(source, at)->word;
    return word ? word->macro : NULL;
}

static bool is_value_use(const Source *source, At at) {
    const MacroRow *macro = macro_at(source, at);
    return macro && (macro->role == ROLE_ARCH || macro->role == ROLE_VERSION) &&
           !is_presence_test(source, at);
}

bool condition_uses_value(const Source *source, const Directive *condition) {
    for (At at = condition->operand; at; at = token_next(source, at))
        if (is_value_use(source, at))
            return true;
    return false;
}

static Value translated_value(const Assessor *assessor, const MacroRow *macro, bool presence) {
    if (assessor->left_alone)
        return known_value(0);
    if (macro->role == ROLE_COMPILER)
        return UNKNOWN_VALUE;
    if (macro->role == ROLE_ARCH && assessor->world == WORLD_AMD_HOST)
        return known_value(0);
    if (!macro->presence.length || !row_applies(&macro->terms, assessor->filter))
        return macro->role == ROLE_ARCH && presence ? known_value(1) : known_value(0);
    if (presence)
        return known_value(1);
    bool capped = assessor->group->capped == macro && assessor->group->cap;
    if (capped && assessor->group->may_lose_cap)
        return UNKNOWN_VALUE;
    return known_value(capped ? assessor->group->cap : macro->value);
}

static Value own_value(const Assessor *assessor, At name, bool presence) {
    const Source *source = assessor->source;
    At header = token_next(source, token_next(source, name));
    if (token(source, header)->kind == TOKEN_HEADER && token_is(source, name, "__has_include")) {
        const NameRow *row =
            rows_choose(tables_header(assessor->tables, literal_content(source, header)), assessor->filter);
        return row && row->target == TARGET_MISSING && assessor->world != WORLD_NVIDIA ? known_value(0)
                                                                                       : UNKNOWN_VALUE;
    }
    const MacroState *state = settings_state(&assessor->settings, token_text(source, name), assessor->world,
                                             token(source, name)->directive);
    if (!state || (presence && state->defined == TAKEN_MAYBE))
        return UNKNOWN_VALUE;
    return presence ? known_value(state->defined == TAKEN_ALWAYS) : state->value;
}

static Value name_value(void *context, At name, bool presence) {
    const Assessor *assessor = context;
    const Source *source = assessor->source;
    const MacroRow *macro = macro_at(source, name);
    bool is_touched = settings_touch(&assessor->settings, token_text(source, name), assessor->world);
    if (name == assessor->defaulted[token_directive(source, name)->branch] && !is_touched)
        return known_value(0);
    if (!macro)
        return own_value(assessor, name, presence);
    bool is_amd = macro->role == ROLE_AMD || macro->role == ROLE_AMD_DEVICE || macro->role == ROLE_AMD_SWITCH;
    if (assessor->world == WORLD_NVIDIA)
        return is_amd ? known_value(0) : UNKNOWN_VALUE;
    if (macro->role == ROLE_NVIDIA)
        return known_value(0);
    if (macro->role == ROLE_AMD_SWITCH && !assessor->tables->amd_switches_are_set)
        return is_touched ? own_value(assessor, name, presence) : UNKNOWN_VALUE;
    if (is_amd)
        return known_value(macro->role != ROLE_AMD_DEVICE || assessor->world == WORLD_AMD_DEVICE);
    return translated_value(assessor, macro, presence);
}

bool branch_asks_for_compiler(const Source *source, uint32_t branch) {
    for (int steps = 0; branch && steps < WALK_LIMIT;
         branch = source->branches.items[branch].parent, steps++) {
        const Directive *condition = branch_condition(source, source->branches.items[branch].first_arm);
        for (At at = condition->hash; at <= condition->last && at - condition->hash < WALK_LIMIT; at++) {
            const Word *word = token(source, at)->word;
            if (word && word->macro && (word->macro->role == ROLE_COMPILER || word->macro->role == ROLE_ARCH))
                return true;
        }
    }
    return false;
}

bool condition_means_nvcc(const Source *source, At name) {
    const Directive *directive = token_directive(source, name);
    if ((directive->kind != DIRECTIVE_IF && directive->kind != DIRECTIVE_ELSE) ||
        !token_is(source, name, "__clang__"))
        return false;
    At sign = name - 1 - is_punctuator(source, name - 1, '(');
    bool tests_compiler = false;
    for (uint32_t arm = source->branches.items[directive->branch].first_arm; arm;
         arm = source->branches.items[arm].next_arm) {
        for (At at = branch_condition(source, arm)->operand; at; at = token_next(source, at)) {
            const MacroRow *macro = macro_at(source, at);
            if (at != name && token_in(source, at, "__clang__ " CLANG_FOR_CUDA))
                return false;
            tests_compiler |= arm == directive->branch && macro &&
                              (macro->role == ROLE_COMPILER || macro->role == ROLE_ARCH);
        }
    }
    return tests_compiler && is_punctuator(source, sign - token_is(source, sign, "defined"), '!');
}

static Value arm_value(Assessor *assessor, uint32_t arm, World world) {
    const Directive *condition = branch_condition(assessor->source, arm);
    assessor->world = world;
    assessor->left_alone = assessor->group->knows_hip ||
                           (!assessor->filter->compat && condition_uses_value(assessor->source, condition));
    return evaluate_condition(assessor->source, condition, name_value, assessor);
}

static Demand more(Demand left, Demand right) {
    return left > right ? left : right;
}

static Demand demand_of_row(const Assessor *assessor, Target target, const RowTerms *terms) {
    if (target == TARGET_MISSING)
        return TAKES_NVIDIA;
    return terms->compat && str_in(str(terms->compat->name), assessor->tables->traits[TRAIT_SLOW_STAND_IN])
               ? TAKES_SLOW_STAND_IN
               : TAKES_NOTHING;
}

static Demand demand_of_ptx(Assessor *assessor, At at) {
    AsmForms forms;
    if (!asm_read_forms(&assessor->assembly, at, assessor->filter, &forms) ||
        !asm_is_ptx(assessor->tables, &forms.list.items->statement, &forms.list.items->steps,
                    asm_place_by_marks(assessor->source, at)))
        return TAKES_NOTHING;
    Demand demand = forms.list.items->statement.complete ? TAKES_NOTHING : TAKES_NVIDIA;
    FOR_EACH (const AsmForm, form, &forms.list)
        FOR_EACH (const PtxStep, step, &form->steps)
            if (step->kind == PTX_INSTRUCTION)
                demand = more(demand, step->function.length
                                          ? demand_of_row(assessor, step->row->target, &step->row->terms)
                                          : TAKES_NVIDIA);
    return demand;
}

static Demand demand_of(Assessor *assessor, uint32_t arm) {
    Demand demand = TAKES_NOTHING;
    const Source *source = assessor->source;
    Span span = branch_span(source, arm);
    for (At at = span.first; at && at <= span.last && demand != TAKES_NVIDIA; at++) {
        const Word *word = token(source, at)->word;
        if (word && word->in_scope && qualifier_of(source, at)) {
            Str name = str_format(assessor->arena, "%.*s::%.*s",
                                  STR_ARG(token_text(source, qualifier_of(source, at))), STR_ARG(word->text));
            word = tables_word(assessor->tables, name);
        }
        const NameRow *row = word ? rows_choose(word->rows, assessor->filter) : NULL;
        if (row)
            demand = more(demand, demand_of_row(assessor, row->target, &row->terms));
        if (word)
            demand = more(demand, demand_of_ptx(assessor, at));
        if (token_in(source, at, assessor->tables->traits[TRAIT_SLOW_STAND_IN]))
            demand = more(demand, TAKES_SLOW_STAND_IN);
    }
    return demand;
}

/* A statement such as NOT_SUPPORTED(false) names no data, and nor does a #define of a number. */
static bool names_data(const Source *source, At at) {
    const Directive *directive = token_directive(source, at);
    if (!is_word(source, at) || token_in(source, at, "return void false true nullptr") ||
        (token(source, at)->directive && (!directive->body || at < directive->body)))
        return false;
    At before = token_previous(source, at);
    bool starts_statement = !before || token_in(source, before, "; { } )");
    return token(source, at)->word || !starts_statement || !token_in(source, token_next(source, at), "( ;");
}

/* An arm that only gives up, or does nothing, must not stand in for real work. */
static bool does_real_work(const Source *source, uint32_t arm) {
    Span span = branch_span(source, arm);
    bool has_name = false;
    for (At at = span.first; at && at <= span.last; at++) {
        if (token_directive(source, at)->kind == DIRECTIVE_MESSAGE ||
            token_has_trait(source, at, TRAIT_GIVES_UP))
            return false;
        has_name |= names_data(source, at);
    }
    return has_name && span.last - span.first >= 4;
}

/* The arm that device code takes, or 0 if that is none or unknown. */
static uint32_t arm_taken(Assessor *assessor, uint32_t first_arm) {
    for (uint32_t arm = first_arm; arm; arm = assessor->source->branches.items[arm].next_arm) {
        Value value = arm_value(assessor, arm, WORLD_AMD_DEVICE);
        if (!value.known || value.number)
            return value.known ? arm : 0;
    }
    return 0;
}

static bool is_fallback(Assessor *assessor, uint32_t arm, Demand most) {
    return arm && does_real_work(assessor->source, arm) && demand_of(assessor, arm) <= most;
}

/* condition: #ifdef NAME | #if NAME | #if defined NAME | #if defined(NAME) */
At only_name_tested(const Source *source, const Directive *condition) {
    At name = condition->operand;
    if (token_is(source, name, "defined"))
        name += 1 + is_punctuator(source, token_next(source, name), '(');
    bool is_alone =
        name == condition->last || (name + 1 == condition->last && is_punctuator(source, name + 1, ')'));
    return is_alone && !token_is(source, condition->hash + 1, "ifndef") ? name : 0;
}

static void find_switches(Assessor *assessor) {
    const Source *source = assessor->source;
    FOR_EACH (const Directive, directive, &source->directives) {
        bool is_test = directive->kind == DIRECTIVE_IF && only_name_tested(source, directive);
        if (!is_test && directive->kind != DIRECTIVE_DEFINE)
            continue;
        Str name = token_text(source, is_test ? only_name_tested(source, directive) : directive->operand);
        Switch *feature = MAP_OBTAIN(assessor->arena, &assessor->switches, name, Switch);
        feature->definitions += !is_test;
        Demand demand = is_test ? demand_of(assessor, directive->branch) : TAKES_NOTHING;
        if (demand && is_fallback(assessor, source->branches.items[directive->branch].next_arm, demand - 1))
            feature->demand = more(feature->demand, demand);
    }
}

/* If all that the arm does is to define a switch, what that chooses. */
static Demand demand_of_switch(Assessor *assessor, uint32_t arm) {
    const Source *source = assessor->source;
    Span span = branch_span(source, arm);
    At name = 0;
    for (At at = span.first; at && at <= span.last; at = token_directive(source, at)->last + 1) {
        const Directive *directive = token_directive(source, at);
        if (directive->kind == DIRECTIVE_DEFINE && !name)
            name = directive->operand;
        else if (directive->kind != DIRECTIVE_IF && directive->kind != DIRECTIVE_ENDIF)
            return TAKES_NOTHING;
    }
    if (name && !assessor->switches.nodes)
        find_switches(assessor);
    const Switch *feature = name ? map_get(&assessor->switches, token_text(source, name)) : NULL;
    return feature && feature->definitions == 1 ? feature->demand : TAKES_NOTHING;
}

static bool is_false(Value value) {
    return value.known && !value.number;
}

/* Tries the number below each one that the conditions name, and gives the highest that leads to usable code.
 */
static int64_t highest_cap(Assessor *assessor, uint32_t first_arm, BranchFacts *group, Demand most) {
    const Source *source = assessor->source;
    bool is_switch = !source->branches.items[first_arm].next_arm;
    int64_t best = 0;
    for (uint32_t arm = first_arm; arm; arm = source->branches.items[arm].next_arm) {
        for (At at = branch_condition(source, arm)->operand; at; at = token_next(source, at)) {
            group->cap = number_value(token_text(source, at)).number - 1;
            if (group->cap > best && group->cap < group->capped->value &&
                (is_switch ? is_false(arm_value(assessor, arm, WORLD_AMD_DEVICE))
                           : is_fallback(assessor, arm_taken(assessor, first_arm), most)))
                best = group->cap;
        }
    }
    return best;
}

/* A fallback is faster than a slow stand-in. But where the host decides by the compute capability, the device
 * has to take the way that the host expects. Only the parse tells whether it does. */
static void choose_cap(Assessor *assessor, uint32_t first_arm, BranchFacts *group) {
    uint32_t taken = arm_taken(assessor, first_arm);
    Demand demand = !taken ? TAKES_NOTHING
                    : assessor->source->branches.items[first_arm].next_arm
                        ? demand_of(assessor, taken)
                        : demand_of_switch(assessor, taken);
    bool host_has_say = demand == TAKES_SLOW_STAND_IN && group->capped->role == ROLE_ARCH;
    if (!demand || (host_has_say && assessor->project->reads_capability))
        return;
    int64_t cap = 0;
    for (Demand most = TAKES_NOTHING; most < demand && !cap; most++)
        cap = highest_cap(assessor, first_arm, group, most);
    group->cap = cap;
    group->may_lose_cap = host_has_say && !assessor->project->is_parsed;
}

bool branch_stops_build(const Source *source, uint32_t arm) {
    Span code = branch_span(source, arm);
    return code.first < code.last && token(source, code.first)->directive &&
           token_is(source, code.first + 1, "error");
}

static bool may_stop_build(Assessor *assessor, uint32_t first_arm) {
    for (uint32_t arm = first_arm; arm; arm = assessor->source->branches.items[arm].next_arm) {
        Value value = arm_value(assessor, arm, WORLD_AMD_DEVICE);
        if (!is_false(value) && branch_stops_build(assessor->source, arm))
            return true;
        if (value.known && value.number)
            break;
    }
    return false;
}

/* A test that only asks for another toolkit sees the nearest version that passes. What the code then uses of
 * that toolkit is judged where it stands. */
static void pass_version_guard(Assessor *assessor, uint32_t first_arm, BranchFacts *group) {
    const Source *source = assessor->source;
    int64_t usual = group->capped->value;
    int64_t best = 0;
    if (group->capped->role != ROLE_VERSION || group->cap || !may_stop_build(assessor, first_arm))
        return;
    for (uint32_t arm = first_arm; arm; arm = source->branches.items[arm].next_arm) {
        for (At at = branch_condition(source, arm)->operand; at; at = token_next(source, at)) {
            int64_t named = number_value(token_text(source, at)).number;
            for (int step = -1; step <= 1 && named > 1 && named < INT32_MAX; step++) {
                group->cap = named + step;
                if ((!best || llabs(group->cap - usual) < llabs(best - usual)) &&
                    !may_stop_build(assessor, first_arm))
                    best = group->cap;
            }
        }
    }
    group->cap = best;
}

static BranchFacts survey_conditions(const Source *source, uint32_t first_arm) {
    BranchFacts group = {0};
    for (uint32_t arm = first_arm; arm; arm = source->branches.items[arm].next_arm) {
        for (At at = branch_condition(source, arm)->operand; at; at = token_next(source, at)) {
            const MacroRow *macro = macro_at(source, at);
            group.knows_hip |= macro && (macro->role == ROLE_AMD || macro->role == ROLE_AMD_DEVICE);
            if (!group.capped && is_value_use(source, at))
                group.capped = macro;
        }
    }
    return group;
}

static void take_arms(Assessor *assessor, uint32_t first_arm, World world) {
    const Branch *branches = assessor->source->branches.items;
    Passage around = assessor->passages[branches[first_arm].parent][world];
    bool is_in_doubt = false;
    for (uint32_t arm = first_arm; arm; arm = branches[arm].next_arm) {
        Value value = arm == assessor->source->guard ? known_value(1) : arm_value(assessor, arm, world);
        Passage *passage = &assessor->passages[arm][world];
        is_in_doubt |= !value.known;
        if (around.taken == TAKEN_NEVER || is_false(value))
            *passage = (Passage){TAKEN_NEVER, 0};
        else
            *passage = is_in_doubt ? (Passage){TAKEN_MAYBE, branches[arm].closing} : around;
        if (value.known && value.number)
            around.taken = TAKEN_NEVER;
    }
}

static void assess_group(Assessor *assessor, uint32_t first_arm) {
    const Branch *branches = assessor->source->branches.items;
    BranchFacts group = survey_conditions(assessor->source, first_arm);
    assessor->group = &group;
    if (group.capped && !group.knows_hip && assessor->filter->compat) {
        choose_cap(assessor, first_arm, &group);
        pass_version_guard(assessor, first_arm, &group);
    }
    for (World world = 0; world < WORLD_COUNT; world++)
        take_arms(assessor, first_arm, world);
    for (uint32_t arm = first_arm; arm; arm = branches[arm].next_arm) {
        const Passage *passages = assessor->passages[arm];
        BranchFacts *facts = &assessor->facts[arm];
        *facts = group;
        facts->live =
            passages[WORLD_AMD_HOST].taken != TAKEN_NEVER || passages[WORLD_AMD_DEVICE].taken != TAKEN_NEVER;
        facts->is_host_only = passages[WORLD_AMD_DEVICE].taken == TAKEN_NEVER;
        facts->is_device_only = passages[WORLD_AMD_HOST].taken == TAKEN_NEVER;
        facts->amd_only = assessor->facts[branches[first_arm].parent].amd_only ||
                          (facts->live && passages[WORLD_NVIDIA].taken == TAKEN_NEVER);
    }
    assessor->group = NULL;
}

/* The token that asks, in an #if of one arm around the #define, whether its macro is missing; or 0. */
static At test_of_absence(const Source *source, const Directive *definition) {
    uint32_t arm = definition->branch;
    for (int depth = 0; arm && depth < MAX_DEFAULT_DEPTH; depth++, arm = source->branches.items[arm].parent) {
        const Directive *condition = branch_condition(source, arm);
        if (condition->kind != DIRECTIVE_IF || source->branches.items[arm].next_arm)
            continue;
        for (At at = condition->operand; at && at - condition->operand < WALK_LIMIT;
             at = token_next(source, at)) {
            if (!str_equal(token_text(source, at), token_text(source, definition->operand)))
                continue;
            At keyword = at - 1 - is_punctuator(source, at - 1, '(');
            if (token_is(source, keyword, "ifndef") ||
                (token_is(source, keyword, "defined") && is_punctuator(source, keyword - 1, '!')))
                return at;
        }
    }
    return 0;
}

/* The compiler's own macros are not the project's to give a default. */
static void find_defaults(Assessor *assessor) {
    const Source *source = assessor->source;
    FOR_EACH (const Directive, directive, &source->directives) {
        At test = directive->kind == DIRECTIVE_DEFINE ? test_of_absence(source, directive) : 0;
        const MacroRow *macro = macro_at(source, test);
        if (test && (!macro || (macro->role == ROLE_AMD_SWITCH && !assessor->tables->amd_switches_are_set)))
            assessor->defaulted[token_directive(source, test)->branch] = test;
    }
}

/* For a #define or an #undef. */
static void note_setting(Assessor *assessor, const Directive *directive) {
    const Source *source = assessor->source;
    bool defines = directive->kind == DIRECTIVE_DEFINE;
    MacroState states[WORLD_COUNT];
    assessor->group = &assessor->facts[0];
    assessor->left_alone = false;
    if (directive->body == directive->last)
        settings_note_value_name(&assessor->settings, token_text(source, directive->body),
                                 assessor->passages[directive->branch]);
    for (World world = 0; world < WORLD_COUNT; world++) {
        assessor->world = world;
        states[world] = (MacroState){defines ? TAKEN_ALWAYS : TAKEN_NEVER, {.known = !defines}};
        if (directive->body == directive->operand + 1)
            states[world].value =
                evaluate(source, (Span){directive->body, directive->last}, name_value, assessor);
    }
    settings_change(assessor->arena, &assessor->settings, token_text(source, directive->operand),
                    assessor->passages[directive->branch], states,
                    defines && test_of_absence(source, directive));
}

static void note_include(Assessor *assessor, const File *file, const Directive *directive,
                         const SettingsWatch *watch) {
    uint32_t offset = token(assessor->source, directive->operand)->offset;
    size_t i;
    BISECT(i, file->includes.count, file->includes.items[i].offset >= offset);
    const Include *include = i < file->includes.count ? &file->includes.items[i] : NULL;
    if (!include || include->offset != offset || !include->target)
        return;
    if (watch && watch->at_include)
        watch->at_include(watch->context, include->target, &assessor->settings,
                          token(assessor->source, directive->hash)->directive);
    if (include->switches)
        settings_import(assessor->arena, &assessor->settings, include->switches,
                        assessor->passages[directive->branch]);
}

BranchFacts *branches_assess(Arena *arena, const Project *project, const File *file, const Source *source,
                             SettingsWatch *watch) {
    Assessor assessor = {arena,
                         project->tables,
                         &project->filter,
                         source,
                         .facts = NEW_ARRAY(arena, BranchFacts, source->branches.count),
                         .project = project,
                         .assembly = {arena, .source = source},
                         .passages = arena_alloc(arena, source->branches.count, sizeof *assessor.passages),
                         .defaulted = NEW_ARRAY(arena, At, source->branches.count)};
    assessor.facts[0].live = true;
    for (World world = 0; world < WORLD_COUNT; world++)
        assessor.passages[0][world].taken = TAKEN_ALWAYS;
    if (file->given_switches)
        settings_import(arena, &assessor.settings, file->given_switches, assessor.passages[0]);
    find_defaults(&assessor);
    FOR_EACH (const Directive, directive, &source->directives) {
        if (directive->kind == DIRECTIVE_IF)
            assess_group(&assessor, directive->branch);
        else if (directive->kind == DIRECTIVE_INCLUDE)
            note_include(&assessor, file, directive, watch);
        else if (directive->operand && token_in(source, directive->hash + 1, "define undef"))
            note_setting(&assessor, directive);
    }
    if (watch)
        watch->at_end = assessor.settings;
    return assessor.facts;
}

#include "build_files/make_variables.h"

#include "base/path.h"

typedef VECTOR(Holder *) Holders;

typedef struct {
    Script *script;
    MakeVariables found;
    Holders variables;
} Finder;

static const unsigned COMPILER_BITS = HOLDS_NVCC | HOLDS_OTHER_COMPILER | HOLDS_HIPCC;

static Holder *variable_named(Finder *finder, Str name) {
    Arena *arena = finder->script->arena;
    void **slot = map_slot(arena, &finder->found.by_name, name);
    if (!*slot) {
        Holder *variable = *slot = NEW(arena, Holder);
        variable->name = name;
        PUSH(arena, &finder->variables, variable);
    }
    return *slot;
}

static void link_holders(Finder *finder, Holder *part, Holder *user, unsigned mask, bool passes_flags) {
    PUSH(finder->script->arena, &part->users, (HolderLink){user, mask});
    if (passes_flags)
        PUSH(finder->script->arena, &user->parts, part);
}

/* The inside of $(CC_$(MODE)), where it starts with a fixed part; else empty. */
static Str computed_name(Str word) {
    if (!has_prefix(word, "$(") || !has_suffix(word, ")") || !is_word_byte(word.data[strlen("$(")]))
        return str("");
    Str name = str_slice(word, strlen("$("), word.length - 1);
    size_t at = 0;
    for (size_t step = 1; at < name.length && step; at += step)
        step = is_word_byte(name.data[at]) ? 1 : reference_length(str_from(name, at));
    return at == name.length && has_text(name, "$") ? name : str("");
}

static Str whole_variable(Str word) {
    /* A shell's array. */
    if (has_prefix(word, "${") && has_suffix(word, "[@]}"))
        return str_slice(word, strlen("${"), word.length - strlen("[@]}"));
    return word.length == reference_length(word) ? leading_variable(word) : computed_name(word);
}

static unsigned listed_kind(Str extension) {
    if (str_is(extension, ".cu"))
        return HOLDS_LISTED_CU;
    return str_in(extension, ".c .cc .cpp .cxx") ? HOLDS_LISTED_HOST_SOURCE : 0;
}

static unsigned literal_holds(Str word) {
    if (is_nvcc(word))
        return HOLDS_NVCC;
    if (str_is(path_last_part(word), "hipcc"))
        return HOLDS_OTHER_COMPILER | HOLDS_HIPCC;
    if (str_in(path_last_part(word),
               "cc c++ gcc g++ clang clang++ icc icpc icx icpx mpicc mpicxx mpic++ nvc++ mpiCC "
               "gfortran flang ifort ifx nvfortran mpif90 mpif77 mpifort"))
        return HOLDS_OTHER_COMPILER | (has_prefix(path_last_part(word), "mpi") ? HOLDS_MPI_COMPILER : 0) |
               (str_in(path_last_part(word), "gfortran mpif90 mpif77 mpifort") ? HOLDS_GFORTRAN : 0);
    Str extension = has_prefix(word, "-") ? str("") : path_extension(word);
    unsigned listed = listed_kind(extension);
    return (toolkit_root_length(word) ? HOLDS_TOOLKIT_PATH : 0) | (listed ? HOLDS_SOURCE | listed : 0) |
           (str_is(extension, ".c") ? HOLDS_C : 0) | (str_is(extension, ".a") ? HOLDS_ARCHIVE_FILE : 0) |
           (has_any(extension, ".cu .hip .cc .cpp .cxx") ? HOLDS_CXX : 0) |
           (str_in(extension, ".o .o) .o} .obj .a .so") ? HOLDS_OBJECT : 0);
}

static unsigned library_holds(const Script *script, Str word) {
    if (!has_prefix(word, "-l") || str_in(word, "-l -lineinfo -lib -link -lto -ldir"))
        return 0;
    Str name = str_from(word, strlen("-l"));
    if (map_get(&script->tables.libraries, name))
        return HOLDS_TOOLKIT_LIBRARY;
    const char *const *traits = script->project->tables->traits;
    return str_in(name, traits[TRAIT_SHARED_LIBRARY]) ||
                   str_start_among(name, traits[TRAIT_ROCM_START]).length
               ? 0
               : HOLDS_OTHER_LIBRARY;
}

/* $(SOURCES:.cu=.o) leaves the other sources in the list. */
static void link_substitution(Finder *finder, Str word, Holder *holder) {
    if (!has_prefix(word, "$(") || !has_suffix(word, ".o)"))
        return;
    Str rest = str_from(word, strlen("$("));
    Str name = str_cut(&rest, ':');
    Str pattern = str_cut(&rest, '=');
    size_t dot = str_find_last_byte(pattern, '.');
    unsigned replaced = dot == NOT_FOUND ? 0 : listed_kind(str_from(pattern, dot));
    if (replaced)
        link_holders(finder, variable_named(finder, name), holder, HOLDS_LISTED_SOURCE & ~replaced, false);
}

static void read_word(Finder *finder, Range at, Holder *holder, unsigned mask) {
    Str word = text_at(finder->script, without_quotes(finder->script, at));
    Str name = whole_variable(word).length ? whole_variable(word) : leading_variable(word);
    holder->holds |= literal_holds(word) & mask;
    holder->holds |= library_holds(finder->script, word);
    link_substitution(finder, word, holder);
    if (whole_variable(word).length)
        link_holders(finder, variable_named(finder, name), holder, mask, true);
    else if (name.length && !is_nvcc(word))
        link_holders(finder, variable_named(finder, name), holder, HOLDS_TOOLKIT_PATH, false);
}

static bool lists_files(const Script *script, const MakePhrase *phrase) {
    return !phrase->parent ||
           (phrase->words.count &&
            has_suffix(str_trim(str_slice(script->text, 0, phrase->words.items[0].at.start)), "wildcard"));
}

/* $(shell which nvcc) gives the compiler. Other commands give something else than their words. */
static unsigned passed_bits(const Script *script, const MakePhrase *phrase) {
    if (phrase->kind != PHRASE_COMMAND || !phrase->is_probe)
        return ~((phrase->is_conditional ? HOLDS_ARCH : 0U) |
                 (lists_files(script, phrase) ? 0U : HOLDS_LISTED_SOURCE));
    bool finds_program =
        phrase->words.count && str_in(text_at(script, phrase->words.items[0].at), "which command where type");
    return finds_program ? COMPILER_BITS : 0;
}

static void read_phrase(Finder *finder, const MakePhrase *phrase, Holder *holder) {
    Script *script = finder->script;
    holder->holds = flags_survey(script, &phrase->words);
    unsigned mask = ~0U;
    FOR_EACH (const ScriptWord, word, &phrase->words) {
        bool is_value = word > phrase->words.items && str_in(text_at(script, word[-1].at), "-o -Xlinker");
        read_word(finder, word->at, holder,
                  is_value ? mask & ~(unsigned)(HOLDS_OBJECT | HOLDS_ARCHIVE_FILE) : mask);
        /* A compiler that follows a flag is that flag's value. */
        if (byte_at(script, word->at.start) == '-' && !phrase->is_probe)
            mask = ~COMPILER_BITS;
    }
    Holder *user = phrase->parent ? &finder->found.phrases[phrase->parent - 1] : NULL;
    if (!user && phrase->owner.end && !str_is(text_at(script, phrase->owner), OFFLOAD_VARIABLE)) {
        user = variable_named(finder, text_at(script, phrase->owner));
        user->is_assigned |= phrase->sign.end != 0;
        user->is_always_assigned |= phrase->sign.end && !phrase->is_conditional;
    }
    if (user)
        link_holders(finder, holder, user, passed_bits(script, phrase), !phrase->is_probe);
}

/* A computed name stands for any variable that starts and ends as it does. */
static void link_computed_names(Finder *finder) {
    enum { MOST_COMPUTED_NAMES = 200 };
    int budget = MOST_COMPUTED_NAMES;
    FOR_EACH (Holder *const, computed, &finder->variables) {
        Str name = (*computed)->name;
        if (!has_text(name, "$") || !is_word_byte(name.data[0]) || budget-- <= 0)
            continue;
        FOR_EACH (Holder *const, variable, &finder->variables)
            if ((*variable)->is_assigned && variable != computed &&
                make_may_expand_to(name, (*variable)->name))
                link_holders(finder, *variable, *computed, ~(unsigned)HOLDS_ARCH, true);
    }
}

/* Make's own defaults, and what the names promise of variables that another file sets. */
static void assume_from_name(const Script *script, Holder *variable) {
    variable->reaches_nvcc = is_named_for_nvcc_flags(script->arena, variable->name);
    if (str_is(variable->name, OFFLOAD_VARIABLE))
        variable->holds |= HOLDS_ARCH;
    if (!variable->is_always_assigned && str_in(variable->name, "CC CXX FC"))
        variable->holds |= HOLDS_OTHER_COMPILER;
    if (variable->is_assigned)
        return;
    if (str_in(variable->name, "NVCC CUDACXX CUDACC CUDA_NVCC NVCC_BIN CUCC"))
        variable->holds |= HOLDS_NVCC;
    if (build_row_of_kind(&script->tables.toolkit, variable->name, "root"))
        variable->holds |= HOLDS_TOOLKIT_PATH;
}

/* What the file sets itself stays. Of several Makefiles that read it, one may leave CC at make's default. */
static void learn_from_family(Holder *variable, const Holder *known, bool is_shared) {
    if (!known)
        return;
    variable->reaches_nvcc |= known->reaches_nvcc;
    variable->holds |= known->holds & HOLDS_HOST_HAZARD;
    if (variable->is_always_assigned)
        return;
    if (known->is_always_assigned && !variable->is_assigned && !is_shared && (known->holds & COMPILER_BITS))
        variable->holds &= ~COMPILER_BITS;
    variable->holds |= known->holds & (is_shared ? COMPILER_BITS : COMPILER_BITS | HOLDS_COMPILE_ONLY);
}

/* Each holder is visited again only when it gains a bit. */
static void spread_holds(Arena *arena, Holders pending) {
    while (pending.count) {
        const Holder *part = pending.items[--pending.count];
        FOR_EACH (const HolderLink, link, &part->users) {
            unsigned gained = part->holds & link->mask & ~link->holder->holds;
            link->holder->holds |= gained;
            if (gained)
                PUSH(arena, &pending, link->holder);
        }
    }
}

void make_holder_gain(Arena *arena, Holder *holder, unsigned holds) {
    Holders pending = {0};
    holder->holds |= holds;
    PUSH(arena, &pending, holder);
    spread_holds(arena, pending);
}

static void spread_reach(Arena *arena, Holders pending, bool is_nvcc) {
    while (pending.count) {
        const Holder *user = pending.items[--pending.count];
        FOR_EACH (Holder *const, part, &user->parts) {
            bool *reaches = is_nvcc ? &(*part)->reaches_nvcc : &(*part)->reaches_other;
            if (!*reaches)
                PUSH(arena, &pending, *part);
            *reaches = true;
        }
    }
}

/* The built-in rules pass these flags to these compilers. */
static void reach_by_built_in_rules(Finder *finder) {
    static const char *const PAIRS[][2] = {{"CC", "CFLAGS"}, {"CC", "LDFLAGS"}, {"CXX", "CXXFLAGS"}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++)
        if (variable_named(finder, str(PAIRS[i][0]))->holds & HOLDS_NVCC)
            variable_named(finder, str(PAIRS[i][1]))->reaches_nvcc = true;
}

/* The variables before the compiler are for what runs it. */
static void keep_compilers_parts(Finder *finder, const MakePhrase *command, size_t program, Holder *holder) {
    Map runners = {0};
    for (size_t i = 0; i < program; i++)
        map_add(finder->script->arena, &runners,
                whole_variable(unquoted(text_at(finder->script, command->words.items[i].at))));
    size_t kept = 0;
    FOR_EACH (Holder *const, part, &holder->parts)
        if (!(*part)->name.length || !map_get(&runners, (*part)->name))
            holder->parts.items[kept++] = *part;
    holder->parts.count = kept;
}

static void find_reach(Finder *finder, const MakePhrases *phrases) {
    Arena *arena = finder->script->arena;
    Holders reaching = {0};
    Holders others = {0};
    reach_by_built_in_rules(finder);
    FOR_EACH (Holder *, variable, &finder->variables)
        if ((*variable)->reaches_nvcc)
            PUSH(arena, &reaching, *variable);
    for (size_t i = 0; i < phrases->count; i++) {
        const MakePhrase *phrase = &phrases->items[i];
        size_t program = make_program_index(finder->script, &finder->found, phrase);
        if (phrase->kind > PHRASE_COMMAND || program == phrase->words.count)
            continue;
        unsigned compiler = make_word_holds(finder->script, &finder->found, phrase->words.items[program].at);
        if ((compiler & (HOLDS_NVCC | HOLDS_OTHER_COMPILER)) == HOLDS_OTHER_COMPILER)
            PUSH(arena, &others, &finder->found.phrases[i]);
        if (!(compiler & HOLDS_NVCC))
            continue;
        keep_compilers_parts(finder, phrase, program, &finder->found.phrases[i]);
        finder->found.phrases[i].reaches_nvcc = true;
        PUSH(arena, &reaching, &finder->found.phrases[i]);
    }
    spread_reach(arena, reaching, true);
    spread_reach(arena, others, false);
}

/* CUDA_PATH = src/cuda names a folder of the project. */
static bool gives_own_folder(const Script *script, const MakePhrase *phrase, const Holder *holder) {
    if (!phrase->sign.end || phrase->words.count == 0 || (holder->holds & (HOLDS_TOOLKIT_PATH | HOLDS_NVCC)))
        return false;
    Str value = text_at(script, without_quotes(script, phrase->words.items[0].at));
    bool is_root = build_row_of_kind(&script->tables.toolkit, text_at(script, phrase->owner), "root");
    Str base = leading_variable(value);
    return !is_root || has_prefix(value, ".") || (value.length && is_word_byte(value.data[0])) ||
           (base.length && has_any(base, "CURDIR PWD SRC TOP PROJECT"));
}

static void tell_script(Finder *finder, const MakePhrases *phrases) {
    Script *script = finder->script;
    for (size_t i = 0; i < phrases->count; i++)
        if (gives_own_folder(script, &phrases->items[i], &finder->found.phrases[i]))
            map_add(script->arena, &script->own_variables, text_at(script, phrases->items[i].owner));
    FOR_EACH (Holder *, variable, &finder->variables) {
        if ((*variable)->holds & HOLDS_TOOLKIT_PATH)
            map_add(script->arena, &script->toolkit_variables, (*variable)->name);
        if ((*variable)->holds & HOLDS_HOST_HAZARD)
            map_add(script->arena, &finder->found.hazardous, (*variable)->name);
    }
}

MakeVariables make_variables_find(Script *script, const MakePhrases *phrases, const MakeVariables *family,
                                  bool is_shared) {
    Finder finder = {script, .found = {.phrases = NEW_ARRAY(script->arena, Holder, phrases->count + 1)}};
    Holders all = {0};
    for (size_t i = 0; i < phrases->count; i++) {
        read_phrase(&finder, &phrases->items[i], &finder.found.phrases[i]);
        PUSH(script->arena, &all, &finder.found.phrases[i]);
    }
    link_computed_names(&finder);
    FOR_EACH (Holder *, variable, &finder.variables) {
        assume_from_name(script, *variable);
        learn_from_family(*variable, family ? map_get(&family->by_name, (*variable)->name) : NULL, is_shared);
        PUSH(script->arena, &all, *variable);
    }
    spread_holds(script->arena, all);
    find_reach(&finder, phrases);
    tell_script(&finder, phrases);
    return finder.found;
}

unsigned make_word_holds(const Script *script, const MakeVariables *variables, Range word) {
    Str text = text_at(script, without_quotes(script, word));
    Str name = whole_variable(text);
    const Holder *variable = name.length ? map_get(&variables->by_name, name) : NULL;
    return variable ? variable->holds : literal_holds(text) | library_holds(script, text);
}

/* Past the words of a program such as srun, which runs the compiler that it is given; else `index` itself. */
static size_t skip_runner(const Script *script, const MakeVariables *variables, const ScriptWords *words,
                          size_t index) {
    if (index == words->count || !str_in(path_last_part(text_at(script, words->items[index].at)),
                                         "srun timeout xargs nohup stdbuf bear taskset run"))
        return index;
    for (size_t i = index + 1; i < words->count; i++)
        if (make_word_holds(script, variables, words->items[i].at) & HOLDS_NVCC)
            return i;
    return index;
}

size_t make_program_index(const Script *script, const MakeVariables *variables, const MakePhrase *command) {
    size_t index = 0;
    for (; index < command->words.count; index++) {
        Range at = command->words.items[index].at;
        Str word = text_at(script, at);
        Str name = whole_variable(unquoted(word));
        size_t name_end = identifier_end(script, at.start, at.end);
        bool is_setting = name_end > at.start && name_end < at.end &&
                          is_one_of(byte_at(script, name_end), "=+") && !has_suffix(word, "++");
        bool is_launcher = name.length && !(make_word_holds(script, variables, at) & COMPILER_BITS) &&
                           !str_in(name, "CC CXX MAKE RM ECHO");
        if (!is_setting && !is_launcher &&
            !str_in(word,
                    "if then else elif do ! { time env exec sudo nice ccache sccache distcc export local"))
            break;
    }
    return skip_runner(script, variables, &command->words, index);
}

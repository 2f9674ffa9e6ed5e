#include "build_files/flags.h"

#include "base/buffer.h"
#include "build_files/host_flags.h"

typedef struct {
    const FlagRow *row;
    Str name;
    const ScriptWord *first;
    /* The word that holds the value, which may be the first. */
    const ScriptWord *last;
    Range value;
    bool has_equals;
} Flag;

static Range flag_range(const Flag *flag) {
    return (Range){flag->first->at.start, flag->last->at.end};
}

static bool has_effect(const Flag *flag, const char *effect) {
    return flag_has_effect(flag->row, effect);
}

static bool read_flag(const Script *script, const ScriptWords *words, const ScriptWord *word, Flag *flag) {
    Range bare = without_quotes(script, word->at);
    bool has_next = word + 1 < words->items + words->count;
    Str next = has_next ? text_at(script, word[1].at) : str("");
    FlagUse use =
        flag_read(script->arena, &script->tables.flags, text_at(script, bare), has_next ? &next : NULL);
    if (use.row)
        *flag = (Flag){use.row,
                       use.name,
                       word,
                       word + use.takes_next,
                       use.takes_next ? word[1].at : (Range){bare.end - use.value.length, bare.end},
                       use.has_equals};
    return use.row != NULL;
}

bool flag_is_for_host(const Script *script, const ScriptWords *words, const ScriptWord *word, bool *is_bare) {
    Flag flag;
    bool is_for_host = read_flag(script, words, word, &flag) && has_effect(&flag, "host");
    *is_bare = is_for_host && flag.last != flag.first;
    return is_for_host;
}

static bool is_surely_nvccs(const Script *script, const Flag *flag) {
    Str where = flag->row->where;
    /* Apple's compilers have "-arch NAME". */
    bool is_apples = str_is(flag->name, "-arch") && !flag->has_equals;
    return str_is(where, "any") || (str_is(where, "cuda") && script->names_cuda && !is_apples) ||
           (str_is(where, "libtool") && !script->uses_libtool);
}

unsigned flags_survey(const Script *script, const ScriptWords *words) {
    static const struct {
        const char *effect;
        unsigned holds;
    } EFFECTS[] = {{"arch", HOLDS_ARCH},
                   {"rdc", HOLDS_RDC},
                   {"compiles", HOLDS_COMPILE_ONLY},
                   {"standard", HOLDS_STANDARD},
                   {"language", HOLDS_LANGUAGE},
                   {"version", HOLDS_VERSION},
                   {"device-link", HOLDS_DEVICE_LINK},
                   {"dependencies", HOLDS_DEPENDENCIES},
                   {"archive", HOLDS_ARCHIVE}};
    unsigned holds = 0;
    for (size_t i = 0; i < words->count; i++) {
        Flag flag;
        holds |= has_text(text_at(script, words->items[i].at), "-fopenmp") ? HOLDS_OPENMP : 0;
        if (!read_flag(script, words, &words->items[i], &flag)) {
            holds |= is_host_hazard(script, text_at(script, words->items[i].at)) ? HOLDS_HOST_HAZARD : 0;
            continue;
        }
        holds |= is_surely_nvccs(script, &flag) ? HOLDS_NVCC_FLAG : 0;
        holds |= has_text(text_at(script, flag.value), "-fopenmp") ? HOLDS_OPENMP : 0;
        for (size_t j = 0; j < COUNT_OF(EFFECTS); j++)
            holds |= has_effect(&flag, EFFECTS[j].effect) ? EFFECTS[j].holds : 0;
        i += (size_t)(flag.last - flag.first);
    }
    return holds;
}

/* Removes from `rest`, and returns, the text before the first separator that is not escaped or enclosed. */
static Str cut_item(Str *rest, const char *separators) {
    size_t end = 0;
    size_t depth = 0;
    for (bool is_quoted = false; end < rest->length; end++) {
        char byte = rest->data[end];
        if (!depth && !is_quoted && is_one_of(byte, separators))
            break;
        if (byte == '\\' && end + 1 < rest->length)
            is_quoted ^= rest->data[++end] == '"';
        is_quoted ^= is_one_of(byte, "\"'");
        depth += is_one_of(byte, "({") || (byte == '<' && end && rest->data[end - 1] == '$');
        depth -= depth && is_one_of(byte, ")}>");
    }
    Str item = str_slice(*rest, 0, end);
    *rest = str_from(*rest, end < rest->length ? end + 1 : end);
    return item;
}

static void add_filled(Buffer *flags, Str form, Str value) {
    if (flags->length && form.length)
        buffer_add_byte(flags, ' ');
    buffer_add(flags, str_replace(flags->arena, form, str("{}"), value));
}

static Str value_text(const Script *script, const Flag *flag) {
    Str text = script_renamed(script, without_quotes(script, flag->value));
    text = str_replace(script->arena, text, str("\\\r\n"), str(" "));
    return str_replace(script->arena, text, str("\\\n"), str(" "));
}

/* CMake's $<JOIN:list,$<COMMA>> */
static Str without_commas(const Script *script, Str item, Joining joining) {
    const Str start = str("$<JOIN:"), end = str(",$<COMMA>>");
    if (!str_starts(item, start) || !str_ends(item, end))
        return item;
    Str list = str_slice(item, start.length, item.length - end.length);
    return joining == JOIN_SPACES ? str_format(script->arena, "$<JOIN:%.*s, >", STR_ARG(list)) : list;
}

/* The host compiler's standard becomes that of the whole unit. */
static Str with_raised_standard(Script *script, Str item) {
    size_t pluses = str_start_among(item, "-std= --std=").length ? str_find(item, str("++")) : NOT_FOUND;
    const char *raised =
        pluses == NOT_FOUND ? NULL : script_raised_standard(script, str_from(item, pluses + strlen("++")));
    return raised ? str_format(script->arena, "%.*s++%s", (int)pluses, item.data, raised) : item;
}

static Str host_flags(Script *script, const Flag *flag, const FlagOptions *options) {
    Buffer flags = {.arena = script->arena};
    for (Str rest = value_text(script, flag); rest.length;) {
        bool is_for_linker = has_prefix(rest, "-Wl,");
        Str item = cut_item(&rest, is_for_linker ? " \t" : ", \t");
        item = str_replace(script->arena, str_replace(script->arena, item, str("\\\\,"), str(",")),
                           str("\\,"), str(","));
        item = without_commas(script, item, flag->last->joining);
        Str variable = leading_variable(item);
        if (variable.length && options->host_variables)
            map_put(script->arena, options->host_variables, variable,
                    flag->last->joining == JOIN_SPACES ? " " : ";");
        bool is_hazard = variable.length ? map_get(options->hazardous_variables, variable) != NULL
                                         : has_prefix(item, "$(subst");
        if (is_hazard && script->language == LANGUAGE_MAKE)
            item = str_format(script->arena, "$(call " HOST_FLAGS_FUNCTION ",%.*s)", STR_ARG(item));
        else if (is_hazard)
            script_advise(script, flag->value, str("build-host-flags"));
        item = with_raised_standard(script, item);
        const BuildRow *row = host_flag_row(script, item);
        if (item.length)
            add_filled(&flags, row ? row->cells[HOST_FLAG_HIP] : str("{}"), item);
    }
    return buffer_text(&flags);
}

static Str hip_item(Script *script, const Flag *flag, Str item) {
    Str form = flag->row->hip;
    const BuildRow *library = str_is(form, "-l{}") ? map_get(&script->tables.libraries, item) : NULL;
    if (library && flag->value.start > flag->first->at.start + strlen("-l"))
        script_advise(script, flag->value, library->cells[LINKED_ADVICE]);
    if (library)
        return linked_name(library);
    const NameRow *header =
        has_prefix(form, "-include") ? tables_header(script->project->tables, item) : NULL;
    return header && header->target == TARGET_RENAMED ? header->hip : item;
}

/* False if clang reads the flag as nvcc does. */
static bool list_flags(Script *script, const Flag *flag, Str *text) {
    Str form = flag->row->hip;
    bool is_passed = has_effect(flag, "passes");
    Str value = is_passed ? value_text(script, flag) : script_renamed(script, flag->value);
    Buffer flags = {.arena = script->arena};
    /* nvcc splits -Xlinker "$(FLAGS)" at its spaces, which for clang the shell must do. */
    bool holds_words = is_passed && reference_length(value) == value.length &&
                       (script->language == LANGUAGE_MAKE || script->language == LANGUAGE_SHELL);
    bool differs = holds_words || flag->has_equals || !str_starts(form, flag->name);
    for (Str rest = value; rest.length;) {
        Str item = cut_item(&rest, is_passed ? ", " : ",");
        Str hip = hip_item(script, flag, item);
        differs |= !str_equal(hip, value);
        if (item.length)
            add_filled(&flags, form, hip);
    }
    *text = buffer_text(&flags);
    return differs;
}

static void note_arch_variable(const Script *script, const Flag *flag, const FlagOptions *options) {
    Str value = text_at(script, flag->value);
    size_t dollar = str_find_byte(value, '$');
    Str variable = dollar == NOT_FOUND ? str("") : leading_variable(str_from(value, dollar));
    if (variable.length && options->arch_variables)
        PUSH(script->arena, options->arch_variables, variable);
}

static void replace_flag(Script *script, const Flag *flag, Str text) {
    if (flag->last == flag->first) {
        script_replace_word(script, flag->first, text);
    } else if (has_effect(flag, "host")) {
        script_replace_word(script, flag->first, str(""));
        script_replace_word(script, flag->last, text);
    } else {
        script_replace_word(script, flag->first, text);
        script_replace_word(script, flag->last, str(""));
    }
}

static const char *raised_standard(Script *script, const Flag *flag) {
    Str value = text_at(script, flag->value);
    size_t pluses = str_find(value, str("++"));
    return script_raised_standard(script,
                                  pluses == NOT_FOUND ? value : str_from(value, pluses + strlen("++")));
}

/* A Makefile or a script can ask MPI's compiler for the flags that it would have added. */
static bool asks_mpi(const Script *script, const Flag *flag) {
    return has_effect(flag, "mpi") &&
           (script->language == LANGUAGE_MAKE || script->language == LANGUAGE_SHELL);
}

static void translate_flag(Script *script, const Flag *flag, const FlagOptions *options, bool *has_arch) {
    Str text = flag->row->hip;
    if (str_in(text, "= -"))
        return;
    if (has_effect(flag, "rdc") && !script->rdc_flag.end)
        script->rdc_flag = flag_range(flag);
    if (has_effect(flag, "arch")) {
        note_arch_variable(script, flag, options);
        text = *has_arch ? str("") : options->arch_flags;
        *has_arch = true;
    } else if (has_effect(flag, "standard") && options->drops_standard) {
        text = str("");
    } else if (has_effect(flag, "standard") && raised_standard(script, flag)) {
        script_advise(script, flag_range(flag), str("build-standard"));
        text = str_format(script->arena, "-std=%s++%s",
                          has_text(text_at(script, flag->value), "gnu") ? "gnu" : "c",
                          raised_standard(script, flag));
    } else if (asks_mpi(script, flag)) {
        text = script_mpi_flags(script, value_text(script, flag));
    } else if (has_effect(flag, "host")) {
        text = host_flags(script, flag, options);
    } else if (!has_effect(flag, "list")) {
        text = str_replace(script->arena, text, str("{}"), script_renamed(script, flag->value));
    } else if (!list_flags(script, flag, &text)) {
        return;
    }
    if (!str_equal(text, text_at(script, flag_range(flag))))
        replace_flag(script, flag, text);
}

static void keep_for_host(Script *script, const ScriptWord *word) {
    Str flag = text_at(script, word->at);
    const BuildRow *row = host_flag_row(script, flag);
    if (row && !is_fenced(&script->translation, word->at.start))
        script_replace_word(script, word,
                            str_replace(script->arena, row->cells[HOST_FLAG_HIP], str("{}"), flag));
}

/* Could a host compiler have taken all of them? */
static bool suit_host(const Script *script, const ScriptWords *words) {
    Flag flag;
    FOR_EACH (const ScriptWord, word, words)
        if (read_flag(script, words, word, &flag) && is_surely_nvccs(script, &flag) &&
            (!has_effect(&flag, "misread") || has_prefix(flag.name, "--")))
            return false;
    return true;
}

void flags_translate(Script *script, const ScriptWords *words, const FlagOptions *options) {
    bool is_for_nvcc = options->is_for_nvcc || (flags_survey(script, words) & HOLDS_NVCC_FLAG);
    bool drops_misread = options->is_for_host && suit_host(script, words);
    bool has_arch = false;
    for (size_t i = 0; is_for_nvcc && i < words->count; i++) {
        Flag flag;
        if (!read_flag(script, words, &words->items[i], &flag)) {
            if (options->forwards_unknown)
                keep_for_host(script, &words->items[i]);
            continue;
        }
        i += (size_t)(flag.last - flag.first);
        if (is_fenced(&script->translation, flag.first->at.start) ||
            is_fenced(&script->translation, flag.last->at.start))
            continue;
        if (options->output_folder && has_effect(&flag, "folder")) {
            *options->output_folder = value_text(script, &flag);
            replace_flag(script, &flag, str(""));
            continue;
        }
        if (options->run_arguments && has_effect(&flag, "run")) {
            if (flag.value.end > flag.value.start)
                *options->run_arguments = value_text(script, &flag);
            replace_flag(script, &flag, str(""));
            continue;
        }
        if ((options->drops_device_link && has_effect(&flag, "device-link")) ||
            (options->writes_cxx && has_effect(&flag, "writes-cxx")) ||
            (drops_misread && has_effect(&flag, "misread"))) {
            replace_flag(script, &flag, str(""));
            continue;
        }
        if (!asks_mpi(script, &flag))
            script_advise(script, flag_range(&flag), flag.row->advice);
        translate_flag(script, &flag, options, &has_arch);
    }
}

bool is_named_for_nvcc_flags(Arena *arena, Str name) {
    Str lower = lower_case(arena, name);
    bool is_cudas =
        has_any(lower, "cuda nvcc cuflags nvflags") || has_prefix(lower, "cu_") || has_prefix(lower, "nv_");
    bool is_for_other = has_any(lower, "cmake_flags cmake_opt cmake_args configure test run host_flags");
    return is_cudas && !is_for_other &&
           (has_any(lower, "flag opt") || (has_text(lower, "nvcc") && has_text(lower, "arg")));
}

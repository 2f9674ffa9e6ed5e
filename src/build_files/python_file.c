/* Translates a setup.py, or a program that builds an extension with PyTorch. PyTorch for ROCm gives the flags
 * for nvcc to hipcc, and chooses the GPUs itself. */
#include "base/path.h"
#include "base/buffer.h"
#include "build_files/flags.h"
#include "build_files/probes.h"
#include "build_files/python_syntax.h"

typedef struct {
    Script *script;
    PythonTokens tokens;
    /* The variables that go into a list of flags for nvcc. */
    Map reaching_nvcc;
    /* From a variable to the words that its calls of append() add. */
    Map appended;
    VECTOR(Str) appended_names;
} Program;

static Str text_of(const Program *program, size_t index) {
    return index < program->tokens.count ? text_at(program->script, program->tokens.items[index].whole)
                                         : str("");
}

static bool is_token(const Program *program, size_t index, const char *texts) {
    return str_in(text_of(program, index), texts);
}

static size_t token_after_brackets(const Program *program, size_t index) {
    size_t partner = program->tokens.items[index].partner;
    return (partner > index ? partner : index) + 1;
}

/* The name, key or keyword that the expression at `index` is given to; else empty. */
static Str receiver_of(const Program *program, size_t index) {
    const PythonToken *tokens = program->tokens.items;
    for (int steps = 0; steps < 16 && index > 2 && is_token(program, index - 1, "+"); steps++) {
        index -= 2;
        index = tokens[index].partner && tokens[index].partner < index ? tokens[index].partner : index;
    }
    size_t at = index - 1;
    if (index > 4 && is_token(program, at, "(") && is_token(program, at - 1, "extend append"))
        at -= 2;
    else if (index > 3 && is_token(program, at, "=") && is_token(program, at - 1, "+"))
        at--;
    else if (index < 3 || !is_token(program, at, "= :"))
        return str("");
    at -= is_token(program, at - 1, "]") && at > 2 ? 2 : 1;
    return text_at(program->script, tokens[at].kind == PYTHON_STRING ? tokens[at].inside : tokens[at].whole);
}

static bool is_for_nvcc(const Program *program, Str name) {
    return str_is(name, "nvcc") || is_named_for_nvcc_flags(program->script->arena, name) ||
           map_get(&program->reaching_nvcc, name);
}

/* From the last token to the first, so that a variable's use is known when its value is met. */
static void find_reach(Program *program) {
    for (size_t i = program->tokens.count - 1; i > 0; i--)
        if (program->tokens.items[i].kind == PYTHON_NAME && !is_token(program, i + 1, "( .") &&
            is_for_nvcc(program, receiver_of(program, i)))
            map_add(program->script->arena, &program->reaching_nvcc, text_of(program, i));
}

/* An element is known by the string that starts it, if any does. */
static ScriptWord word_of(const Program *program, size_t first, size_t end) {
    const PythonToken *tokens = program->tokens.items;
    Range whole = {tokens[first].whole.start, tokens[end - 1].whole.end};
    ScriptWord word = {tokens[first].kind == PYTHON_STRING ? tokens[first].inside : whole, JOIN_STRINGS,
                       .whole = whole};
    Str gap = text_at(program->script, (Range){tokens[end].whole.end, tokens[end + 1].whole.start});
    if (is_token(program, end, ","))
        word.whole.end = has_text(gap, "#") ? tokens[end].whole.end : tokens[end + 1].whole.start;
    return word;
}

static ScriptWords elements_of(const Program *program, size_t open) {
    ScriptWords words = {0};
    size_t close = program->tokens.items[open].partner;
    for (size_t first = open + 1, at = first; at <= close;
         at = at < close ? token_after_brackets(program, at) : at + 1) {
        if (at < close && !is_token(program, at, ","))
            continue;
        if (at > first)
            PUSH(program->script->arena, &words, word_of(program, first, at));
        first = at + 1;
    }
    return words;
}

static void translate_words(Program *program, const ScriptWords *words, Str receiver) {
    FlagOptions options = {is_for_nvcc(program, receiver), str(""), .hazardous_variables = &(Map){0}};
    /* GCC reads -lineinfo as a library. */
    if (!str_is(receiver, "cxx"))
        flags_translate(program->script, words, &options);
}

static void note_appended(Program *program, size_t open) {
    Str name = receiver_of(program, open + 1);
    ScriptWords element = elements_of(program, open);
    ScriptWords *words = MAP_OBTAIN(program->script->arena, &program->appended, name, ScriptWords);
    if (element.count != 1)
        return;
    if (!words->count)
        PUSH(program->script->arena, &program->appended_names, name);
    element.items->holds_place = true;
    element.items->unquoted = (Range){program->tokens.items[open - 1].whole.start,
                                      program->tokens.items[program->tokens.items[open].partner].whole.start};
    PUSH(program->script->arena, words, *element.items);
}

static void translate_lists(Program *program) {
    for (size_t i = 1; i < program->tokens.count; i++) {
        bool follows_value = program->tokens.items[i - 1].kind == PYTHON_NAME
                                 ? !is_token(program, i - 1, "return else in")
                                 : is_token(program, i - 1, ") ]");
        if (program->tokens.items[i].partner < i)
            continue;
        if (is_token(program, i, "(") && is_token(program, i - 1, "append")) {
            note_appended(program, i);
        } else if (is_token(program, i, "[") && !follows_value) {
            ScriptWords words = elements_of(program, i);
            translate_words(program, &words, receiver_of(program, i));
        }
    }
    FOR_EACH (const Str, name, &program->appended_names)
        translate_words(program, map_get(&program->appended, *name), *name);
}

static bool is_imported(const Program *program, size_t index) {
    while (index > 1 && !is_token(program, index, "import") &&
           (is_token(program, index - 1, ", ( import") || is_token(program, index, ", (")))
        index--;
    return is_token(program, index, "import") && is_token(program, index - 1, "cpp_extension");
}

/* A script that stops for a toolkit older than CUDA 12 would stop for the answers that it gets. */
static bool demands_newer_cuda(Str text) {
    enum { LINES_READ = 4 };
    for (int lines_left = 0; text.length; lines_left -= lines_left > 0) {
        Str line = str_cut_line(&text);
        line = str_cut(&line, '#');
        if (has_any(line, "< >") &&
            (has_any(line, "\"12 '12 \"13 '13 (12, (13, 1200") || has_suffix(str_trim(line), "12:")))
            lines_left = LINES_READ;
        if (lines_left && has_any(line, "raise assert exit("))
            return true;
    }
    return false;
}

/* torch.version.cuda */
static void answer_torch_version(const Program *program, size_t index) {
    Script *script = program->script;
    bool is_whole = index > 4 && is_token(program, index - 4, "torch");
    Range at = {program->tokens.items[index - (is_whole ? 4 : 2)].whole.start,
                program->tokens.items[index].whole.end};
    if (is_token(program, index + 1, "or"))
        return;
    if (is_whole)
        script_edit(script, at, str_trim(script_lines(script, "answer-torch", str(""))));
    script_advise(script, at,
                  str(!is_whole                          ? "build-torch-cuda"
                      : demands_newer_cuda(script->text) ? "build-python-version"
                                                         : "build-version"));
}

/* [root + "/bin/nvcc", "-V"]   Returns whether the string is in such a command. */
static bool answer_nvcc_version(const Program *program, size_t index) {
    Script *script = program->script;
    size_t comma = index + 1 + is_token(program, index + 1, ")");
    size_t open = is_token(program, comma + 2, "]") ? program->tokens.items[comma + 2].partner : 0;
    if (!open || !is_token(program, comma, ",") ||
        !str_in(text_at(script, program->tokens.items[comma + 1].inside), "-V --version"))
        return false;
    Range command = {program->tokens.items[open].whole.start, program->tokens.items[comma + 2].whole.end};
    script_edit(script, command,
                str_format(script->arena, "[\"sh\", \"-c\", r\"%.*s\"]",
                           STR_ARG(probe_answer_for_nvcc(script, &(ScriptWords){0}))));
    script_advise(script, program->tokens.items[index].inside,
                  str(demands_newer_cuda(script->text) ? "build-python-version" : "build-version"));
    return true;
}

/* PyTorch for ROCm has no CUDA_HOME, and a script may take that for a machine without a GPU. */
static void translate_torch_name(const Program *program, size_t index) {
    Script *script = program->script;
    Range at = program->tokens.items[index].whole;
    bool is_member = index > 2 && is_token(program, index - 1, ".");
    if (is_token(program, index, "CUDA_HOME") && is_member && is_token(program, index - 2, "cpp_extension"))
        script_edit(script, at, str("ROCM_HOME"));
    else if (is_token(program, index, "CUDA_HOME") && is_imported(program, index))
        script_edit(script, at,
                    str(is_token(program, index + 1, "as") ? "ROCM_HOME" : "ROCM_HOME as CUDA_HOME"));
    else if (is_token(program, index, "cuda") && is_member && is_token(program, index - 2, "version"))
        answer_torch_version(program, index);
}

static bool is_listed_library(const Program *program, size_t index) {
    while (index > 2 && is_token(program, index - 1, ","))
        index -= 2;
    return is_token(program, index - 1, "[") && has_any(receiver_of(program, index - 1), "libraries libs");
}

/* A line for a shell, as opposed to a message such as "nvcc is missing". */
static bool is_nvcc_command(Str text) {
    Str program = str_cut(&text, ' ');
    return str_is(path_last_part(program), "nvcc") &&
           (has_text(text, ".cu") || has_prefix(str_trim(text), "-"));
}

static void translate_string(const Program *program, size_t index, bool knows_rocm) {
    Script *script = program->script;
    Range inside = program->tokens.items[index].inside;
    Str text = text_at(script, inside);
    const BuildRow *library = map_get(&script->tables.libraries, text);
    bool is_key = is_token(program, index + 1, ": ]") || is_token(program, index - 1, "==");
    if (str_is(text, "cu") && is_token(program, index - 1, "[ , =="))
        script_edit_name(script, inside, str("hip"), RULE_PATTERN);
    else if (str_is(path_last_part(text), "nvcc") && !knows_rocm && !(is_key && str_is(text, "nvcc")) &&
             !answer_nvcc_version(program, index))
        script_advise(script, inside, str("build-python-nvcc"));
    else if (is_nvcc_command(text) && !knows_rocm)
        script_advise(script, (Range){inside.start, inside.start + str_find_byte(text, ' ')},
                      str("build-python-nvcc"));
    else if (library && is_listed_library(program, index))
        script_edit_name(script, inside,
                         library->cells[LINKED_HIP].length ? library->cells[LINKED_HIP] : str("amdhip64"),
                         RULE_BUILD);
}

/* A script may take a flag out of PyTorch's own list for nvcc. Its list for hipcc is another one. */
static bool is_pruned_flag(const Script *script, Range code) {
    return has_prefix(text_at(script, code), "-D__CUDA_NO_") && has_text(script->text, "COMMON_NVCC_FLAGS");
}

/* The start of the first line that imports the module; NOT_FOUND if there is none. */
static size_t extension_import(const Program *program) {
    for (size_t i = 1, first = 1; i < program->tokens.count; i++) {
        Range gap = {program->tokens.items[i - 1].whole.end, program->tokens.items[i].whole.start};
        first = has_text(text_at(program->script, gap), "\n") ? i : first;
        if (is_token(program, i, "cpp_extension") && is_token(program, first, "from import") &&
            is_token(program, first + 1, "torch"))
            return program->tokens.items[first].whole.start;
    }
    return NOT_FOUND;
}

/* The parse knows no tensor's type, so it cannot tell where braces narrow an element. */
static void add_torch_flags(const Program *program) {
    Script *script = program->script;
    size_t start = extension_import(program);
    if (start == NOT_FOUND || has_text(script->text, "COMMON_HIPCC_FLAGS"))
        return;
    Buffer undone = {.arena = script->arena};
    FOR_EACH (const Range, code, &script->code) {
        const Word *word =
            is_pruned_flag(script, *code)
                ? tables_word(script->project->tables, str_from(text_at(script, *code), strlen("-D")))
                : NULL;
        if (word && word->rows && word->rows->target == TARGET_RENAMED)
            buffer_format(&undone, ", \"-U%.*s\"", STR_ARG(word->rows->hip));
    }
    size_t margin = start;
    while (margin && is_blank(byte_at(script, margin - 1)))
        margin--;
    Str gap = str_format(script->arena, "%s%.*s", line_ending_near(script->text, start).data,
                         STR_ARG(text_at(script, (Range){margin, start})));
    script_insert(script, start,
                  str_replace(script->arena, script_lines(script, "torch-flags", buffer_text(&undone)),
                              str("\n"), gap));
}

void translate_python(Script *script) {
    Program program = {script, .tokens = python_read(script)};
    bool knows_rocm = has_any(script->text, "ROCM_HOME version.hip IS_HIP");
    script_read_remarks(script);
    FOR_EACH (const Range, code, &script->code) {
        rename_sources(script, *code);
        if (!is_pruned_flag(script, *code))
            rename_toolkit(script, *code);
    }
    for (size_t i = 1; i < program.tokens.count; i++) {
        if (program.tokens.items[i].kind == PYTHON_STRING)
            translate_string(&program, i, knows_rocm);
        else if (!knows_rocm)
            translate_torch_name(&program, i);
    }
    script_settle_names(script);
    find_reach(&program);
    translate_lists(&program);
    add_torch_flags(&program);
}

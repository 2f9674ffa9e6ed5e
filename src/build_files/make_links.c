/* The order of a link's inputs, which matters to hipcc and not to nvcc. */
#include "build_files/makefile.h"

#define OBJECT_PATTERNS "%.o %.a %.so"
#define OBJECT_EXPRESSION "'[.](o|a|so)$'"

/* A list of files, with its objects behind the rest. Empty if the word is no such list. */
static Str sorted_list(const Script *script, Str list) {
    const char *form = script->language == LANGUAGE_MAKE ? "$(filter-out " OBJECT_PATTERNS
                                                           ",{}) -x none $(filter " OBJECT_PATTERNS ",{})"
                       : list.length == reference_length(list)
                           ? "$(printf '%s\\n' {} | grep -vE " OBJECT_EXPRESSION ") -x none "
                             "$(printf '%s\\n' {} | grep -E " OBJECT_EXPRESSION ")"
                           : "";
    return str_replace(script->arena, str(form), str("{}"), list);
}

/* hipcc writes -x hip before a source, and clang then reads every later file as source too. */
void make_part_objects(Makefile *makefile, const MakePhrase *command, const ScriptWord *program,
                       bool is_hipcc) {
    Script *script = makefile->script;
    bool follows_source = false;
    for (const ScriptWord *word = program + 1; word <= &LAST(&command->words); word++) {
        unsigned kinds = make_input_kinds(makefile, command, word) & (HOLDS_SOURCE | HOLDS_OBJECT);
        Str text = text_at(script, word->at);
        Str sorted = kinds == (HOLDS_SOURCE | HOLDS_OBJECT) ? sorted_list(script, text) : str("");
        if (sorted.length) {
            script_edit(script, word->at, is_hipcc ? sorted : make_if_hipcc(script, program, sorted, text));
            return;
        }
        if (kinds == HOLDS_OBJECT && follows_source) {
            Str flag = is_hipcc ? str("-x none") : make_if_hipcc(script, program, str("-x none"), str(""));
            script_insert(script, word->at.start, str_format(script->arena, "%s ", flag.data));
            return;
        }
        follows_source |= kinds == HOLDS_SOURCE;
    }
}

/* A variable may hold several files, in any order. */
static bool is_list_with_archive(const Makefile *makefile, const ScriptWord *word) {
    Str text = text_at(makefile->script, word->at);
    return text.length == reference_length(text) && (word_holds(makefile, word) & HOLDS_ARCHIVE_FILE);
}

static bool needs_early_archive(const Makefile *makefile, const MakePhrase *command) {
    const ScriptWords *needed = &command->prerequisites;
    for (size_t i = 0; i < needed->count && i < PREREQUISITES_READ; i++)
        if (i + 1 < needed->count ? word_holds(makefile, &needed->items[i]) & HOLDS_ARCHIVE_FILE
                                  : is_list_with_archive(makefile, &needed->items[i]))
            return true;
    return false;
}

static bool has_early_library(const Makefile *makefile, const MakePhrase *command,
                              const ScriptWord *program) {
    const Script *script = makefile->script;
    bool has_library = false;
    for (const ScriptWord *word = program + 1; word <= &LAST(&command->words); word++) {
        if (str_is(text_at(script, word[-1].at), "-o"))
            continue;
        if (is_list_with_archive(makefile, word) ||
            (str_in(text_at(script, word->at), "$^ $+ $?") && needs_early_archive(makefile, command)) ||
            (has_library &&
             (make_input_kinds(makefile, command, word) || str_in(text_at(script, word->at), "$< $^ $+ $?"))))
            return true;
        has_library |= word_holds(makefile, word) & (HOLDS_OTHER_LIBRARY | HOLDS_ARCHIVE_FILE);
    }
    return false;
}

/* nvcc links all its inputs as one group, so a library may stand before the code that uses it. */
void make_group_libraries(Makefile *makefile, const MakePhrase *command, const ScriptWord *program) {
    Script *script = makefile->script;
    if (!(holder_of(makefile, command)->holds & (HOLDS_COMPILE_ONLY | HOLDS_ARCHIVE)) &&
        has_early_library(makefile, command, program) && !has_text(script->text, "--start-group")) {
        script_insert(script, program->at.end, str(" -Wl,--start-group"));
        script_insert(script, LAST(&command->words).at.end, str(" -Wl,--end-group"));
    }
}

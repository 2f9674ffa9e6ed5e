/* Translates a Makefile or a shell script. Its variables keep their names, so that `make NVCC=...` and
 * included files still work. */
#include "base/buffer.h"
#include "base/encoding.h"
#include "build_files/host_flags.h"
#include "build_files/make_families.h"
#include "build_files/makefile.h"
#include "build_files/probes.h"

static bool runs_one_of(const Makefile *makefile, const MakePhrase *phrase, const char *programs) {
    const ScriptWord *program = phrase->kind == PHRASE_COMMAND ? program_of(makefile, phrase) : NULL;
    return program && str_in(text_at(makefile->script, program->at), programs);
}

/* The lines added at the top set ROCM_PATH, and the project's guess at CUDA's root must not undo that. */
static void weaken_root_assignment(Script *script, const MakePhrase *phrase) {
    Str name = text_at(script, phrase->owner);
    if (script->language == LANGUAGE_MAKE && phrase->sign.end &&
        build_row_of_kind(&script->tables.toolkit, name, "root") && is_toolkit_variable(script, name))
        script_edit_name(script, phrase->sign, str("?="), RULE_BUILD);
}

/* Debian's toolkit is spread over /usr, and AMD's packages are not. */
static void rename_system_root(Script *script, const MakePhrase *phrase) {
    Range value = phrase->words.count == 1 ? without_quotes(script, phrase->words.items[0].at) : (Range){0};
    if (phrase->sign.end && str_in(text_at(script, value), "/usr /usr/") &&
        is_toolkit_variable(script, text_at(script, phrase->owner)))
        script_edit_name(script, (Range){value.start, value.start + strlen("/usr")},
                         script_reference(script, "ROCM_PATH"), RULE_BUILD);
}

/* $(dir $(shell which nvcc)).. leads to the toolkit. The hipcc on the PATH may be a link in another folder.
 */
static bool is_sought_for_its_folder(const Script *script, Range nvcc) {
    Str before = str_slice(script->text, 0, nvcc.start);
    Str after = str_from(script->text, nvcc.end);
    size_t line_end = str_find_last_byte(before, '\n');
    before = line_end == NOT_FOUND ? before : str_from(before, line_end + 1);
    return (has_suffix(before, "which ") || has_suffix(before, "command -v ")) &&
           (has_any(before, "$(dir dirname /bin/") || has_any(str_cut(&after, '\n'), "dirname /bin/"));
}

/* sed 's,/bin/nvcc,,' */
static void rename_in_substitution(Script *script, Range expression) {
    size_t at = str_find(text_at(script, expression), str("/nvcc"));
    size_t name = expression.start + at + 1;
    if (at != NOT_FOUND && has_any(text_at(script, expression), "bin/nvcc bin\\/nvcc"))
        script_edit_name(script, (Range){name, name + strlen("nvcc")}, str("hipcc"), RULE_BUILD);
}

static void rename_programs(Makefile *makefile, const MakePhrase *phrase) {
    Script *script = makefile->script;
    if (runs_one_of(makefile, phrase, "echo printf $(ECHO) $(MAKE) make"))
        return;
    bool names_extension = has_any(text_at(script, phrase->owner), "EXT SUFFIX ext suffix");
    FOR_EACH (const ScriptWord, word, &phrase->words) {
        Range bare = without_quotes(script, word->at);
        Str text = text_at(script, bare);
        if (str_is(text, "nvcc") && is_sought_for_its_folder(script, bare))
            script_edit_name(
                script, bare,
                str_format(script->arena, "%s/bin/hipcc", script_reference(script, "ROCM_PATH").data),
                RULE_BUILD);
        else if (is_nvcc(text) && (phrase->kind != PHRASE_FILES || has_text(text, "/")))
            rename_nvcc(script, bare);
        else if (str_in(text, "%nvcc %/nvcc"))
            script_edit_name(script, (Range){bare.end - strlen("nvcc"), bare.end}, str("hipcc"), RULE_BUILD);
        else if (word > phrase->words.items && str_in(text_at(script, word[-1].at), "sed -e"))
            rename_in_substitution(script, bare);
        else if (names_extension && str_is(text, "cu"))
            script_edit_name(script, bare, str("hip"), RULE_PATTERN);
    }
}

static void note_compared_words(Makefile *makefile, const MakePhrase *phrase) {
    const Script *script = makefile->script;
    FOR_EACH (const ScriptWord, word, &phrase->words)
        for (size_t at = word->at.start; phrase->kind == PHRASE_CONDITION && at < word->at.end; at++) {
            Range name = {at, identifier_end(script, at, word->at.end)};
            map_add(script->arena, &makefile->compared, text_at(script, name));
            at = name.end;
        }
}

/* LIBRARIES = cudart cublas, which get their -l later. A word that a condition tests is a choice instead. */
static void rename_listed_libraries(const Makefile *makefile, const MakePhrase *phrase) {
    Script *script = makefile->script;
    if (!phrase->sign.end || !has_text(text_at(script, phrase->owner), "LIB") ||
        has_any(text_at(script, phrase->owner), "DIR PATH NAME"))
        return;
    FOR_EACH (const ScriptWord, word, &phrase->words) {
        Str text = text_at(script, word->at);
        const BuildRow *row = map_get(&script->tables.libraries, text);
        if (!row || str_is(text, "toolkit") || (str_is(text, "cuda") && phrase->words.count == 1) ||
            map_get(&makefile->compared, text))
            continue;
        script_advise(script, word->at, row->cells[LINKED_ADVICE]);
        script_edit_name(script, word->at,
                         row->cells[LINKED_HIP].length ? row->cells[LINKED_HIP] : str("amdhip64"),
                         RULE_BUILD);
    }
}

/* GCC and clang cannot read what the other writes for link-time optimization, and a shared library then links
 * without that code. */
static void drop_link_time_optimization(Script *script, const MakePhrase *phrase) {
    FOR_EACH (const ScriptWord, word, &phrase->words) {
        Str text = text_at(script, word->at);
        bool is_value = word > phrase->words.items &&
                        has_any(text_at(script, word[-1].at), "-Xcompiler compiler-options");
        if (script->folder->has_cu && !is_value &&
            (has_prefix(text, "-flto") || str_is(text, "-fuse-linker-plugin"))) {
            script_advise(script, word->at, str("build-lto"));
            script_replace_word(script, word, str(""));
        }
    }
}

static bool is_piped(const Script *script, size_t end) {
    while (is_blank(byte_at(script, end)))
        end++;
    return byte_at(script, end) == '|' && byte_at(script, end + 1) != '|';
}

/* Returns whether the command asks about the toolkit or the GPU. hipcc still runs, to fail if it is missing.
 */
static bool answer_probe(const Makefile *makefile, const MakePhrase *command) {
    Script *script = makefile->script;
    const ScriptWord *program = command->kind == PHRASE_COMMAND ? program_of(makefile, command) : NULL;
    if (!program)
        return false;
    const ScriptWord *last = program;
    while (last < &LAST(&command->words) && !has_text(text_at(script, last[1].at), ">"))
        last++;
    unsigned compiler = word_holds(makefile, program);
    bool is_read = command->is_probe || is_piped(script, LAST(&command->words).at.end);
    if ((compiler & HOLDS_NVCC) && (holder_of(makefile, command)->holds & HOLDS_VERSION)) {
        if (is_read && last > program && !(compiler & HOLDS_OTHER_COMPILER))
            script_edit(script, (Range){program[1].at.start, last->at.end},
                        str_format(script->arena, "--version >/dev/null && %.*s",
                                   STR_ARG(probe_answer_for_nvcc(script, &command->words))));
        return is_read;
    }
    Str reply = probe_answer_for_gpu(script, program->at, last->at.end);
    if (reply.length)
        script_edit(script, (Range){program->at.start, last->at.end}, reply);
    return reply.length > 0;
}

static void translate_flags(Makefile *makefile, const MakePhrase *phrase) {
    Script *script = makefile->script;
    const Holder *holder = holder_of(makefile, phrase);
    const ScriptWord *program = program_of(makefile, phrase);
    bool runs_other =
        phrase->kind == PHRASE_COMMAND && !holder->reaches_nvcc &&
        (((program == phrase->words.items && program && byte_at(script, program->at.start) != '$') ||
          (script->language == LANGUAGE_SHELL && !program)) ||
         runs_one_of(makefile, phrase, "echo printf $(ECHO)"));
    if (phrase->kind > PHRASE_COMMAND || answer_probe(makefile, phrase))
        return;
    if (program && (phrase->kind == PHRASE_COMMAND || phrase->sign.end))
        advise_on_program(script, program->at);
    drop_link_time_optimization(script, phrase);
    bool places_outputs = phrase->kind == PHRASE_COMMAND && script->language == LANGUAGE_MAKE;
    FlagOptions options = {holder->reaches_nvcc,
                           script_reference(script, OFFLOAD_VARIABLE),
                           &makefile->arch_variables,
                           &makefile->variables.hazardous,
                           places_outputs ? output_folder_of(makefile, phrase) : NULL,
                           .drops_standard = make_needs_no_standard(makefile, phrase),
                           .drops_device_link = makefile->ignores_device_link,
                           .writes_cxx = make_writes_cxx(makefile, phrase),
                           .is_for_host = holder->reaches_other && !holder->reaches_nvcc};
    if (make_runs_program(makefile, phrase))
        options.run_arguments = &makefile->run_arguments[phrase - makefile->phrases.items];
    /* The flags before the compiler belong to what runs it. */
    ScriptWords words = phrase->words;
    if (program && phrase->kind == PHRASE_COMMAND && (word_holds(makefile, program) & HOLDS_NVCC)) {
        words.count -= (size_t)(program - words.items);
        words.items += program - words.items;
    }
    bool is_unused = makefile->runs_nvcc && !holder->reaches_nvcc;
    /* The arguments of a device link are replaced as a whole. */
    bool is_replaced =
        is_device_link(holder->holds) && (phrase->kind == PHRASE_COMMAND || is_unused ||
                                          (makefile->runs_device_link && !makefile->ignores_device_link));
    if (!runs_other && !is_replaced)
        flags_translate(script, &words, &options);
    makefile->has_openmp |= holder->reaches_nvcc && (holder->holds & HOLDS_OPENMP);
}

static bool is_toolkit_folder(const Script *script, Str folder) {
    Str name = leading_variable(folder);
    bool is_set_elsewhere = has_text(name, "CUDA") && !map_get(&script->own_variables, name) &&
                            (has_text(name, "INC") || has_suffix(folder, "/include"));
    return toolkit_root_length(folder) || is_toolkit_variable(script, name) || is_set_elsewhere;
}

/* Whatever compiler is shown the toolkit's headers may be a host compiler, for which HIP's need the macro. */
static bool define_platform_beside_includes(Script *script, const MakePhrase *phrase) {
    bool is_defined = false;
    FOR_EACH (const ScriptWord, word, &phrase->words) {
        Str text = text_at(script, word->at);
        size_t length = has_prefix(text, "-I")         ? strlen("-I")
                        : has_prefix(text, "-isystem") ? strlen("-isystem")
                                                       : 0;
        const ScriptWord *last = length == text.length && word < &LAST(&phrase->words) ? word + 1 : word;
        Range folder = {last == word ? word->at.start + length : last->at.start, last->at.end};
        if (length && is_toolkit_folder(script, text_at(script, without_quotes(script, folder)))) {
            script_insert(script, folder.end,
                          str_format(script->arena, " %s", make_header_flags(script).data));
            is_defined = true;
        }
    }
    return is_defined;
}

static bool edits_mention(const Edits *edits, const char *name) {
    FOR_EACH (const Edit, edit, edits)
        if (has_text(edit->text, name))
            return true;
    return false;
}

/* `make ARCH=gfx90a` should work where `make ARCH=sm_80` did. */
static Str arch_references(const Makefile *makefile) {
    Arena *arena = makefile->script->arena;
    Buffer references = {.arena = arena};
    Map seen = {0};
    FOR_EACH (const Str, name, &makefile->arch_variables) {
        const Holder *variable = map_get(&makefile->variables.by_name, *name);
        if (variable && variable->is_assigned && !(variable->holds & HOLDS_NVCC_FLAG) &&
            map_add(arena, &seen, *name))
            buffer_format(&references, " $(%.*s)", STR_ARG(*name));
    }
    return buffer_text(&references);
}

/* After a first line such as #!/usr/bin/make -f, and after the comment that heads the file. */
static size_t prologue_offset(const Script *script) {
    size_t offset = encoding_mark_length(script->text);
    for (Str rest = str_from(script->text, offset); has_prefix(rest, "#");) {
        Str line = str_trim(str_cut(&rest, '\n'));
        if (has_text(line, "chipify:") || has_suffix(line, "\\") || rest.length == 0)
            break;
        offset = script->text.length - rest.length;
    }
    return offset;
}

static void add_prologue(const Makefile *makefile) {
    Script *script = makefile->script;
    const Edits *edits = &script->translation.result.edits;
    bool is_shell = script->language == LANGUAGE_SHELL;
    bool needs_arch = edits_mention(edits, OFFLOAD_VARIABLE) &&
                      !has_text(script->text, is_shell ? OFFLOAD_VARIABLE "=" : OFFLOAD_VARIABLE " ?=");
    bool needs_root = edits_mention(edits, "ROCM_PATH") || edits_mention(&script->name_edits, "ROCM_PATH") ||
                      (needs_arch && !is_shell);
    Buffer lines = {.arena = script->arena};
    if (needs_root)
        buffer_add(&lines, script_lines(script, is_shell ? "shell-root" : "make-root", str("")));
    if (needs_arch)
        buffer_add(&lines,
                   script_lines(script, is_shell ? "shell-arch" : "make-arch", arch_references(makefile)));
    if (edits_mention(edits, OPENMP_VARIABLE))
        buffer_add(&lines, script_lines(script, is_shell ? "shell-openmp" : "make-openmp", str("")));
    if (edits_mention(edits, HOST_FLAGS_FUNCTION))
        buffer_add(&lines, host_flags_function(script));
    if (edits_mention(edits, ARCHIVER_VARIABLE))
        buffer_add(&lines, script_lines(script, "make-archiver", str("")));
    if (edits_mention(edits, AS_CXX_VARIABLE))
        buffer_add(&lines, script_lines(script, "make-as-cxx", str("")));
    if (!lines.length)
        return;
    buffer_add_byte(&lines, '\n');
    uint32_t offset = (uint32_t)prologue_offset(script);
    Str text =
        str_replace(script->arena, buffer_text(&lines), str("\n"), line_ending_near(script->text, offset));
    edits_add(script->arena, &script->translation.result.edits,
              (Edit){offset, offset, text, RULE_BUILD, .side = SIDE_LINE});
}

static void rename_all(Makefile *makefile) {
    Script *script = makefile->script;
    Ranges cmake_flags = {0};
    FOR_EACH (const Range, code, &script->code) {
        rename_sources(script, *code);
        rename_toolkit(script, *code);
    }
    FOR_EACH (const MakePhrase, phrase, &makefile->phrases)
        note_compared_words(makefile, phrase);
    FOR_EACH (const MakePhrase, phrase, &makefile->phrases) {
        weaken_root_assignment(script, phrase);
        rename_system_root(script, phrase);
        rename_listed_libraries(makefile, phrase);
        rename_programs(makefile, phrase);
        FOR_EACH (const ScriptWord, word, &phrase->words)
            rename_cmake_option(script, word->at, &cmake_flags);
    }
    script_settle_names(script);
    translate_setting_flags(script, &cmake_flags);
}

/* `family` is the result for the file together with its relatives, or NULL. */
static Makefile translate(Script *script, const Makefile *family, bool is_shared) {
    Makefile makefile = {script, .phrases = make_parse(script)};
    if (family && !is_shared) {
        makefile.family_has_rdc = family->script->rdc_flag.end != 0;
        makefile.compiles = family->compiles;
        makefile.links_device_code = family->links_device_code;
    }
    script_read_remarks(script);
    makefile.output_folders = NEW_ARRAY(script->arena, Str, makefile.phrases.count + 1);
    makefile.run_arguments = NEW_ARRAY(script->arena, Str, makefile.phrases.count + 1);
    makefile.variables =
        make_variables_find(script, &makefile.phrases, family ? &family->variables : NULL, is_shared);
    rename_all(&makefile);
    FOR_EACH (const MakePhrase, phrase, &makefile.phrases) {
        unsigned holds = phrase->kind == PHRASE_COMMAND ? holder_of(&makefile, phrase)->holds : 0;
        makefile.runs_nvcc |= (holds & HOLDS_NVCC) != 0;
        makefile.runs_device_link |= is_device_link(holds);
        makefile.ignores_device_link |= (holds & HOLDS_DEVICE_LINK) && !is_device_link(holds);
    }
    makefile.had_platform_macro = has_text(script->text, PLATFORM_MACRO);
    FOR_EACH (const MakePhrase, phrase, &makefile.phrases) {
        translate_flags(&makefile, phrase);
        make_note_command(&makefile, phrase);
        if (!makefile.had_platform_macro && define_platform_beside_includes(script, phrase)) {
            makefile.names_toolkit_folder = true;
            make_holder_gain(script->arena, &makefile.variables.phrases[phrase - makefile.phrases.items],
                             HOLDS_PLATFORM_MACRO);
        }
    }
    FOR_EACH (const MakePhrase, phrase, &makefile.phrases) {
        make_complete_command(&makefile, phrase);
        make_add_run(&makefile, phrase);
    }
    make_finish_commands(&makefile);
    add_prologue(&makefile);
    return makefile;
}

/* The translation of all the texts as one is only read. */
void translate_makefile(Script *script) {
    MakeFamily family = make_family_of(script->arena, script->project, script->file);
    Makefile whole = {0};
    if (family.text.length) {
        BuildFile input = {script->project, script->file, family.text, script->is_alone};
        whole = translate(script_open(script->arena, &input, script->language), NULL, false);
    }
    translate(script, whole.script ? &whole : NULL, family.is_shared);
}

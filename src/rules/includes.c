/* The includes that a file has: toolkit headers are mapped, and the project's own follow their files. */
#include "base/path.h"
#include "facts/file_names.h"
#include "facts/folders.h"
#include "rules/translation.h"
#include "syntax/expressions.h"

static void replace_name(Translation *translation, At at, Str name) {
    const Token *header = token(translation->source, at);
    if (!str_equal(name, literal_content(translation->source, at)))
        edit_bytes(translation, header->offset + 1, header->offset + header->length - 1, name, RULE_INCLUDE);
}

/* A path that starts from the including file must lead to the same file in the output. */
static void check_path_holds(Translation *translation, At at, const File *target, Str new_name) {
    Arena *arena = translation->arena;
    const char *from = path_folder(arena, translation->view->file->output);
    const char *reached = path_reached(arena, from, str_replace(arena, new_name, str("\\"), str("/")).data);
    /* A link is mirrored too. */
    bool holds = target->output &&
                 (strcmp(reached, target->output) == 0 || str_find(new_name, str("..")) == NOT_FOUND);
    if (!holds && translation->options->mirrors_folders && !translation->options->is_beside_sources &&
        !str_starts(new_name, str("/")))
        advise_by_key(translation, at, "outside-include", literal_content(translation->source, at));
}

static bool is_whole_project(const Translation *translation) {
    return translation->options->mirrors_folders &&
           (folder_of_all(translation->view->project)->build_traits & BUILD_COMPILES);
}

/* The runtime's header stands in for what this one included. */
static bool replace_unused_header(Translation *translation, At at, const NameRow *row) {
    if (row->target != TARGET_MISSING || row->terms.from_user || !is_whole_project(translation) ||
        translation->options->profile ||
        token_directive(translation->source, at)->kind != DIRECTIVE_INCLUDE ||
        !view_is_live(translation->view, at) ||
        !str_in(row->library->name, translation->tables->traits[TRAIT_ABSENT_LIBRARY]) ||
        set_has(translation->view->project->spelled_libraries, row->library->id))
        return false;
    advise_by_key(translation, at, "unused-header", literal_content(translation->source, at));
    replace_name(translation, at, str(HIP_API_HEADER));
    return true;
}

/* ROCm's headers are C++, and name the global namespace. The runtime's has been read before. */
static void check_scope(Translation *translation, At at, const NameRow *row) {
    const Source *source = translation->source;
    At before = token_directive(source, at)->hash - 1;
    if (is_punctuator(source, before, '{') && !token(source, before)->directive &&
        token(source, before)->scope == SCOPE_NAMESPACE && row->target == TARGET_RENAMED &&
        !(translation->view->file->in_cu && row->library == translation->tables->runtime))
        advise_by_key(translation, at, "header-in-namespace", literal_content(source, at));
}

static void map_toolkit_header(Translation *translation, At at, const NameRow *row) {
    const Source *source = translation->source;
    const Directive *directive = token_directive(source, at);
    size_t start = token(source, directive->hash)->offset;
    bool is_included = directive->kind == DIRECTIVE_INCLUDE;
    if (is_included) {
        advise_on_row(translation, at, row, literal_content(source, at));
        check_scope(translation, at, row);
        if (view_is_live(translation->view, at))
            set_add(&translation->result.libraries, row->library->id);
    }
    Str before = is_included && row->terms.compat &&
                         !is_compat_included(translation, row->terms.compat,
                                             (Need){directive->hash - 1, directive->branch})
                     ? compat_include_text(translation, row->terms.compat, start)
                     : str("");
    if (row->target == TARGET_NOT_NEEDED && is_included) {
        /* What is left of the line ends it; but an inlined header ends in a comment, which needs its own line
         * end. */
        edit_bytes(translation, start, token_end(source, at),
                   inlines_compat(translation) ? before : str_trim(before), RULE_INCLUDE);
        return;
    }
    if (is_included && row->target != TARGET_MISSING)
        shield_header(translation, directive, row);
    if (before.length)
        edit_bytes(translation, start, start, before, RULE_ADDED_INCLUDE);
    if (row->target == TARGET_RENAMED)
        replace_name(translation, at, row->hip);
    else if (row->target == TARGET_NOT_NEEDED)
        replace_name(translation, at, str(HIP_RUNTIME_HEADER));
}

/* With a profile, either of the two files may have moved to another folder, and got any name. */
static Str name_that_follows(const Translation *translation, At at, const File *target, bool beside) {
    Arena *arena = translation->arena;
    const File *file = translation->view->file;
    Str name = literal_content(translation->source, at);
    bool angled = token_text(translation->source, at).data[0] == '<';
    if (!target || !include_is_followed(translation->view->project, name, angled, target))
        return name;
    const char *written = str_replace(arena, name, str("\\"), str("/")).data;
    const char *from = path_folder(arena, file->output);
    const char *old_from = path_folder(arena, file->input);
    bool has_moved = target->output && strcmp(target->input, target->output) != 0;
    if (beside && *written != '/' && (has_moved || strcmp(from, old_from) != 0)) {
        const char *meant = target->output ? target->output : path_reached(arena, old_from, written);
        return strcmp(path_reached(arena, from, written), meant) == 0
                   ? name
                   : str(path_relative(arena, from, meant));
    }
    if (!has_moved)
        return name;
    const char *move = path_relative(arena, path_folder(arena, target->input), target->output);
    return str(path_reached(arena, path_folder(arena, written), move));
}

static At first_call_for_files(const Translation *translation) {
    const Source *source = translation->source;
    for (At at = 1; at < source->tokens.count; at++)
        if (is_word(source, at) && call_parenthesis(source, at) && view_is_live(translation->view, at) &&
            str_start_among(token_text(source, at), translation->tables->traits[TRAIT_SAMPLES_FILE_CALL])
                .length)
            return at;
    return 0;
}

/* The toolkit once had these in its folder of samples, so projects take them for granted. */
static bool replace_samples_header(Translation *translation, At at, Str name) {
    const Source *source = translation->source;
    const Directive *directive = token_directive(source, at);
    const Compat *compat = str_in(name, translation->tables->traits[TRAIT_SAMPLES_STAND_IN])
                               ? compat_if_allowed(translation, name, at)
                               : NULL;
    if (!compat || directive->kind != DIRECTIVE_INCLUDE || !is_whole_project(translation) ||
        translation->options->keeps_names || view_is_amd_only(translation->view, at))
        return false;
    size_t start = token(source, directive->hash)->offset;
    Str text = compat_include_text(translation, compat, start);
    edit_bytes(translation, start, token_end(source, at), inlines_compat(translation) ? text : str_trim(text),
               RULE_INCLUDE);
    advise_by_key(translation, at, "samples-stand-in", name);
    At call = str_is(name, "helper_functions.h") ? first_call_for_files(translation) : 0;
    if (call)
        advise_by_key(translation, call, "samples-header", token_text(source, call));
    return true;
}

/* One that is among the inputs is translated, and gets its own warnings. */
static void check_absent_header(Translation *translation, At at, Str name) {
    const char *const *traits = translation->tables->traits;
    if (token_directive(translation->source, at)->kind != DIRECTIVE_INCLUDE)
        return;
    if (str_in(name, traits[TRAIT_SAMPLES_HEADER]) && is_whole_project(translation))
        advise_by_key(translation, at, "samples-header", name);
    Str library = str_start_among(name, traits[TRAIT_NVIDIA_ONLY]);
    if (library.length)
        advise_by_key(translation, at, "nvidia-only", library);
}

/* Before the first of a run of includes from one folder. */
static void include_before(Translation *translation, At at, Str stem) {
    const Source *source = translation->source;
    const Directive *directive = token_directive(source, at);
    const Compat *compat =
        directive->kind == DIRECTIVE_INCLUDE ? compat_if_allowed(translation, stem, at) : NULL;
    Str name = literal_content(source, at);
    bool follows_same = token(source, directive->hash - 1)->kind == TOKEN_HEADER &&
                        str_starts(literal_content(source, directive->hash - 1), str_cut(&name, '/'));
    size_t start = token(source, directive->hash)->offset;
    if (compat && !follows_same &&
        !is_compat_included(translation, compat, (Need){directive->hash - 1, directive->branch}))
        edit_bytes(translation, start, start, compat_include_text(translation, compat, start),
                   RULE_ADDED_INCLUDE);
}

static void prepare_outside_library(Translation *translation, At at, Str name) {
    Str folder = str_cut(&name, '/');
    if (translation->view->file->in_cu && str_in(folder, translation->tables->traits[TRAIT_ONLY_FOR_NVCC]))
        include_before(translation, at, folder);
}

static void prepare_formatting_library(Translation *translation, At at, Str name) {
    const File *file = translation->view->file;
    const char *folders = translation->tables->traits[TRAIT_FORMATTING_LIBRARY];
    if (file->in_cu && file->input && path_has_folder(name, folders) &&
        !path_has_folder(str(file->input), folders) &&
        (build_traits_over(translation->view->project, file) & BUILD_CXX20))
        include_before(translation, at, str("fmt"));
}

static void prepare_json_library(Translation *translation, At at, Str name) {
    const File *file = translation->view->file;
    if ((file->in_cu || file->needs_hip_compiler) && !path_has_folder(name, "boost") &&
        str_in(path_last_part(name), translation->tables->traits[TRAIT_JSON_HEADER]))
        include_before(translation, at, str("json"));
}

static void prepare_wrapped_library(Translation *translation, At at, Str name) {
    const Project *project = translation->view->project;
    if (!str_in(str_cut(&name, '/'), "cub thrust"))
        return;
    for (Str rest = str(translation->tables->traits[TRAIT_WRAPS_LIBRARY]), macro;
         (macro = str_cut_word(&rest)).length;) {
        if (map_get(&project->macros, macro) || map_get(&project->build_macros, macro)) {
            include_before(translation, at, str("wrapped"));
            return;
        }
    }
}

static void translate_header_name(Translation *translation, At at) {
    const Source *source = translation->source;
    const View *view = translation->view;
    Str name = literal_content(source, at);
    RowFilter filter = view_filter(view, at);
    const NameRow *row = rows_choose(tables_header(translation->tables, name), &filter);
    bool beside = false;
    const Profile *profile = translation->options->profile;
    const File *target = profile && profile->renames_only ? NULL : view_included_file(view, at, &beside);
    Str given = profile && !beside && !(row && row->terms.from_user)
                    ? profile_header(profile, view->file->sections, translation->arena, name)
                    : str("");
    if (given.length) {
        replace_name(translation, at, given);
        return;
    }
    if (!profile && !target && !translation->options->keeps_names)
        prepare_wrapped_library(translation, at, name);
    if (row && (!target || row->terms.from_user)) {
        if (!replace_unused_header(translation, at, row))
            map_toolkit_header(translation, at, row);
        return;
    }
    if (!profile && !target) {
        if (replace_samples_header(translation, at, name))
            return;
        torch_check_header(translation, at, name);
        check_absent_header(translation, at, name);
    }
    if (!profile && !translation->options->keeps_names) {
        prepare_formatting_library(translation, at, name);
        prepare_json_library(translation, at, name);
    }
    if (!profile && !translation->options->keeps_names && target)
        torch_space_include(translation, at);
    else if (!profile && !translation->options->keeps_names)
        prepare_outside_library(translation, at, name);
    Str new_name = profile && (target || profile->renames.count)
                       ? name_that_follows(translation, at, target, beside)
                   : translation->options->keeps_names ? name
                                                       : name_translated(translation->arena, name);
    replace_name(translation, at, new_name);
    if (target && beside)
        check_path_holds(translation, at, target, new_name);
}

/* #define KERNELS "kernels.cu", for a later #include KERNELS */
static void translate_computed(Translation *translation, const Map *included_macros) {
    const Source *source = translation->source;
    FOR_EACH (const Directive, directive, &source->directives)
        if (directive->body && directive->body == directive->last &&
            token_text(source, directive->body).data[0] == '"' &&
            map_get(included_macros, token_text(source, directive->operand)))
            translate_header_name(translation, directive->body);
}

void rule_includes(Translation *translation) {
    const Source *source = translation->source;
    Map included_macros = {0};
    FOR_EACH (const Directive, directive, &source->directives) {
        if (directive->kind == DIRECTIVE_INCLUDE && is_word(source, directive->operand))
            map_add(translation->arena, &included_macros, token_text(source, directive->operand));
        for (At at = directive->operand; at && at <= directive->last; at++)
            if (token(source, at)->kind == TOKEN_HEADER && translation->marks[at] != MARK_DONE)
                translate_header_name(translation, at);
    }
    translate_computed(translation, &included_macros);
}

#include "facts/ported.h"

#include "base/buffer.h"
#include "base/path.h"
#include "syntax/expressions.h"

/* How the toolkit's headers start. */
#define TOOLKIT_LICENCE "NOTICE TO LICENSEE"
enum { LICENCE_BYTES = 512 };

enum { TESTS_NVCC = 1, TESTS_HIP = 2 };

static unsigned compilers_tested(const Source *source, const Directive *condition) {
    unsigned tested = 0;
    for (At at = condition->operand; at && !token_is(source, condition->hash + 1, "ifndef");
         at = token_next(source, at)) {
        const Word *word = token(source, at)->word;
        tested |= word && word->macro && word->macro->role == ROLE_COMPILER ? TESTS_NVCC : 0;
        tested |= token_has_trait(source, at, TRAIT_HIP_COMPILER) ? TESTS_HIP : 0;
    }
    return tested;
}

/* It sets a switch under a test for each compiler alone. */
static bool tells_compilers(const Source *source) {
    unsigned served = 0;
    FOR_EACH (const Directive, directive, &source->directives) {
        bool sets_switch = directive->kind == DIRECTIVE_DEFINE && directive->branch &&
                           directive->last <= directive->operand + 1;
        unsigned tested =
            sets_switch ? compilers_tested(source, branch_condition(source, directive->branch)) : 0;
        served |= tested == (TESTS_NVCC | TESTS_HIP) ? 0 : tested;
    }
    return served == (TESTS_NVCC | TESTS_HIP);
}

/* A warp function counts too, since the library may not have thought of 64 lanes. So does the header that an
 * earlier translation has put in place of CUDA's. */
static bool spells_cuda(const Source *source, At at) {
    const Word *word = token(source, at)->word;
    if (token(source, at)->kind == TOKEN_HEADER)
        return tables_header(source->tables, literal_content(source, at)) ||
               str_is(literal_content(source, at), HIP_RUNTIME_HEADER);
    const NameRow *row = word_usual_row(word);
    return row && row->target == TARGET_RENAMED && (!row->terms.compat || row->terms.needs_warp32);
}

/* The words of all conditions that decide whether the arm is compiled. */
static Str guard_of(Arena *arena, const Source *source, uint32_t arm) {
    const Branch *arms = source->branches.items;
    Buffer words = {.arena = arena};
    for (int steps = 0; !branch_is_unconditional(source, arm) && steps < WALK_LIMIT; arm = arms[arm].parent)
        for (uint32_t earlier = arms[arm].first_arm; earlier && earlier <= arm && steps < WALK_LIMIT;
             earlier = arms[earlier].next_arm)
            for (At at = branch_condition(source, earlier)->operand; at && steps < WALK_LIMIT;
                 at = token_next(source, at), steps++)
                if (is_word(source, at))
                    buffer_format(&words, "%.*s ", STR_ARG(token_text(source, at)));
    return buffer_text(&words);
}

void ported_gather(File *file, Arena *arena, const Source *source) {
    file->tells_compilers = !file->is_cu && tells_compilers(source);
    Str top =
        str_slice(source->text, 0, source->text.length < LICENCE_BYTES ? source->text.length : LICENCE_BYTES);
    file->has_toolkit_licence = str_find(top, str(TOOLKIT_LICENCE)) != NOT_FOUND;
    file->cuda_guards.count = 0;
    uint32_t last = UINT32_MAX;
    for (At at = 1; at < source->tokens.count && !file->is_cu; at++) {
        if (!spells_cuda(source, at) || token_branch(source, at) == last)
            continue;
        last = token_branch(source, at);
        PUSH(arena, &file->cuda_guards, guard_of(arena, source, last));
        if (!LAST(&file->cuda_guards).length)
            return;
    }
}

/* The smallest folder with the header and the files that include it. */
static const char *library_folder(Arena *scratch, const File *header) {
    const char *folder = path_folder(scratch, header->location);
    FOR_EACH (File *const, includer, &header->includers)
        while (strlen(folder) > 1 && !path_within((*includer)->location, folder))
            folder = path_folder(scratch, folder);
    return folder;
}

static bool is_decided_within(const Project *project, const Map *own_macros, Str guard) {
    for (Str name; (name = str_cut_word(&guard)).length;) {
        const Word *word = tables_word(project->tables, name);
        if (map_get(own_macros, name) || (word && word->macro))
            return true;
    }
    return false;
}

/* It has no kernels to compile, and its own switches decide about all its CUDA code. */
static bool serves_both(const Project *project, Arena *scratch, const Files *files) {
    Map own_macros = {0};
    FOR_EACH (File *const, file, files)
        FOR_EACH (const Str, name, &(*file)->mentions.set)
            map_add(scratch, &own_macros, *name);
    FOR_EACH (File *const, file, files) {
        if ((*file)->is_cu)
            return false;
        FOR_EACH (const Str, guard, &(*file)->cuda_guards)
            if (!is_decided_within(project, &own_macros, *guard))
                return false;
    }
    return true;
}

static void forget_contents(File *file) {
    *file = (File){.id = file->id,
                   .key = file->key,
                   .location = file->location,
                   .input = file->input,
                   .output = file->output,
                   .is_verbatim = true,
                   .screened = true,
                   .hash = file->hash};
}

static void mark_copy(Project *project, File *file, Str name, const NameRow *row) {
    forget_contents(file);
    file->toolkit_name = name;
    PUSH(project->arena, &file->includes,
         (Include){.name = name, .toolkit = row, .resolved = true, .live = true, .for_any_compiler = true});
}

/* A header with the name and the licence of one of the toolkit's. */
static bool mark_if_copied(Project *project, File *file) {
    Str name = str(path_name(file->location));
    const NameRow *row = file->has_toolkit_licence ? tables_header(project->tables, name) : NULL;
    if (!row || row->target != TARGET_RENAMED)
        return false;
    mark_copy(project, file, name, row);
    return true;
}

/* Its extras may stand nearby, under a folder of the same name: lib/Name, and lib/extras/Name. */
static Files files_of_library(const Project *project, Arena *scratch, const char *folder, bool with_extras) {
    const char *parent = path_folder(scratch, folder);
    Str name = str_format(scratch, "/%s/", path_name(folder));
    Files files = {0};
    FOR_EACH (File *const, file, &project->files) {
        const char *rest = with_extras ? path_within((*file)->location, parent) : NULL;
        if ((*file)->is_source &&
            (path_within((*file)->location, folder) || (rest && str_find(str(rest), name) != NOT_FOUND)))
            PUSH(scratch, &files, *file);
    }
    return files;
}

void project_leave_ported_libraries(Project *project, Arena *scratch) {
    Map tried = {0};
    bool has_left_any = false;
    FOR_EACH (File *const, header, &project->files) {
        has_left_any |= mark_if_copied(project, *header);
        const char *folder = (*header)->tells_compilers && (*header)->includers.count
                                 ? library_folder(scratch, *header)
                                 : NULL;
        if (!folder || !map_add(scratch, &tried, str(folder)))
            continue;
        Files files = files_of_library(project, scratch, folder, false);
        if (!serves_both(project, scratch, &files))
            continue;
        Files with_extras = files_of_library(project, scratch, folder, true);
        files = serves_both(project, scratch, &with_extras) ? with_extras : files;
        FOR_EACH (File *const, file, &files)
            forget_contents(*file);
        (*header)->heads_ported_library = has_left_any = true;
    }
    if (has_left_any)
        project_link(project, scratch);
}

/* The folders, such as third_party/cub/cub, in which the sign starts. */
static Strs folders_with_sign(const Project *project, Arena *scratch, Str sign) {
    Strs folders = {0};
    Str ending = str_format(scratch, "/%.*s", STR_ARG(sign));
    FOR_EACH (File *const, file, &project->files) {
        Str location = str((*file)->location);
        if (str_ends(location, ending))
            PUSH(scratch, &folders,
                 str_copy(scratch,
                          str_slice(location, 0, location.length - sign.length + str_find_byte(sign, '/'))));
    }
    return folders;
}

static void mark_copies(Project *project, Arena *scratch, Str sign, bool is_unused) {
    Strs folders = folders_with_sign(project, scratch, sign);
    FOR_EACH (const Str, folder, &folders) {
        FOR_EACH (File *const, file, &project->files) {
            if (!path_within((*file)->location, folder->data))
                continue;
            if (is_unused) {
                forget_contents(*file);
                (*file)->is_unused_copy = true;
            } else if ((*file)->is_source) {
                mark_copy(project, *file, str((*file)->location + (path_name(folder->data) - folder->data)),
                          tables_header(project->tables, sign));
            }
        }
    }
}

void project_mark_toolkit_copies(Project *project, Arena *scratch) {
    for (Str signs = str(project->tables->traits[TRAIT_COPY_SIGN]), sign;
         (sign = str_cut_word(&signs)).length;)
        mark_copies(project, scratch, sign, false);
    for (Str signs = str(project->tables->traits[TRAIT_UNUSED_COPY_SIGN]), sign;
         (sign = str_cut_word(&signs)).length;)
        mark_copies(project, scratch, sign, true);
}

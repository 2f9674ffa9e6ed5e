/* Which files --verify compiles, and with which flags. */
#include "base/buffer.h"
#include "base/file.h"
#include "facts/file_names.h"
#include "verify/verification.h"
#include "toolchain/database.h"
#include "toolchain/machine.h"

#include <errno.h>

#define MAX_DATABASE_SIZE ((size_t)1 << 30)

Identity verify_identify(const Verification *verification, const char *path) {
    const Results *results = verification->results;
    const char *real = file_real_path(verification->arena, path);
    const char *inside = real ? path_within(real, verification->output) : NULL;
    const Result *result = inside ? results_at(results, inside) : NULL;
    if (result || !real)
        return (Identity){result, result ? result->file : NULL, result != NULL};
    const File *file = map_get(&results->project->by_location, str(real));
    /* A file behind a link that leaves the sources is known by the way through the link. */
    if (!file)
        file = map_get(&results->project->by_location, str(path_normalize(verification->arena, str(path))));
    return (Identity){results_of_file(results, file), file, false};
}

/* What lies in the sources is taken from the output. Beside a source that was given alone lie headers that
 * were not, so there the folder stays, after its mirror. */
static Strings redirect(void *context, const char *path) {
    const Verification *verification = context;
    Arena *arena = verification->arena;
    const char *real = file_real_path(arena, path);
    const Result *result = verify_identify(verification, path).result;
    Strings paths = {0};
    if (result) {
        PUSH(arena, &paths, path_join(arena, verification->output, result->output));
        return paths;
    }
    bool stays = !real || !machine_has_cuda_headers(arena, real);
    FOR_EACH (const Input, input, &verification->results->scope->inputs) {
        const char *inside = real && path_within(real, input->folder) ? path_within(real, input->root) : NULL;
        const char *mirror = inside ? path_join(arena, verification->output, inside) : NULL;
        if (!mirror || paths.count || !file_is_folder(mirror))
            continue;
        PUSH(arena, &paths, mirror);
        stays &= !input->is_folder;
    }
    if (stays)
        PUSH(arena, &paths, real ? real : path);
    return paths;
}

Files verify_reached_files(Verification *verification, const File *start) {
    Arena *arena = verification->arena;
    Map seen = {0};
    Files files = {0};
    PUSH(arena, &files, verification->results->project->files.items[start->id]);
    map_add(arena, &seen, str(start->location));
    for (size_t i = 0; i < files.count; i++)
        FOR_EACH (const Include, include, &files.items[i]->includes)
            if (include->live && include->target && map_add(arena, &seen, str(include->target->location)))
                PUSH(arena, &files, include->target);
    return files;
}

static bool is_included(const File *file) {
    FOR_EACH (File *const, includer, &file->includers)
        FOR_EACH (const Include, include, &(*includer)->includes)
            if (include->target == file && include->live)
                return true;
    return false;
}

static bool is_compilable(const Verification *verification, const Result *result) {
    Str name = str(result->output);
    return result->file && result_is_kept(verification->results->scope, result) && !result->is_left &&
           (name_has_extension(name, ".hip .cu") || name_is_host_source(name)) &&
           !str_equal_ignoring_case(path_extension(name), str(".in"));
}

/* Host code that the translation does not touch, not even through a header, is not for --verify to judge. */
static bool is_translated(Verification *verification, const Result *result) {
    Files files = verify_reached_files(verification, result->file);
    FOR_EACH (File *, file, &files) {
        const Result *reached = results_of_file(verification->results, *file);
        if ((*file)->is_hip || file_is_cuda(*file) || (reached && reached->is_changed))
            return true;
    }
    return false;
}

/* The folder in which an include's name leads to its target; NULL if that is not needed or there is none. */
static const char *folder_for(Verification *verification, const File *from, const Include *include) {
    Arena *arena = verification->arena;
    const File *target = include->target;
    const char *path =
        target->output ? path_join(arena, verification->output, target->output) : target->location;
    Str name = str(path_normalize(arena, include->name));
    Str ending = str_format(
        arena, "/%s",
        (target->output && !verification->options->portable ? name_translated(arena, name) : name).data);
    if (!str_ends(str(path), ending))
        return NULL;
    const char *folder = str_copy(arena, str_slice(str(path), 0, strlen(path) - ending.length)).data;
    const char *own = from->output ? path_join(arena, verification->output, from->output) : from->location;
    return *folder && (include->angled || strcmp(folder, path_folder(arena, own)) != 0) ? folder : NULL;
}

/* Without a build's own flags, the compiler is led to the headers that the translation took to be meant. One
 * in angle brackets may be the system's after all, so that comes first. */
static void add_inferred_folders(Verification *verification, Compilation *unit) {
    Arena *arena = verification->arena;
    Files files = verify_reached_files(verification, unit->result->file);
    Map added = {0};
    FOR_EACH (File *, file, &files) {
        FOR_EACH (const Include, include, &(*file)->includes) {
            const char *folder =
                include->live && include->target ? folder_for(verification, *file, include) : NULL;
            Str flag =
                folder ? str_format(arena, "%s%s", include->angled ? "-idirafter" : "-I", folder) : str("");
            if (folder && map_add(arena, &added, flag))
                PUSH(arena, &unit->flags.arguments, flag.data);
        }
    }
}

/* The flags after --, and then chipify's own -I. */
static void add_user_flags(const Verification *verification, const FlagReader *reader, Flags *flags) {
    const Options *options = verification->options;
    Strings words = {0};
    FOR_EACH (const char *const, folder, &options->include_folders)
        PUSH(reader->arena, &words, str_format(reader->arena, "-I%s", *folder).data);
    flags_read(reader, &options->compiler_flags, flags);
    flags_read(reader, &words, flags);
}

static Language language_by_name(const Result *result, Language of_cxx) {
    Str extension = path_extension(str(result->output));
    return str_is(extension, ".c")                               ? LANGUAGE_C
           : name_has_extension(str(result->output), ".hip .cu") ? LANGUAGE_HIP
                                                                 : of_cxx;
}

/* What the switch USE_HIP adds. The folder comes before any toolkit that the flags name. */
static void add_unit(Verification *verification, Compilation unit) {
    Arena *arena = verification->arena;
    if (verification->options->portable) {
        const char *folder = path_join(arena, verification->output, COMPAT_FOLDER);
        Strings arguments = {0};
        PUSH(arena, &arguments, str_format(arena, "-I%s/include", folder).data);
        if (unit.flags.language == LANGUAGE_HIP &&
            results_at(verification->results, COMPAT_FOLDER "/aliases.h"))
            PUSH(arena, &arguments, str_format(arena, "-include%s/aliases.h", folder).data);
        FOR_EACH (const char *const, argument, &unit.flags.arguments)
            PUSH(arena, &arguments, *argument);
        unit.flags.arguments = arguments;
    }
    PUSH(arena, &verification->units, unit);
}

static void list_by_includes(Verification *verification, const FlagReader *reader) {
    FOR_EACH (const Result *const, result, &verification->results->list) {
        if (!is_compilable(verification, *result) || is_included((*result)->file) ||
            !is_translated(verification, *result))
            continue;
        Compilation unit = {*result, {.language = language_by_name(*result, LANGUAGE_HIP)}};
        add_user_flags(verification, reader, &unit.flags);
        add_inferred_folders(verification, &unit);
        add_unit(verification, unit);
    }
}

static Compilation unit_of_entry(const Verification *verification, const FlagReader *user,
                                 const DatabaseEntry *entry, const Result *result) {
    FlagReader reader = *user;
    reader.folder = entry->folder;
    reader.keeps_all = false;
    reader.has_lists = database_entry_runs(entry, "nvcc");
    Compilation unit = {.result = result};
    flags_read(&reader, &entry->words, &unit.flags);
    add_user_flags(verification, user, &unit.flags);
    if (unit.flags.language == LANGUAGE_UNKNOWN)
        unit.flags.language =
            language_by_name(result, database_entry_runs(entry, "hipcc") ? LANGUAGE_HIP : LANGUAGE_CXX);
    return unit;
}

/* Two commands with the same key compile the same thing. */
static Str key_of(Arena *arena, const Compilation *unit) {
    const Flags *flags = &unit->flags;
    Buffer key = {.arena = arena};
    buffer_format(&key, "%s\n%d %d %s %s", unit->result->output, (int)flags->language, flags->is_separate,
                  flags->c_standard ? flags->c_standard : "", flags->cxx_standard ? flags->cxx_standard : "");
    FOR_EACH (const char *const, argument, &flags->arguments)
        buffer_format(&key, "\n%s", *argument);
    return buffer_text(&key);
}

static bool load_database(Verification *verification, const char **path, Database *database) {
    Arena *arena = verification->arena;
    Log log = verification->log;
    *path = verification->options->compile_commands;
    if (!file_is_regular(*path))
        *path = path_join(arena, *path, "compile_commands.json");
    Str text = {0};
    int error = file_read(arena, *path, MAX_DATABASE_SIZE, &text);
    const char *real = error ? NULL : file_real_path(arena, *path);
    if (!real)
        log_add(log, LEVEL_ERROR, "compile-commands", *path, "cannot read it: %s",
                strerror(error ? error : errno))
            ->advice =
            "CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, and 'bear -- make' does for Make.";
    return real && database_parse(text, real, log, database);
}

static bool list_by_database(Verification *verification, const FlagReader *reader) {
    Arena *arena = verification->arena;
    Log log = verification->log;
    const char *path = NULL;
    Database database = {0};
    if (!load_database(verification, &path, &database))
        return false;
    Map seen = {0};
    FOR_EACH (const DatabaseEntry, entry, &database) {
        const Result *result = verify_identify(verification, entry->file).result;
        if (!result || !is_compilable(verification, result) || !is_translated(verification, result))
            continue;
        Compilation unit = unit_of_entry(verification, reader, entry, result);
        if (unit.flags.fault) {
            log_add(log, LEVEL_ERROR, "compile-commands", path, "for %s: %s", result->entry->path,
                    unit.flags.fault);
            return false;
        }
        map_add(arena, &seen, str(result->output));
        if (map_add(arena, &seen, key_of(arena, &unit)))
            add_unit(verification, unit);
    }
    FOR_EACH (const Result *const, result, &verification->results->list)
        verification->unlisted += is_compilable(verification, *result) &&
                                  !map_get(&seen, str((*result)->output)) && !is_included((*result)->file) &&
                                  is_translated(verification, *result);
    if (verification->units.count == 0)
        log_add(log, LEVEL_ERROR, "compile-commands", path, "it lists none of the translated files")->advice =
            "It must name the sources or their translations, where they are now.";
    return verification->units.count > 0;
}

bool verify_list_units(Verification *verification, Strs *gpus) {
    Arena *arena = verification->arena;
    const char *here = file_real_path(arena, "");
    FlagReader reader = {
        arena, flag_table_load(arena, false), redirect, verification, here ? here : "", .keeps_all = true};
    Flags given = {0};
    add_user_flags(verification, &reader, &given);
    *gpus = given.gpus;
    if (given.fault) {
        log_add(verification->log, LEVEL_ERROR, "usage", "", "after --: %s", given.fault);
        return false;
    }
    if (verification->options->compile_commands)
        return list_by_database(verification, &reader);
    list_by_includes(verification, &reader);
    return true;
}

/* --doctor: tells what ROCm there is, and whether it is enough for the sources. */
#include "toolchain/compiler.h"
#include "toolchain/gpus.h"
#include "toolchain/libraries.h"
#include "toolchain/machine.h"
#include "toolchain/messages.h"
#include "verify/verify.h"

#include <errno.h>
#include <unistd.h>

/* The mappings are for this version and later ones. */
static const char OLDEST_HIP[] = "6.4";

typedef struct {
    const Tables *tables;
    const Results *results;
    FILE *out;
    Arena *arena;
    RocmLibraries libraries;
    /* NULL if there is none. */
    const Install *install;
    Gpus gpus;
    Strings problems;
    Strings notes;
} Doctor;

#define PROBLEM(doctor, ...)                                                                                 \
    PUSH((doctor)->arena, &(doctor)->problems, str_format((doctor)->arena, __VA_ARGS__).data)
#define NOTE(doctor, ...)                                                                                    \
    PUSH((doctor)->arena, &(doctor)->notes, str_format((doctor)->arena, __VA_ARGS__).data)

/* Prints a line, with '?' for each control character. */
PRINTF_LIKE(2, 3) static void say(Doctor *doctor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str line = str_vformat(doctor->arena, format, arguments);
    va_end(arguments);
    if (doctor->out)
        (void)fprintf(doctor->out, "%s\n", printable(doctor->arena, line).data);
}

static void adopt(Doctor *doctor, const Strings *faults, const Strings *notes) {
    FOR_EACH (const char *const, fault, faults)
        PUSH(doctor->arena, &doctor->problems, *fault);
    FOR_EACH (const char *const, note, notes)
        PUSH(doctor->arena, &doctor->notes, *note);
}

static void tell_installs(Doctor *doctor, const Search *search) {
    if (!doctor->install) {
        say(doctor, "ROCm:      not found");
        PROBLEM(doctor,
                "no ROCm was found by ROCM_PATH, ROCM_HOME or HIP_PATH, by hipcc on PATH, in /opt/rocm or "
                "/usr, or in a Python or conda environment; translating needs none, but building does");
    }
    FOR_EACH (const Install, install, &search->installs)
        say(doctor, "%-10s %s (found by %s)",
            install == doctor->install ? "ROCm:" : "Not used:", install->root, install->how);
    const char *platform = machine_setting("HIP_PLATFORM");
    if (platform && strcmp(platform, "amd") != 0)
        NOTE(doctor, "HIP_PLATFORM=%s is ignored here, but it keeps hipcc and CMake from building for AMD",
             platform);
}

/* The first error, else the first line. */
static Str gist_of(Arena *arena, Str output) {
    CompilerErrors errors = messages_parse(arena, output);
    output = str_trim(output);
    return errors.count ? errors.items[0].message.text : str_cut(&output, '\n');
}

static bool ask_compiler(Doctor *doctor, const Command *command, const char *question, Str *answer) {
    Ending ending = process_run(doctor->arena, command);
    *answer = ending.output;
    if (ending_is_success(&ending))
        return true;
    Str gist = gist_of(doctor->arena, ending.output);
    PROBLEM(doctor, "asked %s, %s %s%s%.*s", question, command->arguments.items[0],
            ending_describe(doctor->arena, &ending), gist.length ? ": " : "", STR_ARG(gist));
    return false;
}

/* With -###, clang checks the GPUs' names and looks for its device libraries, but compiles nothing. */
static void try_gpus(Doctor *doctor, const Compiler *compiler, unsigned seconds) {
    Command command;
    Str answer;
    if (!compiler_command(doctor->arena, compiler, &doctor->gpus.names, &(Flags){0}, "/dev/null", &command))
        return;
    PUSH(doctor->arena, &command.arguments, "-###");
    command.seconds = seconds;
    ask_compiler(doctor, &command, "about the chosen GPUs", &answer);
}

static void tell_compiler(Doctor *doctor, const Search *search) {
    Compiler compiler = compiler_choose(doctor->arena, search);
    if (!compiler.path) {
        say(doctor, "Compiler:  none");
        PROBLEM(doctor, "%s", compiler.fault);
        return;
    }
    Command command = tool_query(doctor->arena, compiler.path);
    PUSH(doctor->arena, &command.arguments, "--version");
    Str answer;
    Str version = {0};
    bool runs = ask_compiler(doctor, &command, "for its version", &answer);
    while (runs && answer.length && !version.length) {
        Str line = str_trim(str_cut(&answer, '\n'));
        size_t start = str_find(line, str("clang version"));
        if (start != NOT_FOUND) {
            line = str_from(line, start);
            version = str_trim(str_cut(&line, '('));
        }
    }
    say(doctor, version.length ? "Compiler:  %s (%.*s)" : "Compiler:  %s%.*s", compiler.path,
        STR_ARG(version));
    if (runs && doctor->gpus.names.count)
        try_gpus(doctor, &compiler, command.seconds);
}

static bool is_chosen(const Gpus *gpus, Str processor) {
    FOR_EACH (const Str, name, &gpus->names) {
        Str chosen = *name;
        if (str_equal(str_cut(&chosen, ':'), processor) || !str_starts(*name, str("gfx")) ||
            str_find(*name, str("generic")) != NOT_FOUND)
            return true;
    }
    return false;
}

static void tell_gpus(Doctor *doctor) {
    const Gpus *gpus = &doctor->gpus;
    if (gpus->names.count)
        say(doctor, "GPUs:      %s (from %s)", gpus_text(doctor->arena, &gpus->names), gpus->origin);
    else
        say(doctor, "GPUs:      none chosen; give --arch, or set PYTORCH_ROCM_ARCH or GPU_TARGETS");
    say(doctor, "Installed: %s",
        gpus->installed.count ? gpus_text(doctor->arena, &gpus->installed) : "no AMD GPU");
    FOR_EACH (const Str, installed, &gpus->installed)
        if (gpus->names.count && !is_chosen(gpus, *installed))
            NOTE(doctor, "the installed %s is not among the chosen GPUs, so it will not run what is built",
                 installed->data);
    if (access(machine_path(doctor->arena, "/dev/kfd"), R_OK | W_OK) != 0 && errno == EACCES)
        NOTE(doctor, "this user may not open /dev/kfd, and so cannot use a GPU: join the group that owns it");
    adopt(doctor, &gpus->faults, &gpus->notes);
}

static bool uses(const Doctor *doctor, const Result *result, const RocmLibrary *library) {
    FOR_EACH (Library *const, cuda, &doctor->tables->libraries)
        if (set_has(result->libraries, (*cuda)->id) && str_in((*cuda)->name, library->cuda))
            return true;
    FOR_EACH (const Include, include, &result->file->includes)
        if (include->live && !include->target && str_is(include->name, library->header))
            return true;
    return library == doctor->libraries.items && (result->file->is_cu || result->file->is_hip);
}

/* Names the sources that need it, or gives NULL. */
static const char *users_of(Doctor *doctor, const RocmLibrary *library) {
    const char *first = NULL;
    size_t count = 0;
    FOR_EACH (const Result *const, result, &doctor->results->list)
        if ((*result)->file && uses(doctor, *result, library) && count++ == 0)
            first = (*result)->entry->path;
    return count > 1 ? str_format(doctor->arena, "%s and %zu more", first, count - 1).data : first;
}

static const char *state_of(const RocmLibrary *library, Presence presence) {
    if (presence.has_header)
        return presence.has_file ? "installed" : "headers only";
    return presence.has_file && *library->file ? "no headers" : "missing";
}

static void check_presence(Doctor *doctor, const RocmLibrary *library, Presence presence) {
    if (presence.has_header && presence.has_file)
        return;
    Str packages = str(library->packages);
    Str amd = str_cut_word(&packages);
    Str debian = str_cut_word(&packages);
    if (install_is_wheel(doctor->install)) {
        amd = str(presence.has_header ? "rocm[libraries,devel] with pip"
                                      : "rocm[devel] with pip, and run rocm-sdk init");
        debian = str("");
    }
    const char *sentence =
        str_format(doctor->arena, "%s is %s, and %s is missing: install AMD's %.*s%s%.*s", library->name,
                   strcmp(library->use, "optional") == 0 ? "optional" : "needed",
                   presence.has_header ? library->file : library->header, STR_ARG(amd),
                   debian.length ? " or Debian's " : "", STR_ARG(debian))
            .data;
    PUSH(doctor->arena, strcmp(library->use, "optional") == 0 ? &doctor->notes : &doctor->problems, sentence);
}

static void tell_library(Doctor *doctor, const RocmLibrary *library) {
    static const char *const NEEDS[] = {"needed by", "optional for", "needed for a port by hand of"};
    bool is_hip = library == doctor->libraries.items;
    const char *users = users_of(doctor, library);
    Presence presence = doctor->install ? rocm_library_find(doctor->arena, library, doctor->install)
                                        : (Presence){.version = str("")};
    if (is_hip && doctor->install && !presence.version.length)
        presence.version = str_copy(doctor->arena, install_wheel_version(doctor->arena, doctor->install));
    if (!users && !doctor->install)
        return;
    const char *need = NEEDS[strcmp(library->use, "optional") == 0 ? 1
                             : strcmp(library->use, "manual") == 0 ? 2
                                                                   : 0];
    const char *version = presence.version.length ? presence.version.data : "-";
    if (users)
        say(doctor, "  %-12s %-10s %-13s %s %s", library->name, version, state_of(library, presence), need,
            users);
    else
        say(doctor, "  %-12s %-10s %s", library->name, version, state_of(library, presence));
    if (doctor->install && (users || is_hip))
        check_presence(doctor, library, presence);
    if (is_hip && presence.version.length && strverscmp(version, OLDEST_HIP) < 0)
        NOTE(doctor, "HIP %s is older than %s, which translations are made for", version, OLDEST_HIP);
    FOR_EACH (const Str, gpu, &doctor->gpus.names)
        if (users && !rocm_library_supports(doctor->arena, library, *gpu))
            PROBLEM(doctor, "%s is needed, but does not support %s", library->name, gpu->data);
}

static void note_lost_libraries(Doctor *doctor) {
    FOR_EACH (Library *const, cuda, &doctor->tables->libraries) {
        bool is_replaced = str_is((*cuda)->name, "user");
        FOR_EACH (const RocmLibrary, library, &doctor->libraries)
            is_replaced |= str_in((*cuda)->name, library->cuda);
        RocmLibrary lost = {.cuda = str_copy(doctor->arena, (*cuda)->name).data, .header = ""};
        const char *users = is_replaced ? NULL : users_of(doctor, &lost);
        if (users)
            NOTE(doctor,
                 "no ROCm library stands in for %.*s, used by %s; the translation's warnings say what to do",
                 STR_ARG((*cuda)->title), users);
    }
}

static void tell_verdict(Doctor *doctor) {
    size_t count = doctor->problems.count;
    say(doctor, "%s", "");
    FOR_EACH (const char *, note, &doctor->notes)
        say(doctor, "note: %s", *note);
    FOR_EACH (const char *, problem, &doctor->problems)
        say(doctor, "problem: %s", *problem);
    if (count)
        say(doctor, "%zu problem%s found.", count, count == 1 ? "" : "s");
    else
        say(doctor, "No problems found.");
}

bool doctor_examine(const Options *options, const Tables *tables, const Results *results, FILE *out,
                    Log log) {
    Doctor doctor = {tables, results, out, log.arena, .libraries = rocm_libraries(log.arena)};
    Search search = install_search(doctor.arena);
    doctor.install = install_chosen(&search);
    doctor.gpus = gpus_choose(doctor.arena, &options->architectures, "--arch", doctor.install);
    adopt(&doctor, &search.faults, &search.notes);
    tell_installs(&doctor, &search);
    if (doctor.install || search.lone_hipcc)
        tell_compiler(&doctor, &search);
    tell_gpus(&doctor);
    if (doctor.install || results->list.count)
        say(&doctor, "Libraries:");
    FOR_EACH (const RocmLibrary, library, &doctor.libraries)
        tell_library(&doctor, library);
    note_lost_libraries(&doctor);
    tell_verdict(&doctor);
    log_lost_output(log, out);
    return doctor.problems.count > 0;
}

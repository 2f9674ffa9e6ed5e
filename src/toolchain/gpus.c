#include "toolchain/gpus.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"
#include "tables/tables.h"
#include "toolchain/compiler.h"
#include "toolchain/machine.h"

enum { MAX_PROPERTIES_SIZE = 1 << 16 };

const char *gpus_text(Arena *arena, const Strs *names) {
    Buffer text = {.arena = arena};
    FOR_EACH (const Str, name, names)
        buffer_format(&text, "%s%.*s", text.length ? ", " : "", STR_ARG(*name));
    return buffer_text(&text).data;
}

bool gpu_is_well_formed(Str name) {
    if (str_ends(name, str(":")))
        return false;
    Str processor = str_cut(&name, ':');
    if (str_is(processor, "amdgcnspirv"))
        return name.length == 0;
    bool is_sound = processor.length >= 6 && str_starts(processor, str("gfx")) && is_digit(processor.data[3]);
    for (size_t i = 0; i < processor.length; i++)
        is_sound &= is_word_byte(processor.data[i]) || processor.data[i] == '-';
    while (name.length)
        is_sound &= str_in(str_cut(&name, ':'), "xnack+ xnack- sramecc+ sramecc-");
    return is_sound;
}

/* The kernel gives major * 10000 + minor * 100 + stepping, and a name has the last two in hexadecimal. */
Str gpu_in_properties(Arena *arena, Str text) {
    while (text.length) {
        Str line = str_cut(&text, '\n');
        uint64_t number = 0;
        if (str_is(str_cut_word(&line), "gfx_target_version") &&
            str_to_number(str_cut_word(&line), &number) && number >= 10000 && number < 1000000)
            return str_format(arena, "gfx%u%x%x", (unsigned)number / 10000, (unsigned)number / 100 % 100,
                              (unsigned)number % 100);
    }
    return str("");
}

static void add_gpu(Arena *arena, Strs *list, Str name) {
    if (gpu_is_well_formed(name) && !str_is(name, "gfx000") && !strs_contain(list, name))
        PUSH(arena, list, str_copy(arena, name));
}

/* ROCm's own tool is for where the kernel does not tell, as under WSL. */
static Strs installed_gpus(Arena *arena, const Install *install) {
    Strs found = {0};
    Strings nodes =
        machine_glob(arena, machine_path(arena, "/sys/class/kfd/kfd/topology/nodes"), "*/properties");
    Str text;
    for (size_t i = nodes.count; i > 0; i--)
        if (file_read(arena, nodes.items[i - 1], MAX_PROPERTIES_SIZE, &text) == 0)
            add_gpu(arena, &found, gpu_in_properties(arena, text));
    const char *tool =
        install && !found.count
            ? machine_program(arena, path_join(arena, install->root, "bin/rocm_agent_enumerator"))
            : NULL;
    if (tool) {
        Command command = tool_query(arena, tool);
        Ending ending = process_run(arena, &command);
        while (ending_is_success(&ending) && ending.output.length)
            add_gpu(arena, &found, str_trim(str_cut(&ending.output, '\n')));
    }
    return found;
}

static void choose(Arena *arena, Gpus *gpus, Str name) {
    if (str_is(name, "native") && gpus->installed.count)
        FOR_EACH (const Str, installed, &gpus->installed)
            add_gpu(arena, &gpus->names, *installed);
    else if (str_is(name, "native"))
        PUSH(arena, &gpus->faults,
             str_format(arena, "%s asks for 'native', but no AMD GPU is installed", gpus->origin).data);
    else if (gpu_is_well_formed(name) && !str_is(name, "gfx000"))
        add_gpu(arena, &gpus->names, name);
    else
        PUSH(arena, &gpus->faults,
             str_format(arena, "%s names '%.*s', which is no AMD GPU architecture such as gfx90a or gfx1100",
                        gpus->origin, STR_ARG(name))
                 .data);
}

static void read_setting(Arena *arena, Gpus *gpus, const char *variable) {
    const char *value = machine_setting(variable);
    if (!value)
        return;
    Strs names = {0};
    str_split_list(arena, str(value), &names);
    if (gpus->origin || names.count == 0) {
        Str reason = gpus->origin ? str_format(arena, "%s wins", gpus->origin) : str("it names nothing");
        PUSH(arena, &gpus->notes,
             str_format(arena, "%s=%s is ignored: %s", variable, value, reason.data).data);
        return;
    }
    gpus->origin = variable;
    if (strchr(value, ','))
        PUSH(arena, &gpus->notes,
             str_format(arena, "%s has commas, but CMake and PyTorch want ';' between the names", variable)
                 .data);
    FOR_EACH (const Str, name, &names)
        choose(arena, gpus, *name);
}

static void note_ignored_settings(Arena *arena, Gpus *gpus) {
    for (Sheet sheet = tables_open_build_table(arena, "rocm_settings.tsv"); sheet_next(&sheet);) {
        const char *variable = str_copy(arena, sheet.cells[0]).data;
        const char *value = machine_setting(variable);
        if (value)
            PUSH(arena, &gpus->notes,
                 str_format(arena, "%s=%s is ignored: %.*s", variable, value, STR_ARG(sheet.cells[1])).data);
    }
}

Gpus gpus_choose(Arena *arena, const Strs *asked, const char *option, const Install *install) {
    Gpus gpus = {.installed = installed_gpus(arena, install), .origin = asked->count ? option : NULL};
    FOR_EACH (const Str, name, asked)
        choose(arena, &gpus, *name);
    read_setting(arena, &gpus, "PYTORCH_ROCM_ARCH");
    read_setting(arena, &gpus, "GPU_TARGETS");
    if (!gpus.origin && gpus.installed.count) {
        gpus.origin = "the installed GPUs";
        choose(arena, &gpus, str("native"));
    }
    note_ignored_settings(arena, &gpus);
    return gpus;
}

#include "report/pull_request.h"

#include "report/wording.h"

/* Empty if the patch does not add it. */
static Str added_text(const Review *review, const char *name) {
    FOR_EACH (const AddedFile, file, &review->compat_headers)
        if (str_is(str_from(str(file->output), strlen(COMPAT_FOLDER "/")), name))
            return file->text;
    return str("");
}

static size_t count_aliases(Str text) {
    size_t count = 0;
    for (Str line; (line = str_cut_line(&text)).length;)
        count += str_starts(line, str("#define ")) && str_find(line, str("CHIPIFY_ALIASES_H")) == NOT_FOUND &&
                 str_find(line, str("__HIP_PLATFORM_AMD__")) == NOT_FOUND;
    return count;
}

static void add_changes(Buffer *out, const Review *review) {
    Arena *arena = out->arena;
    size_t builds = 0, sources = 0, guards = 0, conditions = 0;
    FOR_EACH (ReviewFile *const, file, &review->files) {
        bool is_build = (*file)->edits.count && (*file)->edits.items[0].rule == RULE_BUILD;
        builds += is_build;
        sources += !is_build && (*file)->edits.count;
        FOR_EACH (const Edit, edit, &(*file)->edits) {
            guards += str_find(edit->text, str("def __HIP_PLATFORM_AMD__")) != NOT_FOUND;
            conditions +=
                edit->rule == RULE_CONDITIONAL && str_find(edit->text, str("defined(")) != NOT_FOUND;
        }
    }
    buffer_format(out,
                  "### What changed\n\n"
                  "- `" COMPAT_FOLDER
                  "/` has %s for the CUDA names that the project uses, and stand-ins for what HIP lacks. "
                  "Only a build for AMD compiles them.\n",
                  count_of(arena, count_aliases(added_text(review, "aliases.h")), "macro"));
    if (builds)
        buffer_format(out, "- The switch `USE_HIP` is added to %s.\n", count_of(arena, builds, "build file"));
    if (sources)
        buffer_format(
            out,
            "- Where a macro cannot do it, %s changed: %s for AMD under `__HIP_PLATFORM_AMD__`, and %s "
            "that now also ask for HIP. The code that nvcc compiles means the same.\n",
            count_of(arena, sources, "source file"), count_of(arena, guards, "block"),
            count_of(arena, conditions, "preprocessor test"));
}

static void add_commands(Buffer *out, const Review *review) {
    static const char *const commands[][2] = {
        {"hip.cmake", "cmake -B build -DUSE_HIP=ON -DCMAKE_HIP_ARCHITECTURES=gfx90a && cmake --build build"},
        {"hip.mk", "make USE_HIP=1 GPU_TARGETS=gfx90a"},
        {"hip.py", "USE_HIP=1 pip install ."},
    };
    buffer_put(out,
               "\n### How to build\n\nIt needs ROCm 6.4 or newer, and neither CUDA nor chipify.\n\n```sh\n");
    size_t start = out->length;
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (added_text(review, commands[i][0]).length)
            buffer_format(out, "%s\n", commands[i][1]);
    if (out->length == start)
        buffer_put(out, "export PATH=$PWD/" COMPAT_FOLDER
                        "/bin:$PATH GPU_TARGETS=gfx90a  # then build as for NVIDIA\n");
    buffer_put(
        out,
        "```\n\nWhen new code uses more of CUDA, `chipify . --portable --diff | git apply` adds what it needs. "
        "`chipify . --portable --check` says in CI when that is due.\n");
}

void describe_pull_request(Buffer *out, const Review *review) {
    buffer_put(out,
               "## Build for AMD GPUs too\n\n"
               "This adds a switch, `USE_HIP`, that builds the CUDA sources with HIP. It is off by default, "
               "and the build for NVIDIA stays as it is. Files keep their names, and code keeps CUDA's.\n\n");
    add_changes(out, review);
    add_commands(out, review);
}

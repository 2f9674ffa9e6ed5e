/* Every option: X(member of Options, type, name, letter or 0, value's name or NULL, help, traits). The
 * command line, chipify.json, the help and the memo all follow from this list. */
#ifndef CHIPIFY_OPTIONS_OPTION_LIST_H
#define CHIPIFY_OPTIONS_OPTION_LIST_H

typedef enum {
    /* In chipify.json: it is refused; it starts at the file's folder; the command line's values come on top.
     */
    ONLY_TYPED = 1 << 0,
    IS_PATH = 1 << 1,
    ADDS_UP = 1 << 2,
    /* There, it holds only for a run on the file's own sources; one that writes; one that verifies. */
    FOR_WHOLE_TREE = 1 << 3,
    FOR_WRITING = 1 << 4,
    FOR_VERIFYING = 1 << 5,
    /* The run writes to the path, or keeps its own data there. Such a path is never mirrored. */
    IS_WRITTEN = 1 << 6,
    IS_OWN = 1 << 7,
    /* It changes no output and no diagnostic; it asks for more than the memo holds; the tables check it. */
    KEEPS_RESULTS = 1 << 8,
    NEEDS_RESULTS = 1 << 9,
    NEEDS_TABLES = 1 << 10,
} OptionTrait;

// clang-format off
#define ALL_OPTIONS(X) \
    X(output, TEXT, "output", 'o', "DIR", "write the translated tree into DIR", \
      IS_PATH | IS_WRITTEN | FOR_WHOLE_TREE) \
    X(diff, FLAG, "diff", 0, NULL, "print a git patch, and write nothing", ONLY_TYPED) \
    X(patch, TEXT, "patch", 0, "FILE", "write a git patch into FILE", \
      IS_PATH | IS_WRITTEN | FOR_WHOLE_TREE | FOR_WRITING | NEEDS_RESULTS) \
    X(portable, FLAG, "portable", 0, NULL, "keep CUDA's names, and add a switch USE_HIP", NEEDS_TABLES) \
    X(check, FLAG, "check", 0, NULL, "write nothing; exit 1 unless DIR is up to date", \
      ONLY_TYPED | NEEDS_RESULTS) \
    X(list_outputs, FLAG, "list-outputs", 0, NULL, "print the files that a run would write", \
      ONLY_TYPED | NEEDS_RESULTS) \
    X(explain, TEXT, "explain", 0, "NAME", "tell what a CUDA name or a warning code means", ONLY_TYPED) \
    X(reports, LIST, "report", 0, "FILE", "write a report: .html, .md, .json or .sarif", \
      IS_PATH | IS_WRITTEN | FOR_WHOLE_TREE | FOR_WRITING | NEEDS_RESULTS) \
    X(doctor, FLAG, "doctor", 0, NULL, "check the ROCm install, and what SRC needs of it", ONLY_TYPED) \
    X(verify, FLAG, "verify", 0, NULL, "compile the output with the HIP compiler", \
      FOR_WHOLE_TREE | FOR_WRITING | NEEDS_RESULTS) \
    X(architectures, WORDS, "arch", 0, "LIST", "the GPUs for those two, such as gfx90a,gfx1100", 0) \
    X(compile_commands, TEXT, "compile-commands", 'p', "DIR", "verify with DIR/compile_commands.json", \
      IS_PATH | FOR_VERIFYING) \
    X(compiler_flags, LIST, "compiler-flag", 0, "FLAG", "verify with FLAG, as with each one after --", \
      ADDS_UP | FOR_VERIFYING) \
    X(fixes, TEXT, "fixes", 0, "DIR", "apply the hand fixes in DIR after translating", \
      IS_PATH | FOR_WHOLE_TREE | IS_OWN) \
    X(save_fixes, TEXT, "save-fixes", 0, "DIR", "store the edits made in the output as fixes", \
      ONLY_TYPED | NEEDS_RESULTS) \
    X(profile, TEXT, "profile", 0, "NAME|FILE", "use a rule set, such as pytorch", NEEDS_TABLES) \
    X(selections, LIST, "select", 0, "GLOB", "with a profile, also translate these paths", \
      ADDS_UP | NEEDS_TABLES) \
    X(out_of_place_only, FLAG, "out-of-place-only", 0, NULL, \
      "with a profile, translate only what it renames", NEEDS_TABLES) \
    X(maps, LIST, "map", 0, "FILE", "add your own mappings, which win", IS_PATH | ADDS_UP | NEEDS_TABLES) \
    X(include_folders, LIST, "include", 'I', "DIR", "look for the project's headers in DIR", \
      IS_PATH | ADDS_UP) \
    X(warp, CHOICE, "warp", 0, "32|native", "keep warps at 32 lanes (default), or use the GPU's", 0) \
    X(rocm, TEXT, "rocm", 0, "VERSION", "warn for this ROCm, such as 6.4 (default: 7.2)", NEEDS_TABLES) \
    X(no_compat, FLAG, "no-compat", 0, NULL, "only rename: use no compatibility headers", 0) \
    X(compat_prefix, TEXT, "compat-include", 0, "PREFIX", "include those headers as <PREFIX/x.h>", 0) \
    X(line_directives, FLAG, "line-directives", 0, NULL, "make compiler errors point at the CUDA source", 0) \
    X(no_build_files, FLAG, "no-build-files", 0, NULL, "copy Makefiles and CMake files as they are", 0) \
    X(excludes, LIST, "exclude", 0, "GLOB", "leave out the paths that match", ADDS_UP) \
    X(sources_only, FLAG, "sources-only", 0, NULL, "do not copy files that are not source", 0) \
    X(changed_only, FLAG, "changed-only", 0, NULL, "write only what the translation changes", 0) \
    X(force, FLAG, "force", 0, NULL, "replace edited and foreign files, with a backup", \
      ONLY_TYPED | NEEDS_RESULTS) \
    X(switch_sources, FLAG, "switch-sources", 0, NULL, "let DIR mirror other sources than before", \
      ONLY_TYPED) \
    X(allowed, WORDS, "allow", 0, "CODE", "do not warn with this code", ADDS_UP | NEEDS_TABLES) \
    X(warnings_fail, FLAG, "Werror", 0, NULL, "exit 1 if there is a warning", KEEPS_RESULTS) \
    X(baseline, TEXT, "baseline", 0, "FILE", "make notes of the warnings that FILE lists", IS_PATH | IS_OWN) \
    X(write_baseline, FLAG, "write-baseline", 0, NULL, "list this run's warnings in that FILE", \
      ONLY_TYPED | NEEDS_RESULTS) \
    X(config, TEXT, "config", 0, "FILE", "read options from FILE, not the nearest chipify.json", ONLY_TYPED) \
    X(no_config, FLAG, "no-config", 0, NULL, "read no chipify.json", ONLY_TYPED | KEEPS_RESULTS) \
    X(stdin_filename, TEXT, "stdin-filename", 0, "NAME", "the name of the file that '-' reads", ONLY_TYPED) \
    X(jobs, NUMBER, "jobs", 'j', "N", "use N threads (default: one for each processor)", KEEPS_RESULTS) \
    X(quiet, FLAG, "quiet", 'q', NULL, "print no progress and no summary", KEEPS_RESULTS) \
    X(verbose, FLAG, "verbose", 'v', NULL, "also print notes on what deserves a look", KEEPS_RESULTS) \
    X(color, CHOICE, "color", 0, "auto|always|never", "when to use color", KEEPS_RESULTS)
// clang-format on

#endif

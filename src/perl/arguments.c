/* A flag has one dash or two, may follow the files, and takes its value after '=' or as the next argument. */
#include "perl/arguments.h"

// clang-format off
#define PERL_FLAGS(X) \
    X(FLAG_OUTPUT, "o", "FILE", "write the translation of one file into FILE") \
    X(FLAG_IN_PLACE, "inplace", NULL, "replace each file, and keep the old one as FILE.prehip") \
    X(FLAG_NO_OUTPUT, "no-output", NULL, "write no translation") \
    X(FLAG_STATISTICS, "print-stats", NULL, "count what was translated, on stderr") \
    X(FLAG_EXAMINE, "examine", NULL, "the same as -no-output -print-stats") \
    X(FLAG_QUIET, "quiet-warnings", NULL, "print no warnings") \
    X(FLAG_WHITELIST, "whitelist", "NAME,...", "do not warn about these names") \
    X(FLAG_EXPERIMENTAL, "experimental", NULL, "do not warn about names that need a newer ROCm") \
    X(FLAG_EXCLUDE_FOLDERS, "exclude-dirs", "DIR,...", "skip the files in and below these folders") \
    X(FLAG_EXCLUDE_FILES, "exclude-files", "FILE,...", "skip these files") \
    X(FLAG_ROC, "roc", NULL, "use rocBLAS, rocSPARSE, rocSOLVER and rocRAND") \
    X(FLAG_HIP_LAUNCHES, "hip-kernel-execution-syntax", NULL, "write launches as hipLaunchKernelGGL()") \
    X(FLAG_CUDA_LAUNCHES, "cuda-kernel-execution-syntax", NULL, "keep <<<...>>>: the default, which the flag above overrides") \
    X(FLAG_HELP, "help", NULL, "print this help") \
    X(FLAG_VERSION, "version", NULL, "print the version")
// clang-format on

#define AS_IDENTIFIER(identifier, name, value, help) identifier,
#define AS_SPECIFICATION(identifier, name, value, help) {name, value, help},

typedef enum { PERL_FLAGS(AS_IDENTIFIER) FLAG_COUNT } Flag;

static const struct {
    const char *name;
    const char *value;
    const char *help;
} FLAGS[] = {PERL_FLAGS(AS_SPECIFICATION)};

void perl_arguments_print_help(FILE *stream) {
    (void)fputs("Translates CUDA source to HIP file by file, with hipify-perl's command line.\n\n"
                "usage: chipify-perl [FLAG...] FILE...\n\n",
                stream);
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        const char *value = FLAGS[flag].value;
        int width = fprintf(stream, "  -%s%s%s", FLAGS[flag].name, value ? "=" : "", value ? value : "");
        (void)fprintf(stream, "%*s%s\n", 33 - width, "", FLAGS[flag].help);
    }
    (void)fputs("\nThe translation goes to stdout unless a flag says otherwise.\n"
                "Exit status: 0 done (warnings allowed), 2 trouble.\n",
                stream);
}

static void set_switch(PerlOptions *options, Flag flag) {
    options->in_place |= flag == FLAG_IN_PLACE;
    options->no_output |= flag == FLAG_NO_OUTPUT || flag == FLAG_EXAMINE;
    options->prints_statistics |= flag == FLAG_STATISTICS || flag == FLAG_EXAMINE;
    options->quiet_warnings |= flag == FLAG_QUIET;
    options->experimental |= flag == FLAG_EXPERIMENTAL;
    options->translation.to_roc |= flag == FLAG_ROC;
    options->translation.launches_by_macro |= flag == FLAG_HIP_LAUNCHES;
    options->help |= flag == FLAG_HELP;
    options->version |= flag == FLAG_VERSION;
}

static bool set_value(PerlOptions *options, Flag flag, const char *value, Log log) {
    if (flag == FLAG_OUTPUT) {
        if (options->output || !*value)
            return REFUSE_USAGE(log, "-o takes the name of one file");
        options->output = value;
        return true;
    }
    Strings *list = flag == FLAG_WHITELIST       ? &options->whitelist
                    : flag == FLAG_EXCLUDE_FILES ? &options->excluded_files
                                                 : &options->excluded_folders;
    for (Str rest = str(value); rest.length;) {
        Str item = str_cut(&rest, ',');
        if (item.length)
            PUSH(log.arena, list, str_copy(log.arena, item).data);
    }
    return true;
}

static bool read_flag(char *const **arguments, PerlOptions *options, Log log) {
    const char *written = **arguments;
    const char *start = written + 1 + (written[1] == '-');
    Str name = {start, strcspn(start, "=")};
    const char *value = start[name.length] ? start + name.length + 1 : NULL;
    Flag flag = 0;
    while (flag < FLAG_COUNT && !str_is(name, FLAGS[flag].name))
        flag++;
    if (str_is(name, "miopen"))
        return REFUSE_USAGE(
            log, "-miopen is not supported: MIOpen's calls differ from cuDNN's in more than names");
    if (flag == FLAG_COUNT)
        return REFUSE_USAGE(log, "there is no flag '%s'; see 'chipify-perl -help'", written);
    if (!FLAGS[flag].value) {
        set_switch(options, flag);
        return !value || REFUSE_USAGE(log, "-%s takes no value", FLAGS[flag].name);
    }
    if (!value && (!(*arguments)[1] || (*arguments)[1][0] == '-'))
        return REFUSE_USAGE(log, "a value must follow '%s'", written);
    return set_value(options, flag, value ? value : *++*arguments, log);
}

static bool check_modes(const PerlOptions *options, Log log) {
    if (options->files.count == 0)
        return REFUSE_USAGE(log, "no file is given; see 'chipify-perl -help'");
    if ((options->output != NULL) + options->in_place + options->no_output > 1)
        return REFUSE_USAGE(log, "give only one of -o, -inplace and -no-output (which -examine implies)");
    if (options->output && options->files.count > 1)
        return REFUSE_USAGE(log, "-o takes the translation of one file, but %zu are given",
                            options->files.count);
    FOR_EACH (const char *const, file, &options->files)
        if (strcmp(*file, "-") == 0)
            return REFUSE_USAGE(log, "'-' is not a file; to read standard input, give /dev/stdin");
    return true;
}

bool perl_arguments_read(char *const *arguments, PerlOptions *options, Log log) {
    for (bool takes_flags = true; *arguments; arguments++) {
        if (!takes_flags || (*arguments)[0] != '-' || (*arguments)[1] == '\0')
            PUSH(log.arena, &options->files, *arguments);
        else if (strcmp(*arguments, "--") == 0)
            takes_flags = false;
        else if (!read_flag(&arguments, options, log))
            return false;
    }
    return options->help || options->version || check_modes(options, log);
}

/* Not getopt_long(), which takes any unique prefix for an option: a script that used one would break when a
 * new option came to share it. */
#include "cli/arguments.h"

#include "options/options.h"

#include <limits.h>
#include <stdbool.h>
#include <string.h>

void arguments_print_help(FILE *stream) {
    (void)fputs("Translates CUDA source to HIP.\n\n"
                "usage: chipify SRC... -o DIR    mirror folders or files into DIR, translated\n"
                "       chipify SRC... --diff    print the translation as a git patch\n"
                "       chipify FILE             print one translated file; '-' reads stdin\n"
                "       chipify --explain NAME   look up a CUDA name or a warning code\n\n",
                stream);
    for (const Option *option = OPTIONS; option->name; option++) {
        int width = option->letter ? fprintf(stream, "  -%c, ", option->letter) : fprintf(stream, "      ");
        width += fprintf(stream, "--%s %s", option->name, option->value ? option->value : "");
        (void)fprintf(stream, "%*s%s\n", width < 32 ? 32 - width : 1, "", option->help);
    }
    (void)fputs("  -h, --help                    print this help\n"
                "      --version                 print the version\n\n"
                "Exit status: 0 done (warnings allowed), 1 findings, 2 trouble.\n",
                stream);
}

static bool refuse(const char *problem, const char *argument) {
    (void)fprintf(stderr, "chipify: error: %s '%s'; see 'chipify --help' [usage]\n", problem, argument);
    return false;
}

/* `attached` is a value in the same argument, or NULL. Otherwise a value is taken from the next argument. */
static bool apply(ChipifyRun *run, const Option *option, const char *attached, char *const **arguments) {
    const char *value = attached;
    if (option->value && !attached) {
        value = (*arguments)[1];
        if (!value || strncmp(value, "--", 2) == 0)
            return refuse("a value must follow", **arguments);
        ++*arguments;
    }
    return chipify_set_option(run, option->name, value) == CHIPIFY_DONE;
}

static bool select_folder(ChipifyRun *run, const char *folder) {
    char glob[PATH_MAX];
    if (!*folder || snprintf(glob, sizeof glob, "%s/*", folder) >= (int)sizeof glob)
        return refuse("--extra-include-dir needs a folder, not", folder);
    return chipify_set_option(run, "select", glob) == CHIPIFY_DONE;
}

static bool add_source(ChipifyRun *run, const char *path) {
    return chipify_add_source(run, path) == CHIPIFY_DONE;
}

static bool set_output(ChipifyRun *run, const char *path) {
    return chipify_set_option(run, "output", path) == CHIPIFY_DONE;
}

/* build_amd.py's flags. */
typedef struct {
    const char *name;
    bool (*take)(ChipifyRun *run, const char *value);
    bool takes_many;
} Spelling;

static const Spelling SPELLINGS[] = {{"project-directory", add_source, false},
                                     {"output-directory", set_output, false},
                                     {"extra-include-dir", select_folder, true},
                                     {NULL, NULL, false}};

static bool has_next_value(char *const *arguments) {
    return arguments[1] && arguments[1][0] != '-';
}

static bool apply_spelling(ChipifyRun *run, const Spelling *spelling, const char *attached,
                           char *const **arguments) {
    if (attached)
        return spelling->take(run, attached);
    if (!has_next_value(*arguments))
        return refuse("a value must follow", **arguments);
    bool is_sound = spelling->take(run, *++*arguments);
    while (is_sound && spelling->takes_many && has_next_value(*arguments))
        is_sound = spelling->take(run, *++*arguments);
    return is_sound;
}

static bool read_long(ChipifyRun *run, char *const **arguments, bool *has_source) {
    const char *name = **arguments + 2;
    size_t length = strcspn(name, "=");
    const Option *option = option_named((Str){name, length});
    if (option)
        return apply(run, option, name[length] ? name + length + 1 : NULL, arguments);
    for (const Spelling *spelling = SPELLINGS; spelling->name; spelling++) {
        if (strlen(spelling->name) != length || strncmp(spelling->name, name, length) != 0)
            continue;
        *has_source |= spelling->take == add_source;
        return apply_spelling(run, spelling, name[length] ? name + length + 1 : NULL, arguments);
    }
    return refuse("there is no option", **arguments);
}

static bool read_letters(ChipifyRun *run, char *const **arguments) {
    for (const char *letter = **arguments + 1; *letter; letter++) {
        const Option *option = OPTIONS;
        while (option->name && option->letter != *letter)
            option++;
        if (!option->name)
            return refuse("there is no option", **arguments);
        if (!apply(run, option, option->value && letter[1] ? letter + 1 : NULL, arguments))
            return false;
        if (option->value)
            break;
    }
    return true;
}

/* What follows "--" is for the compiler; or, if no source came before, it is the sources. */
static Asked read_rest(ChipifyRun *run, char *const *arguments, bool has_source) {
    for (; *arguments; arguments++)
        if ((has_source ? chipify_set_option(run, "compiler-flag", *arguments)
                        : chipify_add_source(run, *arguments)) != CHIPIFY_DONE)
            return ASKED_WRONGLY;
    return ASKED_TO_RUN;
}

Asked arguments_read(ChipifyRun *run, char *const *arguments) {
    bool has_source = false;
    for (bool is_sound; *arguments; arguments++) {
        const char *argument = *arguments;
        if (argument[0] != '-' || argument[1] == '\0')
            is_sound = has_source = add_source(run, argument);
        else if (strcmp(argument, "--") == 0)
            return read_rest(run, arguments + 1, has_source);
        else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
            return ASKED_FOR_HELP;
        else if (strcmp(argument, "--version") == 0)
            return ASKED_FOR_VERSION;
        else
            is_sound =
                argument[1] == '-' ? read_long(run, &arguments, &has_source) : read_letters(run, &arguments);
        if (!is_sound)
            return ASKED_WRONGLY;
    }
    return ASKED_TO_RUN;
}

#include "options/options.h"

#include <stddef.h>

#define AS_OPTION(member, type, name, letter, value, help, traits)                                           \
    {name, value, help, offsetof(Options, member), OPTION_##type, traits, letter},

const Option OPTIONS[] = {ALL_OPTIONS(AS_OPTION){0}};

const Option *option_named(Str name) {
    const Option *option = OPTIONS;
    while (option->name && !str_is(name, option->name))
        option++;
    return option->name ? option : NULL;
}

static bool is_in(Set set, const Option *option) {
    return option && set_has(set, (size_t)(option - OPTIONS));
}

bool option_is_in(Set set, const char *name) {
    return is_in(set, option_named(str(name)));
}

bool options_have_trait(const Options *options, OptionTrait trait) {
    for (const Option *option = OPTIONS; option->name; option++)
        if (option->traits & trait && is_in(options->given, option))
            return true;
    return false;
}

Strings options_own_paths(Arena *arena, const Options *options) {
    Strings paths = {0};
    for (const Option *option = OPTIONS; option->name; option++) {
        const void *member = (const char *)options + option->offset;
        if (!(option->traits & (IS_WRITTEN | IS_OWN)) || !is_in(options->given, option))
            continue;
        if (option->type == OPTION_TEXT)
            PUSH(arena, &paths, *(const char *const *)member);
        else
            FOR_EACH (const char *const, path, (const Strings *)member)
                PUSH(arena, &paths, *path);
    }
    return paths;
}

static bool read_choice(const Option *option, const char *value, size_t *choice, Log log) {
    Str choices = str(option->value);
    for (size_t place = 0; choices.length; place++) {
        if (str_is(str_cut(&choices, '|'), value)) {
            *choice = place;
            return true;
        }
    }
    return REFUSE_USAGE(log, "--%s takes %s, not '%s'", option->name, option->value, value);
}

static bool read_number(const Option *option, const char *value, size_t *member, Log log) {
    uint64_t number = 0;
    if (!str_to_number(str(value), &number) || number == 0)
        return REFUSE_USAGE(log, "--%s takes a number from 1 up, not '%s'", option->name, value);
    *member = number;
    return true;
}

static bool store(const Option *option, const char *value, void *member, Log log) {
    if (!option->value)
        *(bool *)member = true;
    else if (option->type == OPTION_TEXT)
        *(const char **)member = value;
    else if (option->type == OPTION_LIST)
        PUSH(log.arena, (Strings *)member, value);
    else if (option->type == OPTION_WORDS)
        str_split_list(log.arena, str(value), member);
    else
        return (option->type == OPTION_NUMBER ? read_number : read_choice)(option, value, member, log);
    return true;
}

bool options_set(Options *options, const char *name, const char *value, Log log) {
    const Option *option = option_named(str(name));
    if (!option)
        return REFUSE_USAGE(log, "there is no option --%s", name);
    if (option->value ? !value || !*value : value != NULL)
        return REFUSE_USAGE(log, "--%s %s", name, option->value ? "needs a value" : "takes no value");
    value = str_copy(log.arena, str(value ? value : "")).data;
    set_add(&options->given, (size_t)(option - OPTIONS));
    if (!(option->traits & KEEPS_RESULTS))
        PUSH(log.arena, &options->as_set, str_format(log.arena, "%s %s", name, value));
    return store(option, value, (char *)options + option->offset, log);
}

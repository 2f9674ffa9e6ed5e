#include "toolchain/flags.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"

#include <errno.h>

enum { MAX_DEPTH = 8, MAX_FLAG_FILE_SIZE = 1 << 22 };

bool words_split(Arena *arena, Str text, Strings *words) {
    Buffer word = {.arena = arena};
    bool is_in_word = false;
    char quote = 0;
    for (size_t i = 0; i <= text.length; i++) {
        char byte = i < text.length ? text.data[i] : ' ';
        char next = i + 1 < text.length ? text.data[i + 1] : '\0';
        if (!quote && (is_space(byte) || !byte)) {
            if (is_in_word)
                PUSH(arena, words, str_copy(arena, buffer_text(&word)).data);
            word.length = 0;
            is_in_word = false;
            continue;
        }
        bool is_escape = byte == '\\' && next && (!quote || (quote == '"' && strchr("\"\\$`\n", next)));
        is_in_word |= !is_escape || next != '\n';
        i += is_escape;
        if (!is_escape && (quote ? byte == quote : byte == '"' || byte == '\''))
            quote = quote ? '\0' : byte;
        else if (!is_escape || next != '\n')
            buffer_add_byte(&word, is_escape ? next : byte);
    }
    return !quote;
}

/* nvcc's lists: a comma separates, unless it is in double quotes or follows a backslash. */
static Strings list_items(const FlagReader *reader, const char *value) {
    Strings items = {0};
    Buffer item = {.arena = reader->arena};
    for (bool is_quoted = false; *value; value++) {
        is_quoted ^= *value == '"';
        if (reader->has_lists && *value == ',' && !is_quoted) {
            PUSH(reader->arena, &items, buffer_text(&item).data);
            item = (Buffer){.arena = reader->arena};
            continue;
        }
        value += reader->has_lists && value[0] == '\\' && value[1] == ',';
        buffer_add_byte(&item, *value);
    }
    PUSH(reader->arena, &items, buffer_text(&item).data);
    return items;
}

static const char *filled(const FlagReader *reader, Str form, const char *value) {
    return str_replace(reader->arena, form, str("{}"), str(value)).data;
}

/* A file to include that is not in the folder is left for the compiler to find. */
static void add_path(const FlagReader *reader, const FlagRow *row, const char *path, Flags *flags) {
    const char *absolute = path_join(reader->arena, reader->folder, path);
    Strings paths = {0};
    Str form = row->hip;
    Str name = str_cut(&form, ' ');
    if (str_in(name, "-include -imacros") && !file_exists(absolute))
        PUSH(reader->arena, &paths, path);
    else
        paths = reader->redirect(reader->context, absolute);
    FOR_EACH (const char *, redirected, &paths) {
        if (form.length)
            PUSH(reader->arena, &flags->arguments, str_copy(reader->arena, name).data);
        PUSH(reader->arena, &flags->arguments, filled(reader, form.length ? form : name, *redirected));
    }
}

static void set_fault(Flags *flags, Str fault) {
    if (!flags->fault)
        flags->fault = fault.data;
}

static void read_words(const FlagReader *reader, const Strings *words, size_t depth, Flags *flags);

static void read_text(const FlagReader *reader, Str text, const char *origin, size_t depth, Flags *flags) {
    Strings words = {0};
    if (depth == MAX_DEPTH)
        set_fault(flags,
                  str_format(reader->arena, "the flags in %s refer to each other without end", origin));
    else if (!words_split(reader->arena, text, &words))
        set_fault(flags, str_format(reader->arena, "a quote is left open in %s", origin));
    else
        read_words(reader, &words, depth + 1, flags);
}

static void read_file(const FlagReader *reader, const char *name, size_t depth, Flags *flags) {
    const char *path = path_join(reader->arena, reader->folder, name);
    Str text = {0};
    int error = file_exists(path) && !file_is_regular(path)
                    ? EINVAL
                    : file_read(reader->arena, path, MAX_FLAG_FILE_SIZE, &text);
    if (error)
        set_fault(flags, str_format(reader->arena, "cannot read the flags in %s: %s", path, strerror(error)));
    else
        read_text(reader, text, path, depth, flags);
}

static void apply_item(const FlagReader *reader, const FlagUse *use, const char *item, size_t depth,
                       Flags *flags) {
    if (flag_has_effect(use->row, "path")) {
        add_path(reader, use->row, item, flags);
    } else if (flag_has_effect(use->row, "macro")) {
        PUSH(reader->arena, &flags->arguments, filled(reader, use->row->hip, item));
    } else if (flag_has_effect(use->row, "file")) {
        read_file(reader, item, depth, flags);
    } else {
        FlagReader host = *reader;
        host.has_lists = false;
        read_text(&host, str(item), str_copy(reader->arena, use->name).data, depth, flags);
    }
}

static Language language_named(Str name) {
    return str_is(name, "c")             ? LANGUAGE_C
           : str_is(name, "c++")         ? LANGUAGE_CXX
           : str_in(name, "cu cuda hip") ? LANGUAGE_HIP
                                         : LANGUAGE_UNKNOWN;
}

static bool needs_value(const FlagRow *row) {
    for (Str effects = row->effects; row->value.length && effects.length;)
        if (str_in(str_cut_word(&effects), "path macro file host standard language gpu"))
            return true;
    return false;
}

/* False if the flag says nothing that is read here. */
static bool apply(const FlagReader *reader, const FlagUse *use, size_t depth, Flags *flags) {
    const char *value = str_copy(reader->arena, use->value).data;
    if (flag_has_effect(use->row, "standard")) {
        *(strstr(value, "++") ? &flags->cxx_standard : &flags->c_standard) = value;
    } else if (flag_has_effect(use->row, "language")) {
        flags->language = use->row->value.length ? language_named(use->value) : LANGUAGE_HIP;
    } else if (flag_has_effect(use->row, "rdc") || flag_has_effect(use->row, "whole")) {
        flags->is_separate = flag_has_effect(use->row, "rdc");
    } else if (flag_has_effect(use->row, "gpu")) {
        for (Str rest = str(value); rest.length;)
            PUSH(reader->arena, &flags->gpus, str_cut(&rest, ','));
    } else if (needs_value(use->row)) {
        Strings items = list_items(reader, value);
        FOR_EACH (const char *, item, &items)
            if (**item)
                apply_item(reader, use, *item, depth, flags);
    } else {
        return false;
    }
    return true;
}

static void read_words(const FlagReader *reader, const Strings *words, size_t depth, Flags *flags) {
    for (size_t i = 0; i < words->count && !flags->fault; i++) {
        size_t first = i;
        const char *word = words->items[i];
        Str next = str(i + 1 < words->count ? words->items[i + 1] : "");
        FlagUse use =
            flag_read(reader->arena, &reader->table, str(word), i + 1 < words->count ? &next : NULL);
        const FlagRow *named = map_get(&reader->table.rows, str(word));
        i += use.row && use.takes_next;
        if (*word == '@')
            read_file(reader, word + 1, depth, flags);
        else if (named && needs_value(named) && !use.takes_next)
            set_fault(flags, str_format(reader->arena, "%s lacks its value", word));
        else if (use.row && apply(reader, &use, depth, flags))
            continue;
        else if (reader->keeps_all || (use.row && flag_has_effect(use.row, "keep")))
            for (; first <= i; first++)
                PUSH(reader->arena, &flags->arguments, words->items[first]);
    }
}

void flags_read(const FlagReader *reader, const Strings *words, Flags *flags) {
    read_words(reader, words, 0, flags);
}

/* Reads a profile: on each line a keyword and its words, after a first line that gives the format. */
#include "base/buffer.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "tables/detect.h"
#include "tables/embedded.h"
#include "tables/profile.h"
#include "tables/reader.h"

#include <errno.h>

enum { PROFILE_VERSION = 1, MAX_FILES = 32, MAX_FILE_SIZE = 16 << 20 };

#define BUILT_IN_FOLDER "mappings/profiles"

typedef struct {
    Profile *profile;
    Tables *tables;
    Arena *arena;
    Log log;
    /* Where detection looks. */
    Strings folders;
    size_t file_count;
} Loading;

typedef struct {
    Loading *loading;
    Profile *profile;
    Arena *arena;
    const char *path;
    bool is_built_in;
    uint32_t line;
    size_t section;
    Strs words;
    /* What its detect lines offer, until one holds. */
    Strs choices;
    bool has_detected;
} Page;

static void read_file(Loading *loading, const Page *from, const char *name);

static void PRINTF_LIKE(2, 3) fault(const Page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str message = str_vformat(page->arena, format, arguments);
    va_end(arguments);
    log_add(page->loading->log, LEVEL_ERROR, "bad-profile", page->path, "%s", message.data)->line =
        page->line;
}

static Strs expand(const Page *page, size_t first, size_t end) {
    Strs all = {0};
    for (size_t i = first; i < end; i++)
        if (!braces_expand(page->arena, page->words.items[i], &all))
            fault(page, "the braces in '%s' must pair, not nest, and give at most %d words",
                  page->words.items[i].data, MAX_EXPANSIONS);
    return all;
}

static Strs expand_all(const Page *page) {
    return expand(page, 0, page->words.count);
}

/* The first word's expansions, each with the second's at the same place, or with its only one. */
static Phrases expand_pairs(const Page *page) {
    Strs old = expand(page, 0, 1);
    Strs new = expand(page, 1, 2);
    Phrases pairs = {0};
    if (old.count && new.count > 1 && new.count != old.count)
        fault(page, "the left side stands for %zu words, and the right side for %zu", old.count, new.count);
    else
        for (size_t i = 0; new.count &&i < old.count; i++)
            PUSH(page->arena, &pairs, (Phrase){old.items[i], new.items[i % new.count], page->section, NULL});
    return pairs;
}

static void add_globs(const Page *page, Globs *globs) {
    Strs texts = expand_all(page);
    FOR_EACH (const Str, text, &texts)
        PUSH(page->arena, globs, glob_read(page->arena, *text));
}

static void read_select(Page *page) {
    add_globs(page, &page->profile->selected);
}

static void read_ignore(Page *page) {
    add_globs(page, &page->profile->ignored);
}

static void read_text(Page *page) {
    add_globs(page, &page->profile->texts);
}

static void read_section(Page *page) {
    Profile *profile = page->profile;
    if (profile->sections.count == SET_CAPACITY) {
        fault(page, "a profile may have at most %d 'in' lines", SET_CAPACITY - 1);
        return;
    }
    page->section = profile->sections.count;
    PUSH(page->arena, &profile->sections, (Globs){0});
    add_globs(page, &LAST(&profile->sections));
}

static const Pattern *compile(const Page *page, Str text) {
    Str reason = {0};
    const Pattern *pattern = pattern_compile(page->arena, text, PATTERN_ANYWHERE, &reason);
    if (!pattern)
        fault(page, "'%s' is not a valid pattern: %s", text.data, reason.data);
    return pattern;
}

static void add_rewrite(const Page *page, Rewrites *rewrites) {
    Rewrite rewrite = {page->words.items[0], compile(page, page->words.items[0]),
                       page->words.count > 1 ? page->words.items[1] : str(""), page->section};
    if (rewrite.pattern && !pattern_has_groups(rewrite.pattern, rewrite.text))
        fault(page, "'%s' uses a group that the pattern does not have", rewrite.text.data);
    else if (rewrite.pattern)
        PUSH(page->arena, rewrites, rewrite);
}

static void read_rename(Page *page) {
    add_rewrite(page, &page->profile->renames);
}

static void read_replace(Page *page) {
    add_rewrite(page, &page->profile->replacements);
}

static void read_string(Page *page) {
    add_rewrite(page, &page->profile->strings);
}

static void read_generated(Page *page) {
    add_rewrite(page, &page->profile->generated);
}

static bool check_name(const Page *page, Str name) {
    if (!is_qualified_name(name))
        fault(page, "'%s' is not a name", name.data);
    return is_qualified_name(name);
}

/* A file is read for its longest part, which is likely its rarest. */
static void add_phrase(const Page *page, Phrase phrase) {
    Tables *tables = page->loading->tables;
    if (!check_name(page, phrase.old) || !check_name(page, phrase.new))
        return;
    Str longest = str("");
    for (Str rest = phrase.old; rest.length;) {
        Str part = str_cut(&rest, ':');
        longest = part.length > longest.length ? part : longest;
    }
    if (!str_equal(phrase.old, phrase.new))
        tables_add_word(tables, longest, INTEREST_ALWAYS);
    Str rest = phrase.old;
    Phrase **place = &tables_add_word(tables, str_cut(&rest, ':'), INTEREST_NONE)->phrases;
    while (*place && (*place)->old.length > phrase.old.length)
        place = &(*place)->next;
    phrase.next = *place;
    *place = NEW(page->arena, Phrase);
    **place = phrase;
}

static void read_name(Page *page) {
    Phrases pairs = expand_pairs(page);
    FOR_EACH (const Phrase, pair, &pairs)
        add_phrase(page, *pair);
}

static void read_keep(Page *page) {
    Strs names = expand_all(page);
    FOR_EACH (const Str, name, &names)
        add_phrase(page, (Phrase){*name, *name, page->section, NULL});
}

static void read_part(Page *page) {
    Phrases pairs = expand_pairs(page);
    FOR_EACH (const Phrase, pair, &pairs)
        if (check_name(page, pair->old) && check_name(page, pair->new))
            PUSH(page->arena, &page->profile->parts, *pair);
}

static void read_lanes(Page *page) {
    Strs names = expand_all(page);
    FOR_EACH (const Str, name, &names)
        if (check_name(page, *name))
            PUSH(page->arena, &page->profile->lanes, (Phrase){*name, *name, page->section, NULL});
}

static void read_allow(Page *page) {
    FOR_EACH (const Str, code, &page->words) {
        if (!tables_code(page->loading->tables, *code))
            fault(page, "there is no warning code '%s'", code->data);
        PUSH(page->arena, &page->profile->allowed, (Phrase){*code, *code, page->section, NULL});
    }
}

static void add_header(const Page *page, Str glob, Str name) {
    if (name.length && strpbrk(name.data, "<>\""))
        fault(page, "write the header %s without quotes or angle brackets", name.data);
    PUSH(page->arena, &page->profile->headers,
         (HeaderRule){glob_read(page->arena, glob), name, page->section});
}

static void read_header(Page *page) {
    Phrases pairs = expand_pairs(page);
    FOR_EACH (const Phrase, pair, &pairs)
        add_header(page, pair->old, pair->new);
}

static void read_moved(Page *page) {
    Strs globs = expand_all(page);
    FOR_EACH (const Str, glob, &globs)
        add_header(page, *glob, str(""));
}

static void read_option(Page *page) {
    Profile *profile = page->profile;
    const struct {
        const char *name;
        bool *flag;
    } options[] = {
        {"keep-originals", &profile->keeps_originals}, {"rename-if-changed", &profile->renames_if_changed},
        {"renames-only", &profile->renames_only},      {"no-compat", &profile->no_compat},
        {"no-build-files", &profile->no_build_files},  {"native-warp", &profile->native_warp},
        {"amd-switches", &profile->sets_amd_switches},
    };
    FOR_EACH (const Str, word, &page->words) {
        size_t i = 0;
        while (i < COUNT_OF(options) && !str_is(*word, options[i].name))
            i++;
        if (i == COUNT_OF(options))
            fault(page, "a profile has no option '%s'", word->data);
        else
            *options[i].flag = true;
    }
}

static bool find_built_in(Arena *arena, const char *name, Str *text) {
    const char *path = path_normalize(arena, str_format(arena, BUILT_IN_FOLDER "/%s.tsv", name));
    for (const EmbeddedFile *file = embedded_mappings; file->name; file++)
        if (strcmp(file->name, path) == 0 && path_within(path, BUILT_IN_FOLDER)) {
            *text = (Str){file->data, file->length};
            return true;
        }
    return false;
}

static const char *path_from(const Page *page, const char *name) {
    return path_join(page->arena, path_folder(page->arena, page->path), name);
}

static void read_map(Page *page) {
    const char *name = page->words.items[0].data;
    const char *path = page->is_built_in ? name : path_from(page, name);
    Str bytes;
    int error = page->is_built_in && find_built_in(page->arena, name, &bytes)
                    ? 0
                    : file_read(page->arena, path, MAX_FILE_SIZE, &bytes);
    if (error)
        fault(page, "cannot read the map %s: %s", path, strerror(error));
    else
        tables_add_map(page->loading->tables, path, bytes, page->loading->log);
}

static void read_extends(Page *page) {
    read_file(page->loading, page, page->words.items[0].data);
}

static void read_search(Page *page) {
    Strs places = expand_all(page);
    FOR_EACH (const Str, place, &places)
        detect_add_folders(page->arena, *place, &page->loading->folders);
}

/* The file that the line's first word names, if it has the second word's pattern. */
static const char *find_sign(const Page *page) {
    const Pattern *pattern = compile(page, page->words.items[1]);
    Strs names = expand(page, 0, 1);
    return pattern ? detect_file(page->arena, &page->loading->folders, &names, pattern) : NULL;
}

static void read_extends_if(Page *page) {
    if (find_sign(page))
        read_file(page->loading, page, page->words.items[2].data);
}

static void read_detect(Page *page) {
    Loading *loading = page->loading;
    const char *choice = page->words.items[2].data;
    const char *found = find_sign(page);
    if (page->has_detected)
        return;
    PUSH(page->arena, &page->choices, str(choice));
    if (!found)
        return;
    page->has_detected = true;
    log_add(loading->log, LEVEL_NOTE, "profile", found, "this chooses the profile %s", choice);
    read_file(loading, page, choice);
}

#define ANY SIZE_MAX

static const struct {
    const char *name;
    void (*read)(Page *page);
    size_t word_count;
    bool is_by_path;
    const char *form;
} KEYWORDS[] = {
    {"extends", read_extends, 1, false, "PROFILE"},
    {"extends-if", read_extends_if, 3, false, "FILE PATTERN PROFILE"},
    {"search", read_search, ANY, false, "FOLDER..."},
    {"detect", read_detect, 3, false, "FILE PATTERN PROFILE"},
    {"option", read_option, ANY, false, "NAME..."},
    {"map", read_map, 1, false, "FILE"},
    {"select", read_select, ANY, false, "GLOB..."},
    {"ignore", read_ignore, ANY, false, "GLOB..."},
    {"text", read_text, ANY, false, "GLOB..."},
    {"generated", read_generated, 1, false, "PATTERN"},
    {"in", read_section, ANY, true, "GLOB..."},
    {"rename", read_rename, 2, true, "PATTERN TEXT"},
    {"name", read_name, 2, true, "OLD NEW"},
    {"keep", read_keep, ANY, true, "NAME..."},
    {"part", read_part, 2, true, "OLD NEW"},
    {"header", read_header, 2, true, "GLOB NEW"},
    {"moved", read_moved, ANY, true, "GLOB..."},
    {"string", read_string, 1, true, "PATTERN"},
    {"replace", read_replace, 2, true, "PATTERN TEXT"},
    {"lanes", read_lanes, ANY, true, "NAME..."},
    {"allow", read_allow, ANY, true, "CODE..."},
};

static void read_line(Page *page, Str keyword) {
    size_t i = 0;
    while (i < COUNT_OF(KEYWORDS) && !str_is(keyword, KEYWORDS[i].name))
        i++;
    if (i == COUNT_OF(KEYWORDS))
        fault(page, "no line of a profile starts with '%.*s'", STR_ARG(keyword));
    else if (KEYWORDS[i].word_count == ANY ? page->words.count == 0
                                           : page->words.count != KEYWORDS[i].word_count)
        fault(page, "the form of this line is: %s %s", KEYWORDS[i].name, KEYWORDS[i].form);
    else if (page->section && !KEYWORDS[i].is_by_path)
        fault(page, "'%s' holds for all paths, so it must come before the first 'in'", KEYWORDS[i].name);
    else
        KEYWORDS[i].read(page);
}

/* Moves to the next line that is neither empty nor a comment, and gives its keyword; empty at the end. */
static Str next_line(Page *page, Str *text) {
    while (text->length) {
        Str line = str_cut(text, '\n');
        Str keyword = str_cut_word(&line);
        page->line++;
        page->words = (Strs){0};
        if (keyword.length == 0 || keyword.data[0] == '#')
            continue;
        for (Str word; (word = str_cut_word(&line)).length && !str_is(word, "#");)
            PUSH(page->arena, &page->words, str_copy(page->arena, word));
        return keyword;
    }
    return str("");
}

static bool read_version(Page *page, Str *text) {
    uint64_t version = 0;
    if (!str_is(next_line(page, text), "chipify-profile") || page->words.count != 1 ||
        !str_to_number(page->words.items[0], &version) || version == 0)
        fault(page, "a profile starts with the line 'chipify-profile %d'", PROFILE_VERSION);
    else if (version > PROFILE_VERSION)
        fault(page, "the profile is of format %s, which needs a newer chipify", page->words.items[0].data);
    return version == PROFILE_VERSION;
}

static void refuse_to_guess(Page *page) {
    Buffer choices = {.arena = page->arena};
    FOR_EACH (const Str, choice, &page->choices)
        buffer_format(&choices, "%s%s", choices.length ? " or " : "", choice->data);
    page->line = 0;
    fault(page, "no file that this profile looks for tells which one to use; name it: %s",
          buffer_text(&choices).data);
}

static void read_page(Page *page, Str bytes) {
    Str text;
    const char *instead = encoding_decode(page->arena, bytes, &text);
    if (instead || str_find_byte(text, '\0') != NOT_FOUND) {
        fault(page, "this is %s", instead ? instead : "not a text file");
        return;
    }
    text = str_from(text, encoding_mark_length(text));
    if (!read_version(page, &text))
        return;
    for (Str keyword; (keyword = next_line(page, &text)).length;)
        read_line(page, keyword);
    if (page->choices.count && !page->has_detected)
        refuse_to_guess(page);
}

static const char *built_in_names(Arena *arena) {
    Buffer names = {.arena = arena};
    for (const EmbeddedFile *file = embedded_mappings; file->name; file++) {
        const char *name = path_within(file->name, BUILT_IN_FOLDER);
        if (name && !strchr(name, '/'))
            buffer_format(&names, "%s%.*s", names.length ? ", " : "", (int)strcspn(name, "."), name);
    }
    return buffer_text(&names).data;
}

/* The built-in profiles share parts, in subfolders, which are not for others to name. */
static void read_file(Loading *loading, const Page *from, const char *name) {
    Page page = {loading, loading->profile, loading->arena, .path = name};
    Str bytes;
    if (++loading->file_count > MAX_FILES) {
        fault(from, "more than %d profiles build on each other, perhaps in a circle", MAX_FILES);
        return;
    }
    page.is_built_in = (from->is_built_in || !strchr(name, '/')) && find_built_in(page.arena, name, &bytes);
    page.path = page.is_built_in ? name : path_from(from, name);
    int error = page.is_built_in ? 0 : file_read(page.arena, page.path, MAX_FILE_SIZE, &bytes);
    if (error == ENOENT)
        fault(from, "'%s' is neither a file nor a built-in profile: %s", name, built_in_names(page.arena));
    else if (error)
        fault(from, "cannot read the profile %s: %s", page.path, strerror(error));
    else
        read_page(&page, bytes);
    if (!error)
        PUSH(page.arena, &loading->tables->added_texts, bytes);
}

Profile *profile_load(Tables *tables, const char *name, const Strings *folders, Log log) {
    Arena *arena = tables->arena;
    Loading loading = {NEW(arena, Profile), tables, arena, .log = log};
    size_t errors = diagnostics_count(log.list, LEVEL_ERROR);
    FOR_EACH (const char *const, folder, folders)
        PUSH(arena, &loading.folders, *folder);
    PUSH(arena, &loading.profile->sections, (Globs){0});
    read_file(&loading, &(Page){&loading, loading.profile, arena, .path = ""}, name);
    return diagnostics_count(log.list, LEVEL_ERROR) == errors ? loading.profile : NULL;
}

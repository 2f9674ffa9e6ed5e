#include "semantics/parse.h"

#include "syntax/expressions.h"

#define PRELUDE_NAME TEXT_FOLDER "prelude"

typedef VECTOR(struct CXUnsavedFile) UnsavedFiles;

static void add_file(Arena *arena, UnsavedFiles *files, const char *name, Str text) {
    PUSH(arena, files, (struct CXUnsavedFile){name, text.length ? text.data : "", text.length});
}

static const char *name_of(Arena *arena, const Text *text) {
    return text_name(arena, text->prepared->file).data;
}

static UnsavedFiles files_of(Parse *parse) {
    Arena *arena = parse->arena;
    const Unit *unit = parse->unit;
    UnsavedFiles files = {0};
    Buffer prelude = {.arena = arena};
    prelude_write(unit->reader->prelude, &unit->entries, unit->libraries, &prelude);
    buffer_add(&prelude, (Str){unit->switches.data, unit->switches.length});
    buffer_add(&prelude, (Str){unit->assumed.data, unit->assumed.length});
    buffer_format(&prelude, "#include \"%s\"\n", name_of(arena, unit->texts.items[0]));
    add_file(arena, &files, PRELUDE_NAME, buffer_text(&prelude));
    add_file(arena, &files, COVERED_HEADER, str(""));
    add_file(arena, &files, MISSING_HEADER, str("#pragma once\n#error a header is missing\n"));
    FOR_EACH (Text *const, text, &unit->texts)
        add_file(arena, &files, name_of(arena, *text), text_render(arena, *text));
    return files;
}

static bool has_arms_to_watch(const Unit *unit) {
    FOR_EACH (Text *const, text, &unit->texts)
        if ((*text)->is_home && (*text)->source->branches.count > 1 + (*text)->source->guard)
            return true;
    return false;
}

/* A fixed target, and paths where nothing is, keep the result from depending on the machine. */
bool parse_run(Parse *parse, Standard standard) {
    const char *const arguments[] = {
        parse->pass == PASS_PLAIN ? "-xc++" : "-xhip",
        parse->pass == PASS_DEVICE ? "--cuda-device-only" : "--cuda-host-only",
        standard == STANDARD_17 ? "-std=gnu++17" : "-std=gnu++20",
        "--target=x86_64-unknown-linux-gnu",
        "--offload-arch=gfx90a",
        "--no-default-config",
        "--sysroot=/chipify",
        "--cuda-path=/chipify",
        "--rocm-path=/chipify",
        "-resource-dir=/chipify",
        "-nogpulib",
        "-nogpuinc",
        "-nostdinc",
        "-fhip-new-launch-api",
        "-fno-digraphs",
        "-fno-spell-checking",
        "-ferror-limit=0",
        "-ftemplate-backtrace-limit=0",
        "-w",
    };
    unsigned options = CXTranslationUnit_KeepGoing;
    options |= has_arms_to_watch(parse->unit) ? CXTranslationUnit_DetailedPreprocessingRecord : 0;
    UnsavedFiles files = files_of(parse);
    parse->matcher = matcher_new(parse->arena);
    /* With only local declarations, the root's children include the instances of templates. */
    parse->index = clang_createIndex(1, 0);
    return clang_parseTranslationUnit2(parse->index, PRELUDE_NAME, arguments, (int)COUNT_OF(arguments),
                                       files.items, (unsigned)files.count, options,
                                       &parse->tree) == CXError_Success;
}

void parse_close(Parse *parse) {
    clang_disposeTranslationUnit(parse->tree);
    clang_disposeIndex(parse->index);
}

Str parse_string(Parse *parse, CXString string) {
    const char *text = clang_getCString(string);
    Str copy = str_copy(parse->arena, str(text ? text : ""));
    clang_disposeString(string);
    return copy;
}

Text *parse_text_of(Parse *parse, CXFile file) {
    Text **known = map_get(&parse->texts, BYTES_OF(file));
    if (!known) {
        known = MAP_OBTAIN(parse->arena, &parse->texts, str_copy(parse->arena, BYTES_OF(file)), Text *);
        *known = map_get(&parse->unit->by_name, parse_string(parse, clang_getFileName(file)));
    }
    return *known;
}

static Place place_in(Parse *parse, CXFile file, unsigned offset) {
    Text *text = parse_text_of(parse, file);
    return (Place){text, text ? text_original_offset(text, offset) : 0};
}

Place place_spelled(Parse *parse, CXSourceLocation location) {
    CXFile file;
    unsigned offset;
    clang_getSpellingLocation(location, &file, NULL, NULL, &offset);
    return place_in(parse, file, offset);
}

Place place_written(Parse *parse, CXSourceLocation location) {
    CXFile file;
    unsigned offset;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    return place_in(parse, file, offset);
}

/* A parse with forced arms speaks only for the arms that no other has seen. */
static bool speaks_for(const Parse *parse, const Text *text, uint32_t offset) {
    if (!text || !parse->unit->is_forced)
        return text != NULL;
    const Source *source = text->source;
    size_t next;
    BISECT(next, source->directives.count, source->directives.items[next].end > offset);
    return text->is_home && text->arms[source->directives.items[next - 1].branch] != ARM_SEEN;
}

Definitions parse_definitions(const Parse *parse, Str macro) {
    Definitions found = {0};
    if (!map_get(&parse->unit->reader->project->macros, macro))
        return found;
    FOR_EACH (Text *const, text, &parse->unit->texts) {
        const Source *source = (*text)->source;
        const Indexes *indexes = source_definitions(source, macro);
        for (size_t i = 0; indexes && i < indexes->count && i < WALK_LIMIT; i++)
            PUSH(parse->arena, &found, (Definition){*text, &source->directives.items[indexes->items[i]]});
    }
    return found;
}

void parse_tell(Parse *parse, Place place, Fact fact) {
    fact.start = place.offset;
    fact.end = fact.end ? fact.end : fact.start;
    if (speaks_for(parse, place.text, place.offset))
        record_write(&parse->records, place.text->prepared->file, &fact);
}

bool parse_patch(Parse *parse, Text *text, Edit edit) {
    Arena *arena = parse->unit->arena;
    if (!speaks_for(parse, text, edit.start))
        return false;
    Str key = str_format(parse->arena, "%zu %u %u %.*s", text->prepared->file->id, edit.start, edit.end,
                         STR_ARG(edit.text));
    if (map_get(&parse->unit->edited, key))
        return false;
    map_add(arena, &parse->unit->edited, str_copy(arena, key));
    edit.text = str_copy(arena, edit.text);
    edits_add(arena, &text->edits, edit);
    parse->is_outdated = true;
    return true;
}

bool parse_repair(Parse *parse, Text *text, Edit edit) {
    if (!parse_patch(parse, text, edit))
        return false;
    parse_tell(parse, (Place){text, edit.start},
               (Fact){FACT_REPAIR, .end = edit.end, .number = edit.side, .text = edit.text});
    return true;
}

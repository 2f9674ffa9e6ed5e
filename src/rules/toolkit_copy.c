/* A project's copy of a toolkit header stays on its include path, so it leads on to ROCm's. */
#include "base/encoding.h"
#include "rules/translation.h"

Translated translate_toolkit_copy(Arena *arena, const Project *project, const File *file, Str text) {
    Translated translated = {0};
    const NameRow *row = tables_header(project->tables, file->toolkit_name);
    const char *ending = line_ending_near(text, 0).data;
    uint32_t start = (uint32_t)encoding_mark_length(text);
    uint32_t end = (uint32_t)text.length;
    bool is_renamed = row && row->target == TARGET_RENAMED;
    Str head = str_format(arena, "#ifdef __HIP_PLATFORM_AMD__%s#include%s <%.*s>%s#else%s", ending,
                          is_renamed ? "" : "_next", STR_ARG(is_renamed ? row->hip : file->toolkit_name),
                          ending, ending);
    if (start == end || str_starts(str_from(text, start), head))
        return translated;
    edits_add(arena, &translated.edits, (Edit){start, start, head, RULE_ADDED_INCLUDE, .side = SIDE_LINE});
    edits_add(arena, &translated.edits,
              (Edit){end, end,
                     str_format(arena, "%s#endif%s", is_line_end(text.data[end - 1]) ? "" : ending, ending),
                     RULE_ADDED_INCLUDE, .side = SIDE_LINE});
    return translated;
}

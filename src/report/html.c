/* One page that needs nothing else: the files in page/, with the review as JSON for their scripts to draw.
 * Each file's text has a block of its own, which is not parsed until it is looked at. */
#include "base/encoding.h"
#include "base/path.h"
#include "report/json_values.h"
#include "report/unicode.h"
#include "report/wording.h"
#include "tables/embedded.h"

/* Within a script element, only "</" and "<!" mean anything to HTML. */
static void add_block(Buffer *out, const char *id, json_t *value) {
    Str text = value_dump(out->arena, value, JSON_COMPACT);
    buffer_format(out, "<script type=\"application/json\" id=\"%s\">", id);
    for (size_t at; (at = str_find_byte(text, '<')) != NOT_FOUND; text = str_from(text, at + 1)) {
        buffer_add(out, str_slice(text, 0, at));
        buffer_put(out, text.data[at + 1] == '/' || text.data[at + 1] == '!' ? "\\u003c" : "<");
    }
    buffer_add(out, text);
    buffer_put(out, "</script>\n");
}

/* The text as a list of pieces: a string for what stays, and [old, new, rule] for an edit. */
static json_t *pieces_value(Arena *arena, const ReviewFile *file) {
    json_t *pieces = value_pack(arena, "[]");
    size_t done = encoding_mark_length(file->text);
    FOR_EACH (const Edit, edit, &file->edits) {
        if (edit->start > done)
            value_append(arena, pieces, value_text(arena, str_slice(file->text, done, edit->start)));
        value_append(arena, pieces,
                     value_pack(arena, "[ooi]",
                                value_text(arena, str_slice(file->text, edit->start, edit->end)),
                                value_text(arena, edit->text), (int)edit->rule));
        done = edit->end > done ? edit->end : done;
    }
    value_append(arena, pieces, value_text(arena, str_from(file->text, done)));
    return pieces;
}

static bool is_shown(const ReviewFile *file) {
    return file->verdict != VERDICT_UNCHANGED || file->sites.count;
}

static json_t *file_value(Arena *arena, const ReviewFile *file) {
    json_t *value = value_pack(arena, "{sIsosososs}", "id", as_number(file->index), "path",
                               value_string(arena, file->path), "link",
                               value_text(arena, uri_escape(arena, str(file->path))), "output",
                               value_string(arena, file->output), "status", verdict_word(file->verdict));
    value_set(arena, value, "compiles", json_boolean(file->compiles));
    value_set(arena, value, "failsToCompile", json_boolean(file->fails_to_compile));
    value_set(arena, value, "isLeftForCuda", json_boolean(file->is_left_for_cuda));
    size_t counts[RULE_COUNT] = {0};
    FOR_EACH (const Edit, edit, &file->edits)
        counts[edit->rule]++;
    json_t *list = value_add_array(arena, value, "editsByRule");
    for (size_t rule = 0; rule < RULE_COUNT; rule++)
        value_append(arena, list, json_integer(as_number(counts[rule])));
    list = value_add_array(arena, value, "awaited");
    FOR_EACH (ReviewFile *const, header, &file->awaited)
        value_append(arena, list, json_integer(as_number((*header)->index)));
    return value;
}

static json_t *site_value(Arena *arena, Ruler *ruler, const Site *site) {
    const Diagnostic *diagnostic = site->diagnostic;
    json_t *value = value_pack(arena, "{sssssososI}", "level", LEVEL_WORDS[diagnostic->level], "code",
                               diagnostic->code, "message", value_string(arena, diagnostic->message),
                               "advice", value_string(arena, diagnostic->advice), "line",
                               as_number(site_is_in_input(site) ? diagnostic->line : 0));
    if (site->file)
        value_set(arena, value, "file", json_integer(as_number(site->file->index)));
    if (!site_is_in_input(site)) {
        Str path = diagnostic->line ? str_format(arena, "%s:%u", diagnostic->path, diagnostic->line)
                                    : str(diagnostic->path);
        value_set(arena, value, "path", value_text(arena, path));
        return value;
    }
    Region region = unicode_region(ruler, &site->file->lines, diagnostic->offset, diagnostic->length);
    value_set(arena, value, "from", json_integer(as_number(region.start.column - 1)));
    value_set(arena, value, "to",
              region.end.line == region.start.line ? json_integer(as_number(region.end.column - 1))
                                                   : json_null());
    return value;
}

static json_t *cause_value(Arena *arena, const ReviewCause *cause) {
    json_t *value =
        value_pack(arena, "{sIsI}", "names", as_number(cause->names), "blocked", as_number(cause->blocked));
    json_t *sites = value_add_array(arena, value, "sites");
    FOR_EACH (const Site, site, &cause->sites)
        value_append(arena, sites, json_integer(as_number(site->index)));
    return value;
}

static void add_glossary(const Review *review, json_t *root) {
    Arena *arena = review->arena;
    json_t *rules = value_add_array(arena, root, "rules");
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        const RuleWording *wording = rule_wording(rule);
        value_append(arena, rules,
                     value_pack(arena, "{sssssbsb}", "name", wording->name, "meaning", wording->meaning,
                                "plain", wording->trust == TRUST_PLAIN, "heuristic",
                                wording->trust == TRUST_HEURISTIC));
    }
    json_t *codes = value_pack(arena, "{}");
    value_set(arena, root, "codes", codes);
    FOR_EACH (const Site, site, &review->sites) {
        const Code *code = tables_code(review->tables, str(site->diagnostic->code));
        if (code)
            value_set(arena, codes, site->diagnostic->code, value_text(arena, code->explanation));
    }
}

/* The page picks the sentence for each name, since only it works out where a name is defined. */
static void add_purposes(const Review *review, json_t *root) {
    Arena *arena = review->arena;
    json_t *purposes = value_pack(arena, "{}");
    value_set(arena, root, "purposes", purposes);
    Sheet sheet = tables_open_sheet(arena, "mappings/internal/purposes.tsv");
    while (review->compat_headers.count && sheet_next(&sheet))
        for (Str keys = sheet.cells[0], key; (key = str_cut_word(&keys)).length;)
            value_set(arena, purposes, str_copy(arena, key).data, value_text(arena, sheet.cells[1]));
}

static json_t *tuning_value(const Review *review) {
    Arena *arena = review->arena;
    json_t *value = value_pack(arena, "{ssss}", "summary", tuning_summary(arena, review->tuning.count),
                               "address", ROCWMMA_ADDRESS);
    json_t *kernels = value_add_array(arena, value, "kernels");
    FOR_EACH (const Site, site, &review->tuning)
        value_append(arena, kernels,
                     value_pack(arena, "{sosI}", "name", value_string(arena, site->diagnostic->cause), "site",
                                as_number(site->index)));
    return value;
}

static json_t *review_value(const Review *review) {
    Arena *arena = review->arena;
    json_t *root = value_pack(arena, "{sssssosI}", "version", review->version, "headline",
                              review_headline(review), "output", value_string(arena, review->output),
                              "unchanged", as_number(review->verdicts[VERDICT_UNCHANGED]));
    value_set(arena, root, "checks", value_string(arena, review_checks(review)));
    value_set(arena, root, "units", json_integer(as_number(review->compiled->units)));
    value_set(arena, root, "tuning", tuning_value(review));
    add_glossary(review, root);
    add_purposes(review, root);
    json_t *list = value_add_array(arena, root, "openBuilds");
    FOR_EACH (ReviewFile *const, file, &review->open_builds)
        value_append(arena, list, json_integer(as_number((*file)->index)));
    list = value_add_array(arena, root, "sources");
    FOR_EACH (const char *const, source, &review->sources)
        value_append(arena, list, value_string(arena, *source));
    list = value_add_array(arena, root, "files");
    FOR_EACH (ReviewFile *const, file, &review->files)
        if (is_shown(*file))
            value_append(arena, list, file_value(arena, *file));
    Ruler ruler = {0};
    list = value_add_array(arena, root, "sites");
    FOR_EACH (const Site, site, &review->sites)
        value_append(arena, list, site_value(arena, &ruler, site));
    list = value_add_array(arena, root, "causes");
    FOR_EACH (const ReviewCause, cause, &review->causes)
        value_append(arena, list, cause_value(arena, cause));
    list = value_add_array(arena, root, "libraries");
    FOR_EACH (const ReviewLibrary, library, &review->libraries)
        value_append(arena, list,
                     value_pack(arena, "{ss?sssosI}", "rocm", library->rocm, "use", library->use, "cuda",
                                value_text(arena, library->cuda.items[0]->title), "files",
                                as_number(library->files)));
    list = value_add_array(arena, root, "compatHeaders");
    FOR_EACH (const AddedFile, header, &review->compat_headers)
        value_append(
            arena, list,
            value_pack(arena, "{sss[o]}", "path", header->output, "pieces", value_text(arena, header->text)));
    return root;
}

static void add_data(Buffer *out, const Review *review) {
    add_block(out, "review", review_value(review));
    FOR_EACH (ReviewFile *const, file, &review->files)
        if (is_shown(*file))
            add_block(out, str_format(out->arena, "text-%zu", (*file)->index).data,
                      pieces_value(out->arena, *file));
}

static Str page_file(Str name) {
    for (const EmbeddedFile *file = embedded_page; file->name; file++)
        if (str_is(name, path_name(file->name)))
            return (Str){file->data, file->length};
    return str("");
}

/* In the template, a line "@name" stands for that file of page/, and "@data" for the review. */
Str review_as_html(const Review *review) {
    Buffer out = {.arena = review->arena};
    for (Str rest = page_file(str("page.html")); rest.length;) {
        Str line = str_cut(&rest, '\n');
        if (str_is(line, "@data"))
            add_data(&out, review);
        else if (str_starts(line, str("@")))
            buffer_add(&out, page_file(str_from(line, 1)));
        else
            buffer_format(&out, "%.*s\n", STR_ARG(line));
    }
    return buffer_text(&out);
}

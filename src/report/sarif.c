/* The diagnostics as SARIF 2.1.0, within what GitHub's code scanning takes. */
#include "report/json_values.h"
#include "report/unicode.h"
#include "report/wording.h"

/* Code scanning refuses a run with more results. */
enum { MAX_RESULTS = 25000 };

static const char SCHEMA[] =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

typedef struct {
    const Review *review;
    Arena *arena;
    json_t *rules;
    json_t *results;
    json_t *notifications;
    /* From a code to its place among the rules. */
    Map places;
    Ruler ruler;
} Sarif;

/* In a message, braces stand for arguments, and [text](target) is a link. */
static json_t *message_value(Arena *arena, Str text) {
    text = str_replace(arena, str_replace(arena, text, str("{"), str("{{")), str("}"), str("}}"));
    if (str_find(text, str("](")) != NOT_FOUND) {
        text = str_replace(arena, text, str("\\"), str("\\\\"));
        text = str_replace(arena, str_replace(arena, text, str("["), str("\\[")), str("]"), str("\\]"));
    }
    return value_pack(arena, "{so}", "text", value_text(arena, text));
}

static Str first_sentence(Str text) {
    size_t stop = str_find(text, str(". "));
    return stop == NOT_FOUND ? text : str_slice(text, 0, stop + 1);
}

static json_t *rule_value(const Sarif *sarif, const char *name) {
    Arena *arena = sarif->arena;
    const Code *code = tables_code(sarif->review->tables, str(name));
    Str meaning = code ? code->explanation : str(name);
    return value_pack(arena, "{sssssososos{s[s]}}", "id", name, "name", name, "shortDescription",
                      message_value(arena, first_sentence(meaning)), "fullDescription",
                      message_value(arena, meaning), "help", message_value(arena, meaning), "properties",
                      "tags", "portability");
}

static size_t rule_place(Sarif *sarif, const char *code) {
    size_t *place = map_get(&sarif->places, str(code));
    if (!place) {
        map_put(sarif->arena, &sarif->places, str(code), place = NEW(sarif->arena, size_t));
        *place = json_array_size(sarif->rules);
        value_append(sarif->arena, sarif->rules, rule_value(sarif, code));
    }
    return *place;
}

/* Code scanning shows nothing without a line, so what is about a whole file stands at its first. */
static json_t *region_value(Arena *arena, Ruler *ruler, const Site *site) {
    const Diagnostic *diagnostic = site->diagnostic;
    Region region = unicode_region(ruler, &site->file->lines, diagnostic->offset, diagnostic->length);
    if (region.start.line != diagnostic->line || diagnostic->length == 0)
        return value_pack(arena, "{sI}", "startLine", as_number(diagnostic->line ? diagnostic->line : 1));
    return value_pack(arena, "{sIsIsIsI}", "startLine", as_number(region.start.line), "startColumn",
                      as_number(region.start.column), "endLine", as_number(region.end.line), "endColumn",
                      as_number(region.end.column));
}

static Str full_message(Arena *arena, const Diagnostic *diagnostic) {
    return str_format(arena, "%s%s%s", diagnostic->message, *diagnostic->advice ? ". " : "",
                      diagnostic->advice);
}

static void add_result(Sarif *sarif, const Site *site) {
    Arena *arena = sarif->arena;
    const Diagnostic *diagnostic = site->diagnostic;
    json_t *location = value_pack(arena, "{s{s{ssss}so}}", "physicalLocation", "artifactLocation", "uri",
                                  uri_escape(arena, str(site->file->repository_path)).data, "uriBaseId",
                                  "%SRCROOT%", "region", region_value(arena, &sarif->ruler, site));
    value_append(arena, sarif->results,
                 value_pack(arena, "{sssIsssos[o]}", "ruleId", diagnostic->code, "ruleIndex",
                            as_number(rule_place(sarif, diagnostic->code)), "level",
                            LEVEL_WORDS[diagnostic->level], "message",
                            message_value(arena, full_message(arena, diagnostic)), "locations", location));
}

/* In SARIF a notification at the level of an error means that the whole run failed. */
static void notify(Sarif *sarif, Level level, Str text) {
    level = level == LEVEL_ERROR ? LEVEL_WARNING : level;
    value_append(sarif->arena, sarif->notifications,
                 value_pack(sarif->arena, "{ssso}", "level", LEVEL_WORDS[level], "message",
                            message_value(sarif->arena, text)));
}

/* A result must lie in the repository; the rest are about the run. */
static void add_notification(Sarif *sarif, const Diagnostic *diagnostic) {
    notify(sarif, diagnostic->level,
           str_format(sarif->arena, "%s: %s [%s]", *diagnostic->path ? diagnostic->path : "chipify",
                      full_message(sarif->arena, diagnostic).data, diagnostic->code));
}

/* The gravest come first, and so they are the ones that stay. */
static void add_sites(Sarif *sarif) {
    size_t left_out = 0;
    for (int level = LEVEL_ERROR; level >= LEVEL_NOTE; level--) {
        FOR_EACH (const Site, site, &sarif->review->sites) {
            if ((int)site->diagnostic->level != level)
                continue;
            if (!site_is_in_input(site))
                add_notification(sarif, site->diagnostic);
            else if (json_array_size(sarif->results) < MAX_RESULTS)
                add_result(sarif, site);
            else
                left_out++;
        }
    }
    if (left_out)
        notify(sarif, LEVEL_WARNING,
               str_format(sarif->arena,
                          "Code scanning takes %d results, so this file lacks %zu. The JSON and HTML reports "
                          "have them all.",
                          MAX_RESULTS, left_out));
}

Str review_as_sarif(const Review *review) {
    Arena *arena = review->arena;
    Sarif sarif = {review, arena, .rules = value_pack(arena, "[]"), .results = value_pack(arena, "[]"),
                   .notifications = value_pack(arena, "[]")};
    add_sites(&sarif);
    json_t *tool = value_pack(arena, "{s{ssssso}}", "driver", "name", "chipify", "semanticVersion",
                              review->version, "rules", sarif.rules);
    /* A run that fails as a whole writes no report. For one that says it did, code scanning drops the
     * results. */
    json_t *invocation = value_pack(arena, "{sbso}", "executionSuccessful", true,
                                    "toolExecutionNotifications", sarif.notifications);
    json_t *run = value_pack(arena, "{sosss[o]so}", "tool", tool, "columnKind", "utf16CodeUnits",
                             "invocations", invocation, "results", sarif.results);
    return value_dump(arena,
                      value_pack(arena, "{sss[o]ss}", "version", "2.1.0", "runs", run, "$schema", SCHEMA),
                      JSON_INDENT(1));
}

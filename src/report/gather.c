#include "report/gather.h"

#include "base/file.h"
#include "report/left_builds.h"

typedef struct {
    Review review;
    const Options *options;
    const Results *results;
    const Mirrored *mirrored;
    /* From each path that a diagnostic may have to the file that it is about. */
    Map by_path;
} Gathering;

/* Some name its output, or its hand fix. */
static void claim_paths(Gathering *gathering, const Diagnostics *diagnostics, ReviewFile *file) {
    FOR_EACH (const Diagnostic, diagnostic, diagnostics)
        if (*diagnostic->path && !map_get(&gathering->by_path, str(diagnostic->path)))
            map_put(gathering->review.arena, &gathering->by_path, str(diagnostic->path), file);
}

static void add_file(Gathering *gathering, size_t place, const char *base) {
    Arena *arena = gathering->review.arena;
    const Result *result = gathering->results->list.items[place];
    const Delivery *delivery =
        gathering->mirrored->deliveries ? &gathering->mirrored->deliveries[place] : NULL;
    const Entry *entry = result->entry;
    const char *within = base ? path_within(entry->location, base) : NULL;
    bool is_shown = !result->header && (result->edits.count || result->diagnostics.count);
    ReviewFile *file = NEW(arena, ReviewFile);
    *file = (ReviewFile){
        .path = entry->path,
        .repository_path = within && *within ? within : entry->relative,
        .output = result_is_kept(gathering->results->scope, result) ? result->output : NULL,
        .is_changed = result->is_changed,
        .has_failed = result->has_failed || (delivery && delivery->outcome == OUTCOME_FAILED),
        .describes_build = result_describes_build(result),
        .is_left_for_cuda = build_is_left_for_cuda(arena, gathering->options, gathering->results, result),
        .text = is_shown ? result->text : (Str){0},
        .edits = is_shown && !result->has_failed ? result->edits : (Edits){0},
        .libraries = result->libraries};
    PUSH(arena, &gathering->review.files, file);
    map_put(arena, &gathering->by_path, str(file->path), file);
    claim_paths(gathering, &result->diagnostics, file);
    if (delivery)
        claim_paths(gathering, &delivery->diagnostics, file);
}

static void add_files(Gathering *gathering) {
    Review *review = &gathering->review;
    const Input *input = NULL;
    const char *base = NULL;
    for (size_t i = 0; i < gathering->results->list.count; i++) {
        const Result *result = gathering->results->list.items[i];
        if (result->header)
            PUSH(review->arena, &review->compat_headers,
                 (AddedFile){result->output, result_content(review->arena, result)});
        if (!result_is_input(result))
            continue;
        if (result->entry->input != input)
            base = file_project_root(review->arena, (input = result->entry->input)->root);
        add_file(gathering, i, base);
    }
}

/* Headers outside the inputs are no part of the review, and nor is what only NVIDIA builds include. */
static void link_includers(Gathering *gathering) {
    FOR_EACH (const Result *const, result, &gathering->results->list) {
        if (!(*result)->file)
            continue;
        ReviewFile *includer = map_get(&gathering->by_path, str((*result)->entry->path));
        FOR_EACH (const Include, include, &(*result)->file->includes) {
            const Result *target =
                include->live ? results_of_file(gathering->results, include->target) : NULL;
            ReviewFile *header = target ? map_get(&gathering->by_path, str(target->entry->path)) : NULL;
            if (header)
                PUSH(gathering->review.arena, &header->includers, includer);
        }
    }
}

Review review_gather(Arena *arena, const Options *options, const Results *results, const Mirrored *mirrored,
                     const Compiled *compiled, const Diagnostics *diagnostics) {
    Gathering gathering = {{.arena = arena,
                            .tables = results->project->tables,
                            .version = CHIPIFY_VERSION_TEXT,
                            .sources = options->sources,
                            .output = options->output,
                            .compiled = compiled,
                            .is_portable = options->portable},
                           options,
                           results,
                           .mirrored = mirrored};
    Review *review = &gathering.review;
    add_files(&gathering);
    link_includers(&gathering);
    /* They are copied, since the list moves when a report fails and adds its error. */
    FOR_EACH (const Diagnostic, diagnostic, diagnostics) {
        Diagnostic *copy = NEW(arena, Diagnostic);
        *copy = *diagnostic;
        PUSH(arena, &review->sites,
             (Site){copy, map_get(&gathering.by_path, str(copy->path)), review->sites.count});
    }
    review_conclude(review);
    return *review;
}

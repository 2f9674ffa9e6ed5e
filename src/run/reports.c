/* Gathers what the jobs left into a review, and writes it in each format that was asked for. */
#include "base/file.h"
#include "base/path.h"
#include "report/patch.h"
#include "report/review.h"
#include "run/run.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct {
    const char *extension;
    /* How every such report starts, white space aside. */
    const char *opening;
    Str (*render)(const Review *review);
} Format;

static const Format FORMATS[] = {
    {".json", "{\"format\":\"chipify-report\"", review_as_json},
    {".html", "<!doctypehtml><!--chipify-report-->", review_as_html},
    {".md", "<!--chipify-report-->", review_as_markdown},
    {".sarif", "{\"version\":\"2.1.0\",\"runs\":[{\"tool\":{\"driver\":{\"name\":\"chipify\"",
     review_as_sarif},
};

static const Format *format_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (str_equal_ignoring_case(path_extension(str(path)), str(FORMATS[i].extension)))
            return &FORMATS[i];
    return NULL;
}

static bool opens_with(Str text, const char *opening) {
    for (size_t i = 0; *opening && i < text.length; i++)
        if (!is_space(text.data[i]) && text.data[i] != *opening++)
            return false;
    return !*opening;
}

static bool refuse(ChipifyRun *run, const char *path, const char *reason) {
    log_add(run_log(run), LEVEL_ERROR, "blocked-output", path, "no report is written here, since %s", reason)
        ->advice = "Give --report another name.";
    return false;
}

/* A slip of the hand, such as --report README.md, must lose nothing. */
static bool may_replace(ChipifyRun *run, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        if (errno == ENOENT)
            return true;
        log_system_error(run_log(run), path, "use this path", errno);
        return false;
    }
    if (S_ISDIR(status.st_mode))
        return refuse(run, path, "this is a folder");
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    char start[512];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = descriptor < 0 ? -1 : file_read_some(descriptor, start, sizeof start);
    if (descriptor >= 0)
        close(descriptor);
    return (length > 0 && opens_with((Str){start, (size_t)length}, format_of(path)->opening)) ||
           refuse(run, path, "this file is not one of chipify's reports");
}

static bool has_other_use(ChipifyRun *run, const char *path) {
    const Options *options = &run->options;
    const char *const others[] = {options->output, options->patch, options->baseline, options->fixes,
                                  options->save_fixes};
    bool is_used = false;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        is_used |= others[i] && file_is_same(&run->scratch, path, others[i]);
    FOR_EACH (const char *const, source, &options->sources)
        is_used |= file_is_same(&run->scratch, path, *source);
    return is_used;
}

static bool check_report(ChipifyRun *run, const char *path) {
    if (!format_of(path)) {
        log_add(run_log(run), LEVEL_ERROR, "usage", "",
                "--report takes a file that ends in .html, .md, .json or .sarif, not '%s'", path);
        return false;
    }
    return has_other_use(run, path) ? refuse(run, path, "this run has another use for the path")
                                    : may_replace(run, path);
}

bool run_check_reports(ChipifyRun *run) {
    bool are_sound = true;
    FOR_EACH (const char *, path, &run->options.reports)
        are_sound &= check_report(run, *path);
    return are_sound;
}

static ReviewFile *file_for(Arena *arena, const Job *job, const char *base) {
    const Entry *entry = &job->entry;
    const char *within = base ? path_within(entry->location, base) : NULL;
    ReviewFile *file = NEW(arena, ReviewFile);
    *file = (ReviewFile){.path = entry->path,
                         .repository_path = within && *within ? within : entry->relative,
                         .output = job->is_kept ? job->output : NULL,
                         .is_changed = job->is_changed,
                         .has_failed = job->failed || job->outcome == OUTCOME_FAILED,
                         .text = job->text,
                         .libraries = job->libraries};
    /* Line directives hold absolute paths, and nothing to review. */
    FOR_EACH (const Edit, edit, &job->edits)
        if (edit->rule != RULE_LINE_DIRECTIVE)
            PUSH(arena, &file->edits, *edit);
    return file;
}

static void add_files(ChipifyRun *run, Review *review, Map *by_path) {
    Arena *arena = review->arena;
    const Input *input = NULL;
    const char *base = NULL;
    FOR_EACH (Job *, item, &run->jobs) {
        const Job *job = *item;
        if (!job->output || !job->entry.input || job->entry.kind == ENTRY_FOLDER)
            continue;
        if (job->entry.input != input)
            base = patch_base(arena, input = job->entry.input);
        ReviewFile *file = file_for(arena, job, base);
        PUSH(arena, &review->files, file);
        map_put(arena, by_path, str(file->path), file);
        /* Some name its output, or its hand fix. */
        FOR_EACH (const Diagnostic, diagnostic, &job->diagnostics)
            if (*diagnostic->path && !map_get(by_path, str(diagnostic->path)))
                map_put(arena, by_path, str(diagnostic->path), file);
    }
}

/* Headers outside the inputs are no part of the review, and nor is what only NVIDIA builds include. */
static void link_includers(ChipifyRun *run, Arena *arena, const Map *by_path) {
    FOR_EACH (Job *, job, &run->jobs) {
        ReviewFile *includer =
            (*job)->file && (*job)->output ? map_get(by_path, str((*job)->entry.path)) : NULL;
        if (!includer)
            continue;
        FOR_EACH (const Include, include, &(*job)->file->includes) {
            const Job *target = include->live && include->target ? include->target->job : NULL;
            ReviewFile *header = target && target->output ? map_get(by_path, str(target->entry.path)) : NULL;
            if (header)
                PUSH(arena, &header->includers, includer);
        }
    }
}

static void add_compat_headers(ChipifyRun *run, Review *review) {
    Set needed = {0};
    FOR_EACH (Job *, job, &run->jobs)
        set_merge(&needed, (*job)->compat);
    FOR_EACH (const Compat, compat, &run->tables->compats)
        if (set_has(needed, compat->id))
            PUSH(review->arena, &review->compat_headers,
                 (AddedFile){path_join(review->arena, COMPAT_FOLDER, compat->name), compat->text});
}

static Review gather_review(ChipifyRun *run) {
    Review review = {.arena = &run->scratch,
                     .tables = run->tables,
                     .version = chipify_version(),
                     .sources = run->options.sources,
                     .output = run->options.output};
    Map by_path = {0};
    add_files(run, &review, &by_path);
    link_includers(run, review.arena, &by_path);
    add_compat_headers(run, &review);
    /* They are copied, since the run's list moves when a report fails and adds its error. */
    FOR_EACH (const Diagnostic, diagnostic, &run->diagnostics) {
        Diagnostic *copy = NEW(review.arena, Diagnostic);
        *copy = *diagnostic;
        PUSH(review.arena, &review.sites,
             (Site){copy, map_get(&by_path, str(copy->path)), review.sites.count});
    }
    review_conclude(&review);
    return review;
}

static bool is_an_output(ChipifyRun *run, const char *real) {
    const char *folder = run->options.output ? file_real_path(&run->scratch, run->options.output) : NULL;
    const char *within = folder ? path_within(real, folder) : NULL;
    const Job *job = within ? map_get(&run->by_output, str(within)) : NULL;
    return job && job->is_kept;
}

static void write_report(ChipifyRun *run, const Review *review, const char *path) {
    Arena *arena = &run->scratch;
    const char *real = file_real_path(arena, path);
    if (real && is_an_output(run, real)) {
        refuse(run, path, "the translation has a file of this name");
        return;
    }
    if (!may_replace(run, path))
        return;
    int error = file_make_folders(arena, path_folder(arena, path));
    if (!error)
        error =
            file_replace(arena, real && file_is_regular(path) ? real : path, format_of(path)->render(review));
    if (error)
        log_system_error(run_log(run), path, "write it", error);
}

void run_write_reports(ChipifyRun *run) {
    if (run->options.reports.count == 0)
        return;
    Review review = gather_review(run);
    size_t known = run->diagnostics.count;
    FOR_EACH (const char *, path, &run->options.reports)
        write_report(run, &review, *path);
    run->totals.counts[LEVEL_ERROR] += run->diagnostics.count - known;
}

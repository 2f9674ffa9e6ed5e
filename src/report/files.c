#include "report/files.h"

#include "base/file.h"
#include "report/gather.h"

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

static bool refuse(Log log, const char *path, const char *reason) {
    log_add(log, LEVEL_ERROR, "blocked-output", path, "no report is written here, since %s", reason)->advice =
        "Give --report another name.";
    return false;
}

/* A slip of the hand, such as --report README.md, must lose nothing. */
static bool may_replace(Log log, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        if (errno == ENOENT)
            return true;
        log_system_error(log, path, "use this path", errno);
        return false;
    }
    if (S_ISDIR(status.st_mode))
        return refuse(log, path, "this is a folder");
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    char start[512];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = descriptor < 0 ? -1 : file_read_some(descriptor, start, sizeof start);
    if (descriptor >= 0)
        close(descriptor);
    return (length > 0 && opens_with((Str){start, (size_t)length}, format_of(path)->opening)) ||
           refuse(log, path, "this file is not one of chipify's reports");
}

static bool has_other_use(const Options *options, Arena *arena, const char *path) {
    Strings others = options_own_paths(arena, options);
    bool is_used = false;
    FOR_EACH (const char *const, source, &options->sources)
        PUSH(arena, &others, *source);
    FOR_EACH (const char *const, other, &others) {
        bool is_report = false;
        FOR_EACH (const char *const, report, &options->reports)
            is_report |= *report == *other;
        is_used |= !is_report && file_is_same(arena, path, *other);
    }
    return is_used;
}

bool reports_check(const Options *options, Log log) {
    bool are_sound = true;
    FOR_EACH (const char *const, path, &options->reports) {
        if (!format_of(*path))
            are_sound = REFUSE_USAGE(
                log, "--report takes a file that ends in .html, .md, .json or .sarif, not '%s'", *path);
        else if (has_other_use(options, log.arena, *path))
            are_sound = refuse(log, *path, "this run has another use for the path");
        else
            are_sound &= may_replace(log, *path);
    }
    return are_sound;
}

static bool is_an_output(const Review *review, const Results *results, const char *real) {
    const char *folder = review->output ? file_real_path(review->arena, review->output) : NULL;
    const char *within = folder ? path_within(real, folder) : NULL;
    const Result *result = within ? results_at(results, within) : NULL;
    return result && result_is_kept(results->scope, result);
}

static void write_report(const Review *review, const Results *results, const char *path, Log log) {
    Arena *arena = review->arena;
    const char *real = file_real_path(arena, path);
    if (real && is_an_output(review, results, real)) {
        refuse(log, path, "the translation has a file of this name");
        return;
    }
    if (!may_replace(log, path))
        return;
    int error = file_make_folders(arena, path_folder(arena, path));
    if (!error)
        error =
            file_replace(arena, real && file_is_regular(path) ? real : path, format_of(path)->render(review));
    if (error)
        log_system_error(log, path, "write it", error);
}

void reports_write(const Options *options, const Results *results, const Mirrored *mirrored,
                   const Compiled *compiled, Arena *scratch, Log log) {
    if (options->reports.count == 0)
        return;
    Review review = review_gather(scratch, options, results, mirrored, compiled, log.list);
    FOR_EACH (const char *const, path, &options->reports)
        write_report(&review, results, *path, log);
}

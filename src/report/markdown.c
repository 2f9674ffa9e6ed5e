/* A summary that fits a pull-request comment, whatever the tree. Text that is not ours stands in code spans,
 * where it can neither format, link nor mention anyone. Tables are avoided: they look for '|' even there. */
#include "base/buffer.h"
#include "report/pull_request.h"
#include "report/unicode.h"
#include "report/wording.h"

enum { MAX_CAUSES = 10, MAX_FILES = 10, MAX_KERNELS = 10, MAX_TEXT = 300 };

/* One line of Unicode, cut short if it is long. */
static Str one_line(Arena *arena, const char *bytes) {
    Str text = unicode_text(arena, str(bytes));
    size_t length = text.length < MAX_TEXT ? text.length : MAX_TEXT;
    while (length < text.length && (text.data[length] & 0xc0) == 0x80)
        length--;
    Buffer line = {.arena = arena};
    for (size_t i = 0; i < length; i++)
        buffer_add(&line, (unsigned char)text.data[i] < ' ' ? str(" ") : str_slice(text, i, i + 1));
    buffer_put(&line, length < text.length ? "..." : "");
    return buffer_text(&line);
}

static bool has_backtick_run(Str text, size_t length) {
    size_t run = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] != '`' && run == length)
            return true;
        run = text.data[i] == '`' ? run + 1 : 0;
    }
    return run == length;
}

/* The shortest fence that will do, since GitHub's parser takes none of over 80 backticks. */
static void add_code(Buffer *out, Str text) {
    Buffer backticks = {.arena = out->arena};
    do
        buffer_put(&backticks, "`");
    while (has_backtick_run(text, backticks.length));
    const char *fence = buffer_text(&backticks).data;
    const char *pad = str_find_byte(text, '`') == NOT_FOUND ? "" : " ";
    buffer_format(out, "%s%s%.*s%s%s", fence, pad, STR_ARG(text), pad, fence);
}

static bool is_plain_word(Str word) {
    for (size_t i = 0; i < word.length; i++) {
        char byte = word.data[i];
        bool is_in_number = byte == '.' && i + 1 < word.length && is_digit(word.data[i + 1]);
        if (byte == '_' || !(is_word_byte(byte) || is_one_of(byte, "'-") || is_in_number))
            return false;
    }
    return true;
}

static void add_word(Buffer *out, Str word) {
    size_t end = word.length;
    while (end > 0 && is_one_of(word.data[end - 1], ".,;:"))
        end--;
    Str core = str_slice(word, 0, end);
    if (end > 2 && word.data[0] == '\'' && word.data[end - 1] == '\'')
        add_code(out, str_slice(core, 1, end - 1));
    else if (is_plain_word(core))
        buffer_add(out, core);
    else
        add_code(out, core);
    buffer_add(out, str_from(word, end));
}

/* A message mixes our words with the user's. It must not start a line, where "1." or "-" would mean more. */
static void add_prose(Buffer *out, const char *prose) {
    Str rest = one_line(out->arena, prose);
    for (Str word; (word = str_cut_word(&rest)).length;) {
        buffer_put(out, " ");
        add_word(out, word);
    }
}

static void add_place(Buffer *out, const char *path, uint32_t line) {
    Str shown = one_line(out->arena, path);
    add_code(out, line ? str_format(out->arena, "%s:%u", shown.data, line) : shown);
}

static void add_totals(Buffer *out, const Review *review) {
    const size_t *verdicts = review->verdicts;
    buffer_format(out,
                  "| Ready | Wait for a header | Need work | Failed | Unchanged | Edits | Warnings |\n"
                  "|--:|--:|--:|--:|--:|--:|--:|\n"
                  "| %zu | %zu | %zu | %zu | %zu | %zu | %zu |\n",
                  verdicts[VERDICT_READY], verdicts[VERDICT_WAITING],
                  verdicts[VERDICT_DOES_NOT_COMPILE] + verdicts[VERDICT_NEEDS_WORK], verdicts[VERDICT_FAILED],
                  verdicts[VERDICT_UNCHANGED], review->edits, review->levels[LEVEL_WARNING]);
    buffer_put(out, "\n**Checked:**");
    add_prose(out, review_checks(review));
    buffer_put(out, "\n");
}

static void add_open_builds(Buffer *out, const ReviewFiles *builds) {
    for (size_t i = 0; i < builds->count && i < MAX_FILES; i++) {
        buffer_put(out, i ? ", " : "\n**Build files that need work:** ");
        add_place(out, builds->items[i]->path, 0);
    }
    if (builds->count > MAX_FILES)
        buffer_format(out, " and %zu more", builds->count - MAX_FILES);
    buffer_put(out, builds->count ? "\n" : "");
}

static void add_libraries(Buffer *out, const Review *review, const char *title, const char *uses) {
    size_t listed = 0;
    FOR_EACH (const ReviewLibrary, library, &review->libraries) {
        if (!str_in(str(library->use), uses))
            continue;
        if (listed++ == 0)
            buffer_format(out, "\n**%s:** ", title);
        else
            buffer_put(out, ", ");
        buffer_add(out, library->rocm ? str(library->rocm) : library->cuda.items[0]->title);
        if (strcmp(library->use, "optional") == 0)
            buffer_put(out, " (optional)");
        else if (strcmp(library->use, "manual") == 0)
            buffer_format(out, " (from %.*s)", STR_ARG(library->cuda.items[0]->title));
    }
    buffer_put(out, listed ? "\n" : "");
}

static void add_cause(Buffer *out, const ReviewCause *cause, size_t rank) {
    Arena *arena = out->arena;
    const Diagnostic *first = cause->sites.items[0].diagnostic;
    buffer_format(out, "%zu. **%s%s:**", rank, first->level == LEVEL_ERROR ? "Error in " : "",
                  cause->blocked ? count_of(arena, cause->blocked, "file") : "the run");
    add_prose(out, first->message);
    if (cause->names > 1)
        buffer_format(out, "; likewise %s", count_of(arena, cause->names - 1, "other name"));
    buffer_format(out, " (`%s`)<br>%s", first->code, count_of(arena, cause->sites.count, "site"));
    if (*first->path) {
        buffer_put(out, cause->sites.count > 1 ? ", first " : ", ");
        add_place(out, first->path, first->line);
    }
    buffer_put(out, ".");
    add_prose(out, first->advice);
    buffer_put(out, "\n");
}

static void add_causes(Buffer *out, const Review *review) {
    size_t count = review->causes.count;
    if (count)
        buffer_put(out, "\n### Causes, by the files that each blocks\n\n");
    for (size_t i = 0; i < count && i < MAX_CAUSES; i++)
        add_cause(out, &review->causes.items[i], i + 1);
    if (count > MAX_CAUSES)
        buffer_format(out, "\nAnd %s.\n", count_of(out->arena, count - MAX_CAUSES, "more cause"));
}

static size_t count_open_sites(const ReviewFile *file) {
    size_t count = 0;
    FOR_EACH (const Site, site, &file->sites)
        count += site->diagnostic->level != LEVEL_NOTE;
    return count;
}

static int compare_files(const void *left_item, const void *right_item) {
    const ReviewFile *left = *(ReviewFile *const *)left_item;
    const ReviewFile *right = *(ReviewFile *const *)right_item;
    int order = COMPARE(right->verdict, left->verdict);
    order = order ? order : COMPARE(count_open_sites(right), count_open_sites(left));
    return order ? order : COMPARE(left->index, right->index);
}

static const char *trouble_of(Arena *arena, const ReviewFile *file) {
    if (file->has_failed)
        return "failed";
    if (count_open_sites(file))
        return count_of(arena, count_open_sites(file), "warning");
    return file->is_left_for_cuda ? "still builds with CUDA" : "does not compile";
}

static void add_files(Buffer *out, const Review *review) {
    ReviewFiles open = {0};
    FOR_EACH (ReviewFile *const, file, &review->files)
        if ((*file)->verdict >= VERDICT_DOES_NOT_COMPILE)
            PUSH(out->arena, &open, *file);
    if (open.count == 0)
        return;
    SORT(&open, compare_files);
    buffer_put(out, "\n<details><summary>Files that need work</summary>\n\n");
    for (size_t i = 0; i < open.count && i < MAX_FILES; i++) {
        const ReviewFile *file = open.items[i];
        buffer_put(out, "- ");
        add_place(out, file->path, 0);
        buffer_format(out, ": %s\n", trouble_of(out->arena, file));
    }
    if (open.count > MAX_FILES)
        buffer_format(out, "- and %s\n", count_of(out->arena, open.count - MAX_FILES, "more file"));
    buffer_put(out, "\n</details>\n");
}

static void add_places_to_tune(Buffer *out, const Sites *notes) {
    if (notes->count == 0)
        return;
    buffer_format(out, "\n### Places to tune\n\n%s (<" ROCWMMA_ADDRESS ">).\n\n",
                  tuning_summary(out->arena, notes->count));
    for (size_t i = 0; i < notes->count && i < MAX_KERNELS; i++) {
        const Diagnostic *note = notes->items[i].diagnostic;
        buffer_put(out, "- ");
        add_code(out, one_line(out->arena, note->cause));
        buffer_put(out, " at ");
        add_place(out, note->path, note->line);
        buffer_put(out, "\n");
    }
    if (notes->count > MAX_KERNELS)
        buffer_format(out, "- and %s\n", count_of(out->arena, notes->count - MAX_KERNELS, "more kernel"));
}

static void add_closing(Buffer *out, const Review *review) {
    size_t edits[TRUST_HEURISTIC + 1] = {0};
    FOR_EACH (ReviewFile *const, file, &review->files)
        FOR_EACH (const Edit, edit, &(*file)->edits)
            edits[rule_wording(edit->rule)->trust]++;
    buffer_format(out,
                  "\nEdits that are more than a plain rename: %zu, of which heuristic: %zu. "
                  "`--report FILE.html` shows every edit and warning.\n",
                  edits[TRUST_WORTH_A_LOOK] + edits[TRUST_HEURISTIC], edits[TRUST_HEURISTIC]);
}

static void add_state(Buffer *out, const Review *review) {
    buffer_put(out, "\n### What was checked\n\n**By chipify:**");
    add_prose(out, review_checks(review));
    bool is_done = !review->causes.count && !review->open_builds.count && !review->compiled->failures;
    buffer_format(
        out, "\n\n### What is left\n\n%s\n",
        is_done
            ? "chipify found nothing that needs a person. Run the tests on an AMD GPU."
            : str_format(out->arena, "%s. Then run the tests on an AMD GPU.", review_headline(review)).data);
}

Str review_as_markdown(const Review *review) {
    Buffer out = {.arena = review->arena};
    bool is_request = review->is_portable && review->compat_headers.count;
    buffer_put(&out, "<!-- chipify-report -->\n");
    if (is_request) {
        describe_pull_request(&out, review);
    } else {
        buffer_format(&out, "## CUDA to HIP: %s\n\n", review_headline(review));
        add_totals(&out, review);
    }
    add_libraries(&out, review, "ROCm libraries needed", "required optional");
    add_libraries(&out, review, "To port to by hand", "manual");
    add_libraries(&out, review, "ROCm has nothing for", "none");
    if (is_request)
        add_state(&out, review);
    add_open_builds(&out, &review->open_builds);
    add_causes(&out, review);
    add_files(&out, review);
    add_places_to_tune(&out, &review->tuning);
    if (!is_request)
        add_closing(&out, review);
    return buffer_text(&out);
}

#include "report/review.h"

#include "toolchain/libraries.h"

static void judge_alone(ReviewFile *file) {
    file->verdict = file->is_changed ? VERDICT_READY : VERDICT_UNCHANGED;
    FOR_EACH (const Site, site, &file->sites) {
        file->has_failed |= site->diagnostic->level == LEVEL_ERROR;
        if (site->diagnostic->level == LEVEL_WARNING)
            file->verdict = VERDICT_NEEDS_WORK;
    }
    if (file->has_failed)
        file->verdict = VERDICT_FAILED;
}

/* Walks up the include graph, again and again, without clearing its marks. */
typedef struct {
    Arena *arena;
    size_t *marks;
    size_t round;
    ReviewFiles reached;
} Climb;

static void climb_begin(Climb *climb) {
    climb->round++;
    climb->reached.count = 0;
}

static void climb_add(Climb *climb, ReviewFile *file) {
    if (climb->marks[file->index] != climb->round)
        PUSH(climb->arena, &climb->reached, file);
    climb->marks[file->index] = climb->round;
}

static void climb_to_includers(Climb *climb) {
    for (size_t i = 0; i < climb->reached.count; i++) {
        const ReviewFiles *includers = &climb->reached.items[i]->includers;
        FOR_EACH (ReviewFile *const, includer, includers)
            climb_add(climb, *includer);
    }
}

static void hold_up_includers(Climb *climb, ReviewFile *header) {
    climb_begin(climb);
    climb_add(climb, header);
    climb_to_includers(climb);
    FOR_EACH (ReviewFile *, file, &climb->reached) {
        if (*file == header || (*file)->verdict == VERDICT_UNCHANGED)
            continue;
        PUSH(climb->arena, &(*file)->awaited, header);
        if ((*file)->verdict == VERDICT_READY)
            (*file)->verdict = VERDICT_WAITING;
    }
}

static void weigh_cause(Climb *climb, ReviewCause *cause) {
    Map names = {0};
    climb_begin(climb);
    FOR_EACH (const Site, site, &cause->sites) {
        cause->names += map_add(climb->arena, &names, str(site->diagnostic->cause));
        if (site->file)
            climb_add(climb, site->file);
    }
    climb_to_includers(climb);
    FOR_EACH (ReviewFile *, file, &climb->reached)
        cause->blocked += (*file)->verdict != VERDICT_UNCHANGED;
}

static int compare_causes(const void *left_item, const void *right_item) {
    const ReviewCause *left = left_item;
    const ReviewCause *right = right_item;
    const Diagnostic *left_first = left->sites.items[0].diagnostic;
    const Diagnostic *right_first = right->sites.items[0].diagnostic;
    int order = COMPARE(right_first->level, left_first->level);
    order = order ? order : COMPARE(right->blocked, left->blocked);
    order = order ? order : COMPARE(right->sites.count, left->sites.count);
    order = order ? order : strcmp(left_first->code, right_first->code);
    return order ? order : strcmp(left_first->cause, right_first->cause);
}

/* Thirty names of a library that ROCm lacks are one piece of work. */
static Str cause_key(const Review *review, const Diagnostic *diagnostic) {
    Str name = str(diagnostic->cause);
    const Word *word = tables_word(review->tables, name);
    const NameRow *row = word && word->rows ? word->rows : tables_header(review->tables, name);
    row = row ? row : tables_prefix(review->tables, name);
    if (row && diagnostic->level == LEVEL_WARNING && set_has(review->untranslated, row->library->id))
        return row->library->name;
    return str_format(review->arena, "%d %s %s", (int)diagnostic->level, diagnostic->code, diagnostic->cause);
}

static void rank_causes(Review *review, Climb *climb) {
    Arena *arena = review->arena;
    Map places = {0};
    FOR_EACH (const Site, site, &review->sites) {
        const Diagnostic *diagnostic = site->diagnostic;
        if (diagnostic->level == LEVEL_NOTE)
            continue;
        Str key = cause_key(review, diagnostic);
        size_t *place = map_get(&places, key);
        if (!place) {
            map_put(arena, &places, key, place = NEW(arena, size_t));
            *place = review->causes.count;
            PUSH(arena, &review->causes, (ReviewCause){0});
        }
        PUSH(arena, &review->causes.items[*place].sites, *site);
    }
    FOR_EACH (ReviewCause, cause, &review->causes)
        weigh_cause(climb, cause);
    SORT(&review->causes, compare_causes);
}

/* Lists it for those of `used` that `names` has, if there are any, and returns them. */
static Set add_library(Review *review, ReviewLibrary entry, const char *names, Set used) {
    Set covered = {0};
    FOR_EACH (Library *const, library, &review->tables->libraries) {
        if (set_has(used, (*library)->id) && str_in((*library)->name, names)) {
            set_add(&covered, (*library)->id);
            PUSH(review->arena, &entry.cuda, *library);
        }
    }
    FOR_EACH (ReviewFile *, file, &review->files) {
        bool uses = false;
        FOR_EACH (const Library *, library, &entry.cuda)
            uses |= set_has((*file)->libraries, (*library)->id);
        entry.files += uses;
    }
    if (entry.cuda.count)
        PUSH(review->arena, &review->libraries, entry);
    if (!entry.rocm || strcmp(entry.use, "manual") == 0)
        set_merge(&review->untranslated, covered);
    return covered;
}

/* Nobody has to port to it where the output has a compatibility header of the CUDA library's name. */
static const char *use_of(const Review *review, const RocmLibrary *part) {
    Str ending = str_format(review->arena, COMPAT_FOLDER "/%s.h", part->cuda);
    FOR_EACH (const AddedFile, header, &review->compat_headers)
        if (strcmp(part->use, "manual") == 0 && str_ends(str(header->output), ending))
            return "optional";
    return part->use;
}

static void list_libraries(Review *review) {
    Set used = {0};
    Set covered = {0};
    FOR_EACH (ReviewFile *, file, &review->files)
        set_merge(&used, (*file)->libraries);
    RocmLibraries parts = rocm_libraries(review->arena);
    FOR_EACH (const RocmLibrary, part, &parts)
        set_merge(&covered,
                  add_library(review, (ReviewLibrary){.rocm = part->name, .use = use_of(review, part)},
                              part->cuda, used));
    FOR_EACH (Library *const, library, &review->tables->libraries)
        if (!set_has(covered, (*library)->id) && !str_is((*library)->name, "user"))
            add_library(review, (ReviewLibrary){.use = "none"},
                        str_copy(review->arena, (*library)->name).data, used);
}

static void judge_build(const Compiled *compiled, ReviewFile *file) {
    file->verdict_as_read = file->verdict;
    file->fails_to_compile = map_get(&compiled->failing, str(file->path)) != NULL;
    file->compiles = !file->fails_to_compile && map_get(&compiled->passing, str(file->path));
    if (file->fails_to_compile && file->verdict <= VERDICT_READY)
        file->verdict = VERDICT_DOES_NOT_COMPILE;
    if (file->is_left_for_cuda && file->verdict < VERDICT_NEEDS_WORK)
        file->verdict = VERDICT_NEEDS_WORK;
}

static void count_file(Review *review, ReviewFile *file) {
    if ((file->describes_build || file->is_left_for_cuda) && file->verdict >= VERDICT_NEEDS_WORK)
        PUSH(review->arena, &review->open_builds, file);
    review->verdicts[file->verdict]++;
    review->changed += file->is_changed;
    review->edits += file->edits.count;
}

void review_conclude(Review *review) {
    Arena *arena = review->arena;
    FOR_EACH (const Site, site, &review->sites) {
        review->levels[site->diagnostic->level]++;
        if (names_kernel_to_tune(site->diagnostic))
            PUSH(arena, &review->tuning, *site);
        if (site->file)
            PUSH(arena, &site->file->sites, *site);
    }
    for (size_t i = 0; i < review->files.count; i++) {
        ReviewFile *file = review->files.items[i];
        file->index = i;
        file->lines = lines_index(arena, file->text.length ? file->text : str(""));
        judge_alone(file);
    }
    Climb climb = {arena, .marks = NEW_ARRAY(arena, size_t, review->files.count + 1)};
    FOR_EACH (ReviewFile *, file, &review->files)
        if ((*file)->verdict >= VERDICT_NEEDS_WORK)
            hold_up_includers(&climb, *file);
    list_libraries(review);
    rank_causes(review, &climb);
    FOR_EACH (ReviewFile *, file, &review->files) {
        judge_build(review->compiled, *file);
        count_file(review, *file);
    }
    review->is_ready =
        review->verdicts[VERDICT_READY] && !review->causes.count &&
        review->verdicts[VERDICT_READY] + review->verdicts[VERDICT_UNCHANGED] == review->files.count;
}

bool names_kernel_to_tune(const Diagnostic *diagnostic) {
    return diagnostic->level == LEVEL_NOTE && strcmp(diagnostic->code, "tuning") == 0;
}

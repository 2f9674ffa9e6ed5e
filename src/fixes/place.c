/* Finds where a fix's hunks belong. A hunk whose lines all stand in exactly one place goes there. Otherwise
 * each of its blocks is looked for alone: the lines that it removes must be there as they were, and exactly
 * one such place must be more like the hunk's context than any wrong place was when the fix was saved.
 *
 * Only places in the function that the block was saved in count. Lines are compared without their trailing
 * white space. Includes come and go with the translation, so they take up no distance. */
#include "base/buffer.h"
#include "base/encoding.h"
#include "base/lines.h"
#include "base/map.h"
#include "fixes/patch.h"
#include "rules/translated.h"

/* How many lines on each side of a block are compared, and how far one may have moved. */
enum { COMPARED_LINES = 48, SLACK = 3 };

/* Equal lines have equal numbers. One that the text lacks has 0. */
typedef uint32_t LineNumber;

typedef struct {
    Arena *arena;
    const Outline *outline;
    size_t mark;
    Lines lines;
    size_t count;
    Map by_text;
    LineNumber *numbers;
    bool *is_include;
} TargetText;

typedef struct {
    const TargetText *target;
    const Hunk *hunk;
    const LineNumber *numbers;
    /* They follow the top of the file, and so say nothing of which function a place is in. */
    bool doubts_includes;
} HunkLines;

typedef struct {
    size_t line;
    size_t end;
    uint64_t likeness;
    /* For an insertion, how firmly its neighbours hold it here. */
    unsigned hold;
} Place;

typedef VECTOR(Place) Places;

/* Whether a status is ignored in so many words depends on the options, and on the release of chipify. */
static Str significant(Arena *arena, Str line) {
    while (line.length && is_space(line.data[line.length - 1]))
        line.length--;
    bool has_cast = str_find(line, str(IGNORED_STATUS)) != NOT_FOUND;
    return has_cast ? str_replace(arena, line, str(IGNORED_STATUS), str("")) : line;
}

static bool is_include(Str line) {
    return str_starts(line, str("#include "));
}

static TargetText target_open(Arena *arena, const Outline *outline, Str text) {
    TargetText target = {arena, outline, .mark = encoding_mark_length(text)};
    target.lines = lines_index(arena, str_from(text, target.mark));
    target.count = lines_count(&target.lines);
    target.numbers = NEW_ARRAY(arena, LineNumber, target.count + 1);
    target.is_include = NEW_ARRAY(arena, bool, target.count + 1);
    for (size_t i = 0; i < target.count; i++) {
        Str line = significant(arena, lines_text(&target.lines, i));
        void **first = map_slot(arena, &target.by_text, line);
        target.numbers[i] = *first ? *(LineNumber *)*first : (LineNumber)i + 1;
        *first = &target.numbers[i];
        target.is_include[i] = is_include(line);
    }
    return target;
}

static size_t offset_of(const TargetText *target, size_t line) {
    return target->mark + lines_start(&target->lines, line);
}

static HunkLines pattern_open(const TargetText *target, const Hunk *hunk) {
    LineNumber *numbers = NEW_ARRAY(target->arena, LineNumber, hunk->old.count + 1);
    for (size_t i = 0; i < hunk->old.count; i++) {
        const LineNumber *found = map_get(&target->by_text, significant(target->arena, hunk->old.items[i]));
        numbers[i] = found ? *found : 0;
    }
    return (HunkLines){target, hunk, numbers, false};
}

/* The first line from `from` on where all of the hunk's old lines stand. memmem() takes linear time. */
static size_t find_whole(const HunkLines *pattern, size_t from) {
    const size_t size = sizeof(LineNumber);
    Str all = {(const char *)pattern->target->numbers, pattern->target->count * size};
    Str wanted = {(const char *)pattern->numbers, pattern->hunk->old.count * size};
    if (wanted.length == 0)
        return all.length == 0 && from == 0 ? 0 : NOT_FOUND;
    for (size_t at = from * size, found; (found = str_find(str_from(all, at), wanted)) != NOT_FOUND; at++)
        if ((at += found) % size == 0)
            return at / size;
    return NOT_FOUND;
}

static bool has_word(Str line) {
    for (size_t i = 0; i < line.length; i++)
        if (is_word_byte(line.data[i]))
            return true;
    return false;
}

/* Going by `step` from a line of each: 2 for each line of the hunk that is in its place, and 1 for each that
 * is near it. Blank lines and lone braces prove nothing. An index before the first wraps, and ends a loop. */
static uint64_t side_likeness(const HunkLines *pattern, size_t index, size_t line, size_t step) {
    const TargetText *target = pattern->target;
    uint64_t likeness = 0;
    size_t next = line;
    size_t slack = SLACK;
    for (size_t i = 0; i < COMPARED_LINES && index < pattern->hunk->old.count;
         i++, index += step, line += step) {
        slack++;
        if (!has_word(pattern->hunk->old.items[index]) ||
            (pattern->doubts_includes && is_include(pattern->hunk->old.items[index])))
            continue;
        size_t at = next;
        size_t left = slack;
        for (; left && at < target->count && target->numbers[at] != pattern->numbers[index]; at += step)
            left -= !target->is_include[at];
        if (left && at < target->count) {
            likeness += at == line ? 2 : 1;
            next = at + step;
            slack = SLACK;
        }
    }
    return likeness;
}

static uint64_t likeness_at(const HunkLines *pattern, const Block *block, size_t line, size_t end) {
    return side_likeness(pattern, block->first - 1, line - 1, SIZE_MAX) +
           side_likeness(pattern, block->first + block->removed, end, 1);
}

/* Where the removed lines end if they start at `line`, else NOT_FOUND. */
static size_t removal_end(const HunkLines *pattern, const Block *block, size_t line) {
    const TargetText *target = pattern->target;
    for (size_t i = 0; i < block->removed; line++) {
        if (line < target->count && target->numbers[line] == pattern->numbers[block->first + i])
            i++;
        else if (i == 0 || !target->is_include[line])
            return NOT_FOUND;
    }
    return line;
}

/* 3 if an insertion's neighbour on one side is right there, 2 if it is beyond includes, else 0. */
static unsigned side_hold(const HunkLines *pattern, size_t index, size_t line, size_t step) {
    const TargetText *target = pattern->target;
    const Strs *old = &pattern->hunk->old;
    while (index < old->count && !pattern->numbers[index] && is_include(old->items[index]))
        index += step;
    for (size_t at = line; index < old->count && at < target->count; at += step) {
        if (target->numbers[at] == pattern->numbers[index])
            return at == line ? 3 : 2;
        if (!target->is_include[at])
            break;
    }
    return 0;
}

/* Gaps with only includes between them are one place. */
static Places insertion_places(const HunkLines *pattern, const Block *block) {
    const TargetText *target = pattern->target;
    Places places = {0};
    Place best = {0};
    for (size_t line = 0; line <= target->count; line++) {
        unsigned hold = side_hold(pattern, block->first - 1, line - 1, SIZE_MAX) +
                        side_hold(pattern, block->first, line, 1);
        if (hold && hold >= best.hold)
            best = (Place){line, line, likeness_at(pattern, block, line, line), hold};
        if (best.hold && !target->is_include[line]) {
            PUSH(target->arena, &places, best);
            best = (Place){0};
        }
    }
    return places;
}

static Places places_for(const HunkLines *pattern, const Block *block) {
    if (block->removed == 0)
        return insertion_places(pattern, block);
    Places places = {0};
    for (size_t line = 0; line < pattern->target->count; line++) {
        size_t end = removal_end(pattern, block, line);
        if (end != NOT_FOUND)
            PUSH(pattern->target->arena, &places,
                 (Place){line, end, likeness_at(pattern, block, line, end), 0});
    }
    return places;
}

/* An insertion before a function's first line is not in it. */
static const Function *function_at(const TargetText *target, const Block *block, size_t line) {
    size_t offset = offset_of(target, line);
    const Function *function = outline_find(target->outline, offset);
    return function && (block->removed || function->start < offset) ? function : NULL;
}

bool fix_measure(Arena *arena, const Outline *outline, Fix *fix, Str text) {
    TargetText target = target_open(arena, outline, text);
    FOR_EACH (Hunk, hunk, fix) {
        HunkLines pattern = pattern_open(&target, hunk);
        size_t start = find_whole(&pattern, 0);
        if (start == NOT_FOUND || find_whole(&pattern, start + 1) != NOT_FOUND)
            return false;
        FOR_EACH (Block, block, &hunk->blocks) {
            const Function *function = function_at(&target, block, start + block->first);
            block->function = function ? function_label(function) : str("");
            Places places = places_for(&pattern, block);
            FOR_EACH (const Place, place, &places)
                if (place->line != start + block->first && place->likeness > block->alike)
                    block->alike = place->likeness;
        }
    }
    return true;
}

/* Does the patch still have the text's line ends? A checkout may have converted either. */
static bool has_same_ends(const HunkLines *pattern, const Block *block, Place place) {
    const Strs *old = &pattern->hunk->old;
    const TargetText *target = pattern->target;
    if (old->count == 0 || target->count == 0)
        return true;
    Str ours = old->items[block->first < old->count ? block->first : old->count - 1];
    Str theirs = lines_text(&target->lines, place.line < target->count ? place.line : target->count - 1);
    if (!str_ends(ours, str("\n")) || !str_ends(theirs, str("\n"))) {
        ours = old->items[0];
        theirs = lines_text(&target->lines, place.line >= block->first ? place.line - block->first : 0);
    }
    return str_ends(ours, str("\r\n")) == str_ends(theirs, str("\r\n"));
}

/* The includes that have come between the lines that the block removes. */
static void keep_includes(Buffer *text, const HunkLines *pattern, const Block *block, Place place) {
    const TargetText *target = pattern->target;
    for (size_t line = place.line, index = block->first; line < place.end; line++) {
        if (target->numbers[line] == pattern->numbers[index])
            index++;
        else
            buffer_add(text, lines_text(&target->lines, line));
    }
}

static Edit edit_for(const HunkLines *pattern, const Block *block, Place place) {
    const TargetText *target = pattern->target;
    Str whole = target->lines.text;
    Str ending = line_ending_near(whole, lines_start(&target->lines, place.line));
    bool is_verbatim = has_same_ends(pattern, block, place);
    Buffer text = {.arena = target->arena};
    if (place.line == target->count && whole.length && !str_ends(whole, str("\n")))
        buffer_add(&text, ending);
    keep_includes(&text, pattern, block, place);
    FOR_EACH (const Str, added, &block->added) {
        Str line = *added;
        bool is_ended = str_ends(line, str("\n"));
        if (is_ended && !is_verbatim)
            line.length -= str_ends(line, str("\r\n")) ? 2 : 1;
        buffer_add(&text, line);
        if (is_ended ? !is_verbatim : place.end < target->count || added != &LAST(&block->added))
            buffer_add(&text, ending);
    }
    return (Edit){(uint32_t)offset_of(target, place.line), (uint32_t)offset_of(target, place.end),
                  buffer_text(&text), RULE_FIX, .side = SIDE_LINE};
}

static size_t likeliest_place(const HunkLines *pattern, const Block *block) {
    size_t offset = NOT_FOUND;
    uint64_t best = 0;
    for (size_t line = 0; line < pattern->target->count; line++) {
        uint64_t likeness = likeness_at(pattern, block, line, line + block->removed);
        if (likeness > best) {
            best = likeness;
            offset = offset_of(pattern->target, line);
        }
    }
    return offset;
}

static bool has_function(const TargetText *target, Str label) {
    FOR_EACH (const Function, function, target->outline)
        if (function_has_label(function, label))
            return true;
    return false;
}

typedef struct {
    HunkLines pattern;
    const Block *block;
    /* The text still has the block's function. */
    bool has_home;
} Search;

static bool is_at_home(const Search *search, size_t line) {
    return !search->has_home || function_has_label(function_at(search->pattern.target, search->block, line),
                                                   search->block->function);
}

/* Of which there are at most two, which is one too many. */
static Places whole_places(const Search *search) {
    const Block *block = search->block;
    Places places = {0};
    for (size_t start = 0; places.count < 2 && (start = find_whole(&search->pattern, start)) != NOT_FOUND;
         start++) {
        size_t line = start + block->first;
        if (is_at_home(search, line))
            PUSH(search->pattern.target->arena, &places,
                 (Place){line, line + block->removed,
                         likeness_at(&search->pattern, block, line, line + block->removed), 0});
    }
    return places;
}

/* The whole hunk may fit a copy of its function, after the function itself has changed. Where neither a label
 * nor the context tells the two apart, a place that is nearly as good makes it ambiguous. */
static void add_rival(const Search *search, Places *fitting) {
    const TargetText *target = search->pattern.target;
    const Block *block = search->block;
    Place whole = fitting->items[0];
    const Function *function = function_at(target, block, whole.line);
    if (!function || (search->has_home && !function->shares_name) ||
        offset_of(target, whole.line - block->first) <= function->start)
        return;
    Places places = places_for(&search->pattern, block);
    FOR_EACH (const Place, place, &places)
        if (place->likeness > block->alike && 2 * place->likeness >= whole.likeness &&
            is_at_home(search, place->line) && function_at(target, block, place->line) != function)
            PUSH(target->arena, fitting, *place);
}

static Places fitting_places(Search *search) {
    const Block *block = search->block;
    Places fitting = whole_places(search);
    if (fitting.count == 1)
        add_rival(search, &fitting);
    search->pattern.doubts_includes = block->alike && !block->function.length;
    Places places = fitting.count ? (Places){0} : places_for(&search->pattern, block);
    FOR_EACH (const Place, place, &places)
        if (place->likeness > block->alike && is_at_home(search, place->line))
            PUSH(search->pattern.target->arena, &fitting, *place);
    return fitting;
}

typedef struct {
    Placement placement;
    /* For each edit, by its sequence. */
    VECTOR(const Block *) blocks;
} Placed;

/* A function that is gone may have been renamed. If it had a look-alike, it may as well have been deleted. */
static void place_block(HunkLines pattern, const Block *block, Placed *placed) {
    const TargetText *target = pattern.target;
    Placement *placement = &placed->placement;
    Search search = {pattern, block, block->function.length && has_function(target, block->function)};
    Places places = fitting_places(&search);
    bool has_moved = block->function.length && !search.has_home && target->outline->count;
    Conflict conflict = {
        CONFLICT_GONE,
        block,
        {places.count ? offset_of(target, places.items[0].line) : likeliest_place(&pattern, block)}};
    if (places.count > 1) {
        conflict.kind = CONFLICT_AMBIGUOUS;
        conflict.places[1] = offset_of(target, places.items[1].line);
    } else if (has_moved && (block->alike || !places.count)) {
        conflict.kind = CONFLICT_ELSEWHERE;
    } else if (places.count == 1) {
        const Function *function = function_at(target, block, places.items[0].line);
        if (has_moved)
            PUSH(target->arena, &placement->moves,
                 (Move){block, function ? function_label(function) : str("")});
        edits_add(target->arena, &placement->edits, edit_for(&pattern, block, places.items[0]));
        PUSH(target->arena, &placed->blocks, block);
        return;
    }
    PUSH(target->arena, &placement->conflicts, conflict);
}

static int compare_places(const void *left_edit, const void *right_edit) {
    const Edit *left = left_edit;
    const Edit *right = right_edit;
    return left->start != right->start ? COMPARE(left->start, right->start) : COMPARE(left->end, right->end);
}

Placement fix_place(Arena *arena, const FixLexer *lexer, const Fix *fix, Str text) {
    Outline outline = outline_of(arena, lexer, text);
    TargetText target = target_open(arena, &outline, text);
    Placed placed = {0};
    Placement *placement = &placed.placement;
    FOR_EACH (const Hunk, hunk, fix) {
        HunkLines pattern = pattern_open(&target, hunk);
        FOR_EACH (const Block, block, &hunk->blocks)
            place_block(pattern, block, &placed);
    }
    SORT(&placement->edits, compare_places);
    for (size_t i = 1; i < placed.blocks.count; i++) {
        const Edit *edit = &placement->edits.items[i];
        if (edit->start < edit[-1].end || compare_places(edit - 1, edit) == 0)
            PUSH(arena, &placement->conflicts,
                 (Conflict){CONFLICT_OVERLAP, placed.blocks.items[edit->sequence], {edit->start}});
    }
    return *placement;
}

bool fix_apply(Arena *arena, const FixLexer *lexer, const Fix *fix, Str text, Str *result) {
    Placement placement = fix_place(arena, lexer, fix, text);
    if (placement.conflicts.count == 0)
        *result = edits_apply(arena, text, &placement.edits);
    return placement.conflicts.count == 0;
}

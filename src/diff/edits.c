#include "diff/edits.h"

#include "base/buffer.h"

void edits_add(Arena *arena, Edits *edits, Edit edit) {
    edit.sequence = (uint32_t)edits->count;
    PUSH(arena, edits, edit);
}

static int compare_insertions(const Edit *left, const Edit *right) {
    if (left->side != right->side)
        return COMPARE(left->side, right->side);
    int outer_first = left->enclosed != right->enclosed ? COMPARE(right->enclosed, left->enclosed)
                                                        : COMPARE(left->sequence, right->sequence);
    return left->side == SIDE_CLOSING ? -outer_first : outer_first;
}

static int compare_edits(const void *left_edit, const void *right_edit) {
    const Edit *left = left_edit;
    const Edit *right = right_edit;
    if (left->start != right->start)
        return COMPARE(left->start, right->start);
    bool left_inserts = left->end == left->start;
    bool right_inserts = right->end == right->start;
    if (left_inserts && right_inserts)
        return compare_insertions(left, right);
    if (left_inserts || right_inserts)
        return left_inserts ? -1 : 1;
    return left->end != right->end ? COMPARE(right->end, left->end)
                                   : COMPARE(left->sequence, right->sequence);
}

void edits_settle(Edits *edits) {
    SORT(edits, compare_edits);
    size_t kept = 0;
    uint32_t replaced_until = 0;
    for (size_t i = 0; i < edits->count; i++) {
        if (edits->items[i].start < replaced_until)
            continue;
        replaced_until = edits->items[i].end;
        edits->items[kept++] = edits->items[i];
    }
    edits->count = kept;
}

Str edits_apply_range(Arena *arena, Str text, size_t start, size_t end, const Edit *edits, size_t count) {
    size_t added = 0;
    for (size_t i = 0; i < count; i++)
        added += edits[i].text.length;
    Buffer result = {.arena = arena};
    buffer_reserve(&result, end - start + added);
    for (size_t i = 0; i < count; i++) {
        buffer_add(&result, str_slice(text, start, edits[i].start));
        buffer_add(&result, edits[i].text);
        start = edits[i].end;
    }
    buffer_add(&result, str_slice(text, start, end));
    return buffer_text(&result);
}

Str edits_apply(Arena *arena, Str text, const Edits *edits) {
    return edits->count ? edits_apply_range(arena, text, 0, text.length, edits->items, edits->count) : text;
}

Str edits_apply_within(Arena *arena, Str text, size_t start, size_t end, const Edits *edits) {
    size_t first;
    BISECT(first, edits->count, edits->items[first].start >= start);
    size_t count = 0;
    while (first + count < edits->count && edits->items[first + count].end <= end)
        count++;
    return count ? edits_apply_range(arena, text, start, end, edits->items + first, count)
                 : str_slice(text, start, end);
}

Edits edits_replacing(Arena *arena, Str old_text, Str new_text) {
    Edits edits = {0};
    edits_add(arena, &edits, (Edit){.end = (uint32_t)old_text.length, .text = new_text});
    return edits;
}

Edits edits_copy(Arena *arena, const Edits *edits) {
    Edits copy = {edits->count ? NEW_ARRAY(arena, Edit, edits->count) : NULL, edits->count, edits->count};
    for (size_t i = 0; i < edits->count; i++) {
        copy.items[i] = edits->items[i];
        copy.items[i].text = str_copy(arena, edits->items[i].text);
    }
    return copy;
}

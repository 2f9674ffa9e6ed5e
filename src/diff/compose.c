#include "diff/compose.h"

#include "base/buffer.h"
#include "diff/alignment.h"

/* One edit for the change at `*next`, and for those after it that share an edit of the first list with it. */
static Edit take_in(Arena *arena, Alignment *alignment, Str middle, const Edits *changes, size_t *next) {
    Edit merged = changes->items[*next];
    merged.start = (uint32_t)alignment_origin(alignment, merged.start);
    size_t done = alignment->output + merged.start - alignment->input;
    Buffer text = {.arena = arena};
    do {
        const Edit *change = &changes->items[(*next)++];
        buffer_add(&text, str_slice(middle, done, change->start));
        buffer_add(&text, change->text);
        done = change->end;
        while (alignment_next_start(alignment) < done)
            alignment_pass(alignment);
    } while (*next < changes->count && changes->items[*next].start < alignment->output);
    if (done < alignment->output) {
        buffer_add(&text, str_slice(middle, done, alignment->output));
        done = alignment->output;
    }
    merged.end = (uint32_t)(alignment->input + done - alignment->output);
    merged.text = buffer_text(&text);
    return merged;
}

/* Settling the result again must keep its order. */
static void add_in_order(Arena *arena, Edits *edits, Edit edit) {
    PUSH(arena, edits, edit);
    for (size_t i = edits->count;
         edit.side == SIDE_LINE && i > 0 && edits->items[i - 1].start == edit.start;) {
        Edit *earlier = &edits->items[--i];
        earlier->side = SIDE_LINE;
        earlier->enclosed = 0;
        earlier->sequence = (uint32_t)i;
    }
}

Edits edits_compose(Arena *arena, const Edits *first, Str middle, const Edits *second) {
    Edits both = {0};
    Alignment alignment = {.edits = first};
    for (size_t next = 0; next < second->count;) {
        size_t copied = alignment.next;
        alignment_seek(&alignment, second->items[next].start);
        while (copied < alignment.next)
            add_in_order(arena, &both, first->items[copied++]);
        add_in_order(arena, &both, take_in(arena, &alignment, middle, second, &next));
    }
    while (alignment.next < first->count)
        add_in_order(arena, &both, *alignment_pass(&alignment));
    return both;
}

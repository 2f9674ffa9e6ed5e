#include "diff/alignment.h"

size_t alignment_next_start(const Alignment *alignment) {
    if (alignment->next == alignment->edits->count)
        return SIZE_MAX;
    return alignment->output + alignment->edits->items[alignment->next].start - alignment->input;
}

const Edit *alignment_pass(Alignment *alignment) {
    const Edit *edit = &alignment->edits->items[alignment->next];
    alignment->output = alignment_next_start(alignment) + edit->text.length;
    alignment->input = edit->end;
    alignment->next++;
    return edit;
}

const Edit *alignment_seek(Alignment *alignment, size_t offset) {
    for (size_t start; (start = alignment_next_start(alignment)) <= offset; alignment_pass(alignment)) {
        const Edit *edit = &alignment->edits->items[alignment->next];
        if (start + edit->text.length > offset)
            return edit;
    }
    return NULL;
}

size_t alignment_origin(const Alignment *alignment, size_t offset) {
    return alignment_next_start(alignment) < offset ? alignment->edits->items[alignment->next].start
                                                    : alignment->input + offset - alignment->output;
}

size_t edits_origin(const Edits *edits, size_t offset) {
    Alignment alignment = {.edits = edits};
    alignment_seek(&alignment, offset);
    return alignment_origin(&alignment, offset);
}

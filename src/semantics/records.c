#include "semantics/records.h"

/* It has no padding. The two texts follow it. */
typedef struct {
    int64_t number;
    uint64_t file;
    uint32_t start;
    uint32_t end;
    uint32_t text_length;
    uint32_t detail_length;
    uint16_t kind;
    uint16_t position;
    uint16_t is_known;
    uint16_t is_generic;
} Head;

static Head head_of(Str record) {
    Head head;
    memcpy(&head, record.data, sizeof head);
    return head;
}

void record_write(Buffer *records, const File *file, const Fact *fact) {
    Head head = {fact->number,
                 file->key,
                 fact->start,
                 fact->end,
                 (uint32_t)fact->text.length,
                 (uint32_t)fact->detail.length,
                 (uint16_t)fact->kind,
                 fact->position,
                 fact->is_known,
                 fact->is_generic};
    buffer_add(records, BYTES_OF(head));
    buffer_add(records, fact->text);
    buffer_add(records, fact->detail);
}

Str record_cut(Str *records) {
    Head head = records->length ? head_of(*records) : (Head){0};
    Str record =
        str_slice(*records, 0, records->length ? sizeof head + head.text_length + head.detail_length : 0);
    *records = str_from(*records, record.length);
    return record;
}

uint64_t record_read(Str record, Fact *fact) {
    Head head = head_of(record);
    size_t detail_start = sizeof head + head.text_length;
    *fact = (Fact){(FactKind)head.kind,
                   head.start,
                   head.end,
                   (uint8_t)head.position,
                   head.is_known,
                   head.is_generic,
                   head.number,
                   str_slice(record, sizeof head, detail_start),
                   str_from(record, detail_start)};
    return head.file;
}

/* body: the number of records, each record, each unit with its places */
#include "tree/unit_cache.h"

#include "tree/cache_file.h"

static const char NAME[] = "units";

ParsedUnits unit_cache_read(const char *folder, Arena *arena) {
    ParsedUnits parsed = {0};
    Str rest;
    size_t count = 0;
    if (!cache_file_read(folder, arena, NAME, &rest) || !take_bytes(&rest, &count, sizeof count))
        return parsed;
    for (Str record; parsed.records.count < count && take_text(&rest, &record);)
        PUSH(arena, &parsed.records, record);
    ParsedUnit unit;
    for (Str places; take_bytes(&rest, &unit.key, sizeof unit.key) &&
                     take_bytes(&rest, &unit.end, sizeof unit.end) && take_text(&rest, &places);) {
        count = places.length / sizeof(uint32_t);
        unit.records = (Indexes){memcpy(NEW_ARRAY(arena, uint32_t, count + 1), places.data, places.length),
                                 count, count};
        PUSH(arena, &parsed.units, unit);
    }
    return parsed;
}

void unit_cache_write(const State *state, Arena *scratch, const ParsedUnits *parsed) {
    Buffer body = {.arena = scratch};
    buffer_add(&body, BYTES_OF(parsed->records.count));
    FOR_EACH (const Str, record, &parsed->records)
        put_text(&body, *record);
    FOR_EACH (const ParsedUnit, unit, &parsed->units) {
        buffer_add(&body, BYTES_OF(unit->key));
        buffer_add(&body, BYTES_OF(unit->end));
        put_text(&body, (Str){(const char *)unit->records.items, unit->records.count * sizeof(uint32_t)});
    }
    cache_file_write(state, scratch, NAME, buffer_text(&body));
}

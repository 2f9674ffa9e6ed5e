// What device code asks of the host: printf, malloc, and the barrier of a grid. overrides.h leads it here.
#include "lanes.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

namespace {

// A message of printf: the stream, the format, then a word for each number and the text of each string.
void print(const uint64_t *word, const uint64_t *end) {
    FILE *stream = *word++ & 1 ? stderr : stdout;
    auto text = [&] {
        const char *start = (const char *)word;
        word += strlen(start) / 8 + 1;
        return start;
    };
    for (const char *at = text(); *at; at++) {
        bool percent = *at == '%';
        at += percent;
        if (!*at)
            return;
        if (!percent || *at == '%' || word >= end) {
            (void)fputc(*at, stream);
            continue;
        }
        std::string field = "%";
        for (; *at && !strchr("diouxXcfFeEgGaAsp", *at); at++)
            field += *at == '*' ? std::to_string(int(*word++)) : std::string(1, *at);
        if (!*at)
            return;
        field += *at;
        if (*at == 's')
            (void)fprintf(stream, field.c_str(), text());
        else if (strchr("fFeEgGaA", *at))
            (void)fprintf(stream, field.c_str(), __builtin_bit_cast(double, *word++));
        else
            (void)fprintf(stream, field.c_str(), *word++);
    }
}

} // namespace

extern "C" {

uint32_t cpuhip_grid_arrive() {
    return launch.arrivals++ / launch.grid.count();
}
uint32_t cpuhip_grid_round() {
    return launch.arrivals / launch.grid.count();
}
uint64_t cpuhip_malloc(uint64_t size) {
    return (uint64_t)malloc(size);
}
void cpuhip_free(void *address) {
    free(address);
}

// A message comes in packets. The first word of each says: begins, ends, and how many words follow.
uint64_t cpuhip_hostcall(uint32_t service, const uint64_t *words) {
    constexpr uint32_t PRINTF = 2, BEGINS = 1, ENDS = 2;
    static std::map<Lane *, std::vector<uint64_t>> messages;
    if (service != PRINTF)
        fail("not modelled: ", "this service of the host");
    std::vector<uint64_t> &message = messages[self];
    message.insert(message.end(), words + 1, words + 1 + (words[0] >> 5 & 7));
    if (!(words[0] & ENDS))
        return words[0] & ~uint64_t(BEGINS);
    print(message.data(), message.data() + message.size());
    message.clear();
    return 0;
}
}

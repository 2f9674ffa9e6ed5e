// The llvm.amdgcn.* intrinsics, and the services that device code asks of the host.
#include "lanes.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <map>
#include <string>
#include <vector>

namespace {

constexpr uint32_t STALE = 0xcdcdcdcd; // stands for what an inactive lane's register happens to hold

bool is_active(const Wave &wave, int lane) {
    return wave.active >> lane & 1;
}
uint32_t or_zero(const Wave &wave, int lane) {
    return is_active(wave, lane) ? wave.operands[lane] : 0;
}
float flush(float x) {
    return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.0f, x) : x;
}

uint64_t ballot(bool vote) {
    const Wave &wave = exchange(vote);
    uint64_t votes = 0;
    for (int i = 0; i < 64; i++)
        votes |= (wave.operands[i] & 1) << i;
    return votes & wave.active;
}

// The lane that a DPP control reads, or -1.
int dpp_source(int lane, int control) {
    int row = lane & ~15, column = lane & 15, n = control & 15;
    if (control < 0x100)
        return (lane & ~3) | (control >> 2 * (lane & 3) & 3);
    switch (control & ~15) {
    case 0x100:
        return column + n < 16 ? lane + n : -1;
    case 0x110:
        return column >= n ? lane - n : -1;
    case 0x120:
        return row | ((column - n) & 15);
    case 0x150:
        return row | n;
    case 0x160:
        return lane ^ n;
    }
    switch (control) {
    case 0x130:
        return lane < 63 ? lane + 1 : -1;
    case 0x134:
        return (lane + 1) & 63;
    case 0x138:
        return lane - 1;
    case 0x13c:
        return (lane - 1) & 63;
    case 0x140:
        return lane ^ 15;
    case 0x141:
        return lane ^ 7;
    case 0x142:
        return row - 1;
    case 0x143:
        return lane >= 32 ? 31 : -1;
    }
    fail("not modelled: ", "this DPP control");
}

int32_t dot4(bool a_signed, uint32_t a, bool b_signed, uint32_t b, int64_t sum, bool clamp) {
    for (int i = 0; i < 4; i++, a >>= 8, b >>= 8)
        sum += (a_signed ? int8_t(a) : uint8_t(a)) * (b_signed ? int8_t(b) : uint8_t(b));
    if (clamp)
        fail("not modelled: ", "a clamped dot product");
    return sum;
}

// A message of printf: the stream, the format, then a word for each number and the text of each string.
void print(const uint64_t *word, const uint64_t *end) {
    FILE *stream = *word++ & 1 ? stderr : stdout;
    auto text = [&] {
        const char *start = (const char *)word;
        word += strlen(start) / 8 + 1;
        return start;
    };
    for (const char *at = text(); *at; at++) {
        if (*at != '%' || *++at == '%' || word >= end) {
            fputc(*at, stream);
            continue;
        }
        std::string field = "%";
        for (; *at && !strchr("diouxXcfFeEgGaAsp", *at); at++)
            field += *at == '*' ? std::to_string(int(*word++)) : std::string(1, *at);
        if (!*at)
            return;
        field += *at;
        if (*at == 's')
            fprintf(stream, field.c_str(), text());
        else if (strchr("fFeEgGaA", *at))
            fprintf(stream, field.c_str(), __builtin_bit_cast(double, *word++));
        else
            fprintf(stream, field.c_str(), *word++);
    }
}

} // namespace

extern "C" {

uint32_t amdgcn_workitem_id_x() {
    return self->thread.x;
}
uint32_t amdgcn_workitem_id_y() {
    return self->thread.y;
}
uint32_t amdgcn_workitem_id_z() {
    return self->thread.z;
}
uint32_t amdgcn_workgroup_id_x() {
    return launch.group.x;
}
uint32_t amdgcn_workgroup_id_y() {
    return launch.group.y;
}
uint32_t amdgcn_workgroup_id_z() {
    return launch.group.z;
}
uint32_t amdgcn_wavefrontsize() {
    return launch.kernel->wave_size;
}
void *amdgcn_implicitarg_ptr() {
    return launch.implicit_arguments;
}
void *amdgcn_dispatch_ptr() {
    return launch.dispatch_packet;
}
bool amdgcn_is_shared(uint64_t address) {
    return address >= SHARED_BASE && address < STACK_BASE;
}
bool amdgcn_is_private(uint64_t address) {
    return address - STACK_BASE < MAX_LANES * STACK_SIZE;
}
uint64_t amdgcn_s_memtime() {
    return __builtin_ia32_rdtsc();
}
uint64_t amdgcn_s_memrealtime() {
    return __builtin_ia32_rdtsc();
}
void amdgcn_s_sleep() {}
void amdgcn_s_waitcnt() {}
void amdgcn_unreachable() {}
void amdgcn_trap() {
    fail("a kernel trapped");
}

uint32_t amdgcn_mbcnt_lo(uint32_t mask, uint32_t base) {
    return base + __builtin_popcountll(mask & ((1ull << self->index) - 1));
}
uint32_t amdgcn_mbcnt_hi(uint64_t mask, uint32_t base) {
    return base + __builtin_popcountll(mask << 32 & ((1ull << self->index) - 1));
}

void amdgcn_wave_barrier() {
    exchange(0);
}
uint64_t amdgcn_ballot_i64(bool vote) {
    return ballot(vote);
}
uint32_t amdgcn_ballot_i32(bool vote) {
    return ballot(vote);
}
uint64_t amdgcn_register_exec() {
    return exchange(0).active;
}
uint32_t amdgcn_register_exec_lo() {
    return exchange(0).active;
}
uint32_t amdgcn_register_exec_hi() {
    return exchange(0).active >> 32;
}

uint32_t amdgcn_readfirstlane_i32(uint32_t value) {
    const Wave &wave = exchange(value);
    return wave.operands[__builtin_ctzll(wave.active)];
}

// The index is a scalar, so the first active lane's counts.
uint32_t amdgcn_readlane_i32(uint32_t value, uint32_t index) {
    const Wave &wave = exchange(uint64_t(index) << 32 | value);
    int lane = (wave.operands[__builtin_ctzll(wave.active)] >> 32) % launch.kernel->wave_size;
    return is_active(wave, lane) ? wave.operands[lane] : STALE;
}

uint32_t amdgcn_ds_bpermute(uint32_t address, uint32_t value) {
    return or_zero(exchange(value), address / 4 % launch.kernel->wave_size);
}

uint32_t amdgcn_ds_permute(uint32_t address, uint32_t value) {
    const Wave &wave = exchange(uint64_t(address / 4 % launch.kernel->wave_size) << 32 | value);
    for (int lane = 63; lane >= 0; lane--)
        if (is_active(wave, lane) && wave.operands[lane] >> 32 == self->index)
            return wave.operands[lane];
    return 0;
}

uint32_t amdgcn_ds_swizzle(uint32_t value, uint32_t pattern) {
    if (pattern >= 0xc000)
        fail("not modelled: ", "this swizzle");
    int lane = self->index, masked = (lane & 32) | (((lane & pattern) | pattern >> 5) ^ pattern >> 10) % 32;
    return or_zero(exchange(value), pattern & 0x8000 ? dpp_source(lane, pattern & 0xff) : masked);
}

uint32_t amdgcn_update_dpp_i32(uint32_t old, uint32_t value, int control, int rows, int banks,
                               bool zero_fill) {
    const Wave &wave = exchange(value);
    int lane = self->index, source = dpp_source(lane, control);
    if (!(rows >> lane / 16 & 1) || !(banks >> lane / 4 % 4 & 1))
        return old;
    return source >= 0 && is_active(wave, source) ? wave.operands[source] : zero_fill ? 0 : old;
}

uint32_t amdgcn_mov_dpp_i32(uint32_t value, int control, int rows, int banks, bool zero_fill) {
    return amdgcn_update_dpp_i32(STALE, value, control, rows, banks, zero_fill);
}

uint32_t amdgcn_permlanex16_i32(uint32_t old, uint32_t value, uint32_t low, uint32_t high, bool,
                                bool zero_fill) {
    const Wave &wave = exchange(value);
    int lane = self->index,
        source = ((lane & ~15) ^ 16) | ((uint64_t(high) << 32 | low) >> 4 * (lane & 15) & 15);
    return is_active(wave, source) ? wave.operands[source] : zero_fill ? 0 : old;
}

// The hardware is within one unit in the last place of these.
float amdgcn_rcp_f32(float x) {
    return flush(1 / flush(x));
}
float amdgcn_rsq_f32(float x) {
    return 1 / std::sqrt(double(flush(x)));
}
float amdgcn_sqrt_f32(float x) {
    return std::sqrt(flush(x));
}
float amdgcn_exp2_f32(float x) {
    return flush(std::exp2(x));
}
float amdgcn_log_f32(float x) {
    return std::log2(flush(x));
}
double amdgcn_rcp_f64(double x) {
    return 1 / x;
}
double amdgcn_rsq_f64(double x) {
    return 1 / std::sqrt(x);
}
float amdgcn_fmed3_f32(float a, float b, float c) {
    return fmaxf(fminf(a, b), fminf(fmaxf(a, b), c));
}

uint32_t amdgcn_alignbyte(uint32_t high, uint32_t low, uint32_t n) {
    return (uint64_t(high) << 32 | low) >> n % 4 * 8;
}
int32_t amdgcn_sdot4(uint32_t a, uint32_t b, int32_t c, bool clamp) {
    return dot4(true, a, true, b, c, clamp);
}
int32_t amdgcn_udot4(uint32_t a, uint32_t b, int32_t c, bool clamp) {
    return dot4(false, a, false, b, c, clamp);
}
int32_t amdgcn_sudot4(bool a_signed, uint32_t a, bool b_signed, uint32_t b, int32_t c, bool clamp) {
    return dot4(a_signed, a, b_signed, b, c, clamp);
}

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

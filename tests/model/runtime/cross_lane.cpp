// The intrinsics by which the lanes of a wavefront exchange values.
#include "lanes.h"

namespace {

constexpr uint32_t STALE = 0xcdcdcdcd; // stands for what an inactive lane's register happens to hold

bool is_active(const Wave &wave, int lane) {
    return wave.active >> lane & 1;
}
uint32_t or_zero(const Wave &wave, int lane) {
    return is_active(wave, lane) ? wave.operands[lane] : 0;
}

uint64_t ballot(bool vote) {
    const Wave &wave = exchange(vote);
    uint64_t votes = 0;
    for (int i = 0; i < 64; i++)
        votes |= (wave.operands[i] & 1) << i;
    return votes & wave.active;
}

// Lesser controls permute each four lanes. Those for a row, but for the mirrors, add a number below 16.
enum DppControl {
    ROW_LEFT = 0x100,
    ROW_RIGHT = 0x110,
    ROW_ROTATE_RIGHT = 0x120,
    WAVE_LEFT = 0x130,
    WAVE_ROTATE_LEFT = 0x134,
    WAVE_RIGHT = 0x138,
    WAVE_ROTATE_RIGHT = 0x13c,
    ROW_MIRROR = 0x140,
    HALF_ROW_MIRROR = 0x141,
    BROADCAST_15 = 0x142,
    BROADCAST_31 = 0x143,
    ROW_SHARE = 0x150,
    ROW_XOR = 0x160,
};

// The lane that a DPP control reads, or -1.
int dpp_source(int lane, int control) {
    int row = lane & ~15, column = lane & 15, n = control & 15;
    if (control < ROW_LEFT)
        return (lane & ~3) | (control >> 2 * (lane & 3) & 3);
    switch (control < WAVE_LEFT || control >= ROW_SHARE ? control & ~15 : control) {
    case ROW_LEFT:
        return column + n < 16 ? lane + n : -1;
    case ROW_RIGHT:
        return column >= n ? lane - n : -1;
    case ROW_ROTATE_RIGHT:
        return row | ((column - n) & 15);
    case WAVE_LEFT:
        return lane < 63 ? lane + 1 : -1;
    case WAVE_ROTATE_LEFT:
        return (lane + 1) & 63;
    case WAVE_RIGHT:
        return lane - 1;
    case WAVE_ROTATE_RIGHT:
        return (lane - 1) & 63;
    case ROW_MIRROR:
        return lane ^ 15;
    case HALF_ROW_MIRROR:
        return lane ^ 7;
    case BROADCAST_15:
        return row - 1;
    case BROADCAST_31:
        return lane >= 32 ? 31 : -1;
    case ROW_SHARE:
        return row | n;
    case ROW_XOR:
        return lane ^ n;
    default:
        fail("not modelled: ", "this DPP control");
    }
}

} // namespace

extern "C" {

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
    int lane = (wave.operands[__builtin_ctzll(wave.active)] >> 32) % launch.wave_size;
    return is_active(wave, lane) ? wave.operands[lane] : STALE;
}

uint32_t amdgcn_ds_bpermute(uint32_t address, uint32_t value) {
    return or_zero(exchange(value), address / 4 % launch.wave_size);
}

uint32_t amdgcn_ds_permute(uint32_t address, uint32_t value) {
    const Wave &wave = exchange(uint64_t(address / 4 % launch.wave_size) << 32 | value);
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
}

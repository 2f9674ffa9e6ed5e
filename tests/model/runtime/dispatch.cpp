// The intrinsics by which a lane learns where and when it runs, and those that do nothing here.
#include "lanes.h"

#include <ctime>

namespace {

uint64_t nanoseconds() {
    timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1'000'000'000ull + now.tv_nsec;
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
    return launch.wave_size;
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
uint32_t amdgcn_groupstaticsize() {
    return launch.kernel->shared_bytes;
}

uint32_t amdgcn_mbcnt_lo(uint32_t mask, uint32_t base) {
    return base + __builtin_popcountll(mask & ((1ull << self->index) - 1));
}
uint32_t amdgcn_mbcnt_hi(uint64_t mask, uint32_t base) {
    return base + __builtin_popcountll(mask << 32 & ((1ull << self->index) - 1));
}

// The device's clock runs at 1 GHz, and the constant one at 25 MHz on gfx90a and 100 MHz on gfx1100.
uint64_t amdgcn_s_memtime() {
    return nanoseconds();
}
uint64_t amdgcn_s_memrealtime() {
    return nanoseconds() / (launch.wave_size == 64 ? 40 : 10);
}
// From gfx1100 on, the constant clock is read through a message.
uint64_t amdgcn_s_sendmsg_rtn_i64(uint32_t /*message*/) {
    return amdgcn_s_memrealtime();
}

// Every wavefront runs on compute unit 0.
uint32_t amdgcn_s_getreg(uint32_t /*field*/) {
    return 0;
}

void amdgcn_s_sleep() {}
void amdgcn_s_waitcnt() {}
void amdgcn_unreachable() {}
}

#include "lanes.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>
#include <utility>
#include <vector>

Launch launch;
Lane *self;

extern "C" {
uint8_t *cpuhip_dynamic_shared;
}

// Changes fibers. swapcontext would make a system call each time.
extern "C" __attribute__((visibility("hidden"))) void switch_stack(void **save, void *load);
asm(R"(.text
switch_stack:
    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
    ret)");

namespace {

constexpr uint64_t ENDED = ~0ull;
constexpr int TURN = 256; // meetings, after which the block's next wavefront runs

struct Block {
    Extent index;
    uint64_t steps;
    std::vector<Wave> waves;
    std::vector<uint8_t> shared;
};

Lane lanes[MAX_LANES + 64]; // a short wavefront's missing lanes are read, but not used
void *scheduler_stack;
uint8_t *static_shared;

void run_next(void **save, Wave &wave) {
    if (!wave.to_run)
        return switch_stack(save, scheduler_stack);
    self = &wave.lanes[__builtin_ctzll(wave.to_run)];
    wave.to_run &= wave.to_run - 1;
    switch_stack(save, self->stack);
}

// Lanes inside a call go before those that have left it.
void wait_at(uint32_t site) {
    self->wave->place[self->index] = uint64_t(0xffffff - self->depth) << 32 | site;
    run_next(&self->stack, *self->wave);
}

// A fiber serves the same lane of block after block.
[[noreturn]] void lane_main() {
    for (;;) {
        launch.kernel->enter(launch.arguments);
        self->wave->live &= ~(1ull << self->index);
        self->wave->place[self->index] = ENDED;
        run_next(&self->stack, *self->wave);
    }
}

uint8_t *map_at(uint64_t address, uint64_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    void *wanted = reinterpret_cast<void *>(address); // NOLINT(performance-no-int-to-ptr)
    if (mmap(wanted, size, PROT_READ | PROT_WRITE, flags, -1, 0) != wanted)
        fail("the addresses for shared memory and stacks are taken");
    return static_cast<uint8_t *>(wanted);
}

// Each stack starts as switch_stack leaves one: six registers, then where to return.
void create_fibers() {
    static_shared = map_at(SHARED_BASE, DYNAMIC_SHARED_BASE + SHARED_LIMIT - SHARED_BASE);
    uint8_t *stacks = map_at(STACK_BASE, MAX_LANES * STACK_SIZE);
    for (unsigned i = 0; i < MAX_LANES; i++) {
        void **top = (void **)(stacks + (i + 1) * STACK_SIZE);
        top[-2] = (void *)lane_main;
        lanes[i].stack = top - 8;
    }
}

// Runs the lanes that are furthest behind, up to their next meeting. They are the wavefront's EXEC mask.
void step(Wave &wave) {
    uint64_t least = ENDED, active = 0;
    for (uint64_t place : wave.place)
        least = std::min(least, place);
    for (int i = 0; i < 64; i++)
        active |= uint64_t(wave.place[i] == least) << i;
    if (wave.exchanges)
        for (unsigned i = 0; i < launch.wave_size; i++)
            wave.operands[i] = wave.lanes[i].operand;
    wave.active = wave.to_run = active;
    run_next(&scheduler_stack, wave);
}

void start(Block &block, uint64_t number) {
    Extent grid = launch.grid;
    unsigned size = launch.wave_size;
    block.index = {uint32_t(number % grid.x), uint32_t(number / grid.x % grid.y),
                   uint32_t(number / grid.x / grid.y)};
    block.steps = 0;
    unsigned left = launch.block.count();
    for (Wave &wave : block.waves) {
        unsigned used = std::min(size, left);
        left -= used;
        wave.live = used < 64 ? (1ull << used) - 1 : ~0ull;
        wave.exchanges = wave.at_barrier = false;
        std::fill(wave.place, wave.place + used, 0);
        std::fill(wave.place + used, wave.place + 64, ENDED);
    }
}

uint64_t step_limit() {
    const char *limit = getenv("CPUHIP_STEPS");
    return limit ? strtoull(limit, nullptr, 10) : 20'000'000;
}

// Gives each wavefront a turn, and says whether any is left.
// A barrier counts wavefronts, whichever barrier they stand at and however few of their lanes are active.
bool take_turns(Block &block) {
    static const uint64_t patience = step_limit();
    unsigned live = 0, waiting = 0;
    launch.group = block.index;
    for (Wave &wave : block.waves) {
        for (int i = 0; i < TURN && wave.live && !wave.at_barrier; i++, block.steps++)
            step(wave);
        live += wave.live != 0;
        waiting += wave.live && wave.at_barrier;
    }
    if (live && block.steps > patience)
        fail("a block seems to hang", " (CPUHIP_STEPS raises the limit)");
    if (waiting == live)
        for (Wave &wave : block.waves)
            wave.at_barrier = false;
    return live;
}

std::vector<Block> assign_lanes(unsigned resident) {
    Extent shape = launch.block;
    unsigned threads = shape.count(), size = launch.wave_size;
    std::vector<Block> blocks(resident);
    Lane *lane = lanes;
    for (Block &block : blocks) {
        block.waves.resize((threads + size - 1) / size);
        for (unsigned i = 0; i < threads; i++, lane++) {
            lane->thread = {i % shape.x, i / shape.x % shape.y, i / shape.x / shape.y};
            lane->index = i % size;
            lane->wave = &block.waves[i / size];
            lane->wave->lanes = lane - lane->index;
        }
    }
    return blocks;
}

// The blocks of a cooperative launch take turns at the one address of shared memory.
void swap_shared(Block &block) {
    unsigned fixed = launch.kernel->module_shared_bytes;
    block.shared.resize(fixed + launch.dynamic_shared_bytes, FILL);
    std::swap_ranges(block.shared.begin(), block.shared.begin() + fixed, static_shared);
    std::swap_ranges(block.shared.begin() + fixed, block.shared.end(), cpuhip_dynamic_shared);
}

void run_together(std::vector<Block> &blocks) {
    for (unsigned i = 0; i < blocks.size(); i++)
        start(blocks[i], i);
    for (bool live = true; std::exchange(live, false);)
        for (Block &block : blocks) {
            swap_shared(block);
            live |= take_turns(block);
            swap_shared(block);
        }
}

// The two records from which the device library reads the launch's shape: code object version 5, and HSA's
// packet.
void describe_launch() {
    Extent grid = launch.grid, block = launch.block;
    uint32_t *implicit = launch.implicit_arguments, *packet = launch.dispatch_packet;
    implicit[0] = grid.x, implicit[1] = grid.y, implicit[2] = grid.z;
    implicit[3] = packet[1] = block.x | block.y << 16;
    implicit[4] = packet[2] = block.z;
    implicit[16] = 3;                  // dimensions
    implicit[22] = launch.cooperative; // the low half of a pointer, which is only compared with null
    implicit[30] = launch.dynamic_shared_bytes;
    packet[3] = grid.x * block.x, packet[4] = grid.y * block.y, packet[5] = grid.z * block.z;
}

} // namespace

void run_grid() {
    if (!lanes[0].stack)
        create_fibers();
    describe_launch();
    // It starts as far from an aligned address as on the GPU, where it follows the static variables.
    cpuhip_dynamic_shared = static_shared + (DYNAMIC_SHARED_BASE - SHARED_BASE) + launch.kernel->shared_bytes;
    std::vector<Block> blocks = assign_lanes(launch.cooperative ? launch.grid.count() : 1);
    if (launch.cooperative)
        return run_together(blocks);
    memset(static_shared, FILL, launch.kernel->module_shared_bytes);
    memset(cpuhip_dynamic_shared, FILL, launch.dynamic_shared_bytes);
    for (uint64_t number = 0; number < launch.grid.count(); number++)
        for (start(blocks[0], number); take_turns(blocks[0]);) {
        }
}

const Wave &exchange(uint64_t operand) {
    self->operand = operand;
    self->wave->exchanges = true;
    wait_at(self->site);
    return *self->wave;
}

void fail(const char *what, const char *detail) {
    (void)fflush(stdout);
    (void)fprintf(stderr, "cpuhip: %s%s\n", what, detail);
    _Exit(70);
}

extern "C" {
void cpuhip_meet(uint32_t site) {
    wait_at(site);
}
void cpuhip_site(uint32_t site) {
    self->site = site;
}
void cpuhip_call(uint32_t site) {
    wait_at(site);
    self->depth++;
}
void cpuhip_return(uint32_t site) {
    self->depth--;
    wait_at(site);
}
void cpuhip_unsupported(const char *what) {
    fail("not modelled: ", what);
}

void cpuhip_trap() {
    fail("a kernel trapped");
}

// The second wait keeps the wavefront's first lanes from running on before the barrier opens.
void amdgcn_s_barrier() {
    wait_at(self->site);
    self->wave->at_barrier = true;
    wait_at(self->site);
}
}

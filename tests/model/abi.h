// What the retargeted device code and the runtime agree on.
#ifndef MODEL_ABI_H
#define MODEL_ABI_H

#include <cstdint>

// Shared and private memory lie below 2 GiB, because AMD's code may keep such an address in 32 bits.
constexpr uint64_t SHARED_BASE = 0x20000000;
constexpr uint64_t DYNAMIC_SHARED_BASE = 0x20800000;
constexpr uint64_t STACK_BASE = 0x30000000;

constexpr uint32_t SHARED_LIMIT = 64 << 10; // bytes for a block, on gfx90a and gfx1100 alike

// A module exports one of these for each kernel, as NAME.kernel.
struct Kernel {
    void (*enter)(void **arguments);
    uint32_t max_threads;
    uint32_t shared_bytes;        // that it takes on the GPU, up to where dynamic shared memory starts
    uint32_t module_shared_bytes; // from SHARED_BASE, where each variable of the module has its own address
};

#endif

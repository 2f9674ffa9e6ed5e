// What the retargeted device code and the runtime agree on.
#pragma once

#include <cstdint>

// Shared and private memory lie below 2 GiB, because AMD's code may keep such an address in 32 bits.
constexpr uint64_t SHARED_BASE = 0x20000000, DYNAMIC_SHARED_BASE = 0x20800000, SHARED_LIMIT = 64 << 10;
constexpr uint64_t STACK_BASE = 0x30000000,
                   STACK_SIZE = (256 << 10) + 320; // odd, to spread over the cache's sets

// A module exports one of these for each kernel, as NAME.kernel.
struct Kernel {
    void (*enter)(void **arguments);
    uint32_t wave_size, max_threads, module_shared_bytes;
};

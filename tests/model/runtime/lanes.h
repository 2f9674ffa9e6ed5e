// Runs a grid: one block at a time, its wavefronts in turn, and each lane as a fiber.
#ifndef MODEL_LANES_H
#define MODEL_LANES_H

#include "../abi.h"

constexpr unsigned MAX_LANES = 4096;               // that run at one time
constexpr uint64_t STACK_SIZE = (256 << 10) + 320; // uneven, to spread the stacks over the cache's sets
constexpr uint8_t FILL = 0xcd; // of fresh memory, so that a program which counts on zeros shows it

struct Extent {
    uint32_t x, y, z;
    uint64_t count() const { return uint64_t(x) * y * z; }
};

struct Wave;

struct Lane {
    void *stack;
    Wave *wave;
    Extent thread;
    uint32_t index;   // in the wavefront
    uint32_t site;    // of the cross-lane operation that comes next
    uint32_t depth;   // of calls
    uint64_t operand; // of that operation
};

struct Wave {
    Lane *lanes;
    uint64_t place[64];    // where each lane waits; the lanes with the least go next
    uint64_t operands[64]; // what the active lanes brought to their meeting
    uint64_t live, active, to_run;
    bool exchanges, at_barrier;
};

struct Launch {
    const Kernel *kernel;
    void **arguments;
    Extent grid, block;
    uint32_t wave_size, dynamic_shared_bytes;
    bool cooperative;
    Extent group;      // the block that is running
    uint64_t arrivals; // of blocks, at the grid's barrier
    uint32_t implicit_arguments[64], dispatch_packet[16];
};

extern Launch launch;
extern Lane *self;

// Runs `launch` to its end.
void run_grid();

// Waits for the lanes that execute this operation together with the caller, and gives what each of them
// brought.
const Wave &exchange(uint64_t operand);

// Ends the program with status 70.
[[noreturn]] void fail(const char *what, const char *detail = "");

#endif

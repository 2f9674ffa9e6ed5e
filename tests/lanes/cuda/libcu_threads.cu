// libcu++'s atomics, barriers, semaphores and pipelines, on short and diverged warps.
#include "probe.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline_primitives.h>
#include <cuda_pipeline.h>

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;

template <class Value, cuda::thread_scope Scope> __device__ void own_integer(Probe &probe) {
    Value &place = static_cast<Value *>(probe.scratch)[block_thread()];
    const cuda::atomic_ref<Value, Scope> atom(place);
    const auto operand = [](unsigned salt) {
        return from_bits<Value>(1ULL * noise(salt) << 32 | noise(salt + 20));
    };
    unsigned long long seen = atom = operand(0);
    const auto note = [&seen](unsigned long long value) { seen = seen * 31 + value; };
    note(atom.fetch_add(operand(1), cuda::memory_order_relaxed));
    note(atom.fetch_sub(operand(2), cuda::std::memory_order_acq_rel));
    note(atom.fetch_min(operand(3)));
    note(atom.fetch_max(operand(4)));
    note(atom |= operand(5));
    note(atom &= operand(6));
    note(atom ^= operand(7));
    note(atom++);
    note(--atom);
    note(atom.exchange(operand(8), cuda::memory_order_release));
    Value expected = operand(8 + lane() % 2);
    note(atom.compare_exchange_strong(expected, operand(10)));
    note(expected);
    note(atom.load(cuda::memory_order_acquire));
    probe.put(static_cast<unsigned>(seen ^ seen >> 32));
    __syncthreads();
}

struct Pair {
    short low, high;
};

__device__ cuda::atomic<int, cuda::thread_scope_device> global_count{5};

__global__ void atomics(Probe probe) {
    own_integer<int, cuda::thread_scope_device>(probe);
    own_integer<unsigned long long, cuda::thread_scope_system>(probe);
    own_integer<long long, cuda::thread_scope_block>(probe);
    __shared__ cuda::atomic<float, cuda::thread_scope_block> sum, least;
    __shared__ cuda::atomic<double, cuda::thread_scope_block> balance;
    __shared__ cuda::atomic<unsigned char, cuda::thread_scope_block> bytes[4];
    __shared__ cuda::atomic<int *, cuda::thread_scope_block> cursor;
    __shared__ cuda::std::atomic<Pair> pair;
    if (block_thread() == 0) {
        sum = least = 0;
        balance.store(100);
        for (auto &byte : bytes)
            byte = 250;
        cursor = static_cast<int *>(probe.scratch);
        pair = Pair{0, 0};
    }
    __syncthreads();
    if (lane() % 3) {
        sum += static_cast<float>(lane());
        least.fetch_min(uneven_float(1));
        balance.fetch_sub(0.5);
        bytes[lane() % 4].fetch_add(7);
        cursor += 2;
        global_count++;
        for (Pair old = pair; !pair.compare_exchange_weak(
                 old, Pair{static_cast<short>(old.low + 1), static_cast<short>(old.high - 2)});) {
        }
    }
    cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_device);
    __syncthreads();
    probe.put(sum.load());
    probe.put(least.load());
    probe.put(balance.load());
    probe.put(static_cast<unsigned>(bytes[lane() % 4]));
    probe.put(static_cast<int>(cursor - static_cast<int *>(probe.scratch)) + 1000 * global_count);
    probe.put(pair.load());
}

__global__ void group_updates(Probe probe) {
    __shared__ cuda::atomic<int, cuda::thread_scope_block> totals[6];
    const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
    auto &total = totals[tile.meta_group_rank()];
    total = 3;
    tile.sync();
    probe.put(cg::exclusive_scan_update(tile, total, static_cast<int>(noise(1) % 9)));
    probe.put(cg::inclusive_scan_update(tile, total, static_cast<int>(noise(2) % 200), cg::greater<int>()));
    cg::reduce_update_async(tile, total, static_cast<int>(noise(3) % 9), cg::plus<int>());
    tile.sync();
    probe.put(total.load());
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> permit{1};
__device__ cuda::std::atomic_flag flag{false};

__global__ void locks(Probe probe) {
    __shared__ cuda::atomic<int, cuda::thread_scope_block> lock;
    volatile int *counts = static_cast<int *>(probe.scratch);
    auto &all_done =
        *reinterpret_cast<cuda::latch<cuda::thread_scope_device> *>(static_cast<char *>(probe.scratch) + 64);
    if (block_thread() == 0)
        new (&all_done) cuda::latch<cuda::thread_scope_device>(block_threads());
    lock = 0;
    __syncthreads();
    permit.acquire();
    counts[0] = counts[0] + 1;
    permit.release();
    while (flag.test_and_set(cuda::memory_order_acquire)) {
    }
    counts[1] = counts[1] + 2;
    flag.clear(cuda::memory_order_release);
    int expected = 0;
    while (!lock.compare_exchange_strong(expected, 1, cuda::memory_order_acquire))
        expected = 0;
    counts[2] = counts[2] + 3;
    lock.store(0, cuda::memory_order_release);
    all_done.arrive_and_wait();
    probe.put(counts[0] + 1000 * counts[1] + 1000000 * counts[2]);
}

struct CountPhase {
    unsigned *phases;
    __device__ void operator()() const { ++*phases; }
};

__global__ void barriers(Probe probe) {
    typedef cuda::barrier<cuda::thread_scope_block, CountPhase> Counting;
    __shared__ cuda::barrier<cuda::thread_scope_block> plain;
    __shared__ __align__(8) char room[sizeof(Counting)];
    __shared__ __mbarrier_t primitive;
    __shared__ unsigned board[4][96], phases;
    Counting &counting = *reinterpret_cast<Counting *>(room);
    const unsigned own = block_thread(), threads = block_threads();
    if (own == 0) {
        phases = 0;
        init(&plain, threads);
        new (room) Counting(threads, CountPhase{&phases});
        __mbarrier_init(&primitive, threads);
    }
    __syncthreads();
    for (unsigned round = 0; round < 3; round++) {
        board[round][own] = noise(round);
        if (round == 1 && threadIdx.x >= 64) {
            plain.arrive_and_drop();
            break;
        }
        auto token = plain.arrive();
        plain.wait(std::move(token));
        probe.put(board[round][63 - own % 64]);
    }
    __syncthreads();
    counting.arrive_and_wait();
    counting.arrive_and_wait();
    board[3][own] = phases + own;
    const __mbarrier_token_t token = __mbarrier_arrive(&primitive);
    while (!__mbarrier_test_wait(&primitive, token)) {
    }
    probe.put(board[3][threads - 1 - own] + __mbarrier_maximum_count());
}

__global__ void primitives(Probe probe) {
    __shared__ __mbarrier_t barrier, lone;
    __shared__ unsigned board[2][96];
    const unsigned own = block_thread(), threads = block_threads();
    unsigned *source = static_cast<unsigned *>(probe.scratch) + own;
    *source = noise(0);
    if (own == 0) {
        __mbarrier_init(&barrier, threads);
        __mbarrier_init(&lone, 7);
    }
    __syncthreads();
    __pipeline_memcpy_async(&board[0][own], source, sizeof *source);
    __pipeline_arrive_on(&barrier);
    if (own % 3 == 1)
        __mbarrier_arrive_and_drop(&barrier);
    else
        __mbarrier_arrive(&barrier);
    while (!__mbarrier_try_wait_parity(&barrier, false, 100)) {
    }
    probe.put(board[0][threads - 1 - own]);
    probe.put(__mbarrier_test_wait_parity(&barrier, true));
    __syncthreads();
    if (own % 3 != 1) {
        board[1][own] = noise(1);
        const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
        while (!__mbarrier_try_wait(&barrier, token, 100)) {
        }
        probe.put(board[1][own * 3 % 63]);
    }
    __syncthreads();
    if (own == 0) {
        __mbarrier_token_t token;
        asm volatile("mbarrier.arrive.noComplete.shared.b64 %0, [%1], 2;"
                     : "=l"(token)
                     : "r"(static_cast<unsigned>(__cvta_generic_to_shared(&lone))));
        probe.put(__mbarrier_token_pending_count(token));
        __mbarrier_inval(&barrier);
    }
}

__device__ unsigned *filled_source(const Probe &probe) {
    unsigned *source = static_cast<unsigned *>(probe.scratch);
    for (unsigned i = block_thread(); i < 1024; i += block_threads())
        source[i] = noise(i);
    __threadfence();
    __syncthreads();
    return source;
}

__global__ void pipelines(Probe probe) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ cuda::barrier<cuda::thread_scope_block> copied;
    __shared__ __align__(16) unsigned stages[2][100];
    const unsigned *source = filled_source(probe);
    const auto block = cg::this_thread_block();
    auto pipe = cuda::make_pipeline(block, &state);
    unsigned sum = 0;
    for (unsigned used = 0, fetched = 0; used < 7; used++) {
        for (; fetched < 7 && fetched < used + 2; fetched++) {
            pipe.producer_acquire();
            cuda::memcpy_async(block, stages[fetched % 2], source + 100 * fetched,
                               cuda::aligned_size_t<16>(400), pipe);
            pipe.producer_commit();
        }
        pipe.consumer_wait();
        sum = sum * 31 + stages[used % 2][99 - block_thread()];
        pipe.consumer_release();
    }
    probe.put(sum);
    if (block_thread() == 0)
        init(&copied, block_threads());
    block.sync();
    cuda::memcpy_async(block, reinterpret_cast<char *>(stages) + 1,
                       reinterpret_cast<const char *>(source) + 2, 397, copied);
    copied.arrive_and_wait();
    auto own = cuda::make_pipeline();
    own.producer_acquire();
    cuda::memcpy_async(&stages[1][block_thread()], source + lane(), sizeof(unsigned), own);
    own.producer_commit();
    cuda::pipeline_consumer_wait_prior<0>(own);
    probe.put(stages[0][99 - block_thread()] + stages[1][block_thread()]);
}

// One wavefront of 64 lanes produces, and what is left of the block consumes.
__global__ void roles(Probe probe) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 3> state;
    __shared__ unsigned stages[3][64];
    const unsigned *source = filled_source(probe);
    const bool produces = threadIdx.x < 64;
    auto pipe = cuda::make_pipeline(cg::this_thread_block(), &state,
                                    produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
    unsigned sum = 0;
    for (unsigned round = 0; round < 8; round++) {
        if (produces) {
            pipe.producer_acquire();
            cuda::memcpy_async(&stages[round % 3][threadIdx.x], source + 64 * round + threadIdx.x,
                               sizeof(unsigned), pipe);
            pipe.producer_commit();
        } else {
            pipe.consumer_wait();
            sum = sum * 31 + stages[round % 3][3 * lane()];
            pipe.consumer_release();
        }
    }
    probe.put(sum);
}

int main() {
    run("atomics", atomics, 80);
    run("group_updates", group_updates, 96);
    run("locks", locks, 80);
    run("barriers", barriers, 80);
    run("primitives", primitives, 80);
    run("pipelines", pipelines, 80);
    run("roles", roles, 80);
}

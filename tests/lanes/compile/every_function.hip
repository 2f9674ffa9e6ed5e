// Uses everything that the warp, group, CUB and atomic headers define, after macros with common names.
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>

#include <type_traits>

// The test writes this file: it defines the macros, includes each header and removes the macros again.
#include "headers_after_macros.h"

// After the headers under test, which must not need them earlier.
#include <chipify_compat/libcu_atomic.h>
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

namespace cg = chipify_cg;

template <class Value, class Result = Value> __device__ void shuffles(void *memory, unsigned mask) {
    Value &value = *static_cast<Value *>(memory);
    static_assert(std::is_same<decltype(chipify_shfl_sync(mask, value, 0)), Result>::value,
                  "CUDA's result type");
    value = chipify_shfl_sync(mask, chipify_shfl(value, 1), 2);
    value = chipify_shfl_up_sync(~0, chipify_shfl_up(value, 1), 2, 16);
    value = chipify_shfl_down_sync(0xffffffff, chipify_shfl_down(value, 1, 8), 2);
    value = chipify_shfl_xor_sync(mask, chipify_shfl_xor(value, 1), 2, chipify_warpSize);
}

template <class Value> __device__ unsigned matches(void *memory, unsigned mask) {
    int same = 0;
    const Value value = *static_cast<Value *>(memory);
    return chipify_match_any_sync(mask, value) + chipify_match_all_sync(mask, value, &same) + same;
}

template <class... Values> __device__ void each_type(unsigned *out, unsigned mask) {
    const unsigned results[] = {(shuffles<Values>(out, mask), matches<Values>(out, mask))...};
    for (const unsigned result : results)
        *out += result;
}

__global__ void warps(unsigned *out, unsigned mask, int holds) {
    each_type<int, unsigned, long, unsigned long, long long, unsigned long long, float, double>(out, mask);
    shuffles<bool, int>(out, mask);
    shuffles<unsigned short, int>(out, mask);
    shuffles<volatile float, float>(out, mask);
    shuffles<__half>(out, mask);
    shuffles<__half2>(out, mask);
    shuffles<__hip_bfloat16>(out, mask);
    shuffles<__hip_bfloat162>(out, mask);
    chipify_syncwarp();
    *out += chipify_activemask() + chipify_ballot(holds) + chipify_any(holds) + chipify_all(holds);
    *out += chipify_ballot_sync(mask, holds) + chipify_any_sync(mask, holds) + chipify_all_sync(mask, holds);
    *out += chipify_uni_sync(mask, holds) + chipify_laneid() + chipify_lanemask_eq();
    *out += chipify_lanemask_lt() * chipify_lanemask_le() + chipify_lanemask_gt() * chipify_lanemask_ge();
    *out += chipify_reduce_add_sync(mask, holds) + chipify_reduce_min_sync(mask, holds) +
            chipify_reduce_max_sync(mask, holds);
    *out += chipify_reduce_add_sync(mask, *out) + chipify_reduce_min_sync(mask, *out) +
            chipify_reduce_max_sync(mask, *out);
    *out += chipify_reduce_and_sync(mask, *out) + chipify_reduce_or_sync(mask, *out) +
            chipify_reduce_xor_sync(mask, *out);
}

int host_warp_size(const hipDeviceProp_t &properties) {
    int lanes[chipify_warpSize] = {};
    return chipify_device_attribute(lanes, hipDeviceAttributeWarpSize, 0) == hipSuccess
               ? lanes[0]
               : chipify_warp_lanes(properties.warpSize);
}

#if CHIPIFY_CUB_PTX_WARP_THREADS != 1 << CHIPIFY_CUB_PTX_LOG_WARP_THREADS ||                                 \
    CHIPIFY_CUB_WARP_THREADS(0) != 1 << CHIPIFY_CUB_LOG_WARP_THREADS(0)
#error "CUB's macros disagree"
#endif

__global__ void cub_utilities(unsigned *out, float4 *vector) {
    using namespace hipcub;
    const unsigned mask = chipify_WarpMask<8>(chipify_LaneId() / 8);
    *out = chipify_WarpId() + chipify_LaneMaskLt() * chipify_LaneMaskLe() +
           chipify_LaneMaskGt() * chipify_LaneMaskGe();
    chipify_WARP_SYNC(mask);
    unsigned items[2];
    chipify_LoadDirectWarpStriped(threadIdx.x, out, items);
    chipify_StoreDirectWarpStriped(threadIdx.x, out, items);
    *out = chipify_WARP_ANY(*out, mask) + chipify_WARP_ALL(*out, mask) + chipify_WARP_BALLOT(*out, mask);
    *vector = chipify_ShuffleIndex<8>(
        chipify_ShuffleDown<8>(chipify_ShuffleUp<8>(*vector, 1, 0, mask), 1, 7, mask), 3, mask);
}

template <class Group> __device__ void any_group(const Group &group, unsigned *out) {
    *out += group.size() + group.num_threads() + group.thread_rank() + cg::group_size(group) +
            cg::thread_rank(group);
    cg::sync(group);
    cg::memcpy_async(group, out, out + 64, *out);
    cg::memcpy_async(group, out, 4, out + 64, *out);
    cg::wait(group);
    cg::wait_prior<1>(group);
    cg::invoke_one(group, [](unsigned *cell) { ++*cell; }, out);
}

template <class Group> __device__ void any_tile(const Group &group, unsigned *out) {
    any_group(group, out);
    *out += group.meta_group_rank() + group.meta_group_size() + group.any(*out) + group.all(*out) +
            group.shfl(*out, 1);
    *out += cg::reduce(group, *out, cg::plus<unsigned>()) + cg::reduce(group, *out, cg::less<unsigned>());
    *out += cg::inclusive_scan(group, *out) + cg::inclusive_scan(group, *out, cg::greater<unsigned>());
    *out += cg::exclusive_scan(group, *out) + cg::exclusive_scan(group, *out, cg::bit_or<unsigned>());
    cg::reduce_store_async(group, out, *out, cg::bit_xor<unsigned>());
    chipify_cuda::atomic_ref<unsigned> total(out[3]);
    cg::reduce_update_async(group, total, *out, cg::plus<unsigned>());
    *out += cg::inclusive_scan_update(group, total, *out) + cg::exclusive_scan_update(group, total, *out);
    *out += cg::invoke_one_broadcast(group, [=] { return cg::bit_and<unsigned>()(out[1], out[2]); });
    *out += group.shfl(*static_cast<volatile unsigned *>(out), 1);
    __half *half = reinterpret_cast<__half *>(out);
    *half = cg::reduce(group, *half, cg::plus<__half>());
}

template <class Group> __device__ void any_lanes(const Group &group, unsigned *out) {
    any_tile(group, out);
    int same = 0;
    *out += group.shfl_up(*out, 1) + group.shfl_down(*out, 1) + group.ballot(*out) + group.match_any(*out);
    *out += group.match_all(*out, same) + cg::binary_partition(group, *out).size();
    *out += cg::labeled_partition(group, *out).size() + cg::labeled_partition(group, out).size() +
            cg::labeled_partition(group, *out > 1).size();
    any_group<cg::thread_group>(cg::tiled_partition(group, *out), out);
}

__global__ void groups(unsigned *out, dim3 *shapes) {
    __shared__ cg::block_tile_memory<512> memory;
    const cg::thread_block block = cg::this_thread_block(memory);
    const cg::grid_group grid = cg::this_grid();
    const cg::multi_grid_group grids = cg::this_multi_grid();
    const cg::thread_block_tile<16> tile = cg::tiled_partition<16>(cg::this_thread_block());
    const cg::coalesced_group active = cg::coalesced_threads();
    static_assert(tile.size() == 16, "a tile's size is a constant expression");
    any_group(block, out);
    any_group(grid, out);
    any_lanes(tile, out);
    any_lanes(active, out);
    any_tile(cg::tiled_partition<64>(cg::tiled_partition<256>(block)), out);
    __shared__ cg::experimental::block_tile_memory<4, 512> old_memory;
    cg::experimental::tiled_partition<128>(cg::experimental::this_thread_block(old_memory)).sync();
    block.barrier_wait(block.barrier_arrive());
    grid.barrier_wait(grid.barrier_arrive());
    *out += tile.shfl_xor(*out, 1) + cg::this_thread().size() + grid.num_blocks() + grid.block_rank() +
            grid.is_valid();
    *out += grids.num_grids() + grids.grid_rank() + grids.is_valid() + grids.thread_rank();
    const dim3 all[] = {block.dim_threads(),  block.group_dim(),  block.group_index(),
                        block.thread_index(), grid.dim_blocks(),  grid.group_dim(),
                        grid.block_index(),   grid.dim_threads(), grid.thread_index()};
    *shapes = all[*out];
}

template <class Integer> __device__ void block_integers(void *memory) {
    Integer *cell = static_cast<Integer *>(memory);
    cell[1] = chipify_atomicAdd_block(cell, 1) + chipify_atomicExch_block(cell, 2) +
              chipify_atomicMin_block(cell, 3) + chipify_atomicMax_block(cell, 4) +
              chipify_atomicAnd_block(cell, 5) + chipify_atomicOr_block(cell, 6) +
              chipify_atomicXor_block(cell, 7);
}

template <class Value> __device__ void add(void *memory) {
    Value *cell = static_cast<Value *>(memory);
    cell[1] = atomicAdd(cell, cell[2]);
}

template <class Value> __device__ void scoped_add(void *memory) {
    Value *cell = static_cast<Value *>(memory);
    cell[1] = chipify_atomicAdd_block(cell, atomicAdd_system(cell, atomicAdd(cell, cell[2])));
}

__global__ void atomics(int *whole, unsigned *count, long long *wide, unsigned short *narrow, float *real) {
    block_integers<int>(whole);
    block_integers<unsigned>(whole);
    block_integers<long long>(whole);
    block_integers<unsigned long long>(whole);
    add<__half>(real);
    add<__half2>(real);
    add<__hip_bfloat16>(real);
    add<__hip_bfloat162>(real);
    atomicAdd(reinterpret_cast<__half *>(real), 1.0F);
    scoped_add<float>(real);
    scoped_add<double>(real);
    scoped_add<float2>(real);
    scoped_add<float4>(real);
    *real = chipify_atomicExch_block(real, 1);
    *narrow = atomicCAS(narrow, 1, 2);
    *wide = atomicAnd(wide, 1) + atomicOr(wide, 2) + atomicXor(wide, 3) + atomicAnd_system(wide, 1) +
            atomicOr_system(wide, 2) + atomicXor_system(wide, 3);
    *whole = chipify_atomicSub_block(whole, 1) + chipify_atomicCAS_block(whole, 1, 2);
    *count = chipify_atomicSub_block(count, 1) + chipify_atomicCAS_block(count, 1, 2) +
             chipify_atomicCAS_block(reinterpret_cast<unsigned long long *>(wide), 1, 2);
    *count = chipify_atomicInc_block(count, 1) + chipify_atomicDec_block(count, 2) +
             chipify_atomicInc_system(count, 3) + chipify_atomicDec_system(count, 4);
}

template <class Value> __device__ void ordered_access(Value *cell, std::remove_volatile_t<Value> value) {
    auto seen = chipify_atomic_load_n(cell, CHIPIFY_ATOMIC_RELAXED);
    chipify_atomic_load(cell, &seen, CHIPIFY_ATOMIC_CONSUME, CHIPIFY_THREAD_SCOPE_THREAD);
    chipify_atomic_store_n(cell, seen, CHIPIFY_ATOMIC_RELEASE, CHIPIFY_THREAD_SCOPE_BLOCK);
    chipify_atomic_store(cell, &value, CHIPIFY_ATOMIC_SEQ_CST, CHIPIFY_THREAD_SCOPE_CLUSTER);
    seen = chipify_atomic_exchange_n(cell, value, CHIPIFY_ATOMIC_ACQ_REL, CHIPIFY_THREAD_SCOPE_DEVICE);
    chipify_atomic_exchange(cell, &value, &seen, CHIPIFY_ATOMIC_ACQUIRE, CHIPIFY_THREAD_SCOPE_SYSTEM);
    chipify_atomic_compare_exchange_n(cell, &seen, value, true, CHIPIFY_ATOMIC_ACQ_REL,
                                      CHIPIFY_ATOMIC_ACQUIRE);
    chipify_atomic_compare_exchange(cell, &seen, &value, false, CHIPIFY_ATOMIC_RELAXED,
                                    CHIPIFY_ATOMIC_RELAXED);
}

__global__ void ordered_atomics(volatile int *cell, double *real, short *narrow, int **pointer, int order) {
    ordered_access(cell, 1);
    ordered_access(real, 1);
    ordered_access(narrow, 1);
    ordered_access(pointer, nullptr);
    chipify_atomic_thread_fence(order, *cell);
    const int relaxed = CHIPIFY_ATOMIC_RELAXED;
    *real = chipify_atomic_fetch_add(real, 1, relaxed) + chipify_atomic_fetch_sub(real, 1, order);
    *cell = chipify_atomic_fetch_and(cell, 1, relaxed) + chipify_atomic_fetch_or(cell, 1, relaxed) +
            chipify_atomic_fetch_xor(cell, 1, relaxed) + chipify_atomic_fetch_min(cell, 1, relaxed) +
            chipify_atomic_fetch_max(cell, 1, relaxed);
    chipify_atomic_add(cell, 1, relaxed);
    chipify_atomic_sub(cell, 1, relaxed);
    chipify_atomic_and(cell, 1, relaxed);
    chipify_atomic_or(cell, 1, relaxed);
    chipify_atomic_xor(cell, 1, relaxed);
    chipify_atomic_min(cell, 1, relaxed);
    chipify_atomic_max(cell, 1, relaxed);
}

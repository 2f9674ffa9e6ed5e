// PTX that is more than one instruction: carry chains, branches, shared addresses, copies and barriers.
#include "probe.cuh"

#include <cstdint>

__device__ unsigned long long edgy(unsigned salt) {
    const unsigned long long edges[] = {
        0, 1, ~0ULL, ~0ULL - 1, 1ULL << 63, 0xffffffff, 1ULL * noise(salt + 50) << 32 | noise(salt + 60)};
    return edges[min(noise(salt) % 9, 6U)];
}

#define STEP(opcode, type, size, result, a, b)                                                               \
    asm volatile(#opcode "." #type " %0, %1, %2;" : "=" size(result) : size(a), size(b))
#define PRODUCT(opcode, size, result, a, b)                                                                  \
    asm volatile(opcode " %0, %1, %2, %0;" : "+" size(result) : size(a), size(b))

__device__ __forceinline__ unsigned carry_out() {
    unsigned carry;
    STEP(addc, u32, "r", carry, 0, 0);
    return carry;
}

// Odd and even lanes run different chains.
__global__ void carries(Probe probe) {
    unsigned long long a = edgy(1), b = edgy(2), c = edgy(3), low, high, top;
    unsigned x = a, y = b, z = c, first, second;
    if (lane() % 2) {
        STEP(add.cc, u64, "l", low, a, b);
        STEP(addc.cc, s64, "l", high, b, c);
        STEP(addc, u64, "l", top, a, 0ULL);
        STEP(sub.cc, s32, "r", first, x, y);
        STEP(subc.cc, u32, "r", second, y, z);
    } else {
        STEP(sub.cc, u64, "l", low, a, b);
        STEP(subc.cc, u64, "l", high, b, c);
        STEP(subc, s64, "l", top, 0ULL, 0ULL);
        STEP(add.cc, u32, "r", first, x, y);
        STEP(addc.cc, s32, "r", second, y, z);
    }
    const unsigned carry = carry_out();
    probe.put(low + 3 * high + 5 * top);
    probe.put(first + 3 * second + 5 * carry);
    PRODUCT("mad.lo.cc.u64", "l", low, a, b);
    PRODUCT("madc.hi.cc.u64", "l", high, a, b);
    PRODUCT("madc.hi.s64", "l", top, b, c);
    PRODUCT("mad.hi.cc.s32", "r", first, x, y);
    PRODUCT("madc.lo.cc.u32", "r", second, y, z);
    STEP(subc, u32, "r", z, 0, 0);
    probe.put(low + 3 * high + 5 * top);
    probe.put(first + 3 * second + 5 * z);
}

#define SCAN_STEP(direction, type, size, operation, value, distance)                                         \
    asm volatile("{ .reg ." #type " got; .reg .pred valid; shfl.sync." #direction                            \
                 ".b32 got|valid, %0, %1, %2, -1;"                                                           \
                 "@valid " #operation "." #type " %0, %0, got; }"                                            \
                 : "+" #size(value)                                                                          \
                 : "r"(distance), "r"(#direction[0] == 'u' ? 0 : 31))
#define SCAN(operation, value)                                                                               \
    for (int distance = 1; distance < 32; distance *= 2)                                                     \
    SCAN_STEP(up, s32, r, operation, value, distance)

__global__ void programs(Probe probe) {
    unsigned steps;
    asm("{\n .reg .u32 n, odd; .reg .pred p<2>;\n mov.u32 n, %1; mov.u32 %0, 0;\n"
        "AGAIN: setp.le.u32 p0, n, 1; @p0 bra.uni DONE;\n add.u32 %0, %0, 1;\n"
        "{ and.b32 odd, n, 1; setp.eq.u32 p1, odd, 0; @!p1 bra $ODD; shr.u32 n, n, 1; bra AGAIN; $ODD: }\n"
        "mad.lo.u32 n, n, 3, 1; bra AGAIN;\nDONE:\n}"
        : "=r"(steps)
        : "r"(noise(1) % 100));
    probe.put(steps);
    unsigned chosen;
    asm volatile("{");
    asm volatile(".reg .pred is_large; .reg .u32 kept;");
    asm volatile("setp.gt.u32 is_large, %0, 15; mul.lo.u32 kept, %0, 7;" ::"r"(lane()));
    asm volatile("selp.u32 %0, kept, 3, is_large;" : "=r"(chosen));
    asm volatile("}");
    probe.put(chosen);
    if (present_lanes() != kFullMask)
        return;
    int sum = noise(2) % 100, most = noise(3);
    float real = static_cast<float>(lane());
    SCAN(add, sum);
    SCAN(max, most);
    SCAN_STEP(down, f32, f, add, real, 3);
    probe.put(sum + most);
    probe.put(real);
}

__device__ void matches(Probe &probe, unsigned mask) {
    unsigned peers, all, same, results[6];
    asm volatile("match.any.sync.b64 %0, %1, %2;"
                 : "=r"(peers)
                 : "l"(1ULL * (noise(1) % 3) << 40), "r"(mask));
    asm volatile("{ .reg .pred p; match.all.sync.b32 %0|p, %2, %3; selp.u32 %1, 1, 0, p; }"
                 : "=r"(all), "=r"(same)
                 : "r"(block_thread() / 40), "r"(mask));
    probe.put(peers);
    probe.put(all + same);
    asm volatile("match.all.sync.b32 %0, %1, %2;" : "=r"(all) : "r"(7), "r"(peers));
#define REDUX(form, result)                                                                                  \
    asm volatile("redux.sync." form " %0, %1, %2;" : "=r"(result) : "r"(noise(2)), "r"(peers))
    REDUX("add.s32", results[0]);
    REDUX("min.s32", results[1]);
    REDUX("max.u32", results[2]);
    REDUX("and.b32", results[3]);
    REDUX("or.b32", results[4]);
    REDUX("xor.b32", results[5]);
    for (const unsigned result : results)
        all = all * 31 + result;
    probe.put(all);
    asm volatile("{ .reg .pred p; elect.sync _|p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(same) : "r"(mask));
    probe.put(same);
}

__global__ void warp_instructions(Probe probe) {
    const unsigned takers = __ballot_sync(present_lanes(), noise(9) % 3 != 0);
    matches(probe, present_lanes());
    if (takers >> lane() & 1)
        matches(probe, takers);
}

__global__ void registers(Probe probe) {
    unsigned unit, units, low, high;
    unsigned long long before, after;
    // chipify: allow behaviour-differs
    asm volatile("mov.u32 %0, %%smid; mov.u32 %1, %%nsmid;" : "=r"(unit), "=r"(units));
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(before));
    do
        asm volatile("mov.u32 %0, %%globaltimer_hi; mov.u32 %1, %%globaltimer_lo; mov.u64 %2, %globaltimer;"
                     : "=r"(high), "=r"(low), "=l"(after));
    while (after - before < 5000);
    probe.put((unit < units) + 2 * (static_cast<unsigned>(after) - low < 1000000000U) +
              4 * ((after >> 32) - high < 2));
}

__global__ void shared_addresses(Probe probe) {
    __shared__ uint4 room[96];
    __shared__ unsigned total;
    const unsigned own = static_cast<unsigned>(__cvta_generic_to_shared(&room[block_thread()]));
    unsigned other, words[4], is_shared;
    asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }"
        : "=r"(other)
        : "l"(&room[block_threads() - 1 - block_thread()]));
    total = 0;
    asm volatile("st.shared.v4.u32 [%0], {%1, %2, %1, 9};" ::"r"(own), "r"(noise(1)), "r"(noise(2))
                 : "memory");
    asm volatile("st.volatile.shared::cta.u16 [%0 + 10], 77;" ::"r"(own) : "memory");
    __syncthreads();
    asm volatile("ld.shared.v2.u32 {%0, %1}, [%2+8];"
                 : "=r"(words[0]), "=r"(words[1])
                 : "r"(other)
                 : "memory");
    asm volatile("{ .reg .u32 at; add.u32 at, %1, 8; ld.shared.u32 { %0 }, [ at + -4 ]; }"
                 : "=r"(words[2])
                 : "r"(other)
                 : "memory");
    asm volatile(
        "{ .reg .u64 at; .reg .pred p, q; cvta.shared.u64 at, %2; ld.u32 %0, [at]; isspacep.shared p, at; isspacep.global q, at;"
        "selp.u32 %1, 1, 0, p; @q mov.u32 %1, 2; }"
        : "=r"(words[3]), "=r"(is_shared)
        : "l"(1ULL * other)
        : "memory");
    asm volatile("red.shared.add.u32 [%0], %1;" ::"l"(__cvta_generic_to_shared(&total)), "r"(block_thread())
                 : "memory");
    __syncthreads();
    probe.put(words[0] + 3 * words[1] + 5 * words[2] + 7 * words[3]);
    probe.put(total + is_shared + static_cast<uint4 *>(__cvta_shared_to_generic(other))->w);
}

__global__ void copies(Probe probe) {
    __shared__ uint4 room[96][4];
    uint4 *source = static_cast<uint4 *>(probe.scratch) + block_thread();
    *source = make_uint4(noise(1), noise(2), noise(3), noise(4));
    for (uint4 &place : room[block_thread()])
        place = make_uint4(1, 2, 3, 4);
    __threadfence();
    __syncthreads();
    const unsigned own = static_cast<unsigned>(__cvta_generic_to_shared(room[block_thread()]));
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(own), "l"(source),
                 "r"(lane() % 17)
                 : "memory");
    asm volatile("cp.async.commit_group;");
    asm volatile(
        "{ .reg .pred p; setp.eq.u32 p, %2, 0; cp.async.ca.shared.global [%0+16], [%1+8], 8, p; @p cp.async.ca.shared::cta.global [%0+32], [%1], %3; }" ::
            "r"(own),
        "l"(source), "r"(lane() % 3), "n"(4)
        : "memory");
    asm volatile("{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy, 1.0;"
                 "cp.async.cg.shared.global.L2::cache_hint [%0+48], [%1], 16, policy; }" ::"r"(own),
                 "l"(source)
                 : "memory");
    asm volatile("cp.async.commit_group; cp.async.wait_group %0; cp.async.wait_all;" ::"n"(1) : "memory");
    for (const uint4 &place : room[block_thread()])
        probe.put(place.x + 3 * place.y + 5 * place.z + 7 * place.w);
}

// Every third thread takes no part, and some leave after the second round.
__global__ void barrier_objects(Probe probe) {
    __shared__ uint64_t barrier;
    __shared__ unsigned board[4][96];
    const unsigned own = block_thread(), at = static_cast<unsigned>(__cvta_generic_to_shared(&barrier));
    if (own == 0)
        asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(at),
                     "r"(block_threads() - block_threads() / 3 + 1)
                     : "memory");
    __syncthreads();
    for (unsigned round = 0; round < 4 && own % 3 != 2; round++) {
        uint64_t token;
        board[round][own] = noise(round);
        if (own == 0)
            asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(at) : "memory");
        if (round == 2 && threadIdx.x >= 64) {
            asm volatile("mbarrier.arrive_drop.shared.b64 _, [%0];" ::"r"(at) : "memory");
            break;
        }
        asm volatile("mbarrier.arrive.release.cta.shared.b64 %0, [%1];" : "=l"(token) : "r"(at) : "memory");
        if (round % 2)
            asm volatile(
                "{ .reg .pred p; WAIT: mbarrier.test_wait.shared.b64 p, [%0], %1; @!p bra WAIT; }" ::"r"(at),
                "l"(token)
                : "memory");
        else
            asm volatile(
                "{ .reg .pred p; WAIT: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; @p bra DONE; bra WAIT; DONE: }" ::
                    "r"(at),
                "r"(0)
                : "memory");
        probe.put(board[round][(63 - own % 64) / 3 * 3]);
    }
}

__global__ void barrier_counts(Probe probe) {
    __shared__ uint64_t barrier;
    const unsigned at = static_cast<unsigned>(__cvta_generic_to_shared(&barrier));
    unsigned pending, is_over;
    asm volatile(
        "{ .reg .b64 token; .reg .pred p; mbarrier.init.shared.b64 [%2], 6;"
        "mbarrier.arrive.noComplete.shared.b64 token, [%2], 2; mbarrier.arrive.noComplete.shared.b64 token, [%2], 3;"
        "mbarrier.pending_count.b64 %0, token; cp.async.mbarrier.arrive.shared.b64 [%2];"
        "cp.async.mbarrier.arrive.noinc.shared.b64 [%2];"
        "WAIT: mbarrier.try_wait.shared.b64 p, [%2], token, 1000; @!p bra WAIT; selp.u32 %1, 1, 0, p; mbarrier.inval.shared.b64 [%2]; }"
        : "=r"(pending), "=r"(is_over)
        : "r"(at)
        : "memory");
    probe.put(pending + 100 * is_over);
}

__device__ void meet(unsigned barrier, unsigned threads) {
    asm volatile("bar.sync %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
}

// Of five warps, the middle three meet, which cuts a 64-lane wavefront in two. Then one wavefront feeds
// another.
__global__ void counted_barriers(Probe probe) {
    __shared__ unsigned board[4][160];
    const unsigned own = block_thread();
    unsigned votes[3], sum = 0;
    for (unsigned round = 0; round < 3 && own >= 32 && own < 128; round++) {
        board[round][own] = noise(round);
        meet(1, 96);
        sum += board[round][159 - own];
    }
    __syncthreads();
    if (threadIdx.x / 32 < 2) {
        asm volatile("barrier.sync 2, 128;" ::: "memory");
        sum += board[3][own + 64];
    } else if (threadIdx.x < 128) {
        board[3][own] = noise(7);
        asm volatile("bar.arrive 2, 128;" ::: "memory");
    }
    asm volatile(
        "{ .reg .pred p, q; setp.ne.u32 p, %3, 0; bar.red.popc.u32 %0, 0, p; bar.red.and.pred q, 0, p; selp.u32 %1, 1, 0, q;"
        "bar.red.or.pred q, 0, !p; selp.u32 %2, 1, 0, q; }"
        : "=r"(votes[0]), "=r"(votes[1]), "=r"(votes[2])
        : "r"(noise(8) % 5));
    probe.put(sum);
    probe.put(votes[0] + 1000 * votes[1] + 2000 * votes[2]);
}

int main() {
    run("carries", carries, 80);
    run("programs", programs, 80);
    run("warp_instructions", warp_instructions, 80);
    run("registers", registers, 1);
    run("shared_addresses", shared_addresses, 80);
    run("copies", copies, 80);
    run("barrier_objects", barrier_objects, 81);
    run("barrier_counts", barrier_counts, 1);
    run("counted_barriers", counted_barriers, 160);
}

// The functions that keep their names, beside the standard library's and a project's own.
#include "arithmetic.h"
#include "bessel.h"
#include "cache.h"
#include "dot.h"
#include "half_compare.h"
#include "half_convert.h"
#include "half_math.h"
#include "host_math.h"
#include "integer.h"
#include "math_range.h"
#include "minmax.h"
#include "read_only.h"
#include "ptx_integer.h"
#include "result_types.h"

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <algorithm>
#include <cstdint>

int without_std(short x) {
    return min(x, x);
}

using namespace std;

#define HAS_TYPE(Type, ...) static_assert(is_same<decltype(__VA_ARGS__), Type>::value, #__VA_ARGS__)

struct Mine {};

// A project's own, after the headers: a general template, and exact signatures.
template <class T> __host__ __device__ T max(T a, T b, Mine * = nullptr);
Mine min(long long, long long);
Mine rcbrtf(float);
__device__ Mine chipify_dp4a(int, int, int);
__device__ Mine __ldg(const __hip_bfloat162 *);

#define CUDAS_MIN_AND_MAX                                                                                    \
    HAS_TYPE(float, max(1.0f, 2.0f));                                                                        \
    HAS_TYPE(double, min(1.0f, 2.0));                                                                        \
    HAS_TYPE(unsigned, min(-1, 1u));                                                                         \
    HAS_TYPE(int, min(1, 2));                                                                                \
    HAS_TYPE(int, min('a', 2));                                                                              \
    HAS_TYPE(int, max(short{1}, 'a'));                                                                       \
    HAS_TYPE(unsigned, max(1u, uint8_t{2}));                                                                 \
    HAS_TYPE(size_t, min(sizeof(int), sizeof(long)));                                                        \
    HAS_TYPE(unsigned long, max(1l, 2ul));                                                                   \
    HAS_TYPE(float, rsqrt(1.0f));                                                                            \
    HAS_TYPE(double, normcdf(1.0));                                                                          \
    HAS_TYPE(double, std::pow(1.0f, 2));                                                                     \
    HAS_TYPE(float, pow(1.0f, 2.0f));                                                                        \
    HAS_TYPE(float, exp10(1.0f));                                                                            \
    HAS_TYPE(double, j0(1));                                                                                 \
    static_assert(min(-1, 1u) == 1, "the signed one is converted")

float host() {
    CUDAS_MIN_AND_MAX;
    static_assert(max(0.25f, 0.75f) == 0.75f, "no truncation");
    static_assert(max(1ull << 40, 1ull) == 1ull << 40, "no truncation");
    HAS_TYPE(const int &, min<int>(1.0f, 2.0f));
    HAS_TYPE(const char &, min('a', 'b'));
    HAS_TYPE(Mine, min(1ll, 2ll));
    HAS_TYPE(Mine, rcbrtf(1.0f));
    float sine, cosine;
    sincospi(0.5f, &sine, &cosine);
    return rsqrtf(sine) + erfinvf(cosine) + rsqrtf(2);
}

__host__ __device__ float both(float x, size_t n) {
    CUDAS_MIN_AND_MAX;
    return max(x, 0.5f) + min(n, sizeof x) + rsqrtf(x) + rsqrt(x) + sinpi(1.0 * x) + std::lround(x) +
           lrint(n) + llroundf(1.0 * x) + tgamma(x) + ilogb(x) + jn(2, x) + yn(2, n) + pow(x, 3);
}

__global__ void device(__half *half, __hip_bfloat16 *brain, __hip_bfloat162 *pair, volatile int *count,
                       float4 *vector) {
    CUDAS_MIN_AND_MAX;
    HAS_TYPE(unsigned, min(threadIdx.x, 1));
    HAS_TYPE(unsigned, min(threadIdx.x + 1, blockDim.x));
    HAS_TYPE(Mine, chipify_dp4a(1, 2, 3));
    HAS_TYPE(Mine, __ldg(pair));
    HAS_TYPE(__hip_bfloat16, __ldg(brain));
    HAS_TYPE(__half, __ldg(half));
    HAS_TYPE(int, chipify_popc(1));
    *count = chipify_ffsll(uint64_t{8}) + __ffs(uint64_t{8}) + __ffs(8u) + both(1, 2);
    *count = chipify_hne(*half, 0.0f) + chipify_half2int_rn(1.5f) + chipify_bfloat162int_rn(*brain);
    *brain = chipify_hadd_sat(*brain, chipify_float2bfloat16_rn(1));
    *pair = chipify_make_bfloat162(*brain, 1.0f);
    chipify_stcs(half, 1.0f);
    chipify_stcg(vector, chipify_ldcs(vector + 1));
    chipify_ptx_add<chipify_s32>(*count, *count, threadIdx.x);
    chipify_ptx_mov(vector->x, 0x3F800000u);
    chipify_ptx_add<chipify_u64>(half, half, -2);
}

// A project's overloads, or those of a newer HIP, must neither clash with the headers' nor lose to them.
#include <hip/hip_runtime.h>

extern "C" {
#include <chipify_compat/atomic_half.h>
#include <chipify_compat/atomic_scoped.h>
#include <chipify_compat/groups_reduce.h>
#include <chipify_compat/warp.h>
}

#include <hip/hip_fp16.h>

#include <type_traits>

struct Own {};

__device__ Own atomicAdd(__half *address, __half value);
#if HIP_VERSION_MAJOR < 7
__device__ Own atomicCAS(unsigned short *address, unsigned short expected, unsigned short desired);
#endif
__device__ Own chipify_atomicAdd_block(int *address, int value);
__device__ Own chipify_shfl_down(double value, unsigned delta, int width = 32);
__device__ Own chipify_shfl_xor_sync(unsigned mask, Own value, int bits, int width = 32);

// A general template only takes the types for which CUDA has no overload.
template <class Value> __device__ Own chipify_shfl_sync(unsigned mask, Value value, int lane, int width = 32);
template <class Value> __device__ Own atomicAdd(Value *address, Value value);

#define GIVES(Type, call) static_assert(std::is_same<decltype(call), Type>::value, #call)

__device__ void resolve(__half half, __half2 pair, unsigned short narrow, int whole) {
    GIVES(Own, atomicAdd(&half, half));
    GIVES(Own, atomicAdd(&half, 1.0F));
    GIVES(__half2, atomicAdd(&pair, pair));
#if HIP_VERSION_MAJOR < 7
    GIVES(Own, atomicCAS(&narrow, 1, 2));
#else
    GIVES(unsigned short, atomicCAS(&narrow, 1, 2));
#endif
    GIVES(Own, chipify_atomicAdd_block(&whole, 1));
    GIVES(Own, chipify_shfl_down(1.0, 1));
    GIVES(int, chipify_shfl_down(whole, 1));
    GIVES(Own, chipify_shfl_xor_sync(~0U, Own(), 1));
    GIVES(Own, chipify_shfl_sync(~0U, narrow, 1));
    GIVES(int, chipify_shfl_sync(~0U, whole, 1));
    GIVES(__half, chipify_shfl_sync(~0U, half, 1));
}

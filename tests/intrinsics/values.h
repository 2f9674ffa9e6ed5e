// What the code of an operation uses: every input and output is 64 bits, of which a value takes the lowest.
#ifndef INTRINSICS_VALUES_H
#define INTRINSICS_VALUES_H

#include <string.h>
#include <type_traits>

typedef unsigned long long Bits;

enum { CASES = 2048, SLOTS = 8 };

template <class Value> __host__ __device__ Value fetch(const Value *place) {
    Value value;
    memcpy(static_cast<void *>(&value), place, sizeof value);
    return value;
}

template <class Value> __host__ __device__ Value as(const Bits &bits) {
    return fetch(reinterpret_cast<const Value *>(&bits));
}

// Not memcpy() on a GPU: CUDA 13.0 then stores a 16-bit float by bytes, with its rounded value as the low
// one.
template <class Value> __host__ __device__ void copy(Bits *out, const Value &value) {
#if defined(__CUDA_ARCH__) && !defined(__HIP__)
    *reinterpret_cast<Value *>(out) = value;
#else
    memcpy(out, &value, sizeof value);
#endif
}

template <class Value> __host__ __device__ void put(Bits &out, const Value &value) {
    copy(&out, value);
}

// Also tells the type, since a result with the right bits and the wrong sign goes wrong later.
template <class Value> __host__ __device__ void put_typed(Bits *out, const Value &value) {
    put(out[0], value);
    out[1] = sizeof value << 2 | std::is_signed<Value>::value << 1 | std::is_integral<Value>::value;
}

#endif

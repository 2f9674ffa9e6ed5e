// Checks for host and device. A program prints the line of each that fails, and then how many it made.
#ifndef MODEL_EXPECT_H
#define MODEL_EXPECT_H

#include <hip/hip_runtime.h>

#include <cstdio>

static __managed__ int checks;

inline __device__ void count_check() {
    atomicAdd(&checks, 1);
}
inline __host__ void count_check() {
    checks++;
}

inline __host__ __device__ void expect(bool holds, int line = __builtin_LINE()) {
    count_check();
    if (!holds)
        printf("line %d fails\n", line);
}

inline int report() {
    printf("%d checks\n", checks);
    return 0;
}

#endif

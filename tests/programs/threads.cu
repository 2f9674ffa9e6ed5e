// Block votes after threads have returned, locks that several warps take, and dynamic shared memory.
#include <cstdint>
#include <cstdio>

#define LOCK(mutex)                                                                                          \
    do {                                                                                                     \
    } while (atomicCAS(mutex, 0, 1) != 0)
#define UNLOCK(mutex) atomicExch(mutex, 0)

struct Mutex {
    int state;
    __device__ void lock() {
        int wait = 1;
        while (atomicExch(&state, 1)) {
            __nanosleep(wait);
            wait *= 2;
        }
        __threadfence();
    }
    __device__ void unlock() {
        __threadfence();
        atomicExch(&state, 0);
    }
};

__device__ Mutex mutexes[2];

__device__ void acquire(int *lock) {
    for (;;)
        if (atomicCAS(lock, 0, 1) == 0)
            break;
}

__global__ void votes(int *out) {
    if (threadIdx.x % 64 < 3 || threadIdx.x >= 150)
        return;
    int counted = __syncthreads_count(threadIdx.x % 3 == 0);
    int all = __syncthreads_and(threadIdx.x > 2), not_all = __syncthreads_and(threadIdx.x != 70);
    int any = __syncthreads_or(threadIdx.x == 140), none = __syncthreads_or(threadIdx.x == 64);
    if (threadIdx.x == 5)
        out[0] = counted, out[1] = !!all, out[2] = !!not_all, out[3] = !!any, out[4] = !!none;
}

__global__ void by_members(volatile int *out) {
    Mutex &mutex = mutexes[threadIdx.x % 2];
    mutex.lock();
    int before = out[threadIdx.x % 2];
    out[threadIdx.x % 2] = before + threadIdx.x;
    mutex.unlock();
    atomicMax((int *)out + 2, before > 0);
}

__global__ void by_macros(int *lock, volatile int *out) {
    for (int round = 0; round < 3; round++) {
        if (threadIdx.x % 32 != 0)
            continue;
        LOCK(lock);
        *out = *out + 1;
        __threadfence();
        UNLOCK(lock);
    }
}

__global__ void in_shared_memory(int *out) {
    __shared__ int lock;
    __shared__ volatile int total;
    lock = total = 0;
    __syncthreads();
    acquire(&lock);
    total = total + 2;
    __threadfence_block();
    *(volatile int *)&lock = 0;
    __syncthreads();
    *out = total;
}

__global__ void by_result(int *lock, volatile int *out) {
    int old;
    do {
        old = atomicCAS(lock, 0, 1);
    } while (old != 0);
    *out = *out + 1;
    __threadfence();
    atomicExch(lock, 0);
}

__global__ void after_static(int *out) {
    __shared__ volatile char flags[3];
    extern __shared__ char bytes[];
    flags[threadIdx.x] = 1;
    *out = (uintptr_t)bytes % 16 + flags[0];
}

int main() {
    int *device, host[16];
    cudaMalloc(&device, sizeof host);
    cudaMemset(device, 0, sizeof host);
    votes<<<1, 192>>>(device);
    by_members<<<2, 96>>>(device + 5);
    by_macros<<<1, 128>>>(device + 8, device + 9);
    in_shared_memory<<<1, 80>>>(device + 10);
    by_result<<<1, 70>>>(device + 11, device + 12);
    after_static<<<1, 1, 64>>>(device + 13);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    for (int value : host)
        printf("%d\n", value);
}

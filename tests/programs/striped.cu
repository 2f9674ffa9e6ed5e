// CUB's warp-striped layout has a stride of 32.
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_store.cuh>
#include <cstdio>

enum { THREADS = 128, ITEMS = 3, TILE = THREADS * ITEMS };

__global__ void arrange(const int *in, int *out) {
    typedef cub::BlockExchange<int, THREADS, ITEMS> Exchange;
    __shared__ Exchange::TempStorage storage;
    int items[ITEMS], others[ITEMS];
    cub::LoadDirectWarpStriped(threadIdx.x, in, items, 300, -1);
    cub::StoreDirectBlocked(threadIdx.x, out, items);
    Exchange(storage).WarpStripedToBlocked(items, others);
    cub::StoreDirectWarpStriped(threadIdx.x, out + TILE, others, 350);
    __syncthreads();
    Exchange exchange(storage);
    exchange.BlockedToWarpStriped(items, items);
    cub::StoreDirectBlocked(threadIdx.x, out + 2 * TILE, items);
}

int main() {
    int host[4 * TILE] = {}, *device;
    for (int i = 0; i < TILE; i++)
        host[i] = i;
    cudaMalloc(&device, sizeof host);
    cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
    arrange<<<1, THREADS>>>(device, device + TILE);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    for (int part = 1; part < 4; part++) {
        unsigned hash = 0;
        for (int i = 0; i < TILE; i++)
            hash = hash * 31 + host[part * TILE + i];
        printf("%08x\n", hash);
    }
}

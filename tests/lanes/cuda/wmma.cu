// nvcuda::wmma in each shape, type and layout: what each lane holds, and the product.
#include "matrices.cuh"

#include <mma.h>

using namespace nvcuda;

constexpr int kStride = 32;

__device__ void *warp_room() {
    __shared__ __align__(32) char room[3][32 * kStride * 8];
    return room[block_thread() / 32];
}

// A warp's own matrix, of 32 rows.
template <class Item, class Make> __device__ Item *matrix(Make make) {
    Item *items = static_cast<Item *>(warp_room());
    __syncwarp();
    for (unsigned row = 0; row < 32; row++)
        items[row * kStride + lane()] = make(row);
    __syncwarp();
    return items;
}

template <class Item> __device__ Item *matrix_of(unsigned salt) {
    return matrix<Item>([salt](unsigned row) {
        return std::is_integral<Item>::value ? from_bits<Item>(noise(salt + row))
                                             : static_cast<Item>(small_number(salt + row));
    });
}

template <int M, int N, int K, class Type, class Stored, class C, class D, class ALayout, class BLayout>
__device__ __noinline__ void product(Probe &probe, wmma::layout_t layout) {
    wmma::fragment<wmma::matrix_a, M, N, K, Type, ALayout> a;
    wmma::fragment<wmma::matrix_b, M, N, K, Type, BLayout> b;
    wmma::fragment<wmma::accumulator, M, N, K, C> c;
    wmma::fragment<wmma::accumulator, M, N, K, D> d;
    wmma::load_matrix_sync(a, matrix_of<Stored>(0), kStride);
    wmma::load_matrix_sync(b, matrix_of<Stored>(100), kStride);
    wmma::load_matrix_sync(c, matrix_of<C>(200), kStride, layout);
    wmma::mma_sync(d, a, b, c);
    probe.put(a.num_elements | b.num_elements << 8 | d.num_elements << 16 | sizeof a << 24);
    D *stored = matrix_of<D>(300);
    wmma::store_matrix_sync(stored, d, kStride,
                            layout == wmma::mem_row_major ? wmma::mem_col_major : wmma::mem_row_major);
    __syncwarp();
    D column[32];
    for (int row = 0; row < 32; row++)
        column[row] = stored[row * kStride + lane()];
    probe.put(digest(a.x) + 3 * digest(b.x) + 5 * digest(d.x) + 7 * digest(column));
}

template <class Type, class C, class D> __device__ void three_shapes(Probe &probe) {
    product<16, 16, 16, Type, Type, C, D, wmma::row_major, wmma::col_major>(probe, wmma::mem_row_major);
    product<32, 8, 16, Type, Type, C, D, wmma::col_major, wmma::row_major>(probe, wmma::mem_col_major);
    product<8, 32, 16, Type, Type, D, C, wmma::row_major, wmma::row_major>(probe, wmma::mem_row_major);
}

__global__ void shapes(Probe probe) {
    if (sits_out())
        return;
    three_shapes<half, float, half>(probe);
    three_shapes<__nv_bfloat16, float, float>(probe);
    three_shapes<signed char, int, int>(probe);
    product<16, 16, 16, half, half, half, half, wmma::col_major, wmma::col_major>(probe, wmma::mem_col_major);
    product<16, 16, 16, unsigned char, unsigned char, int, int, wmma::col_major, wmma::row_major>(
        probe, wmma::mem_col_major);
    product<16, 16, 8, wmma::precision::tf32, float, float, float, wmma::row_major, wmma::row_major>(
        probe, wmma::mem_row_major);
    product<8, 8, 4, double, double, double, double, wmma::col_major, wmma::col_major>(probe,
                                                                                       wmma::mem_col_major);
}

template <int K, class Type, class Multiply> __device__ void packed(Probe &probe, Multiply multiply) {
    wmma::fragment<wmma::matrix_a, 8, 8, K, Type, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 8, 8, K, Type, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, 8, 8, K, int> sum;
    wmma::load_matrix_sync(a, matrix_of<unsigned>(0), 2 * K);
    wmma::load_matrix_sync(b, matrix_of<unsigned>(100), K);
    wmma::fill_fragment(sum, 5);
    multiply(sum, a, b);
    probe.put(a.num_elements | a.num_storage_elements << 8);
    wmma::fill_fragment(b, 1);
    probe.put(digest(a.x) + 3 * digest(b.x) + 5 * digest(sum.x));
}

__global__ void small_integers(Probe probe) {
    if (sits_out())
        return;
    namespace extra = wmma::experimental;
    packed<32, extra::precision::s4>(probe,
                                     [](auto &sum, auto &a, auto &b) { wmma::mma_sync(sum, a, b, sum); });
    packed<32, extra::precision::u4>(
        probe, [](auto &sum, auto &a, auto &b) { wmma::mma_sync(sum, a, b, sum, true); });
    packed<128, extra::precision::b1>(probe,
                                      [](auto &sum, auto &a, auto &b) { wmma::bmma_sync(sum, a, b, sum); });
    packed<128, extra::precision::b1>(
        probe, [](auto &sum, auto &a, auto &b) { wmma::bmma_sync(sum, a, b, sum, extra::bmmaBitOpAND); });
    probe.put(wmma::__float_to_tf32(uneven_float(1)));
}

// Sums that have to be rounded. Says whether each is within the bound times the sum of its terms' sizes.
template <int K, class Type, class Stored, class Sum> __device__ void rounded(Probe &probe, double bound) {
    constexpr int kSide = K == 4 ? 8 : 16;
    wmma::fragment<wmma::matrix_a, kSide, kSide, K, Type, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, kSide, kSide, K, Type, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, kSide, kSide, K, Sum> sum;
    const Stored *items = matrix<Stored>([](unsigned row) {
        return static_cast<Stored>(wmma::__float_to_tf32(static_cast<int>(noise(row)) / 1e9f)) *
               static_cast<Stored>(K == 4 ? 1.1f : 1.0f);
    });
    wmma::load_matrix_sync(a, items, kStride);
    wmma::load_matrix_sync(b, items + 16 * kStride, kStride);
    wmma::fill_fragment(sum, 0.0f);
    wmma::mma_sync(sum, a, b, sum);
    bool is_close = true;
    for (int i = 0; i < sum.num_elements; i++) {
        const int row = lane() / 4 + i / 2 % 2 * 8, column = lane() % 4 * 2 + i % 2 + i / 4 * 8;
        double exact = 0, size = 0;
        for (int k = 0; k < K; k++) {
            const double term = static_cast<double>(items[row * kStride + k]) *
                                static_cast<double>(items[(16 + column) * kStride + k]);
            exact += term;
            size += fabs(term);
        }
        is_close &= fabs(static_cast<double>(sum.x[i]) - exact) <= bound * size;
    }
    probe.put(is_close ? 1 : 0);
}

__global__ void within_bounds(Probe probe) {
    rounded<16, half, half, float>(probe, 0x1p-20);
    rounded<16, half, half, half>(probe, 0x1p-10);
    rounded<16, __nv_bfloat16, __nv_bfloat16, float>(probe, 0x1p-20);
    rounded<8, wmma::precision::tf32, float, float>(probe, 0x1p-20);
    rounded<4, double, double, double>(probe, 0x1p-50);
}

int main() {
    run_whole_and_partial("shapes", shapes);
    run_whole_and_partial("small_integers", small_integers);
    run("within_bounds", within_bounds, 96);
}

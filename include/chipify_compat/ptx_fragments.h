/* PTX's instructions that prepare fragments for mma.sync. A matrix has 8 by 8 numbers of 16 bits, and lane
 * 4g + t holds those at row g, columns 2t and 2t + 1. */
#ifndef CHIPIFY_COMPAT_PTX_FRAGMENTS_H
#define CHIPIFY_COMPAT_PTX_FRAGMENTS_H

#include "detail/tiles.h"
#include "ptx_shared.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

enum { chipify_matrix = 0, chipify_matrix_trans = 1 };

/* Where the lane's first or second number of a matrix lies. Lane 8m + r gives the address of row r of matrix
 * m. */
CHIPIFY_DEVICE char *chipify_matrix_place(chipify_ptx_address row_, int matrix_, bool transposes_,
                                          int second_) {
    const int group_ = chipify_laneid() / 4, pair_ = chipify_laneid() % 4 * 2 + second_;
    const unsigned own_ = static_cast<unsigned>(chipify_cvta_generic_to_shared(row_.byte_));
    return chipify_ptx_shared(chipify_shfl_sync(~0U, own_, 8 * matrix_ + (transposes_ ? pair_ : group_)),
                              2 * (transposes_ ? group_ : pair_));
}

/* The memory may hold any type. */
template <class Word_> struct alignas(Word_) chipify_matrix_bytes {
    char bytes_[sizeof(Word_)];

    static CHIPIFY_DEVICE Word_ load_(const char *from_) {
        return chipify_bit_cast<Word_>(*reinterpret_cast<const chipify_matrix_bytes *>(from_));
    }
    static CHIPIFY_DEVICE void store_(char *to_, unsigned bits_) {
        *reinterpret_cast<chipify_matrix_bytes *>(to_) = chipify_from_bits<chipify_matrix_bytes>(bits_);
    }
};

/* ldmatrix: the warp reads one, two or four matrices from shared memory. */
template <int Transposes_, class... D_>
CHIPIFY_DEVICE void chipify_ptx_ldmatrix(chipify_ptx_outputs<D_...> d_, chipify_ptx_address row_) {
    unsigned words_[sizeof...(D_)];
    chipify_syncwarp();
#pragma unroll
    for (int matrix_ = 0; matrix_ < static_cast<int>(sizeof...(D_)); matrix_++) {
        const char *first_ = chipify_matrix_place(row_, matrix_, Transposes_, 0);
        if (Transposes_) {
            const unsigned high_ =
                chipify_matrix_bytes<chipify_b16>::load_(chipify_matrix_place(row_, matrix_, true, 1));
            words_[matrix_] = high_ << 16 | chipify_matrix_bytes<chipify_b16>::load_(first_);
        } else {
            words_[matrix_] = chipify_matrix_bytes<unsigned>::load_(first_);
        }
    }
    chipify_syncwarp();
    d_.set_(words_);
}

/* stmatrix: the warp writes one, two or four matrices to shared memory. */
template <int Transposes_, size_t Count_>
CHIPIFY_DEVICE void chipify_ptx_stmatrix(chipify_ptx_address row_, const chipify_ptx_in (&words_)[Count_]) {
    chipify_syncwarp();
#pragma unroll
    for (int matrix_ = 0; matrix_ < static_cast<int>(Count_); matrix_++) {
        const unsigned word_ = chipify_ptx_get<unsigned>(words_[matrix_]);
        char *first_ = chipify_matrix_place(row_, matrix_, Transposes_, 0);
        if (Transposes_) {
            chipify_matrix_bytes<chipify_b16>::store_(first_, word_);
            chipify_matrix_bytes<chipify_b16>::store_(chipify_matrix_place(row_, matrix_, true, 1),
                                                      word_ >> 16);
        } else {
            chipify_matrix_bytes<unsigned>::store_(first_, word_);
        }
    }
    chipify_syncwarp();
}

/* movmatrix: transposes the matrix that the warp holds. */
template <class D_> CHIPIFY_DEVICE void chipify_ptx_movmatrix(D_ &d_, chipify_ptx_in a_) {
    const int source_ = chipify_laneid() % 4 * 8 + chipify_laneid() / 8,
              shift_ = chipify_laneid() / 4 % 2 * 16;
    const unsigned low_ = chipify_shfl_sync(~0U, chipify_ptx_get<unsigned>(a_), source_) >> shift_;
    const unsigned high_ = chipify_shfl_sync(~0U, chipify_ptx_get<unsigned>(a_), source_ + 4) >> shift_;
    chipify_ptx_mov(d_, high_ << 16 | (low_ & 0xffff));
}

/* cvt.rna.tf32.f32 */
template <class D_> CHIPIFY_DEVICE void chipify_ptx_cvt_tf32(D_ &d_, chipify_ptx_in a_) {
    chipify_ptx_mov(d_, chipify_round_to_tf32(chipify_ptx_get<float>(a_)));
}
}
#endif

#endif

/* PTX's mma.sync, with NVIDIA's layout of fragments. AMD's matrix cores are not used. */
#ifndef CHIPIFY_COMPAT_PTX_MATRIX_H
#define CHIPIFY_COMPAT_PTX_MATRIX_H

#include "detail/tiles.h"
#include "ptx.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

enum { chipify_overflow = 0, chipify_overflow_satfinite = 1 };

/* A register holds one sum, or two of f16. */
template <class Type_> struct chipify_mma_sums {
    static constexpr int per_register_ = 1;
    static CHIPIFY_DEVICE Type_ get_(const chipify_ptx_in *c_, int index_) {
        return chipify_ptx_get<Type_>(c_[index_]);
    }
    static CHIPIFY_DEVICE Type_ register_(const Type_ *sums_, int index_) { return sums_[index_]; }
};

template <> struct chipify_mma_sums<chipify_f16> {
    static constexpr int per_register_ = 2;
    static CHIPIFY_DEVICE float get_(const chipify_ptx_in *c_, int index_) {
        return chipify_packing<chipify_f16>::at_(chipify_ptx_get<unsigned>(c_[index_ / 2]), index_ % 2);
    }
    static CHIPIFY_DEVICE unsigned register_(const float *sums_, int index_) {
        return chipify_bits(chipify_f16x2{chipify_narrow<10>(sums_[2 * index_], chipify_rn),
                                          chipify_narrow<10>(sums_[2 * index_ + 1], chipify_rn)});
    }
};

template <class Type_, int Count_, class Sum_, class... D_>
CHIPIFY_DEVICE void chipify_mma_store(chipify_ptx_outputs<D_...> d_, const Sum_ (&sums_)[Count_]) {
    static_assert(sizeof...(D_) * chipify_mma_sums<Type_>::per_register_ == Count_, "D has another size");
    decltype(chipify_mma_sums<Type_>::register_(sums_, 0)) registers_[sizeof...(D_)];
#pragma unroll
    for (int index_ = 0; index_ < static_cast<int>(sizeof...(D_)); index_++)
        registers_[index_] = chipify_mma_sums<Type_>::register_(sums_, index_);
    d_.set_(registers_);
}

/* mma.sync of the shape m8n8 or m16n8: D = A * B + C, by shuffles among the warp's 32 lanes. */
template <class DType_, class A_, class B_, class CType_, int Overflow_ = chipify_overflow, class D_,
          size_t ACount_, size_t BCount_, size_t CCount_>
CHIPIFY_DEVICE void chipify_ptx_mma(D_ d_, const chipify_ptx_in (&a_)[ACount_],
                                    const chipify_ptx_in (&b_)[BCount_],
                                    const chipify_ptx_in (&c_)[CCount_]) {
    constexpr int tiles_ = ACount_ / BCount_;
    static_assert(CCount_ * chipify_mma_sums<CType_>::per_register_ == 2 * tiles_, "C has another size");
    chipify_sum_of<A_> sums_[2 * tiles_];
#pragma unroll
    for (int index_ = 0; index_ < 2 * tiles_; index_++)
        sums_[index_] = chipify_sum_start(chipify_mma_sums<CType_>::get_(c_, index_));
#pragma unroll
    for (int word_ = 0; word_ < static_cast<int>(ACount_); word_++)
        chipify_add_tile<A_, B_>(sums_ + word_ % tiles_ * 2, chipify_ptx_get<chipify_word_of<A_>>(a_[word_]),
                                 chipify_ptx_get<chipify_word_of<B_>>(b_[word_ / tiles_]));
#pragma unroll
    for (int index_ = 0; index_ < 2 * tiles_; index_++)
        sums_[index_] = chipify_sum_end(sums_[index_], chipify_mma_sums<CType_>::get_(c_, index_), Overflow_);
    chipify_mma_store<DType_>(d_, sums_);
}

enum chipify_mma_layout { chipify_major_row, chipify_major_col };

/* In m8n8k4 of f16, eight lanes share a product. Each holds four numbers: along k, or else across it. */
CHIPIFY_DEVICE float chipify_mma_quad_item(const chipify_ptx_in (&words_)[2], bool along_k_, int outer_,
                                           int k_) {
    const int lane_ = (chipify_laneid() & 12) + outer_ / 4 * 16 + (along_k_ ? outer_ % 4 : k_);
    const auto all_ =
        chipify_shfl_sync(~0U, words_[1].bits_ << 32 | chipify_ptx_get<unsigned>(words_[0]), lane_);
    return chipify_widen(chipify_from_bits<chipify_f16>(all_ >> 16 * (along_k_ ? k_ : outer_ % 4)));
}

/* mma.sync.m8n8k4 of f16: four products in one warp. */
template <class Type_, chipify_mma_layout A_, chipify_mma_layout B_, class D_, size_t CCount_>
CHIPIFY_DEVICE void chipify_ptx_mma_quads(D_ d_, const chipify_ptx_in (&a_)[2], const chipify_ptx_in (&b_)[2],
                                          const chipify_ptx_in (&c_)[CCount_]) {
    const int lane_ = chipify_laneid();
    float sums_[8];
#pragma unroll
    for (int index_ = 0; index_ < 8; index_++) {
        const int row_ = lane_ / 16 * 4 + (CCount_ == 4 ? lane_ % 4 : (lane_ & 1) + (index_ & 2));
        const int column_ = CCount_ == 4 ? index_ : (index_ & 5) + (lane_ & 2);
        sums_[index_] = chipify_mma_sums<Type_>::get_(c_, index_);
#pragma unroll
        for (int k_ = 0; k_ < 4; k_++)
            sums_[index_] += chipify_mma_quad_item(a_, A_ == chipify_major_row, row_, k_) *
                             chipify_mma_quad_item(b_, B_ == chipify_major_col, column_, k_);
    }
    chipify_mma_store<Type_>(d_, sums_);
}
}
#endif

#endif

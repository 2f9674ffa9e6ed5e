/* nvcuda::wmma, by shuffles among the 32 lanes of a warp. Each lane holds the same elements of a fragment as
 * on NVIDIA's GPUs since sm_80. AMD's matrix cores are not used. */
#ifndef CHIPIFY_COMPAT_WMMA_H
#define CHIPIFY_COMPAT_WMMA_H

#include "detail/half_types.h"
#include "detail/tiles.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER && CHIPIFY_NVIDIA
#include <mma.h>
namespace chipify_nvcuda = nvcuda;
#elif defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

namespace chipify_nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;

enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

/* Packed_ numbers share one Stored_. */
template <class Format_, class Stored_, int Packed_ = 1> struct chipify_stored_as {
    typedef Format_ format_;
    typedef Stored_ stored_;
    static constexpr int packed_ = Packed_;
};

template <class Type_> struct chipify_element : chipify_stored_as<Type_, Type_> {};
template <> struct chipify_element<__half> : chipify_stored_as<chipify_f16, __half> {};
template <> struct chipify_element<chipify_bfloat16> : chipify_stored_as<chipify_bf16, chipify_bfloat16> {};
template <> struct chipify_element<precision::tf32> : chipify_stored_as<chipify_tf32, float> {};
template <>
struct chipify_element<experimental::precision::u4> : chipify_stored_as<chipify_u4, unsigned, 8> {};
template <> struct chipify_element<experimental::precision::s4> : chipify_stored_as<chipify_s4, int, 8> {};
template <>
struct chipify_element<experimental::precision::b1> : chipify_stored_as<chipify_b1, unsigned, 32> {};

/* A lane's share of a matrix. Those of A and B of __half always have 16 elements, of which some repeat. */
template <class Use_, int M_, int N_, int K_, class Type_, class Layout_ = void> class alignas(8) fragment {
  public:
    typedef Type_ element_type;
    typedef typename chipify_element<Type_>::stored_ storage_element_type;

    static constexpr bool is_sum_ = chipify_is_same<Use_, accumulator>;
    static constexpr int outer_ = chipify_is_same<Use_, matrix_a> ? M_ : N_;
    static constexpr int distinct_ = (is_sum_ ? M_ * N_ : outer_ * K_) / 32;
    enum { num_elements = !is_sum_ && chipify_is_same<Type_, __half> ? 16 : distinct_ };
    enum { num_storage_elements = num_elements / chipify_element<Type_>::packed_ };

    storage_element_type x[num_storage_elements];
};

/* Which tile each word of a fragment of A or B belongs to. */
template <class Use_, int Outer_, int K_, class Type_> struct chipify_operand {
    typedef typename chipify_element<Type_>::format_ format_;
    static constexpr int per_word_ = chipify_packing<format_>::per_word_;
    static constexpr int depth_ = K_ / (4 * per_word_), words_ = Outer_ / 8 * depth_;
    static constexpr int run_ = Outer_ == 32 || (Outer_ == 16 && chipify_is_same<Use_, matrix_a>) ? 2 : 1;

    static CHIPIFY_DEVICE constexpr int outer_tile_(int word_) {
        return word_ % run_ + word_ / (run_ * depth_) * run_;
    }
    static CHIPIFY_DEVICE constexpr int k_tile_(int word_) { return word_ / run_ % depth_; }
    static CHIPIFY_DEVICE constexpr int index_(int outer_, int k_) {
        return (outer_ / run_ * depth_ + k_) * run_ + outer_ % run_;
    }

    template <class Fragment_>
    static CHIPIFY_DEVICE chipify_word_of<format_> read_(const Fragment_ &fragment_, int outer_, int k_) {
        chipify_word_of<format_> word_;
        __builtin_memcpy(&word_,
                         reinterpret_cast<const char *>(fragment_.x) + index_(outer_, k_) * sizeof word_,
                         sizeof word_);
        return word_;
    }
};

/* Where an accumulator's element lies in memory. That of the shape 8 by 32 is held transposed. */
template <int M_, int N_>
CHIPIFY_DEVICE size_t chipify_sum_place(int index_, unsigned stride_, layout_t layout_) {
    constexpr int tiles_down_ = (M_ < N_ ? N_ : M_) / 8;
    const size_t row_ = index_ / 2 % tiles_down_ * 8 + chipify_laneid() / 4;
    const size_t column_ = index_ / 2 / tiles_down_ * 8 + chipify_laneid() % 4 * 2 + index_ % 2;
    return (layout_ == mem_row_major) == (M_ >= N_) ? row_ * stride_ + column_ : column_ * stride_ + row_;
}

template <class Value_>
CHIPIFY_DEVICE Value_ chipify_repeated(Value_ value_, std::integral_constant<int, 1>) {
    return value_;
}

template <class Word_, int Count_>
CHIPIFY_DEVICE Word_ chipify_repeated(Word_ value_, std::integral_constant<int, Count_>) {
    constexpr unsigned mask_ = (1U << 32 / Count_) - 1;
    return static_cast<Word_>((value_ & mask_) * (~0U / mask_));
}

template <class Use_, int M_, int N_, int K_, class Type_, class Layout_>
CHIPIFY_DEVICE void fill_fragment(fragment<Use_, M_, N_, K_, Type_, Layout_> &fragment_,
                                  const typename chipify_element<Type_>::stored_ &value_) {
    for (auto &element_ : fragment_.x)
        element_ = chipify_repeated(value_, std::integral_constant<int, chipify_element<Type_>::packed_>());
}

template <class Type_>
using chipify_source =
    std::conditional_t<chipify_element<Type_>::packed_ == 1, typename chipify_element<Type_>::stored_, void>;

template <class Use_, int M_, int N_, int K_, class Type_, class Layout_>
CHIPIFY_DEVICE void load_matrix_sync(fragment<Use_, M_, N_, K_, Type_, Layout_> &fragment_,
                                     const chipify_source<Type_> *matrix_, unsigned stride_) {
    typedef fragment<Use_, M_, N_, K_, Type_, Layout_> Fragment_;
    typedef chipify_operand<Use_, Fragment_::outer_, K_, Type_> Operand_;
    constexpr int packed_ = chipify_element<Type_>::packed_, per_word_ = Operand_::per_word_ / packed_;
    constexpr bool along_k_ = chipify_is_same<Use_, matrix_a> == chipify_is_same<Layout_, row_major>;
    const auto items_ = static_cast<const typename Fragment_::storage_element_type *>(matrix_);
    chipify_syncwarp();
#pragma unroll
    for (int index_ = 0; index_ < Fragment_::num_storage_elements; index_++) {
        const int word_ = index_ / per_word_ % Operand_::words_;
        const size_t outer_ = Operand_::outer_tile_(word_) * 8 + chipify_laneid() / 4;
        const size_t k_ =
            (Operand_::k_tile_(word_) * 4 + chipify_laneid() % 4) * per_word_ + index_ % per_word_;
        __builtin_memcpy(static_cast<void *>(fragment_.x + index_),
                         items_ + (along_k_ ? outer_ * (stride_ / packed_) + k_ : k_ * stride_ + outer_),
                         sizeof *items_);
    }
    chipify_syncwarp();
}

template <int M_, int N_, int K_, class Type_>
CHIPIFY_DEVICE void load_matrix_sync(fragment<accumulator, M_, N_, K_, Type_> &fragment_,
                                     const chipify_source<Type_> *matrix_, unsigned stride_,
                                     layout_t layout_) {
    chipify_syncwarp();
#pragma unroll
    for (int index_ = 0; index_ < M_ * N_ / 32; index_++)
        __builtin_memcpy(static_cast<void *>(fragment_.x + index_),
                         matrix_ + chipify_sum_place<M_, N_>(index_, stride_, layout_), sizeof *matrix_);
    chipify_syncwarp();
}

template <int M_, int N_, int K_, class Type_>
CHIPIFY_DEVICE void store_matrix_sync(chipify_source<Type_> *matrix_,
                                      const fragment<accumulator, M_, N_, K_, Type_> &fragment_,
                                      unsigned stride_, layout_t layout_) {
    chipify_syncwarp();
#pragma unroll
    for (int index_ = 0; index_ < M_ * N_ / 32; index_++)
        __builtin_memcpy(static_cast<void *>(matrix_ + chipify_sum_place<M_, N_>(index_, stride_, layout_)),
                         fragment_.x + index_, sizeof *matrix_);
    chipify_syncwarp();
}

/* The product as tiles. A's and B's formats stand apart, as a product of bits has two meanings. */
template <class Format_, int M_, int N_, int K_, class Type_, class DType_, class CType_, class ALayout_,
          class BLayout_>
CHIPIFY_DEVICE void chipify_product(fragment<accumulator, M_, N_, K_, DType_> &d_,
                                    const fragment<matrix_a, M_, N_, K_, Type_, ALayout_> &a_,
                                    const fragment<matrix_b, M_, N_, K_, Type_, BLayout_> &b_,
                                    const fragment<accumulator, M_, N_, K_, CType_> &c_, bool saturates_) {
    typedef chipify_operand<matrix_a, M_, K_, Type_> A_;
    typedef chipify_operand<matrix_b, N_, K_, Type_> B_;
    typedef chipify_sum_of<Format_> Sum_;
#pragma unroll
    for (int tile_ = 0; tile_ < M_ * N_ / 64; tile_++) {
        const Sum_ start_[] = {chipify_cast<Sum_>(c_.x[2 * tile_]), chipify_cast<Sum_>(c_.x[2 * tile_ + 1])};
        Sum_ sums_[] = {chipify_sum_start(start_[0]), chipify_sum_start(start_[1])};
#pragma unroll
        for (int k_ = 0; k_ < A_::depth_; k_++) {
            const auto row_ = A_::read_(a_, tile_ % (M_ / 8), k_),
                       column_ = B_::read_(b_, tile_ / (M_ / 8), k_);
            chipify_add_tile<Format_, Format_>(sums_, M_ < N_ ? column_ : row_, M_ < N_ ? row_ : column_);
        }
        d_.x[2 * tile_] = chipify_cast<DType_>(chipify_sum_end(sums_[0], start_[0], saturates_));
        d_.x[2 * tile_ + 1] = chipify_cast<DType_>(chipify_sum_end(sums_[1], start_[1], saturates_));
    }
}

template <class D_, class A_, class B_, class C_>
CHIPIFY_DEVICE void mma_sync(D_ &d_, const A_ &a_, const B_ &b_, const C_ &c_, bool saturates_ = false) {
    chipify_product<typename chipify_element<typename A_::element_type>::format_>(d_, a_, b_, c_, saturates_);
}

template <class D_, class A_, class B_, class C_>
CHIPIFY_DEVICE void bmma_sync(D_ &d_, const A_ &a_, const B_ &b_, const C_ &c_,
                              experimental::bmmaBitOp operation_ = experimental::bmmaBitOpXOR,
                              experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
    if (operation_ == experimental::bmmaBitOpXOR)
        chipify_product<chipify_b1_xor>(d_, a_, b_, c_, false);
    else
        chipify_product<chipify_b1>(d_, a_, b_, c_, false);
}

CHIPIFY_DEVICE float __float_to_tf32(float value_) {
    return chipify_from_bits<float>(chipify_round_to_tf32(value_));
}

} // namespace wmma
} // namespace chipify_nvcuda
}
#endif

#endif

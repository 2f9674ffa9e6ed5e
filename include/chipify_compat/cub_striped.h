/* CUB's warp-striped layout on warps of 32 lanes; hipCUB stripes across the wavefront. */
#ifndef CHIPIFY_COMPAT_CUB_STRIPED_H
#define CHIPIFY_COMPAT_CUB_STRIPED_H

#include "warp_lane.h"

#if CHIPIFY_NVIDIA
#define chipify_LoadDirectWarpStriped LoadDirectWarpStriped
#define chipify_StoreDirectWarpStriped StoreDirectWarpStriped
#define chipify_warp_exchange(...) (__VA_ARGS__)
#elif CHIPIFY_GPU_COMPILER
extern "C++" {

/* Where a thread's item lies in the block's tile. */
CHIPIFY_DEVICE int chipify_striped_index(int thread_, int item_, int items_) {
    return (thread_ & ~31) * items_ + item_ * 32 + (thread_ & 31);
}

namespace hipcub {

template <class Value_, int Items_, class Iterator_>
CHIPIFY_DEVICE void chipify_LoadDirectWarpStriped(int thread_, Iterator_ tile_, Value_ (&items_)[Items_],
                                                  int valid_ = __INT_MAX__) {
#pragma unroll
    for (int item_ = 0; item_ < Items_; item_++)
        if (chipify_striped_index(thread_, item_, Items_) < valid_)
            items_[item_] = tile_[chipify_striped_index(thread_, item_, Items_)];
}

template <class Value_, class Default_, int Items_, class Iterator_>
CHIPIFY_DEVICE void chipify_LoadDirectWarpStriped(int thread_, Iterator_ tile_, Value_ (&items_)[Items_],
                                                  int valid_, Default_ default_) {
    for (Value_ &item_ : items_)
        item_ = default_;
    chipify_LoadDirectWarpStriped(thread_, tile_, items_, valid_);
}

template <class Value_, int Items_, class Iterator_>
CHIPIFY_DEVICE void chipify_StoreDirectWarpStriped(int thread_, Iterator_ tile_, Value_ (&items_)[Items_],
                                                   int valid_ = __INT_MAX__) {
#pragma unroll
    for (int item_ = 0; item_ < Items_; item_++)
        if (chipify_striped_index(thread_, item_, Items_) < valid_)
            tile_[chipify_striped_index(thread_, item_, Items_)] = items_[item_];
}

} // namespace hipcub

/* BlockExchange's two members for that layout. Items stay in their warp, so shuffles do, and no storage is
 * used. */
struct chipify_warp_exchanger {
    template <bool ToStriped_, class In_, class Out_, int Items_>
    static CHIPIFY_DEVICE void exchange(const In_ (&in_)[Items_], Out_ (&out_)[Items_]) {
        const unsigned threads_ = blockDim.x * blockDim.y * blockDim.z;
        const unsigned lanes_ = threads_ < 32 ? threads_ : 32;
        In_ moved_[Items_];
#pragma unroll
        for (unsigned item_ = 0; item_ < Items_; item_++) {
            const unsigned index_ =
                ToStriped_ ? item_ * lanes_ + chipify_laneid() : chipify_laneid() * Items_ + item_;
#pragma unroll
            for (unsigned theirs_ = 0; theirs_ < Items_; theirs_++) {
                const In_ value_ =
                    chipify_warp_read(in_[theirs_], ToStriped_ ? index_ / Items_ : index_ % lanes_);
                if (theirs_ == (ToStriped_ ? index_ % Items_ : index_ / lanes_))
                    moved_[item_] = value_;
            }
        }
#pragma unroll
        for (int item_ = 0; item_ < Items_; item_++)
            out_[item_] = moved_[item_];
    }

    template <class In_, class Out_> CHIPIFY_DEVICE void BlockedToWarpStriped(In_ &in_, Out_ &out_) {
        exchange<true>(in_, out_);
    }
    template <class In_, class Out_> CHIPIFY_DEVICE void WarpStripedToBlocked(In_ &in_, Out_ &out_) {
        exchange<false>(in_, out_);
    }
    template <class Items_> CHIPIFY_DEVICE void BlockedToWarpStriped(Items_ &items_) {
        exchange<true>(items_, items_);
    }
    template <class Items_> CHIPIFY_DEVICE void WarpStripedToBlocked(Items_ &items_) {
        exchange<false>(items_, items_);
    }
    CHIPIFY_DEVICE chipify_warp_exchanger *operator->() { return this; }
};

template <class Exchange_> CHIPIFY_DEVICE chipify_warp_exchanger chipify_warp_exchange(const Exchange_ &) {
    return {};
}
}
#endif

#endif

/* A copy that the threads of a group share. */
#ifndef CHIPIFY_COMPAT_COPY_H
#define CHIPIFY_COMPAT_COPY_H

#include "base.h"

#if defined(__cplusplus) && !CHIPIFY_NVIDIA
#include <stddef.h>

extern "C++" {

/* Copies the whole pieces among the bytes, neighbouring threads taking neighbouring pieces. */
template <size_t Piece_, class Group_>
CHIPIFY_HOST_DEVICE void chipify_copy_pieces(const Group_ &group_, char *to_, const char *from_,
                                             size_t bytes_) {
    for (size_t at_ = group_.thread_rank() * Piece_; at_ + Piece_ <= bytes_; at_ += group_.size() * Piece_) {
        __builtin_memcpy(__builtin_assume_aligned(to_ + at_, Piece_),
                         __builtin_assume_aligned(from_ + at_, Piece_), Piece_);
    }
}

template <class Group_>
CHIPIFY_HOST_DEVICE void chipify_copy(const Group_ &group_, void *target_, const void *source_,
                                      size_t bytes_) {
    char *to_ = static_cast<char *>(target_);
    const char *from_ = static_cast<const char *>(source_);
    const size_t offsets_ = reinterpret_cast<size_t>(to_) | reinterpret_cast<size_t>(from_) | bytes_;
    if (offsets_ % 16 == 0)
        chipify_copy_pieces<16>(group_, to_, from_, bytes_);
    else if (offsets_ % 4 == 0)
        chipify_copy_pieces<4>(group_, to_, from_, bytes_);
    else
        chipify_copy_pieces<1>(group_, to_, from_, bytes_);
}
}
#endif

#endif

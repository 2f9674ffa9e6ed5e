/* memcpy_async for cooperative groups. Each thread copies its share at once, and a wait is a barrier. */
#ifndef CHIPIFY_COMPAT_GROUPS_COPY_H
#define CHIPIFY_COMPAT_GROUPS_COPY_H

#include "detail/copy.h"
#include "groups.h"

#if CHIPIFY_GPU_COMPILER && CHIPIFY_NVIDIA
#include <cooperative_groups/memcpy_async.h>
#elif CHIPIFY_GPU_COMPILER
extern "C++" {
namespace chipify_cg {

/* This form counts bytes. */
template <class Group_, class Element_, class Count_>
CHIPIFY_DEVICE void memcpy_async(const Group_ &group_, Element_ *to_, const Element_ *from_,
                                 const Count_ &bytes_) {
    chipify_copy(group_, to_, from_, static_cast<size_t>(bytes_));
}

/* This form counts elements, and copies as many as both sides have. */
template <class Group_, class Element_, class Room_, class Count_>
CHIPIFY_DEVICE void memcpy_async(const Group_ &group_, Element_ *to_, const Room_ &room_,
                                 const Element_ *from_, const Count_ &count_) {
    const size_t fits_ = static_cast<size_t>(room_);
    const size_t given_ = static_cast<size_t>(count_);
    chipify_copy(group_, to_, from_, (fits_ < given_ ? fits_ : given_) * sizeof(Element_));
}

template <class Group_> CHIPIFY_DEVICE void wait(const Group_ &group_) {
    group_.sync();
}
template <unsigned, class Group_> CHIPIFY_DEVICE void wait_prior(const Group_ &group_) {
    group_.sync();
}

} // namespace chipify_cg
}
#endif

#endif

/* PTX's addresses in shared memory, and cp.async. For AMD the copy is made at once. */
#ifndef CHIPIFY_COMPAT_PTX_SHARED_H
#define CHIPIFY_COMPAT_PTX_SHARED_H

#include "control.h"
#include "ptx.h"
#include "shared_address.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

/* An operand in brackets, where the opcode says .shared. */
CHIPIFY_DEVICE char *chipify_ptx_shared(chipify_ptx_in address_, int bytes_ = 0) {
    return static_cast<char *>(chipify_cvta_shared_to_generic(chipify_ptx_get<unsigned>(address_) + bytes_));
}

/* cvta.to.shared */
template <class D_> CHIPIFY_DEVICE void chipify_ptx_to_shared(D_ &d_, chipify_ptx_in pointer_) {
    chipify_ptx_mov(d_, chipify_cvta_generic_to_shared(chipify_ptx_get<void *>(pointer_)));
}

/* cvta.shared */
template <class D_> CHIPIFY_DEVICE void chipify_ptx_from_shared(D_ &d_, chipify_ptx_in address_) {
    chipify_ptx_mov(d_, chipify_ptx_shared(address_));
}

/* isspacep.shared */
template <class D_> CHIPIFY_DEVICE void chipify_ptx_is_shared(D_ &d_, chipify_ptx_in pointer_) {
    chipify_ptx_mov(d_, chipify_isShared(chipify_ptx_get<void *>(pointer_)));
}

/* isspacep.global */
template <class D_> CHIPIFY_DEVICE void chipify_ptx_is_global(D_ &d_, chipify_ptx_in pointer_) {
    chipify_ptx_mov(d_, chipify_isGlobal(chipify_ptx_get<void *>(pointer_)));
}

template <unsigned Size_>
CHIPIFY_DEVICE void chipify_ptx_copy(char *__restrict__ to_, const char *__restrict__ from_, unsigned read_) {
    struct alignas(Size_) Piece_ {
        char bytes_[Size_];
    };
    if (read_ >= Size_) {
        *reinterpret_cast<Piece_ *>(to_) = *reinterpret_cast<const Piece_ *>(from_);
        return;
    }
    *reinterpret_cast<Piece_ *>(to_) = Piece_{};
    for (unsigned at_ = 0; at_ < read_; at_++)
        to_[at_] = from_[at_];
}

/* cp.async: copies 4, 8 or 16 bytes at once. Those beyond the count to read become zeros. A predicate in the
 * place of that count says to read none. */
template <class Read_ = unsigned>
CHIPIFY_DEVICE void chipify_ptx_cp_async(chipify_ptx_address to_, chipify_ptx_address from_,
                                         chipify_ptx_in size_, Read_ operand_ = 16) {
    const unsigned number_ = chipify_ptx_get<unsigned>(operand_);
    const unsigned read_ = !chipify_is_predicate<Read_> ? number_ : number_ ? 0 : 16;
    if (size_.bits_ == 16)
        chipify_ptx_copy<16>(to_.byte_, from_.byte_, read_);
    else if (size_.bits_ == 8)
        chipify_ptx_copy<8>(to_.byte_, from_.byte_, read_);
    else
        chipify_ptx_copy<4>(to_.byte_, from_.byte_, read_);
}
}
#endif

#endif

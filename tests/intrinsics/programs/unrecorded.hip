// What has no result to record, as device code.
#include <hip/hip_runtime.h>

#include "headers.inc"

#include "../values.h"

__global__ void unrecorded_ptx(const Bits *in, Bits *out) {
#include "unrecorded.inc"
}

struct CHIPIFY_ALIGN(32) Wide {
    Bits bits;
};
static_assert(alignof(Wide) == 32, "CHIPIFY_ALIGN");

CHIPIFY_NO_RETURN CHIPIFY_INLINE_HINT __device__ void CHIPIFY_CALLING_CONVENTION stop() {
    chipify_trap();
}

__global__ void CHIPIFY_MAXNREG(32) unrecorded_functions(const CHIPIFY_GRID_CONSTANT Wide wide, Bits *out) {
    __shared__ Bits staged;
    chipify_pipeline_memcpy_async(&staged, out, sizeof staged);
    chipify_pipeline_commit();
    chipify_pipeline_wait_prior(0);
    chipify_nanosleep(wide.bits);
    out[0] = staged + chipify_isShared(out) + chipify_isLocal(out) + chipify_isGlobal(out);
    chipify_ptx_st<chipify_u64>(chipify_ptx_offset(chipify_cvta_generic_to_global(out), 8), out);
    if (!chipify_cvta_global_to_generic(wide.bits))
        stop();
}

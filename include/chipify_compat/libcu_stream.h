/* cuda::stream_ref. */
#ifndef CHIPIFY_COMPAT_LIBCU_STREAM_H
#define CHIPIFY_COMPAT_LIBCU_STREAM_H

#include "libcu_utility.h"

#if defined(__cplusplus) && CHIPIFY_NVIDIA
#include <cuda/stream_ref>
#elif defined(__cplusplus) && CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>
#include <stdexcept>

extern "C++" {

namespace chipify_cuda {

class stream_ref {
    hipStream_t stream_ = nullptr;

    static void check(hipError_t status_) {
        if (status_ != hipSuccess) {
            (void)hipGetLastError();
            chipify_fail<std::runtime_error>(hipGetErrorString(status_));
        }
    }

  public:
    typedef hipStream_t value_type;

    stream_ref() = default;
    constexpr stream_ref(hipStream_t named_) noexcept : stream_(named_) {}
    stream_ref(int) = delete;
    stream_ref(decltype(nullptr)) = delete;

    constexpr hipStream_t get() const noexcept { return stream_; }
    void sync() const { check(hipStreamSynchronize(stream_)); }
    void wait() const { sync(); }
    bool is_done() const {
        const hipError_t status_ = hipStreamQuery(stream_);
        check(status_ == hipErrorNotReady ? hipSuccess : status_);
        return status_ == hipSuccess;
    }
    bool ready() const { return is_done(); }
    int priority() const {
        int priority_ = 0;
        check(hipStreamGetPriority(stream_, &priority_));
        return priority_;
    }

    friend constexpr bool operator==(stream_ref a_, stream_ref b_) noexcept {
        return a_.stream_ == b_.stream_;
    }
    friend constexpr bool operator!=(stream_ref a_, stream_ref b_) noexcept {
        return a_.stream_ != b_.stream_;
    }
};

} // namespace chipify_cuda
}
#endif

#endif

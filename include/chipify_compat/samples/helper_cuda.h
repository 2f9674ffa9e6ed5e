/* Checks a status and chooses a GPU with the functions that NVIDIA's samples offer. */
#ifndef CHIPIFY_COMPAT_HELPER_CUDA_H
#define CHIPIFY_COMPAT_HELPER_CUDA_H

#include "../detail/base.h"
#include "helper_string.h"

/* These guards are those of the samples' own header, of which a translated copy may be read too. */
#if CHIPIFY_HAS_HIP && !defined(COMMON_HELPER_CUDA_H_) && !defined(HELPER_CUDA_H)
#define COMMON_HELPER_CUDA_H_
#define HELPER_CUDA_H

#include <hip/hip_runtime_api.h>
#include <stdint.h>

#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#define checkCudaErrors(call) check((call), #call, __FILE__, __LINE__)
#define getLastCudaError(text) check(hipGetLastError(), text, __FILE__, __LINE__)
#define printLastCudaError(text) (void)chipify_tell_failure(hipGetLastError(), text, __FILE__, __LINE__)

inline const char *_cudaGetErrorEnum(hipError_t status_) {
    return hipGetErrorName(status_);
}

template <class Status_> const char *_cudaGetErrorEnum(Status_ status_) {
    return status_ ? "a library's error" : "success";
}

template <class Status_>
bool chipify_tell_failure(Status_ status_, const char *text_, const char *file_, int line_) {
    if (status_)
        fprintf(stderr, "%s:%d: %s: error %d (%s)\n", file_, line_, text_, static_cast<int>(status_),
                _cudaGetErrorEnum(status_));
    return static_cast<bool>(status_);
}

template <class Status_> void check(Status_ status_, const char *text_, const char *file_, int line_) {
    if (chipify_tell_failure(status_, text_, file_, line_))
        exit(EXIT_FAILURE);
}

inline int ftoi(float value_) {
    return static_cast<int>(value_ < 0 ? value_ - 0.5 : value_ + 0.5);
}

/* The lanes of a multiprocessor. An AMD compute unit has 64. */
inline int _ConvertSMVer2Cores(int major_, int minor_) {
    if (!CHIPIFY_NVIDIA || major_ == 7 || ((major_ == 6 || major_ == 8) && minor_ == 0))
        return 64;
    return major_ == 3 ? 192 : 128;
}

inline const char *_ConvertSMVer2ArchName(int, int) {
    return CHIPIFY_NVIDIA ? "NVIDIA" : "AMD";
}

inline int chipify_device_count() {
    int count_ = 0;
    checkCudaErrors(hipGetDeviceCount(&count_));
    checkCudaErrors(count_ ? hipSuccess : hipErrorNoDevice);
    return count_;
}

inline hipDeviceProp_t chipify_device_properties(int device_) {
    hipDeviceProp_t properties_;
    checkCudaErrors(hipGetDeviceProperties(&properties_, device_));
    return properties_;
}

/* Gives the device's number, negated if there is no such device. */
inline int gpuDeviceInit(int device_) {
    device_ = device_ < 0 ? 0 : device_;
    if (device_ >= chipify_device_count()) {
        fprintf(stderr, "There is no GPU %d.\n", device_);
        return -device_;
    }
    checkCudaErrors(hipSetDevice(device_));
    printf("GPU %d: %s\n", device_, chipify_device_properties(device_).name);
    return device_;
}

inline int gpuGetMaxGflopsDeviceId() {
    int best_ = 0;
    double most_ = 0;
    for (int device_ = 0, count_ = chipify_device_count(); device_ < count_; device_++) {
        const hipDeviceProp_t its_ = chipify_device_properties(device_);
        const double speed_ =
            1.0 * its_.multiProcessorCount * _ConvertSMVer2Cores(its_.major, its_.minor) * its_.clockRate;
        if (speed_ > most_) {
            most_ = speed_;
            best_ = device_;
        }
    }
    return best_;
}

/* Takes the GPU that -device=N names, or else the fastest. */
inline int findCudaDevice(int count_, const char **arguments_) {
    const int device_ = checkCmdLineFlag(count_, arguments_, "device")
                            ? getCmdLineArgumentInt(count_, arguments_, "device=")
                            : gpuGetMaxGflopsDeviceId();
    checkCudaErrors(device_ < 0 || gpuDeviceInit(device_) < 0 ? hipErrorInvalidDevice : hipSuccess);
    return device_;
}

inline int findIntegratedGPU() {
    for (int device_ = 0, count_ = chipify_device_count(); device_ < count_; device_++)
        if (chipify_device_properties(device_).integrated)
            return gpuDeviceInit(device_);
    return -1;
}

/* Translated code sees an AMD GPU as one of compute capability 8.0. */
inline bool checkCudaCapabilities(int major_, int minor_) {
    int device_ = 0;
    checkCudaErrors(hipGetDevice(&device_));
    const hipDeviceProp_t its_ = chipify_device_properties(device_);
    return (CHIPIFY_NVIDIA ? its_.major * 100 + its_.minor : 800) >= major_ * 100 + minor_;
}
#endif

#endif

// The last error, and the words for errors.
#include "api.h"

#include <cstdlib>
#include <utility>

namespace {

thread_local hipError_t last_error, last_result;

struct Description {
    hipError_t code;
    const char *name, *text;
};

#define DESCRIBE(code, text) {code, #code, text}

// Those that the model can return.
constexpr Description DESCRIPTIONS[] = {
    DESCRIBE(hipSuccess, "no error"),
    DESCRIBE(hipErrorInvalidValue, "invalid argument"),
    DESCRIBE(hipErrorOutOfMemory, "out of memory"),
    DESCRIBE(hipErrorInvalidConfiguration, "invalid configuration argument"),
    DESCRIBE(hipErrorInvalidPitchValue, "invalid pitch argument"),
    DESCRIBE(hipErrorInvalidSymbol, "invalid device symbol"),
    DESCRIBE(hipErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    DESCRIBE(hipErrorInvalidDeviceFunction, "invalid device function"),
    DESCRIBE(hipErrorInvalidDevice, "invalid device ordinal"),
    DESCRIBE(hipErrorUnsupportedLimit, "limit is not supported on this architecture"),
    DESCRIBE(hipErrorInvalidHandle, "invalid resource handle"),
    DESCRIBE(hipErrorIllegalState, "the operation cannot be performed in the present state"),
    DESCRIBE(hipErrorLaunchFailure, "unspecified launch failure"),
    DESCRIBE(hipErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
};

const Description &describe(hipError_t code) {
    for (const Description &description : DESCRIPTIONS)
        if (description.code == code)
            return description;
    fail("not modelled: ", "the words for this error");
}

// ROCm 6.4 has the behaviour of ROCm 7 behind a switch.
bool errors_stay() {
    static const char *const preview = getenv("DEBUG_HIP_7_PREVIEW");
    return preview && (strtoul(preview, nullptr, 10) & 1);
}

} // namespace

// Unlike in CUDA, a call that succeeds clears an error that was never read.
hipError_t finish(hipError_t code) {
    if (code != hipSuccess || !errors_stay())
        last_error = code;
    return last_result = code;
}

hipError_t hipGetLastError() {
    return std::exchange(last_error, hipSuccess);
}
hipError_t hipExtGetLastError() {
    return std::exchange(last_result, hipSuccess);
}
hipError_t hipPeekAtLastError() {
    return finish(last_error);
}
const char *hipGetErrorName(hipError_t hip_error) {
    return describe(hip_error).name;
}
const char *hipGetErrorString(hipError_t hipError) {
    return describe(hipError).text;
}

// Streams and events. Each call does its work at once, so they order nothing and are always ready.
#include "api.h"

#include <chrono>

struct ihipStream_t {};

struct ihipEvent_t {
    unsigned flags;
    bool recorded;
    std::chrono::steady_clock::time_point time;
};

namespace {

template <class Object> hipError_t create(Object **result, const Object &object) {
    return result ? give(result, new Object(object)) : finish(hipErrorInvalidValue);
}

hipError_t check(const void *handle) {
    return finish(handle ? hipSuccess : hipErrorInvalidHandle);
}

template <class Object> hipError_t destroy(Object *object) {
    hipError_t code = check(object);
    delete object;
    return code;
}

bool has_time(hipEvent_t event) {
    return event && event->recorded && !(event->flags & hipEventDisableTiming);
}

} // namespace

hipError_t hipStreamCreate(hipStream_t *result) {
    return create(result, {});
}
hipError_t hipStreamCreateWithFlags(hipStream_t *result, unsigned) {
    return create(result, {});
}
hipError_t hipStreamCreateWithPriority(hipStream_t *result, unsigned, int) {
    return create(result, {});
}
hipError_t hipStreamDestroy(hipStream_t stream) {
    return stream == hipStreamPerThread || stream == hipStreamLegacy ? finish(hipErrorInvalidHandle)
                                                                     : destroy(stream);
}
hipError_t hipStreamQuery(hipStream_t) {
    return finish();
}
hipError_t hipStreamSynchronize(hipStream_t) {
    return finish();
}
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t event, unsigned) {
    return check(event);
}
int hipGetStreamDeviceId(hipStream_t) {
    return 0;
}

hipError_t hipEventCreate(hipEvent_t *result) {
    return create(result, {});
}
hipError_t hipEventCreateWithFlags(hipEvent_t *result, unsigned flags) {
    return create(result, {flags, false, {}});
}
hipError_t hipEventDestroy(hipEvent_t event) {
    return destroy(event);
}
hipError_t hipEventQuery(hipEvent_t event) {
    return check(event);
}
hipError_t hipEventSynchronize(hipEvent_t event) {
    return check(event);
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t) {
    if (event)
        *event = {event->flags, true, std::chrono::steady_clock::now()};
    return check(event);
}

hipError_t hipEventElapsedTime(float *result, hipEvent_t start, hipEvent_t stop) {
    if (!has_time(start) || !has_time(stop))
        return finish(hipErrorInvalidHandle);
    return give(result, std::chrono::duration<float, std::milli>(stop->time - start->time).count());
}

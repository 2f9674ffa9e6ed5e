/* NVTX's C interface over roctx, under NVTX's own names.
 *
 * Like NVTX 3, it needs no library: roctx is called if the program links it or a profiler loads it. roctx
 * takes only a message, so colours, categories, payloads, domains and the names of resources are dropped. */
#ifndef CHIPIFY_COMPAT_NVTX_H
#define CHIPIFY_COMPAT_NVTX_H

#include "detail/base.h"

#if CHIPIFY_NVIDIA
#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvToolsExtCuda.h>
#include <nvtx3/nvToolsExtCudaRt.h>
#else
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__ELF__) && !defined(NVTX_DISABLE)
#define CHIPIFY_ROCTX(function_, arguments_, without_) (function_ ? function_ arguments_ : without_)
__attribute__((weak, visibility("default"))) void roctxMarkA(const char *);
__attribute__((weak, visibility("default"))) int roctxRangePushA(const char *);
__attribute__((weak, visibility("default"))) int roctxRangePop(void);
__attribute__((weak, visibility("default"))) uint64_t roctxRangeStartA(const char *);
__attribute__((weak, visibility("default"))) void roctxRangeStop(uint64_t);
#define CHIPIFY_HAS_ROCTX (roctxMarkA != NULL)
#else
#define CHIPIFY_ROCTX(function_, arguments_, without_) (without_)
#define CHIPIFY_HAS_ROCTX 0
#endif

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;
typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum nvtxMessageType_t {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum nvtxPayloadType_t {
    NVTX_PAYLOAD_UNKNOWN,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    NVTX_PAYLOAD_TYPE_INT64,
    NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    NVTX_PAYLOAD_TYPE_INT32,
    NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
    const char *ascii;
    const wchar_t *unicode;
    nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_t;

enum { CHIPIFY_NVTX_ROOM = 256 };

/* A wide message in ASCII, cut to CHIPIFY_NVTX_ROOM bytes. */
static inline const char *chipify_nvtx_narrow(const wchar_t *wide_, char *room_) {
    size_t at_ = 0;
    for (; wide_ && wide_[at_] && at_ + 1 < CHIPIFY_NVTX_ROOM; ++at_)
        room_[at_] = (char)((unsigned)wide_[at_] < 128 ? wide_[at_] : L'?');
    room_[at_] = 0;
    return room_;
}

static inline const char *chipify_nvtx_message(const nvtxEventAttributes_t *event_, char *room_) {
    const int32_t type_ = event_ ? event_->messageType : 0;
    if (type_ == NVTX_MESSAGE_TYPE_UNICODE)
        return chipify_nvtx_narrow(event_->message.unicode, room_);
    if (type_ == NVTX_MESSAGE_TYPE_REGISTERED)
        return (const char *)event_->message.registered;
    return type_ == NVTX_MESSAGE_TYPE_ASCII ? event_->message.ascii : "";
}

static inline void nvtxMarkA(const char *text_) {
    (void)text_, CHIPIFY_ROCTX(roctxMarkA, (text_ ? text_ : ""), (void)0);
}
static inline int nvtxRangePushA(const char *text_) {
    return (void)text_, CHIPIFY_ROCTX(roctxRangePushA, (text_ ? text_ : ""), NVTX_NO_PUSH_POP_TRACKING);
}
static inline int nvtxRangePop(void) {
    return CHIPIFY_ROCTX(roctxRangePop, (), NVTX_NO_PUSH_POP_TRACKING);
}
static inline nvtxRangeId_t nvtxRangeStartA(const char *text_) {
    return (void)text_, CHIPIFY_ROCTX(roctxRangeStartA, (text_ ? text_ : ""), 0);
}
static inline void nvtxRangeEnd(nvtxRangeId_t range_) {
    (void)range_, CHIPIFY_ROCTX(roctxRangeStop, (range_), (void)0);
}

/* The other ways to give a message. result_ is `return`, or nothing for a function without a result. */
#define CHIPIFY_NVTX_FORMS(Result_, result_, name_)                                                          \
    static inline Result_ nvtx##name_##W(const wchar_t *text_) {                                             \
        char room_[CHIPIFY_NVTX_ROOM];                                                                       \
        result_ nvtx##name_##A(chipify_nvtx_narrow(text_, room_));                                           \
    }                                                                                                        \
    static inline Result_ nvtx##name_##Ex(const nvtxEventAttributes_t *event_) {                             \
        char room_[CHIPIFY_NVTX_ROOM];                                                                       \
        result_ nvtx##name_##A(chipify_nvtx_message(event_, room_));                                         \
    }                                                                                                        \
    static inline Result_ nvtxDomain##name_##Ex(nvtxDomainHandle_t domain_,                                  \
                                                const nvtxEventAttributes_t *event_) {                       \
        (void)domain_;                                                                                       \
        result_ nvtx##name_##Ex(event_);                                                                     \
    }

CHIPIFY_NVTX_FORMS(void, , Mark)
CHIPIFY_NVTX_FORMS(int, return, RangePush)
CHIPIFY_NVTX_FORMS(nvtxRangeId_t, return, RangeStart)

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA

/* Every domain is the default one, whose handle is null. */
static inline nvtxDomainHandle_t nvtxDomainCreateA(const char *name_) {
    return (void)name_, (nvtxDomainHandle_t)0;
}
static inline void nvtxDomainDestroy(nvtxDomainHandle_t domain_) {
    (void)domain_;
}
static inline int nvtxDomainRangePop(nvtxDomainHandle_t domain_) {
    return (void)domain_, nvtxRangePop();
}
static inline void nvtxDomainRangeEnd(nvtxDomainHandle_t domain_, nvtxRangeId_t range_) {
    (void)domain_, nvtxRangeEnd(range_);
}

/* The handle is a copy of the text that lasts until the program ends, or null if nothing would read it. */
static inline nvtxStringHandle_t nvtxDomainRegisterStringA(nvtxDomainHandle_t domain_, const char *text_) {
    void *copy_ = text_ && CHIPIFY_HAS_ROCTX ? malloc(strlen(text_) + 1) : NULL;
    (void)domain_;
    return (nvtxStringHandle_t)(copy_ ? memcpy(copy_, text_, strlen(text_) + 1) : NULL);
}

#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA

#define CHIPIFY_NVTX_NAMING(name_, Resource_)                                                                \
    static inline void name_##A(Resource_ resource_, const char *text_) {                                    \
        (void)resource_, (void)text_;                                                                        \
    }                                                                                                        \
    static inline void name_##W(Resource_ resource_, const wchar_t *text_) {                                 \
        (void)resource_, (void)text_;                                                                        \
    }

CHIPIFY_NVTX_NAMING(nvtxNameCategory, uint32_t)
CHIPIFY_NVTX_NAMING(nvtxNameOsThread, uint32_t)
CHIPIFY_NVTX_NAMING(nvtxNameCudaDevice, int)
CHIPIFY_NVTX_NAMING(nvtxNameCudaStream, const void *)
CHIPIFY_NVTX_NAMING(nvtxNameCudaEvent, const void *)
CHIPIFY_NVTX_NAMING(nvtxNameCuDevice, int)
CHIPIFY_NVTX_NAMING(nvtxNameCuContext, const void *)
CHIPIFY_NVTX_NAMING(nvtxNameCuStream, const void *)
CHIPIFY_NVTX_NAMING(nvtxNameCuEvent, const void *)

#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
#define nvtxNameCuDevice nvtxNameCuDeviceA
#define nvtxNameCuContext nvtxNameCuContextA
#define nvtxNameCuStream nvtxNameCuStreamA
#define nvtxNameCuEvent nvtxNameCuEventA

#ifdef __cplusplus
}
#endif
#endif

#endif

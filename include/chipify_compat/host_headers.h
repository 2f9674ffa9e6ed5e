/* What some of ROCm's headers count on, and only the HIP compiler gives them unasked. */
#ifndef CHIPIFY_COMPAT_HOST_HEADERS_H
#define CHIPIFY_COMPAT_HOST_HEADERS_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>
#include <stdio.h>

/* rocRAND's declarations name the type, which HIP has only in C++. */
#if !defined(__cplusplus) && !CHIPIFY_NVIDIA
typedef struct {
    unsigned short x;
} __half; // NOLINT(bugprone-reserved-identifier)
#endif
#endif

#endif

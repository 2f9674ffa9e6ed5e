/* The host as a memory location. Before HIP had one, the translated prefetch and advise calls take the
 * invalid location for it. */
#ifndef CHIPIFY_COMPAT_HOST_LOCATION_H
#define CHIPIFY_COMPAT_HOST_LOCATION_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>

#if !CHIPIFY_NVIDIA && HIP_VERSION < 70200000
#define hipMemLocationTypeHost hipMemLocationTypeInvalid
#endif
#endif

#endif

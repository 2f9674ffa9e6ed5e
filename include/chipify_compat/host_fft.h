/* hipFFT's extended interface for a C compiler. Its header asks for C++'s <cstddef>, but not on Windows. */
#ifndef CHIPIFY_COMPAT_HOST_FFT_H
#define CHIPIFY_COMPAT_HOST_FFT_H

#include "detail/base.h"

#if !defined(__cplusplus) && CHIPIFY_HAS_HIP && !CHIPIFY_NVIDIA && !defined(_WIN32)
#include <hipfft/hipfft.h>
#include <hipfft/hiplibxt.h>
#define _WIN32 // NOLINT(bugprone-reserved-identifier)
#include <hipfft/hipfftXt.h>
#undef _WIN32
#endif

#endif

/* GLM before 1.0 marks its functions for the device only under nvcc. This goes right before its first header,
 * and so after the project's settings for it. */
#ifndef CHIPIFY_COMPAT_GLM_H
#define CHIPIFY_COMPAT_GLM_H

#include "detail/base.h"

#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA && !defined(GLM_SETUP_INCLUDED)
#if __has_include(<glm/detail/setup.hpp>)
#include <glm/detail/setup.hpp>
#undef GLM_CUDA_FUNC_DEF
#undef GLM_CUDA_FUNC_DECL
#define GLM_CUDA_FUNC_DEF __device__ __host__
#define GLM_CUDA_FUNC_DECL __device__ __host__
#endif
#endif

#endif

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

/* This header of 0.9.9 defines some functions without the marks of their declarations. */
#if GLM_VERSION >= 990 && GLM_VERSION < 1000
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/vec1.hpp>

#include <string.h>
#pragma clang force_cuda_host_device begin
#include <glm/gtc/type_ptr.hpp>
#pragma clang force_cuda_host_device end
#endif
#endif
#endif

#endif

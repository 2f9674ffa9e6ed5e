/* Sharing with OpenGL. HIP registers nothing until it has been asked for the GPUs of the current context. It
 * also lacks CUDA's older calls, which name a buffer by its number; those keep their names. */
#ifndef CHIPIFY_COMPAT_OPENGL_H
#define CHIPIFY_COMPAT_OPENGL_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>

#include <hip/hip_gl_interop.h>
#include <stdlib.h>

#if CHIPIFY_NVIDIA
#define chipify_gl_register_buffer hipGraphicsGLRegisterBuffer
#define chipify_gl_register_image hipGraphicsGLRegisterImage
#else
#ifdef __cplusplus
extern "C" {
#endif

/* If this fails, so does the call that follows it. */
static inline void chipify_gl_join_context(void) {
    unsigned count_ = 0;
    int device_ = 0;
    (void)hipGLGetDevices(&count_, &device_, 1, hipGLDeviceListAll);
}

static inline hipError_t chipify_gl_register_buffer(hipGraphicsResource_t *resource_, unsigned buffer_,
                                                    unsigned flags_) {
    chipify_gl_join_context();
    return hipGraphicsGLRegisterBuffer(resource_, buffer_, flags_);
}

static inline hipError_t chipify_gl_register_image(hipGraphicsResource_t *resource_, unsigned image_,
                                                   unsigned target_, unsigned flags_) {
    chipify_gl_join_context();
    return hipGraphicsGLRegisterImage(resource_, image_, target_, flags_);
}

struct chipify_gl_buffer {
    unsigned number;
    hipGraphicsResource_t resource;
    struct chipify_gl_buffer *next;
};

/* Weak, so that all of a program's files share it. A thread has its own, as it has its own context. */
// NOLINTNEXTLINE(misc-definitions-in-headers)
__attribute__((weak, visibility("default"))) __thread struct chipify_gl_buffer *chipify_gl_buffers;

/* The link to the buffer, or the last one, which is null. */
static inline struct chipify_gl_buffer **chipify_gl_find(unsigned number_) {
    struct chipify_gl_buffer **link_ = &chipify_gl_buffers;
    while (*link_ && (*link_)->number != number_)
        link_ = &(*link_)->next;
    return link_;
}

static inline hipError_t cudaGLRegisterBufferObject(unsigned number_) {
    struct chipify_gl_buffer **link_ = chipify_gl_find(number_);
    if (*link_)
        return hipErrorInvalidValue;
    struct chipify_gl_buffer *buffer_ = (struct chipify_gl_buffer *)calloc(1, sizeof *buffer_);
    if (!buffer_)
        return hipErrorOutOfMemory;
    buffer_->number = number_;
    hipError_t status_ = chipify_gl_register_buffer(&buffer_->resource, number_, 0);
    if (status_ == hipSuccess)
        *link_ = buffer_;
    else
        free(buffer_);
    return status_;
}

static inline hipError_t cudaGLUnregisterBufferObject(unsigned number_) {
    struct chipify_gl_buffer **link_ = chipify_gl_find(number_);
    struct chipify_gl_buffer *buffer_ = *link_;
    if (!buffer_)
        return hipErrorInvalidHandle;
    hipError_t status_ = hipGraphicsUnregisterResource(buffer_->resource);
    *link_ = buffer_->next;
    free(buffer_);
    return status_;
}

static inline hipError_t cudaGLMapBufferObjectAsync(void **address_, unsigned number_, hipStream_t stream_) {
    struct chipify_gl_buffer *buffer_ = *chipify_gl_find(number_);
    size_t size_ = 0;
    hipError_t status_ =
        buffer_ ? hipGraphicsMapResources(1, &buffer_->resource, stream_) : hipErrorInvalidHandle;
    return status_ == hipSuccess ? hipGraphicsResourceGetMappedPointer(address_, &size_, buffer_->resource)
                                 : status_;
}

static inline hipError_t cudaGLUnmapBufferObjectAsync(unsigned number_, hipStream_t stream_) {
    struct chipify_gl_buffer *buffer_ = *chipify_gl_find(number_);
    return buffer_ ? hipGraphicsUnmapResources(1, &buffer_->resource, stream_) : hipErrorInvalidHandle;
}

static inline hipError_t cudaGLMapBufferObject(void **address_, unsigned number_) {
    return cudaGLMapBufferObjectAsync(address_, number_, NULL);
}

static inline hipError_t cudaGLUnmapBufferObject(unsigned number_) {
    return cudaGLUnmapBufferObjectAsync(number_, NULL);
}

#ifdef __cplusplus
}
#endif
#endif
#endif

#endif

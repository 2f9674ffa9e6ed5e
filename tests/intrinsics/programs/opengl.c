/* The OpenGL helpers, against calls that refuse what ROCm's do: anything before hipGLGetDevices. */
#include "opengl.h"

#include <assert.h>

static int has_context, mapped, registered;
static char memory[4];

hipError_t hipGLGetDevices(unsigned *pHipDeviceCount, int *pHipDevices, unsigned hipDeviceCount,
                           hipGLDeviceList deviceList) {
    *pHipDeviceCount = 1;
    *pHipDevices = 0;
    has_context = hipDeviceCount > 0 && deviceList == hipGLDeviceListAll;
    return hipSuccess;
}

hipError_t hipGraphicsGLRegisterBuffer(hipGraphicsResource **resource, GLuint buffer, unsigned flags) {
    if (!has_context || flags || buffer >= sizeof memory)
        return hipErrorInvalidValue;
    *resource = (hipGraphicsResource *)&memory[buffer];
    registered++;
    return hipSuccess;
}

hipError_t hipGraphicsUnregisterResource(hipGraphicsResource_t resource) {
    registered -= resource != NULL;
    return hipSuccess;
}

hipError_t hipGraphicsMapResources(int count, hipGraphicsResource_t *resources, hipStream_t stream) {
    mapped += *resources && !stream ? count : 0;
    return hipSuccess;
}

hipError_t hipGraphicsUnmapResources(int count, hipGraphicsResource_t *resources, hipStream_t stream) {
    return hipGraphicsMapResources(-count, resources, stream);
}

hipError_t hipGraphicsResourceGetMappedPointer(void **devPtr, size_t *size, hipGraphicsResource_t resource) {
    *devPtr = resource;
    *size = 1;
    return mapped ? hipSuccess : hipErrorNotMapped;
}

int main(void) {
    void *address = NULL;
    assert(cudaGLRegisterBufferObject(1) == hipSuccess && cudaGLRegisterBufferObject(3) == hipSuccess);
    assert(cudaGLRegisterBufferObject(3) != hipSuccess && cudaGLRegisterBufferObject(9) != hipSuccess);
    assert(cudaGLMapBufferObject(&address, 9) != hipSuccess);
    assert(cudaGLUnregisterBufferObject(1) == hipSuccess && cudaGLUnmapBufferObject(1) != hipSuccess);
    assert(cudaGLMapBufferObject(&address, 3) == hipSuccess && address == &memory[3]);
    assert(cudaGLUnmapBufferObject(3) == hipSuccess && cudaGLUnregisterBufferObject(3) == hipSuccess);
    assert(!mapped && !registered);
    return 0;
}

/* The stand-ins for the driver and NVRTC, in C and in C++, against a HIP that prints what it is given. */
#include "driver.h"
#include "rtc.h"

#include <stdio.h>

#if HIP_VERSION_MAJOR < 7
typedef const char **Options;
#else
typedef const char *const *Options;
#endif

hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int numOptions, Options options) {
    (void)program;
    for (int i = 0; i < numOptions; i++)
        printf("%s ", options[i]);
    return HIPRTC_SUCCESS;
}

hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t *device) {
    (void)stream;
    *device = 3;
    return hipSuccess;
}

hipError_t hipDevicePrimaryCtxRetain(hipCtx_t *context, hipDevice_t device) {
    *context = NULL;
    printf("|device %d", device);
    return hipSuccess;
}

const char *hipKernelNameRef(hipFunction_t function) {
    return function ? "kernel" : NULL;
}

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t *pSurfObject, const hipResourceDesc *pResDesc) {
    *pSurfObject = NULL;
    printf("|%s", pResDesc->resType == hipResourceTypeArray ? (const char *)pResDesc->res.array.array : "?");
    return hipSuccess;
}

int main(void) {
    const char *const options[] = {"--gpu-architecture=compute_80",
                                   "-arch",
                                   "sm_70",
                                   "--std=c++17",
                                   "--include-path=a b",
                                   "--define-macro",
                                   "N=1",
                                   "-lineinfo",
                                   "--fmad=false",
                                   "--gpu-architecture=gfx90a",
                                   "-Garbage"};
    char array[] = "array";
    const char *name = NULL;
    hipCtx_t context;
    hipSurfaceObject_t surface;
    HIP_RESOURCE_DESC resource;
    resource.resType = HIP_RESOURCE_TYPE_ARRAY;
    resource.res.array.hArray = (hipArray_t)array;
    return chipify_rtc_compile(NULL, sizeof options / sizeof *options, options) != HIPRTC_SUCCESS ||
           chipify_stream_context(NULL, &context) != hipSuccess ||
           chipify_create_surface(&surface, &resource) != hipSuccess ||
           chipify_function_name(&name, NULL) != hipErrorInvalidValue ||
           chipify_function_name(&name, (hipFunction_t)array) != hipSuccess || printf("|%s", name) < 0;
}

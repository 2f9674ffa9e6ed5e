/* Surface reads that return their value. HIP's give it through a pointer, and take no boundary mode. */
#ifndef CHIPIFY_COMPAT_SURFACES_H
#define CHIPIFY_COMPAT_SURFACES_H

#include "detail/base.h"

#if CHIPIFY_GPU_COMPILER
extern "C++" {

#if CHIPIFY_NVIDIA
#define CHIPIFY_SURFACE_READ(name_, ...) name_(&value_, surface_, __VA_ARGS__, mode_)
#else
#define CHIPIFY_SURFACE_READ(name_, ...) ((void)mode_, name_(&value_, surface_, __VA_ARGS__))
#endif

#define CHIPIFY_RETURNING(name_, arguments_, ...)                                                            \
    template <class Value_>                                                                                  \
    CHIPIFY_DEVICE Value_ chipify_##name_(hipSurfaceObject_t surface_, __VA_ARGS__,                          \
                                          hipSurfaceBoundaryMode mode_ = hipBoundaryModeTrap) {              \
        Value_ value_;                                                                                       \
        CHIPIFY_SURFACE_READ arguments_;                                                                     \
        return value_;                                                                                       \
    }

CHIPIFY_RETURNING(surf1Dread, (surf1Dread, x_), int x_)
CHIPIFY_RETURNING(surf2Dread, (surf2Dread, x_, y_), int x_, int y_)
CHIPIFY_RETURNING(surf3Dread, (surf3Dread, x_, y_, z_), int x_, int y_, int z_)
CHIPIFY_RETURNING(surf1DLayeredread, (surf1DLayeredread, x_, layer_), int x_, int layer_)
CHIPIFY_RETURNING(surf2DLayeredread, (surf2DLayeredread, x_, y_, layer_), int x_, int y_, int layer_)
CHIPIFY_RETURNING(surfCubemapread, (surfCubemapread, x_, y_, face_), int x_, int y_, int face_)

#undef CHIPIFY_RETURNING
#undef CHIPIFY_SURFACE_READ
}
#endif

#endif

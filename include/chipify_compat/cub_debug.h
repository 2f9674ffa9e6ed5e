/* CUB's check that ends the program. hipCUB has only the one that reports. */
#ifndef CHIPIFY_COMPAT_CUB_DEBUG_H
#define CHIPIFY_COMPAT_CUB_DEBUG_H

#include <stdlib.h>

#define CHIPIFY_CUB_DEBUG_EXIT(...)                                                                          \
    if (HipcubDebug((__VA_ARGS__))) {                                                                        \
        exit(1);                                                                                             \
    }

#endif

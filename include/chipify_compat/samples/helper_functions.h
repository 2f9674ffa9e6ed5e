/* What the header of this name in NVIDIA's samples gathers, but for images and data files. Their own needs no
 * CUDA, so it is taken where the compiler finds it. */
#ifndef CHIPIFY_COMPAT_HELPER_FUNCTIONS_H
#define CHIPIFY_COMPAT_HELPER_FUNCTIONS_H

#include "helper_string.h"
#include "helper_timer.h"

#if __has_include(<helper_functions.h>)
#include <helper_functions.h>
#else
#include <assert.h>
#include <math.h>
#include <stdint.h>

#include <algorithm>
#include <iostream>
#include <stdexcept>

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#endif

#endif

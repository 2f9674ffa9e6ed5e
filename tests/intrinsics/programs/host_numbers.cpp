// The stand-ins for numbers under a host compiler, for which HIP has a __half of another make.
#include "complex_range.h"
#include "conversions.h"
#include "fp8.h"
#include "half_compare.h"
#include "half_limits.h"
#include "half_raw.h"

#include <hip/hip_fp16.h>
#include <stdio.h>

int main() {
    const __half large = 300.0f;
    const __half_raw one = {chipify_raw_bits(0x3c00)};
    printf("%g %g %d %g %g\n", chipify_Cabsf(make_hipFloatComplex(ldexpf(3, 70), ldexpf(4, 70))),
           static_cast<float>(chipify_fp8_e4m3(1e9)), chipify_convert<signed char>(large),
           __half2float(chipify_std::numeric_limits<__half>::max()), __half2float(one));
}

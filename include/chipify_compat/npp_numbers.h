/* NPP's names for the number types and their limits, which code often takes without the library. */
#ifndef CHIPIFY_COMPAT_NPP_NUMBERS_H
#define CHIPIFY_COMPAT_NPP_NUMBERS_H

typedef unsigned char chipify_npp8u;
typedef signed char chipify_npp8s;
typedef unsigned short chipify_npp16u;
typedef short chipify_npp16s;
typedef unsigned chipify_npp32u;
typedef int chipify_npp32s;
typedef unsigned long long chipify_npp64u;
typedef long long chipify_npp64s;
typedef float chipify_npp32f;
typedef double chipify_npp64f;

#define CHIPIFY_NPP_MIN_8U 0
#define CHIPIFY_NPP_MAX_8U 255
#define CHIPIFY_NPP_MIN_16U 0
#define CHIPIFY_NPP_MAX_16U 65535
#define CHIPIFY_NPP_MIN_32U 0
#define CHIPIFY_NPP_MAX_32U 4294967295U
#define CHIPIFY_NPP_MIN_64U 0
#define CHIPIFY_NPP_MAX_64U 18446744073709551615ULL
#define CHIPIFY_NPP_MIN_8S (-127 - 1)
#define CHIPIFY_NPP_MAX_8S 127
#define CHIPIFY_NPP_MIN_16S (-32767 - 1)
#define CHIPIFY_NPP_MAX_16S 32767
#define CHIPIFY_NPP_MIN_32S (-2147483647 - 1)
#define CHIPIFY_NPP_MAX_32S 2147483647
#define CHIPIFY_NPP_MIN_64S (-9223372036854775807LL - 1)
#define CHIPIFY_NPP_MAX_64S 9223372036854775807LL
#define CHIPIFY_NPP_MINABS_32F __FLT_MIN__
#define CHIPIFY_NPP_MAXABS_32F __FLT_MAX__
#define CHIPIFY_NPP_MINABS_64F __DBL_MIN__
#define CHIPIFY_NPP_MAXABS_64F __DBL_MAX__

#endif

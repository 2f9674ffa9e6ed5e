/* For HIP alone, Eigen 3.4 includes one of its headers by a path from its root. A build that reaches Eigen as
 * <eigen3/Eigen/...> need not have that root on its search path, so this reads the header another way. */
#ifndef CHIPIFY_COMPAT_EIGEN3_H
#define CHIPIFY_COMPAT_EIGEN3_H

#if defined(__HIP_DEVICE_COMPILE__) && !defined(EIGEN_NO_HIP) && !defined(EIGEN_META_H)
#if !__has_include(<Eigen/Core>) && __has_include(<eigen3/Eigen/src/Core/arch/HIP/hcc/math_constants.h>)
#include <complex>
#include <cstddef>
#include <limits>
#include <type_traits>

#include <eigen3/Eigen/src/Core/util/Macros.h>

#include <eigen3/Eigen/src/Core/util/ConfigureVectorization.h>

#include <eigen3/Eigen/src/Core/arch/HIP/hcc/math_constants.h>
#include <eigen3/Eigen/src/Core/util/Constants.h>

#pragma push_macro("EIGEN_HIP_DEVICE_COMPILE")
#undef EIGEN_HIP_DEVICE_COMPILE
#include <eigen3/Eigen/src/Core/util/Meta.h>
#pragma pop_macro("EIGEN_HIP_DEVICE_COMPILE")
#endif
#endif

#endif

# Written by chipify. It makes CMake's HIP language do what its CUDA language did.

# The numbers that translated code sees: CUDA 11.8, on a GPU of compute capability 8.0.
foreach(chipify_setting IN ITEMS
    CMAKE_CUDA_ARCHITECTURES=80 CMAKE_CUDA_ARCHITECTURES_NATIVE=80-real CMAKE_CUDA_ARCHITECTURES_ALL=80
    CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR=80 CMAKE_CUDA_COMPILER_ID=NVIDIA CMAKE_CUDA_COMPILER_VERSION=11.8.89
    CUDAToolkit_VERSION=11.8.89 CUDAToolkit_VERSION_MAJOR=11 CUDAToolkit_VERSION_MINOR=8 CUDAToolkit_VERSION_PATCH=89
    CUDA_VERSION=11.8 CUDA_VERSION_STRING=11.8 CUDA_VERSION_MAJOR=11 CUDA_VERSION_MINOR=8)
  string(REGEX MATCH "^(.*)=(.*)$" chipify_setting "${chipify_setting}")
  if("${${CMAKE_MATCH_1}}" STREQUAL "")
    set(${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
  endif()
endforeach()

# Call it after the language is enabled. OPENMP says that HIP code uses OpenMP, and RDC that it calls across files.
macro(chipify_set_up_hip)
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    enable_language(CXX) # ROCm's packages need it
  endif()
  if(NOT chipify_hip_is_set_up)
    set(chipify_hip_is_set_up ON)
    message(STATUS "Building for ${CMAKE_HIP_ARCHITECTURES}; set CMAKE_HIP_ARCHITECTURES for other GPUs")
    string(PREPEND CMAKE_HIP_FLAGS "-Xarch_device -O3 ") # CUDA optimizes kernels unless told not to
    add_compile_definitions(__HIP_PLATFORM_AMD__)
    chipify_keep_machine_code()
  endif()
  if("${ARGN}" MATCHES "OPENMP")
    chipify_find_openmp(chipify_openmp)
    add_link_options(${chipify_openmp})
  endif()
  if("${ARGN}" MATCHES "RDC")
    add_compile_options($<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>)
    add_link_options("$<$<LINK_LANGUAGE:HIP>:-fgpu-rdc;--hip-link>")
  endif()
endmacro()

# GCC and clang cannot read what the other writes for link-time optimization, and a shared library then links
# without that code. A flag at the end of the rule wins over those of any target.
macro(chipify_keep_machine_code)
  foreach(chipify_language IN ITEMS C CXX Fortran)
    if(CMAKE_${chipify_language}_COMPILER_ID STREQUAL "GNU")
      string(APPEND CMAKE_${chipify_language}_COMPILE_OBJECT " -ffat-lto-objects")
    endif()
  endforeach()
  string(APPEND CMAKE_HIP_COMPILE_OBJECT " -fno-lto")
endmacro()

# The HIP compiler's OpenMP code needs LLVM's library. That serves GCC's code too, so it comes first and all share it.
function(chipify_find_openmp variable)
  execute_process(COMMAND "${CMAKE_HIP_COMPILER}" -print-resource-dir OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_library(chipify_libomp NAMES omp libomp.so.5 HINTS "${resources}/../.." NO_CACHE)
  set(${variable} "" PARENT_SCOPE)
  if(chipify_libomp)
    get_filename_component(folder "${chipify_libomp}" DIRECTORY)
    set(${variable} "-Wl,--push-state,--no-as-needed,${chipify_libomp},--pop-state,-rpath,${folder}" PARENT_SCOPE)
  endif()
endfunction()

# -DUSE_HIP=ON builds the project's CUDA code as HIP. Written by chipify --portable.
# Choose the GPUs with -DCMAKE_HIP_ARCHITECTURES="gfx90a;gfx1100". Without it, those of this machine are used.
if(NOT USE_HIP)
  set(GPU_LANGUAGE CUDA)
  return()
endif()
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "USE_HIP needs CMake 3.21 or newer")
endif()
set(GPU_LANGUAGE HIP)
if(chipify_toolkit)
  return()
endif()

set(chipify_toolkit "${CMAKE_CURRENT_LIST_DIR}")
set(chipify_libraries @LIBRARIES@)
set(chipify_standard @STANDARD@)
set(chipify_features @RDC@ @OPENMP@)
set(chipify_hip_only@HIP_ONLY@)

# The language can be set up only once project() has been called.
set(chipify_project_include ${CMAKE_PROJECT_INCLUDE})
set(CMAKE_PROJECT_INCLUDE "${chipify_toolkit}/cmake/start.cmake")
if(CMAKE_CXX_COMPILER_LOADED AND NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  include("${CMAKE_PROJECT_INCLUDE}")
endif()

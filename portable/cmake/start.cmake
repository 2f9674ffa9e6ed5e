# Enables HIP, and answers for the CUDA toolkit. Written by chipify --portable.
set(CMAKE_PROJECT_INCLUDE ${chipify_project_include})
foreach(chipify_file IN LISTS chipify_project_include)
  include("${chipify_file}")
endforeach()

enable_language(CXX HIP)
include("${chipify_toolkit}/hip_language.cmake")
include("${chipify_toolkit}/cmake/targets.cmake")
list(APPEND CMAKE_PREFIX_PATH "${CMAKE_HIP_COMPILER_ROCM_ROOT}")
find_package(hip REQUIRED)
chipify_set_up_hip(${chipify_features})

# The project's flags stay nvcc's, and this script translates them.
set(CMAKE_CUDA_COMPILER "${chipify_toolkit}/bin/nvcc")
set(CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES ${hip_INCLUDE_DIRS})
list(PREPEND CMAKE_HIP_COMPILER_LAUNCHER sh "${CMAKE_CUDA_COMPILER}" --with)
include_directories(BEFORE "${chipify_toolkit}/include")
include_directories(SYSTEM ${hip_INCLUDE_DIRS})
add_compile_options("$<$<COMPILE_LANGUAGE:HIP>:SHELL:-include \"${chipify_toolkit}/aliases.h\">"
  "$<$<COMPILE_LANGUAGE:C,CXX,HIP>:-Wno-unused-result>")
add_link_options("-L${chipify_toolkit}/lib64" "-L${hip_LIB_INSTALL_DIR}")

# The second way holds even if the project has modules of its own for CUDA, but needs CMake 3.24.
list(PREPEND CMAKE_MODULE_PATH "${chipify_toolkit}/cmake")
foreach(chipify_package IN ITEMS CUDA CUDAToolkit)
  if(CMAKE_FIND_PACKAGE_REDIRECTS_DIR)
    set(chipify_file "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${chipify_package}Config")
    file(WRITE "${chipify_file}.cmake" "include([[${chipify_toolkit}/cmake/Find${chipify_package}.cmake]])\n")
    file(WRITE "${chipify_file}Version.cmake"
      "set(PACKAGE_VERSION 11.8.89)\nset(PACKAGE_VERSION_COMPATIBLE ON)\nset(PACKAGE_VERSION_EXACT ON)\n")
  endif()
endforeach()

foreach(chipify_file IN LISTS chipify_hip_only)
  chipify_compile_as_hip("${chipify_toolkit}/${chipify_file}")
endforeach()
cmake_language(DEFER CALL chipify_turn_targets)

# Written by chipify. It makes CMake's HIP language do what its CUDA language did.

include("${CMAKE_CURRENT_LIST_DIR}/host_flags.cmake")

include("${CMAKE_CURRENT_LIST_DIR}/openmp.cmake")

# The numbers that translated code sees: CUDA 11.8, on a GPU of compute capability 8.0.
foreach(chipify_setting IN ITEMS
    CMAKE_CUDA_ARCHITECTURES=80 CMAKE_CUDA_ARCHITECTURES_NATIVE=80-real CMAKE_CUDA_ARCHITECTURES_ALL=80
    CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR=80 CMAKE_CUDA_COMPILER_ID=NVIDIA CMAKE_CUDA_COMPILER_VERSION=11.8.89
    CMAKE_CUDA_COMPILER_TOOLKIT_VERSION=11.8.89
    CUDAToolkit_VERSION=11.8.89 CUDAToolkit_VERSION_MAJOR=11 CUDAToolkit_VERSION_MINOR=8 CUDAToolkit_VERSION_PATCH=89
    CUDA_VERSION=11.8 CUDA_VERSION_STRING=11.8 CUDA_VERSION_MAJOR=11 CUDA_VERSION_MINOR=8)
  string(REGEX MATCH "^(.*)=(.*)$" chipify_setting "${chipify_setting}")
  if("${${CMAKE_MATCH_1}}" STREQUAL "")
    set(${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
  endif()
endforeach()

# Flags that are set before the language is enabled would hide the toolchain's, which say where ROCm is.
macro(chipify_hold_flags)
  if(NOT chipify_hip_is_set_up)
    set(chipify_early_flags "${CMAKE_HIP_FLAGS}")
    unset(CMAKE_HIP_FLAGS)
  endif()
endmacro()

# Call it after the language is enabled. OPENMP says that HIP code uses OpenMP, RDC that it calls across files,
# CXX17 that it uses Thrust or CUB, and RUNTIME that some is in C++ files, to which nvcc gave its header unasked.
macro(chipify_set_up_hip)
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    enable_language(CXX) # ROCm's packages need it
  endif()
  if(NOT chipify_hip_is_set_up)
    set(chipify_hip_is_set_up ON)
    message(STATUS "Building for ${CMAKE_HIP_ARCHITECTURES}; set CMAKE_HIP_ARCHITECTURES for other GPUs")
    if(chipify_early_flags)
      string(APPEND CMAKE_HIP_FLAGS " ${chipify_early_flags}")
    endif()
    if(CHIPIFY_HIP_FLAGS) # from a preset
      string(APPEND CMAKE_HIP_FLAGS " ${CHIPIFY_HIP_FLAGS}")
    endif()
    # CUDA optimizes kernels unless told not to, and lets them reach memory as several types.
    string(PREPEND CMAKE_HIP_FLAGS "-Xarch_device -O3 -fno-strict-aliasing ")
    add_compile_definitions(__HIP_PLATFORM_AMD__)
    # A build may count on the toolkit's headers being among the system's, and on its libraries being found.
    if(EXISTS "${CMAKE_HIP_COMPILER_ROCM_ROOT}/include/hip" AND NOT CMAKE_HIP_COMPILER_ROCM_ROOT MATCHES "^/(usr)?/?$")
      list(APPEND CMAKE_PREFIX_PATH "${CMAKE_HIP_COMPILER_ROCM_ROOT}")
      list(APPEND CMAKE_C_STANDARD_INCLUDE_DIRECTORIES "${CMAKE_HIP_COMPILER_ROCM_ROOT}/include")
      list(APPEND CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES "${CMAKE_HIP_COMPILER_ROCM_ROOT}/include")
    endif()
    chipify_keep_machine_code()
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL chipify_finish_targets)
  endif()
  if("${ARGN}" MATCHES "CXX17")
    chipify_raise_standards(17 98 11 14)
  else()
    chipify_raise_standards(14 98 11)
  endif()
  if("${ARGN}" MATCHES "OPENMP")
    chipify_find_openmp(chipify_openmp)
    # Without --hip-link, clang takes -fopenmp beside a GPU's name for OpenMP's own offloading.
    chipify_add_options(LINK ${chipify_openmp} $<$<LINK_LANGUAGE:HIP>:--hip-link>)
    chipify_offer_openmp()
  endif()
  if("${ARGN}" MATCHES "RUNTIME")
    chipify_add_options(COMPILE $<$<COMPILE_LANGUAGE:HIP>:--include=hip/hip_runtime.h>)
  endif()
  if("${ARGN}" MATCHES "RDC")
    chipify_add_options(COMPILE $<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>)
    chipify_add_options(LINK $<$<LINK_LANGUAGE:HIP>:-fgpu-rdc> $<$<LINK_LANGUAGE:HIP>:--hip-link>)
  endif()
endmacro()

# For the folder's later targets, and also for those that were declared before the language was enabled.
function(chipify_add_options step)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  set_property(DIRECTORY APPEND PROPERTY ${step}_OPTIONS ${ARGN})
  set_property(TARGET ${targets} APPEND PROPERTY ${step}_OPTIONS ${ARGN})
endfunction()

# HIP takes over the standard of C++, wherever that is set. So the older ones, in ARGN, get the flags of the `least`.
macro(chipify_raise_standards least)
  foreach(chipify_year IN ITEMS ${ARGN})
    set(CMAKE_HIP${chipify_year}_STANDARD_COMPILE_OPTION ${CMAKE_HIP${least}_STANDARD_COMPILE_OPTION})
    set(CMAKE_HIP${chipify_year}_EXTENSION_COMPILE_OPTION ${CMAKE_HIP${least}_EXTENSION_COMPILE_OPTION})
  endforeach()
endmacro()

# For a C++ source that only the HIP compiler takes. Any folder that is read later may have its target.
function(chipify_compile_as_hip source)
  get_directory_property(earlier chipify_hip_sources)
  if(NOT earlier)
    cmake_language(DEFER CALL chipify_set_hip_sources)
  endif()
  get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_LIST_DIR}")
  set_property(DIRECTORY APPEND PROPERTY chipify_hip_sources "${source}")
endfunction()

function(chipify_set_hip_sources)
  get_directory_property(sources chipify_hip_sources)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  if(NOT CMAKE_HIP_COMPILER_LOADED)
    return()
  endif()
  chipify_list_folders(folders)
  foreach(folder IN LISTS folders)
    # They keep the flags of C++ that say what the code means.
    get_directory_property(flags DIRECTORY "${folder}" DEFINITION CMAKE_CXX_FLAGS)
    get_directory_property(more DIRECTORY "${folder}" DEFINITION CMAKE_CXX_FLAGS_${type})
    string(REGEX MATCHALL " -([DUI] *|isystem *|include +|fopenmp)(\"[^\"]*\"|[^ ])*" flags " ${flags} ${more}")
    string(REPLACE ";" "" flags "${flags}")
    set_property(SOURCE ${sources} DIRECTORY "${folder}" PROPERTY LANGUAGE HIP)
    set_property(SOURCE ${sources} DIRECTORY "${folder}" APPEND_STRING PROPERTY COMPILE_FLAGS "${flags}")
  endforeach()
endfunction()

# The current folder, and those that it has added.
function(chipify_list_folders variable)
  set(found "")
  set(waiting "${CMAKE_CURRENT_SOURCE_DIR}")
  while(waiting)
    list(POP_FRONT waiting folder)
    get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
    list(APPEND waiting ${children})
    list(APPEND found "${folder}")
  endwhile()
  set(${variable} "${found}" PARENT_SCOPE)
endfunction()

# Unlike nvcc's, clang's relocatable code can launch only kernels that are relocatable too.
function(chipify_spread_rdc target)
  get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
  foreach(library IN LISTS libraries)
    if(NOT TARGET "${library}")
      continue()
    endif()
    foreach(property IN ITEMS TYPE IMPORTED ALIASED_TARGET COMPILE_OPTIONS)
      get_property(its_${property} TARGET ${library} PROPERTY ${property})
    endforeach()
    if(its_ALIASED_TARGET)
      set(library ${its_ALIASED_TARGET})
    endif()
    if(its_TYPE MATCHES "STATIC|OBJECT" AND NOT its_IMPORTED AND NOT its_COMPILE_OPTIONS MATCHES "-fgpu-rdc")
      set_property(TARGET ${library} APPEND PROPERTY COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>")
      set_property(TARGET ${library} APPEND PROPERTY INTERFACE_LINK_OPTIONS "$<$<LINK_LANGUAGE:HIP>:-fgpu-rdc;--hip-link>")
      chipify_spread_rdc(${library})
    endif()
  endforeach()
endfunction()

function(chipify_finish_targets)
  chipify_list_folders(folders)
  foreach(folder IN LISTS folders)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      chipify_part_options(${target})
      get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
      if(options MATCHES "-fgpu-rdc")
        chipify_spread_rdc(${target})
      endif()
    endforeach()
  endforeach()
endfunction()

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

# find_package(CUDAToolkit), over ROCm's libraries. Written by chipify --portable.
set(CUDAToolkit_FOUND TRUE)
set(CUDAToolkit_INCLUDE_DIRS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
set(CUDAToolkit_BIN_DIR "${chipify_toolkit}/bin")
set(CUDAToolkit_LIBRARY_DIR "${chipify_toolkit}/lib64")
set(CUDAToolkit_LIBRARY_ROOT "${chipify_toolkit}")
set(CUDAToolkit_TARGET_DIR "${chipify_toolkit}")
set(CUDAToolkit_NVCC_EXECUTABLE "${chipify_toolkit}/bin/nvcc")

foreach(chipify_pair IN LISTS chipify_libraries)
  string(REGEX REPLACE "=.*" "" chipify_name "${chipify_pair}")
  string(REGEX REPLACE ".*=" "" chipify_hip_name "${chipify_pair}")
  find_library(chipify_${chipify_hip_name}_library ${chipify_hip_name} HINTS "${hip_LIB_INSTALL_DIR}")
  mark_as_advanced(chipify_${chipify_hip_name}_library)
  # A library that is not installed keeps its name, so that only what links it fails.
  set(CUDA_${chipify_name}_LIBRARY ${chipify_hip_name})
  if(chipify_${chipify_hip_name}_library)
    set(CUDA_${chipify_name}_LIBRARY "${chipify_${chipify_hip_name}_library}")
  endif()
  string(TOUPPER "${chipify_name}" chipify_capitals)
  set(CUDA_${chipify_capitals}_LIBRARY "${CUDA_${chipify_name}_LIBRARY}")
  set(CUDA_${chipify_capitals}_LIBRARIES "${CUDA_${chipify_name}_LIBRARY}")
  if(NOT TARGET CUDA::${chipify_name})
    add_library(CUDA::${chipify_name} INTERFACE IMPORTED)
    set_target_properties(CUDA::${chipify_name} PROPERTIES
      INTERFACE_COMPILE_OPTIONS "-I${chipify_toolkit}/include" # as a system folder, it would come after a real toolkit
      INTERFACE_LINK_LIBRARIES "${CUDA_${chipify_name}_LIBRARY};hip::host")
  endif()
endforeach()

# Written by chipify. ROCm's packages lie where find_package() does not look by itself.

find_program(chipify_hipcc hipcc NO_CACHE)
get_filename_component(chipify_hipcc "${chipify_hipcc}" REALPATH) # AMD's packages link it into /usr/bin
foreach(chipify_root IN ITEMS
    "${CMAKE_HIP_COMPILER_ROCM_ROOT}" "$ENV{ROCM_PATH}" "${chipify_hipcc}/../.." /opt/rocm)
  get_filename_component(chipify_root "${chipify_root}" ABSOLUTE BASE_DIR /)
  if(EXISTS "${chipify_root}/include/hip/hip_runtime.h")
    if(NOT chipify_root MATCHES "^/(usr)?$")
      list(APPEND CMAKE_PREFIX_PATH "${chipify_root}")
    endif()
    break()
  endif()
endforeach()
unset(chipify_hipcc)
unset(chipify_root)

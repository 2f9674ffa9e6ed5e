# Written by chipify. The commands of CMake's FindCUDA module, over the HIP language. Their flags are already HIP's.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# Call it after find_package(hip). It takes the arguments of chipify_set_up_hip().
macro(chipify_find_cuda)
  if(hip_FOUND)
    if(NOT CMAKE_HIP_COMPILER_LOADED)
      enable_language(HIP)
    endif()
    chipify_set_up_hip(${ARGN})
    if(NOT CUDA_HOST_COMPILER) # scripts read it, though nothing runs it
      set(CUDA_HOST_COMPILER "${CMAKE_CXX_COMPILER}")
    endif()
  endif()
endmacro()

# FindCUDA gave C++'s flags to nvcc's host compiler. Those that optimize or change arithmetic stay with the host.
function(chipify_host_flags variable flags)
  string(REGEX REPLACE " -(flto|fno-fat-lto|fuse-linker-plugin|fdiagnostics|Werror|pedantic-errors|std=[a-z]+..(98|0|1[14y]))[^ ]*" "" flags " ${flags}")
  string(REGEX MATCHALL "[^ ]+" words "${flags}")
  set(flags "")
  foreach(word IN LISTS words)
    chipify_host_flag(hip "${word}")
    string(APPEND flags " ${hip}")
  endforeach()
  string(REGEX REPLACE " -O[0-3sgz]?( |$)" "\\0 -Xarch_device -O3 " flags "${flags}") # clang 19 confines no other level
  set(${variable} "${flags} -Wno-unknown-warning-option -Wno-ignored-optimization-argument" PARENT_SCOPE)
endfunction()

# The flags for a source of the command that has the arguments ARGN, as one string.
function(chipify_cuda_flags variable)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  cmake_parse_arguments(given "" "" "OPTIONS;DEBUG;RELEASE;MINSIZEREL;RELWITHDEBINFO" ${ARGN})
  set(flags "")
  if(CUDA_PROPAGATE_HOST_FLAGS OR NOT DEFINED CUDA_PROPAGATE_HOST_FLAGS)
    chipify_host_flags(flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}")
  endif()
  list(APPEND flags ${CUDA_NVCC_FLAGS} ${CUDA_NVCC_FLAGS_${type}} ${given_OPTIONS} ${given_${type}})
  list(TRANSFORM flags REPLACE "^SHELL:" "")
  list(JOIN flags " " flags)
  set(${variable} "${flags}" PARENT_SCOPE)
endfunction()

function(cuda_get_sources_and_options sources cmake_options options)
  set(keywords WIN32 MACOSX_BUNDLE EXCLUDE_FROM_ALL STATIC SHARED MODULE)
  foreach(list IN ITEMS found_sources found_keywords found_options)
    set(${list} "")
  endforeach()
  set(list found_sources)
  foreach(argument IN LISTS ARGN)
    if(argument STREQUAL "OPTIONS")
      set(list found_options)
    elseif(argument IN_LIST keywords)
      list(APPEND found_keywords "${argument}")
    else()
      list(APPEND ${list} "${argument}")
    endif()
  endforeach()
  set(${sources} "${found_sources}" PARENT_SCOPE)
  set(${cmake_options} "${found_keywords}" PARENT_SCOPE)
  set(${options} "${found_options}" PARENT_SCOPE)
endfunction()

# Keeps the sources that nvcc compiled, and makes them HIP.
function(chipify_cuda_sources variable)
  set(compiled "")
  foreach(source IN LISTS ARGN)
    get_source_file_property(format "${source}" CUDA_SOURCE_PROPERTY_FORMAT)
    get_source_file_property(is_header "${source}" HEADER_FILE_ONLY)
    if((format OR source MATCHES "\\.(hip|cu)$") AND NOT is_header)
      set_source_files_properties("${source}" PROPERTIES LANGUAGE HIP)
      set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_OPTIONS -Wno-error) # nvcc never got the target's warnings
      list(APPEND compiled "${source}")
    endif()
  endforeach()
  set(${variable} "${compiled}" PARENT_SCOPE)
endfunction()

function(chipify_link target)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${ARGN})
  if(NOT CUDA_LINK_LIBRARIES_KEYWORD STREQUAL "PRIVATE")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${ARGN})
  endif()
endfunction()

function(chipify_finish_target target sources options)
  chipify_cuda_sources(compiled ${sources})
  chipify_cuda_flags(flags OPTIONS ${options})
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:HIP>:SHELL:${flags}>")
  if(flags MATCHES "-fgpu-rdc")
    set(link "$<$<LINK_LANGUAGE:HIP>:-fgpu-rdc;--hip-link>")
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS "${link}")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_OPTIONS "${link}")
  endif()
  chipify_link(${target} hip::host)
endfunction()

function(cuda_add_executable target)
  cuda_get_sources_and_options(sources keywords options ${ARGN})
  add_executable(${target} ${keywords} ${sources})
  chipify_finish_target(${target} "${sources}" "${options}")
endfunction()

function(cuda_add_library target)
  cuda_get_sources_and_options(sources keywords options ${ARGN})
  add_library(${target} ${keywords} ${sources})
  chipify_finish_target(${target} "${sources}" "${options}")
endfunction()

function(chipify_add_code_object variable source extension flags)
  get_filename_component(path "${source}" ABSOLUTE)
  get_filename_component(name "${source}" NAME)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}.${extension}")
  list(TRANSFORM CMAKE_HIP_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE gpus)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_HIP_FLAGS} ${flags}")
  get_directory_property(folders INCLUDE_DIRECTORIES)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  list(TRANSFORM folders PREPEND -I)
  list(TRANSFORM definitions PREPEND -D)
  add_custom_command(OUTPUT "${output}"
    COMMAND ${CMAKE_HIP_COMPILER_LAUNCHER} "${CMAKE_HIP_COMPILER}" ${gpus} ${flags} ${folders} ${definitions} --offload-device-only -MD -MF "${output}.d"
      -x hip -c "${path}" -o "${output}"
    DEPENDS "${path}" DEPFILE "${output}.d" VERBATIM)
  set(${variable} "${output}" PARENT_SCOPE)
endfunction()

# In place of objects it gives the sources, which the target that takes them then compiles.
function(cuda_wrap_srcs target format variable)
  cuda_get_sources_and_options(sources keywords options ${ARGN})
  chipify_cuda_sources(compiled ${sources})
  chipify_cuda_flags(flags OPTIONS ${options})
  string(TOLOWER "${format}" extension)
  set(outputs "")
  foreach(source IN LISTS compiled)
    get_filename_component(output "${source}" ABSOLUTE)
    if(format STREQUAL "OBJ")
      set_property(SOURCE "${output}" PROPERTY COMPILE_FLAGS "${flags}")
    else()
      chipify_add_code_object(output "${source}" ${extension} "${flags}")
    endif()
    list(APPEND outputs "${output}")
  endforeach()
  set(${variable} "${outputs}" PARENT_SCOPE)
endfunction()

macro(cuda_compile variable)
  cuda_wrap_srcs("" OBJ ${variable} ${ARGN})
endmacro()

macro(cuda_compile_ptx variable)
  cuda_wrap_srcs("" PTX ${variable} ${ARGN})
endmacro()

macro(cuda_compile_fatbin variable)
  cuda_wrap_srcs("" FATBIN ${variable} ${ARGN})
endmacro()

macro(cuda_compile_cubin variable)
  cuda_wrap_srcs("" CUBIN ${variable} ${ARGN})
endmacro()

function(cuda_include_directories)
  include_directories(${ARGN})
endfunction()

macro(cuda_add_cublas_to_target target)
  find_package(hipblas REQUIRED)
  chipify_link(${target} roc::hipblas)
endmacro()

macro(cuda_add_cufft_to_target target)
  find_package(hipfft REQUIRED)
  chipify_link(${target} hip::hipfft)
endmacro()

# A library of the toolkit is already named by the target that replaces it.
function(cuda_find_library_local_first variable names)
  list(GET names 0 name)
  if(TARGET "${name}")
    set(${variable} "${name}" PARENT_SCOPE)
  else()
    find_library(${variable} NAMES ${names})
  endif()
endfunction()

macro(cuda_find_library_local_first_with_path_ext variable names)
  cuda_find_library_local_first(${variable} "${names}")
endmacro()

macro(cuda_find_host_program)
  find_program(${ARGN})
endmacro()

macro(cuda_find_host_path)
  find_path(${ARGN})
endmacro()

macro(cuda_find_host_library)
  find_library(${ARGN})
endmacro()

# CMAKE_HIP_ARCHITECTURES chooses the GPUs.
function(cuda_select_nvcc_arch_flags variable)
  set(${variable} "" PARENT_SCOPE)
  set(${variable}_readable "${CMAKE_HIP_ARCHITECTURES}" PARENT_SCOPE)
endfunction()

function(cuda_detect_installed_gpus variable)
  set(${variable} 8.0 PARENT_SCOPE)
endfunction()

# Device code is linked together with the target, so there is no object for it.
function(cuda_compute_separable_compilation_object_file_name variable)
  set(${variable} "" PARENT_SCOPE)
endfunction()

function(cuda_link_separable_compilation_objects)
endfunction()

# Each use of the variable that it would set names ROCm's target.
function(find_cuda_helper_libs)
endfunction()

function(cuda_build_clean_target)
  add_custom_target(clean_cuda_depends)
endfunction()

cmake_policy(POP)

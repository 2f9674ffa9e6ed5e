find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

set(CHIPIFY_HIP_DIR "$ENV{CHIPIFY_HIP_DIR}" CACHE PATH "A folder that scripts/hip-toolchain made, for the tests that compile HIP")
set(CHIPIFY_HIP7_DIR "$ENV{CHIPIFY_HIP7_DIR}" CACHE PATH "Another, with ROCm 7")
option(CHIPIFY_NO_SKIPS "Fail the tests that lack a tool, instead of skipping them" OFF)

function(chipify_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT
    "CHIPIFY=$<TARGET_FILE:chipify>;HIP_DIR=${CHIPIFY_HIP_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests;PYTHONDONTWRITEBYTECODE=1")
endfunction()

# A test that needs `tool`, which is false if it was not found. CTest lists a skipped test by name.
function(chipify_test_with tool what name)
  if(tool)
    chipify_test(${name} ${ARGN})
    return()
  endif()
  add_test(NAME ${name} COMMAND sh -c "echo 'This test needs ${what}.'; exit 77")
  if(NOT CHIPIFY_NO_SKIPS)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

function(chipify_hip_test name)
  find_program(hipcc hipcc PATHS "${CHIPIFY_HIP_DIR}/bin" NO_DEFAULT_PATH NO_CACHE)
  if(NOT CHIPIFY_HIP_DIR)
    set(hipcc "")
  endif()
  chipify_test_with("${hipcc}" "a HIP compiler: see CHIPIFY_HIP_DIR and CHIPIFY_HIP7_DIR" ${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS hip)
endfunction()

# Once with each ROCm. Arguments after ONLY_OLDER are for ROCm 6 alone.
function(chipify_rocm_test name)
  cmake_parse_arguments(test "" "" ONLY_OLDER ${ARGN})
  chipify_hip_test(${name} ${test_UNPARSED_ARGUMENTS} ${test_ONLY_OLDER})
  set(CHIPIFY_HIP_DIR "${CHIPIFY_HIP7_DIR}")
  chipify_hip_test(${name}_rocm7 ${test_UNPARSED_ARGUMENTS})
endfunction()

include(model/Model.cmake)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

# Finds what the model of an AMD GPU is built with, for every folder whose tests run on it: see docs/contributing.md.
find_program(model_compiler clang++-19 NO_CACHE)
find_program(model_llvm_config llvm-config-19 NO_CACHE)
if(model_llvm_config)
  execute_process(COMMAND ${model_llvm_config} --prefix OUTPUT_VARIABLE model_llvm OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

set(model_folder "")
if(CHIPIFY_HIP_DIR AND EXISTS "${CHIPIFY_HIP_DIR}/bin/hipcc" AND model_compiler
   AND EXISTS "${model_llvm}/include/llvm/IR/Module.h" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(model_folder ${CMAKE_CURRENT_BINARY_DIR}/model)
endif()

# A test that runs programs on the model, through model_support.py.
function(chipify_model_test name)
  chipify_test_with("${model_folder}" "x86-64, llvm-19-dev and a HIP compiler: see CHIPIFY_HIP_DIR" ${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS hip)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
    "CPUHIPCC=${model_folder}/cpuhipcc" "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests:${PROJECT_SOURCE_DIR}/tests/model")
endfunction()

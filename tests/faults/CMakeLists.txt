# Not sanitized: it is loaded before the sanitizers' runtime.
add_library(chipify_faults MODULE inject.c)
target_compile_definitions(chipify_faults PRIVATE _GNU_SOURCE)
target_compile_options(chipify_faults PRIVATE -Wall -Wextra -U_FORTIFY_SOURCE)
target_link_libraries(chipify_faults PRIVATE ${CMAKE_DL_LIBS})

foreach(suite IN ITEMS interruptions damage memo parse unit_cache)
  chipify_test(faults.${suite} "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/test_${suite}.py")
  set_property(TEST faults.${suite} APPEND PROPERTY ENVIRONMENT
    "FAULTS_LIBRARY=$<TARGET_FILE:chipify_faults>" "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests:${PROJECT_SOURCE_DIR}/tests/tree")
endforeach()

add_executable(chipify_fuzz_formats fuzz_formats.c)
target_link_libraries(chipify_fuzz_formats PRIVATE chipify_library chipify_settings chipify_dependencies)
chipify_test(faults.fuzz_formats $<TARGET_FILE:chipify_fuzz_formats> 1 5000)

# --doctor and --verify: see docs/building.md.
set(run ${Python3_EXECUTABLE} -B)
chipify_test(toolchain_doctor ${run} ${CMAKE_CURRENT_SOURCE_DIR}/test_doctor.py)
chipify_test(toolchain_verify ${run} ${CMAKE_CURRENT_SOURCE_DIR}/test_verify.py)
chipify_hip_test(toolchain_real ${run} ${CMAKE_CURRENT_SOURCE_DIR}/test_real.py)

add_executable(toolchain_fuzz fuzz.c)
target_link_libraries(toolchain_fuzz PRIVATE chipify_library chipify_settings)
chipify_test(toolchain_fuzz $<TARGET_FILE:toolchain_fuzz>)

# The 32-lane layer, cooperative groups and atomics: see docs/compatibility.md.
set(python ${CMAKE_COMMAND} -E env CHIPIFY=$<TARGET_FILE:chipify> ${Python3_EXECUTABLE} -B)

chipify_model_test(lanes_recorded_values ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_recorded.py RecordedValues)
chipify_model_test(lanes_mutations ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_recorded.py Mutations)
chipify_test(lanes_host_compile ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_compile.py Host)
chipify_rocm_test(lanes_amd_compile ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_compile.py Amd)

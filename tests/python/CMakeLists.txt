# The Python package and Hipify.cmake: see docs/migrating.md.
chipify_test(python_call ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_call.py)
chipify_test(python_command_line ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_command_line.py ${CMAKE_COMMAND})
chipify_hip_test(python_compile ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_compile.py)

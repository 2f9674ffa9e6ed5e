# The program under the name chipify-perl: see docs/migrating.md.
chipify_test(perl_command_line ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_command_line.py)
chipify_test(perl_translation ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_translation.py)
chipify_hip_test(perl_compile ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_compile.py)

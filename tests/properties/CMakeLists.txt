chipify_test(properties ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_properties.py)
chipify_test(fuzz ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_fuzz.py)
chipify_test(growth ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_growth.py)
chipify_test(respelling ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_respelling.py)

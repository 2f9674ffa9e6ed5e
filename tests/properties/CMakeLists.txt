chipify_test(properties ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_properties.py)
chipify_test(fuzz ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_fuzz.py)
chipify_test(growth ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_growth.py)
chipify_test(respelling ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_respelling.py)
chipify_test(structure ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_structure.py)

# The sanitizers make each tree slow, and a plain build tries all of them.
if(CHIPIFY_SANITIZE)
  set_property(TEST properties fuzz APPEND PROPERTY ENVIRONMENT CHIPIFY_SLOWDOWN=4)
endif()

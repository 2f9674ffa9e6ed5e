# Makefiles and CMake files: see docs/building.md.
foreach(area makefiles cmake scripts other_files random)
  chipify_test(build_files_${area} ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_${area}.py)
endforeach()
foreach(area flags projects)
  chipify_rocm_test(build_files_${area} ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_${area}.py)
endforeach()
chipify_test(build_files_defaults ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_defaults.py)

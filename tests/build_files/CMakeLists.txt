# Makefiles and CMake files: see docs/building.md.
foreach(area makefiles cmake scripts other_files random)
  chipify_test(build_files_${area} ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_${area}.py)
endforeach()
chipify_rocm_test(build_files_flags ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_flags.py)
# The build files come out the same for both releases, so the older one builds a project of each kind.
chipify_rocm_test(build_files_projects ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_projects.py
  ONLY_OLDER -k "*.test_make" -k cmake_language -k cmake_find_cuda -k gcc -k archive -k copy_of_thrust)
chipify_test(build_files_defaults ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_defaults.py)

# --portable: see docs/usage.md.
chipify_test(portable_sources ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_sources.py)
chipify_rocm_test(portable_builds ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_builds.py)
chipify_model_test(portable_programs ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_programs.py)

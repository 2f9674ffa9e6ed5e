# The tables under mappings/: see docs/contributing.md.
chipify_test(mappings_well_formed ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_tables.py)
chipify_test(mappings_derivation ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_derivation.py)
chipify_rocm_test(mappings_targets ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_targets.py)
chipify_hip_test(mappings_roc ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_roc.py)
chipify_rocm_test(mappings_layouts ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_layouts.py)

foreach(suite IN ITEMS contents generated mirror patch paths slips terminal)
  chipify_test(tree.${suite} "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/test_${suite}.py")
endforeach()

add_executable(chipify_api_user api_user.c)
target_link_libraries(chipify_api_user PRIVATE chipify_library chipify_settings)

foreach(suite IN ITEMS fixes fix_places fix_safety config teams stored)
  chipify_test(review.${suite} "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/test_${suite}.py")
  set_property(TEST review.${suite} APPEND PROPERTY ENVIRONMENT "API_USER=$<TARGET_FILE:chipify_api_user>")
  set_property(TEST review.${suite} APPEND PROPERTY ENVIRONMENT
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests:${PROJECT_SOURCE_DIR}/tests/tree")
endforeach()

# README.md and docs/: see docs/contributing.md.
chipify_test(manual.pages ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_pages.py)

if(NOT CHIPIFY_INSTALL OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The commands make a .deb, and run a program on the model.
find_program(manual_shlibdeps dpkg-shlibdeps NO_CACHE)
find_program(manual_file file NO_CACHE)
set(has_tools OFF)
if(model_folder AND manual_shlibdeps AND manual_file)
  set(has_tools ON)
endif()
chipify_test_with(${has_tools} "dpkg-shlibdeps, file and the model: see CHIPIFY_HIP_DIR" manual.commands
  ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_commands.py)
set_tests_properties(manual.commands PROPERTIES LABELS hip)

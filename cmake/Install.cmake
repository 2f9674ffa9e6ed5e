# What is installed. Nothing in it names the prefix, so the result can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
include(cmake/Manual.cmake)

set(CHIPIFY_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python module is installed, below the prefix")
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Chipify)

install(TARGETS chipify chipify_public EXPORT ChipifyTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES $<TARGET_FILE_DIR:chipify>/chipify-perl TYPE BIN)
install(FILES include/chipify.h TYPE INCLUDE)
install(DIRECTORY include/chipify_compat TYPE INCLUDE)
install(DIRECTORY python/chipify DESTINATION ${CHIPIFY_PYTHON_DIR} OPTIONAL PATTERN __pycache__ EXCLUDE)

set(manual ${PROJECT_BINARY_DIR}/manual)
install(FILES ${manual}/chipify.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/chipify.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME chipify)
install(FILES ${manual}/chipify.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh looks in one folder under /usr, and in the other under /usr/local.
foreach(folder IN ITEMS site-functions vendor-completions)
  install(FILES ${manual}/chipify.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} RENAME _chipify)
endforeach()
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

file(RELATIVE_PATH headers_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/chipify.pc.in chipify.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/chipify.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Hipify.cmake looks for the Python module beside itself.
cmake_path(ABSOLUTE_PATH CHIPIFY_PYTHON_DIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE python_folder)
file(RELATIVE_PATH python_folder "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/Chipify" "${python_folder}")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated")
file(CREATE_LINK "${python_folder}" "${PROJECT_BINARY_DIR}/generated/python" SYMBOLIC)
install(FILES "${PROJECT_BINARY_DIR}/generated/python" DESTINATION ${package_folder})

install(EXPORT ChipifyTargets NAMESPACE Chipify:: DESTINATION ${package_folder})
write_basic_package_version_file(ChipifyConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
file(GLOB package_files CONFIGURE_DEPENDS cmake/Chipify*.cmake cmake/Hipify*.cmake cmake/compat/host_flags.cmake
  cmake/compat/openmp.cmake mappings/build/*flags.tsv)
install(FILES ${package_files} ${PROJECT_BINARY_DIR}/ChipifyConfigVersion.cmake DESTINATION ${package_folder})

# So that find_package(Chipify) also works on the build folder.
export(EXPORT ChipifyTargets NAMESPACE Chipify:: FILE ChipifyTargets.cmake)
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/python" "${PROJECT_BINARY_DIR}/python" SYMBOLIC)
endif()
foreach(file IN LISTS package_files)
  configure_file("${file}" . COPYONLY)
endforeach()

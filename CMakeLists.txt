cmake_minimum_required(VERSION 3.21)
project(chipify VERSION 0.1.0 DESCRIPTION "A CUDA-to-HIP source translator" LANGUAGES C)

option(CHIPIFY_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CHIPIFY_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(CHIPIFY_WERROR "Treat compiler warnings as errors" OFF)
option(CHIPIFY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# GNU ld does not escape spaces in its list of dependencies. Under such a path, each build would link and translate again.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

include(cmake/Dependencies.cmake)
include(cmake/EmbedFiles.cmake)

# What chipify's own code, tests included, is compiled with.
add_library(chipify_settings INTERFACE)
target_compile_features(chipify_settings INTERFACE c_std_11)
target_compile_definitions(chipify_settings INTERFACE _GNU_SOURCE)
target_include_directories(chipify_settings INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(chipify_settings INTERFACE -Wall -Wextra $<$<BOOL:${CHIPIFY_WERROR}>:-Werror>)
if(CHIPIFY_SANITIZE)
  target_compile_definitions(chipify_settings INTERFACE CHIPIFY_SANITIZE)
  target_compile_options(chipify_settings INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(chipify_settings INTERFACE -fsanitize=address,undefined)
endif()

chipify_embed(embedded_mappings "mappings/*.tsv" mappings_source)
chipify_embed(embedded_prelude "mappings/prelude/*.decl" prelude_source)
chipify_embed(embedded_compat_headers "include/chipify_compat/*.h;cmake/compat/*.cmake" compat_source)
chipify_embed(embedded_portable "portable/*" portable_source)
chipify_embed(embedded_page "src/report/page/*" page_source)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/*.c)
list(FILTER library_sources EXCLUDE REGEX "^src/(cli|perl)/")
# All of chipify's functions, for the program and the tests. Users get Chipify::library, which shows only the C API.
add_library(chipify_library STATIC ${library_sources} ${mappings_source} ${prelude_source} ${compat_source}
  ${portable_source} ${page_source})
set_target_properties(chipify_library PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_compile_definitions(chipify_library PRIVATE CHIPIFY_VERSION_TEXT="${PROJECT_VERSION}")
target_include_directories(chipify_library PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(chipify_library PRIVATE chipify_settings chipify_dependencies)
include(cmake/PublicLibrary.cmake)

file(GLOB program_sources CONFIGURE_DEPENDS src/cli/*.c src/perl/*.c)
add_executable(chipify ${program_sources})
add_executable(Chipify::chipify ALIAS chipify)
set_target_properties(chipify PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
target_link_libraries(chipify PRIVATE chipify_library chipify_settings)
# Under this name, the program takes hipify-perl's command line.
add_custom_command(TARGET chipify POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE_NAME:chipify> $<TARGET_FILE_DIR:chipify>/chipify-perl VERBATIM)

include(cmake/ChipifyFunctions.cmake)

if(CHIPIFY_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Packages.cmake)
  endif()
endif()
if(CHIPIFY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

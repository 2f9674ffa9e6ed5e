# Finds the libraries, as the target chipify_dependencies. CHIPIFY_LLVM_DIR picks one libclang among several.

set(CHIPIFY_LLVM_DIR "" CACHE PATH "The LLVM installation whose libclang to use, such as /usr/lib/llvm-19")

# Each libclang gives the same output, and the oldest loads fastest.
file(GLOB installed_llvms /usr/lib/llvm-19 /usr/lib/llvm-[2-9][0-9] /usr/lib/llvm/* /usr/lib64/llvm*)
if(CHIPIFY_LLVM_DIR)
  set(llvm_search PATHS "${CHIPIFY_LLVM_DIR}" NO_DEFAULT_PATH)
else()
  set(llvm_search HINTS ${installed_llvms})
endif()
find_path(clang_headers clang-c/Index.h ${llvm_search} PATH_SUFFIXES include NO_CACHE)
find_library(clang_library clang HINTS "${clang_headers}/../lib" "${clang_headers}/../lib64" NO_CACHE)
find_path(CHIPIFY_PCRE2_HEADERS pcre2.h)
find_library(CHIPIFY_PCRE2_LIBRARY pcre2-8)
find_path(CHIPIFY_JANSSON_HEADERS jansson.h)
find_library(CHIPIFY_JANSSON_LIBRARY jansson)
find_path(CHIPIFY_UTHASH_HEADERS uthash.h)
find_path(CHIPIFY_XXHASH_HEADERS xxhash.h)
find_package(Threads REQUIRED)

foreach(needed IN ITEMS clang_headers:libclang-19-dev clang_library:libclang-19-dev
    CHIPIFY_PCRE2_HEADERS:libpcre2-dev
    CHIPIFY_PCRE2_LIBRARY:libpcre2-dev CHIPIFY_UTHASH_HEADERS:uthash-dev CHIPIFY_XXHASH_HEADERS:libxxhash-dev
    CHIPIFY_JANSSON_HEADERS:libjansson-dev CHIPIFY_JANSSON_LIBRARY:libjansson-dev)
  string(REPLACE ":" ";" needed "${needed}")
  list(GET needed 0 variable)
  list(GET needed 1 package)
  if(NOT ${variable})
    message(FATAL_ERROR "chipify needs what the Debian package ${package} holds, and it was not found.")
  endif()
endforeach()
# Before 19, libclang cannot tell where in a macro a token is spelled. Its headers state no release, but this name came with 19.
file(STRINGS "${clang_headers}/clang-c/Index.h" sign_of_19 REGEX "CXCursor_PackIndexingExpr")
if(NOT sign_of_19)
  message(FATAL_ERROR "chipify needs libclang 19 or later, and the one in ${clang_headers} is older. The Debian package is libclang-19-dev.")
endif()
message(STATUS "chipify uses ${clang_library}")

add_library(chipify_dependencies INTERFACE)
target_include_directories(chipify_dependencies SYSTEM INTERFACE
  "${clang_headers}" "${CHIPIFY_PCRE2_HEADERS}" "${CHIPIFY_UTHASH_HEADERS}" "${CHIPIFY_XXHASH_HEADERS}"
  "${CHIPIFY_JANSSON_HEADERS}")
target_link_libraries(chipify_dependencies INTERFACE
  "${clang_library}" "${CHIPIFY_PCRE2_LIBRARY}" "${CHIPIFY_JANSSON_LIBRARY}" Threads::Threads)

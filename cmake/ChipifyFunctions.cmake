# Defines the functions of the package. They keep the policies that are set here, whatever their caller's are.

include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "chipify needs CMake 3.21, the first that knows HIP")
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.21...3.31)
foreach(_chipify_part IN ITEMS Files Options Rule Translate Items Trees Configured Rocm Flags Settings Sources HipTarget Project)
  include("${CMAKE_CURRENT_LIST_DIR}/Chipify${_chipify_part}.cmake")
endforeach()
cmake_policy(POP)

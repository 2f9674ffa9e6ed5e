# The model of an AMD GPU: see docs/contributing.md. It must be built by the clang of the HIP compiler, whatever builds chipify.
chipify_model_test(model ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_model.py)
if(NOT model_folder)
  return()
endif()

set(flags -std=c++17 -Wall -Wextra $<$<BOOL:${CHIPIFY_WERROR}>:-Werror>)

# Compiles the sources of one folder, and links them.
function(model_part output folder)
  cmake_parse_arguments(PARSE_ARGV 2 part "" "" "COMPILE;LINK")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    set(object ${model_folder}/${folder}_${name}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM COMMAND_EXPAND_LISTS
      COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${model_compiler} ${flags} ${part_COMPILE} -MD -MF ${object}.d -c ${source} -o ${object})
    list(APPEND objects ${object})
  endforeach()
  add_custom_command(OUTPUT ${output} DEPENDS ${objects} VERBATIM
    COMMAND ${model_compiler} ${objects} ${part_LINK} -o ${output})
endfunction()

model_part(retarget compiler COMPILE -isystem ${model_llvm}/include LINK -L${model_llvm}/lib -lLLVM-19)
model_part(libcpuhip.so runtime LINK -shared -Wl,-Bsymbolic
  COMPILE -O2 -march=x86-64-v3 -fPIC -fno-semantic-interposition -D__HIP_PLATFORM_AMD__ -isystem ${CHIPIFY_HIP_DIR}/include)

configure_file(cpuhipcc cpuhipcc COPYONLY)
configure_file(overrides.h overrides.h COPYONLY)
file(CREATE_LINK ${CHIPIFY_HIP_DIR}/bin/hipcc ${model_folder}/hipcc SYMBOLIC)
add_custom_target(model ALL DEPENDS retarget libcpuhip.so)

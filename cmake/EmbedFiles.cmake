# chipify_embed(SYMBOL GLOBS VARIABLE) generates a C file that defines SYMBOL, an array of EmbeddedFile, with the files
# that match GLOBS at any depth, and sets VARIABLE to its path. The build runs this file as a script to write it.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(chipify_embed symbol globs variable)
    list(TRANSFORM globs PREPEND "${PROJECT_SOURCE_DIR}/")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${globs})
    set(output "${PROJECT_BINARY_DIR}/generated/${symbol}.c")
    add_custom_command(OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" "-DSYMBOL=${symbol}" "-DFILES=${files}" "-DOUTPUT=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
      VERBATIM)
    set(${variable} "${output}" PARENT_SCOPE)
  endfunction()
  return()
endif()

set(code "#include \"tables/embedded.h\"\n\nconst EmbeddedFile ${SYMBOL}[] = {\n")
foreach(name IN LISTS FILES)
  file(READ "${name}" text)
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\\\"" text "${text}")
  string(REPLACE "?" "\\?" text "${text}")
  string(REPLACE "\r" "" text "${text}")
  string(REPLACE "\n" "\\n\"\n\"" text "${text}")
  string(APPEND code "EMBEDDED_FILE(\"${name}\",\n\"${text}\"),\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}{NULL, NULL, 0}};\n")

# The build rule that translates one folder. It belongs to one target, on which the others wait, so that they never race
# for its files.

# An imported target is known only in the folder that found it, but its file serves everywhere.
function(_chipify_program variable)
  get_property(program GLOBAL PROPERTY _chipify_program)
  if(NOT program)
    set(program Chipify::chipify)
  endif()
  set(${variable} "${program}" PARENT_SCOPE)
endfunction()

# What the build asks of every run, before the user's options. The output is the build's to switch.
function(_chipify_build_options options variable)
  set(${variable} --no-config --quiet --line-directives --no-build-files --switch-sources ${options} PARENT_SCOPE)
endfunction()

# Makes the target `name`, which turns `sources`, relative to `source`, into files in `output`. ARGN are more inputs.
function(_chipify_add_rule name source output options sources)
  set(state "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.state")
  list(TRANSFORM sources PREPEND "${source}/" OUTPUT_VARIABLE inputs)
  list(TRANSFORM sources PREPEND "${output}/" OUTPUT_VARIABLE outputs)
  _chipify_translated_names(outputs)
  _chipify_option_files("${options}" option_files)
  list(APPEND inputs ${option_files} ${ARGN})
  _chipify_build_options("${options}" options)
  _chipify_program(program)

  # Make notices neither a deleted input nor a changed command, but it does notice this file.
  string(MD5 fingerprint "${program};${options};${inputs}")
  file(CONFIGURE OUTPUT "${state}/outputs" CONTENT "@fingerprint@;@outputs@" @ONLY)
  if(CMAKE_GENERATOR MATCHES "Ninja")
    set(byproducts BYPRODUCTS ${outputs})
  else()
    # Make knows no byproducts. An output that is missing, and has an empty rule, makes the translation run.
    set(byproducts "")
    foreach(file IN LISTS outputs)
      add_custom_command(OUTPUT "${file}" COMMAND "" COMMENT "")
    endforeach()
    set(presence "${outputs}")
  endif()
  get_property(has_unnamed GLOBAL PROPERTY "_chipify_has_unnamed_${source}")
  if(has_unnamed)
    add_custom_command(OUTPUT "${state}/always" COMMAND "${CMAKE_COMMAND}" -E true COMMENT "")
    set_property(SOURCE "${state}/always" PROPERTY SYMBOLIC ON)
    list(APPEND inputs "${state}/always")
  endif()
  add_custom_command(OUTPUT "${state}/stamp" ${byproducts}
    COMMAND "${program}" "${source}" -o "${output}" ${options}
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${source}" "-DOUTPUT=${output}" "-DSTATE=${state}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ChipifyFinish.cmake"
    DEPENDS "${program}" ${inputs} ${presence} "${state}/outputs"
    DEPFILE "${state}/inputs.d"
    COMMENT "Translating ${source} to HIP"
    VERBATIM)
  add_custom_target(${name} DEPENDS "${state}/stamp")
endfunction()

# Calls a function once, when the top folder has been read and its other deferred calls are done. By then every target is
# known and complete.
function(_chipify_at_end function)
  get_property(is_planned GLOBAL PROPERTY ${function}_is_planned)
  if(NOT is_planned)
    set_property(GLOBAL PROPERTY ${function}_is_planned ON)
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY \"\${CMAKE_SOURCE_DIR}\" CALL cmake_language DEFER CALL ${function})")
  endif()
endfunction()

# A target's property as a list, which is empty if it is not set.
function(_chipify_get target property variable)
  get_property(value TARGET ${target} PROPERTY ${property})
  set(${variable} "${value}" PARENT_SCOPE)
endfunction()

# Leaves an unset property unset, rather than make it empty.
function(_chipify_set target property value)
  _chipify_get(${target} ${property} old)
  if(NOT old STREQUAL value)
    set_property(TARGET ${target} PROPERTY ${property} "${value}")
  endif()
endfunction()

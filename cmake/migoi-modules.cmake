# migoi_add_module(<target> SOURCES <script or folder> STATIC|SHARED [CONFIG debug|release|final])
#
# Builds scripts into a native module, which is named after the script or folder. It is generated again when a script
# in that folder, or beside or below that script, changes. A game links a STATIC one, and loads a SHARED one from its file.
function(migoi_add_module target)
  cmake_parse_arguments(PARSE_ARGV 1 module "STATIC;SHARED" "SOURCES;CONFIG" "")
  if(module_UNPARSED_ARGUMENTS OR NOT module_SOURCES OR module_STATIC STREQUAL module_SHARED
      OR NOT "${module_CONFIG}" MATCHES "^(debug|release|final)?$")
    message(FATAL_ERROR "Write migoi_add_module(target SOURCES path STATIC|SHARED [CONFIG debug|release|final]).")
  endif()
  if(NOT TARGET migoi::cli)
    message(FATAL_ERROR "migoi_add_module needs the migoi command: set MIGOI_BUILD_TOOLS before adding Migoi.")
  endif()

  get_filename_component(path ${module_SOURCES} ABSOLUTE)
  get_filename_component(name ${path} NAME_WLE)
  if(NOT name MATCHES "^[A-Za-z](_?[A-Za-z0-9])*$")
    message(FATAL_ERROR "A module is named after its script or folder, and ${name} is no C++ identifier.")
  endif()
  set(folder ${path})
  if(NOT IS_DIRECTORY ${path})
    get_filename_component(folder ${path} DIRECTORY)
  endif()
  file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${folder}/*.migoi ${folder}/*.xml)

  set(output ${CMAKE_CURRENT_BINARY_DIR}/${target}.generated)
  add_custom_command(OUTPUT ${output}.cpp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${output}
    COMMAND migoi::cli generate ${path} -o ${output}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS migoi::cli ${scripts}
    COMMENT "Generating C++ from ${module_SOURCES}"
    VERBATIM)

  if(module_STATIC)
    add_library(${target} STATIC ${output}.cpp)
    target_compile_definitions(${target} PRIVATE MIGOI_STATIC_MODULE)
  else()
    add_library(${target} MODULE ${output}.cpp)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} PREFIX ""
      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${target})
  endif()
  if(module_CONFIG MATCHES "debug|final")
    string(TOUPPER MIGOI_${module_CONFIG} macro)
    target_compile_definitions(${target} PRIVATE ${macro})
  endif()
  target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:migoi::runtime,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_VISIBILITY_PRESET hidden)

  # A module computes the same bits as the interpreter, can unload, and unwinds its own faults whatever the game's flags.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /EHsc)
  else()
    target_compile_options(${target} PRIVATE -fexceptions -fno-fast-math -ffp-contract=off -fno-math-errno
      $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
      target_compile_options(${target} PRIVATE -mno-fma)
    endif()
  endif()
endfunction()

# As a script, this writes the one source that includes all that was generated into FOLDER.
if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  file(GLOB_RECURSE sources ${FOLDER}/*.cpp)
  list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n")
  file(WRITE ${FOLDER}.cpp ${sources})
endif()

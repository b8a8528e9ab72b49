# migoi_add_module, which docs/shipping.md describes.
#
# Only the tool knows which C++ files a module has, and it may not be built yet when CMake runs. So the target's sources
# are units, one for each script that CMake can find, which include the generated sources. The tool rewrites a unit when
# anything that it includes has changed, and puts any script that CMake has missed in the unit `rest`.
cmake_policy(VERSION 3.21...3.25)
include(${CMAKE_CURRENT_LIST_DIR}/migoi-options.cmake)

# Sets `scripts` to the scripts that the paths stand for, `watched` to the files that could become one,
# and `listing` to a hash that changes when one comes or goes.
function(_migoi_list_scripts paths scripts watched listing)
  set(hash "")
  set(found "")
  set(all "")
  foreach(path IN LISTS paths)
    if(NOT EXISTS "${path}")
      message(FATAL_ERROR "migoi_add_module cannot find ${path}.")
    elseif(NOT IS_DIRECTORY "${path}")
      list(APPEND found "${path}")
      continue()
    endif()
    string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${path}")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${pattern}/*.[mM][iI][gG][oO][iI]" "${pattern}/*.[sS][hH][oO][tT]"
      "${pattern}/*.[xX][mM][lL]" "${pattern}/migoi.module")
    string(MD5 hash "${hash}${files}")
    foreach(file IN LISTS files)
      cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${path}" OUTPUT_VARIABLE below)
      # A name with a semicolon or a lone bracket does not survive in a list. The tool still finds it.
      if(below MATCHES "(^|/)\\." OR NOT EXISTS "${file}")
        continue()
      endif()
      list(APPEND all "${file}")
      set(is_script TRUE)
      if(file MATCHES "\\.([xX][mM][lL]|module)$")
        file(STRINGS "${file}" is_script REGEX "<bulletml" LIMIT_COUNT 1)
      endif()
      if(NOT is_script STREQUAL "")
        list(APPEND found "${file}")
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES found)
  set(${scripts} "${found}" PARENT_SCOPE)
  set(${watched} "${all}" PARENT_SCOPE)
  set(${listing} "${hash}" PARENT_SCOPE)
endfunction()

# Sets `scripts` to those `found` and what they seem to import. A wrong guess only moves a script to another unit.
function(_migoi_add_imports found roots scripts)
  set(pending "${found}")
  foreach(script IN LISTS found)
    set("seen ${script}" TRUE)
  endforeach()
  while(NOT pending STREQUAL "")
    list(POP_BACK pending script)
    cmake_path(GET script PARENT_PATH beside)
    file(STRINGS "${script}" lines ENCODING UTF-8 REGEX "import[ \t]*\"")
    string(REGEX MATCHALL "import[ \t]*\"[^\";]+\"" imports "${lines}")
    foreach(import IN LISTS imports)
      string(REGEX REPLACE "^[^\"]*\"(.*)\"$" "\\1" wanted "${import}")
      foreach(folder IN LISTS beside roots)
        cmake_path(ABSOLUTE_PATH wanted BASE_DIRECTORY "${folder}" NORMALIZE OUTPUT_VARIABLE file)
        if(EXISTS "${file}" AND NOT IS_DIRECTORY "${file}")
          if(NOT DEFINED "seen ${file}")
            set("seen ${file}" TRUE)
            list(APPEND found "${file}")
            list(APPEND pending "${file}")
          endif()
          break()
        endif()
      endforeach()
    endforeach()
  endwhile()
  set(${scripts} "${found}" PARENT_SCOPE)
endfunction()

# Writes the list of units that the tool reads, and sets `units` to their paths.
function(_migoi_plan_units folder scripts listing units)
  set(paths "${folder}/module.cpp" "${folder}/rest.cpp")
  set(text "")
  list(SORT scripts)
  foreach(script IN LISTS scripts)
    cmake_path(RELATIVE_PATH script BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" OUTPUT_VARIABLE relative)
    cmake_path(GET script STEM stem)
    string(MAKE_C_IDENTIFIER "${stem}" stem)
    string(MD5 hash "${relative}")
    string(SUBSTRING ${hash} 0 8 hash)
    list(APPEND paths "${folder}/${stem}-${hash}.cpp")
    string(APPEND text "${stem}-${hash}.cpp ${script}\n")
  endforeach()
  # The tool skips this line, which makes it run again when a file has come or gone.
  string(APPEND text "#${listing}\n")
  file(CONFIGURE OUTPUT "${folder}/units.txt" CONTENT "@text@" @ONLY)
  set(${units} "${paths}" PARENT_SCOPE)
endfunction()

# Makes each path in the list named `paths` absolute.
function(_migoi_make_absolute paths)
  set(all "")
  foreach(path IN LISTS ${paths})
    get_filename_component(path "${path}" ABSOLUTE)
    list(APPEND all "${path}")
  endforeach()
  set(${paths} "${all}" PARENT_SCOPE)
endfunction()

# Sets `arguments` to those of `migoi generate`, from the caller's `module_` variables.
function(_migoi_generate_arguments arguments)
  set(all "")
  foreach(kind IN ITEMS SOURCES ROOTS TEMPLATES)
    foreach(path IN LISTS module_${kind})
      if(kind STREQUAL "ROOTS")
        list(APPEND all --root)
      elseif(kind STREQUAL "TEMPLATES")
        list(APPEND all --templates)
      endif()
      list(APPEND all "${path}")
    endforeach()
  endforeach()
  set(${arguments} ${all} --name ${module_NAME} --config ${module_CONFIG} ${module_OPTIONS} PARENT_SCOPE)
endfunction()

function(_migoi_find_tool tool)
  if(MIGOI_EXECUTABLE)
    set(${tool} "${MIGOI_EXECUTABLE}" PARENT_SCOPE)
  elseif(TARGET migoi::cli)
    set(${tool} migoi::cli PARENT_SCOPE)
  else()
    message(FATAL_ERROR "migoi_add_module needs the migoi command: set MIGOI_BUILD_TOOLS before adding Migoi, "
      "or set MIGOI_EXECUTABLE to its path.")
  endif()
endfunction()

function(migoi_add_module target)
  cmake_parse_arguments(PARSE_ARGV 1 module "STATIC;SHARED;LTO" "NAME;CONFIG;OPTIMIZE;UNITY;PCH;TEMPLATES"
    "SOURCES;ROOTS;OPTIONS")
  if(DEFINED module_UNPARSED_ARGUMENTS OR DEFINED module_KEYWORDS_MISSING_VALUES OR NOT DEFINED module_SOURCES
      OR module_STATIC STREQUAL module_SHARED)
    message(FATAL_ERROR "Write migoi_add_module(target SOURCES path... STATIC|SHARED [NAME name] "
      "[CONFIG debug|release|final] [OPTIMIZE speed|size] [LTO] [UNITY count] [PCH ON|OFF] [ROOTS folder...] "
      "[TEMPLATES folder] [OPTIONS argument...]).")
  endif()
  _migoi_find_tool(tool)
  foreach(paths IN ITEMS module_SOURCES module_ROOTS module_TEMPLATES)
    _migoi_make_absolute(${paths})
  endforeach()
  if(NOT DEFINED module_CONFIG)
    set(module_CONFIG release)
  endif()
  if(NOT DEFINED module_NAME)
    list(GET module_SOURCES 0 first)
    get_filename_component(module_NAME "${first}" NAME_WLE)
  endif()
  if(NOT module_NAME MATCHES "^[A-Za-z](_?[A-Za-z0-9])*$")
    message(FATAL_ERROR "`${module_NAME}` is no C++ identifier, so give the module ${target} another NAME.")
  endif()

  set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}.generated")
  set(roots ${module_SOURCES} ${module_ROOTS})
  _migoi_list_scripts("${module_SOURCES}" scripts watched listing)
  _migoi_add_imports("${scripts}" "${roots}" scripts)
  _migoi_plan_units("${output}/units" "${scripts}" "${listing}" units)
  _migoi_generate_arguments(arguments)
  add_custom_command(OUTPUT "${output}/units/stamp" BYPRODUCTS ${units}
    COMMAND ${tool} generate ${arguments} -o "${output}/cpp" --units "${output}/units"
    DEPENDS ${tool} "${output}/units/units.txt" ${watched}
    DEPFILE "${output}/units/stamp.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Generating the C++ of ${target}"
    VERBATIM)
  add_custom_target(${target}_generate DEPENDS "${output}/units/stamp")

  if(module_STATIC)
    add_library(${target} STATIC ${units})
  else()
    add_library(${target} MODULE ${units})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${module_NAME} PREFIX ""
      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${target}")
  endif()
  add_dependencies(${target} ${target}_generate)
  target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:migoi::runtime,INTERFACE_INCLUDE_DIRECTORIES>)
  _migoi_configure_module(${target} CONFIG "${module_CONFIG}" OPTIMIZE "${module_OPTIMIZE}" LTO ${module_LTO}
    UNITY "${module_UNITY}" PCH "${module_PCH}")
endfunction()

# Gives the driver `templates.inc`: a constant with the text of each file that `migoi generate` copies or fills in.
function(migoi_embed_templates)
  set(names default_banner default_project cmake_options)
  set(files templates/banner.txt templates/CMakeLists.txt.in migoi-options.cmake)
  set(rows "")
  foreach(name file IN ZIP_LISTS names files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${file})
    file(READ ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${file} text)
    string(APPEND rows "constexpr std::string_view ${name} = R\"migoi(${text})migoi\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/templates/templates.inc CONTENT "@rows@" @ONLY)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/driver/templates.cpp TARGET_DIRECTORY migoi_driver
    PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/templates)
endfunction()

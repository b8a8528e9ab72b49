# Writes `output`: an initialiser with the import path and the text of each script in library/.
function(migoi_embed_script_libraries output)
  file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/library/*.migoi)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
  set(rows "")
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    file(READ ${script} text)
    # A literal for each line, since MSVC limits the length of one.
    string(REPLACE "\n" "\n)migoi\" R\"migoi(" text "${text}")
    string(APPEND rows "ScriptLibrary{\"migoi/${name}\", R\"migoi(${text})migoi\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@rows@" @ONLY)
endfunction()

# Writes `output`: an initialiser with each line of docs/library.md, from which editors show help on the built-ins.
function(migoi_embed_library_manual output)
  set(page ${PROJECT_SOURCE_DIR}/docs/library.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(READ ${page} text)
  string(REPLACE "\n" ")migoi\",\nR\"migoi(" text "${text}")
  file(CONFIGURE OUTPUT ${output} CONTENT "R\"migoi(@text@)migoi\",\n" @ONLY)
endfunction()

# Finds what migoi::player links, for Migoi's own build and for `find_package(migoi COMPONENTS player)`. Afterwards
# migoi_player_lacks lists what was not found.
set(migoi_player_lacks "")

find_package(SDL2 2.0.18 QUIET CONFIG)
if(NOT SDL2_FOUND)
  list(APPEND migoi_player_lacks SDL2)
endif()

# These come without a CMake package.
function(migoi_find_player_library name header)
  find_path(MIGOI_${name}_INCLUDE ${header} PATH_SUFFIXES ${name})
  find_library(MIGOI_${name}_LIBRARY ${name})
  if(NOT MIGOI_${name}_INCLUDE OR NOT MIGOI_${name}_LIBRARY)
    set(migoi_player_lacks ${migoi_player_lacks} ${name} PARENT_SCOPE)
  elseif(NOT TARGET migoi_external::${name})
    add_library(migoi_external::${name} UNKNOWN IMPORTED)
    set_target_properties(migoi_external::${name} PROPERTIES IMPORTED_LOCATION ${MIGOI_${name}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${MIGOI_${name}_INCLUDE} INTERFACE_LINK_LIBRARIES "${ARGN}")
  endif()
endfunction()

migoi_find_player_library(stb stb_image.h)
migoi_find_player_library(imgui imgui.h migoi_external::stb)
migoi_find_player_library(gif gif_lib.h)

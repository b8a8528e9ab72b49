# Most of the time for each file goes on the public headers, so each folder compiles as one.
function(migoi_add_player_library name)
  add_library(migoi_${name} STATIC)
  add_library(migoi::${name} ALIAS migoi_${name})
  migoi_configure(migoi_${name})
  set_target_properties(migoi_${name} PROPERTIES EXPORT_NAME ${name} UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
    target_sources(migoi_${name} PRIVATE ${sources})
  endforeach()
endfunction()

# The externs alone, for `migoi run`.
migoi_add_player_library(player_headless headless)
target_link_libraries(migoi_player_headless PRIVATE migoi::runtime)
if(NOT MIGOI_BUILD_PLAYER)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/migoi-player-dependencies.cmake)
if(migoi_player_lacks)
  list(JOIN migoi_player_lacks ", " names)
  message(FATAL_ERROR "The player needs ${names}. On Debian, install libsdl2-dev, libimgui-dev, libstb-dev and "
    "libgif-dev. MIGOI_BUILD_PLAYER=OFF leaves it out, with `migoi play` and `migoi render`.")
endif()

migoi_add_player_library(player draw export window workshop)
target_sources(migoi_player PRIVATE player.cpp)
target_link_libraries(migoi_player PUBLIC migoi::tiled migoi::runtime
  PRIVATE migoi::player_headless SDL2::SDL2 migoi_external::imgui migoi_external::stb migoi_external::gif)
if(NOT MSVC)
  # Unoptimised, the loops over pixels would keep a game's debug build from 60 frames a second.
  set_property(SOURCE draw/canvas.cpp export/palette.cpp APPEND PROPERTY COMPILE_OPTIONS -O2)
endif()

# A game's project, as it was written against release 1. It names every promised target, and every keyword of
# migoi_add_module.
set(built ${CMAKE_CURRENT_BINARY_DIR})

migoi_add_module(release_1_keep SOURCES scripts STATIC NAME keep CONFIG debug UNITY 99 PCH OFF)
target_include_directories(release_1_keep PRIVATE game)

migoi_add_module(release_1_turret SOURCES turret/turret.migoi SHARED CONFIG debug OPTIMIZE size LTO UNITY 99 PCH OFF
  ROOTS shared TEMPLATES templates OPTIONS --only main)
set_target_properties(release_1_turret PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${built}/debug>)

add_custom_command(OUTPUT keep.mgpack DEPENDS migoi::cli scripts/keep.migoi
  COMMAND migoi::cli build ${CMAKE_CURRENT_SOURCE_DIR}/scripts --bytecode -o ${built}/keep.mgpack VERBATIM)

add_executable(release_1_game ${built}/keep.mgpack
  game/bindings.cpp game/main.cpp game/maps.cpp game/programs.cpp game/saves.cpp game/scripts.cpp game/systems.cpp
  game/tools.cpp game/values.cpp)
target_link_libraries(release_1_game PRIVATE
  release_1_keep migoi::migoi migoi::compiler migoi::tiled migoi::vm migoi::runtime)
add_dependencies(release_1_game release_1_turret)

if(MIGOI_BUILD_PLAYER)
  add_executable(release_1_player player.cpp)
  target_link_libraries(release_1_player PRIVATE migoi::player)
endif()

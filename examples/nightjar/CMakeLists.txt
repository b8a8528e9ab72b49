# The game as a stand-alone program. This folder builds by itself too, against an installed Migoi.
cmake_minimum_required(VERSION 3.25)
project(nightjar LANGUAGES CXX)

if(NOT TARGET migoi::player)
  find_package(migoi REQUIRED COMPONENTS player cli)
endif()

migoi_add_module(nightjar_scripts SOURCES game STATIC NAME nightjar CONFIG final OPTIMIZE size UNITY 99)
add_executable(nightjar main.cpp)
target_link_libraries(nightjar PRIVATE nightjar_scripts migoi::player)

# The map and the pictures go beside the program. The scripts need not.
set(data $<TARGET_FILE_DIR:nightjar>/nightjar-data)
add_custom_target(nightjar_data
  COMMAND ${CMAKE_COMMAND} -E copy_directory game/art ${data}/art
  COMMAND ${CMAKE_COMMAND} -E copy_if_different game/level.tmx game/tiles.tsx ${data}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
add_dependencies(nightjar nightjar_data)

# A game for the tests, which copy it and edit the copy.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
find_package(migoi REQUIRED COMPONENTS runtime cli)

set(MODULE SOURCES scripts STATIC CONFIG debug CACHE STRING "The arguments of migoi_add_module")
migoi_add_module(game_scripts ${MODULE})
add_executable(game main.cpp)
target_link_libraries(game PRIVATE game_scripts migoi::runtime)

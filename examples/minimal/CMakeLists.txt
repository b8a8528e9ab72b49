# A game's project: copy this folder, and run the programs in it.
cmake_minimum_required(VERSION 3.25)
project(minimal LANGUAGES CXX)

if(NOT TARGET migoi::migoi)
  find_package(migoi REQUIRED)
endif()

# While you work: compiles scripts/ when it starts.
add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE migoi::migoi)

# When you ship: the scripts are C++, and there is no compiler or interpreter.
if(TARGET migoi::cli)
  migoi_add_module(minimal_scripts SOURCES scripts STATIC CONFIG final)
  add_executable(minimal_native main.cpp)
  target_compile_definitions(minimal_native PRIVATE NATIVE_SCRIPTS)
  target_link_libraries(minimal_native PRIVATE minimal_scripts migoi::runtime)
endif()

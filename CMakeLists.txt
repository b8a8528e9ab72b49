cmake_minimum_required(VERSION 3.25)
project(migoi VERSION 0.1.0 DESCRIPTION "Gameplay scripting for C++ games" LANGUAGES CXX)

option(MIGOI_BUILD_TOOLS "Build the migoi command" ${PROJECT_IS_TOP_LEVEL})
option(MIGOI_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(MIGOI_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

include(cmake/targets.cmake)

add_subdirectory(src)
if(MIGOI_BUILD_TOOLS)
  add_subdirectory(tools/cli)
endif()
if(MIGOI_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

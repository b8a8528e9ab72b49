migoi_add_tests(player_tests headless_test.cpp)
target_sources(player_tests PRIVATE ../cli/tool.cpp)
add_dependencies(player_tests migoi_cli)
add_test(NAME player/tests COMMAND player_tests --gtest_brief=1)
if(NOT MIGOI_BUILD_PLAYER)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/migoi-player-dependencies.cmake)
target_sources(player_tests PRIVATE devices_test.cpp drawing_test.cpp)
target_link_libraries(player_tests PRIVATE
  migoi::player migoi::player_headless migoi::migoi SDL2::SDL2 migoi_external::stb migoi_external::gif)

migoi_add_module(walk_module SOURCES walk STATIC CONFIG debug)
add_executable(stand_alone_walk stand_alone.cpp)
migoi_configure_test(stand_alone_walk)
target_link_libraries(stand_alone_walk PRIVATE walk_module migoi::player)

if(MIGOI_INSTALL AND MIGOI_SLOW_TESTS)
  add_test(NAME player/installed COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/tests/embedding/packaging_test.py
    ${PROJECT_BINARY_DIR} Packaging.test_installed_player)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME player/window COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/window_test.py
    $<TARGET_FILE:migoi_cli> $<TARGET_FILE:stand_alone_walk>)
  set_tests_properties(player/window PROPERTIES COST 50
    ENVIRONMENT "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0")
endif()

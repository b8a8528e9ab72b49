foreach(scripts IN ITEMS crossing game)
  migoi_add_module(${scripts}_module SOURCES ${scripts} STATIC)
  target_compile_options(${scripts}_module PRIVATE -O1 -Wall -Wextra -Wshadow -Wconversion -Werror)
endforeach()

migoi_add_module(arena_module SOURCES replay/arena.migoi STATIC)
target_compile_options(arena_module PRIVATE -O0)

migoi_add_module(nearness_module SOURCES nearness STATIC)
target_compile_options(nearness_module PRIVATE -O0)
target_include_directories(nearness_module PRIVATE nearness)

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(embedding_tests ${sources} ../platforms/game/stacks.cpp)
migoi_configure_test(embedding_tests)
target_compile_definitions(embedding_tests PRIVATE "MIGOI_EMBEDDING_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
target_link_libraries(embedding_tests PRIVATE
  migoi::migoi arena_module crossing_module game_module nearness_module GTest::gmock GTest::gtest_main Threads::Threads)
migoi_add_module(live_module SOURCES live/walker.migoi SHARED)
add_dependencies(embedding_tests live_module)
target_compile_definitions(embedding_tests PRIVATE "MIGOI_LIVE_MODULE=\"$<TARGET_FILE:live_module>\"")
add_test(NAME embedding/api COMMAND embedding_tests --gtest_brief=1)

# Runs a program in an example's folder, where it must print what `expected` holds.
function(migoi_test_example name folder expected)
  get_filename_component(folder ${folder} ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR}/examples)
  add_test(NAME embedding/${name} WORKING_DIRECTORY ${folder}
    COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${ARGN}" -DEXPECTED=${expected} -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_output.cmake)
endfunction()

migoi_test_example(minimal minimal output.txt $<TARGET_FILE:minimal>)
migoi_test_example(minimal_native minimal output.txt $<TARGET_FILE:minimal_native>)
migoi_test_example(entities entities output.txt $<TARGET_FILE:entities>)
migoi_test_example(own_entities own_entities output.txt $<TARGET_FILE:own_entities> scripts)
migoi_test_example(own_entities_native own_entities output.txt
  $<TARGET_FILE:own_entities> $<TARGET_FILE:own_entities_scripts>)
migoi_test_example(own_entities_declarations own_entities scripts/engine.migoi $<TARGET_FILE:own_entities> --declarations)
migoi_test_example(rollback rollback output.txt $<TARGET_FILE:rollback>)
migoi_test_example(rollback_native rollback output.txt $<TARGET_FILE:rollback> $<TARGET_FILE:rollback_scripts>)
add_test(NAME embedding/check_without_the_game COMMAND migoi_cli check ${PROJECT_SOURCE_DIR}/examples/own_entities/scripts)

add_executable(embedding_sample sample/main.cpp)
migoi_configure_test(embedding_sample)
target_compile_options(embedding_sample PRIVATE -Wno-unused-parameter)
target_link_libraries(embedding_sample PRIVATE migoi::migoi)
migoi_test_example(sample minimal ${CMAKE_CURRENT_SOURCE_DIR}/sample/output.txt $<TARGET_FILE:embedding_sample>)

set(ways add_subdirectory)
if(MIGOI_INSTALL)
  list(APPEND ways install cpack)
endif()
if(MIGOI_SLOW_TESTS)
  list(APPEND ways fetch_content)
endif()
foreach(way IN LISTS ways)
  add_test(NAME embedding/${way} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/packaging_test.py
    ${PROJECT_BINARY_DIR} Packaging.test_${way})
endforeach()

foreach(config IN ITEMS debug final)
  migoi_add_module(yard_${config} SOURCES yard STATIC NAME yard_${config} CONFIG ${config} UNITY 999 PCH OFF)
  target_include_directories(yard_${config} PRIVATE yard)
endforeach()
migoi_add_module(tour_module SOURCES tour/tour.migoi SHARED CONFIG debug UNITY 999 PCH OFF)
# With AddressSanitizer, gdb stops on a routine's first line before its parameters have been moved to their places.
target_compile_options(tour_module PRIVATE -fno-sanitize=address)

set(package ${CMAKE_CURRENT_BINARY_DIR}/yard.mgpack)
add_custom_command(OUTPUT ${package} DEPENDS migoi_cli yard/yard.migoi WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMAND migoi_cli build yard --bytecode -o ${package})

# Optimised like a real game, where a bound function is inlined into its call.
add_executable(crashing_game crashing_game.cpp ${package})
migoi_configure(crashing_game)
target_include_directories(crashing_game PRIVATE ${PROJECT_SOURCE_DIR}/tests)
find_package(Threads REQUIRED)
target_link_libraries(crashing_game PRIVATE yard_debug yard_final migoi::vm migoi::runtime Threads::Threads)

migoi_add_tests(debugging_tests *_test.cpp)
set_target_properties(debugging_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(debugging_tests crashing_game migoi_cli tour_module)
target_compile_definitions(debugging_tests PRIVATE "MIGOI_CRASHING_GAME=\"$<TARGET_FILE:crashing_game>\""
  "MIGOI_YARD_PACKAGE=\"${package}\"" "MIGOI_TOUR_MODULE=\"$<TARGET_FILE:tour_module>\"")
add_test(NAME debugging/crashes COMMAND debugging_tests --gtest_brief=1 --gtest_filter=*Crash*)
add_test(NAME debugging/gdb COMMAND debugging_tests --gtest_brief=1 --gtest_filter=-*Crash*)

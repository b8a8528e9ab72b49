migoi_add_module(fort_module SOURCES fort STATIC CONFIG debug UNITY 999 PCH OFF)
target_compile_options(fort_module PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wpedantic -Werror)

migoi_add_tests(cpp_model_tests *_test.cpp ../cli/tool.cpp)
set_target_properties(cpp_model_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(cpp_model_tests PRIVATE fort_module)
add_dependencies(cpp_model_tests migoi_cli)
gtest_discover_tests(cpp_model_tests TEST_PREFIX cpp_models/ DISCOVERY_MODE PRE_TEST)

if(MIGOI_SLOW_TESTS)
  add_test(NAME cpp_models/move_every_script COMMAND cpp_model_tests --gtest_filter=Moving.*)
  set_tests_properties(cpp_models/move_every_script PROPERTIES ENVIRONMENT MIGOI_MOVE_ALL=1)
endif()

function(migoi_test_shipping name script)
  add_test(NAME shipping/${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(shipping/${name} PROPERTIES ENVIRONMENT MIGOI_TOOL=$<TARGET_FILE:migoi_cli>)
endfunction()

migoi_test_shipping(generate generate_test.py)
migoi_test_shipping(flags flags_test.py)
if(MIGOI_INSTALL)
  migoi_test_shipping(ninja cmake_test.py Building.test_ninja)
  migoi_test_shipping(options cmake_test.py Building.test_options)
  migoi_test_shipping(farm farm_test.py)
  if(MIGOI_SLOW_TESTS)
    migoi_test_shipping(make cmake_test.py Building.test_make)
  endif()
endif()
if(MIGOI_SLOW_TESTS)
  migoi_test_shipping(determinism determinism_test.py ${MIGOI_OTHER_CXX})
endif()

add_test(NAME shipping/symbols COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/symbols_test.py ${CMAKE_NM}
  $<TARGET_FILE:minimal_native> $<TARGET_FILE:minimal>
  $<TARGET_FILE:migoi_compiler> $<TARGET_FILE:migoi_vm> $<TARGET_FILE:migoi_driver>)

migoi_add_module(direct_module SOURCES direct/scripts NAME direct STATIC UNITY 99 PCH OFF)
target_include_directories(direct_module PRIVATE direct/include)
target_compile_options(direct_module PRIVATE -Wall -Wextra -Wshadow -Wconversion -Werror)
add_executable(direct_tests direct/direct_test.cpp)
migoi_configure_test(direct_tests)
target_include_directories(direct_tests PRIVATE direct/include)
target_compile_definitions(direct_tests PRIVATE "MIGOI_DIRECT_SCRIPTS=\"${CMAKE_CURRENT_SOURCE_DIR}/direct/scripts\"")
target_link_libraries(direct_tests PRIVATE direct_module migoi::migoi GTest::gmock GTest::gtest_main)
add_test(NAME shipping/direct COMMAND direct_tests --gtest_brief=1)

function(migoi_test_shipping name script)
  add_test(NAME shipping/${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(shipping/${name} PROPERTIES ENVIRONMENT MIGOI_TOOL=$<TARGET_FILE:migoi_cli>)
endfunction()

migoi_test_shipping(generate generate_test.py)
if(MIGOI_INSTALL)
  migoi_test_shipping(ninja cmake_test.py Building.test_ninja)
  migoi_test_shipping(options cmake_test.py Building.test_options)
  migoi_test_shipping(farm farm_test.py)
  if(MIGOI_SLOW_TESTS)
    migoi_test_shipping(make cmake_test.py Building.test_make)
  endif()
endif()

add_test(NAME shipping/symbols COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/symbols_test.py ${CMAKE_NM}
  $<TARGET_FILE:minimal_native> $<TARGET_FILE:minimal>
  $<TARGET_FILE:migoi_compiler> $<TARGET_FILE:migoi_vm> $<TARGET_FILE:migoi_driver>)

foreach(part IN ITEMS saving text roots cache)
  add_test(NAME files/${part} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py)
  set_tests_properties(files/${part} PROPERTIES
    ENVIRONMENT "MIGOI=$<TARGET_FILE:migoi_cli>;CMAKE=${CMAKE_COMMAND};CXX=${CMAKE_CXX_COMPILER};MIGOI_SLOW_TESTS=${MIGOI_SLOW_TESTS}")
endforeach()

set(limits_test Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/limits_test.py $<TARGET_FILE:migoi_cli>)
# The caps on memory and processor time are meant for an optimised tool without a sanitizer.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")
if(flags MATCHES "-O[23]" AND NOT flags MATCHES "sanitize|coverage")
  add_test(NAME limits/sizes COMMAND ${limits_test} Sizes)
  add_test(NAME limits/runaways COMMAND ${limits_test} Runaways)
  if(MIGOI_SLOW_TESTS)
    add_test(NAME limits/largest COMMAND ${limits_test} Largest)
    add_test(NAME limits/more_runaways COMMAND ${limits_test} MoreRunaways)
    set_tests_properties(limits/largest PROPERTIES ENVIRONMENT "COMPILERS=${CMAKE_CXX_COMPILER}:${MIGOI_OTHER_CXX}")
  endif()
else()
  add_test(NAME limits/sizes COMMAND ${limits_test} --uncapped Sizes)
endif()

add_test(NAME bench/growth COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/bench/run.py growth
  --migoi $<TARGET_FILE:migoi_cli> --growth-scale 0.002 --runs 1)

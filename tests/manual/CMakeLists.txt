if(NOT MIGOI_BUILD_PLAYER)
  message(STATUS "The manual's tests are left out, since its pages use the player")
  return()
endif()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(python Python3::Interpreter -B)

add_custom_command(OUTPUT samples.cpp DEPENDS ${pages} samples.cpp.in assemble.py pages.py
  COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/assemble.py ${CMAKE_CURRENT_SOURCE_DIR}/samples.cpp.in samples.cpp)
migoi_add_module(manual_module SOURCES pages/modules/keep STATIC CONFIG debug UNITY 99 PCH OFF)
add_executable(manual_samples ${CMAKE_CURRENT_BINARY_DIR}/samples.cpp)
migoi_configure_test(manual_samples)
target_link_libraries(manual_samples PRIVATE manual_module migoi::migoi migoi::core)

foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME manual/${name} COMMAND_EXPAND_LISTS
    COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/page_test.py ${page} --build ${PROJECT_BINARY_DIR}
      --path $<TARGET_FILE_DIR:migoi_cli> --path $<TARGET_FILE_DIR:manual_samples> $<$<BOOL:${MIGOI_SLOW_TESTS}>:--slow>)
  set_tests_properties(manual/${name} PROPERTIES
    ENVIRONMENT "LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/player/leaks.supp:print_suppressions=0")
endforeach()
add_test(NAME manual/references COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/references_test.py
  $<TARGET_FILE:migoi_cli> $<TARGET_FILE:manual_samples>)
add_test(NAME manual/markers COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/markers_test.py ${PROJECT_BINARY_DIR})

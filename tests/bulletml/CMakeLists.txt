find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_library(MIGOI_BULLETML_LIBRARY bulletml)

function(add_bulletml_test name script)
  add_test(NAME bulletml.${name} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
endfunction()

set(migoi $<TARGET_FILE:migoi_cli>)
add_bulletml_test(files test_files.py ${migoi})
add_bulletml_test(rules.native rules.py ${migoi} --native)

if(NOT MIGOI_BULLETML_LIBRARY)
  message(WARNING "Without libbulletml-dev, the tests that compare BulletML with libbulletml are left out.")
  return()
endif()

add_executable(bulletml_trace trace.cpp)
target_link_libraries(bulletml_trace PRIVATE ${MIGOI_BULLETML_LIBRARY})
# It limits its own address space, which leaves a sanitizer no room.
target_compile_options(bulletml_trace PRIVATE -fno-sanitize=all)
target_link_options(bulletml_trace PRIVATE -fno-sanitize=all)
migoi_configure(bulletml_trace)

set(oracle $<TARGET_FILE:bulletml_trace>)
add_bulletml_test(rules rules.py ${migoi} --oracle ${oracle})
add_bulletml_test(corpus corpus.py --migoi ${migoi} --oracle ${oracle} --native-sample 6)
# Without Debian's package server there is no corpus.
set_tests_properties(bulletml.corpus PROPERTIES SKIP_RETURN_CODE 77)

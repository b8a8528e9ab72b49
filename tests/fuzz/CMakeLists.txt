find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "(_test|libfuzzer)\\.cpp$")
add_library(migoi_fuzz_targets STATIC ${sources})
target_link_libraries(migoi_fuzz_targets PUBLIC migoi::migoi migoi::player_headless fmt::fmt
  PRIVATE ZLIB::ZLIB $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
target_compile_definitions(migoi_fuzz_targets PRIVATE "MIGOI_PROJECT_FOLDER=\"${PROJECT_SOURCE_DIR}\"")

# The `fuzz` preset sets this, and instruments everything.
if(MIGOI_LIBFUZZER)
  # With the sanitizers, optimising the interpreter's loop takes many minutes. Counting its turns would guide nothing.
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/vm/interpreter.cpp TARGET_DIRECTORY migoi_vm APPEND PROPERTY
    COMPILE_OPTIONS -O0 -fno-sanitize=fuzzer-no-link -mllvm -asan-stack=0 -fno-coverage-mapping -fno-profile-instr-generate)
  migoi_configure(migoi_fuzz_targets)
  target_include_directories(migoi_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
  add_executable(migoi_fuzz libfuzzer.cpp)
  migoi_configure(migoi_fuzz)
  target_link_libraries(migoi_fuzz PRIVATE migoi_fuzz_targets)
  target_link_options(migoi_fuzz PRIVATE -fsanitize=fuzzer)
  return()
endif()

migoi_configure_test(migoi_fuzz_targets)
set_target_properties(migoi_fuzz_targets PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
migoi_add_tests(fuzz_tests *_test.cpp)
target_link_libraries(fuzz_tests PRIVATE migoi_fuzz_targets)
add_test(NAME fuzz COMMAND fuzz_tests --gtest_brief=1)

find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
include(GoogleTest)

# Generated code must be clean, and mean the same, under both compilers.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  find_program(MIGOI_OTHER_CXX clang++)
else()
  find_program(MIGOI_OTHER_CXX g++)
endif()
if(NOT MIGOI_OTHER_CXX)
  message(WARNING "Without both g++ and clang++, generated code is tested with one compiler only.")
  set(MIGOI_OTHER_CXX ${CMAKE_CXX_COMPILER})
endif()

# The modules that the tests build as they run get the tests' own sanitizers. Only this compiler's can share their runtime.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(REGEX MATCHALL "-f(no-)?sanitize[^ ]*" sanitizers "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")
list(JOIN sanitizers " " sanitizers)

function(migoi_configure_test target)
  migoi_configure(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  # Optimising GoogleTest's macros takes far longer than running them.
  target_compile_options(${target} PRIVATE -O0)
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(migoi_test_support STATIC ${support_sources})
migoi_configure_test(migoi_test_support)
target_link_libraries(migoi_test_support PUBLIC migoi::driver fmt::fmt GTest::gmock GTest::gtest)
set_property(SOURCE support/environment.cpp PROPERTY COMPILE_DEFINITIONS
  "MIGOI_TESTS_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\""
  "MIGOI_TEST_CACHE=\"${CMAKE_CURRENT_BINARY_DIR}/cache\""
  "MIGOI_TOOL=\"$<TARGET_FILE:migoi_cli>\""
  "MIGOI_CMAKE=\"${CMAKE_COMMAND}\""
  "MIGOI_SANITIZERS=\"${sanitizers}\""
  "MIGOI_OWN_CXX=\"${CMAKE_CXX_COMPILER}\""
  "MIGOI_OTHER_CXX=\"${MIGOI_OTHER_CXX}\"")

# Makes a test program of the files that match the patterns.
function(migoi_add_tests target)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${target} ${sources})
  migoi_configure_test(${target})
  target_link_libraries(${target} PRIVATE migoi_test_support GTest::gtest_main)
endfunction()

migoi_add_tests(unit_tests unit/*_test.cpp)
# These compare millions of results with the standard library's.
set_property(SOURCE unit/real_test.cpp unit/transcendental_test.cpp PROPERTY COMPILE_OPTIONS -O2)
gtest_discover_tests(unit_tests TEST_PREFIX unit/ DISCOVERY_MODE PRE_TEST)

migoi_add_tests(cli_tests cli/*.cpp)
add_dependencies(cli_tests migoi_cli)
find_package(pugixml REQUIRED)
target_link_libraries(cli_tests PRIVATE pugixml::pugixml)
gtest_discover_tests(cli_tests TEST_PREFIX cli/ DISCOVERY_MODE PRE_TEST)

migoi_add_tests(error_tests harness/error_tests.cpp)
add_test(NAME errors COMMAND error_tests --gtest_brief=1)

file(GLOB harness_sources CONFIGURE_DEPENDS harness/script_*.cpp)
list(FILTER harness_sources EXCLUDE REGEX "_tests.cpp$")
add_library(migoi_script_harness STATIC ${harness_sources})
migoi_configure_test(migoi_script_harness)
target_link_libraries(migoi_script_harness PUBLIC migoi_test_support migoi_commands)

migoi_add_tests(script_tests harness/script_tests.cpp)
target_link_libraries(script_tests PRIVATE migoi_script_harness)

# The scripts of one folder share their native libraries, so each folder is one test to CTest.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} scripts/*.migoi)
list(FILTER scripts EXCLUDE REGEX "/lib/")
list(TRANSFORM scripts REPLACE "/[^/]*$" "" OUTPUT_VARIABLE script_folders)
list(REMOVE_DUPLICATES script_folders)
foreach(folder IN LISTS script_folders)
  add_test(NAME ${folder} COMMAND script_tests --gtest_brief=1 --gtest_filter=${folder}.*)
  set_tests_properties(${folder} PROPERTIES COST 100 FAIL_REGULAR_EXPRESSION "] 0 tests from")
endforeach()

file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ../examples/*.migoi ../examples/*.xml)
foreach(example IN LISTS examples)
  add_test(NAME ${example} COMMAND migoi_cli verify ${PROJECT_SOURCE_DIR}/${example})
  if(sanitizers)
    set_tests_properties(${example} PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER} ${sanitizers}")
  endif()
endforeach()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME rooms COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/rooms/rooms_test.py)

add_test(NAME bench/checksums COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/bench/run.py speed
  --migoi $<TARGET_FILE:migoi_cli> --contenders interpreter final --runs 1)
if(TARGET calls_bench)
  add_test(NAME bench/calls COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/bench/run.py calls
    --migoi $<TARGET_FILE:migoi_cli> --built --calls 10000 --runs 1)
endif()
# It fails if a fiber takes too many bytes, or if a step in the steady state calls the system's allocator.
# Under AddressSanitizer a world leaves gaps in its memory, so there the counts mean nothing.
if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize=[a-z,-]*address")
  set(require_counts --require-counts)
endif()
add_test(NAME bench/fibers COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/bench/run.py fibers
  --migoi $<TARGET_FILE:migoi_cli> --built --runs 1 --sleepers 10 --fibers-config debug ${require_counts})
add_test(NAME bench/profiler COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/bench/run.py profiler
  --migoi $<TARGET_FILE:migoi_cli> --workloads nbody --contenders interpreter --runs 1 --times-only)
add_test(NAME bench/scene COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/bench/run.py scene
  --migoi $<TARGET_FILE:migoi_cli> --built --runs 1 --scene-population 300 --scene-frames 200)

add_test(NAME bench/bodies COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/bench/run.py bodies bullets
  --migoi $<TARGET_FILE:migoi_cli> --built --bodies 100000 --bullets 200 --runs 1)
set_tests_properties(bench/bodies PROPERTIES
  ENVIRONMENT "LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/bench/leaks.supp:print_suppressions=0")

# `./dev test` installs the extension's packages and compiles it.
set(extension ${PROJECT_SOURCE_DIR}/editors/vscode)
if(EXISTS ${extension}/out/test/all.js)
  add_test(NAME editors COMMAND npm test WORKING_DIRECTORY ${extension})
  set_tests_properties(editors PROPERTIES ENVIRONMENT MIGOI_TOOL=$<TARGET_FILE:migoi_cli>)
else()
  message(STATUS "The editors' tests are left out until `npm ci && npm run build` has run in ${extension}")
endif()

add_subdirectory(bulletml)
add_subdirectory(coverage)
add_subdirectory(cpp_models)
add_subdirectory(debugger)
add_subdirectory(debugging)
add_subdirectory(differential)
add_subdirectory(embedding)
add_subdirectory(files)
add_subdirectory(limits)
add_subdirectory(live)
add_subdirectory(lsp)
add_subdirectory(outside)
add_subdirectory(player)
add_subdirectory(profiler)
add_subdirectory(promises)
add_subdirectory(tiled)
add_subdirectory(modules)
add_subdirectory(shipping)
add_subdirectory(manual)
add_subdirectory(fuzz)

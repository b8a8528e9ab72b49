set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/scripts)
set(built ${CMAKE_CURRENT_BINARY_DIR}/built)

function(migoi_add_test_module target folder)
  migoi_add_module(${target} SOURCES ${scripts}/${folder} ROOTS ${scripts}/common UNITY 999 PCH OFF ${ARGN})
  target_compile_options(${target} PRIVATE -O0 -Wall -Wextra -Wshadow -Wconversion -Werror)
endfunction()

migoi_add_test_module(keep_module keep STATIC)
migoi_add_test_module(archers_module archers STATIC)
migoi_add_test_module(knights_module knights SHARED)
migoi_add_test_module(arena_static arena STATIC)
migoi_add_test_module(arena_final arena SHARED CONFIG final)
migoi_add_test_module(arena_debug arena SHARED CONFIG debug)

# What other headers, and other flags, make of a module.
add_library(arena_of_another_version MODULE unfit/module.cpp)
target_compile_definitions(arena_of_another_version PRIVATE MIGOI_VERSIONS_AHEAD=1)
add_library(arena_of_another_layout MODULE unfit/module.cpp)
target_compile_definitions(arena_of_another_layout PRIVATE MIGOI_VERSIONS_AHEAD=0)
target_compile_options(arena_of_another_layout PRIVATE -fpack-struct=4)
migoi_configure_test(arena_of_another_version)
migoi_configure_test(arena_of_another_layout)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${scripts}/*)
set(files ${built}/older.save)
add_custom_command(OUTPUT ${built}/older.save DEPENDS migoi_cli ${sources}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${built}
  COMMAND migoi_cli run ${scripts}/older_keep --frames 1 --save ${built}/older.save)
foreach(module IN ITEMS keep knights archers paladins arena)
  list(APPEND files ${built}/${module}.mgpack)
  add_custom_command(OUTPUT ${built}/${module}.mgpack DEPENDS migoi_cli ${sources}
    COMMAND migoi_cli build ${scripts}/${module} --root ${scripts}/common --bytecode -o ${built}/${module}.mgpack)
endforeach()
add_custom_target(modules_files DEPENDS ${files})

# Each of these games links no more of Migoi than it names here.
function(migoi_test_small_game name)
  add_executable(${name} games/${name}.cpp)
  migoi_configure_test(${name})
  target_link_libraries(${name} PRIVATE keep_module ${ARGN})
  add_dependencies(${name} modules_files)
  add_test(NAME modules/${name} WORKING_DIRECTORY ${built}
    COMMAND ${CMAKE_COMMAND} -DCOMMAND=$<TARGET_FILE:${name}> -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/games/${name}.txt
      -P ${PROJECT_SOURCE_DIR}/tests/embedding/expect_output.cmake)
endfunction()

migoi_test_small_game(shipped_game arena_static migoi::runtime)
migoi_test_small_game(modded_game migoi::vm)

migoi_add_tests(modules_tests *.cpp)
set_target_properties(modules_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(modules_tests PRIVATE migoi::migoi keep_module archers_module)
target_compile_definitions(modules_tests PRIVATE "MIGOI_BUILT_FOLDER=\"${built}\"")
foreach(library IN ITEMS knights_module arena_final arena_debug arena_of_another_version arena_of_another_layout)
  string(TOUPPER MIGOI_${library} macro)
  target_compile_definitions(modules_tests PRIVATE "${macro}=\"$<TARGET_FILE:${library}>\"")
  add_dependencies(modules_tests ${library})
endforeach()
add_dependencies(modules_tests modules_files)
add_test(NAME modules/api COMMAND modules_tests --gtest_brief=1)

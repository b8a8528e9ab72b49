# The C++ examples. tests/embedding runs them.
add_subdirectory(minimal)

add_executable(entities entities/main.cpp)
target_link_libraries(entities PRIVATE migoi::runtime)

add_executable(own_entities own_entities/main.cpp)
target_link_libraries(own_entities PRIVATE migoi::migoi)
target_compile_options(own_entities PRIVATE -fno-exceptions)
# UndefinedBehaviorSanitizer's check of dynamic types needs their information in all of a program.
if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=.*undefined")
  target_compile_options(own_entities PRIVATE -fno-rtti)
endif()
migoi_add_module(own_entities_scripts SOURCES own_entities/scripts SHARED)

add_executable(rollback rollback/main.cpp)
target_link_libraries(rollback PRIVATE migoi::migoi)
migoi_add_module(rollback_scripts SOURCES rollback/duel.migoi SHARED)

if(MIGOI_BUILD_PLAYER)
  add_subdirectory(nightjar)
  # Only drawing runs the `on Draw` handlers. These show the title, a cut-scene, an alarm, the boss and the ending.
  foreach(frames IN ITEMS 0 130 2100 4300 7000)
    add_test(NAME examples/nightjar/picture_${frames} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/nightjar
      COMMAND migoi_cli render game --map game/level.tmx --input demo.keys --frames ${frames}
        -o ${CMAKE_CURRENT_BINARY_DIR}/nightjar_${frames}.png)
  endforeach()
endif()

foreach(example IN ITEMS minimal minimal_native entities own_entities rollback)
  target_compile_options(${example} PRIVATE -O0 -Wall -Wextra -Wshadow -Wconversion -Wpedantic)
  set_target_properties(${example} PROPERTIES COMPILE_WARNING_AS_ERROR ${MIGOI_WARNINGS_AS_ERRORS})
endforeach()

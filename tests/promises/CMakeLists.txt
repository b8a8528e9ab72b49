# What was written against a release must go on working. Nothing in a release's folder is edited once it is out, so how
# that is compiled and run is decided here.
add_subdirectory(release_1)
set_target_properties(release_1_game PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

foreach(program IN ITEMS release_1_game release_1_player)
  if(NOT TARGET ${program})
    continue()
  endif()
  target_compile_options(${program} PRIVATE -O0 -fno-exceptions)
  # UndefinedBehaviorSanitizer's check of dynamic types needs their information in all of a program.
  if(NOT sanitizers MATCHES "undefined")
    target_compile_options(${program} PRIVATE -fno-rtti)
  endif()
  add_test(NAME promises/${program} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/release_1
    COMMAND ${program} ${CMAKE_CURRENT_BINARY_DIR}/release_1)
endforeach()

add_test(NAME promises/names
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/names_test.py $<TARGET_FILE:migoi_cli>)

add_executable(debugged_game game.cpp)
migoi_configure(debugged_game)
target_link_libraries(debugged_game PRIVATE migoi::migoi)

# The client is Microsoft's, from the extension's packages.
set(sessions ${PROJECT_SOURCE_DIR}/editors/vscode/out/test/debugger.test.js)
if(EXISTS ${sessions})
  add_test(NAME debugger COMMAND node --test-reporter=spec ${sessions})
  set_tests_properties(debugger PROPERTIES TIMEOUT 900 ENVIRONMENT
    "MIGOI_TOOL=$<TARGET_FILE:migoi_cli>;MIGOI_GAME=$<TARGET_FILE:debugged_game>;MIGOI_HAS_PLAYER=$<BOOL:${MIGOI_BUILD_PLAYER}>")
endif()

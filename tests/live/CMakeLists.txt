migoi_add_tests(live_tests *.cpp)
set_target_properties(live_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
gtest_discover_tests(live_tests TEST_PREFIX live/ DISCOVERY_MODE PRE_TEST)

# The benchmark fails if a warm rollback allocates, or if a restore or a load changes the hash.
add_test(NAME bench/state COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/bench/run.py state
  --migoi $<TARGET_FILE:migoi_cli> --built --guards 100 --runs 1)

# It fails if the generated game has an error, or if an edit to it does not reach the running world.
add_test(NAME bench/scale COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/bench/run.py scale
  --migoi $<TARGET_FILE:migoi_cli> --built --lines 600 6000 --runs 1 --stages check first-frame reload generate bytecode)

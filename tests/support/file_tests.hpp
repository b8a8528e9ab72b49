// Makes GoogleTest tests of files.
#pragma once
#include <functional>

#include "support/environment.hpp"

namespace testing {
class TestInfo;
}

namespace migoi::testing {

/// The test is named after the file's path below `tests/`: `scripts/states.goto_next`.
const ::testing::TestInfo* add_file_test(const fs::path& file, std::function<void()> body);

}  // namespace migoi::testing

#include "support/file_tests.hpp"

#include <gtest/gtest.h>

namespace migoi::testing {
namespace {

class FileTest : public ::testing::Test {
public:
    explicit FileTest(std::function<void()> body) : body_(std::move(body)) {}
    void TestBody() override { body_(); }

private:
    std::function<void()> body_;
};

}  // namespace

const ::testing::TestInfo* add_file_test(const fs::path& file, std::function<void()> body) {
    const std::string suite = file.parent_path().lexically_relative(tests_folder()).generic_string();
    return ::testing::RegisterTest(suite.c_str(), file.stem().c_str(), nullptr, nullptr, file.c_str(), 1,
                                   [body = std::move(body)] { return new FileTest(body); });
}

}  // namespace migoi::testing

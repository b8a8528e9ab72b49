#include <gmock/gmock.h>

#include <cmath>

#include "runtime/native.hpp"
#include "support/environment.hpp"

namespace migoi::testing {
namespace {

TEST(Modules, OneThatFusesArithmeticIsRefused) {
    const detail::Module module{.interface_version = detail::module_interface_version,
                                .layout = detail::module_layout,
                                .multiply_add = [](float a, float b, float c) { return std::fma(a, b, c); }};
    EXPECT_THAT(error_of(runtime::load_module(module, nullptr)), ::testing::HasSubstr("-ffp-contract=off"));
}

}  // namespace
}  // namespace migoi::testing

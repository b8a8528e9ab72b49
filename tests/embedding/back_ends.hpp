// Runs a test on the interpreter and on a native module of the same scripts.
#pragma once
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <migoi/migoi.hpp>

namespace migoi::testing {

enum class BackEnd : std::uint8_t { interpreter, native };

#define MIGOI_ON_BOTH_BACK_ENDS(Suite)                                         \
    INSTANTIATE_TEST_SUITE_P(                                                  \
        Both, Suite, ::testing::Values(BackEnd::interpreter, BackEnd::native), \
        [](const auto& test) { return test.param == BackEnd::native ? "native" : "interpreter"; })

/// Throws the error, which fails the test.
template <class T>
T take(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

/// Empty if there is none.
template <class Outcome>
std::string message_of(const Outcome& outcome) {
    return outcome ? "" : outcome.error().message;
}

/// The scripts in a folder of `tests/embedding`.
inline Program load_on(BackEnd back_end, const std::string& folder, NativeModule module, const Bindings& bindings,
                       Config config = Config::release) {
    return take(back_end == BackEnd::native
                    ? load(module, bindings)
                    : compile(MIGOI_EMBEDDING_FOLDER "/" + folder, bindings, {.config = config}));
}

/// Compiles text as `main.migoi`.
inline Result<Program> compile_source(const std::string& text, const Bindings& bindings = {},
                                      Config config = Config::release) {
    return compile("main.migoi", bindings,
                   {.config = config, .read = [&](const std::string& /*path*/) { return text; }});
}

}  // namespace migoi::testing

// A function that gives a `Result` never throws, whatever the game's hooks do.
#include <migoi/modules.hpp>
#include <migoi/tiled.hpp>

#include "outside/hive.hpp"

namespace migoi::testing {
namespace {

/// It is no `std::exception`.
struct GamesOwnError {};

template <class Returned>
const auto throwing = [](const auto&... /*arguments*/) -> Returned { throw GamesOwnError{}; };

const auto throwing_read = throwing<std::optional<std::string>>;

TEST(ThrowingHooks, GiveAnErrorInCompile) {
    const Scratch scratch;
    write("a.xml", R"(<bulletml><action label="top"><unknown/></action></bulletml>)");
    ASSERT_TRUE(compile("a.xml"));
    EXPECT_EQ(error_of(compile("a.xml", {}, {.warn = throwing<void>})), "the hook for warnings threw an exception");
    EXPECT_THAT(error_of(compile("a.xml", {}, {.read = throwing_read})),
                HasSubstr("cannot read `a.xml`: the game's hook threw an exception"));
}

TEST(ThrowingHooks, GiveAnErrorInReadMap) {
    EXPECT_EQ(error_of(tiled::read_map("a.tmx", {.read = throwing_read})), "a.tmx: the game's hook threw an exception");
}

TEST(ThrowingHooks, GiveAnErrorInLoadFolder) {
    const Scratch scratch;
    EXPECT_THAT(error_of(load_folder(".", "game", {}, throwing<Result<Program>>)),
                HasSubstr("game.mgpack: the game's hook threw an exception"));
}

}  // namespace
}  // namespace migoi::testing

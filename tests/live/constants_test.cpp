// A constant has the value that the running script gives it, on both back ends.
#include "live/game.hpp"

namespace migoi::testing {
namespace {

TEST(LocalConstant, TakesItsNewValueDuringAWait) {
    const auto script = [](const std::string& size) {
        return "task main() { const int size = " + size + R"(;
            int[4] table = [10, 11, 12, 13];
            int count = 12;
            wait 2 frames;
            print("{size} {table[size]} {count / size}");
        })";
    };
    const compiler::Compilation after = compile_text(script("2"));
    for (const driver::ProgramPointer& program :
         {must(driver::load_interpreted(after, driver::Config::release)),
          must(driver::load_native(after, "constants", strict_settings(driver::Config::release)))}) {
        std::string output;
        driver::Run run = must(driver::Run::start(interpreted(script("3")), {}, host_for(output)));
        must(run.step());
        EXPECT_TRUE(must(run.reload(program)).notes.empty());
        must(run.finish([] {}));
        EXPECT_EQ(output, "2 12 6 ");
    }
}

}  // namespace
}  // namespace migoi::testing

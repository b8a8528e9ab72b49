// A static module calls the functions whose bindings name a header, and does all else as the interpreter does.
#include <gmock/gmock.h>

#include <fstream>
#include <game/vision.hpp>
#include <sstream>

MIGOI_DECLARE_MODULE(direct);

namespace {

using ::testing::HasSubstr;

class Direct : public ::testing::Test {
protected:
    Direct() {
        const auto bind = [&](const std::string& name, auto function) {
            return bindings.function(name, function).header("game/vision.hpp", "game::" + name);
        };
        bind("twice", [this](int value) { return ++bound_calls, game::twice(value); }).pure();
        bind("twice", migoi::overload<float>(&game::twice)).pure();
        bind("nudge", &game::nudge);
        bind("is_there", &game::is_there);
        bind("find", &game::find);
        bind("refuse", &game::refuse);
        bind("ask_scripts", &game::ask_scripts);
        game::next_found = {0xfffff, 1};
    }

    std::string transcript_of(const migoi::Result<migoi::Program>& program) {
        if (!program) return program.error().message;
        std::string text;
        migoi::WorldOptions options;
        options.print = [&](std::string_view line) { text += std::string(line) + "\n"; };
        options.on_fault = [&](const migoi::FaultReport& fault) {
            text += fault.message;
            for (const migoi::StackLine& line : fault.stack) text += " at " + std::to_string(line.line);
            text += "\n";
        };
        migoi::World world(*program, options);
        game::world = &world;
        EXPECT_TRUE(world.start_main());
        world.step();
        return text;
    }

    migoi::Bindings bindings;
    int bound_calls = 0;
};

TEST_F(Direct, TheDeclarationsNameTheHeaders) {
    std::ostringstream file;
    file << std::ifstream(MIGOI_DIRECT_SCRIPTS "/engine.migoi").rdbuf();
    EXPECT_EQ(*bindings.declarations(), file.str());
}

TEST_F(Direct, AStaticModulePassesTheBindingByAndBehavesTheSame) {
    const std::string native = transcript_of(migoi::load(migoi_module_direct, bindings));
    EXPECT_EQ(bound_calls, 0);
    EXPECT_THAT(native, HasSubstr("true\n42 0.5 40 false true\n"));
    EXPECT_THAT(native, HasSubstr(" at 6 at 16\n-1\n`refuse` threw an exception: no entry at 17\n"));
    EXPECT_EQ(transcript_of(migoi::compile(MIGOI_DIRECT_SCRIPTS, bindings)), native);
    EXPECT_EQ(bound_calls, 1);
}

TEST_F(Direct, ARecordingStillSeesTheCalls) {
    const migoi::Result<migoi::Program> program = migoi::load(migoi_module_direct, bindings);
    ASSERT_TRUE(program);
    migoi::World world(*program);
    const auto doubled = *program->function<int(int)>("doubled");

    ASSERT_TRUE(world.record([](std::string_view /*bytes*/) {}));
    EXPECT_EQ(*world.call(doubled, 2), 4);
    EXPECT_EQ(bound_calls, 1);
    ASSERT_TRUE(world.stop_recording());
    EXPECT_EQ(*world.call(doubled, 3), 6);
    EXPECT_EQ(bound_calls, 1);
}

}  // namespace

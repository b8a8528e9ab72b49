// Bytecode packages: what they hold, what is refused, and that old ones go on loading.
#include "core/builtins.hpp"
#include "driver/sources.hpp"
#include "driver/system.hpp"
#include "modules/keep.hpp"
#include "runtime/live/bytes.hpp"
#include "runtime/live/save.hpp"
#include "support/programs.hpp"
#include "vm/package.hpp"

MIGOI_DECLARE_MODULE(keep);

namespace migoi::testing {
namespace {

fs::path version_1(const std::string& name) { return tests_folder() / "modules/version_1" / name; }

struct Fur {
    int length = 0;
};

std::string fixture_output(const std::string& base_bytes, const std::string& add_on_bytes) {
    Bindings game;
    game.function("twice", [](int n) { return n * 2; });
    game.component<Fur>("Fur").field("length", &Fur::length);
    game.task(
        "walk", [](int steps) { return steps; },
        [](int& left) { return --left == 0 ? std::optional(9) : std::nullopt; }, [](int /*left*/) {});
    Play play(must(load_package_bytes(add_on_bytes, must(load_package_bytes(base_bytes, game)))));
    must(play.world.start_main());
    play.call("recruit");
    play.step(15);
    std::string text;
    for (const std::string& line : play.lines) text += line + "\n";
    return text;
}

/// A line for each instruction and each built-in.
std::string vocabulary() {
    std::string text;
    for (const core::Spelling& spelling : core::instruction_spellings())
        text += std::string(spelling.name) + " " + std::string(spelling.operands) + "\n";
    for (const core::Builtin& builtin : core::builtins()) text += builtin.key() + "\n";
    return text;
}

std::string package_from(const compiler::Inputs& inputs) {
    const compiler::Compilation compilation = compiler::compile(inputs);
    if (!compilation.program) throw std::runtime_error(diagnostics_text(compilation.diagnostics, compilation.sources));
    return must(driver::make_package(compilation, driver::Config::release));
}

std::string package_from(const fs::path& path) {
    compiler::Inputs inputs = must(driver::find_sources(path, {"."}));
    inputs.leaves_out_bases = true;
    return package_from(inputs);
}

TEST(Packages, ThoseOfFormatVersion1StillRun) {
    const Scratch scratch;
    fs::copy(version_1(""), scratch.path(), fs::copy_options::recursive);
    const std::string base = package_from("base");
    const std::string add_on = package_from("add_on");
    if (driver::environment_variable("MIGOI_WRITE_FIXTURES")) {
        ASSERT_EQ(vm::package_format_version, 1U);
        write(version_1("base.mgpack"), base);
        write(version_1("add_on.mgpack"), add_on);
        write(version_1("vocabulary.txt"), vocabulary());
    }
    const std::string output = read(version_1("output.txt"));
    EXPECT_EQ(fixture_output(base, add_on), output);
    EXPECT_EQ(fixture_output(read(version_1("base.mgpack")), read(version_1("add_on.mgpack"))), output);
    EXPECT_EQ(fixture_output(base, read(version_1("add_on.mgpack"))), output);
    EXPECT_THAT(lines_of(vocabulary()), ::testing::IsSupersetOf(lines_of(read(version_1("vocabulary.txt")))));
}

std::string refusal_of(std::string_view bytes) { return error_of(load_package_bytes(bytes, keep_bindings())); }

std::string changed(const std::function<void(vm::StoredPackage&)>& change) {
    vm::StoredPackage stored = must(vm::decode_package(read(package_of("arena"))));
    change(stored);
    return must(vm::encode_package(stored));
}

TEST(Packages, NameTheirInstructions) {
    const std::string reversed = changed([](vm::StoredPackage& stored) {
        std::ranges::reverse(stored.instructions);
        for (core::Instruction& word : stored.bytecode.code)
            word.op = static_cast<core::Op>(stored.instructions.size() - 1 - static_cast<std::size_t>(word.op));
    });
    Play play(must(load_package_bytes(reversed, keep_bindings())));
    play.call("muster");
    EXPECT_THAT(play.lines, ElementsAre("hit on the helmet with Loot{gold: 0.5} and 10"));
}

TEST(Packages, SayWhatThisReleaseLacks) {
    using Stored = vm::StoredPackage;
    EXPECT_THAT(refusal_of(changed([](Stored& stored) { stored.instructions[0] = "teleport"; })),
                HasSubstr("newer Migoi: it needs the instruction `teleport`"));
    EXPECT_THAT(refusal_of(changed([](Stored& stored) { stored.bytecode.builtins[0] = "int luck()"; })),
                HasSubstr("newer Migoi: it needs the built-in `int luck()`"));
    EXPECT_THAT(refusal_of(changed([](Stored& stored) { stored.layout[0].value = 4; })),
                HasSubstr("another layout: the size of a pointer is 4 there, and 8 here"));
    EXPECT_THAT(refusal_of(changed([](Stored& stored) { stored.bytecode.routines.pop_back(); })), HasSubstr("damaged"));
}

/// The header of a package, before other contents.
std::string sealed(const std::string& contents) {
    std::string bytes = read(package_of("arena")).substr(0, 12);
    runtime::live::put_fixed(bytes, 24 + contents.size(), 8);
    runtime::live::put_fixed(bytes, runtime::live::crc32(contents), 4);
    return bytes + contents;
}

TEST(Packages, MayLackTheFieldsOfLaterReleases) {
    using namespace std::string_literals;
    // Three of the four parts, and a description that ends after its first field: one file with only its path.
    const vm::StoredPackage older = must(vm::decode_package(sealed("\3\0\0\1\1\1\1a"s)));
    EXPECT_EQ(older.description.files.at(0).path, "a");
    EXPECT_EQ(older.description.main, core::none);
    EXPECT_THAT(refusal_of(sealed("\5")), HasSubstr("newer Migoi: it describes more"));
    EXPECT_THAT(refusal_of(sealed("\4\7")), HasSubstr("its records cannot be read"));
    EXPECT_THAT(refusal_of(sealed("\0"s)), HasSubstr("damaged"));
}

TEST(Packages, AreRefusedWhenDamaged) {
    const std::string good = read(package_of("arena"));
    EXPECT_EQ(refusal_of(good), "");
    EXPECT_EQ(refusal_of(""), "the package is empty");
    EXPECT_EQ(refusal_of("task main() {}"), "this is not a Migoi package");
    EXPECT_EQ(refusal_of(good + "x"), "the package is damaged: something follows its end");
    EXPECT_THAT(refusal_of(std::string(good).replace(8, 1, "\2")), HasSubstr("it has format version 2"));
    for (std::size_t at = 1; at < good.size(); at += at < 32 ? 1 : 17) {
        EXPECT_THAT(refusal_of(good.substr(0, at)), HasSubstr("cut short")) << at;
        std::string flipped = good;
        flipped[at] = static_cast<char>(~flipped[at]);
        EXPECT_NE(refusal_of(flipped), "") << at;
    }
    EXPECT_THAT(error_of(load_package("nowhere.mgpack")), StartsWith("cannot load nowhere.mgpack: "));
}

TEST(Packages, PatchANativeModuleAndCallIt) {
    const ScriptsCopy copy;
    edit("arena/arena.migoi", "champions", "heroes");
    const Program patch = must(load_package_bytes(package_from("arena"), keep_bindings()));
    const auto greeting = [](const Program& program) {
        return Play(program).world.call(must(program.function<std::string()>("greet")));
    };
    EXPECT_THAT(error_of(greeting(patch)), HasSubstr("not final"));
    EXPECT_EQ(must(greeting(must(patch.with_native(must(load(MIGOI_ARENA_FINAL, keep_bindings())))))),
              "hail 20 heroes of the arena");
}

TEST(Packages, HoldPatternsThatCallANativeBase) {
    const ScriptsCopy copy;
    write("ring/migoi.module", "name ring\nbase ../keep");
    write("ring/ring.shot", "repeat 2\n  fire Guard, 90, 1\n  call muster\n  wait 1\nend\nprint gl.hits\n");
    Play play(must(load_package_bytes(package_from("ring"), must(load(migoi_module_keep, keep_bindings())))));
    must(play.world.start_main());
    play.step(3);
    EXPECT_THAT(play.lines, ElementsAre("0: guard has 6 hp", "1: guard has 2 hp", "1: guard has 6 hp", "3"));
}

TEST(Packages, OfAnAddOnDescribeOnlyWhatItUsesOfItsBase) {
    const ScriptsCopy copy;
    write("keep/more.migoi", "struct Wall { Wall[] next; } model Ant { Wall[2] home; void dig() {} } int ants = 2;");
    const std::string package = package_from("knights");
    for (const char* used : {"Loot", "Guard.rest()", "doubled(Loot)"}) EXPECT_NE(package.find(used), std::string::npos);
    for (const char* unused : {"Wall", "Ant", "dig()", "ants", "more.migoi", "muster()"})
        EXPECT_EQ(package.find(unused), std::string::npos) << unused;
}

/// What a script prints in its first frames, and its faults without their stacks.
std::vector<std::string> opening_of(const Program& program) {
    std::vector<std::string> lines;
    World world(program, {.limits = {.loop_budget = 100'000, .memory = 16 << 20},
                          .print = [&](std::string_view line) { lines.emplace_back(line); },
                          .on_fault = [&](const FaultReport& fault) { lines.push_back(fault.message); }});
    must(world.start_main());
    for (int frame = 0; frame < 30; ++frame) world.step();
    return lines;
}

// Every number that the bytecode embeds is another when the add-on loads, so none may be missed.
TEST(Packages, RunTheTestScriptsAsAddOnsOfAGrownBase) {
    const Scratch scratch;
    write("base/migoi.module", "name base\nopen");
    write("base/base.migoi", R"(
        struct Grown1 { string[][] a; } model Grown2 { Grown1[3] b; task grown3() {} } model Grown4 : Grown2 {}
        map<int, Grown1> grown5; double grown6 = 7; extern void grown7(); void grown8() { grown7(); })");
    Bindings game;
    game.function("grown7", [] {});
    game.function("cpu_seconds", [] { return 1.0; });
    const Program grown = must(compile("base", game));
    write("base/base.migoi", "");

    std::size_t count = 0;
    for (const fs::path& path : test_files("scripts", {".migoi"})) {
        const Result<Program> alone = compile(path.string(), game);
        // Others need roots or externs of their own. A private type has its module in its name.
        if (!alone || read(path).find("private") != std::string::npos) continue;
        SCOPED_TRACE(path);
        compiler::Inputs inputs = must(driver::find_sources(path, {}));
        inputs.module_file = path.parent_path() / "migoi.module";
        const fs::path base = (scratch.path() / "base").lexically_relative(path.parent_path());
        inputs.read = [&](const fs::path& file) {
            return file == inputs.module_file ? "name script\nbase " + base.string() : driver::read_file(file);
        };
        inputs.leaves_out_bases = true;
        EXPECT_EQ(opening_of(must(load_package_bytes(package_from(inputs), grown))), opening_of(*alone));
        ++count;
    }
    EXPECT_GT(count, 50U);
}

}  // namespace
}  // namespace migoi::testing

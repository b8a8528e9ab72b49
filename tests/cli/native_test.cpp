#include "runtime/native.hpp"
#include "cli/tool.hpp"
#include "driver/run.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

class Native : public Tool {
protected:
    Native() { write("main.migoi", R"(int n; task main() { n = 12345; wait; print("hello {n}"); })"); }

    static driver::ProgramPointer load(const fs::path& library, const std::string& name) {
        return must(runtime::load_module(must(runtime::open_library(library)), name));
    }

    static std::string printed_by(const driver::ProgramPointer& program) {
        std::string text;
        driver::Run run =
            must(driver::Run::start(program, {}, {.print = [&](std::string_view line) { text += line; }}));
        must(run.finish([] {}));
        return text;
    }

    static void cmake(driver::Arguments arguments) {
        arguments.insert(arguments.begin(), cmake_path().string());
        const driver::ProcessResult result = must(driver::run_process(arguments));
        EXPECT_EQ(result.status, 0) << result.output << result.errors;
    }
};

TEST_F(Native, RunsAsTheInterpreterDoesAndBuildsOnlyAfterAChange) {
    wrap_compiler("echo built >> builds");
    const std::string interpreted = output({"run", "main.migoi", "--hash"});
    EXPECT_EQ(output({"run", "main.migoi", "--hash", "--native"}), interpreted);
    EXPECT_EQ(output({"run", "main.migoi", "--hash", "--native"}), interpreted);
    EXPECT_EQ(read("builds"), "built\n");
    write("main.migoi", "void main() { print(2); }");
    EXPECT_EQ(output({"run", "main.migoi", "--native"}), "2\n");
}

TEST_F(Native, EachConfigurationFaultsAsTheInterpreterDoes) {
    write("main.migoi",
          "int[] none;\nvoid check() { assert(none.length > 0); }\nvoid main() { check(); none[1] = 1; }");
    for (const char* config : {"debug", "release", "final"}) {
        EXPECT_EQ(errors(3, {"run", "main.migoi", "--config", config, "--native"}),
                  errors(3, {"run", "main.migoi", "--config", config}));
    }
}

TEST_F(Native, TheCacheIsInTheUsersFolderByDefault) {
    environment.insert(environment.end(), {"MIGOI_CACHE=", "XDG_CACHE_HOME=", "HOME="});
    EXPECT_THAT(errors(1, {"run", "main.migoi", "--native"}), HasSubstr("set $MIGOI_CACHE"));
    environment.emplace_back("HOME=home");
    EXPECT_EQ(output({"run", "main.migoi", "--native"}), "hello 12345\n");
    EXPECT_FALSE(fs::is_empty("home/.cache/migoi"));
    environment.push_back("XDG_CACHE_HOME=" + (scratch.path() / "main.migoi").string());
    EXPECT_THAT(errors(1, {"run", "main.migoi", "--native"}), HasSubstr("main.migoi/migoi`: Not a directory"));
}

TEST_F(Native, SaysWhatIsWrongWithTheCompiler) {
    environment.emplace_back("CXX=./no-such-compiler");
    EXPECT_THAT(errors(1, {"run", "main.migoi", "--native"}), AllOf(HasSubstr("no-such-compiler"), HasSubstr("$CXX")));
    write_program("unlicensed", "echo no licence >&2; exit 3");
    environment.emplace_back("CXX=./unlicensed");
    EXPECT_THAT(errors(1, {"run", "main.migoi", "--native"}), HasSubstr("status 3 on `--version`:\nno licence"));
    wrap_compiler("echo the disk is full >&2; exit 1");
    EXPECT_THAT(errors(1, {"run", "main.migoi", "--native"}), HasSubstr("the disk is full"));
}

TEST_F(Native, AnInstalledToolUsesTheHeadersBesideIt) {
    fs::create_directories("prefix/bin");
    fs::copy_file(tool, "prefix/bin/migoi");
    fs::copy(must(driver::find_headers()), "prefix/include", fs::copy_options::recursive);
    tool = "prefix/bin/migoi";
    wrap_compiler("echo \"$@\" > arguments");
    EXPECT_EQ(output({"run", "main.migoi", "--native"}), "hello 12345\n");
    EXPECT_THAT(read("arguments"), HasSubstr("-I" + (scratch.path() / "prefix/include").string()));
}

TEST_F(Native, VerifyAgreesEvenAboutTheClock) {
    write("main.migoi", "extern double cpu_seconds(); double t; task main() { t = cpu_seconds(); print(t); wait; }");
    EXPECT_THAT(output({"verify", "main.migoi"}), StartsWith("the back ends are identical through 2 frames; hash: "));
}

TEST_F(Native, VerifyTakesTheOptionsOfRun) {
    write("shot.xml", one_shot);
    driver::Arguments arguments{"verify",   "shot.xml",  "--frames=9",  "--seed=3",
                                "--rank=1", "--speed=1", "--target=1,2"};
    const std::string verdict = output(arguments);
    arguments.front() = "run";
    arguments.emplace_back("--hash");
    EXPECT_EQ(verdict, "the back ends are identical through 9 frames; " + output(arguments));
}

TEST_F(Native, VerifyReportsAFaultOfBothOnce) {
    write("main.migoi", "int zero; void main() { print(1 / zero); }");
    const driver::ProcessResult result = migoi({"verify", "main.migoi"});
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.output, HasSubstr("identical"));
    EXPECT_EQ(result.errors, errors(3, {"run", "main.migoi"}));
}

TEST_F(Native, VerifyCatchesAMiscompilation) {
    wrap_compiler("find cache -name '*pp' -exec sed -i s/12345/54321/ {} +");
    EXPECT_EQ(errors(4, {"verify", "main.migoi"}),
              "the back ends differ in frame 0, in `n`\n    interpreter: 12345\n    native:      54321\n"
              "main.migoi:1: note: it may have been set here\n");
}

TEST_F(Native, BuildNamesTheModuleAfterItsFile) {
    EXPECT_EQ(output({"build", "main.migoi", "-o", "out/my-game.so", "--config", "final"}), "");
    const driver::ProgramPointer program = load("out/my-game.so", "my_game");
    EXPECT_EQ(program->backend().config, driver::Config::final);
    EXPECT_EQ(printed_by(program), "hello 12345");
    EXPECT_THAT(errors(1, {"build", "main.migoi", "-o", "main.migoi"}), HasSubstr("the name of a source"));
}

TEST_F(Native, GenerateWritesAProjectThatCMakeBuilds) {
    write("new/start here.migoi", R"(import "sub dir/words.migoi"; void main() { print(greeting()); })");
    write("new/sub dir/words.migoi", R"(string greeting() { return "hi"; })");
    EXPECT_EQ(output({"generate", "new", "-o", "out", "--config", "debug"}), "");
    cmake({"-S", "out", "-B", "out/build", "-G", "Ninja"});
    cmake({"--build", "out/build"});
    const driver::ProgramPointer program = load("out/build/new.so", "new");
    EXPECT_EQ(program->backend().config, driver::Config::debug);
    EXPECT_EQ(printed_by(program), "hi");
}

TEST_F(Native, GenerateLeavesUnchangedFilesAlone) {
    output({"generate", "main.migoi", "-o", "out"});
    for (const fs::path& file : fs::recursive_directory_iterator("out")) backdate(file, 1);
    output({"generate", "main.migoi", "-o", "out"});
    for (const fs::path& file : fs::recursive_directory_iterator("out")) EXPECT_TRUE(is_backdated(file)) << file;
}

TEST_F(Native, GenerateKeepsTheUsersOwnProject) {
    write("CMakeLists.txt", "project(mine)");
    EXPECT_THAT(errors(1, {"generate", "main.migoi", "-o", "."}), HasSubstr("Migoi did not write it"));
    EXPECT_EQ(read("CMakeLists.txt"), "project(mine)");
}

}  // namespace
}  // namespace migoi::testing

// After any edit, the recompiler gives exactly what a full compile gives.
#include "compiler/recompiler.hpp"

#include <gmock/gmock.h>

#include <map>
#include <random>

#include "compiler/stages.hpp"
#include "driver/sources.hpp"
#include "driver/system.hpp"
#include "driver/watched_sources.hpp"
#include "listing.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"
#include "vm/patcher.hpp"
#include "vm/vm.hpp"

namespace migoi::testing {
namespace recompiling {

/// Empty if the texts are the same.
std::string first_difference(const std::string& wanted, const std::string& given) {
    constexpr std::size_t shown = 200;
    const auto at = static_cast<std::size_t>(std::ranges::mismatch(wanted, given).in1 - wanted.begin());
    const std::size_t from = at - std::min(at, shown);
    return wanted == given ? ""
                           : "wanted: " + wanted.substr(from, 2 * shown) + "\ngiven:  " + given.substr(from, 2 * shown);
}

/// Files in memory, over those on the disk.
class Project {
public:
    explicit Project(const fs::path& root, driver::Config config = driver::Config::release)
        : inputs_{.files = {root}, .roots = {root.parent_path()}}, config_(config) {
        inputs_.read = [this](const fs::path& path) -> Result<std::string> {
            if (const auto known = files.find(path); known != files.end()) return known->second;
            Result<std::string> bytes = driver::read_file(path);
            if (bytes) files[path] = *bytes;
            return bytes;
        };
    }

    /// Compiles both ways, and says how the results differ.
    std::string differences() {
        const compiler::Compilation& given = recompiler.compile(inputs_);
        const compiler::Compilation wanted = compiler::compile(inputs_);
        errors = compiler::errors_as_text(given.diagnostics, given.sources);
        std::string found = first_difference(diagnostics_text(wanted.diagnostics, wanted.sources),
                                             diagnostics_text(given.diagnostics, given.sources));
        if (!wanted.program != !given.program) return "only one has a program\n" + found;
        if (!wanted.program) return found;
        std::string text = archived(*given.description);
        found += first_difference(archived(*wanted.description), text);
        for (const auto& [description, as_given] : held_) found += first_difference(as_given, archived(*description));
        // Like worlds, these hold on to none, one or two of the latest descriptions.
        held_.emplace_front(given.description, std::move(text));
        held_.resize(std::min(held_.size(), ++compilations_ % 5 / 2));
        return found + differences_of_code(wanted, given);
    }

    [[nodiscard]] const compiler::Inputs& inputs() const { return inputs_; }

    std::map<fs::path, std::string> files;
    compiler::Recompiler recompiler;
    std::string errors;
    std::shared_ptr<const runtime::Program> program;  ///< The last without errors.
    core::Patch last_patch;

private:
    std::string differences_of_code(const compiler::Compilation& wanted, const compiler::Compilation& given) {
        const auto whole =
            must(vm::load_bytecode(wanted.description, compiler::generate_bytecode(*wanted.program, config_)));
        last_patch = recompiler.patch(config_);
        program = must(patcher_.apply(given.description, last_patch));
        if (program->backend().bytes_per_level < whole->backend().bytes_per_level) return "too few registers";
        return first_difference(listing_of(*whole), listing_of(*program));
    }

    vm::Patcher patcher_;
    compiler::Inputs inputs_;
    driver::Config config_;
    std::deque<std::pair<std::shared_ptr<const core::Description>, std::string>> held_;
    std::size_t compilations_ = 0;
};

class Recompiler : public ::testing::Test {
protected:
    static constexpr int everything = -1;

    void SetUp() override {
        project.files["main.migoi"] = R"(import "lib.migoi";
            int seed = twice(4);
            task stroll() { defer { print(twice(1)); } wait 2 frames; }
            model Cat {
                int lives = 9;
                string name = "cat {twice(2)}";
                state Nap { on Touch(t) { lives -= 1; } wait stroll(); }
            }
            void main() { print(sum([twice(1), seed])); spawn Cat{}; })";
        project.files["lib.migoi"] = R"(// Adds them up.
            int sum(int[] numbers) { int total; for (var n in numbers) total += n; return total; }
            int twice(int n) { return n * 2; }
            bool is_idle() { return true; }
            void check_idle() { assert(is_idle(), "busy"); }
            int busy;
            const asset bell = asset("bell");)";
        ASSERT_EQ(project.differences(), "");
        ASSERT_EQ(project.errors, "");
    }

    /// Gives the number of routines that were checked.
    int edit(const fs::path& file, const std::string& from, const std::string& to) {
        std::string& text = project.files.at(file);
        text.replace(text.find(from), from.size(), to);
        EXPECT_EQ(project.differences(), "") << to;
        const std::optional<std::size_t> redone = project.recompiler.routines_redone();
        return redone ? static_cast<int>(*redone) : everything;
    }

    [[nodiscard]] std::vector<std::string> patched() const {
        std::vector<std::string> names;
        for (const std::uint32_t routine : project.last_patch.numbers)
            names.push_back(project.program->description().routines[routine].name);
        return names;
    }

    Project project{"main.migoi"};
};

TEST_F(Recompiler, RedoesOnlyTheEditedRoutine) {
    EXPECT_EQ(edit("lib.migoi", "n * 2", "n *\n\n3"), 1);
    EXPECT_EQ(edit("lib.migoi", "// Adds them up.", "// Adds\n// them up."), 0);
    EXPECT_EQ(edit("main.migoi", "wait 2 frames;", "race { wait 2 frames;\nprint(#\"new\", ); }"), 4);
    EXPECT_EQ(edit("main.migoi", ", ); }", "); }"), 4);
    EXPECT_EQ(project.errors, "");
    EXPECT_EQ(edit("main.migoi", "int lives = 9;", "\n\nint lives = 9;"), 1) << "the model's defaults";
}

TEST_F(Recompiler, RedoesTheCallersThatAChangeOfEffectsReaches) {
    EXPECT_EQ(edit("lib.migoi", "int total;", "int total; busy += 1;"), 2) << "`sum`, and `main`, which wrote already";
    EXPECT_GT(edit("lib.migoi", "return n * 2;", "return n * int(me.radius);"), 6) << "they all take `me` now";
    EXPECT_GT(edit("lib.migoi", "int(me.radius)", "2"), 6);
    EXPECT_EQ(project.errors, "");
}

TEST_F(Recompiler, ReportsWhatAnEditBreaksElsewhereAndRecovers) {
    EXPECT_EQ(edit("lib.migoi", "return true;", "busy = 1; return true;"), 2);
    EXPECT_THAT(project.errors, ::testing::HasSubstr("may not change anything"));
    EXPECT_EQ(edit("lib.migoi", "busy = 1;", ""), 2);
    EXPECT_NE(edit("lib.migoi", "int total;", "int total; float[7] never = nothing;"), everything);
    EXPECT_NE(edit("lib.migoi", "float[7] never = nothing;", ""), everything);
    EXPECT_EQ(edit("lib.migoi", "int busy;", "int busy"), everything);
    EXPECT_EQ(edit("lib.migoi", "int busy", "int busy;"), 0);
    EXPECT_NE(edit("main.migoi", "print(twice(1));", "print(seed);"), everything);
    EXPECT_EQ(project.errors, "");
}

TEST_F(Recompiler, CompilesEverythingForWhatIsBeyondIt) {
    EXPECT_EQ(edit("main.migoi", "lives = 9", "lives = 7"), everything);
    EXPECT_EQ(edit("lib.migoi", "int busy;", "int busy; // For the description."), everything);
    EXPECT_EQ(edit("lib.migoi", "int total;", "int total; float[7] first_of_its_type;"), everything);
    EXPECT_EQ(edit("lib.migoi", "int twice(int n)", "int twice(int n, int unused = 0)"), everything);
    EXPECT_EQ(edit("lib.migoi", "n * 2", "n + n"), 1);
}

TEST_F(Recompiler, FreesTheEarlierVersionBeforeItCompilesANewDeclaration) {
    const std::weak_ptr<const compiler::ir::Program> earlier = project.recompiler.compile(project.inputs()).program;
    project.files.at("lib.migoi") += "int added;";
    compiler::Inputs inputs = project.inputs();
    bool is_gone_at_last_read = false;
    inputs.read = [&](const fs::path& path) {
        is_gone_at_last_read = earlier.expired();
        return project.inputs().read(path);
    };
    EXPECT_NE(project.recompiler.compile(inputs).program, nullptr);
    EXPECT_TRUE(is_gone_at_last_read);
}

TEST_F(Recompiler, KeepsTheEarlierVersionWhileAFileIsMissing) {
    const auto library = project.files.extract("lib.migoi");
    EXPECT_EQ(project.differences(), "");
    EXPECT_NE(project.errors, "");
    project.files[library.key()] = library.mapped();
    EXPECT_EQ(edit("lib.migoi", "n * 2", "n * 3"), 1);
}

TEST_F(Recompiler, FollowsTheCommentOnAStateIntoTheModelsThatInheritIt) {
    EXPECT_EQ(edit("lib.migoi", "int busy;", "int busy;\nmodel Pet {\n// Waits.\nstate Sit { wait; }\n}"), everything);
    EXPECT_EQ(edit("main.migoi", "model Cat", "model Cat : Pet"), everything);
    EXPECT_EQ(edit("lib.migoi", "// Waits.", "// Begs."), 0);
    EXPECT_EQ(edit("lib.migoi", "// Begs.", ""), 0);
    EXPECT_EQ(project.errors, "");
}

TEST_F(Recompiler, TellsAnOutlineFromABodyThatMovesToCpp) {
    EXPECT_EQ(edit("lib.migoi", "int busy;",
                   "extern model Door { void open() {} task swing() with { int turns; } }\nint busy;"),
              everything);
    EXPECT_EQ(edit("lib.migoi", "int turns;", "int turns;\nrest: wait frames;"), 1);
    EXPECT_EQ(edit("lib.migoi", "void open() {}", "void open();"), everything);
    EXPECT_EQ(project.errors, "");
}

/// Only patterns have warnings.
TEST_F(Recompiler, FollowsEditsBesideWarningsAndKeepsThem) {
    project.files["hasty.shot"] = "wait 0.5\nwait 3 -1\n";
    project.files["wordy.xml"] = R"(<bulletml><action label="top">soon<wait>1</wait></action></bulletml>)";
    const auto warnings = [&] {
        const compiler::Diagnostics& diagnostics = project.recompiler.stages().result.diagnostics;
        return diagnostics.all().size() - diagnostics.error_count();
    };
    EXPECT_EQ(edit("lib.migoi", "// Adds", "import \"hasty.shot\"; import \"wordy.xml\";\n// Adds"), everything);
    EXPECT_EQ(warnings(), 3U);
    EXPECT_EQ(edit("lib.migoi", "n * 2", "n *\n\n3"), 1);
    EXPECT_EQ(edit("lib.migoi", "int total;", "int total = unknown;"), 1);
    EXPECT_NE(project.errors, "");
    EXPECT_EQ(edit("lib.migoi", " = unknown", ""), 1);
    EXPECT_EQ(warnings(), 3U);
    EXPECT_EQ(edit("hasty.shot", "0.5", "1"), everything);
    EXPECT_EQ(edit("lib.migoi", "return true;", "return busy == 0;"), 2);
    EXPECT_EQ(warnings(), 2U);
    EXPECT_EQ(project.errors, "");
}

TEST_F(Recompiler, FrozenInputsKeepTheirVersion) {
    edit("lib.migoi", "n * 2", "n * 3");
    const compiler::Inputs frozen = project.recompiler.frozen_inputs();
    const auto code_of = [](const compiler::Inputs& inputs) {
        return archived(compiler::generate_bytecode(*compiler::compile(inputs).program, driver::Config::release));
    };
    const std::string bytecode = code_of(project.inputs());
    edit("lib.migoi", "n * 3", "n * 4");
    EXPECT_EQ(code_of(frozen), bytecode);
    EXPECT_NE(code_of(project.inputs()), bytecode);
}

TEST_F(Recompiler, PatchesOnlyWhatDirectCallsTieToAnEdit) {
    using ::testing::UnorderedElementsAre;
    edit("lib.migoi", "return true;", "return busy == 0;");
    EXPECT_THAT(patched(), UnorderedElementsAre("is_idle", "check_idle"));
    edit("lib.migoi", "\"busy\"", "\"at work\"");
    EXPECT_THAT(patched(), UnorderedElementsAre("is_idle", "check_idle"));
    EXPECT_EQ(project.program->backend().interpreted.size(), 2U) << "nothing runs from the first patch";
    edit("lib.migoi", "// Adds them up.", "\n\n// Adds them up.");
    EXPECT_THAT(patched(), ::testing::IsEmpty());
}

TEST_F(Recompiler, SharesCodeAndTablesAndLeavesTheEarlierProgramAsItIs) {
    const std::shared_ptr<const runtime::Program> first = project.program;
    const std::string listing = listing_of(*first);
    edit("lib.migoi", "return true;", "\nreturn busy == 0;");
    EXPECT_EQ(project.program->backend().interpreted.front(), first->backend().interpreted.front());
    EXPECT_EQ(&project.program->plan(0), &first->plan(0));
    edit("main.migoi", "wait stroll();", "string kept = name; wait stroll(); print(kept);");
    EXPECT_NE(&project.program->plan(0), &first->plan(0));
    EXPECT_EQ(&project.program->directory(), &first->directory());
    edit("main.migoi", "defer { print(twice(1)); }", "");
    EXPECT_EQ(project.last_patch.keeps, core::Patch::Keeps::declarations);
    edit("main.migoi", "wait 2 frames;", "race { wait 2 frames; wait; }");
    EXPECT_EQ(project.last_patch.keeps, core::Patch::Keeps::declarations);
    edit("main.migoi", "wait 2 frames;", "wait 3 frames;");
    EXPECT_EQ(project.last_patch.keeps, core::Patch::Keeps::numbers);
    EXPECT_EQ(listing_of(*first), listing);
}

TEST_F(Recompiler, CodesEverythingAgainOnceThePatchesHavePiledUp) {
    int wholes = 0;
    for (int round = 0; round < 10; ++round) {
        EXPECT_EQ(edit("lib.migoi", "return n", "return n + 1 + n"), 1);
        wholes += project.last_patch.keeps == core::Patch::Keeps::nothing ? 1 : 0;
    }
    EXPECT_GT(wholes, 0);
    EXPECT_LT(wholes, 4);
}

TEST_F(Recompiler, ReadsOnlyTheFilesOfAnotherEdition) {
    std::map<fs::path, std::uint64_t> editions;
    std::vector<fs::path> read;
    compiler::Inputs inputs = project.inputs();
    inputs.read = [&](const fs::path& path) { return project.inputs().read(read.emplace_back(path)); };
    compiler::Recompiler recompiler;
    const auto compile = [&] {
        read.clear();
        recompiler.compile(inputs, [&](const fs::path& path) { return editions[path]; });
    };
    compile();
    project.files.at("lib.migoi") += "\n";
    ++editions["lib.migoi"];
    compile();
    EXPECT_THAT(read, ::testing::ElementsAre("lib.migoi"));
    compile();
    EXPECT_THAT(read, ::testing::IsEmpty());
}

TEST(RecompiledAddOn, FollowsItsBaseAndNoticesANewFileThere) {
    const Scratch scratch;
    write("game/migoi.module", "name game\nopen\n");
    write("game/rules.migoi", "int price() { return 1; }");
    write("extra/migoi.module", "name extra\nbase ../game\n");
    write("extra/main.migoi", "import \"rules.migoi\"; void main() { print(price()); }");
    compiler::Recompiler recompiler;
    const auto is_followed = [&] {
        const compiler::Inputs inputs = must(driver::find_sources("extra"));
        const compiler::Compilation& given = recompiler.compile(inputs);
        if (!given.program) throw std::runtime_error(compiler::errors_as_text(given.diagnostics, given.sources));
        EXPECT_EQ(archived(*given.description), archived(*compiler::compile(inputs).description));
        EXPECT_EQ(archived(*given.description), archived(*compiler::compile(recompiler.frozen_inputs()).description));
        return recompiler.routines_redone().has_value();
    };
    EXPECT_FALSE(is_followed());
    write("game/rules.migoi", "int price() { return ++score; }");
    EXPECT_TRUE(is_followed());
    write("game/more.migoi", "int added;");
    EXPECT_FALSE(is_followed());
}

TEST(WatchedAddOn, NoticesFilesThatComeToItsBaseWhileItIsItsBase) {
    const Scratch scratch;
    write("game/migoi.module", "name game\nopen\n");
    write("extra/migoi.module", "name extra\nbase ../game\n");
    write("extra/main.migoi", "void main() {}");
    driver::WatchedSources sources("extra", {});
    compiler::Recompiler recompiler;
    const auto compiles = [&] { return recompiler.compile(must(sources.inputs())).program != nullptr; };
    const auto notices = [&] { return sources.has_settled_change() || sources.has_settled_change(); };
    EXPECT_FALSE(compiles()) << "the base holds no scripts";
    for (const char* file : {"game/first.migoi", "game/second.migoi", "game/deep/third.migoi"}) {
        EXPECT_FALSE(notices());
        write(file, "private int added;");
        EXPECT_TRUE(notices()) << file;
        EXPECT_TRUE(compiles());
    }
    write("extra/main.migoi", "void main() { print(1); }");
    EXPECT_TRUE(notices() && compiles() && recompiler.routines_redone());
    write("game/fourth.migoi", "");
    EXPECT_TRUE(notices() && compiles()) << "after an edit that was followed";
    write("extra/migoi.module", "name extra\n");
    EXPECT_TRUE(notices() && compiles());
    // That compilation has still listed the base, to compare it with the one before.
    write("extra/main.migoi", "void main() {}");
    EXPECT_TRUE(notices() && compiles());
    write("game/fifth.migoi", "");
    EXPECT_FALSE(notices());
}

/// Slips of the hand, and statements that change a routine's effects, parts, names, assets and types.
class Editor {
public:
    explicit Editor(std::uint32_t seed) : random_(seed) {}

    std::size_t below(std::size_t limit) { return random_() % limit; }

    void edit(std::string& text) {
        switch (below(10)) {
            case 0: text.insert(after_one_of("\n", text), below(2) == 0 ? "\n" : "// A remark.\n"); break;
            case 1: text.insert(after_one_of(" ({;", text), "\n"); break;
            case 2: text.insert(after_one_of("0123456789", text), "1"); break;
            case 3: text.erase(below(text.size() + 1), 1); break;
            case 4: {
                const std::size_t start = after_one_of(";{\n", text);
                const std::string piece = text.substr(start, text.find(';', start) - start + 1);
                text.replace(start, piece.size(), below(2) == 0 ? "" : piece + "\n" + piece);
                break;
            }
            default: text.insert(after_one_of(below(2) == 0 ? "{" : ";", text), statements[below(statements.size())]);
        }
    }

private:
    static constexpr std::array statements{" print(\"edited {frame}\");",
                                           "\nscore += 1;\n",
                                           " me.radius = 2;",
                                           " if (score > 99) destroy(me);",
                                           "\ndefer {\nprint(me.age);\n}",
                                           " print(#\"fresh\");",
                                           "\nprint(asset(\"sfx/new\"));",
                                           " { int[900] large; print(large[score]); }",
                                           " for (var k in 0..2) { print(sqrt(rank) + k); }",
                                           "\nrace {\nwait;\nwait Touch if (score > 0);\n}",
                                           " assert(score >= 0, \"never\");",
                                           " broadcast(Touch{});"};

    std::size_t after_one_of(std::string_view characters, const std::string& text) {
        std::vector<std::size_t> places;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (characters.find(text[at]) != std::string_view::npos) places.push_back(at + 1);
        }
        return places.empty() ? 0 : places[below(places.size())];
    }

    std::mt19937 random_;
};

struct Tally {
    int edits = 0;
    int followed = 0;  ///< Without compiling everything.
    int followed_with_errors = 0;
    std::map<core::Patch::Keeps, int> patches;
};

void edit_at_random(const fs::path& script, std::uint32_t seed, Tally& tally) {
    constexpr int edits_per_script = 12;
    Editor editor(seed);
    Project project(script, driver::all_configs[seed % driver::all_configs.size()]);
    ASSERT_EQ(project.differences(), "");
    std::map<fs::path, std::string> sound = project.files;
    for (int edit = 0; edit < edits_per_script; ++edit) {
        if (!project.errors.empty() && editor.below(4) != 0) project.files = sound;
        auto& [path, text] =
            *std::next(project.files.begin(), static_cast<std::ptrdiff_t>(editor.below(project.files.size())));
        editor.edit(text);
        ASSERT_EQ(project.differences(), "") << "seed " << seed << ", edit " << edit << ", " << path << ":\n" << text;
        if (project.errors.empty()) sound = project.files;
        if (project.errors.empty()) ++tally.patches[project.last_patch.keeps];
        ++tally.edits;
        if (project.recompiler.routines_redone())
            ++(project.errors.empty() ? tally.followed : tally.followed_with_errors);
    }
}

/// `MIGOI_EDIT_ROUNDS` asks for a longer run.
TEST(RandomRecompiles, GiveWhatFullCompilesGive) {
    const int rounds = std::stoi(driver::environment_variable("MIGOI_EDIT_ROUNDS").value_or("1"));
    std::uint32_t seed = 0;
    Tally tally;
    for (int round = 0; round < rounds; ++round) {
        for (const fs::path& script : test_files("scripts", {".migoi"})) {
            ASSERT_NO_FATAL_FAILURE(edit_at_random(script, ++seed, tally));
        }
    }
    EXPECT_GT(tally.followed, tally.edits / 4);
    EXPECT_GT(tally.followed_with_errors, tally.edits / 20);
    EXPECT_GT(tally.patches[core::Patch::Keeps::numbers], tally.edits / 8);
    EXPECT_GT(tally.patches[core::Patch::Keeps::declarations], 0);
    RecordProperty("followed", fmt::format("{} and {} with errors, of {}", tally.followed, tally.followed_with_errors,
                                           tally.edits));
}

}  // namespace recompiling
}  // namespace migoi::testing

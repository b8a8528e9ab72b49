// Times a full compile of a folder, and the reload of edits to it in a running world. It prints a number a line.
#include <fmt/core.h>

#include <migoi/migoi.hpp>
#include <migoi/watcher.hpp>

#include "driver/sources.hpp"
#include "driver/system.hpp"
#include "timing.hpp"

namespace {

using migoi::bench::must;
using migoi::bench::seconds_of;
using namespace migoi;
namespace fs = std::filesystem;

template <class T>
std::size_t bytes_of(const std::vector<T>& items) {
    return items.size() * sizeof(T);
}

/// What the interpreter keeps in memory for a program, and a native module does not.
void print_bytecode_size(const fs::path& folder) {
    const compiler::Compilation compilation = compiler::compile(must(driver::find_sources(folder)));
    if (!compilation.program) throw std::runtime_error("the scripts have errors");
    const core::Bytecode bytecode = compiler::generate_bytecode(*compilation.program, detail::Config::final);
    std::size_t bytes =
        bytes_of(bytecode.code) + bytes_of(bytecode.lines) + bytes_of(bytecode.routines) + bytes_of(bytecode.strings);
    for (const core::RoutineCode& routine : bytecode.routines) {
        bytes += routine.parameters.allocated_bytes() + routine.resume_points.allocated_bytes() +
                 routine.owned.allocated_bytes() + routine.inlined.allocated_bytes();
    }
    for (const std::string& text : bytecode.strings) bytes += text.size();
    fmt::print("{}\n", bytes);
}

/// A game in which `observed` shows which version of the scripts is running.
class Game {
public:
    Game(const std::string& folder, const Program& program) : world_(program), watcher_(folder) {
        must(world_.start_main());
        constexpr int warm_up_frames = 30;
        for (int frame = 0; frame < warm_up_frames; ++frame) observe();
    }

    /// Makes the edit and takes it back. Gives the time of the first.
    double time_edit(const fs::path& file, const std::string& edited) {
        const std::string original = must(driver::read_file(file));
        const int usual = observe();
        const double seconds = time_reload(file, edited);
        if (observe() == usual) throw std::runtime_error("an edit has had no effect");
        time_reload(file, original);
        if (observe() != usual) throw std::runtime_error("an edit has outlasted its undoing");
        return seconds;
    }

private:
    int observe() {
        must(world_.step());
        return must(world_.get<int>("observed"));
    }

    /// Both updates count: the one that notices the edit, and the one that finds it settled and takes it up.
    double time_reload(const fs::path& file, const std::string& text) {
        must(driver::write_if_changed(file, text));
        return seconds_of([&] {
            watcher_.update(world_);
            const WatchResult result = watcher_.update(world_);
            if (!result.reloaded) throw std::runtime_error(result.error ? result.error->message : "an edit was missed");
        });
    }

    World world_;
    Watcher watcher_;
};

/// `edits` holds, for each, a script and a file with its edited text.
void print_reloads(const std::string& folder, std::span<const std::string> edits) {
    Program program;
    fmt::print("{}\n", seconds_of([&] { program = must(compile(folder)); }));
    Game game(folder, program);
    program = {};
    for (std::size_t i = 0; i + 1 < edits.size(); i += 2)
        fmt::print("{}\n", game.time_edit(edits[i], must(driver::read_file(edits[i + 1]))));
}

}  // namespace

int main(int argc, char** argv) {
    return migoi::bench::report_failure([&] {
        const std::vector<std::string> words(argv + 1, argv + argc);
        if (words.size() == 2 && words[0] == "bytecode") {
            print_bytecode_size(words[1]);
        } else if (words.size() >= 2 && words[0] == "reload") {
            print_reloads(words[1], std::span(words).subspan(2));
        } else {
            throw std::runtime_error("usage: scale_bench bytecode FOLDER | reload FOLDER [SCRIPT EDITED]...");
        }
    });
}

// A game without the compiler that obeys its standard input: a command on each line, with tabs between the words.
// Every answer ends with the line `answered`.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#ifdef _WIN32
#include <windows.h>  // First, as in many games, so that its macros meet Migoi's headers.
#endif

#include <migoi/crash.hpp>
#include <migoi/migoi.hpp>
#include <migoi/modules.hpp>

#include "stacks.hpp"

namespace migoi::testing {
namespace {

using Words = std::vector<std::string>;

template <class Outcome>
Outcome checked(Outcome outcome) {
    if (!outcome) throw std::runtime_error(outcome.error().message);
    return outcome;
}

std::filesystem::path file_named(const std::string& utf8) { return std::u8string(utf8.begin(), utf8.end()); }

/// Writes into the file that is there, as a linker may.
void overwrite(const std::string& source, const std::string& target) {
    std::ofstream file(file_named(target), std::ios::binary);
    if (!(file << std::ifstream(file_named(source), std::ios::binary).rdbuf()))
        throw std::runtime_error("cannot overwrite " + target);
}

void touch_nowhere() {
    const volatile std::uintptr_t nowhere = 16;
    *reinterpret_cast<volatile int*>(nowhere) = 1;
}

class Probe {
public:
    Probe() {
        bindings_.function("call_back", [this](int rest) {
            if (must_crash_) touch_nowhere();
            call("through_the_game", rest);
        });
    }

    void obey(const Words& words) {
        const std::map<std::string, std::function<void()>> commands{
            {"new", [&] { begin(words.at(1), words.size() > 2 ? std::stoull(words[2]) : 0); }},
            {"main", [&] { static_cast<void>(checked(world_.value().start_main())); }},
            {"step", [&] { step(std::stoi(words.at(1))); }},
            {"save", [&] { checked(world_.value().save_to(words.at(1))); }},
            {"load", [&] { std::cout << to_text(checked(world_.value().load_from(words.at(1)))->report); }},
            {"swap", [&] { checked(world_.value().swap(program_at(words.at(1)))); }},
            {"reload", [&] { static_cast<void>(checked(world_.value().reload(program_at(words.at(1))))); }},
            {"backend", [&] { tell_back_end(); }},
            {"overwrite", [&] { overwrite(words.at(1), words.at(2)); }},
            {"thread", [&] { on_thread(std::stoul(words.at(1)), [&] { recurse(words); }); }},
            {"fiber", [&] { on_fiber(std::stoul(words.at(1)), [&] { recurse(words); }); }},
            {"crash", [&] { crash(); }},
        };
        commands.at(words.at(0))();
    }

private:
    [[nodiscard]] Program program_at(const std::string& path) const {
        return *checked(path.ends_with(".mgpack") ? load_package(path, bindings_) : load(path, bindings_));
    }

    void begin(const std::string& path, std::uint64_t stack) {
        WorldOptions options{.seed = 7, .limits = {.stack = stack}};
        options.print = [](std::string_view line) { std::cout << "print: " << line << '\n'; };
        options.on_fault = [](const FaultReport& fault) { std::cout << to_text(fault); };
        world_.emplace(program_at(path), options);
    }

    void step(int count) {
        for (int i = 0; i < count; ++i) {
            checked(world_.value().step());
            std::cout << "hash after frame " << world_->frame() << ": " << std::hex << world_->hash() << std::dec
                      << '\n';
        }
    }

    void tell_back_end() const {
        for (const RoutineStatus& routine : world_.value().program().routines())
            std::cout << (routine.is_native ? "native\n" : "interpreted\n");
    }

    void call(const std::string& name, int rest) {
        world_->call(*checked(world_->program().function<void(int)>(name)), rest);
    }

    void recurse(const Words& words) {
        call(words.at(2), std::stoi(words.at(3)));
        world_->step();
    }

    void crash() {
        report_crashes();
        must_crash_ = true;
        call("through_the_game", 1);
    }

    Bindings bindings_;
    bool must_crash_ = false;
    std::optional<World> world_;
};

}  // namespace
}  // namespace migoi::testing

int main() {  // NOLINT(bugprone-exception-escape)
    migoi::testing::Probe probe;
    for (std::string line; std::getline(std::cin, line);) {
        migoi::testing::Words words;
        std::istringstream stream(line);
        for (std::string word; std::getline(stream, word, '\t');) words.push_back(word);
        try {
            probe.obey(words);
        } catch (const std::exception& failure) {
            std::cout << "error: " << failure.what() << '\n';
        }
        std::cout << "answered\n" << std::flush;
    }
}

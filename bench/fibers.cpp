// Measures what fibers cost while they do nothing, and what a step allocates. fibers.py reads the lines that it prints.
#include <fmt/core.h>

#include <iostream>

#include "cli/stage.hpp"
#include "driver/system.hpp"
#include "heap_meter.hpp"
#include "timing.hpp"

namespace {

using migoi::bench::must;
using migoi::bench::require;
using namespace migoi;
using Arguments = std::vector<std::string>;

cli::Console console() { return {std::cout, std::cerr}; }

driver::ProgramPointer load_scripts(const cli::WorldRequest& request) {
    const std::optional<compiler::Compilation> compilation = cli::Checker(console()).compile(request);
    require(compilation.has_value(), "the scripts have errors");
    return must(request.load_program(*compilation, request.native));
}

struct Calls {
    std::uint64_t count = 0;
    int steps = 0;  ///< Those that made any.
};

Calls calls_in_steps(driver::Run& run, int steps) {
    Calls calls;
    for (int step = 0; step < steps; ++step) {
        const std::uint64_t before = bench::allocator_calls();
        must(run.step());
        const std::uint64_t made = bench::allocator_calls() - before;
        calls.count += made;
        calls.steps += made != 0 ? 1 : 0;
    }
    return calls;
}

/// Plays the scripts as `migoi run` does, and counts calls to the system's allocator from the second step on. Then it
/// rolls the world back and counts in the same steps again, when every table has the size that it needs.
void measure_heap(cli::WorldRequest& request, const Arguments& arguments) {
    require(bench::meter_works(), "allocations are not being counted");
    const int steps = std::stoi(arguments.at(0));
    request.run.frames = 1 + 2 * steps;
    if (arguments.size() > 1) {
        request.map = arguments.at(1);
        request.input = arguments.at(2);
    }
    const driver::ProgramPointer program = load_scripts(request);
    driver::FaultLog faults(std::cerr);
    cli::Stage stage(request, faults, console());
    stage.host().print = [](std::string_view /*line*/) {};
    must(stage.prepare(program));
    if (!request.map) {
        // The workloads keep the time in a variable, which would change the second play's hash.
        const auto bindings = std::make_shared<Bindings>();
        bindings->function("cpu_seconds", [] { return 0.0; });
        stage.host().bindings = bindings;
    }

    const std::uint64_t bytes_without_world = bench::bytes_held();
    driver::Run run = must(stage.start(program));
    must(run.step());
    const std::uint64_t bytes_before_snapshot = bench::bytes_held();
    Snapshot beginning;
    must(run.game().snapshot(beginning));
    const std::uint64_t snapshot_bytes = bench::bytes_held() - bytes_before_snapshot;

    const Calls first = calls_in_steps(run, steps);
    const std::uint64_t bytes = bench::bytes_held() - bytes_without_world - snapshot_bytes;
    const std::string hash = driver::hash_text(run.world());
    must(run.game().restore(beginning));
    const Calls again = calls_in_steps(run, steps);
    require(faults.is_empty() && driver::hash_text(run.world()) == hash, "the second play went otherwise");
    fmt::print("bytes {}\nfibers {}\nfirst_calls {}\nfirst_steps {}\ncalls_again {}\n", bytes,
               run.world().memory.live_strands, first.count, first.steps, again.count);
}

/// A world of sleepers.migoi.
class Crowd {
public:
    Crowd(const Program& program, int awake, int sleepers_for_each, int kind_of_sleep, bool scattered)
        : world_(program), sleepers_(awake * sleepers_for_each) {
        must(world_.set("awake_fibers", awake));
        must(world_.set("sleepers_for_each", sleepers_for_each));
        must(world_.set("kind_of_sleep", kind_of_sleep));
        must(world_.set("scattered", scattered));
        must(world_.start_main());
        must(world_.step());
    }

    void time_steps() {
        constexpr int steps = 100;
        const double began = driver::cpu_seconds();
        for (int step = 0; step < steps; ++step) must(world_.step());
        seconds_ = std::min(seconds_, (driver::cpu_seconds() - began) / steps);
    }

    [[nodiscard]] double seconds_per_step() const { return seconds_; }

    [[nodiscard]] int checked_counter() const {
        require(must(world_.get<int>("asleep")) == sleepers_, "not all sleepers are asleep");
        return must(world_.get<int>("counter"));
    }

private:
    World world_;
    int sleepers_;
    double seconds_ = 1e9;
};

/// Prints the seconds of a step without and with the sleepers, for each kind of sleep, together and then scattered.
void measure_sleepers(const cli::WorldRequest& request, const Arguments& arguments) {
    constexpr int kinds_of_sleep = 3;
    const int awake = std::stoi(arguments.at(0));
    const int sleepers_for_each = std::stoi(arguments.at(1));
    const int rounds = std::stoi(arguments.at(2));
    const Program program = must(driver::link_partly(load_scripts(request), {}));
    for (int kind = 0; kind < kinds_of_sleep; ++kind) {
        for (const bool scattered : {false, true}) {
            Crowd alone(program, awake, 0, kind, scattered);
            Crowd among_sleepers(program, awake, sleepers_for_each, kind, scattered);
            for (int round = 0; round < rounds; ++round) {
                alone.time_steps();
                among_sleepers.time_steps();
            }
            const int counter = alone.checked_counter();
            require(counter != 0 && counter == among_sleepers.checked_counter(), "the awake fibers did other work");
            fmt::print("{} {}\n", alone.seconds_per_step(), among_sleepers.seconds_per_step());
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    return migoi::bench::report_failure([&] {
        constexpr int common_arguments = 4;
        require(argc > common_arguments,
                "usage: fibers_bench heap BACK_END PATH STEPS [MAP KEYS]\n"
                "       fibers_bench sleepers BACK_END PATH AWAKE SLEEPERS_FOR_EACH ROUNDS\n"
                "BACK_END is interpreter, or native code's configuration: debug or final");
        const std::string_view back_end = argv[2];
        cli::WorldRequest request;
        request.path = argv[3];
        request.native = back_end != "interpreter";
        if (request.native) request.config = back_end == "debug" ? driver::Config::debug : driver::Config::final;
        const Arguments rest(argv + common_arguments, argv + argc);
        argv[1] == std::string_view("heap") ? measure_heap(request, rest) : measure_sleepers(request, rest);
    });
}

// Times snapshots, restores, saves and loads of a script's world in its 100th frame. It prints `name value` lines.
#include <fmt/core.h>

#include <atomic>
#include <cstdlib>

#include "driver/backends.hpp"
#include "driver/run.hpp"
#include "driver/sources.hpp"
#include "driver/system.hpp"
#include "runtime/live/rollback.hpp"
#include "timing.hpp"

namespace {

using migoi::bench::must;
using namespace migoi;
namespace live = runtime::live;

std::atomic<std::uint64_t> allocations;

/// Prints the least time of several runs.
void measure(const char* name, int runs, const std::function<void()>& work) {
    double best = 1e9;
    for (int run = 0; run < runs; ++run) best = std::min(best, bench::seconds_of(work, driver::cpu_seconds));
    fmt::print("{} {}\n", name, best);
}

void measure_rollback(driver::Run& run, int runs) {
    const std::size_t bytes = run.world().arena.bytes_in_use();
    std::vector<char> from(bytes, 1);
    std::vector<char> to(bytes);
    char* volatile target = to.data();
    fmt::print("bytes_in_use {}\n", bytes);
    measure("memcpy", runs, [&] { std::memcpy(target, from.data(), bytes); });

    live::Rollback rollback(run.world());
    live::Snapshot snapshot;
    measure("snapshot", runs, [&] { must(rollback.snapshot(snapshot)); });
    measure("restore", runs, [&] { must(rollback.restore(snapshot)); });
    fmt::print("snapshot_bytes {}\n", snapshot.size());

    const std::string hash = driver::hash_text(run.world());
    must(run.step());
    const std::uint64_t before = allocations;
    must(rollback.restore(snapshot));
    must(run.step());
    must(rollback.restore(snapshot));
    must(rollback.snapshot(snapshot));
    if (allocations != before) throw std::runtime_error("a warm rollback has allocated");
    if (driver::hash_text(run.world()) != hash) throw std::runtime_error("a restore has changed the hash");
}

void measure_saves(driver::Run& run, int runs) {
    const std::string hash = driver::hash_text(run.world());
    std::string bytes;
    measure("save", runs, [&] { bytes = must(run.save()); });
    measure("load", runs, [&] { must(run.load(must(live::decode_save(bytes)), run.world().program)); });
    fmt::print("save_bytes {}\n", bytes.size());
    if (driver::hash_text(run.world()) != hash) throw std::runtime_error("a load has changed the hash");
}

void measure_script(const char* path, int runs) {
    const compiler::Compilation compilation = compiler::compile(must(driver::find_sources(path)));
    if (!compilation.program) throw std::runtime_error("the script has errors");
    const auto bindings = std::make_shared<Bindings>();
    bindings->function("cpu_seconds", [] { return 0.0; });
    const driver::Host host{.bindings = bindings};
    driver::Run run = must(driver::Run::start(must(driver::load_interpreted(compilation, driver::Config::release)),
                                              {.frames = 100}, host));
    must(run.finish([] {}));
    constexpr int copies_per_run = 10;
    measure_rollback(run, runs * copies_per_run);
    measure_saves(run, runs);
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(size != 0 ? size : 1);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

int main(int argc, char** argv) {
    return migoi::bench::report_failure([&] {
        if (argc != 3) throw std::runtime_error("usage: state_bench SCRIPT RUNS");
        measure_script(argv[1], std::stoi(argv[2]));
    });
}

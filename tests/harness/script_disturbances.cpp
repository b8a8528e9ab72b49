#include "harness/script_disturbances.hpp"

#include "runtime/live/rollback.hpp"
#include "support/environment.hpp"

namespace migoi::testing {
namespace {

namespace live = runtime::live;
using driver::ProgramPointer;
using driver::Run;

void expect_all_kept(Result<live::MigrationReport> result) {
    const live::MigrationReport report = must(std::move(result));
    if (!report.notes.empty()) throw std::runtime_error("the same program has " + to_text(report));
}

/// Runs ahead unheard, so that every frame on record is one that runs again.
void roll_back(runtime::World& world, live::Snapshot& snapshot) {
    live::Rollback rollback(world);
    must(rollback.snapshot(snapshot));
    const runtime::Host host = world.host;
    world.host.print = nullptr;
    world.host.on_fault = nullptr;
    world.step();
    must(rollback.restore(snapshot));
    world.host.print = host.print;
    world.host.on_fault = host.on_fault;
}

}  // namespace

std::vector<std::pair<std::string, Disturbance>> disturbances(const ProgramPointer& interpreted,
                                                              const ProgramPointer& native) {
    const auto other = [=](const Run& run) { return run.world().program == native ? interpreted : native; };
    return {
        {"swapped every frame",
         [=](Run& run) {
             if (run.world().memory.frame == 0) run.swap_every(1, other(run));
         }},
        {"saved, and loaded on the other back end",
         [=](Run& run) { expect_all_kept(run.load(must(live::decode_save(must(run.save()))), other(run))); }},
        {"reloaded unchanged", [=](Run& run) { expect_all_kept(run.reload(run.world().program)); }},
        {"rolled back",
         [snapshot = std::make_shared<live::Snapshot>()](Run& run) { roll_back(run.world(), *snapshot); }},
    };
}

}  // namespace migoi::testing

// `migoi::Watcher`.
#include <migoi/watcher.hpp>

#include "core/paths.hpp"
#include "driver/hot_scripts.hpp"
#include "runtime/embed/session.hpp"

namespace migoi {

struct Watcher::State : driver::HotScripts {
    using HotScripts::HotScripts;
};

Watcher::Watcher(std::string_view path, const WatchOptions& options)
    : state_(std::make_unique<State>(path_of(path), driver::paths_of(options.roots),
                                     static_cast<driver::Config>(options.config), options.builds_native)) {}

Watcher::~Watcher() = default;

WatchResult Watcher::update(World& world) {
    embed::Session& session = embed::Session::of(world);
    if (const Status idle = session.check_idle(); !idle) return {.error = idle.error()};
    return state_->update({session.world->program,
                           [&](const driver::ProgramPointer& program) { return session.reload(program); },
                           [&](const driver::ProgramPointer& program) { return session.swap(program); }});
}

}  // namespace migoi

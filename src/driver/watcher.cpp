// `migoi::Watcher`.
#include <migoi/watcher.hpp>

#include "core/out_of_memory.hpp"
#include "core/paths.hpp"
#include "driver/hot_scripts.hpp"
#include "runtime/embed/session.hpp"

namespace migoi {

struct Watcher::State {
    void begin() {
        scripts.emplace(path, driver::paths_of(options.roots), static_cast<driver::Config>(options.config),
                        options.builds_native);
    }

    WatchResult update(embed::Session& session) {
        if (const Status idle = session.check_idle(); !idle) return {.error = idle.error()};
        if (!scripts) {
            begin();
            scripts->assume_an_edit();
        }
        return scripts->update({session.world->program,
                                [&](const driver::ProgramPointer& program) { return session.reload(program); },
                                [&](const driver::ProgramPointer& program) { return session.swap(program); }});
    }

    std::filesystem::path path;
    WatchOptions options;
    /// Dropped when memory runs out, which may leave its compiler halfway through an edit.
    std::optional<driver::HotScripts> scripts{};
};

Watcher::Watcher(std::string_view path, const WatchOptions& options) : state_(new State{path_of(path), options}) {
    state_->begin();
}

Watcher::~Watcher() = default;

WatchResult Watcher::update(World& world) {
    WatchResult news{.error = Error{out_of_memory}};
    as_far_as_memory_lasts([&] { news = state_->update(embed::Session::of(world)); });
    if (news.error && news.error->message == out_of_memory) state_->scripts.reset();
    return news;
}

}  // namespace migoi

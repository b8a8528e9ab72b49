// `migoi::Watcher`.
#include <migoi/watcher.hpp>

#include "core/out_of_memory.hpp"
#include "core/paths.hpp"
#include "driver/hot_scripts.hpp"
#include "driver/large_stack.hpp"
#include "runtime/embed/session.hpp"

namespace migoi {

struct Watcher::State {
    Status begin() {
        return driver::LargeStack().run([&] {
            scripts.emplace(path, driver::paths_of(options.roots), static_cast<driver::Config>(options.config),
                            options.builds_native);
            return Status();
        });
    }

    WatchResult update(embed::Session& session) {
        if (const Status idle = session.check_idle(); !idle) return {.error = idle.error()};
        if (!scripts) {
            if (const Status begun = begin(); !begun) return {.error = begun.error()};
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
    // If this fails, the first update tries again and says why.
    static_cast<void>(state_->begin());
}

Watcher::~Watcher() { driver::LargeStack::reset(state_->scripts); }

WatchResult Watcher::update(World& world) {
    WatchResult news{.error = Error{out_of_memory}};
    as_far_as_memory_lasts([&] { news = state_->update(embed::Session::of(world)); });
    if (news.error && news.error->message == out_of_memory) driver::LargeStack::reset(state_->scripts);
    return news;
}

}  // namespace migoi

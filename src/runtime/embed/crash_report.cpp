// Describes a crash from inside its handler. Nothing here allocates or locks. The crash may have damaged the world's
// own memory, so a pointer from there is tested before it is followed, and every list has a limit.
#include <charconv>

#include <migoi/crash.hpp>
#include <migoi/detail/entities.hpp>

#include "runtime/crash_system.hpp"
#include "runtime/embed/caller.hpp"
#include "runtime/embed/session.hpp"
#include "runtime/stack_text.hpp"
#include "runtime/stack_walk.hpp"
#include "runtime/states.hpp"

namespace migoi {
namespace embed {
namespace {

/// Holds whole lines only. Once one does not fit, it takes no more.
class CrashText {
public:
    explicit CrashText(std::span<char> buffer) : buffer_(buffer) {}

    template <class... Parts>
    void line(const Parts&... parts) {
        (add(parts), ...);
        add("\n");
        if (!is_full_) whole_ = size_;
    }
    [[nodiscard]] std::string_view text() const { return {buffer_.data(), whole_}; }

private:
    void add(std::string_view part) {
        is_full_ = is_full_ || part.size() > buffer_.size() - size_;
        if (!is_full_) size_ += part.copy(buffer_.data() + size_, part.size());
    }
    void add(std::uint64_t number) {
        std::array<char, 20> digits{};
        const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
        add({digits.data(), static_cast<std::size_t>(end - digits.data())});
    }

    std::span<char> buffer_;
    std::size_t size_ = 0;
    std::size_t whole_ = 0;
    bool is_full_ = false;
};

template <class T>
bool can_follow(const T* pointer, std::size_t bytes = sizeof(T)) {
    return std::bit_cast<std::uintptr_t>(pointer) % alignof(T) == 0 && runtime::is_readable(pointer, bytes);
}

bool is_intact(const runtime::World& world, const runtime::Instance* instance) {
    return can_follow(instance) && instance->migoi_model < world.description.models.size();
}

/// Whether the running strand's frames may be walked.
bool has_intact_frames(const runtime::World& world) {
    constexpr std::uint32_t most_frames = UINT16_MAX;
    if (world.running != 0 && !can_follow(&world.memory.strand(world.running))) return false;
    const runtime::Frame* at = runtime::running_frame(world);
    for (std::uint32_t count = 0; at != nullptr && count < most_frames; at = at->migoi_caller, ++count) {
        if (!can_follow(at) || at->migoi_routine >= world.description.routines.size()) return false;
        const std::size_t waits = world.description.routines[at->migoi_routine].resume_points.size();
        if (count != 0 && at->migoi_resume - 1U >= waits) return false;
    }
    return at == nullptr;
}

/// Whether the entity's instances may be walked.
bool has_intact_instances(const runtime::World& world, Entity entity) {
    constexpr std::uint32_t most_instances = 1U << (32 - detail::ordinal_shift);
    const runtime::Instance* at = world.memory.entities[entity.slot].first_instance;
    for (std::uint32_t count = 0; at != nullptr && count < most_instances; at = at->migoi_next_on_entity, ++count) {
        if (!is_intact(world, at)) return false;
    }
    return at == nullptr;
}

/// The innermost level on which C++ of the game's runs, or else the ground. The sites up to it are current.
const runtime::Context& innermost_level(const runtime::World& world, const runtime::Context* game) {
    const runtime::Context* at = &world.levels.back();
    while (at != world.levels.data() && at != game && at->by_hand == nullptr) --at;
    return *at;
}

class CrashReport {
public:
    CrashReport(const runtime::World& world, CrashText& out)
        : world_(world),
          out_(out),
          game_(world.session != nullptr ? world.session->level : nullptr),
          top_(innermost_level(world, game_)) {}

    void write() {
        if (&top_ == world_.levels.data()) return heading("inside a world, but in no bound function or C++ model");
        if (&top_ != game_) return write_hand_written();
        if (top_.site == 0) {
            heading("in the game's handler of an event");
        } else if (top_.callee >= world_.description.externs.size()) {
            heading("in the game's storage of a component");
        } else {
            heading("in the bound function `", world_.description.externs[top_.callee].name, "`");
            write_caller();
        }
        write_stack(top_);
    }

private:
    template <class... Parts>
    void heading(const Parts&... parts) {
        out_.line("migoi: crash in frame ", static_cast<std::uint32_t>(world_.memory.frame), ", ", parts...);
    }

    /// Its site is that of its last call, which says nothing of the line that crashed.
    void write_hand_written() {
        const std::uint32_t number = world_.locate(top_.site).routine;
        if (number == core::none) return;
        const core::RoutineInfo& routine = world_.description.routines[number];
        heading("in the hand-written `", routine.name, "`");
        if (is_intact(world_, top_.by_hand)) {
            write_entity(lib::entity_of(*top_.by_hand));
            write_instance(*top_.by_hand);
        }
        out_.line("    in ", routine.name, " (", routine.cpp_path, ")");
        write_stack((&top_)[-1]);
    }

    void write_caller() {
        const Entity me = top_.callee_me;
        if (!write_entity(me) || !has_intact_instances(world_, me) || !has_intact_frames(world_)) return;
        if (runtime::Instance* instance = calling_instance(world_, top_, me)) write_instance(*instance);
    }

    bool write_entity(Entity entity) {
        if (entity.is_null() || entity.slot >= world_.memory.entity_slots) return false;
        const runtime::EntityRecord* record = world_.memory.entities + entity.slot;
        if (!can_follow(record)) return false;
        out_.line("  entity: #", record->serial, " (slot ", entity.slot, ", generation ", entity.generation, ")");
        return true;
    }

    void write_instance(runtime::Instance& instance) {
        const core::ModelInfo& model = world_.description.models[instance.migoi_model];
        out_.line("  model: ", model.name);
        const std::span<runtime::Track> tracks = runtime::tracks_of(world_, instance);
        for (std::size_t i = 0; i < tracks.size(); ++i) {
            if (!can_follow(&tracks[i]) || tracks[i].current >= model.states.size()) continue;
            const std::string_view track = i == 0 ? "" : std::string_view(model.tracks[i].name);
            out_.line("  state", i == 0 ? "" : " of ", track, ": ", model.states[tracks[i].current].name);
        }
    }

    void write_stack(const runtime::Context& top) {
        runtime::StackText stack;
        const auto add = [&](const StackLine& line) { stack.add(line); };
        runtime::walk_levels(world_, top, add);
        const bool is_whole = has_intact_frames(world_);
        if (is_whole) runtime::walk_waiting_callers(world_, add);
        stack.write([&](const auto&... parts) { out_.line(parts...); });
        if (!is_whole) out_.line("    ... the rest of the stack is damaged");
    }

    const runtime::World& world_;
    CrashText& out_;
    const runtime::Context* game_;
    const runtime::Context& top_;
};

}  // namespace
}  // namespace embed

std::string_view describe_crash(std::span<char> buffer) noexcept {
    embed::CrashText out(buffer);
    if (const runtime::World* world = runtime::running_world) embed::CrashReport(*world, out).write();
    return out.text();
}

}  // namespace migoi

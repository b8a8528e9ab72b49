// What scripts, on either back end, and the game's bound functions share of a world, so that the one can call the
// other without the runtime in between.
#pragma once
#include <cstdint>

#include <migoi/entity.hpp>

namespace migoi::detail {

struct Context;
struct GameSide;

/// How one of a program's externs is called.
struct GameFunction {
    /// Gets the addresses of the result and the arguments. It gives false after a fault, and does not throw.
    using Call = bool (*)(const GameFunction&, GameSide&, Context& level, Entity me, void** values);

    Call call;
    void* state;
    std::uint32_t index;
    bool is_read_only;
};

struct GameSide {
    Context* level = nullptr;  ///< Where the game's running callback or call stands. Null outside them.
    const GameFunction* functions = nullptr;
    void* host = nullptr;
    const void* host_tag = nullptr;  ///< Null without a host.
    bool is_read_only = false;
    bool has_tried_change = false;  ///< While it was read-only.

    // Each reports a fault of the running function. The first is called while its exception is being caught.
    void report_thrown(const GameFunction& function) const;
    void report_change(const GameFunction& function);
    /// Gives null for an entity that the world never had, or has no more.
    [[nodiscard]] Entity accept(Entity entity) const;
};

}  // namespace migoi::detail

// Handlers, and the events that every world has.
#pragma once
#include <memory>
#include <string_view>

#include <migoi/value.hpp>

namespace migoi {
namespace embed {
struct Slot;
}

/// Sent to an entity as it is destroyed, while it still has its components.
struct Destroyed {};

/// Sent to a body in each frame that it touches another.
struct Touch {
    Entity other;
};

/// What a handler may return: whether it stays connected.
enum class Handler : std::uint8_t { keep, drop };

/// An event of any type, for tools. It and all that it points at live until the handler returns.
struct EventData {
    std::string_view name;
    Entity target{};               ///< Null for a broadcast.
    const void* object = nullptr;  ///< The C++ event. Null if only scripts know the type.
    Value fields;                  ///< A list: in the scripts' order, or else in that of their registration.
};

/// Owns the connection of a handler or system, and ends it at the end of its scope. It may outlive the world. Use it
/// on the world's thread.
class [[nodiscard]] Connection {
public:
    Connection() = default;
    Connection(Connection&&) noexcept = default;
    Connection& operator=(Connection&& other) noexcept;
    ~Connection() { disconnect(); }

    /// Destroys the handler or system: at once, or when it returns if it is running.
    void disconnect();
    /// Gives it to the world, which keeps it until it returns `Handler::drop` or the world ends.
    void detach() { slot_.reset(); }
    [[nodiscard]] bool is_connected() const;

private:
    friend class World;
    explicit Connection(std::weak_ptr<embed::Slot> slot) : slot_(std::move(slot)) {}

    std::weak_ptr<embed::Slot> slot_;
};

}  // namespace migoi

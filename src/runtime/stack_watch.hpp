// Turns a C++ stack that runs out into a fault. `Limits::call_depth` comes first wherever the stack is large enough.
#pragma once
#include <migoi/detail/stack.hpp>

namespace migoi::runtime {

struct World;

/// Tells a world's code where the stack ends, for as long as it lives. Every call from the game that runs scripts has
/// one, since the game may come on any thread or fiber.
class StackWatch {
public:
    explicit StackWatch(World& world);
    StackWatch(const StackWatch&) = delete;
    StackWatch& operator=(const StackWatch&) = delete;
    ~StackWatch();

private:
    World& world_;
    detail::stack::Range outer_;
};

/// For recursion outside scripts: whether, this deep in a value, only the reserve of the thread's stack is left.
bool is_too_deep_for_stack(std::uint32_t depth);

}  // namespace migoi::runtime

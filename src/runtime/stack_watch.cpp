#include "runtime/stack_watch.hpp"

#include <algorithm>

#include "runtime/system.hpp"

namespace migoi::runtime {
namespace {

using detail::stack::Range;

constexpr std::uintptr_t kib = 1024;
constexpr std::uintptr_t smallest_reserve = 32 * kib;
constexpr std::uintptr_t largest_reserve = 256 * kib;
/// What is taken to be free on a stack that neither the system nor the game has described.
constexpr std::uintptr_t assumed_free = 64 * kib;
/// A floor that is this little too high is kept, so that calls from nearby frames do not rewrite every level.
constexpr std::uintptr_t tolerance = 4 * kib;

bool holds(StackBounds bounds, std::uintptr_t address) { return bounds.low <= address && address < bounds.high; }

std::uintptr_t floor_of(StackBounds bounds) {
    return bounds.low + std::clamp((bounds.high - bounds.low) / 8, smallest_reserve, largest_reserve);
}

/// All of the calling thread's stack. Zeros until the thread first calls a world.
constinit thread_local Range thread_range{};

bool is_on_thread_stack(std::uintptr_t here, std::uint64_t declared_free) {
    return thread_range.bottom <= here && here < thread_range.top &&
           (declared_free == 0 || declared_free >= here - thread_range.bottom);
}

MIGOI_NOINLINE Range range_at(std::uintptr_t here, std::uint64_t declared_free) {
    const StackBounds thread = thread_stack();
    thread_range = {thread.low, floor_of(thread), thread.high};
    if (is_on_thread_stack(here, declared_free)) return {thread.low, thread_range.floor, here};
    const std::uintptr_t free = std::min<std::uintptr_t>(declared_free != 0 ? declared_free : assumed_free, here);
    return {here - free, floor_of({here - free, here}), here};
}

MIGOI_INLINE bool has_floor(World& world, std::uintptr_t floor) {
    return world.ground().stack_floor - floor <= tolerance;
}

}  // namespace

void StackWatch::find_stack(World& world, std::uintptr_t here) {
    if (is_on_thread_stack(here, world.host.limits.stack) && has_floor(world, thread_range.floor)) [[likely]] {
        world.memory.heap.stack = {thread_range.bottom, thread_range.floor, here};
    } else {
        use(world, range_at(here, world.host.limits.stack));
    }
}

void StackWatch::use(World& world, const Range& range) {
    world.memory.heap.stack = range;
    if (has_floor(world, range.floor)) return;
    for (Context& level : world.levels) {
        if (level.room != 0) level.stack_floor = range.floor + tolerance / 2;
    }
}

bool is_too_deep_for_stack(std::uint32_t depth) {
    if (depth <= detail::stack::shallow_value_depth) return false;
    const StackBounds thread = thread_stack();
    const std::uintptr_t here = detail::stack::position();
    return holds(thread, here) && here < floor_of(thread);
}

}  // namespace migoi::runtime

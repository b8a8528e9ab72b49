#include "runtime/stack_watch.hpp"

#include <algorithm>

#include "runtime/system.hpp"
#include "runtime/world.hpp"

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

Range range_at(std::uintptr_t here, std::uint64_t declared_free) {
    const StackBounds thread = thread_stack();
    if (holds(thread, here) && (declared_free == 0 || declared_free >= here - thread.low))
        return {thread.low, floor_of(thread), here};
    const std::uintptr_t free = std::min<std::uintptr_t>(declared_free != 0 ? declared_free : assumed_free, here);
    return {here - free, floor_of({here - free, here}), here};
}

void use(World& world, Range range) {
    world.memory.heap.stack = range;
    if (range.floor == 0 || world.ground().stack_floor - range.floor <= tolerance) return;
    for (Context& level : world.levels) {
        if (level.room != 0) level.stack_floor = range.floor + tolerance / 2;
    }
}

}  // namespace

StackWatch::StackWatch(World& world) : world_(world), outer_(world.memory.heap.stack) {
    const std::uintptr_t here = detail::stack::position();
    const bool is_on_same_stack = here <= outer_.top && here >= outer_.bottom;
    if (!is_on_same_stack) use(world, range_at(here, world.host.limits.stack));
}

StackWatch::~StackWatch() { use(world_, outer_); }

bool is_too_deep_for_stack(std::uint32_t depth) {
    if (depth <= detail::stack::shallow_value_depth) return false;
    const StackBounds thread = thread_stack();
    const std::uintptr_t here = detail::stack::position();
    return holds(thread, here) && here < floor_of(thread);
}

}  // namespace migoi::runtime

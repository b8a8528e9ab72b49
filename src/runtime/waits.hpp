// What the running strand can wait for, and how such waits end.
#pragma once
#include "runtime/world.hpp"

namespace migoi::runtime {

Flow wait_seconds(Context& level, double seconds);
Flow wait_event(Context& level, Entity source, std::uint32_t event);
Flow wait_fiber(Context& level, detail::Fiber fiber);
Flow wait_task(Context& level, Frame* task);
Flow wait_remote_task(Context& level, Frame* task, Entity entity);
Flow wait_branches(Context& level);

/// Forgets the event or fiber that a strand waits for, if any, and leaves it resting.
void clear_wait(World& world, Strand& strand);

/// Ends the wait of everyone on a list. With `finished`, those who called that task get its result.
void wake_waiters(World& world, Waiter* first, Frame* finished = nullptr);

/// Whether another event may gather its receivers, behind the `gathered` of unfinished ones. If not, it is a fault.
bool has_room_for_receivers(Context& level, std::size_t gathered);

/// Ends the waits that an event satisfies: those on one entity's list, or for a broadcast those on the event's.
void offer_event(Context& level, Waiter* first, bool is_broadcast, std::uint32_t event, const void* value);

}  // namespace migoi::runtime

#include "runtime/api.hpp"

#include "core/number_text.hpp"
#include "runtime/bodies.hpp"
#include "runtime/components.hpp"
#include "runtime/debug_hook.hpp"
#include "runtime/entities.hpp"
#include "runtime/events.hpp"
#include "runtime/faults.hpp"
#include "runtime/fibers.hpp"
#include "runtime/frames.hpp"
#include "runtime/hand_written.hpp"
#include "runtime/states.hpp"
#include "runtime/steering.hpp"
#include "runtime/strands.hpp"
#include "runtime/value_text.hpp"
#include "runtime/waits.hpp"

namespace migoi::runtime {
namespace {

/// Runs inline built-ins on a module's behalf, and keeps their unwinding out of that module.
template <class Work>
bool without_unwinding(Context& level, Work work) {
    try {
        return gets_memory(level, [&] { work(detail::Site(&level, level.site), *world_of(level).program); });
    } catch (const detail::Unwind&) {
        return false;
    }
}

detail::Block* allocate(Context& level, std::uint64_t bytes) {
    World& world = world_of(level);
    if (bytes >= detail::work::least && detail::work::is_spent(world.memory)) {
        report_fault(level, detail::Fault::loop_budget);
        return nullptr;
    }
    detail::Block* block = world.arena.try_allocate_block(bytes);
    // Whoever asks for a block is about to fill it.
    block != nullptr ? detail::work::note(world.memory, bytes) : report_fault(level, detail::Fault::memory);
    return block;
}

void print(Context& level, const char* text, std::size_t size) {
    constexpr std::uint64_t work_per_line = 64 * detail::work::per_turn;
    World& world = world_of(level);
    detail::work::add(world.memory, work_per_line + size * detail::work::per_item);
    if (world.debugger != nullptr && world.debugger->takes_print({text, size})) return;
    if (world.host.print) world.host.print({text, size});
}

bool append_described(Context& level, detail::String& out, Id type, const void* value) {
    return without_unwinding(
        level, [&](detail::Site site, const Program& program) { append_value(site, out, program.type(type), value); });
}

bool compare_values(Context& level, Id type, const void* left, const void* right, bool& equal) {
    return without_unwinding(level, [&](detail::Site site, const Program& program) {
        equal = core::values_equal(site, program.type(type), left, right);
    });
}

bool is_running(Context& level, detail::Fiber fiber) { return find_fiber(world_of(level).memory, fiber) != 0; }

std::uint32_t find_override(Context& level, Instance& instance, std::uint32_t slot) {
    return world_of(level).description.models[instance.migoi_model].overrides[slot];
}

bool call_routine(Context& level, std::uint32_t routine, Instance* self, void** values) {
    const Code& code = world_of(level).code[routine];
    return code.entry(&level + 1, code.data, self, static_cast<void*>(values)) != Flow::faulted;
}

}  // namespace

bool refuse_extern(Context& level, std::uint32_t index, Entity /*me*/, void** /*values*/) {
    const std::string& signature = world_of(level).description.externs[index].signature;
    report_fault(level, worded([&] { return "the game has not bound `" + signature + "`"; }));
    return false;
}

detail::Api make_api() {
    return {
        .allocate = allocate,
        .fault = report_fault,
        .fault_with_text = report_fault_with_text,
        .print = print,
        .format_real = core::format_real,
        .parse_real = core::parse_real,
        .append_value = append_described,
        .compare_values = compare_values,
        .create_entity = create_entity,
        .add_instance = add_instance,
        .add_body = add_body,
        .launch = launch,
        .destroy = destroy_entity,
        .find_instances = find_instances,
        .set_paused = set_paused,
        .send = send,
        .broadcast = broadcast,
        .go = go,
        .in_state = in_state,
        .track_state = track_state,
        .set_track_paused = set_track_paused,
        .stop = stop,
        .new_frame = new_frame,
        .open_frame = open_frame,
        .close_frame = close_frame,
        .run_defers = run_defers,
        .start = start_fiber,
        .cancel = cancel_fiber,
        .is_running = is_running,
        .wait_seconds = wait_seconds,
        .wait_event = wait_event,
        .wait_fiber = wait_fiber,
        .wait_task = wait_task,
        .wait_remote_task = wait_remote_task,
        .wait_branches = wait_branches,
        .find_override = find_override,
        .call_routine = call_routine,
        .call_extern = refuse_extern,
        .has_component = has_component,
        .add_component = add_component,
        .component_field = component_field,
        .position = position,
        .find_callee = find_callee,
        .steer = steer,
    };
}

}  // namespace migoi::runtime

// Fibers, tracks and branches as a debugger's threads, and their stacks.
#pragma once
#include "debugger/debuggee.hpp"

namespace migoi::debugger {

using runtime::StrandId;

/// The thread of the code that runs on no strand: initial values, the game's calls, and what bodies send.
inline constexpr std::uint32_t game_thread = INT32_MAX;

struct Thread {
    std::uint32_t id;
    std::string name;
};

/// It stays the same for as long as the strand lives. Strand 0 gives `game_thread`.
std::uint32_t thread_of(const runtime::World& world, StrandId strand);
/// Gives 0 if none is living.
StrandId strand_of(runtime::World& world, std::uint32_t thread);
/// The oldest first. Of a great many it gives the first ones, and `wanted`. `top` is null between steps.
std::vector<Thread> list_threads(runtime::World& world, const Context* top, std::uint32_t wanted);

/// Valid until the world runs on.
struct StackFrame {
    Scope scope;
    StackLine place;
    bool is_native = false;
    std::byte* registers = nullptr;
    runtime::Frame* frame = nullptr;  ///< Of a routine that can wait.
    runtime::Instance* self = nullptr;
    Entity me{};
    StrandId strand = 0;
};

/// Innermost first, with the routines that the compiler has added. `top` is the level that is running, or null.
std::vector<StackFrame> stack_of(const Debuggee& debuggee, StrandId strand, const Context* top);

/// Null unless it `is_kept`.
void* address_of(const Scripts& scripts, const StackFrame& frame, const VisibleLocal& local);

}  // namespace migoi::debugger

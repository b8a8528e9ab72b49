// The copy of an image that tells a profiler of the calls within the interpreter's loop.
#include "runtime/probe.hpp"
#include "runtime/world.hpp"
#include "vm/image.hpp"
#include "vm/prepare.hpp"

namespace migoi::vm {
namespace {

using core::Instruction;
using core::none;
using core::Op;

/// The compiler sees to it that the first word of an inlined call is reached just once in each call. Any other trap
/// lies outside inlined code.
struct Trap {
    Op op = Op::data;  ///< `data` where there is no trap.
    bool returns = false;
    std::uint32_t inlined = none;
    std::uint32_t callee = none;
};

class CallTraps final : public Traps {
public:
    CallTraps(const Instruction* code, std::vector<Trap> traps) : code_(code), traps_(std::move(traps)) {}

    [[nodiscard]] Op spring(const Instruction* pc, std::byte* /*registers*/, detail::Context* level) const override {
        const Trap& trap = traps_[static_cast<std::size_t>(pc - code_)];
        runtime::Probe& probe = *runtime::world_of(*level).probe;
        probe.leave_inlined();
        if (trap.inlined != none) probe.call_inlined(trap.inlined);
        if (trap.callee != none) probe.call(trap.callee);
        if (trap.returns) probe.leave_routine();
        return trap.op;
    }

private:
    const Instruction* code_;
    std::vector<Trap> traps_;
};

/// `plain` is the image's code, unprepared.
std::vector<Trap> plan_traps(const Image& image, const std::vector<Instruction>& plain) {
    std::vector<Trap> traps(plain.size());
    const auto trap_at = [&](std::uint32_t at) -> Trap& {
        traps[at].op = plain[at].op;
        return traps[at];
    };
    const auto target_of = [&](std::uint32_t at) { return at + static_cast<std::uint32_t>(plain[at].x); };
    for (std::uint32_t at = 0; at < plain.size(); ++at) {
        const Op op = plain[at].op;
        if (op == Op::call || op == Op::call_plain) trap_at(at).callee = image.numbers[image.routine_at(target_of(at))];
        if (op >= Op::return_void && op <= Op::return_n) trap_at(at).returns = true;
    }
    for (const core::RoutineCode& routine : image.bytecode.routines) {
        for (const core::InlinedCall& call : routine.inlined) {
            if (call.from == call.to) continue;
            trap_at(call.from).inlined = image.numbers[call.routine];
            if (call.to < routine.end) trap_at(call.to);
            for (std::uint32_t at = call.from; at < call.to; ++at) {
                const bool leaves =
                    core::spelling_of(plain[at].op).has('j') && (target_of(at) < call.from || target_of(at) > call.to);
                if (leaves && target_of(at) < routine.end) trap_at(target_of(at));
            }
        }
    }
    return traps;
}

/// The forms that might reach as far as a trap become plain instructions. The others stay, and with them the speed.
void set_traps(std::vector<Instruction>& code, const std::vector<Instruction>& plain, const std::vector<Trap>& traps) {
    constexpr int most_later_steps = 2;
    int to_undo = 0;
    for (std::size_t at = code.size(); at-- > 0;) {
        if (traps[at].op != Op::data) {
            code[at].op = Op::data;
            to_undo = most_later_steps;
        } else if (to_undo > 0 && plain[at].op != Op::data) {
            code[at].op = plain[at].op;
            --to_undo;
        }
    }
}

}  // namespace

Image::Pointer Image::profiled(std::span<runtime::Code> code) const {
    const core::Bytecode plain = unprepared(bytecode);
    const auto copy = std::make_shared<Image>(*this, plain);
    std::vector<Trap> planned = plan_traps(*this, plain.code);
    set_traps(copy->bytecode.code, plain.code, planned);
    copy->traps = std::make_shared<CallTraps>(copy->bytecode.code.data(), std::move(planned));
    hand_over(*this, *copy, code);
    return copy;
}

}  // namespace migoi::vm

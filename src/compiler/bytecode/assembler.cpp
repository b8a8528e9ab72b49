#include "compiler/bytecode/assembler.hpp"

#include <algorithm>
#include <array>

namespace migoi::compiler {

namespace {

using Words = std::span<const core::Instruction>;

std::uint32_t target_of(Words code, std::uint32_t jump) { return jump + static_cast<std::uint32_t>(code[jump].x); }

/// Follows plain jumps, and those on a `bool` that `setter` has just set. It never passes the start of an inlined call,
/// where a profiler counts that.
std::uint32_t destination_of(Words code, const core::RoutineCode& routine, std::uint32_t at,
                             const core::Instruction& setter = {}) {
    constexpr int most_hops = 8;
    for (int hop = 0; hop < most_hops && at < code.size(); ++hop) {
        const core::Instruction& word = code[at];
        const bool is_decided =
            (word.op == Op::jump_if || word.op == Op::jump_unless) && setter.op == Op::set_1 && setter.a == word.a;
        if (word.op != Op::jump && !is_decided) break;
        if (std::ranges::binary_search(routine.inlined, at, {}, &core::InlinedCall::from)) break;
        const bool is_taken = !is_decided || (static_cast<std::uint8_t>(setter.x) != 0) == (word.op == Op::jump_if);
        at = is_taken ? target_of(code, at) : at + 1;
    }
    return at;
}

bool is_jump(Op op) { return op >= Op::jump && op <= Op::jump_not_le_f32 && op != Op::jump_table; }

}  // namespace

std::optional<Op> sized(Op for_one_byte, std::uint32_t size) {
    constexpr std::array<std::uint32_t, 4> sizes{1, 4, 8, 12};
    const auto found = std::ranges::find(sizes, size);
    if (found == sizes.end()) return std::nullopt;
    return static_cast<Op>(static_cast<int>(for_one_byte) + (found - sizes.begin()));
}

std::optional<Op> instruction_for(const core::Builtin* builtin) {
    if (builtin == nullptr) return std::nullopt;
    const auto index = static_cast<std::size_t>(builtin - core::builtins().data());
    return index < core::operator_count ? std::optional(static_cast<Op>(index)) : std::nullopt;
}

std::uint32_t Assembler::emit(Op op, Register a, Register b, Register c, std::uint64_t x, std::uint64_t y) {
    bytecode_.code.push_back({op, a, b, c, static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)});
    bytecode_.lines.push_back(line);
    return here() - 1;
}

void Assembler::emit_with_list(Op op, Register a, Register b, std::uint32_t x, std::uint32_t y,
                               std::span<const Address> list) {
    emit(op, a, b, static_cast<Register>(list.size()), x, y);
    for (std::size_t i = 0; i < list.size(); i += 2) {
        const Address second = i + 1 < list.size() ? list[i + 1] : Address{};
        emit(Op::data, list[i].base, second.base, 0, list[i].offset, second.offset);
    }
}

void Assembler::set(Register to, std::uint32_t size, std::uint64_t bits) {
    if (size == sizeof(std::uint16_t)) {
        set(to, 1, bits);
        set(to + 1, 1, bits >> 8);
    } else {
        emit(size == 1 ? Op::set_1 : (size == sizeof bits ? Op::set_8 : Op::set_4), to, 0, 0, bits, bits >> 32);
    }
}

void Assembler::load(Register to, Address from, std::uint32_t size) {
    if (from.is_register() && from.offset == to) return;
    if (const auto move = sized(Op::move_1, size); move && from.is_register()) {
        emit(*move, to, static_cast<Register>(from.offset));
    } else {
        emit(sized(Op::load_1, size).value_or(Op::load_n), to, from, size);
    }
}

void Assembler::store(Address to, Register from, std::uint32_t size) {
    if (to.is_register()) return load(static_cast<Register>(to.offset), address_of(from), size);
    emit(sized(Op::store_1, size).value_or(Op::store_n), from, to, size);
}

void Assembler::aim(std::uint32_t jump, std::uint32_t target) {
    bytecode_.code[jump].x = static_cast<std::int32_t>(target - jump);
}

void Assembler::land(const Jumps& jumps) {
    for (const std::uint32_t jump : jumps) aim(jump, here());
}

void Assembler::shorten_jumps(core::RoutineCode& routine) {
    const Words code = bytecode_.code;
    std::vector<bool> is_target(here() - routine.start + 1);
    for (std::uint32_t at = routine.start; at < here(); ++at) {
        if (is_jump(code[at].op)) is_target[target_of(code, at) - routine.start] = true;
    }
    for (std::uint32_t at = routine.start; at < here(); ++at) {
        if (!is_jump(code[at].op)) continue;
        const bool has_one_way_in = at > routine.start && !is_target[at - routine.start];
        const std::uint32_t destination =
            destination_of(code, routine, target_of(code, at), has_one_way_in ? code[at - 1] : core::Instruction{});
        aim(at, destination);
    }
    for (std::uint32_t& point : routine.resume_points) point = destination_of(code, routine, point);
}

std::uint32_t Assembler::string_number(const std::string& text) {
    const auto [found, is_new] = strings_.try_emplace(text, static_cast<std::uint32_t>(bytecode_.strings.size()));
    if (is_new) bytecode_.strings.push_back(text);
    return found->second;
}

std::uint32_t Assembler::builtin_number(const core::Builtin* builtin) {
    const auto [found, is_new] = builtins_.try_emplace(builtin, static_cast<std::uint32_t>(bytecode_.builtins.size()));
    if (is_new) bytecode_.builtins.push_back(builtin->key());
    return found->second;
}

}  // namespace migoi::compiler

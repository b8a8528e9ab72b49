#include "runtime/budget.hpp"

namespace migoi::runtime {
namespace {

namespace work = detail::work;

/// No cut goes below this, and a resume that spends no more is not counted against its step.
constexpr std::int64_t light_resume = 250;

/// Each such part of the step's budget that is spent beyond it, or that runaways waste, halves what a resume gets.
constexpr std::uint32_t part_shift = 6;
constexpr std::uint32_t most_halvings = 62;

/// `Pace::strain` is in halvings, with this many bits after the point.
constexpr std::uint32_t strain_bits = 20;
constexpr std::uint32_t most_strain = 24U << strain_bits;
constexpr std::uint32_t most_strain_for_a_fault = 3U << strain_bits;
constexpr std::uint32_t relief_per_frame = (1U << strain_bits) / 64;

constexpr std::int64_t turns_per_fault = 100'000;
constexpr std::int64_t turns_per_contact = 64;
constexpr std::uint32_t most_halvings_of_contacts = 5;

/// Small enough to count in work.
std::int64_t step_budget(const World& world) {
    return std::clamp(world.host.limits.step_budget, light_resume, INT64_MAX / work::per_turn / 4);
}

std::uint32_t halvings(const Pace& pace) {
    const std::uint32_t for_step = pace.cuts != 0 ? part_shift + pace.cuts - 1 : 0;
    return std::min(std::max(for_step, pace.strain >> strain_bits), most_halvings);
}

void set_allowance(World& world) {
    Memory& memory = world.memory;
    const std::int64_t share = std::max(step_budget(world) >> halvings(memory.pace), light_resume);
    const std::int64_t whole = world.host.limits.loop_budget;
    memory.pace.allowance = halvings(memory.pace) == 0 ? whole : std::min(whole, share);
    memory.most_work = share * work::per_turn;
}

void refill(World& world) {
    Pace& pace = world.memory.pace;
    world.refill_budget();
    pace.uncounted = 0;
    world.memory.look_below = std::max(pace.allowance, std::int64_t{0}) - light_resume;
}

std::int64_t spent_by_resume(const Memory& memory) {
    return memory.pace.allowance - memory.budget + memory.work / work::per_turn - memory.pace.uncounted;
}

void count_resume(World& world) {
    Pace& pace = world.memory.pace;
    const std::int64_t spent = spent_by_resume(world.memory);
    if (spent <= light_resume || (pace.left_to_step -= spent) >= 0) return;
    pace.left_to_step = step_budget(world) >> part_shift;
    pace.cuts = std::min(pace.cuts + 1, most_halvings);
    set_allowance(world);
}

void add_strain(World& world, std::int64_t wasted) {
    const std::int64_t times_in_budget =
        std::max(step_budget(world) / std::max(wasted, std::int64_t{1}), std::int64_t{1});
    const auto strain = static_cast<std::uint32_t>((1U << (strain_bits + part_shift)) / times_in_budget);
    Pace& pace = world.memory.pace;
    pace.strain = std::min(std::min(pace.strain, most_strain) + std::min(strain, most_strain_for_a_fault), most_strain);
    set_allowance(world);
}

}  // namespace

void renew_step_budget(World& world) {
    world.memory.pace.left_to_step = step_budget(world);
    world.memory.pace.cuts = 0;
    set_allowance(world);
    refill(world);
}

void begin_next_resume(World& world) {
    count_resume(world);
    refill(world);
}

void relieve_strain(Memory& memory) { memory.pace.strain -= std::min(memory.pace.strain, relief_per_frame); }

std::string describe_overrun(const World& world) {
    const Memory& memory = world.memory;
    const bool is_work = work::is_spent(memory);
    const std::int64_t limit = is_work ? memory.most_work / work::per_turn : memory.pace.allowance;
    const bool is_cut = limit < (is_work ? step_budget(world) : world.host.limits.loop_budget);
    return "more than " + std::to_string(limit) +
           (is_work ? " loop turns' worth of copying, searching and printing" : " loop turns and calls") +
           " without a wait" + (is_cut ? ", which is all that other scripts have left of the budget" : "");
}

void note_overrun(World& world) {
    Memory& memory = world.memory;
    const std::int64_t allowance = memory.pace.allowance;
    const std::int64_t most_work = memory.most_work;
    const std::int64_t wasted = work::is_spent(memory) ? most_work / work::per_turn : allowance;
    count_resume(world);
    if (world.budget_faults == 0) add_strain(world, wasted);
    // Halving keeps the sum finite.
    world.budget_faults = std::min(world.budget_faults + 1, most_halvings);
    memory.budget = std::min(allowance >> world.budget_faults, memory.pace.allowance);
    memory.work = std::max(memory.most_work - (most_work >> world.budget_faults), std::int64_t{0});
    memory.pace.uncounted += spent_by_resume(memory);
}

void charge_for_fault(World& world, std::size_t stack_lines) {
    Memory& memory = world.memory;
    // The step pays only what it really takes, since many entities may have one ordinary fault each.
    const std::int64_t real_turns = light_resume + static_cast<std::int64_t>(stack_lines) * 4;
    memory.budget -= turns_per_fault;
    memory.pace.uncounted += turns_per_fault - real_turns;
    memory.ask_for_look();
}

std::uint64_t most_contacts(const World& world) {
    const std::uint32_t cut = std::min(world.memory.pace.strain >> strain_bits, most_halvings_of_contacts);
    return static_cast<std::uint64_t>(step_budget(world) / turns_per_contact) >> cut;
}

void note_too_many_contacts(World& world) {
    add_strain(world, static_cast<std::int64_t>(most_contacts(world)) * turns_per_contact);
}

}  // namespace migoi::runtime

#include "compiler/bulletml/write_commands.hpp"

#include <algorithm>

namespace migoi::compiler::bulletml {
namespace {

using pattern::string_literal;

constexpr double quarter_turn = 90;

Formula added_to(std::string base, const Formula& offset) {
    return offset.literal == 0 ? operand(std::move(base)) : combined(offset, '+', operand(std::move(base)));
}

std::string speed_code(const Quantity& speed) {
    return speed.basis == Basis::relative ? added_to("thread.motion.speed", speed.value).code : speed.value.code;
}

bool contains(const Command& command, const Use* use) {
    const auto* repeat = std::get_if<Repeat>(&command.what);
    if (repeat == nullptr) return std::get_if<Use>(&command.what) == use;
    return std::ranges::any_of(repeat->body, [&](const Command& inner) { return contains(inner, use); });
}

}  // namespace

Formula argument_of(const Use& use, int n) {
    if (use.is_in_place) return parameter(n);
    const auto index = static_cast<std::size_t>(n - 1);
    return index < use.arguments.size() ? use.arguments[index] : number(1);
}

std::string flight_name(const std::string& bullet_name) { return "fly_" + bullet_name; }

void CommandWriter::write_definition(DefinitionId id) {
    const Definition& definition = pattern_.definitions[id];
    write_direction_and_speed(definition);
    write_extras(definition);
    if (definition.kind == Kind::bullet) return write_shot(id);
    if (definition.kind == Kind::fire) write_defaults(definition);
    write_commands(definition.body, id);
}

void CommandWriter::write_bullet_actions(DefinitionId bullet) {
    const std::vector<Command>& actions = pattern_.definitions[bullet].body;
    for (const Command& action : actions) {
        write_command(action, bullet);
        if (&action != &actions.back()) write_gap_after(action, bullet);
    }
}

void CommandWriter::write_until_last_use(DefinitionId action) {
    write_commands_before(behaviours_[action].last_use, pattern_.definitions[action].body, action);
}

void CommandWriter::write_call(const Use& use) {
    const bool is_task = pattern_.definitions[use.target].kind == Kind::action && behaviours_[use.target].waits;
    const std::string arguments = arguments_of(use);
    out_.line("{}{}(thread{}{});", is_task ? "thread = wait " : "", names_[use.target], arguments.empty() ? "" : ", ",
              arguments);
}

void CommandWriter::write_thread_end(DefinitionId root) {
    if (!behaviours_[root].changes) return;
    needs_ |= need::clock;
    out_.come_from(pattern_.definitions[root].origin.line);
    if (pattern_.definitions[root].kind == Kind::bullet) {
        needs_ |= need::coasting;
        out_.open("while (is_changing(thread))");
        out_.line("var length = coast(thread, longest_steering);");
        out_.line("if (is_changing(thread)) wait length frames;");
        out_.close();
    } else {
        out_.line("for (; is_changing(thread); tick(thread)) wait;");
    }
}

void CommandWriter::write_commands(const std::vector<Command>& body, DefinitionId owner) {
    for (const Command& command : body) write_command(command, owner);
}

void CommandWriter::write_command(const Command& command, DefinitionId owner) {
    out_.introduce(command.origin);
    std::visit([&](const auto& what) { write(what, owner); }, command.what);
}

/// A `<repeat>` around `last` never gets to its second round.
void CommandWriter::write_commands_before(const Use* last, const std::vector<Command>& body, DefinitionId owner) {
    auto command = body.begin();
    for (; !contains(*command, last); ++command) write_command(*command, owner);
    out_.introduce(command->origin);
    if (const auto* repeat = std::get_if<Repeat>(&command->what)) write_commands_before(last, repeat->body, owner);
}

void CommandWriter::write(const Wait& wait, DefinitionId owner) {
    if (behaviours_[owner].is_paced) {
        needs_ |= need::clock;
        out_.line("for (begin_wait(thread, {}); thread.lead > 0; tick(thread)) wait nap(thread) frames;",
                  whole(wait.frames));
    } else {
        out_.line("wait {} frames;", whole(wait.frames));
    }
}

void CommandWriter::write(const Vanish& /*vanish*/, DefinitionId /*owner*/) {
    out_.line("me.age = 2;  // Vanishes when bodies next move.");
}

void CommandWriter::write(const ChangeDirection& change, DefinitionId /*owner*/) {
    needs_ |= need::turns;
    const bool is_rate = change.direction.basis == Basis::sequence;
    out_.line("{}(thread, {}, {});", is_rate ? "turn_at_rate" : "turn_to", direction_code(change.direction),
              whole(change.term));
}

void CommandWriter::write(const ChangeSpeed& change, DefinitionId /*owner*/) {
    needs_ |= need::speed_changes;
    const bool is_rate = change.speed.basis == Basis::sequence;
    out_.line("{}(thread, {}, {});", is_rate ? "change_speed_at_rate" : "change_speed_to", speed_code(change.speed),
              whole(change.term));
}

void CommandWriter::write(const Accel& accel, DefinitionId /*owner*/) {
    needs_ |= need::drifts;
    const std::optional<Quantity>& x = pattern_.is_horizontal ? accel.vertical : accel.horizontal;
    std::optional<Quantity> y = pattern_.is_horizontal ? accel.horizontal : accel.vertical;
    if (y && pattern_.is_horizontal) y->value = negated(y->value);
    out_.open("");
    out_.line("int term = {};", whole(accel.term));
    if (x) write_drift("drift_x", *x);
    if (y) write_drift("drift_y", *y);
    out_.close();
}

void CommandWriter::write(const Repeat& repeat, DefinitionId owner) {
    out_.open(fmt::format("for (var round{} in 0..{})", ++open_repeats_, whole(repeat.times, 1)));
    write_commands(repeat.body, owner);
    --open_repeats_;
    out_.close();
}

void CommandWriter::write(const Use& use, DefinitionId /*owner*/) {
    if (pattern_.definitions[use.target].label.empty()) {
        write_definition(use.target);
    } else {
        write_call(use);
    }
}

void CommandWriter::write(const Dangling& dangling, DefinitionId /*owner*/) {
    out_.line("fault({});", string_literal(dangling.message));
}

void CommandWriter::write_drift(std::string_view axis, const Quantity& quantity) {
    const std::string current = fmt::format("thread.motion.{}", axis);
    Formula goal = quantity.value;
    if (quantity.basis == Basis::sequence) goal = combined(goal, '*', operand("double(term)"));
    if (quantity.basis != Basis::absolute) goal = added_to(current, goal);
    out_.come_from(quantity.line);
    out_.line("thread.{} = change_between({}, {}, term, thread.lead);", axis, current, goal.code);
}

void CommandWriter::write_direction_and_speed(const Definition& definition) {
    if (const auto& direction = definition.direction) {
        needs_ |= need::aiming;
        out_.come_from(direction->line);
        out_.line("{}_direction(thread, {});", direction->basis == Basis::sequence ? "step" : "set",
                  direction_code(*direction));
    }
    if (const auto& speed = definition.speed) {
        needs_ |= need::aiming;
        out_.come_from(speed->line);
        out_.line("{}_speed(thread, {});", speed->basis == Basis::sequence ? "step" : "set", speed_code(*speed));
    }
}

void CommandWriter::write_extras(const Definition& definition) {
    for (const Extra& extra : definition.extras) {
        needs_ |= need::extras;
        out_.line("thread.extras[{}] = {};", string_literal(extra.key), string_literal(extra.text));
    }
}

void CommandWriter::write_defaults(const Definition& fire) {
    const auto* use = std::get_if<Use>(&fire.body.front().what);
    if (use == nullptr) return;
    const Definition& bullet = pattern_.definitions[use->target];
    if (!fire.direction && !bullet.direction) out_.line("set_default_direction(thread);");
    if (!fire.speed && !bullet.speed) out_.line("set_speed(thread, 1);");
}

void CommandWriter::write_shot(DefinitionId bullet) {
    out_.come_from(pattern_.definitions[bullet].origin.line);
    if (pattern_.definitions[bullet].body.empty()) {
        needs_ |= need::plain_shots;
        out_.line("shoot(thread);");
    } else {
        needs_ |= need::scripted_shots;
        out_.open("");
        out_.line("var shot = shoot_scripted(thread);");
        out_.line("start detached shot.{}({});", flight_name(names_[bullet]),
                  arguments_of({.target = bullet, .is_in_place = true}));
        out_.line("release(thread, shot);");
        out_.close();
    }
}

/// An action ends when its last command is issued, so a closing `<wait>` that sleeps already covers the gap.
void CommandWriter::write_gap_after(const Command& action, DefinitionId bullet) {
    needs_ |= need::gaps;
    const auto* use = std::get_if<Use>(&action.what);
    out_.line("// The next action starts in a later frame, which the clock does not count.");
    out_.open(use != nullptr && behaviours_[use->target].ends_with_wait ? "if (!thread.has_slept)" : "");
    if (behaviours_[bullet].changes) {
        needs_ |= need::coasting;
        out_.line("wait coast(thread, 1) frames;");
    } else {
        out_.line("wait;");
        out_.line("thread.lead -= 1;");
    }
    out_.close();
}

std::string CommandWriter::direction_code(const Quantity& direction) const {
    if (direction.basis == Basis::aim) return added_to("aim()", direction.value).code;
    if (direction.basis == Basis::relative) return added_to("thread.motion.direction", direction.value).code;
    const bool is_turned = direction.basis == Basis::absolute && pattern_.is_horizontal;
    return is_turned ? combined(direction.value, '-', number(quarter_turn)).code : direction.value.code;
}

std::string CommandWriter::arguments_of(const Use& use) const {
    std::string list;
    for (int n = 1; n <= pattern_.definitions[use.target].parameters; ++n)
        list += (n > 1 ? ", " : "") + argument_of(use, n).code;
    return list;
}

}  // namespace migoi::compiler::bulletml

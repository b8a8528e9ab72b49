#include "runtime/replay/acts.hpp"

namespace migoi::embed {
namespace {

class Operands {
public:
    explicit Operands(const Value::List& all) : all_(all) {}

    [[nodiscard]] const Value& any(std::size_t index) const {
        runtime::live::require(index < all_.size(), "an entry lacks an operand");
        return all_[index];
    }
    [[nodiscard]] Entity entity(std::size_t index) const { return operand<Entity>(all_, index); }
    [[nodiscard]] const std::string& text(std::size_t index) const { return operand<std::string>(all_, index); }
    [[nodiscard]] const Value::List& list(std::size_t index) const { return operand<Value::List>(all_, index); }
    [[nodiscard]] bool is_true(std::size_t index) const { return operand<bool>(all_, index); }
    [[nodiscard]] bool is_given(std::size_t index) const { return any(index).as<std::monostate>() == nullptr; }

    /// It takes two.
    [[nodiscard]] InstanceRef instance(std::size_t index) const {
        return {entity(index), static_cast<std::uint32_t>(operand<std::int64_t>(all_, index + 1))};
    }

    [[nodiscard]] std::vector<Field> fields(std::size_t index) const {
        const Operands names_and_values(list(index));
        std::vector<Field> fields;
        for (std::size_t i = 0; i < list(index).size(); i += 2)
            fields.emplace_back(names_and_values.text(i), names_and_values.any(i + 1));
        return fields;
    }

    /// Each takes three, as for `attach`.
    [[nodiscard]] std::vector<Attachment> attachments() const {
        std::vector<Attachment> all;
        for (std::size_t i = 0; i < all_.size(); i += 3) all.push_back({entity(i + 2), text(i), fields(i + 1)});
        return all;
    }

private:
    const Value::List& all_;
};

}  // namespace

Status do_act(Session& session, const Entry& entry) {
    World& world = session.facade;
    const Operands the(entry.operands);
    switch (entry.act) {
        case Act::step: return world.step(static_cast<float>(operand<double>(entry.operands, 0)));
        case Act::create: return status_of(world.create());
        case Act::spawn: return status_of(world.spawn(the.text(0), the.fields(1)));
        case Act::attach: return status_of(world.attach(the.entity(2), the.text(0), the.fields(1)));
        case Act::attach_together: return world.attach_together(the.attachments());
        case Act::destroy: return world.destroy(the.entity(0));
        case Act::set:
            return the.is_given(2) ? world.set(the.instance(2), the.text(0), the.any(1))
                                   : world.set(the.text(0), the.any(1));
        case Act::call:
        case Act::start: return run_by_key(session, entry.act, the.text(0), the.instance(1), the.list(3));
        case Act::start_main: return status_of(world.start_main());
        case Act::cancel: return world.cancel(static_cast<Fiber>(operand<std::int64_t>(entry.operands, 0)));
        case Act::go: return world.go(the.instance(0), the.text(2));
        case Act::hold_entity: return the.is_true(1) ? world.pause(the.entity(0)) : world.resume(the.entity(0));
        case Act::hold_track:
            return the.is_true(3) ? world.pause(the.instance(0), the.text(2))
                                  : world.resume(the.instance(0), the.text(2));
        case Act::send:
            return the.is_given(3) ? world.send(the.entity(3), core::id_of(the.text(0)), the.any(1), the.entity(2))
                                   : world.broadcast(core::id_of(the.text(0)), the.any(1), the.entity(2));
        default: return signal_game(session);
    }
}

}  // namespace migoi::embed

#include "runtime/state_walk.hpp"

#include <array>

#include <migoi/detail/entities.hpp>
#include <migoi/detail/waits.hpp>

#include "runtime/frames.hpp"
#include "runtime/states.hpp"
#include "runtime/value_text.hpp"

namespace migoi::runtime {
namespace {

using core::offset_by;
using core::TypeKind;

/// Visits a part for as long as it lives.
class Part {
public:
    Part(StateVisitor& visitor, std::string_view name, std::optional<std::uint64_t> number = {}) : visitor_(visitor) {
        visitor.enter(name, number);
    }
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    ~Part() { visitor_.leave(); }

    StateVisitor* operator->() const { return &visitor_; }

private:
    StateVisitor& visitor_;
};

class Walker {
public:
    Walker(const World& world, StateVisitor& visitor) : world_(world), memory_(world.memory), visitor_(visitor) {}

    void walk() {
        integer("frame", memory_.frame);
        Part(visitor_, "time")->real(memory_.time);
        integer("random", static_cast<std::int64_t>(memory_.random));
        for (const core::FileInfo& file : world_.description.files)
            fields(file.variables, memory_.variables + file.variables_offset, 0);
        for (std::uint32_t slot = 1; slot < memory_.entity_slots; ++slot) {
            if (memory_.entities[slot].life == Life::alive) entity(memory_.entities[slot]);
        }
    }

private:
    void integer(std::string_view name, std::int64_t number) { Part(visitor_, name)->integer(number); }

    void fields(std::span<const core::FieldInfo> all, const void* base, std::uint32_t depth) {
        for (const core::FieldInfo& field : all) {
            const Part part(visitor_, field.name);
            value(world_.program->type(field.type), offset_by(base, field.offset), depth + 1);
        }
    }

    void value(core::Type type, const void* at, std::uint32_t depth) {
        if (depth > detail::max_value_depth) return;
        if (type->kind == TypeKind::timer) {
            integer("frame", core::as<detail::Timer>(at).frame);
            integer("has_run", core::as<detail::Timer>(at).has_run);
            Part(visitor_, "time")->real(core::as<detail::Timer>(at).time);
        } else if (!has_parts(type)) {
            visitor_.value(type, at);
        } else if (type->kind == TypeKind::map) {
            entries(type, core::as<detail::MapTable*>(at), depth);
        } else if (type->element != core::none) {
            elements(type.element(), type.items(at), depth);
        } else {
            fields(type->fields, at, depth);
        }
    }

    void elements(core::Type type, detail::Items items, std::uint32_t depth) {
        integer("length", items.size);
        for (std::uint32_t i = 0; i < items.size; ++i) {
            const Part part(visitor_, "", i);
            value(type, detail::item_at(items.data, i, type.size()), depth + 1);
        }
    }

    void entries(core::Type type, detail::MapTable* table, std::uint32_t depth) {
        const auto ops = type.entries();
        integer("length", table != nullptr ? table->count : 0);
        std::uint64_t number = 0;
        detail::maps::for_each_entry(table, ops, [&](void* entry) {
            const Part part(visitor_, "", number++);
            for (const bool is_key : {true, false}) {
                const Part half(visitor_, is_key ? "key" : "value");
                value(is_key ? type.key() : type.element(), is_key ? decltype(ops)::key_in(entry) : ops.value_in(entry),
                      depth + 1);
            }
        });
    }

    void entity(const EntityRecord& record) {
        const Part part(visitor_, "entity", record.serial);
        integer("paused", record.paused ? 1 : 0);
        if (record.body != 0) body(record.body);
        for (Instance* at = record.first_instance; at != nullptr; at = at->migoi_next_on_entity) instance(*at);
        for (StrandId root = record.first_fiber; root != 0; root = memory_.strand(root).next)
            strand(memory_.strand(root));
    }

    void body(std::uint32_t row) {
#define MIGOI_WALK_COLUMN(name, Type, script_type)                                           \
    {                                                                                        \
        constexpr Id type = make_id(script_type, sizeof(script_type) - 1);                   \
        Part(visitor_, #name)->value(world_.program->type(type), &memory_.bodies.name[row]); \
    }
        MIGOI_BODY_PROPERTIES(MIGOI_WALK_COLUMN)
#undef MIGOI_WALK_COLUMN
    }

    void instance(Instance& instance) {
        const core::ModelInfo& model = world_.description.models[instance.migoi_model];
        const Part part(visitor_, model.name);
        fields(model.variables, &instance, 0);
        const auto name_of = [&](std::uint16_t state) {
            return state != no_state ? std::string_view(model.states[state].name) : "null";
        };
        for (std::size_t index = 0; index < model.tracks.size(); ++index) {
            const Track& track = tracks_of(world_, instance)[index];
            const Part track_part(visitor_, model.tracks[index].name);
            Part(visitor_, "current_state")->word(name_of(track.current));
            Part(visitor_, "previous_state")->word(name_of(track.previous));
            Part(visitor_, "bound_for")->word(name_of(track.bound_for));
            integer("change", static_cast<int>(track.change));
            integer("has_entered", track.has_entered ? 1 : 0);
        }
    }

    void strand(const Strand& strand) {
        constexpr std::array kinds{"fiber", "track", "branch"};
        const Part part(visitor_, kinds.at(static_cast<std::size_t>(strand.kind)), strand.serial);
        integer("flags", strand.flags);
        integer("owner", strand.parent != 0 ? serial_of(strand.parent) : 0);
        for (Frame* at = strand.leaf; at != nullptr; at = at->migoi_caller) {
            frame(*at);
            if (routine_of(world_, *at).kind == core::RoutineKind::branch) break;
        }
        wait(strand);
    }

    void wait(const Strand& strand) {
        integer("wait", static_cast<int>(strand.wait));
        if (strand.wait == Wait::frames) integer("wake_frame", strand.wake_frame);
        if (strand.wait == Wait::seconds) Part(visitor_, "deadline")->real(strand.deadline);
        if (strand.wait == Wait::waiter && strand.waiter->event == core::none)
            integer("fiber", serial_of(strand.waiter->source));
        if (strand.wait == Wait::waiter && strand.waiter->event != core::none) {
            Part(visitor_, "event")->word(world_.description.types[strand.waiter->event].name);
            integer("on", static_cast<std::int64_t>(memory_.entities[strand.waiter->source].serial));
        }
        if (strand.wait != Wait::branches) return;
        for (StrandId id = strand.first_branch; id != 0; id = memory_.strand(id).next) this->strand(memory_.strand(id));
    }

    void frame(const Frame& frame) {
        const core::RoutineInfo& routine = routine_of(world_, frame);
        const Part part(visitor_, routine.key);
        integer("resume_point", frame.migoi_resume);
        if (frame.migoi_resume == 0) return fields(std::span(routine.slots).first(routine.parameter_slots), &frame, 0);
        for (const std::uint32_t slot : resume_point_of(world_, frame).live_slots)
            fields({&routine.slots[slot], 1}, &frame, 0);
    }

    [[nodiscard]] std::int64_t serial_of(StrandId id) const {
        return static_cast<std::int64_t>(memory_.strand(id).serial);
    }

    const World& world_;
    const Memory& memory_;
    StateVisitor& visitor_;
};

}  // namespace

void walk_state(const World& world, StateVisitor& visitor) { Walker(world, visitor).walk(); }

}  // namespace migoi::runtime

#include "runtime/live/state_walk.hpp"

#include <map>

#include <migoi/detail/entities.hpp>

#include "runtime/components.hpp"
#include "runtime/frames.hpp"
#include "runtime/live/value_writer.hpp"
#include "runtime/states.hpp"
#include "runtime/steering.hpp"

namespace migoi::runtime {
namespace {

using namespace live;

// One is cast to the other, here and in a migration.
#define MIGOI_SAME(change) (static_cast<int>(Track::Change::change) == static_cast<int>(SavedChange::change))
static_assert(MIGOI_SAME(none) && MIGOI_SAME(now) && MIGOI_SAME(next_frame) && MIGOI_SAME(stop));
#undef MIGOI_SAME

OneBased one_based(std::uint16_t state) { return state != no_state ? state + 1U : 0; }

class Walker {
public:
    explicit Walker(const World& world)
        : world_(world),
          memory_(world.memory),
          body_(body_properties(*world.program, world.memory.steered_rows != 0)),
          uses_(*world.program),
          values_(world.memory, uses_, image_.state.blocks) {}

    Image walk() {
        SavedState& state = image_.state;
        state = {memory_.frame,         memory_.time,           memory_.dt,
                 memory_.random,        memory_.has_fixed_rand, memory_.fixed_rand,
                 memory_.entities_made, memory_.instances_made, memory_.strands_made};
        state.strain = memory_.pace.strain;
        for (const core::FileInfo& file : world_.description.files) {
            for (const core::FieldInfo& variable : file.variables)
                write(state.variables, variable, memory_.variables + file.variables_offset);
        }
        state.entities.reserve(memory_.entity_slots);
        for (std::uint32_t slot = 1; slot < memory_.entity_slots; ++slot)
            state.entities.push_back(entity(memory_.entities[slot]));
        for (std::uint32_t slot = memory_.first_free_entity; slot != 0; slot = memory_.entities[slot].next_free)
            state.free_slots.push_back(slot);
        state.roots.reserve(memory_.live_strands);
        for (StrandId id = 1; id <= memory_.last_root; ++id) {
            if (memory_.root(id).wait != Wait::ended) state.roots.push_back(root(memory_.root(id)));
        }
        add_stores();
        image_.schema = make_schema(uses_, body_);
        return std::move(image_);
    }

private:
    void write(Values& out, const core::FieldInfo& field, const void* base) {
        if (!field.is_const) values_.write(out, world_.program->type(field.type), core::offset_by(base, field.offset));
    }

    void add_stores() {
        std::map<std::string_view, StoreView> by_name;
        for (const StoreView& store : stores_of(world_)) {
            if (store.rows.count != 0) by_name.emplace(store.info.name, store);
        }
        for (const auto& [name, store] : by_name) {
            SavedStore& saved = image_.state.stores.emplace_back(SavedStore{store.info.name, uses_.types(store.type)});
            for (std::uint32_t row = 0; row < store.rows.count; ++row) {
                saved.slots.push_back(store.rows.entities[row].slot);
                values_.write(saved.rows, store.type, store.rows.at(row));
            }
        }
    }

    SavedEntity entity(const EntityRecord& record) {
        SavedEntity saved{record.generation, record.life == Life::alive, record.serial, record.paused,
                          record.launching};
        if (!saved.is_alive) return saved;
        if (record.body != 0) saved.body = body(record.body);
        for (const Instance* at = record.first_instance; at != nullptr; at = at->migoi_next_on_entity) {
            saved.instances.push_back({uses_.models(at->migoi_model), at->migoi_serial});
            for (const core::FieldInfo& variable : world_.description.models[at->migoi_model].variables)
                write(saved.instances.back().variables, variable, at);
        }
        return saved;
    }

    Values body(std::uint32_t row) {
        Values saved;
        auto property = body_.begin();
#define MIGOI_WALK_COLUMN(name, Type, script_type) write(saved, *property++, &memory_.bodies.name[row]);
        MIGOI_BODY_PROPERTIES(MIGOI_WALK_COLUMN)
#undef MIGOI_WALK_COLUMN
        if (property == body_.end()) return saved;
        const Steering steering = steering_of(memory_, row);
#define MIGOI_WALK_STEERING(name, Type, script_type) write(saved, *property++, &steering.name);
        MIGOI_STEERING_PROPERTIES(MIGOI_WALK_STEERING)
#undef MIGOI_WALK_STEERING
        return saved;
    }

    SavedRoot root(const Strand& root) {
        SavedRoot saved{root.entity, root.kind == Strand::Kind::track};
        if (saved.is_track) saved.track = track(root);
        saved.owner = root.parent != 0 ? memory_.strand(root.parent).serial : 0;
        saved.is_for_next_state = root.has(Strand::for_next_state);
        saved.strand = strand(root);
        return saved;
    }

    [[nodiscard]] SavedTrack track(const Strand& root) const {
        const Track& track = track_of(world_, root);
        return {.instance = root.ordinal(),
                .index = root.track,
                .current = one_based(track.current),
                .previous = one_based(track.previous),
                .bound_for = one_based(track.bound_for),
                .change = static_cast<SavedChange>(track.change),
                .must_change = root.has(Strand::must_change),
                .has_entered = track.has_entered,
                .is_final = track.is_final,
                .is_paused = root.has(Strand::track_paused)};
    }

    SavedStrand strand(const Strand& strand) {
        SavedStrand saved{strand.serial};
        for (const Frame* at = strand.leaf; at != nullptr; at = at->migoi_caller) {
            saved.frames.push_back(frame(*at));
            if (routine_of(world_, *at).kind != core::RoutineKind::branch) continue;
            const std::vector<std::uint32_t>& all = resume_point_of(world_, *at->migoi_caller).branches;
            saved.place = static_cast<std::uint32_t>(std::ranges::find(all, at->migoi_routine) - all.begin());
            break;
        }
        std::ranges::reverse(saved.frames);
        add_wait(strand, saved);
        return saved;
    }

    void add_wait(const Strand& waiting, SavedStrand& saved) {
        if (waiting.wait == Wait::ready) {
            saved.awaits = Awaits::turn;
        } else if (waiting.wait == Wait::frames) {
            saved.awaits = Awaits::frame;
            saved.wake_frame = waiting.wake_frame;
        } else if (waiting.wait == Wait::seconds) {
            saved.awaits = Awaits::deadline;
            saved.deadline = waiting.deadline;
        } else if (waiting.wait == Wait::waiter) {
            const Waiter& waiter = *waiting.waiter;
            saved.awaits = waiter.event != core::none ? Awaits::event : Awaits::fiber;
            saved.source = waiter.event != core::none ? waiter.source : memory_.strand(waiter.source).serial;
        } else if (waiting.wait == Wait::branches) {
            saved.awaits = Awaits::branches;
            for (StrandId id = waiting.first_branch; id != 0; id = memory_.strand(id).next)
                saved.branches.push_back(strand(memory_.strand(id)));
        }
    }

    SavedFrame frame(const Frame& frame) {
        const core::RoutineInfo& routine = routine_of(world_, frame);
        SavedFrame saved{uses_.routines(frame.migoi_routine), frame.migoi_resume};
        if (const Instance* self = self_of(world_, frame))
            saved.self = (self->migoi_handle.slot >> detail::ordinal_shift) + 1;
        if (frame.migoi_resume == 0) {
            for (std::uint32_t slot = 0; slot < routine.parameter_slots; ++slot)
                write(saved.locals, routine.slots[slot], &frame);
        } else {
            for (const std::uint32_t slot : resume_point_of(world_, frame).live_slots)
                write(saved.locals, routine.slots[slot], &frame);
        }
        return saved;
    }

    const World& world_;
    const Memory& memory_;
    std::vector<core::FieldInfo> body_;
    Image image_;
    Uses uses_;
    ValueWriter values_;
};

}  // namespace

bool is_between_steps(const World& world) {
    return world.memory.turns_taken == 0 && world.running == 0 && world.owner == running_strand &&
           (!world.components || world.components->holes.empty());
}

Image walk_state(const World& world) { return Walker(world).walk(); }

}  // namespace migoi::runtime

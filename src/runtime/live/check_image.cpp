#include "runtime/live/check_image.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <tuple>
#include <unordered_set>

#include <migoi/detail/world_state.hpp>

#include "runtime/live/bytes.hpp"

namespace migoi::runtime::live {
namespace {

using core::TypeKind;
using core::WaitKind;

/// Far from wrapping around, after which a stale handle would name a stranger.
constexpr std::uint32_t oldest_generation = 0xf0000000;
constexpr std::uint64_t highest_serial = std::uint64_t{1} << 62;
constexpr const char* too_old = "it is older than a world can be";
/// A report has the name of a variable's model in front of the variable's own.
constexpr std::uint64_t most_bytes_of_prefixes = 64 << 20;
constexpr std::size_t most_instances = std::size_t{1} << (32 - detail::ordinal_shift);

bool has_fields(TypeKind kind) {
    return kind == TypeKind::structure || kind == TypeKind::tuple || kind == TypeKind::vec2 || kind == TypeKind::vec3 ||
           kind == TypeKind::mat4;
}

bool can_await(WaitKind kind, Awaits awaits) {
    switch (awaits) {
        case Awaits::turn: return kind != WaitKind::task;
        case Awaits::frame:
        case Awaits::deadline:
            return kind == WaitKind::frames || kind == WaitKind::seconds || kind == WaitKind::until ||
                   kind == WaitKind::next_turn;
        case Awaits::event: return kind == WaitKind::event;
        case Awaits::fiber: return kind == WaitKind::fiber || kind == WaitKind::remote_task;
        case Awaits::branches: return kind == WaitKind::race || kind == WaitKind::sync;
        default: return false;
    }
}

class Checker {
public:
    explicit Checker(const Image& image) : schema_(image.schema), state_(image.state) {}

    void check() {
        check_schema();
        check_clock();
        for (const SavedBlock& block : state_.blocks) {
            check_type(block.type);
            require(block.count != 0 && block.count <= block.items.size(), "a block's length is wrong");
        }
        check_entities();
        check_free_slots();
        check_stores();
        std::uint64_t newest = 0;
        for (const SavedRoot& root : state_.roots) {
            require(root.strand.serial > newest, "the fibers are out of order");
            newest = root.strand.serial;
            check_root(root);
        }
    }

private:
    void check_type(std::uint32_t type) const { require(type < schema_.types.size(), "a type is missing"); }

    template <class Field>
    void check_fields(const std::vector<Field>& fields) const {
        for (const SavedField& field : fields) check_type(field.type);
    }

    void check_clock() const {
        require(state_.frame >= 0, "the frame is negative");
        require(state_.time >= 0 && std::isfinite(state_.time) && state_.dt >= 0 &&
                    state_.dt <= std::numeric_limits<float>::max(),
                "its time is negative or no finite number");
        require(std::max({state_.entities_made, state_.instances_made, state_.strands_made}) <= highest_serial,
                too_old);
    }

    void check_schema() const {
        for (const SavedType& type : schema_.types) {
            check_type(type.element);
            check_type(type.key);
            check_fields(type.fields);
            require(type.fields.empty() || has_fields(type.kind), "a type has fields that it cannot have");
            require((type.count != 0) == (type.kind == TypeKind::fixed_array || type.kind == TypeKind::bit_array),
                    "a type's length is wrong");
        }
        check_fields(schema_.variables);
        check_fields(schema_.body);
        std::uint64_t bytes_of_prefixes = 0;
        for (const SavedModel& model : schema_.models) {
            check_fields(model.variables);
            bytes_of_prefixes += model.name.size() * model.variables.size();
            require(bytes_of_prefixes <= most_bytes_of_prefixes, "its names are too long");
            require(model.initial_states.size() == model.tracks.size(), "a track lacks its initial state");
        }
        for (const SavedRoutine& routine : schema_.routines) {
            check_fields(routine.parameters);
            for (const SavedWait& wait : routine.waits) {
                check_fields(wait.locals);
                require(wait.result <= wait.locals.size(), "a wait's result is none of its locals");
            }
        }
    }

    void check_entities() const {
        require(state_.entities.size() <= detail::slot_mask, "it has too many entities");
        std::unordered_set<std::uint64_t> serials;
        for (const SavedEntity& entity : state_.entities) {
            require(entity.generation != 0, "a generation is out of range");
            require(entity.generation <= oldest_generation, too_old);
            if (!entity.is_alive) continue;
            require(entity.serial < state_.entities_made && serials.insert(entity.serial).second,
                    "an entity's number is wrong");
            require(entity.instances.size() <= most_instances, "an entity has too many models");
            const SavedInstance* older = nullptr;
            for (const SavedInstance& instance : entity.instances) {
                require(instance.model < schema_.models.size(), "a model is missing");
                require(
                    instance.serial < state_.instances_made && (older == nullptr || older->serial < instance.serial),
                    "an entity's models are out of order");
                older = &instance;
            }
        }
    }

    void check_free_slots() const {
        std::vector<bool> is_free(state_.entities.size() + 1);
        for (const std::uint32_t slot : state_.free_slots) {
            require(slot != 0 && slot < is_free.size() && !is_free[slot], "a free slot is wrong");
            is_free[slot] = true;
        }
        for (std::size_t slot = 1; slot < is_free.size(); ++slot)
            require(is_free[slot] != state_.entity_at(slot).is_alive, "a slot is neither used nor free");
    }

    void check_stores() const {
        const SavedStore* previous = nullptr;
        for (const SavedStore& store : state_.stores) {
            check_type(store.type);
            require(previous == nullptr || previous->name < store.name, "the components are out of order");
            previous = &store;
            std::unordered_set<std::uint64_t> owners;
            for (const std::uint32_t slot : store.slots)
                require(owners.insert(living(slot).serial).second, "an entity has a component twice");
        }
    }

    [[nodiscard]] const SavedEntity& living(std::uint64_t slot) const {
        require(slot != 0 && slot <= state_.entities.size() && state_.entity_at(slot).is_alive,
                "a fiber or component refers to an entity that is not alive");
        return state_.entity_at(slot);
    }

    void check_root(const SavedRoot& root) {
        const SavedEntity& entity = living(root.entity);
        require(root.owner < root.strand.serial, "a fiber is older than its owner");
        if (root.is_track) check_track(root, entity);
        require(root.is_track || !root.strand.frames.empty(), "a fiber has nothing to run");
        check_strand(root.strand, root, entity);
    }

    void check_track(const SavedRoot& root, const SavedEntity& entity) {
        const SavedTrack& track = root.track;
        require(track.instance < entity.instances.size(), "a track belongs to no model");
        const SavedModel& model = schema_.models[entity.instances[track.instance].model];
        require(track.index < model.tracks.size() && tracks_.emplace(root.entity, track.instance, track.index).second,
                "a track is not one of its model's");
        for (const OneBased state : {track.current, track.previous, track.bound_for})
            require(state <= model.states.size(), "a state is missing");

        const SavedStrand& strand = root.strand;
        require(track.has_entered ? track.current != 0 : strand.frames.empty(), "a track runs outside any state");
        const bool is_stopping = track.change == SavedChange::stop && track.must_change;
        const bool has_stopped = track.change == SavedChange::none && !track.must_change && track.current == 0 &&
                                 strand.awaits == Awaits::nothing;
        require(track.bound_for != 0 ? track.change != SavedChange::stop : is_stopping || has_stopped,
                "a track is bound for no state");
    }

    /// The times of a paused strand count from the moment of the pause.
    void check_times(const SavedStrand& strand, bool is_paused) const {
        const std::int64_t first = is_paused ? -state_.frame : 0;
        require(strand.wake_frame >= first && strand.wake_frame <= first + state_.frame + INT32_MAX &&
                    !std::isnan(strand.deadline),
                "a wait ends at no time that it could");
    }

    void check_strand(const SavedStrand& strand, const SavedRoot& root, const SavedEntity& entity) {
        require(strand.serial <= state_.strands_made && strands_.insert(strand.serial).second,
                "a fiber's number is wrong");
        check_times(strand, entity.is_paused || root.track.is_paused);
        if (strand.awaits == Awaits::event) static_cast<void>(living(strand.source));
        require(strand.awaits != Awaits::fiber || strand.source != root.strand.serial, "a fiber waits for itself");

        const SavedWait* wait = nullptr;
        for (const SavedFrame& frame : strand.frames) {
            require(&frame == strand.frames.data() || (wait != nullptr && wait->kind == WaitKind::task),
                    "a task has a caller that does not wait for it");
            require(frame.routine < schema_.routines.size() && frame.self <= entity.instances.size() &&
                        frame.wait <= schema_.routines[frame.routine].waits.size(),
                    "a routine, its model or its wait is missing");
            wait = frame.wait != 0 ? &schema_.routines[frame.routine].waits[frame.wait - 1] : nullptr;
        }
        const bool is_idle = strand.awaits == Awaits::frame || strand.awaits == Awaits::nothing;
        require(wait != nullptr ? can_await(wait->kind, strand.awaits)
                                : strand.awaits == Awaits::turn || (strand.frames.empty() && is_idle),
                "a fiber waits for something other than its wait says");

        std::uint32_t first_free_place = 0;
        for (const SavedStrand& branch : strand.branches) {
            require(wait != nullptr && branch.place >= first_free_place && branch.place < wait->branches &&
                        !branch.frames.empty(),
                    "a branch is not one of its wait's");
            require(branch.serial > strand.serial, "a branch is older than its wait");
            first_free_place = branch.place + 1;
            check_strand(branch, root, entity);
        }
    }

    const Schema& schema_;
    const SavedState& state_;
    std::unordered_set<std::uint64_t> strands_;
    std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> tracks_;
};

}  // namespace

void check_image(const Image& image) { Checker(image).check(); }

}  // namespace migoi::runtime::live

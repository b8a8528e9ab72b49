#include "runtime/live/outline.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <unordered_map>

#include <migoi/detail/entities.hpp>

#include "core/number_text.hpp"
#include "runtime/live/saved_values.hpp"

namespace migoi::runtime::live {
namespace {

using core::TypeKind;
using std::to_string;
using Branch = Outline::Branch;
using Leaf = Outline::Leaf;

class Outliner {
public:
    Outliner(const Image& image, Outline& outline)
        : schema_(image.schema), state_(image.state), values_(image), out_(outline) {
        for (const std::string& name : schema_.names) names_[static_cast<std::uint64_t>(core::id_of(name))] = name;
        for (const SavedType& type : schema_.types) {
            for (const SavedMember& member : type.members) members_.try_emplace({&type, member.value}, member.name);
        }
    }

    void outline() {
        branch("variables", Branch::group, [&] { fields(schema_.variables, state_.variables); });
        std::vector<std::vector<const SavedRoot*>> roots(state_.entities.size());
        for (const SavedRoot& root : state_.roots) roots[root.entity - 1].push_back(&root);
        branch("entities", Branch::group, [&] {
            for (std::uint32_t slot = 1; slot <= state_.entities.size(); ++slot) {
                if (state_.entity_at(slot).is_alive) entity(slot, roots[slot - 1]);
            }
        });
        branch("components", Branch::record, [&] {
            for (const SavedStore& each : state_.stores) branch(each.name, Branch::record, [&] { store(each); });
        });
        branch("world", Branch::record, [&] { world(); });
    }

private:
    template <class Parts>
    void branch(std::string_view name, Branch kind, Parts add_parts) {
        out_.open(name, kind);
        add_parts();
        out_.close();
    }

    template <class Integer>
    void number(std::string_view name, Integer value) {
        out_.add(name, Leaf::literal, to_string(value));
    }
    void real(std::string_view name, double value, bool is_single = false) {
        out_.add(name, std::isfinite(value) ? Leaf::literal : Leaf::word, core::real_text(value, is_single));
    }
    void truth(std::string_view name, bool value) { out_.add(name, Leaf::literal, value ? "true" : "false"); }
    void word(std::string_view name, std::string_view value) { out_.add(name, Leaf::word, value); }
    void null(std::string_view name) { out_.add(name, Leaf::literal, "null"); }
    void flag(std::string_view name, bool is_set) {
        if (is_set) truth(name, true);
    }

    [[nodiscard]] std::string entity_name(std::uint64_t slot) const {
        return "entity#" + to_string(state_.entity_at(slot).serial);
    }

    /// A model that an entity holds more than once is told apart by its place.
    [[nodiscard]] std::string instance_name(const SavedEntity& entity, std::size_t ordinal) const {
        const std::uint32_t model = entity.instances[ordinal].model;
        const bool is_first = std::ranges::find(entity.instances, model, &SavedInstance::model) ==
                              entity.instances.begin() + static_cast<std::ptrdiff_t>(ordinal);
        return schema_.models[model].name + (is_first ? "" : "@" + to_string(ordinal));
    }

    void store(const SavedStore& components) {
        Cursor in(components.rows);
        for (const std::uint32_t slot : components.slots) value(entity_name(slot), in, components.type);
    }

    void world() {
        number("frame", state_.frame);
        real("time", state_.time);
        real("dt", state_.dt, true);
        word("random", to_string(state_.random));
        if (state_.has_fixed_rand) real("fixed_rand", state_.fixed_rand);
        if (state_.strain != 0) number("strain", state_.strain);
        number("entities_made", state_.entities_made);
        number("instances_made", state_.instances_made);
        number("fibers_made", state_.strands_made);
        branch("free_slots", Branch::list, [&] {
            for (const std::uint32_t slot : state_.free_slots)
                word("", slot_text(slot, state_.entity_at(slot).generation));
        });
    }

    static std::string slot_text(std::uint32_t slot, std::uint32_t generation) {
        return "slot " + to_string(slot) + ", generation " + to_string(generation);
    }

    void entity(std::uint32_t slot, const std::vector<const SavedRoot*>& roots) {
        const SavedEntity& entity = state_.entity_at(slot);
        out_.open(entity_name(slot), Branch::record);
        word("handle", slot_text(slot, entity.generation));
        flag("paused", entity.is_paused);
        flag("launching", entity.is_launching);
        if (!entity.body.empty()) branch("body", Branch::group, [&] { fields(schema_.body, entity.body); });
        for (std::size_t ordinal = 0; ordinal < entity.instances.size(); ++ordinal) {
            const SavedInstance& instance = entity.instances[ordinal];
            branch(instance_name(entity, ordinal), Branch::record,
                   [&] { fields(schema_.models[instance.model].variables, instance.variables); });
        }
        for (const SavedRoot* root : roots) {
            out_.open((root->is_track ? "track#" : "fiber#") + to_string(root->strand.serial), Branch::record);
            if (root->is_track) track(root->track, entity);
            if (root->owner != 0) number("owner", root->owner);
            flag("for_next_state", root->is_for_next_state);
            strand(root->strand);
            out_.close();
        }
        out_.close();
    }

    void track(const SavedTrack& track, const SavedEntity& entity) {
        const SavedModel& model = schema_.models[entity.instances[track.instance].model];
        const auto state = [&](std::string_view name, OneBased index) {
            index != 0 ? word(name, model.states[index - 1]) : null(name);
        };
        word("name", instance_name(entity, track.instance) + "." + model.tracks[track.index]);
        state("state", track.current);
        state("previous_state", track.previous);
        if (track.change != SavedChange::none) {
            constexpr std::array changes{"none", "goto", "goto next", "stop"};
            word("change", changes.at(static_cast<std::size_t>(track.change)));
            state("bound_for", track.bound_for);
        }
        truth("has_entered", track.has_entered);
        flag("paused", track.is_paused);
    }

    [[nodiscard]] std::string awaited(const SavedStrand& strand) const {
        switch (strand.awaits) {
            case Awaits::turn: return "its turn";
            case Awaits::frame: return "frame " + to_string(strand.wake_frame);
            case Awaits::deadline: return "time " + core::real_text(strand.deadline, false);
            case Awaits::event: return "an event on " + entity_name(strand.source);
            case Awaits::fiber: return "fiber#" + to_string(strand.source);
            case Awaits::branches: return "its branches";
            default: return "nothing";
        }
    }

    void strand(const SavedStrand& waiting) {
        const Nesting nesting(depth_);
        word("awaits", awaited(waiting));
        branch("stack", Branch::list, [&] {
            for (const SavedFrame& each : waiting.frames) branch("", Branch::record, [&] { frame(each); });
        });
        for (const SavedStrand& each : waiting.branches)
            branch("branch#" + to_string(each.serial), Branch::record, [&] { strand(each); });
    }

    void frame(const SavedFrame& frame) {
        const SavedRoutine& routine = schema_.routines[frame.routine];
        word("routine", routine.key);
        if (frame.wait != 0) {
            const SavedWait& wait = routine.waits[frame.wait - 1];
            number("line", wait.line);
            if (!wait.label.empty()) word("label", wait.label);
            if (wait.kind == core::WaitKind::event) word("event", wait.callee);
        }
        branch("locals", Branch::record, [&] { fields(routine.locals_at(frame.wait), frame.locals); });
    }

    /// Locals can be namesakes, which are numbered.
    template <class Field>
    void fields(const std::vector<Field>& all, const Values& encoded) {
        std::unordered_map<std::string_view, int> seen;
        Cursor in(encoded);
        for (const SavedField& field : all) {
            const int earlier = seen[field.name]++;
            value(field.name + (earlier == 0 ? "" : "@" + to_string(earlier)), in, field.type);
        }
    }

    void value(std::string_view name, Cursor& in, std::uint32_t index) {
        const Nesting nesting(depth_);
        const SavedType& type = values_.type(index);
        if (is_scalar(type.kind)) return scalar(name, read_scalar(in, type.kind), type);
        switch (type.kind) {
            case TypeKind::entity:
            case TypeKind::handle: return handle(name, values_.handle(in, type.kind), type.kind);
            case TypeKind::timer: return timer(name, read_timer(in));
            case TypeKind::bit_array: return bits(name, read_bits(in, type), type.count);
            case TypeKind::fixed_array: return items(name, in, type.count, type);
            case TypeKind::string: {
                Sequence text = values_.text(in, index);
                return out_.add(name, Leaf::text, text.items.bytes(text.count));
            }
            case TypeKind::array:
            case TypeKind::map: {
                Sequence all = values_.contents(in, index);
                return items(name, all.items, all.count, type);
            }
            default:
                if (type.fields.empty()) in.number();
                out_.open(name, Branch::record);
                for (const SavedField& field : type.fields) value(field.name, in, field.type);
                out_.close();
        }
    }

    void items(std::string_view name, Cursor& in, std::uint32_t count, const SavedType& type) {
        out_.open(name, Branch::list);
        for (std::uint32_t i = 0; i < count; ++i) {
            if (type.kind != TypeKind::map) {
                value("", in, type.element);
                continue;
            }
            out_.open("", Branch::record);
            value("key", in, type.key);
            value("value", in, type.element);
            out_.close();
        }
        out_.close();
    }

    void bits(std::string_view name, std::string_view bytes, std::uint32_t count) {
        branch(name, Branch::list, [&] {
            for (std::uint32_t i = 0; i < count; ++i) truth("", (bytes[i / 8] >> (i % 8) & 1) != 0);
        });
    }

    void timer(std::string_view name, const detail::Timer& timer) {
        if (timer.has_run == 0) return null(name);
        word(name, "ran in frame " + to_string(timer.frame) + ", at " + core::real_text(timer.time, false));
    }

    void handle(std::string_view name, Entity handle, TypeKind kind) {
        if (handle.is_null()) return null(name);
        const std::uint32_t slot = detail::slot_of(handle);
        if (!values_.is_alive(handle)) return word(name, "destroyed (" + slot_text(slot, handle.generation) + ")");
        if (kind == TypeKind::entity) return word(name, entity_name(slot));
        word(name,
             entity_name(slot) + "." + instance_name(state_.entity_at(slot), handle.slot >> detail::ordinal_shift));
    }

    void scalar(std::string_view name, std::uint64_t bits, const SavedType& type) {
        const auto signed_bits = static_cast<std::int64_t>(bits);
        if (type.kind == TypeKind::boolean) return truth(name, bits != 0);
        if (is_real(type.kind)) return real(name, real_of(bits, type.kind), type.kind == TypeKind::float32);
        if (const auto member = members_.find({&type, signed_bits}); member != members_.end())
            return word(name, member->second);
        if (is_signed(type.kind)) return number(name, signed_bits);
        if (is_integer(type.kind)) return number(name, bits);
        if (bits == 0) return null(name);
        if (type.kind == TypeKind::fiber) return word(name, "fiber#" + to_string(bits));
        const auto known = names_.find(bits);
        word(name, known != names_.end() ? std::string(known->second) : "#" + to_string(bits));
    }

    const Schema& schema_;
    const SavedState& state_;
    SavedValues values_;
    Outline& out_;
    std::unordered_map<std::uint64_t, std::string_view> names_;
    std::map<std::pair<const SavedType*, std::int64_t>, std::string_view> members_;
    std::uint32_t depth_ = 0;
};

}  // namespace

void outline_save(const Save& save, Outline& outline) {
    Outliner(save.image, outline).outline();
    outline.open("sections", Branch::record);
    for (const auto& [name, bytes] : save.sections)
        outline.add(name, Leaf::word, to_string(bytes.size()) + " bytes, CRC-32 " + to_string(crc32(bytes)));
    outline.close();
}

}  // namespace migoi::runtime::live

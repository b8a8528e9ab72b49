#include "runtime/state_hash.hpp"

#include <cmath>

#include <migoi/detail/entities.hpp>

#include "core/number_text.hpp"
#include "runtime/state_walk.hpp"
#include "runtime/value_text.hpp"

namespace migoi::runtime {
namespace {

using core::as;
using core::TypeKind;

class Hasher : public StateVisitor {
public:
    explicit Hasher(const World& world) : world_(world) {}
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    void enter(std::string_view /*name*/, std::optional<std::uint64_t> number) override {
        if (number) mix(*number);
    }
    void leave() override {}
    void integer(std::int64_t value) override { mix(static_cast<std::uint64_t>(value)); }
    void real(double value) override { mix(std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value)); }
    void word(std::string_view value) override { mix(static_cast<std::uint64_t>(core::id_of(value))); }

    void value(core::Type type, const void* value) override {
        switch (type->kind) {
            case TypeKind::float64: return real(as<double>(value));
            case TypeKind::float32:
            case TypeKind::vec2:
            case TypeKind::vec3:
            case TypeKind::mat4:
                for (std::size_t at = 0; at < type.size(); at += sizeof(float))
                    real(as<float>(core::offset_by(value, at)));
                return;
            case TypeKind::string: return word({as<detail::String>(value).data(), as<detail::String>(value).size()});
            case TypeKind::entity:
            case TypeKind::handle: return handle(as<Entity>(value));
            default: return word({static_cast<const char*>(value), type.size()});
        }
    }

private:
    void mix(std::uint64_t value) {
        hash_ = (hash_ ^ value) * 0x9e3779b97f4a7c15;
        hash_ ^= hash_ >> 32;
    }

    /// By the entity's age rather than its slot, and null for all that is destroyed.
    void handle(Entity value) {
        const EntityRecord& record = world_.memory.entities[detail::slot_of(value)];
        const bool is_alive = record.generation == value.generation;
        mix(is_alive ? record.serial + 1 : 0);
        mix(is_alive ? value.slot >> detail::ordinal_shift : 0);
    }

    const World& world_;
    std::uint64_t hash_ = 0xcbf29ce484222325;
};

/// Lists every value with its path.
class Lister : public StateVisitor {
public:
    explicit Lister(const World& world) : world_(world) { walk_state(world, *this); }

    std::vector<std::pair<std::string, std::string>> rows;

    void enter(std::string_view name, std::optional<std::uint64_t> number) override {
        lengths_.push_back(path_.size());
        if (name.empty()) {
            path_ += "[" + std::to_string(number.value_or(0)) + "]";
        } else {
            path_ += (path_.empty() ? "" : ".") + std::string(name) + (number ? "#" + std::to_string(*number) : "");
        }
    }
    void leave() override {
        path_.resize(lengths_.back());
        lengths_.pop_back();
    }
    void value(core::Type type, const void* value) override { word(leaf_text(world_, type, value)); }
    void integer(std::int64_t value) override { word(std::to_string(value)); }
    void real(double value) override { word(core::real_text(value, false)); }
    void word(std::string_view value) final { rows.emplace_back(path_, value); }

private:
    const World& world_;
    std::string path_;
    std::vector<std::size_t> lengths_;
};

}  // namespace

std::uint64_t state_hash(const World& world) {
    Hasher hasher(world);
    walk_state(world, hasher);
    return hasher.hash();
}

std::optional<StateDifference> first_difference(const World& left, const World& right) {
    const Lister ours(left);
    const Lister theirs(right);
    const auto [our_row, their_row] = std::ranges::mismatch(ours.rows, theirs.rows);
    const bool we_have = our_row != ours.rows.end();
    const bool they_have = their_row != theirs.rows.end();
    if (!we_have && !they_have) return std::nullopt;
    if (!we_have) return StateDifference{their_row->first, "absent", their_row->second};
    return StateDifference{our_row->first, our_row->second,
                           they_have && their_row->first == our_row->first ? their_row->second : "absent"};
}

}  // namespace migoi::runtime

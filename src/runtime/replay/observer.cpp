#include "runtime/replay/observer.hpp"

#include "runtime/live/state_hash.hpp"
#include "runtime/live/state_walk.hpp"

namespace migoi::embed {
namespace {

namespace live = runtime::live;
using core::TypeKind;

/// A scalar or an entity in a component.
struct Leaf {
    core::Type type;
    void* value;
};

template <class Visit>
void for_each_leaf(core::Type type, void* value, const Visit& visit) {
    const TypeKind kind = type->kind;
    if (kind == TypeKind::fixed_array) {
        for (std::uint32_t i = 0; i < type->count; ++i)
            for_each_leaf(type.element(), detail::item_at(value, i, type.element().size()), visit);
    } else if (type->fields.empty() || kind == TypeKind::enumeration) {
        if (kind != TypeKind::structure) visit(Leaf{type, value});
    } else {
        for (const core::FieldInfo& field : type->fields)
            for_each_leaf(type.of(field), core::offset_by(value, field.offset), visit);
    }
}

template <class Visit>
void for_each_declared_leaf(const runtime::World& world, std::uint32_t type, void* row, const Visit& visit) {
    const core::Type declared = world.program->type(type);
    const std::vector<runtime::Components::Field>& places = world.components->links[type].fields;
    for (std::size_t i = 0; i < places.size(); ++i)
        for_each_leaf(declared.of(declared->fields[i]), core::offset_by(row, places[i].offset), visit);
}

std::uint64_t fold(std::uint64_t hash, std::string_view bytes) {
    return (std::rotl(hash, 5) ^ static_cast<std::uint64_t>(core::id_of(bytes))) * 0x9e3779b97f4a7c15;
}

}  // namespace

void Observer::hand_to_scripts() {
    do_scripts_have_control_ = true;
    unheard_events_ = 0;
}

void Observer::hand_to_game() {
    do_scripts_have_control_ = false;
    attempt([&] {
        // A sum, because the numbers of types differ from one program to the next.
        std::uint64_t sum = 0;
        for (const auto& [key, row] : lent_) {
            if (row == nullptr) continue;
            std::string contents = contents_of(key.type, row);
            sum += fold(key.slot, contents);
            leave(key, std::move(contents));
        }
        outputs_ = std::rotl(outputs_, sum != 0 ? 1 : 0) + sum;
    });
    lent_.clear();
}

void* Observer::reach(Entity entity, std::uint32_t type, void* row, bool is_added) {
    if (!do_scripts_have_control_ || session_.is_read_only) return row;
    attempt([&] {
        const auto [lent, is_first] = lent_.try_emplace({type, entity.slot});
        if (is_first || is_added) row = meet(entity, type, row, is_added);
        lent->second = row;
    });
    return row;
}

std::string Observer::contents_of(std::uint32_t type, const void* row) const {
    std::string contents;
    for_each_declared_leaf(world(), type, const_cast<void*>(row), [&](const Leaf& leaf) {
        if (leaf.type->kind == TypeKind::float32) return live::put_real(contents, core::as<float>(leaf.value));
        if (leaf.type->kind == TypeKind::float64) return live::put_real(contents, core::as<double>(leaf.value));
        contents.append(static_cast<const char*>(leaf.value), leaf.type.size());
    });
    return contents;
}

bool Observer::fill_row(std::uint32_t type, void* row, std::string_view contents) const {
    if (contents.size() != contents_of(type, row).size()) return false;
    live::ByteReader in(contents);
    for_each_declared_leaf(world(), type, row, [&](const Leaf& leaf) {
        const std::string_view bytes = in.bytes(leaf.type.size());
        std::memcpy(leaf.value, bytes.data(), bytes.size());
        if (leaf.type->kind == TypeKind::boolean) core::as<std::uint8_t>(leaf.value) &= 1;
    });
    return true;
}

std::vector<ExternValue> Observer::outputs_of(const core::ExternInfo& declared) const {
    const runtime::Program& program = *world().program;
    std::vector<ExternValue> outputs;
    const auto add = [&](std::uint32_t index, core::Type type) {
        if (type.size() != 0) outputs.push_back({index, type});
    };
    if (declared.role == core::ExternRole::function) {
        add(0, program.type(declared.result));
        for (std::uint32_t i = 0; i < declared.parameters.size(); ++i) {
            if (declared.parameters[i].is_inout) add(i + 1, program.type(declared.parameters[i].type));
        }
    } else if (declared.role != core::ExternRole::cancel) {
        add(1, program.type(core::id_of("bool")));
        add(2, program.type(declared.progress));
        if (declared.role == core::ExternRole::poll) add(3, program.type(declared.result));
    }
    return outputs;
}

void Observer::add_arguments(const core::ExternInfo& declared, Entity me, void* const* values) {
    std::string bytes;
    put_value(bytes, {me});
    if (declared.role == core::ExternRole::function || declared.role == core::ExternRole::begin) {
        void* const* argument = values + (declared.role == core::ExternRole::begin ? 3 : 1);
        for (const core::ParameterInfo& parameter : declared.parameters)
            put_value(bytes, value_of(world(), world().program->type(parameter.type), *argument++));
    }
    outputs_ = fold(outputs_, bytes);
}

Value::List Observer::take_hashes() {
    live::Image image = runtime::walk_state(world());
    image.state.stores.clear();
    return {{Id{runtime::state_hash(image)}}, {Id{std::exchange(outputs_, 0)}}};
}

Error Observer::current_failure() {
    try {
        throw;
    } catch (const live::Damage& damage) {
        return {worded([&] { return "the recording is damaged: " + damage.cause; })};
    } catch (const live::Refusal& refusal) {
        return error_saying(refusal.message);
    } catch (const Refusal& refusal) {
        return error_saying(refusal.message);
    } catch (const std::bad_alloc&) {
        return {out_of_memory};
    } catch (const std::exception& exception) {
        return error_saying(exception.what());
    } catch (...) {
        return error_saying("an exception was thrown");
    }
}

}  // namespace migoi::embed

#include "runtime/live/value_converter.hpp"

#include <cmath>

#include <migoi/detail/entities.hpp>

namespace migoi::runtime::live {
namespace {

using core::as;
using core::none;
using core::offset_by;
using core::TypeKind;

bool is_number(TypeKind kind) { return is_integer(kind) || is_real(kind); }
bool is_handle(TypeKind kind) { return kind == TypeKind::entity || kind == TypeKind::handle; }
bool is_list(TypeKind kind) { return kind == TypeKind::array || kind == TypeKind::fixed_array; }
bool is_vector(TypeKind kind) { return kind == TypeKind::vec2 || kind == TypeKind::vec3; }

/// A float takes any number, to its own precision. An integer takes only what it holds exactly.
bool convert_number(std::uint64_t bits, TypeKind from, core::Type type, void* to) {
    if (is_real(type->kind)) {
        const double real = real_of(bits, from);
        if (type->kind == TypeKind::float64) as<double>(to) = real;
        if (type->kind == TypeKind::float32) as<float>(to) = static_cast<float>(real);
        return true;
    }
    if (is_real(from)) {
        const double real = real_of(bits, from);
        return std::abs(real) < 0x1p63 && std::trunc(real) == real &&
               convert_number(static_cast<std::uint64_t>(static_cast<std::int64_t>(real)), TypeKind::int64, type, to);
    }
    const bool is_negative = is_signed(from) && static_cast<std::int64_t>(bits) < 0;
    const std::uint64_t most = UINT64_MAX >> (64 - 8 * type.size() + (is_signed(type->kind) ? 1 : 0));
    if (is_negative ? !is_signed(type->kind) || ~bits > most : bits > most) return false;
    std::memcpy(to, &bits, type.size());
    return true;
}

}  // namespace

bool ValueConverter::convert(Cursor& in, std::uint32_t saved_type, core::Type type, void* to,
                             const std::string& place) {
    place_ = &place;
    return read(in, saved_type, type, to);
}

std::string ValueConverter::misfit(std::uint32_t saved_type, core::Type type) const {
    const std::string& saved = saved_.type(saved_type).name;
    if (saved != type->name) return "its `" + saved + "` does not convert to `" + type->name + "`";
    return "`" + saved + "` no longer has its value";
}

void ValueConverter::finish() {
    while (!fillings_.empty()) {
        Filling filling = fillings_.back();
        fillings_.pop_back();
        place_ = filling.place;
        read_items(filling.source, filling.saved_type, filling.type, filling.to);
    }
    for (auto& [key, shared] : shared_) migration_.world.program->type(key.second).destroy(shared.value, 1);
    shared_.clear();
}

bool ValueConverter::can_convert(std::uint32_t saved_type, core::Type type) {
    const SavedType& saved = saved_.type(saved_type);
    const auto both = [&](auto is_of_family) { return is_of_family(saved.kind) && is_of_family(type->kind); };
    if (both(is_number) || both(is_handle) || both(is_vector)) return true;
    if (both(is_list)) return can_convert(saved.element, type.element());
    if (saved.kind != type->kind) return false;
    if (saved.kind == TypeKind::map)
        return can_convert(saved.key, type.key()) && can_convert(saved.element, type.element());
    const bool is_declared = saved.kind == TypeKind::structure || saved.kind == TypeKind::enumeration;
    if (!is_declared || target_ == Target::component) return true;
    const auto [known, is_new] = convertible_.try_emplace({saved_type, type.index()});
    if (is_new) known->second = migration_.names.type(saved.name) == type.index();
    return known->second;
}

bool ValueConverter::read(Cursor& in, std::uint32_t saved_type, core::Type type, void* to) {
    if (!can_convert(saved_type, type)) {
        saved_.skip(in, saved_type);
        return false;
    }
    const Nesting nesting(depth_);
    const SavedType& saved = saved_.type(saved_type);
    if (saved.kind == TypeKind::enumeration) return read_enum(in, saved_type, type, to);
    if (is_handle(saved.kind)) return read_handle(in, saved.kind, type, as<Entity>(to));
    if (is_scalar(saved.kind)) {
        std::uint64_t bits = read_scalar(in, saved.kind);
        if (saved.kind != type->kind) return convert_number(bits, saved.kind, type, to);
        if (saved.kind == TypeKind::state) bits = static_cast<std::uint64_t>(migration_.names.state(Id{bits}));
        std::memcpy(to, &bits, type.size());
        return true;
    }
    switch (type->kind) {
        case TypeKind::timer: as<detail::Timer>(to) = read_timer(in); break;
        case TypeKind::bit_array: read_bits(in, saved, type, to); break;
        case TypeKind::fixed_array: read_fixed_array(in, saved_type, type, to); break;
        case TypeKind::string:
        case TypeKind::array:
        case TypeKind::map: read_container(in, saved_type, type, to); break;
        default: read_fields(in, saved_type, type, to);
    }
    return true;
}

void ValueConverter::read_items(Sequence& source, std::uint32_t saved_element, core::Type element, void* to) {
    for (std::uint32_t i = 0; i < source.count; ++i) {
        if (!read(source.items, saved_element, element, detail::item_at(to, i, element.size())))
            migration_.notes.dropped("an element in " + *place_, misfit(saved_element, element));
    }
}

/// A number that named no member is kept as it is.
bool ValueConverter::read_enum(Cursor& in, std::uint32_t saved_type, core::Type type, void* to) {
    const auto [entry, is_new] = members_.try_emplace({saved_type, type.index()});
    if (is_new) {
        const std::vector<SavedMember>& members = saved_.type(saved_type).members;
        const std::vector<std::uint32_t> places = match_members(members, type->fields);
        for (std::size_t i = 0; i < members.size(); ++i) {
            std::uint32_t& place = entry->second.try_emplace(members[i].value, none).first->second;
            if (place == none) place = places[i];
        }
    }
    const auto value = static_cast<std::int32_t>(read_scalar(in, TypeKind::enumeration));
    const auto member = entry->second.find(value);
    if (member != entry->second.end() && member->second == none) return false;
    as<std::int32_t>(to) =
        member != entry->second.end() ? static_cast<std::int32_t>(type->fields[member->second].offset) : value;
    return true;
}

/// A handle to an instance whose model is gone becomes null, as if that had been destroyed.
bool ValueConverter::read_handle(Cursor& in, TypeKind saved_kind, core::Type type, Entity& to) {
    const Entity handle = saved_.handle(in, saved_kind);
    if (type->kind == TypeKind::entity || !saved_.is_alive(handle)) {
        to = type->kind == TypeKind::entity ? lib::to_entity(handle) : handle;
        return true;
    }
    if (saved_kind == TypeKind::entity) {
        to = detail::cast_handle(migration_.world.memory, handle, {type->model, type->count});
        return !to.is_null();
    }
    const Instance* instance = migration_.instance(detail::slot_of(handle), handle.slot >> detail::ordinal_shift);
    if (instance == nullptr) return true;
    if (!is_of(migration_.world, *instance, type->model)) return false;
    to = instance->migoi_handle;
    return true;
}

const ValueConverter::FieldMatches& ValueConverter::matches_of(std::uint32_t saved_type, core::Type type) {
    const auto [entry, is_new] = fields_.try_emplace({saved_type, type.index()});
    FieldMatches& matches = entry->second;
    if (!is_new) return matches;
    matches.places = match_members(saved_.type(saved_type).fields, type->fields);
    matches.added = unmatched(matches.places, type->fields.size());
    return matches;
}

void ValueConverter::read_fields(Cursor& in, std::uint32_t saved_type, core::Type type, void* to) {
    const SavedType& saved = saved_.type(saved_type);
    const FieldMatches& matches = matches_of(saved_type, type);
    const auto initialise = [&](const core::FieldInfo& field) {
        if (target_ == Target::component) return;
        core::construct(migration_.site(), type.of(field), field.initial, offset_by(to, field.offset));
    };
    if (saved.fields.empty()) in.number();
    for (std::size_t i = 0; i < saved.fields.size(); ++i) {
        const SavedField& from = saved.fields[i];
        const core::FieldInfo* field = matches.places[i] != none ? &type->fields[matches.places[i]] : nullptr;
        if (field != nullptr && read(in, from.type, type.of(*field), offset_by(to, field->offset))) continue;
        migration_.notes.dropped(saved.name + "." + from.name + " in " + *place_,
                                 field != nullptr ? misfit(from.type, type.of(*field)) : "the field is gone");
        field != nullptr ? initialise(*field) : saved_.skip(in, from.type);
    }
    for (const std::uint32_t added : matches.added) initialise(type->fields[added]);
}

void ValueConverter::read_bits(Cursor& in, const SavedType& saved, core::Type type, void* to) {
    const std::string_view bits = live::read_bits(in, saved);
    const std::uint32_t count = std::min(saved.count, type->count);
    std::memcpy(to, bits.data(), (count + 7) / 8);
    if (count % 8 != 0) as<std::uint8_t>(offset_by(to, count / 8)) &= static_cast<std::uint8_t>((1U << count % 8) - 1);
    if (saved.count > count) migration_.notes.dropped("the last elements in " + *place_, "the array is shorter");
}

void ValueConverter::read_fixed_array(Cursor& in, std::uint32_t saved_type, core::Type type, void* to) {
    const SavedType& saved = saved_.type(saved_type);
    const bool is_in_place = saved.kind == TypeKind::fixed_array;
    Sequence source = is_in_place ? Sequence{saved.count, in} : saved_.contents(in, saved_type);
    if (source.count > type->count) migration_.notes.dropped("the last elements in " + *place_, "the array is shorter");
    source.count = std::min(source.count, type->count);
    const std::size_t size = source.items.size();
    read_items(source, saved.element, type.element(), to);
    // No value takes more than twice the bytes in a save that it takes in a world.
    const std::size_t bytes_read = size - source.items.size();
    if (!is_in_place) saved_.charge_rereading(bytes_read - std::min<std::size_t>(bytes_read, 2 * type.size()));
    for (std::uint32_t i = source.count; i < type->count; ++i)
        construct_default(type.element(), detail::item_at(to, i, type.element().size()));
    if (!is_in_place) return;
    in = source.items;
    for (std::uint32_t i = source.count; i < saved.count; ++i) saved_.skip(in, saved.element);
}

void ValueConverter::read_container(Cursor& in, std::uint32_t saved_type, core::Type type, void* to) {
    const SavedType& saved = saved_.type(saved_type);
    if (saved.kind == TypeKind::fixed_array) {
        require(saved.count <= in.size(), "a record ends too early");
        Sequence source{saved.count, in};
        read_items(source, saved.element, type.element(),
                   add_zeros(as<detail::RawArray>(to), saved.count, type.element()));
        in = source.items;
        return;
    }
    const Sequence source =
        saved.kind == TypeKind::string ? saved_.text(in, saved_type) : saved_.contents(in, saved_type);
    if (source.count == 0) return;
    if (source.items.within == none) return build_container(source, saved, type, to);
    const auto [entry, is_new] = shared_.try_emplace({source.items.within, type.index()});
    void* shared = entry->second.value;
    if (is_new) build_container(source, saved, type, shared);
    type.copy(to, shared, 1);
}

void ValueConverter::build_container(Sequence source, const SavedType& saved, core::Type type, void* to) {
    if (type->kind == TypeKind::string) {
        as<detail::String>(to).append(migration_.site(), source.items.bytes(source.count).data(), source.count);
    } else if (type->kind == TypeKind::array) {
        void* items = add_zeros(as<detail::RawArray>(to), source.count, type.element());
        fillings_.push_back({source, saved.element, type.element(), items, place_});
    } else {
        build_map(source, saved, type, as<detail::MapTable*>(to));
    }
}

void ValueConverter::build_map(Sequence source, const SavedType& saved, core::Type type, detail::MapTable*& table) {
    const auto ops = type.entries();
    std::vector<std::uint64_t> key(type.key().size() / sizeof(std::uint64_t) + 1);
    std::vector<Cursor> values;
    for (std::uint32_t i = 0; i < source.count; ++i) {
        std::ranges::fill(key, 0);
        const bool fits = read(source.items, saved.key, type.key(), key.data());
        if (fits && detail::maps::find(table, key.data(), ops) == nullptr) {
            detail::maps::put(migration_.site(), table, key.data(), ops);
            values.push_back(source.items);
        } else {
            migration_.notes.dropped("an entry in " + *place_,
                                     fits ? "its key is now that of another" : misfit(saved.key, type.key()));
        }
        type.key().destroy(key.data(), 1);
        saved_.skip(source.items, saved.element);
    }
    auto value = values.begin();
    detail::maps::for_each_entry(table, ops, [&](void* entry) {
        fillings_.push_back({{1, *value++}, saved.element, type.element(), ops.value_in(entry), place_});
    });
}

void* ValueConverter::add_zeros(detail::RawArray& array, std::uint32_t count, core::Type element) {
    return std::memset(detail::arrays::extend(migration_.site(), array, count, element), 0, count * element.size());
}

void ValueConverter::construct_default(core::Type type, void* to) {
    if (target_ == Target::component) return;
    if (type->kind == TypeKind::structure) {
        for (const core::FieldInfo& field : type->fields)
            core::construct(migration_.site(), type.of(field), field.initial, offset_by(to, field.offset));
    } else if (type->kind == TypeKind::fixed_array) {
        for (std::uint32_t i = 0; i < type->count; ++i)
            construct_default(type.element(), detail::item_at(to, i, type.element().size()));
    }
}

}  // namespace migoi::runtime::live

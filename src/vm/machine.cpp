#include "vm/machine.hpp"

#include <array>

#include <migoi/detail/waits.hpp>

namespace migoi::vm {
namespace {

using core::Op;
using detail::checked;
using detail::Instance;
using detail::MapTable;
using detail::Site;

MIGOI_INLINE void collect_addresses(const Machine& m, void** values) {
    values[0] = m.register_a();
    for (std::size_t i = 0; i < m.pc->c; i += 2) {
        const Instruction& word = m.pc[1 + i / 2];
        values[i + 1] = m.at<std::byte*>(word.a) + word.x;
        values[i + 2] = m.at<std::byte*>(word.b) + word.y;
    }
}

/// A result, the parameters, and one more because they come in pairs.
using Addresses = std::array<void*, core::max_parameters + 2>;

void* body_property(const Machine& m) {
    const Site site = m.site();
    const Entity entity = m.b<Entity>();
    const bool is_written = (m.pc->y & core::body_is_written) != 0;
    const auto row_of = [&](auto owner) {
        return is_written ? detail::writable_body_row(site, owner) : detail::body_row(site, owner);
    };
    const std::uint32_t row = (m.pc->y & core::body_is_own) != 0 ? row_of(lib::own(entity)) : row_of(entity);
    int property = 0;
#define MIGOI_SELECT_COLUMN(name, Type, script_type) \
    if (m.pc->x == property++) return &site.world().bodies.name[row];
    MIGOI_BODY_PROPERTIES(MIGOI_SELECT_COLUMN)
#undef MIGOI_SELECT_COLUMN
    return nullptr;
}

void* component_part(const Machine& m) {
    const Site site = m.site();
    if (m.pc->op == Op::position) {
        return site.api().position(site.mark(), m.b<Entity>(), (m.pc->y & core::body_is_own) != 0,
                                   (m.pc->y & core::body_is_written) != 0);
    }
    return site.api().component_field(site.mark(), m.b<Entity>(), static_cast<std::uint32_t>(m.pc->x),
                                      static_cast<std::uint32_t>(m.pc->y));
}

void* map_value(const Machine& m, core::Type type) {
    auto*& table = m.memory_as<MapTable*>();
    const void* key = m.c<void*>();
    if (m.pc->op == Op::map_at) return detail::maps::at(m.site(), table, key, type.entries());
    if (m.pc->op == Op::map_edit) return detail::maps::edit(m.site(), table, key, type.entries());
    return detail::maps::put(m.site(), table, key, type.entries());
}

/// Makes an array of `x` zeros, for a literal to fill.
RawArray new_array(const Machine& m, core::Type type) {
    RawArray array{};
    const auto count = static_cast<std::size_t>(m.pc->x);
    std::memset(detail::arrays::extend(m.site(), array, count, type.element()), 0, count * type.element().size());
    return array;
}

Frame* new_frame(const Machine& m) {
    const Site site = m.site();
    const auto number = static_cast<std::uint32_t>(m.pc->x);
    if (m.pc->op == Op::new_override_task) {
        auto* self = m.b<Instance*>();
        return site.api().new_frame(site.mark(), site.api().find_override(*m.level, *self, number), self);
    }
    Instance* self = (m.pc->y & core::has_self) != 0 ? m.b<Instance*>() : nullptr;
    if (m.pc->op == Op::new_task) return site.api().new_frame(site.mark(), number, self);
    return site.api().open_frame(site.mark(), number, self,
                                 (m.pc->y & core::has_outer_frame) != 0 ? m.c<Frame*>() : nullptr);
}

}  // namespace

void call_builtin(const Instruction* pc, std::byte* registers, Context* level, const Image& image) {
    const Machine m{pc, registers, level};
    Addresses values;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    collect_addresses(m, values.data());
    const core::Builtin* builtin = image.builtins[static_cast<std::size_t>(pc->x)];
    builtin->run({m.site(), values.data(), image.type(pc->y), builtin});
}

void call_by_addresses(const Instruction* pc, std::byte* registers, Context* level) {
    const Machine m{pc, registers, level};
    Addresses values;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    collect_addresses(m, values.data());
    const detail::Api& api = *level->api;
    const auto number = static_cast<std::uint32_t>(pc->x);
    if (pc->op == Op::call_extern) {
        checked(api.call_extern(m.site().mark(), number, m.b<Entity>(), values.data()));
    } else {
        auto* self = m.b<Instance*>();
        checked(api.call_routine(m.site().mark(), api.find_override(*level, *self, number), self, values.data()));
    }
}

void call_routine(const Instruction* pc, std::byte* registers, Context* level, const Image& image) {
    const Machine m{pc, registers, level};
    const auto index = static_cast<std::size_t>(pc->x);
    const core::RoutineCode& callee = image.bytecode.routines[index];
    std::byte* passed = registers + pc->y;
    // Native code builds its result while it still reads its arguments.
    alignas(std::max_align_t) std::byte apart[core::largest_overlapping_result];
    const bool may_overlap = pc->c <= sizeof apart;
    Addresses values;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    void** value = values.data();
    *value = may_overlap ? apart : m.register_a();
    for (const core::ParameterRegister parameter : callee.parameters)
        *++value = parameter.size == 0 ? core::as<void*>(passed + parameter.at) : passed + parameter.at;
    auto* self = callee.has_self ? core::as<Instance*>(passed + core::first_parameter_register) : nullptr;
    checked(level->api->call_routine(m.site().mark(), image.numbers[index], self, values.data()));
    if (may_overlap) std::memcpy(m.register_a(), apart, pc->c);
}

void run_rare(const Instruction* pc, std::byte* registers, Context* level, const Image& image) {
    const Machine m{pc, registers, level};
    switch (pc->op) {
        case Op::set_string: {
            const std::string& text = image.bytecode.strings[static_cast<std::size_t>(pc->x)];
            new (m.register_a()) detail::String(detail::make_string(m.site(), text.data(), text.size()));
            break;
        }
        case Op::append_text: {
            const std::string& text = image.bytecode.strings[m.y()];
            m.memory_as<detail::String>().append(m.site(), text.data(), text.size());
            break;
        }
        case Op::new_array: m.a<RawArray>() = new_array(m, image.type(pc->y)); break;
        case Op::map_at:
        case Op::map_edit:
        case Op::map_put: m.a<void*>() = map_value(m, image.type(pc->y)); break;
        case Op::body: m.a<void*>() = body_property(m); break;
        case Op::component:
        case Op::position: m.a<void*>() = checked(component_part(m)); break;
        case Op::close_frame: lib::close_frame(m.site()); break;
        case Op::run_defers: lib::run_defers(m.site(), *m.a<Frame*>(), static_cast<std::uint32_t>(pc->x)); break;
        default: m.a<Frame*>() = checked(new_frame(m)); break;
    }
}

void make_writable(const Instruction* pc, std::byte* registers, Context* level, const Image& image) {
    const Machine m{pc, registers, level};
    auto& array = m.memory_as<RawArray>();
    array = detail::arrays::made_writable(m.site(), array, m.c<std::int32_t>(), image.type(pc[1].x));
}

void release_registers(const Image& image, std::byte* registers, Context* level, const Context* first) {
    while (true) {
        const std::uint32_t index = image.index_of(level->site);
        const core::RoutineCode& routine = image.bytecode.routines[image.routine_at(index)];
        for (const core::OwnedRegister& owned : routine.owned) {
            if (owned.from <= index && index < owned.to)
                image.type(static_cast<std::int32_t>(owned.type)).destroy(registers + owned.at, 1);
        }
        level -= index == routine.start ? 1 : routine.levels;
        if (level < first) return;
        registers -= std::bit_cast<const Instruction*>(level->site)->y;
    }
}

}  // namespace migoi::vm

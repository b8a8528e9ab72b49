#include "vm/machine.hpp"

#include <array>

#include <migoi/detail/format.hpp>
#include <migoi/detail/waits.hpp>

namespace migoi::vm {
namespace {

using core::Op;
using detail::checked;
using detail::Instance;
using detail::MapTable;
using detail::Site;
using detail::String;

MIGOI_INLINE void collect_addresses(const Machine& m, void** values) {
    values[0] = m.register_a();
    for (std::size_t i = 0; i < m.pc->c; i += 2) m.collect_pair(m.pc[1 + i / 2], values + i + 1);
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
    static_assert(offsetof(detail::BodyColumns, pos) == 0);
    if (is_written && m.pc->x == 0) detail::note_move(site, detail::slot_of(entity));
    int property = 0;
#define MIGOI_SELECT_COLUMN(name, Type, script_type) \
    if (m.pc->x == property++) return &site.world().bodies.name[row];
    MIGOI_BODY_PROPERTIES(MIGOI_SELECT_COLUMN)
#undef MIGOI_SELECT_COLUMN
    return nullptr;
}

template <Op op>
void* component_part(const Machine& m) {
    const Site site = m.site();
    if (op == Op::position) {
        return site.api().position(site.mark(), m.b<Entity>(), (m.pc->y & core::body_is_own) != 0,
                                   (m.pc->y & core::body_is_written) != 0);
    }
    return site.api().component_field(site.mark(), m.b<Entity>(), static_cast<std::uint32_t>(m.pc->x),
                                      static_cast<std::uint32_t>(m.pc->y));
}

template <Op op>
void* map_value(const Machine& m, core::Type type) {
    auto*& table = m.memory_as<MapTable*>();
    const void* key = m.c<void*>();
    if (op == Op::map_at) return detail::maps::at(m.site(), table, key, type.entries());
    if (op == Op::map_edit) return detail::maps::edit(m.site(), table, key, type.entries());
    return detail::maps::put(m.site(), table, key, type.entries());
}

/// Makes an array of `x` zeros, for a literal to fill.
RawArray new_array(const Machine& m, core::Type type) {
    RawArray array{};
    const auto count = static_cast<std::size_t>(m.pc->x);
    std::memset(detail::arrays::extend(m.site(), array, count, type.element()), 0, count * type.element().size());
    return array;
}

template <Op op>
Frame* new_frame(const Machine& m) {
    const Site site = m.site();
    const auto number = static_cast<std::uint32_t>(m.pc->x);
    if (op == Op::new_override_task) {
        auto* self = m.b<Instance*>();
        return site.api().new_frame(site.mark(), site.api().find_override(*m.level, *self, number), self);
    }
    Instance* self = (m.pc->y & core::has_self) != 0 ? m.b<Instance*>() : nullptr;
    if (op == Op::new_task) return site.api().new_frame(site.mark(), number, self);
    return site.api().open_frame(site.mark(), number, self,
                                 (m.pc->y & core::has_outer_frame) != 0 ? m.c<Frame*>() : nullptr);
}

template <Op op>
void call_by_addresses(const Machine& m, const Image& image) {
    Addresses values;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    collect_addresses(m, values.data());
    if (op == Op::call_builtin) return m.call_builtin(image, values.data());
    if (op == Op::call_extern) return m.call_extern(values.data());
    auto* self = m.b<Instance*>();
    const detail::Version& version = m.level->api->versions[self->migoi_model][m.pc->x];
    detail::checked_wait(version.entry(&m.site().mark() + 1, version.code, self, static_cast<void*>(values.data())));
}

void call_routine(const Machine& m, const Image& image) {
    const auto& [pc, registers, level] = m;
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

void assign(const Machine& m, core::Type type) {
    type.destroy(m.memory(), 1);
    type.take(m.memory(), m.register_a());
}

void drop(const Machine& m, core::Type type) {
    type.destroy(m.memory(), 1);
    std::memset(m.memory(), 0, type.size());
}

MIGOI_INLINE void push(const Machine& m, core::Type type) {
    move_words(detail::arrays::extend(m.site(), m.memory_as<RawArray>(), 1, type), m.register_a(), type.size());
}

MIGOI_INLINE void pop(const Machine& m, core::Type type) {
    const void* last = detail::arrays::detach_last(m.site(), m.memory_as<RawArray>(), type);
    if (type.size() != sizeof(std::uint64_t)) return move_words(m.register_a(), last, type.size());
    std::memcpy(m.register_a(), last, sizeof(std::uint64_t));
}

MIGOI_INLINE void append_text(const Machine& m, const std::string& text) {
    m.memory_as<String>().append(m.site(), text.data(), text.size());
}

void set_string(const Machine& m, const std::string& text) {
    new (m.register_a()) String(detail::make_string(m.site(), text.data(), text.size()));
}

}  // namespace

template <Op op>
void run_apart(const Instruction* pc, std::byte* registers, Context* level, const Image& image) {
    const Machine m{pc, registers, level};
    switch (op) {
        case Op::clear: std::memset(m.memory(), 0, m.y()); break;
        case Op::copy: image.type(pc->y).copy(m.register_a(), m.memory(), 1); break;
        case Op::take: image.type(pc->y).take(m.register_a(), m.memory()); break;
        case Op::assign: assign(m, image.type(pc->y)); break;
        case Op::drop: drop(m, image.type(pc->y)); break;
        case Op::set_string: set_string(m, image.bytecode.strings[static_cast<std::size_t>(pc->x)]); break;
        case Op::append_text: append_text(m, image.bytecode.strings[m.y()]); break;
        case Op::append_string: detail::append_part(m.site(), m.memory_as<String>(), m.a<String>()); break;
        case Op::append_i32: detail::append_part(m.site(), m.memory_as<String>(), m.a<std::int32_t>()); break;
        case Op::new_array: m.a<RawArray>() = new_array(m, image.type(pc->y)); break;
        case Op::push: push(m, image.type(pc->y)); break;
        case Op::pop: pop(m, image.type(pc->y)); break;
        case Op::map_at:
        case Op::map_edit:
        case Op::map_put: m.a<void*>() = map_value<op>(m, image.type(pc->y)); break;
        case Op::body: m.a<void*>() = body_property(m); break;
        case Op::component:
        case Op::position: m.a<void*>() = checked(component_part<op>(m)); break;
        case Op::call_builtin:
        case Op::call_extern:
        case Op::call_override: call_by_addresses<op>(m, image); break;
        case Op::call_routine: call_routine(m, image); break;
        case Op::close_frame: lib::close_frame(m.site()); break;
        case Op::run_defers: lib::run_defers(m.site(), *m.a<Frame*>(), static_cast<std::uint32_t>(pc->x)); break;
        default: m.a<Frame*>() = checked(new_frame<op>(m)); break;
    }
}

// clang-format off
#define MIGOI_APART(name) template void run_apart<Op::name>(const Instruction*, std::byte*, Context*, const Image&)
MIGOI_APART(clear); MIGOI_APART(copy); MIGOI_APART(take); MIGOI_APART(assign); MIGOI_APART(drop);
MIGOI_APART(set_string); MIGOI_APART(append_text); MIGOI_APART(append_string); MIGOI_APART(append_i32);
MIGOI_APART(new_array); MIGOI_APART(push); MIGOI_APART(pop); MIGOI_APART(map_at); MIGOI_APART(map_edit);
MIGOI_APART(map_put); MIGOI_APART(body); MIGOI_APART(component); MIGOI_APART(position);
MIGOI_APART(call_builtin); MIGOI_APART(call_extern); MIGOI_APART(call_override); MIGOI_APART(call_routine);
MIGOI_APART(new_task); MIGOI_APART(new_override_task); MIGOI_APART(open_frame); MIGOI_APART(close_frame);
MIGOI_APART(run_defers);
#undef MIGOI_APART
// clang-format on

std::byte* made_writable(const Instruction* pc, std::byte* registers, Context* level, const Image& image) {
    const Machine m{pc, registers, level};
    const core::Type element = image.type(pc[1].x);
    auto& array = m.memory_as<RawArray>();
    array = detail::arrays::made_writable(m.site(), array, m.c<std::int32_t>(), element);
    return static_cast<std::byte*>(array.data) + m.c<std::uint32_t>() * element.size();
}

void release_registers(const Entrance& entrance, std::byte* registers, Context* level) {
    const Image& image = *entrance.image;
    while (true) {
        const std::uint32_t index = image.index_of(level->site);
        const core::RoutineCode& routine = image.bytecode.routines[image.routine_at(index)];
        for (const core::OwnedRegister& owned : routine.owned) {
            if (owned.from <= index && index < owned.to)
                image.type(static_cast<std::int32_t>(owned.type)).destroy(registers + owned.at, 1);
        }
        level -= index == routine.start ? 1 : routine.levels;
        if (level < entrance.first) return;
        registers -= std::bit_cast<const Instruction*>(level->site)->y;
    }
}

}  // namespace migoi::vm

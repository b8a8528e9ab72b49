// The game's side of components and queries.
#include <cmath>
#include <limits>

#include "runtime/embed/session.hpp"
#include "runtime/neighbours.hpp"

namespace migoi {
namespace {

Status add_object(embed::Session& session, embed::TypeEntry& entry, Entity entity, const detail::ObjectOps& ops,
                  void* component) {
    runtime::World& world = *session.world;
    if (entry.objects == nullptr) {
        entry.objects = &runtime::components_of(world).objects.emplace_back(ops, session.options.allocator);
        entry.store = &entry.objects->rows;
    }
    const runtime::Scoped<bool> read_only(session.is_read_only, true);
    if (void* present = entry.store->find(entity); present != nullptr && ops.assign != nullptr) {
        ops.assign(present, component);
        return {};
    }
    void* row = runtime::prepare_row(*entry.store, entry.objects->memory(), entity);
    if (row == nullptr) return Error{"there is no memory for another `" + entry.name + "`"};
    ops.move(row, component);
    runtime::remove_row(world, *entry.store, &ops, entity);
    runtime::commit_row(*entry.store, entity);
    runtime::note_move(world, entity.slot);
    return {};
}

Error kept_by_game(const embed::TypeEntry& entry) { return {"the game keeps `" + entry.name + "` in its own storage"}; }

std::pair<double, double> cell_of(const Grid& grid, Vec3 pos) {
    const double size = grid.cell_size;
    return {std::floor(pos.x / size), std::floor((grid.plane == Grid::Plane::xy ? pos.y : pos.z) / size)};
}

/// Bounds the coordinates in a cell and its two neighbours, whatever the rounding.
std::pair<float, float> span_of(double cell, double size) {
    constexpr double widest = std::numeric_limits<float>::max();
    if (std::isinf(size)) return {static_cast<float>(-widest), static_cast<float>(widest)};
    const double middle = (cell + 0.5) * size;
    const double reach = 1.5 * std::abs(size) + (std::abs(middle) + std::abs(size)) * 0x1p-40;
    return {static_cast<float>(std::clamp(middle - reach, -widest, widest)),
            static_cast<float>(std::clamp(middle + reach, -widest, widest))};
}

Vec3 position_in(const embed::Session& session, Entity entity) {
    return runtime::position_of(session.here(), entity.slot, session.world->memory.entities[entity.slot].body);
}

}  // namespace

detail::Query::Query(embed::Session& session) : session_(session) { ++session_.queries; }

detail::Query::~Query() {
    --session_.queries;
    session_.settle();
}

const detail::Removals& detail::Query::removals() const { return session_.world->components->removals; }

bool detail::Query::compare(const Store& first, const Store& second, std::uint32_t page) const {
    return runtime::match_rosters(first, second, page, session_.rosters_made);
}

Status World::add_component(Entity entity, const detail::CppType* type, const detail::ObjectOps& ops, void* component) {
    embed::Session& session = *session_;
    return session.change([&](runtime::Context& /*level*/) -> Status {
        session.require_alive(entity);
        embed::TypeEntry& entry = session.entry_of(type);
        if (entry.plain == nullptr) return add_object(session, entry, entity, ops, component);
        if (entry.store == nullptr) return kept_by_game(entry);
        void* row = runtime::add_row(*session.world, *entry.store, *entry.plain, entity);
        if (row == nullptr) return Error{"there is no memory for another `" + entry.name + "`"};
        std::memcpy(row, component, type->size);
        return {};
    });
}

Status World::remove_component(Entity entity, const detail::CppType* type) {
    embed::Session& session = *session_;
    return session.change([&](runtime::Context& /*level*/) -> Status {
        session.require_alive(entity);
        const embed::TypeEntry& entry = session.entry_of(type);
        if (entry.plain != nullptr && entry.store == nullptr) return kept_by_game(entry);
        const detail::ObjectOps* ops = entry.objects != nullptr ? &entry.objects->ops() : nullptr;
        if (entry.store != nullptr && runtime::remove_row(*session.world, *entry.store, ops, entity)) return {};
        return Error{"the entity has no `" + entry.name + "`"};
    });
}

const detail::Store* World::find_store(const detail::CppType* type, bool may_write) {
    const detail::Store* store = session_->store_of(type);
    if (session_->is_read_only && may_write && store != nullptr) session_->watch(*store);
    return store;
}

Result<Vec3> World::position(Entity entity) const {
    return session_->inspect([&]() -> Result<Vec3> {
        session_->require_alive(entity);
        return position_in(*session_, entity);
    });
}

World::Area World::area_of(Grid grid) const {
    if (!is_alive(grid.focus)) return {grid, NAN, NAN};
    const auto [column, row] = cell_of(grid, position_in(*session_, grid.focus));
    return {grid, column, row};
}

bool World::is_within(const Area& area, Entity entity) const {
    const auto [column, row] = cell_of(area.grid, position_in(*session_, entity));
    return std::abs(column - area.column) <= 1 && std::abs(row - area.row) <= 1;
}

void World::each_row_around(const Area& area, const detail::Store& store,
                            const std::function<void(std::uint32_t)>& visit) {
    if (!std::isfinite(area.column) || !std::isfinite(area.row)) return;
    const auto [left, right] = span_of(area.column, area.grid.cell_size);
    const auto [top, bottom] = span_of(area.row, area.grid.cell_size);
    runtime::visit_rows_near(session_->here(), store, {{left, top, 0}, {right, bottom, 0}},
                             area.grid.plane == Grid::Plane::xz, visit);
}

}  // namespace migoi

// A world's components: which stores it has, and how scripts reach them.
#pragma once
#include <list>

#include "runtime/stores.hpp"
#include "runtime/world.hpp"

namespace migoi::runtime {

struct ComponentInfo {
    std::string name;
    std::uint32_t type = core::none;  ///< Among `ComponentSet::types`. Its offsets are those of the rows.
    std::vector<std::byte> initial;   ///< A new row. Bytes that no field describes are not part of a save or a hash.
    /// For one that lies in the game's own storage, and so is not world state. Null if the entity has none.
    std::function<void*(Context& level, Entity)> find_in_game;
};

/// The plain components. It never changes, and describes them whether the scripts declare them or not.
struct ComponentSet {
    std::vector<core::TypeInfo> types;
    std::vector<ComponentInfo> all;
};

/// Sees scripts reach components, which is how a recording learns of what the game has written to them.
class ComponentWitness {
public:
    ComponentWitness() = default;
    ComponentWitness(const ComponentWitness&) = delete;
    ComponentWitness& operator=(const ComponentWitness&) = delete;
    virtual ~ComponentWitness() = default;

    /// `row` is null if the living entity has none. Gives the row to use instead.
    virtual void* reach(Entity entity, std::uint32_t type, void* row, bool is_added) = 0;
};

/// What a world keeps about components outside its `Memory`.
struct Components {
    struct Field {
        std::uint32_t offset = 0;
        bool holds_entities = false;
    };
    /// How the fields that the scripts declare lie in a row.
    struct Link {
        std::uint32_t component = core::none;
        std::vector<Field> fields;
    };
    struct Hole {
        Store* store;
        const detail::ObjectOps* ops;
        std::uint32_t row;
    };

    std::shared_ptr<const ComponentSet> set;
    std::vector<Link> links;  ///< For each of the program's types.
    std::uint32_t position_field = 0;
    std::list<ObjectStore> objects;   ///< In the order of their first use. Stores never move or end before the world.
    std::vector<Hole> holes;          ///< Empty between steps.
    bool has_unlisted_holes = false;  ///< There was no memory to make `holes` longer.
    detail::Removals removals{};
    ComponentWitness* witness = nullptr;
};

/// Those that the scripts declare, laid out as they declare them.
std::shared_ptr<ComponentSet> declared_components(const core::Description& description);

void set_up_components(World& world);
/// Gives `World::components`, which a world without plain components makes here.
Components& components_of(World& world);

/// One store of plain components, for saves, hashes and the inspector. Between steps it has no holes, and the order of
/// its rows is part of the state. To fill one, call `add_row` for each row in order.
struct StoreView {
    const ComponentInfo& info;
    core::Type type;
    Store& rows;
};
/// Without those that lie in the game's own storage.
std::vector<StoreView> stores_of(const World& world);

/// Gives a living entity's row, which it makes with the initial value if there is none. Null if memory has run out.
void* add_row(World& world, Store& store, const ComponentInfo& info, Entity entity);
/// False if the entity has none. `ops` is null for plain data.
bool remove_row(World& world, Store& store, const detail::ObjectOps* ops, Entity entity);
void remove_components(World& world, Entity entity);
/// Only while no script code and no query is running.
void fill_holes(World& world);

// For scripts, where `type` is the program's. Each function that faults gives null or false.
bool has_component(Context& level, Entity entity, std::uint32_t type);
bool add_component(Context& level, Entity entity, std::uint32_t type);
void* component_field(Context& level, Entity entity, std::uint32_t type, std::uint32_t field);
Vec3* position(Context& level, Entity entity, bool is_own, bool is_written);

/// Null unless the entity has the program's `position_component`.
Vec3* component_position(Context& level, Entity entity);

/// `row` is the entity's body.
inline Vec3 position_of(Context& level, std::uint32_t slot, std::uint32_t row) {
    const World& world = world_of(level);
    if (world.description.position_component != core::none) {
        if (const Vec3* pos = component_position(level, world.memory.entity_at(slot))) return *pos;
    }
    return world.memory.bodies.pos[row];
}

/// Copies `pos` to the body of an entity that is being destroyed, for the code that still runs on it.
void keep_last_position(Context& level, Entity entity);

/// Whether a handle that came from outside names a living entity. Scripts only hold those that `is_alive` can check.
inline bool is_known_entity(const Memory& memory, Entity entity) {
    if (entity.slot >= memory.entity_slots) return false;
    const EntityRecord& record = memory.entities[entity.slot];
    return record.generation == entity.generation && (record.life == Life::alive || record.life == Life::dying);
}

}  // namespace migoi::runtime

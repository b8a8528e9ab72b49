#include "runtime/neighbours.hpp"

#include <migoi/detail/entities.hpp>
#include <migoi/detail/geometry.hpp>

#include "core/out_of_memory.hpp"
#include "runtime/components.hpp"
#include "runtime/entities.hpp"
#include "runtime/prefetch.hpp"

namespace migoi::runtime {
namespace {

/// Making an index costs about as much as this many queries without one.
constexpr std::uint32_t scans_before_indexing = 2;
/// A smaller crowd is not worth hearing of every move, and is looked at again after as many queries.
constexpr std::uint32_t smallest_crowd = 32;

/// The instances of a model's family, or else the entities in a store.
struct Kind {
    std::uint32_t model = core::none;
    const Store* store = nullptr;
    bool uses_z = false;

    bool operator==(const Kind&) const = default;
};

struct Member {
    Entity handle;
    std::uint64_t serial;  ///< Of an instance.
};

struct Crowd {
    Kind kind;
    std::uint64_t era = 0;  ///< The rest holds only in this one.
    std::uint32_t scans_left = 0;
    bool is_indexed = false;
    bool is_in_order = true;     ///< The members are oldest first.
    std::size_t gathered = 0;    ///< The first members.
    std::size_t moves_seen = 0;  ///< Among `Neighbours::moves`.

    // For each member. One that has ended stays, and is nowhere.
    std::vector<Member> members;
    PointIndex places;
    std::vector<std::uint32_t> previous_on_slot;

    std::vector<std::uint32_t> last_on_slot;  ///< Never cleared: it counts only if that member has this slot.

    [[nodiscard]] std::uint32_t last_member_on(std::uint32_t slot) const {
        const std::uint32_t last = slot < last_on_slot.size() ? last_on_slot[slot] : core::none;
        return last < members.size() && detail::slot_of(members[last].handle) == slot ? last : core::none;
    }
};

}  // namespace

struct Neighbours {
    std::uint64_t era = 1;             ///< Ends when anything may have moved.
    std::vector<std::uint32_t> moves;  ///< The slots of this era, from its first index on.
    std::size_t moves_seen = 0;        ///< By anyone.
    std::vector<Crowd> crowds;

    Finds finds;
    std::vector<std::uint32_t> numbers;
    std::vector<Entity> found;
    std::vector<std::uint32_t> waiting_rows;  ///< A heap for each running `visit_rows_near`.
};

namespace {

/// False if `work()` has run out of memory. That drops every index, and the caller does without.
template <class Work>
bool can_afford(World& world, Work work) {
    const std::size_t instances = world.scratch_instances.size();
    if (has_memory_for(work)) return true;
    world.scratch_instances.resize(instances);
    forget_positions(world);
    return false;
}

void log_move(Context& level, std::uint32_t slot) {
    World& world = world_of(level);
    Neighbours& all = *world.neighbours;
    if (all.moves.size() > all.moves_seen && all.moves.back() == slot) return;
    const bool is_logged = has_memory_for([&] { all.moves.push_back(slot); });
    if (!is_logged || all.moves.size() > std::size_t{world.memory.entity_capacity} * 4) forget_positions(world);
}

Neighbours& neighbours_of(World& world) {
    if (!world.neighbours) world.neighbours = std::make_shared<Neighbours>();
    return *world.neighbours;
}

/// The game writes its components in place and tells nobody, so they are known only until its code next runs. That of
/// a hand-written model runs unannounced, and a recording has to see every reading.
bool can_follow_components(World& world) {
    if (std::exchange(world.memory.game_has_run, false)) forget_positions(world);
    return world.program->directory().hand_written.empty() && world.components->witness == nullptr;
}

Vec3 place_in(const Crowd& crowd, Context& level, std::uint32_t slot) {
    const Vec3 pos = position_of(level, slot, world_of(level).memory.entities[slot].body);
    return crowd.kind.store != nullptr ? Vec3{pos.x, crowd.kind.uses_z ? pos.z : pos.y, 0} : pos;
}

void join(Context& level, Crowd& crowd, Member member) {
    const std::uint32_t slot = detail::slot_of(member.handle);
    const auto number = static_cast<std::uint32_t>(crowd.members.size());
    if (slot >= crowd.last_on_slot.size()) crowd.last_on_slot.resize(world_of(level).memory.entity_capacity);
    crowd.previous_on_slot.push_back(crowd.last_member_on(slot));
    crowd.last_on_slot[slot] = number;
    crowd.is_in_order = number == 0 || (crowd.is_in_order && crowd.members.back().serial < member.serial);
    crowd.members.push_back(member);
    crowd.places.add({place_in(crowd, level, slot), number});
}

void join_from_store(Context& level, Crowd& crowd) {
    for (const Entity entity : std::span(crowd.kind.store->entities, crowd.kind.store->count)) {
        if (!entity.is_null()) join(level, crowd, {entity, 0});
    }
}

void join_from_family(Context& level, Crowd& crowd) {
    World& world = world_of(level);
    const std::size_t begin = world.scratch_instances.size();
    for (std::uint32_t i = 0; i < world.description.models[crowd.kind.model].family_size; ++i)
        gather_instances(world, std::array{crowd.kind.model + i});
    for (const Instance* instance : std::span(world.scratch_instances).subspan(begin))
        join(level, crowd, {instance->migoi_handle, instance->migoi_serial});
    world.scratch_instances.resize(begin);
}

void gather(Context& level, Crowd& crowd) {
    crowd.members.clear();
    crowd.places.clear();
    crowd.previous_on_slot.clear();
    crowd.kind.store != nullptr ? join_from_store(level, crowd) : join_from_family(level, crowd);
    crowd.gathered = crowd.members.size();
    crowd.is_indexed = crowd.gathered >= smallest_crowd;
    crowd.scans_left = smallest_crowd;
    if (crowd.is_indexed) world_of(level).api.note_move = log_move;
}

bool has_member(const Crowd& crowd, Entity handle) {
    std::uint32_t member = crowd.last_member_on(detail::slot_of(handle));
    while (member != core::none && crowd.members[member].handle != handle) member = crowd.previous_on_slot[member];
    return member != core::none;
}

void move_members(Context& level, Crowd& crowd, std::uint32_t slot) {
    const std::uint32_t last = crowd.last_member_on(slot);
    if (last == core::none) return;
    const bool is_alive = detail::is_alive(*level.world, crowd.members[last].handle);
    const Vec3 pos = is_alive ? place_in(crowd, level, slot) : nowhere;
    for (std::uint32_t member = last; member != core::none; member = crowd.previous_on_slot[member])
        crowd.places.move(member, pos);
    if (!is_alive) crowd.last_on_slot[slot] = core::none;
}

void add_newcomers(Context& level, Crowd& crowd, std::uint32_t slot) {
    const World& world = world_of(level);
    const Entity entity = world.memory.entity_at(slot);
    if (!is_known_entity(world.memory, entity)) return;
    if (crowd.kind.store != nullptr) {
        if (!has_member(crowd, entity) && crowd.kind.store->find(entity) != nullptr) join(level, crowd, {entity, 0});
        return;
    }
    for (const Instance* at = world.memory.entities[slot].first_instance; at != nullptr;
         at = at->migoi_next_on_entity) {
        if (is_of(world, *at, crowd.kind.model) && !has_member(crowd, at->migoi_handle))
            join(level, crowd, {at->migoi_handle, at->migoi_serial});
    }
}

/// Starts afresh when that is less work than to go on.
void catch_up(Context& level, Neighbours& all, Crowd& crowd) {
    const std::span moves = std::span(all.moves).subspan(crowd.is_indexed ? crowd.moves_seen : all.moves.size());
    if (!crowd.is_indexed || crowd.members.size() + moves.size() > 3 * crowd.gathered) {
        gather(level, crowd);
    } else {
        for (const std::uint32_t slot : moves) {
            move_members(level, crowd, slot);
            add_newcomers(level, crowd, slot);
        }
    }
    crowd.moves_seen = all.moves_seen = all.moves.size();
}

/// Null if an index would not pay yet.
Crowd* indexed_crowd(Context& level, Neighbours& all, const Kind& kind) {
    const auto known = std::ranges::find(all.crowds, kind, &Crowd::kind);
    Crowd& crowd = known != all.crowds.end() ? *known : all.crowds.emplace_back(Crowd{kind});
    if (std::exchange(crowd.era, all.era) != all.era) {
        crowd.is_indexed = false;
        crowd.scans_left = scans_before_indexing;
    }
    if (!crowd.is_indexed && crowd.scans_left-- > 0) return nullptr;
    catch_up(level, all, crowd);
    return crowd.is_indexed ? &crowd : nullptr;
}

std::span<const Point> members_in(const Box& box, Neighbours& all, Crowd& crowd) {
    all.finds.clear();
    crowd.places.find(box, all.finds);
    return all.finds.all();
}

/// Oldest first.
void put_in_order(std::span<std::uint32_t> numbers, const Crowd& crowd) {
    if (!crowd.is_in_order) {
        std::ranges::sort(numbers, {}, [&](std::uint32_t number) { return crowd.members[number].serial; });
    } else if (!std::ranges::is_sorted(numbers)) {
        std::ranges::sort(numbers);
    }
}

/// The rows that a visit has yet to reach, lowest first.
class WaitingRows {
public:
    explicit WaitingRows(std::vector<std::uint32_t>& stack) : stack_(stack), begin_(stack.size()) {}
    WaitingRows(const WaitingRows&) = delete;
    WaitingRows& operator=(const WaitingRows&) = delete;
    ~WaitingRows() { stack_.resize(begin_); }

    [[nodiscard]] bool is_empty() const { return stack_.size() == begin_; }
    void push(std::uint32_t row) {
        stack_.push_back(row);
        std::ranges::push_heap(std::span(stack_).subspan(begin_), std::greater());
    }
    std::uint32_t pop() {
        std::ranges::pop_heap(std::span(stack_).subspan(begin_), std::greater());
        const std::uint32_t row = stack_.back();
        stack_.pop_back();
        return row;
    }

private:
    std::vector<std::uint32_t>& stack_;
    std::size_t begin_;
};

/// Visits the rows in the box, and those that move meanwhile. Gives the row from which on it has lost track.
std::uint32_t visit_rows_in(World& world, const Box& box, Crowd& crowd,
                            const std::function<void(std::uint32_t row)>& visit) {
    Neighbours& all = *world.neighbours;
    const Store& store = *crowd.kind.store;
    const std::uint32_t end = store.count;
    const std::uint64_t era = all.era;
    WaitingRows waiting(all.waiting_rows);
    std::uint32_t next = 0;
    const auto await = [&](std::uint32_t slot) {
        if (const std::uint32_t row = store.row_of(slot); row >= next && row < end) waiting.push(row);
    };
    const auto await_those_in_box = [&] {
        for (const Point& point : members_in(box, all, crowd)) await(crowd.members[point.id].handle.slot);
    };
    if (!can_afford(world, await_those_in_box)) return 0;
    std::size_t moves_seen = all.moves.size();
    const auto await_the_moved = [&] { std::ranges::for_each(std::span(all.moves).subspan(moves_seen), await); };
    while (!waiting.is_empty()) {
        const std::uint32_t row = waiting.pop();
        if (row < next) continue;
        next = row + 1;
        visit(row);
        if (all.era != era || !can_afford(world, await_the_moved)) return next;
        moves_seen = all.moves_seen = all.moves.size();
    }
    return end;
}

std::optional<std::span<const Entity>> find_in_index(Context& level, std::uint32_t model, Vec3 centre, float radius) {
    World& world = world_of(level);
    // An infinite radius also reaches what is infinitely far, which no index holds.
    if (!lib::is_finite(radius)) return std::nullopt;
    if (world.description.position_component != core::none && !can_follow_components(world)) return std::nullopt;
    Neighbours& all = neighbours_of(world);
    Crowd* crowd = indexed_crowd(level, all, {.model = model});
    if (crowd == nullptr) return std::nullopt;
    const std::span candidates = members_in(box_around(centre, radius), all, *crowd);
    detail::work::note(world.memory, candidates.size() * detail::work::per_item * 2);
    all.numbers.resize(candidates.size());
    auto end = all.numbers.begin();
    for (const Point& point : candidates) {
        prefetch(&crowd->members[point.id]);
        *end = point.id;
        end += lib::distance(point.pos, centre) <= radius ? 1 : 0;
    }
    all.numbers.erase(end, all.numbers.end());
    put_in_order(all.numbers, *crowd);
    all.found.resize(all.numbers.size());
    std::ranges::transform(all.numbers, all.found.begin(), [&](std::uint32_t id) { return crowd->members[id].handle; });
    return all.found;
}

}  // namespace

void forget_positions(World& world) {
    if (!world.neighbours) return;
    Neighbours& all = *world.neighbours;
    ++all.era;
    all.moves.clear();
    all.moves_seen = 0;
    world.api.note_move = nullptr;
}

std::optional<std::span<const Entity>> find_near(Context& level, std::uint32_t model, Vec3 centre, float radius) {
    std::optional<std::span<const Entity>> found;
    can_afford(world_of(level), [&] { found = find_in_index(level, model, centre, radius); });
    return found;
}

void visit_rows_near(Context& level, const Store& store, const Box& box, bool uses_z,
                     const std::function<void(std::uint32_t row)>& visit) {
    World& world = world_of(level);
    const std::uint32_t end = store.count;
    std::uint32_t row = 0;
    // The caller is the game, which may have written to any component.
    const bool can_index = world.description.position_component == core::none;
    Crowd* crowd = nullptr;
    const auto index = [&] { crowd = indexed_crowd(level, neighbours_of(world), {.store = &store, .uses_z = uses_z}); };
    if (can_index && can_afford(world, index) && crowd != nullptr) row = visit_rows_in(world, box, *crowd, visit);
    for (; row < end; ++row) visit(row);
}

}  // namespace migoi::runtime

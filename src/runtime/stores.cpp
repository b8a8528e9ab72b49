#include "runtime/stores.hpp"

#include <bit>
#include <cstring>

#include "core/description.hpp"

namespace migoi::runtime {
namespace {

constexpr std::size_t table_alignment = alignof(std::max_align_t);

std::size_t page_count(std::uint32_t capacity) { return capacity / Store::rows_per_page; }
std::size_t page_size(const Store& store) { return std::size_t{store.row_size} * Store::rows_per_page; }

/// A large store takes its pages in runs, which the processor can read ahead in. Gives the length of the run that
/// begins with this page.
std::size_t run_from(std::size_t page) {
    constexpr std::size_t pages_per_run = 32;
    return page < pages_per_run ? 1 : pages_per_run;
}

template <class T>
T* zeroed_table(const StoreMemory& memory, std::size_t count) {
    void* table = memory.allocate(count * sizeof(T));  // NOLINT(bugprone-sizeof-expression)
    if (table != nullptr) std::fill_n(static_cast<T*>(table), count, T{});
    return static_cast<T*>(table);
}

template <class T>
void replace_table(const StoreMemory& memory, T*& table, std::size_t count, T* bigger) {
    std::copy_n(table, count, bigger);
    memory.release(table, count * sizeof(T));  // NOLINT(bugprone-sizeof-expression)
    table = bigger;
}

bool cover_slot(Store& store, const StoreMemory& memory, std::uint32_t slot) {
    if (slot < store.slots) return true;
    const std::uint32_t slots = std::max(first_capacity, std::bit_ceil(slot + 1));
    auto* rows = zeroed_table<std::uint32_t>(memory, slots);
    if (rows == nullptr) return false;
    replace_table(memory, store.rows, store.slots, rows);
    store.slots = slots;
    return true;
}

bool grow_tables(Store& store, const StoreMemory& memory) {
    const std::uint32_t capacity = std::max(Store::rows_per_page, store.capacity * 2);
    auto* entities = zeroed_table<Entity>(memory, capacity);
    auto* pages = entities != nullptr ? zeroed_table<std::byte*>(memory, page_count(capacity)) : nullptr;
    auto* rosters = pages != nullptr ? zeroed_table<std::uint64_t>(memory, page_count(capacity)) : nullptr;
    if (rosters == nullptr) {
        memory.release(static_cast<void*>(pages), page_count(capacity) * sizeof(std::byte*));
        memory.release(entities, capacity * sizeof(Entity));
        return false;
    }
    replace_table(memory, store.entities, store.capacity, entities);
    replace_table(memory, store.pages, page_count(store.capacity), pages);
    replace_table(memory, store.rosters, page_count(store.capacity), rosters);
    store.capacity = capacity;
    return true;
}

bool add_pages(Store& store, const StoreMemory& memory, std::size_t first) {
    auto* run = static_cast<std::byte*>(memory.allocate(run_from(first) * page_size(store)));
    if (run == nullptr) return false;
    for (std::size_t i = 0; i < run_from(first); ++i) store.pages[first + i] = run + i * page_size(store);
    return true;
}

void set_entity(Store& store, std::uint32_t row, Entity entity) {
    store.entities[row] = entity;
    store.rosters[row / Store::rows_per_page] = 0;
}

std::span<const Entity> entities_on(const Store& store, std::uint32_t page) {
    const std::uint32_t begin = std::min(store.count, page * Store::rows_per_page);
    return {store.entities + begin, std::min(store.count - begin, Store::rows_per_page)};
}

void drop_last_row(Store& store, const detail::ObjectOps* ops) {
    set_entity(store, --store.count, {});
    if (ops != nullptr) ops->destroy(store.at(store.count));
}

}  // namespace

void* StoreMemory::allocate(std::size_t bytes) const {
    if (arena != nullptr) return arena->try_allocate(bytes);
    if (allocator != nullptr) return allocator->allocate(bytes, alignment);
    return ::operator new (bytes, std::align_val_t{alignment}, std::nothrow);
}

void StoreMemory::release(void* memory, std::size_t bytes) const {
    if (memory == nullptr) return;
    if (arena != nullptr) return arena->release(memory, bytes);
    if (allocator != nullptr) return allocator->release(memory, bytes, alignment);
    ::operator delete (memory, std::align_val_t{alignment});
}

void* prepare_row(Store& store, const StoreMemory& memory, Entity entity) {
    if (!cover_slot(store, memory, entity.slot)) return nullptr;
    if (store.count == store.capacity && !grow_tables(store, memory)) return nullptr;
    const std::uint32_t page = store.count / Store::rows_per_page;
    return store.pages[page] != nullptr || add_pages(store, memory, page) ? store.at(store.count) : nullptr;
}

void commit_row(Store& store, Entity entity) {
    set_entity(store, store.count, entity);
    store.rows[entity.slot] = ++store.count;
}

std::uint32_t vacate_row(Store& store, Entity entity) {
    if (store.find(entity) == nullptr) return core::none;
    const std::uint32_t row = store.rows[entity.slot] - 1;
    store.rows[entity.slot] = 0;
    set_entity(store, row, {});
    return row;
}

void fill_hole(Store& store, std::uint32_t row, const detail::ObjectOps* ops) {
    while (store.count > row && store.entities[store.count - 1].is_null()) drop_last_row(store, ops);
    if (row >= store.count || !store.entities[row].is_null()) return;
    const std::uint32_t last = store.count - 1;
    if (ops != nullptr) {
        ops->destroy(store.at(row));
        ops->move(store.at(row), store.at(last));
    } else {
        std::memcpy(store.at(row), store.at(last), store.row_size);
    }
    set_entity(store, row, store.entities[last]);
    store.rows[store.entities[row].slot] = row + 1;
    drop_last_row(store, ops);
}

bool match_rosters(const Store& first, const Store& second, std::uint32_t page, std::uint64_t& rosters_made) {
    const std::span own = entities_on(first, page);
    const std::span others = entities_on(second, page);
    if (own.size() != others.size() || std::memcmp(own.data(), others.data(), own.size_bytes()) != 0) return false;
    if (first.rosters[page] == 0) {
        if (std::ranges::any_of(own, &Entity::is_null)) return false;
        first.rosters[page] = ++rosters_made;
    }
    // The older number wins, so that stores which meet in several queries come to agree.
    if (second.rosters[page] != 0) first.rosters[page] = std::min(first.rosters[page], second.rosters[page]);
    second.rosters[page] = first.rosters[page];
    return true;
}

ObjectStore::ObjectStore(const detail::ObjectOps& ops, Allocator* allocator)
    : ops_(&ops), memory_{nullptr, allocator, std::max(ops.alignment, table_alignment)} {
    rows.row_size = static_cast<std::uint32_t>(ops.size);
}

ObjectStore::ObjectStore(const ObjectStore& other) : ObjectStore(*other.ops_, other.memory_.allocator) {
    *this = other;
}

ObjectStore& ObjectStore::operator=(const ObjectStore& other) {
    if (this == &other) return *this;
    clear();
    for (std::uint32_t row = 0; row < other.rows.count; ++row) {
        const Entity entity = other.rows.entities[row];
        if (entity.is_null()) continue;
        void* copy = prepare_row(rows, memory_, entity);
        if (copy == nullptr) throw std::bad_alloc();
        ops_->copy(copy, other.rows.at(row));
        commit_row(rows, entity);
    }
    return *this;
}

void ObjectStore::clear() {
    while (rows.count > 0) {
        vacate_row(rows, rows.entities[rows.count - 1]);
        drop_last_row(rows, ops_);
    }
}

ObjectStore::~ObjectStore() {
    clear();
    for (std::size_t page = 0; page < page_count(rows.capacity); page += run_from(page))
        memory_.release(rows.pages[page], run_from(page) * page_size(rows));
    memory_.release(static_cast<void*>(rows.pages), page_count(rows.capacity) * sizeof(std::byte*));
    memory_.release(rows.rosters, page_count(rows.capacity) * sizeof(std::uint64_t));
    memory_.release(rows.entities, rows.capacity * sizeof(Entity));
    memory_.release(rows.rows, rows.slots * sizeof(std::uint32_t));
}

}  // namespace migoi::runtime

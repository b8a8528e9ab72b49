// The script `map`: entries in insertion order with a hash index behind them, shared and copied on write.
#pragma once
#include <migoi/detail/array.hpp>
#include <migoi/detail/string.hpp>

namespace migoi::detail {

/// Followed by `capacity` entries, then `capacity * 2` index cells.
/// An entry is its key's hash, the key and the value, each at a multiple of 8 bytes. Hash 0 marks a removed entry.
/// A cell is 0, `freed_cell`, or an entry's number under the top bits of its hash, so a search seldom reads an entry in
/// vain.
struct MapTable {
    std::uint32_t count;
    std::uint32_t used;
    std::uint32_t capacity;  ///< A power of two.
    std::uint32_t reserved;
};

inline constexpr std::uint32_t in_every_hash = 1U << 31;
inline constexpr std::uint32_t freed_cell = 1;

/// A key that is not a string is plain data with no hidden padding, and is compared byte by byte.
enum class KeyKind : std::uint8_t { string, integer, bytes };

template <KeyKind Kind>
struct FixedKeyKind {
    constexpr operator KeyKind() const { return Kind; }  // NOLINT(google-explicit-constructor)
};

template <class KeyOps, class MappedOps, class Kind = KeyKind>
struct EntryOps {
    KeyOps key;
    MappedOps value;
    Kind kind;

    static constexpr std::size_t key_offset = 8;
    static constexpr std::size_t padded(std::size_t size) { return (size + 7) / 8 * 8; }
    [[nodiscard]] constexpr std::size_t value_offset() const { return key_offset + padded(key.size()); }
    [[nodiscard]] constexpr std::size_t stride() const { return value_offset() + padded(value.size()); }

    [[nodiscard]] void* entry(MapTable* table, std::size_t number) const {
        return item_at(table + 1, number, stride());
    }
    [[nodiscard]] std::uint32_t* cells(MapTable* table) const {
        return static_cast<std::uint32_t*>(entry(table, table->capacity));
    }
    static std::uint32_t& hash_in(void* entry) { return *static_cast<std::uint32_t*>(entry); }
    static void* key_in(void* entry) { return item_at(entry, key_offset, 1); }
    [[nodiscard]] void* value_in(void* entry) const { return item_at(entry, value_offset(), 1); }

    [[nodiscard]] MIGOI_INLINE std::uint32_t hash(const void* wanted) const {
        if (kind == KeyKind::string) return static_cast<const String*>(wanted)->hash() | in_every_hash;
        return with_key_size([&](std::size_t size) { return String::hash_bytes(wanted, size); }) | in_every_hash;
    }
    [[nodiscard]] MIGOI_INLINE bool same_key(const void* left, const void* right) const {
        if (kind == KeyKind::string) return *static_cast<const String*>(left) == *static_cast<const String*>(right);
        return with_key_size([&](std::size_t size) { return std::memcmp(left, right, size) == 0; });
    }

    /// Makes the commonest sizes constants, also for the interpreter.
    template <class Work>
    [[nodiscard]] MIGOI_INLINE auto with_key_size(Work work) const {
        if (key.size() == sizeof(std::uint32_t)) return work(sizeof(std::uint32_t));
        return key.size() == sizeof(std::uint64_t) ? work(sizeof(std::uint64_t)) : work(key.size());
    }
};

/// What a map does, for any key and value. `Ops` is an `EntryOps`. An empty map may be null.
namespace maps {

template <class Ops, class Visit>
void for_each_entry(MapTable* table, Ops ops, Visit visit) {
    if (table == nullptr) return;
    note_work_on(table, table->used * work::per_item);
    for (std::uint32_t number = 0; number < table->used; ++number) {
        void* entry = ops.entry(table, number);
        if (ops.hash_in(entry) != 0) visit(entry);
    }
}

template <class Ops>
void destroy_entry(void* entry, Ops ops) {
    ops.key.destroy(ops.key_in(entry), 1);
    ops.value.destroy(ops.value_in(entry), 1);
}

inline MapTable* share(MapTable* table) {
    if (table != nullptr) ++block_of(table).references;
    return table;
}

template <class Ops>
void release(MapTable* table, Ops ops) {
    if (table == nullptr) return;
    release_block(table, [&] { for_each_entry(table, ops, [&](void* entry) { destroy_entry(entry, ops); }); });
}

/// Both are null if there is no such key.
struct Found {
    void* entry;
    std::uint32_t* cell;
};

/// Keys that were chosen to collide make a search long. It counts as work each time that it passes so many cells.
inline constexpr std::uint32_t counted_cells = 1024;

template <class Ops>
MIGOI_INLINE Found find_entry(MapTable* table, const void* key, std::uint32_t hash, Ops ops) {
    if (table == nullptr) return {};
    std::uint32_t* cells = ops.cells(table);
    const std::uint32_t mask = table->capacity * 2 - 1;
    for (std::uint32_t at = hash & mask; cells[at] != 0; at = (at + 1) & mask) {
        if ((cells[at] ^ hash) <= mask) {
            void* entry = ops.entry(table, cells[at] & mask);
            if (ops.same_key(ops.key_in(entry), key)) return {entry, cells + at};
        }
        if (at % counted_cells == counted_cells - 1) [[unlikely]]
            note_work_on(table, counted_cells * work::per_comparison);
    }
    return {};
}

/// Gives the value, or null.
template <class Ops>
MIGOI_INLINE void* find(MapTable* table, const void* key, Ops ops) {
    void* entry = find_entry(table, key, ops.hash(key), ops).entry;
    return entry != nullptr ? ops.value_in(entry) : nullptr;
}

/// Indexes a new last entry, for which there is room, and gives it with only its hash set.
template <class Ops>
void* add_entry(MapTable* table, std::uint32_t hash, Ops ops) {
    std::uint32_t* cells = ops.cells(table);
    const std::uint32_t mask = table->capacity * 2 - 1;
    std::uint32_t at = hash & mask;
    while (cells[at] >= in_every_hash) at = (at + 1) & mask;
    void* entry = ops.entry(table, table->used);
    cells[at] = (hash & ~mask) | table->used++;
    ++table->count;
    ops.hash_in(entry) = hash;
    return entry;
}

/// Gives the same entries in a table of their own, without gaps and with room for more. The old entries stay
/// readable until the next allocation, so a key may come from the map itself.
template <class Ops>
MIGOI_NOINLINE MapTable* rebuilt(Site site, MapTable* old, Ops ops) {
    const std::uint64_t count = old != nullptr ? old->count : 0;
    std::uint64_t capacity = 4;
    while (capacity <= count + count / 2) capacity *= 2;
    const std::uint64_t index_bytes = capacity * 2 * sizeof(std::uint32_t);
    void* memory = allocate(site, sizeof(MapTable) + capacity * ops.stride() + index_bytes);
    auto* table = new (memory) MapTable{0, 0, static_cast<std::uint32_t>(capacity), 0};
    std::memset(ops.cells(table), 0, index_bytes);
    if (old == nullptr) return table;

    const bool shared = --block_of(old).references != 0;
    for_each_entry(old, ops, [&](void* entry) {
        void* copy = add_entry(table, ops.hash_in(entry), ops);
        if (shared) {
            ops.key.copy(ops.key_in(copy), ops.key_in(entry), 1);
            ops.value.copy(ops.value_in(copy), ops.value_in(entry), 1);
        } else {
            std::memcpy(copy, entry, ops.stride());
        }
    });
    if (!shared) deallocate(old);
    return table;
}

template <class Ops>
MIGOI_INLINE void unshare(Site site, MapTable*& table, Ops ops) {
    if (table != nullptr && block_of(table).references > 1) [[unlikely]]
        table = rebuilt(site, table, ops);
}

[[noreturn]] MIGOI_COLD void fail_missing_key(Site site, const void* key, KeyKind kind) {
    if (kind == KeyKind::bytes) fail(site, Fault::missing_key);
    if (kind == KeyKind::integer) fail(site, Fault::missing_int_key, *static_cast<const std::int32_t*>(key));
    const auto& text = *static_cast<const String*>(key);
    site.api().fault_with_text(site.mark(), Fault::missing_string_key, text.data(), text.size());
    unwind();
}

template <class Ops>
void* at(Site site, MapTable* table, const void* key, Ops ops) {
    void* value = find(table, key, ops);
    if (value == nullptr) [[unlikely]]
        fail_missing_key(site, key, ops.kind);
    return value;
}

template <class Ops>
void* edit(Site site, MapTable*& table, const void* key, Ops ops) {
    unshare(site, table, ops);
    return at(site, table, key, ops);
}

/// Gives the key's value to assign to, adding it as zero if it is missing.
template <class Ops>
void* put(Site site, MapTable*& table, const void* key, Ops ops) {
    unshare(site, table, ops);
    const std::uint32_t hash = ops.hash(key);
    if (void* entry = find_entry(table, key, hash, ops).entry) return ops.value_in(entry);
    if (table == nullptr || table->used == table->capacity) table = rebuilt(site, table, ops);
    void* entry = add_entry(table, hash, ops);
    ops.key.copy(ops.key_in(entry), key, 1);
    return std::memset(ops.value_in(entry), 0, ops.value.size());
}

template <class Ops>
bool remove(Site site, MapTable*& table, const void* key, Ops ops) {
    const std::uint32_t hash = ops.hash(key);
    if (table != nullptr && block_of(table).references > 1 && find(table, key, ops) != nullptr)
        table = rebuilt(site, table, ops);
    const auto [entry, cell] = find_entry(table, key, hash, ops);
    if (entry == nullptr) return false;
    destroy_entry(entry, ops);
    ops.hash_in(entry) = 0;
    *cell = freed_cell;
    --table->count;
    return true;
}

/// Copies one part of each entry, at `offset`, to the end of `array`.
template <class Ops, class PartOps>
void collect(Site site, MapTable* table, Ops ops, std::size_t offset, PartOps part, RawArray& array) {
    if (table == nullptr || table->count == 0) return;
    void* out = arrays::extend(site, array, table->count, part);
    for_each_entry(table, ops, [&](void* entry) {
        part.copy(out, item_at(entry, offset, 1), 1);
        out = item_at(out, 1, part.size());
    });
}

}  // namespace maps

template <class K>
inline constexpr KeyKind key_kind_of = KeyKind::bytes;
template <>
inline constexpr KeyKind key_kind_of<String> = KeyKind::string;
template <>
inline constexpr KeyKind key_kind_of<std::int32_t> = KeyKind::integer;

template <class K, class V>
class Map {
public:
    Map() = default;
    Map(const Map& other) : table_(maps::share(other.table_)) {}
    Map(Map&& other) noexcept : table_(other.table_) { other.table_ = nullptr; }
    Map& operator=(Map other) noexcept {
        MapTable* old = table_;
        table_ = other.table_;
        other.table_ = old;
        return *this;
    }
    ~Map() { maps::release(table_, ops()); }

    [[nodiscard]] std::int32_t length() const {
        return table_ != nullptr ? static_cast<std::int32_t>(table_->count) : 0;
    }
    [[nodiscard]] const V& at(Site site, const K& key) const {
        return *static_cast<V*>(maps::at(site, table_, &key, ops()));
    }
    V& edit(Site site, const K& key) { return *static_cast<V*>(maps::edit(site, table_, &key, ops())); }
    V& put(Site site, const K& key) { return *static_cast<V*>(maps::put(site, table_, &key, ops())); }
    bool remove(Site site, const K& key) { return maps::remove(site, table_, &key, ops()); }
    [[nodiscard]] bool contains(const K& key) const { return maps::find(table_, &key, ops()) != nullptr; }

    [[nodiscard]] V get(const K& key, const V& fallback) const {
        const void* value = maps::find(table_, &key, ops());
        return value != nullptr ? *static_cast<const V*>(value) : fallback;
    }
    [[nodiscard]] Array<K> keys(Site site) const { return collect<K>(site, ops().key_offset); }
    [[nodiscard]] Array<V> values(Site site) const { return collect<V>(site, ops().value_offset()); }

private:
    static constexpr EntryOps<ValueOps<K>, ValueOps<V>, FixedKeyKind<key_kind_of<K>>> ops() { return {}; }

    template <class T>
    [[nodiscard]] Array<T> collect(Site site, std::size_t offset) const {
        Array<T> array;
        maps::collect(site, table_, ops(), offset, ValueOps<T>{}, array.raw());
        return array;
    }

    MapTable* table_ = nullptr;
};

}  // namespace migoi::detail

// Builds saved values in a world, as the types that the present program gives them.
#pragma once
#include "runtime/live/migration.hpp"
#include "runtime/live/value_writer.hpp"

namespace migoi::runtime::live {

class ValueConverter {
public:
    enum class Target : std::uint8_t {
        script,
        /// The types are the game's, whose names need not be the scripts'. A row starts at its initial value instead
        /// of zero, and what is not converted stays so.
        component,
    };

    ValueConverter(Migration& migration, Target target)
        : migration_(migration), saved_(migration.saved), target_(target) {}

    /// Constructs the next value at `to`, which is all zeros. False, with `to` still zero, if the type cannot hold it.
    /// A part of it that is lost is noted under `place`, which must last until `finish`.
    bool convert(Cursor& in, std::uint32_t saved_type, core::Type type, void* to, const std::string& place);

    /// Why `convert` gave false.
    [[nodiscard]] std::string misfit(std::uint32_t saved_type, core::Type type) const;

    /// Fills the arrays and maps, which until now hold zeros. Putting that off keeps deep values off the C++ stack.
    void finish();

private:
    using Key = std::pair<std::uint32_t, std::uint32_t>;

    struct Filling {
        Sequence source;
        std::uint32_t saved_type;
        core::Type type;
        void* to;
        const std::string* place;
    };

    /// A string, array or map that has been built from a block, and that every value which names the block shares.
    struct Shared {
        alignas(detail::RawArray) std::byte value[sizeof(detail::RawArray)];
    };

    struct FieldMatches {
        std::vector<std::uint32_t> places;
        std::vector<std::uint32_t> added;
    };

    bool can_convert(std::uint32_t saved_type, core::Type type);
    bool read(Cursor& in, std::uint32_t saved_type, core::Type type, void* to);
    void read_items(Sequence& source, std::uint32_t saved_element, core::Type element, void* to);
    bool read_enum(Cursor& in, std::uint32_t saved_type, core::Type type, void* to);
    bool read_handle(Cursor& in, core::TypeKind saved_kind, core::Type type, Entity& to);
    void read_fields(Cursor& in, std::uint32_t saved_type, core::Type type, void* to);
    void read_bits(Cursor& in, const SavedType& saved, core::Type type, void* to);
    void read_fixed_array(Cursor& in, std::uint32_t saved_type, core::Type type, void* to);
    void read_container(Cursor& in, std::uint32_t saved_type, core::Type type, void* to);
    void build_container(Sequence source, const SavedType& saved, core::Type type, void* to);
    void build_map(Sequence source, const SavedType& saved, core::Type type, detail::MapTable*& table);
    void* add_zeros(detail::RawArray& array, std::uint32_t count, core::Type element);
    void construct_default(core::Type type, void* to);
    const FieldMatches& matches_of(std::uint32_t saved_type, core::Type type);

    Migration& migration_;
    SavedValues& saved_;
    Target target_;
    const std::string* place_ = nullptr;
    std::uint32_t depth_ = 0;
    std::vector<Filling> fillings_;
    std::unordered_map<Key, bool, PairHash> convertible_;
    std::unordered_map<Key, FieldMatches, PairHash> fields_;
    std::unordered_map<Key, std::unordered_map<std::int32_t, std::uint32_t>, PairHash> members_;
    std::unordered_map<Key, Shared, PairHash> shared_;
};

}  // namespace migoi::runtime::live

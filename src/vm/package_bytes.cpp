// A package as bytes, and back.
#include "core/archive.hpp"
#include "runtime/live/records.hpp"
#include "runtime/live/save.hpp"
#include "vm/package.hpp"

namespace migoi::vm {
namespace {

namespace live = runtime::live;

/// Like a save's, it does not survive a transfer as text.
constexpr std::string_view signature = "\x89MIGOP\r\n";
constexpr std::size_t header_size =
    signature.size() + sizeof(package_format_version) + sizeof(std::uint64_t) + sizeof(std::uint32_t);

// A package holds a kind's place in these lists, so they only ever grow at the end.
constexpr auto stored_values_of(core::TypeKind /*any*/) {
    using enum core::TypeKind;
    return std::array{nothing,   boolean, int8,    uint8,    int16,       uint16,    int32,  uint32, int64,
                      uint64,    float32, float64, vec2,     vec3,        mat4,      string, id,     asset,
                      state,     fiber,   entity,  handle,   enumeration, structure, tuple,  array,  fixed_array,
                      bit_array, map,     timer,   instance, frame,       flow,      null,   error};
}
constexpr auto stored_values_of(core::WaitKind any) { return live::saved_values_of(any); }
constexpr auto stored_values_of(core::RoutineKind /*any*/) {
    using enum core::RoutineKind;
    return std::array{function, handler, task, state, branch, defer, filter};
}
constexpr auto stored_values_of(core::ExternRole /*any*/) {
    using enum core::ExternRole;
    return std::array{function, begin, poll, cancel};
}
constexpr auto stored_values_of(detail::Config /*any*/) {
    using enum detail::Config;
    return std::array{debug, release, final};
}

template <class T>
constexpr bool is_kind = std::is_enum_v<T> && !std::is_same_v<T, core::Op>;

/// A record is the number of its fields and then the fields, so that a later release can tell which it lacks.
class PackageWriter {
public:
    template <class... Fields>
    void operator()(const Fields&... fields) {
        live::put_number(bytes, sizeof...(fields));
        (write(fields), ...);
    }

    std::string bytes;
    bool has_unlisted_kind = false;

private:
    void write(const std::string& text) { live::RecordWriter{bytes}(text); }
    void write(std::uint32_t number) { live::put_number(bytes, number + 1U); }  // So that `none` takes one byte.

    template <core::List T>
    void write(const T& items) {
        live::put_number(bytes, items.size());
        for (const auto& item : items) write(item);
    }

    template <class T>
    void write(const T& field) {
        if constexpr (std::is_class_v<T>) {
            const_cast<T&>(field).visit(*this);  // One `visit` serves both directions; this one only reads.
        } else if constexpr (is_kind<T>) {
            static constexpr auto all = stored_values_of(T{});
            const auto place = static_cast<std::size_t>(std::ranges::find(all, field) - all.begin());
            has_unlisted_kind = has_unlisted_kind || place == all.size();
            live::put_number(bytes, place);
        } else if constexpr (std::is_signed_v<T>) {
            live::put_signed(bytes, field);
        } else {
            live::put_number(bytes, static_cast<std::uint64_t>(field));
        }
    }
};

/// Ends the reading of a package that holds more than this release knows.
struct IsNewer {};

/// Leaves the fields that an older package lacks at their defaults.
class PackageReader {
public:
    explicit PackageReader(std::string_view bytes) : in_(bytes) {}

    template <class... Fields>
    void operator()(Fields&... fields) {
        const std::uint64_t count = in_.number();
        if (count > sizeof...(fields)) throw IsNewer{};
        std::uint64_t place = 0;
        ((place++ < count ? read(fields) : void()), ...);
    }

private:
    void read(std::string& text) { text = in_.bytes(in_.number()); }
    void read(std::uint32_t& number) { number = static_cast<std::uint32_t>(in_.number()) - 1U; }

    template <core::List T>
    void read(T& items) {
        items.resize(in_.number_up_to(in_.size()));
        for (auto& item : items) read(item);
    }

    template <class T>
    void read(T& field) {
        if constexpr (std::is_class_v<T>) {
            field.visit(*this);
        } else if constexpr (is_kind<T>) {
            static constexpr auto all = stored_values_of(T{});
            const std::uint64_t place = in_.number();
            if (place >= all.size()) throw IsNewer{};
            field = all[place];
        } else if constexpr (std::is_signed_v<T>) {
            field = static_cast<T>(in_.signed_number());
        } else {
            field = static_cast<T>(in_.number());
        }
    }

    live::ByteReader in_;
};

Status check_header(std::string_view bytes) {
    using std::to_string;
    if (bytes.empty()) return Error{"the package is empty"};
    if (!signature.starts_with(bytes.substr(0, signature.size()))) return Error{"this is not a Migoi package"};
    if (bytes.size() < header_size) return Error{"the package is cut short: it ends inside its header"};
    live::ByteReader header(bytes.substr(signature.size()));
    const std::uint64_t version = header.fixed(sizeof package_format_version);
    if (version == 0) return Error{"the package is damaged: it has no version"};
    if (version > package_format_version) {
        return Error{"the package is from a newer Migoi: it has format version " + to_string(version) +
                     ", and this one reads up to " + to_string(package_format_version)};
    }
    const std::uint64_t length = header.fixed(sizeof length);
    if (length > bytes.size())
        return Error{"the package is cut short: it has " + to_string(bytes.size()) + " of " + to_string(length) +
                     " bytes"};
    if (length < bytes.size()) return Error{"the package is damaged: something follows its end"};
    if (header.fixed(sizeof(std::uint32_t)) != live::crc32(bytes.substr(header_size)))
        return Error{"the package is damaged: its checksum is wrong"};
    return {};
}

}  // namespace

Result<std::string> encode_package(const StoredPackage& stored) {
    PackageWriter writer;
    const_cast<StoredPackage&>(stored).visit(writer);
    if (writer.has_unlisted_kind) return Error{"the scripts hold a kind of type, routine or wait that packages lack"};
    std::string bytes(signature);
    live::put_fixed(bytes, package_format_version, sizeof package_format_version);
    live::put_fixed(bytes, header_size + writer.bytes.size(), sizeof(std::uint64_t));
    live::put_fixed(bytes, live::crc32(writer.bytes), sizeof(std::uint32_t));
    return bytes + writer.bytes;
}

Result<StoredPackage> decode_package(std::string_view bytes) {
    if (const Status sound = check_header(bytes); !sound) return sound.error();
    try {
        StoredPackage stored;
        PackageReader reader(bytes.substr(header_size));
        stored.visit(reader);
        return stored;
    } catch (const IsNewer&) {
        return Error{"the package is from a newer Migoi: it describes more than this one knows"};
    } catch (const live::Refusal&) {
        return Error{"the package is damaged: its records cannot be read"};
    }
}

}  // namespace migoi::vm

#include "runtime/live/save.hpp"

#include "runtime/live/check_image.hpp"
#include "runtime/live/records.hpp"
#include "runtime/live/schema_builder.hpp"
#include "runtime/live/state_walk.hpp"

namespace migoi::runtime::live {
namespace {

/// Like PNG's, it does not survive a transfer as text.
constexpr std::string_view signature = "\x89MIGOI\r\n";
constexpr std::size_t length_offset = signature.size() + sizeof(std::uint32_t);
constexpr std::size_t header_size = length_offset + sizeof(std::uint64_t) + sizeof(std::uint32_t);

constexpr const char* schema_section = "migoi.schema";
constexpr const char* state_section = "migoi.state";
constexpr const char* strain_section = "migoi.strain";

constexpr std::array<std::uint32_t, 256> crc_table = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; ++bit) table[byte] = (table[byte] >> 1) ^ ((table[byte] & 1) * 0xedb88320);
    }
    return table;
}();

/// Gives what follows the header.
std::string_view unseal(std::string_view bytes) {
    using std::to_string;
    if (bytes.empty()) throw Refusal{"the save is empty"};
    if (!signature.starts_with(bytes.substr(0, signature.size()))) throw Refusal{"this is not a Migoi save"};
    if (bytes.size() < header_size) throw Refusal{"the save is cut short: it ends inside its header"};
    ByteReader header(bytes.substr(signature.size()));
    const std::uint64_t version = header.fixed(sizeof(std::uint32_t));
    require(version != 0, "it has no version");
    if (version > save_format_version) {
        throw Refusal{"the save is from a newer Migoi: it has format version " + to_string(version) +
                      ", and this one reads up to " + to_string(save_format_version)};
    }
    const std::uint64_t length = header.fixed(sizeof(std::uint64_t));
    if (length > bytes.size())
        throw Refusal{"the save is cut short: it has " + to_string(bytes.size()) + " of " + to_string(length) +
                      " bytes"};
    require(length == bytes.size(), "something follows its end");
    require(header.fixed(sizeof(std::uint32_t)) == crc32(bytes.substr(header_size)), "its checksum is wrong");
    return bytes.substr(header_size);
}

template <class Record>
void put_section(std::string& out, const std::string& name, const Record& record) {
    std::string bytes;
    RecordWriter{bytes}(record);
    RecordWriter{out}(name, bytes);
}

template <class Record>
void take_section(Sections& sections, const std::string& name, Record& record) {
    const auto section = sections.extract(name);
    if (section.empty()) refuse_damage("it lacks the section " + name);
    ByteReader in(section.mapped());
    RecordReader{in}(record);
    if (in.size() != 0) refuse_damage("the section " + name + " is too long");
}

}  // namespace

std::uint32_t crc32(std::string_view bytes) {
    std::uint32_t crc = UINT32_MAX;
    for (const char byte : bytes) crc = (crc >> 8) ^ crc_table[(crc ^ static_cast<std::uint8_t>(byte)) & 0xff];
    return ~crc;
}

Result<std::string> save_world(const World& world, Sections sections) {
    if (!is_between_steps(world)) return Error{"a world cannot be saved from inside a step or a callback"};
    if (sections.contains(schema_section) || sections.contains(state_section) || sections.contains(strain_section))
        return Error{"the names of a save's sections may not begin with `migoi.`"};
    return refusals_as_errors([&] {
        Save save{walk_state(world), std::move(sections)};
        save.image.schema.edition = edition_of(world.description);
        return encode_save(save);
    });
}

std::string encode_save(const Save& save) {
    std::string bytes(signature);
    put_fixed(bytes, save_format_version, sizeof(std::uint32_t));
    bytes.resize(header_size);
    put_section(bytes, schema_section, save.image.schema);
    put_section(bytes, state_section, save.image.state);
    if (save.image.state.strain != 0) put_section(bytes, strain_section, save.image.state.strain);
    for (const auto& [name, contents] : save.sections) RecordWriter{bytes}(name, contents);
    seal_save(bytes);
    return bytes;
}

Result<Save> decode_save(std::string_view bytes) {
    return refusals_as_errors([&] {
        Save save;
        for (ByteReader in(unseal(bytes)); in.size() > 0;) {
            std::string name;
            std::string contents;
            RecordReader{in}(name, contents);
            require(save.sections.emplace(std::move(name), std::move(contents)).second, "a section comes twice");
        }
        take_section(save.sections, schema_section, save.image.schema);
        take_section(save.sections, state_section, save.image.state);
        if (save.sections.contains(strain_section))
            take_section(save.sections, strain_section, save.image.state.strain);
        check_image(save.image);
        return save;
    });
}

void seal_save(std::string& bytes) {
    if (bytes.size() < header_size) return;
    std::string seal;
    put_fixed(seal, bytes.size(), sizeof(std::uint64_t));
    put_fixed(seal, crc32(std::string_view(bytes).substr(header_size)), sizeof(std::uint32_t));
    bytes.replace(length_offset, seal.size(), seal);
}

}  // namespace migoi::runtime::live

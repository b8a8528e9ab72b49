#include "runtime/replay/recording.hpp"

#include "runtime/live/records.hpp"
#include "runtime/live/save.hpp"

namespace migoi::embed {
namespace {

namespace live = runtime::live;

/// Like a save's, it does not survive a transfer as text.
constexpr std::string_view recording_signature = "\x89MIGOR\r\n";
constexpr std::size_t word_size = sizeof(std::uint32_t);

Status check_header(std::string_view bytes) {
    if (bytes.empty()) return Error{"the recording is empty"};
    if (!recording_signature.starts_with(bytes.substr(0, recording_signature.size())))
        return Error{"this is not a Migoi recording"};
    if (bytes.size() < recording_header().size()) return Error{"the recording ends inside its header"};
    const std::uint64_t version = live::ByteReader(bytes.substr(recording_signature.size())).fixed(word_size);
    if (version == 0) return Error{"the recording is damaged: it has no version"};
    if (version <= recording_format_version) return {};
    return Error{"the recording is from a newer Migoi: it has format version " + std::to_string(version) +
                 ", and this one reads up to " + std::to_string(recording_format_version)};
}

/// The length has a check of its own, so that damage to it is not taken for a recording that was cut short.
std::string chunk_header(std::uint64_t kind, std::uint64_t length) {
    std::string header;
    live::put_fixed(header, kind, 1);
    live::put_fixed(header, length, word_size);
    live::put_fixed(header, live::crc32(header), 1);
    return header;
}

}  // namespace

std::string recording_header() {
    std::string header(recording_signature);
    live::put_fixed(header, recording_format_version, word_size);
    return header;
}

std::string encode_chunk(const Chunk& chunk) {
    if (chunk.contents.size() > UINT32_MAX) throw live::Refusal{"one step has more than 4 GiB to record"};
    std::string bytes = chunk_header(static_cast<std::uint64_t>(chunk.kind), chunk.contents.size()) + chunk.contents;
    live::put_fixed(bytes, live::crc32(chunk.contents), word_size);
    return bytes;
}

Result<std::deque<Chunk>> decode_recording(std::string_view bytes) {
    if (const Status sound = check_header(bytes); !sound) return sound.error();
    const std::size_t header_size = chunk_header(0, 0).size();
    std::deque<Chunk> chunks;
    for (live::ByteReader in(bytes.substr(recording_header().size())); in.size() >= header_size;) {
        const Error damage{"the recording is damaged at byte " + std::to_string(bytes.size() - in.size())};
        const std::string_view header = in.bytes(header_size);
        live::ByteReader fields(header);
        const std::uint64_t kind = fields.fixed(1);
        const std::uint64_t length = fields.fixed(word_size);
        if (header != chunk_header(kind, length) || kind > static_cast<std::uint64_t>(Chunk::Kind::end)) return damage;
        if (length + word_size > in.size()) break;
        const Chunk& chunk = chunks.emplace_back(Chunk{static_cast<Chunk::Kind>(kind), std::string(in.bytes(length))});
        if (in.fixed(word_size) != live::crc32(chunk.contents)) return damage;
        if (chunk.kind == Chunk::Kind::end && in.size() != 0)
            return Error{"the recording is damaged: something follows its end"};
    }
    if (chunks.empty() || chunks.front().kind != Chunk::Kind::start)
        return Error{"the recording ends before its starting state does"};
    return chunks;
}

std::string encode_start(const Start& start) {
    std::string contents;
    live::RecordWriter{contents}(start);
    return contents;
}

Start decode_start(std::string_view contents) {
    Start start;
    live::ByteReader in(contents);
    live::RecordReader{in}(start);
    live::require(in.size() == 0, "a starting state is too long");
    return start;
}

}  // namespace migoi::embed

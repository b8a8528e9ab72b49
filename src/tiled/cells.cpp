#include "tiled/cells.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>

#include "core/characters.hpp"

namespace migoi::tiled {
namespace {

constexpr std::size_t cell_bytes = 4;

Cell parse_cell(std::string_view text) {
    return {static_cast<std::uint32_t>(parse_integer(text, "gid", 0, UINT32_MAX))};
}

Problem wrong_count(std::size_t wanted) {
    return {"its data does not hold the " + std::to_string(wanted) + " cells that its size needs"};
}

std::string from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t bits = 0;
    int held = 0;
    for (; !(text = core::without_leading_spaces(text)).empty(); text.remove_prefix(1)) {
        const std::size_t digit = digits.find(text[0]);
        if (text[0] == '=') continue;
        if (digit == std::string_view::npos)
            throw Problem{"its data holds " + quote(text.substr(0, 1)) + ", which is not base64"};
        bits = bits << 6 | static_cast<std::uint32_t>(digit);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes += static_cast<char>(bits >> held);
    }
    return bytes;
}

/// Each of these two gives whether `packed` is whole and fills `bytes` exactly.
bool unpack_zlib(std::string_view packed, std::string& bytes) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    return status == Z_STREAM_END && stream.avail_out == 0;
}

bool unpack_zstd(std::string_view packed, std::string& bytes) {
    const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    return size == bytes.size();
}

std::string unpack(std::string packed, std::string_view compression, std::size_t count) {
    if (compression.empty()) return packed;
    if (compression != "zlib" && compression != "gzip" && compression != "zstd")
        throw Problem{"its compression " + quote(compression) + " is none of `zlib`, `gzip` and `zstd`"};
    std::string bytes(count * cell_bytes, '\0');
    if (!(compression == "zstd" ? unpack_zstd(packed, bytes) : unpack_zlib(packed, bytes)))
        throw Problem{wrong_count(count).message + ", or is damaged"};
    return bytes;
}

std::vector<Cell> cells_from_bytes(std::string_view bytes, std::size_t count) {
    if (bytes.size() != count * cell_bytes) throw wrong_count(count);
    std::vector<Cell> cells(count);
    for (std::size_t at = 0; at < bytes.size(); ++at)
        cells[at / cell_bytes].bits |= std::uint32_t{static_cast<unsigned char>(bytes[at])} << (at % cell_bytes * 8);
    return cells;
}

std::vector<Cell> cells_from_csv(std::string_view text) {
    std::vector<Cell> cells;
    for (text = trimmed(text); !text.empty();) {
        const std::size_t comma = text.find(',');
        cells.push_back(parse_cell(text.substr(0, comma)));
        text.remove_prefix(comma == std::string_view::npos ? text.size() : comma + 1);
    }
    return cells;
}

std::vector<Cell> cells_from_elements(Element holder) {
    std::vector<Cell> cells;
    for (const Element tile : holder.children("tile")) cells.push_back(cell_in(tile));
    return cells;
}

}  // namespace

Rectangle size_in(Element source) {
    return {0, 0, integer_in(source, "width", 1, limit::reach), integer_in(source, "height", 1, limit::reach)};
}

Cell cell_in(Element source) { return parse_cell(source.attribute("gid").as_string("0")); }

void CellReader::read(Element source, bool is_infinite, Layer& layer) {
    const Element data = source.child("data");
    encoding_ = data.attribute("encoding").value();
    compression_ = data.attribute("compression").value();
    if (is_infinite) return read_infinite(data, layer);
    layer.area = size_in(source);
    layer.chunks.push_back(read_chunk(data, layer.area));
}

Chunk CellReader::read_chunk(Element holder, Rectangle area) {
    const std::size_t count = static_cast<std::size_t>(area.width) * static_cast<std::size_t>(area.height);
    decoded_.take(count);
    Chunk chunk{area, {}};
    if (encoding_ == "base64") {
        chunk.cells = cells_from_bytes(unpack(from_base64(holder.child_value()), compression_, count), count);
    } else if (encoding_ == "csv") {
        chunk.cells = cells_from_csv(holder.child_value());
    } else if (encoding_.empty()) {
        chunk.cells = cells_from_elements(holder);
    } else {
        throw Problem{"its encoding " + quote(encoding_) + " is neither `csv` nor `base64`"};
    }
    if (chunk.cells.size() != count) throw wrong_count(count);
    return chunk;
}

void CellReader::read_infinite(Element data, Layer& layer) {
    constexpr std::size_t chunk_cells = std::size_t{chunk_side} * chunk_side;
    std::map<std::pair<std::int32_t, std::int32_t>, Chunk> chunks;
    const auto place = [&](std::int32_t x, std::int32_t y, Cell cell) {
        Chunk& chunk = chunks[{chunk_start(y), chunk_start(x)}];
        if (chunk.cells.empty()) {
            kept_.take(chunk_cells);
            chunk = {{chunk_start(x), chunk_start(y), chunk_side, chunk_side}, std::vector<Cell>(chunk_cells)};
        }
        const std::int32_t at = (y - chunk.area.y) * chunk_side + x - chunk.area.x;
        chunk.cells[static_cast<std::size_t>(at)] = cell;
        layer.area = joined(layer.area, {x, y, 1, 1});
    };
    for (const Element source : data.children("chunk")) {
        Rectangle area = size_in(source);
        area.x = integer_in(source, "x", -limit::reach, limit::reach - area.width);
        area.y = integer_in(source, "y", -limit::reach, limit::reach - area.height);
        std::int32_t at = 0;
        for (const Cell cell : read_chunk(source, area).cells) {
            if (cell.tile() != 0) place(area.x + at % area.width, area.y + at / area.width, cell);
            ++at;
        }
    }
    for (auto& [corner, chunk] : chunks) layer.chunks.push_back(std::move(chunk));
}

}  // namespace migoi::tiled

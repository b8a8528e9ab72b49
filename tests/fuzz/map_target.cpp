// Maps with their tilesets and templates: read, looked at as a renderer would, spawned and stepped.
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>

#include <migoi/tiled.hpp>

#include "fuzz/bundle.hpp"
#include "fuzz/text_mutator.hpp"
#include "fuzz/worlds.hpp"

namespace migoi::fuzz {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr std::array map_snippets{
    "<group offsetx=\"1e9\" parallaxx=\"1e9\">§</group>"sv,
    "<property name=\"kit\" type=\"class\"><properties>§</properties></property>"sv,
    "<property name=\"¤\" type=\"¤\" value=\"1\"/>"sv,
    "<property name=\"arrows\" type=\"float\" value=\"2\"/>"sv,
    "<object type=\"¤\" gid=\"9\" rotation=\"45\"/>"sv,
    "<object template=\"../parts/¤.tx\"/>"sv,
    "<polygon points=\"0,0\"/>"sv,
    "<¤/>"sv,
    "<tile id=\"1\"><animation><frame tileid=\"1\" duration=\"0\"/></animation></tile>"sv,
    "\"¤\": 1,"sv,
    "\"¤\": [[], null, {\"¤\": true}],"sv,
    R"({"name": "kit", "type": "class", "value": {"arrows": 2, "¤": {"weight": 0.5}}},)"sv,
    R"({"type": "group", "layers": [§ {}]},)"sv};

std::string from_base64(std::string_view text) {
    std::string bytes;
    std::size_t bits = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        bits = bits << 6 | base64_digits.find(text[i]);
        if (i % 4 != 0) bytes += static_cast<char>(bits >> (6 - i % 4 * 2));
    }
    return bytes;
}

std::string to_base64(std::string_view bytes) {
    std::string text;
    for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
        const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0; };
        text +=
            base64_digits[static_cast<std::size_t>((byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63)];
    }
    return text;
}

/// Empty unless it is zlib's, gzip's or zstd's.
std::string unpacked(std::string_view packed, bool is_zstd) {
    std::string bytes(1 << 16, '\0');
    if (is_zstd) {
        const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
        return bytes.substr(0, ZSTD_isError(size) != 0 ? 0 : size);
    }
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_out = static_cast<uInt>(bytes.size())};
    inflateInit2(&stream, MAX_WBITS + 32);
    inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    return bytes.substr(0, stream.total_out);
}

std::string packed(std::string_view bytes, bool is_zstd) {
    std::string out(bytes.size() * 2 + 100, '\0');
    if (is_zstd) return out.substr(0, ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1));
    auto size = static_cast<uLongf>(out.size());
    compress(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             static_cast<uLong>(bytes.size()));
    return out.substr(0, size);
}

/// Changes the cells of a compressed layer, and packs them again. False if it meets none.
bool mutate_packed_cells(std::string& text, Dice& dice) {
    constexpr std::array beginnings{"eJ", "H4sI", "KLUv"};
    const std::size_t begin = text.find(dice.any_of(beginnings), dice.below(text.size() / 2));
    if (begin == std::string::npos) return false;
    const std::string digits = text.substr(begin, text.find_first_not_of(base64_digits, begin) - begin);
    const bool is_zstd = digits.starts_with("KLUv");
    std::string cells = unpacked(from_base64(digits), is_zstd);
    const std::size_t size = cells.size();
    dice.mutate_bytes(cells);
    if (!dice.one_in(4)) cells.resize(size);
    text.replace(begin, digits.size(), to_base64(packed(cells, is_zstd)));
    return true;
}

void mutate_map(std::string& input, const std::string& donor, Dice& dice) {
    if (!dice.one_in(5) || !mutate_packed_cells(input, dice)) mutate_text(input, donor, map_snippets, dice);
}

template <class Files>
Result<tiled::Map> read_map_in(Files& files, const fs::path& path) {
    const auto read = [&](const std::string& file) {
        Result<std::string> bytes = files.read(file);
        return bytes ? std::optional(std::move(*bytes)) : std::nullopt;
    };
    return tiled::read_map(path.string(), {.roots = {path.parent_path().parent_path().string()}, .read = read});
}

std::vector<std::string> map_bundles() {
    std::vector<std::string> bundles;
    for (const fs::path& path : project_files({".tmx", ".tmj"})) {
        Bundler bundler(path);
        // The many exports of the keep would crowd the one other level out.
        const std::size_t copies = path.parent_path().filename() == "level" ? 8 : 1;
        if (read_map_in(bundler, path)) bundles.insert(bundles.end(), copies, bundler.text());
    }
    return bundles;
}

void look_at_layer(const tiled::Map& map, const tiled::Layer& layer) {
    for (const tiled::Chunk& chunk : layer.chunks) {
        const auto [x, y, width, height] = chunk.area;
        expect(std::ssize(chunk.cells) == std::int64_t{width} * height, "a chunk's cells do not fill it");
        expect(layer.cell(x + width - 1, y + height - 1).bits == chunk.cells.back().bits, "a cell is not found");
        for (const tiled::Cell cell : std::span(chunk.cells).first(std::min<std::size_t>(chunk.cells.size(), 64)))
            static_cast<void>(map.picture(cell, 0.3));
    }
    for (const tiled::Object& object : layer.objects) static_cast<void>(map.picture(object.cell, 1e9));
}

bool run_map(std::string_view input) {
    static tiled::Map map;
    const auto compiled = [](std::string_view path) {
        Bindings bindings;
        tiled::bind(bindings, &map);
        return program_at(path, bindings);
    };
    static const Program keep = compiled("tests/tiled/keep/main.migoi");
    static const Program level = compiled("tests/fuzz/level/main.migoi");
    const Bundle bundle(input, "main.tmx");
    const Result<tiled::Map> read = read_map_in(bundle, bundle.main());
    if (!read) return false;
    map = *read;
    for (const tiled::Layer& layer : map.layers()) look_at_layer(map, layer);

    const Program& program = std::ranges::count(map.classes(), "Everything") != 0 ? level : keep;
    Keeper keeper;
    World world(program, keeper.options());
    if (!tiled::spawn(world, map)) return false;
    static_cast<void>(world.start_main());
    keeper.exercise(world);
    return true;
}

}  // namespace

Target map_target() { return {"map", map_bundles, run_map, mutate_map}; }

}  // namespace migoi::fuzz

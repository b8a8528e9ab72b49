// Maps through the public API. keep/exports was written by Tiled; see export.py.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include <cstdlib>
#include <pugixml.hpp>
#include <random>
#include <set>

#include <migoi/migoi.hpp>
#include <migoi/tiled.hpp>

#include "support/scratch.hpp"

namespace migoi::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Texts = std::map<std::string, std::string>;

fs::path keep() { return tests_folder() / "tiled/keep"; }

tiled::Map keep_map(const fs::path& path = keep() / "source/keep.tmx") {
    return must(tiled::read_map(path.generic_string(), {.roots = {keep().generic_string()}}));
}

Result<tiled::Map> read_texts(const Texts& files, const std::string& path = "level.tmx") {
    const auto read = [&](const std::string& name) {
        return files.contains(name) ? std::optional(files.at(name)) : std::nullopt;
    };
    return tiled::read_map(path, {.read = read});
}

std::string tmx(const std::string& inside, const std::string& size = "width='4' height='4'") {
    return "<map " + size + " tilewidth='10' tileheight='10'><tileset firstgid='1'/>" + inside + "</map>";
}
std::string layer(const std::string& data, const std::string& size = "width='2' height='1'") {
    return "<layer name='walls' " + size + ">" + data + "</layer>";
}
std::string objects(const std::string& inside) { return tmx("<objectgroup>" + inside + "</objectgroup>"); }
std::string guard(const std::string& property) {
    return "<object id='1' name='bob' type='Guard'><properties><property " + property + "/></properties></object>";
}
tiled::Map map_from(const std::string& text) { return must(read_texts({{"level.tmx", text}})); }

std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) all += text;
    return all;
}

/// A world whose scripts see `map`.
struct Game {
    explicit Game(const std::string& script, const tiled::Map& first = {})
        : map(first),
          program(compiled(script, &map)),
          world(program, {.print = [this](std::string_view line) { output.append(line).append("\n"); },
                          .on_fault = [this](const FaultReport& fault) { faults += to_text(fault); }}) {}

    static Program compiled(const std::string& script, const tiled::Map* map) {
        Bindings bindings;
        tiled::bind(bindings, map);
        const auto read = [&](const std::string& /*path*/) { return "import \"migoi/tiled\";" + script; };
        return must(compile("main.migoi", bindings, {.read = read}));
    }
    void start() {
        warnings = must(tiled::spawn(world, map)).warnings;
        must(world.start_main());
        step(1);
    }
    void step(int frames) {
        for (int i = 0; i < frames; ++i) world.step();
    }

    tiled::Map map;
    std::string output, faults;
    std::vector<std::string> warnings;
    Program program;
    World world;
};

std::string keep_script() { return read(keep() / "main.migoi"); }

std::string text_of(const tiled::Picture& picture) {
    if (picture.image == nullptr) return "nothing";
    const auto [x, y, width, height] = picture.source;
    return fs::path(picture.image->path).filename().string() +
           ::testing::PrintToString(std::tuple(x, y, width, height));
}

/// All that would be drawn.
std::string looks_of(const tiled::Map& map) {
    std::ostringstream text;
    for (const tiled::Layer& one : map.layers()) {
        text << one.name << ' ' << one.offset.x << ' ' << one.offset.y << ' ' << one.opacity << ' ' << one.parallax.x
             << ' ' << int{one.tint.green} << one.is_visible << one.draws_top_down
             << fs::path(one.image.path).filename() << '\n';
        const auto add = [&](tiled::Cell cell) {
            text << (cell.tile() != 0 ? std::to_string(cell.bits >> 28) + text_of(map.picture(cell, 0.2)) + "\n" : ".");
        };
        for (int at = 0; at < 40 * 10; ++at) add(one.cell(at % 40 - 2, at / 40 - 2));
        for (const tiled::Object& object : one.objects) add(object.cell);
    }
    return text.str();
}

TEST(Exports, EachFormatAndEncodingGivesTheSameWorld) {
    Game original(keep_script(), keep_map());
    original.start();
    original.step(30);
    EXPECT_EQ(original.output, read(keep() / "output.txt"));
    EXPECT_EQ(original.faults, "");
    EXPECT_THAT(original.warnings, IsEmpty());

    const std::vector<fs::path> exports = test_files("tiled/keep/exports", {".tmx", ".tmj"});
    EXPECT_EQ(exports.size(), 27U);
    for (const fs::path& path : exports) {
        SCOPED_TRACE(path);
        Game game(keep_script(), keep_map(path));
        game.start();
        game.step(30);
        EXPECT_EQ(game.output, original.output);
        EXPECT_EQ(game.world.hash(), original.world.hash());
        EXPECT_EQ(looks_of(game.map), looks_of(original.map));
    }
}

TEST(Reading, GivesWhatIsNeededToDraw) {
    const tiled::Map map = keep_map();
    ASSERT_EQ(map.layers().size(), 7U);
    EXPECT_EQ(map.background(), (tiled::Color{0x10, 0x20, 0x30}));
    EXPECT_THAT(map.classes(), ElementsAre("Guard", "Lamp", "Room", "Trigger"));
    EXPECT_EQ(map.files().size(), 5U);

    const tiled::Layer& floor = map.layers()[1];
    EXPECT_EQ(text_of(map.picture(floor.cell(4, 2), 0.05)), "tiles.png(37, 1, 16, 16)");
    EXPECT_EQ(text_of(map.picture(floor.cell(4, 2), 0.55)), "tiles.png(37, 19, 16, 16)");
    EXPECT_EQ(map.picture(floor.cell(0, 0)).image->transparent, (tiled::Color{255, 0, 255}));
    EXPECT_EQ(text_of(map.picture(floor.cell(20, 0))), "nothing");
    EXPECT_TRUE(floor.cell(1, 4).mirrors_x() && floor.cell(2, 4).mirrors_y() && floor.cell(3, 4).swaps_axes());
    EXPECT_EQ(text_of(map.picture(map.layers()[3].objects[3].cell)), "lamp.png(0, 0, 8, 24)");

    const tiled::Layer& roof = map.layers()[4];
    EXPECT_EQ(roof.offset, (Vec2{7, 4.5F}));
    EXPECT_EQ(roof.parallax, (Vec2{0.5F, 1}));
    EXPECT_EQ(roof.opacity, 0.25F);
    EXPECT_EQ(roof.tint, (tiled::Color{255, 128, 0}));
    EXPECT_FALSE(roof.is_visible);
}

TEST(Reading, TakesClassJsonTemplatesAndNestedReferences) {
    const Texts files{
        {"maps/level.tmj",
         R"({"width": 1.0, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup",
            "class": "Unused", "objects": [{"id": 1, "class": "Guard", "x": 1, "y": 2, "properties": [{"name": "kit",
            "type": "class", "value": {"bag": {"owner": 2, "weight": 2}}}]},
            {"id": 2, "template": "parts\\b.tj", "x": 10, "y": 20}]}]})"},
        {"maps/parts/b.tj",
         R"({"type": "template", "object": {"gid": 3}, "tileset": {"firstgid": 2, "source": "t.tsx"}})"},
        {"maps/parts/t.tsx",
         "<tileset><tile id='1' class='Guard' x='2' y='0' width='4' height='6'>"
         "<image source='a.png' width='9' height='9'/></tile></tileset>"}};
    Game game(R"(struct Bag { Guard owner; float weight; } struct Kit { Bag bag; }
        model Guard { export Kit kit; }
        void main() { var bag = all(Guard)[0].kit.bag; print("{bag.owner.pos} {bag.weight}"); })",
              must(read_texts(files, "maps/level.tmj")));
    game.start();
    EXPECT_EQ(game.output, "(12, 17, 0) 2\n");
}

// Tiled 1.8.2 loses both of these in some of its exports from the command line.
TEST(Reading, TakesClassMembersAndRepeatingImagesInXml) {
    Game game(R"(struct Kit { int arrows = 3; float weight = 0.1; } model Guard { export Kit kit = Kit{weight: 2}; }
        void main() { print((all(Guard)[0].kit.arrows, all(Guard)[0].kit.weight)); })",
              map_from(tmx("<imagelayer repeatx='1'/><objectgroup><object id='1' class='Guard'><properties>"
                           "<property name='kit' type='class' propertytype='Kit'><properties>"
                           "<property name='arrows' type='int' value='12'/><property name='wieght' value=''/>"
                           "</properties></property></properties></object></objectgroup>")));
    game.start();
    EXPECT_EQ(game.output, "(12, 2)\n");
    EXPECT_THAT(game.warnings, ElementsAre(HasSubstr("`Kit` has no member `wieght`; did you mean `weight`?")));
    EXPECT_TRUE(game.map.layers()[0].repeats_x && !game.map.layers()[0].repeats_y);
}

TEST(Reading, TakesChunksOfAnySizeAroundTheOrigin) {
    Game game(R"(void main() { print("{map_origin()} {map_size()} {has_tile("walls", vec3(-161, -1, 0))}");
        print((cast_ray("walls", vec3(1e6, -5, 0), vec3(-1e6, -5, 0)), has_tile("walls", vec3(0), 1e30))); })",
              map_from(tmx(layer("<data encoding='csv'><chunk x='-18' y='-1' width='3' height='2'>0,1,1,0,0,0</chunk>"
                                 "<chunk x='30000' y='4' width='1' height='1'>1</chunk></data>"),
                           "infinite='1'")));
    game.start();
    EXPECT_EQ(game.output, "(-170, -10, 0) (300180, 60) true\n((-150, -5, 0), true)\n");
}

TEST(Reading, TakesFilesAsPeopleSaveThem) {
    for (const std::string name : {"finite_csv.tmx", "finite_zlib.tmx", "finite_csv.tmj"}) {
        const Scratch scratch;
        fs::copy(keep(), "古い \"城\"", fs::copy_options::recursive);
        std::string clean = read(keep() / "exports" / name);
        clean.replace(clean.find("The Keep"), clean.find('"', clean.find("The Keep")) - clean.find("The Keep"), "x");
        std::string crlf, cr, utf16 = "\xff\xfe";
        for (const char c : clean) {
            crlf += c == '\n' ? "\r\n" : std::string(1, c);
            cr += c == '\n' ? '\r' : c;
            utf16 += {c, '\0'};
        }
        std::set<std::string> outputs;
        for (const std::string& text : {clean, "\xef\xbb\xbf" + clean, crlf, cr, utf16, "\n " + clean + " \t"}) {
            write("古い \"城\"/exports/A B.TMX", text);
            Game game(keep_script(), must(tiled::read_map("古い \"城\"/exports/A B.TMX", {.roots = {"."}})));
            game.start();
            outputs.insert(game.output + std::to_string(game.world.hash()));
        }
        EXPECT_THAT(outputs, ElementsAre(HasSubstr("halt\nwho"))) << name;
    }
    EXPECT_EQ(
        map_from("<?xml version='1.0' encoding='ISO-8859-1'?>" + tmx("<imagelayer name='caf\xe9'/>")).layers()[0].name,
        "café");
}

TEST(Reading, TakesAnySpaceBetweenPoints) {
    const tiled::Map map = map_from(objects("<object><polyline points='0,1\u00a02,3\u30004,5\t6,7'/></object>"));
    EXPECT_THAT(map.layers()[0].objects[0].points, ElementsAre(Vec2{0, 1}, Vec2{2, 3}, Vec2{4, 5}, Vec2{6, 7}));
}

std::string packed_zeros(std::size_t count) {
    const std::vector<Bytef> zeros(count);
    std::vector<Bytef> packed(compressBound(static_cast<uLong>(count)) + 3);
    auto size = static_cast<uLongf>(packed.size());
    compress(packed.data(), &size, zeros.data(), static_cast<uLong>(count));
    std::string text = "<data encoding='base64' compression='zlib'>";
    for (std::size_t bit = 0; bit < size * 8; bit += 6) {
        const int pair = packed[bit / 8] << 8 | packed[bit / 8 + 1];
        text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
    }
    return text + "</data>";
}

TEST(Reading, NamesThePlaceAndCauseOfAMistake) {
    const std::pair<std::string, std::string> cases[] = {
        {"", "the file is empty"},
        {"PK", "this is neither XML nor JSON"},
        {"<map>\n<layer></map>", "line 2: this is not well-formed XML"},
        {"{\n\"width\": 1,\n}", "line 3: this is not well-formed JSON"},
        {R"({"width": 1)", "line 1: this is not well-formed JSON: it ends too early"},
        {R"({"type": "tileset"})", "this is not a Tiled map, but a `tileset`"},
        {R"({"properties": {}})", "this is the JSON of Tiled before 1.2"},
        {"<map orientation='isometric'/>", "its orientation is `isometric`"},
        {"<map/>", "`width` is missing"},
        {tmx(layer("<data encoding='csv'>1</data>")), "layer `walls`: its data does not hold the 2 cells"},
        {tmx(layer("<data encoding='csv'>1,x</data>")), "layer `walls`: `gid` is `x`"},
        {tmx(layer("<data encoding='hex'/>")), "layer `walls`: its encoding `hex`"},
        {tmx(layer("<data encoding='base64'>A!</data>")), "layer `walls`: its data holds `!`"},
        {tmx(layer("<data encoding='base64' compression='lz4'/>")), "layer `walls`: its compression `lz4`"},
        {tmx(layer("<data encoding='base64' compression='zstd'>AAAA</data>")), "layer `walls`: its data does not hold"},
        {tmx("<tileset firstgid='2' source='gone.tsx'/>"), "tileset `gone.tsx`: there is no such file"},
        {tmx("<tileset firstgid='9'/><tileset firstgid='5'/>"),
         "its tilesets are not in the order of their `firstgid`"},
        {tmx("<tileset firstgid='2' source='a&#10;b'/>"), "`a b` cannot be the path of a file"},
        {tmx("<imagelayer name='sky' tintcolor='red'/>"), "layer `sky`: `tintcolor` is `red`, which is not a colour"},
        {tmx("<imagelayer name='caf\xe9'/>"), "layer `caf\uFFFD`: `name` is `caf\uFFFD`, which is not UTF-8"},
        {objects("<object id='3' x='nan'/>"), "object 3: `x` is `nan`, which is not a number"},
        {objects("<object id='3'/><object id='3'/>"), "object 3: an earlier object has the same ID"},
        {objects("<object id='3' template='level.tmx'/>"),
         "object 3: template `level.tmx`: this is not a Tiled template"},
        {objects(guard("name='hp' type='int' value='1,5'")), "object 1 `bob`: property `hp`: `value` is `1,5`"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(error_of(read_texts({{"level.tmx", text}})), HasSubstr("level.tmx: " + message));
}

/// While it lives, one of pugixml's allocations fails.
class TreeShortage {
public:
    explicit TreeShortage(int allocations_before) {
        countdown = allocations_before;
        pugi::set_memory_management_functions(
            [](std::size_t size) { return countdown-- != 0 ? std::malloc(size) : nullptr; }, std::free);
    }
    TreeShortage(const TreeShortage&) = delete;
    TreeShortage& operator=(const TreeShortage&) = delete;
    ~TreeShortage() { countdown = -1; }

    [[nodiscard]] static bool has_struck() { return countdown < 0; }

private:
    static inline int countdown = -1;
};

TEST(Reading, DropsNothingWhenTheTreeRunsOutOfMemory) {
    const std::string object = R"({"name": "a", "ellipse": true, "text": {"text": "b"}, "polygon": [{"x": 1, "y": 2}],
        "properties": [{"name": "c", "type": "class", "value": {"d": 1, "e": {}}}]},)";
    // pugixml allocates by the page. The padding moves the end of each page through all the parts of an object.
    for (std::size_t padding = 0; padding < 2000; padding += 8) {
        const std::string map = R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "padding": ")" +
                                std::string(padding, 'x') + R"(", "layers": [{"type": "objectgroup", "objects": [)" +
                                repeated(object, 30) + "{}]}]}";
        const TreeShortage shortage(padding != 0 ? 1 : 0);
        ASSERT_EQ(error_of(read_texts({{"level.tmx", map}})), "level.tmx: out of memory") << padding;
        ASSERT_TRUE(TreeShortage::has_struck());
    }
}

TEST(Reading, DoesNotBlameTheXmlWhenItsTreeRunsOutOfMemory) {
    {
        const TreeShortage shortage(0);
        EXPECT_EQ(error_of(read_texts({{"level.tmx", tmx("")}})), "level.tmx: out of memory");
    }
    const TreeShortage shortage(0);
    const auto read = [](const std::string& /*path*/) { return "<bulletml><action label='top'/></bulletml>"; };
    EXPECT_EQ(error_of(compile("main.xml", {}, {.read = read})), "out of memory");
}

TEST(Limits, AreRefusedBeforeTheyCostAnything) {
    const std::string full = layer(packed_zeros(4 << 20), "width='1024' height='1024'");
    EXPECT_EQ(map_from(tmx(full)).layers().size(), 1U);
    EXPECT_EQ(map_from(tmx(repeated("<group>", 100) + repeated("</group>", 100))).layers().size(), 0U);
    EXPECT_EQ(map_from(tmx(repeated("<imagelayer/>", 1024))).layers().size(), 1024U);
    const std::string tilesets = repeated("<tileset firstgid='2'/>", 4095);
    EXPECT_EQ(error_of(read_texts({{"level.tmx", tmx(tilesets)}})), "");
    const std::pair<std::string, std::string> cases[] = {
        {tmx(tilesets + "<tileset firstgid='2'/>"), "at most 4096 tilesets"},
        {tmx(repeated("<a/>", (4 << 20) - 2)), "at most 4194304 XML tags"},
        {tmx(layer(packed_zeros(4 << 20))), "does not hold the 2 cells"},
        {tmx(full + layer("", "width='4096' height='4096'")), "at most 16777216 cells"},
        {tmx(repeated("<imagelayer/>", 1025)), "at most 1024 layers"},
        {tmx(repeated("<group>", 100'000) + repeated("</group>", 100'000)), "groups are nested too deeply"},
        {tmx(repeated("<properties><property type='class'>", 200) + repeated("</property></properties>", 200)),
         "classes are nested too deeply"},
        {"{\"a\":" + std::string(100'000, '['), "nested too deeply"},
        {objects(repeated("<object template='long.tx'/>", 300)), "at most 268435456 bytes of objects"},
        {objects(repeated("<object template='long.tx' name='b'/>", 300)), "at most 268435456 bytes of objects"},
        {std::string((64 << 20) + 1, ' '), "at most 67108864 bytes"},
    };
    const std::string long_name = "<template><object name='" + std::string(1 << 20, 'a') + "'/></template>";
    for (const auto& [text, message] : cases)
        EXPECT_THAT(error_of(read_texts({{"level.tmx", text}, {"long.tx", long_name}})), HasSubstr(message));

    std::string many = "<object id='1'><polyline points='" + repeated("0,0 ", 50'000) + "'/></object>";
    many +=
        repeated("<object type='G'><properties><property name='r' type='object' value='1'/></properties></object>", 42);
    Game game("model G { export vec3[] r; }", map_from(objects(many)));
    EXPECT_THAT(error_of(tiled::spawn(game.world, game.map)), HasSubstr("at most 2097152 points"));
}

TEST(Limits, JsonHoldsTheDeepestClassesInTheDeepestGroups) {
    const std::string value = repeated(R"({"a": )", 100) + "1" + repeated("}", 100);
    const std::string innermost =
        R"({"type": "objectgroup", "objects": [{"properties": [{"type": "class", "value": )" + value + "}]}]}";
    const std::string groups = repeated(R"({"type": "group", "layers": [)", 100) + innermost + repeated("]}", 100);
    const tiled::Map map =
        map_from(R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [)" + groups + "]}");
    EXPECT_EQ(map.layers().size(), 1U);
}

TEST(Limits, NoReferenceLeavesTheRoots) {
    const Scratch scratch;
    write("secret/t.tsx", "<tileset/>");
    write("maps/level.tmx", "");
    fs::create_directory_symlink("../secret", "maps/link");
    const std::string absolute = fs::absolute("secret/t.tsx").generic_string();
    for (const std::string& path :
         std::vector<std::string>{"../secret/t.tsx", "..\\secret\\t.tsx", "link/t.tsx", absolute}) {
        for (const std::string& text : {tmx("<tileset firstgid='2' source='" + path + "'/>"),
                                        tmx("<imagelayer><image source='" + path + "'/></imagelayer>"),
                                        objects(guard("name='f' type='file' value='" + path + "'"))}) {
            write("maps/level.tmx", text);
            EXPECT_THAT(error_of(tiled::read_map("maps/level.tmx")), HasSubstr("lies outside the map's folder"));
            EXPECT_EQ(error_of(tiled::read_map("maps/level.tmx", {.roots = {"secret/"}})), "");
        }
        write("maps/level.tmx", objects("<object template='" + path + "'/>"));
        EXPECT_THAT(error_of(tiled::read_map("maps/level.tmx")), HasSubstr("lies outside the map's folder"));
    }
    EXPECT_EQ(error_of(tiled::read_map("maps")), "maps: this is not a file");
}

constexpr const char* guards = R"(enum Mood { calm, wary } struct Kit { int arrows; } model Lamp {}
    model Guard { export int hp; export uint8 level; export float speed; export bool armed; export string motto;
        export Mood mood; export Guard boss; export vec3[] route; export int[] keys; export state first; export Kit kit;
        export asset look; int secret; state Patrol {} })";

TEST(Spawning, NamesTheMapObjectAndPropertyThatDoNotFit) {
    const std::pair<std::string, std::string> cases[] = {
        {"name='hp' value='5'", "`hp`: its type in Tiled is `string`, but the script needs `int`"},
        {"name='hp' type='float' value='2.5'", "`hp`: its type in Tiled is `float`, but the script needs `int`"},
        {"name='level' type='int' value='256'", "`level`: 256 is out of the range of the script's type"},
        {"name='speed' type='bool' value='true'", "`speed`: its type in Tiled is `bool`, but the script needs `float`"},
        {"name='speed' type='float' value='1e39'", "`speed`: it is too large for a `float`"},
        {"name='armed' type='int' value='1'", "`armed`: its type in Tiled is `int`, but the script needs `bool`"},
        {"name='motto' type='int' value='1'", "`motto`: its type in Tiled is `int`, but the script needs `string`"},
        {"name='kit' value=''", "`kit`: its type in Tiled is `string`, but the script needs `Kit`"},
        {"name='mood' value='wray'", "`mood`: `Mood` has no member `wray`; did you mean `wary`?"},
        {"name='first' value='patrol'", "`first`: no model has a state `patrol`; did you mean `Patrol`?"},
        {"name='boss' type='int' value='1'", "`boss`: its type in Tiled is `int`, but the script needs `object`"},
        {"name='boss' type='object' value='9'", "`boss`: it refers to object 9, which is not in the map"},
        {"name='boss' type='object' value='2'",
         "`boss`: it refers to object 2, whose class is `Lamp`, but the script needs `Guard`"},
        {"name='boss' type='object' value='3'",
         "`boss`: it refers to object 3, which is no entity, since its class names no model"},
        {"name='route' type='object' value='3'",
         "`route`: it refers to object 3, which is neither a polyline nor a polygon"},
        {"name='keys' value='1,2'", "`keys`: a map cannot set a variable of type `int[]`"},
    };
    Game game(guards);
    const std::uint64_t before = game.world.hash();
    for (const auto& [property, message] : cases) {
        const tiled::Map map = map_from(objects("<object id='2' type='Lamp'/><object id='3'/>" + guard(property)));
        EXPECT_EQ(error_of(tiled::spawn(game.world, map)), "level.tmx: object 1 `bob`: property " + message);
        EXPECT_EQ(game.world.hash(), before);
    }
}

TEST(Spawning, WarnsOnceOfEachNearMiss) {
    Game game(guards,
              map_from(objects(
                  "<object id='2' type='Gaurd'/><object id='3' type='Gaurd'/><object id='4' type='Waypoint'/>" +
                  guard("name='Speed' value='1'/><property name='note' value='x'/><property name='secret' value='1'/>"
                        "<property name='look' type='file' value='a.png'"))));
    const tiled::Spawned spawned = must(tiled::spawn(game.world, game.map));
    EXPECT_THAT(
        spawned.warnings,
        ElementsAre("level.tmx: object 2: no model is named `Gaurd`; did you mean `Guard`?",
                    "level.tmx: object 1 `bob`: property `Speed`: `Guard` has no such variable; did you mean `speed`?",
                    HasSubstr("property `secret`: it sets nothing, since that variable is not `export`"),
                    HasSubstr("property `look`: no script has an `asset` for `a.png`")));
    EXPECT_THAT(game.world.entities(), ElementsAre(spawned.entities.at(1)));
}

TEST(Spawning, GoesOnAfterAnInitFaultsOrDestroysALaterObject) {
    Game game(
        R"(model A { init { destroy(all(B)[0]); fault("oops"); } } model B { init { print(me.pos.x); } } void main() {})",
        map_from(objects("<object type='A'/><object type='B' x='1'/><object type='B' x='2'/>")));
    game.start();
    EXPECT_THAT(game.faults, HasSubstr("oops"));
    EXPECT_THAT(game.warnings, ElementsAre(HasSubstr("level.tmx: an object did not start: ")));
    EXPECT_EQ(game.output, "2\n");
}

TEST(Spawning, LeavesNothingIfTheWorldIsFull) {
    World world(Game::compiled("model A {}", nullptr),
                {.limits = {.entities = 2}, .on_fault = [](const FaultReport&) {}});
    EXPECT_THAT(error_of(tiled::spawn(world, map_from(objects(repeated("<object type='A'/>", 5))))),
                HasSubstr("level.tmx: "));
    EXPECT_THAT(world.entities(), IsEmpty());
}

TEST(Live, QueriesGoOnAfterALoadARollbackAndAReload) {
    Game game(keep_script(), keep_map());
    game.start();
    game.step(20);
    const std::string save = must(game.world.save());
    Snapshot snapshot;
    ASSERT_TRUE(game.world.snapshot(snapshot));
    game.step(60);
    const std::uint64_t later = game.world.hash();
    EXPECT_GT(must(game.world.get<int>(game.world.entities()[0], "seen")), 21);

    ASSERT_TRUE(game.world.restore(snapshot));
    must(game.world.reload(Game::compiled(keep_script(), &game.map)));
    game.step(60);
    EXPECT_EQ(game.world.hash(), later);

    Game loaded(keep_script(), keep_map(keep() / "exports/infinite_zstd.tmj"));
    must(loaded.world.load(save));
    loaded.step(60);
    EXPECT_EQ(loaded.world.hash(), later);
    EXPECT_EQ(game.faults + loaded.faults + loaded.output, "");
}

TEST(Queries, FaultWithTheirCause) {
    const std::pair<std::string, std::string> cases[] = {
        {R"(has_tile("wals", me.pos))",
         "no tile layer, tile class or `bool` property named `wals`; did you mean `walls`?"},
        {R"(tile_at("Stone", me.pos))", "no tile layer named `Stone`"},
        {R"(map_object("Well"))", "no object named `Well`; did you mean `well`?"},
        {R"(tile_property(vec3(70, 40, 0), "cost", 1))",
         "a tile of layer `floor`: property `cost`: its type in Tiled is `float`"},
        {R"(map_object("yard").property("light", ""))",
         "object 7 `yard`: property `light`: its type in Tiled is `float`"},
        {R"(MapObject{number: 99}.contains(me.pos))", "the map has no object 99"},
        {R"(cast_ray("walls", me.pos, vec3(sqrt(-1.0))))", "not a finite number"},
    };
    for (const auto& [call, message] : cases) {
        Game game("void main() { print(" + call + "); }", keep_map());
        game.start();
        EXPECT_THAT(game.faults, HasSubstr(message));
    }
}

TEST(Queries, AskEachWorldsOwnMap) {
    Bindings bindings;
    tiled::bind(bindings, [](Context& context) { return context.find_host<tiled::Map>(); });
    const auto read = [](const std::string&) {
        return "import \"migoi/tiled\"; float width() { return map_size().x; }";
    };
    const Program program = must(compile("main.migoi", bindings, {.read = read}));
    const auto width = must(program.function<float()>("width"));
    tiled::Map first = keep_map(), second = map_from(tmx(""));
    EXPECT_EQ(must(World(program, {.host = &first}).call(width)), 320);
    EXPECT_EQ(must(World(program, {.host = &second}).call(width)), 40);
    EXPECT_THAT(error_of(World(program, {.on_fault = [](const FaultReport&) {}}).call(width)),
                HasSubstr("no map is loaded"));
}

TEST(Queries, KeepToTheEdgesAndCornersOfTiles) {
    Game game(R"(void main() {
        print((line_is_clear("walls", vec3(5, 5, 0), vec3(15, 15, 0)), line_is_clear("walls", vec3(15, 15, 0), vec3(25, 5, 0))));
        print((has_tile("walls", vec3(15, 15, 0), 5), has_tile("walls", vec3(15, 15, 0), 5.01), has_tile("hard", vec3(10, 0, 0), 0)));
        print((slide("walls", vec3(15, 15, 0), vec3(-100, 3, 7), 2), slide("walls", vec3(15, 5, 0), vec3(20, 0, 0), 2))); })",
              map_from(tmx(layer("<properties><property name='hard' type='bool' value='true'/></properties>"
                                 "<data encoding='csv'>0,1,0, 1,0,0</data>",
                                 "width='3' height='2'"))));
    game.start();
    EXPECT_EQ(game.output, "(false, true)\n(false, true, true)\n((-2.984375, 3, 7), (20, 0, 0))\n");
}

TEST(Queries, AgreeWithSamplingOnARandomMap) {
    std::mt19937 random(1);
    std::string cells = "0";
    for (int i = 1; i < 40 * 40; ++i) cells += random() % 12 == 0 ? ",1" : ",0";
    Game game(R"(vec3 anywhere() { return vec3(random(-250.0, 250.0), random(-250.0, 250.0), 0); }
        void main() {
            int hits, stops;
            for (var i in 0..150) {
                var from = anywhere();
                var to = anywhere();
                var end = cast_ray("walls", from, to);
                var way = normalize(to - from);
                assert(line_is_clear("walls", to, from) == (end == to));
                assert(end == to || has_tile("walls", end + way * 0.001, 0.001));
                for (float gone = 0; gone < distance(from, end) - 0.01; gone += 0.5) assert(!has_tile("walls", from + way * gone));
                hits += int(end != to);
                if (has_tile("walls", from, 3)) continue;
                for (var step in 0..20) {
                    var moved = slide("walls", from, way * 13, 3);
                    from += moved;
                    assert(!has_tile("walls", from, 3));
                    assert(moved == way * 13 || has_tile("walls", from, 3.05) || moved.y != 0);
                    stops += int(moved != way * 13);
                }
            }
            print((hits > 50 && hits < 150, stops > 100));
        })",
              map_from(tmx(layer("<data encoding='csv'><chunk x='-20' y='-20' width='40' height='40'>" + cells +
                                     "</chunk></data>",
                                 "offsetx='3.5'"),
                           "infinite='1'")));
    game.start();
    EXPECT_EQ(game.faults, "");
    EXPECT_EQ(game.output, "(true, true)\n");
}

}  // namespace
}  // namespace migoi::testing

// What is drawn: through `migoi render`, and through the parts that the window is made of.
#include <gif_lib.h>
#include <stb_image_write.h>

#include <random>

#include "cli/tool.hpp"
#include "player/draw/nearest.hpp"
#include "player/draw/painter.hpp"
#include "player/workshop/timeline.hpp"

namespace migoi::testing {
namespace {

using player::Bitmap;

constexpr std::uint32_t red = 0xff0000;
constexpr std::uint32_t green = 0x00ff00;
constexpr std::uint32_t blue = 0x0000ff;
constexpr std::uint32_t white = 0xffffff;
constexpr std::uint32_t black = 0;

std::uint32_t at(const Bitmap& picture, int x, int y) {
    const int place = y * picture.width + x;
    return picture.pixels.at(static_cast<std::size_t>(place)) & white;
}

/// Clockwise from the top left, around a point.
std::array<std::uint32_t, 4> around(const Bitmap& picture, int x, int y) {
    return {at(picture, x - 1, y - 1), at(picture, x, y - 1), at(picture, x, y), at(picture, x - 1, y)};
}

std::ptrdiff_t count(const Bitmap& picture, std::uint32_t color) {
    return std::ranges::count(picture.pixels, 0xff000000 | color);
}

class Drawing : public Tool {
protected:
    /// 2 by 2: clockwise red, green, blue and white.
    Drawing() {
        constexpr std::array<std::uint8_t, 12> pixels{255, 0, 0, 0, 255, 0, 255, 255, 255, 0, 0, 255};
        stbi_write_png("four.png", 2, 2, 3, pixels.data(), 0);
    }

    static void write_drawing(const std::string& calls) {
        write("game.migoi", "import \"migoi/player\";\nmodel M { on Draw { set_background(0); " + calls +
                                " } }\nvoid main() { spawn M{}; }");
    }

    Bitmap render(driver::Arguments arguments) const {
        arguments.insert(arguments.begin(), {"render", "-o", "out.png"});
        output(arguments);
        player::Images images;
        const Bitmap* picture = images.find("out.png");
        return picture != nullptr ? *picture : Bitmap();
    }

    /// The world's origin is at 320, 180.
    Bitmap draw(const std::string& calls) const {
        write_drawing(calls);
        return render({"game.migoi", "--frames", "1"});
    }
};

TEST_F(Drawing, TurnsMirrorsTintsAndCutsSprites) {
    const Bitmap picture = draw(R"(var four = asset("four.png");
        draw_sprite(four, vec2(0, 0));
        draw_sprite(four, vec2(10, 0), Paint{angle: pi / 2});
        draw_sprite(four, vec2(20, 0), Paint{flip: true});
        draw_sprite(four, vec2(30, 0), Paint{color: 0xff0000});
        draw_sprite(four, vec2(40, 0), Paint{columns: 2, rows: 2, cell: 3, scale: 2});
        draw_sprite(four, vec2(50, 0), Paint{anchor: vec2(0)});)");
    EXPECT_EQ(around(picture, 320, 180), (std::array{red, green, blue, white}));
    EXPECT_EQ(around(picture, 330, 180), (std::array{white, red, green, blue}));
    EXPECT_EQ(around(picture, 340, 180), (std::array{green, red, white, blue}));
    EXPECT_EQ(around(picture, 350, 180), (std::array{red, black, black, red}));
    EXPECT_EQ(around(picture, 360, 180), (std::array{blue, blue, blue, blue}));
    EXPECT_EQ(around(picture, 370, 180), (std::array{black, black, red, black}));
}

TEST_F(Drawing, OrdersByDepthAndKeepsTheHudStill) {
    const Bitmap picture = draw(R"(set_camera(vec3(100, 0, 0), 2);
        draw_rect(vec2(320, 180), vec2(2), Paint{color: 0xffffff, hud: true, depth: -5});
        draw_rect(vec2(100, 0), vec2(4), Paint{color: 0xff0000, depth: 1});
        draw_rect(vec2(100, 0), vec2(10), Paint{color: 0x00ff00});
        draw_rect(vec2(0, 0), vec2(10), Paint{color: 0x0000ff, line: 1});)");
    EXPECT_EQ(count(picture, white), 2 * 2);
    EXPECT_EQ(count(picture, red), 8 * 8 - 2 * 2);
    EXPECT_EQ(count(picture, green), 20 * 20 - 8 * 8);
    EXPECT_EQ(count(picture, blue), 20 * 20 - 16 * 16);
    EXPECT_EQ(at(picture, 110, 170), blue);
}

TEST_F(Drawing, FillsShapesAndMixesColours) {
    const Bitmap picture = draw(R"(
        draw_polygon([vec2(0, 0), vec2(20, 0), vec2(20, 10), vec2(10, 10), vec2(10, 20), vec2(0, 20)], Paint{color: 0xff0000});
        draw_circle(vec2(-100, 0), 30, Paint{color: 0x00ff00});
        draw_line(vec2(0, -50), vec2(100, -50), Paint{color: 0x0000ff, line: 2});
        draw_rect(vec2(200, 0), vec2(8), Paint{color: 0xf01000});
        draw_rect(vec2(198, 0), vec2(4), Paint{color: 0x801020, glow: true});
        draw_rect(vec2(250, 0), vec2(8), Paint{color: 0x808080, alpha: 0.5});)");
    EXPECT_EQ(count(picture, red), 300);
    EXPECT_NEAR(static_cast<double>(count(picture, green)), 3.1416 * 29.5 * 29.5, 30);
    EXPECT_EQ(count(picture, blue), 200);
    EXPECT_EQ(at(picture, 518, 180), 0xff2020);
    EXPECT_EQ(at(picture, 570, 180), 0x404040);
}

TEST_F(Drawing, WrapsAndAnchorsText) {
    const auto text = [&](const std::string& words, const std::string& rest) {
        return draw("draw_text(\"" + words + "\", " + rest + ");").pixels;
    };
    const std::vector<std::uint32_t> lines = text("one two\\nthree", "vec2(0), Paint{anchor: vec2(0)}");
    EXPECT_GT(std::ranges::count(lines, 0xffffffff), 50);
    EXPECT_TRUE(lines == text("one two three", "vec2(0), Paint{anchor: vec2(0), wrap: 60}"));
    EXPECT_TRUE(text("ab", "vec2(0), Paint{anchor: vec2(0)}") == text("ab", "vec2(14, 13), Paint{anchor: vec2(1)}"));
    EXPECT_TRUE(text("\\u20ac!", "vec2(0)") == text("?!", "vec2(0)"));
    EXPECT_FALSE(text("\\u00e9!", "vec2(0)") == text("?!", "vec2(0)"));
}

TEST_F(Drawing, SurvivesAnyNumbers) {
    const Bitmap picture = draw(R"(float zero = 0;
        var odd = [zero / zero, 1 / zero, -1 / zero, 3e38, -1e18, 1e-40, 0, -3];
        for (var a in odd) for (var b in odd) {
            var paint = Paint{color: 0, scale: a, angle: b, line: b, wrap: a, anchor: vec2(b, 0)};
            for (var how in [paint, Paint{color: 0, alpha: a}]) {
                draw_sprite(asset("four.png"), vec2(a, b), how);
                draw_text("a b", vec2(b, a), how);
                draw_circle(vec2(0, a), b, how);
                draw_rect(vec2(a, 0), vec2(b, a), how);
                draw_line(vec2(a, b), vec2(b, 1), how);
                draw_polygon([vec2(a, b), vec2(b, a), vec2(1, 2)], how);
            }
        }
        draw_rect(vec2(0), vec2(2), Paint{depth: 1});)");
    EXPECT_EQ(count(picture, white), 4);
}

TEST_F(Drawing, ReportsWhatCannotBeDrawn) {
    const auto failure = [&](int status, const std::string& calls) {
        write_drawing(calls);
        return errors(status, {"render", "game.migoi", "--frames", "1", "-o", "out.png"});
    };
    EXPECT_THAT(failure(1, R"(draw_sprite(asset("gone.png"), me.pos);)"), HasSubstr("gone.png: there is no such file"));
    write("cut.png", read("four.png").substr(0, 40));
    EXPECT_THAT(failure(1, R"(draw_sprite(asset("cut.png"), me.pos);)"), HasSubstr("cut.png: it is damaged"));
    EXPECT_FALSE(fs::exists("out.png"));
    EXPECT_THAT(failure(3, R"(draw_sprite(asset("four.png"), me.pos, Paint{cell: 1});)"), HasSubstr("has no cell 1"));
    EXPECT_THAT(failure(3, "set_camera(me.pos, 0);"), HasSubstr("a zoom above 0"));
    EXPECT_THAT(failure(3, "while (true) draw_circle(me.pos, 0);"), HasSubstr("a picture holds at most"));
    EXPECT_THAT(failure(1, "for (var i in 0..9999) draw_rect(me.pos, vec2(999));"),
                HasSubstr("the picture is cut short"));
    EXPECT_THAT(errors(2, {"render", "game.migoi", "-o", "game.migoi"}), HasSubstr(".gif or .png"));
}

TEST_F(Drawing, ARefusedSpriteIsAProblemOnlyWhileItIsDrawn) {
    write_drawing(R"(draw_sprite(asset("../four.png"), me.pos);)");
    player::Externs externs;
    Bindings bindings;
    externs.bind(bindings);
    World world(must(compile("game.migoi", bindings)));
    must(world.start_main());
    world.step();
    player::Painter painter(externs, {"."}, nullptr);
    const auto problems = [&] {
        painter.refresh_images();
        EXPECT_TRUE(painter.paint(world, 1));
        return painter.problems();
    };
    const std::vector<std::string> refusal{"cannot draw ../four.png: it lies outside the roots"};
    EXPECT_EQ(problems(), refusal);
    EXPECT_EQ(problems(), refusal);
    for (const Entity entity : world.entities()) world.destroy(entity);
    EXPECT_TRUE(problems().empty());
}

TEST_F(Drawing, ImagesShareALimitOnMemory) {
    constexpr int side = 64;
    constexpr std::size_t bytes = std::size_t{side} * side * 4;
    stbi_write_png("large.png", side, side, 4, std::vector<std::uint8_t>(bytes).data(), 0);
    player::Images images(2 * bytes);
    EXPECT_NE(images.find("large.png"), nullptr);
    EXPECT_NE(images.find("large.png", red), nullptr);
    EXPECT_EQ(images.find("large.png", blue), nullptr);
    EXPECT_EQ(images.problems(),
              std::vector<std::string>{"cannot draw large.png: the images together take too much memory"});
    fs::remove("large.png");
    EXPECT_TRUE(images.forget_changed());
    EXPECT_NE(images.find("four.png"), nullptr);
}

TEST_F(Drawing, DrawsEveryFlipOfATileAndTileObjects) {
    write("map.tmx", R"(<map orientation="orthogonal" width="4" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" tilewidth="2" tileheight="2" tilecount="1" columns="1">
            <image source="four.png" width="2" height="2"/></tileset>
        <layer width="4" height="1"><data encoding="csv">1,2147483649,1073741825,2684354561</data></layer>
        <objectgroup><object id="1" gid="1" x="20" y="2" width="2" height="2"/>
            <object id="2" gid="1" type="Slider" x="30" y="2" width="2" height="2"/></objectgroup></map>)");
    write_drawing("set_camera(vec3(0));");
    write("game.migoi", read("game.migoi") + "model Slider { init { me.vel.x = 10; } }");
    const Bitmap picture = render({"game.migoi", "--map", "map.tmx", "--frames", "1"});
    EXPECT_EQ(around(picture, 321, 181), (std::array{red, green, blue, white}));
    EXPECT_EQ(around(picture, 323, 181), (std::array{green, red, white, blue}));
    EXPECT_EQ(around(picture, 325, 181), (std::array{white, blue, green, red}));
    EXPECT_EQ(around(picture, 327, 181), (std::array{white, red, green, blue}));  // A quarter turn.
    EXPECT_EQ(around(picture, 341, 181), (std::array{red, green, blue, white}));
    EXPECT_EQ(around(picture, 351, 181), (std::array{black, black, black, black}));
    EXPECT_EQ(around(picture, 361, 181), (std::array{red, green, blue, white}));
}

TEST_F(Drawing, DrawsAnImageLayerOnceOrRepeated) {
    write_drawing("set_camera(vec3(0));");
    const auto with = [&](const std::string& attributes) {
        write("map.tmx", "<map width='1' height='1' tilewidth='2' tileheight='2'><imagelayer offsetx='5' offsety='3' " +
                             attributes + "><image source='four.png'/></imagelayer></map>");
        const Bitmap picture = render({"game.migoi", "--map", "map.tmx", "--frames", "1"});
        EXPECT_EQ(around(picture, 326, 184), (std::array{red, green, blue, white})) << attributes;
        return count(picture, red);
    };
    EXPECT_EQ(with(""), 1);
    EXPECT_EQ(with("repeatx='1'"), 320);
    EXPECT_EQ(with("repeaty='1'"), 180);
    EXPECT_EQ(with("repeatx='1' repeaty='1'"), 320 * 180);
}

TEST_F(Drawing, ScalesThePictureAndRefusesOptionsThatLeaveNone) {
    write_drawing("draw_rect(vec2(0), vec2(2));");
    const Bitmap picture = render({"game.migoi", "--frames", "1", "--scale", "3"});
    EXPECT_EQ(std::pair(picture.width, picture.height), std::pair(1920, 1080));
    EXPECT_EQ(count(picture, white), 6 * 6);
    for (const char* scale : {"0", "7", "big"})
        EXPECT_THAT(errors(2, {"render", "game.migoi", "-o", "out.png", "--scale", scale}), HasSubstr("from 1 to 6"));
    EXPECT_THAT(errors(1, {"render", "game.migoi", "-o", "out.gif", "--frames", "5", "--skip", "5"}),
                HasSubstr("--skip 5 leaves nothing of 5 frames"));
}

TEST_F(Drawing, FindsBodiesThatHaveNoLooksOfTheirOwn) {
    constexpr std::uint32_t first_color = 0x4cc9f0;
    write("far.migoi",
          "model Dot { state Sit {} }\n"
          "void main() { for (var i in 0..2) spawn Dot{pos: vec3(9000 + i, -700, 0), radius: 0.1}; }");
    const Bitmap picture = render({"far.migoi", "--frames", "1"});
    Bitmap right_half = picture;
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) right_half.pixels[i] *= i % 640 >= 320 ? 1 : 0;
    EXPECT_GT(count(right_half, first_color), 40);
    EXPECT_GT(count(picture, first_color) - count(right_half, first_color), 60);

    write("shot.xml", one_shot);
    EXPECT_FALSE(render({"shot.xml", "--frames", "20"}).pixels == render({"shot.xml", "--frames", "21"}).pixels);
}

/// Its `Draw` changes all that it can.
constexpr std::string_view restless_game = R"(import "migoi/player";
model Hero {
    string story;
    state Walk { me.pos += vec3(random(4.0), 1, 0); story += "{frame % 10}"; }
    on Draw {
        set_camera(me.pos * 0.5, 1 + frame * 0.01);
        draw_sprite(asset("four.png"), me.pos, Paint{angle: frame, scale: 9 + random(9)});
        draw_text(story, vec2(320, 20), Paint{hud: true});
        story = "";
        spawn Hero{};
        destroy(me);
    }
}
void main() { spawn Hero{}; })";

TEST_F(Drawing, IsTheSameOnBothBackEndsAndAfterALoad) {
    write("game.migoi", restless_game);
    const Bitmap straight = render({"game.migoi", "--frames", "20"});
    EXPECT_GT(count(straight, red), 50);
    EXPECT_TRUE(straight.pixels == render({"game.migoi", "--frames", "20", "--native"}).pixels);
    output({"run", "game.migoi", "--frames", "20", "--save", "slot"});
    EXPECT_TRUE(straight.pixels == render({"game.migoi", "--load", "slot", "--frames", "0"}).pixels);
}

TEST_F(Drawing, IsTheSameAfterAReloadAndOnTheWayBack) {
    write("game.migoi", restless_game);
    player::Externs externs;
    Bindings bindings;
    externs.bind(bindings);
    World world(must(compile("game.migoi", bindings)));
    must(world.start_main());
    player::Painter painter(externs, {"."}, nullptr);
    const auto picture = [&] {
        const std::uint64_t hash = world.hash();
        EXPECT_TRUE(painter.paint(world, 1));
        EXPECT_EQ(world.hash(), hash);
        return painter.picture().pixels;
    };
    player::Timeline timeline;
    std::map<int, std::vector<std::uint32_t>> pictures;
    while (timeline.size() < 4) {
        world.step();
        timeline.add(world);
        pictures[world.frame()] = picture();
    }
    write("game.migoi", "int added; model Other {}\n" + std::string(restless_game));
    must(world.reload(must(compile("game.migoi", bindings))));
    const int present = world.frame();
    EXPECT_TRUE(picture() == pictures.at(present));
    for (const std::size_t moment : {0U, 2U, 3U, 1U}) {
        ASSERT_TRUE(timeline.seek(world, moment));
        EXPECT_EQ(world.frame() == present, moment == 3);
        EXPECT_TRUE(picture() == pictures.at(world.frame()));
    }
    world.step();
    timeline.add(world);
    EXPECT_LE(timeline.size(), 3);
    EXPECT_TRUE(picture() == pictures.at(world.frame()));
}

TEST_F(Drawing, AGifPlaysInRealTimeAndEndsWithThePng) {
    write("game.migoi", restless_game);
    const Bitmap last = render({"game.migoi", "--frames", "16"});
    output({"render", "game.migoi", "--frames", "16", "--skip", "4", "-o", "out.gif"});
    GifFileType* gif = DGifOpenFileName("out.gif", nullptr);
    ASSERT_TRUE(gif != nullptr && DGifSlurp(gif) == GIF_OK);
    std::vector<std::uint32_t> shown(last.pixels.size());
    int hundredths = 0;
    for (int index = 0; index < gif->ImageCount; ++index) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, index, &control);
        hundredths += control.DelayTime;
        const SavedImage& image = gif->SavedImages[index];
        for (std::size_t i = 0; i < shown.size(); ++i) {
            const GifColorType color = image.ImageDesc.ColorMap->Colors[image.RasterBits[i]];
            if (image.RasterBits[i] != control.TransparentColor)
                shown[i] = 0xff000000 | static_cast<std::uint32_t>(color.Red << 16 | color.Green << 8 | color.Blue);
        }
    }
    EXPECT_EQ(gif->ImageCount, 6);
    EXPECT_EQ(hundredths, 20);
    EXPECT_TRUE(shown == last.pixels);
    DGifCloseFile(gif, nullptr);
}

TEST_F(Drawing, TheInspectorCanSeeWhatFibersWaitFor) {
    write("game.migoi",
          "model M { state S {} }\ntask nap() { wait 5 frames; }\n"
          "task main() { attach(me, M{}); start nap(); wait until false; }");
    World world(must(compile("game.migoi")));
    const Entity first = must(world.start_main()).first;
    world.step();
    const std::vector<WaitInfo> fibers = world.fibers(first);
    ASSERT_EQ(fibers.size(), 2);
    EXPECT_EQ(fibers[0].kind, Waiting::condition);
    EXPECT_EQ(std::tie(fibers[1].routine, fibers[1].line, fibers[1].remaining), std::make_tuple("nap", 2, 4));
    EXPECT_TRUE(world.fibers({}).empty());
}

TEST(NearestPoint, IsTheFirstOfTheNearest) {
    std::mt19937 random(1);
    const auto somewhere = [&] { return Vec2{static_cast<float>(random() % 20), static_cast<float>(random() % 20)}; };
    std::vector<Vec2> points;
    while (points.size() < 200) {
        points.push_back(somewhere());
        const player::NearestPoint nearest(points);
        for (int query = 0; query < 20; ++query) {
            const Vec2 from = somewhere();
            const auto squared_distance = [&](Vec2 point) {
                const Vec2 way = point - from;
                return way.x * way.x + way.y * way.y;
            };
            const auto expected = std::ranges::min_element(points, {}, squared_distance) - points.begin();
            ASSERT_EQ(nearest.find(from), static_cast<std::size_t>(expected));
        }
    }
}

}  // namespace
}  // namespace migoi::testing

// Times a frame of one pattern's bullets in Migoi and in libbulletml, and checks that they end in the same places.
#include <bulletml/bulletmlparser.h>

// These rely on the header above.
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <cmath>
#include <filesystem>
#include <memory>
#include <numbers>

#include "timing.hpp"

namespace {

namespace bench = migoi::bench;
using bench::must;

constexpr migoi::Vec3 target{300, 2000, 0};
constexpr double radians_per_degree = std::numbers::pi / 180;
/// Each pattern's cycle divides this.
constexpr int frames_per_run = 60;

class Bullet;

struct Game {
    double rank;
    int frame = 0;
    std::vector<std::unique_ptr<Bullet>> bullets{};

    void step();
};

/// It works its velocity out again only after a change.
class Bullet final : public BulletMLRunner {
public:
    Bullet(BulletMLParser* parser, Game& game) : BulletMLRunner(parser), game_(game) {}
    Bullet(BulletMLState* state, const Bullet& parent, double direction, double speed)
        : BulletMLRunner(state), x(parent.x), y(parent.y), game_(parent.game_), direction_(direction), speed_(speed) {}

    void move() {
        if (std::exchange(has_changed_, false)) {
            const auto angle = static_cast<float>(direction_ * radians_per_degree);
            velocity_x_ = std::sin(angle) * static_cast<float>(speed_);
            velocity_y_ = -std::cos(angle) * static_cast<float>(speed_);
        }
        x += velocity_x_;
        y += velocity_y_;
    }

    float x = 0;
    float y = 0;

private:
    int getTurn() override { return game_.frame; }
    double getRank() override { return game_.rank; }
    double getDefaultSpeed() override { return 1; }
    double getAimDirection() override { return std::atan2(target.x - x, y - target.y) / radians_per_degree; }
    double getBulletDirection() override { return direction_; }
    double getBulletSpeed() override { return speed_; }
    void doChangeDirection(double direction) override {
        direction_ = direction;
        has_changed_ = true;
    }
    void doChangeSpeed(double speed) override {
        speed_ = speed;
        has_changed_ = true;
    }
    void createBullet(BulletMLState* state, double direction, double speed) override {
        game_.bullets.push_back(std::make_unique<Bullet>(state, *this, direction, speed));
    }
    void createSimpleBullet(double /*direction*/, double /*speed*/) override {
        throw std::runtime_error("a bullet has no action");
    }
    void doVanish() override { throw std::runtime_error("a bullet vanishes"); }

    Game& game_;
    double direction_ = 180;
    double speed_ = 0;
    float velocity_x_ = 0;
    float velocity_y_ = 0;
    bool has_changed_ = true;
};

void Game::step() {
    // NOLINTNEXTLINE(modernize-loop-convert): a bullet may add others
    for (std::size_t i = 0, count = bullets.size(); i < count; ++i) {
        bullets[i]->run();
        bullets[i]->move();
    }
    ++frame;
}

/// With the tolerance of the comparison of traces. The emitter comes first in both, and has no body in Migoi.
void compare(const Game& game, const migoi::World& world) {
    const std::vector<migoi::Body> bodies = world.bodies();
    bench::require(bodies.size() + 1 == game.bullets.size(), "the numbers of bullets differ");
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Bullet& bullet = *game.bullets[i + 1];
        const double gap = std::hypot(bodies[i].pos.x - bullet.x, bodies[i].pos.y - bullet.y);
        if (!(gap <= 0.05 + 0.001 * std::hypot(bullet.x, bullet.y)))
            throw std::runtime_error("the places of bullet " + std::to_string(i) + " are " + std::to_string(gap) +
                                     " apart");
    }
}

void measure(const char* module, const std::filesystem::path& pattern, int count, int runs) {
    const std::string path = pattern.string();  // The parser keeps the pointer.
    BulletMLParserTinyXML parser(path.c_str());
    parser.build();
    Game game{.rank = static_cast<double>(count)};
    game.bullets.push_back(std::make_unique<Bullet>(&parser, game));

    const migoi::Program program = must(migoi::load(module));
    migoi::World world(program);
    must(world.set("rank", game.rank));
    must(world.set("aim_point", target));
    must(world.start(must(world.create()), must(program.function<void()>("fire_" + pattern.stem().string()))));

    // The bullets are fired in the first frame, and begin in the second.
    for (int frame = 0; frame < 2; ++frame) {
        game.step();
        must(world.step());
    }
    bench::race(
        {{"libbulletml", frames_per_run, [&] { game.step(); }}, {"migoi", frames_per_run, [&] { must(world.step()); }}},
        runs);
    compare(game, world);
}

}  // namespace

int main(int argc, char** argv) {
    return bench::report_failure([&] {
        bench::require(argc == 5, "usage: bullets_bench MODULE PATTERN BULLETS RUNS");
        measure(argv[1], argv[2], std::stoi(argv[3]), std::stoi(argv[4]));
    });
}

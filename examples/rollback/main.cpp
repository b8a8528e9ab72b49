// Two peers play one duel. Each hears of the other's input up to 8 frames late, guesses it meanwhile, and rolls back
// when the guess was wrong. Run it with the path of duel.migoi, or of a native module made from that.
#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

#include <migoi/migoi.hpp>

namespace {

constexpr int longest_delay = 8;
constexpr int frames = 600;

struct Input {
    int player = 0;
    int walk = 0;
    bool swings = false;

    bool operator==(const Input&) const = default;
};

Input pressed(int player, int frame) {
    return {player, (frame / (7 + player * 4)) % 3 - 1, frame % (11 + player * 2) == 0};
}
int delay_of(int frame) { return 1 + frame * 5 % longest_delay; }

class Peer {
public:
    Peer(const migoi::Program& program, int player)
        : world_(program, {.seed = 7, .host = this}), player_(player), remote_(frames, Input{1 - player}) {
        for (const int each : {0, 1})
            static_cast<void>(
                world_.spawn("Fighter", {{"player", each}, {"pos", migoi::Vec3{each == 0 ? -4.0F : 4.0F, 0, 0}}}));
    }

    /// Takes in the inputs that arrive at `now`, goes back to the first that was guessed wrong, and catches up.
    void advance_to(int now) {
        int first_wrong = world_.frame();
        for (int frame = std::max(0, now - longest_delay); frame < std::min(now, frames); ++frame) {
            Input& known = remote_[static_cast<std::size_t>(frame)];
            if (frame + delay_of(frame) != now || known == pressed(1 - player_, frame)) continue;
            known = pressed(1 - player_, frame);
            first_wrong = std::min(first_wrong, frame);
        }
        deepest_rollback = std::max(deepest_rollback, world_.frame() - first_wrong);
        if (first_wrong < world_.frame()) world_.restore(snapshot_of(first_wrong));
        while (world_.frame() < std::min(now, frames)) step();
    }

    [[nodiscard]] std::uint64_t hash() const { return world_.hash(); }

    int deepest_rollback = 0;
    int sounds_played = 0;
    int sounds_skipped = 0;

private:
    migoi::Snapshot& snapshot_of(int frame) {
        return snapshots_.at(static_cast<std::size_t>(frame) % snapshots_.size());
    }

    void step() {
        const int frame = world_.frame();
        world_.snapshot(snapshot_of(frame));
        for (const int each : {0, 1})
            world_.broadcast(each == player_ ? pressed(each, frame) : remote_[static_cast<std::size_t>(frame)]);
        world_.step();
    }

    migoi::World world_;
    int player_;
    std::vector<Input> remote_;  ///< Standing still, until the real one is known.
    std::array<migoi::Snapshot, longest_delay + 1> snapshots_;
};

}  // namespace

int main(int count, char** arguments) {
    migoi::Bindings game;
    game.event<Input>("Input")
        .field("player", &Input::player)
        .field("walk", &Input::walk)
        .field("swings", &Input::swings);
    game.function("play_sound", [](migoi::Context& cx, migoi::Id /*sound*/) {
        ++(cx.world().is_rerun() ? cx.host<Peer>().sounds_skipped : cx.host<Peer>().sounds_played);
    });
    const std::string_view path = count > 1 ? arguments[1] : "duel.migoi";
    const auto program = path.ends_with(".migoi") ? migoi::compile(path, game) : migoi::load(path, game);
    if (!program) {
        std::fprintf(stderr, "%s\n", program.error().message.c_str());
        return 1;
    }

    Peer left(*program, 0);
    Peer right(*program, 1);
    for (int now = 1; now <= frames + longest_delay; ++now) {
        left.advance_to(now);
        right.advance_to(now);
    }
    for (const Peer* peer : {&left, &right}) {
        std::printf("rolled back up to %d frames, played %d sounds and skipped %d\n", peer->deepest_rollback,
                    peer->sounds_played, peer->sounds_skipped);
    }
    std::puts(left.hash() == right.hash() ? "the two worlds agree" : "the two worlds differ");
    return left.hash() == right.hash() ? 0 : 1;
}

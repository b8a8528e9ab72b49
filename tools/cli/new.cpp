// `migoi new`.
#include <array>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/scripts.hpp"
#include "core/paths.hpp"
#include "driver/files.hpp"

namespace migoi::cli {
namespace {

constexpr std::string_view main_script = R"migoi(// Collect the gems, and dodge the turret's bullets.
// Run `migoi play` on this folder, then change a number here and save: the game takes it up as it runs.
import "migoi/player";
import "spiral.shot" as spiral;

const int hero_layer = 1;

model Hero {
    export float speed = 2.5;
    export int lives = 3;

    init { me.radius = 7; me.layer = hero_layer; }

    // The body of a state runs every frame.
    initial state Flying {
        on Hit {
            lives -= 1;
            goto lives > 0 ? Shaken : Wrecked;
        }
        fly();
    }

    state Shaken {
        on Draw { draw_circle(me.pos, 14, Paint{color: 0xff6b6b, line: 2}); }
        race {
            while (true) { fly(); wait; }
            wait 1.5 seconds;
        }
        goto Flying;
    }

    final state Wrecked {
        on Draw { draw_text("Game over. Press space.", screen_size / 2, Paint{hud: true, scale: 2}); }
        me.vel = vec3(0);
        if (key_pressed(Keys.space) || key_pressed(Keys.pad_a)) restart_game();
    }

    void fly() {
        me.vel = move_input() * speed;
        me.pos = clamp(me.pos, vec3(-310, -170, 0), vec3(310, 170, 0));
    }

    on Draw {
        draw_circle(me.pos, me.radius, Paint{color: 0x4cc9f0});
        draw_text("Score {score}   Lives {lives}", vec2(10, 8), Paint{hud: true, anchor: vec2(0)});
        draw_text("Arrows or WASD to move", vec2(320, 345), Paint{hud: true, alpha: 0.6});
    }
}

event Hit {}

// The pattern fires these. With no `on Draw`, they get the default look.
model Bullet {
    init { me.radius = 3; me.mask = hero_layer; me.aging = 1.0 / 400; }

    on Touch(touch) {
        send(touch.other, Hit{});
        destroy(me);
    }
}

model Turret {
    state Firing { wait spiral(); }

    on Draw { draw_rect(me.pos, vec2(22), Paint{color: 0xff6b6b, angle: float(time), line: 3}); }
}

model Gem {
    init { me.radius = 10; me.mask = hero_layer; }

    on Touch {
        score += 1;
        me.pos = vec3(random(-280.0, 280.0), random(-140.0, 140.0), 0);
    }

    on Draw { draw_rect(me.pos, vec2(11), Paint{color: 0xffd166, angle: pi / 4}); }
}

void main() {
    spawn Hero{pos: vec3(0, 120, 0)};
    spawn Turret{pos: vec3(0, -40, 0)};
    spawn Gem{pos: vec3(150, 80, 0)};
}
)migoi";

constexpr std::string_view spiral_pattern =
    R"shot(// The turret's pattern. Directions are degrees: 0 is up, and 90 is right.
loop
  repeat 3
    fire Bullet, a, 1 + rank
    a = a + 120
  end
  a = a + 13
  wait 10
end
)shot";

constexpr std::string_view tests_script =
    R"migoi(// `migoi test` runs each of these in a world of its own, as fast as it can. One passes unless something faults.
import "main.migoi";

@test task a_gem_scores_and_moves_away() {
    var gem = spawn Gem{};
    spawn Hero{};
    wait;
    assert(score == 1, "the score is {score}");
    assert(gem.pos != vec3(0));
}

@test task a_shaken_hero_cannot_be_hit() {
    var hero = spawn Hero{lives: 2};
    send(hero, Hit{});
    wait 1 seconds;
    send(hero, Hit{});
    assert(hero.lives == 1, "{hero.lives} lives are left");
    wait 1 seconds;
    assert(hero.in_state(Flying), "the hero is {hero.current_state}");
}

@test task the_turret_wrecks_a_hero_who_stands_still() {
    spawn Turret{};
    var hero = spawn Hero{pos: vec3(0, 40, 0)};
    wait until hero.in_state(Wrecked);
}
)migoi";

/// One that is there may hold hidden entries, such as `.git`. The error does not name the folder.
Result<Done> make_empty_folder(const fs::path& folder) {
    std::error_code error;
    if (fs::exists(folder, error) && !fs::is_directory(folder, error)) return Error{"it is a file"};
    if (fs::create_directories(folder, error); error) return Error{error.message()};
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        if (!text_of(at->path().filename()).starts_with('.')) return Error{"it is not empty"};
    }
    if (error) return Error{error.message()};
    return Done{};
}

class New : public Command {
    void declare(Options& options) override { options.operand("DIR", folder_, "A folder that is new or empty"); }

    Result<ExitStatus> execute(Console console) override {
        if (const Result<Done> made = make_empty_folder(folder_); !made)
            return driver::file_error("start a project in", folder_, made.error().message);
        if (const Result<Done> written = write_files(); !written) return written.error();
        const std::string name = text_of(folder_);
        console.out << fmt::format(
            "Wrote main.migoi, spiral.shot and tests.migoi. Try them with:\n"
            "  migoi play {0}\n  migoi test {0}\n",
            name.find(' ') == std::string::npos ? name : '"' + name + '"');
        return ExitStatus::done;
    }

    /// All or none, so that the command can be run again.
    [[nodiscard]] Result<Done> write_files() const {
        const std::array files{std::pair("main.migoi", main_script), std::pair("spiral.shot", spiral_pattern),
                               std::pair("tests.migoi", tests_script)};
        Result<Done> written = Done{};
        for (const auto& [name, text] : files) {
            if (written) written = driver::write_users_file(folder_ / name, text);
        }
        for (const auto& file : files) {
            if (std::error_code ignored; !written) fs::remove(folder_ / file.first, ignored);
        }
        return written;
    }

    fs::path folder_;
};

}  // namespace

std::unique_ptr<Command> new_command() { return std::make_unique<New>(); }

}  // namespace migoi::cli

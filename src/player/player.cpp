// `migoi::player::Player`.
#include <cstdio>
#include <migoi/player.hpp>
#include <set>

#include "core/paths.hpp"
#include "player/draw/painter.hpp"
#include "player/window/devices.hpp"
#include "player/window/window.hpp"

namespace migoi::player {
namespace {

namespace fs = std::filesystem;

/// Takes a path that SDL has made, and frees it.
fs::path path_from_sdl(char* text) {
    const std::unique_ptr<char, void (*)(void*)> owned(text, SDL_free);
    return owned != nullptr ? path_of(text) : fs::path();
}

}  // namespace

struct Player::State {
    Status read_map(const fs::path& folder);
    Status begin(const Program& program);
    /// False when the game is over.
    bool step(const Input& input);
    Status run(const Program& program, const fs::path& folder);
    void complain(const std::string& problem);

    Options options;
    Externs externs;
    std::optional<tiled::Map> map;
    std::unique_ptr<World> world;
    std::set<std::string> complaints;
};

Status Player::State::read_map(const fs::path& folder) {
    if (options.map.empty()) return {};
    const Result<tiled::Map> read =
        tiled::read_map(text_of(folder / path_of(options.map)), {.roots = {text_of(folder)}});
    if (!read) return read.error();
    map = *read;
    return {};
}

Status Player::State::begin(const Program& program) {
    auto fresh = std::make_unique<World>(program, options.world);
    if (map) {
        const Result<tiled::Spawned> spawned = tiled::spawn(*fresh, *map);
        if (!spawned) return spawned.error();
        for (const std::string& warning : spawned->warnings) complain(warning);
    }
    // A map's objects may be the whole game.
    if (const auto started = fresh->start_main(); !started && !map) return started.error();
    world = std::move(fresh);
    return {};
}

bool Player::State::step(const Input& input) {
    externs.feed(*world, input);
    const Status stepped = world->step();
    const Result<Requests> requests = stepped ? externs.finish_step(*world) : stepped.error();
    const Status done = !requests ? requests.error() : (requests->restart ? begin(world->program()) : Status());
    if (!done) complain(done.error().message);
    return !requests || !requests->quit;
}

void Player::State::complain(const std::string& problem) {
    if (complaints.insert(problem).second) std::fprintf(stderr, "%s: %s\n", options.title.c_str(), problem.c_str());
}

Status Player::State::run(const Program& program, const fs::path& folder) {
    Window window;
    if (Status opened = window.open(options.title, 0); !opened) return opened;
    externs.keep_saves_in(!options.save_file.empty()
                              ? options.save_file
                              : text_of(path_from_sdl(SDL_GetPrefPath("", options.title.c_str())) / "game.save"));
    if (Status begun = begin(program); !begun) return begun;
    Painter painter(externs, {folder}, map ? &*map : nullptr);
    Devices devices;
    for (Pacer pacer;;) {
        const int steps = pacer.await_steps();
        for (SDL_Event event; window.poll(event); devices.take(event)) {
            if (event.type == SDL_QUIT) return {};
        }
        for (int i = 0; i < steps; ++i) {
            if (!step(devices.next_input(window, painter.view()))) return {};
        }
        if (Status painted = painter.paint(*world, window.lay_out(0)); !painted) return painted;
        for (const std::string& problem : painter.problems()) complain(problem);
        window.draw(painter.picture());
        window.present();
    }
}

Player::Player(Options options) : state_(std::make_unique<State>()) { state_->options = std::move(options); }
Player::~Player() = default;

void Player::bind(Bindings& bindings) {
    state_->externs.bind(bindings);
    tiled::bind(bindings, [&map = state_->map](Context& /*context*/) { return map ? &*map : nullptr; });
}

Status Player::play(const Program& program) {
    const fs::path folder = path_from_sdl(SDL_GetBasePath()) / path_of(state_->options.folder);
    if (Status read = state_->read_map(folder); !read) return read;
    Status status = state_->run(program, folder);
    state_->world.reset();
    return status;
}

}  // namespace migoi::player

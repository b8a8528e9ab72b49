// `migoi::Debugger`.
#include <migoi/debugger.hpp>

#include "core/paths.hpp"
#include "debugger/adapter.hpp"
#include "driver/sources.hpp"

namespace migoi {
namespace debugger {

const Error final_program{"a program of the final configuration cannot be attached to"};

/// A client that has connected to the game.
class Visitor : private Venue {
public:
    Visitor(Socket socket, World& world, const Recipe& recipe)
        : world_(world), recipe_(recipe), line_(std::move(socket), Peer::stranger, inbox_) {}
    ~Visitor() override {
        try {
            if (adapter_.has_begun() && !adapter_.is_over()) line_.outbox().tell("terminated");
        } catch (...) {
            // The end of the connection says as much.
        }
    }

    [[nodiscard]] Adapter& adapter() { return adapter_; }

private:
    void start(const Json& request) override {
        if (part(request, "command") != "attach") throw Failure{"this is a game, which can only be attached to"};
        adapter_.begin(request, world_, recipe_);
    }
    void leave() override {}
    [[nodiscard]] bool is_game() const override { return true; }

    World& world_;
    const Recipe& recipe_;
    Inbox inbox_;
    Line line_;
    Adapter adapter_{inbox_, line_.outbox(), *this};
};

}  // namespace debugger

struct Debugger::State {
    World& world;
    debugger::Recipe recipe;
    debugger::Socket listener;
    bool waits;
    std::optional<debugger::Visitor> visitor;

    /// One who has attached keeps others out.
    void admit() {
        if (visitor && visitor->adapter().is_over()) visitor.reset();
        std::optional<debugger::Socket> caller = listener.accept();
        if (caller && !(visitor && visitor->adapter().has_begun())) visitor.emplace(std::move(*caller), world, recipe);
    }

    void wait_for_client() {
        constexpr std::chrono::milliseconds time_between_looks(5);
        for (; !(visitor && visitor->adapter().is_ready()); std::this_thread::sleep_for(time_between_looks)) {
            admit();
            if (visitor) visitor->adapter().serve_all(nullptr);
        }
    }
};

Result<Debugger> Debugger::listen(World& world, std::string_view path, const DebugOptions& options) {
    if (world.program().config() == Config::final) return debugger::final_program;
    debugger::Recipe recipe{path_of(path), driver::paths_of(options.roots)};
    if (const auto sources = driver::find_sources(recipe.path, recipe.roots); !sources) return sources.error();
    Result<debugger::Socket> listener = debugger::Socket::listen(options.port);
    if (!listener)
        return Error{"cannot listen on 127.0.0.1:" + std::to_string(options.port) + ": " + listener.error().message};
    return Debugger(std::unique_ptr<State>(new State{world, std::move(recipe), std::move(*listener), options.waits}));
}

Debugger::Debugger(std::unique_ptr<State> state) : state_(std::move(state)) {}
Debugger::Debugger(Debugger&& other) noexcept = default;
Debugger& Debugger::operator=(Debugger&& other) noexcept = default;
Debugger::~Debugger() = default;

std::uint16_t Debugger::port() const { return state_->listener.port(); }

Status Debugger::update() {
    embed::Session& session = embed::Session::of(state_->world);
    if (Status idle = session.check_idle(); !idle) return idle;
    return session.inspect([&]() -> Status {
        if (session.world->program->is_final()) {
            state_->visitor.reset();
            return debugger::final_program;
        }
        if (std::exchange(state_->waits, false)) state_->wait_for_client();
        state_->admit();
        if (state_->visitor) state_->visitor->adapter().update();
        return {};
    });
}

}  // namespace migoi

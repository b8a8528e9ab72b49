// One session with a client. It runs on the world's thread: between steps, and between statements.
#pragma once
#include "debugger/breakpoints.hpp"
#include "debugger/history.hpp"
#include "debugger/inspection.hpp"
#include "debugger/messages.hpp"
#include "debugger/stepping.hpp"

namespace migoi::debugger {

/// Where a session runs: in the tool, or in a game.
class Venue {
public:
    Venue() = default;
    Venue(const Venue&) = delete;
    Venue& operator=(const Venue&) = delete;
    virtual ~Venue() = default;

    /// Takes on a `launch` or `attach` request and its answer, or throws a `Failure`.
    virtual void start(const Json& request) = 0;
    /// The client has gone, and has had its last answer.
    virtual void leave() = 0;
    /// In a game, what scripts print and their faults go to the game's hooks, so the client needs a copy.
    [[nodiscard]] virtual bool is_game() const = 0;
};

class Adapter : private Observer {
public:
    Adapter(Inbox& inbox, Outbox& outbox, Venue& venue) : inbox_(inbox), outbox_(outbox), venue_(venue) {}

    void serve(const Mail& mail);
    /// What has come so far. `top` is the level that is running, or null.
    void serve_all(Context* top);
    /// Takes the world, between steps, and answers the request that asked for it.
    void begin(const Json& request, World& world, Recipe recipe);
    /// For a world that has ended.
    void end();

    /// Before each step. Gives the number of frames that the world has gone back by.
    std::int32_t update();
    /// The frame that is running has been given up, and the next `update` takes it back.
    [[nodiscard]] bool is_going_back() const { return way_back_.has_value(); }

    [[nodiscard]] bool has_begun() const { return has_begun_; }
    /// The client has no more to say before the world runs.
    [[nodiscard]] bool is_ready() const { return has_begun_ && (is_configured_ || !target_); }
    [[nodiscard]] bool is_over() const { return is_over_; }

private:
    struct Target {
        Target(World& world, Recipe recipe, Observer& observer) : debuggee(world, std::move(recipe), observer) {}

        Debuggee debuggee;
        Evaluator evaluator{debuggee};
        History history;
    };

    enum class Pause : std::uint8_t {
        unwanted,
        on_entry,     ///< At the first statement of a fiber or track.
        soon,         ///< At the next statement, unless a whole frame passes without one.
        at_update,    ///< At the next statement, or else between steps.
        after_rerun,  ///< Between steps, if no breakpoint comes first.
    };

    struct WayBack {
        std::int32_t frame;
        bool runs_to_breakpoint;
    };

    // adapter.cpp: running and stopping.
    void reach(std::uint32_t probe, Context& level) override;
    [[nodiscard]] bool wants_every_statement() const override;
    bool takes_fault(Context& level, const FaultReport& report) override;
    bool takes_print(std::string_view line) override;

    void follow_world();
    void arm();
    void consider_stopping(std::uint32_t number, Context& level);
    void stop(const char* reason, Context* top, Json details = Json::object());
    std::int32_t go_back();
    void leave();
    [[nodiscard]] Scripts* scripts() const { return target_ ? target_->debuggee.scripts() : nullptr; }
    [[nodiscard]] std::string why_no_scripts() const;

    // requests.cpp. Each gives the body of its response, or throws a `Failure`.
    void dispatch(const Json& request);
    Json initialize(const Json& arguments);
    Json set_breakpoints(const Json& arguments);
    Json set_exception_breakpoints(const Json& arguments);
    Json configuration_done(const Json& arguments);
    Json threads(const Json& arguments);
    Json stack_trace(const Json& arguments);
    Json scopes(const Json& arguments);
    Json variables(const Json& arguments);
    Json set_variable(const Json& arguments);
    Json evaluate(const Json& arguments);
    Json source(const Json& arguments);
    Json exception_info(const Json& arguments);
    Json pause(const Json& arguments);
    Json go_on(const Json& arguments);
    template <Step::Kind kind>
    Json step(const Json& arguments);
    template <bool to_breakpoint>
    Json step_back(const Json& arguments);
    Inspection& stopped();
    StrandId strand_in(const Json& arguments);
    [[nodiscard]] Json to_json(const Breakpoint& breakpoint) const;
    [[nodiscard]] Json to_json(const StackFrame& frame, std::uint32_t number) const;
    [[nodiscard]] Json to_json(const Shown& shown, const char* value_key) const;

    Inbox& inbox_;
    Outbox& outbox_;
    Venue& venue_;

    // The client.
    std::uint32_t first_line_ = 1;
    std::uint32_t first_column_ = 1;
    bool uses_uris_ = false;
    bool is_initialised_ = false;
    bool is_configured_ = false;
    bool has_begun_ = false;
    bool is_over_ = false;
    Breakpoints breakpoints_;
    bool stops_at_faults_ = false;

    std::optional<Target> target_;  ///< Nothing before and after the run, and with `noDebug`.
    Context* top_ = nullptr;        ///< The level that is running, while requests are served.
    std::optional<Inspection> inspection_;
    bool is_stopped_ = false;
    const FaultReport* fault_ = nullptr;  ///< The one that it is stopped at.
    std::uint32_t thread_ = 0;            ///< The one that the client last dealt with.
    std::optional<Step> step_;
    Pause pause_ = Pause::unwanted;
    std::int32_t rerun_frame_ = 0;
    std::optional<WayBack> way_back_;
};

}  // namespace migoi::debugger

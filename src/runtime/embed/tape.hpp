// Stands between the game and the scripts while a run is recorded or replayed.
#pragma once
#include <migoi/value.hpp>

#include "runtime/components.hpp"

namespace migoi::embed {

/// What a recording is made of. The numbers are stored, so the list only grows at its end. docs/replay.md gives the
/// operands of each.
enum class Act : std::uint8_t {
    // The game changes the world.
    step,
    create,
    spawn,
    attach,
    attach_together,
    destroy,
    set,
    call,
    start,
    start_main,
    cancel,
    go,
    hold_entity,
    hold_track,
    send,
    signal,
    // Scripts reach the game.
    call_extern,
    handlers,
    component,
    // The game hands back.
    resume,
    fail,
    hash,
};

/// Its functions do not throw, since some of them run below the frames of a native module.
class Tape : public runtime::ComponentWitness {
public:
    /// The game is about to do this, and it has been checked.
    virtual void note(Act act, const Value::List& operands) = 0;
    /// In place of `Session::call_game`.
    virtual bool call_extern(runtime::Context& at, std::uint32_t index, Entity me, void** values) = 0;
    /// Whether the game gets the event that the scripts have just handled. If so, `play` and `resume` follow.
    virtual bool is_heard(bool has_listeners) = 0;
    /// Where the game's systems or handlers run.
    virtual void play() = 0;
    /// They have all returned, and the scripts go on.
    virtual void resume() = 0;
    virtual void hand_to_scripts() = 0;
    virtual void hand_to_game() = 0;
    virtual void end_step() = 0;
    /// A load, a reload or a restore has put another state in the world.
    virtual void restart() = 0;
    /// Ends a recording.
    virtual Status stop() = 0;
};

/// For as long as it lives, the game has handed over to the scripts.
class ScriptsTurn {
public:
    explicit ScriptsTurn(Tape* tape) : tape_(tape) {
        if (tape_ != nullptr) [[unlikely]]
            tape_->hand_to_scripts();
    }
    ScriptsTurn(const ScriptsTurn&) = delete;
    ScriptsTurn& operator=(const ScriptsTurn&) = delete;
    ~ScriptsTurn() {
        if (tape_ != nullptr) [[unlikely]]
            tape_->hand_to_game();
    }

private:
    Tape* tape_;
};

}  // namespace migoi::embed

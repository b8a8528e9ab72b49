// Notes all that comes from the game.
#pragma once
#include "runtime/live/save.hpp"
#include "runtime/replay/observer.hpp"
#include "runtime/replay/recording.hpp"

namespace migoi::embed {

class Recorder final : public Observer {
public:
    using Sink = std::function<void(const Chunk&)>;

    /// It takes no hashes if `frames_per_hash` is 0. `sections` go into each starting state.
    Recorder(Session& session, Sink sink, std::int32_t frames_per_hash, runtime::live::Sections sections = {})
        : Observer(session),
          sink_(std::move(sink)),
          frames_per_hash_(frames_per_hash),
          sections_(std::move(sections)) {}

    void note(Act act, const Value::List& operands) override;
    bool call_extern(runtime::Context& at, std::uint32_t index, Entity me, void** values) override;
    bool is_heard(bool has_listeners) override;
    void play() override {}
    void resume() override;
    void end_step() override;
    void restart() override;
    Status stop() override;

    /// Hands over what the game has done since the last step.
    void flush();
    [[nodiscard]] Status status() const { return failure_ ? Status(*failure_) : Status(); }

private:
    /// A row as the replay has it.
    struct Known {
        Entity entity;
        std::optional<std::string> contents;
    };

    void* meet(Entity entity, std::uint32_t type, void* row, bool is_added) override;
    void leave(RowKey key, std::string contents) override;
    void emit(Chunk::Kind kind, std::string contents);
    void note_hashes();

    Sink sink_;
    std::int32_t frames_per_hash_;
    runtime::live::Sections sections_;
    std::int32_t frames_since_hash_ = 0;
    std::string entries_;
    RecentTexts recent_;
    std::map<RowKey, Known> known_;
};

/// Starts to record an idle world into a file.
Status record_to(Session& session, const std::filesystem::path& path, std::int32_t frames_per_hash,
                 runtime::live::Sections sections = {});

}  // namespace migoi::embed

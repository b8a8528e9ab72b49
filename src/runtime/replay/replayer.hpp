// Does to a world what a recording says that the game did.
#pragma once
#include "runtime/live/save.hpp"
#include "runtime/replay/observer.hpp"
#include "runtime/replay/recording.hpp"

namespace migoi::embed {

struct Divergence {
    std::int32_t first_frame = 0;  ///< Earlier than `frame` if the two were not compared in each frame between.
    std::int32_t frame = 0;
    std::string recorded;
    std::string replayed;
};

class Replayer final : public Observer {
public:
    struct Opened {
        std::unique_ptr<World> world;
        Replayer* replayer;  ///< The world owns it.
    };

    /// If the scripts were edited during the recording, it begins where they first were those of `program`.
    static Result<Opened> open(std::string_view recording, const std::shared_ptr<const runtime::Program>& program,
                               WorldOptions options);

    using Observer::Observer;
    void append(Chunk chunk);

    /// For a recorder that began before `Session::initialise`, in place of a starting state.
    Status initialise();

    [[nodiscard]] bool is_over() const { return failure_ || chunks_.empty(); }
    [[nodiscard]] bool is_cut_short() const { return !has_end_; }
    /// Plays through the next step, and on to the end if no other follows.
    Status step();

    [[nodiscard]] const std::optional<Divergence>& divergence() const { return divergence_; }
    /// Those of the last starting state.
    [[nodiscard]] const runtime::live::Sections& sections() const { return sections_; }

    void note(Act /*act*/, const Value::List& /*operands*/) override {}
    bool call_extern(runtime::Context& at, std::uint32_t index, Entity me, void** values) override;
    bool is_heard(bool has_listeners) override;
    void play() override;
    void resume() override;
    void end_step() override {}
    void restart() override;
    Status stop() override { return Error{"a replay cannot be recorded"}; }

private:
    struct News {
        Entity entity;
        std::optional<std::string> contents;
    };

    void* meet(Entity entity, std::uint32_t type, void* row, bool is_added) override;
    void leave(RowKey /*key*/, std::string /*contents*/) override {}

    Chunk::Kind open_chunk();
    void play_chunk();
    void play_entries();
    void load(const Start& start);
    void play_act(const Entry& entry);
    void compare_hashes(const Value::List& recorded);
    bool take_results(runtime::Context& at, const core::ExternInfo& declared, void** values);

    /// Null at the end of the chunk. It gathers the news of components on the way.
    const Entry* peek();
    Entry take();
    /// Takes the next entry if it is an `act`, and otherwise diverges.
    Entry expect(Act act, const std::string& replayed);
    [[noreturn]] void diverge(Divergence divergence);
    [[noreturn]] void diverge_from(const Entry* recorded, const std::string& replayed);

    std::deque<Chunk> chunks_;
    std::size_t frames_left_ = 0;
    bool has_end_ = false;
    std::string chunk_;
    runtime::live::ByteReader in_{""};
    RecentTexts recent_;
    std::optional<Entry> next_;
    std::map<std::tuple<std::string, std::uint32_t, bool>, News> news_;  ///< By type, slot and whether it is added.

    std::vector<std::string> kept_by_game_;
    runtime::live::Sections sections_;
    bool have_scripts_changed_ = false;
    std::int32_t compared_until_ = 0;
    std::optional<Divergence> divergence_;
};

}  // namespace migoi::embed

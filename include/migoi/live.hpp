// What saves, reloads and rollback hand to the game.
#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace migoi {
namespace runtime::live {
class Snapshot;
}

/// Something that a change of the scripts did not leave as it was. Owns its text.
struct MigrationNote {
    enum class Kind : std::uint8_t {
        updated,  ///< A variable took its new default.
        restarted,
        dropped,
    };

    Kind kind = Kind::dropped;
    std::string what;  ///< Such as `Guard.hp`, `state Guard.Patrol` or `fiber main()`.
    std::string why;
    std::uint64_t count = 0;  ///< How often the same thing happened.
};

/// What became of a world in a reload or a load. Owns its notes.
struct MigrationReport {
    std::uint64_t entities_kept = 0;
    std::uint64_t tracks_kept = 0;  ///< Like the fibers, those that go on from where they were.
    std::uint64_t fibers_kept = 0;
    std::vector<MigrationNote> notes;
};

/// A line for what was kept, then one for each note.
std::string to_text(const MigrationReport& report);

/// Owns what it holds.
struct LoadedSave {
    MigrationReport report;
    std::string game_data;  ///< As given to `World::save`.
};

/// Owns a copy of a world's memory, and may outlive that world. Taking it again reuses the copy's buffers. One that
/// is new or has been moved from holds none.
class Snapshot {
public:
    Snapshot();
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;
    ~Snapshot();

private:
    friend class World;
    std::unique_ptr<runtime::live::Snapshot> copy_;
};

}  // namespace migoi

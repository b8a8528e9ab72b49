// What became of a world when its scripts changed.
#pragma once
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace migoi::runtime::live {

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

struct MigrationReport {
    std::uint64_t entities_kept = 0;
    std::uint64_t tracks_kept = 0;  ///< Like the fibers, those that go on from where they were.
    std::uint64_t fibers_kept = 0;
    std::vector<MigrationNote> notes;
};

/// A line for what was kept, then one for each note.
std::string to_text(const MigrationReport& report);

/// Adds notes to a report, and counts those that repeat.
class Notes {
public:
    explicit Notes(MigrationReport& report) : notes_(report.notes) {}

    void updated(const std::string& what, const std::string& why) { add(MigrationNote::Kind::updated, what, why); }
    void restarted(const std::string& what, const std::string& why) { add(MigrationNote::Kind::restarted, what, why); }
    void dropped(const std::string& what, const std::string& why) { add(MigrationNote::Kind::dropped, what, why); }

private:
    void add(MigrationNote::Kind kind, const std::string& what, const std::string& why);

    std::vector<MigrationNote>& notes_;
    std::map<std::string, std::size_t> places_;
};

}  // namespace migoi::runtime::live

#include "runtime/live/report.hpp"

#include <array>

#include "runtime/live/bytes.hpp"

namespace migoi {
namespace {

std::string counted(std::uint64_t count, const char* one, const char* several) {
    return std::to_string(count) + " " + (count == 1 ? one : several);
}

std::string line_of(const MigrationNote& note) {
    constexpr std::array verbs{"updated ", "restarted ", "dropped "};
    const std::string repeats = note.count > 1 ? " (" + std::to_string(note.count) + " times)" : "";
    return verbs.at(static_cast<std::size_t>(note.kind)) + note.what + repeats + ": " + note.why + "\n";
}

}  // namespace

std::string to_text(const MigrationReport& report) {
    std::string text = "kept " + counted(report.entities_kept, "entity", "entities") + ", " +
                       counted(report.tracks_kept, "track", "tracks") + " and " +
                       counted(report.fibers_kept, "fiber", "fibers") + "\n";
    for (const MigrationNote& note : report.notes) text += line_of(note);
    return text;
}

void runtime::live::Notes::add(MigrationNote::Kind kind, const std::string& what, const std::string& why) {
    // Each note is paid for by a part of the save, so this keeps the time that long names can take linear in its size.
    constexpr std::int64_t bytes_per_note = 1024;
    allowance_ += bytes_per_note - std::ssize(what) - std::ssize(why);
    require(allowance_ >= 0, "its names are too long");
    MigrationNote note{kind, what, why};
    const auto [place, is_new] = places_.try_emplace(line_of(note), notes_.size());
    if (is_new) notes_.push_back(std::move(note));
    ++notes_[place->second].count;
}

}  // namespace migoi

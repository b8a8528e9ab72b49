// Errors, faults and notices, shown over the game.
#pragma once
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace migoi::player {

class Messages {
public:
    /// These stay until others take their place.
    void set_errors(std::string errors) { errors_ = std::move(errors); }
    /// It stays until it is cleared or dismissed. One that recurs is counted.
    void add_fault(const std::string& text);
    void clear_faults() { faults_.clear(); }
    /// It goes after a few seconds.
    void add_notice(std::string text);

    /// `bottom` is the height that the toolbar takes.
    void show(float bottom);

private:
    struct Fault {
        std::string place;
        std::string text;
        std::uint64_t count = 0;
    };
    struct Notice {
        std::string text;
        std::chrono::steady_clock::time_point end;
    };

    void show_problems();

    std::string errors_;
    std::vector<Fault> faults_;
    std::vector<Notice> notices_;
};

}  // namespace migoi::player

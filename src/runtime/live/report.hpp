// What became of a world when its scripts changed.
#pragma once
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <migoi/live.hpp>

namespace migoi::runtime::live {

using migoi::MigrationNote;
using migoi::MigrationReport;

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
    std::int64_t allowance_ = std::int64_t{1} << 28;  ///< In bytes.
};

}  // namespace migoi::runtime::live

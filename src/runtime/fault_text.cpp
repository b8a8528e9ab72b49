// A fault's report as text.
#include <migoi/fault.hpp>

#include "runtime/stack_text.hpp"

namespace migoi {
namespace {

void add_part(std::string& text, std::string_view part) { text += part; }
void add_part(std::string& text, std::uint64_t number) { text += std::to_string(number); }

}  // namespace

std::string to_text(const FaultReport& report) {
    std::string text;
    const auto add = [&](const auto&... parts) { (add_part(text, parts), ...); };
    if (!report.stack.empty()) add(report.stack.front().file, ":", report.stack.front().line, ": ");
    add("fault in frame ", std::to_string(report.frame), ": ", report.message, "\n");
    runtime::StackText stack;
    for (const StackLine& line : report.stack) stack.add(line);
    stack.write([&](const auto&... parts) { add(parts..., "\n"); });
    return text;
}

}  // namespace migoi

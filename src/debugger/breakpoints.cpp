#include "debugger/breakpoints.hpp"

#include <charconv>

namespace migoi::debugger {
namespace {

/// Whether so many hits meet a condition such as `3`, `>= 3` or `% 3`. Nothing if it is none.
std::optional<bool> meets(std::string condition, std::uint64_t hits) {
    std::erase(condition, ' ');
    if (condition.empty()) return true;
    const std::string sign = condition.substr(0, condition.find_first_of("0123456789"));
    const char* const end = condition.data() + condition.size();
    std::uint64_t count = 0;
    const auto [rest, error] = std::from_chars(condition.data() + sign.size(), end, count);
    if (error != std::errc{} || rest != end) return std::nullopt;
    if (sign.empty() || sign == "=" || sign == "==") return hits == count;
    if (sign == ">" || sign == ">=") return hits > count || (hits == count && sign == ">=");
    if (sign == "<" || sign == "<=") return hits < count || (hits == count && sign == "<=");
    return sign == "%" && count != 0 ? std::optional(hits % count == 0) : std::nullopt;
}

/// A log message is the inside of a string, whose holes the language fills.
std::string as_string_literal(const std::string& message) {
    std::string literal = "\"";
    int open_holes = 0;
    for (const char byte : message) {
        if (open_holes == 0 && (byte == '"' || byte == '\\' || byte == '}')) literal += '\\';
        open_holes = std::max(open_holes + (byte == '{' ? 1 : 0) - (byte == '}' ? 1 : 0), 0);
        literal += byte;
    }
    return literal + '"';
}

/// Empty if its expressions compile there.
std::string mistake_at(const Breakpoint& breakpoint, Scripts& scripts, std::uint32_t probe) {
    const Scope scope = scripts.scope_of(scripts.info().probes[probe]);
    if (!breakpoint.condition.empty()) {
        const auto& condition = scripts.expression(scope, breakpoint.condition, Purpose::condition);
        if (!condition) return "in the condition: " + condition.error().message;
    }
    if (breakpoint.log_message.empty()) return "";
    const auto& message = scripts.expression(scope, as_string_literal(breakpoint.log_message), Purpose::value);
    return message ? "" : "in the message: " + message.error().message;
}

/// A line may have probes in several scopes, as that of a loop has. It takes those where its expressions compile.
Placement place(Breakpoint& breakpoint, const fs::path& path, Scripts* scripts, const std::string& why_not) {
    breakpoint.probes.clear();
    if (!meets(breakpoint.hit_condition, 0))
        return {breakpoint.line,
                "a hit condition is a count, alone or after one of `==`, `<`, `<=`, `>`, `>=` and `%`"};
    if (scripts == nullptr) return {breakpoint.line, why_not, true};
    const std::uint32_t file = scripts->find_file(path);
    if (file == none) return {breakpoint.line, "this file is no part of the program"};
    const std::vector<std::uint32_t> probes = scripts->probes_from(file, breakpoint.line);
    if (probes.empty()) return {breakpoint.line, "there is no code on this line or below it"};
    std::string mistake;
    for (const std::uint32_t probe : probes) {
        mistake = mistake_at(breakpoint, *scripts, probe);
        if (mistake.empty()) breakpoint.probes.push_back(probe);
    }
    return {scripts->info().probes[probes.front()].line, breakpoint.probes.empty() ? mistake : ""};
}

}  // namespace

const std::vector<Breakpoint>& Breakpoints::set(const fs::path& file, std::vector<Breakpoint> wanted, Scripts* scripts,
                                                const std::string& why_not) {
    std::vector<Breakpoint>& own = by_file_[file];
    for (Breakpoint& breakpoint : wanted) {
        // A client sends all of a file's whenever one changes.
        const auto old = std::ranges::find_if(own, [&](const Breakpoint& other) {
            return other.line == breakpoint.line && other.condition == breakpoint.condition &&
                   other.hit_condition == breakpoint.hit_condition && other.id != 0;
        });
        breakpoint.id = old != own.end() ? std::exchange(old->id, 0) : ++last_id_;
        breakpoint.hits = old != own.end() ? old->hits : 0;
        breakpoint.placement = place(breakpoint, file, scripts, why_not);
    }
    return own = std::move(wanted);
}

std::vector<const Breakpoint*> Breakpoints::move_to(Scripts* scripts, const std::string& why_not) {
    std::vector<const Breakpoint*> changed;
    for (auto& [file, own] : by_file_) {
        for (Breakpoint& breakpoint : own) {
            const Placement placement = place(breakpoint, file, scripts, why_not);
            if (std::exchange(breakpoint.placement, placement) != placement) changed.push_back(&breakpoint);
        }
    }
    return changed;
}

std::vector<std::uint32_t> Breakpoints::arm(const Scripts* scripts) {
    std::vector<std::uint32_t> routines;
    by_probe_.assign(scripts != nullptr ? scripts->info().probes.size() : 0, {});
    for (auto& [file, own] : by_file_) {
        for (Breakpoint& breakpoint : own) {
            for (const std::uint32_t probe : breakpoint.probes) {
                by_probe_[probe].push_back(&breakpoint);
                routines.push_back(scripts->info().probes[probe].routine);
            }
        }
    }
    return routines;
}

Verdict Breakpoints::pass(std::uint32_t probe, const Debuggee& debuggee, Evaluator& evaluator, Context& level) {
    Verdict verdict;
    const StackFrame frame = stack_of(debuggee, debuggee.world().running, &level).front();
    for (Breakpoint* breakpoint : by_probe_[probe]) {
        if (!breakpoint->condition.empty()) {
            const Result<Datum> holds = evaluator.evaluate(frame, &level, breakpoint->condition, Purpose::condition);
            if (!holds) {
                verdict.output += "the breakpoint's condition has failed: " + holds.error().message + "\n";
                verdict.stops.push_back(breakpoint->id);
            }
            if (!holds || !core::as<bool>(holds->address)) continue;
        }
        if (meets(breakpoint->hit_condition, ++breakpoint->hits) != true) continue;
        if (breakpoint->log_message.empty()) {
            verdict.stops.push_back(breakpoint->id);
            continue;
        }
        const Result<Datum> text =
            evaluator.evaluate(frame, &level, as_string_literal(breakpoint->log_message), Purpose::value);
        const auto* string =
            text && text->type->kind == core::TypeKind::string ? &core::as<detail::String>(text->address) : nullptr;
        verdict.output += string != nullptr ? std::string(string->data(), string->size())
                                            : "the log message has failed: " + (text ? "" : text.error().message);
        verdict.output += '\n';
    }
    evaluator.release();
    return verdict;
}

}  // namespace migoi::debugger

// Puts generated text in namespaces.
#pragma once
#include <fmt/core.h>

#include <string>
#include <vector>

namespace migoi::compiler::cpp {

inline std::string in_namespace(const std::string& name, const std::string& text) {
    return fmt::format("namespace {0} {{\n\n{1}}}  // namespace {0}\n", name, text);
}

/// Puts declarations in the namespaces of their files, and opens one only where the file changes.
class Sections {
public:
    void add(const std::string& space, const std::string& text) {
        if (all_.empty() || all_.back().first != space) all_.emplace_back(space, "");
        all_.back().second += text;
    }
    [[nodiscard]] std::string text() const {
        std::string text;
        for (const auto& [space, declarations] : all_) text += in_namespace(space, declarations) + "\n";
        return text;
    }

private:
    std::vector<std::pair<std::string, std::string>> all_;
};

}  // namespace migoi::compiler::cpp

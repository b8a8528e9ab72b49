// What is wrong with scripts, as JSON for a build robot. docs/shipping.md gives the format.
#pragma once
#include <memory>

#include "compiler/syntax/diagnostics.hpp"
#include "core/result.hpp"

namespace migoi::cli {

struct ScriptLine {
    std::string file;
    std::uint32_t line = 0;
    std::string note;
};

class JsonReport {
public:
    JsonReport();
    JsonReport(const JsonReport&) = delete;
    JsonReport& operator=(const JsonReport&) = delete;
    ~JsonReport();

    void add(const compiler::Diagnostic& diagnostic, const compiler::Sources& sources);
    /// An error that is not the compiler's. It stands at the first of the lines, if there are any.
    void add(std::string_view code, const std::string& message, const std::vector<ScriptLine>& lines);
    void add(const Error& error) { add("bad_input", error.message, {}); }
    void add_warning(std::string_view code, const std::string& message);

    [[nodiscard]] std::string text() const;

private:
    struct Entries;
    std::unique_ptr<Entries> entries_;
};

}  // namespace migoi::cli

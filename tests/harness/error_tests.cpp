// Checks that each file in `tests/errors` gets the diagnostics that its comments name, and no others.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "support/file_tests.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace migoi::testing {
namespace {

using compiler::Diagnostic;

struct Mark {
    std::string key;
    std::string text;
};

struct Expectation {
    std::string file;
    std::uint32_t line = 0;
    bool is_error = true;
    std::string code;
    std::string message;
    std::optional<std::string> help;
};

std::string trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(' ') + 1));
}

/// Each mark's text ends at the next mark, or with its comment.
std::vector<Mark> marks_in(std::string_view line) {
    std::vector<Mark> marks;
    for (std::size_t at = line.size(); at-- > 0;) {
        for (const std::string_view key : {"error", "warning", "help"}) {
            for (const std::string_view opening : {"//", "<!--"}) {
                const std::string mark = fmt::format("{} {}:", opening, key);
                if (!line.substr(at).starts_with(mark)) continue;
                const std::string_view text = line.substr(at + mark.size());
                marks.insert(marks.begin(), {std::string(key), trimmed(text.substr(0, text.find("-->")))});
                line = line.substr(0, at);
            }
        }
    }
    return marks;
}

void add_expectations(const std::string& file, std::vector<Expectation>& out) {
    std::uint32_t line = 0;
    for (const std::string& text : lines_of(compiler::decode_text(read(file)))) {
        ++line;
        for (const Mark& mark : marks_in(text)) {
            const std::size_t colon = std::min(mark.text.find(':'), mark.text.size());
            if (mark.key != "help") {
                out.push_back({file, line, mark.key == "error", mark.text.substr(0, colon),
                               trimmed(mark.text.substr(std::min(colon + 1, mark.text.size())))});
            } else if (!out.empty() && out.back().file == file && out.back().line == line) {
                out.back().help = mark.text;
            } else {
                ADD_FAILURE() << file << ":" << line << ": `help:` follows no `error:` or `warning:`";
            }
        }
    }
}

/// Those of the file and of all that it imports.
std::vector<Expectation> expectations_of(const fs::path& file, const compiler::Sources& sources) {
    std::set<std::string> paths{file.generic_string()};
    for (const compiler::SourceFile& source : sources) {
        if (fs::path(source.path()).has_extension() && !source.path().starts_with("migoi/library/"))
            paths.insert(source.path());
    }
    std::vector<Expectation> expectations;
    for (const std::string& path : paths) add_expectations(path, expectations);
    return expectations;
}

std::string_view code_of(const Diagnostic& diagnostic) {
    return compiler::code_names()[static_cast<std::size_t>(diagnostic.code)];
}

bool meets(const Diagnostic& diagnostic, const compiler::SourceFile& source, const Expectation& wanted) {
    return source.path() == wanted.file && source.original_line(diagnostic.span.begin) == wanted.line &&
           diagnostic.is_error == wanted.is_error && code_of(diagnostic) == wanted.code &&
           diagnostic.message.find(wanted.message) != std::string::npos &&
           (!wanted.help || (!diagnostic.advice.empty() && diagnostic.advice.find(*wanted.help) != std::string::npos));
}

void check_file(const fs::path& file) {
    const compiler::Compilation compilation = compile_file(file);
    std::vector<Expectation> unmet = expectations_of(file, compilation.sources);
    EXPECT_FALSE(unmet.empty()) << "it expects nothing";
    EXPECT_EQ(compilation.program == nullptr, compilation.diagnostics.error_count() != 0);
    for (const Diagnostic& diagnostic : compilation.diagnostics.all()) {
        const auto met = std::ranges::find_if(unmet, [&](const Expectation& wanted) {
            return meets(diagnostic, compilation.sources[diagnostic.span.file], wanted);
        });
        if (met == unmet.end()) {
            ADD_FAILURE() << "unexpected " << code_of(diagnostic) << ":\n" << to_text(diagnostic, compilation.sources);
        } else {
            unmet.erase(met);
        }
    }
    for (const Expectation& wanted : unmet) {
        ADD_FAILURE_AT(wanted.file.c_str(), static_cast<int>(wanted.line))
            << "missing " << wanted.code << ": " << wanted.message << (wanted.help ? "; help: " + *wanted.help : "");
    }
}

std::vector<fs::path> error_files() { return test_files("errors", {".migoi", ".shot", ".xml"}); }

bool add_file_tests() {
    for (const fs::path& file : error_files()) add_file_test(file, [file] { check_file(fs::proximate(file)); });
    return true;
}

[[maybe_unused]] const bool are_added = add_file_tests();

TEST(Diagnostics, EveryCodeIsTriggeredBySomeFile) {
    std::set<std::string_view> untriggered(compiler::code_names().begin(), compiler::code_names().end());
    for (const fs::path& file : error_files()) {
        const compiler::Compilation compilation = compile_file(file);
        for (const Diagnostic& diagnostic : compilation.diagnostics.all()) untriggered.erase(code_of(diagnostic));
    }
    EXPECT_EQ(untriggered, std::set<std::string_view>{});
}

}  // namespace
}  // namespace migoi::testing

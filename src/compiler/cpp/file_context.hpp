// Spells types and constants for one generated file, and notes what that file mentions.
#pragma once
#include <map>

#include "compiler/cpp/names.hpp"

namespace migoi::compiler::cpp {

/// C++'s, from the tightest.
enum class Precedence : std::uint8_t { primary, unary, product, sum, shift, comparison, bitwise, both, either, choice };

struct Code {
    std::string text;
    Precedence precedence = Precedence::primary;
    bool is_wrapping = false;  ///< Its C++ type is a `Wrapping`, which converts to the integer.

    /// In brackets, unless it binds at least as tightly as `loosest`.
    [[nodiscard]] std::string within(Precedence loosest) const {
        return precedence <= loosest ? text : "(" + text + ")";
    }
};

class FileContext {
public:
    /// `files` are those whose declarations go into the generated file.
    FileContext(const Names& all_names, std::span<const ir::File* const> files);

    /// A name from `migoi::lib`, qualified if a script's name could hide it.
    [[nodiscard]] std::string support(const std::string& name) const;
    std::string type(const ir::Type* type);
    Code constant(const ir::Type* type, std::uint64_t bits, const std::string& name = {}, bool is_hexadecimal = false);
    /// With its name if `name` is not empty.
    std::string parameter(const ir::Local& parameter, const std::string& name);

    void mention(const ir::Type* type);
    void mention(const ir::File* file) { mentioned_files[file->index] = file; }

    const Names& names;
    std::map<std::uint32_t, const ir::Type*> mentioned_types;  ///< By index, with all that they are built from.
    std::map<std::uint32_t, const ir::File*> mentioned_files;

private:
    Code integer(const ir::Type* type, std::uint64_t bits, bool is_hexadecimal);
    [[nodiscard]] Code real(const ir::Type* type, std::uint64_t bits) const;

    std::unordered_set<std::string> declared_;
    std::vector<const NameScope*> scopes_;
};

}  // namespace migoi::compiler::cpp

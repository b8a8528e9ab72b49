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
    /// For the header of `model`, or with null for the file's own. It knows nothing of the routines' bodies.
    FileContext(const Names& all_names, const ir::File& file, const ir::Model* model);
    /// For the file's source.
    FileContext(const Names& all_names, const ir::File& file);

    /// A name from `migoi::lib`, qualified if a script's name could hide it.
    [[nodiscard]] std::string support(const std::string& name) const;
    /// A name from the namespace of `home`, qualified unless that is this file's and nothing could hide it.
    [[nodiscard]] std::string name(const ir::File* home, const std::string& plain) const;
    std::string name(const ir::Model* model);
    [[nodiscard]] std::string frame(const ir::Routine* routine) const {
        return name(routine->file, names.of(routine).frame);
    }
    std::string type(const ir::Type* type);
    Code constant(const ir::Type* type, std::uint64_t bits, const std::string& name = {}, bool is_hexadecimal = false);
    /// With its name if `name` is not empty.
    std::string parameter(const ir::Local& parameter, const std::string& name);

    void mention(const ir::Type* type);
    /// The header that declares what belongs to `model`, or with null to the top level of `file`.
    void mention(const ir::File* file, const ir::Model* model = nullptr) {
        mentioned_headers.insert(model != nullptr ? names.of(model).header : names.of(file).header());
    }

    const Names& names;
    std::map<std::string_view, const ir::Type*> mentioned_types;  ///< By name, with all that they are built from.
    std::set<std::string> mentioned_headers;
    std::set<std::string> game_headers;  ///< Of the externs that it calls directly.

private:
    Code integer(const ir::Type* type, std::uint64_t bits, bool is_hexadecimal);
    [[nodiscard]] Code real(const ir::Type* type, std::uint64_t bits) const;

    /// Null if the enum has none of that value.
    const ir::EnumMember* member_of(const ir::Type* type, std::int32_t value);

    void add_members(const ir::Model& model);
    void add_associates();
    [[nodiscard]] bool could_be_hidden(const std::string& name) const;

    const ir::File& file_;
    const NameScope* top_level_;
    std::unordered_set<std::string> members_;   ///< Of the models, with those that they inherit.
    std::unordered_set<std::string> declared_;  ///< Fields, variables and locals.
    /// The other namespaces in which a call's arguments make C++ look for the function.
    std::vector<const NameScope*> associates_;
    std::map<const ir::Type*, std::unordered_map<std::int32_t, const ir::EnumMember*>> enum_members_;  ///< By value.
};

}  // namespace migoi::compiler::cpp

// What keeps the checker's time, memory and stack in proportion to the source. `docs/limits.md` states it for users.
#pragma once
#include "compiler/ir/program.hpp"
#include "compiler/syntax/diagnostics.hpp"

namespace migoi::compiler {

/// Bounds the checker's recursion: through expressions, and through declarations that need one another.
inline constexpr std::uint32_t max_check_depth = 700;
inline constexpr std::uint32_t max_inheritance_depth = 64;
inline constexpr std::size_t max_states = 30'000;
/// Declarations of one name in a model, in a file, or in public.
inline constexpr std::size_t max_overloads = 256;

/// False, after an error, for a type that is too large, too deep or too long to write.
bool is_within_limits(const ir::Type& type, Span span, Diagnostics& diagnostics);

/// Counts what is written once and copied to each use: constants, defaults and inherited members. These can double
/// with every line. Once the allowance is spent, which is reported once, nothing more is copied.
class Expansion {
public:
    Expansion(const ir::Types& types, Diagnostics& diagnostics)
        : error_type_(types.of(ir::TypeKind::error)), diagnostics_(&diagnostics) {}

    /// The allowance grows with the source.
    void set_allowance(const Sources& sources);

    [[nodiscard]] bool spend(std::uint64_t parts, Span use);
    [[nodiscard]] bool spend_on_text(std::string_view text, Span use);
    /// Gives an error in place of a value that is too much or too deep.
    ir::Expr copy(const ir::Expr& value, Span use);
    /// Like `ir::literal_of`, which writes out the constants that the value names.
    std::optional<core::Literal> literal_of(const ir::Expr& value, Span use);

    [[nodiscard]] std::uint64_t spent() const { return spent_; }
    /// For code that is taken back.
    void refund(std::uint64_t parts) { spent_ -= parts; }
    [[nodiscard]] bool is_exhausted() const { return has_refused_ || spent_ > allowance_; }

private:
    struct Extent;

    bool admit(const Extent& extent, Span use);

    const ir::Type* error_type_;
    Diagnostics* diagnostics_;
    std::uint64_t allowance_ = 0;
    std::uint64_t spent_ = 0;
    bool has_refused_ = false;
};

}  // namespace migoi::compiler

#include "compiler/check/limits.hpp"

#include <algorithm>

#include "compiler/ir/literal.hpp"

namespace migoi::compiler {
namespace {

/// C++ compilers limit how deeply templates nest.
constexpr std::uint32_t deepest_type = 64;
constexpr std::size_t longest_type_name = 4096;

constexpr std::uint64_t free_parts = std::uint64_t{1} << 21;
constexpr std::size_t source_bytes_per_part = 16;
constexpr std::size_t text_bytes_per_part = 32;
constexpr std::uint32_t deepest_value = 100;
/// Twice what the parser allows, which leaves room for conversions.
constexpr std::uint32_t highest_value_tree = 1000;

bool lists_its_parts(const ir::Expr& value) {
    return value.is(ir::ExprKind::aggregate) || value.is(ir::ExprKind::repeated);
}

}  // namespace

bool is_within_limits(const ir::Type& type, Span span, Diagnostics& diagnostics) {
    if (type.name.size() > longest_type_name) {
        diagnostics.error(Code::too_large, span, "this type takes more than {} characters to write", longest_type_name)
            .help("use a struct");
    } else if (type.size > ir::max_type_size) {
        diagnostics.error(Code::too_large, span, "`{}` takes more than {} MiB", type.name, ir::max_type_size >> 20)
            .help("keep big data in a `T[]`");
    } else if (type.depth > deepest_type) {
        diagnostics.error(Code::too_deep, span, "this type is nested more than {} deep", deepest_type);
    } else {
        return true;
    }
    return false;
}

/// Each `add` takes the depth at which the value lies, counted from 1.
struct Expansion::Extent {
    std::uint64_t parts = 0;
    std::uint32_t depth = 0;   ///< Of values within one another.
    std::uint32_t height = 0;  ///< With the operations too.

    void add_part(std::string_view text, std::uint32_t level) {
        parts += 1 + text.size() / text_bytes_per_part;
        depth = std::max(depth, level);
    }

    void add_tree(const ir::Expr& value, std::uint32_t level, std::uint32_t tree_level) {
        add_part(value.text, level);
        height = std::max(height, tree_level);
        for (const ir::Expr& operand : value.operands)
            add_tree(operand, lists_its_parts(value) ? level + 1 : level, tree_level + 1);
    }

    void add_literal(const core::Literal& value, std::uint32_t level) {
        add_part(value.text, level);
        for (const core::Literal& part : value.parts) add_literal(part, level + 1);
    }

    /// Stops once there are more than `most` parts.
    void add_named_constants(const ir::Expr& value, std::uint32_t level, std::uint64_t most) {
        if (value.known || parts > most) return;
        if (value.is(ir::ExprKind::global) && value.global->is_const && value.global->initial)
            add_literal(*value.global->initial, level);
        if (!lists_its_parts(value)) return;
        for (const ir::Expr& operand : value.operands) add_named_constants(operand, level + 1, most);
    }
};

void Expansion::set_allowance(const Sources& sources) {
    std::uint64_t bytes = 0;
    for (const SourceFile& source : sources) bytes += source.text().size();
    allowance_ = free_parts + bytes / source_bytes_per_part;
}

bool Expansion::spend(std::uint64_t parts, Span use) {
    if (has_refused_) return false;
    spent_ += parts;
    if (spent_ <= allowance_) return true;
    has_refused_ = true;
    diagnostics_
        ->error(
            Code::too_large, use,
            "written out at each use, the constants, defaults and inherited members up to here have more than {} parts",
            allowance_)
        .help("keep large values in variables, and give large models few heirs");
    return false;
}

bool Expansion::spend_on_text(std::string_view text, Span use) { return spend(text.size() / text_bytes_per_part, use); }

bool Expansion::admit(const Extent& extent, Span use) {
    if (!spend(extent.parts, use)) return false;
    if (extent.depth <= deepest_value && extent.height <= highest_value_tree) return true;
    diagnostics_->error(Code::too_deep, use, "written out, this value is nested more than {} deep",
                        extent.depth > deepest_value ? deepest_value : highest_value_tree);
    return false;
}

ir::Expr Expansion::copy(const ir::Expr& value, Span use) {
    Extent extent;
    if (!has_refused_) extent.add_tree(value, 1, 1);
    if (admit(extent, use)) return value;
    return {.type = error_type_, .span = use};
}

std::optional<core::Literal> Expansion::literal_of(const ir::Expr& value, Span use) {
    Extent extent;
    if (!has_refused_) extent.add_named_constants(value, 1, allowance_);
    return admit(extent, use) ? ir::literal_of(value) : std::nullopt;
}

}  // namespace migoi::compiler

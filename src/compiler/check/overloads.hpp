// Chooses among functions of one name.
#pragma once
#include "compiler/check/conversions.hpp"
#include "compiler/check/symbols.hpp"
#include "core/short_list.hpp"

namespace migoi::compiler {

struct Overload {
    struct Parameter {
        const ir::Type* type;
        bool is_inout;
    };

    core::ShortList<Parameter, 3> parameters;
    std::size_t required = 0;  ///< The rest have defaults.
    std::size_t skipped = 0;   ///< 1 if the call's receiver is not among the parameters.
    const ir::Type* result = nullptr;
    Symbol* symbol = nullptr;
    const core::Builtin* builtin = nullptr;
    const ir::Type* subject = nullptr;

    [[nodiscard]] bool takes(std::size_t arguments) const {
        return required + skipped <= arguments && arguments <= parameters.size() + skipped;
    }
    [[nodiscard]] std::string text(std::string_view name) const;
};

Overload overload_of(Symbol& symbol, std::size_t skipped);

/// Those of the built-ins of this name that suit the first argument, if they are methods of a container.
std::vector<Overload> builtin_overloads(std::string_view name, std::span<const ir::Expr> arguments,
                                        const Conversions& conversions, ir::Types& types);

struct Choice {
    const Overload* best = nullptr;
    const Overload* rival = nullptr;  ///< Another that is as good.
};

Choice choose(std::span<const Overload> overloads, std::span<const ir::Expr> arguments, const Conversions& conversions);

}  // namespace migoi::compiler

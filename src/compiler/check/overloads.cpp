#include "compiler/check/overloads.hpp"

#include <algorithm>

namespace migoi::compiler {
namespace {

using ir::Type;
using ir::TypeKind;

/// See `core::BuiltinParameter`.
bool is_container_of_kind(std::string_view letter, const Type& type) {
    if (letter == "A") return type.is(TypeKind::array);
    if (letter == "C") return type.is(TypeKind::array) || type.is(TypeKind::fixed_array);
    return letter == "B" ? type.is(TypeKind::bit_array) : type.is(TypeKind::map);
}

const Type* type_in(const std::string& spelling, const Type* container, ir::Types& types) {
    if (container == nullptr || (spelling.size() > 1 && spelling[1] != '[')) return types.named(spelling);
    const Type* type = spelling[0] == 'T' ? container->element : (spelling[0] == 'K' ? container->key : container);
    return spelling.size() > 1 ? types.array_of(type) : type;
}

Cost total_cost(const Overload& overload, std::span<const ir::Expr> arguments, const Conversions& conversions) {
    if (!overload.takes(arguments.size())) return std::nullopt;
    int total = 0;
    for (std::size_t i = overload.skipped; i < arguments.size(); ++i) {
        const auto [type, is_inout] = overload.parameters[i - overload.skipped];
        const Cost cost = conversions.cost(arguments[i], type);
        if (!cost || (is_inout && arguments[i].type != type && !type->is(TypeKind::error))) return std::nullopt;
        total += *cost;
    }
    return total;
}

}  // namespace

std::string Overload::text(std::string_view name) const {
    std::string all = std::string(name) + "(";
    for (const Parameter& parameter : parameters)
        all += (all.back() == '(' ? "" : ", ") + std::string(parameter.is_inout ? "inout " : "") + parameter.type->name;
    return all + ")";
}

Overload overload_of(Symbol& symbol, std::size_t skipped) {
    Overload overload{.skipped = skipped, .result = symbol.routine->result, .symbol = &symbol};
    for (std::size_t i = 0; i < symbol.values.size(); ++i) {
        const ir::Local& parameter = *symbol.routine->declared_parameters()[i];
        overload.parameters.push_back({parameter.type, parameter.kind == ir::Local::Kind::inout});
        if (!symbol.values[i]) overload.required = i + 1;
    }
    return overload;
}

std::vector<Overload> builtin_overloads(std::string_view name, std::span<const ir::Expr> arguments,
                                        const Conversions& conversions, ir::Types& types) {
    const auto& builtins = core::builtins_named(name);
    std::vector<Overload> overloads;
    overloads.reserve(builtins.size());
    for (const core::Builtin* builtin : builtins) {
        const bool is_method = !builtin->parameters.empty() && builtin->parameters[0].type.size() == 1;
        const Type* container = is_method && !arguments.empty() ? conversions.natural_type(arguments[0]) : nullptr;
        if (is_method && (container == nullptr || !is_container_of_kind(builtin->parameters[0].type, *container)))
            continue;
        Overload& overload = overloads.emplace_back(Overload{.required = builtin->parameters.size(),
                                                             .result = type_in(builtin->result, container, types),
                                                             .builtin = builtin,
                                                             .subject = container});
        for (const core::BuiltinParameter& parameter : builtin->parameters) {
            overload.parameters.push_back(
                {type_in(parameter.type, container, types), parameter.passing == core::Passing::inout});
        }
    }
    // Integers that cannot be mixed must not slip through as floats.
    const auto is_integral = [&](const Overload& overload) {
        return overload.takes(arguments.size()) && !arguments.empty() && overload.parameters[0].type->is_integer();
    };
    if (std::ranges::all_of(arguments, [](const ir::Expr& argument) { return argument.type->is_integer(); }) &&
        std::ranges::any_of(overloads, is_integral)) {
        const auto has = [&](bool is_unsigned) {
            return std::ranges::any_of(arguments, [&](const ir::Expr& argument) {
                return !argument.known && argument.type->is_unsigned() == is_unsigned;
            });
        };
        const bool mixes = has(true) && has(false);
        std::erase_if(overloads, [&](const Overload& overload) {
            const bool widens_sign = mixes && overload.parameters.size() > 1 &&
                                     std::prev(overload.parameters.end())->type->is(TypeKind::int64);
            return !is_integral(overload) || widens_sign;
        });
    }
    return overloads;
}

Choice choose(std::span<const Overload> overloads, std::span<const ir::Expr> arguments,
              const Conversions& conversions) {
    Choice choice;
    std::pair<int, std::size_t> least;
    for (const Overload& overload : overloads) {
        const Cost cost = total_cost(overload, arguments, conversions);
        if (!cost) continue;
        const std::pair rank(*cost, overload.parameters.size());
        if (choice.best == nullptr || rank < least) {
            choice = {&overload, nullptr};
            least = rank;
        } else if (rank == least) {
            choice.rival = &overload;
        }
    }
    return choice;
}

}  // namespace migoi::compiler

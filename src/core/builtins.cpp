#include <unordered_map>

#include "core/builtin_table.hpp"

namespace migoi::core {
namespace {

BuiltinParameter parse_parameter(std::string_view text) {
    const std::size_t space = text.find(' ');
    if (space == std::string_view::npos) return {std::string(text), Passing::borrow};
    return {std::string(text.substr(space + 1)), text.starts_with("inout") ? Passing::inout : Passing::sink};
}

template <class Result, class A, class B>
void add_operator(BuiltinTable& table, std::string_view name, std::string_view cpp, Effects effects,
                  void (*run)(const BuiltinCall&)) {
    std::string signature = std::string(script_name<Result>) + "(" + std::string(script_name<A>);
    if constexpr (!std::is_same_v<B, Unused>) signature += ", " + std::string(script_name<B>);
    table.add_generic(name, signature + ")", cpp, effects, run);
}

template <class T>
T operand(const BuiltinCall& call, std::size_t index) {
    if constexpr (std::is_same_v<T, Unused>) {
        return {};
    } else {
        return argument<T>(call, index);
    }
}

}  // namespace

void BuiltinTable::finish(Builtin& builtin, std::string_view name, Effects effects, std::string_view cpp_name,
                          bool has_site) {
    builtin.name = name;
    builtin.effects = effects;
    if (cpp_name.empty()) cpp_name = name.substr(name.starts_with('$') ? 1 : 0);
    builtin.cpp = "$" + std::string(cpp_name) + (has_site ? "(cx" : "(");
    for (std::size_t i = 0; i < builtin.parameters.size(); ++i) {
        builtin.cpp += (has_site || i > 0 ? ", {" : "{") + std::to_string(i) + "}";
    }
    builtin.cpp += ')';
}

void BuiltinTable::add_generic(std::string_view name, std::string_view signature, std::string_view cpp, Effects effects,
                               void (*run)(const BuiltinCall&)) {
    const std::size_t open = signature.find('(');
    Builtin builtin{
        std::string(name), std::string(signature.substr(0, open)), {}, std::string(cpp), effects, run, nullptr};
    for (std::size_t at = open + 1; at + 1 < signature.size();) {
        const std::size_t end = signature.find_first_of(",)", at);
        builtin.parameters.push_back(parse_parameter(signature.substr(at, end - at)));
        at = end + 2;
    }
    entries.push_back(std::move(builtin));
}

void add_operators(BuiltinTable& table) {  // NOLINT(readability-function-size): one row for each operator
#define MIGOI_ADD_OPERATOR(instruction, name, cpp, effects, Result, A, B, expression)           \
    add_operator<Result, A, B>(table, name, cpp, effect::effects, [](const BuiltinCall& call) { \
        [[maybe_unused]] const detail::Site site = call.site;                                   \
        const auto a = operand<A>(call, 0);                                                     \
        [[maybe_unused]] const auto b = operand<B>(call, 1);                                    \
        give<Result>(call, expression);                                                         \
    });
    MIGOI_OPERATORS(MIGOI_ADD_OPERATOR)
#undef MIGOI_ADD_OPERATOR
}

std::string Builtin::key() const {
    std::string text = result + " " + name + "(";
    for (const BuiltinParameter& parameter : parameters) text += (text.back() == '(' ? "" : ", ") + parameter.type;
    return text + ")";
}

const std::vector<Builtin>& builtins() {
    static const std::vector<Builtin> all = [] {
        BuiltinTable table;
        for (const auto add : {add_operators, add_math, add_strings, add_containers, add_world}) add(table);
        return std::move(table.entries);
    }();
    return all;
}

std::span<const Builtin* const> builtins_named(std::string_view name) {
    static const auto by_name = [] {
        std::unordered_map<std::string_view, std::vector<const Builtin*>> index;
        for (const Builtin& builtin : builtins()) index[builtin.name].push_back(&builtin);
        return index;
    }();
    const auto found = by_name.find(name);
    if (found == by_name.end()) return {};
    return found->second;
}

}  // namespace migoi::core

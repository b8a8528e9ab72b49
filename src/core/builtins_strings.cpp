#include <migoi/detail/string_lib.hpp>

#include "core/builtin_table.hpp"

namespace migoi::core {
namespace {

using detail::Array;
using detail::Site;
using detail::String;
using S = const String&;

constexpr Effects allocates = effect::reads;

void add_comparisons(BuiltinTable& table) {
    table.add<bool(S, S)>("==", [](S a, S b) { return a == b; }).cpp = "==";
    table.add<bool(S, S)>("!=", [](S a, S b) { return a != b; }).cpp = "!=";
    table.add<bool(S, S)>("<", [](S a, S b) { return a < b; }).cpp = "<";
    table.add<bool(S, S)>("<=", [](S a, S b) { return a <= b; }).cpp = "<=";
    table.add<bool(S, S)>(">", [](S a, S b) { return a > b; }).cpp = ">";
    table.add<bool(S, S)>(">=", [](S a, S b) { return a >= b; }).cpp = ">=";
}

/// Adds the way to append one kind of part to a string. `cpp` spells the part alone, as an argument of `text`.
template <class Part, class Wrapper = Part>
void add_part(BuiltinTable& table, std::string_view cpp = "{1}") {
    const auto append = [](Site site, String& out, Part part) { detail::append_part(site, out, Wrapper{part}); };
    table.add<void(Site, String&, Part)>("$append", append, allocates).cpp = cpp;
}

void add_parts(BuiltinTable& table) {
    add_part<S>(table);
    add_part<I32>(table);
    add_part<U32>(table);
    add_part<I64>(table);
    add_part<U64>(table);
    add_part<float>(table);
    add_part<double>(table);
    add_part<bool, detail::Truth>(table, "$truth({1})");
    table.add_generic("$append_decimals", "void(inout string, double, int)", "$decimals({1}, {2})", allocates,
                      [](const BuiltinCall& call) {
                          detail::append_part(call.site, argument<String>(call, 0),
                                              lib::decimals(argument<double>(call, 1), argument<I32>(call, 2)));
                      });
    table.add_generic("$append_described", "void(inout string, ?)", "$described({1}, {#})", allocates,
                      [](const BuiltinCall& call) {
                          detail::append_part(call.site, argument<String>(call, 0),
                                              detail::Described{call.values[2], id_of(call.type->name)});
                      });
}

void add_searching(BuiltinTable& table) {
    table.add<I32(S)>("$length", [](S text) { return text.length(); }).cpp = "{.0}.length()";
    table.add<I32(Site, S, I32)>("$byte_at", lib::byte_at, effect::faults);
    table.add<I32(Site, S, S)>("index_of", lib::index_of);
    table.add<I32(Site, S, S, I32)>("index_of", lib::index_of);
    table.add<I32(Site, S, S)>("last_index_of", lib::last_index_of);
    table.add<bool(Site, S, S)>("contains", lib::contains);
    table.add<bool(S, S)>("starts_with", lib::starts_with);
    table.add<bool(S, S)>("ends_with", lib::ends_with);
}

void add_editing(BuiltinTable& table) {
    table.add<String(Site, S, I32)>("slice", lib::slice, allocates | effect::faults);
    table.add<String(Site, S, I32, I32)>("slice", lib::slice, allocates | effect::faults);
    table.add<String(Site, S, I32)>("repeat", lib::repeat, allocates | effect::faults);
    table.add<String(Site, S)>("trim", lib::trim, allocates);
    table.add<String(Site, S)>("to_upper", lib::to_upper, allocates);
    table.add<String(Site, S)>("to_lower", lib::to_lower, allocates);
    table.add<String(Site, S, I32)>("pad_left", lib::pad_left, allocates);
    table.add<String(Site, S, I32)>("pad_right", lib::pad_right, allocates);
    table.add<String(Site, S, I32, S)>("pad_left", lib::pad_left, allocates);
    table.add<String(Site, S, I32, S)>("pad_right", lib::pad_right, allocates);
    table.add<String(Site, S, S, S)>("replace", lib::replace, allocates);
    table.add<Array<String>(Site, S, S)>("split", lib::split, allocates);
    table.add<String(Site, const Array<String>&, S)>("join", lib::join, allocates);
}

void add_parsing(BuiltinTable& table) {
    table.add<I32(S, I32)>("parse_int", lib::parse_int);
    table.add<I64(S, I64)>("parse_int64", lib::parse_int64);
    table.add<float(Site, S, float)>("parse_float", lib::parse_float);
    table.add<double(Site, S, double)>("parse_double", lib::parse_double);
    table.add<bool(S)>("is_int", lib::is_int);
    table.add<bool(Site, S)>("is_number", lib::is_number);
    table.add<Array<I32>(Site, S)>("code_points", lib::code_points, allocates);
    table.add<String(I32)>("from_code_point", lib::from_code_point);
    table.add<String(Site, const Array<I32>&)>("from_code_points", lib::from_code_points, allocates);
    table.add<Id(S)>("to_id", lib::to_id);
}

}  // namespace

void add_strings(BuiltinTable& table) {
    add_comparisons(table);
    add_parts(table);
    add_searching(table);
    add_editing(table);
    add_parsing(table);
    table.add<void(Site, S)>("$print", lib::print, effect::prints);
    table.add<void(Site, S)>("$fail_assert", lib::fail_assert, effect::faults);
    table.add<void(Site, S)>("fault", lib::fault, effect::faults);
}

}  // namespace migoi::core

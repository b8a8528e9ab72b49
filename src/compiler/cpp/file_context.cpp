#include "compiler/cpp/file_context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/cpp/spelling.hpp"
#include "compiler/ir/build.hpp"

namespace migoi::compiler::cpp {

using ir::TypeKind;

FileContext::FileContext(const Names& all_names, const ir::File& file, const ir::Model* model)
    : names(all_names), file_(file), top_level_(&names.of(&file).declared) {
    if (model != nullptr) {
        add_members(*model);
        return;
    }
    for (const ir::Global& global : file.globals) {
        if (!global.known) declared_.insert(names.of(&global));
    }
    for (const ir::Type* declared : file.types) {
        for (const ir::Field& field : declared->fields) declared_.insert(names.of(&field));
    }
}

FileContext::FileContext(const Names& all_names, const ir::File& file) : FileContext(all_names, file, nullptr) {
    top_level_ = &names.of(&file).defined;
    mention(&file);
    for (const ir::Model* model : file.models) {
        add_members(*model);
        mention(model->handle);
    }
    for (const ir::Routine* routine : file.routines) {
        for (const ir::Local& local : routine->locals) declared_.insert(identifier(local.name));
        ir::walk_expressions(routine->body, [&](const ir::Expr& expression) {
            mention(expression.type);
            mention(expression.subject);
        });
    }
    add_associates();
}

void FileContext::add_members(const ir::Model& model) {
    for (const ir::Model* next = &model; next != nullptr; next = next->base) {
        for (const std::string& member : names.of(next).members.taken()) {
            if (next->file != &file_ || member != names.of(next).name) members_.insert(member);
        }
    }
}

void FileContext::add_associates() {
    std::unordered_set<const ir::File*> seen{nullptr, &file_};
    const auto add = [&](const ir::File* file) {
        if (seen.insert(file).second) associates_.push_back(&names.of(file).declared);
    };
    for (const auto& [name, type] : mentioned_types) {
        add(type->file);
        for (const ir::Model* model = type->model; model != nullptr; model = model->base) add(model->file);
    }
}

bool FileContext::could_be_hidden(const std::string& name) const {
    return members_.contains(name) ||
           std::ranges::any_of(associates_, [&](const NameScope* scope) { return scope->taken().contains(name); });
}

std::string FileContext::support(const std::string& name) const {
    // A field hides a name only inside its struct, where no function is called.
    const bool is_hidden = (looks_like_type(name) && declared_.contains(name)) || top_level_->has(name) ||
                           name == names.module || could_be_hidden(name);
    return is_hidden ? "lib::" + name : name;
}

std::string FileContext::name(const ir::File* home, const std::string& plain) const {
    return home != &file_ || could_be_hidden(plain) ? names.of(home).space + "::" + plain : plain;
}

std::string FileContext::name(const ir::Model* model) {
    mention(model->handle);
    return name(model->file, names.of(model).name);
}

void FileContext::mention(const ir::Type* type) {
    if (type == nullptr || mentioned_types.contains(type->name)) return;
    for (std::vector<const ir::Type*> pending{type}; !pending.empty();) {
        const ir::Type* next = pending.back();
        pending.pop_back();
        if (next == nullptr || !mentioned_types.emplace(next->name, next).second) continue;
        if (next->file != nullptr || next->model != nullptr) mention(next->file, next->model);
        pending.insert(pending.end(),
                       {next->element, next->key, next->model != nullptr ? next->model->handle : nullptr});
        for (const ir::Field& field : next->fields) pending.push_back(field.type);
    }
}

std::string FileContext::type(const ir::Type* type) {
    mention(type);
    switch (type->kind) {
        case TypeKind::nothing:
        case TypeKind::boolean:
        case TypeKind::int32:
        case TypeKind::float32:
        case TypeKind::float64: return type->name;
        case TypeKind::uint32: return support("uint32_t");
        case TypeKind::enumeration:
        case TypeKind::structure: return name(type->file, names.of(type));
        case TypeKind::entity: return support("Entity");
        case TypeKind::handle: return fmt::format("{}<{}>", support("Handle"), name(type->model));
        case TypeKind::instance: return name(type->model) + "&";
        case TypeKind::array: return fmt::format("{}<{}>", support("Array"), this->type(type->element));
        case TypeKind::fixed_array:
            return fmt::format("{}<{}, {}>", support("Fixed"), this->type(type->element), type->count);
        case TypeKind::bit_array: return fmt::format("{}<{}>", support("Bits"), type->count);
        case TypeKind::map:
            return fmt::format("{}<{}, {}>", support("Map"), this->type(type->key), this->type(type->element));
        case TypeKind::timer: return support("Timer");
        case TypeKind::frame: return support("Frame") + "*";
        case TypeKind::tuple: {
            std::string items;
            for (const ir::Field& field : type->fields) items += (items.empty() ? "" : ", ") + this->type(field.type);
            return fmt::format("{}<{}>", support("Tuple"), items);
        }
        default: return support(type->is_integer() ? type->name + "_t" : pascal_case(type->name));
    }
}

std::string FileContext::parameter(const ir::Local& parameter, const std::string& name) {
    const bool is_inout = parameter.kind == ir::Local::Kind::inout;
    const std::string spelt = type(parameter.type);
    const std::string passed = is_inout ? spelt + "&" : (parameter.is_indirect() ? "const " + spelt + "&" : spelt);
    return name.empty() ? passed : passed + " " + name;
}

Code FileContext::constant(const ir::Type* type, std::uint64_t bits, const std::string& name, bool is_hexadecimal) {
    if (type->is(TypeKind::boolean)) return {bits != 0 ? "true" : "false"};
    if (type->is_real()) return real(type, bits);
    if (type->is_integer()) return integer(type, bits, is_hexadecimal);
    if (type->is_token() && static_cast<std::uint64_t>(core::id_of(name)) == bits)
        return {string_literal(name) + "_" + type->name};
    if (type->is_token())
        return {fmt::format("{}{{{}}}", this->type(type), bits != 0 ? fmt::format("{:#x}", bits) : "")};
    const auto value = static_cast<std::int32_t>(bits);
    const ir::EnumMember* member = member_of(type, value);
    return {member != nullptr ? this->type(type) + "::" + names.of(member)
                              : fmt::format("static_cast<{}>({})", this->type(type), value)};
}

const ir::EnumMember* FileContext::member_of(const ir::Type* type, std::int32_t value) {
    const auto place = static_cast<std::size_t>(value);
    if (place < type->members.size() && type->members[place].value == value) return &type->members[place];
    const auto [table, is_new] = enum_members_.try_emplace(type);
    if (is_new) {
        for (const ir::EnumMember& member : type->members) table->second.emplace(member.value, &member);
    }
    const auto found = table->second.find(value);
    return found != table->second.end() ? found->second : nullptr;
}

Code FileContext::integer(const ir::Type* type, std::uint64_t bits, bool is_hexadecimal) {
    const std::int64_t value = ir::known_integer(ir::constant(type, bits));
    const bool is_negative = value < 0 && !type->is_unsigned();
    Code number{
        is_negative ? std::to_string(value) : (is_hexadecimal ? fmt::format("{:#x}", bits) : std::to_string(bits)),
        is_negative ? Precedence::unary : Precedence::primary};
    // The lowest value has no literal, since its digits alone are one too many.
    if (is_negative && (value == INT64_MIN || (value == INT32_MIN && type->is(TypeKind::int32))))
        number = {fmt::format("({} - 1)", value + 1)};
    if (type->is_unsigned()) number.text += 'U';
    return type->size == sizeof(std::int32_t) ? number : Code{fmt::format("{}{{{}}}", this->type(type), number.text)};
}

Code FileContext::real(const ir::Type* type, std::uint64_t bits) const {
    const double value = ir::known_real(ir::constant(type, bits));
    const bool is_single = type->is(TypeKind::float32);
    if (!std::isfinite(value)) {
        return {fmt::format("static_cast<{}>({}{})", type->name, value < 0 ? "-" : "",
                            support(std::isnan(value) ? "not_a_number" : "infinity"))};
    }
    std::string digits = is_single ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
    if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
    return {digits + (is_single ? "F" : ""), std::signbit(value) ? Precedence::unary : Precedence::primary};
}

}  // namespace migoi::compiler::cpp

#include "player/workshop/value_editor.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

#include "player/workshop/gui.hpp"

namespace migoi::player {
namespace {

constexpr std::size_t most_parts_shown = 500;
constexpr float drag_speed = 0.1F;

bool choose_member(const TypeInfo& type, std::string& member) {
    if (!ImGui::BeginCombo("", member.c_str())) return false;
    const std::string before = member;
    for (const std::string& name : type.members) {
        if (ImGui::Selectable(name.c_str(), name == before)) member = name;
    }
    ImGui::EndCombo();
    return member != before;
}

bool edit_vector(Vec3& vector, int size) {
    std::array numbers{vector.x, vector.y, vector.z};
    const bool has_changed =
        ImGui::DragScalarN("", ImGuiDataType_Float, numbers.data(), size, drag_speed, nullptr, nullptr, "%.4g");
    vector = {numbers[0], numbers[1], numbers[2]};
    return has_changed;
}

VariableInfo part_of(const TypeInfo& type, std::size_t index) {
    if (index < type.fields.size() && !type.fields[index].name.empty()) return type.fields[index];
    return {"[" + std::to_string(index) + "]", index < type.fields.size() ? type.fields[index].type : type.element};
}

/// A map's entry is shown as a struct.
TypeInfo entry_of(const TypeInfo& map) { return {.fields = {{"key", map.key}, {"value", map.element}}}; }

}  // namespace

std::string title_of(const World& world, Entity entity) {
    if (!world.is_alive(entity)) return "null";
    const std::vector<InstanceStatus> instances = world.instances(entity);
    return (instances.empty() ? "entity" : instances[0].model) + " " + std::to_string(entity.slot);
}

bool ValueEditor::edit(const VariableInfo& variable, Value& value) {
    const TypeInfo* type = program_.find_type(variable.type);
    auto* parts = value.as<Value::List>();
    ImGui::PushID(variable.name.c_str());
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    const bool is_open = parts != nullptr && ImGui::TreeNode("parts", "%s", variable.name.c_str());
    if (parts == nullptr)
        colored_text(variable.is_export ? accent_color : ImGui::GetColorU32(ImGuiCol_Text), variable.name);
    tooltip(variable.type + " " + variable.name + (variable.doc.empty() ? "" : "\n" + variable.doc));
    ImGui::TableNextColumn();
    ImGui::SetNextItemWidth(-1);
    bool has_changed = parts == nullptr && edit_plain(type, value);
    if (parts != nullptr) ImGui::TextDisabled("%s (%zu)", variable.type.c_str(), parts->size());
    if (is_open) {
        has_changed = type != nullptr && edit_parts(*type, *parts);
        ImGui::TreePop();
    }
    ImGui::PopID();
    return has_changed;
}

bool ValueEditor::edit_parts(const TypeInfo& type, Value::List& parts) {
    bool has_changed = false;
    for (std::size_t i = 0; i < std::min(parts.size(), most_parts_shown); ++i) {
        ImGui::PushID(static_cast<int>(i));
        auto* entry = type.kind == Kind::map ? parts[i].as<Value::List>() : nullptr;
        has_changed |= entry != nullptr ? edit_parts(entry_of(type), *entry) : edit(part_of(type, i), parts[i]);
        ImGui::PopID();
    }
    return has_changed;
}

bool ValueEditor::edit_plain(const TypeInfo* type, Value& value) {
    const Kind kind = type != nullptr ? type->kind : Kind::nothing;
    if (auto* flag = value.as<bool>()) return ImGui::Checkbox("", flag);
    if (auto* number = value.as<double>())
        return ImGui::DragScalar("", ImGuiDataType_Double, number, drag_speed, nullptr, nullptr, "%.6g");
    if (auto* vector = value.as<Vec3>()) return edit_vector(*vector, 3);
    if (const auto* vector = value.as<Vec2>()) {
        Vec3 wide{vector->x, vector->y, 0};
        const bool has_changed = edit_vector(wide, 2);
        value.data = Vec2{wide.x, wide.y};
        return has_changed;
    }
    if (auto* number = value.as<std::int64_t>()) {
        if (kind != Kind::fiber)
            return ImGui::DragScalar("", kind == Kind::uint64 ? ImGuiDataType_U64 : ImGuiDataType_S64, number,
                                     2 * drag_speed);
        ImGui::TextDisabled("%s", world_.is_running(static_cast<Fiber>(*number)) ? "running" : "not running");
    } else if (auto* text = value.as<std::string>()) {
        if (kind == Kind::enumeration) return choose_member(*type, *text);
        return ImGui::InputText("", text, ImGuiInputTextFlags_EnterReturnsTrue);
    } else if (const auto* entity = value.as<Entity>()) {
        if (ImGui::Button(title_of(world_, *entity).c_str()) && world_.is_alive(*entity)) selection_ = *entity;
    } else if (const auto* id = value.as<Id>()) {
        ImGui::TextDisabled("#%s", std::string(program_.name_of(*id)).c_str());
    }
    return false;
}

}  // namespace migoi::player

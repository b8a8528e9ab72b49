#include "player/workshop/inspector.hpp"

#include <utility>

#include "core/paths.hpp"
#include "player/workshop/gui.hpp"
#include "player/workshop/value_editor.hpp"

namespace migoi::player {
namespace {

constexpr float panel_width = 360;
/// In units of the screen: how far beside a body a click still hits it.
constexpr float reach = 12;

std::vector<VariableInfo> body_properties() {
    return {{"pos", "vec3"},    {"vel", "vec3"},  {"acc", "vec3"}, {"radius", "float"}, {"age", "float"},
            {"aging", "float"}, {"layer", "int"}, {"mask", "int"}, {"aim_at", "entity"}};
}

std::string description_of(const WaitInfo& wait) {
    switch (wait.kind) {
        case Waiting::nothing: return "rests";
        case Waiting::turn: return "goes on next frame";
        case Waiting::frames:
            return wait.remaining < 1 ? "goes on next frame"
                                      : "waits " + std::to_string(std::llround(wait.remaining) + 1) + " frames";
        case Waiting::seconds: {
            const std::string number = std::to_string(wait.remaining);
            return "waits " + number.substr(0, number.find('.') + 3) + " seconds";
        }
        case Waiting::condition: return "waits for a condition";
        case Waiting::event: return "waits for " + wait.event;
        case Waiting::fiber: return "waits for a fiber";
        case Waiting::race: return "race";
        case Waiting::sync: return "sync";
    }
    return {};
}

void show_wait(const WaitInfo& wait) {
    ImGui::Indent(margin);
    ImGui::TextUnformatted(description_of(wait).c_str());
    if (wait.line != 0) {
        ImGui::SameLine();
        ImGui::TextDisabled("%s:%u", text_of(path_of(wait.file).filename()).c_str(), wait.line);
        tooltip("in " + wait.routine);
    }
    for (const WaitInfo& branch : wait.branches) show_wait(branch);
    ImGui::Unindent(margin);
}

void show_track(World& world, InstanceRef instance, const TrackInfo& track, const TrackStatus& status) {
    if (track.states.empty()) return;
    ImGui::PushID(track.name.c_str());
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s%s", track.name.c_str(), status.is_paused ? " (paused)" : "");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::PushStyleColor(ImGuiCol_Text, warning_color);
    if (ImGui::BeginCombo("", status.state.c_str())) {
        for (const StateInfo& state : track.states) {
            if (ImGui::Selectable(state.name.c_str(), state.name == status.state)) world.go(instance, state.name);
        }
        ImGui::EndCombo();
    }
    ImGui::PopStyleColor();
    show_wait(status.wait);
    ImGui::PopID();
}

/// `side` is 0 for the left and 1 for the right.
bool begin_panel(const std::string& title, float side, bool& is_open) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({margin + side * (display.x - 2 * margin), margin}, ImGuiCond_Appearing, {side, 0});
    ImGui::SetNextWindowSizeConstraints({panel_width, 0}, {panel_width, display.y * 0.85F});
    return ImGui::Begin(title.c_str(), &is_open, ImGuiWindowFlags_AlwaysAutoResize);
}

void mark(const World& world, Entity entity, const Window& window, const View& view) {
    const Vec2 at = view.to_canvas(flat(world.position(entity).value_or({})));
    const float radius = world.get<float>(entity, "radius").value_or(0) * view.zoom() + reach / 2 * view.scale();
    const Vec2 low = window.from_canvas(at - Vec2{radius, radius});
    const Vec2 high = window.from_canvas(at + Vec2{radius, radius});
    if (std::isfinite(low.x + low.y + high.x + high.y))
        ImGui::GetBackgroundDrawList()->AddRect({low.x, low.y}, {high.x, high.y}, warning_color, 0, 0, 2);
}

}  // namespace

void Inspector::pick(const World& world, const View& view, Vec2 pixel) {
    selection_ = {};
    float nearest = reach * view.scale();
    for (const Body& body : world.bodies()) {
        const Vec2 way = view.to_canvas(flat(body.pos)) - pixel;
        const float distance = std::hypot(way.x, way.y);
        // Within its radius, a large body yields to a small one that is nearer.
        const float gap =
            std::fmax(distance - body.radius * view.zoom(), distance * reach / (reach + body.radius * view.zoom() * 2));
        if (gap < nearest) selection_ = body.entity;
        nearest = std::fmin(nearest, gap);
    }
}

Status Inspector::show(World& world, const Window& window, const View& view) {
    if (shows_variables_) {
        if (begin_panel("Variables", 0, shows_variables_)) show_variables(world, {}, world.program().variables());
        ImGui::End();
    }
    if (world.is_alive(selection_)) {
        mark(world, selection_, window, view);
        bool is_open = true;
        if (begin_panel(title_of(world, selection_) + "###entity", 1, is_open)) show_entity(world, selection_);
        ImGui::End();
        if (!is_open) selection_ = {};
    }
    return std::exchange(refusal_, {});
}

void Inspector::show_entity(World& world, Entity entity) {
    const Program program = world.program();
    for (const InstanceStatus& status : world.instances(entity)) {
        const ModelInfo& model = *program.find_model(status.model);
        ImGui::PushID(static_cast<int>(status.instance.index));
        if (ImGui::CollapsingHeader(model.name.c_str(), ImGuiTreeNodeFlags_DefaultOpen)) {
            for (std::size_t track = 0; track < status.tracks.size(); ++track)
                show_track(world, status.instance, model.tracks[track], status.tracks[track]);
            show_variables(world, status.instance, model.variables);
        }
        ImGui::PopID();
    }
    const std::vector<WaitInfo> fibers = world.fibers(entity);
    if (!fibers.empty() && ImGui::CollapsingHeader("Fibers", ImGuiTreeNodeFlags_DefaultOpen)) {
        for (const WaitInfo& fiber : fibers) {
            colored_text(warning_color, fiber.routine.empty() ? "not yet begun" : fiber.routine);
            show_wait(fiber);
        }
    }
    // No instance has this index, so a model's variable of the same name is passed over.
    const InstanceRef body(entity, InstanceRef::any - 1);
    if (ImGui::CollapsingHeader("Body", ImGuiTreeNodeFlags_DefaultOpen)) show_variables(world, body, body_properties());
}

void Inspector::show_variables(World& world, std::optional<InstanceRef> instance,
                               std::span<const VariableInfo> variables) {
    if (variables.empty() || !ImGui::BeginTable("variables", 2)) return;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed, panel_width / 3);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
    ValueEditor editor(world, selection_);
    for (const VariableInfo& variable : variables) {
        Result<Value> value = instance ? world.get<Value>(*instance, variable.name) : world.get<Value>(variable.name);
        if (!value || !editor.edit(variable, *value)) continue;
        refusal_ = instance ? world.set(*instance, variable.name, *value) : world.set(variable.name, *value);
    }
    ImGui::EndTable();
}

}  // namespace migoi::player

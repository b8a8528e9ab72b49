#include "compiler/shot/support.hpp"

#include <array>

namespace migoi::compiler::shot {
namespace {

constexpr std::string_view rand_text = R"(

// Rounding to float must not reach 1.
private float next_rand() {
    var exact = rand;
    return exact < 1 ? min(float(exact), 0.99999994f) : float(exact);
})";

constexpr std::string_view registers_text = R"(

private Registers registers() {
    var own = me as Registers;
    if (own == null) own = attach(me, Registers{});
    return own;
})";

constexpr std::string_view pass_registers_text = R"(

private void pass_registers(entity shot) {
    var own = me as Registers;
    if (own == null) return;
    attach(shot, Registers{a: own.a, b: own.b, c: own.c, d: own.d, e: own.e, f: own.f, g: own.g, h: own.h});
})";

constexpr std::string_view shoot_text = R"(

private entity shoot(float direction, float speed) {
    var velocity = heading_of(direction) * speed;
    return spawn entity{pos: me.pos, vel: vec3(velocity.x, velocity.y, 0), aim_at: me.aim_at};
}

private void release(entity shot) {)";

}  // namespace

std::string converted(const std::string& value, const std::string& type) {
    if (type == "bool") return fmt::format("({}) != 0", value);
    return type == "float" ? value : fmt::format("{}({})", type, value);
}

std::string Support::member(Declared model, const std::string& name) {
    return fmt::format("(me as {}).{}", scope_.borrow(model), name);
}

std::string Support::read(const Place& place) {
    return place.type == "float" ? place.code : "float(" + place.code + ")";
}

std::string Support::assignment(const Place& place, const std::string& value) {
    if (!place.type.empty()) return fmt::format("{} = {};", place.code, converted(value, place.type));
    need(Need::store);
    return fmt::format("store({}, {});", place.code, value);
}

std::string Support::accessor(const std::vector<Declared>& variables, bool assigns, std::uint32_t line) {
    const std::string name =
        fmt::format("{}_{}_on_line_{}", assigns ? "set" : "get", key_of(variables.front().decl->name), line);
    return accessors_.try_emplace(name, Accessor{variables, assigns, line}).first->first;
}

void Support::write(pattern::ScriptText& out) {
    for (const auto& [name, accessor] : accessors_) write_accessor(out, name, accessor);
    out.come_from(1);
    if (needs_.contains(Need::aim) || needs_.contains(Need::shoot)) out.paste(pattern::directions_text);
    if (needs_.contains(Need::aim)) out.paste(pattern::aim_text);
    if (needs_.contains(Need::rand)) out.paste(rand_text);
    if (needs_.contains(Need::registers) || needs_.contains(Need::pass_registers))
        scope_.borrow(library_.lend("Registers"));
    if (needs_.contains(Need::registers)) out.paste(registers_text);
    if (needs_.contains(Need::pass_registers)) out.paste(pass_registers_text);
    if (needs_.contains(Need::shoot)) write_shooting(out);
    if (!needs_.contains(Need::store)) return;
    out.paste("\n\n// For the variables whose type the script does not spell out.");
    for (const char* type : {"float", "double", "int", "uint", "int64", "uint64", "bool"})
        out.line("private void store(inout {} place, float value) {{ place = {}; }}", type, converted("value", type));
}

void Support::write_accessor(pattern::ScriptText& out, const std::string& name, const Accessor& accessor) {
    out.come_from(accessor.line);
    out.line("");
    out.open(accessor.assigns ? "private void " + name + "(float value)" : "private float " + name + "()");
    for (const Declared& variable : accessor.variables) {
        const Place place{member(variable.owner(), variable.name()), number_type(variable.decl->variable).value_or("")};
        out.open(fmt::format("if (me is {})", scope_.borrow(variable.owner())));
        if (accessor.assigns) out.line("{}", assignment(place, "value"));
        out.line("return{};", accessor.assigns ? "" : " " + read(place));
        out.close();
    }
    out.line("fault(\"this object has no model with a variable `{}`\");", accessor.variables.front().name());
    if (!accessor.assigns) out.line("return 0;");
    out.close();
}

void Support::write_shooting(pattern::ScriptText& out) {
    out.paste(shoot_text);
    if (library_.announces_shots) {
        scope_.borrow(library_.lend("Fired"));
        out.paste(pattern::announce_text);
    }
    out.paste("    if (shot != null) launch(shot);\n}");
}

}  // namespace migoi::compiler::shot

#include "debugger/inspection.hpp"

#include <charconv>
#include <unordered_set>

#include "compiler/ir/body_properties.hpp"
#include "runtime/states.hpp"

namespace migoi::debugger {
namespace {

/// For a client that asks for all of a great many.
constexpr std::uint32_t most_items = 10'000;

const Error stale_number{"that is from an earlier stop, or was never given"};

/// The expression for a part, if there is one for the whole.
std::string extended(const std::string& whole, const std::string& more) { return whole.empty() ? "" : whole + more; }

bool is_handle(core::Type type) { return type->kind == core::TypeKind::entity || type->kind == core::TypeKind::handle; }

bool shows_as_literal(core::Type type) {
    return type->kind <= core::TypeKind::float64 || type->kind == core::TypeKind::string;
}

std::string index_name(std::uint32_t index) { return "[" + std::to_string(index) + "]"; }

}  // namespace

const std::vector<std::uint32_t>& Inspection::stack(StrandId strand) {
    const auto [numbers, is_new] = stacks_.try_emplace(strand);
    for (const StackFrame& found : is_new ? stack_of(debuggee_, strand, top_) : std::vector<StackFrame>()) {
        if (found.place.routine.empty()) continue;
        numbers->second.push_back(static_cast<std::uint32_t>(frames_.size()));
        frames_.push_back(found);
    }
    return numbers->second;
}

Result<std::vector<Shown>> Inspection::scopes(std::uint32_t frame) {
    if (frame == 0 || frame >= frames_.size()) return stale_number;
    if (debuggee_.scripts() == nullptr) return Error{debuggee_.problem()};
    const StackFrame& own = frames_[frame];
    std::vector<Shown> all{show({"Locals", Group{Group::Kind::locals}}, frame)};
    if (own.self != nullptr)
        all.push_back(show({"Model", Group{.kind = Group::Kind::instance, .instance = own.self}}, frame));
    if (!own.me.is_null())
        all.push_back(
            show({"Body", Group{.kind = Group::Kind::body, .path = {.expression = "me"}, .entity = own.me}}, frame));
    all.push_back(show({"Globals", Group{Group::Kind::globals}}, frame));
    return all;
}

const Inspection::Group* Inspection::group(std::uint32_t reference) const {
    return reference != 0 && reference <= groups_.size() ? &groups_[reference - 1] : nullptr;
}

bool Inspection::has_items(std::uint32_t reference) const {
    const Group* whole = group(reference);
    return whole != nullptr && whole->kind == Group::Kind::value && whole->has_items;
}

Result<std::vector<Shown>> Inspection::parts(std::uint32_t reference, std::uint32_t first, std::uint32_t count) {
    const Group* whole = group(reference);
    if (whole == nullptr) return stale_number;
    std::vector<Shown> all;
    for (Part& part : parts_of(*whole, first, count != 0 ? count : none))
        all.push_back(show(std::move(part), whole->frame));
    return all;
}

Datum Inspection::root_of(const Path& path) {
    if (path.property == none) return path.root;
    runtime::World& world = debuggee_.world();
    const std::uint32_t row = detail::record_of(world.memory, path.owner).body;
    if (path.property == 0 && world.description.position_component != none) {
        const std::array owner{
            Argument{{"migoi__owner", type_named("entity").index()}, const_cast<Entity*>(&path.owner)}};
        const Result<Datum> position = evaluator_.evaluate({}, top_, "migoi__owner.pos", Purpose::value, owner);
        if (position) return *position;
    }
    void* column = core::as<void*>(core::offset_by(&world.memory.bodies, path.property * sizeof(void*)));
    return {path.root.type, core::offset_by(column, row * path.root.type.size())};
}

Datum Inspection::find(const Path& path, std::string* spelling, std::vector<Argument>* keys) {
    Datum at = root_of(path);
    for (const std::uint32_t step : path.steps) {
        std::string text = index_name(step);
        if (has_fields(at.type)) {
            const core::FieldInfo& field = at.type->fields[step];
            at = {at.type.of(field), core::offset_by(at.address, field.offset)};
            text = "." + field.name;
        } else if (step >= item_count(at)) {
            return {};
        } else if (at.type->kind != core::TypeKind::map) {
            at = element_at(at, step);
        } else {
            const MapEntry entry = entries_of(at, step, 1).front();
            at = entry.value;
            if (keys == nullptr) continue;
            keys->push_back({{"migoi__key" + std::to_string(keys->size()), entry.key.type.index()}, entry.key.address});
            text = "[" + keys->back().name.name + "]";
        }
        if (spelling != nullptr) *spelling += text;
    }
    return at;
}

Inspection::Parts Inspection::parts_of(const Group& group, std::uint32_t first, std::uint32_t count) {
    Parts all;
    const StackFrame& frame = frames_[group.frame];
    switch (group.kind) {
        case Group::Kind::locals: all = locals_of(frame); break;
        case Group::Kind::instance:
            all = variables_of(*group.instance, group.instance == frame.self ? "this" : "",
                               debuggee_.scripts()->description().routines[frame.scope.routine].model, frame.scope);
            break;
        case Group::Kind::body: all = body_of(group.entity, group.path.expression); break;
        case Group::Kind::globals: all = globals_for(frame); break;
        case Group::Kind::value:
            const Datum whole = find(group.path);
            if (whole.address == nullptr) return {};
            if (group.has_items) return items_of(group.path, whole, first, count);
            all = members_of(group.path, whole, frame.scope);
    }
    all.erase(all.begin(), all.begin() + std::min<std::ptrdiff_t>(first, std::ssize(all)));
    if (all.size() > count) all.resize(count);
    return all;
}

Inspection::Parts Inspection::items_of(const Path& path, Datum whole, std::uint32_t first, std::uint32_t count) {
    const std::uint32_t asked = std::min(count, item_count(whole) - std::min(first, item_count(whole)));
    const std::uint32_t given = std::min(asked, most_items);
    const bool is_map = whole.type->kind == core::TypeKind::map;
    const std::vector<MapEntry> entries = is_map ? entries_of(whole, first, given) : std::vector<MapEntry>();
    Parts all;
    for (std::uint32_t i = 0; i < given; ++i) {
        const std::string name =
            is_map ? "[" + preview(debuggee_.world(), entries[i].key) + "]" : index_name(first + i);
        const bool can_spell = !is_map || shows_as_literal(entries[i].key.type);
        Path inner = path;
        inner.steps.push_back(first + i);
        inner.expression = can_spell ? extended(path.expression, name) : "";
        all.push_back(value_part(name, std::move(inner)));
        if (is_map) all.back().value = entries[i].value;
    }
    if (given < asked) all.push_back({"...", {}, std::to_string(asked - given) + " more"});
    return all;
}

Inspection::Parts Inspection::members_of(const Path& path, Datum whole, const Scope& scope) const {
    Parts all;
    if (has_fields(whole.type)) {
        for (const core::FieldInfo& field : whole.type->fields) {
            Path inner = path;
            inner.steps.push_back(static_cast<std::uint32_t>(all.size()));
            inner.expression = extended(path.expression, "." + field.name);
            all.push_back(value_part(field.name, std::move(inner)));
        }
        return all;
    }
    runtime::World& world = debuggee_.world();
    const auto handle = core::as<Entity>(whole.address);
    if (!detail::is_alive(world.memory, handle)) return all;
    Parts others;
    for (runtime::Instance* at = detail::record_of(world.memory, handle).first_instance; at != nullptr;
         at = at->migoi_next_on_entity) {
        if (whole.type->kind == core::TypeKind::handle && at->migoi_handle == handle) {
            all = variables_of(*at, path.expression, whole.type->model, scope);
        } else {
            others.push_back(
                {world.description.models[at->migoi_model].name, Group{.kind = Group::Kind::instance, .instance = at}});
        }
    }
    all.insert(all.end(), others.begin(), others.end());
    all.push_back(
        {"(body)",
         Group{.kind = Group::Kind::body, .path = {.expression = path.expression}, .entity = lib::to_entity(handle)}});
    return all;
}

Inspection::Parts Inspection::locals_of(const StackFrame& frame) const {
    if (frame.is_native) return {{"(native code)", {}, "it shows no locals while it runs"}};
    const Scripts& scripts = *debuggee_.scripts();
    Parts all;
    for (const VisibleLocal& local : scripts.locals_in(frame.scope)) {
        const std::string& name = local.info->name;
        if (local.info->is_me || name == "_") continue;
        std::erase_if(all, [&](const Part& shadowed) { return shadowed.name == name; });
        const Datum value{scripts.type(local.info->type), address_of(scripts, frame, local)};
        all.push_back(local.is_kept ? value_part(name, {value, local.info->is_writable, name})
                                    : Part{name, {}, "<no longer kept>"});
    }
    return all;
}

std::string Inspection::cast_down(const runtime::Instance& instance, const std::string& handle,
                                  const Scope& scope) const {
    runtime::World& world = debuggee_.world();
    const runtime::Instance* oldest = detail::record_of(world.memory, instance.migoi_handle).first_instance;
    while (oldest != nullptr && !runtime::is_of(world, *oldest, instance.migoi_model))
        oldest = oldest->migoi_next_on_entity;
    const std::string model = debuggee_.scripts()->name_of_model(scope, instance.migoi_model);
    return oldest == &instance && !handle.empty() && !model.empty() ? "(" + handle + " as " + model + ")" : "";
}

Inspection::Parts Inspection::variables_of(runtime::Instance& instance, const std::string& handle,
                                           std::uint32_t seen_as, const Scope& scope) const {
    const Scripts& scripts = *debuggee_.scripts();
    const core::ModelInfo& model = scripts.description().models[instance.migoi_model];
    const std::size_t seen = handle.empty() ? 0 : scripts.description().models[seen_as].variables.size();
    const std::string derived = cast_down(instance, handle, scope);
    Parts all;
    for (const core::FieldInfo& variable : model.variables) {
        const Datum value{scripts.type(variable.type), core::offset_by(&instance, variable.offset)};
        all.push_back(value_part(variable.name,
                                 {value, true, extended(all.size() < seen ? handle : derived, "." + variable.name)}));
    }
    const std::span<runtime::Track> tracks = runtime::tracks_of(debuggee_.world(), instance);
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        // An instance gets its tracks once its `init` has run.
        if (tracks[index].strand == 0 || tracks[index].current == runtime::no_state) continue;
        all.push_back({index == 0 ? "(state)" : "(state of " + model.tracks[index].name + ")",
                       {},
                       model.states[tracks[index].current].name});
    }
    return all;
}

core::Type Inspection::type_named(std::string_view name) const {
    const std::vector<core::TypeInfo>& types = debuggee_.scripts()->description().types;
    return {types.data(),
            static_cast<std::uint32_t>(std::ranges::find(types, name, &core::TypeInfo::name) - types.begin())};
}

Inspection::Parts Inspection::body_of(Entity entity, const std::string& prefix) const {
    Parts all;
    for (const compiler::ir::BodyProperty& property : compiler::ir::body_properties) {
        const std::string name(property.name);
        all.push_back(value_part(name, {.root = {type_named(property.type)},
                                        .is_writable = true,
                                        .expression = extended(prefix, "." + name),
                                        .owner = entity,
                                        .property = static_cast<std::uint32_t>(all.size())}));
    }
    return all;
}

/// Those of the frame's own file come first, and keep their plain names.
Inspection::Parts Inspection::globals_for(const StackFrame& frame) const {
    const Scripts& scripts = *debuggee_.scripts();
    const core::Description& description = scripts.description();
    const runtime::Memory& memory = debuggee_.world().memory;
    Parts all;
    std::unordered_set<std::string_view> names;
    const auto add_file = [&](std::uint32_t number) {
        const core::FileInfo& file = description.files[number];
        for (const core::FieldInfo& variable : file.variables) {
            const bool is_first = names.insert(variable.name).second;
            const Datum value{scripts.type(variable.type), memory.variables + file.variables_offset + variable.offset};
            all.push_back(value_part(is_first ? variable.name : variable.name + " (" + file.name + ")",
                                     {value, !variable.is_const,
                                      scripts.can_name(frame.scope, number, variable.name) ? variable.name : ""}));
        }
    };
    const std::uint32_t own = description.routines[frame.scope.routine].file;
    add_file(own);
    for (std::uint32_t file = 0; file < description.files.size(); ++file) {
        if (file != own && !scripts.path_of_file(file).empty()) add_file(file);
    }
    if (own != core::prelude_file) add_file(core::prelude_file);
    if (!names.contains("frame")) all.push_back({"frame", {}, std::to_string(memory.frame)});
    return all;
}

Shown Inspection::show(Part part, std::uint32_t frame) {
    Shown shown{std::move(part.name), std::move(part.remark)};
    if (!part.group) return shown;
    Group& inner = *part.group;
    inner.frame = frame;
    if (inner.kind == Group::Kind::value) {
        const Datum value = part.value.address != nullptr ? part.value : find(inner.path);
        if (value.address == nullptr) return shown;
        shown.value = preview(debuggee_.world(), value);
        shown.type = value.type->name;
        shown.expression = inner.path.expression;
        shown.is_writable = inner.path.is_writable;
        shown.items = item_count(value);
        inner.has_items = shown.items != 0;
        const bool is_living =
            is_handle(value.type) && detail::is_alive(debuggee_.world().memory, core::as<Entity>(value.address));
        if (!inner.has_items && !is_living && !(has_fields(value.type) && !value.type->fields.empty())) return shown;
    }
    groups_.push_back(std::move(inner));
    shown.reference = static_cast<std::uint32_t>(groups_.size());
    return shown;
}

/// An element is looked for where its name says, since there may be more than are ever listed at once.
std::optional<Inspection::Part> Inspection::part_named(const Group& group, const std::string& name) {
    std::uint32_t index = 0;
    if (group.has_items && name.size() > 1) std::from_chars(name.data() + 1, name.data() + name.size(), index);
    Parts page = parts_of(group, index, 1);
    for (std::uint32_t first = 0; true; first += most_items) {
        const auto found = std::ranges::find(page, name, &Part::name);
        if (found != page.end()) return *found;
        page = parts_of(group, first, most_items);
        if (page.empty()) return std::nullopt;
    }
}

Result<Shown> Inspection::set(std::uint32_t reference, const std::string& name, const std::string& value) {
    const Group* whole = group(reference);
    if (whole == nullptr) return stale_number;
    std::optional<Part> part = part_named(*whole, name);
    if (!part) return Error{"there is no `" + name + "` here"};
    if (!part->group || !part->group->path.is_writable) return Error{"`" + name + "` is read-only"};
    Path& path = part->group->path;
    std::string target = "migoi__root";
    std::vector<Argument> arguments;
    if (path.property == none) {
        arguments.push_back({{target, path.root.type.index(), true}, path.root.address});
    } else {
        arguments.push_back({{target, type_named("entity").index()}, &path.owner});
        target += "." + std::string(compiler::ir::body_properties[path.property].name);
    }
    find(path, &target, &arguments);
    const Result<Datum> stored = evaluator_.evaluate(frames_[whole->frame], top_, target + " = " + value,
                                                     Purpose::value_or_assignment, arguments);
    if (!stored) return stored.error();
    part->value = {};
    return show(std::move(*part), whole->frame);
}

Result<Shown> Inspection::evaluate(std::uint32_t frame, const std::string& text, Purpose purpose) {
    if (frame >= frames_.size()) return stale_number;
    const Result<Datum> value = evaluator_.evaluate(frames_[frame], top_, text, purpose);
    if (!value) return value.error();
    return show(value_part(text, {*value}), frame);
}

}  // namespace migoi::debugger

#include "compiler/cpp/parts.hpp"

#include <algorithm>
#include <tuple>

#include "core/add_on.hpp"

namespace migoi::compiler::cpp {
namespace {

using core::Reference;

/// The prelude has the built-in types.
std::uint32_t declaring_file(const ir::Type& type) {
    if (type.component != nullptr) return type.component->file->index;
    if (type.model != nullptr) return type.model->file->index;
    return type.file != nullptr ? type.file->index : core::prelude_file;
}

template <class Info>
std::vector<Info> entries_at(const std::vector<Info>& all, const std::vector<std::uint32_t>& indices) {
    std::vector<Info> entries;
    entries.reserve(indices.size());
    for (const std::uint32_t index : indices) entries.push_back(all[index]);
    return entries;
}

void add_bits(const core::Literal& literal, std::vector<std::uint64_t>& bits) {
    bits.push_back(literal.bits);
    for (const core::Literal& part : literal.parts) add_bits(part, bits);
}

/// Whatever in the initial values could be an id, asset or state.
std::vector<std::uint64_t> scalars_in(const core::Description& own) {
    std::vector<std::uint64_t> bits;
    const auto add_fields = [&](const std::vector<core::FieldInfo>& fields) {
        for (const core::FieldInfo& field : fields) add_bits(field.initial, bits);
    };
    add_fields(own.files[0].variables);
    add_fields(own.files[0].constants);
    for (const core::TypeInfo& type : own.types) add_fields(type.fields);
    for (const core::ModelInfo& model : own.models) add_fields(model.variables);
    return bits;
}

}  // namespace

/// Turns the indices of the whole description into those of one part.
class Parts::Renumbering {
public:
    Renumbering(const Parts& parts, std::uint32_t file, core::Part& part) : parts_(parts), file_(file), part_(part) {}

    void run(const std::map<std::string_view, const ir::Type*>& mentioned) {
        const core::ReferenceVisitor renumber = [this](Reference kind, std::uint32_t& index) {
            index = number(kind, index);
        };
        core::for_each_reference(part_.own, renumber);
        for (const auto& [name, type] : mentioned) {
            if (parts_.types_[type->index].file == core::none && parts_.needs(&core::Needed::types, type->index))
                number(Reference::type, type->index);
        }
        while (part_.composed.size() < composed_.size()) {
            const core::TypeInfo& next = parts_.description_.types[composed_[part_.composed.size()]];
            core::for_each_reference(part_.composed.emplace_back(next), renumber);
        }
    }

private:
    std::uint32_t number(Reference kind, std::uint32_t index) {
        const core::Description& all = parts_.description_;
        switch (kind) {
            case Reference::model: return number(parts_.models_[index], all.models[index].name);
            case Reference::routine: return number(parts_.routines_[index], all.routines[index].key);
            case Reference::type:
                if (parts_.types_[index].file == core::none && !imports_.contains(all.types[index].name))
                    composed_.push_back(index);
                return number(parts_.types_[index], all.types[index].name);
            default: return 0;
        }
    }

    std::uint32_t number(Home home, const std::string& name) {
        if (home.file == file_ && file_ != core::none) return home.index;
        const auto [place, is_new] = imports_.emplace(name, imports_.size());
        if (is_new) part_.imports.push_back(name);
        return core::imported(place->second);
    }

    const Parts& parts_;
    std::uint32_t file_;
    core::Part& part_;
    std::unordered_map<std::string_view, std::uint32_t> imports_;
    std::vector<std::uint32_t> composed_;
};

Parts::Parts(const ir::Program& program, const core::Description& description)
    : trimmed_(core::is_add_on(description) ? description : core::Description{}),
      description_(core::is_add_on(description) ? trimmed_ : description),
      files_(description.files.size()),
      models_(description.models.size()),
      types_(description.types.size()) {
    if (core::is_add_on(description)) needed_ = core::trim_add_on(trimmed_);
    const auto settle = [&](std::uint32_t file, std::vector<std::uint32_t> Contents::*list,
                            std::vector<bool> core::Needed::*kind, std::uint32_t index) {
        if (!needs(kind, index)) return Home{file, 0};
        (files_[file].*list).push_back(index);
        return Home{file, static_cast<std::uint32_t>((files_[file].*list).size() - 1)};
    };
    const std::uint32_t first_composed = core::first_composed_type(description);
    for (const ir::Type& type : program.types.all()) {
        if (type.index >= first_composed) break;
        const std::uint32_t file = declaring_file(type);
        types_[type.index] = settle(file, &Contents::types, &core::Needed::types, type.index);
        if (type.is(ir::TypeKind::handle))
            models_[type.model->index] = settle(file, &Contents::models, &core::Needed::models, type.model->index);
    }
    for (const ir::Routine* routine : program.routines)
        routines_.push_back(settle(routine->file->index, &Contents::routines, &core::Needed::routines, routine->index));
    for (const ir::Routine* routine : program.externs)
        externs_.push_back(settle(routine->file->index, &Contents::externs, &core::Needed::externs, routine->index));
    for (const core::AssetUse& use : description_.assets) files_[use.file].assets.push_back(use);
    for (const std::string& name : description_.names) names_[static_cast<std::uint64_t>(core::id_of(name))] = &name;
}

core::Part Parts::of(const ir::File& file, const std::map<std::string_view, const ir::Type*>& mentioned) {
    core::Part part{.own = own_entries(file)};
    part.own.names = names_in(file, part.own);
    Renumbering(*this, file.index, part).run(mentioned);
    return part;
}

core::Description Parts::own_entries(const ir::File& file) const {
    const Contents& contents = files_[file.index];
    core::Description own{.files = {description_.files[file.index]},
                          .models = entries_at(description_.models, contents.models),
                          .types = entries_at(description_.types, contents.types),
                          .routines = entries_at(description_.routines, contents.routines),
                          .externs = entries_at(description_.externs, contents.externs),
                          .assets = contents.assets,
                          .variables_size = file.variables_size};
    own.files[0].variables_offset = 0;
    for (core::ModelInfo& model : own.models) model.family_size = 1;
    for (core::TypeInfo& type : own.types) {
        if (type.model != core::none) type.count = 0;
    }
    for (core::RoutineInfo& routine : own.routines) {
        std::ranges::sort(routine.callees, {}, [&](std::uint32_t callee) -> const std::string& {
            return description_.routines[callee].key;
        });
    }
    std::ranges::sort(own.assets, {}, [](const core::AssetUse& use) { return std::tie(use.line, use.path); });
    return own;
}

std::vector<std::string> Parts::names_in(const ir::File& file, const core::Description& own) {
    std::vector<std::uint64_t> ids = scalars_in(own);
    for (const core::ModelInfo& model : own.models) {
        for (const core::StateInfo& state : model.states)
            ids.push_back(static_cast<std::uint64_t>(core::id_of(state.name)));
    }
    for (const ir::Routine* routine : file.routines) {
        ir::walk_expressions(routine->body, [&](const ir::Expr& expression) {
            if (expression.known && expression.type->is_token()) ids.push_back(*expression.known);
        });
    }
    std::set<std::string> names;
    for (const std::uint64_t id : ids) {
        if (const auto found = names_.find(id); found != names_.end())
            names.insert(**placed_names_.insert(found->second).first);
    }
    return {names.begin(), names.end()};
}

core::Part Parts::whole() const {
    core::Part part{.own = {.initialisers = description_.initialisers,
                            .main = description_.main,
                            .main_is_pattern = description_.main_is_pattern,
                            .touch_event = description_.touch_event,
                            .destroyed_event = description_.destroyed_event,
                            .position_component = description_.position_component}};
    part.own.modules = description_.modules;
    part.own.add_on = description_.add_on;
    for (const std::string& name : description_.names) {
        if (!placed_names_.contains(&name)) part.own.names.push_back(name);
    }
    Renumbering(*this, core::none, part).run({});
    return part;
}

bool Parts::is_used_by_add_on(const ir::Routine& routine) const {
    return core::has_tag(description_.add_on.used, core::tag::routine(routine.key));
}

std::uint32_t Parts::link_of(const ir::Model& model) const { return 1 + models_[model.index].index; }

std::uint32_t Parts::link_of(const ir::Type& type) const {
    const Home home = types_[type.index];
    return static_cast<std::uint32_t>(1 + files_[home.file].models.size() + home.index);
}

std::uint32_t Parts::link_of(const ir::Routine& routine) const {
    const Contents& file = files_[routine.file->index];
    const std::size_t index =
        routine.is_extern ? file.routines.size() + externs_[routine.index].index : routines_[routine.index].index;
    return static_cast<std::uint32_t>(1 + file.models.size() + file.types.size() + index);
}

}  // namespace migoi::compiler::cpp

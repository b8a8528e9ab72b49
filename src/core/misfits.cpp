// Compares what an add-on was built against with the program that it is to join.
#include <bit>

#include "core/add_on.hpp"
#include "core/merge.hpp"
#include "core/number_text.hpp"
#include "core/references.hpp"

namespace migoi::core {
namespace {

using std::to_string;

std::string literal_text(const Literal& value) {
    if (value.parts.empty()) return value.text.empty() ? to_string(value.bits) : '"' + value.text + '"';
    std::string text;
    for (const Literal& part : value.parts) text += (text.empty() ? "{" : ", ") + literal_text(part);
    return text + "}";
}

/// Spells out all that code embeds of a thing, so that two are alike if their texts are.
class Interface {
public:
    explicit Interface(const Description& description) : all_(description) {}

    [[nodiscard]] std::string placed(const FieldInfo& field) const {
        return all_.types[field.type].name + " " + field.name + " at byte " + to_string(field.offset);
    }

    [[nodiscard]] std::string global(const FieldInfo& variable, bool takes_room) const {
        const std::string text = takes_room ? placed(variable) : all_.types[variable.type].name + " " + variable.name;
        return variable.is_const ? "const " + text + " = " + value(variable) : text;
    }

    [[nodiscard]] std::string type(const TypeInfo& type) const {
        if (type.kind == TypeKind::handle) return "model " + lineage(type.model);
        if (type.kind == TypeKind::enumeration) return "enum " + type.name;
        if (type.kind != TypeKind::structure) return type.name;
        std::string text =
            (type.is_extern ? "extern " : "") + ((type.is_event ? "event " : "struct ") + type.name) + " {";
        for (const FieldInfo& field : type.fields) {
            const std::string initial = value(field);
            text +=
                " " + all_.types[field.type].name + " " + field.name + (initial != "0" ? " = " + initial : "") + ";";
        }
        return text + " }";
    }

    [[nodiscard]] std::string routine(const RoutineInfo& routine) const {
        std::string text = std::string(routine.model != none && !routine.has_self ? "static " : "") +
                           (can_wait(routine.kind) ? "task " : "") +
                           signature(routine.result, routine.name, routine.parameters);
        // A task's caller writes the arguments into its frame.
        if (routine.parameter_slots > 0) text += " with its parameters from byte " + to_string(routine.slots[0].offset);
        return routine.has_self && routine.override_slot == none ? text + ", which has no override" : text;
    }

    [[nodiscard]] std::string making(const ModelInfo& model) const {
        const auto key = [&](std::uint32_t routine, const char* otherwise) {
            return routine != none ? all_.routines[routine].key : otherwise;
        };
        return "made by " + key(model.defaults, "no initial values") + " and " + key(model.init, "no init");
    }

private:
    [[nodiscard]] std::string value(const FieldInfo& field) const {
        const Literal& initial = field.initial;
        const TypeKind kind = all_.types[field.type].kind;
        const auto word = static_cast<std::uint32_t>(initial.bits);
        if (kind == TypeKind::int32) return to_string(static_cast<std::int32_t>(word));
        if (kind == TypeKind::float32) return real_text(std::bit_cast<float>(word), true);
        if (kind == TypeKind::float64) return real_text(std::bit_cast<double>(initial.bits), false);
        return literal_text(initial);
    }

    [[nodiscard]] std::string lineage(std::uint32_t model) const {
        const ModelInfo& info = all_.models[model];
        return info.base != none ? info.name + " : " + lineage(info.base) : info.name;
    }

    [[nodiscard]] std::string signature(std::uint32_t result, const std::string& name,
                                        const std::vector<ParameterInfo>& parameters) const {
        std::string list;
        for (const ParameterInfo& parameter : parameters)
            list +=
                (list.empty() ? "" : ", ") + ((parameter.is_inout ? "inout " : "") + all_.types[parameter.type].name);
        return all_.types[result].name + " " + name + "(" + list + ")";
    }

    const Description& all_;
};

const FieldInfo* find_field(const std::vector<FieldInfo>& fields, const std::string& name) {
    const auto found = std::ranges::find(fields, name, &FieldInfo::name);
    return found != fields.end() ? &*found : nullptr;
}

class MisfitFinder {
public:
    MisfitFinder(const Description& program, const Description& add_on)
        : program_(program), add_on_(add_on), to_(add_on, program), now_(program), then_(add_on) {}

    std::vector<std::string> run() {
        check_modules();
        if (!misfits_.empty()) return std::move(misfits_);
        for (std::uint32_t file = 0; file < add_on_.files.size(); ++file) check_file(file);
        for (std::uint32_t type = 0; type < add_on_.types.size(); ++type) check_type(type);
        for (std::uint32_t model = 0; model < add_on_.models.size(); ++model) check_model(model);
        for (std::uint32_t routine = 0; routine < add_on_.routines.size(); ++routine) check_routine(routine);
        for (std::uint32_t index = 0; index < add_on_.externs.size(); ++index) check_extern(index);
        const auto position = [](const Description& all) {
            return all.position_component != none ? "in " + all.types[all.position_component].name : "in the body";
        };
        compare("pos", position(add_on_), position(program_));
        return std::move(misfits_);
    }

private:
    [[nodiscard]] bool uses(const std::string& tag) const { return has_tag(add_on_.add_on.used, tag); }
    [[nodiscard]] bool owns(const std::string& tag) const { return has_tag(add_on_.add_on.own, tag); }
    [[nodiscard]] bool shares(const std::string& tag) const { return has_tag(add_on_.add_on.shared, tag); }

    void report_gone(const std::string& name) { misfits_.push_back("it needs `" + name + "`, which is gone"); }
    void report_clash(const std::string& name) {
        misfits_.push_back("it declares `" + name + "`, as a loaded module does; rename one, or make it `private`");
    }
    void compare(const std::string& name, const std::string& then, const std::string& now) {
        if (then != now)
            misfits_.push_back("`" + name + "` has changed\n  it was built for: " + then +
                               "\n  the program has:  " + now);
    }

    void check_modules() {
        for (const ModuleInfo& module : add_on_.modules) {
            const auto loaded = std::ranges::find(program_.modules, module.name, &ModuleInfo::name);
            if (&module == &add_on_.modules.back()) {
                if (loaded != program_.modules.end()) misfits_.emplace_back("a module of that name is already loaded");
            } else if (loaded == program_.modules.end()) {
                misfits_.push_back("its base `" + module.name + "` is not loaded");
            } else if (!loaded->is_open) {
                misfits_.push_back("its base `" + module.name + "` was built closed to add-ons");
            }
        }
    }

    void check_file(std::uint32_t index) {
        const FileInfo& file = add_on_.files[index];
        const FileInfo* loaded = to_.files[index] != none ? &program_.files[to_.files[index]] : nullptr;
        if (loaded != nullptr && owns(tag::file(file.name))) return report_clash(file.name);
        if (loaded == nullptr && brings(add_on_, tag::file(file.name))) return;
        for (const auto list : {&FileInfo::variables, &FileInfo::constants}) {
            const bool takes_room = list == &FileInfo::variables;
            for (const FieldInfo& global : file.*list) {
                if (!uses(tag::global(file.name, global.name))) continue;
                const FieldInfo* twin = loaded != nullptr ? find_field(loaded->*list, global.name) : nullptr;
                twin != nullptr ? compare(global.name, then_.global(global, takes_room), now_.global(*twin, takes_room))
                                : report_gone(file.name + ":" + global.name);
            }
        }
    }

    void check_type(std::uint32_t index) {
        const TypeInfo& type = add_on_.types[index];
        const std::string tag = tag::type(type.name);
        if (type.kind == TypeKind::instance || is_composed(type.kind) || !uses(tag)) return;
        if (to_.types[index] == none) return brings(add_on_, tag) ? void() : report_gone(type.name);
        if (owns(tag)) return report_clash(type.name);
        const TypeInfo& twin = program_.types[to_.types[index]];
        compare(type.name, then_.type(type), now_.type(twin));
        if (type.kind != TypeKind::enumeration) return;
        const auto value = [](const FieldInfo& member) { return to_string(static_cast<std::int32_t>(member.offset)); };
        for (const FieldInfo& member : type.fields) {
            const FieldInfo* now = find_field(twin.fields, member.name);
            const std::string name = type.name + "." + member.name;
            now != nullptr ? compare(name, value(member), value(*now)) : report_gone(name);
        }
    }

    void check_model(std::uint32_t index) {
        const ModelInfo& model = add_on_.models[index];
        if (to_.models[index] == none) return brings(add_on_, tag::type(model.name)) ? check_derived(model) : void();
        if (owns(tag::type(model.name))) return;
        const ModelInfo& twin = program_.models[to_.models[index]];
        if (uses(tag::spawn(model.name))) compare(model.name, then_.making(model), now_.making(twin));
        if (is_extended(index)) compare(model.name, to_string(model.size) + " bytes", to_string(twin.size) + " bytes");
        for (const FieldInfo& variable : model.variables) {
            if (!uses(tag::variable(model.name, variable.name))) continue;
            const FieldInfo* now = find_field(twin.variables, variable.name);
            const std::string name = model.name + "." + variable.name;
            now != nullptr ? compare(name, then_.placed(variable), now_.placed(*now)) : report_gone(name);
        }
    }

    [[nodiscard]] bool is_extended(std::uint32_t base) const {
        for (std::uint32_t model = base + 1; model < base + add_on_.models[base].family_size; ++model) {
            const ModelInfo& info = add_on_.models[model];
            if (info.base == base && brings(add_on_, tag::type(info.name))) return true;
        }
        return false;
    }

    /// Holds a new model to its nearest base in the program.
    void check_derived(const ModelInfo& model) {
        std::uint32_t base = model.base;
        while (base != none && to_.models[base] == none) base = add_on_.models[base].base;
        if (base == none) return;
        const ModelInfo& loaded = program_.models[to_.models[base]];
        for (const StateInfo& state : model.states) {
            const auto replaced = std::ranges::find(loaded.states, state.name, &StateInfo::name);
            if (replaced == loaded.states.end() || &add_on_.models[add_on_.routines[state.body].model] != &model)
                continue;
            compare(loaded.name + "." + state.name, "a state of the track " + model.tracks[state.track].name,
                    "a state of the track " + loaded.tracks[replaced->track].name);
        }
        if (base == model.base) check_super_calls(add_on_.models[base], loaded);
    }

    void check_super_calls(const ModelInfo& base, const ModelInfo& loaded) {
        for (const std::uint32_t routine : base.overrides) {
            const std::string& key = add_on_.routines[routine].key;
            if (to_.routines[routine] == none || !uses(tag::super(key))) continue;
            const std::uint32_t slot = program_.routines[to_.routines[routine]].override_slot;
            if (slot < loaded.overrides.size())
                compare("super of " + loaded.name, key, program_.routines[loaded.overrides[slot]].key);
        }
    }

    /// Another release gives the same text other fingerprints.
    [[nodiscard]] bool is_same_version(const RoutineInfo& brought, const RoutineInfo& loaded) const {
        return brought.fingerprint == loaded.fingerprint ||
               add_on_.files[brought.file].text_hash == program_.files[loaded.file].text_hash;
    }

    void check_routine(std::uint32_t index) {
        const RoutineInfo& routine = add_on_.routines[index];
        const std::string file = tag::file(add_on_.files[routine.file].name);
        if (to_.routines[index] == none) {
            const bool is_new = brings(add_on_, file) && to_.files[routine.file] == none;
            if (!is_new && (shares(file) || uses(tag::routine(routine.key)))) report_gone(routine.key);
            return;
        }
        const RoutineInfo& twin = program_.routines[to_.routines[index]];
        if (brings(add_on_, file) && twin.file != to_.files[routine.file]) {
            if (routine.model == none && routine.key.ends_with(')')) report_clash(routine.key);
            if (routine.model == none && routine.key.ends_with('='))
                report_clash(routine.key.substr(0, routine.key.size() - 1));
        } else if (shares(file) && !is_same_version(routine, twin)) {
            misfits_.push_back("it brings `" + routine.key + "`, and a loaded module has another version of that");
        } else if (uses(tag::routine(routine.key))) {
            compare(routine.key, then_.routine(routine), now_.routine(twin));
        }
    }

    void check_extern(std::uint32_t index) {
        const ExternInfo& declared = add_on_.externs[index];
        const bool is_brought = brings(add_on_, tag::file(add_on_.files[declared.file].name));
        if (to_.externs[index] == none && !is_brought && uses(tag::external(declared.signature)))
            report_gone(declared.signature);
    }

    const Description& program_;
    const Description& add_on_;
    const Renumbering to_;
    const Interface now_;
    const Interface then_;
    std::vector<std::string> misfits_;
};

}  // namespace

std::vector<std::string> find_misfits(const Description& program, const Description& add_on) {
    return MisfitFinder(program, add_on).run();
}

}  // namespace migoi::core

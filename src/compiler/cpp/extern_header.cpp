#include "compiler/cpp/extern_header.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <migoi/detail/world_state.hpp>

#include "compiler/cpp/declarations.hpp"
#include "compiler/cpp/sections.hpp"
#include "compiler/cpp/spelling.hpp"
#include "compiler/cpp/struct_writer.hpp"
#include "compiler/ir/hand_written.hpp"

namespace migoi::compiler::cpp {
namespace {

/// They hide their namesakes in `migoi::lib`.
constexpr std::string_view names_by_hand = R"(using namespace migoi::lib;
using by_hand::Cx, by_hand::model_cast, by_hand::spawn, by_hand::attach, by_hand::set_defaults, by_hand::init;
using by_hand::send, by_hand::destroy, by_hand::start;
using by_hand::wait_frames, by_hand::wait_seconds, by_hand::wait_event, by_hand::wait_fiber, by_hand::wait_branches;
using by_hand::wait_task, by_hand::wait_task_on;
// The game resolves only the assets that scripts name: declare `const asset boom = asset("sfx/boom");` in one.
Asset operator""_asset(const char* path, std::size_t size) = delete;
)";

/// A function or task as hand-written code calls it.
struct Stub {
    const ir::Routine* callee;
    std::string name;
    const ir::Model* owner;
    bool dispatches;
};

class ExternHeaderWriter {
public:
    ExternHeaderWriter(const ir::Program& program, const Names& names, const Parts& parts)
        : program_(program), names_(names), parts_(parts), files_(ir::files_seen_by_cpp(program)) {}

    ExternHeader write() {
        for (const ir::File* file : files_) add_forward_declarations(*file);
        add_types();
        for (const ir::File* file : files_) add_top_level(*file);
        for (const ir::Model* model : program_.models) {
            if (model->file->is_seen_by_cpp && ir::shows_declarations(*model->file)) add_model(*model);
        }
        for (const ir::Model* model : program_.models) {
            for (const ir::Routine* routine : hand_written_in(*model)) {
                if (routine->can_wait()) add_frame(*routine);
                if (routine->kind == ir::RoutineKind::function) add_way_in(*routine);
            }
        }
        const std::string space = "migoi::models::" + names_.module;
        const std::string scripts = "migoi::scripts::" + names_.module;
        const char* positions = program_.position_component != nullptr
                                    ? "using by_hand::in_component::pos, by_hand::in_component::edit_pos;\n"
                                    : "";
        return {in_namespace(scripts, file_numbers_.text()) + "\n" +
                    in_namespace(space, fmt::format("{}{}\n{}", names_by_hand, positions, declarations_.text())),
                in_namespace(space, definitions_.text()) + "\n" + in_namespace(scripts, ways_in_.text()),
                std::move(headers_)};
    }

private:
    using Routines = std::vector<const ir::Routine*>;

    [[nodiscard]] const std::string& space_of(const ir::File* file) const { return names_.of(file).space; }

    template <class Node>
    [[nodiscard]] std::string link_to(const ir::File* file, const Node& node) const {
        return fmt::format("{{&{}::migoi_file, {}}}", space_of(file), parts_.link_of(node));
    }

    void add_forward_declarations(const ir::File& file) {
        file_numbers_.add(space_of(&file), "extern const std::uint32_t migoi_file;\n");
        std::string text = fmt::format("using scripts::{}::{}::migoi_file;\n", names_.module, space_of(&file));
        for (const ir::Model* model : ir::shows_declarations(file) ? file.models : std::vector<ir::Model*>{}) {
            text += fmt::format("struct {};\n", names_.of(model).name);
            for (const ir::Routine* routine : hand_written_in(*model)) {
                if (routine->can_wait()) text += fmt::format("struct {};\n", names_.of(routine).frame);
            }
        }
        for (const ir::Type* type : types_of(file)) {
            text += type->is(ir::TypeKind::enumeration) ? fmt::format("enum class {} : int;\n", names_.of(type))
                                                        : fmt::format("struct {};\n", names_.of(type));
        }
        declarations_.add(space_of(&file), text);
    }

    static std::span<const ir::Type* const> types_of(const ir::File& file) {
        return std::span(file.types).first(ir::shows_declarations(file) ? file.types.size() : 0);
    }

    void add_types() {
        std::vector<const ir::Type*> types;
        for (const ir::File* file : files_) std::ranges::copy(types_of(*file), std::back_inserter(types));
        std::ranges::stable_sort(types, {}, &ir::Type::depth);
        std::unordered_map<const ir::File*, FileContext> contexts;
        for (const ir::Type* type : types) {
            FileContext& context = contexts.try_emplace(type->file, names_, *type->file, nullptr).first->second;
            declarations_.add(space_of(type->file), type_definition(*type, context));
            if (type->is_event || type->is_extern) define_link(type->file, names_.of(type), *type);
        }
    }

    template <class Node>
    void define_link(const ir::File* file, const std::string& owner, const Node& node) {
        definitions_.add(space_of(file),
                         fmt::format("const lib::Link {}::migoi_link{};\n", owner, link_to(file, node)));
    }

    void add_top_level(const ir::File& file) {
        FileContext context(names_, file, nullptr);
        std::string text;
        if (ir::shows_declarations(file))
            text = constants_of(file, nullptr, context) + variables_definition(file, context);
        for (const ir::Routine* routine : file.routines) {
            if (routine->model == nullptr && ir::is_callable_from_cpp(*routine))
                text += commented(routine->comments, "", add_stub({routine, names_.of(routine).link}, file, context));
        }
        declarations_.add(space_of(&file), text);
    }

    /// The most derived version of each function and task that the model inherits.
    static Routines inherited_by(const ir::Model& model) {
        Routines all;
        std::unordered_set<const ir::Routine*> replaced;
        for (const ir::Model* base = model.base; base != nullptr; base = base->base) {
            for (const ir::Routine* routine : base->file->routines) {
                if (routine->model != base || !routine->has_self || routine->is_private) continue;
                replaced.insert(routine->overridden);
                if (ir::is_callable_from_cpp(*routine) && !replaced.contains(routine)) all.push_back(routine);
            }
        }
        return all;
    }

    [[nodiscard]] std::vector<Stub> stubs_of(const ir::Model& model) const {
        std::vector<Stub> stubs;
        for (const ir::Routine* routine : model.file->routines) {
            if (routine->model == &model && routine->overridden == nullptr && ir::is_callable_from_cpp(*routine))
                stubs.push_back({routine, names_.of(routine).link, &model, routine->has_self});
        }
        for (const ir::Routine* routine : model.is_extern ? inherited_by(model) : Routines{})
            stubs.push_back({routine, super_name(names_, *routine), &model, false});
        return stubs;
    }

    void add_model(const ir::Model& model) {
        FileContext context(names_, *model.file, &model);
        StructWriter writer(context, model);
        writer.variables_of(model);
        if (model.is_extern) add_states(model, writer);
        for (const Stub& stub : stubs_of(model))
            writer.member(add_stub(stub, *model.file, context), stub.callee->comments);
        for (const ir::Routine* routine : hand_written_in(model))
            writer.member(code_signature(*routine, "", context) + ";", {.after = " Yours to define."});
        add_spawning(model, writer, context);
        declarations_.add(space_of(model.file), constants_of(*model.file, &model, context) + writer.finish(model.size));
    }

    void add_states(const ir::Model& model, StructWriter& writer) const {
        NameScope states;
        writer.member(fmt::format("struct {} {{", NameScope(&names_.of(&model).members).claim("States")));
        for (const ir::State& state : model.states) {
            writer.member(fmt::format("    static constexpr lib::State {} = {}_state;", states.claim(state.name),
                                      string_literal(state.name)));
        }
        writer.member("};");
    }

    void add_spawning(const ir::Model& model, StructWriter& writer, FileContext& context) {
        writer.link();
        define_link(model.file, names_.of(&model).name, model);
        for (const auto& [name, routine] :
             {std::pair("migoi_set_defaults", model.defaults), {"migoi_init", model.init}}) {
            writer.member(routine != nullptr ? add_stub({routine, name, &model, false}, *model.file, context)
                                             : fmt::format("void {}(lib::Call /*call*/) {{}}", name));
        }
        if (!ir::is_written_by_hand_here(&model) || model.init == nullptr || model.init->model != &model ||
            !model.init->is_hand_written)
            return;
        const std::string base = model.base != nullptr ? context.name(model.base) + "::migoi_init({cx, 0}); " : "";
        writer.member(
            fmt::format("void migoi_run_init(by_hand::Cx cx) {{ {}{}(cx); }}", base, code_name(names_, *model.init)));
    }

    struct Passed {
        std::string parameters;  ///< Each after a comma, like the arguments.
        std::string arguments;
    };

    Passed passed_to(const ir::Routine& callee, FileContext& context) const {
        Passed passed;
        const std::vector<std::string> names = parameter_names(names_, callee);
        for (std::size_t i = 0; i < names.size(); ++i) {
            passed.parameters += ", " + context.parameter(*callee.declared_parameters()[i], names[i]);
            passed.arguments += ", " + names[i];
        }
        return passed;
    }

    std::string stub_body(const Stub& stub, const std::string& arguments, FileContext& context) const {
        const ir::Routine& callee = *stub.callee;
        const std::string link = link_to(callee.file, callee);
        if (callee.is_extern) {
            const char* nothing = callee.result->is(ir::TypeKind::nothing) ? "" : " {}";
            return fmt::format("{}return {}{{{}}}(by_hand::ScriptCall::caller_of(migoi_call), lib::to_entity(me){});",
                               callee.is_debug ? fmt::format("if (!MIGOI_CHECKS) return{};\n    ", nothing) : "",
                               link_type(callee, false, context), link, arguments);
        }
        return fmt::format("return by_hand::ScriptCall(migoi_call, {}{}).{}<{}>({}{});", link,
                           stub.dispatches ? ", this" : "", callee.can_wait() ? "task" : "function",
                           context.type(callee.result), callee.has_self ? "this, {}" : "nullptr, lib::to_entity(me)",
                           arguments);
    }

    /// Defines the stub, and gives its declaration.
    std::string add_stub(const Stub& stub, const ir::File& file, FileContext& context) {
        const ir::Routine& callee = *stub.callee;
        const Passed passed = passed_to(callee, context);
        const std::string parameters = (callee.has_self ? "" : ", lib::Entity me") + passed.parameters;
        const std::string type = context.type(callee.result);
        const std::string result = callee.can_wait() ? "by_hand::NewTask<" + type + ">" : type;
        const std::string owner = stub.owner != nullptr ? names_.of(stub.owner).name + "::" : "";
        definitions_.add(space_of(&file),
                         fmt::format("{} {}{}(lib::Call migoi_call{}) {{\n    {}\n}}\n", result, owner, stub.name,
                                     parameters, stub_body(stub, passed.arguments, context)));
        return fmt::format("{}{} {}(lib::Call cx{});", stub.owner != nullptr && !callee.has_self ? "static " : "",
                           result, stub.name, parameters);
    }

    /// Defines what generated code calls in place of a hand-written function.
    void add_way_in(const ir::Routine& routine) {
        FileContext context(names_, *routine.file, routine.model);
        context.mention(routine.file, routine.model);
        const Passed passed = passed_to(routine, context);
        ways_in_.add(space_of(routine.file),
                     fmt::format("{} {}{}(lib::Call migoi_call{}) {{\n    {}\n}}\n", context.type(routine.result),
                                 names_.struct_of(routine), names_.of(&routine).code, passed.parameters,
                                 stub_body({&routine}, passed.arguments, context)));
        headers_.merge(context.mentioned_headers);
    }

    std::string kind_of(const ir::Wait& wait, FileContext& context) const {
        using enum ir::WaitKind;
        switch (wait.kind) {
            case seconds: return "Seconds";
            case fiber: return "Fiber";
            case race:
            case sync: return "Branches";
            case event: return fmt::format("Event<{}>", context.type(program_.types.named(wait.callee)));
            case task: return fmt::format("Task<{}>", context.type(tasks_.at(wait.callee)->result));
            case remote_task: return fmt::format("TaskOnEntity<{}>", context.type(tasks_.at(wait.callee)->result));
            default: return "Frames";
        }
    }

    /// A wait on an entity that dies gives zero, not what the wait gave the time before.
    void add_wait(const ir::Wait& wait, std::size_t number, StructWriter& writer, FileContext& context) const {
        std::string resets;
        for (const ir::Local* given : {wait.result, wait.sender}) {
            if (given != nullptr) resets += fmt::format("lib::reset({}); ", names_.of(given));
        }
        writer.member(
            fmt::format("static constexpr by_hand::Point migoi_point_{}{{{}, {}}};", wait.label, number, wait.defer));
        writer.member(
            fmt::format("lib::Flow migoi_wait_{}(by_hand::wait_for::{} migoi_wait) {{ {}return migoi_wait.flow; }}",
                        wait.label, kind_of(wait, context), resets));
        if (wait.kind == ir::WaitKind::next_turn)
            writer.member(fmt::format("static constexpr std::uint16_t migoi_state_loop = {};", number));
    }

    void add_frame(const ir::Routine& routine) {
        FileContext context(names_, *routine.file);
        StructWriter writer(context, names_.of(&routine).frame, "lib::ModelFrame", sizeof(detail::ModelFrame));
        for (const ir::Local* slot : routine.slots) writer.field(slot->type, names_.of(slot), slot->offset);
        writer.pad_to(routine.frame_size);
        for (std::size_t i = 0; i < routine.waits.size(); ++i) add_wait(routine.waits[i], i + 1, writer, context);
        for (std::size_t i = 0; i < routine.defers.size(); ++i) {
            writer.member(fmt::format("static constexpr by_hand::Point migoi_defer_{}{{{}, {}}};",
                                      ir::label_of(*routine.defers[i].routine), i + 1, routine.defers[i].outer));
        }
        declarations_.add(space_of(routine.file), writer.finish(routine.frame_size));
    }

    const ir::Program& program_;
    const Names& names_;
    const Parts& parts_;
    std::vector<const ir::File*> files_;
    Awaited tasks_ = tasks_of(program_);
    Sections file_numbers_;
    Sections declarations_;
    Sections definitions_;
    Sections ways_in_;
    std::set<std::string> headers_;
};

}  // namespace

ExternHeader write_extern_header(const ir::Program& program, const Names& names, const Parts& parts) {
    return ExternHeaderWriter(program, names, parts).write();
}

}  // namespace migoi::compiler::cpp

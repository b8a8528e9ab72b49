#include "core/add_on.hpp"
#include "core/out_of_memory.hpp"
#include "core/paths.hpp"
#include "runtime/add_on.hpp"
#include "runtime/embed/linked.hpp"
#include "runtime/native.hpp"

namespace migoi {
namespace {

/// What the compiler makes of no scripts at all, as far as a world needs it.
std::shared_ptr<const runtime::Program> program_without_scripts() {
    using enum core::TypeKind;
    auto description = std::make_shared<core::Description>();
    const auto add = [&](core::TypeInfo type) {
        description->types.push_back(std::move(type));
        return static_cast<std::uint32_t>(description->types.size() - 1);
    };
    add({"float", float32, sizeof(float)});
    const std::uint32_t integer = add({"int", int32, sizeof(std::int32_t)});
    const std::uint32_t real = add({"double", float64, sizeof(double)});
    const std::uint32_t vector = add({"vec3", vec3, sizeof(Vec3)});
    const std::uint32_t any = add({"entity", entity, sizeof(Entity)});
    description->destroyed_event = add({.name = "Destroyed", .kind = structure, .size = 1, .is_event = true});
    description->touch_event = add(
        {.name = "Touch", .kind = structure, .size = sizeof(Entity), .fields = {{"other", any, 0}}, .is_event = true});
    description->files.push_back({"prelude", 0, {{"rank", real, 0}, {"score", integer, 8}, {"aim_point", vector, 12}}});
    description->variables_size = 24;
    return std::make_shared<const runtime::Program>(std::move(description), runtime::Backend{});
}

Result<std::shared_ptr<const embed::Linked>> link_alone(const std::shared_ptr<const runtime::Program>& program,
                                                        const Bindings* bindings) {
    if (const core::Description& description = program->description(); core::is_add_on(description)) {
        const std::vector<core::ModuleInfo>& modules = description.modules;
        return Error{"`" + modules.back().name + "` is an add-on of `" + modules[modules.size() - 2].name +
                     "`; load that first, and pass its program in place of the bindings"};
    }
    return embed::link(program, bindings != nullptr ? embed::Registry::of(*bindings) : embed::Registry::of(Bindings()));
}

Result<std::shared_ptr<const embed::Linked>> link_add_on(const embed::Linked& base, const runtime::Program& add_on) {
    const Result<std::shared_ptr<const runtime::Program>> whole = runtime::with_add_on(*base.program, add_on);
    return whole ? embed::link(*whole, base.registry) : whole.error();
}

}  // namespace

Result<Program> embed::link_program(const Result<std::shared_ptr<const runtime::Program>>& loaded,
                                    const Foundation& foundation) {
    if (!loaded) return loaded.error();
    const Linked* base = Loader::base_of(foundation);
    Result<std::shared_ptr<const Linked>> linked =
        base != nullptr ? link_add_on(*base, **loaded) : link_alone(*loaded, Loader::bindings_of(foundation));
    if (!linked) return linked.error();
    return Loader::program_of(std::move(*linked));
}

Result<Program> load(NativeModule module, const Foundation& foundation) {
    return or_out_of_memory([&]() -> Result<Program> {
        if (module == nullptr) return Error{"the module is null"};
        return embed::link_program(runtime::load_module(*module()), foundation);
    });
}

Result<Program> load(std::string_view library_path, const Foundation& foundation) {
    return or_out_of_memory([&]() -> Result<Program> {
        const std::filesystem::path path = path_of(library_path);
        const Result<runtime::SharedLibrary> library = runtime::open_library(path);
        if (!library) return library.error();
        return embed::link_program(runtime::load_module(*library, text_of(path.stem())), foundation);
    });
}

Result<Program> load(const Bindings& bindings) {
    return or_out_of_memory(
        [&]() -> Result<Program> { return embed::link_program(program_without_scripts(), bindings); });
}

Program::Program() : Program(*embed::link_program(program_without_scripts(), {})) {}

Result<std::shared_ptr<const embed::Resolved>> Program::resolve(std::string_view name,
                                                                detail::Signature signature) const {
    return or_out_of_memory([&] { return embed::resolve(linked_, name, signature); });
}

std::span<const ModelInfo> Program::models() const { return linked_->reflection().models; }
std::span<const VariableInfo> Program::variables() const { return linked_->reflection().variables; }
std::span<const AssetInfo> Program::assets() const { return linked_->reflection().assets; }
Config Program::config() const { return static_cast<Config>(linked_->program->backend().config); }

const ModelInfo* Program::find_model(std::string_view name) const {
    const std::uint32_t model = linked_->find_model(name);
    return model != core::none ? &models()[model] : nullptr;
}

const TypeInfo* Program::find_type(std::string_view name) const {
    const std::vector<TypeInfo>& types = linked_->reflection().types;
    const auto found = std::ranges::find(types, name, &TypeInfo::name);
    return found != types.end() ? &*found : nullptr;
}

std::string_view Program::name_of(Id id) const {
    if (const std::string* name = linked_->program->name_of(id)) return *name;
    const std::uint32_t event = linked_->find_event(id);
    if (event != core::none) return linked_->description.types[event].name;
    const embed::BoundType* bound = linked_->registry.find(id);
    return bound != nullptr ? std::string_view(bound->name) : std::string_view();
}

}  // namespace migoi

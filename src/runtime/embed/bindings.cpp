#include "core/out_of_memory.hpp"
#include "runtime/embed/component_set.hpp"
#include "runtime/embed/declarations.hpp"

namespace migoi {

FunctionBinding& FunctionBinding::pure() {
    function_->is_pure = true;
    return *this;
}

FunctionBinding& FunctionBinding::debug() {
    function_->is_debug = true;
    return *this;
}

FunctionBinding& FunctionBinding::parameters(std::vector<std::string> names) {
    function_->parameter_names = std::move(names);
    return *this;
}

FunctionBinding& FunctionBinding::header(std::string path, std::string cpp_name) {
    function_->header = std::move(path);
    function_->cpp_name = std::move(cpp_name);
    return *this;
}

FunctionBinding& FunctionBinding::doc(std::string text) {
    function_->doc = std::move(text);
    return *this;
}

void detail::add_field(embed::BoundType& type, std::string_view name, const CppType* field, std::size_t offset) {
    type.fields.push_back({std::string(name), field, offset});
}

void detail::add_member(embed::BoundType& type, std::string_view name, std::int64_t value) {
    type.members.push_back({std::string(name), value});
}

Bindings::Bindings() = default;
Bindings::Bindings(Bindings&& other) noexcept = default;
Bindings& Bindings::operator=(Bindings&& other) noexcept = default;
Bindings::~Bindings() = default;

embed::Registry& Bindings::registry() {
    if (!registry_) registry_ = std::make_unique<embed::Registry>();
    return *registry_;
}

FunctionBinding Bindings::add_function(std::string_view name, detail::Signature signature, detail::Thunk thunk) {
    return add_task(name, signature, nullptr, {std::move(thunk)});
}

FunctionBinding Bindings::add_task(std::string_view name, detail::Signature signature, const detail::CppType* progress,
                                   std::array<detail::Thunk, 3> thunks) {
    return FunctionBinding(registry().functions.emplace_back(
        embed::BoundFunction{std::string(name), signature, progress, std::move(thunks)}));
}

embed::BoundType& Bindings::add_type(std::string_view name, const detail::CppType* type, Role role, Storage storage) {
    return registry().add({std::string(name), type, role, std::move(storage)});
}

void Bindings::add_constant(std::string_view name, const detail::CppType* type, std::shared_ptr<const void> value) {
    registry().constants.push_back({std::string(name), type, std::move(value)});
}

void Bindings::add_error(std::string_view name, std::string_view problem) {
    registry().errors.push_back("`" + std::string(name) + "` " + std::string(problem));
}

void Bindings::assets(std::function<bool(Asset asset, std::string_view path)> resolve) {
    registry().resolve_asset = std::move(resolve);
}

Status Bindings::status() const {
    return or_out_of_memory([&]() -> Status {
        if (!registry_) return {};
        std::vector<std::string> problems = registry_->problems();
        if (problems.empty()) embed::describe_components(*registry_, {}, problems);
        return embed::status_of(problems);
    });
}

Result<std::string> Bindings::declarations() const {
    return or_out_of_memory([&]() -> Result<std::string> {
        if (const Status sound = status(); !sound) return sound.error();
        return embed::write_declarations(embed::Registry::of(*this));
    });
}

}  // namespace migoi

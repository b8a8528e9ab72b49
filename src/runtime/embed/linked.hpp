// A program joined to a game's bindings. It never changes.
#pragma once
#include <mutex>

#include <migoi/program.hpp>

#include "runtime/embed/component_set.hpp"
#include "runtime/embed/conversions.hpp"

namespace migoi::embed {

struct Passing {
    const Conversion* conversion;
    bool is_written = false;  ///< It is the result, or `inout`.

    [[nodiscard]] bool is_direct() const { return is_written ? conversion->is_verbatim : conversion->has_same_layout; }
    /// An `entity`, which only has to be checked on its way to a script.
    [[nodiscard]] bool is_plain_entity() const {
        return conversion->cpp->kind == Kind::entity && conversion->has_same_layout;
    }
};

/// The parameters that follow `me`.
inline std::span<const core::ParameterInfo> own_parameters(const core::RoutineInfo& routine) {
    return std::span(routine.parameters).subspan(routine.takes_me ? 1 : 0);
}

/// The result, then each parameter. Empty if the signatures do not agree.
std::vector<Passing> match_signature(Conversions& conversions, detail::Signature signature, std::uint32_t result,
                                     std::span<const core::ParameterInfo> parameters);

/// How one of the program's externs is called.
struct ExternLink {
    detail::Thunk thunk;          ///< Null for a `debug` extern that the final configuration does without.
    std::vector<Passing> values;  ///< Those of the thunk.
    std::uint8_t skipped = 0;     ///< How many of the extern's values precede them. See `core::ExternRole`.
    bool is_direct = false;
    bool is_read_only = false;
    bool begins_task = false;
    std::string title;  ///< For faults.
};

/// The fastest way to call it that gives the same result.
detail::GameFunction game_function(const ExternLink& link, std::uint32_t index, detail::Config config);

struct Reflection {
    std::vector<ModelInfo> models;
    std::vector<TypeInfo> types;
    std::vector<VariableInfo> variables;
    std::vector<AssetInfo> assets;
};

struct Linked {
    Linked(std::shared_ptr<const runtime::Program> loaded, Registry bound)
        : program(std::move(loaded)),
          description(program->description()),
          registry(std::move(bound)),
          conversions(registry, *program) {}

    /// Made on first use.
    [[nodiscard]] const Reflection& reflection() const;
    /// Each gives `core::none` if there is none.
    [[nodiscard]] std::uint32_t find_model(std::string_view name) const;
    [[nodiscard]] std::uint32_t find_event(Id name) const;

    std::shared_ptr<const runtime::Program> program;
    const core::Description& description;
    Registry registry;
    Conversions conversions;
    std::shared_ptr<const runtime::ComponentSet> components;
    std::vector<ExternLink> externs;
    std::vector<detail::GameFunction> functions;  ///< For each of `externs`.
    std::vector<const Conversion*> events;  ///< For each of the program's types. Null unless it is a registered event.
    std::unordered_map<Id, std::uint32_t> events_by_id;

private:
    mutable std::mutex reflecting_;
    mutable std::optional<Reflection> reflection_;
};

/// The error lists every disagreement. A reload links the new program to the old one's `registry`.
Result<std::shared_ptr<const Linked>> link(std::shared_ptr<const runtime::Program> program, Registry registry);
/// The same, for the public API.
Result<Program> link_program(const Result<std::shared_ptr<const runtime::Program>>& loaded,
                             const Foundation& foundation);

/// The library's way into a `Program` and a `Foundation`.
struct Loader {
    static Program program_of(std::shared_ptr<const Linked> linked) { return Program(std::move(linked)); }
    /// Null unless it is a program, onto which an add-on is loaded.
    static const Linked* base_of(const Foundation& foundation) {
        return foundation.base_ != nullptr ? foundation.base_->linked_.get() : nullptr;
    }
    static const Bindings* bindings_of(const Foundation& foundation) { return foundation.bindings_; }
};

/// What a `Function` holds. All but its name and signature is valid only while `linked` is.
struct Resolved {
    std::string name;
    detail::Signature signature;
    std::weak_ptr<const Linked> linked;
    Conversions conversions;
    std::uint32_t routine = core::none;
    std::uint32_t model = core::none;  ///< The one in its name.
    std::vector<Passing> values;
    bool is_direct = false;      ///< The script can work on the game's values, once `entities` have been checked.
    std::uint64_t entities = 0;  ///< A bit for each of `values` that is an `entity` parameter.

    // Of the routine, for calls that have no time to look it up.
    bool is_plain = false;  ///< It is a function, is direct, and takes no entities.
    bool takes_me = false;
    bool has_self = false;
    std::uint32_t family_size = 0;
    std::uint32_t override_slot = core::none;
};

Result<std::shared_ptr<const Resolved>> resolve(const std::shared_ptr<const Linked>& linked, std::string_view name,
                                                detail::Signature signature);

}  // namespace migoi::embed

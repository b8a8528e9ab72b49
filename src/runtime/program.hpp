// A program that is ready to run. It never changes, so worlds on several threads may share it.
#pragma once
#include <functional>
#include <memory>
#include <span>
#include <unordered_map>

#include <migoi/detail/module.hpp>

#include "core/parts.hpp"
#include "core/values.hpp"
#include "runtime/directory.hpp"

namespace migoi::runtime {

/// What a `goto` needs to know of its state.
struct StateTarget {
    std::uint32_t track_offset = 0;  ///< In the instance.
    std::uint16_t index = 0;
    bool is_final = false;
};

struct StatePlan {
    std::uint32_t body = core::none;
    std::uint32_t frame_size = 0;  ///< Rounded up to a step of the arena.
    bool is_plain = false;         ///< It has no `exit`, and its frame holds no string, array or map.
};

struct ModelPlan {
    FlatTable<StateTarget> targets;  ///< By `detail::State`.
    std::vector<StatePlan> states;
    std::uint32_t tracks_offset = 0;
    bool is_managed = false;  ///< A variable holds a string, array or map.
};

struct FramePlan {
    std::uint32_t size = 0;
    bool is_managed = false;
    bool is_branch = false;

    friend bool operator==(FramePlan, FramePlan) = default;
};

struct Code {
    detail::Entry entry = nullptr;  ///< Null for what the final configuration leaves out.
    const void* data = nullptr;     ///< Null for native code, which gets its world's links.
};

struct Place {
    std::uint32_t routine = core::none;
    std::uint32_t line = 0;
    std::uint32_t inlined_routine = core::none;  ///< A callee whose code stands at this place.
    std::uint32_t inlined_line = 0;
};

struct Origin {
    bool is_native = false;
    detail::Config config = detail::Config::release;
    std::uint32_t link_map = 0;  ///< For native code: that of its module.
};

class InterpretedCode;

/// What a back end adds to a description.
struct Backend {
    detail::Config config = detail::Config::release;
    std::vector<Code> code;                                           ///< For each routine.
    std::uint32_t bytes_per_level = 0;                                ///< The interpreter's registers.
    std::vector<std::shared_ptr<const InterpretedCode>> interpreted;  ///< For each module or patch of bytecode.
    std::shared_ptr<const void> owner;                                ///< Keeps native code in memory.
    std::vector<Origin> origins;                                      ///< For each routine, if they are not all alike.
    std::vector<core::LinkMap> link_maps;

    [[nodiscard]] Origin origin(std::size_t routine) const {
        return origins.empty() ? Origin{code[routine].data == nullptr, config} : origins[routine];
    }
    [[nodiscard]] bool has_native_code() const;
};

class Program {
public:
    Program(std::shared_ptr<const core::Description> description, Backend backend);
    /// Shares what it can of the tables of `earlier`, which has the same declarations and numbers. No routine but the
    /// `changed` has other code.
    Program(std::shared_ptr<const core::Description> description, Backend backend, const Program& earlier,
            std::span<const std::uint32_t> changed);

    [[nodiscard]] const core::Description& description() const { return *description_; }
    [[nodiscard]] const std::shared_ptr<const core::Description>& shared_description() const { return description_; }
    [[nodiscard]] const Backend& backend() const { return backend_; }
    [[nodiscard]] const Directory& directory() const { return *directory_; }
    [[nodiscard]] bool is_final() const { return backend_.config == detail::Config::final; }
    [[nodiscard]] const ModelPlan& plan(std::uint32_t model) const { return model_plans_[model]; }
    [[nodiscard]] const FramePlan& frame_plan(std::uint32_t routine) const { return frame_plans_[routine]; }
    [[nodiscard]] core::Type type(std::uint32_t index) const { return {description_->types.data(), index}; }
    [[nodiscard]] core::Type type(Id name) const;

    /// Each gives `core::none` if there is none.
    [[nodiscard]] std::uint32_t find_type(std::string_view name) const;
    [[nodiscard]] std::uint32_t find_model(std::string_view name) const;
    [[nodiscard]] std::uint32_t find_task(std::string_view key) const;

    /// The text of an id, asset or state, if the scripts spell it.
    [[nodiscard]] const std::string* name_of(Id id) const;
    [[nodiscard]] Place locate(std::uint64_t site) const;

private:
    /// The tables that an edit inside a routine may change.
    struct Plans;

    Program(std::shared_ptr<const core::Description>&& description, Backend&& backend,
            std::shared_ptr<const Directory> directory, std::shared_ptr<const Plans> plans);

    std::shared_ptr<const core::Description> description_;
    Backend backend_;
    const FramePlan* frame_plans_ = nullptr;
    std::shared_ptr<const Plans> plans_;
    const ModelPlan* model_plans_ = nullptr;
    std::shared_ptr<const Directory> directory_;
    FlatTable<std::uint32_t> routines_by_tag_;  ///< By the tag plus one. Empty without native code.
};

}  // namespace migoi::runtime

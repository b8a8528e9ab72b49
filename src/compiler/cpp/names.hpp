// The C++ name of everything that has one outside a routine. A script's name is kept unless it would clash.
//
// Each script file has a namespace, so its names depend on itself and on its models' bases, and on no other file. Those
// in its headers do not depend on its routines' bodies either.
#pragma once
#include <array>
#include <unordered_set>

#include "compiler/common/dense_map.hpp"
#include "compiler/ir/program.hpp"

namespace migoi::compiler::cpp {

/// Hands out identifiers that are free here and in every scope around.
class NameScope {
public:
    explicit NameScope(const NameScope* outer = nullptr, const NameScope* beside = nullptr) : outers_{outer, beside} {}

    /// The name is also free in `avoided`.
    std::string claim(std::string_view wanted, const NameScope* avoided = nullptr);
    void release(const std::string& name) { taken_.erase(name); }
    [[nodiscard]] bool has(const std::string& name) const;
    /// Without those around.
    [[nodiscard]] const std::unordered_set<std::string>& taken() const { return taken_; }

private:
    std::array<const NameScope*, 2> outers_;
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, int> suffixes_;
};

struct RoutineNames {
    std::string code;
    std::string link;        ///< What a call names: for a task, the object that makes its frame.
    std::string dispatcher;  ///< Calls the instance's own override.
    std::string frame;
};

struct ModelNames {
    std::string name;
    std::string header;  ///< Its path.
    std::string parts;   ///< The struct in the source that has its branches, `defer`s and filters, if there are any.
    NameScope members;   ///< With the struct's own name, and around it those of its base.
};

struct FileNames {
    std::string path;  ///< Without an extension.
    std::string space;
    std::string variables;
    NameScope types;               ///< A field may share any other name.
    NameScope declared;            ///< All that its headers put in its namespace.
    NameScope defined{&declared};  ///< And what its source adds.

    [[nodiscard]] std::string header() const { return path + ".hpp"; }
};

/// Whether a header names the routine's frame. Any other frame comes and goes with what the body holds.
inline bool has_declared_frame(const ir::Routine& routine) { return routine.can_wait() && routine.outer == nullptr; }

class Names {
public:
    Names(const ir::Program& program, std::string_view module_name);

    /// For a type, field, variable, enum member or frame slot.
    [[nodiscard]] const std::string& of(const void* node) const { return names_.at(node); }
    [[nodiscard]] const RoutineNames& of(const ir::Routine* routine) const { return routines_.at(routine); }
    [[nodiscard]] const ModelNames& of(const ir::Model* model) const { return models_[model->index]; }
    [[nodiscard]] const FileNames& of(const ir::File* file) const { return files_[file->index]; }
    /// Null outside a model.
    [[nodiscard]] const NameScope* members_of(const ir::Model* model) const {
        return model != nullptr ? &of(model).members : nullptr;
    }
    /// What stands before `::` in the routine's definition. Empty outside a model.
    [[nodiscard]] std::string struct_of(const ir::Routine& routine) const;

    const std::string module;  ///< Its namespace in `migoi::scripts`.

private:
    void place_files(const ir::Program& program);
    void name_declarations(const ir::File& file);
    void name_model(const ir::Model& model, std::span<const ir::Routine* const> routines);
    void name_routine(const ir::Routine& routine, bool is_overloaded, NameScope& scope);
    void name_helpers(const ir::File& file);
    void name_nested(const ir::File& file);
    void name_fields(const ir::File& file);

    DenseMap<const void*, std::string> names_;
    DenseMap<const ir::Routine*, RoutineNames> routines_;
    std::vector<ModelNames> models_;
    std::vector<FileNames> files_;
};

}  // namespace migoi::compiler::cpp

// The C++ name of everything that has one outside a routine. A script's name is kept unless it would clash.
#pragma once
#include <unordered_set>

#include "compiler/ir/program.hpp"

namespace migoi::compiler::cpp {

/// Hands out identifiers that are free here and in every scope around.
class NameScope {
public:
    explicit NameScope(const NameScope* outer = nullptr) : outer_(outer) {}

    std::string claim(std::string_view wanted);
    void release(const std::string& name) { taken_.erase(name); }
    [[nodiscard]] bool has(const std::string& name) const {
        return taken_.contains(name) || (outer_ != nullptr && outer_->has(name));
    }

private:
    const NameScope* outer_;
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, int> suffixes_;
};

struct RoutineNames {
    std::string code;
    std::string link;        ///< What a call names: for a task, the object that makes its frame.
    std::string dispatcher;  ///< Calls the instance's own override.
    std::string frame;
};

struct FileNames {
    std::string path;  ///< Without an extension.
    std::string variables;
    std::string routines;
};

class Names {
public:
    explicit Names(const ir::Program& program);

    /// For a type, model, field, variable, enum member or frame slot.
    [[nodiscard]] const std::string& of(const void* node) const { return names_.at(node); }
    [[nodiscard]] const RoutineNames& of(const ir::Routine* routine) const { return routines_.at(routine); }
    [[nodiscard]] const FileNames& of(const ir::File* file) const { return files_[file->index]; }
    /// The names that are visible in a model, or with null outside any.
    [[nodiscard]] const NameScope& scope(const ir::Model* model) const {
        return model != nullptr ? model_scopes_.at(model) : module_;
    }

private:
    void name_declarations(const ir::File& file);
    void name_helpers(const ir::File& file, std::unordered_set<std::string>& paths);
    void name_parts(const ir::File& file);
    void name_members(const ir::Model& model, std::span<const ir::Routine* const> routines);
    void name_routine(const ir::Routine& routine, NameScope& scope);

    NameScope module_;
    NameScope types_;  ///< A field may share any other name.
    std::unordered_map<const ir::Model*, NameScope> model_scopes_;
    std::unordered_map<const void*, std::string> names_;
    std::unordered_map<const ir::Routine*, RoutineNames> routines_;
    std::vector<FileNames> files_;
};

}  // namespace migoi::compiler::cpp

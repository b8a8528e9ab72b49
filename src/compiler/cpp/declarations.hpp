// The structs and declarations of generated code.
#pragma once
#include "compiler/cpp/file_context.hpp"

namespace migoi::compiler::cpp {

/// Of a struct, event, component or enum.
std::string type_definition(const ir::Type& type, FileContext& context);

/// The constants of `model`, or with null those of the top level.
std::string constants_of(const ir::File& file, const ir::Model* model, FileContext& context);

/// The struct of the file's top-level and static variables, if it has any.
std::string variables_definition(const ir::File& file, FileContext& context);

/// The file's constants and variables, and `routines`, which belong to no model.
std::string top_level_declarations(const ir::File& file, std::span<const ir::Routine* const> routines,
                                   FileContext& context);

/// The model's constants and its struct, which has `routines`.
std::string model_definition(const ir::Model& model, std::span<const ir::Routine* const> routines,
                             FileContext& context);

/// The struct that adds branches, `defer`s and filters to the model, so that its header need not know of them.
std::string parts_definition(const ir::Model& model, std::span<const ir::Routine* const> nested, FileContext& context);

/// Names each struct, enum and model among `types`, from within the module's namespace.
std::string forward_declarations(const Names& names, const std::map<std::string_view, const ir::Type*>& types);

std::string frame_struct(const ir::Routine& routine, FileContext& context);

/// The type of the object that stands for a task or an extern, or with `dispatches` for an overridden routine.
std::string link_type(const ir::Routine& routine, bool dispatches, FileContext& context);

/// The files whose types must be complete for the header of the file or model.
std::vector<const ir::File*> files_embedded_in(const ir::File& file);
std::vector<const ir::File*> files_embedded_in(const ir::Model& model);

}  // namespace migoi::compiler::cpp

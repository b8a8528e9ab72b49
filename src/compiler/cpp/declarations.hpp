// The structs and declarations of generated code.
#pragma once
#include "compiler/cpp/file_context.hpp"

namespace migoi::compiler::cpp {

/// All that the files declare, in an order that C++ accepts.
std::string declarations_of(std::span<const ir::File* const> files, FileContext& context);

/// Names each struct, enum and model that the context has mentioned.
std::string forward_declarations(FileContext& context);

std::string frame_struct(const ir::Routine& routine, FileContext& context);

/// The type of the object that stands for a task or an extern, or with `dispatches` for an overridden routine.
std::string link_type(const ir::Routine& routine, bool dispatches, FileContext& context);

/// The files whose types must be complete for `file`'s declarations.
std::vector<std::uint32_t> files_embedded_in(const ir::File& file);

bool has_variables(const ir::File& file);

}  // namespace migoi::compiler::cpp

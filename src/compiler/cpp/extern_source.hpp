// The source that compiles the hand-written C++ of one `extern model`.
#pragma once
#include "compiler/cpp/extern_names.hpp"
#include "compiler/cpp/generate.hpp"

namespace migoi::compiler::cpp {

/// Of the function by which the runtime enters a hand-written routine.
std::string entry_signature(const Names& names, const ir::Routine& routine);

/// Begins the path of each generated file that serves `extern model`s. No script's files can have it.
inline constexpr std::string_view extern_stem = "module.extern";

std::string extern_source_path(const ir::Model& model);

/// The macros that the hand-written text needs, that text, and its entries. `start` stands before it in the file.
std::string extern_source(const Names& names, const ir::Model& model, std::string_view start);

/// Copies of the headers that hand-written files include, placed so that their paths still lead to them.
std::vector<GeneratedFile> included_by_hand(const ir::File& file);
std::vector<GeneratedFile> included_by_hand(const ir::Program& program);

}  // namespace migoi::compiler::cpp

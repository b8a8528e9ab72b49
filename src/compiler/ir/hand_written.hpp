// What the C++ of `extern model`s sees of a program, and so relies on.
#pragma once
#include "compiler/ir/program.hpp"

namespace migoi::compiler::ir {

/// After the model's name, that of the file beside its script which holds its C++.
inline constexpr std::string_view cpp_file_suffix = ".model.cpp";
/// The wait that every state has at the end of its body.
inline constexpr std::string_view state_loop_label = "again";
/// The variable that gets the sender of an event that has been waited for.
inline constexpr std::string_view event_sender = "event_sender";

std::string cpp_path_of(const Model& model);
/// Whether its C++ belongs to the module that is being built, rather than to a base of that.
inline bool is_written_by_hand_here(const Model* model) {
    return model->is_extern && !model->file->membership.is_imported;
}
/// Null if the file could not be read.
const std::string* cpp_text_of(const Model& model);

/// Of a branch or `defer` of an outline.
std::string label_of(const Routine& nested);

/// By name.
std::vector<const File*> files_seen_by_cpp(const Program& program);
/// A pattern shows only its tasks, since all else in it changes with its commands.
inline bool shows_declarations(const File& file) { return !file.is_translated; }
bool is_callable_from_cpp(const Routine& routine);

/// Marks the hand-written routines, and gives each a fingerprint of every declaration that its C++ can see. No body of
/// a script counts, since C++ calls those through the world's table.
void describe_hand_written(const Program& program, core::Description& description);

}  // namespace migoi::compiler::ir

#include "compiler/cpp/extern_source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/cpp/sections.hpp"
#include "compiler/cpp/spelling.hpp"
#include "compiler/ir/hand_written.hpp"
#include "core/paths.hpp"

namespace migoi::compiler::cpp {
namespace {

struct Macros {
    std::string defined;
    std::string undefined;  ///< Several models' sources may be compiled as one.

    void add(const std::string& name, const std::string& text) {
        defined += fmt::format("#define {} {}\n", name, text);
        undefined += fmt::format("#undef {}\n", name);
    }
};

/// A declared wait that the C++ lacks leaves a label undefined, so the two cannot drift apart.
std::string resume_switch(const ir::Routine& routine) {
    std::string cases;
    for (std::size_t i = 0; i < routine.waits.size(); ++i)
        cases += fmt::format("case {}: goto migoi_resume_{}; ", i + 1, routine.waits[i].label);
    return cases.empty() ? "static_cast<void>(f)" : "switch (f.migoi_resume) { " + cases + "default: break; }";
}

/// As in a script, the names of the other files need no qualifier.
std::string imported_names(const Names& names, const ir::Model& model) {
    std::set<std::string> spaces;
    for (const ir::File* file : model.file->seen_by_own_cpp) {
        if (file != model.file && ir::shows_declarations(*file)) spaces.insert(names.of(file).space);
    }
    std::string text;
    for (const std::string& space : spaces) text += fmt::format("using namespace {};\n", space);
    return in_namespace("MIGOI_SCRIPT", text + "\n");
}

std::string entry_definition(const Names& names, const ir::Routine& routine) {
    const char* shape =
        routine.can_wait() ? "Resume" : (routine.kind == ir::RoutineKind::handler ? "Handler" : "Function");
    return fmt::format(
        "{} {{\n    return ::migoi::by_hand::enter<{}_id, &::MIGOI_SCRIPT::{}::{}, ::migoi::detail::{}Shape>(level, "
        "links, self, argument);\n}}\n\n",
        entry_signature(names, routine), string_literal(routine.key), names.of(routine.model).name,
        routine.model->init == &routine ? "migoi_run_init" : code_name(names, routine), shape);
}

std::string path_of_copy(const ir::File& script, const std::string& name) {
    return migoi::text_of(
        (extern_stem / path_of(plain_path(script.name)).parent_path() / path_of(name)).lexically_normal());
}

}  // namespace

std::string extern_source_path(const ir::Model& model) {
    return path_of_copy(*model.file, model.name + std::string(ir::cpp_file_suffix));
}

std::vector<GeneratedFile> included_by_hand(const ir::File& file) {
    std::vector<GeneratedFile> copies;
    for (const auto& [name, text] : file.cpp_files) {
        if (name.ends_with(ir::cpp_file_suffix)) continue;
        const std::string original =
            migoi::text_of((path_of(file.path).parent_path() / path_of(name)).lexically_normal());
        copies.push_back(
            {path_of_copy(file, name), fmt::format("#line 1 {}\n{}", string_literal(original), text), original});
    }
    return copies;
}

std::vector<GeneratedFile> included_by_hand(const ir::Program& program) {
    std::vector<GeneratedFile> copies;
    std::set<std::string> paths;
    for (const ir::File& file : program.files) {
        for (GeneratedFile& copy : included_by_hand(file)) {
            if (paths.insert(copy.path).second) copies.push_back(std::move(copy));
        }
    }
    return copies;
}

std::string entry_signature(const Names& names, const ir::Routine& routine) {
    return fmt::format(
        "::migoi::detail::Flow {}(::migoi::detail::Context* level, const void* links, ::migoi::detail::Instance* self, "
        "void* argument) noexcept",
        entry_name(names, routine));
}

std::string extern_source(const Names& names, const ir::Model& model, std::string_view start) {
    const std::string* written = ir::cpp_text_of(model);
    if (written == nullptr) return fmt::format("#error {}\n", string_literal(ir::cpp_path_of(model) + " is missing"));
    const std::string space = names.module + "::" + names.of(model.file).space;
    Macros macros;
    macros.add("MIGOI_SCRIPT", "migoi::models::" + space);
    std::string entries;
    for (const ir::Routine* routine : hand_written_in(model)) {
        if (routine->can_wait()) macros.add("MIGOI_RESUME_IN_" + names.of(routine).frame, resume_switch(*routine));
        entries += entry_definition(names, *routine);
    }
    std::string text =
        fmt::format("{}{}\n{}#line 1 {}\n{}\n", model.is_debug ? "#if MIGOI_CHECKS\n" : "", macros.defined,
                    imported_names(names, model), string_literal(ir::cpp_path_of(model)), *written);
    const auto lines = std::ranges::count(start, '\n') + std::ranges::count(text, '\n');
    return fmt::format("{}#line {} {}\n{}\n{}{}", text, lines + 2, string_literal(extern_source_path(model)),
                       in_namespace("migoi::scripts::" + space, entries), macros.undefined,
                       model.is_debug ? "#endif\n" : "");
}

}  // namespace migoi::compiler::cpp

#include "compiler/cpp/source_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/cpp/declarations.hpp"
#include "compiler/cpp/extern_source.hpp"
#include "compiler/cpp/routine_writer.hpp"
#include "compiler/cpp/spelling.hpp"
#include "core/archive.hpp"

namespace migoi::compiler::cpp {
namespace {

std::string unless_left_out(const ir::Routine& routine, const std::string& text) {
    return routine.is_debug ? "#if MIGOI_CHECKS\n" + text + "#endif\n" : text;
}

const char* entry_template(const ir::Routine& routine) {
    if (routine.can_wait()) return "resume_entry";
    return routine.kind == ir::RoutineKind::handler ? "handler_entry" : "function_entry";
}

std::string literal_pieces(std::string_view rest) {
    // Some compilers limit the length of one literal.
    constexpr std::size_t longest_piece = 2000;
    std::string text;
    while (!rest.empty()) {
        const std::string_view piece = rest.substr(0, std::min(rest.find('\n'), longest_piece - 1) + 1);
        text += fmt::format("    {},\n", string_literal(piece));
        rest.remove_prefix(piece.size());
    }
    return text + "    nullptr,\n";
}

}  // namespace

std::string description_definition(const core::Part& part, std::string_view for_debugger) {
    core::ArchiveWriter archive;
    archive(part.own, part.composed, part.imports);
    const std::string more =
        for_debugger.empty() ? "" : "#ifdef MIGOI_DEBUG  // For gdb.\n" + literal_pieces(for_debugger) + "#endif\n";
    return "const char* const migoi_description[] = {\n" + literal_pieces(archive.text()) + more + "};\n\n";
}

std::string SourceWriter::code() {
    if (file_.membership.is_imported) return imports();
    std::string text = structs();
    for (const ir::Routine* routine : file_.routines) {
        if (routine->is_hand_written) {
            text += entry_signature(names_, *routine) + ";\n\n";
        } else if (!routine->is_extern) {
            RoutineWriter writer(context_, *routine);
            text += unless_left_out(*routine, writer.write()) + "\n";
            written_[routine] = writer.take_debug_names();
        }
    }
    return text;
}

std::string SourceWriter::imports() {
    std::string text;
    for (const ir::Routine* routine : file_.routines) {
        if (routine->kind == ir::RoutineKind::function && !routine->is_extern && parts_.is_used_by_add_on(*routine))
            text += RoutineWriter(context_, *routine).write_import(parts_.link_of(*routine)) + "\n";
    }
    return text;
}

std::string SourceWriter::game_includes() const {
    if (context_.game_headers.empty()) return "";
    std::string text = "#include <migoi/detail/direct.hpp>\n#ifdef MIGOI_STATIC_MODULE\n";
    for (const std::string& header : context_.game_headers) text += fmt::format("#include <{}>\n", header);
    return text + "#endif\n\n";
}

std::string SourceWriter::structs() {
    std::string text;
    std::vector<const ir::Model*> models;
    std::unordered_map<const ir::Model*, std::vector<const ir::Routine*>> nested;
    for (const ir::Routine* routine : file_.routines) {
        if (routine->is_hand_written) continue;
        if (routine->frame_size != 0) text += frame_struct(*routine, context_);
        if (routine->frame_size != 0 && !routine->can_wait()) {
            text += fmt::format("constexpr {} migoi_{}_link{{&migoi_file, {}}};\n\n", context_.support("Link"),
                                names_.of(routine).frame, parts_.link_of(*routine));
        }
        if (routine->outer == nullptr || routine->model == nullptr) continue;
        if (!nested.contains(routine->model)) models.push_back(routine->model);
        nested[routine->model].push_back(routine);
    }
    for (const ir::Model* model : models) text += parts_definition(*model, nested[model], context_);
    return text;
}

std::string SourceWriter::tables() {
    std::string text = links();
    text += routine_table();
    const core::Part part = parts_.of(file_, context_.mentioned_types);
    text += description_definition(part, debug_names(names_, parts_, file_, std::move(written_), part.own.names));
    return text + "extern const ::migoi::detail::ModuleFile migoi_contents{migoi_description, migoi_routines};\n\n";
}

std::string SourceWriter::links() {
    std::string text;
    const auto add = [&](const std::string& owner, std::uint32_t number) {
        text += fmt::format("const {} {}::migoi_link{{&migoi_file, {}}};\n", context_.support("Link"), owner, number);
    };
    std::vector<const ir::Model*> models(file_.models.begin(), file_.models.end());
    std::ranges::sort(models, {}, [&](const ir::Model* model) { return parts_.link_of(*model); });
    for (const ir::Model* model : models) add(names_.of(model).name, parts_.link_of(*model));
    for (const ir::Type* type : file_.types) {
        if (type->is_event || type->is_extern) add(names_.of(type), parts_.link_of(*type));
    }
    for (const ir::Routine* routine : file_.routines) {
        const auto define = [&](bool dispatches, const std::string& name) {
            text += fmt::format("const {} {}{}{{{{&migoi_file, {}}}}};\n", link_type(*routine, dispatches, context_),
                                names_.struct_of(*routine), name, parts_.link_of(*routine));
        };
        if (routine->is_extern || routine->kind == ir::RoutineKind::task) define(false, names_.of(routine).link);
        if (routine->overridden == nullptr && routine->may_be_overridden()) define(true, names_.of(routine).dispatcher);
    }
    return text + (text.empty() ? "" : "\n");
}

std::string SourceWriter::routine_table() {
    std::string rows;
    for (const ir::Routine* routine : file_.routines) {
        if (routine->is_extern || file_.membership.is_imported) continue;
        const std::string entry = routine->is_hand_written
                                      ? entry_name(names_, *routine)
                                      : fmt::format("{}<&{}{}>", context_.support(entry_template(*routine)),
                                                    names_.struct_of(*routine), names_.of(routine).code);
        rows += unless_left_out(*routine, fmt::format("    {{{}, {}}},\n", string_literal(routine->key), entry));
    }
    return fmt::format("const {} migoi_routines[] = {{\n{}    {{}},\n}};\n\n", context_.support("NativeRoutine"), rows);
}

}  // namespace migoi::compiler::cpp

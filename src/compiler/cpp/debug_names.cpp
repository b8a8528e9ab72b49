#include "compiler/cpp/debug_names.hpp"

#include <algorithm>

#include "core/archive.hpp"

namespace migoi::compiler::cpp {
namespace {

constexpr std::uint32_t debug_names_version = 1;

struct DebugModel {
    std::string code;
    std::string name;
    std::uint32_t link = 0;
    std::uint32_t size = 0;
    std::vector<std::string> tracks;
    std::vector<std::string> states;

    void visit(auto& archive) { archive(code, name, link, size, tracks, states); }
};

/// A type or a member of one whose name C++ could not keep.
struct Renamed {
    std::string code;
    std::string name;

    void visit(auto& archive) { archive(code, name); }
};

DebugModel debug_model(const Names& names, Parts& parts, const ir::Model& model) {
    DebugModel described{names.of(&model).name, model.name, parts.link_of(model), model.size};
    for (const core::TrackInfo& track : model.tracks) described.tracks.push_back(track.name);
    for (const ir::State& state : model.states) described.states.push_back(state.name);
    return described;
}

std::vector<Renamed> renamed_in(const Names& names, const ir::File& file) {
    std::vector<Renamed> all;
    const auto add = [&](const std::string& owner, const void* member, const std::string& name) {
        if (names.of(member) != name) all.push_back({owner + "::" + names.of(member), name});
    };
    for (const ir::Type* type : file.types) {
        if (names.of(type) != type->declared_name) all.push_back({names.of(type), type->declared_name});
        for (const ir::Field& field : type->fields) add(names.of(type), &field, field.name);
        for (const ir::EnumMember& member : type->members) add(names.of(type), &member, member.name);
    }
    for (const ir::Model* model : file.models) {
        for (const ir::Field& variable : model->variables) add(names.of(model).name, &variable, variable.name);
    }
    for (const ir::Global& global : file.globals) {
        if (global.known) continue;
        add(names.of(&file).variables, &global, global.full_name());
    }
    for (const ir::Routine* routine : file.routines) {
        for (const ir::Local* slot : routine->slots) add(names.of(routine).frame, slot, slot->name);
    }
    return all;
}

/// The front end for patterns ends each of their variables with an underscore.
std::string written_name(const ir::Local& local) {
    const bool has_suffix = local.owner->file->is_translated && local.name.ends_with('_');
    return local.name.substr(0, local.name.size() - (has_suffix ? 1 : 0));
}

/// Up to this line nothing has waited. A loop that waits may have, in an earlier turn.
std::optional<std::uint32_t> last_line_before_wait(std::span<const ir::Stmt> statements) {
    for (const ir::Stmt& statement : statements) {
        if (statement.is(ir::StmtKind::wait)) return statement.line;
        if (const std::optional<std::uint32_t> inner = last_line_before_wait(statement.bodies))
            return statement.is(ir::StmtKind::loop) ? statement.line - 1 : *inner;
    }
    return std::nullopt;
}

/// Asks that of ever shorter ends of one list, and looks at each statement once.
class NextWait {
public:
    explicit NextWait(std::span<const ir::Stmt> statements) : statements_(statements) {}

    std::optional<std::uint32_t> last_line_from(std::size_t place) {
        if (place < searched_) return line_;
        line_.reset();
        for (searched_ = place; !line_ && searched_ < statements_.size(); ++searched_)
            line_ = last_line_before_wait(statements_.subspan(searched_, 1));
        return line_;
    }

private:
    std::span<const ir::Stmt> statements_;
    std::size_t searched_ = 0;
    std::optional<std::uint32_t> line_;
};

}  // namespace

DebugRoutine debug_routine(const Names& names, const ir::Routine& routine) {
    const auto code_of = [&](const ir::Routine& one) { return names.struct_of(one) + names.of(&one).code; };
    DebugRoutine described{code_of(routine), routine.stack_name, routine.line};
    for (const ir::Wait& wait : routine.waits) described.wait_lines.push_back(wait.line);
    described.frame = names.of(&routine).frame;
    if (routine.outer != nullptr) described.outer = code_of(*routine.outer);
    return described;
}

std::vector<std::pair<const ir::Local*, DebugLocal>> locals_in_scope(const ScriptBlocks& blocks,
                                                                     std::span<const ir::Stmt> statements) {
    std::vector<std::pair<const ir::Local*, DebugLocal>> all;
    std::uint32_t last = 0;
    NextWait next_wait(statements);
    for (std::size_t i = 0; i < statements.size(); ++i) {
        const ir::Stmt& statement = statements[i];
        const ir::Local* local = statement.local;
        if (local == nullptr || !local->is_named || statement.is(ir::StmtKind::release)) continue;
        if (last == 0) ir::walk_statements(statements, [&](const ir::Stmt& any) { last = std::max(last, any.line); });
        const std::span<const ir::Stmt> rest = statements.subspan(i + 1);
        const std::uint32_t first = rest.empty() ? statement.line + 1 : std::min(rest[0].line, statement.line + 1);
        const std::uint32_t end = blocks.end_of_enclosing(statement.line, last);
        const bool is_lost = local->is_jumped_over && !local->is_in_frame();
        all.emplace_back(local, DebugLocal{"", written_name(*local), local->is_in_frame(), first, end,
                                           is_lost ? next_wait.last_line_from(i + 1).value_or(end) : end});
    }
    return all;
}

std::string debug_names(const Names& names, Parts& parts, const ir::File& file,
                        std::unordered_map<const ir::Routine*, DebugRoutine> routines,
                        const std::vector<std::string>& ids) {
    std::vector<DebugModel> models;
    models.reserve(file.models.size());
    for (const ir::Model* model : file.models) models.push_back(debug_model(names, parts, *model));
    std::ranges::sort(models, {}, &DebugModel::link);
    std::vector<DebugRoutine> listed;
    for (const ir::Routine* routine : file.routines) {
        const auto written = routines.find(routine);
        if (written == routines.end() && !routine->can_wait()) continue;
        listed.push_back(written != routines.end() ? std::move(written->second) : debug_routine(names, *routine));
        if (routine->can_wait()) listed.back().link = parts.link_of(*routine);
    }
    core::ArchiveWriter archive;
    archive(debug_names_version, file.path, names.of(&file).space, names.of(&file).variables, models, listed,
            renamed_in(names, file), ids);
    return archive.text();
}

}  // namespace migoi::compiler::cpp

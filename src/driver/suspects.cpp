#include "driver/suspects.hpp"

#include "compiler/ir/body_properties.hpp"
#include "compiler/ir/effects.hpp"

namespace migoi::driver {
namespace {

namespace ir = compiler::ir;

constexpr std::size_t most_suspects = 10;

bool leads_to(std::string_view path, std::string_view name) {
    return path.starts_with(name) &&
           (path.size() == name.size() || path.find_first_of(".[@", name.size()) == name.size());
}

std::string_view after(std::string_view path, std::string_view mark) {
    const std::size_t at = path.find(mark);
    return at != std::string_view::npos ? path.substr(at + mark.size()) : std::string_view();
}

class Target {
public:
    Target(const ir::Program& program, std::string_view path)
        : path_(path), on_entity_(path.starts_with("entity#") ? after(path, ".") : "") {
        for (const ir::Model* model : program.models) {
            if (!leads_to(on_entity_, model->handle->name)) continue;
            for (const ir::Model* owner = model; owner != nullptr; owner = owner->base) find_variable(*model, *owner);
        }
    }

    /// Whether the place is the target or a part of it.
    [[nodiscard]] bool holds(const ir::Expr& place) const {
        switch (place.kind) {
            case ir::ExprKind::global: return is_global(*place.global);
            case ir::ExprKind::local:
                return place.local->is_in_frame() && leads_to(after(path_, ".locals."), place.local->name);
            case ir::ExprKind::body: return leads_to(on_entity_, ir::body_properties.at(place.number).name);
            case ir::ExprKind::field: return place.field == variable_ || holds(place.operands[0]);
            case ir::ExprKind::index: return holds(place.operands[0]);
            default: return false;
        }
    }

private:
    void find_variable(const ir::Model& model, const ir::Model& owner) {
        for (const ir::Field& variable : owner.variables) {
            if (leads_to(after(on_entity_.substr(model.handle->name.size()), "."), variable.name))
                variable_ = &variable;
        }
    }

    [[nodiscard]] bool is_global(const ir::Global& global) const {
        const std::string name = (global.model != nullptr ? global.model->name + "." : "") + global.name;
        return leads_to(path_, name) || leads_to(path_, global.file->name + ":" + name);
    }

    std::string_view path_;
    std::string_view on_entity_;  ///< What follows the entity, if the path begins with one.
    const ir::Field* variable_ = nullptr;
};

bool changes(const ir::Stmt& statement, const Target& target) {
    const bool binds = statement.is(ir::StmtKind::bind) && !statement.local->is_read_only;
    bool found = (ir::is_store(statement) || binds) && target.holds(statement.expressions[0]);
    if (statement.is(ir::StmtKind::let)) {
        found = target.holds({.kind = ir::ExprKind::local, .local = statement.local});
    }
    for (const ir::Expr& whole : statement.expressions) {
        ir::walk_expressions(whole, [&](const ir::Expr& call) {
            for (std::size_t i = 0; i < call.operands.size(); ++i)
                found = found || (ir::is_inout(call, i) && target.holds(call.operands[i]));
        });
    }
    return found;
}

}  // namespace

std::vector<Suspect> lines_that_set(const compiler::Compilation& compilation, std::string_view path) {
    const Target target(*compilation.program, path);
    std::set<Suspect> found;
    for (const ir::Routine* routine : compilation.program->routines) {
        ir::walk_statements(routine->body, [&](const ir::Stmt& statement) {
            if (changes(statement, target))
                found.insert({routine->file->path, statement.line != 0 ? statement.line : routine->line});
        });
    }
    std::vector<Suspect> suspects(found.begin(), found.end());
    suspects.resize(std::min(suspects.size(), most_suspects));
    return suspects;
}

}  // namespace migoi::driver

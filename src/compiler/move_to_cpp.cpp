#include "compiler/move_to_cpp.hpp"

#include <algorithm>

#include "compiler/cpp/moved_code.hpp"
#include "compiler/cpp/outline_writer.hpp"
#include "compiler/ir/hand_written.hpp"
#include "compiler/stages.hpp"
#include "compiler/syntax/lexer.hpp"

namespace migoi::compiler {
namespace cpp {
namespace {

/// Takes the bodies out of a model's declaration, and leaves all else as its author wrote it.
class ModelMover {
public:
    ModelMover(ir::Program& program, const Sources& sources, const ir::Model& model, const ast::Decl& decl)
        : program_(program), sources_(sources), model_(model), decl_(decl), tasks_(tasks_of(program)) {
        for (ir::Routine* routine : model.file->routines) {
            if (routine->model == &model && routine->outer == nullptr) by_place_.emplace(routine->span.begin, routine);
        }
    }

    Result<MovedModel> move() {
        std::vector<Edit> edits;
        for (const ast::Decl& member : decl_.members) add_edits(member, edits);
        if (moved_.empty()) return Error{"`" + model_.name + "` has no code that can move to C++"};
        std::ranges::stable_sort(moved_, {}, [](ir::Routine* routine) { return routine->root().span.begin; });
        MovedCode code(program_, model_, moved_);
        const std::string definitions = code.definitions();
        const Span first = decl_.members.front().start;
        const std::string& text = sources_[first.file].text();
        const auto brace = end_of_opening_brace();
        std::string constants;
        for (const std::string& constant : code.constants()) constants += "\n" + margin_of(first) + constant;
        edits.push_back({decl_.start.before(), "extern "});
        edits.push_back({{first.file, brace, brace}, constants});
        return MovedModel{model_.file->path, edited({first.file, 0, static_cast<std::uint32_t>(text.size())}, edits),
                          ir::cpp_path_of(model_), in_script_namespace(model_, definitions), std::move(notes_)};
    }

private:
    /// Found among the tokens, since a comment before it may hold another.
    [[nodiscard]] std::uint32_t end_of_opening_brace() const {
        Diagnostics known;
        const Tokens all = tokenise(sources_, decl_.name.span.file, known);
        const auto opens = [&](const Token& token) {
            return token.span.begin >= decl_.name.span.end && token.text == "{";
        };
        return std::ranges::find_if(all.tokens, opens)->span.end;
    }

    [[nodiscard]] std::string edited(Span span, std::vector<Edit> edits) const {
        std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });
        std::string text;
        for (const Edit& edit : edits) {
            text += std::string(text_of(sources_, {span.file, span.begin, edit.span.begin})) + edit.replacement;
            span.begin = edit.span.end;
        }
        return text + std::string(text_of(sources_, span));
    }

    [[nodiscard]] std::string margin_of(Span span) const {
        const SourceFile& file = sources_[span.file];
        const std::string_view line = file.line_text(file.position(span.begin).line);
        return std::string(line.substr(0, line.find_first_not_of(" \t")));
    }

    /// Null if it stays.
    ir::Routine* take(const ast::Decl& member) {
        if (!member.body || member.kind == ast::Decl::Kind::enter) return nullptr;
        ir::Routine& routine = *by_place_.at(member.name.span.begin);
        if (const std::string obstacle = obstacle_to_outline(routine, tasks_); !obstacle.empty()) {
            notes_.push_back("`" + routine.stack_name + "` stays in the script: " + obstacle);
            return nullptr;
        }
        name_for_outline(routine, tasks_);
        std::ranges::copy(family_of(routine), std::back_inserter(moved_));
        return &routine;
    }

    static bool only_reads(const ir::Routine& routine) {
        namespace effect = core::effect;
        return routine.kind == ir::RoutineKind::function && routine.is_declared() && !routine.is_debug &&
               !routine.result->is(ir::TypeKind::nothing) &&
               (routine.effects & (effect::writes | effect::prints | effect::interrupts)) == 0;
    }

    void add_edits(const ast::Decl& member, std::vector<Edit>& edits) {
        const ir::Routine* routine = take(member);
        if (routine == nullptr) {
            for (const ast::Decl& part : member.members) add_edits(part, edits);
            return;
        }
        std::vector<std::string> lines = outline_of(*routine, tasks_);
        for (const ast::Decl& part : member.members) {
            if (part.kind == ast::Decl::Kind::enter) continue;
            std::vector<Edit> inner;
            add_edits(part, inner);
            lines.push_back(edited(part.start.to(part.body->span), std::move(inner)));
        }
        Span body = member.body->span;
        body.begin = static_cast<std::uint32_t>(sources_[body.file].text().find_last_not_of(" \t", body.begin - 1) + 1);
        if (only_reads(*routine)) edits.push_back({member.start.before(), "pure "});
        edits.push_back({body, in_place_of_body(member, lines)});
    }

    [[nodiscard]] std::string in_place_of_body(const ast::Decl& member, const std::vector<std::string>& lines) const {
        if (lines.empty()) return member.kind == ast::Decl::Kind::state ? " with {}" : ";";
        const std::string margin = margin_of(member.start);
        std::string text = " with {\n";
        for (const std::string& line : lines) text += fmt::format("{}    {}\n", margin, line);
        return text + margin + "}";
    }

    ir::Program& program_;
    const Sources& sources_;
    const ir::Model& model_;
    const ast::Decl& decl_;
    Awaited tasks_;
    std::unordered_map<std::uint32_t, ir::Routine*> by_place_;
    std::vector<ir::Routine*> moved_;
    std::vector<std::string> notes_;
};

}  // namespace
}  // namespace cpp

Result<MovedModel> move_to_cpp(const Inputs& inputs, const std::string& model_name) {
    const Stages stages(inputs, false);
    if (!stages.result.program) return Error{"the scripts have errors"};
    for (const ir::Model* model : stages.program->models) {
        const ast::Unit& unit = stages.units[model->file->index];
        if (model->name != model_name || unit.is_library) continue;
        const ast::Decl& decl = *std::ranges::find_if(unit.declarations, [&](const ast::Decl& any) {
            return any.kind == ast::Decl::Kind::model && any.name.text == model_name;
        });
        if (decl.has(ast::Decl::is_extern)) return Error{"`" + model_name + "` is already `extern`"};
        if (decl.has(ast::Decl::is_private))
            return Error{"`" + model_name + "` is `private`, which no `extern model` is"};
        return cpp::ModelMover(*stages.program, stages.result.sources, *model, decl).move();
    }
    return Error{"the scripts declare no model `" + model_name + "`"};
}

}  // namespace migoi::compiler

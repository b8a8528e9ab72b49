#include "compiler/check/outlines.hpp"

#include <algorithm>

#include "compiler/ir/hand_written.hpp"

namespace migoi::compiler {
namespace {

constexpr std::pair<std::string_view, ir::WaitKind> outlined_wait_words[] = {{"frames", ir::WaitKind::frames},
                                                                             {"seconds", ir::WaitKind::seconds},
                                                                             {"until", ir::WaitKind::until},
                                                                             {"fiber", ir::WaitKind::fiber}};

core::Builtin with_effects(core::Builtin builtin, core::Effects effects) {
    builtin.effects = effects;
    return builtin;
}

/// `fault`, with all the effects that the routine's C++ may have, so that the passes assume no less of it.
const core::Builtin& stand_in_for(const ir::Routine& routine, const core::Builtin& fault) {
    namespace effect = core::effect;
    static const core::Builtin pure = with_effects(fault, effect::reads | effect::faults | effect::calls);
    static const core::Builtin debug = with_effects(fault, pure.effects | effect::prints);
    static const core::Builtin any = with_effects(fault, effect::anything);
    if (routine.is_pure) return pure;
    return routine.is_debug && !routine.model->is_debug ? debug : any;
}

class OutlineChecker {
public:
    OutlineChecker(Checker& checker, ir::Routine& root, const Where& where)
        : checker_(checker), diagnostics_(checker.diagnostics), root_(root), where_(where) {}

    void check(const ast::Decl& decl) {
        adopt_model();
        for (std::size_t i = 0; i < decl.parameters.size(); ++i) {
            variables_[&root_].emplace(decl.parameters[i].name.text, decl.parameters[i].name.span);
            root_.parameters[i]->is_captured = root_.can_wait();
        }
        if (root_.can_wait() && !root_.result->is(ir::TypeKind::nothing))
            root_.result_local = keep(root_, {"result", root_.span}, root_.result);
        const bool is_state = root_.kind == ir::RoutineKind::state;
        if (is_state) labels_.emplace(ir::state_loop_label, root_.span);
        begin(root_);
        for (const ast::Decl& part : decl.members) {
            if (part.kind != ast::Decl::Kind::enter) continue;
            nesting_ = "enter";
            root_.body.push_back(ir::block(outline(root_, *part.body)));
            nesting_ = "body";
        }
        root_.body.push_back(ir::block(outline(root_, *decl.body)));
        if (is_state) {
            add_wait(root_, {.kind = ir::WaitKind::next_turn, .label = std::string(ir::state_loop_label)}, root_.span,
                     root_.body);
        }
        end(root_);
    }

private:
    using Declared = std::unordered_map<std::string, Span>;

    void adopt_model() {
        root_.model->is_extern = true;
        ir::File& home = *root_.file;
        if (!home.seen_by_own_cpp.empty()) return;
        home.cpp_files = checker_.units[where_.unit].cpp_files;
        for (ir::File& file : checker_.program.files) {
            if (!checker_.symbols.imports(where_.unit, file.index)) continue;
            file.is_seen_by_cpp = true;
            home.seen_by_own_cpp.push_back(&file);
        }
    }

    [[nodiscard]] ir::Stmt fault() const {
        const std::string message = "`" + root_.stack_name + "` is written in C++, and its module has not been loaded";
        ir::Expr failure = checker_.build.builtin("fault", ir::list(checker_.build.text(message)));
        failure.builtin = &stand_in_for(root_, *failure.builtin);
        ir::Stmt statement = ir::evaluate(std::move(failure));
        statement.line = root_.line;
        return statement;
    }

    void begin(ir::Routine& routine) const {
        routine.is_hand_written = true;
        routine.body.push_back(fault());
    }

    static void end(ir::Routine& routine) {
        if (routine.can_wait()) {
            routine.body.push_back(ir::statement(ir::StmtKind::finish));
        } else if (routine.result->is(ir::TypeKind::nothing)) {
            routine.body.push_back(ir::statement(ir::StmtKind::return_from));
        }
    }

    void claim(const ast::Name& name, Declared& declared) {
        const auto [earlier, is_first] = declared.emplace(name.text, name.span);
        if (!is_first) checker_.report_duplicate(name, earlier->second);
    }

    ir::Local* keep(ir::Routine& routine, const ast::Name& name, const ir::Type* type) {
        claim(name, variables_[&routine]);
        return routine.lasting.emplace_back(routine.add_local(name.text, type, ir::Local::Kind::variable));
    }

    ir::Block outline(ir::Routine& routine, const ast::Stmt& block) {
        ir::Block out;
        for (const ast::Stmt& item : block.bodies) add_item(routine, item, out);
        return out;
    }

    void add_item(ir::Routine& routine, const ast::Stmt& item, ir::Block& out) {
        using enum ast::Stmt::Kind;
        const ast::Expr* sole = item.kind == expression ? item.expressions.data() : nullptr;
        const ast::Variable* first = item.kind == variables ? item.variables.data() : nullptr;
        if (item.kind == block) {
            out.push_back(ir::block(outline(routine, item)));
        } else if (item.kind == race || item.kind == sync) {
            add_branches(routine, item, out);
        } else if (sole != nullptr && sole->kind == ast::Expr::Kind::name && sole->name.text == "defer") {
            add_defer(routine, item, out);
        } else if (sole != nullptr && sole->is_wait()) {
            add_wait_for(routine, item, *sole, out);
        } else if (first != nullptr && item.variables.size() == 1 && first->value && first->value->is_wait()) {
            add_wait_for(routine, item, *first->value, out);
        } else if (first != nullptr) {
            for (const ast::Variable& variable : item.variables) add_variable(routine, variable);
        } else if (item.kind != invalid) {
            diagnostics_.error(Code::expected, item.span, "an outline holds no code")
                .help("it lists variables, waits, `race`, `sync` and `defer;`; leave `with` out for a body in script");
        }
    }

    void add_variable(ir::Routine& routine, const ast::Variable& variable) {
        if (!variable.type || variable.value || variable.is_const) {
            diagnostics_.error(Code::expected, variable.name.span, "a variable of an outline has a type and no value")
                .help("it starts at zero; set it in C++");
            return;
        }
        const ast::TypeName& name = *variable.type;
        const bool is_timer =
            name.name.text == "timer" && name.dimensions.empty() && checker_.find_type("timer", where_.unit) == nullptr;
        const ir::Type* type = is_timer ? checker_.build.type(ir::TypeKind::timer) : checker_.value_type(name, where_);
        keep(routine, variable.name, type)->was = variable.was;
    }

    std::string label_of(const ast::Stmt& item) {
        if (item.label.text.empty()) {
            diagnostics_.error(Code::bad_wait, item.span, "this needs a label, by which C++ names it")
                .fix("write one before it", {item.span.before(), "label: "});
        } else {
            claim(item.label, labels_);
        }
        return item.label.text;
    }

    ir::Routine& add_nested(ir::Routine& outer, ir::RoutineKind kind, const std::string& title, const ast::Stmt& item) {
        ir::Routine& nested = checker_.add_routine(kind, where_, title, item.span);
        const std::string label = label_of(item);
        nested.key = root_.key + "/" + title + std::to_string(++nested_count_);
        nested.stack_name = "a " + title + " of " + root_.stack_name;
        nested.name = root_.name + "_" + label;
        nested.comments = item.comments.or_empty();
        nested.outer = &outer;
        begin(nested);
        return nested;
    }

    void add_defer(ir::Routine& routine, const ast::Stmt& item, ir::Block& out) {
        ir::Routine& cleanup = add_nested(routine, ir::RoutineKind::defer, "defer", item);
        end(cleanup);
        routine.defers.push_back({&cleanup});
        out.push_back({.kind = ir::StmtKind::defer,
                       .line = cleanup.line,
                       .number = static_cast<std::uint32_t>(routine.defers.size())});
    }

    void add_branches(ir::Routine& routine, const ast::Stmt& item, ir::Block& out) {
        ir::Wait point{.kind = item.kind == ast::Stmt::Kind::race ? ir::WaitKind::race : ir::WaitKind::sync,
                       .label = label_of(item)};
        for (const ast::Stmt& source : item.bodies) {
            if (source.kind == ast::Stmt::Kind::invalid) continue;
            if (source.kind != ast::Stmt::Kind::block) {
                diagnostics_.error(Code::bad_wait, source.span, "a branch of an outline is a block with a label");
                continue;
            }
            ir::Routine& branch =
                *point.branches.emplace_back(&add_nested(routine, ir::RoutineKind::branch, "branch", source));
            branch.body.push_back(ir::block(outline(branch, source)));
            end(branch);
        }
        add_wait(routine, std::move(point), item.span, out);
    }

    /// The model's members first, as in a call.
    Symbols routines_named_by(const ast::Expr& name) {
        if (name.kind == ast::Expr::Kind::name) {
            const Symbols members = where_.model->find(name.name.text);
            return !members.empty() ? members : checker_.symbols.find(name.name.text, where_.unit);
        }
        if (name.kind != ast::Expr::Kind::member || name.operands[0].kind != ast::Expr::Kind::name) return {};
        const ir::Type* owner = checker_.find_type(name.operands[0].name.text, where_.unit);
        if (checker_.recorder != nullptr) checker_.recorder->type(name.operands[0].name, owner, where_);
        return owner != nullptr && owner->model != nullptr ? checker_.scope_of(owner->model)->find(name.name.text)
                                                           : Symbols{};
    }

    /// Fills the point in, and gives the type of the wait's result. Null if `source` is no outline of a wait.
    const ir::Type* settle_wait(const ast::Expr& source, ir::Wait& point) {
        if (source.kind != ast::Expr::Kind::wait_for) return nullptr;
        const ast::Expr& awaited = source.operands[0];
        const bool is_remote = source.fields.size() == 1 && source.fields[0].text == "on" &&
                               source.operands[1].kind == ast::Expr::Kind::name &&
                               source.operands[1].name.text == "entity";
        if (!source.fields.empty() && !is_remote) return nullptr;
        const std::string word = awaited.kind == ast::Expr::Kind::name ? awaited.name.text : "";
        for (const auto& [spelling, kind] : outlined_wait_words) {
            point.kind = kind;
            if (word == spelling && !is_remote) return checker_.build.type(ir::TypeKind::nothing);
        }
        if (const ir::Type* event = checker_.find_type(word, where_.unit); event != nullptr && event->is_event) {
            point.kind = ir::WaitKind::event;
            point.callee = event->name;
            if (checker_.recorder != nullptr) checker_.recorder->type(awaited.name, event, where_);
            return checker_.complete(event, awaited.span);
        }
        for (const Symbol* symbol : routines_named_by(awaited)) {
            if (symbol->routine == nullptr || !symbol->routine->can_wait()) continue;
            point.kind = is_remote ? ir::WaitKind::remote_task : ir::WaitKind::task;
            point.callee = symbol->routine->key;
            if (checker_.recorder != nullptr) checker_.recorder->symbol(awaited.name, *symbol, where_.unit);
            return symbol->routine->result;
        }
        return nullptr;
    }

    void add_wait_for(ir::Routine& routine, const ast::Stmt& item, const ast::Expr& source, ir::Block& out) {
        ir::Wait point{.label = label_of(item)};
        const ir::Type* result = settle_wait(source, point);
        if (result == nullptr) {
            diagnostics_.error(Code::bad_wait, source.span, "an outline says only what kind of wait this is")
                .help("after `wait`, write `frames`, `seconds`, `until`, `fiber`, or the name of an event or a task");
            return;
        }
        for (const ast::Variable& variable : item.variables) {
            if (result->is(ir::TypeKind::nothing)) {
                diagnostics_.error(Code::not_a_value, source.span, "this wait gives no value");
            } else if (variable.type) {
                diagnostics_.error(Code::expected, variable.type->span, "the wait gives this variable its type")
                    .fix("write `var`", {variable.type->span, "var"});
            }
            point.result = keep(routine, variable.name, result);
            point.result->was = variable.was;
        }
        if (point.kind == ir::WaitKind::event) point.sender = sender_in(routine);
        add_wait(routine, std::move(point), item.span, out);
    }

    /// The variable `entity event_sender`, if one has been declared, gets the sender of each event that is waited for.
    static ir::Local* sender_in(const ir::Routine& routine) {
        const auto found = std::ranges::find(routine.lasting, ir::event_sender, &ir::Local::name);
        const bool fits = found != routine.lasting.end() && (*found)->type->is(ir::TypeKind::entity);
        return fits ? *found : nullptr;
    }

    void add_wait(ir::Routine& routine, ir::Wait point, Span span, ir::Block& out) {
        point.line = checker_.line_of(span);
        point.nesting = nesting_;
        // No wait of a script has this text, and a label that is gone is not found again by its kind alone.
        if (point.kind != ir::WaitKind::next_turn) point.text = point.label + ":";
        ir::Expr flow = checker_.build.builtin("$wait_frames", ir::list(checker_.build.integer(1)));
        out.push_back({.kind = ir::StmtKind::wait,
                       .line = point.line,
                       .number = static_cast<std::uint32_t>(routine.waits.size() + 1),
                       .expressions = ir::list(std::move(flow))});
        out.push_back(fault());
        routine.waits.push_back(std::move(point));
    }

    Checker& checker_;
    Diagnostics& diagnostics_;
    ir::Routine& root_;
    Where where_;
    std::unordered_map<const ir::Routine*, Declared> variables_;
    Declared labels_;
    std::string nesting_ = "body";
    std::uint32_t nested_count_ = 0;
};

}  // namespace

void check_outline(Checker& checker, ir::Routine& routine, const ast::Decl& decl, const Where& where) {
    OutlineChecker(checker, routine, where).check(decl);
}

}  // namespace migoi::compiler

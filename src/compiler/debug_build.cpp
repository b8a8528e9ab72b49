#include "compiler/debug_build.hpp"

#include <algorithm>

#include "compiler/bytecode/program_coder.hpp"
#include "compiler/bytecode/routine_coder.hpp"
#include "compiler/check/body.hpp"
#include "compiler/ir/effects.hpp"
#include "compiler/ir/passes.hpp"
#include "compiler/stages.hpp"
#include "compiler/syntax/parse.hpp"

namespace migoi::compiler {
namespace {

/// Null unless the unit is one function that only returns a value.
const ast::Expr* only_expression(const ast::Unit& unit) {
    if (unit.declarations.size() != 1 || !unit.declarations[0].body) return nullptr;
    const std::vector<ast::Stmt>& statements = unit.declarations[0].body->bodies;
    return statements.size() == 1 && statements[0].expressions.size() == 1 ? statements[0].expressions.data() : nullptr;
}

constexpr std::string_view before_expression = "void watch() { return\n";
constexpr const char* not_whole = "this is not one whole expression";

/// An error in the text that has been put around the expression, which ends at `end`, is worded for the expression.
Error first_error(const Diagnostics& diagnostics, std::size_t end) {
    const Diagnostic& first = *std::ranges::find_if(diagnostics.all(), &Diagnostic::is_error);
    if (first.code == Code::missing_semicolon || (first.code == Code::expected && first.span.begin >= end))
        return {not_whole};
    return {first.message + (first.advice.empty() ? "" : "; " + first.advice)};
}

bool mentions(const ast::Expr& source, const std::string& name) {
    return (source.kind == ast::Expr::Kind::name && source.name.text == name) ||
           std::ranges::any_of(source.operands, [&](const ast::Expr& operand) { return mentions(operand, name); });
}

/// Gives the function a parameter for each name that the expression uses, and says which those are. The other names
/// become locals, for the sake of suggestions.
std::vector<std::size_t> add_parameters(ir::Routine& function, const ast::Expr& source,
                                        std::span<const WatchName> names, const ir::Types& types) {
    std::vector<std::size_t> used;
    for (std::size_t index = names.size(); index-- > 0;) {
        const WatchName& name = names[index];
        if (name.name.empty() || std::ranges::count(function.locals, name.name, &ir::Local::name) != 0) continue;
        ir::Local* local = function.add_local(name.name, &types.all()[name.type], ir::Local::Kind::inout);
        if (!mentions(source, name.name)) continue;
        function.parameters.emplace_back(local)->is_read_only = !name.is_writable;
        used.push_back(index);
    }
    return used;
}

void code_watch(const ir::Program& program, const ir::Routine& function, Watch& watch) {
    Assembler assembler(watch.bytecode);
    core::RoutineCode own;
    std::vector<PendingCall> no_calls;
    const std::uint32_t bytes = RoutineCoder(assembler, function, own, no_calls, {.is_apart = true}).run();
    watch.bytecode.bytes_per_level = share_of_registers(bytes, 1);
    own.end = assembler.here();
    for (core::Instruction& word : watch.bytecode.code) {
        if (word.op != Op::call_routine) continue;
        const ir::Routine& callee = *program.routines[static_cast<std::size_t>(word.x)];
        std::uint32_t end = 0;
        word.x = static_cast<std::int32_t>(watch.numbers.size());
        watch.numbers.push_back(callee.index);
        watch.bytecode.routines.push_back(
            {.has_self = callee.has_self, .parameters = parameter_registers(callee, end)});
    }
    watch.numbers.push_back(core::none);
    watch.bytecode.routines.push_back(std::move(own));
}

}  // namespace

DebugBuild::DebugBuild(Inputs inputs, detail::Config config) : config_(config) {
    inputs.before_tuning = [this](const ir::Program& program) {
        bytecode_ = code_routines(program.routines, config_, &info_);
        bytecode_.config = detail::Config::debug;
    };
    stages_ = std::make_unique<Stages>(inputs, false);
    with_all_types_ = stages_->result.description;
    if (stages_->result.program) reveal_all_names(*stages_->checker);
}

DebugBuild::~DebugBuild() = default;

const Compilation& DebugBuild::compilation() const { return stages_->result; }

const std::string& DebugBuild::text_of_file(std::uint32_t file) const {
    return stages_->result.sources[stages_->units[file].source].text();
}

Result<Watch> DebugBuild::compile_watch(const WatchRequest& request) {
    Sources& sources = stages_->result.sources;
    Diagnostics& diagnostics = stages_->result.diagnostics = {};
    const std::string text = request.text.substr(0, request.text.find_last_not_of("; \t\r\n") + 1);
    sources.emplace_back("expression", std::string(before_expression) + text + "\n; }");
    const ast::Unit unit = parse(sources, static_cast<std::uint32_t>(sources.size() - 1), diagnostics);
    const ast::Expr* source = diagnostics.error_count() == 0 ? only_expression(unit) : nullptr;
    Result<Watch> watch = source != nullptr ? compile_expression(*source, request) : Error{not_whole};
    sources.pop_back();
    return diagnostics.error_count() == 0 ? std::move(watch)
                                          : first_error(diagnostics, before_expression.size() + text.size());
}

Where DebugBuild::scope_of(std::uint32_t routine) const {
    const ir::Routine* around = routine != core::none ? stages_->program->routines[routine] : stages_->program->main;
    const bool is_debug = config_ != detail::Config::final;
    if (around == nullptr) {
        const auto root = std::ranges::find_if(stages_->units, &ast::Unit::is_root);
        return {static_cast<std::uint32_t>(root - stages_->units.begin()), nullptr, is_debug};
    }
    return {around->file->index, around->model != nullptr ? stages_->checker->scope_of(around->model) : nullptr,
            is_debug};
}

bool DebugBuild::stands_for(const std::string& word, std::uint32_t file, std::uint32_t routine) const {
    const Where where = scope_of(routine);
    if (where.model != nullptr && !where.model->find(word).empty()) return false;
    const Symbols found = stages_->checker->symbols.find(word, where.unit);
    return !found.empty() && found.front()->unit == file;
}

std::string DebugBuild::name_of_model(std::uint32_t model, std::uint32_t routine) const {
    const ir::Model& own = *stages_->program->models[model];
    return stands_for(own.name, own.file->index, routine) ? own.name : "";
}

Result<Watch> DebugBuild::compile_expression(const ast::Expr& source, const WatchRequest& request) {
    ir::Program& program = *stages_->program;
    Checker& checker = *stages_->checker;
    const Where where = scope_of(request.routine);
    ir::Routine function{.name = "the expression", .line = 1, .has_self = request.has_self};
    function.file = &program.files[where.unit];
    function.model = where.model != nullptr ? where.model->model : nullptr;
    function.result = program.types.of(ir::TypeKind::nothing);
    function.needs_me = !request.has_self;

    Watch watch{.bytecode = {.config = config_},
                .used = add_parameters(function, source, request.names, program.types)};
    if (watch.used.size() >= core::max_parameters) return Error{"the expression uses too many variables"};
    const bool assigns = request.purpose == WatchRequest::Purpose::value_or_assignment &&
                         (source.kind == ast::Expr::Kind::assignment || source.kind == ast::Expr::Kind::increment);
    if (assigns) watch.target = text_of(checker.sources, source.operands[0].span);
    using enum BodyChecker::Watched;
    BodyChecker(checker, function, where)
        .check_watch(source,
                     assigns ? assignment : (request.purpose == WatchRequest::Purpose::condition ? condition : value));
    if (checker.diagnostics.error_count() != 0) return Error{};  // The caller words it.

    ir::summarise(function);
    ir::lower(program, std::array{&function}, checker.diagnostics);
    if (checker.diagnostics.error_count() != 0 || function.frame_size != 0)
        return Error{"the expression works on too large a value; name a part of it"};
    code_watch(program, function, watch);
    if (with_all_types_->types.size() != program.types.count())
        with_all_types_ = std::make_shared<core::Description>(ir::describe(program));
    watch.description = with_all_types_;
    watch.result = function.result->index;
    return watch;
}

}  // namespace migoi::compiler

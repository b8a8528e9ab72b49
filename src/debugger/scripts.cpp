#include "debugger/scripts.hpp"

#include <numeric>

#include "core/paths.hpp"
#include "driver/large_stack.hpp"
#include "driver/sources.hpp"
#include "vm/vm.hpp"

namespace migoi::debugger {

Result<std::unique_ptr<Scripts>> Scripts::compile(const Recipe& recipe, detail::Config config) {
    Result<compiler::Inputs> inputs = driver::find_sources(recipe.path, recipe.roots);
    if (!inputs) return inputs.error();
    return driver::LargeStack().run([&]() -> Result<std::unique_ptr<Scripts>> {
        auto scripts = std::make_unique<Scripts>(std::move(*inputs), config);
        if (const Status loaded = scripts->load(); !loaded) return loaded.error();
        return scripts;
    });
}

Status Scripts::load() {
    const compiler::Compilation& compilation = build_.compilation();
    if (!compilation.program) return Error{compiler::errors_as_text(compilation.diagnostics, compilation.sources)};
    std::vector<std::uint32_t> numbers(compilation.description->routines.size());
    std::iota(numbers.begin(), numbers.end(), 0U);
    auto image = vm::load_image(compilation.description, build_.take_bytecode(), std::move(numbers));
    if (!image) return image.error();
    image_ = std::move(*image);
    for (const compiler::Probe& probe : info().probes) image_->bytecode.code[probe.instruction].op = core::Op::data;
    for (const core::FileInfo& file : description().files) {
        std::error_code ignored;
        const fs::path path = fs::absolute(path_of(file.path), ignored).lexically_normal();
        paths_.push_back(fs::is_regular_file(path, ignored) ? path : fs::path());
    }
    return {};
}

std::uint32_t Scripts::find_file(const fs::path& path) const {
    for (std::uint32_t file = 0; file < paths_.size(); ++file) {
        std::error_code ignored;
        if (paths_[file].empty() ? description().files[file].path == text_of(path)
                                 : paths_[file] == path || fs::equivalent(paths_[file], path, ignored))
            return file;
    }
    return none;
}

std::vector<std::uint32_t> Scripts::probes_from(std::uint32_t file, std::uint32_t line) const {
    std::vector<std::uint32_t> found;
    std::uint32_t nearest = none;
    for (std::uint32_t number = 0; number < info().probes.size(); ++number) {
        const compiler::Probe& probe = info().probes[number];
        if (probe.kind != compiler::Probe::Kind::statement || probe.line < line || probe.line > nearest ||
            description().routines[probe.routine].file != file)
            continue;
        if (std::exchange(nearest, probe.line) != probe.line) found.clear();
        found.push_back(number);
    }
    return found;
}

std::vector<VisibleLocal> Scripts::locals_in(const Scope& scope) const {
    std::vector<VisibleLocal> all;
    std::uint32_t at = scope.instruction;
    for (std::uint32_t routine = at != none ? scope.routine : none, levels_out = 0; routine != none; ++levels_out) {
        const compiler::RoutineScopes& scopes = info().routines[routine];
        std::vector<VisibleLocal> own;
        for (const compiler::LocalInfo& local : scopes.locals) {
            if (local.from <= at && at < local.to)
                own.push_back({&local, levels_out, local.is_in_frame || (levels_out == 0 && at < local.kept_until)});
        }
        all.insert(all.begin(), own.begin(), own.end());
        routine = scopes.outer;
        at = scopes.written_at;
    }
    return all;
}

bool Scripts::can_name(const Scope& scope, std::uint32_t file, const std::string& variable) const {
    const std::string word = variable.substr(0, variable.find('.'));
    const auto is_namesake = [&](const VisibleLocal& local) { return local.info->name == word; };
    return build_.stands_for(word, file, scope.routine) && std::ranges::none_of(locals_in(scope), is_namesake);
}

const Result<Expression>& Scripts::expression(const Scope& scope, const std::string& text, Purpose purpose,
                                              std::span<const compiler::WatchName> more) {
    std::pair key(std::vector<std::uint32_t>{scope.routine, scope.instruction, scope.has_self ? 1U : 0U,
                                             static_cast<std::uint32_t>(purpose)},
                  text);
    for (const compiler::WatchName& name : more) key.first.push_back(name.type);
    if (const auto known = expressions_.find(key); known != expressions_.end()) return known->second;

    compiler::WatchRequest request{text, purpose, scope.routine, scope.has_self};
    for (const VisibleLocal& local : locals_in(scope))
        request.names.push_back({local.info->is_me ? "" : local.info->name, local.info->type, local.info->is_writable});
    request.names.insert(request.names.end(), more.begin(), more.end());
    return expressions_.emplace(std::move(key), load_expression(request)).first->second;
}

Result<Expression> Scripts::load_expression(const compiler::WatchRequest& request) {
    Result<compiler::Watch> watch = driver::LargeStack().run([&] { return build_.compile_watch(request); });
    if (!watch) return watch.error();
    const auto image = vm::load_image(watch->description, std::move(watch->bytecode), watch->numbers);
    if (!image) return image.error();
    return Expression{std::move(*watch), *image};
}

}  // namespace migoi::debugger
